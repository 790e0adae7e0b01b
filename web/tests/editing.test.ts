// The editor, the help and the board.

import assert from "node:assert/strict";
import { scenarios } from "./playground.ts";

const scenario = scenarios();

scenario("the editor indents, completes, and gives help", async (user) => {
  const { keyboard } = user.page;
  await user.press("New");
  await keyboard.type("(define (f b)\n(if (goal? b)\n0\n(manhattand");
  await user.sees(".cm-tooltip-autocomplete", "manhattandistance");
  // CodeMirror ignores keys in the first moments of a list.
  await user.page.waitForTimeout(200);
  await keyboard.press("Tab");
  await keyboard.type(" b)");
  assert.equal(await user.text(".cm-matchingBracket"), "()");
  assert.equal(
    await user.download("Save"),
    "(define (f b)\n  (if (goal? b)\n      0\n      (manhattandistance b)))",
  );
  await user.enter("#editor", "(vector-ref ");
  await user.sees("#signature", "(vector-ref vector");
  await user.showTab("Help");
  await user.page.fill("#help-search", "scramble");
  await user.sees("#help-list .builtin", "(scramble ");
});

scenario("the keyboard can leave the editor", async (user) => {
  await user.page.focus("#editor .cm-content");
  for (const key of ["Escape", "Tab", "ArrowDown"]) await user.page.keyboard.press(key);
  assert.equal(await user.page.getAttribute("hr:focus", "aria-valuenow"), "63.0");
});

scenario("the board slides, is solved, and goes into the program", async (user) => {
  await user.page.getByRole("application").getByText("5").click();
  await user.page.keyboard.press("ArrowUp");
  await user.page.keyboard.press("ArrowLeft");
  assert.equal(await user.text("#board-text"), "'((1 2 3) (7 5 6) (8 4 X))");
  await user.press("Insert into program");
  await user.run();
  assert.equal(await user.ask("board-2"), "((1 2 3) (7 5 6) (8 4 X))");
  const fewest = await user.ask("(length (search board-2 bfs #f -1))");

  await user.showTab("Board");
  await user.press("Solve");
  await user.sees("#board-caption", `Solved in ${fewest} moves, the fewest possible.`);
  assert.equal(await user.text("#board-text"), "'((1 2 3) (4 5 6) (7 8 X))");
  await user.page.selectOption("#board-size", "5");
  await user.sees("#board-text", "24");
  await user.press("Solve");
  await user.sees("#board-caption", /^\d+ of \d+ moves/);
});

scenario("a phone's screen needs no scrolling sideways", async (user) => {
  await user.page.setViewportSize({ width: 360, height: 740 });
  await user.run();
  for (const tab of ["Report", "Board", "Files", "Help"]) {
    await user.showTab(tab);
    assert.equal(await user.page.evaluate("document.documentElement.scrollWidth"), 360);
  }
});
