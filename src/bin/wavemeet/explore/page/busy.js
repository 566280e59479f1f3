// Shows that a search is running, and for how long it has been.

import { byId } from "./dom.js";

/** Milliseconds between updates. A search that ends before the first shows nothing. */
const TICK = 500;

let timer = 0;

/** @param {boolean} isBusy */
export function setBusy(isBusy) {
  clearInterval(timer);
  byId("stage").ariaBusy = `${isBusy}`;
  byId("busy").hidden = true;
  // The answer on the stage is no longer that of the input, so it cannot be copied.
  byId("lanes").inert = isBusy;
  if (!isBusy) return;
  const begun = performance.now();
  timer = window.setInterval(() => {
    byId("busy").hidden = false;
    byId("elapsed").textContent = `${((performance.now() - begun) / 1000).toFixed(1)} s`;
  }, TICK);
}
