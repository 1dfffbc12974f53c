// Refusals and passes in the games where pieces are placed.

import assert from "node:assert/strict";
import { cell } from "./support/app.js";
import { pageTest } from "./support/harness.js";

const FORBIDDEN = [
  { kind: "double-three", black: "f8,g8,h6,h7", white: "a1,c1,e1,g1", says: /two open threes/ },
  { kind: "double-four", black: "e8,g8,i8,k8", white: "a1,c1,e1,g1", says: /two fours/ },
  { kind: "overline", black: "e8,f8,g8,i8,j8", white: "a1,c1,e1,g1,i1", says: /six or more/ },
];

pageTest("a forbidden point is marked, is refused, and lights up the stones behind it", async (app) => {
  await app.open();
  for (const { kind, black, white, says } of FORBIDDEN) {
    await app.follow(`gomoku?position=${black}/${white}/b`);
    await app.clickCells("h8");
    const { forbidden, status, state } = await app.read();
    assert.deepEqual([forbidden, state.moves, state.turn], [{ h8: kind }, [], "black"]);
    assert.match(status, says);
    const lit = await app.page.$$eval("[data-cause][data-piece]", (all) => all.map((it) => it.dataset.cell));
    assert.equal(lit.sort().join(), black);

    await app.clickCells("o15");
    assert.deepEqual((await app.read()).forbidden, {}, "White may play anywhere");
  }
});

pageTest("a refused move says why and changes nothing", async (app) => {
  await app.open();
  for (const [link, click, says] of [
    ["gomoku?moves=h8", "h8", /h8 is occupied/],
    ["tictactoe?moves=b2", "b2", /b2 is occupied/],
    ["othello?moves=", "d4", /d4 is occupied/],
    ["othello?moves=", "a1", /a1 flips nothing/],
  ]) {
    await app.follow(link);
    const before = await app.read();
    await app.clickCells(click);
    const after = await app.read();
    assert.deepEqual(after.state, before.state);
    assert.match(after.status, says);
  }
});

pageTest("othello shows its legal squares and announces a forced pass", async (app) => {
  await app.open("othello");
  assert.deepEqual((await app.read()).legal, ["c4", "d3", "e6", "f5"]);
  assert.equal(await app.page.$eval(cell("f5"), (it) => it.ariaLabel), "f5, empty, legal, flips 1");

  await app.clickCells("d3 c3 b3 b2 f5 a3 a1 c1");
  const { state, status } = await app.read();
  assert.deepEqual([state.moves.slice(-2), state.turn], [["c1", "pass"], "white"]);
  assert.match(status, /Black has no move and passes/);

  await app.click("#undo");
  assert.equal(await app.moves(), "d3 c3 b3 b2 f5 a3 a1", "Undo takes back the move together with the pass");
});

pageTest("only renju has a Pass button, and two passes draw", async (app) => {
  await app.open("gomoku?moves=h8");
  await app.click("#pass");
  assert.equal(await app.moves(), "h8 pass");
  await app.click("#pass");
  const { board } = await app.read();
  assert.deepEqual([board.result, board.ending], ["draw", "passes"]);

  await app.follow("gomoku?rule=freestyle");
  assert.equal(await app.isShown("#pass"), false);
});
