// Sums up a search that is too large for its trace: how many states lie at each distance, and where on a map.

/** @import { Answer, Ask, Side } from "./engine.js" */
/** @import { Search } from "./search.js" */

/** @typedef {Record<Side, number[]>} Levels How many states lie at each distance from each end. */
/** @typedef {{ side: Side, distances: NonNullable<Answer["distances"]>, reach: number }} Wave The cells within `reach`. */

export const SIDES = /** @type {const} */ (["forward", "backward"]);

/**
 * Shares a search's count among its levels, by a census from each end. Every move on this page can be undone, so a
 * census from the goals is the backward wave.
 * @param {Search} search
 * @param {Ask} ask
 * @returns {Promise<Levels>}
 */
export async function countLevels({ traced: { distance, visited = 0, trace }, timeline: { ends }, isTwoWay }, ask) {
  /** @type {Levels} */
  const shown = { forward: [], backward: [] };
  if (!trace) return shown;
  const question = { census: true, to_matching: null, max_depth: distance, max_states: visited };
  const census = async (/** @type {string[]} */ from) =>
    (from.length && (await ask({ ...question, from })).levels) || [];
  const [forward, backward] = await Promise.all([census(ends.forward), census(isTwoWay ? ends.backward : [])]);

  // The waves take turns as the engine's do: the smaller front goes next. The last level may be unfinished.
  for (let left = visited; left > 0;) {
    const [ahead, behind] = SIDES.map((side) => shown[side].at(-1) ?? 0);
    const side = backward.length && behind < ahead ? "backward" : "forward";
    const count = Math.min(left, Number({ forward, backward }[side][shown[side].length] ?? left));
    shown[side].push(count);
    left -= count;
  }
  return shown;
}

/**
 * The cells of a map that lie in these levels.
 * @param {Record<Side, string[]>} ends
 * @param {Levels} levels
 * @param {Ask} ask
 * @returns {Promise<Wave[]>}
 */
export function findRegion(ends, levels, ask) {
  const waves = SIDES.filter((side) => levels[side].length).map(async (side) => {
    const reach = levels[side].length - 1;
    const { distances = [] } = await ask({ from: ends[side], distances: true, max_depth: reach });
    return { side, distances, reach };
  });
  return Promise.all(waves);
}
