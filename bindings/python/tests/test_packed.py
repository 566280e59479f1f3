"""Both forms of a packed space, against a plain search."""

import ctypes
import heapq
import pickle
import random

import cffi
import numba
import numpy as np
import pytest

from wavemeet import NO_STATE, Fields, GaveUp, InputError, NoPath, PackedSpace

U64 = ctypes.c_uint64
MOVES = ctypes.CFUNCTYPE(ctypes.c_int64, U64, ctypes.POINTER(U64))
WEIGHTED = ctypes.CFUNCTYPE(ctypes.c_int64, U64, ctypes.POINTER(U64), ctypes.POINTER(U64))
# States are spread over all 64 bits.
TOP = 1 << 63


def space_of(form, table, costs=None, backward=False):
    """`table` has a row of successors for each state, with -1 for none."""

    def function(table, costs):
        rows = np.where(table < 0, np.uint64(NO_STATE), table.astype(np.uint64) | np.uint64(TOP))

        def in_rows(states):
            places = states ^ np.uint64(TOP)
            return rows[places] if costs is None else (rows[places], costs[places])

        def listed(states):
            places = states ^ np.uint64(TOP)
            moves, parents = np.nonzero(table[places].T >= 0)
            return parents, rows[places[parents], moves], *([] if costs is None else [costs[places[parents], moves]])

        def compiled(state, out, weights=None):
            moves = np.flatnonzero(table[state ^ TOP] >= 0)
            for place, move in enumerate(moves):
                out[place] = int(rows[state ^ TOP, move])
                if weights:
                    weights[place] = int(costs[state ^ TOP, move])
            return len(moves)

        return {"rows": in_rows, "listed": listed, "compiled": (MOVES if costs is None else WEIGHTED)(compiled)}[form]

    entering = [[] for _ in table]
    for state, move in np.argwhere(table >= 0):
        entering[table[state, move]].append((state, 1 if costs is None else costs[state, move]))
    most = max(table.shape[1], *map(len, entering))
    back = np.array([row + [(-1, 1)] * (most - len(row)) for row in entering])
    moves = function(table, costs)
    return PackedSpace(
        **({"compiled": moves, "max_neighbours": most} if form == "compiled" else {"batch": moves}),
        predecessors=function(back[..., 0], None if costs is None else back[..., 1]) if backward else None,
        weighted=costs is not None and int,
    )


def plain_search(table, costs, start, dead=()):
    """The least cost of each state, and its number of cheapest paths."""
    least, paths, queue = {start: 0}, {start: 1}, [(0, start)]
    while queue:
        cost, state = heapq.heappop(queue)
        steps = {}
        for move, end in enumerate(table[state].tolist()):
            if end >= 0 and end not in dead and cost == least[state]:
                steps[end] = min(steps.get(end, 99), 1 if costs is None else int(costs[state, move]))
        for end, step in steps.items():
            if cost + step < least.get(end, 1e9):
                least[end], paths[end] = cost + step, 0
                heapq.heappush(queue, (cost + step, end))
            paths[end] += paths[state] * (cost + step == least[end])
    return least, paths


@pytest.mark.parametrize("form", ["rows", "listed", "compiled"])
@pytest.mark.parametrize("seed", range(12))
def test_every_question_agrees_with_a_plain_search(form, seed):
    rng = np.random.default_rng(seed)
    size = 30_000 if seed < 2 and form != "compiled" else 60
    table = np.where(rng.random((size, 4)) < 0.3, -1, rng.integers(size, size=(size, 4)))
    table[0, 0] = 3
    costs = rng.integers(1, 5, table.shape) if seed % 3 == 2 else None
    space, dead = space_of(form, table, costs, backward=seed % 2 == 1), {1, 2}
    options = {"dead": [state | TOP for state in dead], "threads": 1 + seed % 4}
    least, paths = plain_search(table, costs, 0, dead)
    assert space.distances(TOP, **options) == {state | TOP: cost for state, cost in least.items()}

    for goal in random.Random(seed).sample(sorted(least), min(3, len(least))):
        route, own = space.shortest_path(TOP, goal | TOP, **options), [goal | TOP]
        assert route.cost == least[goal] and space.check(route.path, TOP, goal | TOP, **options).optimal
        assert route.path == space.shortest_path(TOP, goal | TOP, **options | {"threads": 3}).path
        assert space.count_paths(TOP, goal | TOP, **options) == paths[goal]
        assert route.path in space.all_paths(TOP, goal | TOP, **options)
        assert set(route.path[1:2]) <= set(space.hint(TOP, goal | TOP, **options))

        def until(states, own=own):
            return states == np.uint64(own[0])

        def heuristic(states, own=own):
            return (states != np.uint64(own[0])) * 1.0

        if form == "compiled":
            until = ctypes.CFUNCTYPE(ctypes.c_int64, U64)(lambda state, own=own: state == own[0])
            heuristic = ctypes.CFUNCTYPE(ctypes.c_double, U64)(lambda state, own=own: state != own[0])
        assert space.cost(TOP, until=until, **options) == least[goal]
        assert space.check(route.path, TOP, until=until, **options).optimal
        guided = space.shortest_path(TOP, until=until, heuristic=heuristic, **options)
        assert guided.cost == least[goal] and (guided.method == "guided" or not goal)
    pairs = np.array([(TOP, goal | TOP) for goal in range(3, 9)], np.uint64)
    assert space.pair_costs(pairs, **options).tolist() == [least.get(goal, -1) for goal in range(3, 9)]


