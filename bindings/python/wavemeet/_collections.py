"""Checks what is given where a list is meant. Python would loop over a string's letters, a mapping's keys or a data
frame's column names, and the answer would be to another question."""

import sys
from collections.abc import Iterable, Mapping, Set, Sized
from typing import Any, TypeVar

from ._errors import InputError

T = TypeVar("T")


def collection(items: Iterable[T], what: str = "states") -> Iterable[T]:
    """Refuses a string, a mapping or a data frame."""
    if isinstance(items, str | bytes):
        raise TypeError(f"a collection of {what} is needed here, not the one string {items!r}")
    return unkeyed(items, what)


def unkeyed(items: Iterable[T], what: str) -> Iterable[T]:
    """Refuses a mapping or a data frame."""
    if isinstance(items, list | tuple):
        return items
    if is_frame(items):
        raise TypeError(f"a collection of {what} is needed here, not a table; give one of its columns, or its rows")
    if is_mapping(items):
        raise TypeError(f"a collection of {what} is needed here, not a mapping; give its keys, values or items")
    return items


def is_row(value: object) -> bool:
    """Could these be the items of one pair or edge?"""
    if isinstance(value, list | tuple):
        return True
    return isinstance(value, Iterable | Sized) and not isinstance(value, str | bytes | Mapping)


def is_frame(value: object) -> bool:
    # The labels of a pandas series are attributes too, and one may be "columns".
    return hasattr(value, "columns") and getattr(value, "ndim", 2) == 2


def is_pandas_frame(value: object) -> bool:
    return isinstance(value, getattr(sys.modules.get("pandas"), "DataFrame", ()))


def rows_of(table: Any) -> Any:
    """The rows of a pandas frame, where a table is meant. Anything else stays as it is."""
    if not is_pandas_frame(table):
        return table
    # Columns of several types must not be made into one.
    return table.to_numpy() if table.dtypes.nunique() == 1 else table.to_numpy(object)


def is_mapping(value: object) -> bool:
    # The nodes and edges of a networkx graph are mappings, and also sets of their keys.
    return isinstance(value, Mapping) and not isinstance(value, Set)


def is_table(value: Any) -> bool:
    """Is it a data frame, or a mapping from names to columns?"""
    if is_mapping(value):
        return any(isinstance(column, Iterable) and not isinstance(column, str) for column in value.values())
    return is_frame(value)


def column_of(table: Any, column: str | int) -> Any:
    """The column with this name, or at this place from 1."""
    names = list(table.columns if is_frame(table) else table)
    if isinstance(column, str) and column in names:
        return table[column]
    if str(column).isdecimal() and 1 <= int(column) <= len(names):
        return table[names[int(column) - 1]]
    raise InputError(f"the table has no column {column!r}; its columns are {names}")
