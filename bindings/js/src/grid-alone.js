// `wavemeet/grid`: routes on a grid, from a small module of its own. It is a part of the `Grid` of `grid.js`.

import start, { Paused, Question, Terrain } from "../built/grid.js";
import { GaveUp, InputError, NoPath } from "./errors.js";
import { GridField } from "./field.js";
import { readMap } from "./map.js";
import { moduleAt } from "./node.js";
import { CELLS, isArray, listed, numbersOf, states } from "./notation.js";
import { only } from "./options.js";
import { Resumable, SLICE } from "./resumable.js";
import { quickRoute } from "./route.js";

export { GaveUp, InputError, NoPath };

await start(moduleAt(new URL("../built/grid_bg.wasm", import.meta.url)));

/** @import { Board, Reply } from "../built/grid.js" */
/** @import { Cell, GridRules, MapCells } from "./map.js" */
/** @import { Route } from "./puzzle.js" */

/**
 * @typedef {object} Options
 * @property {Iterable<Cell | string>} [starts] More starts. The nearest pair of ends wins.
 * @property {Iterable<Cell | string>} [goals] More goals.
 * @property {Iterable<Cell | string>} [dead] Cells that this question may not enter.
 * @property {number} [maxDepth]
 * @property {number} [maxCost]
 * @property {number} [maxStates]
 * @property {number} [maxMemory] In bytes.
 * @property {number} [timeoutMs]
 */

const LIMITS = /** @type {const} */ (["maxDepth", "maxCost", "maxStates", "maxMemory", "timeoutMs"]);
const WITHOUT_GOALS = [...LIMITS, "starts", "dead"];
const WITH_GOALS = [...WITHOUT_GOALS, "goals"];

/**
 * A map: a state is `[row, column]` from the top left, and a move is a step `[down, right]` to an open cell.
 *
 * Every question throws `InputError` on bad input and `GaveUp` at a limit. One that needs a path throws `NoPath` if it is
 * proved that there is none.
 */
export class Grid {
  /** @type {Board | undefined} */
  #board;
  #wraps;

  /**
   * @param {MapCells} cells They are copied. In text, each character is a cell.
   * @param {GridRules & { dead?: Iterable<Cell | string> }} [options]
   */
  constructor(cells, options) {
    const { rules, text, drawn } = readMap(cells, options, ["dead"], []);
    const { moves, corners, wrap, octile, fromCells, toCells, format, dead } = rules;
    if (drawn?.format === "voxels") throw new InputError('for voxels, use the Grid of "wavemeet"');
    const lines = text ? plainLines(text, format) : drawn.map;
    const costs = text ? text.costs : drawn.numbers;
    if (typeof costs === "string" && costs !== "values") {
      throw new InputError(`costs is "values", an object or an array, not "${costs}"`);
    }
    const named = typeof costs === "object" && !isArray(costs) ? Object.entries(costs) : [];
    const map = orThrow(
      () =>
        new Terrain(
          lines,
          [text?.wall ?? []].flat().map(String),
          [fromCells ?? "", toCells ?? ""].map(String),
          named.flat().map(String),
          costs === "values",
          isArray(costs) ? numbersOf(costs) : undefined,
        ),
    );
    const steps = Array.isArray(moves) ? moves.map(CELLS.write) : [moves ?? []].flat().map(String);
    if (Array.isArray(moves) && !moves.length) throw new InputError("moves: no step is given");
    const [wraps, isOctile] = [flag("wrap", wrap), flag("octile", octile)];
    this.#wraps = wraps;
    this.#board = orThrow(() => map.withRules(steps, corners, wraps, isOctile, texts(dead)));
  }

  /** How the map was read, where that was not plain. */
  warnings() {
    return this.#board?.warnings() ?? [];
  }

  /**
   * A path with the fewest moves, or where moves have costs the least cost.
   * @param {Cell | string} [start]
   * @param {Cell | string} [goal]
   * @param {Options} [options]
   * @returns {Route<Cell, Cell>}
   */
  shortestPath(start, goal, options) {
    const route = options === undefined && !this.#wraps && quickRoute(this.#native, start, goal);
    return (
      route || this.#ask((question) => this.#native.path(question), start, goal, only(options, WITH_GOALS), readRoute)
    );
  }

