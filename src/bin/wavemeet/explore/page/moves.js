// Puts the engine's names for moves into words.

import { centreOf, isHexagonal } from "./cells.js";

/** @import { Problem } from "./puzzles.js" */

/** @param {string} turn Such as `1+`, `2..3-` or `1+2`. */
function turnInWords(turn) {
  const [, first, last, sign, steps] = /^(\d+)(?:\.\.(\d+))?([+-])(\d*)$/.exec(turn) ?? [];
  if (!sign) return turn;
  const wheels = last ? `wheels ${first} to ${last}` : `wheel ${first}`;
  return `${wheels} ${sign === "+" ? "up" : "down"}${steps && ` by ${steps}`}`;
}

/** @param {string} step Rows down and columns right, such as `-2,1`. */
function stepInWords(step) {
  const [down, right] = step.split(",").map(Number);
  const isLong = Math.abs(down) > 1 || Math.abs(right) > 1;
  const part = (/** @type {number} */ cells, /** @type {string[]} */ [back, forth]) =>
    cells ? [`${isLong ? `${Math.abs(cells)} ` : ""}${cells < 0 ? back : forth}`] : [];
  return [...part(down, ["up", "down"]), ...part(right, ["left", "right"])].join(" and ");
}

/**
 * @param {string} place A row and a column, from 0.
 * @param {string} board
 */
function pressInWords(place, board) {
  const [row, column] = place.split(",").map((index) => Number(index) + 1);
  return board.includes("/") ? `press row ${row}, column ${column}` : `press switch ${column}`;
}

/** @type {Record<string, (move: string, state: string) => string>} */
const IN_WORDS = {
  words: (move) => `letter ${move.replace(":", " to ")}`,
  lock: (move) => move.split(",").map(turnInWords).join(", "),
  switches: pressInWords,
  grid: stepInWords,
  slide: (tile) => `slide ${tile}`,
};

/**
 * @param {Problem} problem
 * @param {string} move
 * @param {string} state Before the move.
 */
export function moveInWords(problem, move, state) {
  if (!isHexagonal(problem)) return IN_WORDS[problem.puzzle](move, state);
  // Between rows of hexagons, every step also goes half a cell to one side.
  const [[row], [down, right]] = [state, move].map((pair) => pair.split(",").map(Number));
  return stepInWords(`${down},${centreOf([row + down, right], true).x - centreOf([row, 0], true).x}`);
}
