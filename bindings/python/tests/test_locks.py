import math
import pickle

import pytest

import wavemeet


def test_a_census_of_any_size_has_ints():
    census = wavemeet.Lock().census("0" * 200)
    assert (census.states, sum(census.levels), census.farthest) == (10**200, 10**200, ["5" * 200])
    assert wavemeet.Lock(dead_matching="13").census("0" * 200).levels[:2] == [1, 400]


def test_paths_are_counted_and_listed_at_any_size():
    lock = wavemeet.Lock()
    assert lock.count_paths("0" * 30, "2" * 30) == math.factorial(60) // 2**30
    assert len(next(lock.all_paths("0" * 30, "2" * 30))) == 61


def test_mechanisms(tmp_path):
    assert wavemeet.Lock(span=3).shortest_path("0000", "0111").moves == ["2..4+"]
    assert wavemeet.Lock(no_wrap=True).distance("00", "09") == 9
    file = tmp_path / "turns.txt"
    file.write_text("1 -2\n0 1\n")
    for turns in ([[1, -2], [0, 1]], file):
        lock = pickle.loads(pickle.dumps(wavemeet.Lock(turns=turns, costs=[4, 1])))
        assert (lock.shortest_path("00", "18", method="diagram").moves, lock.cost("00", "19")) == (["1+,2-2"], 5)


def test_patterns_work_on_every_puzzle_with_text():
    assert wavemeet.Lock().distance("0" * 40, to_matching=["555", "2$"]) == 2
    words = wavemeet.Words(["hot", "dot", "dog", "lot", "log", "cog"], dead_matching=["^d"])
    assert words.shortest_path("hot", to_matching="^c").path == ["hot", "lot", "log", "cog"]
    with pytest.raises(wavemeet.InputError, match=r'"\(1"'):
        wavemeet.Lock(dead_matching="(1")
    with pytest.raises(wavemeet.InputError, match="no text"):
        wavemeet.Graph([("a", "b")]).distance("a", to_matching="b")


def test_lights_with_more_states():
    assert wavemeet.Switches(states=4).shortest_path([[0, 1, 0], [1, 1, 1], [0, 1, 0]]).moves == ["1,1"] * 3


def test_sizes_make_states_tuples():
    lock = wavemeet.Lock(sizes=40, span=2, dead=[(1, 1)])
    route = lock.shortest_path((0, 0), (2, 2))
    assert (route.distance, route.path[0], route.path[-1]) == (3, (0, 0), (2, 2))
    assert wavemeet.Lock(sizes=[3, 300]).distance((0, 0), (2, 299)) == 2
    with pytest.raises(wavemeet.InputError, match="sizes does not go with symbols"):
        wavemeet.Lock("abc", sizes=3)


def test_only_allowed_states_are_entered():
    assert wavemeet.Lock("abc", allowed=["aa", "ca", "cb", "bb"]).distance("aa", "bb") == 3
    assert "aa" not in wavemeet.Lock("abc", allowed=[])
    assert wavemeet.Graph([(1, 2), (2, 3), (1, 4), (4, 3)], allowed=[1, 3, 4]).shortest_path(1, 3).path == [1, 4, 3]
