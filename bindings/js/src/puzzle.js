// The questions that every puzzle answers.

import { failure, InputError } from "./errors.js";
import { file, listed, states } from "./notation.js";
import { only, WITH_GOALS, withoutGoals } from "./options.js";
import { keysOf, orThrow } from "./requests.js";

/** @import { Loaded } from "./engine.js" */
/** @import { Notation } from "./notation.js" */
/** @import { Options } from "./requests.js" */

/**
 * @template S, M
 * @typedef {{ native: Loaded, notation: Notation<S, M> }} Engine
 */

/**
 * @template S, M
 * @typedef {object} Route
 * @property {number} distance The number of moves.
 * @property {number} cost Their cost, which is their number where moves have no costs.
 * @property {S[]} path Both ends are included.
 * @property {M[]} moves
 * @property {string} method
 * @property {number} visited
 * @property {string[]} warnings
 */

/**
 * The base of every puzzle. Its states have the type `S`, and its moves `M`.
 *
 * An end may be left `undefined` where the puzzle has a default. Every question throws `InputError` on bad input and
 * `GaveUp` at a limit. One that needs a path throws `NoPath` if it is proved that there is none.
 * @template S, M
 */
export class Puzzle {
  #engine;

  /** @param {Engine<S, M>} [engine] */
  constructor(engine) {
    this.#engine = engine;
  }

  /** How the puzzle's input was read, where that was not plain. */
  warnings() {
    return this.#engine?.native.warnings() ?? [];
  }

  /**
   * A path with the fewest moves, or where moves have costs the least cost.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {Route<S, M>}
   */
  shortestPath(start, goal, options) {
    return this.ask(
      [start, goal],
      only(options, WITH_GOALS),
      {},
      ({ distance, cost = distance, path, moves, ...rest }, notation) => ({
        distance,
        cost,
        path: path.map(notation.read),
        moves: moves.map(notation.readMove),
        method: rest.method,
        visited: rest.visited,
        warnings: rest.warnings ?? [],
      }),
    );
  }

  /**
   * The fewest moves, or where moves have costs the least cost.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {number}
   */
  distance(start, goal, options) {
    return this.ask(
      [start, goal],
      only(options, WITH_GOALS),
      { no_path: true },
      (answer) => answer.cost ?? answer.distance,
    );
  }

  /**
   * The `distance` of each pair, with -1 where there is no path. The limits hold for each pair alone.
   * @param {Iterable<readonly (S | string)[]>} pairs
   * @param {Options<S>} [options]
   * @returns {Float64Array}
   */
  pairDistances(pairs, options) {
    return this.withEngine(only(options, WITH_GOALS), ({ native, notation }, options) => {
      const ends = listed(pairs).flatMap((pair) => {
        if (listed(pair).length !== 2) throw new InputError(`a pair is a start and a goal, not ${pair.length} states`);
        return pair.map(notation.write);
      });
      return orThrow(() => native.pairs(JSON.stringify({ ...keysOf(options, notation), no_path: true }), ends));
    });
  }

  /**
   * The exact number of shortest paths.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   */
  countPaths(start, goal, options) {
    return this.ask([start, goal], only(options, WITH_GOALS), { count: true }, ({ count }) => BigInt(count));
  }

  /**
   * The number of shortest paths, and the first `limit` of them, which by default is 1,000.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S> & { limit?: number }} [options]
   * @returns {{ count: bigint, paths: S[][] }}
   */
  allPaths(start, goal, options) {
    return this.ask(
      [start, goal],
      only(options, [...WITH_GOALS, "limit"]),
      { all: true },
      ({ count, paths }, { read }) => ({
        count: BigInt(count),
        paths: paths.map((/** @type {string[]} */ path) => path.map(read)),
      }),
    );
  }

  /**
   * Every next state that is on a shortest path.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {S[]}
   */
  hint(start, goal, options) {
    return this.ask([start, goal], only(options, WITH_GOALS), { hint: true }, ({ next }, { read }) => next.map(read));
  }

  /**
   * Is `path` a legal way from `start` to `goal`, and a shortest one? `step` is its first bad move.
   * @param {Iterable<S | string>} path
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {{ legal: boolean, optimal: boolean, distance?: number, step?: number }}
   */
  check(path, start, goal, options) {
    const question = (/** @type {Notation<S, M>} */ { write }) => ({ check: file(states(path).map(write)) });
    return this.ask(
      [start, goal],
      only(options, WITH_GOALS),
      question,
      ({ legal, optimal = false, cost, distance, step }) => {
        return { legal, optimal, distance: cost ?? distance, step };
      },
    );
  }

