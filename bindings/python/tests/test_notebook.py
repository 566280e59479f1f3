"""What a notebook shows: reprs, progress and messages."""

import io

import pytest
from tqdm import tqdm

from wavemeet import GaveUp, Graph, Grid, Lock, NoPath, Space, Words


def test_reprs_are_short_and_say_what_it_is():
    assert repr(Words(["cat", "cot"], edits=True)) == "Words(2 words, edits=True)"
    assert repr(Graph([(1, 2, 3)], weights=True, directed=True)) == "Graph(2 vertices, directed=True, with costs)"
    assert repr(Grid(["." * 900]).field((0, 0))) == "GridField(1 × 900)"
    assert "states=1.000000e+100" in repr(census := Lock().census("0" * 100)) and len(repr(census)) < 1000
    assert "894 more" in repr(Grid(["." * 900]).shortest_path((0, 0), (0, 899)))


def test_words_are_a_collection():
    words = Words(["cot", "Cat", "at", "cat", "dog"], dead=["dog"])
    assert (len(words), list(words)) == (3, ["at", "cat", "cot"])


def test_progress_fits_tqdm():
    with tqdm(file=io.StringIO()) as bar:
        assert Lock().census("00000", method="bfs", progress=bar).states == bar.n
    with tqdm(file=io.StringIO()) as bar:
        Lock().pair_distances([("00", "11")] * 70, progress=bar.update)
        assert bar.n == 70
    endless = Space(lambda n: [n + 1])
    for question in lambda **more: endless.distance(1, 0, **more), lambda **more: Lock().distances("0" * 12, **more):
        with pytest.raises(ZeroDivisionError):
            question(progress=lambda _: 1 / 0)


def test_stopped_statistics_keep_what_was_finished():
    words = Words()
    rows = words.stats()
    stops = []
    for mebibytes in range(1, 40):
        try:
            words.stats(histogram=True, max_memory=mebibytes << 18)
        except GaveUp as stop:
            stops.append([row.length for row in stop.partial])
    assert any(stops) and all(set(lengths) < {row.length for row in rows} for lengths in stops)


def test_a_goal_that_is_not_listed_is_named():
    with pytest.raises(NoPath, match="the goal 'cet' is not in the list; near it are cat, cot"):
        Words(["cat", "cot"]).distance("cat", "cet")
