"""Grids, and NumPy arrays in and out."""

import numpy as np
import pytest

from wavemeet import GaveUp, Grid, InputError, NoPath

ROWS = ["..#.", "#.##", "...."]
WALLS = np.array([[cell == "#" for cell in row] for row in ROWS])
DISTANCES = [[0, 1, -1, -1], [-1, 2, -1, -1], [4, 3, 4, 5]]


@pytest.mark.parametrize(
    ("cells", "wall"),
    [
        (ROWS, None),
        (np.array(ROWS), None),
        ([list(row) for row in ROWS], None),
        (WALLS, True),
        (~WALLS, False),
        (WALLS.astype(int).tolist(), 1),
        (np.asfortranarray(WALLS * 255.0), 255),
        (np.where(WALLS, [7, 8, 7, 8], 0), {7, 8}),
        (np.repeat(WALLS, 2, axis=1)[:, ::2], 1),
    ],
)
def test_every_form_of_a_map_gives_the_same_array(cells, wall):
    distances = Grid(cells, wall=wall).distances((0, 0))
    assert distances.dtype == np.int32 and distances.flags.writeable
    assert distances.tolist() == DISTANCES


def test_a_map_file(tmp_path):
    file = tmp_path / "maze.txt"
    file.write_text("\n".join(ROWS))
    assert Grid(file).distances("0,0").tolist() == DISTANCES


def test_cells_and_moves_are_pairs():
    route = Grid(ROWS).shortest_path(np.array([1, 1]), (0, 0))
    assert (route.path, route.moves) == ([(1, 1), (0, 1), (0, 0)], [(-1, 0), (0, -1)])


def test_distances_on_an_open_field_follow_the_moves():
    field = np.zeros((70, 130))
    rows, columns = np.indices(field.shape)
    assert np.array_equal(Grid(field, wall=1).distances((0, 0)), rows + columns)
    assert np.array_equal(Grid(field, wall=1, moves=8).distances((0, 0)), np.maximum(rows, columns))
    one_way = Grid(field, wall=1, moves=np.array([(0, 1), (1, 0)]))
    assert one_way.count_paths((0, 0), (2, 2)) == 6
    with pytest.raises(NoPath):
        one_way.distance((2, 2), (0, 0))


def test_marked_cells_are_the_ends():
    assert Grid(["S.#G", "...."], from_cells="S", to_cells="G").distance() == 5
    assert Grid([[2, 0, 1, 3], [0, 0, 0, 0]], wall=1, from_cells=2, to_cells=3).distance() == 5


def test_a_depth_limit_does_not_pass_for_a_whole_field():
    with pytest.raises(GaveUp) as caught:
        Grid(["...."]).distances((0, 0), max_depth=1)
    assert caught.value.partial.tolist() == [[0, 1, -1, -1]]


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (WALLS, {}, "say which with wall"),
        (WALLS, {"wall": "1"}, "can hold '1'"),
        (WALLS, {"wall": 1, "from_cells": 0, "to_cells": 0}, "different cells"),
        (np.zeros(3), {"wall": 1}, "two dimensions"),
        ([[0, 0], [0]], {"wall": 1}, "differ in length"),
        ([], {}, "holds no map"),
    ],
)
def test_a_bad_map_is_refused(cells, options, message):
    with pytest.raises(InputError, match=message):
        Grid(cells, **options)


def test_a_cell_outside_the_map_is_refused():
    with pytest.raises(InputError, match="outside"):
        Grid(ROWS).distances((-1, 0))
