"""Finds the address of a Numba, ctypes or cffi function, and checks its signature."""

import _ctypes
import ctypes
import sys
from typing import Any

from . import _native
from ._errors import InputError

_CFFI_TYPES = {"int64_t": "int64", "uint64_t": "uint64", "long long": "int64", "unsigned long long": "uint64"}
_CFFI_TYPES |= {"long": "int64", "unsigned long": "uint64"} if ctypes.sizeof(ctypes.c_long) == 8 else {}
_CTYPES: dict[Any, str] = {ctypes.c_int64: "int64", ctypes.c_uint64: "uint64", ctypes.c_double: "double"}


def is_compiled(function: Any) -> bool:
    is_cffi = type(function).__module__ == "_cffi_backend"
    return is_cffi or isinstance(getattr(function, "ctypes", function), _ctypes.CFuncPtr)


def address(function: Any, name: str, signature: str) -> int:
    """`signature` is written as in "int64(uint64, uint64*)"."""
    if not is_compiled(function):
        raise TypeError(f"{name} is a Numba cfunc, or a ctypes or cffi pointer, to {signature}, not {function!r}")
    is_cffi = type(function).__module__ == "_cffi_backend"
    place, types = _of_cffi(function) if is_cffi else _of_ctypes(getattr(function, "ctypes", function))
    if types is not None and (own := f"{types[0]}({', '.join(types[1:])})") != signature:
        raise TypeError(f"{name} must have the signature {signature}, and has {own}")
    if not place:
        raise InputError(f"{name} is a null pointer")
    return place


def catch_exceptions() -> None:
    """Has an exception in a compiled function reach the caller of the question. Any other goes where it did."""
    before = sys.unraisablehook
    if getattr(before, "__module__", None) == __name__:
        return

    def hook(unraisable: Any) -> None:
        if unraisable.exc_value is None or not _native.note_exception(unraisable.exc_value):
            before(unraisable)

    sys.unraisablehook = hook


def _of_ctypes(function: Any) -> tuple[int, list[str] | None]:
    def name(kind: Any) -> str:
        if isinstance(kind, type) and issubclass(kind, ctypes._Pointer):
            return f"{name(kind._type_)}*"
        return _CTYPES.get(kind, getattr(kind, "__name__", "void"))

    # A function of a library has no known signature until its user states one.
    types = None if function.argtypes is None else [*map(name, (function.restype, *function.argtypes))]
    return ctypes.cast(function, ctypes.c_void_p).value or 0, types


def _of_cffi(function: Any) -> tuple[int, list[str] | None]:
    def name(kind: Any) -> str:
        return f"{name(kind.item)}*" if kind.kind == "pointer" else _CFFI_TYPES.get(kind.cname, str(kind.cname))

    ffi = sys.modules["_cffi_backend"].FFI()
    kind = ffi.typeof(function)
    types = [*map(name, (kind.result, *kind.args))] if kind.kind == "function" else [name(kind)]
    return int(ffi.cast("uintptr_t", function)), types
