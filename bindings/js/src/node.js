/**
 * One of Node's modules, or `undefined` in a browser. Unlike an import, it gives a bundler nothing to resolve.
 * @param {string} name
 * @returns {any}
 */
export const fromNode = (name) => /** @type {any} */ (globalThis).process?.getBuiltinModule?.(`node:${name}`);

/**
 * What wasm-bindgen needs to load the WebAssembly at an address. Node does not fetch files.
 * @param {URL} address
 */
export const moduleAt = (address) => ({ module_or_path: fromNode("fs")?.readFileSync(address) ?? address });
