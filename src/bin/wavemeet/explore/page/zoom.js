// Makes a picture larger or smaller, by buttons, a pinch, or Ctrl and the wheel.

import { html } from "./dom.js";

/** @import { Picture } from "./graph.js" */
/** @import { Point } from "./layout.js" */
/** @typedef {{ size: string, scale: number, left: number, top: number }} View */

/** Pixels to a unit of the picture, whose text is 12 to 14 units high. */
const [PHONE_SCALE, MAX_SCALE] = [0.8, 4];
const BUTTON_FACTOR = 1.4;

/** The least scale at which a picture opens. On a phone, a picture that fitted would be too small to read. */
export const legibleScale = () => (matchMedia("(width < 800px), (height < 500px)").matches ? PHONE_SCALE : 0);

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
  /** @type {Picture | undefined} */
  let picture;
  let [scale, isChosen] = [1, false];
  const sizeText = () => JSON.stringify(picture?.size);

  /** @param {number} wanted */
  function setScale(wanted) {
    if (!picture) return;
    scale = wanted;
    picture.element.style.width = `${Math.floor(picture.size.width * scale)}px`;
    picture.element.style.height = `${Math.floor(picture.size.height * scale)}px`;
  }

  /**
   * Scales the picture, and keeps one point of the screen over the same part of it.
   * @param {(scale: number) => number} change
   * @param {Point} [about]
   */
  function rescale(change, about) {
    if (!picture) return;
    const { element, size } = picture;
    const [before, outer] = [element, frame].map((part) => part.getBoundingClientRect());
    const { x, y } = about ?? { x: outer.left + outer.width / 2, y: outer.top + outer.height / 2 };
    const least = Math.min(scale, (outer.width - 4) / size.width, (outer.height - 4) / size.height);
    setScale(Math.max(least, Math.min(MAX_SCALE, change(scale))));
    isChosen = true;
    const after = element.getBoundingClientRect();
    frame.scrollLeft += after.left + ((x - before.left) * after.width) / before.width - x;
    frame.scrollTop += after.top + ((y - before.top) * after.height) / before.height - y;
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
    /** @returns {View | undefined} Where the user has zoomed to, if anywhere. */
    view: () => (isChosen ? { size: sizeText(), scale, left: frame.scrollLeft, top: frame.scrollTop } : undefined),
    /**
     * Sizes a new picture: as the user left the last one, or on a phone so that its text can be read.
     * @param {Picture} opened
     * @param {View} [kept]
     */
    open(opened, kept) {
      picture = opened;
      const view = kept?.size === sizeText() ? kept : undefined;
      isChosen = Boolean(view);
      setScale(view?.scale ?? Math.max(opened.scale, opened.element instanceof SVGElement ? legibleScale() : 0));
      frame.scrollTo(view?.left ?? 0, view?.top ?? 0);
    },
  };
}
