// The computer plays in a worker, and never gets in the player's way.

import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { SINGLE_FILE } from "./support/app.js";
import { assertReplays } from "./support/board.js";
import { pageTest } from "./support/harness.js";

const THINKING = "#board[data-thinking]";

const plies = (app, count) =>
  app.page.waitForFunction((count) => JSON.parse(window.banmen.state()).moves.length === count, { polling: 20 }, count);

/** Keeps the page's workers and their orders where a test can see them. */
const watchWorkers = (app) =>
  app.page.evaluateOnNewDocument(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      orders = [];
      constructor(address) {
        window.workers.push(super(address));
      }
      postMessage(order) {
        this.orders.push(order);
        super.postMessage(order);
      }
    };
  });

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
  await watchWorkers(app);
  await app.open("chess?level=10&computer=black");
  await app.clickCells("a2a3");
  await app.page.waitForSelector(THINKING);
  await app.click("#reset");
  assert.equal(await app.page.evaluate(() => window.workers[0].orders.at(-1)), "null");
  await setTimeout(2500);
  assert.equal(await app.moves(), "");
  await app.clickCells("e2e4");
  await app.click("[data-action=move-now]");
  await plies(app, 2);
});

pageTest("a crashed worker is replaced, and the game goes on", async (app) => {
  await watchWorkers(app);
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
