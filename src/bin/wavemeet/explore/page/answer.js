// The whole answer: each move and the state that it leads to, with a button that copies them.

import { html, svg } from "./dom.js";
import { face, hasBoard } from "./face.js";
import { MOVE_IN_WORDS } from "./moves.js";

/** @import { Run } from "./search.js" */

/**
 * A state, with what the move changed marked on it.
 * @param {string} puzzle
 * @param {string} state
 * @param {string} before
 * @param {string} [move]
 */
function drawState(puzzle, state, before, move) {
  if (hasBoard(puzzle)) {
    const { width, height, parts } = face(puzzle, state, move);
    const viewBox = `${-width / 2} ${-height / 2} ${width} ${height}`;
    return svg("svg", { class: "mark", role: "img", "aria-label": state, viewBox, width, height }, ...parts);
  }
  if (puzzle === "grid") return html("code", {}, state);
  const old = [...before];
  return html("code", {}, ...[...state].map((sign, index) => (sign === old[index] ? sign : html("mark", {}, sign))));
}

/** @param {string} text */
function copyButton(text) {
  const button = html("button", { class: "plain", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Cannot copy: select the moves";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  });
  return button;
}

/**
 * The list of moves, or nothing if there is no move to make.
 * @param {Run} run
 */
export function listMoves({ problem: { puzzle }, answer: { path = [], moves = [] } }) {
  if (!moves.length) return [];
  const names = ["Start", ...moves.map((move, index) => `${index + 1}. ${MOVE_IN_WORDS[puzzle](move, path[index])}`)];
  const items = path.map((state, index) => {
    const drawn = drawState(puzzle, state, path[index - 1] ?? state, moves[index - 1]);
    return html("li", {}, html("span", {}, names[index]), drawn);
  });
  const text = path.map((state, index) => `${names[index]}: ${state}\n`).join("");
  const heading = html("div", {}, html("h3", {}, "Moves"), copyButton(text));
  return [html("div", { class: "moves" }, heading, html("ol", { "aria-label": "The answer", tabindex: 0 }, ...items))];
}
