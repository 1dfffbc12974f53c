// Runs the built page's engines without the page, in a browser or in Node.
/* global BANMEN_ENGINES */

/**
 * @typedef {{game: string, rule: string, size: number, position?: string, moves: number[]}} Root
 * @typedef {{lines: {score: object, moves: number[]}[], nodes: number, milliseconds: number}} Report
 */

/**
 * Needs www/pkg/banmen.js to have run, and nothing from this file, so that it can be sent to a page.
 * @returns {Promise<() => (root: Root, limits: object, solve?: boolean) => Report>} makes a fresh engine
 */
export async function loadEngines() {
  const packed = Uint8Array.from(atob(BANMEN_ENGINES.packed), (letter) => letter.charCodeAt(0));
  const stream = new Response(packed).body.pipeThrough(new DecompressionStream("gzip"));
  const api = BANMEN_ENGINES.glue();
  api.initSync({ module: await WebAssembly.compile(await new Response(stream).arrayBuffer()) });
  let searcher;
  return () => {
    searcher?.free();
    searcher = api.Searcher.create();
    return (root, limits, solve = false) => {
      searcher.order(JSON.stringify([0, { ...root, request: { limits, lines: 1, solve, seed: 0 } }]));
      let reply;
      while (searcher.is_busy()) reply = searcher.work() ?? reply;
      return JSON.parse(reply).report;
    };
  };
}
