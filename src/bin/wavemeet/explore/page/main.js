// Joins the parts: any change to the input goes to the address and to the engine, and the answers go on stage.

import { firstPreset, pushAddress, readAddress, VIEWS, writeAddress } from "./address.js";
import { showReading } from "./board.js";
import { setBusy } from "./busy.js";
import { barsOf } from "./chart.js";
import { byId, html, offer } from "./dom.js";
import { makeAsker, Refusal } from "./engine.js";
import { showFields, showMessages, unfoldFields } from "./form.js";
import { addLane } from "./lane.js";
import { legendItems } from "./marks.js";
import { reword } from "./messages.js";
import { makePlayer } from "./player.js";
import { verdict } from "./prose.js";
import { pose, PUZZLES } from "./puzzles.js";
import { read } from "./reading.js";
import { offerOtherPaths } from "./routes.js";
import { blame, search } from "./search.js";
import { markPresses } from "./switch-editor.js";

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
  if (chosen.puzzle !== input.puzzle) present([]);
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
  const { ask, warnings } = makeAsker(signal);
  /** @type {Run[]} */
  let runs = [];
  let error;
  try {
    problem = await read(problem, ask);
    if (signal.aborted) return;
    showReading(problem);
    runs = await Promise.all(methods.map((method) => search(problem, method, ask)));
  } catch (thrown) {
    const { message } = /** @type {Error} */ (thrown);
    const { key, text } = reword(message, input);
    error = { text, key: thrown instanceof Refusal ? (key ?? (await blame(problem, message, ask))) : undefined };
  }
  if (signal.aborted) return;
  if (error) showReading(problem);
  // The page has its own words for a map that lacks a source or a goal.
  const notes = [...warnings].filter((warning) => !warning.startsWith("no cell of"));
  showMessages(
    notes.map((note) => reword(note, input)),
    error,
  );
  const others = offerOtherPaths(problem, ask, (route) => {
    if (signal.aborted) return;
    present(
      runs.map((run) => (run.answer.status === "found" ? { ...run, route } : run)),
      others,
    );
    player.go(Infinity);
  });
  present(runs, others);
  setBusy(false);
}

/**
 * @param {Run[]} runs None, if there is no answer to show.
 * @param {HTMLElement} [others] The choice of path, for the last lane that has one.
 */
function present(runs, others) {
  markPresses(runs[0]?.route.moves ?? []);
  stage.className = ["empty", "", "pair"][runs.length];
  byId("summary").textContent = [...new Set(runs.map(verdict))].join(" / ") || "No answer";
  const views = lanes.map((lane) => lane.view());
  byId("lanes").replaceChildren();
  lanes = runs.map((run, index) => addLane(byId("lanes"), run, { onPick: player.go, others, view: views[index] }));
  tallest = Math.max(1, ...runs.flatMap(({ levels }) => (levels ? barsOf(levels) : []).map(({ count }) => count)));
  for (const lane of lanes) lane.draw(tallest);
  player.load(Math.max(0, ...runs.map(({ timeline }) => timeline.last)));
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
