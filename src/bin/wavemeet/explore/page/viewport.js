// The frame around a picture, which scrolls to keep the current state in sight.

import { html } from "./dom.js";
import { makeZoom } from "./zoom.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */

export function makeViewport() {
  const frame = html("div", { class: "picture", role: "region", "aria-label": "Picture", tabindex: 0 });
  const zoom = makeZoom(frame);
  let drawnFor = "";

  return {
    element: html("div", { class: "viewport" }, frame, zoom.element),
    /**
     * Draws the picture for the room that there is. A phone resizes its window while it scrolls, so a frame whose size
     * is the same keeps its picture.
     * @param {(room: Size) => Picture} draw
     */
    fill(draw) {
      const size = `${frame.offsetWidth} ${frame.offsetHeight}`;
      if (size === drawnFor) return undefined;
      drawnFor = size;
      frame.replaceChildren();
      const picture = draw({ width: frame.clientWidth, height: frame.clientHeight });
      frame.append(picture.element);
      zoom.makeLegible();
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
