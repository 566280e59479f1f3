// The page's only way to learn anything: a request to the engine, and its answer.

import { send } from "./transport.js";

/** @typedef {"forward" | "backward"} Side */
/** @typedef {Record<string, unknown>} Request */

/**
 * @typedef {object} Row One state expanded.
 * @property {string} state
 * @property {number} distance
 * @property {Side} side
 * @property {string[]} discovered
 * @property {string[]} known
 * @property {string[]} dead
 */

/**
 * @typedef {object} Answer
 * @property {"found" | "complete" | "unreachable" | "stopped" | "error"} status
 * @property {string} [message]
 * @property {string} [reason]
 * @property {number} [distance]
 * @property {number} [lower_bound]
 * @property {number} [cost]
 * @property {(number | null)[][]} [distances] For a grid.
 * @property {string[]} [rows] A map, drawn in `#`, `.`, `~`, `S` and `G`.
 * @property {number} [visited]
 * @property {string[]} [path]
 * @property {string[]} [moves]
 * @property {number[]} [levels]
 * @property {string[]} [farthest]
 * @property {string[]} [suggestions]
 * @property {string[]} [warnings]
 * @property {Row[]} [trace]
 * @property {boolean} [trace_cut]
 */

/** The engine's word that the input is bad. */
export class Refusal extends Error {}

/**
 * @param {Request} request
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function ask(request, signal) {
  const answer = /** @type {Answer} */ (await send(request, signal));
  if (answer.status === "error") throw new Refusal(answer.message);
  return answer;
}
