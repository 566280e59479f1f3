// A search that is run a slice at a time.

import { GaveUp } from "./errors.js";
import { only } from "./options.js";

/** @import { Route } from "./puzzle.js" */
/** @typedef {{ timeoutMs?: number, maxStates?: number }} Slice */

export const SLICE = ["timeoutMs", "maxStates"];

/**
 * A search for a shortest path that can be run for a while, and then run on.
 * @template S, M
 */
export class Resumable {
  /** No path has fewer moves than this, or where moves have costs, a lower cost. */
  lowerBound = 0;
  #native;
  #run;

  /**
   * @param {{ isPaused(): boolean, free(): void }} native
   * @param {(slice: Slice) => Route<S, M>} run
   */
  constructor(native, run) {
    this.#native = native;
    this.#run = run;
  }

  /**
   * Goes on for so long or so many states, or else to the end. Gives the route, or `undefined` if it is not yet known.
   *
   * It throws as `shortestPath` does. A search that has ended, or whose map has changed, begins again.
   * @param {Slice} [slice]
   */
  run(slice) {
    try {
      const route = this.#run(only(slice, SLICE));
      this.lowerBound = route.cost;
      return route;
    } catch (error) {
      if (!(error instanceof GaveUp && this.#native.isPaused())) throw error;
      this.lowerBound = error.lowerBound;
      return undefined;
    }
  }

  /** Gives a paused search's memory back now, which garbage collection would do later. */
  free() {
    this.#native.free();
  }
}
