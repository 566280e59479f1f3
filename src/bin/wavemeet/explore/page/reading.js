// Has the engine read what was typed or pasted, so that the page needs no parser of its own.

import { Refusal } from "./engine.js";

/** @import { Ask } from "./engine.js" */
/** @import { Problem } from "./puzzles.js" */

/**
 * The places of a map that hold `symbol`, as states.
 * @param {string[]} rows
 * @param {string} symbol
 */
const cellsWith = (rows, symbol) =>
  rows.flatMap((row, r) => [...row].flatMap((cell, c) => (cell === symbol ? `${r},${c}` : [])));

/**
 * A state in the form that answers use: the one level of a census of depth 0. Text that is no state is left as it is,
 * for the search to refuse.
 * @param {Problem} problem
 * @param {string} text
 * @param {Ask} ask
 */
async function usualForm({ setup }, text, ask) {
  const plain = { dead: null, dead_file: null, dead_matching: null, to_matching: null };
  try {
    const { farthest } = await ask({ ...setup, ...plain, start: text, census: true, max_depth: 0 });
    return farthest?.[0] ?? text;
  } catch (error) {
    if (error instanceof Refusal) return text;
    throw error;
  }
}

/**
 * The problem with its map and its ends as the engine reads them.
 * @param {Problem} problem
 * @param {Ask} ask
 * @returns {Promise<Problem>}
 */
export async function read(problem, ask) {
  // A word is typed as it is spelt, and its list is slow to load.
  if (problem.puzzle === "words") return problem;
  if (problem.puzzle === "grid") {
    if (!problem.setup.map) throw new Refusal("Type or paste a map.");
    const { rows = [] } = await ask({ ...problem.setup, from_cells: "S", to_cells: "GE", show_map: true });
    return { ...problem, map: rows, starts: cellsWith(rows, "S"), goals: cellsWith(rows, "G") };
  }
  const [starts, goals] = await Promise.all(
    [problem.starts, problem.goals].map((ends) => Promise.all(ends.map((end) => usualForm(problem, end, ask)))),
  );
  return { ...problem, starts, goals };
}
