// Hexagons, the nearest cell, other paths, and maps of any size.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, field, states, text, texts } from "./actions.js";
import { settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

test("hexagons have six neighbours, and are painted where they are drawn", async (t) => {
  const page = await open(t, { puzzle: "grid", moves: "hex-odd-r", map: "S..\n...\n.G." });
  assert.deepEqual(await texts(page, ".moves li > span"), ["Start", "1. down and right", "2. down and right"]);
  const left = async (name) => (await button(page, name).boundingBox()).x;
  assert.ok((await left("Cell 1,0: Open")) > (await left("Cell 2,0: Open")) + 10);
  for (const name of ["Cell 1,0: Open", "Cell 0,2: Open"]) await click(page, name);
  assert.equal(await field(page, "Map").inputValue(), "S.#\n#..\n.G.");
  assert.equal(await text(page, ".verdict"), "3 moves");
});

test("with no path, the way to the nearest cell is shown, and is not called the answer", async (t) => {
  for (const map of ["S..#G", "S~.#G"]) {
    const page = await open(t, { puzzle: "grid", map });
    assert.deepEqual(await texts(page, ".verdict, .moves h3"), ["No path", "Moves to the nearest cell"]);
    assert.match(await text(page, ".sentence"), /no path\. The nearest cell that can be reached is 0,2\.$/);
    assert.equal(await page.locator(".route.nearest").count(), 1);
  }
});

test("the other shortest and next-shortest paths can be picked", async (t) => {
  const page = await open(t);
  await click(page, "Other paths");
  await field(page, "Path").waitFor();
  const lengths = [4, 4, 5, 5, 5, 5, 6, 6].map((moves, index) => `Path ${index + 1}: ${moves} moves`);
  assert.deepEqual(await texts(page, ".others option"), [...lengths, "There are no more"]);
  await field(page, "Path").selectOption("1");
  assert.equal(await text(page, ".sentence"), "A shortest path has 4 moves: hit → hot → lot → log → cog.");
  await field(page, "Path").selectOption("2");
  assert.match(await text(page, ".sentence"), /^This path has 5 moves, 1 more than the shortest: /);
  assert.deepEqual((await states(page, "answer")).sort(), (await texts(page, ".moves code")).sort());
  assert.equal(await text(page, ".verdict"), "4 moves");

  const line = await open(t, { puzzle: "grid", map: "S.G" });
  await click(line, "Other paths");
  await line.getByText("There is no other path").waitFor();
});

/** One corridor that winds through every other row. */
function windingMaze(side) {
  const wall = "#".repeat(side - 1);
  const rows = Array.from(
    { length: side },
    (_, row) => [".".repeat(side), `${wall}.`, ".".repeat(side), `.${wall}`][row % 4],
  );
  return `S${rows.join("\n").slice(1, -1)}G`;
}

/** How many pixels of a canvas have the route's colour. */
const routePixels = (canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, at) => at % 4 === 0 && red > 180 && data[at + 2] < 20 && data[at + 3] === 255).length;
};

test("a large maze and its route are drawn on a canvas, and only some of its moves", async (t) => {
  const page = await open(t, { puzzle: "grid", map: windingMaze(201) });
  assert.equal(await text(page, ".verdict"), "20,400 moves");
  assert.ok((await page.locator(".picture canvas").evaluate(routePixels)) > 20_400);
  assert.ok((await page.locator("#stage :not(.trace *)").count()) < 1000);
  await page.locator(".moves li").last().scrollIntoViewIfNeeded();
  await page.locator(".moves li", { hasText: "150. " }).waitFor();

  const board = page.locator("canvas.board");
  const { width, height } = await board.boundingBox();
  await board.hover({ position: { x: width / 2, y: height / 4 } });
  await page.mouse.down();
  await board.hover({ position: { x: width / 2, y: height / 2 } });
  await page.mouse.up();
  await settled(page);
  assert.equal(await text(page, ".verdict"), "No path");
});

test("a chart of many levels has several to a bar", async (t) => {
  const page = await open(t, { puzzle: "lock", start: "0".repeat(100) });
  assert.equal(await text(page, ".verdict"), "Farthest: 500 moves");
  const distances = await texts(page, ".bar .distance");
  assert.deepEqual([distances.length, distances[0], distances.at(-1)], [84, "0–5", "498–500"]);
});
