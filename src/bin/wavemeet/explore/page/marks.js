// The mark that stands for a state, in the graph, on the grid and in the legend.

import { html, svg } from "./dom.js";

/** @import { Side } from "./engine.js" */
/** @import { Status } from "./timeline.js" */
/** @typedef {{ width: number, height: number }} Size */

/**
 * Makes a mark centred on the origin. Returns it with the function that sets its look.
 * @param {Size} size
 * @param {number} radius The forward wave's corners. The backward wave's are square.
 * @param {SVGElement[]} face
 */
export function makeMark({ width, height }, radius, ...face) {
  const [x, y] = [-width / 2, -height / 2];
  const box = svg("rect", { class: "box", x, y, width, height });
  const ring = svg("rect", { class: "ring", x: x - 3, y: y - 3, width: width + 6, height: height + 6 });
  const cross = svg("path", {
    class: "cross",
    d: `M${x + 4} ${y + 4}L${-x - 4} ${-y - 4}M${x + 4} ${-y - 4}L${-x - 4} ${y + 4}`,
  });
  const star = svg("path", {
    class: "star",
    d: "M0-6 1.8-2.2 5.9-1.7 2.9 1.1 3.6 5.2 0 3.2-3.6 5.2-2.9 1.1-5.9-1.7-1.8-2.2Z",
    transform: `translate(${-x - 3} ${y + 2})`,
  });
  const element = svg("g", {}, ring, box, cross, ...face, star);
  let shown = "";
  /**
   * @param {Status} status
   * @param {Side} side
   */
  function setLook(status, side = "forward", isMeeting = false) {
    const look = `mark ${status} ${side}${isMeeting ? " meeting" : ""}`;
    if (look === shown) return;
    element.setAttribute("class", (shown = look));
    box.setAttribute("rx", `${side === "forward" ? radius : 0}`);
    ring.setAttribute("rx", `${side === "forward" ? radius + 3 : 0}`);
  }
  return { element, setLook };
}

/** @type {[label: string, status: Status, side?: Side, isMeeting?: boolean][]} */
const LEGEND = [
  ["Being expanded", "expanding"],
  ["Discovered", "discovered"],
  ["Visited", "visited"],
  ["On the answer", "answer"],
  ["Dead end", "dead"],
  ["From the goal", "visited", "backward"],
  ["Waves meet", "discovered", "forward", true],
  ["Goal", "waiting"],
];

export function legendItems() {
  return LEGEND.map(([label, ...look]) => {
    const { element, setLook } = makeMark({ width: 28, height: 18 }, 9);
    setLook(...look);
    const sample = svg("svg", { viewBox: "-19 -14 38 28", width: 34, height: 25, "aria-hidden": "true" }, element);
    return html("li", {}, sample, label);
  });
}
