// Measures dist/banmen.html. scripts/bench runs this, and docs/performance.md explains the figures.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { App, cell, DESKTOP, SINGLE_FILE } from "./support/app.js";
import { BROWSERS, launch } from "./support/browsers.js";
import { seededRandom } from "./support/random.js";

/** @typedef {import("puppeteer-core").Browser} Browser */

const FRAME_MS = 1000 / 60;
const CLICKS = 200;
const LOADS = 15;

// Each game is played at random, and starts again from its link after `moves` moves or at its end.
const SCENES = [
  { name: "renju 15×15", link: "gomoku?moves=", moves: 60 },
  { name: "renju 19×19, crowded", link: "gomoku?size=19", crowd: 180, moves: 40 },
  { name: "othello", link: "othello?moves=", moves: 60 },
  { name: "tic-tac-toe", link: "tictactoe?moves=", moves: 9 },
  { name: "chess", link: "chess?moves=", moves: 80 },
];

/** @type {(values: number[], share: number) => number} */
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1];

/**
 * Runs in the page: times each click's handlers, and then the frame that shows their changes.
 * The wait for the display's next tick lies between the two, and is counted only in `elapsed`.
 */
function timeClicks() {
  let began = 0;
  // The page's own listeners capture on the window, so these two enclose them.
  addEventListener("click", () => (began = performance.now()), true);
  addEventListener("click", () => {
    const handlers = performance.now() - began;
    window.drawn = new Promise((resolve) =>
      requestAnimationFrame(() => {
        const frameBegan = performance.now();
        // A message posted from a frame callback arrives after that frame's style, layout and paint.
        const channel = new MessageChannel();
        channel.port1.onmessage = () => {
          const now = performance.now();
          resolve({ work: handlers + now - frameBegan, elapsed: now - began });
        };
        channel.port2.postMessage(null);
      }),
    );
  });
}

/**
 * Runs in the page: the cells on which a click does something.
 * @returns {string[]}
 */
function playableCells() {
  const selectors = ["[data-legal]", "[data-own]", "[data-cell]:not([data-piece], [data-forbidden])"];
  const found = selectors.map((selector) => [...document.querySelectorAll(`#board ${selector}`)]);
  return found.find((cells) => cells.length > 0)?.map(({ dataset }) => dataset.cell) ?? [];
}

/**
 * Plays random moves that do not end the game, until `count` are on the board. Not timed.
 * @param {App} app
 * @param {number} count
 * @param {(limit: number) => number} random
 */
async function crowdBoard(app, count, random) {
  while ((await app.read()).state.moves.length < count) {
    const cells = await app.page.evaluate(playableCells);
    await app.page.$eval(cell(cells[random(cells.length)]), (element) => {
      element.click();
      if (document.querySelector("#board[data-result]")) document.querySelector("#undo").click();
    });
  }
}

/**
 * @param {Browser} browser
 * @param {(typeof SCENES)[number]} scene
 * @returns {Promise<{work: number, elapsed: number}[]>} milliseconds for each click
 */
async function measureClicks(browser, { link, crowd = 0, moves }) {
  const random = seededRandom(20260101);
  const app = await App.create(browser);
  await app.page.evaluateOnNewDocument(timeClicks);
  await app.open(link, { file: SINGLE_FILE });
  await crowdBoard(app, crowd, random);
  const start = crowd ? `${link}&moves=${await app.moves()}`.replaceAll(" ", ",") : link;

  const times = [];
  while (times.length < CLICKS) {
    const { state } = await app.read();
    if (state.result || state.moves.length >= crowd + moves) await app.follow(start);
    const cells = await app.page.evaluate(playableCells);
    const promoting = await app.isShown("[data-promote=queen]");
    await app.click(promoting ? "[data-promote=queen]" : cell(cells[random(cells.length)]));
    times.push(await app.page.evaluate(() => window.drawn));
  }
  const faults = await app.takeFaults();
  if (faults.length > 0) throw new Error(faults.join("\n"));
  await app.close();
  return times;
}

