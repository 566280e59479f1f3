// The puzzles on offer: their fields, their presets, and the requests that they make.

/** @import { Request } from "./engine.js" */

/** @typedef {Record<string, string>} Values What is typed in each field. */

/**
 * @typedef {object} Field
 * @property {string} key The request's key.
 * @property {string} label
 * @property {"line" | "list" | "lines" | "file" | "tiles" | "switches" | "map" | "menu"} kind A list's entries hold no
 *   spaces or commas. A file or a map goes to the engine as it is.
 * @property {string} [blank] What an empty field means.
 * @property {[value: string, label: string][]} [choices]
 */

/**
 * @typedef {object} Puzzle
 * @property {string} label
 * @property {string} rules
 * @property {Field[]} fields
 * @property {Record<string, Values>} presets
 */

/** @type {Field} */
const START = { key: "start", label: "Start", kind: "line" };
/** @type {Field} */
const GOAL = { key: "goal", label: "Goal", kind: "line" };
/** @type {Field} */
const DEAD = { key: "dead", label: "Dead ends", kind: "list", blank: "none" };

const MAZE = `S..#.......
.#.#.###.#.
.#...#...#.
.###.#.###.
...#...#...
##.#.###.#.
...#.....#.
.###.###.#.
.....#....G`;

const SOURCES = `............
.S....#.....
......#...S.
......#.....
..###.......
........##..
.........#..
....S....#..
............`;

const MARSH = `...~~~~~...
S..~~~~~..G
...~~~~~...
...~~~~....
....~~.....
....~~.#...
....~......
....~~~....`;

const HEXAGONS = `....#....
.S..#....
...##.#..
......#..
..###.#G.
......#..
.........`;

const WALLED = `S....#.....
.###.#.###.
...#...#.#.
.#.###.#G#.
.#.....###.
.#.###.....`;

/** @type {Record<string, Puzzle>} */
export const PUZZLES = {
  words: {
    label: "Words",
    rules: "Change one letter at a time. Every word after the first must be in the list.",
    fields: [
      START,
      GOAL,
      { key: "list", label: "Word list", kind: "file", blank: "built-in English" },
      { key: "column", label: "Column of words", kind: "line", blank: "only for a table" },
      DEAD,
    ],
    presets: {
      "A ladder": { start: "hit", goal: "cog", list: "hit hot dot dog lot log cog" },
      "A goal that is not in the list": { start: "hit", goal: "cog", list: "hit hot dot dog lot log" },
      "All of English": { start: "black", goal: "white" },
    },
  },
  lock: {
    label: "Lock",
    rules: "Turn a wheel one step, or several together. The lock must never show a dead end.",
    fields: [
      START,
      GOAL,
      DEAD,
      { key: "dead_matching", label: "Dead patterns", kind: "lines", blank: "none; a regex a line, such as 13" },
      { key: "to_matching", label: "Goal patterns", kind: "lines", blank: "none" },
      { key: "symbols", label: "A wheel's symbols", kind: "line", blank: "0123456789" },
      { key: "span", label: "Wheels in a turn", kind: "line", blank: "1" },
      { key: "turns", label: "Turns of your own", kind: "lines", blank: "none; one a line, such as 1 -1 0" },
      {
        key: "no_wrap",
        label: "Wheels",
        kind: "menu",
        choices: [
          ["", "Wrap round"],
          ["true", "Have end stops"],
        ],
      },
    ],
    presets: {
      "Two wheels": { start: "00", goal: "22" },
      "Dead ends force a detour": { start: "00", goal: "22", dead: "12 21 02 20" },
      "Four wheels": { start: "0000", goal: "5274" },
      "Wheels that drag their neighbours": { start: "000", goal: "121", span: "2", no_wrap: "true" },
      "Rules in place of lists": { start: "01", dead_matching: "11\n22", to_matching: "^3" },
    },
  },
  switches: {
    label: "Switches",
    rules:
      "A press flips a switch and its neighbours. Click a switch to set it. The numbers are the presses that solve it.",
    fields: [{ ...START, kind: "switches" }, { ...GOAL, kind: "switches", blank: "all off" }, DEAD],
    presets: {
      "A line of four": { start: "0110" },
      "A board of nine": { start: "111/111/111" },
      "A line that cannot be solved": { start: "10000" },
    },
  },
  grid: {
    label: "Grid",
    rules: "Step from any source to the nearest goal. A step into mud costs 5. With no goal, the wave fills the map.",
    fields: [
      { key: "map", label: "Map", kind: "map" },
      { key: "wall", label: "Wall characters", kind: "line", blank: "#" },
      {
        key: "moves",
        label: "Moves",
        kind: "menu",
        choices: [
          ["", "Four ways"],
          ["8", "Eight ways"],
          ["knight", "Knight"],
          ["hex-odd-r", "Hexagons"],
        ],
      },
    ],
    presets: {
      "A small maze": { map: MAZE },
      "Many sources": { map: SOURCES },
      "A marsh": { map: MARSH },
      Hexagons: { map: HEXAGONS, moves: "hex-odd-r" },
      "A goal out of reach": { map: WALLED },
    },
  },
  slide: {
    label: "Tiles",
    rules: "Slide a tile into the blank, which is written 0 or x. Put / or a new line between rows.",
    fields: [{ ...START, kind: "tiles" }, { ...GOAL, kind: "tiles", blank: "in order" }, DEAD],
    presets: { "Five tiles": { start: "4,1,2/5,3,0" }, "Eight tiles": { start: "7,2,4/5,0,6/8,3,1" } },
  },
};

