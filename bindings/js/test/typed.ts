// Compiled against the installed package, and never run.

import { Graph, Grid, Lock, Space, Words } from "wavemeet";
import english from "wavemeet/english";
import { Grid as GridAlone } from "wavemeet/grid";
import { inWorker } from "wavemeet/worker";

const [row]: [number, number] = new Grid(new Uint8Array(4), { width: 2, wall: 1 }).shortestPath([0, 0], [1, 1]).path[0];
const count: bigint = new Words(english).countPaths("cold", "warm");
const numbers: number[] = new Space((n: number) => [n + 1]).shortestPath(row, 9).path;
const names: string[] = new Graph([["a", "b"]]).hint("a", "b");
const distance: number = await inWorker("Lock", { span: 2 }).distance("00", "11", { signal: AbortSignal.timeout(9) });
const [[down]]: [number, number][] = new GridAlone(["..", ".."]).shortestPath([0, 0], [1, 1]).moves;
const [layer]: [number, number, number] = new Grid([[[0, 0]]], { wall: 1 }).field([0, 0, 0]).path([0, 0, 1])[0];
// @ts-expect-error A lock's state is a string.
new Lock().distance(0, 1);
// @ts-expect-error A span is a number.
inWorker("Lock", { span: "two" });

export { count, distance, down, layer, names, numbers };
