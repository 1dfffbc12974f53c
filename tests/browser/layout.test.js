// Every screen fits every size of window, in every language and both colour schemes.

import assert from "node:assert/strict";
import { DESKTOP, PHONE } from "./support/app.js";
import { pageTest } from "./support/harness.js";
import { layoutFaults } from "./support/layout.js";
import { LONG_STATUS, openForTour, send, tour } from "./support/screens.js";

const SIZES = [PHONE, { width: 844, height: 390 }, { width: 768, height: 1024 }, DESKTOP];
const LANGUAGES = ["en", "ja", "ko", "zh-Hans", "zh-Hant"];

/** Runs in the page: the faults and the board's place, in each language and scheme. */
function survey(languages, schemes, options) {
  const hasMenu = document.querySelector("#menu-dialog").open;
  return languages.flatMap((language) => {
    if (document.documentElement.lang !== language) {
      window.send("settings.language", language);
      // Any press closes it.
      if (hasMenu) window.send("navigation.open", "menu");
    }
    if (document.documentElement.lang !== language) throw new Error(`The page is not in ${language}`);
    return schemes.map((scheme) => {
      document.documentElement.style.colorScheme = scheme;
      const { x, y, width, height } = document.querySelector("#frame").getBoundingClientRect();
      return { variant: `${language} ${scheme}`, faults: window.layoutFaults(options), board: [x, y, width, height].join() };
    });
  });
}

/**
 * Runs in the page: the activity during which the board must stay still, if any. A short phone may
 * shrink it only for review, analysis, drawing or a finished game's moves.
 */
function activity() {
  const isShown = (id) => !document.getElementById(id).closest("[hidden]");
  const { panel, underWay } = document.querySelector("#app").dataset;
  if (isShown("exercise")) return "an exercise";
  const isOnMoves = underWay !== undefined && isShown("moves") && !isShown("pen-tools");
  return isShown("panel") && (panel === undefined || isOnMoves) ? "a game" : null;
}

pageTest("nothing is cut off, overlapping, covered or out of view, and the board stays still", async (app) => {
  // Firefox is there for where the browsers lay out differently, which two scripts show.
  const isChromium = (await app.page.browser().version()).includes("Chrome");
  const [languages, schemes] = isChromium ? [[...LANGUAGES], ["dark", "light"]] : [["en", "ja"], ["light"]];
  await openForTour(app, PHONE);
  // The cells have no say in the layout, and take the longest to restyle.
  await app.page.$eval("#board", (board) => void (board.style.contentVisibility = "hidden"));
  await app.page.evaluate(`Object.assign(window, { send: ${send}, layoutFaults: ${layoutFaults} }), null`);

  /** The variants in which each fault shows. */
  const found = new Map();
  const boards = {};
  await tour(app, async (screen) => {
    const during = await app.page.evaluate(activity);
    for (const size of SIZES) {
      await app.page.setViewport(size);
      // Chromium leaves out the rows of a move list that was hidden, until it next draws the page.
      await app.nextFrame();
      for (const { variant, faults, board } of await app.page.evaluate(survey, languages, schemes, { mayScroll: LONG_STATUS.includes(screen) })) {
        const first = (boards[`${during} ${size.width}`] ??= board);
        if (during && board !== first) faults.push(`the board is at ${board}, and in ${during} was at ${first}`);
        for (const fault of faults) {
          const key = `${screen}, ${size.width} px: ${fault}`;
          found.set(key, [...(found.get(key) ?? []), variant]);
        }
      }
      // The next size starts in the language that this one ended in, which saves a redraw.
      languages.reverse();
    }
  });
  assert.deepEqual([...found].map(([fault, variants]) => `${fault} (${variants.join(", ")})`), []);
});

pageTest("the layout check finds each kind of fault", async (app) => {
  await app.open("chess?clock=5+0&moves=e4", { viewport: PHONE });
  for (const [selector, style, fault] of [
    ["#reset span", "width: 10px; overflow: hidden", /#reset span .* is cut off/],
    ["#status strong", "translate: 0 16px", /#status \w+ .* overlaps #status/],
    ["#menu", "translate: 200px", /#menu button .* is out of view/],
    ["#stage", "position: relative; z-index: 9; scale: 2", /#far-player button .* is covered/],
    ["#far-player [data-part=name]", "width: 8px", /too short to read/],
  ]) {
    const restyle = (style) => app.page.$eval(selector, (element, style) => void (element.style.cssText = style), style);
    await restyle(style);
    assert.match((await app.page.evaluate(layoutFaults, { mayScroll: false })).join("\n"), fault);
    await restyle("");
  }
});
