// A tour of every screen and dialog, for checks that must hold on all of them.

/**
 * Calls `look` on each screen in turn. The page must be open.
 * @param {import("./app.js").App} app
 * @param {(name: string) => Promise<void>} look
 */
export async function tour(app, look) {
  const press = (selector) => app.page.$eval(selector, (button) => button.click());
  const dialog = async (name, open, ...inside) => {
    await open();
    for (const selector of inside) await press(selector);
    await look(name);
    await press("dialog[open] [data-action=close]");
  };
  for (const game of ["tictactoe?moves=a1,b1,a2,b2,a3", "othello?moves=f5", "gomoku?moves=f8,a1,g8,a3,h9,a5,h10,a7"]) {
    await app.follow(game);
    await look(game);
  }
  await press("[data-cell=h8]");
  await look("a refusal");
  await press("#menu");
  await look("the tools");
  for (const tool of ["help", "keys", "settings", "details", "library", "import", "share", "type-move", "comment"]) {
    await dialog(tool, () => press(`#${tool}`));
  }
  await dialog("chooser", () => app.page.focus("#reset").then(() => app.press("q")));
  await dialog("opponent", () => press("#opponent"), "[data-action=computer]");
  await dialog("clocks", () => press("#house"), "[data-action=clock][value='10+5']", "[data-action=swap2]");
  await press("#menu");
  await look("a game on the clock");
  await dialog("two players", () => press("#opponent"), "[data-action=two-players]");
  await press("#reset");
  for (const name of ["h8", "h9", "h10"]) await press(`[data-cell=${name}]`);
  await look("Swap2");
  await dialog("a list with a fault", () => app.give('[White "A"]\n\n1. d4 *\n\n[White "B"]\n\n1. e5 *\n'), "#import-dialog [data-fault] button");

  await app.follow("chess?position=7k/P7/8/8/8/8/8/K7+w+-+-+0+1");
  for (const name of ["a7", "a8"]) await press(`[data-cell=${name}]`);
  await look("promotion");
  await press("#edit");
  await look("the editor");

  await app.follow("tictactoe?moves=b2,b1,a1");
  await press("#review");
  await app.page.waitForSelector("#review-progress[hidden]");
  await press("[data-action=next-mistake]");
  await press("#analyse");
  await app.page.waitForSelector("#analysis button");
  await look("review and analysis");
  await dialog("the review's table", () => press("[value=table-dialog]"));
  await press("[data-action=try-again]");
  await look("a drill");
}
