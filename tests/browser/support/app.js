// Drives the page as a player does. This file declares no test, so any script may use it:
//
//     const browser = await launch("chromium");
//     const app = await App.create(browser);
//     await app.open("chess?moves=e4", { viewport: PHONE });
//     await app.page.screenshot({ path: "chess.png" });
//     await browser.close();

import { assertDrawn, snapshot } from "./board.js";

export { launch } from "./browsers.js";

export const INDEX = new URL("../../../www/index.html", import.meta.url);
export const SINGLE_FILE = new URL("../../../dist/banmen.html", import.meta.url);

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 640 };
export const TOUCH_PHONE = { ...PHONE, hasTouch: true };
export const PHONE_SIDEWAYS = { width: 640, height: 360 };

/** How long a test waits for the page, in milliseconds. A shorter wait shows a failure sooner. */
export const PATIENCE = 1000 * (process.env.BANMEN_WAIT_SECONDS ?? 90);

/** @type {(name: string) => string} */
export const cell = (name) => `#board [data-cell="${name}"]`;

export class App {
  /** @type {string[]} */
  #faults = [];
  /** The one address that the page may ask the network for. */
  server = "";
  /** @type {import("puppeteer-core").CDPSession | undefined} */
  #session;
  /** Of the last touch, in seconds. */
  #touchTime = 0;

  /**
   * Opens an empty tab in a fresh context.
   * @param {import("puppeteer-core").Browser} browser
   */
  static async create(browser) {
    const page = await (await browser.createBrowserContext()).newPage();
    // Firefox logs a blocked resource only to its own console.
    await page.evaluateOnNewDocument(() =>
      addEventListener("securitypolicyviolation", (event) => console.error(`blocked by ${event.violatedDirective}`)),
    );
    return new App(page);
  }

  /** @param {import("puppeteer-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => {
      if (message.type() === "error") this.#faults.push(`console error: ${message.text()}`);
    });
    page.on("pageerror", (error) => this.#faults.push(`page error: ${error.message}`));
    page.on("request", (request) => {
      if (this.server && request.url().startsWith(this.server)) return;
      if (!/^(file|data|blob|about):/.test(request.url())) this.#faults.push(`network request: ${request.url()}`);
    });
    page.on("dialog", (dialog) => {
      this.#faults.push(`${dialog.type()} dialog: ${dialog.message()}`);
      dialog.dismiss();
    });
  }

  /** Opens an empty tab that shares this one's storage. */
  async newTab() {
    return new App(await this.page.browserContext().newPage());
  }

  close() {
    return this.page.browserContext().close();
  }

  /** The errors and requests since the last call. A test that expects some takes them itself. */
  async takeFaults() {
    // A round trip through the page's task queue lets its pending reports arrive.
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
    return this.#faults.splice(0);
  }

