"""Reports how far long work has come, in the form that `tqdm` takes."""

from collections.abc import Callable
from typing import Protocol, TypeAlias


class Bar(Protocol):
    def update(self, n: int, /) -> object: ...


# A bar, or a function like its `update`. It is given what has been done since its last call.
Progress: TypeAlias = Bar | Callable[[int], object]
Meter: TypeAlias = Callable[[int], None] | None


def meter(progress: Progress | None) -> Meter:
    """A function that takes what is done in all, and passes each increase on to `progress`."""
    if progress is None:
        return None
    update = getattr(progress, "update", progress)
    if isinstance(progress, type) or not callable(update):
        raise TypeError(f"progress is a bar such as tqdm(), or a function of a number, not {progress!r}")
    most = 0

    def report(done: int) -> None:
        nonlocal most
        # A part of the work may count from 0 again.
        more, most = max(done - most, 0), max(done, most)
        update(more)

    return report
