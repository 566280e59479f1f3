"""Each argument is honoured or refused."""

from collections import Counter

import networkx as nx
import numpy as np
import pytest

import wavemeet
from wavemeet import Graph, Grid, InputError, Lock, Perm, Slide, Space, Switches, Words


class Frame:
    """Like a data frame, it yields the names of its columns."""

    def __init__(self, data):
        self.data, self.columns = data, list(data)

    def __iter__(self):
        return iter(self.data)

    def __getitem__(self, name):
        return self.data[name]


LINE = Space(lambda n: [n + 1] if n < 5 else [], lambda n: [n - 1] if n > 0 else [])
TOLLS = Space(lambda n: [(n + 1, 2)] if n < 5 else [], weighted=True)
WORDS = {"rank": [1, 2, 3], "word": ["cat", "cot", "cog"]}


def test_costs_have_the_shape_of_the_map_as_it_was_read(tmp_path):
    costs = np.array([[1, 9, 1], [1, 2, 1]])
    (tmp_path / "map.txt").write_text("...\n...\n")
    for cells in tmp_path / "map.txt", ["type octile", "height 2", "width 3", "map", "...", "..."]:
        assert Grid(cells, costs=costs).cost((0, 0), (0, 2)) == 5
        for wrong in costs.T, costs.reshape(6, 1):
            with pytest.raises(InputError, match=r"the map's shape \(2, 3\)"):
                Grid(cells, costs=wrong)


def test_the_keys_of_costs_match_cells_as_walls_do():
    assert Grid(np.array([[0, 0.1]], np.float32), costs={0.1: 7}).cost((0, 0), (0, 1)) == 7
    with pytest.raises(InputError, match="can hold"):
        Grid(np.array([[0, 1]]), costs={"1": 7})


@pytest.mark.parametrize("table", [Frame(WORDS), WORDS])
def test_words_come_from_the_column_of_a_table(table):
    for column in "word", 2:
        assert Words(table, column=column).distance("cat", "cog") == 2
    for column in "words", 0, 3:
        with pytest.raises(InputError, match="no column"):
            Words(table, column=column)


@pytest.mark.parametrize("keyed", [Frame, dict])
@pytest.mark.parametrize(
    ("keys", "call"),
    [
        (["word"], Words),
        (["word"], wavemeet.bench),
        (["word"], lambda given: Words(["cat"], prefer=given)),
        (["word"], lambda given: Words(["cat"]).draw(1, at=1, common=given)),
        (["word"], lambda given: Words(["cat"], dead=given)),
        (["1"], lambda given: Lock(dead_matching=given)),
        (["1"], lambda given: Lock().distance("0", goals=given)),
        (["1"], lambda given: Lock().distance("0", to_matching=given)),
        (["0", "1"], lambda given: Lock().check(given, "0", "1")),
        ([("0", "1")], lambda given: Lock().pair_distances(given)),
        ([0, 1], lambda given: Lock(costs=given)),
        ([(1, 0)], lambda given: Lock(turns=given)),
        ([1, 0], lambda given: Lock(turns=[given])),
        (["01"], Switches),
        ([0, 1], lambda given: Switches().distance(given)),
        ([(1, 2), (3, 0)], lambda given: Slide().distance(given)),
        ([1, 0], lambda given: Perm("pancake").distance(given)),
        ([(0, 0), (0, 1)], lambda given: Grid(given, wall=1)),
        ([1], lambda given: Grid([[0, 1]], wall=given)),
        ([0, 1], lambda given: Grid([".."]).distance((0, 0), given)),
        ([(0, 1)], Graph),
        ([1], lambda given: LINE.distance(0, goals=given)),
    ],
)
def test_keys_are_not_taken_for_a_list(keyed, keys, call):
    with pytest.raises(TypeError, match="not a (table|mapping)"):
        call(keyed({key: np.array([5]) for key in keys}))


def test_letters_are_not_taken_for_a_list():
    with pytest.raises(TypeError, match="one string"):
        Lock(turns=["10 0"])
    with pytest.raises(TypeError, match="one string"):
        LINE.distance(0, goals=b"\x01")


def test_a_record_is_no_pair_or_edge():
    with pytest.raises(InputError, match="an edge is"):
        Graph([{"source": "a", "target": "b"}])
    with pytest.raises(InputError, match="a pair is"):
        Words(["from", "form"]).pair_distances([{"from": "form", "to": "from"}])


def test_counted_words_records_of_numpy_and_views_of_networkx_are_lists():
    assert Graph(np.rec.array([(0, 1), (1, 2)])).distance(0, 2) == 2
    assert Words(Counter(WORDS["word"])).distance("cat", "cog") == 2
    assert Graph(nx.cycle_graph(5).edges, dead=nx.empty_graph([1]).nodes).distance(0, 2) == 3


def test_an_option_for_another_kind_of_input_is_refused():
    for name, call in [
        ("column", lambda: Words(["cat"], column="word")),
        ("format", lambda: Words(["cat"], format="json")),
        ("column", lambda: wavemeet.bench(["cat", "cot"], column=1)),
        ("format", lambda: Grid([[0, 1]], wall=1, format="text")),
        ("encoding", lambda: Words(["cat"], encoding="koi8-r")),
        ("encoding", lambda: Grid([".."], encoding="koi8-r")),
        ("weights", lambda: Graph([(0, 1, 2)], weights="length")),
    ]:
        with pytest.raises(InputError, match=name):
            call()


def test_a_question_without_goals_refuses_them():
    for puzzle, start, options in [
        (Lock(), "0", [{"goals": ["1"]}, {"to_matching": "1"}]),
        (Grid([".."]), (0, 0), [{"goals": [(0, 1)]}]),
        (LINE, 0, [{"goals": [1]}, {"until": bool}, {"heuristic": abs}]),
    ]:
        for option in options:
            for question, more in (puzzle.census, {}), (puzzle.distances, {}), (puzzle.sample, {"at": 1}):
                with pytest.raises(InputError, match="has no goal"):
                    question(start, **option, **more)
    with pytest.raises(InputError, match="has no goal"):
        TOLLS.distances(0, until=bool)


def test_a_question_about_a_whole_list_takes_only_limits():
    words = Words(WORDS["word"])
    for question in words.stats, words.edges, words.words, lambda **options: words.draw(1, at=1, **options):
        for option in {"starts": ["cat"]}, {"max_depth": 1}, {"method": "bfs"}:
            with pytest.raises(TypeError, match="unexpected keyword"):
                question(**option)


def test_a_method_that_would_not_run_is_refused():
    for question in LINE.count_paths, LINE.all_paths, LINE.trace, TOLLS.count_paths:
        with pytest.raises(InputError, match="does not keep"):
            question(0, 3, heuristic=lambda n: 0, method="deepening")
    with pytest.raises(InputError, match="does not keep"):
        LINE.trace(0, 3, heuristic=lambda n: 0, method="guided")
    assert LINE.count_paths(0, 3, heuristic=lambda n: abs(3 - n), method="guided") == 1
    for call in lambda **how: LINE.distance(0, until=bool, **how), lambda **how: LINE.census(0, **how):
        with pytest.raises(InputError, match="listed goals"):
            call(method="bidirectional")