  /**
   * A search for a shortest path, to be `run` for some time or some states in each frame.
   * @param {Cell | string} [start]
   * @param {Cell | string} [goal]
   * @param {Omit<Options, "timeoutMs" | "maxStates">} [options]
   * @returns {Resumable<Cell, Cell>}
   */
  startSearch(start, goal, options) {
    const kept = withTexts(
      only(
        options,
        WITH_GOALS.filter((name) => !SLICE.includes(name)),
      ),
    );
    const [search, [first, last]] = [new Paused(), [start, goal].map((end) => end && CELLS.write(end))];
    const resume = (/** @type {Question} */ question) => this.#native.resume(question, search);
    return new Resumable(search, (slice) => this.#ask(resume, first, last, { ...kept, ...slice }, readRoute));
  }

  /**
   * A shortest path to a goal, or if there is none, to the reachable cell with the fewest steps to one but for walls.
   * @param {Cell | string} [start]
   * @param {Cell | string} [goal]
   * @param {Options} [options]
   * @returns {Route<Cell, Cell> & { gap: number, isGoal: boolean }}
   */
  nearest(start, goal, options) {
    const read = (/** @type {Reply} */ reply) => ({
      ...readRoute(reply),
      gap: reply.gap ?? 0,
      isGoal: reply.gap === undefined,
    });
    return this.#ask((question) => this.#native.nearest(question), start, goal, only(options, WITH_GOALS), read);
  }

  /**
   * The distance or least cost from every cell to the goals, with the next step and the path from each.
   * @param {Cell | string} [goal]
   * @param {Options} [options]
   * @returns {GridField<Cell>}
   */
  field(goal, options) {
    const width = this.#native.width;
    return this.#ask(
      (question) => this.#native.field(question, true),
      undefined,
      goal,
      only(options, WITH_GOALS),
      (reply) => {
        const cells = reply.field;
        return whole(
          reply,
          /** @type {GridField<Cell>} */ (new GridField([cells.length / width, width], cells, reply.nextCells)),
        );
      },
    );
  }

  /**
   * Makes a cell a wall, or opens it.
   * @param {Cell | string} cell
   */
  setWall(cell, isWall = true) {
    orThrow(() => this.#native.setWall(CELLS.write(cell), isWall));
  }

  /**
   * Changes what entering a cell costs. Questions then go by cost, and any cell that was given none costs 1.
   * @param {Cell | string} cell
   * @param {number} cost
   */
  setCost(cell, cost) {
    orThrow(() => this.#native.setCost(CELLS.write(cell), String(cost)));
  }

  /**
   * The fewest moves, or where moves have costs the least cost.
   * @param {Cell | string} [start]
   * @param {Cell | string} [goal]
   * @param {Options} [options]
   * @returns {number}
   */
  distance(start, goal, options) {
    return this.#ask(
      (question) => this.#native.distance(question),
      start,
      goal,
      only(options, WITH_GOALS),
      (reply) => reply.length,
    );
  }

  /**
   * The `distance` of each pair, with -1 where there is no path. The limits hold for each pair alone.
   * @param {Iterable<readonly (Cell | string)[]>} pairs
   * @param {Options} [options]
   */
  pairDistances(pairs, options) {
    const kept = withTexts(only(options, WITH_GOALS));
    return Float64Array.from(listed(pairs), (pair) => {
      if (listed(pair).length !== 2) throw new InputError(`a pair is a start and a goal, not ${pair.length} states`);
      try {
        return this.distance(pair[0], pair[1], kept);
      } catch (error) {
        if (error instanceof NoPath) return -1;
        throw error;
      }
    });
  }

  /**
   * Every next cell that is on a shortest path, in the order of their text.
   * @param {Cell | string} [start]
   * @param {Cell | string} [goal]
   * @param {Options} [options]
   * @returns {Cell[]}
   */
  hint(start, goal, options) {
    return this.#ask(
      (question) => this.#native.hint(question),
      start,
      goal,
      only(options, WITH_GOALS),
      (reply) => pairs(reply.cells).sort(),
    );
  }

