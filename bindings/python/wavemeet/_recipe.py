"""What a built-in puzzle is pickled as: the request that loaded it, with the content of its files."""

import json
import os
import pickle
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._progress import Meter
from ._short import short

# Numbers, or an array's bytes and whether they are `float64` or else `uint64`.
Costs: TypeAlias = list[Any] | tuple[bytes, bool] | None

# A string under one of these keys names a file, or else built-in rules.
_FILE_KEYS = ("list", "prefer", "masks", "map", "rules", "edges", "turns", "allowed_file")
_BUILT_IN_RULES = ("pancake", "lrx", "topspin", "cube2", "cube3")
# What a repr leaves out.
_LONGEST_SHOWN = 1 << 20
_DEFAULTS = (("turn", "both"), ("states", 2))
_HIDDEN = ("puzzle", "format", "columns", "undirected")


class Recipe:
    """A request that loads a puzzle, and that can load the same puzzle in another process or on another machine."""

    # A graph's number of vertices, and the ends of its edges.
    _edges: tuple[int, bytes] | None = None

    def __init__(self, text: str, request: Mapping[str, Any], costs: Costs, edges: tuple[int, bytes] | None) -> None:
        self._edges = edges
        self._text = text
        self._costs = costs
        self._files = {
            key: Path(name).absolute()
            for key in _FILE_KEYS
            if isinstance(name := request.get(key), str) and not (key == "rules" and name in _BUILT_IN_RULES)
        }
        self._stamps = {key: _stamp(file) for key, file in self._files.items()}
        # The files' contents, in a recipe that was unpickled.
        self._contents: dict[str, bytes] = {}

    @property
    def options(self) -> list[str]:
        """Each option that is not at its default, in short. Data is left out."""
        request = json.loads(self._text) if len(self._text) < _LONGEST_SHOWN else {}
        given = {key: value for key, value in request.items() if value and (key, value) not in _DEFAULTS}
        return [
            f"{key}={short(value)}"
            for key, value in given.items()
            if key not in _HIDDEN and not (key in _FILE_KEYS and not isinstance(value, str))
        ]

    @property
    def has_dead(self) -> bool:
        request = json.loads(self._text)
        return bool(request.get("dead") or request.get("dead_matching")) or request.get("allowed_file") is not None

    def load(self, meter: Meter) -> _native.Puzzle | _native.Answer:
        if not self._contents:
            return _native.load(self._text, self._costs, self._edges, meter)
        with tempfile.TemporaryDirectory() as folder:
            request = json.loads(self._text)
            for key, content in self._contents.items():
                # The name is kept, since its ending may say what format the file has.
                copy = Path(folder, key, self._files[key].name)
                copy.parent.mkdir()
                copy.write_bytes(content)
                request[key] = os.fspath(copy)
            return _native.load(json.dumps(request), self._costs, self._edges, meter)

    def __getstate__(self) -> dict[str, Any]:
        if self._contents:
            return vars(self)
        for key, file in self._files.items():
            if self._stamps[key] is None or self._stamps[key] != _stamp(file):
                raise pickle.PicklingError(f"{file} no longer holds what the puzzle was loaded from")
        return {**vars(self), "_contents": {key: file.read_bytes() for key, file in self._files.items()}}


def _stamp(file: Path) -> tuple[int, int] | None:
    """A file's size and time of change. None if it is missing, or is something such as a pipe."""
    if not os.path.isfile(file):
        return None
    status = file.stat()
    return status.st_size, status.st_mtime_ns
