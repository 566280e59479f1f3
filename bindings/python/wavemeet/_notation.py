"""Turns Python's states into the text that requests hold, and the text of answers back again."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from ._collections import collection, unkeyed
from ._errors import InputError

S = TypeVar("S")
H = TypeVar("H", bound=Hashable)


class Notation(ABC, Generic[S]):
    """How one puzzle's states and moves are written."""

    @abstractmethod
    def write(self, state: Any) -> str: ...

    @abstractmethod
    def read(self, texts: list[str]) -> list[S]: ...

    def read_moves(self, names: list[str]) -> list[Any]:
        return names

    def write_all(self, states: Iterable[Any]) -> list[str]:
        return [self.write(state) for state in collection(states)]

    def numbers_of(self, states: Any) -> Any:
        """For a NumPy array of whole numbers, those that its states are written with. None if they have other text."""
        return None


class Text(Notation[str]):
    """States that are strings in Python too."""

    def write(self, state: Any) -> str:
        if isinstance(state, str):
            return state
        raise TypeError(f"a state of this puzzle is a str, not {state!r}")

    def read(self, texts: list[str]) -> list[str]:
        return texts


class Bits(Text):
    """Switches, which may also be given as a row or rows of bits."""

    def write(self, state: Any) -> str:
        if isinstance(state, str):
            return state
        rows = list(unkeyed(state, "bits"))
        if not any(isinstance(row, Iterable) for row in rows):
            rows = [rows]
        return "/".join(map(_write_bits, rows))


class Cells(Notation[tuple[int, ...]]):
    """A grid's `(row, column)`, or a voxel's `(layer, row, column)`. A move is the change in each."""

    def write(self, state: Any) -> str:
        return state if isinstance(state, str) else _write_numbers(state)

    def read(self, texts: list[str]) -> list[tuple[int, ...]]:
        if texts and texts[0].count(",") > 1:
            return [tuple(map(int, text.split(","))) for text in texts]
        return [(int(row), int(column)) for row, column in (text.split(",") for text in texts)]

    def read_moves(self, names: list[str]) -> list[Any]:
        return self.read(names)

    def numbers_of(self, states: Any) -> Any:
        return states if states.ndim == 3 and states.min() >= 0 else None


class Packed(Notation[int]):
    """A `uint64`. A move is the state that it reaches."""

    def write(self, state: Any) -> str:
        number = operator.index(state)
        if not 0 <= number < 2**64:
            raise InputError(f"a state is a whole number from 0 to 2^64 - 1, not {number}")
        return str(number)

    def read(self, texts: list[str]) -> list[int]:
        return [*map(int, texts)]

    def read_moves(self, names: list[str]) -> list[Any]:
        return self.read(names)

    def numbers_of(self, states: Any) -> Any:
        return states if states.ndim == 2 and states.min() >= 0 else None


class Numbers(Notation[tuple[int, ...]]):
    """The position of each wheel."""

    def write(self, state: Any) -> str:
        return state if isinstance(state, str) else _write_numbers(state)

    def read(self, texts: list[str]) -> list[tuple[int, ...]]:
        return [tuple(map(int, text.split(","))) for text in texts]


class Boards(Notation[tuple[tuple[int, ...], ...]]):
    """Rows of tiles. A move is the tile that slides."""

    def write(self, state: Any) -> str:
        if isinstance(state, str):
            return state
        rows = list(map(_write_numbers, unkeyed(state, "rows")))
        return f"[[{rows[0]}]]" if len(rows) == 1 else "/".join(rows)

    def read(self, texts: list[str]) -> list[tuple[tuple[int, ...], ...]]:
        return [tuple(tuple(map(int, row.split(","))) for row in text.strip("[]").split("/")) for text in texts]

    def read_moves(self, names: list[str]) -> list[Any]:
        return [int(name) for name in names]


class Labels(Notation[tuple[int | str, ...] | str]):
    """A tuple of labels. The state of a cube or a KPuzzle, whose pieces have orientations, stays text."""

    def write(self, state: Any) -> str:
        return state if isinstance(state, str) else ",".join(map(str, unkeyed(state, "labels")))

    def read(self, texts: list[str]) -> list[tuple[int | str, ...] | str]:
        return [text if ":" in text else tuple(map(_read_label, text.split(","))) for text in texts]


class Vertices(Notation[H]):
    """Any hashable vertices, each written as its place. A move is the vertex that it reaches."""

    def __init__(self, states: Sequence[H]) -> None:
        self.states = states

    @cached_property
    def numbers(self) -> dict[H, int]:
        return {state: number for number, state in enumerate(self.states)}

    def write(self, state: Any) -> str:
        # A range finds an `int` at once, and needs no dict.
        if isinstance(self.states, range) and hasattr(state, "__index__"):
            number = operator.index(state) if operator.index(state) in self.states else None
        else:
            number = self.numbers.get(state)
        if number is None:
            raise InputError(f"the graph has no vertex {state!r}")
        return str(number)

    def numbers_of(self, states: Any) -> Any:
        import numpy as np

        if states.ndim != 2:
            return None
        if isinstance(self.states, range) and 0 <= states.min() and states.max() < len(self.states):
            return states
        distinct, places = np.unique(states, return_inverse=True)
        return np.array([int(self.write(state)) for state in distinct.tolist()])[places].reshape(states.shape)

    def read(self, texts: list[str]) -> list[H]:
        return [self.states[int(text)] for text in texts]

    def read_moves(self, names: list[str]) -> list[Any]:
        return self.read(names)


def _write_bits(row: Iterable[Any]) -> str:
    return row if isinstance(row, str) else "".join(str(int(bit)) for bit in unkeyed(row, "bits"))


def _write_numbers(numbers: Iterable[Any]) -> str:
    return ",".join(str(operator.index(number)) for number in unkeyed(numbers, "numbers"))


def _read_label(text: str) -> int | str:
    is_number = text.removeprefix("-").isdecimal() and str(int(text)) == text
    return int(text) if is_number else text
