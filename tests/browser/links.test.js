import assert from "node:assert/strict";
import { assertReplays } from "./support/board.js";
import { pageTest } from "./support/harness.js";

pageTest("a link sets up a game at load and on hashchange", async (app) => {
  await app.open("gomoku?rule=freestyle&size=17&moves=i9,j10");
  let seen = await app.read();
  assert.deepEqual([seen.state.rule, seen.cells, seen.pieces], ["freestyle", 17 * 17, { i9: "black", j10: "white" }]);
  assert.deepEqual(await app.page.$$eval("#rule, #size", (all) => all.map((it) => it.value)), ["freestyle", "17"]);

  await app.follow("reversi?moves=f5d6c3");
  seen = await app.read();
  assert.deepEqual([seen.board.game, seen.state.moves], ["othello", ["f5", "d6", "c3"]]);
  assertReplays(seen);

  await app.follow(`chess?${new URLSearchParams({ position: "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1", moves: "O-O-O Ke7" })}`);
  assert.deepEqual((await app.read()).pieces, { c1: "white-king", d1: "white-rook", e7: "black-king" });

  await app.follow("gomoku");
  assert.equal(await app.moves(), "i9 j10", "a link without options goes on with the game");
  await app.follow("gomoku?moves=");
  assert.equal(await app.moves(), "", "a link with empty moves starts a new game");
});

const BAD_LINKS = [
  ["shogi", /no game called “shogi”/],
  ["gomoku?rule=pente", /no rule called “pente”/],
  ["gomoku?size=21", /from 9 to 20, not “21”/],
  ["gomoku?moves=h8,h8", /Move 2.*h8 is occupied/],
  ["gomoku?moves=%3Cb%3Eh8", /<b>h8/],
  ["gomoku?moves=%ff%", /is not a move/],
  ["othello?moves=a1", /a1 flips nothing/],
  ["tictactoe?position=b2/b2/x", /b2 twice/],
  ["chess?position=8/8/8/8/8/8/8/K7+w+-+-+0+1", /Black has no king/],
];
const FIRST_MOVE = { gomoku: "h8", othello: "f5", tictactoe: "b2", chess: "e2e4" };

pageTest("a bad link names its fault and leaves a playable board", async (app) => {
  const assertPlayable = async () => {
    const move = FIRST_MOVE[(await app.read()).board.game];
    await app.clickCells(move);
    assert.equal(await app.moves(), move);
    await app.click("#reset");
  };
  await app.open("gomoku?size=huge");
  assert.match(await app.status(), /not “huge”/);
  await assertPlayable();
  for (const [link, fault] of BAD_LINKS) {
    await app.follow(link);
    assert.match(await app.status(), fault);
    await assertPlayable();
  }
});

pageTest("a bad link loses no game in progress", async (app) => {
  await app.open("gomoku?moves=h8,i9");
  await app.follow("gomoku?moves=a1,z99");
  assert.match(await app.status(), /z99/);
  assert.equal(await app.moves(), "h8 i9");
});
