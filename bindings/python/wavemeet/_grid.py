"""Grids, with NumPy arrays in and out. NumPy is imported on first use, so that other puzzles do not wait for it."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, Unpack

from ._errors import GaveUp, InputError, failure
from ._notation import Cells
from ._puzzle import Puzzle
from ._requests import File, Options, load

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


class Grid(Puzzle[tuple[int, int]]):
    """A map: a state is `(row, column)` from the top left, and a move steps to an open cell.

    `cells` is a file, a list of its lines, or a two-dimensional array. `wall` is the characters of walls, by default
    "#". An array of numbers or booleans has no default: give the value of a wall, or several. `from_cells` and
    `to_cells` are the character or value that marks starts and goals.

    `moves` is 4, 8, "knight" or `(down, right)` steps. A diagonal step needs no ("cut"), one ("graze") or both
    ("clear") of the cells beside it open.
    """

    def __init__(
        self,
        cells: File | Iterable[str] | ArrayLike,
        *,
        wall: Any = None,
        moves: Literal[4, 8, "knight"] | Iterable[Iterable[int]] = 4,
        corners: Literal["cut", "graze", "clear"] | None = None,
        wrap: bool = False,
        from_cells: Any = None,
        to_cells: Any = None,
        dead: Iterable[Any] = (),
    ) -> None:
        drawing = _drawing(cells, wall, from_cells, to_cells)
        steps = moves if isinstance(moves, int | str) else " ".join(Cells().write_all(moves))
        self._loaded = load(Cells(), dead, puzzle="grid", moves=steps, corners=corners, wrap=wrap, **drawing)

    def distances(self, start: Any = None, **options: Unpack[Options]) -> NDArray[np.int32]:  # type: ignore[override]
        """The distance of each cell, with -1 for walls and cells that cannot be reached.

        If cells lie beyond `max_depth`, `GaveUp.partial` is the array with -1 for them too.
        """
        import numpy as np

        answer = self._loaded.ask(start, None, options, {"distances": True})
        field = answer.distance_field()
        if field is None:
            raise failure(answer)
        shape, cells = field
        distances = np.frombuffer(cells, np.int32).reshape(shape)
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=distances)
        return distances


def _drawing(cells: Any, wall: Any, from_cells: Any, to_cells: Any) -> dict[str, Any]:
    """The keys of a request that describe the map."""
    legend = {"wall": wall, "from_cells": from_cells, "to_cells": to_cells}
    if isinstance(cells, str | os.PathLike):
        return {"map": os.fspath(cells), **legend}
    rows = cells if hasattr(cells, "__array__") else list(cells)
    if all(isinstance(row, str) for row in rows):
        return {"map": list(rows), **legend}
    return _draw_array(rows, wall, from_cells, to_cells)


def _draw_array(cells: ArrayLike, wall: Any, from_cells: Any, to_cells: Any) -> dict[str, Any]:
    """Redraws an array in characters of our own, whatever its values are."""
    import numpy as np

    try:
        array = np.asarray(cells)
    except ValueError as error:
        raise InputError("the rows of the map differ in length") from error
    if array.ndim != 2:
        raise InputError(f"a map has two dimensions, and this array has {array.ndim}")
    is_text = array.dtype.kind == "U"
    if wall is None and not is_text:
        raise InputError("both 0 and 1 are used for walls; say which with wall=, such as wall=1 or wall=True")

    def holding(values: Any) -> NDArray[np.bool_]:
        wanted = np.asarray(list(values) if isinstance(values, Iterable) else values)
        if wanted.size and array.dtype != object and (wanted.dtype.kind == "U") != is_text:
            raise InputError(f"no cell of an array of {array.dtype} can hold {values!r}")
        return np.isin(array, wanted)

    drawing: dict[str, Any] = {}
    characters = np.full(array.shape, ord("."), np.uint8)
    for key, values, mark in ("from_cells", from_cells, "S"), ("to_cells", to_cells, "G"):
        if values is not None:
            is_marked = holding(values)
            if (characters[is_marked] != ord(".")).any():
                raise InputError("from_cells and to_cells must mark different cells")
            characters[is_marked] = ord(mark)
            drawing[key] = mark
    characters[holding("#" if wall is None else wall)] = ord("#")
    return {"map": [row.tobytes().decode() for row in characters], **drawing}
