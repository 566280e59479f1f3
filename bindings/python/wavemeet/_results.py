"""What questions return."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, Literal

from . import _native
from ._notation import Notation, S
from ._short import ShortRepr, short


class Route(Generic[S]):
    """A shortest path: `distance` moves through the states of `path`, which has both ends.

    Where moves have costs, it is a cheapest path, and `cost` is their sum. Elsewhere `cost` is `distance`.
    """

    distance: int
    path: list[S]

    def __init__(self, answer: _native.Answer, notation: Notation[S]) -> None:
        self.distance = answer.distance
        self.path = notation.read(answer.path())
        # The rest is converted on first use, since that costs as much as a short search.
        self._answer = answer
        self._notation = notation

    @staticmethod
    def _of(path: list[Any], moves: list[Any], fields: dict[str, Any]) -> "Route[Any]":
        """A route with nothing left to convert."""
        route: Route[Any] = object.__new__(Route)
        route.distance, route.path, route.moves, route._fields = len(moves), path, moves, fields
        return route

    @cached_property
    def moves(self) -> list[Any]:
        """Each move, in the puzzle's own terms."""
        return self._notation.read_moves(self._answer.moves())

    @property
    def cost(self) -> float:
        """An `int` if the cost is exact and whole."""
        cost: float = self._fields.get("cost", self.distance)
        return cost

    @property
    def method(self) -> str:
        """How the path was found, such as "bidirectional"."""
        return str(self._fields["method"])

    @property
    def visited(self) -> int:
        """How many states the search visited."""
        return int(self._fields["visited"])

    @property
    def seconds(self) -> float:
        """How long the search took."""
        return float(self._fields["seconds"])

    @property
    def warnings(self) -> list[str]:
        """What may be a slip in the question, such as a start that is not in the word list."""
        return list(self._fields.get("warnings", ()))

    @cached_property
    def _fields(self) -> Any:
        return json.loads(self._answer.json())

    def __getstate__(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("distance", "path", "moves", "_fields")}

    def __repr__(self) -> str:
        cost = f"cost={self.cost}, " if "cost" in self._fields else ""
        return f"Route({cost}distance={self.distance}, path={short(self.path)})"


@dataclass(frozen=True, repr=False)
class RankedPath(ShortRepr, Generic[S]):
    """One of `top_paths`. Where moves have no costs, `cost` is `distance`."""

    path: list[S]
    cost: float

    @property
    def distance(self) -> int:
        return len(self.path) - 1


@dataclass(frozen=True, repr=False)
class Nearest(RankedPath[S]):
    """A shortest path to a goal, or else to the reachable state that has the least `gap` to one."""

    moves: list[Any]
    gap: float
    is_goal: bool


@dataclass(frozen=True, repr=False)
class ApproximateRoute(RankedPath[S]):
    """A path that need not be shortest. No path costs less than `lower_bound`, which proves the factor."""

    moves: list[Any]
    lower_bound: float


@dataclass(frozen=True, repr=False)
class Census(ShortRepr, Generic[S]):
    """How many states lie at each distance, how many in all, and up to ten of the farthest.

    With a store, `resumed_at` is the last level that an earlier run had finished.
    """

    levels: list[int]
    states: int
    farthest: list[S]
    resumed_at: int | None = None


@dataclass(frozen=True)
class Check:
    """The verdict on a path.

    `distance` is the fewest moves, or None if there is no path at all. `step` is the first bad move, from 1. It is 0
    for wrong ends, and None for a legal path. Where moves have costs, `cost` is the least, and there is no `distance`.
    """

    legal: bool
    optimal: bool
    distance: int | None
    step: int | None
    cost: float | None = None


@dataclass(frozen=True, repr=False)
class TraceStep(ShortRepr, Generic[S]):
    """A state that a search expanded, `distance` moves from its side's end, and the new states that it led to."""

    state: S
    distance: int
    side: Literal["forward", "backward"]
    discovered: list[S]


@dataclass(frozen=True, repr=False)
class WordStats(ShortRepr):
    """The graph of the words of one length, or with `edits` of all lengths, when `length` is None.

    `largest` is the size of the largest component, and `longest` a ladder of `diameter` moves. `histogram` counts
    unordered pairs at distance 1, 2 and so on, if it was asked for.
    """

    length: int | None
    words: int
    edges: int
    components: int
    largest: int
    isolated: int
    diameter: int
    longest: list[str]
    histogram: list[int] | None


@dataclass(frozen=True)
class WordRow:
    """A word, its number of neighbours, the number of its component, and its greatest distance to another word."""

    word: str
    length: int
    neighbours: int
    component: int
    eccentricity: int


@dataclass(frozen=True)
class BenchRow:
    """How one method did on one word list and one number of threads. `docs/words.md` explains the fields."""

    list: str
    words: int
    edges: int
    components: int
    largest: int
    load_seconds: float
    index_seconds: float
    queries: int
    method: str
    threads: int
    per_second: float
    p50_us: float
    p99_us: float
    visited: int
    peak_bytes: int
    total_distance: int
    build_seconds: float | None
    index_bytes: int | None
    diameter: int
    repeats: int
    least_per_second: float
    most_per_second: float
