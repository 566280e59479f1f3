// Paths are from the repository's root, where `npm run lint` runs ESLint.

import js from "@eslint/js";
import globals from "globals";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

const FOR_NODE = ["tests/page/*.js", "bindings/js/*.js", "bindings/js/test/*.js", "benches/peers/node/*.js"];

export default [
  { ignores: ["bindings/js/built", "bindings/js/target"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property, message: "Use dom.js." }))],
    },
  },
  { files: FOR_NODE, languageOptions: { globals: globals.node } },
];
