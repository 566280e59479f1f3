"""Packs small values side by side in one 64-bit state."""

import operator
from typing import Any

from ._errors import InputError


class Fields:
    """A layout of fields, from the lowest bit. A field of size `n` holds the values 0 to `n - 1`.

    Give the sizes in order, or by name. Every method takes whole numbers or NumPy arrays of them, and gives the same.
    A compiled function can use `shifts` and `masks`.

    >>> jugs = Fields(small=4, large=6)
    >>> jugs.unpack(jugs.set(jugs.pack(3, 0), "large", 5))
    (3, 5)
    """

    def __init__(self, *sizes: Any, **named: int) -> None:
        if len(sizes) == 1 and hasattr(sizes[0], "__len__"):
            sizes = tuple(sizes[0])
        self.names: tuple[int | str, ...] = (*range(len(sizes)), *named)
        self.sizes = tuple(map(operator.index, (*sizes, *named.values())))
        widths = [(size - 1).bit_length() for size in self.sizes]
        if min(self.sizes, default=0) < 1 or sum(widths) > 64:
            raise InputError(f"fields have sizes of 1 or more that fit in 64 bits, not {self.sizes}")
        self.shifts = tuple(min(sum(widths[:place]), 63) for place in range(len(widths)))
        self.masks = tuple((1 << width) - 1 for width in widths)

    def pack(self, *values: Any, **named: Any) -> Any:
        """The state that holds these values. A field that is given none holds 0."""
        if len(values) > len(self.sizes) or not named.keys().isdisjoint(self.names[: len(values)]):
            raise InputError(f"give at most one value for each of the fields {self.names}")
        state = 0
        given: list[tuple[int | str, Any]] = [*enumerate(values), *named.items()]
        for field, value in given:
            state = self.set(state, field, value)
        return state

    def unpack(self, state: Any) -> tuple[Any, ...]:
        """The value of each field. Those of arrays are `int64`, so that they can be subtracted."""
        return tuple(self.get(state, field) for field in range(len(self.sizes)))

    def get(self, state: Any, field: int | str) -> Any:
        """The value of the field with this name or place."""
        place = self._place(field)
        state, shift, mask = _alike(_whole(state, 2**64, "a state"), self.shifts[place], self.masks[place])
        value = state >> shift & mask
        return value if isinstance(value, int) or self.sizes[place] > 2**63 else value.astype("int64")

    def set(self, state: Any, field: int | str, value: Any) -> Any:
        """The state with one field changed."""
        place = self._place(field)
        given = _whole(state, 2**64, "a state"), _whole(value, self.sizes[place], f"field {self.names[place]!r}")
        state, value, shift, mask = _alike(*given, self.shifts[place], self.masks[place])
        return state & ~(mask << shift) | value << shift

    def __repr__(self) -> str:
        pairs = zip(self.names, self.sizes, strict=True)
        return f"Fields({', '.join(f'{name}={size}' if isinstance(name, str) else str(size) for name, size in pairs)})"

    def _place(self, field: int | str) -> int:
        if field in self.names:
            return self.names.index(field)
        if isinstance(field, int) and 0 <= field < len(self.names):
            return field
        raise InputError(f"there is no field {field!r}; the fields are {self.names}")


def _whole(given: Any, size: int, what: str) -> Any:
    """An `int`, or an array of whole numbers, from 0 to below `size`."""
    if isinstance(given, list | tuple) or getattr(given, "ndim", 0) > 0:
        import numpy as np

        given = np.asarray(given)
        if given.dtype.kind not in "biu" and given.size:
            raise TypeError(f"{what} holds whole numbers, not {given.dtype}")
        extremes = (
            [int(given.min()), int(given.max())] if given.size and (size < 2**64 or given.dtype.kind == "i") else []
        )
    else:
        extremes = [given := operator.index(given)]
    for value in extremes:
        if not 0 <= value < size:
            raise InputError(f"{what} holds 0 to {size - 1}, not {value}")
    return given


def _alike(*numbers: Any) -> tuple[Any, ...]:
    """All as `uint64` if any is an array, since NumPy makes floats of mixed signs."""
    if all(isinstance(number, int) for number in numbers):
        return numbers
    import numpy as np

    return tuple(np.uint64(own) if isinstance(own, int) else own.astype(np.uint64, copy=False) for own in numbers)
