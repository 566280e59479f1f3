// What the page says: progress, warnings, errors and verdicts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { field, text, texts, type } from "./actions.js";
import { settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

test("a long search shows that it is running, and for how long", async (t) => {
  const page = await open(t, { puzzle: "lock" }, { reducedMotion: "no-preference" });
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route("**/ask", (route) => held.then(() => route.continue()));
  await field(page, "Goal").fill("33");
  await page.locator("#elapsed", { hasText: /^[1-9]/ }).waitFor();
  assert.match(await page.getByRole("status").innerText(), /Searching/);
  assert.ok(await page.getByRole("button", { name: "Play" }).isVisible(), "the old search stops playing");
  release();
  await settled(page);
  assert.ok(await page.locator("#busy").isHidden());
  assert.equal(await text(page, ".verdict"), "6 moves");
});

test("a search with no move to make is told in whole sentences", async (t) => {
  const cases = [
    [{ puzzle: "lock", start: "00", dead: "00" }, "No path", "The start is a dead end, so there is no path."],
    [{ start: "hit", list: "hit hot", dead: "hit" }, "No path", "The start is a dead end, so there is no path."],
    [{ puzzle: "lock", start: "00", goal: "00" }, "0 moves", "The start is already a goal, so no move is needed."],
    [{ puzzle: "grid", map: "S#~" }, "Highest cost: 0", "The wave reaches 1 state, and nothing lies beyond."],
  ];
  for (const [input, ...said] of cases)
    assert.deepEqual(await texts(await open(t, input), ".verdict, .sentence"), said);
});

test("a search that is stopped says which limit it met", async (t) => {
  const page = await open(t, { puzzle: "lock" });
  await page.route("**/ask", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), timeout: 0.05 } }),
  );
  await type(page, "Start", "000000000000");
  await type(page, "Goal", "555555555555");
  assert.equal(await text(page, ".verdict"), "Out of time");
  assert.match(await text(page, ".sentence"), /^The search ran out of the time that this page allows\. /);
});

test("a goal that is not in the list is shown with words like it", async (t) => {
  const page = await open(t, { start: "hit", goal: "cog", list: "hit hot dot dog" });
  assert.match(await text(page, ".caveat"), /Similar words in the list: .*dog/);
});
