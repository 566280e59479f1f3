"""Each question, and the three ways that one goes unanswered."""

import itertools
import math
import pickle

import pytest

from wavemeet import Census, Check, GaveUp, Graph, Grid, InputError, Lock, NoPath, Slide, TraceStep, Words

WORDS = ["hot", "dot", "dog", "lot", "log", "cog", "zzz"]
LADDERS = [["hit", "hot", "dot", "dog", "cog"], ["hit", "hot", "lot", "log", "cog"]]


@pytest.fixture
def words():
    return Words(WORDS)


def test_a_route_has_its_states_moves_and_costs():
    route = Lock().shortest_path("00", "08", method="bfs")
    assert (route.distance, route.path, route.moves) == (2, ["00", "09", "08"], ["2-", "2-"])
    assert route.method == "bfs" and route.visited >= 3 and route.seconds >= 0
    assert repr(route) == "Route(distance=2, path=['00', '09', '08'])"


def test_distance_count_paths_and_hint_agree(words):
    assert words.distance("hit", "cog") == 4
    assert words.count_paths("hit", "cog") == 2
    assert sorted(words.all_paths("hit", "cog")) == LADDERS
    assert words.hint("hot", "cog") == ["dot", "lot"]
    assert words.hint("cog", "cog") == []


def test_the_nearest_pair_of_ends_wins():
    assert Lock().shortest_path(starts=["00", "44"], goals=iter(["77", "45"])).path == ["44", "45"]


def test_a_questions_dead_states_do_not_outlast_it(words):
    assert words.shortest_path("hit", "cog", dead={"dot"}).path == LADDERS[1]
    assert words.count_paths("hit", "cog") == 2


def test_paths_are_made_lazily_and_outlive_the_puzzle():
    start, goal = "0" * 6, "4" * 6
    assert Lock().count_paths(start, goal) == math.factorial(24) // math.factorial(4) ** 6
    first = list(itertools.islice(Lock().all_paths(start, goal), 1500))
    assert len(set(map(tuple, first))) == 1500
    assert {(len(path), path[0], path[-1]) for path in first} == {(25, start, goal)}


def test_a_count_may_have_thousands_of_digits():
    diamonds = 15_000
    edges = [edge for i in range(diamonds) for side in "ab" for edge in [(i, (i, side)), ((i, side), i + 1)]]
    assert Graph(edges).count_paths(0, diamonds) == 2**diamonds


@pytest.mark.parametrize(
    ("path", "verdict"),
    [
        (LADDERS[0], Check(True, True, 4, None)),
        (["hit", "hot", "dot", "lot", "log", "cog"], Check(True, False, 4, None)),
        (["hit", "hot", "dog", "cog"], Check(False, False, 4, 2)),
        (["hot", "dot", "dog", "cog"], Check(False, False, 4, 0)),
        ([], Check(False, False, 4, 0)),
    ],
)
def test_check(words, path, verdict):
    assert words.check(path, "hit", "cog") == verdict


def test_census_distances_and_sample_agree():
    lock = Lock("0123")
    assert lock.census("00") == Census([1, 4, 6, 4, 1], 16, ["22"])
    distances = lock.distances("00")
    assert list(distances.values()) == [0] + [1] * 4 + [2] * 6 + [3] * 4 + [4]
    assert {distances[state] for state in lock.sample("00", at=2, size=3)} == {2}
    assert len(set(lock.sample("00", at=2, size=100))) == 6


def test_a_seed_fixes_the_sample():
    first, again, other = (Lock().sample("0000", at=9, size=5, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_trace_lists_the_steps_even_without_a_path(words):
    steps = words.trace("hit", "zzz", method="bfs")
    assert steps[0] == TraceStep("hit", 0, "forward", ["hot"])
    assert len(steps) == 7
    assert words.trace("hit", "zzz", method="bfs", limit=2) == steps[:2]


@pytest.mark.parametrize("question", ["shortest_path", "distance", "count_paths", "all_paths", "hint"])
def test_giving_up_is_not_no_path(words, question):
    with pytest.raises(NoPath) as no_path:
        getattr(words, question)("hit", "zzz")
    with pytest.raises(GaveUp) as gave_up:
        getattr(words, question)("hit", "cog", max_depth=3)
    assert no_path.value.reason == "exhausted" and not isinstance(no_path.value, GaveUp | ValueError)
    assert (gave_up.value.reason, gave_up.value.lower_bound) == ("depth", 4)
    assert not isinstance(gave_up.value, NoPath | ValueError)


def test_no_path_says_why(words):
    with pytest.raises(NoPath, match="invariant"):
        Slide().distance([[2, 1], [3, 0]])
    with pytest.raises(NoPath) as caught:
        words.distance("hot", "cox")
    assert caught.value.reason == "goal_blocked" and "cog" in caught.value.suggestions


@pytest.mark.parametrize(
    ("limit", "reason"), [({"max_states": 100}, "states"), ({"max_memory": "64K"}, "memory"), ({"timeout": 0}, "time")]
)
@pytest.mark.parametrize("question", ["census", "distances"])
def test_each_limit_stops_a_search(question, limit, reason):
    with pytest.raises(GaveUp) as caught:
        getattr(Lock(), question)("0" * 7, method="bfs", **limit)
    assert caught.value.reason == reason


def test_what_was_finished_comes_with_the_exception():
    with pytest.raises(GaveUp) as census:
        Lock().census("0", max_depth=2)
    with pytest.raises(GaveUp) as distances:
        Lock().distances("0", max_depth=1)
    assert census.value.partial.levels == [1, 2, 2]
    assert distances.value.partial == {"0": 0, "1": 1, "9": 1}


@pytest.mark.parametrize("question", ["shortest_path", "count_paths", "census", "distances", "trace"])
def test_a_bad_state_is_a_value_error(question):
    with pytest.raises(InputError) as caught:
        getattr(Lock(), question)('0"\\\n')
    assert isinstance(caught.value, ValueError)


def test_bad_options_are_named_as_python_spells_them():
    with pytest.raises(InputError, match="^max_depth takes a whole number"):
        Lock().distance("0", "1", max_depth=-1)
    with pytest.raises(TypeError, match="max_dept"):
        Lock().distance("0", "1", max_dept=1)
    with pytest.raises(TypeError, match="a str, not 202"):
        Lock().distance("000", 202)
    with pytest.raises(TypeError, match="collection of states"):
        Lock().distance("0", "5", dead="19")


def test_results_and_exceptions_cross_between_processes():
    route = pickle.loads(pickle.dumps(Lock().shortest_path("0", "9", method="bfs")))
    assert (route.distance, route.path, route.moves, route.method) == (1, ["0", "9"], ["1-"], "bfs")
    for error in GaveUp("depth", 3, {"0": 0}), NoPath("goal_blocked", ["cog"]):
        copy = pickle.loads(pickle.dumps(error))
        assert (type(copy), vars(copy), str(copy)) == (type(error), vars(error), str(error))


def test_an_index_answers_and_follows_changes(tmp_path):
    roads = Graph([(1, 2, 3), (2, 3, 4), (1, 3, 9)], weights=True, index=True, cache=tmp_path)
    route = roads.shortest_path(1, 3)
    assert (route.path, route.method, len(list(tmp_path.iterdir()))) == ([1, 2, 3], "index", 1)
    assert Words(["cat", "cot", "cog"], index=True).shortest_path("cat", "cog").method == "index"
    grid = Grid(["...", "..."], index=True)
    grid.set_wall((0, 1))
    route = grid.shortest_path((0, 0), (0, 2))
    assert (route.distance, route.method) == (4, "index")
