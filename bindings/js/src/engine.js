// The WebAssembly module. Nothing here can be used before `loadEngine` has finished.

import start, { answer as answerJson } from "../built/native.js";
import { moduleAt } from "./node.js";

export { Loaded, Paused } from "../built/native.js";

export async function loadEngine() {
  await start(moduleAt(new URL("../built/native_bg.wasm", import.meta.url)));
}

/**
 * Answers a JSON request, as `wavemeet serve` does. It opens no file, and keeps nothing for the next request.
 * @param {Record<string, unknown>} request
 * @returns {Record<string, any>}
 */
export const answer = (request) => JSON.parse(answerJson(JSON.stringify(request)));
