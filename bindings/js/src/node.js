/**
 * One of Node's modules, or `undefined` in a browser. Unlike an import, it gives a bundler nothing to resolve.
 * @param {string} name
 * @returns {any}
 */
export const fromNode = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(`node:${name}`);
