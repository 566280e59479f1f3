"""Each built-in puzzle, from Python's data and from files."""

import json

import numpy as np
import pytest

from wavemeet import Graph, InputError, Lock, NoPath, Perm, Slide, Switches, Words


def test_the_built_in_word_list():
    assert Words().distance("COLD", "warm") == 4


def test_words_in_memory_are_never_taken_for_a_header():
    assert Words(iter(["word", "ward", "wärd"])).hint("ward", "word") == ["word"]
    assert Words({"at", "cat", "cart"}, edits=True).shortest_path("at", "cart").moves == ["1:+c", "3:+r"]


def test_a_word_file_warns_its_reader_of_skipped_entries(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("cat\ncot\nit's\ndot\n")
    with pytest.warns(UserWarning, match="skipped 1") as caught:
        words = Words(file)
    assert caught[0].filename == __file__
    assert words.distance("cat", "dot") == 2


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match="absent.txt"):
        Words(tmp_path / "absent.txt")


def test_word_stats():
    [row] = Words(["cat", "cot", "dot", "zzz", "at"]).stats(3, histogram=True)
    assert (row.length, row.words, row.edges, row.components, row.largest, row.isolated) == (3, 4, 2, 2, 3, 1)
    assert (row.diameter, sorted(row.longest), row.histogram) == (2, ["cat", "cot", "dot"], [2, 1])


def test_locks():
    assert Lock(dead=["0201", "0101", "0102", "1212", "2002"]).distance("0000", "0202") == 6
    assert Lock(["abc", "xy"], turn="up").distance("ax", "cy") == 3


def test_switches_as_text_rows_and_arrays():
    for cross in "010/111/010", ["010", "111", "010"], np.array([[0, 1, 0], [1, 1, 1], [0, 1, 0]], bool):
        assert Switches().shortest_path(cross).path == ["010/111/010", "000/000/000"]
    assert sorted(Switches(["110", [0, 1, 1]]).shortest_path([1, 0, 1]).moves) == ["#1", "#2"]


def test_sliding_tiles():
    route = Slide().shortest_path(np.array([[1, 2, 3], [4, 0, 5]]))
    assert (route.path, route.moves) == ([((1, 2, 3), (4, 0, 5)), ((1, 2, 3), (4, 5, 0))], [5])
    assert Slide().distance("4,1,2/5,0,3") == 5


def test_permutations_from_generators(tmp_path):
    route = Perm({"left": np.array([1, 2, 0])}).shortest_path([1, 2, 0])
    assert (route.path, route.moves) == ([(1, 2, 0), (2, 0, 1), (0, 1, 2)], ["left", "left"])
    file = tmp_path / "rules.json"
    file.write_text(json.dumps({"moves": {"left": [1, 2, 0]}}))
    assert Perm(file, inverses=True).distance([1, 2, 0]) == 1


def test_built_in_permutations():
    assert Perm("pancake").census(range(5)).levels == [1, 4, 12, 35, 48, 20]
    assert Perm("pancake").shortest_path(["b", "a", "01"]).path[-1] == ("01", "a", "b")
    cube = Perm("cube2", only=["R", "U"])
    route = cube.shortest_path(scramble="R U")
    assert route.moves == ["U'", "R'"]
    assert cube.distance(route.path[1]) == 1


def test_a_graph_keeps_its_vertices_as_they_are():
    graph = Graph([(1, "1"), ("1", "two words"), ("two words", (0, 0)), ("alone",)], directed=True)
    route = graph.shortest_path(1, (0, 0))
    assert (route.path, route.moves) == ([1, "1", "two words", (0, 0)], ["1", "two words", (0, 0)])
    assert graph.distances("alone") == {"alone": 0}
    with pytest.raises(NoPath):
        graph.distance((0, 0), 1)
    with pytest.raises(InputError, match="no vertex 2"):
        graph.distance(1, 2)
    with pytest.raises(InputError, match="a pair of vertices"):
        Graph(["ab"])


def test_a_graph_from_a_file(tmp_path):
    file = tmp_path / "edges.csv"
    file.write_text("x,y\na,b\nb,c\n")
    assert Graph(file, header=True).distances("c") == {"c": 0, "b": 1, "a": 2}
