// What the page says: progress, warnings, errors and verdicts.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, field, number, text, texts, type } from "./actions.js";
import { isStatic, settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

const SERVED_ONLY = { skip: isStatic && "it changes the requests to the server" };

test("a long search shows that it is running, and for how long", SERVED_ONLY, async (t) => {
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

test("a search that is stopped says which limit it met", SERVED_ONLY, async (t) => {
  const page = await open(t, { puzzle: "lock" });
  await page.evaluate(() => {
    const send = fetch;
    window.fetch = (url, options) => send(url, { ...options, body: options.body.replace("{", '{"timeout": 0.2,') });
  });
  await type(page, "Start", "000000000000");
  await type(page, "Goal", "555555555555");
  assert.equal(await text(page, ".verdict"), "Out of time");
  assert.match(await text(page, ".sentence"), /^The search ran out of the time that this page allows\. /);
  const bars = (await texts(page, ".bar > title")).map(number);
  assert.equal(
    bars.reduce((sum, count) => sum + count),
    number(await text(page, ".count")),
  );
  await click(page, "Auto");
  assert.equal(await text(page, ".verdict"), "60 moves");
});

test("a goal that is not in the list is shown with words like it", async (t) => {
  const page = await open(t, { start: "hit", goal: "cog", list: "hit hot dot dog" });
  assert.match(await text(page, ".caveat"), /Similar words in the list: .*dog/);
});

const colour = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((element) => getComputedStyle(element).color);

test("every warning is shown, beside its field, and not as an error", SERVED_ONLY, async (t) => {
  const page = await open(t, { start: "hit", goal: "dot", list: "hot\ndot\nd-t" });
  assert.equal(await text(page, "#message-start .warning"), 'Note: The start "hit" is not in the list.');
  assert.deepEqual(await texts(page, ".error, [aria-invalid]"), []);
  const warningColour = await colour(page, ".warning");
  await type(page, "Goal", "do");
  assert.notEqual(await colour(page, ".error"), warningColour);

  const warnings = ['list: 2 entries were skipped; "no_names" keeps them out', "list: one more", "one about no field"];
  await page.evaluate((warnings) => {
    const send = fetch;
    window.fetch = async (...request) => Response.json({ ...(await (await send(...request)).json()), warnings });
  }, warnings);
  await type(page, "Goal", "dot");
  assert.deepEqual(await texts(page, "#message-list .warning"), ["Note: 2 entries were skipped.", "Note: One more."]);
  assert.equal(await colour(page, "#trouble .warning"), warningColour);
});

test("messages name the page's fields, and give no advice that only the command line can take", async (t) => {
  const cases = [
    [{ puzzle: "lock", start: "00", span: "x" }, "span", '“Wheels in a turn” takes a whole number, not "x".'],
    [
      { puzzle: "lock", start: "00", span: "2", turns: "1 1" },
      "span",
      "“Wheels in a turn” does not go with “Turns of your own”.",
    ],
    [{ start: "hit", goal: "dead" }, "goal", '"dead" has 4 letters, but "hit" has 3.'],
  ];
  for (const [input, key, message] of cases) {
    assert.equal(await text(await open(t, input), `#message-${key}`), `Error: ${message}`);
  }
});

test("a painted map with no wall gets no warning", async (t) => {
  const page = await open(t, { puzzle: "grid", map: "S..\n..G" });
  assert.deepEqual(await texts(page, ".message p, .verdict"), ["3 moves"]);
});
