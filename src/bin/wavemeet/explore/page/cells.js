// Draws a search on a grid, as cells that fill with their distances.

import { svg } from "./dom.js";
import { makeMark } from "./marks.js";
import { lookAt, stateAt } from "./timeline.js";

/** @import { Picture } from "./graph.js" */
/** @import { Size } from "./marks.js" */
/** @import { Run } from "./search.js" */

const PITCH = 36;
/** @type {Record<string, string>} */
const GROUND = { "#": "wall", "~": "mud" };
const MARK = { width: 28, height: 28 };

/** @param {string} state */
const centre = (state) =>
  state
    .split(",")
    .map((index) => (Number(index) + 0.5) * PITCH)
    .reverse();

/**
 * @param {Run} run
 * @param {Size} room
 * @returns {Picture}
 */
export function drawCells({ problem: { map = [] }, timeline }, room) {
  const [width, height] = [[...map[0]].length * PITCH, map.length * PITCH];
  const ground = map.flatMap((row, r) =>
    [...row].map((cell, c) => {
      const square = { x: c * PITCH, y: r * PITCH, width: PITCH, height: PITCH };
      return svg("rect", { class: GROUND[cell] ?? "floor", ...square });
    }),
  );
  const route = svg("polyline", { points: timeline.path.map(centre).join(" ") });
  const marks = [...timeline.nodes.values()].map((node) => {
    const label = svg("text");
    const mark = makeMark(MARK, 9, svg("title", {}, node.state), label);
    mark.element.setAttribute("transform", `translate(${centre(node.state)})`);
    return { node, label, ...mark };
  });
  const zoom = Math.min(1.6, (room.width - 24) / width, (room.height - 24) / height);
  const frame = { viewBox: `0 0 ${width} ${height}`, width: width * zoom, height: height * zoom };
  const element = svg("svg", { class: "cells", role: "img", "aria-label": "The grid's distances", ...frame });
  element.append(...ground, route, ...marks.map((mark) => mark.element));

  /** @param {number} step */
  function show(step) {
    route.setAttribute("class", step === timeline.last ? "route" : "hidden");
    for (const { node, label, setLook } of marks) {
      const { status, visit, isMeeting } = lookAt(timeline, node, step);
      setLook(status, visit?.side, isMeeting);
      label.textContent = visit ? `${visit.distance}` : "G";
    }
    return marks.find(({ node }) => node.state === stateAt(timeline, step))?.element;
  }
  return { element, show };
}
