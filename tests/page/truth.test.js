// What the page says is true of the input, and of the search that it shows.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, isInSight, number, states, text, texts, type } from "./actions.js";
import { start } from "./browser.js";

const { open, stop } = await start();
after(stop);

test("the engine's word on the input is shown, whichever request it came with", async (t) => {
  for (const map of ["S.X..\n..X..\n..X.G", "S~X..\n..X..\n..X.G"]) {
    const page = await open(t, { puzzle: "grid", map });
    assert.match(await text(page, "#message-map"), /"X" is a wall/);
    assert.deepEqual(await texts(page, ".verdict"), []);
  }
  const page = await open(t, { puzzle: "switches", view: "both", start: "111000111" });
  assert.deepEqual(await texts(page, ".warning"), [
    "Note: The start is one row of 9; for a square of 3 × 3, put / between rows.",
  ]);
});

test("patterns are trimmed, and one that matches nothing is named", async (t) => {
  const page = await open(t, { puzzle: "lock", start: "00", goal: "11", dead_matching: "01 \n 10" });
  assert.deepEqual(await texts(page, ".verdict, .warning"), ["6 moves"]);
  await type(page, "Dead patterns", "01\n011");
  assert.equal(await text(page, "#message-dead_matching"), 'Note: The pattern "011" matches no state.');
  const goal = await open(t, { puzzle: "lock", start: "00", to_matching: "x" });
  assert.equal(await text(goal, "#message-to_matching"), 'Note: The pattern "x" matches no state.');
  assert.match(await text(goal, ".caveat"), /^The goal pattern matches nothing/);
});

test("every word of the list counts, however its lines are broken", async (t) => {
  const page = await open(t);
  for (const list of ["hit hot dot dog lot log\ncog", "hit\nhot dot\ndog cog", "hit, hot, dot,\ndog\ncog"]) {
    await type(page, "Word list", list);
    assert.deepEqual(await texts(page, ".verdict, .message p"), ["4 moves"], list);
  }
});

test("with mud, the bidirectional lane has two waves and its own count", async (t) => {
  const map = [".~.......", ".........", "...S.....", ...Array(5).fill("........."), ".......~G"].join("\n");
  const page = await open(t, { puzzle: "grid", view: "both", map });
  const [oneWay, twoWay] = [0, 1].map((index) => page.locator(".lane").nth(index));
  assert.deepEqual(await texts(page, ".verdict"), ["Cost 11", "Cost 11"]);
  assert.equal(await oneWay.locator(".mark.backward").count(), 0);
  assert.ok((await twoWay.locator(".mark.backward").count()) > 0);
  const counts = (await texts(page, ".count")).map(number);
  assert.deepEqual(counts, [await oneWay.locator("tbody tr").count(), await twoWay.locator("tbody tr").count()]);
  assert.notEqual(counts[0], counts[1]);
});

test("a goal pattern has one queue, and a start with no neighbours reaches itself", async (t) => {
  const page = await open(t, { puzzle: "lock", view: "bidirectional", start: "00", to_matching: "^3" });
  await click(page, "First step");
  assert.deepEqual(await texts(page, ".sentence, .queue h3"), ["The queue begins with 00.", "Queue · 1"]);
  for (const input of [
    { start: "hit", list: "hit cog" },
    { start: "hit", goal: "dog", list: "cog" },
    { puzzle: "grid", map: "S#." },
  ]) {
    assert.match(await text(await open(t, input), ".sentence"), /^The wave reaches 1 state,/);
  }
});

test("the bars add up to the count", async (t) => {
  for (const input of [
    { puzzle: "lock", start: "00000", goal: "52741" },
    { puzzle: "slide", start: "7,2,4/5,0,6/8,3,1" },
    { puzzle: "lock", start: "000000000000" },
  ]) {
    for (const lane of await (await open(t, { ...input, view: "both" })).locator(".lane").all()) {
      const sum = (await texts(lane, ".bar > title")).reduce((sum, title) => sum + number(title), 0);
      assert.equal(sum, number(await text(lane, ".count")), input.start);
    }
  }
});

test("parity proves at once that there is no path, and Auto solves what no wave can", async (t) => {
  const page = await open(t, { puzzle: "slide", view: "both", start: "1,2,3,4/5,6,7,8/9,10,11,12/13,15,14,0" });
  assert.deepEqual(await texts(page, ".verdict"), ["No path", "No path"]);
  assert.match((await texts(page, ".sentence"))[0], /parity/);
  const lock = await open(t, { puzzle: "lock", view: "auto", start: "0".repeat(20), goal: "5".repeat(20) });
  assert.equal(await text(lock, ".verdict"), "100 moves");
  assert.equal((await states(lock, "answer")).length, 101);
  const mud = await open(t, { puzzle: "grid", view: "auto", map: "S~G\n.~." });
  assert.equal(await text(mud, ".sentence"), "A cheapest path costs 6, in 2 moves: 0,0 → 0,1 → 0,2.");
});

test("after an error no answer is left to copy, and the error is in sight", async (t) => {
  const page = await open(t, {}, { viewport: { width: 1280, height: 520 } });
  await page.evaluate(() => (location.hash = "puzzle=lock&start=00&goal=11&turns=1"));
  await page.locator(".fault").waitFor();
  assert.equal(await button(page, "Copy").count(), 0);
  assert.deepEqual(await texts(page, ".verdict"), []);
  assert.match(await text(page, ".fault"), /“Turns of your own” is mended\. .*has 1 number/);
  assert.ok(await isInSight(page.locator(".fault")));
});
