"""A puzzle whose states are 64-bit numbers, and whose moves are NumPy functions or compiled ones."""

from __future__ import annotations

import json
import operator
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _batches, _native
from ._batches import OfArrays
from ._compiled import address, catch_exceptions, is_compiled
from ._errors import InputError
from ._notation import Packed
from ._puzzle import Puzzle
from ._requests import Loaded

_MOST_NEIGHBOURS = 1 << 24
# The keys of a request that name stored files.
_STORED = ("save_table", "table", "store")


class PackedSpace(Puzzle[int]):
    """A puzzle of your own, whose states are `uint64`. `Fields` packs them. A move is the state that it reaches.

    `batch(states)` takes an array. It returns `(parents, successors)`: two arrays of one length, the first of places in
    `states`. Or it returns one row of successors for each state, with `NO_STATE` for none. One call runs at a time.

    `compiled` is a Numba `cfunc`, or a ctypes or cffi pointer, to `int64 f(uint64 state, uint64 *out)`. It writes at
    most `max_neighbours` successors and returns how many, or a negative number to fail. It runs on all threads at once.

    With `predecessors`, in the same form, the search runs from both ends. With `weighted`, both also give the moves'
    costs: as a last array, or through a third argument. That is `double *`, or with `weighted=int` `uint64 *`, whose
    costs add exactly. `dead` states are never entered. `fingerprint` names the rules, for saved tables and stores.

    Questions also take `until` and `heuristic`, and with a heuristic the methods "guided" and "deepening". Each is a
    function of an array, or is compiled: `int64 until(uint64)`, which gives 1 or 0, and `double heuristic(uint64)`.
    An exception in any of these functions reaches the caller.
    """

    def __init__(
        self,
        *,
        batch: OfArrays | None = None,
        compiled: Any = None,
        max_neighbours: int | None = None,
        predecessors: Any = None,
        weighted: bool | type[int] | type[float] = False,
        dead: Iterable[int] = (),
        fingerprint: str | None = None,
    ) -> None:
        if (batch is None) == (compiled is None):
            raise InputError("give the moves as batch or as compiled, and not both")
        if (max_neighbours is None) != (compiled is None):
            raise InputError("compiled needs max_neighbours, the most successors of one state, and batch takes none")
        if max_neighbours is not None and not 0 < operator.index(max_neighbours) <= _MOST_NEIGHBOURS:
            raise InputError(f"max_neighbours is from 1 to {_MOST_NEIGHBOURS}, not {max_neighbours}")
        if weighted not in (False, True, int, float):
            raise InputError(f"weighted is True, float or int, not {weighted!r}")
        moves = [batch if compiled is None else compiled, *([] if predecessors is None else [predecessors])]
        whole_costs = weighted is int if weighted else None
        self._loaded = _Loaded(_Rules(moves, max_neighbours, whole_costs, Packed().write_all(dead), fingerprint))

    def neighbours(self, state: Any) -> list[int]:
        return [other for other in super().neighbours(state) if other in self] if state in self else []

    def __contains__(self, state: object) -> bool:
        """Is it a whole number that fits in 64 bits, and not dead?"""
        assert isinstance(self._loaded, _Loaded)
        return super().__contains__(state) and Packed().write(state) not in self._loaded.dead


@dataclass(frozen=True)
class _Rules:
    # Forward, and any backward.
    moves: list[Any]
    # None for functions of arrays.
    max_neighbours: int | None
    # None if moves have no costs.
    whole_costs: bool | None
    dead: list[str]
    fingerprint: str | None


