// What the page says when it cannot start, and what the single file may do.

import assert from "node:assert/strict";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { INDEX, SINGLE_FILE } from "./support/app.js";
import { pageTest } from "./support/harness.js";

const CHECKOUT = fileURLToPath(new URL("..", INDEX));

async function inEmptyFolder(body) {
  const folder = mkdtempSync(join(tmpdir(), "banmen-"));
  try {
    await body(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

pageTest("before it is built, the page says how to build it", (app) =>
  inEmptyFolder(async (folder) => {
    cpSync(join(CHECKOUT, "www"), folder, { recursive: true, filter: (path) => basename(path) !== "pkg" });
    await app.page.goto(pathToFileURL(join(folder, "index.html")).href);
    assert.match(await app.text("#boot"), /scripts\/play/);
    const unexpected = (await app.takeFaults()).filter((fault) => !fault.includes("ERR_FILE_NOT_FOUND"));
    assert.deepEqual(unexpected, []);
  }),
);

pageTest("without WebAssembly, the page says so", async (app) => {
  await app.page.evaluateOnNewDocument(() => delete window.WebAssembly);
  for (const file of [INDEX, SINGLE_FILE]) {
    await app.page.goto(file.href);
    const text = await app.text("#boot");
    assert.match(text, /WebAssembly/);
    assert.doesNotMatch(text, /scripts\/play/);
  }
});

pageTest("without SIMD, the page says so", async (app) => {
  await app.page.evaluateOnNewDocument(() => (WebAssembly.validate = () => false));
  await app.page.goto(SINGLE_FILE.href);
  assert.match(await app.text("#boot"), /needs WebAssembly SIMD/);
});

pageTest("the single file works alone, and its policy stops any other script", (app) =>
  inEmptyFolder(async (folder) => {
    const copy = join(folder, "my games.html");
    cpSync(SINGLE_FILE, copy);
    await app.open("tictactoe", { file: pathToFileURL(copy) });
    assert.equal(await app.isShown("#boot"), false);
    await app.clickCells("b2");
    assert.equal(await app.moves(), "b2");
    assert.deepEqual(await app.takeFaults(), []);

    const ran = await app.page.evaluate(async () => {
      const blocked = new Promise((resolve) => addEventListener("securitypolicyviolation", resolve));
      document.head.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
      return window.ran ?? blocked.then(() => false);
    });
    assert.equal(ran, false);
    assert.match((await app.takeFaults()).join(), /blocked by script-src/);
  }),
);

pageTest("a browser without Uint8Array.fromBase64 still gets a board", async (app) => {
  await app.page.evaluateOnNewDocument(() => delete Uint8Array.fromBase64);
  await app.open("tictactoe?moves=b2");
  assert.equal(await app.page.evaluate(() => typeof Uint8Array.fromBase64), "undefined");
  assert.deepEqual((await app.read()).state.moves, ["b2"]);
});
