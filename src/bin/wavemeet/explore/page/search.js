// Asks the engine for everything that one lane shows.

import { searchByCost } from "./costs.js";
import { ask, Refusal } from "./engine.js";
import { buildTimeline } from "./timeline.js";

/** @import { Answer, Request, Side } from "./engine.js" */
/** @import { Problem } from "./puzzles.js" */
/** @import { Timeline } from "./timeline.js" */

/** Beyond these, a picture is no longer legible. */
const MAX_NODES = 250;
export const MAX_CELLS = 1600;

/** @typedef {Record<Side, number[]>} Levels How many states lie at each distance from each end. */

/**
 * @typedef {object} Run
 * @property {Problem} problem
 * @property {string} method
 * @property {Answer} answer
 * @property {Answer} traced The search that is shown: the answer's own, or a flood.
 * @property {boolean} isFlood With no goal to head for, the wave from the start is shown in full.
 * @property {boolean} isWhole The flood reached every state that it can, and was not stopped by a limit.
 * @property {Timeline} timeline
 * @property {Levels} [levels] Only for a search that is too large to draw.
 */

/**
 * @param {Problem} problem
 * @param {string} method
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export async function search(problem, method, signal) {
  const { setup, starts, goals, map } = problem;
  if (!starts.length) throw new Refusal(map ? "Paint a source, or mark one with S." : "Give a start.");
  if (setup.costs) return searchByCost(problem, method, MAX_CELLS, signal);
  const askFromStarts = (/** @type {Request} */ question) => ask({ ...setup, from: starts, ...question }, signal);
  const trace = { trace: true, limit: map ? MAX_CELLS : MAX_NODES };
  // A pattern's goals have no wave of their own here.
  const waves = setup.to_matching ? "bfs" : method;
  const hasGoal =
    goals.length > 0 || "to_matching" in setup || problem.puzzle === "switches" || problem.puzzle === "slide";
  let answer = await askFromStarts(hasGoal ? { ...trace, to: goals, method: waves } : { census: true });
  // A census from a dead end has no levels.
  if (answer.status === "complete" && !answer.levels?.length)
    answer = { ...answer, status: "unreachable", reason: "start_blocked" };

  // A trace needs a goal. One that leads to a farthest state discovers every state that can be reached.
  const isFlood = !hasGoal || answer.reason === "goal_blocked";
  let [traced, isWhole] = [answer, false];
  if (isFlood) {
    const { status, farthest = [] } = hasGoal ? await askFromStarts({ census: true }) : answer;
    if (farthest.length)
      traced = await askFromStarts({ ...trace, goal: farthest[0], to_matching: null, method: "bfs" });
    isWhole = status === "complete" && traced.status !== "stopped";
  }

  const isTwoWay = waves === "bidirectional" && !isFlood;
  const timeline = buildTimeline(traced, ends(problem, traced, isFlood), isTwoWay, isFlood);
  const fits = map ? map.length * map[0].length <= MAX_CELLS : timeline.nodes.size <= MAX_NODES;
  const levels = fits && !traced.trace_cut ? undefined : await countLevels(setup, traced, timeline, isTwoWay, signal);
  return { problem, method, answer, traced, isFlood, isWhole, timeline, levels };
}

/**
 * The starts and goals, spelt as the engine spells them wherever its answer names them.
 * @param {Problem} problem
 * @param {Answer} answer
 * @param {boolean} isFlood
 * @returns {Record<Side, string[]>}
 */
function ends({ starts, goals, map }, { path, trace = [] }, isFlood) {
  if (map) return { forward: starts, backward: goals };
  const first = (/** @type {Side} */ side) => trace.find((row) => row.side === side)?.state;
  const start = path?.[0] ?? first("forward");
  const goal = isFlood ? undefined : (path?.at(-1) ?? first("backward"));
  return { forward: start ? [start] : starts, backward: goal ? [goal] : goals };
}

/**
 * Counts the levels that a search went through, by a census from each end. Every move on this page can be undone, so a
 * census from the goals is the backward wave.
 * @param {Request} setup
 * @param {Answer} answer
 * @param {Timeline} timeline
 * @param {boolean} isTwoWay
 * @param {AbortSignal} signal
 * @returns {Promise<Levels>}
 */
async function countLevels(setup, { distance, visited = 0 }, { ends }, isTwoWay, signal) {
  // A search may end part of the way through its last level, which the census needs room to finish.
  const limits = { max_depth: distance, max_states: distance === undefined ? visited : visited * 8 };
  const census = async (/** @type {string[]} */ from) =>
    from.length ? ((await ask({ ...setup, from, census: true, ...limits }, signal)).levels ?? []) : [];
  const [forward, backward] = await Promise.all([census(ends.forward), census(isTwoWay ? ends.backward : [])]);
  if (!backward.length) return { forward, backward };

  // The waves take turns as the engine's do: the one with the smaller front goes next.
  let [ahead, behind, total] = [0, 0, forward[0] + backward[0]];
  while (distance === undefined ? total < visited : ahead + behind < distance) {
    const isForward = forward[ahead] <= backward[behind];
    const next = isForward ? forward[++ahead] : backward[++behind];
    if (next === undefined) break;
    total += next;
  }
  return { forward: forward.slice(0, ahead + 1), backward: backward.slice(0, behind + 1) };
}

/**
 * The key of the field at fault, for a refusal that names none. If nothing else tells, the start is tried on its own.
 * @param {Problem} problem
 * @param {string} message
 * @param {AbortSignal} signal
 */
export async function blame({ puzzle, setup, starts }, message, signal) {
  if (message.endsWith("the span cannot be 0")) return "span";
  if (message.startsWith("the pattern")) {
    const quotes = (/** @type {string} */ pattern) => message.includes(pattern.slice(0, 80));
    return Array.isArray(setup.to_matching) && setup.to_matching.some(quotes) ? "to_matching" : "dead_matching";
  }
  if (puzzle === "grid") return "map";
  return ask({ ...setup, dead: [], from: starts, census: true, max_depth: 0 }, signal).then(
    () => "goal",
    () => "start",
  );
}
