"""Each file in snapshots/ holds faulty programs, with what the compiler says under each.

After changing a message, run with UPDATE_SNAPSHOTS=1 and read the difference.
"""

import os
from pathlib import Path

import pytest

from chesslangc.cli.rendering import render
from tests.support import diagnostics

FILES = sorted((Path(__file__).parent / "snapshots").glob("*.txt"))


def cases(path):
    for case in path.read_text(encoding="utf-8").split("=== ")[1:]:
        name, _, rest = case.partition("\n")
        source, _, expected = rest.partition("\n---\n")
        yield name, source.strip("\n"), expected.strip("\n")


def said_about(source):
    return "\n".join(map(render, diagnostics(source)))


if os.environ.get("UPDATE_SNAPSHOTS"):
    for path in FILES:
        fresh = [f"=== {name}\n{text}\n---\n{said_about(text)}\n" for name, text, _ in cases(path)]
        path.write_text("\n".join(fresh), encoding="utf-8")


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        pytest.param(*case, id=f"{path.stem}: {name}")
        for path in FILES
        for name, *case in cases(path)
    ],
)
def test_snapshot(source, expected):
    assert expected, "a faulty program was accepted without a word"
    assert said_about(source) == expected
