"""A puzzle whose moves are Python functions."""

from collections.abc import Callable, Iterable

from . import _native
from ._notation import H, Numbering
from ._puzzle import Puzzle
from ._requests import Loaded


class Space(Puzzle[H]):
    """A puzzle of your own, whose states are any hashable values.

    `successors(state)` gives the states one move away, the same ones in the same order throughout a question. With
    `predecessors`, its mirror image, the search runs from both ends. Both are called only on the thread that asks, and
    an exception that they raise reaches that thread as itself.

    `max_memory` does not count Python's own objects, so give an endless space `max_states`.
    """

    def __init__(
        self, successors: Callable[[H], Iterable[H]], predecessors: Callable[[H], Iterable[H]] | None = None
    ) -> None:
        if not callable(successors) or not (predecessors is None or callable(predecessors)):
            raise TypeError("successors and predecessors are functions of a state")
        self._successors = successors
        self._predecessors = predecessors

    def _open(self) -> Loaded[H]:
        # Each question numbers the states afresh, so no answer depends on an earlier one, and no state outlives it.
        numbering: Numbering[H] = Numbering()
        states, number = numbering.states, numbering.number

        def numbered(neighbours: Callable[[H], Iterable[H]]) -> Callable[[int], list[int]]:
            return lambda own: [number(state) for state in neighbours(states[own])]

        predecessors = None if self._predecessors is None else numbered(self._predecessors)
        return Loaded(_native.Puzzle(numbered(self._successors), predecessors), numbering)
