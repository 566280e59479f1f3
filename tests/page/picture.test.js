// What is in sight in the picture, on a desktop and on a phone.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, field, fitsWidth, isInSight, PHONE, text, type } from "./actions.js";
import { isFirefox, start } from "./browser.js";

const { open, stop } = await start();
after(stop);

const SYMBOLS = String.fromCodePoint(...Array.from({ length: 80 }, (_, index) => 0x4e00 + index));
const TALL = { puzzle: "lock", start: "00000", goal: "11100" };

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
  const page = await open(t, { puzzle: "lock", symbols: SYMBOLS, start: "一一", goal: SYMBOLS[40].repeat(2) });
  await page.getByRole("slider").fill("200");
  assert.ok(await isInSight(page.locator(".bar.now .distance")));
});

const pictureWidth = async (page) => (await page.locator(".picture > svg").boundingBox()).width;

test("on a phone, the text of a large graph or map can be read", async (t) => {
  const map = ["S", ...Array(28).fill("."), "G"].map((cell) => cell.padEnd(30, ".")).join("\n");
  for (const input of [TALL, { puzzle: "grid", map }]) {
    const label = (await open(t, input, PHONE)).locator(".picture .answer text").first();
    const pixels = await label.evaluate((text) => parseFloat(getComputedStyle(text).fontSize) * text.getCTM().a);
    assert.ok(pixels >= 10, `${pixels}`);
  }
});

test("buttons zoom the picture, and fit it to its frame", async (t) => {
  const page = await open(t, TALL, PHONE);
  const first = await pictureWidth(page);
  await click(page, "Zoom in");
  assert.equal(Math.round((10 * (await pictureWidth(page))) / first), 14);
  await page.setViewportSize({ width: 360, height: 690 });
  await click(page, "Zoom out");
  assert.ok(Math.abs((await pictureWidth(page)) - first) < 1, "a window that only gets shorter keeps the zoom");
  await click(page, "Fit the whole picture");
  const fits = (frame) => frame.scrollHeight === frame.clientHeight && frame.scrollWidth === frame.clientWidth;
  assert.ok(await page.locator(".picture").evaluate(fits));
});

test("a pinch zooms the picture and not the page", { skip: isFirefox && "it needs Chromium's touches" }, async (t) => {
  const page = await open(t, { puzzle: "lock" }, PHONE);
  await page.locator(".picture").scrollIntoViewIfNeeded();
  const [first, frame] = [await pictureWidth(page), await page.locator(".picture").boundingBox()];
  const screen = await page.context().newCDPSession(page);
  const fingers = (gap) => [-gap, gap].map((offset, id) => ({ id, x: 180 + offset, y: frame.y + frame.height / 2 }));
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(Math.round((10 * (await pictureWidth(page))) / first), 20);
  assert.equal(await page.evaluate(() => visualViewport.scale), 1);
});

test("on a phone, the first screen shows the picture of every puzzle", async (t) => {
  for (const puzzle of ["words", "lock", "switches", "grid", "slide"]) {
    assert.ok(await isInSight((await open(t, { puzzle }, PHONE)).locator(".picture")), puzzle);
  }
});

test("on a phone, the fields open on request, or to show an error", async (t) => {
  const page = await open(t, { puzzle: "lock" }, PHONE);
  await click(page, "Edit");
  await type(page, "Goal", "33");
  await click(page, "Done");
  assert.ok(await field(page, "Goal").isHidden());
  assert.equal(await text(page, ".verdict"), "6 moves");
  const faulty = await open(t, { puzzle: "lock", start: "0x" }, PHONE);
  assert.ok(await isInSight(faulty.locator("#message-start")));
});

test("side by side on a laptop, the sentences and queues are on the first screen", async (t) => {
  for (const puzzle of ["lock", "slide"]) {
    const page = await open(t, { puzzle, view: "both" }, { viewport: { width: 1280, height: 800 } });
    for (const part of await page.locator(".picture, .sentence, .queue").all())
      assert.ok(await isInSight(part), puzzle);
  }
});

test("on a phone, the verdict is in sight while painting, and only a new note opens the fields", async (t) => {
  const page = await open(t, { puzzle: "grid", map: `S..${"\n...".repeat(14)}\n..G` }, PHONE);
  await click(page, "Edit");
  for (const column of [0, 1, 2]) await click(page, `Cell 13,${column}: Open`);
  assert.equal(await text(page, "#summary"), "No path");
  assert.ok(await isInSight(page.locator("#summary")));

  const noted = await open(t, { start: "hit", goal: "dot", list: "hot dot" }, PHONE);
  for (const name of ["Done", "Bidirectional"]) await click(noted, name);
  assert.ok(await field(noted, "Start").isHidden());
});

test("a phone on its side gives most of its height to the picture", async (t) => {
  for (const viewport of [
    { width: 740, height: 360 },
    { width: 844, height: 390 },
  ]) {
    const page = await open(t, { puzzle: "lock" }, { ...PHONE, viewport });
    const [picture, player] = await Promise.all(
      [".picture", "#player"].map((part) => page.locator(part).boundingBox()),
    );
    assert.ok(Math.min(picture.y + picture.height, player.y) - picture.y > 0.6 * viewport.height);
    assert.ok(await isInSight(page.locator("#player")));
    assert.ok(await fitsWidth(page));
  }
});
