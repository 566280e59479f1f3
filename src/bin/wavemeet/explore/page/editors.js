// Editors to click and paint in. Each is a view of a text field, as the engine last read it.

import { html, offer } from "./dom.js";
import { MAX_CELLS } from "./search.js";
import { followStrokes } from "./stroke.js";

/** @import { Problem } from "./puzzles.js" */
/** @import { Place } from "./stroke.js" */
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Control */

/** @type {Record<string, string>} */
const BRUSHES = { "#": "Wall", "~": "Mud", S: "Source", G: "Goal", ".": "Open" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Keeps a board of buttons in step with a field. The board is one stop for Tab, and the arrow keys move within it.
 * @param {Control} control
 * @param {string} kind
 * @param {() => string[][]} read
 * @param {(button: HTMLButtonElement, cell: string, place: string) => void} dress
 */
function makeBoard(control, kind, read, dress) {
  const board = html("div", { class: `board ${kind}` });
  /** @type {HTMLButtonElement[][]} */
  let buttons = [];
  const placeOf = (/** @type {EventTarget | null} */ target) =>
    target instanceof HTMLButtonElement && board.contains(target) ? target.value.split(",").map(Number) : undefined;

  function update() {
    const all = read();
    const rows = all.flat().length <= MAX_CELLS ? all : [];
    if (`${rows.map((row) => row.length)}` !== `${buttons.map((row) => row.length)}`) {
      buttons = rows.map((row, r) =>
        row.map((_, c) => html("button", { value: `${r},${c}`, tabindex: r + c ? -1 : 0 })),
      );
      board.replaceChildren(...buttons.map((row) => html("div", {}, ...row)));
    }
    rows.forEach((row, r) => row.forEach((cell, c) => dress(buttons[r][c], cell, `${r},${c}`)));
  }

  board.addEventListener("keydown", (event) => {
    const [place, arrow] = [placeOf(event.target), ARROWS[event.key]];
    if (!place || !arrow) return;
    event.preventDefault();
    buttons[place[0] + arrow[0]]?.[place[1] + arrow[1]]?.focus();
  });
  control.addEventListener("read", update);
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
 */
export function type(control, text) {
  if (control.value === text) return;
  control.value = text;
  setReading(control, text);
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * @param {Control} control
 * @param {Control} start An empty goal is shown as this board with every switch off.
 */
export function switchEditor(control, start) {
  function read() {
    const text = control.dataset.reading || (start.dataset.reading ?? "").replaceAll("1", "0");
    return /^[01]+(\/[01]+)*$/.test(text) ? text.split("/").map((row) => [...row]) : [];
  }
  const { board, placeOf, update } = makeBoard(control, "switches", read, (button, cell, place) => {
    button.name = control.name;
    button.ariaLabel = `${control.name} switch ${place}`;
    button.ariaPressed = `${cell === "1"}`;
  });
  start.addEventListener("read", update);
  board.addEventListener("click", ({ target }) => {
    const [place, rows] = [placeOf(target), read()];
    if (!place) return;
    rows[place[0]][place[1]] = rows[place[0]][place[1]] === "1" ? "0" : "1";
    type(control, rows.map((row) => row.join("")).join("/"));
  });
  return [board];
}

/**
 * Numbers the start's switches in the order in which they are pressed.
 * @param {string[]} presses
 */
export function markPresses(presses) {
  for (const button of document.querySelectorAll("button[name=start]")) {
    const turns = presses.flatMap((place, index) => (place === button.getAttribute("value") ? index + 1 : []));
    button.textContent = turns.join(",");
  }
}

/**
 * @param {Control} control
 * @param {() => void} onPaint
 */
export function mapEditor(control, onPaint) {
  const read = () => (control.dataset.reading?.match(/.+/g) ?? []).map((row) => [...row]);
  const { board, placeOf } = makeBoard(control, "map", read, (button, cell, place) => {
    button.dataset.cell = cell;
    button.ariaLabel = `Cell ${place}: ${BRUSHES[cell] ?? "Open"}`;
  });
  let brush = "#";
  const brushes = html("div", { class: "choices", role: "group", "aria-label": "Brush" });
  const markBrush = offer(brushes, Object.entries(BRUSHES), (chosen) => markBrush((brush = chosen)));
  markBrush(brush);

  /** What the stroke in progress lays down. One that begins on the brush's own symbol rubs out. */
  let ink = "";
  /** @param {Place[]} places */
  function paint(places) {
    const rows = read();
    for (const [r, c] of places) if (rows[r]?.[c]) rows[r][c] = ink;
    type(control, rows.map((row) => row.join("")).join("\n"));
    onPaint();
  }
  /** @param {Place} place */
  function beginStroke([r, c]) {
    ink = read()[r]?.[c] === brush ? "." : brush;
    paint([[r, c]]);
  }
  followStrokes(board, beginStroke, paint);
  board.addEventListener("click", ({ target, detail }) => {
    const place = placeOf(target);
    // A click with no count comes from the keyboard.
    if (place && detail === 0) beginStroke(place);
  });
  return [brushes, board];
}
