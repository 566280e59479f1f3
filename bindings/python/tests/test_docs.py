"""The examples in the manual and in the package's docstring."""

import doctest
from pathlib import Path

import wavemeet


def test_the_manual():
    result = doctest.testfile(
        str(Path(__file__).parents[3] / "docs/python.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 0 and result.failed == 0


def test_the_docstring():
    result = doctest.testmod(wavemeet)
    assert result.attempted > 0 and result.failed == 0
