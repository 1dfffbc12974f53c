// The folder for a static host works from a subfolder, offline, and through an update.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
import { pageTest } from "./support/harness.js";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png" };

pageTest("the hosted app updates without losing a game, and plays with its server stopped", async (app) => {
  let isUpdated = false;
  const server = createServer(({ url }, response) => {
    const name = url.match(/^\/games\/banmen\/([\w.-]*)$/)?.[1].replace(/^$/, "index.html");
    if (!name) return response.writeHead(404).end();
    const mark = isUpdated ? { "index.html": "<p id=updated hidden>", "service-worker.js": "//" }[name] : "";
    let bytes = readFileSync(new URL(`../../dist/site/${name}`, import.meta.url));
    if (mark) bytes = String(bytes).replace('VERSION = "', "$&next") + mark;
    response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/manifest+json" }).end(bytes);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const file = new URL(`http://127.0.0.1:${server.address().port}/games/banmen/`);
  try {
    await app.open("othello?moves=f5d6&computer=white&level=2", { file });
    await app.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated", { polling: 50 });
    isUpdated = true;
    await app.page.evaluate(async () => {
      const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });
  } finally {
    server.close().closeAllConnections();
  }
  await app.reload();
  assert.notEqual(await app.page.$("#updated"), null);
  await app.clickCells("c3");
  await app.expect("#status", /White played/);
  assert.match(await app.moves(), /^f5 d6 c3 \w\d$/);
  for (const fault of await app.takeFaults()) assert.ok(fault.startsWith(`network request: ${file}`), fault);
});
