// `node build.js` builds the WebAssembly modules and the English list into `built`.
// `node build.js --page FOLDER` also writes the explore page there, as static files.
// `--profile dev` builds sooner, with overflow checks, and runs slower.

import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { env } from "node:process";
import { parseArgs } from "node:util";

const TARGET = "wasm32-unknown-unknown";
const MODULES = { native: "wavemeet-js", grid: "wavemeet-js-grid" };
const LICENCES = ["LICENSE-APACHE", "LICENSE-MIT", "data/english.LICENSE", "data/offensive.LICENSE", "data/README.md"];

const here = (...names) => join(import.meta.dirname, ...names);
const inRepository = (name) => here("..", "..", name);
const cargo = (...words) => execFileSync("cargo", words, { cwd: here(), stdio: "inherit" });

function buildPackage(profile) {
  const targets = resolve(env.CARGO_TARGET_DIR ?? here("target"));
  // Each is built by itself, since cargo would otherwise give both the same features.
  for (const [name, crate] of Object.entries(MODULES)) {
    const build = ["--locked", "--target-dir", targets, "--package"];
    cargo("build", ...build, crate, "--target", TARGET, "--profile", profile);
    const module = join(targets, TARGET, profile === "dev" ? "debug" : profile, `${crate.replaceAll("-", "_")}.wasm`);
    cargo("run", ...build, "wavemeet-bindgen", "--", module, here("built"), name);
  }

  const english = readFileSync(inRepository("data/english.txt"), "utf8").trim().split(/\s+/).join(" ");
  writeFileSync(here("built/english.js"), `export default ${JSON.stringify(english)}.split(" ");\n`);
  writeFileSync(here("built/english.d.ts"), "declare const english: string[];\nexport default english;\n");
  for (const name of LICENCES) cpSync(inRepository(name), here("built/licences", basename(name)));
}

function writePage(folder) {
  const copy = (from, ...to) => cpSync(from, join(folder, ...to), { recursive: true });
  copy(inRepository("src/bin/wavemeet/explore/page"));
  // This replaces `transport.js`.
  copy(here("page"));
  for (const name of ["src", "built"]) copy(here(name), "wavemeet", name);
}

const { values } = parseArgs({
  options: { page: { type: "string" }, profile: { type: "string", default: env.WAVEMEET_PROFILE ?? "release" } },
});
buildPackage(values.profile);
if (values.page) writePage(values.page);
