// Input as people bring it: the page reads what the command line reads.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, field, text, texts, type } from "./actions.js";
import { start } from "./browser.js";

const { open, stop } = await start();
after(stop);

/** The map as the editor shows it. */
const board = (page) =>
  page
    .locator(".board.map > div")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.dataset.cell).join("")));

test("a pasted maze is drawn and solved as the engine reads it", async (t) => {
  const maze = ["#####", "#S#G#", "#.#.#", "#...#", "#####"];
  const spaced = maze.map((row) => row.replaceAll(".", " "));
  const forms = [
    spaced.join("\n"),
    spaced.join("\n").replace("G", "E"),
    maze.map((row) => `    ${row}\n`).join(""),
    maze.map((row) => [...row].join(",")).join("\n"),
    JSON.stringify(spaced),
    JSON.stringify(
      maze.map((row) => [...row]),
      null,
      2,
    ),
  ];
  const page = await open(t, { puzzle: "grid" });
  await page.locator("summary").click();
  for (const form of forms) {
    await type(page, "Map", form);
    assert.deepEqual(await texts(page, ".message p"), [], form);
    assert.deepEqual(await board(page), maze, form);
    assert.equal(await text(page, ".verdict"), "6 moves");
    assert.equal(await page.locator(".cells .wall").count(), 18);
    assert.equal(await field(page, "Map").inputValue(), form);
  }
});

test("a map of digits asks for its walls, and can then be painted", async (t) => {
  const page = await open(t, { puzzle: "grid", map: "[[0,1,0],\n [0,0,0]]" });
  assert.match(await text(page, "#message-map"), /“Wall characters”/);
  await type(page, "Wall characters", "1");
  assert.deepEqual(await board(page), [".#.", "..."]);
  for (const name of ["Source", "Cell 0,0: Open", "Goal", "Cell 0,2: Open"]) await click(page, name);
  assert.deepEqual(await board(page), ["S#G", "..."]);
  assert.equal(await text(page, ".verdict"), "4 moves");
});

test("a word list may be JSON, an array from a program, or a table", async (t) => {
  const words = ["hit", "hot", "dot", "dog", "cog"];
  const page = await open(t);
  for (const form of [
    JSON.stringify(words),
    `WORDS = ['${words.join("', '")}']`,
    `word,count\n${words.join(",3\n")},3`,
  ]) {
    await type(page, "Word list", form);
    assert.deepEqual(await texts(page, ".error"), [], form);
    assert.deepEqual(await texts(page, ".moves code"), words, form);
  }
  await type(page, "Word list", "cat,hit\npig,hot\nhen,cot\nowl,cog");
  assert.match(await text(page, "#message-list"), /“Column of words”/);
  await type(page, "Column of words", "2");
  assert.equal(await text(page, ".verdict"), "3 moves");
});

test("dead ends may be a JSON array", async (t) => {
  const page = await open(t, { puzzle: "lock", start: "00", goal: "22", dead: '["12", "21", "02", "20"]' });
  assert.equal(await text(page, ".verdict"), "8 moves");
});

test("tiles may be typed on several lines, or as JSON", async (t) => {
  const page = await open(t, { puzzle: "slide" });
  for (const form of ["1 2 3\n4 x 5", "[[1, 2, 3], [4, 0, 5]]"]) {
    await type(page, "Start", form);
    assert.deepEqual(await texts(page, ".error, .moves li > span"), ["Start", "1. slide 5"], form);
  }
});

test("switches that are drawn in # and . appear on the board, and can be clicked", async (t) => {
  const page = await open(t, { puzzle: "switches" });
  await type(page, "Start", ".#.\n###\n.#.");
  assert.equal(await button(page, "start switch 1,1").textContent(), "1");
  await click(page, "start switch 0,0");
  assert.equal(await field(page, "Start").inputValue(), "110/111/010");
});

test("a map whose walls are not known says so, even before it has a source", async (t) => {
  const page = await open(t, { puzzle: "grid", map: "XXX\nX.X" });
  assert.match(await text(page, "#message-map .error"), /“Wall characters”/);
  await type(page, "Wall characters", "X");
  assert.deepEqual(await board(page), ["###", "#.#"]);
  assert.deepEqual(await texts(page, ".warning"), []);
});
