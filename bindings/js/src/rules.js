// The functions of a `Space` as the engine calls them: on numbers, and without exceptions.

import { InputError } from "./errors.js";
import { listed, Numbering } from "./notation.js";

/**
 * @template S
 * @typedef {object} Definition
 * @property {(state: S) => Iterable<any>} successors
 * @property {(state: S) => Iterable<any>} [predecessors]
 * @property {(state: S) => unknown} [key]
 * @property {boolean} [weighted]
 * @property {(state: S) => boolean} [until]
 * @property {(state: S) => number} [heuristic]
 */

/** @template S */
export class Rules {
  /** @type {unknown[]} The first exception of the user's functions. */
  #thrown = [];
  #given;
  hasTrapped = false;

  /** @param {Definition<S>} given */
  constructor(given) {
    this.#given = given;
    const key = given.key ?? ((state) => state);
    this.numbering = new Numbering((/** @type {S} */ state) => primitive(key(state)));
  }

  /** @param {keyof Definition<S>} option */
  has(option) {
    return Boolean(this.#given[option]);
  }

  /**
   * @param {number} number
   * @param {boolean} backward
   */
  moves(number, backward) {
    const { successors, predecessors, weighted } = this.#given;
    return this.#call(number, (state) => {
      const moves = [];
      for (const move of listed(backward && predecessors ? predecessors(state) : successors(state))) {
        if (weighted) moves.push(this.numbering.number(move[0]), this.#checkedCost(move[1]));
        else moves.push(this.numbering.number(move), 1);
      }
      return moves;
    });
  }

  /** @param {number} number */
  isGoal(number) {
    return this.#call(number, (state) => Boolean(this.#given.until?.(state)));
  }

  /** @param {number} number */
  estimate(number) {
    return this.#call(number, (state) => atLeastZero(this.#given.heuristic?.(state), "an estimate", Infinity));
  }

  /**
   * Runs a question. If one of the user's functions threw, so does this, whatever the engine went on to say.
   * @template T
   * @param {() => T} ask
   */
  rethrowing(ask) {
    try {
      const result = ask();
      if (!this.#thrown.length) return result;
    } catch (error) {
      this.hasTrapped = error instanceof WebAssembly.RuntimeError;
      const cause = "the search failed; the predecessors may not match the successors, or the moves may have changed";
      if (!this.#thrown.length) throw this.hasTrapped ? new InputError(cause, { cause: error }) : error;
    }
    throw this.#thrown[0];
  }

  /**
   * A sum of fractions would round differently from the other end.
   * @param {unknown} given
   */
  #checkedCost(given) {
    const cost = atLeastZero(given, "a cost", Number.MAX_VALUE);
    if (!this.#given.predecessors || Number.isSafeInteger(cost)) return cost;
    throw new InputError(
      `with predecessors a cost is a whole number below 2^53, not ${cost}; scale the costs, or give no predecessors`,
    );
  }

  /**
   * @template T
   * @param {number} number
   * @param {(state: S) => T} work
   */
  #call(number, work) {
    try {
      return work(this.numbering.states[number]);
    } catch (error) {
      this.#thrown[0] ??= error;
      return undefined;
    }
  }
}

/**
 * Objects that are alike are not equal, so a search would take each for a new state.
 * @param {unknown} key
 */
function primitive(key) {
  if (key === undefined) throw new TypeError("a state or its key is undefined");
  if (Object(key) === key) throw new TypeError("states that are objects need a key, such as { key: JSON.stringify }");
  return key;
}

/**
 * @param {unknown} number
 * @param {string} what
 * @param {number} most
 */
function atLeastZero(number, what, most) {
  // Adding zero turns -0 into 0.
  if (typeof number === "number" && number >= 0 && number <= most) return number + 0;
  throw new InputError(`${what} is a number that is 0 or more, not ${String(number)}`);
}
