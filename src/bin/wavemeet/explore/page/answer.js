// The whole answer: each move and the state that it leads to, with a button that copies them.

import { html, svg } from "./dom.js";
import { face, hasBoard } from "./face.js";
import { moveInWords } from "./moves.js";

/** @import { Run } from "./search.js" */

/** How many more moves are drawn, each time the end of the list comes into view. */
const BATCH = 100;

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

/** @param {() => string} text */
function copyButton(text) {
  const button = html("button", { class: "plain", "aria-live": "polite" }, "Copy");
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
    } catch {
      button.textContent = "Cannot copy: select the moves";
    }
    setTimeout(() => (button.textContent = "Copy"), 3000);
  });
  return button;
}

/**
 * Fills a list as it is scrolled.
 * @param {HTMLElement} list
 * @param {number} count
 * @param {(index: number) => HTMLElement} makeItem
 */
function fillOnScroll(list, count, makeItem) {
  const watcher = new IntersectionObserver((seen) => seen.some((end) => end.isIntersecting) && extend(), {
    root: list,
  });
  function extend() {
    watcher.disconnect();
    const drawn = list.children.length;
    const items = Array.from({ length: Math.min(BATCH, count - drawn) }, (_, index) => makeItem(drawn + index));
    list.append(...items);
    if (list.children.length < count) watcher.observe(items[BATCH - 1]);
  }
  extend();
}

/**
 * The list of moves, or nothing if there is no move to make.
 * @param {Run} run
 * @param {HTMLElement} [others]
 */
export function listMoves({ problem, route: { path, moves, gap } }, others) {
  if (!moves.length) return [];
  const name = (/** @type {number} */ index) =>
    index ? `${index}. ${moveInWords(problem, moves[index - 1], path[index - 1])}` : "Start";
  const list = html("ol", { "aria-label": "The answer", tabindex: 0 });
  fillOnScroll(list, path.length, (index) => {
    const drawn = drawState(problem.puzzle, path[index], path[index - 1] ?? path[index], moves[index - 1]);
    return html("li", {}, html("span", {}, name(index)), drawn);
  });
  const copy = copyButton(() => path.map((state, index) => `${name(index)}: ${state}\n`).join(""));
  const title = html("h3", {}, gap ? "Moves to the nearest cell" : "Moves");
  return [html("div", { class: "moves" }, html("div", {}, title, gap ? "" : (others ?? ""), copy), list)];
}
