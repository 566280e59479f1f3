"""Writes requests: the one that loads a puzzle, and those that ask it something."""

import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, Generic, Literal, TypeAlias, TypedDict

from . import _native
from ._collections import collection, unkeyed
from ._errors import InputError, failure
from ._notation import Notation, S, Vertices
from ._progress import Meter, Progress, meter
from ._recipe import Costs, Recipe

File: TypeAlias = str | os.PathLike[str]
# Regular expressions, in the syntax of Rust's `regex` crate.
Patterns: TypeAlias = str | Iterable[str]


class Limits(TypedDict, total=False):
    """What a question may use. None is the same as leaving a key out."""

    threads: int | None
    max_states: int | None
    timeout: float | None
    max_memory: int | str | None
    progress: Progress | None


class Options(Limits, total=False):
    """The keywords that every question about states takes."""

    starts: Iterable[Any] | None
    goals: Iterable[Any] | None
    to_matching: Patterns | None
    dead: Iterable[Any] | None
    scramble: str | None
    max_depth: int | None
    max_cost: float | Decimal | None
    image: File | None
    table: File | None
    method: Literal["auto", "bfs", "bidirectional", "diagram", "guided", "deepening"] | None
    # These two, and the last two methods, are for a space of your own.
    until: Any
    heuristic: Any


# The options that hold states, each with its key in a request.
_STATE_LISTS = {"starts": "from", "goals": "to", "dead": "dead"}
# The keys of the questions that take no goal.
_WITHOUT_GOALS = ("census", "distances", "sample")


class Loaded(Generic[S]):
    """A native puzzle, with the notation of its states."""

    def __init__(
        self, recipe: Recipe, notation: Notation[S], changes: Iterable[tuple[str, str]] = (), meter: Meter = None
    ) -> None:
        native = recipe.load(meter)
        if isinstance(native, _native.Answer):
            raise failure(native)
        self.native = native
        self.notation = notation
        self._recipe = recipe
        # The last change to each cell's wall and to its cost, for pickling.
        self._changes: dict[tuple[str, bool], tuple[str, str]] = {}
        for key, text in changes:
            self.change(key, text)

    def __reduce__(self) -> tuple[Any, ...]:
        return Loaded, (self._recipe, self.notation, list(self._changes.values()))

    @property
    def has_dead(self) -> bool:
        return self._recipe.has_dead

    def describe(self) -> list[str]:
        """The options that it was loaded with, in short."""
        return self._recipe.options

    def change(self, key: str, text: str) -> None:
        """Changes one cell of a map."""
        refusal = self.native.change(to_json({key: [text]}))
        if refusal is not None:
            raise failure(refusal)
        place = text.partition("=")[0], key == "set_cost"
        self._changes.pop(place, None)
        self._changes[place] = key, text

    def ask(
        self, start: Any, goal: Any, options: Mapping[str, Any], question: Mapping[str, Any] | None = None
    ) -> _native.Answer:
        """The answer, whatever its status."""
        first = None if start is None else self.notation.write(start)
        native, members = self.prepare(lambda: [first], options, question or {})
        report = meter(options.get("progress")) if options else None
        return native.ask(first, None if goal is None else self.notation.write(goal), members, report)

    def fields(self, start: Any, goal: Any, options: Mapping[str, Any], question: Mapping[str, Any]) -> Any:
        """The answer's JSON fields. Raises if there is no answer."""
        return json.loads(answered(self.ask(start, goal, options, question)).json())

    def prepare(
        self, starts: Callable[[], Iterable[str | None]], options: Mapping[str, Any], question: Mapping[str, Any]
    ) -> tuple[_native.Puzzle, str]:
        """The puzzle that is to answer a question from these starts, and the rest of its request."""
        return self.native, self.members(self.request(options, question)) if options or question else ""

    @staticmethod
    def members(request: Mapping[str, Any]) -> str:
        """The inside of a request's JSON object."""
        return to_json(request)[1:-1]

    def request(self, options: Mapping[str, Any], question: Mapping[str, Any]) -> dict[str, Any]:
        request = dict(question)
        for name, value in options.items():
            if name not in Options.__optional_keys__ or name in ("until", "heuristic"):
                raise TypeError(f"unexpected keyword argument {name!r}")
            if name == "progress":
                continue
            if name == "to_matching":
                request[name] = _patterns(() if value is None else value, self.notation)
            elif name not in _STATE_LISTS:
                request[name] = value
            elif value is not None:
                request[_STATE_LISTS[name]] = self.notation.write_all(value)
        # A scramble may take its pieces from the goal.
        has_goals = request.get("to_matching") or (request.get("to") and request.get("scramble") is None)
        if has_goals and not question.get("backward") and any(key in question for key in _WITHOUT_GOALS):
            raise InputError("this question has no goal, so it takes neither goals nor to_matching")
        return request


def refuse_slice_limits(options: Mapping[str, Any]) -> None:
    if options.get("timeout") is not None or options.get("max_states") is not None:
        raise InputError("timeout and max_states are given to each run of the search")


def answered(answer: _native.Answer) -> _native.Answer:
    if not answer.is_answered:
        raise failure(answer)
    return answer


def load(
    notation: Notation[S],
    dead: tuple[Iterable[Any], Patterns, File | Iterable[Any] | None],
    numbers: Costs = None,
    ends: tuple[int, bytes] | None = None,
    progress: Progress | None = None,
    **request: Any,
) -> Loaded[S]:
    """Loads a built-in puzzle for a constructor, whose caller gets the warnings.

    `dead` has its dead states, the patterns of more, and any that alone are allowed. `numbers` are its costs,
    and `ends` a graph's edges.
    """
    request |= {"dead": notation.write_all(dead[0]), "dead_matching": _patterns(dead[1], notation)}
    if isinstance(notation, Vertices) and isinstance(dead[2], str | os.PathLike):
        raise InputError("these vertices are objects, so allowed lists them and is no file")
    request["allowed_file"] = file_or_items(dead[2], notation)
    loaded = Loaded(Recipe(to_json(request), request, numbers, ends), notation, (), meter(progress))
    for warning in loaded.native.warnings():
        warnings.warn(warning, stacklevel=3)
    return loaded


def _patterns(patterns: Patterns, notation: Notation[Any]) -> list[str]:
    listed = [patterns] if isinstance(patterns, str) else list(collection(patterns, "patterns"))
    if listed and isinstance(notation, Vertices):
        raise InputError("these vertices are objects and have no text to match; list them in dead or goals")
    return listed


def file_or_items(source: File | Iterable[Any] | None, notation: Notation[Any]) -> str | list[str] | None:
    if source is None:
        return None
    return os.fspath(source) if isinstance(source, str | os.PathLike) else items(source, notation)


def items(states: Iterable[Any], notation: Notation[Any]) -> list[str]:
    """States as a file that holds one JSON array, in which none can be taken for a header or a comment."""
    texts = notation.write_all(states)
    return [json.dumps(texts)] if texts else []


def to_json(request: Mapping[str, Any]) -> str:
    return json.dumps(request, default=_plain, allow_nan=False)


def _plain(value: Any) -> Any:
    """NumPy's arrays and numbers, and any other collection, as JSON can hold them."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Decimal):
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable):
        return list(unkeyed(value, "values"))
    raise TypeError(f"{value!r} cannot be the value of an option")
