// The map to paint on, with its brushes.

import { makeBoard, type } from "./board.js";
import { drawMap } from "./canvas.js";
import { html, offer } from "./dom.js";
import { makeHistory } from "./history.js";
import { followStrokes } from "./stroke.js";

/** @import { Control } from "./board.js" */
/** @import { Place } from "./stroke.js" */

/** @type {Record<string, string>} */
const BRUSHES = { "#": "Wall", "~": "Mud", S: "Source", G: "Goal", ".": "Open" };

/** @param {Record<string, Control>} controls */
export function mapEditor({ map, wall, moves }) {
  const read = () => [...(map.dataset.reading?.match(/.+/g) ?? [])];
  const hasHexagons = () => moves.value.startsWith("hex");
  const { board, placeOf, update } = makeBoard("map", (button, cell, place) => {
    button.dataset.cell = cell;
    button.ariaLabel = `Cell ${place}: ${BRUSHES[cell] ?? "Open"}`;
  });
  const canvas = html("canvas", { class: "board map", role: "img", "aria-label": "The map, to paint on" });
  const hint = html("p", { class: "hint" }, "This map is too large to paint by keyboard. Edit it as text for that.");
  const large = html("div", { class: "large", hidden: "" }, canvas, hint);
  map.addEventListener("read", () => {
    board.classList.toggle("hexagons", hasHexagons());
    large.hidden = update(read());
    if (!large.hidden) drawMap(canvas, read(), hasHexagons());
  });

  let brush = "#";
  const brushes = html("div", { class: "choices", role: "group", "aria-label": "Brush" });
  const markBrush = offer(brushes, Object.entries(BRUSHES), (chosen) => markBrush((brush = chosen)));
  markBrush(brush);
  const history = makeHistory(
    map,
    () => [map.value, map.dataset.reading ?? "", wall.value],
    ([text, reading, walls]) => {
      type(map, text, reading);
      type(wall, walls);
    },
  );

  /** What the stroke in progress lays down. One that begins on the brush's own symbol rubs out. */
  let ink = "";
  /** @param {Place[]} places */
  function paint(places) {
    const rows = read();
    for (const [r, c] of places) if (rows[r]?.[c]) rows[r] = rows[r].slice(0, c) + ink + rows[r].slice(c + 1);
    // A map that is painted is written anew, with `#` for its walls.
    type(map, rows.join("\n"));
    type(wall, "");
  }
  /** @param {Place} place */
  function beginStroke([r, c]) {
    history.save();
    ink = read()[r]?.[c] === brush ? "." : brush;
    paint([[r, c]]);
  }
  for (const surface of [board, canvas]) followStrokes(surface, read, hasHexagons, beginStroke, paint);
  board.addEventListener("click", ({ target, detail }) => {
    const place = placeOf(target);
    // A click with no count comes from the keyboard.
    if (place && detail === 0) beginStroke(place);
  });
  return [brushes, board, large, history.element];
}
