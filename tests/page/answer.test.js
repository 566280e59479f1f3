// The list of moves, and their marks on the board.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, field, text, texts } from "./actions.js";
import { start } from "./browser.js";

const { open, stop } = await start();
after(stop);

const names = async (page) => (await texts(page, ".moves li > span")).slice(1);

test("every puzzle names its moves", async (t) => {
  const answers = [
    [{ start: "hit", goal: "dot", list: "hit hot dot" }, ["1. letter 2 to o", "2. letter 1 to d"]],
    [{ puzzle: "lock", start: "00", goal: "09" }, ["1. wheel 2 down"]],
    [{ puzzle: "lock", start: "000", goal: "011", span: "2" }, ["1. wheels 2 to 3 up"]],
    [{ puzzle: "lock", start: "00", goal: "29", turns: "2 -1" }, ["1. wheel 1 up by 2, wheel 2 down"]],
    [{ puzzle: "switches", start: "0111" }, ["1. press switch 3"]],
    [{ puzzle: "switches", start: "011/001/000" }, ["1. press row 1, column 3"]],
    [{ puzzle: "grid", map: "#G\nS." }, ["1. right", "2. up"]],
    [{ puzzle: "grid", map: "G~S" }, ["1. left", "2. left"]],
    [{ puzzle: "grid", map: "..S\nG.#", moves: "knight" }, ["1. 1 down and 2 left"]],
    [{ puzzle: "slide", start: "1,2,3/0,4,5" }, ["1. slide 4", "2. slide 5"]],
  ];
  for (const [input, moves] of answers) assert.deepEqual(await names(await open(t, input)), moves);
});

test("the presses are numbered on the board, and making them puts every switch out", async (t) => {
  const page = await open(t, { puzzle: "switches", start: "000/000/000" });
  for (const place of ["0,0", "1,2"]) await click(page, `start switch ${place}`);
  const lamps = [...(await field(page, "Start").inputValue()).replaceAll("/", "")].map(Number);
  const numbers = await texts(page, "#input button[name=start]");
  const moves = await names(page);
  assert.equal(numbers.filter(Boolean).length, moves.length);
  for (const move of moves) {
    const [turn, row, column] = move.match(/\d+/g).map(Number);
    assert.equal(numbers[(row - 1) * 3 + column - 1], `${turn}`);
    for (const at of lamps.keys()) {
      if (Math.abs(Math.floor(at / 3) + 1 - row) + Math.abs((at % 3) + 1 - column) <= 1) lamps[at] ^= 1;
    }
  }
  assert.equal(lamps.join(""), "000000000");
});

test("each state of the answer marks what its move changed", async (t) => {
  assert.deepEqual(await texts(await open(t), ".moves mark"), ["o", "d", "g", "c"]);
  const tiles = await open(t, { puzzle: "slide", start: "1,2,3/0,4,5" });
  assert.deepEqual(await texts(tiles, ".moves .moved + text"), ["4", "5"]);
});

test("a long path is listed and copied whole", async (t) => {
  const input = { puzzle: "slide", view: "bidirectional", start: "7,2,4/5,0,6/8,3,1" };
  const page = await open(t, input, { permissions: ["clipboard-read", "clipboard-write"] });
  assert.equal(await text(page, ".sentence"), "A shortest path has 20 moves, listed under the picture.");
  assert.equal((await names(page)).length, 20);
  await click(page, "Copy");
  await button(page, "Copied").waitFor();
  const lines = (await page.evaluate(() => navigator.clipboard.readText())).trimEnd().split("\n");
  assert.deepEqual([lines.length, lines[0]], [21, "Start: 7,2,4/5,0,6/8,3,1"]);
  assert.match(lines[20], /^20\. slide \d: 1,2,3\/4,5,6\/7,8,0$/);
});
