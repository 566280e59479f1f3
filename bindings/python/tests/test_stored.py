import pytest

import wavemeet


def test_a_saved_table_answers_for_its_own_goal(tmp_path):
    lock, file = wavemeet.Lock(dead=["01"]), tmp_path / "lock.table"
    assert sum(lock.save_table(file, "00")) == 99
    route = lock.shortest_path("02", "00", table=file)
    assert (route.distance, route.method) == (4, "table")
    assert list(lock.pair_distances([("02", "00"), ("01", "00")], table=file)) == [4, wavemeet.NO_PATH]
    with pytest.raises(wavemeet.InputError, match="other goals"):
        lock.distance("02", "05", table=file)


def test_a_census_goes_on_from_its_store(tmp_path):
    lock = wavemeet.Lock()
    with pytest.raises(wavemeet.GaveUp):
        lock.census("000", store=tmp_path, max_depth=4)
    census = lock.census("000", store=tmp_path)
    assert (census.resumed_at, census.levels) == (4, lock.census("000").levels)


def test_a_cache_keeps_the_index(tmp_path):
    for _ in range(2):
        assert wavemeet.Words(["cat", "cot", "cog"], cache=tmp_path).distance("cat", "cog") == 2
    assert len(list(tmp_path.iterdir())) == 1
    assert wavemeet.Slide(cache=tmp_path).distance([[1, 2], [0, 3]]) == 1


def test_a_space_of_objects_says_that_it_cannot_be_stored(tmp_path):
    space = wavemeet.Space(lambda n: [n // 2])
    for ask in (lambda: space.census(9, store=tmp_path), lambda: space.save_table(tmp_path / "table", 0)):
        with pytest.raises(wavemeet.InputError, match="cannot be stored"):
            ask()
