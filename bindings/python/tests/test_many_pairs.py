"""Many pairs in one call."""

import random

import networkx as nx
import numpy as np
import pytest

from wavemeet import GAVE_UP, NO_PATH, GaveUp, Graph, Grid, InputError, Lock, Slide, Space, Words


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("directed", [False, True])
def test_pairs_agree_with_networkx(directed, threads):
    graph = nx.gnm_random_graph(60, 70, seed=1, directed=directed)
    lengths = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = np.random.default_rng(2).integers(60, size=(500, 2))
    expected = [lengths[start].get(goal, NO_PATH) for start, goal in pairs.tolist()]
    assert NO_PATH in expected and nx.number_of_isolates(graph) > 0
    for puzzle in Graph(graph), Space(graph.neighbors):
        distances = puzzle.pair_distances(pairs, threads=threads)
        assert distances.dtype == np.int32 and distances.tolist() == expected


def test_pairs_agree_with_single_questions_of_any_size():
    chance, lock, dead = random.Random(3), Lock(turn="up"), ["5"]
    pairs = [["".join(chance.choices("01234", k=wheels)) for _ in "ab"] for wheels in [2, 3, 4] * 20]
    assert lock.pair_distances(iter(pairs)).tolist() == [lock.distance(*pair) for pair in pairs]
    assert lock.pair_distances([("0", "4"), ("0", "6")], dead=dead).tolist() == [4, NO_PATH]
    assert Grid([".#.", "..."]).pair_distances(np.array([[[0, 0], [0, 2]], [[0, 0], [0, 1]]])).tolist() == [4, NO_PATH]
    assert Slide().pair_distances([([[1, 2], [0, 3]], None)]).tolist() == [1]
    assert Words().pair_distances([]).shape == (0,)


@pytest.mark.parametrize("line", [Graph([(0, 1), (1, 2), (2, 3)], directed=True), Space(lambda n: [n + 1][: n < 3])])
def test_a_stopped_pair_is_not_one_without_a_path(line):
    with pytest.raises(GaveUp) as caught:
        line.pair_distances([(0, 1), (0, 3), (3, 0)], max_depth=2, method="bfs")
    assert (caught.value.reason, caught.value.partial.tolist()) == ("depth", [1, GAVE_UP, NO_PATH])


def test_bad_input_is_named():
    with pytest.raises(InputError, match=r"pairs\[1\]"):
        Lock().pair_distances([("00", "55"), ("00", "0x")], max_depth=1)
    with pytest.raises(InputError, match="a pair is"):
        Lock().pair_distances(["01"])
    with pytest.raises(InputError, match="image"):
        Grid([".."]).pair_distances([((0, 0), (0, 1))], image="never.png")
