import math
import pickle
import random
from decimal import Decimal

import networkx as nx
import numpy as np
import pytest

import wavemeet
from wavemeet import GaveUp, Graph, Grid, InputError, Lock, NoPath, Space


def test_a_grid_takes_costs_in_every_form():
    numbers = np.array([[1, 9, 1], [1, 2, 1]])
    grids = [
        Grid(["191", "121"], costs="values"),
        Grid([".~.", ".,."], costs={"~": 9, ",": 2}),
        Grid(["...", "..."], costs=numbers),
        Grid(numbers, costs="values"),
        Grid(numbers * 10, costs={90: 9, 20: 2}),
        Grid(np.zeros((2, 3)), wall=1, costs=numbers.astype(np.float32)),
    ]
    for grid in [*grids, pickle.loads(pickle.dumps(grids[3]))]:
        route = grid.shortest_path((0, 0), (0, 2))
        assert (route.cost, route.distance) == (5, 4)
        assert grid.distances((0, 0)).tolist() == [[0, 9, 5], [1, 3, 4]]


def test_floats_add_as_floats_and_decimals_exactly():
    edges = [("a", "b", "0.1"), ("b", "d", "0.7"), ("a", "d", "0.8")]
    for number, paths in (float, 1), (Decimal, 2):
        numbered = [(a, b, number(cost)) for a, b, cost in edges]
        space = Space(lambda at, arcs=numbered: [(b, cost) for a, b, cost in arcs if a == at], weighted=True)
        assert Graph(numbered, weights=True).count_paths("a", "d") == space.count_paths("a", "d") == paths
    assert Grid(np.array([[5, 0.1, 0.7]]), costs="values").cost((0, 0), (0, 2)) == 0.1 + 0.7


def test_an_infinite_cost_is_a_wall():
    cells = np.array([[1, np.inf, 1], [1, 1, 1]])
    assert Grid(cells, costs="values").cost((0, 0), (0, 2)) == 4
    assert Grid(cells, costs="values", wall=np.inf, octile=True).cost((0, 0), (0, 2)) == 2 * math.sqrt(2)
    with pytest.raises(InputError, match="shape"):
        Grid(["...", "..."], costs=np.ones((3, 2)))


@pytest.mark.parametrize("seed", range(20))
def test_graphs_and_spaces_agree_with_networkx(seed):
    draw = random.Random(seed)
    roads = nx.gnm_random_graph(12, 30, seed=seed, directed=True)
    for _, _, data in roads.edges(data=True):
        data["weight"] = draw.choice([1, 2, 3, 10**12 if seed % 2 else 0.25])
    space = Space(lambda at: [(to, data["weight"]) for to, data in roads[at].items()], weighted=True)
    least = nx.single_source_dijkstra_path_length(roads, 0)
    for puzzle in Graph(roads, weights=True), space:
        assert puzzle.distances(0) == least
        assert puzzle.pair_costs((0, goal) for goal in roads).tolist() == [least.get(goal, -1) for goal in roads]
        for goal in list(least)[1:]:
            paths = sorted(nx.all_shortest_paths(roads, 0, goal, weight="weight"))
            assert sorted(puzzle.all_paths(0, goal)) == paths
            assert sorted(puzzle.hint(0, goal)) == sorted({path[1] for path in paths})
            assert puzzle.check(paths[0], 0, goal) == wavemeet.Check(True, True, None, None, least[goal])
            assert puzzle.shortest_path(0, goal).path in paths


def test_a_weighted_space_has_labels_a_heuristic_and_a_limit():
    sums = Space(lambda n: [("add", n + 1, 1), ("double", n * 2, 3)], labelled=True, weighted=True)
    route = sums.shortest_path(1, until=lambda n: n == 10, heuristic=lambda n: math.inf if n > 10 else n < 10)
    assert (route.cost, route.moves[-1], route.method) == (7, "double", "guided")
    assert sums.neighbours(3) == [4, 6]
    with pytest.raises(GaveUp) as stop:
        sums.cost(1, 10, max_cost=5)
    assert (stop.value.reason, stop.value.cost_bound) == ("cost", 6)
    with pytest.raises(NoPath):
        sums.cost(1, 10, dead=[2])


@pytest.mark.parametrize("cost", [-1, -0.5, math.nan, math.inf, None])
def test_a_bad_cost_is_an_error(cost):
    with pytest.raises(InputError, match=r"no cost"):
        Space(lambda n: [(n + 1, cost)], weighted=True).cost(0, 3)
    with pytest.raises(InputError, match=r"no cost"):
        Graph([(0, 1, cost)], weights=True)


def test_questions_that_count_moves_are_refused():
    lock = Lock(costs=[1, 5])
    assert lock.cost("00", "21") == 7
    for puzzle, start in (lock, "00"), (Space(lambda n: [(n, 1)], weighted=True), 0):
        with pytest.raises(InputError, match="cost"):
            puzzle.distance(start, start)
        with pytest.raises(InputError, match="cost"):
            puzzle.census(start)
        with pytest.raises(InputError, match="cost"):
            puzzle.cost(start, start, max_depth=3)
    for puzzle, start in (Lock(), "00"), (Space(lambda n: [n]), 0):
        with pytest.raises(InputError, match="max_cost"):
            puzzle.cost(start, start, max_cost=3)
