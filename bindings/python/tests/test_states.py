"""Neighbours, membership, pickling and pictures."""

import pickle

import networkx as nx
import numpy as np
import pytest

from wavemeet import Graph, Grid, InputError, Lock, Perm, Slide, Space, Switches, Words

# A puzzle, a state, its neighbours, and values that are not in the puzzle.
CASES = [
    (Words(["hot", "dot", "lot", "dog"], dead=["lot"]), "hot", ["dot"], ["hit", "lot", "hots", "", 3]),
    (Lock(dead=["01"]), "00", ["09", "10", "90"], ["01", "0x", None]),
    (Switches(masks=["110", "011"]), "000", ["011", "110"], ["002", "0"]),
    (Grid(["S#E", "..."], from_cells="S", to_cells="E"), (1, 1), [(1, 0), (1, 2)], [(0, 1), (5, 5), (-1, 0), "x"]),
    (Slide(), ((1, 2), (3, 0)), [((1, 0), (3, 2)), ((1, 2), (0, 3))], [((1, 1), (3, 0)), 7]),
    (Perm("pancake"), (0, 1, 2), [(1, 0, 2), (2, 1, 0)], [()]),
    (Graph([(0, "a"), (0, 0), (0, "a"), (1, 0)], directed=True), 0, ["a"], [2, []]),
]


@pytest.mark.parametrize(("puzzle", "state", "neighbours", "outsiders"), CASES)
def test_neighbours_and_membership_before_and_after_pickling(puzzle, state, neighbours, outsiders):
    for copy in puzzle, pickle.loads(pickle.dumps(puzzle)):
        assert type(copy) is type(puzzle) and copy.neighbours(state) == neighbours
        assert all(member in copy for member in [state, *neighbours])
        assert [outsider for outsider in outsiders if outsider in copy] == []


def test_neighbours_of_what_is_not_in_the_puzzle():
    assert Words(["hot", "dot"]).neighbours("hit") == ["hot"]
    assert Grid([".#"]).neighbours((0, 1)) == Lock(dead=["0"]).neighbours("0") == []
    with pytest.raises(InputError):
        Lock().neighbours("x")


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_a_networkx_graph_keeps_its_directions_and_lone_nodes(kind):
    graph = kind(nx.gnm_random_graph(30, 25, seed=4, directed=True))
    graph.add_node(("lone", 1))
    puzzle = Graph(graph)
    assert all(node in puzzle and set(puzzle.neighbours(node)) == set(graph[node]) for node in graph)


def test_a_pickle_holds_the_puzzles_file(tmp_path):
    file = tmp_path / "words.csv"
    file.write_text("cat,chat\ncot,lit\n")
    words = Words(file, column=1)
    saved = pickle.dumps(words)
    file.write_text("en\ndog\n")
    with pytest.raises(pickle.PicklingError, match="no longer"):
        pickle.dumps(words)
    file.unlink()
    assert pickle.loads(pickle.dumps(pickle.loads(saved))).neighbours("cat") == ["cot"]


def test_a_space_is_pickled_with_its_functions():
    assert pickle.loads(pickle.dumps(Space(range))).neighbours(3) == [0, 1, 2]


def test_a_grid_draws_its_path_and_its_distances(tmp_path):
    grid, files = Grid(np.eye(3, k=1), wall=1), [tmp_path / f"{name}.png" for name in "abc"]
    assert grid.shortest_path((0, 0), (2, 2), image=files[0]).distance == 4
    assert grid.distance((0, 0), (1, 1), image=str(files[1])) == 2
    assert grid.distances((0, 0), image=files[2])[2, 2] == 4
    pictures = {file.read_bytes() for file in files}
    assert len(pictures) == 3 and all(picture.startswith(b"\x89PNG") for picture in pictures)
    with pytest.raises(InputError, match="image"):
        Lock().distance("0", "1", image=files[0])
