import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, GaveUp, Graph, Grid, InputError, Lock, NoPath, Perm, Slide, Switches, Words } from "wavemeet";
import english from "wavemeet/english";

test("each puzzle takes and gives states in its own form", () => {
  const routes = [
    [new Words(["hot", "dot", "dog"]).shortestPath("hot", "dog"), ["hot", "dot", "dog"], ["1:d", "3:g"]],
    [new Lock({ dead: ["01"] }).shortestPath("00", "11"), ["00", "10", "11"], ["1+", "2+"]],
    [new Lock({ sizes: [3, 40] }).shortestPath([0, 0], [0, 39]), JSON.parse("[[0, 0], [0, 39]]"), ["2-"]],
    [new Lock({ allowed: ["00", "01", "11"] }).shortestPath("00", "11"), ["00", "01", "11"], ["2+", "1+"]],
    [new Switches().shortestPath("11/10"), ["11/10", "00/00"], ["0,0"]],
    [new Slide().shortestPath("1,2/0,3"), JSON.parse("[[[1, 2], [0, 3]], [[1, 2], [3, 0]]]"), [3]],
    [new Perm({ left: [1, 2, 0] }).shortestPath([2, 0, 1]), JSON.parse("[[2, 0, 1], [0, 1, 2]]"), ["left"]],
    [new Graph([[1, "1"]]).shortestPath("1", 1), ["1", 1], [1]],
    [
      new Grid(".#\n..").shortestPath([0, 0], [1, 1]),
      JSON.parse("[[0, 0], [1, 0], [1, 1]]"),
      JSON.parse("[[1,0],[0,1]]"),
    ],
  ];
  for (const [route, path, moves] of routes) assert.deepEqual([route.path, route.moves], [path, moves]);
});

test("every question has its method", () => {
  const lock = new Lock({ dead: ["01"] });
  assert.equal(lock.distance("00", "02"), 4);
  assert.deepEqual([...lock.pairDistances(["00 02".split(" "), "00 01".split(" ")])], [4, -1]);
  assert.deepEqual(lock.allPaths("00", "99", { limit: 1 }).count, 2n);
  assert.deepEqual(lock.hint("00", "99"), ["09", "90"]);
  assert.deepEqual(lock.check(["00", "11"], "00", "11"), { legal: false, optimal: false, distance: 2, step: 1 });
  assert.deepEqual([...new Lock({ symbols: "3210", turn: "up" }).distances("3").keys()], ["3", "2", "1", "0"]);
  assert.deepEqual(lock.sample("00", { at: 10, size: 3, seed: 2n ** 60n }), ["55"]);
  assert.deepEqual([lock.neighbours("00"), lock.neighbours("01")], [["09", "10", "90"], []]);
  assert.deepEqual([lock.has("00"), lock.has("01"), lock.has("x")], [true, false, false]);
  assert.equal(answer({ puzzle: "lock", start: "0", goal: "5" }).distance, 5);
  lock.free();
  assert.throws(() => lock.distance("0", "1"), /freed/);
});

test("counts are exact at any size", () => {
  assert.equal(new Lock().census("0".repeat(100)).states, 10n ** 100n);
  assert.equal(new Lock().countPaths("0".repeat(25), "1".repeat(25)), 15511210043330985984000000n);
});

test("English is a module of its own", () => {
  const words = new Words(english, { clean: true });
  const [[start, goal]] = words.draw(1, { at: 6, seed: 3 });
  assert.deepEqual([words.distance("cold", "warm"), words.distance(start, goal)], [4, 6]);
  const own = new Words(["ljut", "put", "pat", "pot"], { alphabet: ["lj", "nj"], exclude: ["pot"] });
  assert.equal(own.draw(9, { at: [1, 2], unique: true }).length, 3);
  assert.match(answer({ puzzle: "words", start: "cold", goal: "warm" }).message, /no English list/);
});

test("a grid is the same from text, rows or a typed array", () => {
  const grids = [
    new Grid([".#.", "..."]),
    new Grid(Uint8Array.of(0, 1, 0, 0, 0, 0), { width: 3, wall: 1 }),
    new Grid(JSON.parse("[[true, false, true], [true, true, true]]"), { wall: false }),
    new Grid([[..." # "], [..."   "]], { wall: "#" }),
  ];
  const field = { width: 3, cells: Float64Array.of(0, -1, 4, 1, 2, 3) };
  for (const grid of grids) assert.deepEqual(grid.distanceField([0, 0]), field);
  assert.deepEqual([...grids[0].distances([0, 0])].at(-1), [[0, 2], 4]);
});

