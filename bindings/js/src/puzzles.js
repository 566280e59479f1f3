// The built-in puzzles, other than the grid.

import { InputError } from "./errors.js";
import { BOARDS, file, LABELS, listed, Numbering, NUMBERS, TEXT } from "./notation.js";
import { DEAD, LIMITS, only } from "./options.js";
import { Puzzle } from "./puzzle.js";
import { load } from "./requests.js";

/** @import { Dead } from "./requests.js" */

/**
 * @typedef {object} WordRules
 * @property {boolean} [edits] A move may also add or drop a letter.
 * @property {boolean} [anagrams] A move may also rearrange the letters.
 * @property {boolean} [clean] Leaves out English slurs and obscenities.
 * @property {string | Iterable<string>} [prefer] Among the shortest ladders, one that keeps to these words is given.
 * @property {boolean} [ignoreAccents]
 * @property {string} [language] Whose alphabet and rules of case apply, such as "tr".
 * @property {string | string[]} [alphabet] Further letters, such as `["lj", "nj"]`.
 * @property {"scalars" | "graphemes" | "jamo"} [letters]
 * @property {string | Iterable<string>} [exclude] Leaves these words out.
 * @property {boolean} [noNames] Skips Capitalised entries.
 * @property {string | number} [column] The column of a table, by its header or from 1.
 * @property {string} [format]
 * @property {boolean} [index] Builds an index first, and then answers far sooner.
 */

/** Those that say how to read a file's text. */
const FOR_TEXT = ["column", "format"];
const WORD_RULES = [
  "edits",
  "anagrams",
  "clean",
  "prefer",
  "exclude",
  "ignoreAccents",
  "language",
  "alphabet",
  "letters",
  "noNames",
];

/**
 * Word ladders: a move changes one letter, to a word of the list.
 * @extends {Puzzle<string, string>}
 */
export class Words extends Puzzle {
  /**
   * @param {string | Iterable<string>} words The words, or a file's text. English is in "wavemeet/english".
   * @param {WordRules & Dead<string>} [options]
   */
  constructor(words, options) {
    const { prefer, exclude, alphabet, ...rules } = only(options, [
      ...DEAD,
      ...WORD_RULES,
      "index",
      ...(typeof words === "string" ? FOR_TEXT : []),
    ]);
    if (words === undefined) throw new TypeError('give a list of words; English is in "wavemeet/english"');
    const files = { list: file(words), prefer: file(prefer), exclude: file(exclude) };
    super(load(TEXT, { ...rules, ...files, puzzle: "words", alphabet: alphabet?.toString() }));
  }

  /**
   * `size` different pairs exactly `at` moves apart, or all if there are fewer. A seed always gives the same.
   *
   * `at` may also be the least and the greatest distance. With `unique`, each pair has one shortest ladder.
   * With `common`, some shortest ladder of each pair uses only those words.
   * @param {number} size
   * @param {{ at: number | [number, number], unique?: boolean, common?: string | Iterable<string>, length?: number,
   *   seed?: number | bigint, timeoutMs?: number, signal?: AbortSignal }} options
   * @returns {[string, string][]}
   */
  draw(size, options) {
    const { common, at, ...rest } = only(options, [...LIMITS, "at", "unique", "common", "length", "seed"]);
    const question = { draw: size, at: Array.isArray(at) ? at.join("-") : at, common: file(common) };
    return this.ask([], rest, question, ({ pairs }) => pairs.map((/** @type {unknown[]} */ row) => row.slice(0, 2)));
  }
}

/**
 * @typedef {object} LockRules
 * @property {string | string[]} [symbols] A wheel's symbols in order: one string for all wheels, or one for each.
 * @property {"both" | "up"} [turn]
 * @property {number} [span] A move turns any run of up to so many adjacent wheels.
 * @property {number[][]} [turns] Your own moves: the steps of each wheel in each.
 * @property {boolean} [noWrap] The wheels have end stops.
 * @property {ArrayLike<number>} [costs] What a step of each wheel costs, or each of `turns`.
 */

/**
 * A combination lock: a state is one symbol a wheel, as in "0202", and a move turns one wheel one step.
 *
 * `sizes` instead gives the number of positions of all wheels or of each. A state is then an array of numbers from 0.
 * @template {number | number[] | undefined} [Sizes=undefined]
 * @extends {Puzzle<Sizes extends undefined ? string : number[], string>}
 */
