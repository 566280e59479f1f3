// Puzzles that answer in a worker, so that a long search neither freezes a page nor has to finish.
//
// A search never returns to its event loop, so only ending the worker can stop it. The next question starts another.

import { GaveUp, InputError, NoPath } from "./errors.js";
import { fromNode } from "./node.js";

export { GaveUp, InputError, NoPath };

/** @import * as wavemeet from "./index.js" */
/** @typedef {Pick<typeof wavemeet, "Graph" | "Grid" | "Lock" | "Perm" | "Slide" | "Switches" | "Words">} Classes */

/**
 * @template P
 * @typedef {{ [K in keyof P]: P[K] extends (...given: infer A) => infer R ? (...given: A) => Promise<R> : never }} Remote
 */

/**
 * @typedef {object} Call
 * @property {{ method: string, given: unknown[] }} message
 * @property {(result: unknown) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/**
 * A built-in puzzle in a worker, by its class's name and its constructor's arguments. Its methods return promises,
 * and the option `signal` stops them.
 *
 * Given a URL, it is the puzzle that the module's default export makes from the arguments, such as a `Space`.
 * @type {{
 *   <Name extends keyof Classes>(name: Name, ...setup: ConstructorParameters<Classes[Name]>):
 *     Remote<InstanceType<Classes[Name]>>;
 *   <P = any>(module: URL, ...setup: unknown[]): Remote<P>;
 * }}
 */
export const inWorker = (/** @type {string | URL} */ source, /** @type {unknown[]} */ ...setup) => {
  const queue = new Queue(structuredClone({ [source instanceof URL ? "module" : "name"]: String(source), setup }));
  return new Proxy(/** @type {any} */ ({}), {
    get(_, method) {
      // An object that had `then` would be taken for a promise.
      if (method === "then" || typeof method === "symbol") return undefined;
      if (method === "free") return async () => queue.close();
      return (/** @type {unknown[]} */ ...given) => queue.call(method, given);
    },
  });
};

/** @param {any} options */
const hasSignal = (options) => options?.signal instanceof AbortSignal;

/** The calls to one puzzle. The first is the one that is running. */
class Queue {
  /** @type {Call[]} */
  #calls = [];
  /** @type {any} */
  #worker;
  #recipe;

  /** @param {object} recipe How the worker makes its puzzle. */
  constructor(recipe) {
    this.#recipe = recipe;
  }

  /**
   * @param {string} method
   * @param {any[]} given
   */
  async call(method, given) {
    /** @type {AbortSignal | undefined} */
    const signal = given.find(hasSignal)?.signal;
    signal?.throwIfAborted();
    // This copy fails here, for this call alone, on what cannot be sent.
    const sent = structuredClone(given.map((value) => (hasSignal(value) ? { ...value, signal: undefined } : value)));
    let abort = () => {};
    return new Promise((resolve, reject) => {
      const call = { message: { method, given: sent }, resolve, reject };
      signal?.addEventListener("abort", (abort = () => this.#fail(call, signal.reason)));
      if (this.#calls.push(call) === 1) this.#sendNext();
    }).finally(() => signal?.removeEventListener("abort", abort));
  }

  close() {
    for (const call of this.#calls.splice(0)) call.reject(new DOMException("the puzzle was freed", "AbortError"));
    this.#endWorker();
  }

  /**
   * @param {Call} call
   * @param {unknown} error
   */
  #fail(call, error) {
    const place = this.#calls.indexOf(call);
    if (place < 0) return;
    this.#calls.splice(place, 1)[0].reject(error);
    if (place > 0) return;
    this.#endWorker();
    this.#sendNext();
  }

  #endWorker() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #sendNext() {
    const [call] = this.#calls;
    // In Node, an idle worker must not keep the program running.
    if (!call) return this.#worker?.unref?.();
    const recipe = this.#worker ? undefined : this.#recipe;
    this.#worker ??= this.#startWorker();
    this.#worker.ref?.();
    this.#worker.postMessage({ ...call.message, recipe });
  }

  #startWorker() {
    const threads = fromNode("worker_threads");
    // Bundlers find a worker's file only where it is written in just this way.
    const worker = threads
      ? new threads.Worker(new URL("./remote.js", import.meta.url), { execArgv: [] })
      : new Worker(new URL("./remote.js", import.meta.url), { type: "module" });
    const receive = (/** @type {any} */ reply) => {
      if (worker !== this.#worker) return;
      const call = this.#calls.shift();
      if ("result" in reply) call?.resolve(reply.result);
      else call?.reject(revived(reply));
      this.#sendNext();
    };
    const crash = (/** @type {any} */ { message = "it did not load" }) => {
      if (worker === this.#worker) this.#fail(this.#calls[0], new Error(`the worker failed: ${message}`));
    };
    if (threads) return worker.on("message", receive).on("error", crash);
    return Object.assign(worker, {
      onmessage: (/** @type {MessageEvent} */ { data }) => receive(data),
      onerror: crash,
    });
  }
}

/**
 * An exception that crossed from the worker, with its class and fields again.
 * @param {{ error: any, fields: any }} reply
 */
function revived({ error, fields }) {
  if (fields.name === "NoPath") return new NoPath(fields);
  if (fields.name === "GaveUp") return new GaveUp(fields);
  return fields.name === "InputError" ? new InputError(error.message) : error;
}
