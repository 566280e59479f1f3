"""Word ladders, the puzzles that can be drawn from a list, and benchmarks of lists."""

import csv
import dataclasses
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from numbers import Number
from pathlib import Path
from typing import Any, Literal, TypedDict, TypeVar, Unpack, cast

from . import _native
from ._collections import column_of, is_mapping, is_pandas_frame, is_table
from ._errors import GaveUp, InputError, failure, failure_of
from ._notation import Text
from ._progress import Progress, meter
from ._puzzle import Puzzle
from ._requests import File, Limits, Patterns, answered, file_or_items, items, load, to_json
from ._results import BenchRow, WordRow, WordStats

Row = TypeVar("Row", BenchRow, WordStats)


class Rules(TypedDict, total=False):
    """How a word list is read, and what a move is."""

    edits: bool
    anagrams: bool
    clean: bool
    ignore_accents: bool
    language: str | None
    alphabet: str | Iterable[str] | None
    letters: Literal["scalars", "graphemes", "jamo"] | None
    exclude: File | Iterable[str] | None
    format: str | None
    encoding: str | None
    no_names: bool
    column: str | int | None


_RULES = Rules.__optional_keys__


class Words(Puzzle[str]):
    """Word ladders: a move changes one letter, to a word of the list.

    `words` is a file, the words themselves, or a data frame with `column`, and by default built-in English. Where
    shortest ladders leave a choice, the one given keeps to the words of `prefer`. With `index`, it first builds an
    index, and then answers far sooner. `cache` is a folder that keeps it and the edges. The other keywords are:

    - `edits`, `anagrams`: a move may also add or drop a letter, or rearrange the letters
    - `clean`: leave out English slurs and obscenities; `exclude`: leave out these words, or those of a file
    - `ignore_accents`; `language`, whose alphabet and rules of case apply, such as "tr"
    - `alphabet`: further letters, such as `["lj", "nj"]`; `letters`: "scalars", "graphemes" or "jamo"
    - `no_names`: skip Capitalised entries
    - `column`: the column of a table, by name or from 1
    - `format`, `encoding`: those of the file, where it does not show them
    """

    def __init__(
        self,
        words: File | Iterable[str] | None = None,
        *,
        prefer: File | Iterable[str] | None = None,
        index: bool = False,
        cache: File | None = None,
        progress: Progress | None = None,
        dead: Iterable[str] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        if is_pandas_frame(words) and len(cast(Any, words).columns) == 1 and rules.get("column") is None:
            rules["column"] = 1
        if (column := rules.get("column")) is not None and is_table(words):
            words, rules["column"] = column_of(words, column), None
        _need_file([words], rules, "column", "format")
        _need_file([words, prefer, rules.get("exclude")], rules, "encoding")
        files: dict[str, Any] = {"list": _word_list(words), "prefer": _word_list(prefer)}
        self._loaded = load(
            Text(),
            (dead, dead_matching, allowed),
            None,
            puzzle="words",
            progress=progress,
            index=index,
            cache=cache,
            **files,
            **_rule_keys(rules),
        )

    def __len__(self) -> int:
        """The number of words that are not dead."""
        return len(self._live_words)

    def __iter__(self) -> Iterator[str]:
        """Those words, by length and then in order."""
        return iter(self._live_words)

    def stats(self, length: int | None = None, *, histogram: bool = False, **limits: Unpack[Limits]) -> list[WordStats]:
        """The shape of the whole graph, for one length of word or for each.

        At a limit, `GaveUp.partial` has the lengths that were finished.
        """
        question = {"stats": True, "length": length, "histogram": histogram}
        answer = self._loaded.ask(None, None, _checked(limits, Limits.__optional_keys__), question)
        rows = [_row(WordStats, row) for row in json.loads(answer.json()).get("lengths", ())]
        if not answer.is_answered:
            raise GaveUp(answer.stopped, partial=rows) if answer.stopped else failure(answer)
        return rows

    def hardest(self, size: int, length: int | None = None, **limits: Unpack[Limits]) -> list[tuple[str, str, int]]:
        """The `size` pairs that are farthest apart, each with its distance, greatest first."""
        fields = self._ask_about_list({"stats": True, "hardest": size, "length": length}, limits)
        return [(start, goal, moves) for start, goal, moves in fields.get("hardest", ())]

    def draw(
        self,
        size: int,
        *,
        at: int | tuple[int, int],
        unique: bool = False,
        common: File | Iterable[str] | None = None,
        length: int | None = None,
        seed: int = 0,
        **limits: Unpack[Limits],
    ) -> list[tuple[str, str]]:
        """`size` different pairs exactly `at` moves apart, or all if there are fewer. A seed always gives the same.

        `at` may also be the least and the greatest distance. With `unique`, each pair has one shortest ladder. With
        `common`, some shortest ladder of each pair uses only those words.
        """
        distances = "-".join(map(str, at)) if isinstance(at, tuple | list) else at
        question: dict[str, Any] = {"draw": size, "at": distances, "unique": unique, "length": length, "seed": seed}
        question["common"] = _word_list(common)
        return [(start, goal) for start, goal, _ in self._ask_about_list(question, limits)["pairs"]]

    def edges(self, length: int | None = None, **limits: Unpack[Limits]) -> list[tuple[str, str]]:
        """Each pair of words that are one move apart, once."""
        return [(source, target) for source, target in self._export("edges", length, limits)]

    def words(self, length: int | None = None, **limits: Unpack[Limits]) -> list[WordRow]:
        """Each word, with its place in the graph."""
        return [WordRow(word, *map(int, numbers)) for word, *numbers in self._export("words", length, limits)]

    @cached_property
    def _live_words(self) -> list[str]:
        words = answered(self._loaded.native.listed_states()).states()
        return [word for word in words if word in self] if self._loaded.has_dead else words

    def _describe(self) -> list[str]:
        return [f"{len(self):,} words", *super()._describe()]

    def _export(self, what: str, length: int | None, limits: Limits) -> Iterable[list[str]]:
        text = self._ask_about_list({"export": what, "length": length}, limits)["csv"]
        return csv.reader(text.splitlines()[1:])

    def _ask_about_list(self, question: dict[str, Any], limits: Limits) -> Any:
        return self._loaded.fields(None, None, _checked(limits, Limits.__optional_keys__), question)


def bench(
    *lists: File | Iterable[str],
    queries: int = 1000,
    repeats: int = 5,
    seed: int = 0,
    chart: File | None = None,
    threads: int | None = None,
    timeout: float | None = None,
    max_memory: int | str | None = None,
    progress: Progress | None = None,
    **rules: Unpack[Rules],
) -> list[BenchRow]:
    """Times each method on `queries` ladders of each word list, on 1, 2, 4 and so on up to `threads` threads.

    With no list it takes built-in English. `chart` is an SVG file in which to compare the lists. The other keywords are
    those of `Words`.
    """
    _need_file(lists, rules, "column", "format", "encoding")
    sources: list[tuple[Path | None, str]] = [
        (Path(words), "")
        if isinstance(words, str | os.PathLike)
        else (None, "".join(items(_without_counts(words), Text())))
        for words in lists
    ]
    request = to_json({"threads": threads, "timeout": timeout, "max_memory": max_memory, **_rule_keys(rules)})
    lines = _native.bench(
        sources, request, (queries, repeats, seed), None if chart is None else Path(chart), meter(progress)
    )
    rows = [json.loads(line) for line in lines.splitlines()]
    for row in rows:
        if row["status"] != "complete":
            raise failure_of(row)
    return [_row(BenchRow, row) for row in rows]


def _rule_keys(rules: Rules) -> dict[str, Any]:
    alphabet = rules.get("alphabet")
    letters = alphabet if isinstance(alphabet, str | None) else ",".join(alphabet)
    return {**_checked(rules, _RULES), "alphabet": letters, "exclude": _word_list(rules.get("exclude"))}


def _word_list(words: File | Iterable[str] | None) -> str | list[str] | None:
    return file_or_items(_without_counts(words), Text())


def _without_counts(words: Any) -> Any:
    """The words of a mapping from each word to a number, such as a `Counter`. Anything else stays as it is."""
    has_counts = is_mapping(words) and all(isinstance(count, Number) for count in words.values())
    return words.keys() if has_counts else words


def _need_file(lists: Iterable[Any], rules: Rules, *names: str) -> None:
    """Refuses the rules with these names, unless one of the lists is a file."""
    has_file = any(isinstance(words, str | os.PathLike) for words in lists)
    for name in names:
        if rules.get(name) is not None and not has_file:
            raise InputError(f"{name} says how to read a file, and these words are not in one")


def _checked(keywords: Mapping[str, Any], known: frozenset[str]) -> Mapping[str, Any]:
    for name in keywords.keys() - known:
        raise TypeError(f"unexpected keyword argument {name!r}")
    return keywords


def _row(kind: type[Row], fields: dict[str, Any]) -> Row:
    values: list[Any] = [fields.get(field.name) for field in dataclasses.fields(kind)]
    return kind(*values)
