// What the tests read from the page, and do to it.

import { settled } from "./browser.js";

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const text = (page, selector) => page.locator(selector).textContent();
export const states = (page, status) => texts(page, `.picture .mark.${status} > title`);
export const number = (text) => parseInt(text.replaceAll(",", ""));
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, label) => page.getByLabel(label, { exact: true });

export async function type(page, label, value) {
  await field(page, label).fill(value);
  await settled(page);
}

export async function click(page, name) {
  await button(page, name).click();
  await settled(page);
}

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Whether all of an element is on the screen, and not scrolled out of a frame. */
export const isInSight = (locator) =>
  locator.evaluate(
    (element) =>
      new Promise((resolve) => {
        new IntersectionObserver(([entry]) => resolve(entry.intersectionRatio > 0.99)).observe(element);
      }),
  );

export const fitsWidth = (page) => page.locator("html").evaluate((root) => root.scrollWidth === root.clientWidth);