  /**
   * Each cell's distance or least cost, row by row, with -1 for walls and for cells out of reach.
   * @param {Cell | string} [start]
   * @param {Omit<Options, "goals">} [options]
   * @returns {{ width: number, cells: Float64Array }}
   */
  distanceField(start, options) {
    const width = this.#native.width;
    const read = (/** @type {Reply} */ reply) => whole(reply, { width, cells: reply.field });
    return this.#ask(
      (question) => this.#native.field(question, false),
      start,
      undefined,
      only(options, WITHOUT_GOALS),
      read,
    );
  }

  /**
   * May a path end here? Not at a wall, a dead cell, or what is no cell.
   * @param {Cell | string} cell
   */
  has(cell) {
    try {
      return orThrow(() => this.#native.has(CELLS.write(cell)));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }

  /** Gives the grid's memory back now, which garbage collection would do later. */
  free() {
    this.#board?.free();
    this.#board = undefined;
  }

  get #native() {
    if (!this.#board) throw new TypeError("the puzzle has been freed");
    return this.#board;
  }

  /**
   * @template T
   * @param {(question: Question) => Reply} answer
   * @param {Cell | string | undefined} start
   * @param {Cell | string | undefined} goal
   * @param {Options} options
   * @param {(reply: Reply) => T} read
   */
  #ask(answer, start, goal, options, read) {
    const ends = (/** @type {typeof start} */ first, /** @type {Options["starts"]} */ more) =>
      texts(first === undefined ? [] : [first]).concat(texts(more));
    const [starts, goals] = [ends(start, options.starts), ends(goal, options.goals)];
    const dead = texts(options.dead);
    const [depth, cost, states, memory, time] = LIMITS.map((name) => limit(name, options[name]));
    const reply = orThrow(() => answer(new Question(starts, goals, dead, depth, cost, states, memory, time)));
    try {
      const [reason, lowerBound] = [/** @type {any} */ (reply.stopped ?? reply.proof), reply.length];
      if (reply.proof) throw new NoPath({ reason });
      if (reply.stopped && !reply.isPartial) throw new GaveUp({ reason, lowerBound });
      return read(reply);
    } finally {
      reply.free();
    }
  }
}

/**
 * The rows of a text. What may be a table is refused, since its separators would be taken for open cells.
 * @param {{ lines: string[], wall: GridRules["wall"] }} text
 * @param {string | undefined} format
 */
function plainLines({ lines, wall }, format) {
  const rows = listed(lines).map((line) => line.replace(/^\uFEFF|\r$/g, ""));
  while (rows.at(-1) === "") rows.pop();
  while (rows[0] === "") rows.shift();
  const hasSeparator = (/** @type {string} */ row) =>
    [...',;|\t[]{}()"'].some((mark) => row.includes(mark) && !String(wall).includes(mark)) ||
    /^ *[^ #]+( +[^ #]+)+ *$|^ *[^ ]( [^ ])+ *$/.test(row);
  const isIndented = rows.length > 0 && rows.every((row) => row.startsWith(" ")) && rows.join("").includes(".");
  if (format ? format !== "characters" : isIndented || (rows.length > 0 && rows.every(hasSeparator))) {
    throw new InputError(
      'this grid reads only rows of characters; say format: "characters" if these are, or use the Grid of "wavemeet"',
    );
  }
  return rows;
}

/** @param {Iterable<Cell | string> | undefined} cells */
const texts = (cells) => states(cells ?? []).map(CELLS.write);

/**
 * The options with their cells as texts, which can be read more than once.
 * @param {Options} options
 */
const withTexts = (options) => ({
  ...options,
  starts: texts(options.starts),
  goals: texts(options.goals),
  dead: texts(options.dead),
});

/**
 * @param {Reply} reply
 * @returns {Route<Cell, Cell>}
 */
function readRoute({ cells, moves, length: cost, method, visited }) {
  return {
    distance: moves.length,
    cost,
    path: pairs(cells),
    moves: moves.map(CELLS.readMove),
    method,
    visited,
    warnings: [],
  };
}

/**
 * The field, unless a limit has left some of it out.
 * @template T
 * @param {Reply} reply
 * @param {T} field
 */
function whole({ stopped }, field) {
  if (stopped) throw new GaveUp({ reason: /** @type {any} */ (stopped), partial: field });
  return field;
}

/**
 * @param {Uint32Array} numbers
 * @returns {Cell[]}
 */
const pairs = (numbers) => Array.from({ length: numbers.length / 2 }, (_, i) => [numbers[2 * i], numbers[2 * i + 1]]);

/**
 * @param {string} name
 * @param {unknown} value
 */
function flag(name, value) {
  if (typeof (value ?? false) !== "boolean") throw new InputError(`${name} takes true or false, not ${String(value)}`);
  return value === true;
}

/**
 * @param {(typeof LIMITS)[number]} name
 * @param {number | undefined} value
 */
function limit(name, value) {
  if (value === undefined || value === null || value === Infinity) return undefined;
  const needsWhole = name === "maxDepth" || name === "maxStates";
  if (typeof value === "number" && value >= 0 && (!needsWhole || Number.isInteger(value))) return value;
  throw new InputError(`${name} takes a ${needsWhole ? "whole " : ""}number, 0 or more, not ${String(value)}`);
}

/**
 * Calls the module, which throws the text of a message.
 * @template T
 * @param {() => T} call
 */
function orThrow(call) {
  try {
    return call();
  } catch (thrown) {
    throw typeof thrown === "string" ? new InputError(thrown) : thrown;
  }
}
