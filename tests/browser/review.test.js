// Analysis, review and practice.

import assert from "node:assert/strict";
import { cell } from "./support/app.js";
import { pageTest } from "./support/harness.js";

pageTest("a pasted game is reviewed, tried again and exported, and a reload keeps it all", async (app) => {
  await app.open();
  await app.give("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 {My own words} 4. Qxf7# 1-0");
  await app.click("#review");
  await app.expect("#status", /Review done/);
  const blunder = "#moves .run:nth-child(2) button:nth-child(2)";
  await app.click(blunder);
  await app.expect("#finding", /Blunder: 3…\sNf6[^]*mate[^]*Better/);

  await app.click("[data-action=try-again]");
  while (!/Nf6 was played/.test(await app.status())) await app.click("[data-action=next-card]");
  assert.equal(await app.isShown("#finding"), false);
  await app.clickCells("a7a6");
  await app.expect("#status", /There is a better move/);
  await app.clickCells("g7g6");
  await app.expect("#status", /Yes, that is/);
  await app.click("[data-action=leave-drill]");

  await app.tool("share");
  const exported = String(await app.download("#share-dialog [data-part=save]")).replaceAll("\n", " ");
  assert.match(exported, /Nf6(\?\?| \$4) \{[^}]*My own words[^}]*\} \(\s?\{Banmen: Blunder/);
  await app.storage();
  await app.reload();
  await app.expect("#finding", /Blunder/);
  await app.expect("#summary", /White: \d+% accuracy/);
  assert.equal(await app.text("#moves p"), "My own words");
  await app.tool("practice");
  await app.expect("#status", /Find a better move/);
});

pageTest("a review can be cancelled, and its graph leads to a move", async (app) => {
  await app.open("chess?moves=e4,e5,Nf3,Nc6,Bb5,a6,Ba4,Nf6,O-O,Be7,Re1,b5,Bb3,d6,c3,O-O,h3,Nb8,d4,Nbd7");
  await app.click("#review");
  await app.page.waitForSelector("[data-part=graph] button[value='1']");
  await app.page.$eval("[data-action=cancel-review]", (button) => button.click());
  assert.equal(await app.isShown("#review-progress"), false);
  await app.click("[data-part=graph] button[value='1']");
  assert.equal(await app.moves(), "e2e4");
});

pageTest("analysis shows arrows, values and a forced win, and a line can be added", async (app) => {
  await app.open("chess?moves=f3,e5,g4");
  await app.click("#analyse");
  await app.expect("#analysis", /#−1\s+2…\sQh4#/);
  await app.page.waitForFunction(() => document.querySelectorAll("#pointers .shape").length === 3);
  await app.click("#analysis button");
  assert.equal((await app.read()).board.ending, "checkmate");

  await app.follow("tictactoe?moves=b2");
  await app.page.waitForFunction(() => document.querySelectorAll(".value[data-exact]").length === 8);
  assert.match(await app.page.$eval(cell("b1"), (it) => it.ariaLabel), /loses in 3/);
  await app.follow("othello?moves=");
  await app.page.waitForFunction(() => document.querySelectorAll("[data-legal] .value:not([data-exact])").length === 4);
  await app.follow("gomoku?moves=h8,a1,i8,a3,j8,a5");
  await app.page.waitForFunction(() => document.querySelectorAll(".ghost").length === 3);
});
