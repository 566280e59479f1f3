// The questions that every puzzle answers.

import { Paused } from "./engine.js";
import { failure, InputError, NoPath } from "./errors.js";
import { Field } from "./field.js";
import { file, listed, states } from "./notation.js";
import { only, WITH_GOALS, withoutGoals } from "./options.js";
import { keysOf, orThrow } from "./requests.js";
import { Resumable, SLICE } from "./resumable.js";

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
    return this.ask([start, goal], only(options, WITH_GOALS), {}, readRoute);
  }

  /**
   * A search for a shortest path, to be `run` for some time or some states in each frame.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Omit<Options<S>, "timeoutMs" | "maxStates">} [options]
   * @returns {Resumable<S, M>}
   */
  startSearch(start, goal, options) {
    const withEngine = this.keepEngine(
      only(
        options,
        WITH_GOALS.filter((name) => !SLICE.includes(name)),
      ),
    );
    const request = withEngine(({ notation }, options) => requestOf([start, goal], options, notation));
    const search = new Paused();
    return new Resumable(search, (slice) =>
      withEngine(({ native, notation }) => {
        const answer = JSON.parse(native.resume(JSON.stringify({ ...request, ...keysOf(slice, notation) }), search));
        if (answer.status !== "found") throw failure(answer);
        return readRoute(answer, notation);
      }),
    );
  }

  /**
   * A shortest path to a goal, or if there is none, to the reachable state with the least `gap` to one. On a map that is
   * the steps if there were no walls. Elsewhere it is a lower bound, or the heuristic.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {Route<S, M> & { gap: number, isGoal: boolean }}
   */
  nearest(start, goal, options) {
    return this.ask(
      [start, goal],
      only(options, WITH_GOALS),
      { nearest: true },
      ({ nearest, ...answer }, notation) => ({
        ...readRoute({ ...answer, ...nearest }, notation),
        gap: nearest?.gap ?? 0,
        isGoal: !nearest,
      }),
    );
  }

  /**
   * A path of at most `factor` times the shortest, for where that is out of reach. No path is shorter than `lowerBound`.
   * @param {S | string | undefined} start
   * @param {S | string | undefined} goal
   * @param {Options<S> & { factor: number }} options
   * @returns {{ approximate: true, lowerBound: number } & Route<S, M>}
   */
  pathWithin(start, goal, options) {
    const { factor, ...rest } = only(options, [...WITH_GOALS, "factor"]);
    return this.ask([start, goal], rest, { within: String(factor) }, (answer, notation) => ({
      approximate: /** @type {const} */ (true),
      lowerBound: answer.cost_bound ?? answer.lower_bound,
      ...readRoute(answer, notation),
    }));
  }

  /**
   * The `k` shortest paths that repeat no state, or all if there are fewer, shortest first.
   * @param {S | string | undefined} start
   * @param {S | string | undefined} goal
   * @param {Options<S> & { k: number }} options
   * @returns {{ cost: number, path: S[] }[]}
   */
  topPaths(start, goal, options) {
    const { k, ...rest } = only(options, [...WITH_GOALS, "k"]);
    return this.ask([start, goal], rest, { top: String(k) }, ({ paths, path_lengths }, { read }) =>
      paths.map((/** @type {string[]} */ path, /** @type {number} */ place) => ({
        cost: path_lengths[place],
        path: path.map(read),
      })),
    );
  }

  /**
   * Every state that lies on some shortest path, the ends included.
   * @param {S | string} [start]
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {S[]}
   */
  allStates(start, goal, options) {
    return this.ask([start, goal], only(options, WITH_GOALS), { all_states: true }, ({ on_path }, { read }) =>
      on_path.map(read),
    );
  }

  /**
   * The distance or least cost from every state to the goals, with the next step and the path from each.
   * @param {S | string} [goal]
   * @param {Options<S>} [options]
   * @returns {Field<S>}
   */
  field(goal, options) {
    const lists = Object.entries(only(options, withoutGoals({ backward: true }))).map(([name, value]) => [
      name,
      // Each look-up may read them, and an iterator could be read only once.
      Object(value) === value && Symbol.iterator in Object(value) ? states(/** @type {any} */ (value)) : value,
    ]);
    const [kept, question] = [Object.fromEntries(lists), { distances: true, backward: true }];
    return this.ask(
      [undefined, goal],
      kept,
      question,
      ({ distances, next_steps = {} }, { read, write, isNumbered }) => {
        const valueOf = (/** @type {any} */ table, /** @type {string} */ text) =>
          Object.hasOwn(table, text) ? table[text] : undefined;
        return new Field((state) => {
          const text = write(state);
          const [distance, next] = [valueOf(distances, text), valueOf(next_steps, text)];
          if (distance !== undefined) return [read(text), distance, next === undefined ? next : read(next)];
          try {
            // It may be written in another way, or be a start that no move enters.
            const route = isNumbered ? undefined : this.shortestPath(state, goal, kept);
            return route && [route.path[0], route.cost, route.path[1]];
          } catch (error) {
            if (error instanceof NoPath) return undefined;
            throw error;
          }
        });
      },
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
   * How many states lie at each distance, and up to ten of the farthest. With `backward`, the distances are to `goals`.
   * @param {S | string} [start]
   * @param {Options<S> & { backward?: boolean }} [options]
   * @returns {{ levels: bigint[], states: bigint, farthest: S[] }}
   */
  census(start, options) {
    return this.ask(
      [start],
      only(options, [...withoutGoals(options), "backward"]),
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
      // An object puts keys that are numbers in order.
      const entries = entriesOf(distances);
      const reached = entries.filter(([, distance]) => distance !== null).sort((a, b) => a[1] - b[1]);
      return new Map(reached.map(([text, distance]) => [read(text), distance]));
    });
  }

  /**
   * `size` different states exactly `at` moves away, or all if there are fewer. A seed always gives the same.
   * @param {S | string | undefined} start
   * @param {Options<S> & { at: number, size?: number, seed?: number | bigint, backward?: boolean }} options
   * @returns {S[]}
   */
  sample(start, options) {
    const { size = 1, ...rest } = only(options, [...withoutGoals(options), "at", "size", "seed", "backward"]);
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
   * Like `withEngine`, for a question that is put to one engine several times.
   * @protected
   * @param {Options<S>} options
   * @returns {<T>(work: (engine: Engine<S, M>, options: object) => T) => T}
   */
  keepEngine(options) {
    return (work) => this.withEngine(options, work);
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
      const asked = typeof question === "function" ? question(notation) : question;
      const answer = JSON.parse(native.ask(JSON.stringify({ ...requestOf(ends, options, notation), ...asked })));
      if (answer.paths_cut) throw failure({ status: "stopped", reason: "time" }, read(answer, notation));
      if (["found", "approximate", "complete"].includes(answer.status) || answer.nearest) return read(answer, notation);
      const isPartial =
        answer.status === "stopped" && ["levels", "distances", "legal", "path_lengths"].some((key) => key in answer);
      throw failure(answer, isPartial ? read(answer, notation) : undefined);
    });
  }
}

/**
 * @param {unknown[]} ends
 * @param {object} options
 * @param {Notation<any, any>} notation
 */
function requestOf(ends, options, notation) {
  const [start, goal] = ends.map((end) => (end === undefined ? end : notation.write(end)));
  return { ...keysOf(options, notation), start, goal };
}

/**
 * @template S, M
 * @param {Record<string, any>} answer
 * @param {Notation<S, M>} notation
 * @returns {Route<S, M>}
 */
function readRoute({ distance, cost = distance, path, moves, method, visited, warnings = [] }, { read, readMove }) {
  return { distance, cost, path: path.map(read), moves: moves.map(readMove), method, visited, warnings };
}

/**
 * Each state's text with its distance. A map gives rows of cells, or layers of those.
 * @param {any} distances
 * @returns {[string, number][]}
 */
function entriesOf(distances, before = "") {
  if (!Array.isArray(distances)) return Object.entries(distances);
  return distances.flatMap((part, along) =>
    Array.isArray(part) ? entriesOf(part, `${before}${along},`) : [[`${before}${along}`, part]],
  );
}
