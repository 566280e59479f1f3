"""What a built-in puzzle is pickled as: the request that loaded it, with the content of its file."""

import json
import os
import pickle
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TypeAlias

from . import _native

# Numbers, or an array's bytes and whether they are `float64` or else `uint64`.
Costs: TypeAlias = list[Any] | tuple[bytes, bool] | None

# A puzzle has at most one of these keys. A string there names a file, or else built-in rules.
_FILE_KEYS = ("list", "masks", "map", "rules", "edges", "turns")
_BUILT_IN_RULES = ("pancake", "lrx", "topspin", "cube2", "cube3")


class Recipe:
    """A request that loads a puzzle, and that can load the same puzzle in another process or on another machine."""

    def __init__(self, text: str, request: Mapping[str, Any], costs: Costs = None) -> None:
        self._text = text
        self._costs = costs
        self._key = next((key for key in _FILE_KEYS if isinstance(request.get(key), str)), None)
        if self._key == "rules" and request["rules"] in _BUILT_IN_RULES:
            self._key = None
        self._file = None if self._key is None else Path(request[self._key]).absolute()
        self._stamp = None if self._file is None else _stamp(self._file)
        # The file's content, in a recipe that was unpickled.
        self._content: bytes | None = None

    def load(self) -> _native.Puzzle | _native.Answer:
        if self._file is None or self._content is None:
            return _native.load(self._text, self._costs)
        with tempfile.TemporaryDirectory() as folder:
            # The name is kept, since its ending may say what format the file has.
            copy = Path(folder, self._file.name)
            copy.write_bytes(self._content)
            return _native.load(json.dumps({**json.loads(self._text), self._key: os.fspath(copy)}), self._costs)

    def __getstate__(self) -> dict[str, Any]:
        if self._file is None or self._content is not None:
            return vars(self)
        if self._stamp is None or self._stamp != _stamp(self._file):
            raise pickle.PicklingError(f"{self._file} no longer holds what the puzzle was loaded from")
        return {**vars(self), "_content": self._file.read_bytes()}


def _stamp(file: Path) -> tuple[int, int] | None:
    """A file's size and time of change. None if it is missing, or is something such as a pipe."""
    if not os.path.isfile(file):
        return None
    status = file.stat()
    return status.st_size, status.st_mtime_ns
