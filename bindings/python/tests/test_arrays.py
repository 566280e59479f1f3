"""Graphs from frames, matrices and arrays, against SciPy."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from wavemeet import GaveUp, Graph, Grid, InputError, Lock, Words


@pytest.mark.parametrize("seed", range(16))
def test_every_form_gives_what_scipy_does(seed, tmp_path):
    rng, size, directed, weights = np.random.default_rng(seed), 40, seed % 2 == 0, seed % 4 < 3
    ends = np.unique(np.column_stack([np.arange(70) % size, rng.integers(size, size=70)]), axis=0)
    ends = rng.permutation(ends)
    costs = rng.integers(1, 9, len(ends)) if seed % 8 < 4 else rng.uniform(0.1, 9, len(ends))
    matrix = sparse.coo_array((costs, tuple(ends.T)), shape=(size, size))
    frame = pd.DataFrame({"weight": costs, "to": ends[:, 1], "from": ends[:, 0]})
    rows = np.column_stack([ends, costs]) if weights else ends
    frame.drop(columns=[] if weights else "weight").to_csv(tmp_path / "edges.csv", index=False)
    tuples = [(int(row[0]), int(row[1]), *row[2:]) for row in rows.tolist()]
    wanted = dijkstra(matrix, directed=directed, unweighted=not weights)

    forms = [matrix, matrix.tocsr(), sparse.csc_matrix(matrix), frame, rows, pd.DataFrame(rows), tuples]
    for edges, more in *((form, {}) for form in forms), (matrix.toarray(), {"format": "matrix"}):
        graph = Graph(edges, directed=directed, weights=weights, **more)
        lengths, before = pickle.loads(pickle.dumps(graph)).distance_matrix(return_predecessors=True)
        assert graph.vertices == list(range(size)) and np.allclose(lengths, wanted)
        assert ((before == -9999) == (np.isinf(wanted) | np.eye(size, dtype=bool))).all()
        for goal in np.flatnonzero(before[0] >= 0):
            assert goal in graph.neighbours(before[0, goal])
            assert lengths[0, goal] == pytest.approx(lengths[0, before[0, goal]] + wanted[before[0, goal], goal])
        assert np.allclose(graph.distance_matrix([3, 1], np.array([7])), wanted[[3, 1]][:, [7]])
        assert np.allclose(graph.pair_costs(ends[:, ::-1]), np.nan_to_num(wanted[ends[:, 1], ends[:, 0]], posinf=-1))
    from_file = Graph(tmp_path / "edges.csv", directed=directed, weights=weights)
    assert from_file.vertices[:2] == ["0", "1"] and np.allclose(from_file.distance_array("5"), wanted[5])


def test_a_matrix_is_directed_and_keeps_stored_zeros_and_lone_vertices():
    graph = Graph(sparse.csr_array(([0.0, 2.0], ([0, 1], [1, 2])), shape=(4, 4)), weights=True)
    assert graph.distance_matrix([0, 2]).tolist() == [[0, 0, 2, np.inf], [np.inf, np.inf, 0, np.inf]]
    with pytest.raises(GaveUp) as stop:
        graph.distance_array(0, max_cost=1)
    assert stop.value.partial.tolist() == [0, 0, np.inf, np.inf]


def test_the_columns_of_a_frame_go_as_a_tables_do():
    frame = pd.DataFrame({"id": [7, 8], "source": ["a", "b"], "target": ["b", "c"], "km": [2, 3], "min": [5, 5]})
    assert Graph(frame).vertices == ["a", "b", "c"]
    assert Graph(frame, weights="km").cost("c", "a") == 5
    assert Graph(frame, columns=["source", "target", "min"]).cost("c", "a") == 10
    assert Graph(frame.astype({"source": "category"})).pair_distances(frame).tolist() == [1, 1]
    with pytest.raises(InputError, match="no one column is clearly the weight"):
        Graph(frame, weights=True)
    one_way = Graph(frame.assign(oneway=[True, False]), weights="km")
    assert one_way.distance_matrix().tolist() == [[0, 2, 5], [np.inf, 0, 3], [np.inf, 3, 0]]
    sparse_names = Graph(pd.DataFrame({"a": [10**12, 5], "b": [5, -3]}))
    assert sparse_names.pair_distances(np.array([[10**12, -3]])).tolist() == [2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Graph(np.array([[0, 1], [1, 0]])), 'format="matrix".*format="edges"'),
        (lambda: Graph(np.zeros((2, 5), int)), "transpose"),
        (lambda: Graph(sparse.csr_array((2, 3))), "square"),
        (lambda: Graph(np.array([[0, 1, -2.0]]), weights=True), r"the edge \(0, 1\) costs -2"),
        (lambda: Graph(pd.DataFrame({"source": ["a", None], "target": ["b", "c"]})), "row 1 .* lacks a vertex"),
        (lambda: Graph(sparse.eye_array(3)).pair_distances(np.array([[0, 1], [2, 77]])), "no vertex 77"),
        (lambda: Graph([("a", "b")]).distance_matrix(["a"], ["b", "z"]), "no vertex 'z'"),
        (lambda: Grid(np.ones((2, 2))), 'costs="values"'),
    ],
)
def test_bad_data_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_frames_and_series_serve_as_tables_and_lists():
    words = pd.Series(["cat", "cot", "cog"], index=[5, 3, 1])
    assert Words(words).distance("cat", "cog") == Words(words.to_frame()).distance("cat", "cog") == 2
    assert Lock(turns=pd.DataFrame([[1, 1]]), dead=pd.Series(["11"])).distance("00", "22") == 8
    marsh = Grid(np.array([[1, np.inf, 1], [1, 2.5, 1]]), costs="values")
    assert (0, 1) not in marsh and marsh.pair_costs(np.array([[(0, 0), (0, 2)]])).tolist() == [5.5]
