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
 * @property {number} [cost_bound]
 * @property {string} [method]
 * @property {(number | null)[][]} [distances] For a grid.
 * @property {string[]} [rows] A map, drawn in `#`, `.`, `~`, `S` and `G`.
 * @property {number} [visited]
 * @property {string[]} [path]
 * @property {string[]} [moves]
 * @property {{ path: string[], moves: string[], gap: number }} [nearest]
 * @property {string[][]} [paths]
 * @property {string[][]} [path_moves]
 * @property {number[]} [path_lengths]
 * @property {(number | string)[]} [levels] Counts beyond 2^53 are strings.
 * @property {number | string} [states]
 * @property {string[]} [farthest]
 * @property {string[]} [suggestions]
 * @property {string[]} [warnings]
 * @property {Row[]} [trace]
 * @property {boolean} [trace_cut]
 */

/** The engine's word that the input is bad. */
export class Refusal extends Error {}

/** @typedef {(request: Request) => Promise<Answer>} Ask */

/**
 * A way to ask about one input, and the warnings of all its answers, each once.
 * @param {AbortSignal} signal
 * @returns {{ ask: Ask, warnings: Set<string> }}
 */
export function makeAsker(signal) {
  const warnings = new Set();
  /** @type {Ask} */
  async function ask(request) {
    const answer = /** @type {Answer} */ (await send(request, signal));
    for (const warning of answer.warnings ?? []) warnings.add(warning);
    if (answer.status === "error") throw new Refusal(answer.message);
    return answer;
  }
  return { ask, warnings };
}
