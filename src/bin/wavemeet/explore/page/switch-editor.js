// The switches to click, and the size of their board.

import { makeBoard, type } from "./board.js";
import { html } from "./dom.js";

/** @import { Control } from "./board.js" */

const LONGEST_SIDE = 40;

/** @param {string} [text] */
const rowsOf = (text = "") => (/^[01]+(\/[01]+)*$/.test(text) ? text.split("/") : []);

/**
 * @param {Control} control
 * @param {Control} start An empty goal is shown as this board with every switch off.
 */
export function switchEditor(control, start) {
  const read = () => rowsOf(control.dataset.reading || start.dataset.reading?.replaceAll("1", "0"));
  const { board, placeOf, update } = makeBoard("switches", (button, cell, place) => {
    button.name = control.name;
    button.ariaLabel = `${control.name} switch ${place}`;
    button.ariaPressed = `${cell === "1"}`;
  });
  const hint = html("p", { class: "hint" });
  for (const field of new Set([control, start])) {
    field.addEventListener("read", () => (hint.textContent = update(read()) ? "" : "Too many switches to draw."));
  }
  board.addEventListener("click", ({ target }) => {
    const [place, rows] = [placeOf(target), read().map((row) => [...row])];
    if (!place) return;
    rows[place[0]][place[1]] = rows[place[0]][place[1]] === "1" ? "0" : "1";
    type(control, rows.map((row) => row.join("")).join("/"));
  });
  return [board, hint];
}

/**
 * Fields for the rows and columns. A change cuts the start and the goal, or adds switches that are off.
 * @param {Record<string, Control>} controls
 */
export function sizeEditor({ start, goal }) {
  const sides = [0, 1].map(() => html("input", { type: "number", min: 1, max: LONGEST_SIDE, required: "" }));
  start.addEventListener("read", () => {
    const rows = rowsOf(start.dataset.reading);
    for (const [index, count] of [rows.length, rows[0]?.length].entries()) {
      if (count && sides[index] !== document.activeElement) sides[index].valueAsNumber = count;
    }
  });
  function resize() {
    if (!sides.every((side) => side.checkValidity())) return;
    const [length, columns] = sides.map((side) => side.valueAsNumber);
    for (const control of goal.value ? [start, goal] : [start]) {
      const old = rowsOf(control.dataset.reading);
      type(control, Array.from({ length }, (_, r) => (old[r] ?? "").slice(0, columns).padEnd(columns, "0")).join("/"));
    }
  }
  for (const side of sides) side.addEventListener("change", resize);
  const labels = ["Rows", "Columns"].map((name, index) => html("label", {}, name, sides[index]));
  return html("div", { class: "field size" }, ...labels);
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
