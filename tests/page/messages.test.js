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