/**
 * Runs in the page: notes when the first frame that holds `selector` has been drawn.
 * @param {string} selector
 */
function timeFirstFrame(selector) {
  window.drawn = new Promise((resolve) => {
    const look = () => {
      if (!document.querySelector(selector)) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.now()));
    };
    requestAnimationFrame(look);
  });
}

/**
 * @param {Browser} browser
 * @param {URL} file
 * @param {string} selector
 * @returns {Promise<number>} milliseconds from the start of navigation, in a context with nothing cached
 */
async function measureLoad(browser, file, selector) {
  const context = await browser.createBrowserContext();
  const page = await context.newPage();
  await page.setViewport(DESKTOP);
  await page.evaluateOnNewDocument(timeFirstFrame, selector);
  await page.goto(file.href);
  const time = await page.evaluate(() => window.drawn);
  await context.close();
  return time;
}

/**
 * Picks a file of random chess games, and times its listing and the longest gap between two timer ticks.
 * @param {Browser} browser
 * @param {number} games
 * @returns {Promise<{total: number, freeze: number, updates: number}>}
 */
async function measureImport(browser, games) {
  const file = join(folder, `${games}.pgn`);
  writeFileSync(file, execFileSync(process.env.RANDOM_GAMES, [String(games)], { maxBuffer: 1 << 28 }));
  const app = await App.create(browser);
  await app.open("chess", { file: SINGLE_FILE });
  await app.page.evaluate(() => {
    window.listed = new Promise((resolve) =>
      addEventListener("change", () => {
        const [began, bar, values] = [performance.now(), document.querySelector("#import-dialog progress"), new Set()];
        let [last, freeze] = [began, 0];
        setInterval(() => {
          [freeze, last] = [Math.max(freeze, performance.now() - last), performance.now()];
          if (bar.checkVisibility()) values.add(bar.value);
          else if (values.size > 0) resolve({ total: last - began, freeze, updates: values.size });
        });
      }),
    );
  });
  await (await app.page.$("#file")).uploadFile(file);
  return app.page.evaluate(() => window.listed).finally(() => app.close());
}

/**
 * Reviews a game of level 5 against itself: 40 moves of chess, or a whole game of the others.
 * @param {Browser} browser
 * @param {string} game
 * @returns {Promise<{moves: number, total: number, first: number, freeze: number}>}
 */
async function measureReview(browser, game) {
  const moves = selfPlayed(game);
  const app = await App.create(browser);
  await app.open(`${game}?moves=${moves}`, { file: SINGLE_FILE });
  const times = await app.page.evaluate(
    () =>
      new Promise((resolve) => {
        const began = performance.now();
        let [last, freeze, first] = [began, 0, 0];
        document.querySelector("#review").click();
        setInterval(() => {
          [freeze, last] = [Math.max(freeze, performance.now() - last), performance.now()];
          if (!document.querySelector("#summary").hidden) first ||= last - began;
          if (document.querySelector("#review-progress").hidden) resolve({ total: last - began, first, freeze });
        }, 10);
      }),
  );
  await app.close();
  return { moves: moves.length, ...times };
}

/**
 * @param {string} game
 * @returns {string[]}
 */
function selfPlayed(game) {
  const ask = (...call) => JSON.parse(execFileSync(process.env.BANMEN, [...call, "--json"], { encoding: "utf8" }).trim().split("\n").at(-1));
  for (let seed = 0; ; seed += 1000) {
    const moves = [];
    const options = () => [`--game=${game}`, `--moves=${moves}`];
    while (!ask("show", ...options()).result && (game !== "chess" || moves.length < 80)) {
      moves.push(ask("analyse", ...options(), "--level=5", "--hash=1", `--seed=${seed + moves.length}`).best);
    }
    if (moves.length >= (game === "chess" ? 80 : 30)) return moves;
  }
}

/**
 * The longest of ten waits from a Reset until the worker has read that order. A search of
 * tic-tac-toe is ordered right after it, and the worker cannot answer that any sooner.
 * @param {Browser} browser
 * @param {string} game
 * @returns {Promise<number>}
 */
