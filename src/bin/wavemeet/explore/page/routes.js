// The path that is shown: the answer, the way to the nearest cell, or another that the user picks.

import { html } from "./dom.js";
import { counted, figure } from "./prose.js";

/** @import { Answer, Ask } from "./engine.js" */
/** @import { Problem } from "./puzzles.js" */

/**
 * @typedef {object} Route
 * @property {string[]} path
 * @property {string[]} moves
 * @property {number} [gap] For the way to the nearest cell: the steps from its end to a goal, were there no walls.
 * @property {number} [extra] For another path: how much longer or dearer it is than the answer.
 */

const MOST_PATHS = 20;

/**
 * @param {Problem} problem
 * @param {Answer} answer
 * @param {Ask} ask
 * @returns {Promise<Route>}
 */
export async function firstRoute({ map, goals }, { status, path = [], moves = [] }, ask) {
  const isCutOff = map && goals.length && status === "unreachable";
  return (isCutOff && (await ask({ to: goals, nearest: true })).nearest) || { path, moves };
}

/**
 * A button that asks for the best paths in order, and then gives way to a menu of them.
 * @param {Problem} problem
 * @param {Ask} ask
 * @param {(route: Route) => void} onPick
 */
export function offerOtherPaths({ setup, starts, goals }, ask, onPick) {
  const button = html("button", { class: "plain" }, "Other paths");
  const element = html("span", { class: "others", "aria-live": "polite" }, button);

  /** @param {Answer} answer */
  function showMenu({ status, paths = [], path_moves: moves = [], path_lengths: lengths = [] }) {
    const isCut = status === "stopped";
    if (paths.length < 2) return element.replaceChildren(isCut ? "None found in time" : "There is no other path");
    const options = lengths.map((length, index) => {
      const size = setup.costs ? `cost ${figure(length)}` : counted(length, "move");
      return html("option", { value: index }, `Path ${index + 1}: ${size}`);
    });
    const rest = isCut || paths.length === MOST_PATHS ? "There may be more" : "There are no more";
    const menu = html("select", { "aria-label": "Path" }, ...options, html("option", { disabled: "" }, rest));
    function pick() {
      const index = menu.selectedIndex;
      onPick({ path: paths[index], moves: moves[index], extra: lengths[index] - lengths[0] });
      menu.focus();
    }
    menu.addEventListener("change", pick);
    element.replaceChildren(menu);
    pick();
  }

  button.addEventListener("click", () => {
    element.replaceChildren("Searching…");
    ask({ ...setup, from: starts, to: goals, top: MOST_PATHS }).then(showMenu, ({ message }) =>
      element.replaceChildren(message),
    );
  });
  return element;
}
