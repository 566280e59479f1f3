// Turns a trace into what is true at each step, so that any step can be shown without replaying the ones before.
//
// Step 0 is before the search, step n is the trace's row n, and the last step is the answer. An answer
// with no trace has only that step.

/** @import { Answer, Row, Side } from "./engine.js" */

/** @typedef {{ side: Side, distance: number, found: number, expanded: number, parent?: string }} Visit */
/** @typedef {{ state: string, visits: Visit[], isDead: boolean }} Node A dead end's visit is where it was first seen. */
/** @typedef {{ from: string, to: string, kind: "discovered" | "known" | "dead", side: Side, step: number }} Edge */
/** @typedef {"hidden" | "waiting" | "expanding" | "discovered" | "visited" | "answer" | "dead"} Status */

/** Beyond these, a mark for each state is no longer legible. */
export const [MAX_NODES, MAX_CELLS] = [250, 1600];

/**
 * @typedef {object} Timeline
 * @property {Row[]} rows
 * @property {Map<string, Node>} nodes
 * @property {Edge[]} edges
 * @property {Record<Side, string[]>} ends
 * @property {string[]} path
 * @property {number} last
 */

/**
 * @param {Answer} answer
 * @param {Record<Side, string[]>} ends
 * @param {boolean} isTwoWay
 * @param {boolean} isFlood
 * @returns {Timeline}
 */
export function buildTimeline({ trace, reason }, ends, isTwoWay, isFlood) {
  const rows = trace ?? [];
  /** @type {Map<string, Node>} */
  const nodes = new Map();
  /** @type {Edge[]} */
  const edges = [];
  const node = (/** @type {string} */ state) => {
    const known = nodes.get(state) ?? { state, visits: [], isDead: false };
    nodes.set(state, known);
    return known;
  };
  const source = (/** @type {Side} */ side) => ({ side, distance: 0, found: 0, expanded: Infinity });

  for (const start of ends.forward) {
    node(start).visits.push(source("forward"));
    node(start).isDead = reason === "start_blocked";
  }
  for (const goal of ends.backward) node(goal).visits.push(...(isTwoWay ? [source("backward")] : []));
  rows.forEach((row, index) => {
    const { state: from, side } = row;
    const step = index + 1;
    const own = node(from).visits.find((visit) => visit.side === side);
    if (own) own.expanded = step;
    for (const kind of /** @type {const} */ (["discovered", "known", "dead"])) {
      for (const to of row[kind]) {
        edges.push({ from, to, kind, side, step });
        if (kind === "known" || node(to).isDead) continue;
        node(to).visits.push({ side, distance: row.distance + 1, found: step, expanded: Infinity, parent: from });
        node(to).isDead = kind === "dead";
      }
    }
  });
  // A flood's trace ends before its farthest level, which has nothing left to discover. The last step empties the queue.
  for (const visit of isFlood ? [...nodes.values()].flatMap(({ visits }) => visits) : []) {
    visit.expanded = Math.min(visit.expanded, rows.length + 0.5);
  }
  return { rows, nodes, edges, ends, path: [], last: trace ? rows.length + 1 : 0 };
}

/**
 * A timeline that ends by showing a path. The path's states that the search never met get a place, but no visit in time.
 * @param {Timeline} timeline
 * @param {string[]} path
 * @returns {Timeline}
 */
export function withPath(timeline, path) {
  const nodes = new Map(timeline.nodes);
  path.forEach((state, distance) => {
    /** @type {Visit} */
    const visit = { side: "forward", distance, found: Infinity, expanded: Infinity, parent: path[distance - 1] };
    if (!nodes.get(state)?.visits.length) nodes.set(state, { state, visits: [visit], isDead: false });
  });
  return { ...timeline, nodes, path };
}

/**
 * The state that a step is about: the one expanded, or else the start.
 * @param {Timeline} timeline
 * @param {number} step
 */
export const stateAt = ({ rows, path, ends }, step) => rows[step - 1]?.state ?? path[0] ?? ends.forward[0];

/**
 * How a state looks at a step, and the visit that gives it its side and distance.
 * @param {Timeline} timeline
 * @param {Node} node
 * @param {number} step
 * @returns {{ status: Status, visit?: Visit, isMeeting: boolean }}
 */
export function lookAt({ ends, path, last }, { state, visits, isDead }, step) {
  const made = visits.filter(({ found }) => found <= step);
  const visit = made.find(({ expanded }) => expanded <= step) ?? made[0];
  const look = (/** @type {Status} */ status) => ({ status, visit, isMeeting: made.length > 1 && !isDead });
  if (step === last && path.includes(state)) return look("answer");
  if (!visit) return look(ends.backward.includes(state) ? "waiting" : "hidden");
  if (isDead) return look("dead");
  return look(visit.expanded === step ? "expanding" : visit.expanded < step ? "visited" : "discovered");
}

/**
 * The visits made by the end of a step. As in the engine's count, a state that both sides reach has two.
 * @param {Timeline} timeline
 * @param {number} step
 */
export function visitsAt({ nodes }, step) {
  const open = [...nodes.values()].filter(({ isDead }) => !isDead);
  return open.flatMap(({ state, visits }) => visits.filter(({ found }) => found <= step).map((v) => ({ state, ...v })));
}

/**
 * The states that one side has yet to expand, next first.
 * @param {Timeline} timeline
 * @param {Side} side
 * @param {number} step
 */
export function queueAt(timeline, side, step) {
  const waiting = visitsAt(timeline, step).filter((visit) => visit.side === side && visit.expanded > step);
  return waiting.sort((a, b) => a.expanded - b.expanded || a.found - b.found).map(({ state }) => state);
}
