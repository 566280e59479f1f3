// Tabs, history, keys and the brush.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, field, text, type } from "./actions.js";
import { settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

test("each puzzle keeps its input while another is shown, or its own tab is clicked", async (t) => {
  const page = await open(t);
  await field(page, "Dead ends").fill("dot");
  await click(page, "Lock");
  await type(page, "Goal", "33");
  await click(page, "Words");
  assert.equal(await field(page, "Dead ends").inputValue(), "dot");
  for (let clicks = 0; clicks < 2; clicks++) await click(page, "Lock");
  assert.equal(await field(page, "Goal").inputValue(), "33");
});

test("Back returns to the input that a tab or a preset replaced", async (t) => {
  const page = await open(t, { puzzle: "lock" });
  await field(page, "Goal").fill("33");
  await page.getByLabel("Preset").selectOption("Four wheels");
  await click(page, "Words");
  for (const verdict of ["14 moves", "6 moves"]) {
    await page.goBack();
    await page.locator(".verdict", { hasText: verdict }).waitFor();
  }
  assert.equal(await field(page, "Goal").inputValue(), "33");
  await page.goForward();
  await page.locator(".verdict", { hasText: "14 moves" }).waitFor();
  assert.equal(await field(page, "Goal").inputValue(), "5274");
});

test("a change of method keeps the brush and the open text", async (t) => {
  const page = await open(t, { puzzle: "grid" });
  await click(page, "Mud");
  await page.locator("summary").click();
  await click(page, "Side by side");
  assert.equal(await button(page, "Mud").getAttribute("aria-pressed"), "true");
  assert.ok(await field(page, "Map").isVisible());
});

test("the keys still step and play after a click on any control", async (t) => {
  const controls = [
    ["switches", (page) => button(page, "start switch 0,1").click()],
    ["grid", (page) => button(page, "Cell 0,4: Open").click()],
    ["grid", (page) => button(page, "Mud").click()],
    ["grid", (page) => page.locator("summary").click()],
    ["lock", (page) => button(page, "Bidirectional").click()],
    ["lock", (page) => button(page, "First step").click()],
  ];
  for (const [puzzle, use] of controls) {
    const page = await open(t, { puzzle });
    await use(page);
    await settled(page);
    for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
    assert.match(await text(page, "#position"), /^Step 1 /, `${use}`);
    await page.keyboard.press("Space");
    assert.ok(await button(page, "Pause").isVisible(), `${use}`);
  }
});

test("in a menu, the right arrow steps and does not change the choice", async (t) => {
  const page = await open(t, { puzzle: "lock" });
  for (const key of ["Home", "ArrowRight"]) await page.getByLabel("Preset").press(key);
  assert.match(await text(page, "#position"), /^Step 1 /);
  assert.equal(await page.getByLabel("Preset").inputValue(), "Two wheels");
});

/** Drags from the middle of one element to a point, with no pointer event between them. */
async function flick(page, from, to) {
  await from.hover();
  await page.mouse.down();
  await page.mouse.move(to.x + to.width / 2, to.y + to.height / 2);
  await page.mouse.up();
  await settled(page);
}

const OPEN_MAP = "S....\n.....\n.....\n.....\n....G";

test("a quick drag paints a wall with no holes, even at its corners", async (t) => {
  const page = await open(t, { puzzle: "grid", map: OPEN_MAP, moves: "8" });
  await flick(page, button(page, "Cell 4,0: Open"), await button(page, "Cell 0,4: Open").boundingBox());
  assert.equal(await field(page, "Map").inputValue(), "S...#\n...##\n..##.\n.##..\n##..G");
  assert.equal(await text(page, ".verdict"), "No path");
});

test("a drag that leaves the map paints to its edge, and one that begins outside paints nothing", async (t) => {
  const page = await open(t, { puzzle: "grid", map: OPEN_MAP });
  const box = await button(page, "Cell 2,4: Open").boundingBox();
  await flick(page, button(page, "Cell 2,0: Open"), { ...box, x: box.x + 200 });
  await flick(page, page.locator("h1"), await button(page, "Cell 1,1: Open").boundingBox());
  assert.equal(await field(page, "Map").inputValue(), "S....\n.....\n#####\n.....\n....G");
});

test("a stroke is undone whole, by button or key, and in the map's text too", async (t) => {
  const page = await open(t, { puzzle: "grid", map: OPEN_MAP });
  const map = () => field(page, "Map").inputValue();
  await flick(page, button(page, "Cell 2,0: Open"), await button(page, "Cell 2,4: Open").boundingBox());
  const walled = await map();
  await page.keyboard.press("Control+z");
  assert.equal(await map(), OPEN_MAP);
  await click(page, "Redo");
  assert.equal(await text(page, ".verdict"), "No path");

  await page.locator("summary").click();
  await field(page, "Map").press("Control+a");
  await field(page, "Map").pressSequentially("S.G");
  await settled(page);
  await click(page, "Cell 0,1: Open");
  for (const before of ["S.G", walled, OPEN_MAP, OPEN_MAP]) {
    await field(page, "Map").press("Control+z");
    assert.equal(await map(), before);
  }
});

test("a stroke keeps the zoom, and the arrow keys pan a zoomed picture", async (t) => {
  const page = await open(t, { puzzle: "grid" });
  const view = () => page.locator(".picture").evaluate((frame) => [frame.scrollWidth, frame.scrollLeft]);
  for (let times = 0; times < 3; times++) await click(page, "Zoom in");
  const [width, left] = await view();
  await page.locator(".picture").press("ArrowRight");
  assert.deepEqual([await view(), await text(page, "#position")], [[width, left + 60], "Answer"]);
  await click(page, "Cell 0,10: Open");
  assert.deepEqual(await view(), [width, left + 60]);
});

test("Tab returns to the cell that it left", async (t) => {
  const page = await open(t, { puzzle: "grid", map: OPEN_MAP });
  await button(page, "Cell 0,0: Source").focus();
  for (const key of ["ArrowDown", "ArrowRight", "Shift+Tab", "Shift+Tab", "Enter", "Tab", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  assert.match(await field(page, "Map").inputValue(), /^S\.{4}\n\.G/);
});

test("Space plays after a preset is picked", async (t) => {
  const page = await open(t, { puzzle: "lock" });
  await page.getByLabel("Preset").press("ArrowDown");
  await page.locator(".verdict", { hasText: "8 moves" }).waitFor();
  await page.keyboard.press("Space");
  assert.ok(await button(page, "Pause").isVisible());
});

test("rows and columns resize the switches, and keep those that are set", async (t) => {
  const page = await open(t, { puzzle: "switches", start: "0110", goal: "1000" });
  await field(page, "Rows").press("ArrowUp");
  await field(page, "Columns").press("ArrowDown");
  await field(page, "Columns").blur();
  const values = await Promise.all(["Start", "Goal"].map((name) => field(page, name).inputValue()));
  assert.deepEqual(values, ["011/000", "100/000"]);
});
