// Draws a search on a grid, as cells that fill with their distances.

import { svg } from "./dom.js";
import { makeMark } from "./marks.js";
import { lookAt, stateAt } from "./timeline.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */
/** @import { Problem } from "./puzzles.js" */
/** @import { Run } from "./search.js" */
/** @import { Place } from "./stroke.js" */

const PITCH = 36;
/** @type {Record<string, string>} */
const GROUND = { "#": "wall", "~": "mud" };
/** A cell's outline about its centre. Rows of hexagons are a pitch apart, so each reaches a little into the next. */
const [SQUARE, HEXAGON] = ["M-18-18h36v36h-36z", "M0-23 18-13V13L0 23-18 13V-13z"];

/** @param {Problem} problem */
export const isHexagonal = ({ setup }) => setup.moves === "hex-odd-r";

/**
 * In cells. The odd rows of hexagons lie half a cell to the right.
 * @param {Place} place
 * @param {boolean} hasHexagons
 */
export const centreOf = ([row, column], hasHexagons) => ({
  x: column + (hasHexagons && row % 2 ? 1 : 0.5),
  y: row + 0.5,
});

/**
 * In cells.
 * @param {string[]} map
 * @param {boolean} hasHexagons
 */
export const sizeOf = (map, hasHexagons) => ({ width: map[0].length + (hasHexagons ? 0.5 : 0), height: map.length });

/**
 * @param {Run} run
 * @param {Size} room
 * @returns {Picture}
 */
export function drawCells({ problem, timeline, route: { gap } }, room) {
  const [map, hasHexagons] = [problem.map ?? [], isHexagonal(problem)];
  const centre = (/** @type {string} */ state) => {
    const { x, y } = centreOf(state.split(",").map(Number), hasHexagons);
    return `${x * PITCH},${y * PITCH}`;
  };
  const ground = map.flatMap((row, r) =>
    [...row].map((cell, c) => {
      const shape = { d: hasHexagons ? HEXAGON : SQUARE, transform: `translate(${centre(`${r},${c}`)})` };
      return svg("path", { class: GROUND[cell] ?? "floor", ...shape });
    }),
  );
  const route = svg("polyline", { points: timeline.path.map(centre).join(" ") });
  const side = hasHexagons ? 25 : 28;
  const marks = [...timeline.nodes.values()].map((node) => {
    const label = svg("text");
    const mark = makeMark({ width: side, height: side }, 9, svg("title", {}, node.state), label);
    mark.element.setAttribute("transform", `translate(${centre(node.state)})`);
    return { node, label, ...mark };
  });
  const [width, height] = Object.values(sizeOf(map, hasHexagons)).map((cells) => cells * PITCH);
  const element = svg("svg", { class: "cells", role: "img", "aria-label": "The grid's distances" });
  element.setAttribute("viewBox", `0 0 ${width} ${height}`);
  element.append(...ground, route, ...marks.map((mark) => mark.element));

  /** @param {number} step */
  function show(step) {
    route.setAttribute("class", step < timeline.last ? "hidden" : gap ? "route nearest" : "route");
    for (const { node, label, setLook } of marks) {
      const { status, visit, isMeeting } = lookAt(timeline, node, step);
      setLook(status, visit?.side, isMeeting);
      label.textContent = visit ? `${visit.distance}` : timeline.ends.backward.includes(node.state) ? "G" : "";
    }
    return marks.find(({ node }) => node.state === stateAt(timeline, step))?.element;
  }
  const scale = Math.min(1.6, (room.width - 24) / width, (room.height - 24) / height);
  return { element, size: { width, height }, scale, show };
}
