// Grids, with typed arrays in and out.

import { GaveUp } from "./errors.js";
import { GridField } from "./field.js";
import { readMap } from "./map.js";
import { CELLS, isArray } from "./notation.js";
import { DEAD, only, withoutGoals } from "./options.js";
import { Puzzle } from "./puzzle.js";
import { keysOf, load, orThrow } from "./requests.js";
import { quickRoute } from "./route.js";

/** @import { Cell, GridRules, MapCells, Voxel, VoxelCells } from "./map.js" */
/** @import { Dead, Options } from "./requests.js" */
/** @import { Route } from "./puzzle.js" */

/**
 * @template C
 * @typedef {C extends MapCells ? Cell : Voxel} CellOf
 */

/**
 * A map: a state is `[row, column]` from the top left, and a move is a step `[down, right]` to an open cell.
 *
 * An array of three dimensions is a map of voxels, whose states and moves have a layer first.
 * @template {MapCells | VoxelCells} [C=MapCells]
 * @extends {Puzzle<CellOf<C>, CellOf<C>>}
 */
export class Grid extends Puzzle {
  #wraps;

  /**
   * @param {C} cells They are copied.
   * @param {GridRules & Dead<CellOf<C>> & { layer?: string, index?: boolean }} [options] `layer` holds the cells of a
   *   Tiled map. With `index`, it first builds an index, and then answers far sooner.
   */
  constructor(cells, options) {
    const {
      rules: { moves, ...rules },
      text,
      drawn,
    } = readMap(cells, options, [...DEAD, "index"], ["layer"]);
    const { numbers, ...map } = text ? ofText(text.lines, text.wall, text.costs) : drawn;
    const steps = Array.isArray(moves) ? moves.map(CELLS.write).join(" ") : moves;
    super(load(CELLS, { ...rules, ...map, puzzle: "grid", moves: steps }, numbers));
    this.#wraps = Boolean(rules.wrap);
  }

  /**
   * A path with the fewest moves, or where moves have costs the least cost.
   * @param {CellOf<C> | string} [start]
   * @param {CellOf<C> | string} [goal]
   * @param {Options<CellOf<C>>} [options]
   * @returns {Route<CellOf<C>, CellOf<C>>}
   */
  shortestPath(start, goal, options) {
    const isPlain = options === undefined && !this.#wraps;
    const route = isPlain && this.withEngine({}, ({ native }) => quickRoute(native, start, goal));
    return route || super.shortestPath(start, goal, options);
  }

  /**
   * Makes a cell a wall, or opens it.
   * @param {CellOf<C> | string} cell
   */
  setWall(cell, isWall = true) {
    this.withEngine({}, ({ native }) =>
      orThrow(() => native.change(isWall ? "set_wall" : "clear_wall", CELLS.write(cell))),
    );
  }

  /**
   * Changes what entering a cell costs. Questions then go by cost, and any cell that was given none costs 1.
   * @param {CellOf<C> | string} cell
   * @param {number} cost
   */
  setCost(cell, cost) {
    this.withEngine({}, ({ native }) => orThrow(() => native.change("set_cost", `${CELLS.write(cell)}=${cost}`)));
  }

  /**
   * The distance or least cost from every cell to the goals, with the next step and the path from each.
   * @param {CellOf<C> | string} [goal]
   * @param {Options<CellOf<C>>} [options]
   * @returns {GridField<CellOf<C>>}
   */
  field(goal, options) {
    return this.withEngine(only(options, withoutGoals({ backward: true })), ({ native }, options) => {
      const request = { ...keysOf(options, CELLS), goal: goal && CELLS.write(goal), distances: true, backward: true };
      const [, cells, reason, nextCells] = orThrow(() => native.field(JSON.stringify(request)));
      const field = new GridField([...native.shape()], cells, nextCells);
      if (reason) throw new GaveUp({ reason: /** @type {any} */ (reason), partial: field });
      return /** @type {any} */ (field);
    });
  }

  /**
   * Each cell's distance or least cost, row by row, with -1 for walls and for cells out of reach.
   * @param {CellOf<C> | string} [start]
   * @param {Options<CellOf<C>>} [options]
   * @returns {{ width: number, cells: Float64Array }}
   */
  distanceField(start, options) {
    return this.withEngine(only(options, withoutGoals(options)), ({ native }, options) => {
      const request = { ...keysOf(options, CELLS), start: start && CELLS.write(start), distances: true };
      const [width, cells, reason] = orThrow(() => native.field(JSON.stringify(request)));
      if (reason) throw new GaveUp({ reason: /** @type {any} */ (reason), partial: { width, cells } });
      return { width, cells };
    });
  }
}

/**
 * @param {string[]} map
 * @param {GridRules["wall"]} wall
 * @param {GridRules["costs"]} costs
 */
function ofText(map, wall, costs) {
  if (isArray(costs)) return { map, wall, numbers: costs };
  const named = typeof costs === "object" && Object.entries(costs).map((entry) => entry.join("="));
  return { map, wall, costs: named ? named.join(",") || ".=1" : costs, numbers: undefined };
}
