"""Grids, with NumPy arrays in and out. NumPy is imported on first use, so that other puzzles do not wait for it."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, Unpack

from . import _native
from ._cell_costs import check_shape, costs_of_array, costs_of_text
from ._cell_values import cells_holding
from ._collections import collection
from ._errors import GaveUp, InputError, failure
from ._field import GridField
from ._notation import Cells
from ._progress import Progress
from ._puzzle import Puzzle
from ._requests import File, Options, Patterns, load

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray


class Grid(Puzzle[tuple[int, ...]]):
    """A map: a state is `(row, column)` from the top left, and a move steps to an open cell.

    `cells` is a file, a list of its lines, or a two-dimensional array. `wall` is the characters of walls, by default
    "#". An array of numbers or booleans has no default: give the value of a wall, or several, or a boolean array of
    the map's shape. Masked cells are walls, and so is `inf`. `from_cells` and `to_cells` pick starts and goals
    as `wall` picks walls. `layer` picks one of a Tiled map's layers.

    `moves` is 4, 8, "knight", a layout of hexagons such as "hex-odd-r", or `(down, right)` steps. A diagonal step needs
    no ("cut"), one ("graze") or both ("clear") of the cells beside it open.

    An array of three dimensions is a map of voxels. A state is then `(layer, row, column)`, and `moves` 6, 18 or 26.

    A move costs what the cell that it enters does. `costs` is an array of the map's shape, a mapping from characters
    or values to their costs, or "values" if each cell is its own cost. With `octile`, there are 8 moves, and a
    diagonal one costs √2 times as much.

    With `index`, it first builds an index, and then answers far sooner. `cache` is a folder that keeps it.
    """

    def __init__(
        self,
        cells: File | Iterable[str] | ArrayLike,
        *,
        wall: Any = None,
        moves: int | str | Iterable[Iterable[int]] | None = None,
        corners: Literal["cut", "graze", "clear"] | None = None,
        wrap: bool = False,
        costs: Literal["values"] | Mapping[Any, Any] | ArrayLike | None = None,
        octile: bool = False,
        from_cells: Any = None,
        to_cells: Any = None,
        format: str | None = None,
        layer: str | None = None,
        encoding: str | None = None,
        index: bool = False,
        cache: File | None = None,
        progress: Progress | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        if encoding is not None and not isinstance(cells, str | os.PathLike):
            raise InputError("encoding says how to read a file, and this map is not in one")
        drawing = _drawing(cells, costs, {"wall": wall, "from_cells": from_cells, "to_cells": to_cells}, format)
        steps = moves if isinstance(moves, int | str | None) else " ".join(Cells().write_all(moves))
        rules: dict[str, Any] = {"moves": steps, "corners": corners, "wrap": wrap, "octile": octile}
        rules |= {"format": format, "layer": layer, "encoding": encoding, "index": index, "cache": cache} | drawing
        self._loaded = load(Cells(), (dead, dead_matching, allowed), puzzle="grid", progress=progress, **rules)
        check_shape(costs, self._loaded.native.map_size)

    def distances(self, start: Any = None, **options: Unpack[Options]) -> NDArray[Any]:  # type: ignore[override]
        """Each cell's distance as `int32` or least cost as `float64`, with -1 for walls and cells out of reach.

        If cells lie beyond `max_depth` or `max_cost`, `GaveUp.partial` is the array with -1 for them too.
        """
        return self._lengths(self._loaded.ask(start, None, options, {"distances": True}))

    def field(self, goal: Any = None, **options: Unpack[Options]) -> GridField:
        import numpy as np

        answer = self._loaded.ask(None, goal, options, {"distances": True, "backward": True})
        distances, places = self._lengths(answer), np.frombuffer(answer.next_steps(), np.int32)
        next_cells = np.stack(np.unravel_index(np.maximum(places, 0), distances.shape), -1).astype(np.int32)
        next_cells[places < 0] = -1
        return GridField(distances, next_cells.reshape(*distances.shape, -1))

    def set_wall(self, cell: Any, is_wall: bool = True) -> None:
        """Makes a cell a wall, or opens it. It waits for the questions that other threads have begun."""
        self._loaded.change("set_wall" if is_wall else "clear_wall", self._loaded.notation.write(cell))

    def set_cost(self, cell: Any, cost: float | Decimal) -> None:
        """Changes what entering a cell costs. Questions then go by cost, and any cell that was given none costs 1."""
        self._loaded.change("set_cost", f"{self._loaded.notation.write(cell)}={cost}")

    def _describe(self) -> list[str]:
        return [" × ".join(map(str, self._loaded.native.map_size or ())), *super()._describe()]

    def _lengths(self, answer: _native.Answer) -> NDArray[Any]:
        import numpy as np

        field = answer.field()
        if field is None:
            raise failure(answer)
        (rows, columns), cells = field
        kind = np.float64 if len(cells) == 8 * rows * columns else np.int32
        lengths = np.frombuffer(cells, kind).reshape(self._loaded.native.map_size or ())
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=lengths)
        return lengths


def _drawing(cells: Any, costs: Any, legend: dict[str, Any], format: str | None) -> dict[str, Any]:
    """The keys of a request that describe the map, and any costs as `numbers`."""
    if isinstance(cells, str | os.PathLike):
        return {"map": os.fspath(cells), **legend, **costs_of_text(costs)}
    rows = cells if hasattr(cells, "__array__") else list(collection(cells, "rows"))
    # A data frame yields its column names, which are strings but no rows.
    if getattr(rows, "ndim", 1) != 2 and all(isinstance(row, str) for row in rows):
        return {"map": list(rows), **legend, **costs_of_text(costs)}
    if format is not None:
        raise InputError("format says how to read a file or its lines, and this map is an array")
    return _draw_array(rows, costs, **legend)


def _draw_array(cells: ArrayLike, costs: Any, wall: Any, from_cells: Any, to_cells: Any) -> dict[str, Any]:
    """Redraws an array in characters of our own, whatever its values are."""
    import numpy as np

    try:
        array = np.asarray(cells)
    except ValueError as error:
        raise InputError("the rows of the map differ in length") from error
    if array.ndim not in (2, 3):
        raise InputError(f"a map has two dimensions or three, and this array has {array.ndim}")
    is_text = array.dtype.kind == "U"
    is_masked = np.ma.getmaskarray(cells) if np.ma.isMaskedArray(cells) else None
    if wall is None and (is_masked is not None or isinstance(costs, str | Mapping)):
        wall = "#" if is_text else ()
    is_float = array.dtype.kind == "f"
    if wall is None and is_float:
        raise InputError(
            'if each number is what its cell costs, give costs="values"; or say which are walls with wall='
        )
    if wall is None and not is_text:
        raise InputError("both 0 and 1 are used for walls; say which with wall=, such as wall=1 or wall=True")

    drawing: dict[str, Any] = {}
    characters = np.full(array.shape, ord("."), np.uint8)
    for key, values, mark in ("from_cells", from_cells, "S"), ("to_cells", to_cells, "G"):
        if values is not None:
            is_marked = cells_holding(array, values, key)
            if (characters[is_marked] != ord(".")).any():
                raise InputError("from_cells and to_cells must mark different cells")
            characters[is_marked] = ord(mark)
            drawing[key] = mark
    characters[cells_holding(array, "#" if wall is None else wall, "wall")] = ord("#")
    if is_float:
        characters[np.isposinf(array)] = ord("#")
    if is_masked is not None:
        characters[is_masked] = ord("#")
    if costs is not None:
        drawing["numbers"] = costs_of_array(costs, array, is_open=characters != ord("#"))
    if array.ndim == 3:
        layers = [[row.tobytes().decode() for row in layer] for layer in characters]
        return {"map": [json.dumps(layers)], "format": "voxels", **drawing}
    return {"map": [row.tobytes().decode() for row in characters], "format": "characters", **drawing}
