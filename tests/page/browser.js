// Starts a server and a headless Chromium, and opens pages on them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY = process.env.WAVEMEET ?? fileURLToPath(new URL("../../target/debug/wavemeet", import.meta.url));

function findChromium() {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);
  assert.ok(found, "chromium is not on PATH");
  return found;
}

/** Waits until the page has shown the answer to its latest input. */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor();

/** `command` prints the page's address, and serves it. By default it is the debug build's `wavemeet explore`. */
export async function start([program, ...words] = [BINARY, "explore"]) {
  const server = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
  return {
    /**
     * Opens the page for one test, which fails if the page logs an error or asks any other server for anything.
     * With reduced motion, the page shows each answer at once.
     */
    async open(test, input = {}, options = {}) {
      const page = await browser.newPage({
        reducedMotion: "reduce",
        viewport: { width: 1360, height: 800 },
        ...options,
      });
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
      page.on("request", (request) => request.url().startsWith(address) || faults.push(request.url()));
      test.after(async () => {
        await page.close();
        assert.deepEqual(faults, []);
      });
      await page.goto(`${address}#${new URLSearchParams(input)}`);
      await settled(page);
      return page;
    },
    async stop() {
      await browser.close();
      server.kill();
    },
  };
}
