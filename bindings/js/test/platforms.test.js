// Holds WebAssembly's answers against those of native builds.
//
// WAVEMEET_BINARIES has a command line for each build, one a line, such as "qemu-aarch64 wavemeet".

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { env } from "node:process";
import { test } from "node:test";
import { answer } from "wavemeet";
import { question } from "./questions.js";

const questions = Array.from({ length: Number(env.WAVEMEET_ROUNDS ?? 300) }, (_, seed) => question(seed));
const promised = (answer) => ({ ...answer, seconds: 0, visited: 0, warnings: 0 });

for (const binary of (env.WAVEMEET_BINARIES ?? "wavemeet").split("\n")) {
  test(`${binary} gives the same answers and paths`, () => {
    const input = questions.map((request) => JSON.stringify(request)).join("\n");
    const lines = String(execSync(`${binary} serve`, { input, maxBuffer: Infinity })).split("\n");
    const answers = questions.map(answer);
    answers.forEach((own, seed) => assert.deepEqual(promised(own), promised(JSON.parse(lines[seed])), `seed ${seed}`));
    assert.equal(answers.find(({ status }) => status === "error")?.message, undefined);
    assert.ok(answers.filter(({ path }) => path).length > questions.length / 8);
  });
}
