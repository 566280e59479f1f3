"""Turns the `costs` of a grid into what a request takes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from ._cell_values import cells_holding
from ._cost_arrays import checked_costs
from ._errors import InputError
from ._recipe import Costs

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def costs_of_text(costs: Any) -> dict[str, Any]:
    """For a map in a file or in lines of text. Its shape is known only once it is loaded, so `check_shape` follows."""
    if costs is None or isinstance(costs, str):
        return {"costs": costs}
    if isinstance(costs, Mapping):
        return {"costs": ",".join(f"{character}={cost}" for character, cost in costs.items()) or ".=1"}
    import numpy as np

    array = np.asarray(costs)
    if array.ndim not in (2, 3):
        raise InputError(f"costs must have the map's shape, and has {array.shape}")
    return {"numbers": _checked(array)}


def check_shape(costs: Any, shape: Sequence[int] | None) -> None:
    """Refuses an array of costs whose shape is not the map's."""
    if costs is None or isinstance(costs, str | Mapping):
        return
    import numpy as np

    shape = tuple(shape or ())
    if np.shape(costs) != shape:
        raise InputError(f"costs must have the map's shape {shape}, and has {np.shape(costs)}")


def costs_of_array(costs: Any, cells: NDArray[Any], is_open: NDArray[np.bool_]) -> Costs:
    """For a map that is an array. What a wall costs is not looked at."""
    import numpy as np

    if isinstance(costs, str):
        if costs != "values":
            raise InputError(f'costs is "values", a mapping or an array, not {costs!r}')
        array = cells
    elif isinstance(costs, Mapping):
        values, places = np.unique(cells, return_inverse=True)
        cost_of_value = [1] * len(values)
        for value, cost in costs.items():
            for place in np.flatnonzero(cells_holding(values, [value], "costs")):
                cost_of_value[place] = cost
        array = np.array(cost_of_value)[places].reshape(cells.shape)
    else:
        array = np.asarray(costs)
    check_shape(array, cells.shape)
    if array.dtype.kind == "U":
        raise InputError("costs are numbers, and this array holds text")
    return _checked(np.where(is_open, array, 1))


def _checked(array: NDArray[Any]) -> Costs:
    return checked_costs(array, lambda cell: f"the cell {cell}")
