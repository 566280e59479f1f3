// Fields, the nearest state, slices, the next paths, good paths, and maps that change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GaveUp, Grid, InputError, Lock, NoPath, Space } from "wavemeet";
import { Grid as GridAlone } from "wavemeet/grid";

const YARD = ["..#.", ".#..", "...."];
const cells = (text) => text.split(" ").map((cell) => cell.split(",").map(Number));
const stairs = new Space((n) => [n + 1, n + 3].filter((next) => next < 2000));

function inSlices(search) {
  const bounds = [];
  for (;;) {
    const route = search.run({ maxStates: 100 });
    if (route) return { route, bounds };
    bounds.push(search.lowerBound);
  }
}

for (const [name, Class] of Object.entries({ Grid, GridAlone })) {
  test(`${name}: a field gives next steps and whole paths`, () => {
    const field = new Class(YARD).field([0, 3]);
    assert.deepEqual([...field.cells], [7, 8, -1, 0, 6, -1, 2, 1, 5, 4, 3, 2]);
    assert.deepEqual([...field.nextCells.slice(0, 4)], [4, 0, -1, -1]);
    assert.deepEqual(field.path([1, 2]), cells("1,2 1,3 0,3"));
    assert.deepEqual([field.nextStep([0, 3]), field.has([0, 2])], [undefined, false]);
    assert.throws(() => field.distance([0, 2]), NoPath);
    assert.throws(() => field.distance([0, 4]), InputError);
  });

  test(`${name}: walls and costs change in place`, () => {
    const grid = new Class(YARD);
    assert.equal(grid.shortestPath([0, 0], [0, 3]).distance, 7);
    grid.setWall([0, 2], false);
    grid.setCost([0, 1], 2.5);
    assert.equal(grid.shortestPath([0, 0], [0, 3]).cost, 4.5);
    for (const cell of cells("0,2 1,3")) grid.setWall(cell);
    assert.throws(() => grid.shortestPath([0, 0], [0, 3]), NoPath);
    const { gap, isGoal, path, cost } = grid.nearest([0, 0], [0, 3]);
    assert.deepEqual({ gap, isGoal, path, cost }, { gap: 2, isGoal: false, path: cells("0,0 0,1"), cost: 2.5 });
    assert.throws(() => grid.setWall([9, 9]), /outside/);
  });

  test(`${name}: slices give the answer of one go`, () => {
    const costs = Uint8Array.from({ length: 3600 }, (_, place) => (place % 7) + 1);
    const [grid, ends] = [new Class(costs, { width: 60, costs: "values" }), cells("0,0 59,59")];
    const { route, bounds } = inSlices(grid.startSearch(...ends));
    assert.ok(bounds.length > 3 && bounds.at(-1) > 0 && bounds.at(-1) <= route.cost);
    assert.deepEqual([route.cost, route.path], [grid.distance(...ends), grid.startSearch(...ends).run().path]);
    assert.throws(() => grid.startSearch(...ends, { maxCost: 9 }).run(), GaveUp);
  });

  test(`${name}: hexagons`, () => {
    const board = new Class(new Uint8Array(25), { width: 5, wall: 1, moves: "hex-odd-r" });
    assert.deepEqual(board.shortestPath([0, 0], [2, 1]).moves, cells("1,0 1,1"));
    assert.throws(() => new Class(YARD, { moves: "hex-odd-r", octile: true }), InputError);
  });
}

test("an array of three dimensions is a map of voxels", () => {
  const cave = new Grid(JSON.parse("[[[0, 1], [1, 0]], [[0, 0], [1, 0]]]"), { wall: 1 });
  assert.deepEqual(cave.shortestPath([0, 0, 0], [1, 0, 1]).moves, cells("1,0,0 0,0,1"));
  assert.deepEqual(cave.field([0, 0, 0]).path([1, 0, 1]), cells("1,0,1 1,0,0 0,0,0"));
  assert.deepEqual([...cave.distances([0, 0, 0])].at(-1), [[0, 1, 1], 4]);
  assert.throws(() => new GridAlone([[[0]]], { wall: 1 }), /voxels/);
});

test("any puzzle has the next paths, a good path and a field", () => {
  assert.deepEqual(
    stairs.topPaths(0, 4, { k: 9 }).map(({ cost }) => cost),
    [2, 2, 4],
  );
  assert.deepEqual(stairs.allStates(0, 4).sort(), [0, 1, 3, 4]);
  const good = stairs.pathWithin(0, 30, { factor: 2, heuristic: (n) => Math.floor(Math.max(30 - n, 0) / 3) });
  assert.ok(good.path.at(-1) === 30 && good.distance <= 2 * good.lowerBound);
  assert.equal(inSlices(stairs.startSearch(0, 1500)).route.distance, 500);

  const lock = new Lock({ turn: "up" });
  assert.deepEqual(lock.field("00").path("08"), ["08", "09", "00"]);
  assert.deepEqual(lock.census(undefined, { goals: ["00"], backward: true }).farthest, ["11"]);
  const clock = new Space((hour) => [(hour + 1) % 12], { predecessors: (hour) => [(hour + 11) % 12] });
  assert.deepEqual(clock.field(0).path(10), [10, 11, 0]);
});

test("an index answers, and follows a change", () => {
  const grid = new Grid(["...", "..."], { index: true });
  grid.setWall([0, 1]);
  const { distance, method } = grid.shortestPath([0, 0], [0, 2]);
  assert.deepEqual([distance, method], [4, "index"]);
});
