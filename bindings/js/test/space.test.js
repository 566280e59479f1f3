import assert from "node:assert/strict";
import { test } from "node:test";
import { InputError, Space } from "wavemeet";

const addOrDouble = (n) => [n + 1, n * 2];

test("a function is a puzzle", () => {
  const space = new Space(addOrDouble);
  assert.deepEqual(space.shortestPath(1, 10).path, [1, 2, 4, 5, 10]);
  assert.deepEqual(space.shortestPath(3, undefined, { until: (n) => n % 7 === 0 }).moves, [6, 7]);
  assert.equal(space.distance(1, 10, { dead: [5] }), 5);
  assert.equal(space.check([1, 2, 4], 1, 4).optimal, true);
  assert.throws(() => space.distance(1, 0, { maxStates: 100 }), { reason: "states" });
  const both = new Space(addOrDouble, { predecessors: (n) => (n % 2 ? [n - 1] : [n - 1, n / 2]) });
  const route = both.shortestPath(1, 1e6);
  assert.deepEqual([route.distance, route.method], [25, "bidirectional"]);
});

test("objects need a key, and a heuristic guides the search", () => {
  const steps = ({ x, y }) =>
    [1, -1].flatMap((step) => [
      { x: x + step, y },
      { x, y: y + step },
    ]);
  const ends = [
    { x: 0, y: 0 },
    { x: 300, y: 400 },
  ];
  assert.throws(() => new Space(steps).distance(...ends), /need a key/);
  const heuristic = ({ x, y }) => Math.abs(300 - x) + Math.abs(400 - y);
  const route = new Space(steps, { key: JSON.stringify }).shortestPath(...ends, { heuristic });
  assert.deepEqual([route.distance, route.method, route.path.at(-1)], [700, "guided", ends[1]]);
});

test("moves may have costs", () => {
  const space = (cost) =>
    new Space(
      (n) => [
        [n + 1, 1],
        [n * 2, cost],
      ],
      { weighted: true },
    );
  assert.equal(space(2.5).distance(1, 10), 6.5);
  assert.throws(() => space(-1).distance(1, 10), InputError);
});

test("a weighted space with predecessors is searched from both ends", () => {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  let bothWays = 0;
  for (let round = 0; round < 40; round++) {
    const edges = Array.from({ length: 40 }, () => [below(12), below(12), 1 + below(round % 2 ? 9 : 1e9)]);
    const moves = (from, to) => (n) => edges.filter((edge) => edge[from] === n).map((edge) => [edge[to], edge[2]]);
    const plain = new Space(moves(0, 1), { weighted: true });
    const both = new Space(moves(0, 1), { weighted: true, predecessors: moves(1, 0) });
    for (const [goal, cost] of [...plain.distances(0)].slice(1)) {
      const route = both.shortestPath(0, goal);
      assert.deepEqual([route.cost, both.countPaths(0, goal)], [cost, plain.countPaths(0, goal)]);
      assert.equal(both.distance(0, goal, { heuristic: (n) => (n === goal ? 0 : 0.5) }), cost);
      bothWays += route.method === "bidirectional_dijkstra";
    }
  }
  assert.ok(bothWays > 200);
  const halves = (step) => (n) => [[n + step, 0.5]];
  assert.throws(() => new Space(halves(1), { weighted: true, predecessors: halves(-1) }).distance(0, 4), /whole.*0\.5/);
});

test("an exception reaches the caller as itself, and the engine goes on", () => {
  const fault = new RangeError("mine");
  const fail = () => {
    throw fault;
  };
  const asks = [
    () => new Space((n) => (n > 50 ? fail() : addOrDouble(n))).distance(1, 0),
    () => new Space(addOrDouble, { predecessors: fail }).shortestPath(1, 100),
    () => new Space(addOrDouble).distance(1, undefined, { until: fail }),
    () => new Space(addOrDouble).distance(1, 9, { heuristic: fail }),
  ];
  for (const ask of asks) assert.throws(ask, (error) => error === fault);
  assert.equal(new Space(addOrDouble).distance(1, 10), 4);
});
