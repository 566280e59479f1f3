// Draws a search that is too large for a graph as one bar for each level.

import { svg } from "./dom.js";
import { counted, figure } from "./prose.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */
/** @import { Levels, Run } from "./search.js" */

const [LEFT, RIGHT, TOP] = [44, 76, 34];

/**
 * @param {Run} run
 * @param {Levels} levels
 * @param {Size} room
 * @param {number} tallest The count that fills the width. Charts side by side share it.
 * @returns {Picture}
 */
export function drawChart({ timeline }, levels, room, tallest) {
  const of = (/** @type {keyof Levels} */ side) => levels[side].map((count, distance) => ({ side, distance, count }));
  const all = [...of("forward"), ...of("backward").reverse()];
  const pitch = Math.max(13, Math.min(34, (room.height - TOP - 12) / all.length));
  const bars = all.map(({ side, distance, count }, index) => {
    const length = Math.max(2, (count / tallest) * (room.width - LEFT - RIGHT));
    const origin = side === "forward" ? "start" : "goal";
    const element = svg(
      "g",
      { transform: `translate(${LEFT} ${TOP + (index + 0.5) * pitch})` },
      svg("title", {}, `${counted(count, "state")}, ${counted(distance, "move")} from the ${origin}`),
      svg("text", { class: "distance", x: -10 }, `${distance}`),
      svg("rect", { y: -pitch * 0.36, width: length, height: pitch * 0.72, rx: side === "forward" ? 4 : 0 }),
      svg("text", { x: length + 7 }, figure(count)),
    );
    return { side, distance, element };
  });
  const [width, height] = [room.width, Math.floor(TOP + all.length * pitch + 10)];
  const frame = { viewBox: `0 0 ${width} ${height}`, width, height };
  const title = `States by distance from the start${levels.backward.length ? ", then from the goal" : ""}`;
  const element = svg("svg", { class: "chart", role: "img", "aria-label": title, ...frame });
  element.append(svg("text", { x: 16, y: 18 }, title), ...bars.map((bar) => bar.element));

  /** @param {number} step */
  function show(step) {
    const row = timeline.rows[step - 1];
    for (const { side, distance, element } of bars) {
      element.setAttribute("class", `bar ${side}${row?.side === side && row.distance === distance ? " now" : ""}`);
    }
    return (element.querySelector(".now") ?? bars[0]?.element)?.querySelector(".distance") ?? undefined;
  }
  return { element, show };
}
