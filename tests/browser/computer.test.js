// The computer plays in a worker, and never gets in the player's way.

import assert from "node:assert/strict";
import { SINGLE_FILE } from "./support/app.js";
import { assertReplays } from "./support/board.js";
import { pageTest } from "./support/harness.js";

const THINKING = "#board[data-thinking]";

const plies = (app, count) =>
  app.page.waitForFunction((count) => JSON.parse(window.banmen.state()).moves.length === count, { polling: 20 }, count);

/**
 * Keeps the page's workers and their orders where a test can see them. With `hold`, the page hears
 * from its first worker only what the test delivers, so that no test races a search.
 */
const watchWorkers = (app, { hold = false } = {}) =>
  app.page.evaluateOnNewDocument((hold) => {
    window.workers = [];
    window.Worker = class extends Worker {
      orders = [];
      held = [];
      constructor(address) {
        window.workers.push(super(address));
        if (!hold || window.workers.length > 1) return;
        this.addEventListener("message", (event) => {
          event.stopImmediatePropagation();
          this.held.push(event.data);
        });
      }
      postMessage(order) {
        this.orders.push(order);
        super.postMessage(order);
      }
    };
  }, hold);

/** Waits for the first worker's last reply to a search, and takes all that it has said. */
async function takeReplies(app) {
  await app.page.waitForFunction(() => window.workers[0]?.held.some((reply) => JSON.parse(reply).is_last), { polling: 20 });
  return app.page.evaluate(() => window.workers[0].held.splice(0));
}

const deliver = (app, data) =>
  app.page.evaluate((data) => window.workers[0].onmessage(new MessageEvent("message", { data })), data);

pageTest("the computer replies in each game, and Undo goes back to the player's turn", async (app) => {
  await app.open("", { file: SINGLE_FILE });
  for (const [link, cells] of [
    ["gomoku?computer=white", "h8"],
    ["othello?computer=white", "f5"],
    ["tictactoe?computer=o", "b2"],
    ["chess?computer=black", "e2e4"],
  ]) {
    await app.follow(`${link}&level=6`);
    await app.clickCells(cells);
    await plies(app, 2);
    assertReplays(await app.read());
    await app.click("#undo");
    assert.equal(await app.moves(), "");
  }
});

pageTest("no worker starts until the computer is chosen, and then it opens the game", async (app) => {
  await watchWorkers(app);
  await app.open("chess");
  await app.click("#opponent");
  for (const choice of ["computer]", "level][value='1']", "computer-side][value=white]"]) {
    await app.click(`#opponent-dialog [data-action=${choice}`);
  }
  assert.equal(await app.page.evaluate(() => window.workers.length), 0);
  await app.press("Escape");
  await plies(app, 1);
  assert.equal(await app.page.$eval("[data-cell]", ({ dataset }) => dataset.cell), "h1");
  await app.tool("resign");
  await app.expect("#status", /White wins by resignation/);
  await app.click("[data-action=rematch]");
  await app.clickCells("e2e4");
  await plies(app, 2);
});

pageTest("Reset while it thinks stops the search, and its reply is never played", async (app) => {
  await watchWorkers(app, { hold: true });
  await app.open("chess?level=10&computer=black");
  await app.clickCells("a2a3");
  await app.page.waitForSelector(THINKING);
  const stale = await takeReplies(app);
  await app.click("#reset");
  assert.equal(await app.page.evaluate(() => window.workers[0].orders.at(-1)), "null");

  // After Move now the page plays the first move that it hears of, and the stale one would be legal.
  await app.clickCells("e2e4");
  await app.click("[data-action=move-now]");
  for (const reply of stale) await deliver(app, reply);
  assert.equal(await app.moves(), "e2e4");
  await deliver(app, (await takeReplies(app))[0]);
  await plies(app, 2);
});

pageTest("a crashed worker is replaced, and the game goes on", async (app) => {
  await watchWorkers(app, { hold: true });
  await app.open("othello?level=10&computer=white");
  await app.clickCells("f5");
  await app.page.evaluate(() => window.workers[0].postMessage("not an order"));
  await plies(app, 2);
  assert.equal(await app.page.evaluate(() => window.workers.length), 2);
  for (const fault of await app.takeFaults()) assert.match(fault, /expected/);
});

pageTest("a hint says where, and then what", async (app) => {
  await app.open("chess?moves=f3,e5,g4");
  await app.tool("hint");
  await app.expect("#status", /piece on d8/);
  await app.press("h");
  await app.expect("#status", /Try Qh4#/);
  assert.equal(await app.isShown("#pointers [data-tone=best]"), true);
});

pageTest("the engines are unpacked for the first search, and a failure there leaves the game playable", async (app) => {
  await app.page.evaluateOnNewDocument(() => {
    const compile = WebAssembly.compileStreaming;
    window.compiled = 0;
    WebAssembly.compileStreaming = (source) => (++window.compiled === 1 ? compile(source) : Promise.reject(new Error("no room")));
  });
  await app.open("tictactoe?computer=o", { file: SINGLE_FILE });
  assert.equal(await app.page.evaluate(() => window.compiled), 1);
  await app.clickCells("b2");
  await app.expect("#status", /search keeps failing/);
  await app.clickCells("a1");
  assert.equal(await app.moves(), "b2 a1");
  for (const fault of await app.takeFaults()) assert.match(fault, /no room/);
});
