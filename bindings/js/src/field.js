// The way to the goals from every state.

import { InputError, NoPath } from "./errors.js";

/**
 * The distance or least cost to the goals from every state. All but `has` throw `NoPath` for a state that has no path.
 * @template S
 */
export class Field {
  #lookUp;

  /** @param {(state: any) => [S, number, S | undefined] | undefined} lookUp The state, its distance, and its next step. */
  constructor(lookUp) {
    this.#lookUp = lookUp;
  }

  /** @param {S | string} state */
  has(state) {
    return this.#lookUp(state) !== undefined;
  }

  /** @param {S | string} state */
  distance(state) {
    return this.#found(state)[1];
  }

  /**
   * The state after this one on a shortest path, or `undefined` at a goal.
   * @param {S | string} state
   */
  nextStep(state) {
    return this.#found(state)[2];
  }

  /**
   * A shortest path from this state to a goal, with both ends.
   * @param {S | string} state
   */
  path(state) {
    const [first, , second] = this.#found(state);
    const path = [first];
    for (let step = second; step !== undefined; step = this.nextStep(step)) path.push(step);
    return path;
  }

  /** @param {S | string} state */
  #found(state) {
    const found = this.#lookUp(state);
    if (!found) throw new NoPath({ reason: "exhausted" });
    return found;
  }
}

/**
 * A map's field, which is also two arrays, row by row.
 * @template {number[]} C
 * @extends {Field<C>}
 */
export class GridField extends Field {
  /**
   * @param {number[]} shape The layers if there are any, the rows and the columns.
   * @param {Float64Array} cells Each cell's distance or least cost, or -1 if it has no path.
   * @param {Int32Array} nextCells The place in these arrays of each cell's next step, or -1 if it has none.
   */
  constructor(shape, cells, nextCells) {
    const cellAt = (/** @type {number} */ place) =>
      /** @type {C} */ (
        shape.map((side, axis) => Math.floor(shape.slice(axis + 1).reduce((all, own) => all / own, place)) % side)
      );
    super((state) => {
      /** @type {number[]} */
      const cell = typeof state === "string" ? state.split(",").map(Number) : [...state];
      if (cell.length !== shape.length || !cell.every((along, axis) => along === along >>> 0 && along < shape[axis])) {
        throw new InputError(`${cell.join()} is no cell of a map of ${shape.join(" × ")}`);
      }
      const place = cell.reduce((before, along, axis) => before * shape[axis] + along, 0);
      if (cells[place] < 0) return undefined;
      return [/** @type {C} */ (cell), cells[place], nextCells[place] < 0 ? undefined : cellAt(nextCells[place])];
    });
    this.width = shape[shape.length - 1];
    this.cells = cells;
    this.nextCells = nextCells;
  }
}
