"""Every kind of question about a `Space`, on seeded random graphs, against a plain breadth-first search."""

import random
from collections import deque
from itertools import pairwise

import pytest

from wavemeet import GaveUp, InputError, NoPath, Space


class Colliding:
    """A state whose hash tells almost nothing."""

    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return self.number % 2

    def __eq__(self, other):
        return self.number == other.number


KINDS = {"int": lambda n: n * 10**18 - 2, "tuple": lambda n: divmod(n, 5), "str": "v{}".format, "class": Colliding}


def plain_search(successors, starts, dead=()):
    """The distance of each state, and the number of shortest paths to it."""
    distances = {start: 0 for start in starts if start not in dead}
    counts, queue = dict.fromkeys(distances, 1), deque(distances)
    while queue:
        state = queue.popleft()
        for near in dict.fromkeys(successors(state)):
            if near not in distances and near not in dead:
                distances[near], counts[near] = distances[state] + 1, 0
                queue.append(near)
            if distances.get(near) == distances[state] + 1:
                counts[near] += counts[state]
    return distances, counts


def random_graph(chance, kind):
    """Its states, and functions that give fresh copies of each state's successors and predecessors."""
    size = chance.randrange(4, 40)
    edges = [(chance.randrange(size), chance.randrange(size)) for _ in range(size * 2)]
    ahead = {kind(n): [to for source, to in edges if source == n] for n in range(size)}
    behind = {kind(n): [source for source, to in edges if to == n] for n in range(size)}
    return list(ahead), lambda state: [kind(n) for n in ahead[state]], lambda state: map(kind, behind[state])


def assert_legal(path, successors):
    assert all(after in successors(before) for before, after in pairwise(path))


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
@pytest.mark.parametrize("is_reversible", [False, True])
def test_the_questions(kind, is_reversible):
    chance, solved = random.Random(1), 0
    for _ in range(40):
        states, successors, predecessors = random_graph(chance, kind)
        space = Space(successors, predecessors if is_reversible else None)
        start, goal, *dead = chance.sample(states, chance.randrange(2, 5))
        distances, counts = plain_search(successors, [start], dead)
        found = space.distances(start, dead=dead)
        assert found == distances and list(found.values()) == sorted(found.values())
        assert space.census(start, dead=dead).states == len(distances)
        assert set(space.sample(start, at=2, size=99, dead=dead)) == {s for s in distances if distances[s] == 2}
        if goal not in distances:
            with pytest.raises(NoPath):
                space.shortest_path(start, goal, dead=dead)
            continue
        solved += 1
        for ends in {"goal": goal}, {"until": goal.__eq__}:
            route, paths = (
                space.shortest_path(start, dead=dead, **ends),
                list(space.all_paths(start, dead=dead, **ends)),
            )
            assert route.distance == space.distance(start, dead=dead, **ends) == distances[goal]
            assert route.path in paths and len(paths) == space.count_paths(start, dead=dead, **ends) == counts[goal]
            assert set(space.hint(start, dead=dead, **ends)) == {path[1] for path in paths}
            assert space.check(route.path, start, dead=dead, **ends).optimal
            assert_legal(route.path, successors)
    assert solved > 10


@pytest.mark.parametrize("method", ["guided", "deepening"])
def test_a_heuristic_need_not_be_consistent(method):
    chance, solved = random.Random(2), 0
    for _ in range(60):
        states, successors, predecessors = random_graph(chance, KINDS["tuple"])
        start, *goals = chance.sample(states, 3)
        left = plain_search(predecessors, goals)[0]
        if start not in left:
            continue
        solved += 1
        estimates = {state: chance.randint(0, left.get(state, 9)) for state in states}
        for ends in {"goals": goals}, {"until": goals.__contains__}:
            route = Space(successors).shortest_path(start, heuristic=estimates.get, method=method, **ends)
            assert (route.distance, route.method, route.path[0]) == (left[start], method, start)
            assert route.path[-1] in goals
            assert_legal(route.path, successors)
    assert solved > 20


def steps(cell):
    x, y = cell
    return {"E": (x + 1, y), "W": (x - 1, y), "N": (x, y + 1), "S": (x, y - 1)}


def test_a_heuristic_saves_work():
    plane = Space(lambda cell: steps(cell).values())
    guided = plane.shortest_path((0, 0), (30, 0), heuristic=lambda cell: abs(30 - cell[0]) + abs(cell[1]) - 0.5)
    assert (guided.distance, guided.method) == (30, "guided")
    assert guided.visited * 5 < plane.shortest_path((0, 0), (30, 0)).visited