  /**
   * How many states lie at each distance, and up to ten of the farthest.
   * @param {S | string} [start]
   * @param {Options<S>} [options]
   * @returns {{ levels: bigint[], states: bigint, farthest: S[] }}
   */
  census(start, options) {
    return this.ask(
      [start],
      only(options, withoutGoals(options)),
      { census: true },
      ({ levels, states: total, farthest }, { read }) => ({
        levels: levels.map(BigInt),
        states: BigInt(total),
        farthest: farthest.map(read),
      }),
    );
  }

  /**
   * Each state that can be reached, with its distance or least cost, nearest first.
   * @param {S | string} [start]
   * @param {Options<S>} [options]
   * @returns {Map<S, number>}
   */
  distances(start, options) {
    return this.ask([start], only(options, withoutGoals(options)), { distances: true }, ({ distances }, { read }) => {
      /** @type {[string, number][]} A grid gives rows of cells, and an object puts keys that are numbers in order. */
      const entries = Array.isArray(distances)
        ? distances.flatMap((cells, row) => Array.from(cells, (distance, column) => [`${row},${column}`, distance]))
        : /** @type {any} */ (Object.entries(distances));
      const reached = entries.filter(([, distance]) => distance !== null).sort((a, b) => a[1] - b[1]);
      return new Map(reached.map(([text, distance]) => [read(text), distance]));
    });
  }

  /**
   * `size` different states exactly `at` moves away, or all if there are fewer. A seed always gives the same.
   * @param {S | string | undefined} start
   * @param {Options<S> & { at: number, size?: number, seed?: number | bigint }} options
   * @returns {S[]}
   */
  sample(start, options) {
    const { size = 1, ...rest } = only(options, [...withoutGoals(options), "at", "size", "seed"]);
    return this.ask([start], rest, { sample: size }, ({ samples }, { read }) => samples.map(read));
  }

  /**
   * The other states that are one move away and not dead. A dead state or a wall has none.
   * @param {S | string} state
   * @returns {S[]}
   */
  neighbours(state) {
    return this.withEngine({}, ({ native, notation }) => {
      const answer = JSON.parse(native.neighbours(notation.write(state)));
      if (!answer.next && answer.status !== "unreachable") throw failure(answer);
      return answer.next?.map(notation.read) ?? [];
    });
  }

  /**
   * May a path end here? Not at a dead state, a wall, a word that is not listed, or what is no state.
   * @param {S | string} state
   * @returns {boolean}
   */
  has(state) {
    try {
      return this.withEngine({}, ({ native, notation }) => orThrow(() => native.contains(notation.write(state))));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** Gives the puzzle's memory back now, which garbage collection would do later. */
  free() {
    this.#engine?.native.free();
    this.#engine = undefined;
  }

  /**
   * Lends `work` the engine, and the options that are left for the request.
   * @protected
   * @template T
   * @param {Options<S>} options
   * @param {(engine: Engine<S, M>, options: object) => T} work
   */
  withEngine(options, work) {
    if (!this.#engine) throw new TypeError("the puzzle has been freed");
    return work(this.#engine, options);
  }

  /**
   * Asks a question, and has `read` make its result. What a stopped question had finished goes into the exception.
   * @protected
   * @template T
   * @param {unknown[]} ends
   * @param {Options<S>} options
   * @param {object | ((notation: Notation<S, M>) => object)} question
   * @param {(answer: Record<string, any>, notation: Notation<S, M>) => T} read
   * @returns {T}
   */
  ask(ends, options, question, read) {
    return this.withEngine(options, ({ native, notation }, options) => {
      const [start, goal] = ends.map((end) => (end === undefined ? end : notation.write(end)));
      const asked = typeof question === "function" ? question(notation) : question;
      const answer = JSON.parse(native.ask(JSON.stringify({ ...keysOf(options, notation), ...asked, start, goal })));
      if (answer.paths_cut) throw failure({ status: "stopped", reason: "time" }, read(answer, notation));
      if (answer.status === "found" || answer.status === "complete") return read(answer, notation);
      const isPartial = answer.status === "stopped" && ["levels", "distances", "legal"].some((key) => key in answer);
      throw failure(answer, isPartial ? read(answer, notation) : undefined);
    });
  }
}