test("moves may have costs", () => {
  const cells = Float32Array.of(1, 9, 1, 1.5, 1, 1);
  const grids = [
    new Grid(cells, { width: 3, costs: "values" }),
    new Grid(cells, { width: 3, costs: { 9: 9, 1.5: 1.5 } }),
    new Grid(cells, { width: 3, costs: new Map().set(9, 9).set(1.5, 1.5) }),
    new Grid([".~.", "+.."], { costs: { "~": 9, "+": 1.5 } }),
    new Grid(["...", "..."], { costs: cells }),
  ];
  for (const grid of grids) assert.equal(grid.distance([0, 0], [0, 2]), 4.5);
  const roads = new Graph(JSON.parse('[["a", "b", 5], ["a", "c", 1], ["c", "b", 2]]'), { weights: true });
  assert.deepEqual([roads.distance("a", "b"), new Lock({ costs: [1, 5] }).distance("00", "21")], [3, 7]);
});

test("no path, giving up and bad input are three exceptions", () => {
  const lock = new Lock();
  assert.throws(() => new Words(["cat"]).distance("cat", "cot"), NoPath);
  assert.throws(() => lock.distance("00", "55", { maxDepth: 3 }), { name: "GaveUp", reason: "depth" });
  assert.throws(
    () => lock.census("0000", { maxDepth: 2 }),
    (error) => error instanceof GaveUp && String(error.partial.levels) === "1,8,32",
  );
  for (const [bad, kind, cause] of [
    [() => lock.distance("0x", "00"), InputError, /x/],
    [() => lock.distance("0", "1", { maxDepth: -1 }), InputError, /maxDepth/],
    [() => lock.distance("0", "1", { timeout: 5000 }), TypeError, /no option timeout/],
    [() => lock.distance("0", "1", { dead: "2" }), TypeError, /array/],
    [() => lock.distance(0, 1), TypeError, /string/],
    [() => lock.distance("0", "1", { timeoutMs: "5s" }), TypeError, /number/],
    [() => lock.distance("0", undefined, { goal: "1" }), TypeError, /no option goal/],
    [() => lock.allPaths("0", "1", 10), TypeError, /object/],
    [() => new Lock({ maxDepth: 3 }), TypeError, /goes with a question/],
    [() => new Lock({ costs: [-1] }), InputError, /-1/],
    [() => new Lock({ costs: [null] }), InputError, /NaN/],
    [() => new Grid([[0, 1]], { wall: "#" }), InputError, /values of walls/],
    [() => new Grid("....", { width: 2 }), InputError, /width/],
    [() => new Graph([[5, 1]]).distance(5, undefined, { toMatching: "1" }), TypeError, /no text/],
    [() => new Grid([0, 1], { width: 2 }), InputError, /wall/],
    [() => new Grid([0, 1, 0], { width: 2, wall: 1 }), InputError, /rows of 2/],
    [() => new Grid([[0, 1], [0]], { wall: 1 }), InputError, /differ in length/],
    [() => new Graph([["a", "b"]]).distance("a", "c"), InputError, /no vertex c/],
  ]) {
    assert.throws(bad, (error) => error instanceof kind && cause.test(error.message), String(bad));
  }
});

test("the clock runs, and a space too large for 32-bit addresses stops for memory", () => {
  const cube = new Perm("cube3");
  assert.throws(() => cube.census(undefined, { timeoutMs: 20 }), { reason: "time" });
  for (const wheels of [10, 11, 12, 13, 19]) {
    const options = { method: "bfs", maxMemory: "16M" };
    assert.throws(() => new Lock().census("0".repeat(wheels), options), { reason: "memory" });
  }
  assert.throws(() => new Lock().distances("0".repeat(12), { maxMemory: "16M" }), { reason: "memory" });
  assert.equal(new Lock().distance("0".repeat(12), "09".repeat(6), { maxMemory: "64G", method: "bidirectional" }), 6);
});
