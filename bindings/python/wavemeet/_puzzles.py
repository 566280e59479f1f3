"""The built-in puzzles, other than words and the grid. Each runs at native speed, and never enters a state in
`dead`, nor one in whose text a regular expression of `dead_matching` is found. With `allowed`, a file or states, it
enters only those."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, Protocol, runtime_checkable

from ._collections import collection, is_row, unkeyed
from ._errors import InputError
from ._notation import Bits, Boards, Labels, Notation, Numbers, Text, Vertices
from ._puzzle import Puzzle
from ._requests import File, Patterns, file_or_items, load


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
            rules["turns"] = [" ".join(map(str, collection(steps, "steps"))) for steps in unkeyed(turns, "turns")]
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

    With `cache`, a folder, the 15-puzzle uses larger pattern tables and keeps them there.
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
    """

    def __init__(
        self,
        rules: File | Mapping[str, Any],
        *,
        only: Iterable[str] = (),
        metric: Literal["half", "quarter"] | None = None,
        inverses: bool = False,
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
        )


@runtime_checkable
class _NetworkxGraph(Protocol):
    def is_directed(self) -> bool: ...
    def nodes(self) -> Iterable[Any]: ...
    def edges(self, data: Any = ...) -> Iterable[Sequence[Any]]: ...


class Graph(Puzzle[Any]):
    """A graph from its edges: a file of two names a line, pairs of any hashable vertices, or a networkx graph.

    Edges run both ways, unless `directed` is true or it is left out and the file or networkx graph is directed. A tuple
    of one is a lone vertex. For a file, `header` skips its first line, `columns` picks those of the two names and any
    weight, and `format` and `encoding` name its own.

    With `weights`, an edge has a cost: a file's column of weights, a tuple's third item, or a networkx edge's "weight".
    For networkx, `weights` may also name another attribute.

    With `index`, it first builds an index, and then answers far sooner. `cache` is a folder that keeps it.
    """

    def __init__(
        self,
        edges: File | Iterable[Sequence[Any]] | _NetworkxGraph,
        *,
        directed: bool | None = None,
        header: bool = False,
        weights: bool | str = False,
        columns: str | Iterable[str | int] | None = None,
        format: str | None = None,
        encoding: str | None = None,
        index: bool = False,
        cache: File | None = None,
        dead: Iterable[Any] = (),
        dead_matching: Patterns = (),
        allowed: File | Iterable[Any] | None = None,
    ) -> None:
        if isinstance(edges, str | os.PathLike):
            layout: dict[str, Any] = {"directed": directed, "header": header, "weights": weights}
            layout |= {"undirected": directed is False, "format": format, "encoding": encoding}
            if not isinstance(columns, str | None):
                columns = ",".join(map(str, unkeyed(columns, "columns")))
            layout |= {"columns": columns, "index": index, "cache": cache}
            self._loaded = load(
                Text(), (dead, dead_matching, allowed), puzzle="graph", edges=os.fspath(edges), **layout
            )
            return
        if header or any(option is not None for option in (columns, format, encoding)):
            raise InputError("header, columns, format and encoding go with a file only")
        if isinstance(edges, _NetworkxGraph):
            directed = edges.is_directed() if directed is None else directed
            if directed and not edges.is_directed():
                raise InputError("this networkx graph is undirected, so its edges have no first vertex")
            arcs = edges.edges(data="weight" if weights is True else weights) if weights else edges.edges()
            edges = [*((node,) for node in edges.nodes()), *arcs]
        elif isinstance(edges, dict) and any(isinstance(value, list | set | tuple) for value in edges.values()):
            raise InputError("edges are pairs of vertices; for a mapping from each vertex to its neighbours, list them")
        elif isinstance(weights, str):
            raise InputError("weights names an attribute only for a networkx graph; for triples, give weights=True")
        vertices: Vertices[Any] = Vertices()
        lines, costs = [], []
        for edge in collection(edges, "edges"):
            if not is_row(edge) or len(edge) not in (1, 3 if weights else 2):
                form = "two vertices and a cost" if weights else "a pair of vertices, or with weights=True a triple"
                raise InputError(f"an edge is {form}, not {edge!r}")
            ends = tuple(edge)[:2]
            if len(edge) == 3:
                if edge[2] is None:
                    raise InputError(f"the edge {ends!r} has no cost")
                costs.append(edge[2])
            lines.append(" ".join(str(vertices.number(vertex)) for vertex in ends))
        # With its form and columns named, no row can be taken for anything but an edge.
        layout = {"edges": lines, "format": "edges", "columns": "1,2", "directed": directed, "index": index, "cache": cache}
        self._loaded = load(
            vertices, (dead, dead_matching, allowed), costs if weights else None, puzzle="graph", **layout
        )
