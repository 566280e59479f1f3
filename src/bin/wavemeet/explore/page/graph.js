// Draws a search as a graph that grows as its edges are examined.

import { svg } from "./dom.js";
import { layOut } from "./layout.js";
import { makeMark } from "./marks.js";
import { lookAt } from "./timeline.js";

/** @import { Point } from "./layout.js" */
/** @import { Size } from "./marks.js" */
/** @import { Run } from "./search.js" */
/** @typedef {{ element: SVGElement, show: (step: number) => void }} Picture */

const ORIGIN = { x: 0, y: 0 };

/**
 * A state's face: its text, or its board of switches or tiles.
 * @param {string} puzzle
 * @param {string} state
 */
function face(puzzle, state) {
  if (puzzle !== "switches" && puzzle !== "slide") {
    return { width: [...state].length * 8.5 + 20, height: 24, radius: 12, parts: [svg("text", {}, state)] };
  }
  const rows = state.split("/").map((row) => (puzzle === "slide" ? row.split(",") : [...row]));
  const pitch = puzzle === "slide" && rows.flat().length > 10 ? 17 : 13;
  const parts = rows.flatMap((row, r) =>
    row.map((cell, c) => {
      const [x, y] = [(c - (row.length - 1) / 2) * pitch, (r - (rows.length - 1) / 2) * pitch];
      return puzzle === "slide"
        ? svg("text", { class: "tile", x, y }, cell === "0" ? "·" : cell)
        : svg("circle", { class: cell === "1" ? "lamp on" : "lamp", cx: x, cy: y, r: 4 });
    }),
  );
  return { width: rows[0].length * pitch + 12, height: rows.length * pitch + 10, radius: 10, parts };
}

/**
 * A curve from the rim of one mark to the rim of another. Within a layer it bows out to one side.
 * @param {Point} from
 * @param {Point} to
 * @param {Size} mark
 * @param {boolean} isAcross
 */
function curve(from, to, mark, isAcross) {
  const turn = (/** @type {Point} */ { x, y }) => (isAcross ? [x, y] : [y, x]);
  const point = (/** @type {number} */ a, /** @type {number} */ b) => (isAcross ? `${a} ${b}` : `${b} ${a}`);
  const [[a0, b0], [a1, b1]] = [turn(from), turn(to)];
  const rim = (isAcross ? mark.width : mark.height) / 2;
  if (a0 === a1) {
    const bow = a0 + rim + Math.min(22, 6 + Math.abs(b1 - b0) / 6);
    return `M${point(a0 + rim, b0)}C${point(bow, b0)} ${point(bow, b1)} ${point(a0 + rim, b1)}`;
  }
  const [out, middle] = [Math.sign(a1 - a0) * rim, (a0 + a1) / 2];
  return `M${point(a0 + out, b0)}C${point(middle, b0)} ${point(middle, b1)} ${point(a1 - out, b1)}`;
}

/**
 * @param {Run} run
 * @param {Size} room
 * @returns {Picture}
 */
export function drawGraph({ problem, timeline }, room) {
  const faces = [...timeline.nodes.values()].map((node) => ({ node, ...face(problem.puzzle, node.state) }));
  const size = { width: Math.max(...faces.map((f) => f.width)), height: Math.max(...faces.map((f) => f.height)) };
  const { places, isAcross, scale, width, height } = layOut(timeline, size, room);
  const link = (/** @type {string} */ from, /** @type {string} */ to) =>
    svg("path", { d: curve(places.get(from) ?? ORIGIN, places.get(to) ?? ORIGIN, size, isAcross) });

  const edges = timeline.edges.map((edge) => ({ edge, line: link(edge.from, edge.to) }));
  const route = svg("g", {}, ...timeline.path.slice(1).map((state, index) => link(timeline.path[index], state)));
  const marks = faces.map(({ node, radius, parts }) => {
    const mark = makeMark(size, radius, svg("title", {}, node.state), ...parts);
    const { x, y } = places.get(node.state) ?? ORIGIN;
    mark.element.setAttribute("transform", `translate(${x} ${y})`);
    return { node, ...mark };
  });
  const frame = {
    viewBox: `0 0 ${width} ${height}`,
    width: Math.floor(width * scale),
    height: Math.floor(height * scale),
  };
  const element = svg("svg", { class: "graph", role: "img", "aria-label": "The search as a graph", ...frame });
  element.append(...edges.map(({ line }) => line), route, ...marks.map((mark) => mark.element));

  /** @param {number} step */
  function show(step) {
    for (const { edge, line } of edges) {
      const age = edge.step > step ? "hidden" : edge.step === step ? "now" : "past";
      line.setAttribute("class", `edge to-${edge.kind} ${edge.side} ${age}`);
    }
    route.setAttribute("class", step === timeline.last ? "route" : "hidden");
    for (const { node, setLook } of marks) {
      const { status, visit, isMeeting } = lookAt(timeline, node, step);
      setLook(status, visit?.side, isMeeting);
    }
  }
  return { element, show };
}
