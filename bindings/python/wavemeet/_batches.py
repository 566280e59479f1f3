"""Calls a user's NumPy functions on a batch of states, and checks what they return."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from ._errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

NO_STATE = 2**64 - 1

OfArrays: TypeAlias = "Callable[[NDArray[np.uint64]], Any]"


def moves(function: OfArrays, states: NDArray[np.uint64], whole_costs: bool | None) -> tuple[Any, Any, Any]:
    """The place of each move's state as `uint32`, its other end, and the bits of any cost as `uint64`."""
    import numpy as np

    given, has_costs = function(states), whole_costs is not None
    arrays = [*map(np.asarray, given if isinstance(given, tuple) else [given])]
    shapes = [array.shape for array in arrays]
    is_listed = len(arrays) == 2 + has_costs and len(shapes[0]) == 1
    is_in_rows = len(arrays) == 1 + has_costs and len(shapes[0]) == 2 and shapes[0][0] == len(states)
    if not (is_listed or is_in_rows) or len(set(shapes)) > 1:
        forms = "(parents, successors, costs), or (rows, costs)" if has_costs else "(parents, successors), or rows"
        got = ", ".join(map(str, shapes)) if given is not None else "None"
        raise InputError(
            f"the moves of {len(states)} states are {forms} with one row for each state, all of one shape; "
            f"the function gave {got}"
        )
    ends = _unsigned(arrays[is_listed], "states")
    if is_listed:
        places, costs = _unsigned(arrays[0], "parents"), arrays[-1]
        if places.size and places.max() >= len(states):
            raise InputError(f"parents are places among the {len(states)} states, and one is {places.max()}")
    else:
        is_move = ends != np.uint64(NO_STATE)
        places = np.repeat(np.arange(len(states), dtype=np.uint32), is_move.sum(axis=1))
        ends, costs = ends[is_move], arrays[-1][is_move] if has_costs else ends
    weights = None if not has_costs else _unsigned(costs, "costs") if whole_costs else _float_bits(costs)
    return places.astype(np.uint32), ends, weights


def goals(until: OfArrays, states: NDArray[np.uint64]) -> Any:
    """Those of `states` that pass the test."""
    return states[_one_each(until, states, "until").astype(bool)]


def estimates(heuristic: OfArrays, states: NDArray[np.uint64]) -> NDArray[np.float64]:
    values = _one_each(heuristic, states, "the heuristic").astype("float64")
    for place in (~(values >= 0)).nonzero()[0][:1]:
        raise InputError(f"at state {states[place]}: the heuristic gave {values[place]}, which is not 0 or more")
    return values


def _one_each(function: OfArrays, states: NDArray[np.uint64], name: str) -> NDArray[Any]:
    import numpy as np

    # It gets a copy, since it may change its argument.
    values = np.asarray(function(states.copy()) if states.size else ())
    if values.shape != states.shape or values.dtype.kind not in "biuf":
        raise InputError(f"{name} gives a number for each of {len(states)} states, not {values.dtype} {values.shape}")
    return values


def _unsigned(array: NDArray[Any], what: str) -> NDArray[np.uint64]:
    """A copy, since the function may use its array again."""
    if array.size and array.dtype.kind not in "iu":
        cause = "; NumPy makes floats of uint64 with signed integers" if array.dtype.kind == "f" else ""
        raise InputError(f"{what} are whole numbers, and the function gave {array.dtype}{cause}")
    if array.size and array.dtype.kind == "i" and array.min() < 0:
        raise InputError(f"{what} are 0 or more, and the function gave {array.min()}")
    return array.astype("uint64", order="C")


def _float_bits(costs: NDArray[Any]) -> Any:
    if costs.dtype.kind not in "biuf":
        raise InputError(f"costs are numbers, and the function gave {costs.dtype}")
    if costs.size and costs.dtype.kind in "iu" and costs.max() > 2**53:
        raise InputError(f"the cost {costs.max()} is too large for a float; give weighted=int")
    # Adding zero turns -0 into 0.
    floats = costs.astype("float64") + 0.0
    for cost in floats[~((floats >= 0) & (floats < float("inf")))][:1]:
        raise InputError(f"a move costs {cost}; a cost is finite, and 0 or more")
    return floats.view("uint64")
