// Asks about a map with mud. A search by cost has no trace, so its steps are the cells in order of their least costs.

import { SIDES } from "./levels.js";
import { MAX_CELLS } from "./timeline.js";

/** @import { Answer, Ask, Row, Side } from "./engine.js" */
/** @import { Problem } from "./puzzles.js" */
/** @import { Search } from "./search.js" */
/** @import { Node } from "./timeline.js" */

/** @typedef {Pick<Row, "state" | "side" | "distance">} Cell */

/**
 * @param {Answer} field
 * @param {Side} side
 * @returns {Cell[]}
 */
const cheapestFirst = ({ distances = [] }, side) =>
  distances
    .flatMap((row, r) =>
      row.flatMap((distance, c) => (distance === null ? [] : { state: `${r},${c}`, side, distance })),
    )
    .sort((a, b) => a.distance - b.distance);

/**
 * The cells that Dijkstra's method settles from both ends. The cheaper side goes next, until the two sides' next costs
 * add up to more than the path's.
 * @param {Cell[]} forward
 * @param {Cell[]} backward
 * @param {number} cost
 */
function settleBothWays(forward, backward, cost) {
  const settled = [];
  let [ahead, behind] = [0, 0];
  while (forward[ahead] && backward[behind] && forward[ahead].distance + backward[behind].distance <= cost) {
    settled.push(forward[ahead].distance <= backward[behind].distance ? forward[ahead++] : backward[behind++]);
  }
  return settled;
}

/**
 * @param {Problem} problem
 * @param {string} method
 * @param {Ask} ask
 * @returns {Promise<Search>}
 */
export async function searchByCost({ starts, goals, map = [] }, method, ask) {
  const route = goals.length ? await ask({ to: goals, method }) : undefined;
  const isTwoWay = Boolean(route) && method === "bidirectional";
  const question = { distances: true, max_cost: route?.cost };
  const fields = [await ask(question)];
  if (isTwoWay) fields.push(await ask({ ...question, from: null, to: goals, backward: true }));
  const [forward, backward] = fields.map((field, index) => cheapestFirst(field, SIDES[index]));
  const settled = isTwoWay ? settleBothWays(forward, backward, route?.cost ?? Infinity) : forward;

  const isLarge = map.length * map[0].length > MAX_CELLS;
  const rows = (isLarge ? settled.slice(0, MAX_CELLS) : settled).map((cell) => ({
    ...cell,
    discovered: [],
    known: [],
    dead: [],
  }));
  /** @type {Map<string, Node>} */
  const nodes = new Map(goals.map((state) => [state, { state, visits: [], isDead: false }]));
  rows.forEach(({ state, side, distance }, index) => {
    const visit = { side, distance, found: distance ? index + 1 : 0, expanded: index + 1 };
    nodes.set(state, { state, visits: [...(nodes.get(state)?.visits ?? []), visit], isDead: false });
  });
  const ends = { forward: starts, backward: goals };
  const timeline = { rows, nodes, edges: [], ends, path: [], last: rows.length + 1 };

  const region = fields.map(({ distances = [] }, index) => {
    const side = SIDES[index];
    return { side, distances, reach: settled.findLast((cell) => cell.side === side)?.distance ?? 0 };
  });
  const answer = route ?? { ...fields[0], cost: region[0].reach };
  const traced = { status: answer.status, visited: settled.length, trace_cut: settled.length > rows.length };
  const isWhole = fields[0].status === "complete";
  return { answer, traced, isFlood: !route, isWhole, isTwoWay, timeline, region: isLarge ? region : undefined };
}
