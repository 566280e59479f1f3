"""Spaces whose moves are Python functions."""

import itertools
import threading
import traceback
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from wavemeet import GaveUp, InputError, Lock, NoPath, Space


def jugs(state):
    small, large = state
    up, down = min(small, 5 - large), min(large, 3 - small)
    yield from [(3, large), (small, 5), (0, large), (small, 0), (small - up, large + up), (small + down, large - down)]


def turns(state):
    return [state[:i] + str((int(state[i]) + by) % 10) + state[i + 1 :] for i in range(len(state)) for by in (1, -1)]


class Broken(Exception):
    pass


def test_any_hashable_value_is_a_state():
    route = Space(jugs).shortest_path((0, 0), goals=[(small, 4) for small in range(4)])
    assert route.path == [(0, 0), (0, 5), (3, 2), (0, 2), (2, 0), (2, 5), (3, 4)]
    assert route.moves == route.path[1:]
    with pytest.raises(NoPath):
        Space(jugs).distance((0, 0), (1, 1))


@pytest.mark.parametrize("predecessors", [None, turns])
def test_every_question_agrees_with_the_built_in_lock(predecessors):
    own, lock, dead = Space(turns, predecessors), Lock(), ["01", "11"]
    for question in "distance", "count_paths":
        assert getattr(own, question)("00", "23", dead=dead) == getattr(lock, question)("00", "23", dead=dead)
    for question in "all_paths", "hint":
        assert sorted(getattr(own, question)("00", "23")) == sorted(getattr(lock, question)("00", "23"))
    assert own.census("00") == lock.census("00")
    assert own.distances("00") == lock.distances("00")
    assert sorted(own.sample("00", at=2, size=99)) == sorted(lock.sample("00", at=2, size=99))
    assert own.check(["00", "02"], "00", "02") == lock.check(["00", "02"], "00", "02")


def test_both_ends_need_predecessors():
    assert Space(turns, turns).shortest_path("000", "555").method == "bidirectional"
    with pytest.raises(InputError, match="no predecessors"):
        Space(turns).distance("0", "5", method="bidirectional")


def test_no_answer_depends_on_an_earlier_question():
    used = Space(turns)
    used.census("555")
    assert used.sample("000", at=6, size=4, seed=3) == Space(turns).sample("000", at=6, size=4, seed=3)


def test_an_endless_space_stops_at_its_limit():
    with pytest.raises(GaveUp, match="max_states"):
        Space(lambda n: [n + 1]).distance(0, -1, max_states=1000)


def test_functions_are_called_only_on_the_thread_that_asks():
    callers = set()

    def tree(n):
        callers.add(threading.get_ident())
        return range(1, 100_000) if n == 0 else []

    assert Space(tree).census(0, threads=4).states == 100_000
    assert callers == {threading.get_ident()}


@pytest.mark.parametrize("error", [Broken("why"), KeyboardInterrupt(), StopIteration()])
@pytest.mark.parametrize("question", ["shortest_path", "count_paths", "hint", "census", "distances"])
def test_an_exception_comes_back_as_itself_and_the_space_lives_on(capfd, question, error):
    faults = {3: error}

    def line(n):
        if n in faults:
            raise faults.pop(n)
        return [n + 1] if n < 9 else []

    space = Space(line)
    with pytest.raises(type(error)) as caught:
        getattr(space, question)(0, goals=None if question in ("census", "distances") else [9])
    assert caught.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "line"
    assert capfd.readouterr().err == ""
    assert space.distance(0, 9) == 9


def test_an_exception_from_predecessors():
    with pytest.raises(ZeroDivisionError):
        Space(turns, lambda state: [1 / 0]).distance("000", "555")


def test_another_thread_can_go_on_with_the_paths():
    expected, paths = list(Space(turns).all_paths("00", "22")), Space(turns).all_paths("00", "22")
    with ThreadPoolExecutor(1) as other:
        given = [next(paths), other.submit(next, paths).result(), next(paths), other.submit(next, paths).result()]
    assert given == expected[:4]
    del paths


def test_a_state_off_the_path_is_expanded_once():
    calls = Counter()

    def counted(state):
        calls[state] += 1
        return turns(state)

    path = Space(counted).shortest_path("000", "555").path
    assert len(calls) > 900 and max(calls.values()) <= 2
    assert {state for state in calls if calls[state] > 1} <= set(path)


def test_an_exception_while_paths_are_made():
    is_broken = False

    def fragile(state):
        if is_broken:
            raise Broken
        return turns(state)

    paths = Space(fragile).all_paths("00", "22")
    assert len(next(paths)) == 5
    is_broken = True
    with pytest.raises(Broken):
        list(paths)


@pytest.mark.parametrize(("successors", "message"), [(lambda n: None, "not iterable"), (lambda n: [[n]], "unhashable")])
def test_a_bad_return_value_is_a_type_error(successors, message):
    with pytest.raises(TypeError, match=message):
        Space(successors).distance(0, 1)


def test_a_function_may_ask_questions_of_its_own():
    inner = Space(turns)
    outer = Space(lambda state: itertools.chain(inner.hint(state, "22"), Lock().hint(state, "22")))
    assert outer.count_paths("00", "22") == 6
