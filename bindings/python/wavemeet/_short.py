"""Short reprs, for results that may be very long."""

import dataclasses
import reprlib
from decimal import Decimal
from typing import Any

_MOST_ITEMS = 12
_MOST_DIGITS = 24
_PLAIN = reprlib.Repr()
_PLAIN.maxstring = _PLAIN.maxother = 60
_PLAIN.maxtuple = 16


def short(value: Any) -> str:
    """Like `repr`, without the middle of a long list or text, and with a huge number rounded."""
    if isinstance(value, list):
        if len(value) <= _MOST_ITEMS:
            return f"[{', '.join(map(short, value))}]"
        return f"[{', '.join(map(short, value[:4]))}, ... {len(value) - 6:,} more ..., {short(value[-2:])[1:]}"
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        return f"{Decimal(value):.6e}"
    return _PLAIN.repr(value)


class ShortRepr:
    """The base of a dataclass whose fields are shown by `short`."""

    def __repr__(self: Any) -> str:
        fields = (f"{field.name}={short(getattr(self, field.name))}" for field in dataclasses.fields(self))
        return f"{type(self).__name__}({', '.join(fields)})"
