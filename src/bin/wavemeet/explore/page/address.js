// Keeps the input in the address's fragment, so that a view can be shared and Back returns to it.

import { PUZZLES } from "./puzzles.js";

/** @import { Values } from "./puzzles.js" */
/** @typedef {{ puzzle: string, view: string, values: Values }} Input */

/** @type {Record<string, string>} */
export const VIEWS = { bfs: "One-way", bidirectional: "Bidirectional", both: "Side by side", auto: "Auto" };

/** @param {string} puzzle */
export const firstPreset = (puzzle) => ({ ...Object.values(PUZZLES[puzzle].presets)[0] });

/** @returns {Input} */
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const puzzle = Object.keys(PUZZLES).find((name) => name === given.get("puzzle")) ?? "words";
  const view = Object.keys(VIEWS).find((name) => name === given.get("view")) ?? "bfs";
  const typed = [...given].filter(([name]) => PUZZLES[puzzle].fields.some(({ key }) => key === name));
  return { puzzle, view, values: typed.length ? Object.fromEntries(typed) : firstPreset(puzzle) };
}

/** @param {Input} input */
const fragment = ({ puzzle, view, values }) => `#${new URLSearchParams({ puzzle, view, ...values })}`;

/** @param {Input} input */
export const writeAddress = (input) => history.replaceState(null, "", fragment(input));

/**
 * Adds an entry to the browser's history, after saving the latest edits in the present one.
 * @param {Input} present
 * @param {Input} next
 */
export function pushAddress(present, next) {
  writeAddress(present);
  if (fragment(next) !== fragment(present)) history.pushState(null, "", fragment(next));
}
