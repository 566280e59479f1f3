// Draws a search that is too large for a graph as one bar for each level.

import { svg } from "./dom.js";
import { counted, figure } from "./prose.js";

/** @import { Picture } from "./graph.js" */
/** @import { Levels } from "./levels.js" */
/** @import { Size } from "./marks.js" */
/** @import { Run } from "./search.js" */

const [LEFT, RIGHT, TOP] = [44, 76, 34];
/** With more levels than this on a side, each bar stands for several. */
const MOST_BARS = 100;

/**
 * @param {Levels} levels
 * @returns {{ side: keyof Levels, first: number, last: number, count: number }[]} From the start to the goal.
 */
export function barsOf(levels) {
  const each = Math.ceil(Math.max(levels.forward.length, levels.backward.length) / MOST_BARS) || 1;
  const of = (/** @type {keyof Levels} */ side) =>
    Array.from({ length: Math.ceil(levels[side].length / each) }, (_, index) => {
      const counts = levels[side].slice(index * each, (index + 1) * each);
      const count = counts.reduce((sum, next) => sum + next);
      return { side, first: index * each, last: index * each + counts.length - 1, count };
    });
  return [...of("forward"), ...of("backward").reverse()];
}

/**
 * @param {Run} run
 * @param {Levels} levels
 * @param {Size} room
 * @param {number} tallest The count that fills the width. Charts side by side share it.
 * @returns {Picture}
 */
export function drawChart({ timeline }, levels, room, tallest) {
  const all = barsOf(levels);
  const left = all.some(({ first, last }) => first < last) ? 2 * LEFT : LEFT;
  const pitch = Math.max(13, Math.min(34, (room.height - TOP - 12) / all.length));
  const bars = all.map((bar, index) => {
    const { side, first, last, count } = bar;
    const length = Math.max(2, (count / tallest || 0) * (room.width - left - RIGHT));
    const from = first < last ? `${first}–` : "";
    const origin = side === "forward" ? "start" : "goal";
    const element = svg(
      "g",
      { transform: `translate(${left} ${TOP + (index + 0.5) * pitch})` },
      svg("title", {}, `${counted(count, "state")}, ${from}${counted(last, "move")} from the ${origin}`),
      svg("text", { class: "distance", x: -10 }, `${from}${last}`),
      svg("rect", { y: -pitch * 0.36, width: length, height: pitch * 0.72, rx: side === "forward" ? 4 : 0 }),
      svg("text", { x: length + 7 }, figure(count, 1e8)),
    );
    return { ...bar, element };
  });
  const [width, height] = [room.width, Math.floor(TOP + all.length * pitch + 10)];
  const frame = { viewBox: `0 0 ${width} ${height}` };
  const title = `States by distance from the start${levels.backward.length ? ", then from the goal" : ""}`;
  const element = svg("svg", { class: "chart", role: "img", "aria-label": title, ...frame });
  element.append(svg("text", { x: 16, y: 18 }, title), ...bars.map((bar) => bar.element));

  /** @param {number} step */
  function show(step) {
    const row = timeline.rows[step - 1];
    for (const { side, first, last, element } of bars) {
      const isNow = row?.side === side && first <= row.distance && row.distance <= last;
      element.setAttribute("class", `bar ${side}${isNow ? " now" : ""}`);
    }
    return (element.querySelector(".now") ?? bars[0]?.element)?.querySelector(".distance") ?? undefined;
  }
  return { element, size: { width, height }, scale: 1, show };
}
