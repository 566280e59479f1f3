// Draws a search as a graph that grows as its edges are examined.

import { svg } from "./dom.js";
import { face } from "./face.js";
import { layOut } from "./layout.js";
import { makeMark } from "./marks.js";
import { lookAt, stateAt } from "./timeline.js";

/** @import { Point } from "./layout.js" */
/** @import { Size } from "./marks.js" */
/** @import { Run } from "./search.js" */

/**
 * @typedef {object} Picture
 * @property {SVGSVGElement | HTMLCanvasElement} element
 * @property {Size} size In its own units.
 * @property {number} scale Pixels to a unit, at first.
 * @property {(step: number) => Element | undefined} show Returns the part that the step is about.
 */

const ORIGIN = { x: 0, y: 0 };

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
  const frame = { viewBox: `0 0 ${width} ${height}` };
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
    return marks.find(({ node }) => node.state === stateAt(timeline, step))?.element;
  }
  return { element, size: { width, height }, scale, show };
}
