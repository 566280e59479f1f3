// Times the JavaScript package against PathFinding.js and against the native binary. Both must be built for release.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import PF from "pathfinding";
import { Grid, Lock } from "../../../bindings/js/src/index.js";

const inRepository = (...names) => join(import.meta.dirname, "../../..", ...names);

let seed = 1;
const below = (limit) => Math.floor(((seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff) * limit);

function timed(work) {
  const started = performance.now();
  return { result: work(), ms: performance.now() - started };
}

const bestOf = (runs, run) => Array.from({ length: runs }, run).reduce((a, b) => (a.ms <= b.ms ? a : b));
const report = (work, ours, peer, theirs) =>
  console.log(`${work}: ${ours.toFixed(1)} ms, ${peer} ${theirs.toFixed(1)} ms, ${(theirs / ours).toFixed(2)}×`);

const FINDERS = {
  AStarFinder: () => new PF.AStarFinder(),
  BiAStarFinder: () => new PF.BiAStarFinder(),
  BreadthFirstFinder: () => new PF.BreadthFirstFinder(),
  BiBreadthFirstFinder: () => new PF.BiBreadthFirstFinder(),
  JumpPointFinder: () => new PF.JumpPointFinder({ diagonalMovement: PF.DiagonalMovement.Never }),
};

/** The peer needs a fresh grid for each search, and that is not timed. A finder with any longer route is not exact. */
function routes(side, count, hasDoors = false) {
  const cells = Uint8Array.from({ length: side * side }, () => below(4) === 0);
  const grid = new Grid(cells, { width: side, wall: 1 });
  const cell = () => [below(side), below(side)];
  const pairs = [];
  while (pairs.length < count) pairs.push(...[[cell(), cell()]].filter((pair) => grid.pairDistances([pair])[0] > 0));
  // A door is shut for one route, which it must not cut off.
  const doors = pairs.map((pair) => {
    while (hasDoors) {
      const door = cell();
      if (grid.has(door) && grid.pairDistances([pair], { dead: [door] })[0] > 0) return door;
    }
  });
  const route = (pair, place) => {
    if (doors[place]) grid.setWall(doors[place]);
    const { path } = grid.shortestPath(...pair);
    if (doors[place]) grid.setWall(doors[place], false);
    return path.length;
  };
  const runs = side > 128 ? 3 : 10;
  const ours = bestOf(runs, () => timed(() => pairs.map(route)));

  const rows = Array.from({ length: side }, (_, row) => [...cells.subarray(row * side, (row + 1) * side)]);
  const race = (finder) => {
    const times = pairs.map(([start, goal], place) => {
      const fresh = new PF.Grid(rows);
      if (doors[place]) fresh.setWalkableAt(doors[place][1], doors[place][0], false);
      return timed(() => finder.findPath(start[1], start[0], goal[1], goal[0], fresh).length);
    });
    return { result: times.map(({ result }) => result), ms: times.reduce((sum, { ms }) => sum + ms, 0) };
  };
  const theirs = Object.entries(FINDERS).map(([name, make]) => ({ name, ...bestOf(runs, () => race(make())) }));
  assert.deepEqual(ours.result, theirs.find(({ name }) => name === "BreadthFirstFinder").result);
  const [fastest] = theirs.filter(({ result }) => `${result}` === `${ours.result}`).sort((a, b) => a.ms - b.ms);
  report(
    `${count} routes on ${side} × ${side}, a quarter walls${hasDoors ? ", one new" : ""}`,
    ours.ms,
    fastest.name,
    fastest.ms,
  );
}

/** Both times are of the search alone. */
function census(wheels) {
  const start = "0".repeat(wheels);
  const dead = Array.from({ length: 10_000 }, () => String(1 + below(10 ** wheels - 1)).padStart(wheels, "0"));
  const ours = bestOf(5, () => timed(() => new Lock().census(start, { dead, method: "bfs" }).levels));
  const input = JSON.stringify({ puzzle: "lock", start, dead, census: true, method: "bfs", threads: 1 });
  const native = bestOf(5, () => {
    const answer = JSON.parse(execFileSync(inRepository("target/release/wavemeet"), ["serve"], { input }));
    return { result: answer.levels.map(BigInt), ms: answer.seconds * 1000 };
  });
  assert.deepEqual(ours.result, native.result);
  report(`census of ${wheels} wheels`, ours.ms, "native on one thread", native.ms);
}

function download(what, files) {
  const bytes = files.map((file) => readFileSync(inRepository("bindings/js", file)));
  const kB = (compress) => Math.round(bytes.reduce((sum, own) => sum + compress(own).length, 0) / 1000);
  console.log(`${what}: ${kB(brotliCompressSync)} kB with Brotli, ${kB(gzipSync)} kB with gzip`);
}

routes(32, 1000);
routes(128, 200);
routes(512, 30);
routes(32, 1000, true);
routes(128, 200, true);
census(8);
const sources = readdirSync(inRepository("bindings/js/src")).map((name) => `src/${name}`);
download("the package", ["built/native_bg.wasm", "built/native.js", ...sources]);
download("grids alone", [
  "built/grid_bg.wasm",
  "built/grid.js",
  ...sources.filter((name) => !/puzzle|worker|remote|space|rules/.test(name)),
]);
download("English", ["built/english.js"]);
