// What runs in a worker: it makes one puzzle, and answers the calls of `worker.js`.
//
// It must not import `index.js`, which has a top-level `await`. Vite bundles a worker as one plain script, which cannot
// have that, and a browser drops messages while a module waits.

import { loadEngine } from "./engine.js";
import { Grid } from "./grid.js";
import { fromNode } from "./node.js";
import * as puzzles from "./puzzles.js";

/** @type {Map<string, any>} */
const CLASSES = new Map(Object.entries({ Grid, ...puzzles }));

const port = fromNode("worker_threads")?.parentPort ?? globalThis;

/** @type {Promise<any>} */
let puzzle;

/** @param {{ name?: string, module?: string, setup: unknown[] }} recipe */
async function make({ name = "", module, setup }) {
  if (module) return (await import(/* @vite-ignore */ /* webpackIgnore: true */ module)).default(...setup);
  const Class = CLASSES.get(name);
  if (!Class) throw new TypeError(`there is no puzzle ${name}`);
  await loadEngine();
  return new Class(...setup);
}

port.onmessage = async (/** @type {MessageEvent} */ { data: { recipe, method, given } }) => {
  try {
    const made = await (puzzle ??= make(recipe));
    if (!(method in made)) throw new TypeError(`the puzzle has no method ${method}`);
    if (method === "startSearch" || method === "field")
      throw new TypeError(`the result of ${method} cannot leave a worker`);
    port.postMessage({ result: await made[method](...given) });
  } catch (error) {
    // A copy of an exception keeps only its message and stack.
    const { name, reason, suggestions, lowerBound, partial } = Object(error);
    port.postMessage({ error, fields: { name, reason, suggestions, lowerBound, partial } });
  }
};