@pytest.mark.parametrize("method", ["bfs", "guided", "deepening"])
def test_limits_hold_for_each_method(method):
    line = Space(lambda n: [n + 1])
    for reason, limit in ("states", {"max_states": 500}), ("depth", {"max_depth": 9}), ("time", {"timeout": 0.02}):
        with pytest.raises(GaveUp) as caught:
            line.distance(0, until=lambda n: n < 0, heuristic=lambda n: 0, method=method, **limit)
        assert caught.value.reason == reason


@pytest.mark.parametrize("predecessors", [None, lambda cell: steps(cell).values()])
def test_labels_replay_the_path(predecessors):
    route = Space(lambda cell: steps(cell).items(), predecessors, labelled=True).shortest_path((0, 0), (2, -3))
    assert sorted(route.moves) == list("EESSS")
    assert [steps(cell)[move] for cell, move in zip(route.path, route.moves, strict=False)] == route.path[1:]


def turns(wheels):
    for place, symbol in enumerate(wheels):
        for step in 1, -1:
            yield (place, step), (*wheels[:place], (symbol + step) % 6, *wheels[place + 1 :])


def turned(wheels):
    return [after for _, after in turns(wheels)]


@pytest.mark.parametrize("predecessors", [None, turned])
def test_a_symmetry_visits_each_class_once_and_gives_a_path_that_can_be_played(predecessors):
    chance, goal = random.Random(3), (0, 0, 0, 0)
    space = Space(turns, predecessors, labelled=True, canonical=lambda wheels: tuple(sorted(wheels)))
    distances = plain_search(turned, [goal])[0]
    assert space.census(goal).states == len({tuple(sorted(wheels)) for wheels in distances}) == 126
    for start in chance.sample(list(distances), 20):
        route = space.shortest_path(start, goal)
        assert (route.distance, route.path[0], route.path[-1]) == (distances[start], start, goal)
        assert [dict(turns(state))[move] for state, move in zip(route.path, route.moves, strict=False)] == route.path[
            1:
        ]


class Touchy:
    def __hash__(self):
        return 0

    def __eq__(self, other):
        raise ZeroDivisionError


def test_an_exception_from_any_function_comes_back_as_itself():
    def line(n):
        return [n + 1]

    def broken(state):
        return 1 // 0

    for space, options in [
        (Space(line), {"until": broken}),
        (Space(line), {"goal": 5, "heuristic": broken}),
        (Space(line, canonical=broken), {"goal": 5}),
        (Space(lambda n: [Touchy()]), {"goal": 5}),
    ]:
        with pytest.raises(ZeroDivisionError):
            space.distance(0, **options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({}, InputError, "no goal"),
        ({"goal": 3, "until": bool}, InputError, "not both"),
        ({"goal": 3, "method": "deepening"}, InputError, "needs a heuristic"),
        ({"goal": 3, "method": "fast"}, InputError, "method"),
        ({"goal": 3, "heuristic": lambda n: "far"}, TypeError, "str"),
        ({"goal": 3, "heuristic": lambda n: float("nan")}, InputError, "NaN"),
        ({"goal": 3, "max_states": -1}, InputError, "max_states"),
        ({"goal": 3, "max_memory": "lots"}, InputError, "max_memory"),
        ({"goal": 3, "scramble": "R"}, InputError, "scramble"),
        ({"goal": 3, "depth": 2}, TypeError, "unexpected keyword"),
        ({"goals": "ab"}, TypeError, "collection"),
    ],
)
def test_bad_options_are_named(options, error, message):
    with pytest.raises(error, match=message):
        Space(lambda n: [n + 1]).distance(0, **options)


def test_a_labelled_move_is_a_pair():
    with pytest.raises(TypeError, match="label, state"):
        Space(lambda n: [n + 1], labelled=True).distance(0, 3)


def test_seeded_samples_are_those_of_the_first_release():
    def dials(state):
        return [(*state[:i], (state[i] + by) % 10, *state[i + 1 :]) for i in range(len(state)) for by in (1, -1)]

    space, dead = Space(dials), [(0, 0, 1), (9, 9, 9)]
    assert space.sample((0, 0), at=3, size=3, seed=3) == [(2, 1), (9, 8), (3, 0)]
    assert space.sample((0, 0, 0), at=6, size=3, seed=3, dead=dead) == [(9, 7, 8), (0, 2, 4), (1, 1, 6)]
    assert space.sample((0, 0, 0, 0), at=10, size=3, seed=3) == [(3, 4, 2, 1), (7, 7, 9, 7), (3, 2, 6, 9)]
