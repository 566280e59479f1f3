// Asks the engine for everything that one lane shows.

import { searchByCost } from "./costs.js";
import { Refusal } from "./engine.js";
import { countLevels, findRegion } from "./levels.js";
import { firstRoute } from "./routes.js";
import { buildTimeline, MAX_CELLS, MAX_NODES } from "./timeline.js";

/** @import { Answer, Ask, Request, Side } from "./engine.js" */
/** @import { Levels, Wave } from "./levels.js" */
/** @import { Problem } from "./puzzles.js" */
/** @import { Route } from "./routes.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Search
 * @property {Answer} answer
 * @property {Answer} traced The search that is shown: the answer's own, or a flood.
 * @property {boolean} isFlood With no goal to head for, the wave from the start is shown in full.
 * @property {boolean} isWhole The flood reached every state that it can, and was not stopped by a limit.
 * @property {boolean} isTwoWay
 * @property {Timeline} timeline
 * @property {Levels} [levels] Only for a search that is too large to draw as a graph.
 * @property {Wave[]} [region] Only for a map that is too large to draw cell by cell.
 */

/** @typedef {Search & { problem: Problem, method: string, route: Route }} Run */

/** The states in which the engine's own method finds an invariant, if there is one. */
const QUICK = 1000;

/** @param {Problem} problem */
const hasGoal = ({ puzzle, setup, goals }) =>
  goals.length > 0 || "to_matching" in setup || puzzle === "switches" || puzzle === "slide";

/** @param {Problem} problem */
const tracing = ({ map }) => ({ trace: true, limit: map ? MAX_CELLS : MAX_NODES });

/**
 * @param {Problem} problem
 * @param {string} method
 * @param {Ask} ask
 * @returns {Promise<Run>}
 */
export async function search(problem, method, ask) {
  const { setup, starts, map } = problem;
  if (!starts.length) throw new Refusal(map ? "Paint a source, or mark one with S." : "Give a start.");
  const askFromStarts = (/** @type {Request} */ question) => ask({ ...setup, from: starts, ...question });
  const isByCost = setup.costs && !(method === "auto" && hasGoal(problem));
  const found = await (isByCost ? searchByCost : searchByMoves)(problem, method, askFromStarts);
  return { ...found, problem, method, route: await firstRoute(problem, found.answer, askFromStarts) };
}

/**
 * @param {Problem} problem
 * @param {string} method
 * @param {Ask} ask
 * @returns {Promise<Search>}
 */
async function searchByMoves(problem, method, ask) {
  const { setup, map } = problem;
  // A pattern's goals have no wave of their own here.
  const waves = setup.to_matching && method === "bidirectional" ? "bfs" : method;
  let answer = await (hasGoal(problem) ? solve(problem, waves, ask) : ask({ census: true }));
  // A census from a dead end has no levels.
  if (answer.status === "complete" && !answer.levels?.length)
    answer = { status: "unreachable", reason: "start_blocked" };

  const isFlood = !hasGoal(problem) || answer.reason === "goal_blocked";
  const census = isFlood && hasGoal(problem) ? await ask({ census: true, to_matching: null }) : answer;
  const traced = isFlood ? await flood(problem, census, ask) : answer;
  const isTwoWay = waves === "bidirectional" && !isFlood && "trace" in answer;
  const timeline = buildTimeline(traced, ends(problem, traced, isFlood), isTwoWay, isFlood);
  const found = { answer, traced, isFlood, isWhole: census.status === "complete", isTwoWay, timeline };

  const fits = map ? map.length * map[0].length <= MAX_CELLS : timeline.nodes.size <= MAX_NODES;
  if (fits && !traced.trace_cut) return found;
  const levels = isFlood ? { forward: (census.levels ?? []).map(Number), backward: [] } : await countLevels(found, ask);
  return map ? { ...found, region: await findRegion(timeline.ends, levels, ask) } : { ...found, levels };
}

/**
 * A search for the goals. Where an invariant proves that there is no path, it runs only as far as can be drawn.
 * @param {Problem} problem
 * @param {string} method
 * @param {Ask} ask
 */
async function solve(problem, method, ask) {
  const to = problem.goals;
  if (method === "auto") return ask({ to });
  const hasInvariants = ["lock", "switches", "slide"].includes(problem.puzzle);
  const quick = hasInvariants ? await ask({ to, max_states: QUICK }) : undefined;
  const proof = quick?.reason === "invariant" ? quick : undefined;
  const traced = await ask({ to, method, ...tracing(problem), max_states: proof && MAX_NODES });
  return proof && traced.status === "stopped" ? proof : traced;
}

/**
 * The first steps of a census, with its count. A trace needs a goal, and one that is farthest hides no state.
 * @param {Problem} problem
 * @param {Answer} census
 * @param {Ask} ask
 * @returns {Promise<Answer>}
 */
async function flood(problem, { farthest = [], states = 0, status }, ask) {
  const visited = Number(states);
  if (!farthest.length) return { status, visited, trace_cut: visited > 0 };
  const question = { goal: farthest[0], to_matching: null, method: "bfs", max_states: 100 * MAX_CELLS };
  const traced = await ask({ ...question, ...tracing(problem) });
  return { ...traced, visited, trace_cut: traced.trace_cut || traced.status === "stopped" };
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
 * The key of the field at fault, for a refusal that names none. If nothing else tells, the start is tried on its own.
 * @param {Problem} problem
 * @param {string} message
 * @param {Ask} ask
 */
export async function blame({ puzzle, setup, starts }, message, ask) {
  if (message.endsWith("the span cannot be 0")) return "span";
  if (message.startsWith("the pattern")) {
    const quotes = (/** @type {string} */ pattern) => message.includes(pattern.slice(0, 80));
    return Array.isArray(setup.to_matching) && setup.to_matching.some(quotes) ? "to_matching" : "dead_matching";
  }
  if (puzzle === "grid") return "map";
  return ask({ ...setup, dead: [], from: starts, census: true, max_depth: 0 }).then(
    () => "goal",
    () => "start",
  );
}
