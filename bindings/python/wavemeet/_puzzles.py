"""The built-in puzzles, other than words and the grid. Each runs at native speed, and never enters a state in
`dead`, nor one in whose text a regular expression of `dead_matching` is found. With `allowed`, a file or states, it
enters only those."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from . import _edges
from ._collections import collection, is_row, rows_of, unkeyed
from ._errors import InputError
from ._notation import Bits, Boards, Labels, Notation, Numbers, Text
from ._progress import Progress
from ._puzzle import Puzzle
from ._requests import File, Patterns, file_or_items, load
from ._vertex_arrays import VertexArrays


class Lock(Puzzle[Any]):
    """A combination lock: a state is one symbol a wheel, as in "0202", and a move turns one wheel one step.

    `symbols` is a wheel's symbols in order: one string for all wheels, or one for each. `sizes` instead gives the
    number of positions of all wheels or of each, and a state is then a tuple of numbers from 0.

    With `span`, a move turns any run of up to so many adjacent wheels. `turns` replaces the moves by your own: a file,
    or the steps of each wheel in each move.

    `no_wrap` gives the wheels end stops. `costs` has what one step of each wheel costs, or each of `turns`.
    """

    def __init__(
        self,
        symbols: str | Iterable[str] | None = None,
        *,
        sizes: int | Iterable[int] | None = None,
        turn: Literal["both", "up"] = "both",
        span: int | None = None,
        turns: File | Iterable[Iterable[int]] | None = None,
        no_wrap: bool = False,
        costs: Iterable[Any] | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        rules: dict[str, Any] = {"symbols": symbols, "turn": turn, "span": span, "turns": turns, "no_wrap": no_wrap}
        if not isinstance(turns, str | os.PathLike | None):
            rules["turns"] = [
                " ".join(map(str, collection(steps, "steps"))) for steps in unkeyed(rows_of(turns), "turns")
            ]
        numbers = None if costs is None else list(collection(costs, "costs"))
        notation: Notation[Any] = Text() if sizes is None else Numbers()
        if sizes is not None:
            rules["sizes"] = notation.write(sizes if is_row(sizes) else [sizes])
        self._loaded = load(notation, (dead, dead_matching, allowed), numbers, puzzle="lock", **rules)


class Switches(Puzzle[str]):
    """Lights Out: a state is "0110" or "010/111/010", and the default goal is all off.

    A move flips a switch and its orthogonal neighbours, or else one of `masks`, which are written as states.
    With more than two `states`, it adds 1 to each of those lights, modulo that many.
    """

    def __init__(
        self,
        masks: File | Iterable[Any] | None = None,
        *,
        wrap: bool = False,
        states: int = 2,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        self._loaded = load(
            Bits(),
            (dead, dead_matching, allowed),
            puzzle="switches",
            masks=file_or_items(masks, Bits()),
            wrap=wrap,
            states=states,
        )


class Slide(Puzzle[tuple[tuple[int, ...], ...]]):
    """Sliding tiles: a state is rows of tiles with 0 for the blank, and the default goal has them in order.

    `cache` is a folder that keeps the large tables of hard boards.
    """

    def __init__(
        self,
        *,
        cache: File | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        self._loaded = load(Boards(), (dead, dead_matching, allowed), puzzle="slide", cache=cache)


class Perm(Puzzle[tuple[int | str, ...] | str]):
    """Permutations: a move rearranges labels, `new[i] = old[move[i]]`, and the default goal is sorted or solved.

    `rules` is "pancake", "lrx", "topspin", "cube2", "cube3", a file, a mapping from each move's name to its
    permutation, or a cubing.js KPuzzle definition. `only` keeps some of the moves, and `inverses` adds their inverses.
    `cache` is a folder that keeps the tables of hard positions.
    """

    def __init__(
        self,
        rules: File | Mapping[str, Any],
        *,
        only: Iterable[str] = (),
        metric: Literal["half", "quarter"] | None = None,
        inverses: bool = False,
        cache: File | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        if isinstance(rules, Mapping):
            source: object = rules if isinstance(rules.get("moves"), Mapping) else {"moves": rules}
        else:
            source = os.fspath(rules)
        self._loaded = load(
            Labels(),
            (dead, dead_matching, allowed),
            puzzle="perm",
            rules=source,
            only=only,
            metric=metric,
            inverses=inverses,
            cache=cache,
        )


class Graph(VertexArrays):
    """A graph from its edges: a file of two names a line, pairs of any hashable vertices, a networkx graph, a pandas
    frame, a NumPy array with a row for each edge, or a SciPy sparse matrix.

    Edges run both ways, unless `directed` is true. If it is left out, those of a matrix are one-way, and a file or
    a networkx graph says for itself. A tuple of one is a lone vertex. `columns` picks those of the two names and any
    weight in a file or a frame. For a file, `header` skips its first line, and `format` and `encoding` name its own.
    A square array needs `format`: "matrix" or "edges".

    With `weights`, an edge has a cost: a table's column of weights, a third item, a matrix's entry, or a networkx
    edge's "weight". For networkx or a frame, `weights` may also name another.

    With `index`, it first builds an index, and then answers far sooner. `cache` is a folder that keeps it.
    """

    def __init__(
        self,
        edges: Any,
        *,
        directed: bool | None = None,
        header: bool = False,
        weights: bool | str = False,
        columns: str | Iterable[str | int] | None = None,
        format: str | None = None,
        encoding: str | None = None,
        index: bool = False,
        cache: File | None = None,
        progress: Progress | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        if not isinstance(columns, str | None):
            columns = ",".join(map(str, unkeyed(columns, "columns")))
        keys: dict[str, Any] = {"puzzle": "graph", "index": index, "cache": cache, "progress": progress}
        notation: Notation[Any] = Text()
        if isinstance(edges, str | os.PathLike):
            keys |= {"edges": os.fspath(edges), "header": header, "weights": weights, "columns": columns}
            keys |= {"format": format, "encoding": encoding}
        elif header or encoding is not None:
            raise InputError("header and encoding go with a file only")
        else:
            given = _edges.read(edges, directed, weights, columns, format)
            notation, directed = given.vertices, given.directed
            if isinstance(given.ends, bytes):
                keys |= {"ends": (len(given.vertices.states), given.ends), "numbers": given.costs}
            else:
                keys |= {"edges": given.ends, "format": "edges"}
                keys["columns"] = "source,target" if given.costs is None else "source,target,3"
        keys |= {"directed": directed, "undirected": directed is False}
        self._loaded = load(notation, (dead, dead_matching, allowed), **keys)
