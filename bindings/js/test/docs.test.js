// Runs the examples of the manual. A line that ends in `// → TEXT` must give that text as JSON.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

const folder = process.env.WAVEMEET_DOCS ?? join(import.meta.dirname, "../../../docs");
const examples = [...readFileSync(join(folder, "javascript.md"), "utf8").matchAll(/^```js\n(.*?)^```/gms)];
const RESULT = /^(.*); \/\/ → (.*)$/gm;
const SHOW =
  "const show = (value) => console.log(JSON.stringify(value, (_, n) => typeof n === 'bigint' ? `${n}n` : n));";

test("the manual's examples give what they say", () => {
  assert.ok(examples.length > 2);
  for (const [, example] of examples) {
    const input = SHOW + example.replace(RESULT, "show($1);");
    const lines = String(execFileSync("node", ["--input-type=module"], { input, cwd: import.meta.dirname }));
    const wanted = [...example.matchAll(RESULT)].map(([, , result]) => result.replaceAll(", ", ","));
    assert.deepEqual(
      lines
        .replace(/"(\d+n)"/g, "$1")
        .trim()
        .split("\n"),
      wanted,
    );
  }
});
