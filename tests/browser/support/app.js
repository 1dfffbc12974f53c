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
export const PHONE_SIDEWAYS = { width: 640, height: 360 };

/** @type {(name: string) => string} */
export const cell = (name) => `#board [data-cell="${name}"]`;

export class App {
  /** @type {string[]} */
  #faults = [];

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
    page.on("console", (message) => {
      if (message.type() === "error") this.#faults.push(`console error: ${message.text()}`);
    });
    page.on("pageerror", (error) => this.#faults.push(`page error: ${error.message}`));
    page.on("request", (request) => {
      if (!/^(file|data|blob|about):/.test(request.url())) this.#faults.push(`network request: ${request.url()}`);
    });
    page.on("dialog", (dialog) => {
      this.#faults.push(`${dialog.type()} dialog: ${dialog.message()}`);
      dialog.dismiss();
    });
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
   * Pastes a text, or drops it as a file of these bytes.
   * @param {string | number[]} content
   */
  give(content) {
    return this.page.evaluate((content) => {
      const data = new DataTransfer();
      const isText = typeof content === "string";
      if (isText) data.setData("text/plain", content);
      else data.items.add(new File([new Uint8Array(content)], "record"));
      // Firefox empties the data of an event that a script constructs with it.
      const event = new Event(isText ? "paste" : "drop", { bubbles: true, cancelable: true });
      Object.defineProperty(event, isText ? "clipboardData" : "dataTransfer", { value: data });
      document.body.dispatchEvent(event);
    }, content);
  }

  /**
   * Clicks a button, and returns the bytes of the file that it saves.
   * @param {string} selector
   * @returns {Promise<Buffer>}
   */
  async download(selector) {
    await this.page.evaluate(() => {
      HTMLAnchorElement.prototype.click = () => {};
      window.saved = new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(blob), "blob:saved")));
    });
    await this.click(selector);
    return Buffer.from(await this.page.evaluate(async () => [...new Uint8Array(await (await window.saved).arrayBuffer())]));
  }

  /**
   * Puts entries into the page's storage, and returns all that it then holds. This comes after any
   * write that the page has begun.
   * @param {Record<string, unknown>} entries
   * @returns {Promise<Record<string, unknown>>}
   */
  storage(entries = {}) {
    return this.page.evaluate(async (entries) => {
      const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const transaction = (await result(indexedDB.open("banmen"))).transaction("entries", "readwrite");
      const store = transaction.objectStore("entries");
      for (const [key, value] of Object.entries(entries)) store.put(value, key);
      const [keys, values] = [store.getAllKeys(), store.getAll()];
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      return Object.fromEntries(keys.result.map((key, index) => [key, values.result[index]]));
    }, entries);
  }

  /**
   * Waits until an element's text matches.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async expect(selector, pattern) {
    const matches = (selector, source) => new RegExp(source).test(document.querySelector(selector)?.innerText ?? "");
    await this.page.waitForFunction(matches, { polling: 20, timeout: 60_000 }, selector, pattern.source).catch(async () => {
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
   * The centre of an element, which must be on the screen.
   * @param {string} selector
   * @returns {Promise<[number, number]>}
   */
  centre(selector) {
    return this.page.evaluate((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      if (!box?.width) throw new Error(`${selector} is not shown`);
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      if (!document.elementFromPoint(x, y)) throw new Error(`${selector} is off the screen`);
      return [x, y];
    }, selector);
  }

  /** @param {string} selector */
  async click(selector) {
    await this.page.mouse.click(...(await this.centre(selector)));
  }

  /**
   * Presses one of the tools, opening them first if need be.
   * @param {string} id
   */
  async tool(id) {
    if (!(await this.isShown(`#${id}`))) await this.click((await this.isShown("#more")) ? "#more" : "#menu");
    await this.page.$eval(`#${id}`, (button) => button.scrollIntoView({ block: "nearest" }));
    await this.click(`#${id}`);
  }

  /** @param {string} selector */
  async tap(selector) {
    await this.page.touchscreen.tap(...(await this.centre(selector)));
  }

  /** @param {string} names cells, with or without spaces between them: `h8 i9`, `e2e4` */
  async clickCells(names) {
    for (const name of names.match(/[a-z]\d+/g)) await this.click(cell(name));
  }

  /**
   * @param {string} from a selector
   * @param {string} to a selector
   */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.centre(from)));
    await mouse.down();
    await mouse.move(...(await this.centre(to)), { steps: 3 });
    await mouse.up();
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
