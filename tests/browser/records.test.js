// Records come in, are studied and go out.

import assert from "node:assert/strict";
import { SINGLE_FILE } from "./support/app.js";
import { pageTest } from "./support/harness.js";

const MARKUP = "<img src=x onerror=alert(1)>";

async function shared(app, format) {
  await app.tool("share");
  await app.page.select("#share-dialog select", format);
  const text = await app.page.$eval("#share-dialog textarea", ({ value }) => value);
  await app.press("Escape");
  return text;
}

pageTest("a pasted game is stepped through, varied, commented and written back", async (app) => {
  await app.open();
  await app.give("1. e4 e5 2. Nf3 {Develops} Nc6 *");
  await app.click("#moves button");
  await app.clickCells("c7c5");
  await app.click("#comment");
  await app.page.keyboard.type("Sharper, rq");
  await app.press("Escape");
  await app.click("#promote");
  await app.press("ArrowDown", "End");
  assert.equal(await app.moves(), "e2e4 e7e5 g1f3 b8c6");
  await app.click("#delete");
  await app.click("#undo");
  assert.match(await shared(app, "pgn"), /1\. e4 c5 \{ ?Sharper, rq ?\} \(1\.\.\. e5 2\. Nf3 \{ ?Develops ?\} 2\.\.\. Nc6\) \*/);
  await app.open((await shared(app, "link")).split("#")[1]);
  assert.equal(await app.moves(), "e2e4 e7e5 g1f3 b8c6");
});

pageTest("markup in a name or a comment stays text, and the diagram saves as SVG and PNG", async (app) => {
  await app.open("", { file: SINGLE_FILE });
  await app.give(`[White "${MARKUP}"]\n\n1. e4 {${MARKUP}} *`);
  assert.ok((await app.text("#near-player")).includes(MARKUP));
  assert.ok((await app.text("#moves")).includes(MARKUP));
  await app.tool("library");
  await app.expect("#library-dialog", /<img src=x/);
  assert.equal(await app.page.$("img[src=x]"), null);
  await app.press("Escape");
  await app.tool("share");
  await app.page.select("#share-dialog select", "diagram");
  await app.page.$eval("#share-dialog img", (image) => image.decode());
  assert.match(String(await app.download("#share-dialog [data-part=save]")), /&lt;img/);
  assert.equal((await app.download("#share-dialog [data-part=save-picture]")).toString("latin1", 1, 4), "PNG");
});

pageTest("a dropped Shift_JIS file is decoded", async (app) => {
  await app.open("chess");
  const name = [0x95, 0x5c, 0x93, 0x63, 0x82, 0xb3, 0x82, 0xf1];
  await app.give([...Buffer.from("(;GM[4]SZ[15]PB["), ...name, ...Buffer.from("];B[hh];W[ig])")]);
  await app.expect("#near-player", /表田さん/);
  assert.equal(await app.moves(), "h8 i9");
});

pageTest("a file of many games is listed, and a bad one opens up to its fault", async (app) => {
  await app.open("chess?moves=c4");
  await app.give('[White "Good"]\n\n1. d4 *\n\n[White "Bad"]\n\n1. e4 e5 2. Ke3 *\n');
  await app.expect("#import-report", /2 games, 1 with a fault/);
  await app.click("#import-dialog li[data-fault] button");
  await app.expect("#import-report", /game 2, line 7.*Ke3/);
  assert.equal(await app.moves(), "c2c4");
  await app.click("[data-action=open-partial]");
  assert.equal(await app.moves(), "e2e4 e7e5");
  await app.click("#import");
  await app.click("#import-dialog li button");
  assert.equal(await app.moves(), "d2d4");
});

pageTest("a text that could be two games asks which", async (app) => {
  await app.open("chess");
  await app.click("#import");
  await app.page.keyboard.type("f5d6");
  await app.click("[data-action=import-typed]");
  await app.click("[data-action=import-as][value=othello]");
  assert.equal((await app.read()).state.game, "othello");
  assert.equal(await app.moves(), "f5 d6");
});

pageTest("the editor names an impossible position's cause, and plays on from a possible one", async (app) => {
  await app.open("tictactoe");
  await app.tool("edit");
  await app.clickCells("a1 b2");
  await app.click("[data-action=edit-done]");
  await app.expect("#status", /X has 2 and O has 0/);
  await app.click("[data-action=edit-brush][value=o]");
  await app.clickCells("c3");
  await app.page.select("#editor select", "o");
  await app.click("[data-action=edit-done]");
  await app.clickCells("a3");
  assert.equal((await app.read()).state.position, "a1,b2/a3,c3/x");
});