/**
 * @typedef {object} Problem
 * @property {string} puzzle
 * @property {Request} setup Every key but the ends and the question.
 * @property {string[]} starts
 * @property {string[]} goals Empty where the puzzle's default goal applies, or there is none.
 * @property {string[]} [map] A grid has its rows and its ends once the engine has read it.
 */

/**
 * Whether every word of a list counts, however many are on a line. JSON, a table, counts or comments are for the
 * engine to read.
 * @param {string} text
 */
function isJustWords(text) {
  const cells = text.split("\n").map((line) => line.replace(/[,;\s]+$/, "").split(/[,;\t]/).length);
  const isTable = cells.length > 1 && cells.every((count) => count > 1 && count === cells[0]);
  return !isTable && !/[\d[{"#/]/.test(text);
}

/**
 * @param {string} puzzle
 * @param {Values} values
 * @returns {Problem}
 */
export function pose(puzzle, values) {
  /** @type {Request} */
  const setup = { puzzle };
  // Commas separate entries, except among tiles, whose states contain them.
  const separator = puzzle === "slide" ? /\s+/ : /[\s,]+/;
  for (const { key, kind } of PUZZLES[puzzle].fields) {
    const text = values[key]?.trim();
    if (!text || key === "start" || key === "goal") continue;
    if (kind === "file" && !values.column && isJustWords(text)) setup[key] = text.split(/[\s,;]+/);
    else if (kind === "file" || kind === "map") setup[key] = values[key].split("\n");
    else if (key === "dead" && text.startsWith("[")) setup.dead_file = text.split("\n");
    else if (kind === "list" || kind === "lines")
      setup[key] = text.split(kind === "list" ? separator : /\s*\n\s*/).filter(Boolean);
    else setup[key] = key === "no_wrap" || text;
  }
  if (puzzle === "words" && !setup.list) setup.clean = true;
  // A painted map may have no wall yet, which the engine would refuse.
  if (/^[.~SG\n]+$/.test(values.map ?? "")) setup.wall ??= "#";
  if (values.map?.includes("~")) setup.costs = "~=5";
  const [starts, goals] = [values.start, values.goal].map((text) => (text?.trim() ? [text.trim()] : []));
  return { puzzle, setup, starts, goals };
}
