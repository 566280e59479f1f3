"""The questions that every puzzle answers."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Generic, Unpack, cast

from . import _native
from ._collections import collection, is_pandas_frame, is_row, rows_of
from ._errors import GaveUp, InputError, NoPath, failure, gave_up
from ._field import Field
from ._notation import S
from ._progress import meter
from ._requests import File, Loaded, Options, answered, items, refuse_slice_limits
from ._results import ApproximateRoute, Census, Check, Nearest, RankedPath, Route, TraceStep
from ._resumable import Resumable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Puzzle(Generic[S]):
    """The base of every puzzle, whose states have type `S`. One puzzle can be asked from many threads at once.

    `start` and `goal` can be left out where the puzzle has a default, or `starts` and `goals` stand in for them.
    Every question takes these keywords:

    - `starts`, `goals`: more ends, of which the nearest pair wins
    - `to_matching`: regular expressions; every state in whose text one is found is a goal
    - `dead`: states that this question may not enter
    - `scramble`: for `Perm`, moves that lead to the start
    - `image`: for a `Grid`, a PNG file in which to draw the path or the distances
    - `method`: "auto", "bfs", "bidirectional", or for a `Lock` "diagram"
    - `table`: a file that `save_table` wrote, to answer from
    - `threads`, `max_depth`, `max_states`, `timeout` (seconds), `max_memory` (bytes, or text such as "512M")
    - `progress`: a `tqdm` bar, or a function. It is given the states visited, or pairs answered, since its last call
    - `max_cost`, in place of `max_depth` where moves have costs. "Shortest" then means cheapest.

    Every question raises `InputError` on bad input and `GaveUp` at a limit. One that needs a path raises `NoPath` if
    it is proved that there is none.
    """

    _loaded: Loaded[S]

    @property
    def has_costs(self) -> bool:
        """Do the questions go by the costs of moves?"""
        return self._loaded.native.has_costs

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(self._describe())})"

    def shortest_path(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Route[S]:
        """A path with the fewest moves."""
        loaded = self._loaded
        return Route(answered(loaded.ask(start, goal, options)), loaded.notation)

    def distance(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> int:
        """The fewest moves. It takes less memory than a path."""
        self._refuse_costs("distance", "cost")
        return answered(self._loaded.ask(start, goal, options, {"no_path": True})).distance

    def cost(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> float:
        """The least cost, as an `int` if it is exact and whole. A move that was given no cost has the cost 1."""
        return answered(self._loaded.ask(start, goal, options, {"no_path": True})).cost

    def pair_distances(self, pairs: Iterable[Iterable[Any]], **options: Unpack[Options]) -> NDArray[np.int32]:
        """The fewest moves for each `(start, goal)`, found on all threads, with `NO_PATH` where there is no path.

        The limits hold for each pair alone. If any pair reaches one, the others are still answered: `GaveUp.partial`
        is then the array, with `GAVE_UP` for such pairs.
        """
        import numpy as np

        self._refuse_costs("pair_distances", "pair_costs")
        try:
            return self.pair_costs(pairs, **options).astype(np.int32)
        except GaveUp as stop:
            stop.partial = None if stop.partial is None else stop.partial.astype(np.int32)
            raise

    def pair_costs(self, pairs: Iterable[Iterable[Any]], **options: Unpack[Options]) -> NDArray[np.float64]:
        """Like `pair_distances`, for the least costs."""
        import numpy as np

        loaded = self._loaded
        pairs, write = pair_rows(pairs), loaded.notation.write
        is_array = (
            isinstance(pairs, np.ndarray) and pairs.dtype.kind in "iu" and pairs.size and pairs.shape[1:2] == (2,)
        )
        numbers = loaded.notation.numbers_of(pairs) if is_array else None
        ends: Any
        if numbers is None:
            ends = [None if end is None else write(end) for pair in checked_pairs(pairs) for end in pair]
        else:
            ends = np.ascontiguousarray(numbers, np.uint64).ravel(), numbers[0, 0].size
        native, members = loaded.prepare(
            lambda: ends[::2] if numbers is None else ends[0][::2], options, {"no_path": True}
        )
        cells, unanswered = native.pair_lengths(ends, members, meter(options.get("progress")))
        costs = np.frombuffer(cells or bytearray(), np.float64)
        if unanswered is None:
            return costs
        place, answer = unanswered
        if cells is None:
            raise failure(answer)
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=costs)
        raise InputError(f"pairs[{place}]: {failure(answer)}")

    def neighbours(self, state: Any) -> list[S]:
        """The other states that are one move away and not dead, each once. A dead state or a wall has none."""
        loaded = self._loaded
        try:
            return loaded.notation.read(answered(loaded.native.neighbours(loaded.notation.write(state))).states())
        except NoPath:
            return []

    def __contains__(self, state: object) -> bool:
        """May a path end here? Not at a dead state, a wall, a word that is not listed, or what is no state at all."""
        loaded = self._loaded
        try:
            answer = loaded.native.contains(loaded.notation.write(state))
        except (TypeError, ValueError):
            return False
        if not isinstance(answer, bool) and answer.stopped:
            raise failure(answer)
        return answer is True

    def count_paths(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> int:
        """The exact number of shortest paths."""
        # `int` refuses text of more than 4,300 digits.
        return int(Decimal(self._loaded.fields(start, goal, options, {"count": True})["count"]))

    def all_paths(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Iterator[list[S]]:
        """Every shortest path. The search runs now, and each path is made when it is asked for."""
        loaded = self._loaded
        return map(loaded.notation.read, answered(loaded.ask(start, goal, options, {"all": True})).paths())

    def hint(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> list[S]:
        """Every next state that is on a shortest path. At the goal there is none."""
        loaded = self._loaded
        return loaded.notation.read(loaded.fields(start, goal, options, {"hint": True})["next"])

    def all_states(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> list[S]:
        """Every state that lies on some shortest path, the ends included. No path is listed to find them."""
        loaded = self._loaded
        return loaded.notation.read(answered(loaded.ask(start, goal, options, {"all_states": True})).states())

    def top_paths(
        self, start: Any = None, goal: Any = None, *, k: int, **options: Unpack[Options]
    ) -> list[RankedPath[S]]:
        """The `k` shortest paths that repeat no state, or all if there are fewer, shortest first."""
        loaded = self._loaded
        answer = loaded.ask(start, goal, options, {"top": k})
        fields = json.loads(answer.json())
        paths = [*map(RankedPath, map(loaded.notation.read, fields.get("paths", ())), fields.get("path_lengths", ()))]
        if not answer.is_answered:
            raise gave_up(fields, paths) if answer.stopped else failure(answer)
        return paths

    def nearest(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Nearest[S]:
        """A shortest path to a goal, or if there is none, to the reachable state that is nearest to one.

        On a map the gap is the steps if there were no walls. Elsewhere it is a lower bound, or the heuristic.
        """
        answer = self._loaded.ask(start, goal, options, {"nearest": True})
        fields = json.loads(answer.json())
        way = fields.get("nearest", fields)
        if "path" not in way:
            raise failure(answer)
        return Nearest(*self._read_path(way), way.get("gap", 0), answer.is_answered)

    def path_within(
        self, start: Any = None, goal: Any = None, *, factor: float, **options: Unpack[Options]
    ) -> ApproximateRoute[S]:
        """A path of at most `factor` times the shortest, for where that is out of reach."""
        fields = self._loaded.fields(start, goal, options, {"within": factor})
        return ApproximateRoute(*self._read_path(fields), fields.get("cost_bound", fields.get("lower_bound")))

    def start_search(self, start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Resumable[S]:
        """A search for a shortest path, to be `run` for some time or some states in each frame."""
        refuse_slice_limits(options)
        loaded, search = self._loaded, _native.Resumption()
        first, last = (None if end is None else loaded.notation.write(end) for end in (start, goal))
        (native, members), report = loaded.prepare(lambda: [first], options, {}), options.get("progress")

        def run(timeout: float | None, max_states: int | None) -> Route[S]:
            limits = loaded.members({"timeout": timeout, "max_states": max_states})
            answer = native.resume(search, first, last, f"{members},{limits}".lstrip(","), meter(report))
            return Route(answered(answer), loaded.notation)

        return Resumable(run, search.is_paused)

    def field(self, goal: Any = None, **options: Unpack[Options]) -> Field[S]:
        """The distance or least cost from every state to the goals, with the next step and the path from each."""
        loaded = self._loaded
        # Each look-up may read them, and an iterator could be read only once.
        options = cast(
            Options, {name: list(value) if isinstance(value, Iterator) else value for name, value in options.items()}
        )
        fields, notation = loaded.fields(None, goal, options, {"distances": True, "backward": True}), loaded.notation
        by_text, steps = fields["distances"], fields["next_steps"]
        distances = dict(zip(notation.read(list(by_text)), by_text.values(), strict=True))
        next_steps = dict(zip(notation.read(list(steps)), notation.read(list(steps.values())), strict=True))

        def look_up(state: Any) -> tuple[S, Any, S | None] | None:
            [own] = notation.read([notation.write(state)])
            if own not in distances:
                # It may be written in another way, or be a start that no move enters.
                try:
                    route = self.shortest_path(state, goal, **options)
                except NoPath:
                    return None
                return route.path[0], route.cost, route.path[1] if route.distance else None
            return own, distances[own], next_steps.get(own)

        return Field(distances, look_up)

    def check(self, path: Iterable[Any], start: Any = None, goal: Any = None, **options: Unpack[Options]) -> Check:
        """Is `path` a legal way from `start` to `goal`, and a shortest one?

        At a limit, `GaveUp.partial` is a `Check` whose `legal` and `step` hold, and whose `optimal` is False.
        """
        loaded = self._loaded
        answer = loaded.ask(start, goal, options, {"check": items(path, loaded.notation)})
        fields = json.loads(answer.json())
        if "legal" not in fields:
            raise failure(answer)
        check = Check(fields["legal"], fields.get("optimal", False), *map(fields.get, ("distance", "step", "cost")))
        if answer.stopped:
            raise gave_up(fields, check)
        return check

    def save_table(self, file: File, goal: Any = None, **options: Unpack[Options]) -> list[int]:
        """Saves every state's distance to the goals, for the keyword `table`. Returns how many lie at each distance."""
        levels: list[int] = self._loaded.fields(None, goal, options, {"save_table": file})["levels"]
        return levels

    def census(
        self, start: Any = None, *, store: File | None = None, backward: bool = False, **options: Unpack[Options]
    ) -> Census[S]:
        """How many states lie at each distance. At a limit, `GaveUp.partial` has the finished levels.

        With `store`, the levels are kept in that folder, and the same call goes on from the last that was finished.
        With `backward`, the distances are to `goals`, and the farthest states are the worst starts.
        """
        loaded = self._loaded
        answer = loaded.ask(start, None, options, {"census": True, "store": store, "backward": backward})
        if not answer.is_answered and not answer.stopped:
            raise failure(answer)
        fields = json.loads(answer.json())
        # Huge counts come as text.
        levels, farthest = [*map(int, fields["levels"])], loaded.notation.read(fields["farthest"])
        census = Census(levels, int(fields["states"]), farthest, fields.get("resumed_at"))
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=census)
        return census

    def distances(self, start: Any = None, **options: Unpack[Options]) -> dict[S, Any]:
        """The distance of each state that can be reached, or its least cost, nearest first.

        If states lie beyond `max_depth` or `max_cost`, `GaveUp.partial` has those within it.
        """
        loaded = self._loaded
        answer = loaded.ask(start, None, options, {"distances": True})
        # There may be millions. A call into Python for each, and then a loop in Python, let Ctrl-C through.
        by_text = json.loads(answer.json(), parse_int=lambda digits: int(digits)).get("distances")
        if by_text is None:
            raise failure(answer)
        states = loaded.notation.read(list(by_text))
        distances = {state: distance for state, distance in zip(states, by_text.values(), strict=True)}
        if answer.stopped:
            raise GaveUp(answer.stopped, partial=distances)
        return distances

    def sample(
        self,
        start: Any = None,
        *,
        at: int,
        size: int = 1,
        seed: int = 0,
        backward: bool = False,
        **options: Unpack[Options],
    ) -> list[S]:
        """`size` different states exactly `at` moves away, or all if there are fewer. A seed always gives the same."""
        loaded = self._loaded
        question = {"sample": size, "at": at, "seed": seed, "backward": backward}
        return loaded.notation.read(loaded.fields(start, None, options, question)["samples"])

    def trace(
        self, start: Any = None, goal: Any = None, *, limit: int = 10_000, **options: Unpack[Options]
    ) -> list[TraceStep[S]]:
        """The first `limit` steps of a search, whether or not a path exists. At a limit they are `GaveUp.partial`."""
        loaded = self._loaded
        answer, read = loaded.ask(start, goal, options, {"trace": True, "limit": limit}), loaded.notation.read
        fields = json.loads(answer.json())
        if "trace" not in fields:
            raise failure(answer)
        steps = [
            TraceStep(read([row["state"]])[0], row["distance"], row["side"], read(row["discovered"]))
            for row in fields["trace"]
        ]
        if answer.stopped:
            raise gave_up(fields, steps)
        return steps

    def _describe(self) -> list[str]:
        """What its repr says."""
        return [*self._loaded.describe(), *(["with costs"] if self.has_costs else [])]

    def _read_path(self, fields: dict[str, Any]) -> tuple[list[S], float, list[Any]]:
        notation = self._loaded.notation
        return (
            notation.read(fields["path"]),
            fields.get("cost", fields["distance"]),
            notation.read_moves(fields["moves"]),
        )

    def _refuse_costs(self, asked: str, other: str) -> None:
        if self.has_costs:
            raise InputError(f"{asked} counts moves, and these moves have costs; ask for {other}")


def pair_rows(pairs: Any) -> Any:
    """Each start and goal of a pandas frame, by its header or else in order. Anything else stays as it is."""
    if not is_pandas_frame(pairs):
        return pairs
    columns = {str(name).lower(): name for name in pairs.columns}
    for names in ("start", "goal"), ("start", "end"), ("from", "to"), ("source", "target"):
        if columns.keys() >= set(names):
            return rows_of(pairs[[columns[name] for name in names]])
    if pairs.shape[1] != 2:
        raise InputError(f"a table of pairs has two columns, or the columns start and goal; this has {list(columns)}")
    return rows_of(pairs)


def checked_pairs(pairs: Any) -> Iterator[tuple[Any, ...]]:
    pairs = pair_rows(pairs)
    for pair in pairs.tolist() if hasattr(pairs, "tolist") else collection(pairs, "pairs"):
        ends = tuple(pair) if is_row(pair) else ()
        if len(ends) != 2:
            raise InputError(f"a pair is a start and a goal, not {pair!r}")
        yield ends
