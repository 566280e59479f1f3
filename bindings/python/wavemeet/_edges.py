"""Turns the edges that a program holds into arrays of numbers, with no Python object for each edge of an array."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol, runtime_checkable

from . import _native
from ._collections import collection, is_pandas_frame, is_row
from ._cost_arrays import checked_costs
from ._errors import InputError
from ._notation import Vertices
from ._recipe import Costs

if TYPE_CHECKING:
    from numpy.typing import NDArray

# So many rows of a frame show which of its columns hold numbers.
_SAMPLE = 32


@runtime_checkable
class NetworkxGraph(Protocol):
    def is_directed(self) -> bool: ...
    def nodes(self) -> Iterable[Any]: ...
    def edges(self, data: Any = ...) -> Iterable[Sequence[Any]]: ...


@dataclass
class Edges:
    vertices: Vertices[Any]
    # Two `uint32` for each edge. For a table that gives directions, it is the lines of that table instead.
    ends: bytes | list[str]
    costs: Costs
    directed: bool | None


def read(edges: Any, directed: bool | None, weights: bool | str, columns: str | None, format: str | None) -> Edges:
    is_frame, is_array = is_pandas_frame(edges), getattr(edges, "ndim", 0) == 2
    if columns is not None and not (is_frame and format != "matrix"):
        raise InputError("columns goes with a file or a data frame of edges")
    if format not in (None, "edges", "matrix") or (format is not None and not is_array):
        raise InputError('format goes with a file, or as "edges" or "matrix" with an array or a data frame')
    if isinstance(edges, NetworkxGraph):
        return _of_networkx(edges, directed, weights)
    if isinstance(weights, str) and not (is_frame and format != "matrix" and columns is None):
        raise InputError("weights names an attribute of networkx or a frame's column; otherwise give weights=True")
    if hasattr(edges, "tocsr") and format != "edges":
        return _of_sparse(edges, directed is not False, bool(weights))
    if not is_array:
        return _of_tuples(edges, directed, bool(weights))
    is_square = edges.index.equals(edges.columns) if is_frame else edges.shape[0] == edges.shape[1]
    if format == "matrix":
        return _of_matrix(edges, directed is not False, bool(weights))
    if format is None and is_square and len(edges):
        raise InputError(
            f'a {len(edges)} × {len(edges)} table may be a matrix or a list of edges; give format="matrix" if row i, '
            'column j is the edge from i to j, or format="edges" if each row is an edge'
        )
    return _of_frame(edges, directed, weights, columns) if is_frame else _of_array(edges, directed, bool(weights))


def _of_networkx(graph: NetworkxGraph, directed: bool | None, weights: bool | str) -> Edges:
    if directed and not graph.is_directed():
        raise InputError("this networkx graph is undirected, so its edges have no first vertex")
    arcs = graph.edges(data="weight" if weights is True else weights) if weights else graph.edges()
    directed = graph.is_directed() if directed is None else directed
    return _of_tuples([*((node,) for node in graph.nodes()), *arcs], directed, bool(weights))


def _of_tuples(edges: Iterable[Sequence[Any]], directed: bool | None, weights: bool) -> Edges:
    if isinstance(edges, dict) and any(isinstance(value, list | set | tuple) for value in edges.values()):
        raise InputError("edges are pairs of vertices; for a mapping from each vertex to its neighbours, list them")
    numbers: dict[Any, int] = {}
    ends, costs = array("I"), []
    for edge in collection(edges, "edges"):
        if not is_row(edge) or len(edge) not in (1, 3 if weights else 2):
            form = "two vertices and a cost" if weights else "a pair of vertices, or with weights=True a triple"
            raise InputError(f"an edge is {form}, not {edge!r}")
        first, *rest = edge
        number = numbers.setdefault(first, len(numbers))
        if rest:
            ends.extend((number, numbers.setdefault(rest[0], len(numbers))))
        if len(rest) == 2:
            if rest[1] is None:
                raise InputError(f"the edge {(first, rest[0])!r} has no cost")
            costs.append(rest[1])
    return Edges(Vertices(list(numbers)), ends.tobytes(), costs if weights else None, directed)


def _of_sparse(matrix: Any, directed: bool, weights: bool) -> Edges:
    """As in SciPy, a zero that is stored is an edge."""
    import numpy as np

    _require_square(matrix.shape)
    rows = matrix.tocsr()
    sources = np.repeat(np.arange(rows.shape[0], dtype=np.uint32), np.diff(rows.indptr))
    targets, costs = rows.indices[: len(sources)], rows.data[: len(sources)]
    return _of_numbers(range(rows.shape[0]), sources, targets, costs if weights else None, directed)


def _of_matrix(table: Any, directed: bool, weights: bool) -> Edges:
    """As in SciPy, zero, infinity and NaN are no edge."""
    import numpy as np

    _require_square(table.shape)
    labels = table.columns.tolist() if is_pandas_frame(table) else range(len(table))
    if is_pandas_frame(table) and table.index.tolist() not in (labels, list(range(len(labels)))):
        raise InputError("the rows and the columns of a matrix must have the same labels, in one order")
    values = np.asarray(np.ma.filled(table, 0))
    if values.dtype.kind not in "biuf":
        raise InputError(f"a matrix holds numbers, not {values.dtype}")
    sources, targets = np.nonzero((values != 0) & (values < np.inf))
    return _of_numbers(labels, sources, targets, values[sources, targets] if weights else None, directed)


def _of_array(edges: Any, directed: bool | None, weights: bool) -> Edges:
    import numpy as np

    if np.ma.is_masked(edges):
        raise InputError("the array of edges has masked items")
    if edges.shape[1] != 2 + weights and edges.size:
        form = "two vertices and a cost" if weights else "a pair of vertices, or with weights=True a triple"
        turn = "; if its columns are the edges, give its transpose" if len(edges) == 2 + weights else ""
        raise InputError(f"an edge is {form}, and this array has the shape {edges.shape}{turn}")
    edges = np.asarray(edges).reshape(-1, 2 + weights)
    if edges.dtype == object:
        return _of_tuples(edges.tolist(), directed, weights)
    labels, numbers = _numbered(edges[:, :2].T.ravel())
    sources, targets = numbers.reshape(2, -1)
    return _of_numbers(labels, sources, targets, edges[:, 2] if weights else None, directed)


def _of_frame(frame: Any, directed: bool | None, weights: bool | str, columns: str | None) -> Edges:
    pandas, sample = sys.modules["pandas"], frame.head(_SAMPLE)
    # The columns of a frame that was made from rows have numbers, and no names.
    is_headed = not frame.columns.equals(pandas.RangeIndex(frame.shape[1]))
    header = [str(name) if is_headed else f"column {name + 1}" for name in frame.columns]
    rows = [header, *sample.astype(object).where(sample.notna(), "").map(str).to_numpy().tolist()]
    if isinstance(weights, str):
        if weights not in header:
            raise InputError(f"the table has no column {weights!r}; its columns are {header}")
        ends = _native.edge_columns(rows, None, False)[0]
        columns = ",".join(str(place + 1) for place in (*ends, header.index(weights)))
    elif columns is None and not is_headed and frame.shape[1] == 2 + weights:
        columns = "1,2,3" if weights else "1,2"
    ends, weight, has_directions = _native.edge_columns(rows, columns, bool(weights))
    if max(ends) >= frame.shape[1] or (weight or 0) >= frame.shape[1]:
        raise InputError(
            f"the table needs two columns of vertices{' and one of weights' * bool(weights)}; it has {header}"
        )
    names = pandas.concat([frame.iloc[:, end] for end in ends], ignore_index=True)
    is_missing = names.isna().to_numpy()
    for place in is_missing.nonzero()[0][:1]:
        raise InputError(f"row {frame.index[place % len(frame)]!r} of the table lacks a vertex")
    if names.dtype.kind in "iuf":
        labels, numbers = _numbered(names.to_numpy())
    else:
        numbers, distinct = pandas.factorize(names)
        labels = distinct.tolist()
    sources, targets = numbers.reshape(2, -1)
    if has_directions:
        return _with_directions(frame, header, ends, weight, Vertices(labels), (sources, targets), directed)
    return _of_numbers(labels, sources, targets, None if weight is None else frame.iloc[:, weight].to_numpy(), directed)


def _with_directions(
    frame: Any,
    header: list[str],
    ends: list[int],
    weight: int | None,
    vertices: Vertices[Any],
    numbers: tuple[Any, Any],
    directed: bool | None,
) -> Edges:
    """Only the reader of files knows what such columns mean, so the table goes to it as text."""
    pandas = sys.modules["pandas"]
    others = [place for place in range(len(header)) if place not in ends and place != weight]
    table = frame.iloc[:, [*([] if weight is None else [weight]), *others]].reset_index(drop=True)
    table = pandas.concat([pandas.DataFrame({"source": numbers[0], "target": numbers[1]}), table], axis=1)
    top, *lines = table.to_csv(index=False, lineterminator="\n").splitlines()
    # Naming each vertex first keeps their order.
    return Edges(
        vertices, [top, *map(str, range(len(vertices.states))), *lines], [] if weight is not None else None, directed
    )


def _numbered(names: NDArray[Any]) -> tuple[Sequence[Any], NDArray[Any]]:
    """The different names in order, and each name's place among them."""
    import numpy as np

    if names.dtype.kind == "f":
        if not np.isfinite(names).all():
            raise InputError(f"a vertex cannot be {names[~np.isfinite(names)][0]}")
        if names.size and np.abs(names).max() <= 2**53 and (names == np.floor(names)).all():
            names = names.astype(np.int64)
    if names.dtype.kind not in "iu" or not names.size or names.min() < 0 or names.max() > 4 * names.size:
        distinct, places = np.unique(names, return_inverse=True)
        return distinct.tolist(), places
    is_named = np.zeros(int(names.max()) + 1, bool)
    is_named[names] = True
    if is_named.all():
        return range(len(is_named)), names
    return np.flatnonzero(is_named).tolist(), (np.cumsum(is_named) - 1)[names]


def _of_numbers(
    labels: Sequence[Any],
    sources: NDArray[Any],
    targets: NDArray[Any],
    costs: NDArray[Any] | None,
    directed: bool | None,
) -> Edges:
    import numpy as np

    if len(labels) >= 2**32 - 1:
        raise InputError(f"a graph has fewer than 2^32 - 1 vertices, and this one has {len(labels)}")
    ends = np.empty((len(sources), 2), np.uint32)
    ends[:, 0], ends[:, 1] = sources, targets

    def edge(place: tuple[int, ...]) -> str:
        return f"the edge {(labels[sources[place]], labels[targets[place]])!r}"

    return Edges(Vertices(labels), ends.tobytes(), None if costs is None else checked_costs(costs, edge), directed)


def _require_square(shape: tuple[int, ...]) -> None:
    if len(shape) != 2 or shape[0] != shape[1]:
        raise InputError(f"the matrix of a graph is square, and this one has the shape {shape}")