def lamps(states):
    return states[:, None] ^ (np.uint64(1) << np.arange(16, dtype=np.uint64))


def test_a_wide_level_comes_in_large_batches():
    sizes = []
    census = PackedSpace(batch=lambda states: sizes.append(len(states)) or lamps(states)).census(0)
    assert (census.states, len(sizes), max(sizes)) == (1 << 16, 17, 12_870)


def test_limits_dead_states_tables_and_stores(tmp_path):
    space = PackedSpace(batch=lamps, predecessors=lamps, dead=[1], fingerprint="16 lamps")
    assert (1 in space, 2 in space, -1 in space, space.neighbours(3)[:2]) == (False, True, False, [1027, 11])
    with pytest.raises(GaveUp) as stop:
        space.distance(0, 255, max_depth=3, heuristic=lambda states: np.zeros(len(states)))
    assert (stop.value.reason, stop.value.lower_bound) == ("depth", 4)
    with pytest.raises(NoPath):
        space.distance(0, 1)
    assert space.census(0, store=tmp_path / "store").levels[:3] == [1, 15, 120]
    space.save_table(tmp_path / "table", 0)
    route = pickle.loads(pickle.dumps(space)).shortest_path(7, 0, table=tmp_path / "table")
    assert (route.distance, route.method) == (3, "table")
    with pytest.raises(InputError, match="fingerprint"):
        PackedSpace(batch=lamps).census(0, store=tmp_path / "other")
    search = space.start_search(0, until=lambda states: states == 6)
    assert next(filter(None, (search.run(max_states=10) for _ in range(1000)))).distance == 2


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        (lambda states: None, "gave None"),
        (lambda states: states + np.uint64(1), "one row for each"),
        (lambda states: ([0, 0], [1]), "of one shape"),
        (lambda states: ([1], [1]), "places among"),
        (lambda states: ([0], [-1]), "0 or more"),
        (lambda states: states[:, None] + np.array([1]), "makes floats"),
    ],
)
def test_a_wrong_shape_or_type_is_an_error(moves, message):
    with pytest.raises(InputError, match=message):
        PackedSpace(batch=moves).distance(0, 5)


def test_an_exception_reaches_the_caller_from_any_form_and_thread():
    def late(states):
        return lamps(states) if len(states) < 5000 else 1 / 0

    @numba.cfunc("int64(uint64, CPointer(uint64))")
    def by_numba(state, out):
        out[0] = state + np.uint64(1)
        return 1 + 0 // (3 - np.int64(state))

    by_cffi = cffi.FFI().callback("int64_t(uint64_t, uint64_t *)", lambda state, out: 1 / 0)
    spaces = [PackedSpace(compiled=moves, max_neighbours=1) for moves in (MOVES(lambda *_: 1 / 0), by_numba, by_cffi)]
    for space in PackedSpace(batch=late), *spaces:
        with pytest.raises(ZeroDivisionError):
            space.census(0, threads=3)
        with pytest.raises(ZeroDivisionError):
            space.pair_distances([(0, 65535)] * 4)
    assert spaces[1].shortest_path(0, 2).path == [0, 1, 2]


def test_a_compiled_function_is_checked():
    for returned, message in (-7, "failed with -7"), (3, "max_neighbours is 2"):
        with pytest.raises(InputError, match=message):
            PackedSpace(compiled=MOVES(lambda *_, count=returned: count), max_neighbours=2).census(0)
    narrow = numba.cfunc("int64(uint32, CPointer(uint64))")(lambda state, out: 0)
    for wrong in narrow, cffi.FFI().callback("int(int)", abs), ctypes.CFUNCTYPE(None)(print), lamps, 12345:
        with pytest.raises(TypeError, match=r"int64\(uint64, uint64\*\)"):
            PackedSpace(compiled=wrong, max_neighbours=2)


def test_float_costs():
    @numba.cfunc("int64(uint64, CPointer(uint64), CPointer(float64))")
    def compiled(state, out, costs):
        out[0], costs[0] = state + np.uint64(1), 1.5 - state
        return 1

    def batch(states):
        return states[:, None] + np.uint64(1), 1.5 - states[:, None]

    for space in (
        PackedSpace(batch=batch, weighted=True),
        PackedSpace(compiled=compiled, max_neighbours=1, weighted=True),
    ):
        assert space.cost(0, 2) == 2.0
        with pytest.raises(InputError, match="-0.5"):
            space.cost(0, 5)


def test_fields_pack_numbers_and_arrays():
    fields = Fields(x=5, y=2**40, z=2**21)
    assert fields.unpack(fields.pack(4, z=2**21 - 1)) == (4, 0, 2**21 - 1)
    states = fields.pack(np.arange(5), 7, [2**21 - 1] * 5)
    assert states.dtype == np.uint64 and states.tolist() == [fields.pack(x, 7, 2**21 - 1) for x in range(5)]
    assert (fields.get(fields.set(states, "y", 0), "x") - 1).tolist() == [-1, 0, 1, 2, 3]
    for wrong in lambda: fields.pack(5), lambda: fields.pack(np.array([-1])), lambda: Fields(2**40, 2**25):
        with pytest.raises(InputError):
            wrong()
