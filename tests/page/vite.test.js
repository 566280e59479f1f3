// The page in `vite`, bundled with Vite's defaults from the package that `.ci/js` has installed.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "vite";
import { start } from "./browser.js";

const here = (name) => join(import.meta.dirname, name);

test("a page that imports the package and its worker builds and runs", async (t) => {
  const root = here("../../target/bundled");
  cpSync(here("vite"), root, { recursive: true });
  // The host serves its files below this path.
  await build({ root, base: "/site/", logLevel: "error" });
  const hosted = await start(["node", here("host.js"), join(root, "dist")]);
  const page = await hosted.open(t).finally(() => t.after(hosted.stop));
  assert.equal(await page.locator("#stage").innerText(), "[3,2,true]");
});
