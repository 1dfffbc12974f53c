import assert from "node:assert/strict";
import { cell, PHONE, PHONE_SIDEWAYS } from "./support/app.js";
import { pageTest } from "./support/harness.js";

pageTest("on small cells a finger aims first, and on large ones it plays at once", async (app) => {
  await app.open("gomoku", { viewport: { ...PHONE, hasTouch: true } });
  assert.equal(await app.isShown("#place"), false);
  for (const [target, moves] of [
    [cell("g7"), ""],
    [cell("h8"), ""],
    [cell("h8"), "h8"],
    [cell("c3"), "h8"],
    ["#place", "h8 c3"],
  ]) {
    await app.tap(target);
    assert.equal(await app.moves(), moves, target);
  }
  await app.clickCells("m13");
  assert.equal(await app.moves(), "h8 c3 m13", "a mouse places at once");

  await app.follow("othello");
  await app.tap(cell("f5"));
  assert.equal(await app.moves(), "f5");
  await app.follow("chess");
  await app.tap(cell("e2"));
  await app.tap(cell("e4"));
  assert.equal(await app.moves(), "e2e4");
});

/** Runs in the page: names whatever a player would have to scroll to. */
function outOfView() {
  const { scrollWidth, scrollHeight } = document.documentElement;
  const needed = document.querySelectorAll("#board, #status, #reset, #undo, #redo, #menu, #pass, #claim");
  const cut = [...needed].filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return Math.min(left, top) < 0 || Math.floor(right) > innerWidth || Math.floor(bottom) > innerHeight;
  });
  return [...cut.map(({ id }) => id), ...(scrollWidth > innerWidth || scrollHeight > innerHeight ? ["page"] : [])];
}

for (const viewport of [PHONE, PHONE_SIDEWAYS]) {
  pageTest(`at ${viewport.width}×${viewport.height} nothing scrolls, and the options are one press away`, async (app) => {
    await app.open("", { viewport });
    for (const link of [
      "othello",
      "tictactoe",
      "chess?moves=e4,d5,exd5,Qxd5,Nf3,Nf6,Ng1,Ng8,Nf3,Nf6,Ng1,Ng8",
      "a-game-whose-name-makes-a-long-message",
      "gomoku?size=20",
    ]) {
      await app.follow(link);
      assert.deepEqual(await app.page.evaluate(outOfView), [], link);
      for (const button of ["#reset", "#undo", "#redo"]) assert.ok(await app.isShown(button), `${button} in ${link}`);
    }
    await app.click("#menu");
    for (const option of ["#rule", "#size", "#flip", "#help"]) assert.ok(await app.isShown(option), option);
    await app.click("#help");
    assert.match(await app.text("dialog[open]"), /Renju/);
  });
}
