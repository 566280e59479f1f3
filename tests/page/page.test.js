// Uses the page as a person would, against the real engine.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PUZZLES } from "../../src/bin/wavemeet/explore/page/puzzles.js";
import { button, click, fitsWidth, states, text, texts, type } from "./actions.js";
import { settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

/** Each preset's verdict, and the kind of picture that its one-way search gets. */
const ANSWERS = {
  "A ladder": ["4 moves", "graph"],
  "A goal that is not in the list": ["No path", "graph"],
  "All of English": ["8 moves", "chart"],
  "Two wheels": ["4 moves", "graph"],
  "Dead ends force a detour": ["8 moves", "graph"],
  "Four wheels": ["14 moves", "chart"],
  "A line of four": ["4 moves", "graph"],
  "Wheels that drag their neighbours": ["2 moves", "graph"],
  "Rules in place of lists": ["4 moves", "graph"],
  "A board of nine": ["5 moves", "chart"],
  "A line that cannot be solved": ["No path", "graph"],
  Hexagons: ["10 moves", "cells"],
  "A goal out of reach": ["No path", "cells"],
  "A small maze": ["18 moves", "cells"],
  "Many sources": ["Farthest: 7 moves", "cells"],
  "A marsh": ["Cost 24", "cells"],
  "Five tiles": ["6 moves", "graph"],
  "Eight tiles": ["20 moves", "chart"],
};

for (const { label, presets } of Object.values(PUZZLES)) {
  for (const name of Object.keys(presets)) {
    test(`preset: ${name}`, async (t) => {
      const [verdict, picture] = ANSWERS[name];
      const page = await open(t, { view: "both" });
      await click(page, label);
      await page.getByLabel("Preset").selectOption(name);
      await settled(page);
      assert.deepEqual(await texts(page, ".verdict"), [verdict, verdict]);
      assert.deepEqual(await texts(page, ".message p"), []);
      assert.equal(await page.locator(".picture > svg").first().getAttribute("class"), picture);
    });
  }
}

test("stepping moves the picture, queue, count, sentence and table together", async (t) => {
  const page = await open(t);
  assert.deepEqual(await states(page, "answer"), ["hit", "cog", "hot", "dot", "dog"]);
  await click(page, "First step");
  for (let step = 0; step < 3; step++) await click(page, "Step forward");
  assert.deepEqual(await states(page, "discovered"), ["lot", "dog"]);
  await click(page, "Step back");
  assert.deepEqual(await states(page, "expanding"), ["hot"]);
  assert.deepEqual(await states(page, "visited"), ["hit"]);
  assert.deepEqual(await states(page, "hidden"), ["dog", "log"]);
  assert.equal(await page.locator(".edge:not(.hidden)").count(), 4);
  assert.deepEqual(await texts(page, ".queue li"), ["dot", "lot"]);
  assert.equal(await text(page, ".count"), "4");
  assert.equal(
    await text(page, ".sentence"),
    "Expanding hot (1 move from the start) discovers dot and lot. Seen before: hit.",
  );
  assert.deepEqual(await texts(page, "[aria-current] td"), ["2", "→", "hot", "1", "dot lot"]);
});

test("keys, the slider and the table choose the step, but not while typing", async (t) => {
  const page = await open(t);
  for (const key of ["Home", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  assert.equal(await text(page, "#position"), "Step 1 of 6");
  await page.getByRole("slider").fill("5");
  assert.deepEqual(await states(page, "expanding"), ["dog"]);
  await page.locator("tbody tr").nth(3).click();
  await page.getByLabel("Start").press("ArrowLeft");
  assert.deepEqual(await states(page, "expanding"), ["lot"]);
});

test("Space plays from the beginning to the answer", async (t) => {
  // A clock belongs to a context, and other options make another.
  const page = await open(t, {}, { timezoneId: "UTC" });
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("Space");
  assert.equal(await text(page, "#position"), "Step 0 of 6");
  await page.clock.runFor(60_000);
  assert.equal(await text(page, "#position"), "Answer");
  assert.ok(await button(page, "Play").isVisible());
});

test("an edit runs the search again, and the address shares it", async (t) => {
  const page = await open(t);
  await type(page, "Dead ends", "dot");
  assert.match(await text(page, ".sentence"), /hit → hot → lot → log → cog/);
  assert.deepEqual(await states(page, "dead"), ["dot"]);
  const shared = await open(t, new URL(page.url()).hash.slice(1));
  assert.equal(await shared.getByLabel("Dead ends").inputValue(), "dot");
  assert.equal(await text(shared, ".sentence"), await text(page, ".sentence"));
});

test("a click sets a switch", async (t) => {
  const page = await open(t, { puzzle: "switches" });
  await click(page, "start switch 0,0");
  assert.equal(await page.getByLabel("Start", { exact: true }).inputValue(), "1110");
  assert.equal(await text(page, ".verdict"), "1 move");
});

test("dragging paints walls, and the keyboard paints a source", async (t) => {
  const page = await open(t, { puzzle: "grid", map: "S..\n...\n..G" });
  await button(page, "Cell 1,0: Open").hover();
  await page.mouse.down();
  for (const name of ["Cell 1,1: Open", "Cell 1,2: Open"]) await button(page, name).hover();
  await page.mouse.up();
  await settled(page);
  assert.equal(await text(page, ".verdict"), "No path");
  await click(page, "Source");
  await button(page, "Cell 1,0: Wall").press("ArrowDown");
  await page.keyboard.press("Enter");
  await settled(page);
  assert.equal(await text(page, ".verdict"), "2 moves");
  assert.deepEqual(await texts(page, ".cells .answer text"), ["0", "2", "1"]);
});

test("mud is painted, and a path goes round it where that is cheaper", async (t) => {
  const page = await open(t, { puzzle: "grid", map: "S.G\n..." });
  await click(page, "Mud");
  await click(page, "Cell 0,1: Open");
  assert.equal(await text(page, ".verdict"), "Cost 4");
  assert.equal(await page.locator(".cells .mud").count(), 1);
  await click(page, "Cell 1,1: Open");
  assert.equal(await text(page, ".sentence"), "A cheapest path costs 6, in 2 moves: 0,0 → 0,1 → 0,2.");
  assert.deepEqual((await texts(page, ".cells .answer text")).sort(), ["0", "5", "6"]);
});

test("side by side, the waves meet and need fewer states", async (t) => {
  const page = await open(t, { puzzle: "lock", view: "both" });
  assert.deepEqual(await texts(page, ".count"), ["41", "26"]);
  assert.deepEqual((await states(page, "meeting")).sort(), ["02", "11", "20"]);
});

test("a large search has a chart of its levels, and says that its trace is cut", async (t) => {
  const page = await open(t, { puzzle: "lock", start: "0000", goal: "5555" });
  const levels = (await texts(page, ".bar text:last-child")).map((count) => Number(count.replace(",", "")));
  assert.deepEqual([levels.length, levels.reduce((sum, count) => sum + count)], [21, 10_000]);
  assert.match(await text(page, ".trace .hint"), /Cut after 250 rows/);
});

test("a goal that is not in the list is explained, with the wave from the start", async (t) => {
  const page = await open(t, { start: "hit", goal: "cog", list: "hot dot" });
  assert.match(await text(page, ".caveat"), /not in the list/);
  assert.deepEqual(await states(page, "waiting"), ["cog"]);
  assert.deepEqual(await states(page, "visited"), ["hit", "hot", "dot"]);
  assert.deepEqual(await texts(page, ".queue li"), ["empty"]);
});

test("a search that needs no step still has an answer", async (t) => {
  const page = await open(t, { puzzle: "lock", view: "both", start: "00", goal: "00" });
  assert.deepEqual(await texts(page, ".verdict"), ["0 moves", "0 moves"]);
  await type(page, "Dead ends", "00");
  assert.deepEqual(await texts(page, ".verdict"), ["No path", "No path"]);
  assert.deepEqual(await states(page, "dead"), ["00", "00"]);
});

test("an error stands beside the field at fault until it is mended", async (t) => {
  const page = await open(t, { puzzle: "lock" });
  const faults = [
    ["Start", "0x", /on wheel 2/],
    ["Start", "", /Give a start/],
    ["Goal", "123", /has 3 wheels/],
    ["Dead ends", "7", /has 1 wheel/],
    ["A wheel's symbols", "00", /twice/],
    ["Dead patterns", "(1", /malformed/],
    ["Goal patterns", "[1", /malformed/],
    ["Wheels in a turn", "0", /cannot be 0/],
    ["Turns of your own", "1", /has 1 number/],
  ];
  for (const [label, bad, message] of faults) {
    const field = page.getByLabel(label, { exact: true });
    const good = await field.inputValue();
    await type(page, label, bad);
    assert.equal(await field.getAttribute("aria-invalid"), "true", label);
    assert.match(await text(page, `#${await field.getAttribute("aria-describedby")}`), message);
    await type(page, label, good);
    assert.deepEqual(await texts(page, ".message:not(:empty), [aria-invalid]"), []);
  }
});

test("markup stays text, as a word, in a list and as a state", async (t) => {
  const page = await open(t);
  await type(page, "Word list", "hot\n<b>dot</b>");
  assert.match(await text(page, "#message-list"), /<b>dot<\/b>/);
  await type(page, "Start", "<img src=x>");
  assert.match(await text(page, "#message-start"), /"<img src=x>" is not a word/);
  assert.equal(await page.locator("#input :is(b, img)").count(), 0);

  const lock = await open(t, { puzzle: "lock", symbols: "<b>", start: "<b>", goal: "bb>" });
  assert.deepEqual(await states(lock, "answer"), ["<b>", "bb>"]);
  assert.equal(await lock.locator("b").count(), 0);
});

test("every puzzle fits a phone's width, and dark mode is dark", async (t) => {
  const page = await open(t, { view: "both" }, { viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  for (const { label } of Object.values(PUZZLES)) {
    await click(page, label);
    assert.ok(await fitsWidth(page), label);
  }
  const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.ok(
    background.match(/\d+/g).every((channel) => channel < 50),
    background,
  );
});
