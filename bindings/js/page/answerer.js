// The static page's engine, which runs in a worker.

import { answer } from "./wavemeet/src/index.js";

/** Those of `wavemeet explore`. */
const LIMITS = { timeout: 5, max_memory: "256M" };

export default () => ({
  /** @param {Record<string, unknown>} request */
  async answer(request) {
    const needsEnglish = request.puzzle === "words" && !request.list;
    const english = needsEnglish ? { list: (await import("./wavemeet/built/english.js")).default } : {};
    return answer({ ...request, ...english, ...LIMITS });
  },
});
