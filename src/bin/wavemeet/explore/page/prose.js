// Says in words what a step did, and how the search ended.

/** @import { Run } from "./search.js" */

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en");

/**
 * @param {number} value
 * @param {string} noun
 */
export const counted = (value, noun) => `${figure(value)} ${noun}${value === 1 ? "" : "s"}`;

/** @param {string[]} states */
function listed(states) {
  const named = states.length > 5 ? [...states.slice(0, 4), `${states.length - 4} more`] : states;
  return new Intl.ListFormat("en-GB").format(named);
}

/** @type {Record<string, string>} */
const LIMITS = { time: "Out of time", memory: "Out of memory" };

/** @param {Run} run */
export function verdict({ answer: { status, reason = "", cost, distance = 0, levels = [] } }) {
  if (status === "stopped") return LIMITS[reason] ?? "Stopped";
  if (status === "unreachable") return "No path";
  if (status === "found") return cost === undefined ? counted(distance, "move") : `Cost ${figure(cost)}`;
  return cost === undefined ? `Farthest: ${counted(levels.length - 1, "move")}` : `Highest cost: ${figure(cost)}`;
}

/**
 * What a reader must know to make sense of the picture, if anything.
 * @param {Run} run
 */
export function caveat({ problem, answer, isFlood, levels, method }) {
  const notes = [];
  if (answer.reason === "goal_blocked") {
    const cause = problem.puzzle === "words" ? "is not in the list, or is a dead end" : "is a dead end";
    notes.push(`The goal ${cause}, so the engine answers without a search. This is the wave from the start instead.`);
    if (answer.suggestions?.length) notes.push(`Similar words in the list: ${listed(answer.suggestions)}.`);
  } else if (problem.setup.costs) {
    notes.push("Each cell shows its least cost from a source. Cells are settled cheapest first.");
  } else if (problem.setup.to_matching && method === "bidirectional") {
    notes.push("The goals are a pattern, so there is no second wave.");
  } else if (isFlood && method === "bidirectional") {
    notes.push("There is no goal, so there is no second wave.");
  }
  if (levels) notes.push("Too large to draw state by state, so here are its levels.");
  return notes.join(" ");
}

/** @param {Run} run */
function ending({ answer, traced, timeline, isWhole }) {
  const { path, ends } = timeline;
  if (answer.status === "found") {
    if (!answer.distance) return "The start is already a goal, so no move is needed.";
    const route = path.join("").length > 70 ? ", listed under the picture" : `: ${path.join(" → ")}`;
    const opening = answer.cost === undefined ? "A shortest path has" : `A cheapest path costs ${answer.cost}, in`;
    return `${opening} ${counted(answer.distance ?? 0, "move")}${route}.`;
  }
  if (answer.status === "stopped") {
    const bound = answer.lower_bound ? ` Any path has at least ${counted(answer.lower_bound, "move")}.` : "";
    const limit =
      answer.reason && answer.reason in LIMITS
        ? `ran out of the ${answer.reason} that this page allows`
        : "was stopped";
    return `The search ${limit}.${bound} The command line can go further.`;
  }
  const reached = `The wave reaches ${counted(traced.visited ?? 0, "state")}${isWhole ? ", and nothing lies beyond" : " within the limits of this page"}`;
  if (answer.status === "complete") return `${reached}.`;
  if (answer.reason === "goal_blocked") return `${reached}. No move may enter ${listed(ends.backward) || "a goal"}.`;
  if (answer.reason === "start_blocked") return "The start is a dead end, so there is no path.";
  if (answer.reason === "invariant")
    return "The start and the goal differ in something that no move changes, such as parity, so there is no path.";
  return "A queue ran empty before the two ends were joined, which proves that there is no path.";
}

/**
 * @param {Run} run
 * @param {number} step
 */
export function sentence(run, step) {
  const { rows, nodes, ends, last } = run.timeline;
  if (step === last || run.answer.reason === "start_blocked") return ending(run);
  if (run.problem.setup.costs) {
    const row = rows[step - 1];
    return row ? `The cheapest way to ${row.state} costs ${row.distance}.` : "The search begins at cost 0.";
  }
  if (step === 0) {
    const isTwoWay = run.method === "bidirectional" && !run.isFlood && ends.backward.length > 0;
    const second = isTwoWay ? `, and a second queue with ${listed(ends.backward)}` : "";
    return `The queue begins with ${listed(ends.forward)}${second}.`;
  }
  const { state, side, distance, discovered, known, dead } = rows[step - 1];
  const origin = `${counted(distance, "move")} from the ${side === "forward" ? "start" : "goal"}`;
  const parts = [`Expanding ${state} (${origin}) discovers ${listed(discovered) || "nothing new"}.`];
  if (known.length) parts.push(`Seen before: ${listed(known)}.`);
  if (dead.length) parts.push(`${dead.length > 1 ? "Dead ends" : "Dead end"}: ${listed(dead)}.`);
  const met = discovered.filter((next) => nodes.get(next)?.visits.some((v) => v.side !== side && v.found < step));
  if (met.length) parts.push(`The waves meet at ${listed(met)}.`);
  else if (discovered.some((next) => ends.backward.includes(next))) parts.push("The goal is reached.");
  return parts.join(" ");
}