  /**
   * Loads the page afresh and waits for the board.
   * @param {string} link what follows the `#`
   * @param {{file?: URL, viewport?: import("puppeteer-core").Viewport}} options
   */
  async open(link = "", { file = INDEX, viewport = DESKTOP } = {}) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.setViewport(viewport);
    await this.page.goto(link ? `${file}#${link}` : file.href);
    await this.page.waitForSelector("#board [data-cell]");
  }

  async reload() {
    await this.page.reload();
    await this.page.waitForSelector("#board [data-cell]");
  }

  /**
   * Pastes a text, or drops files, given as their contents by their names.
   * @param {string | Record<string, string | Uint8Array>} content
   */
  give(content) {
    const bytes = ([name, content]) => [name, [...Buffer.from(content)]];
    const given = typeof content === "string" ? content : Object.entries(content).map(bytes);
    return this.page.evaluate((given) => {
      const data = new DataTransfer();
      const isText = typeof given === "string";
      if (isText) data.setData("text/plain", given);
      else for (const [name, bytes] of given) data.items.add(new File([new Uint8Array(bytes)], name));
      // Firefox empties the data of an event that a script constructs with it.
      const event = new Event(isText ? "paste" : "drop", { bubbles: true, cancelable: true });
      Object.defineProperty(event, isText ? "clipboardData" : "dataTransfer", { value: data });
      document.body.dispatchEvent(event);
    }, given);
  }

  /** @param {...string} paths files for the page's file input */
  async pick(...paths) {
    await (await this.page.$("#file")).uploadFile(...paths);
  }

  /**
   * Clicks a button, and returns the file that it saves, which stays in the page.
   * @param {string} selector
   * @returns {Promise<import("puppeteer-core").JSHandle<Blob>>}
   */
  async savedBlob(selector) {
    await this.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      window.saved = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "blob:saved")));
    });
    await this.click(selector);
    return this.page.evaluateHandle(() => window.saved);
  }

  /**
   * Clicks a button, and returns the bytes of the file that it saves.
   * @param {string} selector
   */
  async download(selector) {
    const blob = await this.savedBlob(selector);
    return Buffer.from(await blob.evaluate(async (blob) => [...new Uint8Array(await blob.arrayBuffer())]));
  }

  /**
   * Puts entries into the page's storage, and returns all that it then holds. This comes after any
   * write that the page has begun.
   * @param {Record<string, unknown>} entries
   * @param {string} name the database, which for version 1 is `banmen`
   * @returns {Promise<Record<string, unknown>>}
   */
  storage(entries = {}, name = "banmen-2") {
    const exchange = async (entries, name) => {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("entries");
      await new Promise((resolve) => (opening.onsuccess = resolve));
      const transaction = opening.result.transaction("entries", "readwrite");
      const store = transaction.objectStore("entries");
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
      const [keys, values] = [store.getAllKeys(), store.getAll()];
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      opening.result.close();
      return Object.fromEntries(keys.result.map((key, index) => [key, values.result[index]]));
    };
    return this.page.evaluate(exchange, entries, name);
  }

  /**
   * Waits until a function holds in the page.
   * @param {(...values: any[]) => unknown} holds
   * @param {...unknown} values
   */
  async until(holds, ...values) {
    await this.page.waitForFunction(holds, { polling: 20 }, ...values);
  }

  /** @param {number} count the moves that are to be on the board, passes included */
  untilPlies(count) {
    return this.until((count) => JSON.parse(window.banmen.state()).moves.length === count, count);
  }

  /**
   * Goes to the Library, and returns its rows once it has so many.
   * @param {number} count
   * @returns {Promise<{game: string, plies: number, result?: string, text: string}[]>}
   */
  async library(count) {
    if (!(await this.isShown("#library-title"))) await this.click("#library");
    const listed = "#library-games[aria-busy=false] [data-saved]";
    const rows = () =>
      this.page.$$eval(listed, (all) =>
        all.map(({ dataset: { saved, plies, result }, innerText }) => ({ game: saved, plies: Number(plies), result, text: innerText })),
      );
    await this.until((listed, count) => document.querySelectorAll(listed).length === count, listed, count).catch(async () => {
      throw new Error(`The Library should have ${count} rows, and has ${JSON.stringify(await rows())}`);
    });
    return rows();
  }

  /** @param {string} selector a row of the Library */
  async openSaved(selector) {
    await this.click(selector);
    await this.page.waitForSelector("#board", { visible: true });
  }

  /**
   * Opens Share in a format, and returns the text there.
   * @param {string} format
   */
  async share(format) {
    if (!(await this.isShown("#share-dialog"))) await this.tool("share");
    await this.page.select("#share-dialog select", format);
    return this.page.$eval("#share-dialog textarea", ({ value }) => value);
  }

  /**
   * Waits until an element's text matches.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async expect(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.innerText ?? "");
    await this.until(matches, selector, pattern.source).catch(async () => {
      throw new Error(`${selector} does not match ${pattern}: ${await this.page.$eval(selector, (it) => it.innerText)}`);
    });
  }

  /**
   * Changes the link of the open page.
   * @param {string} link
   */
  follow(link) {
    return this.page.evaluate(
      (link) =>
        new Promise((resolve) => {
          if (location.hash === `#${link}`) history.replaceState(null, "", "#");
          addEventListener("hashchange", () => resolve(), { once: true });
          location.hash = link;
        }),
      link,
    );
  }

  /**
   * The centre of an element, once it has stopped moving. Nothing may cover it.
   * @param {string} selector
   * @returns {Promise<[number, number]>}
   */
  centre(selector) {
    return this.page.evaluate((selector) => {
      const element = document.querySelector(selector);
      if (!element?.getBoundingClientRect().width) throw new Error(`${selector} is not shown`);
      for (const motion of document.getAnimations()) {
        if (motion.effect.target.contains(element) && motion.effect.getComputedTiming().endTime < Infinity) motion.finish();
      }
      element.scrollIntoView({ block: "nearest" });
      const box = element.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      const top = document.elementFromPoint(x, y);
      if (!element.contains(top)) throw new Error(`${selector} is ${top ? `under ${top.cloneNode().outerHTML}` : "off the screen"}`);
      return [x, y];
    }, selector);
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.mouse.click(...(await this.centre(selector)));
  }

  /**
   * Presses a button, opening the menu first if it is there.
   * @param {string} id
   */
  async tool(id) {
    if (!(await this.isShown(`#${id}`))) await this.click("#menu");
    await this.click(`#${id}`);
  }

  /**
   * Chromium tells taps from double taps by their times, so those are given, not left
   * to the speed of the machine.
   * @param {string} selector
   * @param {{count?: number, slip?: number}} options how many taps, and how many pixels the finger slips
   */
  async tap(selector, { count = 1, slip = 0 } = {}) {
    const [x, y] = await this.centre(selector);
    if (!(await this.page.browser().version()).includes("Chrome")) {
      if (count > 1 || slip > 0) throw new Error("Only Chromium can be sent such a tap");
      return this.page.touchscreen.tap(x, y);
    }
    this.#session ??= await this.page.createCDPSession();
    this.#touchTime = Math.max(this.#touchTime + 1, Date.now() / 1000);
    const touch = (type, ...touchPoints) =>
      this.#session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: (this.#touchTime += 0.06) });
    for (let tap = 0; tap < count; tap++) {
      await touch("touchStart", { x, y });
      if (slip) await touch("touchMove", { x: x - slip, y });
      await touch("touchEnd");
    }
    // The click follows the touch by a frame.
    await this.nextFrame();
  }

  /** Waits until the page has been drawn once more. */
  nextFrame() {
    return this.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  }

  /** @param {string} names cells, with or without spaces between them: `h8 i9`, `e2e4` */
  async clickCells(names) {
    for (const name of names.match(/[a-z]\d+/g)) await this.click(cell(name));
  }

  /**
   * @param {string} from a selector
   * @param {string} to a selector
   * @param {import("puppeteer-core").MouseButton} button
   */
  async drag(from, to, button = "left") {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down({ button });
    await mouse.move(...(await this.centre(to)), { steps: 3 });
    await mouse.up({ button });
  }

  /** @param {...import("puppeteer-core").KeyInput} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** What the page holds and shows, after checking that the two agree. */
  async read() {
    const seen = await this.page.evaluate(snapshot);
    assertDrawn(seen);
    return seen;
  }

  /** The moves played, separated by spaces. */
  async moves() {
    return (await this.read()).state.moves.join(" ");
  }

  async status() {
    return (await this.read()).status;
  }

  /**
   * The text that an element shows, once it is visible.
   * @param {string} selector
   */
  async text(selector) {
    const element = await this.page.waitForSelector(selector, { visible: true });
    return element.evaluate(({ innerText }) => innerText);
  }

  /** @returns {Promise<?string>} */
  focusedCell() {
    return this.page.evaluate(() => document.activeElement.getAttribute("data-cell"));
  }

  /** @param {string} selector */
  isShown(selector) {
    return this.page.evaluate(
      (selector) => document.querySelector(selector)?.checkVisibility({ visibilityProperty: true }) ?? false,
      selector,
    );
  }
}
