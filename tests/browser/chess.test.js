import assert from "node:assert/strict";
import { cell } from "./support/app.js";
import { assertReplays } from "./support/board.js";
import { pageTest } from "./support/harness.js";

const from = (position) => `chess?${new URLSearchParams({ position })}`;

pageTest("a piece shows its targets, and moves by clicks or by a drag", async (app) => {
  await app.open("chess");
  await app.clickCells("g1");
  assert.deepEqual((await app.read()).legal, ["f3", "h3"]);
  await app.clickCells("e2");
  assert.deepEqual((await app.read()).legal, ["e3", "e4"]);
  await app.press("Escape");
  assert.deepEqual((await app.read()).legal, []);

  await app.drag(cell("e2"), cell("e4"));
  await app.clickCells("d7d5");
  await app.drag(cell("e4"), cell("d5"));
  assert.equal(await app.moves(), "e2e4 d7d5 e4d5");

  await app.drag(cell("g8"), cell("g6"));
  assert.match(await app.status(), /knight on g8 cannot move to g6/);
  await app.drag(cell("g8"), "#reset");
  assert.equal(await app.moves(), "e2e4 d7d5 e4d5", "a drop off the board neither moves nor presses a button");
});

pageTest("check is announced, and a move that ignores it is refused", async (app) => {
  await app.open("chess?moves=e4,f6,Qh5");
  assert.match(await app.status(), /Check/);
  assert.equal(await app.page.$eval("[data-check]", (it) => it.dataset.cell), "e8");
  await app.clickCells("a7a6");
  assert.match(await app.status(), /in check from the white queen on h5/);
  assert.equal(await app.moves(), "e2e4 f7f6 d1h5");
});

pageTest("promotion is a column of four choices, which a click outside cancels", async (app) => {
  await app.open(from("8/1P6/7k/8/8/8/6p1/K7 w - - 0 1"));
  await app.clickCells("b7b8");
  for (const [index, shape] of ["queen", "knight", "rook", "bishop"].entries()) {
    const [x, y] = await app.centre(`[data-promote=${shape}]`);
    const [cellX, cellY] = await app.centre(cell(`b${8 - index}`));
    assert.ok(Math.hypot(x - cellX, y - cellY) < 10, `the ${shape} lies on b${8 - index}`);
  }
  await app.clickCells("e4");
  assert.deepEqual([await app.isShown("[data-promote=queen]"), await app.moves()], [false, ""]);

  await app.clickCells("b7b8");
  await app.click("[data-promote=knight]");
  await app.drag(cell("g2"), cell("g1"));
  await app.press("ArrowUp", "ArrowUp", "Enter");
  assert.equal(await app.moves(), "b7b8n g2g1r");
});

pageTest("the king castles by two squares, or onto its rook", async (app) => {
  await app.open();
  for (const [clicks, moves] of [
    ["e1g1 e8a8", "e1g1 e8c8"],
    ["e1h1 e8c8", "e1g1 e8c8"],
    ["e1c1 e8h8", "e1c1 e8g8"],
  ]) {
    await app.follow(from("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"));
    await app.clickCells(clicks);
    assert.equal(await app.moves(), moves, clicks);
  }
  await app.follow(`${from("1k5r/8/8/8/8/8/8/RK6 w Ah - 0 1")}&rule=chess960`);
  await app.drag(cell("b1"), cell("a1"));
  const { pieces } = await app.read();
  assert.deepEqual([pieces.c1, pieces.d1], ["white-king", "white-rook"]);
});

pageTest("a draw can be claimed at the third repetition and after fifty moves", async (app) => {
  await app.open();
  for (const [link, move, ending] of [
    ["chess?moves=Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1", "f6g8", "threefold"],
    [from("4k3/8/8/8/8/8/8/R3K3 w - - 99 80"), "a1a2", "fifty-moves"],
  ]) {
    await app.follow(link);
    assert.equal(await app.isShown("#claim"), false);
    await app.clickCells(move);
    assert.equal((await app.read()).state.result, null);
    await app.click("#claim");
    const seen = await app.read();
    assert.deepEqual([seen.board.result, seen.board.ending], ["draw", ending]);
    assertReplays(seen);
  }
});