async function measureStop(browser, game) {
  const app = await App.create(browser);
  await app.page.evaluateOnNewDocument(() => {
    window.Worker = class extends Worker {
      postMessage(order) {
        super.postMessage(order);
        if (order !== "null") return;
        const job = { game: "tictactoe", rule: "standard", size: 3, moves: [] };
        super.postMessage(JSON.stringify([0, { ...job, request: { limits: { depth: 1 }, lines: 1, solve: false, seed: 0 } }]));
        this.addEventListener("message", ({ data }) => JSON.parse(data).id === 0 && window.stopped());
      }
    };
  });
  await app.open(game, { file: SINGLE_FILE });
  const waits = [];
  for (let run = 0; run < 10; run++) {
    await app.follow(`${game}?moves=${{ chess: "e4", gomoku: "h8,i9,h10", othello: "f5" }[game]}&level=10`);
    const wait = (delay) =>
      new Promise((resolve) =>
        setTimeout(() => {
          const began = performance.now();
          window.stopped = () => resolve(performance.now() - began);
          document.querySelector("#reset").click();
        }, delay),
      );
    waits.push(await app.page.evaluate(wait, 500 + 17 * run));
  }
  await app.close();
  return Math.max(...waits);
}

/**
 * @param {Browser} browser
 * @param {URL} emptyPage
 */
async function report(browser, emptyPage) {
  console.log(`\n${await browser.version()}`);
  const [empty, board] = [[], []];
  for (let run = 0; run < LOADS; run++) {
    empty.push(await measureLoad(browser, emptyPage, "p"));
    board.push(await measureLoad(browser, SINGLE_FILE, "#board [data-cell]"));
  }
  const [emptyMs, boardMs] = [empty, board].map((times) => percentile(times, 0.5));
  const ratio = (boardMs / emptyMs).toFixed(2);
  console.log(`  first board ${boardMs.toFixed(0)} ms, empty page ${emptyMs.toFixed(0)} ms: ${ratio} times`);

  const [few, many] = [await measureImport(browser, 2000), await measureImport(browser, 20000)];
  console.log(
    `  20,000 chess games listed in ${many.total.toFixed(0)} ms, ${(many.total / few.total).toFixed(1)} times ` +
      `as long as 2,000; ${many.updates} progress updates; the longest freeze was ${many.freeze.toFixed(0)} ms`,
  );

  for (const game of ["chess", "gomoku", "othello"]) {
    const { moves, total, first, freeze } = await measureReview(browser, game);
    const stop = await measureStop(browser, game);
    console.log(
      `  ${game}: ${moves} plies reviewed in ${total.toFixed(0)} ms, the first in ${first.toFixed(0)} ms, with ` +
        `a longest freeze of ${freeze.toFixed(0)} ms; Reset stops a search within ${stop.toFixed(0)} ms`,
    );
  }

  for (const scene of SCENES) {
    const times = await measureClicks(browser, scene);
    const [work, elapsed] = ["work", "elapsed"].map((kind) => times.map((time) => time[kind]));
    const [median, high, waited] = [percentile(work, 0.5), percentile(work, 0.95), percentile(elapsed, 0.95)];
    console.log(
      `  click in ${scene.name}: median ${median.toFixed(1)} ms, 95th percentile ${high.toFixed(1)} ms ` +
        `(${(high / FRAME_MS).toFixed(2)} of a frame), ${waited.toFixed(1)} ms with the wait for the next tick`,
    );
  }
}

console.log(`${cpus().length} × ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)} at the start`);
console.log(`dist/banmen.html: ${statSync(SINGLE_FILE).size} bytes`);
const folder = mkdtempSync(join(tmpdir(), "banmen-"));
try {
  const emptyPage = pathToFileURL(join(folder, "empty.html"));
  writeFileSync(emptyPage, "<!doctype html><meta charset=utf-8><title>Empty</title><p>.");
  for (const name of BROWSERS) {
    const browser = await launch(name);
    await report(browser, emptyPage).finally(() => browser.close());
  }
} finally {
  rmSync(folder, { recursive: true });
}
