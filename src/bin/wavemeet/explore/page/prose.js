// Says in words what a step did, and how the search ended.

/** @import { Run } from "./search.js" */

/**
 * @param {number} value
 * @param {number} most Larger values are rounded, with an exponent.
 */
export function figure(value, most = Number.MAX_SAFE_INTEGER) {
  if (value === Infinity) return "over 1E308";
  return value.toLocaleString("en", value > most ? { notation: "scientific" } : {});
}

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

/** @type {Record<string, string>} */
const METHODS = {
  algebra: "algebra",
  deepening: "iterative deepening",
  diagram: "a decision diagram",
  guided: "A*",
  jump_points: "jump points",
};

/** @param {Run} run */
function whyBlocked({ problem: { puzzle, goals } }) {
  if (!goals.length && puzzle === "lock") return "The goal pattern matches nothing that a move may enter";
  return `The goal ${puzzle === "words" ? "is not in the list, or is a dead end" : "is a dead end"}`;
}

/**
 * What a reader must know to make sense of the picture, if anything.
 * @param {Run} run
 */
export function caveat(run) {
  const { problem, answer, isFlood, isTwoWay, levels, region, method } = run;
  const notes = [];
  if (answer.reason === "goal_blocked") {
    notes.push(`${whyBlocked(run)}, so the engine answers without a search. This is the wave from the start instead.`);
    if (answer.suggestions?.length) notes.push(`Similar words in the list: ${listed(answer.suggestions)}.`);
  } else if (method === "auto" && !isFlood) {
    notes.push(`The engine chose ${METHODS[answer.method ?? ""] ?? "a search"}, and keeps no steps to show.`);
  } else if (problem.setup.costs && !region) {
    const way = isTwoWay ? "from a source or, with square corners, to a goal" : "from a source";
    notes.push(`Each cell shows its least cost ${way}. Cells are settled cheapest first.`);
  } else if (problem.setup.to_matching && method === "bidirectional") {
    notes.push("The goals are a pattern, so there is no second wave.");
  } else if (isFlood && method === "bidirectional") {
    notes.push("There is no goal, so there is no second wave.");
  }
  if (levels) notes.push("Too large to draw state by state, so here are its levels.");
  if (region?.length) notes.push("Too large to number each cell, so those that were reached are tinted.");
  return notes.join(" ");
}

/** @param {Run} run */
function pathFound({ answer: { cost }, route: { path, moves, extra } }) {
  if (!moves.length) return "The start is already a goal, so no move is needed.";
  const states = path.join("").length > 70 ? ", listed under the picture" : `: ${path.join(" → ")}`;
  const length = counted(moves.length, "move");
  if (extra && cost === undefined) return `This path has ${length}, ${figure(extra)} more than the shortest${states}.`;
  if (cost === undefined) return `A shortest path has ${length}${states}.`;
  if (extra) return `This path costs ${figure(cost + extra)}, ${figure(extra)} more than the cheapest${states}.`;
  return `A cheapest path costs ${figure(cost)}, in ${length}${states}.`;
}

/** @param {Run} run */
function whyStopped({ answer: { reason = "", lower_bound: moves, cost_bound: cost }, method, isFlood }) {
  const limit = reason in LIMITS ? `ran out of the ${reason} that this page allows` : "was stopped";
  const least = cost ? `costs at least ${figure(cost)}` : moves && `has at least ${counted(moves, "move")}`;
  const advice = method === "auto" || isFlood ? "The command line can go further." : "“Auto” may solve it.";
  return `The search ${limit}. ${least && !isFlood ? `Any path ${least}. ` : ""}${advice}`;
}

/** @param {Run} run */
function ending(run) {
  const { answer, traced, timeline, route, isWhole, method } = run;
  if (answer.status === "found") return pathFound(run);
  if (answer.status === "stopped") return whyStopped(run);
  const reached = `The wave reaches ${counted(traced.visited ?? 0, "state")}${isWhole ? ", and nothing lies beyond" : " within the limits of this page"}`;
  if (answer.status === "complete") return `${reached}.`;
  if (answer.reason === "goal_blocked")
    return `${reached}. No move may enter ${listed(timeline.ends.backward) || "a goal"}.`;
  if (answer.reason === "start_blocked") return "The start is a dead end, so there is no path.";
  const nearest = route.gap ? ` The nearest cell that can be reached is ${route.path.at(-1)}.` : "";
  if (answer.reason === "invariant")
    return `The start and the goal differ in something that no move changes, such as parity, so there is no path.${nearest}`;
  const hasQueue = method !== "auto" && !run.problem.setup.costs;
  const cause = hasQueue ? "A queue ran empty" : "A wave could go no further";
  return `${cause} before the two ends were joined, which proves that there is no path.${nearest}`;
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
    const way = row?.side === "backward" ? `from ${row.state} to a goal` : `to ${row?.state}`;
    return row ? `The cheapest way ${way} costs ${row.distance}.` : "The search begins at cost 0.";
  }
  if (step === 0) {
    const second = run.isTwoWay && ends.backward.length ? `, and a second queue with ${listed(ends.backward)}` : "";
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
