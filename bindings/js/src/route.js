// The commonest question, a route between two cells, with no text on the way to the module or back.

import { NoPath } from "./errors.js";

/** @import { Route } from "./puzzle.js" */
/** @typedef {{ route(row: number, column: number, toRow: number, toColumn: number, reader: RouteReader): void }} Router */

class RouteReader {
  /** @type {Route<any, any> | undefined} */
  route;
  /** @type {any} */
  proof;

  /**
   * @param {Uint32Array} cells A view of the module's memory.
   * @param {number} cost
   * @param {number} visited
   * @param {string} method
   */
  found(cells, cost, visited, method) {
    const [path, moves] = [[[cells[0], cells[1]]], /** @type {number[][]} */ ([])];
    for (let at = 2; at < cells.length; at += 2) {
      path.push([cells[at], cells[at + 1]]);
      moves.push([cells[at] - cells[at - 2], cells[at + 1] - cells[at - 1]]);
    }
    this.route = { distance: moves.length, cost, path, moves, method, visited, warnings: [] };
  }

  /** @param {string} proof */
  unreachable(proof) {
    this.proof = proof;
  }
}

/** @param {any} cell */
const isCell = (cell) =>
  Array.isArray(cell) && cell.length === 2 && cell[0] === cell[0] >>> 0 && cell[1] === cell[1] >>> 0;

/**
 * The route on a grid that does not wrap, or `undefined` if the question has to go the long way.
 * @param {Router} router
 * @param {any} start
 * @param {any} goal
 */
export function quickRoute(router, start, goal) {
  if (!isCell(start) || !isCell(goal)) return undefined;
  const reader = new RouteReader();
  router.route(start[0], start[1], goal[0], goal[1], reader);
  if (reader.proof) throw new NoPath({ reason: reader.proof });
  return reader.route;
}