class _Loaded(Loaded[int]):
    """Makes a native puzzle for each question, so that nothing is kept from one to the next."""

    def __init__(self, rules: _Rules) -> None:
        self.notation, self.dead, self._rules = Packed(), frozenset(rules.dead), rules
        self._one_at_a_time = threading.RLock()
        self.native = self._native([], None, None, False)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Loaded, (self._rules,)

    def describe(self) -> list[str]:
        form = "batch" if self._rules.max_neighbours is None else "compiled"
        return [f"{form}={getattr(self._rules.moves[0], '__name__', '...')}"]

    def prepare(
        self, starts: Callable[[], Iterable[str | None]], options: Mapping[str, Any], question: Mapping[str, Any]
    ) -> tuple[_native.Puzzle, str]:
        options, question = dict(options), dict(question)
        until, heuristic = options.pop("until", None), options.pop("heuristic", None)
        method = options.pop("method") if options.get("method") in ("guided", "deepening") else None
        if method is not None and heuristic is None:
            raise InputError(f"the method {method!r} needs a heuristic")
        if method == "deepening" and ("count" in question or "all" in question or "all_states" in question):
            raise InputError("this question needs states that the method 'deepening' does not keep")
        if not (until is None and heuristic is None) and not question.keys().isdisjoint(
            ("census", "distances", "sample")
        ):
            raise InputError("this question has no goal test and no heuristic, so it takes neither until nor heuristic")
        if any(question.get(key, options.get(key)) is not None for key in _STORED):
            question["fingerprint"] = self._rules.fingerprint
        request = self.request(options, question)
        request["dead"] = [*request.get("dead", ()), *self._rules.dead]
        # The states that may be tested before any move has led to them.
        given = [
            *starts(),
            *request.get("from", ()),
            *(json.loads(request["check"][0]) if request.get("check") else ()),
        ]
        native = self._native(
            [int(text) for text in given if text is not None], until, heuristic, method == "deepening"
        )
        return native, self.members(request)

    def _native(self, given: list[int], until: Any, heuristic: Any, deepening: bool) -> _native.Puzzle:
        import numpy as np

        rules, names = self._rules, ("batch" if self._rules.max_neighbours is None else "compiled", "predecessors")
        is_batch = rules.max_neighbours is None
        if not is_batch or is_compiled(until) or is_compiled(heuristic):
            catch_exceptions()
        test = _of_arrays(until, "until") if is_batch and not is_compiled(until) else None
        guide = _of_arrays(heuristic, "heuristic") if is_batch and not is_compiled(heuristic) else None
        if test is not None:
            until = _batches.goals(test, np.array(given, np.uint64)).tolist()
        elif until is not None:
            until = address(until, "until", "int64(uint64)")
        if guide is not None:
            heuristic = self._estimator(guide)
        elif heuristic is not None:
            heuristic = address(heuristic, "heuristic", "double(uint64)")
        costs = {None: "", True: ", uint64*", False: ", double*"}[rules.whole_costs]
        moves = [
            self._expander(_of_arrays(function, name), *((None, None) if name == "predecessors" else (test, guide)))
            if is_batch
            else address(function, name, f"int64(uint64, uint64*{costs})")
            for function, name in zip(rules.moves, names, strict=False)
        ]
        return _native.packed(moves, rules.max_neighbours or 0, rules.whole_costs, until, heuristic, deepening)

    def _expander(self, moves: Any, until: OfArrays | None, heuristic: OfArrays | None) -> Callable[[bytearray], Any]:
        import numpy as np

        def expand(states: bytearray) -> tuple[Any, ...]:
            with self._one_at_a_time:
                places, ends, weights = _batches.moves(moves, np.frombuffer(states, np.uint64), self._rules.whole_costs)
                goals = None if until is None else _batches.goals(until, ends)
                return places, ends, weights, goals, None if heuristic is None else _batches.estimates(heuristic, ends)

        return expand

    def _estimator(self, heuristic: OfArrays) -> Callable[[int], float]:
        import numpy as np

        def estimate(state: int) -> float:
            with self._one_at_a_time:
                return float(_batches.estimates(heuristic, np.array([state], np.uint64))[0])

        return estimate


def _of_arrays(function: Any, name: str) -> OfArrays | None:
    if function is not None and (is_compiled(function) or not callable(function)):
        raise TypeError(f"{name} is a function of an array of states, not {function!r}")
    checked: OfArrays | None = function
    return checked
