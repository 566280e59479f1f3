"""Exactly shortest paths in graphs that are never written down.

>>> import wavemeet
>>> wavemeet.Lock(dead=["01"]).shortest_path("00", "09").path
['00', '09']

A question returns its answer, or raises `NoPath` (proved), `GaveUp` (a limit was reached) or `InputError`.
"""

from . import _native
from ._batches import NO_STATE
from ._errors import Error, GaveUp, InputError, NoPath
from ._field import Field, GridField
from ._fields import Fields
from ._grid import Grid
from ._native import GAVE_UP, NO_PATH
from ._packed import PackedSpace
from ._puzzle import Puzzle
from ._puzzles import Graph, Lock, Perm, Slide, Switches
from ._results import (
    ApproximateRoute,
    BenchRow,
    Census,
    Check,
    Nearest,
    RankedPath,
    Route,
    TraceStep,
    WordRow,
    WordStats,
)
from ._resumable import Resumable
from ._space import Space
from ._words import Words, bench

__version__ = _native.VERSION

__all__ = [
    "GAVE_UP",
    "NO_PATH",
    "NO_STATE",
    "ApproximateRoute",
    "BenchRow",
    "Census",
    "Check",
    "Error",
    "Field",
    "Fields",
    "GaveUp",
    "Graph",
    "Grid",
    "GridField",
    "InputError",
    "Lock",
    "Nearest",
    "NoPath",
    "PackedSpace",
    "Perm",
    "Puzzle",
    "RankedPath",
    "Resumable",
    "Route",
    "Slide",
    "Space",
    "Switches",
    "TraceStep",
    "WordRow",
    "WordStats",
    "Words",
    "bench",
]
