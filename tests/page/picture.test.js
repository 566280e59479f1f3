// What is in sight in the picture, on a desktop and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { button, click, field, text } from "./actions.js";
import { settled, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

const TALL = { puzzle: "lock", start: "00000", goal: "11100" };

/** Whether all of an element is on the screen, and not scrolled out of a frame. */
const isInSight = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) => {
        new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio > 0.99)).observe(element);
      }),
  );

test("a tall graph opens on its start, and follows the state being expanded", async (t) => {
  const page = await open(t, TALL);
  assert.ok(await page.locator(".picture").evaluate((frame) => frame.scrollHeight > 2 * frame.clientHeight));
  assert.ok(await isInSight(page.locator(".graph .mark.answer").first()));
  for (const step of ["1", "12", "40"]) {
    await page.getByRole("slider").fill(step);
    assert.ok(await isInSight(page.locator(".graph .expanding")), step);
  }
});

test("a tall chart follows the level being expanded", async (t) => {
  const page = await open(t, { puzzle: "grid", map: `S${".".repeat(1700)}G` });
  await page.getByRole("slider").fill("200");
  assert.ok(await isInSight(page.locator(".bar.now .distance")));
});
