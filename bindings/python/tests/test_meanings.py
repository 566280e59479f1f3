"""Input that could be misread gives what its user meant, or raises."""

import networkx as nx
import numpy as np
import pytest

from wavemeet import GaveUp, Graph, Grid, InputError, Lock, NoPath, Slide, Space

WALLS = np.array([[False, True, False], [False, False, False]])


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        (np.where(WALLS, np.nan, 0), np.nan),
        (np.where(WALLS, np.nan, 0), [7, np.nan]),
        (np.where(WALLS, np.nan, 0).astype(object), float("nan")),
        (np.where(WALLS, 0.1, 0).astype(np.float32), 0.1),
        (np.where(WALLS, 0.1, 6e4).astype(np.float16), [0.1, 1e300]),
        (np.ones((2, 3), int), WALLS),
        (np.ones((2, 3), int), WALLS.tolist()),
        (np.ma.array(np.zeros((2, 3)), mask=WALLS), None),
        (np.ma.array(np.zeros((2, 3)), mask=WALLS), 1),
    ],
)
def test_the_wall_is_where_it_was_meant(cells, wall):
    assert Grid(cells, wall=wall).distance((0, 0), (0, 2)) == 4


def test_a_mask_must_fit():
    for mask in WALLS.T, WALLS.astype(int):
        with pytest.raises(InputError, match="boolean array of shape"):
            Grid(np.zeros((2, 3)), wall=mask)


def test_a_networkx_graph_gives_its_edges_and_not_its_nodes():
    lattice = nx.grid_2d_graph(3, 3)
    lattice.add_node("lone")
    assert Graph(lattice).distance((0, 0), (2, 2)) == Graph(lattice.edges).distance((0, 0), (2, 2)) == 4
    with pytest.raises(NoPath):
        Graph(lattice).distance((0, 0), "lone")
    assert Graph(nx.cycle_graph(5, nx.MultiDiGraph)).distance(1, 0) == 4
    with pytest.raises(InputError):
        Graph({(0, 0): [(0, 1)], (0, 1): []})


def test_a_function_is_no_state():
    with pytest.raises(TypeError, match="function"):
        Space(lambda n: [(n + 1) % 5]).distance(0, lambda n: n == 3)


def test_a_stopped_check_keeps_what_it_knows():
    with pytest.raises(GaveUp) as stop:
        Lock().check(["0", "1", "3"], "0", "3", max_depth=1)
    assert (stop.value.partial.legal, stop.value.partial.step) == (False, 2)


def test_data_in_memory_is_taken_for_no_other_form():
    # As a file, this would be the counts of two vertices and one edge, and then that edge.
    assert Graph([("a",), ("b",), ("c", "b"), ("b", "a")]).distance("c", "a") == 2
    assert Graph([(0, 1), (2, 0), (1, 1)]).distance(2, 1) == 2
    assert Slide().distance([[1, 2, 0, 3]]) == 1
