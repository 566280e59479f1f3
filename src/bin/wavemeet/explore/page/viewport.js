// The frame around a picture, which scrolls to keep the current state in sight.

import { ARROWS } from "./board.js";
import { html } from "./dom.js";
import { makeZoom } from "./zoom.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */
/** @import { View } from "./zoom.js" */

/** Pixels for each press of an arrow key. */
const PAN = 60;

/** @param {View} [kept] The user's view of the picture before. It is kept if this one has the same size. */
export function makeViewport(kept) {
  const frame = html("div", { class: "picture", role: "region", "aria-label": "Picture", tabindex: 0 });
  const zoom = makeZoom(frame);
  const element = html("div", { class: "viewport" }, frame, zoom.element);
  let drawnFor = "";

  element.addEventListener("keydown", (event) => {
    const [down, right] = ARROWS[event.key] ?? [];
    if (!(down && frame.scrollHeight > frame.clientHeight) && !(right && frame.scrollWidth > frame.clientWidth)) return;
    event.preventDefault();
    frame.scrollBy(right * PAN, down * PAN);
  });

  return {
    element,
    view: zoom.view,
    /**
     * Draws the picture for the room that there is. A phone resizes its window while it scrolls, so a frame whose size
     * is the same keeps its picture.
     * @param {(room: Size) => Picture} draw
     */
    fill(draw) {
      const size = `${frame.offsetWidth} ${frame.offsetHeight}`;
      if (size === drawnFor) return undefined;
      drawnFor = size;
      kept = zoom.view() ?? kept;
      frame.replaceChildren();
      const picture = draw({ width: frame.clientWidth, height: frame.clientHeight });
      frame.append(picture.element);
      zoom.open(picture, kept);
      return picture;
    },
    /**
     * Scrolls only the frame: `scrollIntoView` would move the whole page too.
     * @param {Element} part
     */
    reveal(part) {
      const [inner, outer] = [part, frame].map((element) => element.getBoundingClientRect());
      const [x, y] = [inner.left - outer.left, inner.top - outer.top];
      if (x < 0 || x + inner.width > frame.clientWidth) frame.scrollLeft += x + (inner.width - frame.clientWidth) / 2;
      if (y < 0 || y + inner.height > frame.clientHeight)
        frame.scrollTop += y + (inner.height - frame.clientHeight) / 2;
    },
  };
}
