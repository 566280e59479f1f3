"""Finds the cells of an array that hold given values."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._collections import unkeyed
from ._errors import InputError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def cells_holding(array: NDArray[Any], values: Any, name: str) -> NDArray[np.bool_]:
    """The cells that hold one of `values`, or that `values` marks if it is a mask."""
    import numpy as np

    if callable(values):
        raise TypeError(f"{name} takes values or a boolean array, not a function")
    is_listed = isinstance(values, Iterable) and not hasattr(values, "__array__")
    wanted = np.asarray(list(unkeyed(values, "values")) if is_listed else values)
    if wanted.ndim > 1:
        if wanted.dtype != bool or wanted.shape != array.shape:
            raise InputError(f"as a mask, {name} must be a boolean array of shape {array.shape}")
        return wanted
    if wanted.size and array.dtype != object and (wanted.dtype.kind == "U") != (array.dtype.kind == "U"):
        raise InputError(f"no cell of an array of {array.dtype} can hold {values!r}")
    if array.dtype.kind == "f" and wanted.dtype.kind == "f":
        # 0.1 means the cells that were set to 0.1, however few of its digits they keep.
        with np.errstate(over="ignore"):
            rounded = wanted.astype(array.dtype)
        wanted = rounded[np.isinf(rounded) == np.isinf(wanted)]
    cells: NDArray[np.bool_] = np.isin(array, wanted)
    # NaN is the one value that differs from itself.
    return cells | (array != array) if (wanted != wanted).any() else cells
