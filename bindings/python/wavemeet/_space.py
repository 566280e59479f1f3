"""A puzzle whose moves are Python functions."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import TYPE_CHECKING, Any, Literal, Unpack, cast, overload

from . import _native
from ._collections import collection
from ._errors import GaveUp, InputError, NoPath
from ._field import Field
from ._notation import H
from ._progress import meter
from ._puzzle import Puzzle, checked_pairs
from ._requests import File, Limits, Options, refuse_slice_limits, to_json
from ._results import ApproximateRoute, Census, Check, Nearest, RankedPath, Route, TraceStep
from ._resumable import Resumable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_FUNCTIONS = (FunctionType, BuiltinFunctionType, MethodType, partial)
_METHODS = ("auto", "bfs", "bidirectional", "guided", "deepening")
# The methods that follow a heuristic.
_GUIDED = ("guided", "deepening")
_LIMITS = Limits.__optional_keys__ - {"progress"} | {"max_depth", "max_cost"}
_MOST_TRACE_ROWS = 100_000
_NOT_STORED = "the states of a Space are objects, which cannot be stored"


class Space(Puzzle[H]):
    """A puzzle of your own, whose states are any hashable values.

    `successors(state)` gives the states one move away, the same ones in the same order throughout a question. If
    `labelled`, it gives `(label, state)` tuples. With `predecessors`, its mirror image, the search runs from both ends.
    `canonical(state)` gives the one state that stands for all those symmetric to it.

    If `weighted`, a move is `(state, cost)` or `(label, state, cost)`, and questions go by cost, from the starts alone.

    Questions also take `until(state)`, a test in place of the goals, and `heuristic(state)`, at most the moves that are
    left. With a heuristic, `method` may be "guided" (A*, the default) or "deepening".

    All these functions are called only on the thread that asks, and an exception that they raise reaches that thread as
    itself. `max_memory` does not count Python's own objects, so give an endless space `max_states`.
    """

    @overload
    def __init__(
        self,
        successors: Callable[[H], Iterable[H]],
        predecessors: Callable[[H], Iterable[H]] | None = None,
        *,
        labelled: Literal[False] = False,
        weighted: Literal[False] = False,
        canonical: Callable[[H], H] | None = None,
    ) -> None: ...

    @overload
    def __init__(
        self,
        successors: Callable[[H], Iterable[tuple[Any, H]]],
        predecessors: Callable[[H], Iterable[H]] | None = None,
        *,
        labelled: Literal[True],
        weighted: Literal[False] = False,
        canonical: Callable[[H], H] | None = None,
    ) -> None: ...

    @overload
    def __init__(
        self,
        successors: Callable[[H], Iterable[tuple[H, Any] | tuple[Any, H, Any]]],
        predecessors: None = None,
        *,
        labelled: bool = False,
        weighted: Literal[True],
        canonical: Callable[[H], H] | None = None,
    ) -> None: ...

    def __init__(
        self,
        successors: Callable[[H], Iterable[Any]],
        predecessors: Callable[[H], Iterable[H]] | None = None,
        *,
        labelled: bool = False,
        weighted: bool = False,
        canonical: Callable[[H], H] | None = None,
    ) -> None:
        if not callable(successors) or not (predecessors is None or callable(predecessors)):
            raise TypeError("successors and predecessors are functions of a state")
        if not (canonical is None or callable(canonical)):
            raise TypeError("canonical is a function of a state")
        if weighted and predecessors is not None:
            raise InputError("a weighted space is searched from the starts alone, so it takes no predecessors")
        self._rules = successors, predecessors, bool(labelled), canonical, bool(weighted)

    @property
    def has_costs(self) -> bool:
        return self._rules[4]

    def shortest_path(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Route[H]:
        return self._route(*self._question(start, goal, options).path())

    def start_search(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Resumable[H]:
        refuse_slice_limits(options)
        _refuse_methods("start_search", ["deepening", "bidirectional"], options)
        question = self._question(start, goal, options)

        def run(timeout: float | None, states: int | None) -> Route[H]:
            return self._route(*question.resume(timeout, None if states is None else _whole("max_states", states)))

        return Resumable(run, question.is_paused)

    def nearest(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Nearest[H]:
        if options.get("heuristic") is None or options.get("method") in ("bfs", "bidirectional"):
            raise InputError("nearest needs a heuristic, and a method that follows it")
        gap, is_goal, cost, (path, labels) = self._question(start, goal, options).nearest()
        return Nearest(path, cost, self._moves(path, labels), gap, is_goal)

    def path_within(
        self, start: Any = None, goal: Any = None, *, factor: float, **options: Unpack[Options]
    ) -> ApproximateRoute[H]:
        _refuse_methods("path_within", ["deepening"], options)
        lower_bound, cost, (path, labels) = self._question(start, goal, options).path_within(factor)
        return ApproximateRoute(path, cost, self._moves(path, labels), lower_bound)

    def top_paths(
        self, start: Any = None, goal: Any = None, *, k: int, **options: Unpack[Options]
    ) -> list[RankedPath[H]]:
        if _whole("k", k) == 0:
            raise InputError("k takes 1 or more")
        found, reason = self._question(start, goal, options).top_paths(int(k))
        paths = [RankedPath(path, cost) for cost, path in found]
        if reason:
            raise GaveUp(reason, partial=paths)
        if not paths:
            raise NoPath("exhausted")
        return paths

    def all_states(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> list[H]:
        _refuse_methods("all_states", ["deepening"], options)
        return self._question(start, goal, options).all_states()

    def field(self, goal: Any = None, **options: Unpack[Options]) -> Field[H]:
        distances, is_complete = self._from_goals(goal, options).field()
        if not is_complete:
            raise GaveUp("depth", partial=distances)
        canonical = self._rules[3] or (lambda state: state)

        def look_up(state: Any) -> tuple[H, Any, H | None] | None:
            moves = distances.get(canonical(state))
            if moves is None:
                return None
            nearer = (step for step in self.neighbours(state) if distances.get(canonical(step)) == moves - 1)
            return state, moves, next(nearer, None)

        return Field(distances, look_up)

    def distance(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> int:
        self._refuse_costs("distance", "cost")
        return cast(int, self._question(start, goal, options).length())

    def cost(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> float:
        return cast(float, self._question(start, goal, options).length())

    def pair_costs(self, pairs: Iterable[Iterable[Any]], **options: Unpack[Options]) -> NDArray[np.float64]:
        """The least cost for each `(start, goal)`, one pair after another, with `NO_PATH` where there is no path.

        If any pair reaches a limit, `GaveUp.partial` is the array, with `GAVE_UP` for such pairs.
        """
        import numpy as np

        # Every pair reads them, and an iterator could be read only once.
        lists: Any = {name: _states(options.get(name)) for name in ("starts", "goals", "dead")}
        costs, reason, report = [], None, meter(options.pop("progress", None))
        for start, goal in checked_pairs(pairs):
            try:
                costs.append(self.cost(start, goal, **{**options, **lists}))
            except NoPath:
                costs.append(_native.NO_PATH)
            except GaveUp as stop:
                costs.append(_native.GAVE_UP)
                reason = reason or stop.reason
            if report is not None:
                report(len(costs))
        if reason:
            raise GaveUp(reason, partial=np.array(costs, np.float64))
        return np.array(costs, np.float64)

    def neighbours(self, state: Any) -> list[H]:
        """The other states that are one move away, each once, in the order of the moves."""
        successors, _, labelled, _, weighted = self._rules
        moves = successors(_state(state))
        states = dict.fromkeys((move[labelled] for move in moves) if labelled or weighted else moves)
        states.pop(state, None)
        return list(states)

    def __contains__(self, state: object) -> bool:
        """Could this be a state? Any hashable value can, but for None and functions."""
        try:
            hash(_state(state))
        except TypeError:
            return False
        return state is not None

    def count_paths(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> int:
        _refuse_methods("count_paths", ["deepening"], options)
        # `int` refuses text of more than 4,300 digits.
        return int(Decimal(self._question(start, goal, options).count_paths()))

    def all_paths(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Iterator[list[H]]:
        _refuse_methods("all_paths", ["deepening"], options)
        return self._question(start, goal, options).all_paths()

    def hint(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> list[H]:
        return list(dict.fromkeys(self._question(start, goal, options).hint()))

    def check(self, path: Iterable[Any], start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Check:
        optimal, least, step, stop = self._question(start, goal, options).check(_states(path))
        distance, cost = (None, least) if self.has_costs else (least, None)
        check = Check(step is None, optimal, distance, step, cost)
        if stop:
            raise GaveUp(stop[0], partial=check, cost_bound=stop[1]) if self.has_costs else GaveUp(*stop, check)
        return check

    def save_table(self, file: File, goal: Any = None, **options: Unpack[Options]) -> list[int]:
        raise InputError(_NOT_STORED)

    def census(
        self, start: Any = None, *, store: File | None = None, backward: bool = False, **options: Unpack[Options]
    ) -> Census[H]:
        if store is not None:
            raise InputError(_NOT_STORED)
        self._refuse_costs("census", "distances")
        levels, farthest, reason = self._flood(start, backward, options).census(backward)
        census = Census(levels, sum(levels), farthest)
        if reason:
            raise GaveUp(reason, partial=census)
        return census

    def distances(self, start: Any = None, **options: Unpack[Options]) -> dict[H, Any]:
        distances, is_complete = self._question(start, None, options, needs_goal=False).distances()
        if not is_complete:
            raise GaveUp("cost" if self.has_costs else "depth", partial=distances)
        return distances

    def sample(
        self,
        start: Any = None,
        *,
        at: int,
        size: int = 1,
        seed: int = 0,
        backward: bool = False,
        **options: Unpack[Options],
    ) -> list[H]:
        self._refuse_costs("sample", "distances")
        question = self._flood(start, backward, options)
        return question.sample(_whole("size", size), _whole("at", at), _whole("seed", seed or 0), backward)

    def trace(
        self, start: Any = None, goal: Any = None, *, limit: int = 10_000, **options: Unpack[Options]
    ) -> list[TraceStep[H]]:
        self._refuse_costs("trace", "shortest_path")
        _refuse_methods("trace", _GUIDED, options)
        rows, stop = self._question(start, goal, options).trace(_whole("limit", limit, _MOST_TRACE_ROWS))
        steps = [TraceStep(*row) for row in rows]
        if stop:
            raise GaveUp(*stop, steps)
        return steps

    def _describe(self) -> list[str]:
        return [getattr(self._rules[0], "__name__", "..."), *(["with costs"] if self.has_costs else [])]

    def _route(self, cost: Any, route: tuple[list[Any], list[Any], str, int, float]) -> Route[H]:
        fields: dict[str, Any] = {"cost": cost} if self._rules[4] else {}
        path, labels, fields["method"], fields["visited"], fields["seconds"] = route
        return Route._of(path, self._moves(path, labels), fields)

    def _moves(self, path: list[Any], labels: list[Any]) -> list[Any]:
        if not self._rules[2]:
            return path[1:]
        return [move[0] for move in labels] if self._rules[4] else labels

    def _flood(self, start: Any, backward: bool, options: Mapping[str, Any]) -> _native.Question:
        return self._from_goals(None, options) if backward else self._question(start, None, options, needs_goal=False)

    def _from_goals(self, goal: Any, options: Mapping[str, Any]) -> _native.Question:
        goals = ([] if goal is None else [goal]) + _states(options.get("goals"))
        if self._rules[1] is None:
            raise InputError("this space has no predecessors, so it cannot be measured backward")
        if not goals or options.get("heuristic") is not None:
            raise InputError("measuring backward needs listed goals, and takes no heuristic")
        return self._question(goals[0], None, {**options, "goals": goals})

    def _question(self, start: Any, goal: Any, options: Mapping[str, Any], needs_goal: bool = True) -> _native.Question:
        # The plainest question needs no checks, which would cost a good part of a short search.
        if not (options or start is None or goal is None or callable(start) or callable(goal)):
            return _native.Question(self._rules, [start], [goal])

        starts = [] if start is None else [_state(start)]
        goals = [] if goal is None else [_state(goal)]
        _check_keywords(options)
        starts += _states(options.get("starts"))
        goals += _states(options.get("goals"))
        until, heuristic, method = options.get("until"), options.get("heuristic"), self._method(options)
        if not starts:
            raise InputError("no start is given")
        if goals and until is not None:
            raise InputError("give goals or until, not both")
        if not needs_goal and (goals or until is not None or heuristic is not None):
            raise InputError("this question has no goal, so it takes no goals, until or heuristic")
        if method == "bidirectional" and not goals:
            raise InputError("the method 'bidirectional' needs listed goals to search from")
        if needs_goal and not goals and until is None:
            raise InputError("no goal is given; name one, or give a test as until")
        limits = {name: value for name, value in options.items() if name in _LIMITS}
        if self.has_costs and (limits.get("max_depth") is not None or method == "deepening"):
            raise InputError("max_depth and deepening count moves, and these moves have costs")
        max_cost = limits.pop("max_cost", None) if self.has_costs else None
        dead, request = _states(options.get("dead")), to_json(limits) if limits else None
        report = meter(options.get("progress"))
        return _native.Question(self._rules, starts, goals, dead, until, heuristic, method, request, max_cost, report)

    def _method(self, options: Mapping[str, Any]) -> str:
        method = "auto" if options.get("method") is None else str(options["method"])
        if method not in _METHODS:
            raise InputError(f"method takes one of {', '.join(_METHODS)}, not {method!r}")
        if method in _GUIDED and options.get("heuristic") is None:
            raise InputError(f"the method {method!r} needs a heuristic")
        if method == "bidirectional" and self._rules[1] is None:
            raise InputError("this space has no predecessors, so it cannot be searched from both ends")
        return method


def _check_keywords(options: Mapping[str, Any]) -> None:
    for name, value in options.items():
        if name not in Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        if name in ("scramble", "image", "table", "to_matching") and value is not None:
            raise InputError(f"{name} does not go with a Space")
        if name in ("until", "heuristic") and not (value is None or callable(value)):
            raise TypeError(f"{name} is a function of a state, not {value!r}")


def _refuse_methods(asked: str, methods: Container[str], options: Mapping[str, Any]) -> None:
    if options.get("method") in methods:
        raise InputError(f"{asked} needs states that the method {options['method']!r} does not keep")


def _state(state: Any) -> Any:
    if isinstance(state, _FUNCTIONS):
        raise TypeError(f"{state!r} is a function, and a state is needed here; a goal test is given as until")
    return state


def _states(states: Any) -> list[Any]:
    return [] if states is None else [_state(state) for state in collection(states)]


def _whole(name: str, number: Any, most: int = 2**64 - 1) -> int:
    try:
        if 0 <= number <= most and number == int(number):
            return int(number)
    except TypeError:
        pass
    raise InputError(f"{name} takes a whole number from 0 to {most}, not {number!r}")
