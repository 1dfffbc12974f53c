// Measures the engines in Chromium beside the same code run natively. scripts/bench-engines runs this.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { INDEX } from "./support/app.js";
import { launch } from "./support/browsers.js";
import { loadEngines } from "./support/searcher.js";

const RUNS = 9;
const SEARCHES = [
  { game: "chess", moves: "d4 d5 c4 e6 Nc3 Nf6 cxd5 exd5 Bg5 c6 e3 Be7 Bd3 O-O Qc2 Nbd7", nodes: 2e6 },
  { game: "gomoku", moves: "h8 h9 h6 i10 g8 i8 i7 g9", nodes: 2e6 },
  { game: "othello", moves: "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7", nodes: 1e7 },
];

/** @type {(...call: string[]) => any} */
const ask = (...call) =>
  JSON.parse(execFileSync(process.env.BANMEN, [...call, "--json"], { encoding: "utf8" }).trim().split("\n").at(-1));

/**
 * One search on each side, from an empty hash table of the page's size.
 * @param {import("puppeteer-core").Page} page
 * @param {string[]} start the options that give the position
 * @param {number} [nodes] without a limit, the position is solved
 * @returns {Promise<{nodes: number, ms: number, score: object}[]>} natively, and in the browser
 */
async function searchBoth(page, start, nodes) {
  const { game, rule, size, position } = ask("show", ...start);
  const native = ask("analyse", `--game=${game}`, `--position=${position}`, "--hash=16", nodes ? `--nodes=${nodes}` : "--solve");
  const root = { game, rule, size, position, moves: [] };
  const report = await page.evaluate((...call) => window.newEngine()(...call), root, { nodes }, !nodes);
  return [native, { nodes: report.nodes, ms: report.milliseconds, score: report.lines[0].score }];
}

/**
 * Runs in the page.
 * @param {string} base64 the perft example
 * @returns {Promise<number[]>} our least time of five, and cozy-chess's
 */
async function timePerft(base64) {
  const module = await WebAssembly.compile(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
  // The library imports the page's functions, which counting never calls.
  const imports = new Proxy({}, { get: () => new Proxy({}, { get: () => () => {} }) });
  const { count } = (await WebAssembly.instantiate(module, imports)).exports;
  const least = [Infinity, Infinity];
  for (let run = 0; run < 5; run++) {
    const [ours, theirs] = least.map((_, index) => {
      const began = performance.now();
      const total = count(index === 0);
      least[index] = Math.min(least[index], performance.now() - began);
      return total;
    });
    if (ours !== theirs) throw new Error(`perft gives ${ours} and ${theirs}`);
  }
  return least;
}

/** @type {(place: string, times: number[]) => void} */
const showPerft = (place, [ours, theirs]) =>
  console.log(`perft ${place}: ${ours.toFixed(0)} ms, cozy-chess ${theirs.toFixed(0)} ms: ${(ours / theirs).toFixed(2)} times`);

const browser = await launch("chromium");
try {
  const page = await browser.newPage();
  await page.goto(INDEX.href);
  await page.evaluate(`(${loadEngines})().then((make) => { window.newEngine = make; })`);
  console.log(await browser.version());

  for (const { game, moves, nodes } of SEARCHES) {
    const best = [0, 0];
    for (let run = 0; run < RUNS; run++) {
      const both = await searchBoth(page, [`--game=${game}`, `--moves=${moves}`], nodes);
      both.forEach(({ nodes, ms }, side) => (best[side] = Math.max(best[side], nodes / ms / 1000)));
    }
    const [native, wasm] = best.map((speed) => speed.toFixed(2));
    console.log(`${game}: ${native} million nodes a second natively, ${wasm} in the browser: ${((100 * best[1]) / best[0]).toFixed(0)}%`);
  }

  showPerft("natively", JSON.parse(execFileSync(process.env.PERFT, { encoding: "utf8" })));
  showPerft("in the browser", await page.evaluate(timePerft, readFileSync(process.env.PERFT_WASM, "base64")));

  if (process.argv[2]) {
    const totals = [0, 0];
    for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n")) {
      const both = await searchBoth(page, ["--game=othello", `--position=${line.split(";")[0]}`]);
      console.log(`  solved: ${both.map(({ score }) => score.exact).join(" and ")}`);
      both.forEach(({ ms }, side) => (totals[side] += ms));
    }
    console.log(`endgames: ${totals[0]} ms natively, ${totals[1]} ms in the browser`);
  }
} finally {
  await browser.close();
}
