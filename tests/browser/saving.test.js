// A game survives reloads, crashes, other tabs and faulty storage.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { App, launch } from "./support/app.js";
import { BROWSERS } from "./support/browsers.js";
import { pageTest } from "./support/harness.js";

const LIST = "#library-dialog [data-part=games]";
const REPORT = "#library-dialog [data-part=report]";

pageTest("a game begun from a link and played on comes back after a reload", async (app) => {
  await app.open("othello?moves=f5");
  await app.follow("chess?moves=e4");
  await app.clickCells("c7c5");
  await app.storage();
  await app.reload();
  assert.equal(await app.moves(), "e2e4 c7c5");
  await app.open("othello");
  assert.equal(await app.moves(), "f5");
});

for (const name of BROWSERS) {
  it(`a move survives when ${name} is killed half a second after it`, { timeout: 300_000 }, async (test) => {
    const profile = mkdtempSync(join(tmpdir(), "banmen-"));
    const start = async () => {
      const browser = await launch(name, profile);
      const app = new App(await browser.newPage());
      await app.open();
      return [browser, app];
    };
    const [doomed, before] = await start();
    await before.clickCells("h8 i9");
    await setTimeout(500);
    process.kill(-doomed.process().pid, "SIGKILL");
    await once(doomed.process(), "exit");

    const [browser, after] = await start();
    test.after(() => browser.close().then(() => rmSync(profile, { recursive: true, maxRetries: 5 })));
    assert.equal(await after.moves(), "h8 i9");
  });
}

pageTest("two tabs on one game keep both versions", async (app) => {
  await app.open("tictactoe?moves=b2");
  await app.storage();
  const other = new App(await app.page.browserContext().newPage());
  await other.open();
  for (const [tab, cells] of [[other, "c3"], [app, "a1 a2"]]) {
    await tab.page.bringToFront();
    await tab.clickCells(cells);
    await tab.storage();
  }
  for (const [tab, moves] of [[other, "b2 c3"], [app, "b2 a1 a2"]]) {
    await tab.page.bringToFront();
    await tab.reload();
    assert.equal(await tab.moves(), moves);
  }
  await app.tool("library");
  await app.expect(LIST, /3 moves[^]*2 moves/);
});

pageTest("with storage blocked, play goes on under a notice that offers an export", async (app) => {
  await app.page.evaluateOnNewDocument(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    for (const name of ["indexedDB", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  await app.open();
  await app.clickCells("h8");
  await app.expect("#warning", /not letting Banmen save/);
  await app.click("#warning [data-part=export]");
  assert.match(String(await app.download("#share-dialog [data-part=save]")), /;B\[hh\]/);
});

pageTest("a full storage is reported, and catches up once there is room", async (app) => {
  await app.open();
  await app.page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await app.clickCells("h8");
  await app.expect("#warning", /may be full/);
  await app.page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await app.follow("othello?moves=f5");
  await app.page.waitForSelector("#warning", { hidden: true });
  await app.open("gomoku");
  assert.equal(await app.moves(), "h8");
});

pageTest("damaged and newer entries are reported and kept, and the others open", async (app) => {
  await app.open("othello?moves=f5");
  await app.follow("gomoku?moves=h8");
  const [key] = Object.entries(await app.storage()).find(([, text]) => text.includes('"h8"'));
  const spoiled = { [key]: '{"version":1,"ga', "game:newer": '{"version":99}', "game:alien": { not: "text" } };
  await app.storage(spoiled);
  await app.reload();
  await app.expect("#warning", /kept untouched/);
  await app.clickCells("a1");
  await app.tool("library");
  await app.expect(LIST, /newer version/);
  assert.equal((await app.page.$$(`${LIST} [data-fault]`)).length, 3);
  await app.click(`${LIST} li:last-child button`);
  assert.equal(await app.moves(), "f5");
  const stored = await app.storage();
  for (const [key, value] of Object.entries(spoiled)) assert.deepEqual(stored[key], value);
});

pageTest("My games searches, deletes undoably, backs up and restores", async (app) => {
  await app.open("othello?moves=f5d6");
  await app.click("#reset");
  await app.follow("chess?moves=e4");
  await app.tool("library");
  const backup = await app.download("[data-action=back-up]");
  await app.page.type("#library-dialog [data-part=search]", "othel");
  await app.expect(LIST, /^Othello\s+2 moves\s*$/);
  await app.click("[data-action=delete-saved]");
  await app.click("#undelete");
  await app.click("[data-action=delete-saved]");
  assert.equal(await app.isShown(`${LIST} li`), false);
  await app.give([...backup]);
  await app.expect(REPORT, /Restored 1 game /);
  await app.click(`${LIST} li:last-child button`);
  assert.equal(await app.moves(), "f5 d6");
});

pageTest("after a panic the page says so, and a reload brings the game back", async (app) => {
  await app.open("gomoku?moves=h8");
  await app.storage();
  await assert.rejects(app.page.evaluate(() => window.banmen.crash()));
  await app.expect("#boot", /internal error.*reload/);
  assert.match((await app.takeFaults()).join(), /asked to crash/);
  await app.reload();
  assert.equal(await app.moves(), "h8");
});
