// The three ways that a question goes unanswered. None is a kind of another, so no handler confuses them.

/** A state, an option or a file's text is bad. */
export class InputError extends Error {
  name = "InputError";
}

/** It is proved that there is no path. */
export class NoPath extends Error {
  name = "NoPath";

  /** @param {Pick<NoPath, "reason"> & Partial<NoPath>} fields */
  constructor({ reason, suggestions = [] }) {
    super(`there is no path: ${reason.replace("_", " ")}`);
    /** @type {"start_blocked" | "goal_blocked" | "invariant" | "exhausted"} */
    this.reason = reason;
    /** @type {string[]} Listed words that are near one which is not listed. */
    this.suggestions = suggestions;
  }
}

/** A limit was reached. A path may exist. */
export class GaveUp extends Error {
  name = "GaveUp";

  /** @param {Pick<GaveUp, "reason"> & Partial<GaveUp>} fields */
  constructor({ reason, lowerBound = 0, partial }) {
    super(`gave up at the limit on ${reason}`);
    /** @type {"depth" | "cost" | "states" | "memory" | "time"} */
    this.reason = reason;
    /** @type {number} No path has fewer moves than this, or where moves have costs, a lower cost. */
    this.lowerBound = lowerBound;
    /** @type {any} What `census`, `distances`, `allPaths`, `topPaths` or `check` had finished. */
    this.partial = partial;
  }
}

/**
 * The exception for an answer that is a failure.
 * @param {Record<string, any>} answer
 * @param {unknown} [partial]
 */
export function failure({ status, reason, suggestions, lower_bound, cost_bound, message }, partial) {
  if (status === "unreachable") return new NoPath({ reason, suggestions });
  if (status === "stopped") return new GaveUp({ reason, lowerBound: cost_bound ?? lower_bound, partial });
  return new InputError(message);
}
