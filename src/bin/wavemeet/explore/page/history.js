// Undo and redo for a map, whether it was painted or typed. The browser's own knows nothing of painting.

import { html } from "./dom.js";

/** Milliseconds without a key, after which typing is a new change. */
const PAUSE = 1000;

/**
 * @template State
 * @param {HTMLElement} text The map's text field.
 * @param {() => State} read
 * @param {(state: State) => void} write
 */
export function makeHistory(text, read, write) {
  /** @type {Record<string, State[]>} */
  const stacks = { Undo: [], Redo: [] };
  let typedAt = -Infinity;

  const buttons = Object.keys(stacks).map((name, index, names) => {
    const button = html("button", { id: name.toLowerCase(), class: "plain" }, name);
    button.addEventListener("click", () => {
      const state = stacks[name].pop();
      if (!state) return;
      stacks[names[1 - index]].push(read());
      write(state);
      refresh();
    });
    return button;
  });
  function refresh() {
    typedAt = -Infinity;
    Object.values(stacks).forEach((stack, index) => (buttons[index].ariaDisabled = `${!stack.length}`));
  }
  /** Call it before each change. */
  function save() {
    stacks.Undo.push(read());
    stacks.Redo = [];
    refresh();
  }

  text.addEventListener("beforeinput", (event) => {
    const button = buttons[["historyUndo", "historyRedo"].indexOf(event.inputType)];
    if (button) {
      event.preventDefault();
      return button.click();
    }
    if (event.timeStamp - typedAt > PAUSE || event.inputType === "insertFromPaste") save();
    typedAt = event.timeStamp;
  });
  refresh();
  return { element: html("div", { class: "history" }, ...buttons), save };
}

document.addEventListener("keydown", (event) => {
  const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
  const button = document.getElementById(key === "z" && !event.shiftKey ? "undo" : "redo");
  const isElsewhere = event.target instanceof HTMLInputElement;
  if (!button || isElsewhere || !["y", "z"].includes(key)) return;
  event.preventDefault();
  button.click();
});
