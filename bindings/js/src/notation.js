// Turns states into the text that requests hold, and the text of answers back again.

/**
 * @template S, M
 * @typedef {object} Notation
 * @property {(state: any) => string} write
 * @property {(text: string) => S} read
 * @property {(name: string) => M} readMove
 * @property {boolean} [isNumbered] Is a state's text only a number that it was given?
 */

/** @param {string} text */
const same = (text) => text;

/**
 * Writes numbers or labels with commas between them. Text is taken as it is.
 * @param {any} items
 */
const joined = (items) => (typeof items === "string" ? items : states(items).join(","));

/** @type {Notation<string, string>} */
export const TEXT = {
  write(state) {
    if (typeof state !== "string") throw new TypeError(`a state of this puzzle is a string, not ${String(state)}`);
    return state;
  },
  read: same,
  readMove: same,
};

/**
 * @param {string} text
 * @returns {any} Two numbers, or three for a voxel.
 */
function readCell(text) {
  const comma = text.indexOf(",");
  return text.includes(",", comma + 1) ? text.split(",").map(Number) : [+text.slice(0, comma), +text.slice(comma + 1)];
}

/** @type {Notation<any, any>} */
export const CELLS = { write: joined, read: readCell, readMove: readCell };

/** @type {Notation<number[], string>} */
export const NUMBERS = { write: joined, read: (text) => text.split(",").map(Number), readMove: same };

/** @type {Notation<number[][], number>} */
export const BOARDS = {
  write(rows) {
    if (typeof rows === "string") return rows;
    const texts = states(rows).map(joined);
    return texts.length === 1 ? `[[${texts[0]}]]` : texts.join("/");
  },
  read: (text) => (text[0] === "[" ? JSON.parse(text) : text.split("/").map((row) => row.split(",").map(Number))),
  readMove: Number,
};

/** @type {Notation<(number | string)[] | string, string>} The pieces of a cube have orientations, and stay text. */
export const LABELS = {
  write: joined,
  read: (text) =>
    text.includes(":") ? text : text.split(",").map((label) => (`${+label}` === label ? +label : label)),
  readMove: same,
};

/**
 * Numbers values in the order in which they are met. A move is named by the state that it reaches.
 * @template S
 */
export class Numbering {
  isNumbered = true;
  /** @type {S[]} */
  states = [];
  /** @type {Map<unknown, number>} */
  numbers = new Map();

  /** @param {(state: S) => unknown} key Equal for equal states, as the keys of a `Map` are. */
  constructor(key) {
    this.key = key;
  }

  /** @param {S} state */
  number(state) {
    const key = this.key(state);
    let number = this.numbers.get(key);
    if (number === undefined) this.numbers.set(key, (number = this.states.push(state) - 1));
    return number;
  }

  write = (/** @type {S} */ state) => String(this.number(state));
  read = (/** @type {string} */ text) => this.states[+text];
  readMove = this.read;
}

/**
 * The items of a collection. A string is refused, since it would be taken for its letters.
 * @template T
 * @param {Iterable<T>} items
 */
export function listed(items) {
  if (typeof items === "string" || !items?.[Symbol.iterator]) {
    throw new TypeError(`an array is needed here, not ${typeof items === "string" ? `"${items}"` : String(items)}`);
  }
  return [...items];
}

/**
 * The states of a collection. A `Map` is refused too, since each of its entries would be taken for a state.
 * @template T
 * @param {Iterable<T>} items
 */
export function states(items) {
  if (items instanceof Map) throw new TypeError("an array is needed here, not a Map; give its keys or its values");
  return listed(items);
}

/**
 * Is it an array, a typed array or the like?
 * @param {any} value
 * @returns {value is ArrayLike<number>}
 */
export const isArray = (value) => typeof value === "object" && Number.isInteger(value?.length);

/**
 * Costs for the module. Whatever is no number becomes NaN, which it refuses.
 * @param {ArrayLike<unknown>} costs
 */
export const numbersOf = (costs) => Float64Array.from(costs, (cost) => (typeof cost === "number" ? cost : NaN));

/**
 * A file for a request. A string is the file's text. Items become one JSON array, so that none is taken for a header.
 * @param {string | Iterable<string> | undefined} content
 */
export function file(content) {
  if (content === undefined) return undefined;
  if (typeof content === "string") return content.split("\n");
  const items = listed(content).map(TEXT.write);
  return items.length > 0 ? [JSON.stringify(items)] : [];
}
