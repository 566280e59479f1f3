"""Fields, the nearest state, slices, the next paths, good paths, and maps that change."""

import pickle

import numpy as np
import pytest

from wavemeet import GaveUp, Grid, InputError, Lock, NoPath, Slide, Space, Words

YARD = ["..#.", ".#..", "...."]


def stairs(n):
    return [n + 1, n + 3] if n < 2000 else []


def test_a_field_gives_next_steps_and_whole_paths():
    field = Grid(YARD).field((0, 3))
    assert field.distances.tolist() == [[7, 8, -1, 0], [6, -1, 2, 1], [5, 4, 3, 2]]
    assert field.next_cells[0].tolist() == [[1, 0], [0, 0], [-1, -1], [-1, -1]]
    assert (len(field.path((0, 1))), field.next_step((0, 3)), (0, 2) in field) == (9, None, False)
    with pytest.raises(NoPath):
        field.path((0, 2))

    lock = Lock(turn="up")
    assert (lock.field("00").path("08"), lock.field("00").distance("11")) == (["08", "09", "00"], 18)
    assert (
        lock.census(goals=["00"], backward=True).farthest == lock.sample(goals=["00"], at=18, backward=True) == ["11"]
    )

    clock = Space(lambda hour: [(hour + 1) % 12], lambda hour: [(hour - 1) % 12])
    assert (clock.field(0).path(10), clock.census(goals=[0], backward=True).farthest) == ([10, 11, 0], [1])
    with pytest.raises(InputError, match="predecessors"):
        Space(stairs).field(9)


def test_the_nearest_state():
    nearest = Grid(["..#.", "..#."]).nearest((0, 0), (1, 3))
    assert (nearest.gap, nearest.path[-1], nearest.distance, nearest.is_goal) == (2, (1, 1), 2, False)
    assert Grid(YARD).nearest((0, 0), (0, 3)).is_goal
    evens = Space(lambda n: [(n + 2) % 20])
    assert evens.nearest(0, 7, heuristic=lambda n: abs(n - 7) // 2).path == [0, 2, 4, 6]
    for puzzle, ends in (evens, (0, 7)), (Words(), ("cold", "warm")):
        with pytest.raises(InputError, match="heuristic"):
            puzzle.nearest(*ends)


@pytest.mark.parametrize(
    ("puzzle", "ends"),
    [
        (Grid(np.arange(3600).reshape(60, 60) % 7 + 1, costs="values"), ((0, 0), (59, 59))),
        (Space(stairs), (0, 1500)),
        (Space(lambda n: [(n + 1, 1), (n + 2, 1.5 if n > 300 else 3)], weighted=True), (0, 900)),
    ],
)
def test_slices_give_the_answer_of_one_go(puzzle, ends):
    search, bounds = puzzle.start_search(*ends), []
    while (route := search.run(max_states=100)) is None:
        bounds.append(search.lower_bound)
    assert len(bounds) > 3
    assert 0 < bounds[-1] <= route.cost == puzzle.cost(*ends)
    assert route.path == puzzle.start_search(*ends).run().path
    with pytest.raises(InputError, match="run"):
        puzzle.start_search(*ends, timeout=1)


def test_a_limit_that_cannot_be_resumed_is_raised():
    with pytest.raises(GaveUp, match="max_depth"):
        Space(stairs).start_search(0, 1500, max_depth=9).run(timeout=5)


def test_the_next_paths_and_the_states_on_the_best():
    assert [path.distance for path in Words().top_paths("cold", "warm", k=30)][::29] == [4, 5]
    assert [path.cost for path in Space(stairs).top_paths(0, 4, k=9)] == [2, 2, 4]
    assert sorted(Space(stairs).all_states(0, 4)) == [0, 1, 3, 4]
    assert Lock().all_states("00", "11") == ["00", "01", "10", "11"]
    with pytest.raises(GaveUp) as stop:
        Lock().top_paths("00", "11", k=9, max_depth=3)
    assert len(stop.value.partial) == 2


def test_a_good_path_carries_its_bound():
    board = np.array([*range(24, 0, -1), 0]).reshape(5, 5)
    good = Slide().path_within(board, factor=3)
    assert good.lower_bound <= good.distance <= 3 * good.lower_bound
    assert Space(stairs).path_within(0, 30, factor=2, heuristic=lambda n: max(30 - n, 0) // 3).path[-1] == 30
    with pytest.raises(InputError, match="1 or more"):
        Space(stairs).path_within(0, 30, factor=0.5)


def test_a_map_changes_in_place_and_is_pickled_so():
    grid = Grid(YARD)
    grid.set_wall((0, 2), False)
    grid.set_cost((0, 1), 2.5)
    assert grid.cost((0, 0), (0, 3)) == pickle.loads(pickle.dumps(grid)).cost((0, 0), (0, 3)) == 4.5
    with pytest.raises(InputError, match="outside"):
        grid.set_wall((9, 9))


def test_hexagons_and_voxels():
    assert Grid(np.zeros((5, 5)), wall=1, moves="hex-odd-r").distance((0, 0), (4, 2)) == 4
    cave = np.zeros((2, 3, 4), int)
    cave[1, 1, 1] = 1
    voxels = Grid(cave, wall=1, moves=26, costs=np.full(cave.shape, 2))
    assert voxels.shortest_path((0, 0, 0), (1, 1, 0)).moves == [(1, 1, 0)]
    assert voxels.distances((0, 0, 0))[1].tolist() == [[2, 2, 4, 6], [2, -1, 4, 6], [4, 4, 4, 6]]
    assert Grid(cave, wall=1).field((1, 0, 0)).path((0, 0, 0)) == [(0, 0, 0), (1, 0, 0)]
