// The page as static files, which `.ci/js` writes, against the page of `wavemeet explore`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { SERVED, settled, start, STATIC } from "./browser.js";

const [hosted, served] = await Promise.all([start(STATIC), start(SERVED)]);
after(() => Promise.all([hosted.stop(), served.stop()]));

/** What the page shows, less the counts that depend on how a search stores its states. */
const shown = async (page) => (await page.locator("#lanes").innerText()).replace(/[\d,]+ states? visited/g, "");

test("every puzzle shows what the served page shows", async (t) => {
  const pages = [await hosted.open(t), await served.open(t)];
  for (const name of await pages[1].locator("#puzzles > *").allInnerTexts()) {
    for (const page of pages) {
      await page.locator("#puzzles").getByText(name, { exact: true }).click();
      await settled(page);
    }
    assert.match(await shown(pages[0]), /\d/);
    assert.equal(await shown(pages[0]), await shown(pages[1]), name);
  }
});

test("a link carries the whole view, and English comes only when it is needed", async (t) => {
  const page = await hosted.open(t, { puzzle: "lock", view: "both", start: "000", goal: "123" });
  const fetched = [];
  page.context().on("request", (request) => fetched.push(request.url()));
  await page.reload();
  await settled(page);
  assert.match(await shown(page), /6 moves/);
  assert.ok(fetched.some((url) => url.endsWith(".wasm")) && !fetched.some((url) => url.includes("english")));
  assert.match(await shown(await hosted.open(t, { puzzle: "words", start: "cold", goal: "warm" })), /4 moves/);
});

test("a signal stops a search in a browser's worker", async (t) => {
  const page = await hosted.open(t);
  const outcome = await page.evaluate(async () => {
    const cube = (await import("./wavemeet/src/worker.js")).inWorker("Perm", "cube3");
    await cube.census(undefined, { maxDepth: 1 }).catch(() => {});
    const stop = new AbortController();
    const endless = cube.census(undefined, { signal: stop.signal }).catch((error) => error.name);
    stop.abort();
    return [await endless, await cube.distance(undefined, undefined, { scramble: "R U" })];
  });
  assert.deepEqual(outcome, ["AbortError", 2]);
});
