// Joins the parts: any change to the input goes to the address and to the engine, and the answers go on stage.

import { firstPreset, pushAddress, readAddress, VIEWS, writeAddress } from "./address.js";
import { setBusy } from "./busy.js";
import { byId, html, offer } from "./dom.js";
import { markPresses, showReading } from "./editors.js";
import { Refusal } from "./engine.js";
import { clearMessages, showFields, showMessage, unfoldFields } from "./form.js";
import { addLane } from "./lane.js";
import { legendItems } from "./marks.js";
import { reword } from "./messages.js";
import { makePlayer } from "./player.js";
import { pose, PUZZLES } from "./puzzles.js";
import { read } from "./reading.js";
import { blame, search } from "./search.js";

/** @import { Input } from "./address.js" */
/** @import { Values } from "./puzzles.js" */
/** @import { Run } from "./search.js" */

/** Milliseconds without an edit before the search runs again. */
const TYPING_PAUSE = 200;

const stage = byId("stage");
const presetMenu = /** @type {HTMLSelectElement} */ (byId("preset"));
/** @type {Map<string, Values>} The latest input of each puzzle that has been shown. */
const kept = new Map();
let input = readAddress();
let pending = new AbortController();
/** @type {ReturnType<typeof addLane>[]} */
let lanes = [];
let tallest = 1;

const player = makePlayer((step) => lanes.forEach((lane) => lane.show(step)));
const markPuzzle = offer(
  byId("puzzles"),
  Object.entries(PUZZLES).map(([name, { label }]) => [name, label]),
  (puzzle) => navigate({ ...input, puzzle, values: kept.get(puzzle) ?? firstPreset(puzzle) }),
);
const markView = offer(byId("views"), Object.entries(VIEWS), (view) => {
  markView((input.view = view));
  searchAfter(0);
});

/** @param {Input} chosen */
function navigate(chosen) {
  pushAddress(input, chosen);
  load(chosen);
}

/** @param {Input} chosen */
function load(chosen) {
  input = chosen;
  kept.set(input.puzzle, input.values);
  const { rules, fields, presets } = PUZZLES[input.puzzle];
  markPuzzle(input.puzzle);
  markView(input.view);
  byId("rules").textContent = rules;
  const own = html("option", { value: "", hidden: "" }, "Your own");
  presetMenu.replaceChildren(own, ...Object.keys(presets).map((name) => html("option", {}, name)));
  showFields(fields, input.values, (key, value) => {
    input.values[key] = value;
    searchAfter(TYPING_PAUSE);
  });
  searchAfter(0);
}

/** @param {number} delay */
function searchAfter(delay) {
  const { fields, presets } = PUZZLES[input.puzzle];
  const isShown = (/** @type {string} */ name) =>
    fields.every(({ key }) => (presets[name][key] ?? "") === (input.values[key] ?? ""));
  presetMenu.value = Object.keys(presets).find(isShown) ?? "";
  pending.abort();
  const { signal } = (pending = new AbortController());
  player.pause();
  markPresses([]);
  setBusy(true);
  setTimeout(() => signal.aborted || runSearches(signal), delay);
}

/** @param {AbortSignal} signal */
async function runSearches(signal) {
  writeAddress(input);
  let problem = pose(input.puzzle, input.values);
  const methods = input.view === "both" ? ["bfs", "bidirectional"] : [input.view];
  try {
    problem = await read(problem, signal);
    if (signal.aborted) return;
    showReading(problem);
    const runs = await Promise.all(methods.map((method) => search(problem, method, signal)));
    if (signal.aborted) return;
    present(runs);
  } catch (error) {
    const { message } = /** @type {Error} */ (error);
    const { key: named, text } = reword(message, input);
    const key = error instanceof Refusal ? (named ?? (await blame(problem, message, signal))) : "";
    if (signal.aborted) return;
    showReading(problem);
    clearMessages();
    showMessage(key, "error", text);
    showWarnings(problem.warnings);
    stage.classList.add("stale");
  }
  setBusy(false);
}

/** @param {string[]} warnings */
function showWarnings(warnings = []) {
  for (const warning of warnings) {
    const { key = "", text } = reword(warning, input);
    showMessage(key, "warning", text);
  }
}

/** @param {Run[]} runs */
function present(runs) {
  clearMessages();
  showWarnings(runs[0].answer.warnings);
  markPresses(runs[0].answer.moves ?? []);
  stage.className = runs.length > 1 ? "pair" : "";
  byId("lanes").replaceChildren();
  lanes = runs.map((run) => addLane(byId("lanes"), run, VIEWS[run.method], player.go));
  tallest = Math.max(1, ...runs.flatMap(({ levels }) => Object.values(levels ?? {}).flat()));
  for (const lane of lanes) lane.draw(tallest);
  player.load(Math.max(...runs.map(({ timeline }) => timeline.last)));
}

presetMenu.addEventListener("change", () => {
  navigate({ ...input, values: { ...PUZZLES[input.puzzle].presets[presetMenu.value] } });
});
byId("edit").addEventListener("click", () => unfoldFields(byId("edit").ariaExpanded !== "true"));
addEventListener("hashchange", () => load(readAddress()));
addEventListener("resize", () => {
  if (lanes.filter((lane) => lane.draw(tallest)).length) player.refresh();
});
byId("legend").append(...legendItems());
load(input);
