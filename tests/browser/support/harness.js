// Declares tests that run in every browser, each in a fresh context.

import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { App } from "./app.js";
import { BROWSERS, launch } from "./browsers.js";

/** @type {Map<string, ReturnType<typeof launch>>} */
const running = new Map();

after(() => Promise.allSettled([...running.values()].map(async (browser) => (await browser).close())));

/**
 * Runs `body` in each browser. The test also fails on any console error, page error or network request.
 * @param {string} title
 * @param {(app: App) => Promise<void>} body
 */
export function pageTest(title, body) {
  describe(title, { concurrency: true }, () => {
    for (const name of BROWSERS) {
      it(name, { timeout: 300_000 }, async (test) => {
        if (!running.has(name)) running.set(name, launch(name));
        const app = await App.create(await running.get(name));
        test.after(() => app.close());
        try {
          await body(app);
        } finally {
          // A panic explains a failure better than the wrong board that follows it.
          assert.deepEqual(await app.takeFaults(), []);
        }
      });
    }
  });
}
