// Follows a pointer that is dragged over a board, and reports every cell on its way.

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
 * @param {HTMLElement} board Rows of cells of one size.
 * @param {PointerEvent} event
 */
function placeAt(board, { x, y }) {
  const cells = board.querySelectorAll("button");
  const [first, last] = [cells[0], cells[cells.length - 1]].map((cell) => cell.getBoundingClientRect());
  const [rows, columns] = [board.children.length, cells.length / board.children.length];
  return [
    Math.floor(((y - first.top) / (last.bottom - first.top)) * rows),
    Math.floor(((x - first.left) / (last.right - first.left)) * columns),
  ];
}

/**
 * @param {HTMLElement} board
 * @param {(place: Place) => void} onBegin
 * @param {(places: Place[]) => void} onMove
 */
export function followStrokes(board, onBegin, onMove) {
  /** @type {Place | undefined} */
  let latest;
  board.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    board.setPointerCapture(event.pointerId);
    onBegin((latest = placeAt(board, event)));
  });
  board.addEventListener("pointermove", (event) => {
    if (latest && event.isPrimary) onMove(line(latest, (latest = placeAt(board, event))));
  });
  board.addEventListener("lostpointercapture", () => (latest = undefined));
}
