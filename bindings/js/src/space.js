// A puzzle of the user's own.

import { Loaded } from "./engine.js";
import { only } from "./options.js";
import { Puzzle } from "./puzzle.js";
import { Rules } from "./rules.js";

/** @import { Engine } from "./puzzle.js" */
/** @import { Options } from "./requests.js" */

/**
 * @template S
 * @typedef {(state: S) => Iterable<S> | Iterable<readonly [S, number]>} Moves
 */

/**
 * A state space from a function that gives the states one move away. A move is the state that it reaches.
 *
 * During a question the functions must give the same results for the same state. Their exceptions reach the caller.
 * @template S
 * @extends {Puzzle<S, S>}
 */
export class Space extends Puzzle {
  #definition;

  /**
   * @param {Moves<S>} successors With `weighted`, it gives `[state, cost]` pairs.
   * @param {object} [options]
   * @param {Moves<S>} [options.predecessors] With them, the search runs from both ends, and costs are whole.
   * @param {(state: S) => string | number | bigint} [options.key] For states that are objects: equal for equal states.
   * @param {boolean} [options.weighted]
   */
  constructor(successors, options) {
    super();
    if (typeof successors !== "function") throw new TypeError("a space needs a function that gives successors");
    this.#definition = { ...only(options, ["predecessors", "key", "weighted"]), successors };
    checkFunctions({ predecessors: options?.predecessors, key: options?.key });
  }

  /**
   * States are numbered afresh for each question, so that none is kept.
   * @protected
   * @template T
   * @param {Options<S>} options
   * @param {(engine: Engine<S, S>, options: object) => T} work
   */
  withEngine(options, work) {
    const { rules, native, lend } = this.#newEngine(options);
    try {
      return lend(work);
    } finally {
      // A trap leaves the engine's object borrowed, and it cannot then be freed.
      if (!rules.hasTrapped) native.free();
    }
  }

  /**
   * @protected
   * @param {Options<S>} options
   */
  keepEngine(options) {
    return this.#newEngine(options).lend;
  }

  /** @param {Options<S>} options */
  #newEngine({ until, heuristic, ...options }) {
    checkFunctions({ until, heuristic });
    const rules = new Rules({ ...this.#definition, until, heuristic });
    const native = Loaded.ofRules(rules);
    /** @type {<T>(work: (engine: Engine<S, S>, options: object) => T) => T} */
    const lend = (work) => rules.rethrowing(() => work({ native, notation: rules.numbering }, options));
    return { rules, native, lend };
  }
}

/** @param {Record<string, unknown>} options */
function checkFunctions(options) {
  for (const [name, value] of Object.entries(options)) {
    if (value && typeof value !== "function") throw new TypeError(`${name} is a function of a state`);
  }
}
