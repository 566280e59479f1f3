// Grids, with typed arrays in and out.

import { GaveUp } from "./errors.js";
import { readMap } from "./map.js";
import { CELLS, isArray } from "./notation.js";
import { DEAD, only, withoutGoals } from "./options.js";
import { Puzzle } from "./puzzle.js";
import { keysOf, load, orThrow } from "./requests.js";

/** @import { Cell, GridRules, MapCells } from "./map.js" */
/** @import { Dead, Options } from "./requests.js" */
/**
 * A map: a state is `[row, column]` from the top left, and a move is a step `[down, right]` to an open cell.
 * @extends {Puzzle<Cell, Cell>}
 */
export class Grid extends Puzzle {
  /**
   * @param {MapCells} cells They are copied.
   * @param {GridRules & Dead<Cell> & { layer?: string }} [options] `layer` holds the cells of a Tiled map.
   */
  constructor(cells, options) {
    const {
      rules: { moves, ...rules },
      text,
      drawn,
    } = readMap(cells, options, DEAD, ["layer"]);
    const { numbers, ...map } = text ? ofText(text.lines, text.wall, text.costs) : drawn;
    const steps = Array.isArray(moves) ? moves.map(CELLS.write).join(" ") : moves;
    super(load(CELLS, { ...rules, ...map, puzzle: "grid", moves: steps }, numbers));
  }

  /**
   * Each cell's distance or least cost, row by row, with -1 for walls and for cells out of reach.
   * @param {Cell | string} [start]
   * @param {Options<Cell>} [options]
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
