// Makes a picture larger or smaller, by buttons, a pinch, or Ctrl and the wheel.

import { html } from "./dom.js";

/** @import { Point } from "./layout.js" */

/** Pixels to a unit of the picture, whose text is 12 to 14 units high. */
const [PHONE_SCALE, MAX_SCALE] = [0.8, 4];
const BUTTON_FACTOR = 1.4;

/** The least scale at which a picture opens. On a phone, a picture that fitted would be too small to read. */
export const legibleScale = () => (matchMedia("(width < 800px)").matches ? PHONE_SCALE : 0);

/**
 * Calls `onPinch` with the factor by which two fingers have spread, and the point between them.
 * @param {HTMLElement} frame
 * @param {(factor: number, about: Point) => void} onPinch
 */
function followPinches(frame, onPinch) {
  let spread = 0;
  /** @param {TouchEvent} event */
  function follow(event) {
    if (event.touches.length !== 2) return;
    if (event.cancelable) event.preventDefault();
    const [a, b] = [event.touches[0], event.touches[1]];
    const before = spread;
    spread = Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
    if (event.type === "touchmove" && before) onPinch(spread / before, between);
  }
  frame.addEventListener("touchstart", follow);
  frame.addEventListener("touchmove", follow);
  frame.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    onPinch(Math.exp(-event.deltaY / 300), event);
  });
}

/** @param {HTMLElement} frame It scrolls, and holds one picture. */
export function makeZoom(frame) {
  /**
   * Scales the picture, and keeps one point of the screen over the same part of it.
   * @param {(scale: number) => number} change
   * @param {Point} [about]
   */
  function rescale(change, about) {
    const picture = frame.querySelector("svg");
    if (!picture) return;
    const { width, height } = picture.viewBox.baseVal;
    const [before, outer] = [picture, frame].map((element) => element.getBoundingClientRect());
    const { x, y } = about ?? { x: outer.left + outer.width / 2, y: outer.top + outer.height / 2 };
    const present = before.width / width;
    const least = Math.min(present, (outer.width - 4) / width, (outer.height - 4) / height);
    const scale = Math.max(least, Math.min(MAX_SCALE, change(present)));
    picture.setAttribute("width", `${width * scale}`);
    picture.setAttribute("height", `${height * scale}`);
    const after = picture.getBoundingClientRect();
    frame.scrollLeft += after.left + ((x - before.left) * scale) / present - x;
    frame.scrollTop += after.top + ((y - before.top) * scale) / present - y;
  }

  /** @type {[sign: string, label: string, change: (scale: number) => number][]} */
  const actions = [
    ["−", "Zoom out", (scale) => scale / BUTTON_FACTOR],
    ["+", "Zoom in", (scale) => scale * BUTTON_FACTOR],
    ["Fit", "Fit the whole picture", () => 0],
  ];
  const buttons = actions.map(([sign, label, change]) => {
    const button = html("button", { class: "plain", "aria-label": label, title: label }, sign);
    button.addEventListener("click", () => rescale(change));
    return button;
  });
  followPinches(frame, (factor, about) => rescale((scale) => scale * factor, about));

  return {
    element: html("div", { class: "zoom" }, ...buttons),
    /** On a phone, enlarges a new picture until its text can be read. */
    makeLegible() {
      if (legibleScale()) rescale((scale) => Math.max(scale, legibleScale()));
      frame.scrollTo(0, 0);
    },
  };
}
