// Starts a server and a headless browser, and opens pages on them.
//
// `PAGE=static` tests the static page in place of the served one, and `BROWSER=firefox` uses Firefox, not Chromium.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const BINARY = process.env.WAVEMEET ?? fileURLToPath(new URL("../../target/debug/wavemeet", import.meta.url));

export const SERVED = [BINARY, "explore"];
export const STATIC = ["node", join(import.meta.dirname, "host.js"), join(import.meta.dirname, "../../target/page")];
export const [isStatic, isFirefox] = [process.env.PAGE === "static", process.env.BROWSER === "firefox"];

/** Firefox takes these as preferences, and not for each page. So dark pages get a browser of their own. */
const preferences = (isDark) => ({
  "ui.prefersReducedMotion": 1,
  "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
});

function find(program) {
  const found = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, program))
    .find(existsSync);
  assert.ok(found, `${program} is not on PATH`);
  return found;
}

const launch = (isDark) =>
  isFirefox
    ? firefox.launch({
        executablePath: find("firefox-esr"),
        channel: "moz-firefox",
        firefoxUserPrefs: preferences(isDark),
      })
    : chromium.launch({ executablePath: find("chromium-headless-shell"), args: ["--disable-gpu", "--disable-quic"] });

/** Waits until the page has shown the answer to its latest input. */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor();

/** The command prints the page's address, and serves it. */
export async function start([program, ...words] = isStatic ? STATIC : SERVED) {
  const server = spawn(program, words, { stdio: ["ignore", "pipe", "ignore"] });
  process.on("exit", () => server.kill());
  const [address] = await once(createInterface(server.stdout), "line");
  const [browsers, contexts] = [{}, {}];
  return {
    /**
     * Opens the page for one test, which fails if the page logs an error or asks any other server for anything.
     * With reduced motion, the page shows each answer at once.
     */
    async open(test, input = {}, options = {}) {
      // A new context costs a second, and the page keeps nothing in one.
      const settings = { reducedMotion: "reduce", viewport: { width: 1360, height: 800 }, ...options };
      const isDark = isFirefox && settings.colorScheme === "dark";
      const browser = (browsers[isDark] ??= await launch(isDark));
      const context = (contexts[JSON.stringify(settings)] ??= await browser.newContext(settings));
      const page = await context.newPage();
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
      for (const browser of Object.values(browsers)) await browser.close();
      server.kill();
    },
  };
}
