// Each argument is honoured or refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Graph, Grid, Lock, Perm, Slide, Space, Switches, Words } from "wavemeet";

const step = (n) => (n < 5 ? [n + 1] : []);
const [lock, line, grid] = [new Lock(), new Space(step), new Grid("..")];

function assertRefused(cause, calls) {
  for (const call of calls) assert.throws(call, cause, String(call));
}

test("a constructor refuses what it would not keep", () => {
  const constructors = [
    (options) => new Graph([[0, 1]], options),
    (options) => new Grid("..", options),
    (options) => new Lock(options),
    (options) => new Perm("pancake", options),
    (options) => new Slide(options),
    (options) => new Space(step, options),
    (options) => new Switches(options),
    (options) => new Words(["cat"], options),
  ];
  const strays = [{ max_depth: 1 }, { count: true }, { puzzle: "lock" }, { signal: new AbortController().signal }];
  for (const make of constructors) {
    for (const options of strays) assert.throws(() => make(options), /no option/, String(make));
    for (const options of [4, step, new Map([["wrap", true]])]) assert.throws(() => make(options), /are an object/);
  }
  assertRefused(/no option/, [
    () => new Graph([[0, 1]], { header: true }),
    () => new Grid([[..."S.G"]], { wall: "#", fromCells: "S" }),
    () => new Words(["cat"], { column: "word" }),
    () => new Words(["cat"], { list: ["dog"] }),
  ]);
  assert.equal(new Words("n,word\n1,cat\n2,cot", { column: "word" }).distance("cat", "cot"), 1);
});

test("a question refuses what belongs to another", () => {
  for (const option of [{ goals: [1] }, { until: () => true }, { heuristic: () => 0 }]) {
    assertRefused(/goes with a question that has goals/, [
      () => line.census(0, option),
      () => line.distances(0, option),
      () => line.sample(0, { at: 1, ...option }),
    ]);
  }
  assertRefused(/no option/, [
    () => lock.census("0", { toMatching: "1" }),
    () => grid.distanceField([0, 0], { goals: [[0, 1]] }),
    () => lock.distance("0", "1", { count: true }),
    () => lock.shortestPath("0", "1", { threads: 4 }),
    () => new Words(["cat", "cot"]).draw(1, { at: 1, starts: ["cat"] }),
  ]);
  assertRefused(/are an object/, [() => line.allPaths(0, 1, 5), () => lock.distance("0", "1", AbortSignal.abort())]);
  assert.throws(() => lock.distance("0", "1", { heuristic: () => 0 }), /goes with a Space/);
  assert.throws(() => new Space(step, { predecessors: true }), /function of a state/);
});

test("the entries of a Map are not taken for states or edges", () => {
  const keyed = new Space(step, { key: String });
  assertRefused(/not a Map/, [() => keyed.distance(0, 2, { dead: new Map([[1, 1]]) })]);
  assertRefused(/its neighbours/, [() => new Graph(new Map([["a", ["b", "c"]]]))]);
  assert.equal(new Graph(new Map([["a", "b"]])).distance("a", "b"), 1);
});

test("walls and costs of a grid name its cells, or are refused", () => {
  const cost = (cells, options) => new Grid(cells, options).distance([0, 0], [0, 1]);
  assert.equal(cost(Float32Array.of(0, 0.1), { width: 2, costs: { 0.1: 7 } }), 7);
  for (const costs of [{ 1: 7 }, { true: 7 }, { length: 2, 0: 1, 1: 7 }]) {
    assert.equal(cost([[false, true]], { wall: [], costs }), 7);
  }
  assert.equal(new Grid(Float32Array.of(0, 0.1), { width: 2, wall: 0.1 }).has([0, 1]), false);
  assertRefused(/can hold/, [
    () => cost([[0, 1]], { wall: (value) => value > 0 }),
    () => cost([[0, 1]], { wall: new Set([1]) }),
    () => cost([[0, 1]], { costs: { "~": 7 } }),
    () => cost([[0, 1]], { costs: { data: [1, 7], shape: [1, 2] } }),
  ]);
  assertRefused(/costs is/, [() => cost([[0, 1]], { costs: () => 7 }), () => cost("..", { costs: new Set([1, 7]) })]);
  // Costs have no shape of their own: they are one array, row by row.
  assertRefused(/2 costs|NaN/, [() => cost(["..", ".."], { costs: [Array(2).fill(1), Array(2).fill(7)] })]);
});
