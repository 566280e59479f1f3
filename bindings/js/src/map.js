// The cells and rules of a grid, as both of the package's grids take them.

import { InputError } from "./errors.js";
import { isArray, listed } from "./notation.js";
import { isRecord, only } from "./options.js";

/** @typedef {[row: number, column: number]} Cell */
/** @typedef {[layer: number, row: number, column: number]} Voxel */

/**
 * @typedef {object} GridRules
 * @property {number} [width] The length of a row, for cells that are given as one array.
 * @property {string | number | boolean | number[]} [wall] The characters of walls, by default "#", or their values.
 * @property {4 | 8 | "knight" | `hex-${"odd" | "even"}-${"r" | "q"}` | Cell[] | 6 | 18 | 26} [moves] The last are for voxels.
 * @property {"cut" | "graze" | "clear"} [corners] A diagonal step needs no, one or both cells beside it open.
 * @property {boolean} [wrap] Opposite edges are neighbours.
 * @property {ArrayLike<number> | Record<string, number> | "values"} [costs] What entering a cell costs: for each cell
 *   row by row, for each character or value that is not to cost 1, or the cell's own value.
 * @property {boolean} [octile] There are 8 moves, and a diagonal one costs √2 times as much.
 * @property {string} [fromCells] In a map of characters, those that mark starts.
 * @property {string} [toCells] And those that mark goals.
 * @property {string} [format] The layout of a text, such as "characters".
 */

/**
 * @typedef {string | string[] | ArrayLike<number> | ArrayLike<number | boolean>[]} MapCells A map's text or its lines,
 *   numbers row by row with a `width`, or rows of numbers.
 * @typedef {ArrayLike<number | boolean>[][]} VoxelCells Layers of rows of numbers.
 */

const RULES = ["width", "wall", "moves", "corners", "wrap", "costs", "octile"];
const FOR_TEXT = ["fromCells", "toCells", "format"];

/**
 * Parts the arguments of a grid into its rules, and either its text or its values drawn as characters.
 * @template {GridRules} T
 * @param {MapCells | VoxelCells} cells
 * @param {T | undefined} options
 * @param {string[]} names Further options that this grid takes.
 * @param {string[]} namesForText And those that it takes with text.
 */
export function readMap(cells, options, names, namesForText) {
  const rows = typeof cells === "string" ? cells.split("\n") : /** @type {any[]} */ (cells);
  if (!isArray(/** @type {unknown} */ (rows))) throw new TypeError(`a map is text or an array, not ${String(cells)}`);
  const isText = typeof rows[0] === "string";
  const known = [...RULES, ...names, ...(isText ? [...FOR_TEXT, ...namesForText] : [])];
  const { width, wall, costs, ...rules } = only(options, known);
  if (isArray(rows[0]?.[0])) return { rules, drawn: ofLayers(rows, width, wall, checkedCosts(costs)) };
  if (!isText) return { rules, drawn: ofValues(rows, width, wall, checkedCosts(costs)) };
  if (width !== undefined) throw new InputError("a width goes with numbers, not text");
  return { rules, text: { lines: /** @type {string[]} */ (rows), wall, costs: checkedCosts(costs) } };
}

/**
 * @param {GridRules["costs"]} costs
 * @returns {GridRules["costs"]}
 */
function checkedCosts(costs) {
  if (costs instanceof Map) return Object.fromEntries(costs);
  if (costs === undefined || typeof costs === "string" || isArray(costs) || isRecord(costs)) return costs;
  if (costs === null) return undefined;
  throw new TypeError(`costs is "values", an object or an array, not ${String(costs)}`);
}

/**
 * Draws voxels as the rows of one tall map, and parts those into layers again.
 * @param {any[]} given
 * @param {number | undefined} width
 * @param {GridRules["wall"]} wall
 * @param {GridRules["costs"]} costs
 */
