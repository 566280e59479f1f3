"""A search that is run a slice at a time."""

from collections.abc import Callable
from typing import Generic

from ._errors import GaveUp
from ._notation import S
from ._results import Route


class Resumable(Generic[S]):
    """A search for a shortest path that can be run for a while, and then run on. See `Puzzle.start_search`.

    No path has fewer moves than `lower_bound`, or where moves have costs, a lower cost.
    """

    def __init__(self, run: Callable[[float | None, int | None], Route[S]], is_paused: Callable[[], bool]) -> None:
        self.lower_bound: float = 0
        self._run = run
        self._is_paused = is_paused

    def __repr__(self) -> str:
        return f"Resumable(lower_bound={self.lower_bound})"

    def run(self, *, timeout: float | None = None, max_states: int | None = None) -> Route[S] | None:
        """Goes on for so many seconds or states, or else to the end. Returns the route, or None if it is not yet known.

        It raises as `shortest_path` does. A search that has ended, or whose map has changed, begins again.
        """
        try:
            route = self._run(timeout, max_states)
        except GaveUp as stop:
            if not self._is_paused():
                raise
            self.lower_bound = stop.lower_bound or stop.cost_bound
            return None
        self.lower_bound = route.cost
        return route
