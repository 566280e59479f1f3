import assert from "node:assert/strict";
import { test } from "node:test";
import { GaveUp, InputError, inWorker, NoPath } from "wavemeet/worker";

test("a puzzle in a worker answers, and its exceptions keep their classes", async () => {
  const lock = inWorker("Lock", { dead: ["01"] });
  assert.deepEqual(await Promise.all([lock.distance("00", "02"), lock.countPaths("00", "99")]), [4, 2n]);
  await assert.rejects(lock.distance("00", "01"), NoPath);
  await assert.rejects(lock.distance("00", "0x"), InputError);
  await assert.rejects(
    lock.census("00", { maxDepth: 1 }),
    (error) => error instanceof GaveUp && !!error.partial.levels,
  );
  await assert.rejects(lock.distance("00", "11", { until: () => true }), { name: "DataCloneError" });
  await assert.rejects(inWorker("Grid", [0], { width: 1 }).has([0, 0]), InputError);
  await assert.rejects(inWorker("Cube").has(""), /no puzzle Cube/);
});

test("a signal stops its own question, whether that is running or waiting", async () => {
  const counter = inWorker(new URL("counter.js", import.meta.url), 2);
  assert.equal(await counter.distance(0, 2), 1);
  const [running, waiting] = [new AbortController(), new AbortController()];
  const endless = [running, waiting].map(({ signal }) => counter.distance(0, -1, { signal }));
  const last = counter.distance(0, 10);
  waiting.abort();
  await assert.rejects(endless[1], { name: "AbortError" });
  running.abort(new Error("enough"));
  await assert.rejects(endless[0], /enough/);
  assert.equal(await last, 5);
  await counter.free();
});
