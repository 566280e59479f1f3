// Follows a pointer that is dragged over a board, and reports every cell on its way.

import { centreOf, sizeOf } from "./cells.js";

/** @typedef {number[]} Place A row and a column. */

/**
 * The places on a straight line, after `from` and up to `to`. Each shares a side with the one before, so that a wall
 * has no gap at a corner.
 * @param {Place} from
 * @param {Place} to
 */
function line([row, column], [lastRow, lastColumn]) {
  const [rows, columns] = [Math.abs(lastRow - row), Math.abs(lastColumn - column)];
  let [down, across] = [0, 0];
  return Array.from({ length: rows + columns }, () => {
    if ((down + 0.5) * columns < (across + 0.5) * rows) down++;
    else across++;
    return [row + down * Math.sign(lastRow - row), column + across * Math.sign(lastColumn - column)];
  });
}

/**
 * The place under a pointer, which may lie outside the board.
 * @param {HTMLElement} board A canvas, or rows of cells of one size.
 * @param {string[]} map
 * @param {boolean} hasHexagons
 * @param {PointerEvent} event
 */
function placeAt(board, map, hasHexagons, { x, y }) {
  const { left, top, height } = board.getBoundingClientRect();
  // A board of buttons may be narrower than its box.
  const lastCells = [...board.querySelectorAll("div:nth-child(-n + 2) > :last-child")];
  const right = Math.max(...(lastCells.length ? lastCells : [board]).map((cell) => cell.getBoundingClientRect().right));
  const row = Math.floor(((y - top) / height) * map.length);
  const across = ((x - left) / (right - left)) * sizeOf(map, hasHexagons && map.length > 1).width;
  return [row, Math.round(across - centreOf([row, 0], hasHexagons).x)];
}

/**
 * @param {HTMLElement} board
 * @param {() => string[]} read
 * @param {() => boolean} hasHexagons
 * @param {(place: Place) => void} onBegin
 * @param {(places: Place[]) => void} onMove
 */
export function followStrokes(board, read, hasHexagons, onBegin, onMove) {
  /** @type {Place | undefined} */
  let latest;
  const follow = (/** @type {PointerEvent} */ event) => (latest = placeAt(board, read(), hasHexagons(), event));
  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    board.setPointerCapture(event.pointerId);
    onBegin(follow(event));
  });
  board.addEventListener("pointermove", (event) => {
    if (latest && event.isPrimary && read().length) onMove(line(latest, follow(event)));
  });
  board.addEventListener("lostpointercapture", () => (latest = undefined));
}
