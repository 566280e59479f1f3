"""Times three forms of a puzzle's moves against a plain BFS in Python, and a graph's arrays against SciPy.

It needs the installed package, Numba, pandas and SciPy.
"""

import time
from collections import deque
from collections.abc import Callable
from typing import Any

import numba
import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

import wavemeet

ONE = np.uint64(1)


def best(work: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    while len(times) < 5 and sum(times) < 3:
        began = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - began)
    return min(times), result


def report(work: str, ours: Callable[[], Any], peer: str, theirs: tuple[float, Any]) -> None:
    seconds, result = best(ours)
    assert np.allclose(result, theirs[1]), work
    print(f"{work:<34} {seconds * 1e3:7.0f} ms  {peer:<12} {theirs[0] * 1e3:7.0f} ms {theirs[0] / seconds:6.1f}×")


def plain_bfs(start: int, moves: Callable[[int], list[int]]) -> int:
    seen, queue = {start}, deque([start])
    while queue:
        for state in moves(queue.popleft()):
            if state not in seen:
                seen.add(state)
                queue.append(state)
    return len(seen)


def race(name: str, start: int, moves: Callable[[int], list[int]], batch: Any, compiled: Any) -> None:
    theirs = best(lambda: plain_bfs(start, moves))
    for form, space in [
        ("Space", wavemeet.Space(moves)),
        ("batch", wavemeet.PackedSpace(batch=batch)),
        ("compiled", wavemeet.PackedSpace(compiled=compiled, max_neighbours=32)),
    ]:
        report(f"{name}, {form}", lambda space=space: space.census(start).states, "plain BFS", theirs)


def lights() -> None:
    """The puzzle of docs/python.md: a press flips a lamp of a ring of 20, and the two beside it."""
    presses = [(0b111 << lamp | 0b111 << lamp >> 20) % 2**20 for lamp in range(20)]
    table = np.array(presses, np.uint64)

    @numba.cfunc("int64(uint64, CPointer(uint64))")
    def compiled(state: int, out: Any) -> int:
        for place in range(20):
            out[place] = state ^ table[place]
        return 20

    race("20 lamps", 0, lambda lit: [lit ^ press for press in presses], lambda lit: lit[:, None] ^ table, compiled)


def hanoi() -> None:
    """Ten discs on four pegs. Each peg has ten bits, and the smallest disc the lowest."""
    ways = [(10 * source, 10 * target) for source in range(4) for target in range(4) if source != target]
    table, peg = np.array(ways, np.uint64), np.uint64(1023)

    def moves(state: int) -> list[int]:
        found = []
        for source, target in ways:
            discs = state >> source & 1023
            top = discs & -discs
            if top and not state >> target & top - 1:
                found.append(state ^ top << source ^ top << target)
        return found

    def batch(states: Any) -> tuple[Any, Any]:
        parents, found = [], []
        for source, target in table:
            discs = states >> source & peg
            top = discs & (~discs + ONE)
            parents.append(np.flatnonzero((top > 0) & (states >> target & top - ONE == 0)))
            found.append((states ^ top << source ^ top << target)[parents[-1]])
        return np.concatenate(parents), np.concatenate(found)

    @numba.cfunc("int64(uint64, CPointer(uint64))")
    def compiled(state: int, out: Any) -> int:
        count = 0
        for source, target in table:
            discs = state >> source & peg
            top = discs & (~discs + ONE)
            out[count] = state ^ top << source ^ top << target
            count += top > 0 and state >> target & top - ONE == 0
        return count

    race("Hanoi with four pegs", 1023, moves, batch, compiled)


def graphs() -> None:
    for vertices in 2000, 200_000:
        random, edges = np.random.default_rng(1), 5 * vertices
        ends = {"source": np.arange(edges) % vertices, "target": random.integers(vertices, size=edges)}
        frame = pd.DataFrame(ends | {"weight": random.uniform(0.1, 10, edges)}).drop_duplicates(list(ends))

        def as_matrix(frame: Any = frame, size: int = vertices) -> Any:
            return sparse.csr_array((frame.weight, (frame.source, frame.target)), shape=(size, size))

        for name, given, matrix in ("matrix", as_matrix(), None), ("frame", frame, as_matrix):
            theirs = best(lambda given=given, matrix=matrix: dijkstra(matrix() if matrix else given, indices=0))
            report(
                f"a {name} of {edges:,} edges",
                lambda given=given: wavemeet.Graph(given, weights=True, directed=True).distance_array(0),
                "SciPy",
                theirs,
            )


if __name__ == "__main__":
    lights()
    hanoi()
    graphs()
