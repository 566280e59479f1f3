// A board of buttons that shows a text field, as the engine last read it.

import { html } from "./dom.js";
import { MAX_CELLS } from "./timeline.js";

/** @import { Problem } from "./puzzles.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The board is one stop for Tab, which returns to where it left, and the arrow keys move within it.
 * @param {string} kind
 * @param {(button: HTMLButtonElement, cell: string, place: string) => void} dress
 */
export function makeBoard(kind, dress) {
  const board = html("div", { class: `board ${kind}` });
  /** @type {HTMLButtonElement[][]} */
  let buttons = [];
  const placeOf = (/** @type {EventTarget | null} */ target) =>
    target instanceof HTMLButtonElement && board.contains(target) ? target.value.split(",").map(Number) : undefined;

  /**
   * Returns whether there are few enough cells to show.
   * @param {string[]} all
   */
  function update(all) {
    const fits = all.join("").length <= MAX_CELLS;
    const rows = fits ? all.map((row) => [...row]) : [];
    if (`${rows.map((row) => row.length)}` !== `${buttons.map((row) => row.length)}`) {
      buttons = rows.map((row, r) =>
        row.map((_, c) => html("button", { value: `${r},${c}`, tabindex: r + c ? -1 : 0 })),
      );
      board.replaceChildren(...buttons.map((row) => html("div", {}, ...row)));
    }
    rows.forEach((row, r) => row.forEach((cell, c) => dress(buttons[r][c], cell, `${r},${c}`)));
    return fits;
  }

  board.addEventListener("focusin", ({ target }) => {
    for (const button of buttons.flat()) button.tabIndex = button === target ? 0 : -1;
  });
  board.addEventListener("keydown", (event) => {
    const [place, arrow] = [placeOf(event.target), ARROWS[event.key]];
    if (!place || !arrow) return;
    event.preventDefault();
    buttons[place[0] + arrow[0]]?.[place[1] + arrow[1]]?.focus();
  });
  return { board, placeOf, update };
}

/**
 * Shows a text, in the engine's usual form, on a field's board.
 * @param {HTMLElement} control
 * @param {string} text
 */
function setReading(control, text) {
  control.dataset.reading = text;
  control.dispatchEvent(new Event("read"));
}

/** @param {Problem} problem Its map and ends go on the boards. */
export function showReading({ map = [], starts, goals }) {
  for (const [key, lines] of Object.entries({ map, start: starts, goal: goals })) {
    const control = document.getElementById(`field-${key}`);
    if (control) setReading(control, lines.join("\n"));
  }
}

/**
 * @param {Control} control
 * @param {string} text
 * @param {string} reading
 */
export function type(control, text, reading = text) {
  if (control.value === text) return;
  control.value = text;
  setReading(control, reading);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}
