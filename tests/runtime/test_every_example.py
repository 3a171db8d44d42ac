"""What must hold for each game in examples/."""

import os
import subprocess
import sys

import pytest

import chesslangc
from chesslangc.cli import main
from tests.support import EXAMPLES, ROOT, assert_paths_agree, load


def test_no_example_has_a_warning(capsys):
    assert main(["check", *map(str, EXAMPLES)]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_both_paths_agree_and_pop_restores_everything(path):
    assert_paths_agree(load(path), seed=1, plies=100)


def test_the_demo_plays_a_game_to_its_end(tmp_path):
    source = (ROOT / "examples/skirmish.cl").read_text(encoding="utf-8")
    (tmp_path / "skirmish.py").write_text(chesslangc.compile_source(source), encoding="utf-8")
    shown = subprocess.check_output(
        [sys.executable, ROOT / "examples/demo.py"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        text=True,
    )
    assert "the King falls" in shown
    assert shown.endswith(" by royal_captured\n")
