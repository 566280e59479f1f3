"""Hands an array of costs to the engine."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._errors import InputError
from ._recipe import Costs

if TYPE_CHECKING:
    from numpy.typing import NDArray


def checked_costs(array: NDArray[Any], describe: Callable[[tuple[int, ...]], str]) -> Costs:
    """`describe` names the cell or the edge at a place, for a message."""
    import numpy as np

    if array.dtype.kind not in "biuf":
        return list(array.flat)
    if array.size and not (array.min() >= 0 and array.max() < np.inf):
        place = tuple(np.argwhere(~np.isfinite(array) | (array < 0))[0].tolist())
        raise InputError(f"{describe(place)} costs {array[place]}; a cost is finite, and 0 or more")
    is_float = array.dtype.kind == "f"
    return array.astype(np.float64 if is_float else np.uint64, copy=False).tobytes(), is_float
