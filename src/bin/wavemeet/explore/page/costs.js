// Asks about a map with mud. A search by cost has no trace, so its steps are the cells in order of their least costs.

import { ask } from "./engine.js";

/** @import { Row } from "./engine.js" */
/** @import { Problem } from "./puzzles.js" */
/** @import { Run } from "./search.js" */
/** @import { Node } from "./timeline.js" */

/**
 * @param {Problem} problem
 * @param {string} method
 * @param {number} mostCells The most that can be drawn.
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export async function searchByCost(problem, method, mostCells, signal) {
  const { setup, starts, goals } = problem;
  const route = goals.length ? await ask({ ...setup, from: starts, to: goals, method }, signal) : undefined;
  const field = await ask({ ...setup, from: starts, distances: true, max_cost: route?.cost }, signal);
  const costs = field.distances ?? [];
  /** @type {Row[]} */
  const settled = costs
    .flatMap((row, r) => row.flatMap((distance, c) => (distance === null ? [] : { state: `${r},${c}`, distance })))
    .sort((a, b) => a.distance - b.distance)
    .map((cell) => ({ ...cell, side: "forward", discovered: [], known: [], dead: [] }));

  const rows = settled.slice(0, mostCells);
  /** @type {Map<string, Node>} */
  const nodes = new Map(goals.map((state) => [state, { state, visits: [], isDead: false }]));
  rows.forEach(({ state, side, distance }, index) => {
    const visit = { side, distance, found: distance ? index + 1 : 0, expanded: index + 1 };
    nodes.set(state, { state, visits: [visit], isDead: false });
  });
  const ends = { forward: starts, backward: goals };
  const timeline = { rows, nodes, edges: [], ends, path: route?.path ?? [], last: rows.length + 1 };

  const forward = Array.from({ length: (settled.at(-1)?.distance ?? -1) + 1 }, () => 0);
  for (const { distance } of settled) forward[distance]++;
  const levels = costs.flat().length > mostCells ? { forward, backward: [] } : undefined;
  const answer = route ?? { ...field, cost: forward.length - 1 };
  const traced = { ...field, visited: settled.length, trace_cut: settled.length > rows.length };
  return { problem, method, answer, traced, isFlood: !route, isWhole: field.status === "complete", timeline, levels };
}
