// Draws a state as its text, or as its board of switches or tiles.

import { svg } from "./dom.js";

/** @param {string} puzzle */
export const hasBoard = (puzzle) => puzzle === "switches" || puzzle === "slide";

/**
 * The parts of a face, centred on the origin, and its size.
 * @param {string} puzzle
 * @param {string} state
 * @param {string} [move] The switch that was pressed, or the tile that was moved, which is then marked.
 */
export function face(puzzle, state, move) {
  if (!hasBoard(puzzle)) {
    return { width: [...state].length * 8.5 + 20, height: 24, radius: 12, parts: [svg("text", {}, state)] };
  }
  const rows = state.split("/").map((row) => (puzzle === "slide" ? row.split(",") : [...row]));
  const pitch = puzzle === "slide" && rows.flat().length > 10 ? 17 : 13;
  const parts = rows.flatMap((row, r) =>
    row.flatMap((cell, c) => {
      const [x, y] = [(c - (row.length - 1) / 2) * pitch, (r - (rows.length - 1) / 2) * pitch];
      const piece =
        puzzle === "slide"
          ? svg("text", { class: "tile", x, y }, cell === "0" ? "·" : cell)
          : svg("circle", { class: cell === "1" ? "lamp on" : "lamp", cx: x, cy: y, r: 4 });
      const isMoved = move === (puzzle === "slide" ? cell : `${r},${c}`);
      return isMoved ? [svg("circle", { class: "moved", cx: x, cy: y, r: pitch / 2 + 0.5 }), piece] : [piece];
    }),
  );
  return { width: rows[0].length * pitch + 12, height: rows.length * pitch + 10, radius: 10, parts };
}
