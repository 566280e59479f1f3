// Sends a request to the engine in a worker, where the served page would send it to `wavemeet explore`.

import { inWorker } from "./wavemeet/src/worker.js";

const engine = inWorker(new URL("answerer.js", import.meta.url));

/**
 * @param {Record<string, unknown>} request
 * @param {AbortSignal} signal
 * @returns {Promise<unknown>} The answer.
 */
export const send = (request, signal) => engine.answer(request, { signal });