function ofLayers(given, width, wall, costs) {
  /** @type {any[][]} */
  const layers = listed(given).map(listed);
  const height = layers[0].length;
  if (layers.some((rows) => rows.length !== height)) throw new InputError("the layers of the map differ in size");
  if (isArray(layers[0][0][0])) throw new InputError("a map has two dimensions or three");
  const { map, numbers } = ofValues(layers.flat(), width, wall, costs);
  const drawn = layers.map((_, layer) => map.slice(layer * height, (layer + 1) * height));
  return { map: [JSON.stringify(drawn)], format: "voxels", numbers };
}

/**
 * Redraws values in characters of our own.
 * @param {any[]} given
 * @param {number | undefined} width
 * @param {GridRules["wall"]} wall
 * @param {GridRules["costs"]} costs
 */
function ofValues(given, width, wall, costs) {
  const rows = width === undefined ? rowsOf(given) : split(given, width);
  if (wall === undefined && (costs === undefined || isArray(costs))) {
    throw new InputError("both 0 and 1 are used for walls; say which, as in { wall: 1 }");
  }
  if (typeof wall === "string" && ([...wall].length > 1 || typeof rows[0]?.[0] !== "string")) {
    throw new InputError("give the values of walls, as in { wall: [1, 2] }");
  }
  const kind = {
    hasText: rows.some((row) => row.some((value) => typeof value === "string")),
    isFloat32: given instanceof Float32Array || given[0] instanceof Float32Array,
  };
  const walls = new Set([wall ?? []].flat().map((value) => keyNamed(value, kind)));
  const isWall = (/** @type {unknown} */ value) => walls.has(keyOf(value));
  const map = rows.map((row) => row.map((value) => (isWall(value) ? "#" : ".")).join(""));
  if (costs === undefined) return { map, format: "characters", numbers: undefined };

  const values = rows.flat();
  if (isArray(costs) && costs.length !== values.length) {
    throw new InputError(`there are ${values.length} cells and ${costs.length} costs`);
  } else if (typeof costs === "string" && costs !== "values") {
    throw new InputError(`costs is "values", an object or an array, not "${costs}"`);
  }
  const entries = typeof costs === "string" || isArray(costs) ? [] : Object.entries(costs);
  const byValue = new Map(entries.map(([value, cost]) => [keyNamed(value, kind), cost]));
  const costOf = (/** @type {any} */ value, /** @type {number} */ place) =>
    isWall(value) ? 1 : isArray(costs) ? costs[place] : costs === "values" ? value : (byValue.get(keyOf(value)) ?? 1);
  return { map, format: "characters", numbers: values.map(costOf) };
}

/**
 * Makes 1, "1" and true one value.
 * @param {unknown} value
 */
const keyOf = (value) => (typeof value === "string" && !/^-?\d/.test(value) ? value : Number(value));

/** The values that become words as the keys of an object. */
const WORDS = new Map([true, false, Infinity, -Infinity, NaN, null].map((value) => [String(value), value]));

/**
 * The key of the cells that a value of `wall` or a key of `costs` names. One that no cell can hold is refused.
 * @param {any} name
 * @param {{ hasText: boolean, isFloat32: boolean }} cells
 */
function keyNamed(name, { hasText, isFloat32 }) {
  const key = keyOf(!hasText && WORDS.has(name) ? WORDS.get(name) : name);
  if (Object(name) === name || (typeof key === "string" && !hasText)) {
    throw new InputError(`no cell of this map can hold ${String(name)}`);
  }
  // 0.1 means the cells that were set to 0.1, however few of its digits they keep.
  return isFloat32 ? Math.fround(Number(key)) : key;
}

/** @param {any[]} rows */
function rowsOf(rows) {
  if (typeof rows[0] === "number") throw new InputError("cells in one array need a width");
  if (rows.some((row) => row.length !== rows[0].length)) throw new InputError("the rows of the map differ in length");
  return listed(rows).map(listed);
}

/**
 * @param {any[]} cells
 * @param {number} width
 */
function split(cells, width) {
  if (typeof cells[0] === "object") throw new InputError("a width goes with cells in one array, not with rows");
  if (!Number.isInteger(width) || width < 1 || cells.length % width !== 0) {
    throw new InputError(`${cells.length} cells do not make rows of ${width}`);
  }
  return Array.from({ length: cells.length / width }, (_, row) => [...cells.slice(row * width, (row + 1) * width)]);
}
