// `wavemeet/grid`, against the whole package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Grid as WholeGrid } from "wavemeet";
import { GaveUp, Grid, InputError, NoPath } from "wavemeet/grid";

/** Gives whole numbers below a limit. */
const seeded = (state) => (limit) => ((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) >>> 8) % limit;

/** What a call returns or throws, less what may differ. */
function outcome(call) {
  try {
    const result = call();
    return result.path ? { ...result, visited: 0, warnings: 0 } : result;
  } catch (error) {
    return { name: error.name, reason: error.reason, lowerBound: error.lowerBound, partial: error.partial };
  }
}

function randomMap(below) {
  const pick = (...choices) => choices[below(choices.length)];
  const [height, width] = [1 + below(20), 1 + below(20)];
  const values = Uint8Array.from({ length: height * width }, () => pick(0, 1, 1, 1, 2, 7));
  const cell = () => [below(height), below(width)];
  const draw = (symbols) =>
    Array.from({ length: height }, (_, row) =>
      Array.from(values.subarray(row * width, (row + 1) * width), (value) => symbols[value]).join(""),
    );
  const [cells, layout] = pick(
    [values, { width, wall: 0 }],
    [values, { width, wall: 0, costs: pick("values", { 7: 2.5 }) }],
    [draw("#......."), { wall: "#" }],
    [draw("#.S....G"), { wall: "#", fromCells: "S", toCells: "G" }],
    [draw("X.~....^").join("\r\n") + "\r\n", { wall: "X", costs: { "~": 0.1, "^": 3 } }],
  );
  const rules = {
    moves: pick(undefined, 4, 8, "knight", JSON.parse("[[0, 1], [1, 0], [-1, -1]]")),
    corners: pick(undefined, "graze", "clear"),
    wrap: below(4) === 0,
    octile: below(4) === 0,
    dead: pick(undefined, [cell()]),
  };
  const limits = () => pick({}, {}, {}, { maxDepth: below(9) }, { maxCost: below(9) }, { starts: [cell()] });
  return { cells, options: { ...layout, ...rules }, cell, asked: () => ({ dead: pick([], [cell()]), ...limits() }) };
}

test("it answers as the whole package does", () => {
  const seen = new Set();
  for (let seed = 0; seed < 300; seed++) {
    const { cells, options, cell, asked } = randomMap(seeded(seed));
    const grids = [new Grid(cells, options), new WholeGrid(cells, options)];
    const [start, goal, limits] = [cell(), cell(), asked()];
    for (const [method, ...given] of [
      ["shortestPath", start, goal, limits],
      ["distance", start, goal, limits],
      ["hint", start, goal, limits],
      ["pairDistances", [start, cell()].map((own) => [own, goal]), limits],
      ["distanceField", start, limits],
      ["has", goal],
    ]) {
      const [own, whole] = grids.map((grid) => outcome(() => grid[method](...given)));
      assert.deepEqual(own, whole, `${method}, seed ${seed}`);
      seen.add(own.name ?? own.method);
    }
  }
  for (const kind of ["NoPath", "GaveUp", "InputError", "guided"]) assert.ok(seen.has(kind), kind);
});

test("a limit is no proof that there is no path", () => {
  const grid = new Grid(new Uint8Array(250_000), { width: 500, wall: 1, moves: "knight" });
  for (const [reason, limit] of Object.entries({ states: { maxStates: 5 }, time: { timeoutMs: 0 } })) {
    const isStop = (error) => error instanceof GaveUp && error.reason === reason;
    assert.throws(() => grid.distanceField([0, 0], limit), isStop);
  }
  assert.throws(() => new Grid([".#."]).distance([0, 0], [0, 2]), NoPath);
});

test("what it cannot honour is refused", () => {
  const grid = new Grid(["..", ".."]);
  for (const bad of [
    () => new Grid("0,1\n0,0", { wall: 1 }),
    () => new Grid("0 1\n0 0", { wall: 1 }),
    () => new Grid(". #\n. ."),
    () => new Grid(["  .#", "  .."]),
    () => new Grid(["..", "."]),
    () => new Grid([".."], { format: "table" }),
    () => new Grid([".."], { costs: [1] }),
    () => new Grid([".."], { costs: [1, -1] }),
    () => new Grid([".."], { moves: 6 }),
    () => new Grid([".."], { corners: "round" }),
    () => new Grid([".."], { dead: [[5, 5]] }),
    () => grid.distance([0, 0], [2, 0]),
    () => grid.distance([0, 0]),
    () => grid.distance([0, 0], [1, 1], { maxStates: -1 }),
  ]) {
    assert.throws(bad, (error) => error instanceof InputError && !error.message.includes("--"), String(bad));
  }
  assert.throws(() => grid.distance([0, 0], [1, 1], { toMatching: "1" }), TypeError);
  assert.equal(new Grid(". #\n. .", { format: "characters" }).distance([0, 0], [1, 2]), 3);
  grid.free();
  assert.throws(() => grid.distance([0, 0], [1, 1]), /freed/);
});
