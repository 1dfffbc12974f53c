// The other tests pass by seeing no fault, which means something only if faults are seen.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { pageTest } from "./support/harness.js";

pageTest("the harness notices a console error, a page error and a request", async (app) => {
  const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(server, "listening");
  const address = `http://127.0.0.1:${server.address().port}/`;
  try {
    await app.open();
    await app.page.addScriptTag({ content: "console.error('logged'); throw new Error('thrown');" });
    await app.page.evaluate((address) => fetch(address, { mode: "no-cors" }).then(() => {}), address);
    const faults = (await app.takeFaults()).join("\n");
    assert.match(faults, /console error: logged/);
    assert.match(faults, /page error: .*thrown/);
    assert.ok(faults.includes(`network request: ${address}`), faults);
  } finally {
    server.close();
  }
});
