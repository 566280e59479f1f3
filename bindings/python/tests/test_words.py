import pickle

import pytest

import wavemeet
from wavemeet import WordRow, Words

WORDS = ["cat", "cot", "cog", "dot", "dog", "gnu"]


def test_rules_and_preferred_words_survive_pickling(tmp_path):
    for name, words in ("all", WORDS), ("common", ["cat", "dot", "dog"]):
        (tmp_path / name).write_text("\n".join(words))
    words = pickle.loads(pickle.dumps(Words(tmp_path / "all", prefer=tmp_path / "common", anagrams=True)))
    route = words.shortest_path("act", "dog")
    assert (route.path, route.moves[0]) == (["act", "cat", "cot", "dot", "dog"], "=cat")
    assert route.warnings == ['the start "act" is not in the list']
    assert Words(["KÂR", "KIR"], language="tr", ignore_accents=True).shortest_path("kar", "kır").path == ["kâr", "kır"]
    assert "chink" in Words() and "chink" not in Words(clean=True)
    with pytest.raises(TypeError, match="anagram"):
        Words(anagram=True)


def test_drawing_and_exporting():
    words = Words(WORDS)
    assert [sorted(pair) for pair in words.draw(9, at=3)] == [["cat", "dog"]]
    assert words.draw(9, at=3, common=["cat", "dog"]) == []
    assert len(words.draw(9, at=(2, 3))) == 5 and len(words.draw(9, at=(2, 3), unique=True)) == 2
    assert [(sorted(pair), moves) for *pair, moves in words.hardest(1)] == [(["cat", "dog"], 3)]
    assert list(Words(["ljut", "put", "at"], alphabet=["lj"], exclude={"at"})) == ["put", "ljut"]
    assert len(words.edges()) == 5 and ("cat", "cot") in words.edges()
    assert words.words()[0] == WordRow("cat", 3, 1, 0, 3)


def test_a_benchmark(tmp_path):
    rows = wavemeet.bench(WORDS, ["at", "it"], queries=20, threads=1, chart=tmp_path / "chart.svg")
    assert [(row.words, row.method) for row in rows[3:5]] == [(6, "index"), (2, "bfs")]
    assert rows[-1].total_distance == 20 and (tmp_path / "chart.svg").read_text().startswith("<svg")
    with pytest.raises(wavemeet.InputError, match="no connected pair"):
        wavemeet.bench(["cat", "dog"])
