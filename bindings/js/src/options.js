// The names of the options. Any other is refused, since the engine knows more keys than it would use in each request.

/** What a question about a whole puzzle, such as `draw`, takes. */
export const LIMITS = ["maxStates", "maxMemory", "timeoutMs", "signal"];
/** What every question about states takes. */
const FROM_STARTS = [...LIMITS, "starts", "dead", "scramble", "method", "maxDepth", "maxCost"];
const FOR_GOALS = ["goals", "toMatching", "until", "heuristic"];
export const WITH_GOALS = [...FROM_STARTS, ...FOR_GOALS];

/** What a built-in puzzle takes if its states have text. */
export const DEAD = ["dead", "deadMatching", "deadFile", "allowed"];

/**
 * What a question without goals takes. A scramble may take its pieces from the goal, and `backward` measures to the goals.
 * @param {{ scramble?: string, backward?: boolean }} [options]
 */
export function withoutGoals(options) {
  if (options?.backward) return [...FROM_STARTS, "goals", "toMatching"];
  return options?.scramble ? [...FROM_STARTS, "goals"] : FROM_STARTS;
}

/**
 * The options, if each that has a value is one of `names`.
 * @template {object} T
 * @param {T | undefined} options
 * @param {string[]} names
 * @returns {T}
 */
export function only(options, names) {
  const given = options ?? /** @type {T} */ ({});
  if (!isRecord(given)) throw new TypeError(`options are an object of names and values, not ${String(given)}`);
  for (const [name, value] of Object.entries(given)) {
    if (value === undefined || value === null || names.includes(name)) continue;
    const place = FOR_GOALS.includes(name) ? "a question that has goals" : "a question";
    throw new TypeError(`there is no option ${name} here${WITH_GOALS.includes(name) ? `; it goes with ${place}` : ""}`);
  }
  return given;
}

/**
 * Is it an object of names and values? An array, a `Map`, a signal or a function is not.
 * @param {unknown} value
 */
export const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";