export class Lock extends Puzzle {
  /** @param {LockRules & { sizes?: Sizes } & Dead<number[]>} [options] */
  constructor(options) {
    const names = [...DEAD, "symbols", "sizes", "turn", "span", "turns", "noWrap", "costs"];
    const { turns, costs, sizes, ...rules } = only(options, names);
    const lines = turns?.map((steps) => listed(steps).join(" "));
    const sizeList = typeof sizes === "number" ? `${sizes}` : sizes && NUMBERS.write(sizes);
    /** @type {any} */
    const notation = sizeList ? NUMBERS : TEXT;
    super(load(notation, { ...rules, puzzle: "lock", sizes: sizeList, turns: lines }, costs ?? undefined));
  }
}

/**
 * Lights Out: a state is "0110" or "010/111/010", and the default goal is all off.
 *
 * A move flips a switch and its neighbours, or else one of `masks`. With more than two `states` it adds 1 to each.
 * @extends {Puzzle<string, string>}
 */
export class Switches extends Puzzle {
  /** @param {{ masks?: Iterable<string>, wrap?: boolean, states?: number } & Dead<string>} [options] */
  constructor(options) {
    const { masks, ...rules } = only(options, [...DEAD, "masks", "wrap", "states"]);
    super(load(TEXT, { ...rules, puzzle: "switches", masks: file(masks) }));
  }
}

/**
 * Sliding tiles: a state is rows of tiles with 0 for the blank, and a move is the tile that slides.
 * @extends {Puzzle<number[][], number>}
 */
export class Slide extends Puzzle {
  /** @param {Dead<number[][]>} [options] */
  constructor(options) {
    super(load(BOARDS, { ...only(options, DEAD), puzzle: "slide" }));
  }
}

/**
 * Permutations: a move rearranges labels, `next[i] = state[move[i]]`, and the default goal is sorted or solved.
 * @extends {Puzzle<(number | string)[] | string, string>}
 */
export class Perm extends Puzzle {
  /**
   * @param {"pancake" | "lrx" | "topspin" | "cube2" | "cube3" | Record<string, any>} rules A built-in puzzle, each
   *   move's permutation by its name, or a cubing.js KPuzzle definition.
   * @param {{ only?: string[], metric?: "half" | "quarter", inverses?: boolean } & Dead<(number | string)[]>} [options]
   */
  constructor(rules, options) {
    const isWhole = typeof rules === "string" || (rules.moves && !Array.isArray(rules.moves));
    const known = only(options, [...DEAD, "only", "metric", "inverses"]);
    super(load(LABELS, { ...known, puzzle: "perm", rules: isWhole ? rules : { moves: rules } }));
  }
}

/** @param {unknown} value */
const isCollection = (value) => Array.isArray(value) || value instanceof Set || value instanceof Map;

/**
 * A graph from its edges. A move is the vertex that it reaches.
 * @template V
 * @extends {Puzzle<V, V>}
 */
export class Graph extends Puzzle {
  /**
   * @param {Iterable<readonly [V] | readonly [V, V] | readonly [V, V, number]>} edges Two vertices each, and with
   *   `weights` a cost. One vertex alone has no edge. Vertices are compared as the keys of a `Map` are.
   * @param {{ directed?: boolean, weights?: boolean, index?: boolean, dead?: Iterable<V>, allowed?: Iterable<V> }} [options]
   */
  constructor(edges, options) {
    const { weights = false, ...rules } = only(options, [
      "directed",
      "undirected",
      "weights",
      "index",
      "dead",
      "allowed",
    ]);
    if (edges instanceof Map && [...edges.values()].some((value) => isCollection(value) && !edges.has(value))) {
      throw new InputError("edges are pairs of vertices; for a Map from each vertex to its neighbours, list them");
    }
    const vertices = new Numbering((/** @type {V} */ vertex) => vertex);
    /** @type {number[]} */
    const costs = [];
    const lines = listed(edges).map((edge) => {
      const items = /** @type {any[]} */ (listed(/** @type {Iterable<unknown>} */ (edge)));
      if (items.length !== 1 && items.length !== (weights ? 3 : 2)) {
        throw new InputError(`an edge is two vertices, and with weights a cost; this has ${items.length} items`);
      }
      if (items.length === 3) costs.push(items[2]);
      return items.slice(0, 2).map(vertices.write).join(" ");
    });
    const write = (/** @type {V} */ vertex) => {
      if (!vertices.numbers.has(vertex)) throw new InputError(`the graph has no vertex ${String(vertex)}`);
      return vertices.write(vertex);
    };
    const notation = { write, read: vertices.read, readMove: vertices.read, isNumbered: true };
    // With its form and columns named, no row can be taken for anything but an edge.
    const layout = { edges: lines, format: "edges", columns: "1,2" };
    super(load(notation, { ...rules, puzzle: "graph", ...layout }, weights ? costs : undefined));
  }
}
