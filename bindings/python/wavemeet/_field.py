"""The way to the goals from every state."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic

from ._errors import InputError, NoPath
from ._notation import S

if TYPE_CHECKING:
    from numpy.typing import NDArray


class Field(Generic[S]):
    """The distance or least cost to the goals from every state, and the next step of a shortest path.

    `distances` has each state that can reach a goal. It is a dict, or for a `Grid` an array.
    """

    def __init__(self, distances: Any, look_up: Callable[[Any], tuple[S, Any, S | None] | None]) -> None:
        """`look_up` gives a state as answers write it, its distance and its next step, or None if it has no path."""
        self.distances = distances
        self._look_up = look_up

    def distance(self, state: Any) -> Any:
        """The moves or the cost from `state` to a goal."""
        return self._found(state)[1]

    def next_step(self, state: Any) -> S | None:
        """The state after `state` on a shortest path, or None at a goal."""
        return self._found(state)[2]

    def path(self, state: Any) -> list[S]:
        """A shortest path from `state` to a goal, with both ends."""
        first, _, step = self._found(state)
        path = [first]
        while step is not None:
            path.append(step)
            step = self.next_step(step)
        return path

    def __contains__(self, state: object) -> bool:
        """Has it a path? The other methods raise `NoPath` if not."""
        return self._look_up(state) is not None

    def __repr__(self) -> str:
        shape = getattr(self.distances, "shape", None)
        return f"{type(self).__name__}({' × '.join(map(str, shape)) if shape else f'{len(self.distances):,} states'})"

    def _found(self, state: Any) -> tuple[S, Any, S | None]:
        found = self._look_up(state)
        if found is None:
            raise NoPath("exhausted")
        return found


class GridField(Field[Any]):
    """`next_cells` has the map's shape and one more axis, for the coordinates of each cell's next step.

    Both arrays have -1 for a cell with no path, and `next_cells` has it for a goal too.
    """

    def __init__(self, distances: NDArray[Any], next_cells: NDArray[Any]) -> None:
        self.next_cells = next_cells
        super().__init__(distances, self._cell)

    def _cell(self, state: Any) -> tuple[Any, Any, Any] | None:
        cell, shape = tuple(map(int, state.split(",")) if isinstance(state, str) else state), self.distances.shape
        if len(cell) != len(shape) or not all(0 <= along < side for along, side in zip(cell, shape, strict=True)):
            raise InputError(f"{state!r} is no cell of a map of shape {shape}")
        distance, step = self.distances[cell].item(), tuple(self.next_cells[cell].tolist())
        return None if distance < 0 else (cell, distance, step if step[0] >= 0 else None)
