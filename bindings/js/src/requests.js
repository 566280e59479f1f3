// Writes requests: the one that loads a puzzle, and those that ask it something.

import { Loaded } from "./engine.js";
import { failure } from "./errors.js";
import { file, isArray, numbersOf, states } from "./notation.js";

/** @import { Notation } from "./notation.js" */

/**
 * @template S
 * @typedef {object} Options What every question takes.
 * @property {Iterable<S | string>} [starts] More starts. The nearest pair of ends wins.
 * @property {Iterable<S | string>} [goals] More goals.
 * @property {Iterable<S | string>} [dead] States that this question may not enter.
 * @property {string | string[]} [toMatching] Every state in whose text one of these patterns is found is a goal.
 * @property {string} [scramble] For a `Perm`, moves that lead to the start.
 * @property {(state: S) => boolean} [until] For a `Space`, a test that stands in for the goal.
 * @property {(state: S) => number} [heuristic] For a `Space`, at most the moves or the cost that is left.
 * @property {"auto" | "bfs" | "bidirectional" | "diagram"} [method]
 * @property {number} [maxDepth]
 * @property {number} [maxCost]
 * @property {number} [maxStates]
 * @property {number | string} [maxMemory] Bytes, or text such as "64M".
 * @property {number} [timeoutMs]
 * @property {AbortSignal} [signal] Stops a puzzle that is in a worker. Elsewhere it is looked at only before the search.
 */

/**
 * @template S
 * @typedef {object} Dead States that no question may enter.
 * @property {Iterable<S | string>} [dead]
 * @property {string | string[]} [deadMatching] Patterns, in the syntax of Rust's `regex` crate.
 * @property {Iterable<S | string>} [allowed] Every other state is dead.
 */

/** The options that hold states, each with its key in a request. */
const STATE_LISTS = new Map(Object.entries({ starts: "from", goals: "to", dead: "dead" }));

/**
 * The keys of a request that these options stand for.
 * @param {object} options
 * @param {Notation<unknown, unknown>} notation
 */
export function keysOf(options, notation) {
  /** @type {Record<string, unknown>} */
  const keys = {};
  for (const [name, value] of Object.entries(options)) {
    const listKey = STATE_LISTS.get(name);
    if (value === undefined || value === null) continue;
    // JSON would write these as null, which means that there is no such limit.
    if (Number.isNaN(value) || value === -Infinity) throw new TypeError(`${name} cannot be ${value}`);
    if (name === "until" || name === "heuristic") throw new TypeError(`${name} goes with a Space`);
    // JSON would leave these out.
    if (typeof value === "function" || typeof value === "symbol")
      throw new TypeError(`${name} cannot be a ${typeof value}`);
    if (notation.isNumbered && name.endsWith("Matching")) throw new TypeError("these states have no text to match");
    if (name === "timeoutMs" && typeof value !== "number") throw new TypeError("timeoutMs is a number");
    if (listKey) keys[listKey] = states(value).map(notation.write);
    else if (name === "allowed") keys.allowed_file = file(states(value).map(notation.write));
    else if (name === "signal") value.throwIfAborted();
    else if (name === "timeoutMs") keys.timeout = value / 1000;
    else keys[name.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`)] = plain(value);
  }
  return keys;
}

/** @param {unknown} value */
const plain = (value) => (typeof value === "bigint" ? String(value) : value);

/**
 * Calls the engine, which throws the JSON of a failure.
 * @template T
 * @param {() => T} call
 */
export function orThrow(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? failure(JSON.parse(thrown)) : thrown;
  }
}

/**
 * Loads a built-in puzzle.
 * @template S, M
 * @param {Notation<S, M>} notation
 * @param {object} options
 * @param {ArrayLike<number>} [costs] Those of its cells, edges or wheels.
 */
export function load(notation, options, costs) {
  const request = JSON.stringify(keysOf(options, notation));
  if (costs !== undefined && !isArray(costs)) throw new TypeError(`costs is an array, not ${String(costs)}`);
  const numbers = costs && numbersOf(costs);
  return { notation, native: orThrow(() => new Loaded(request, numbers)) };
}
