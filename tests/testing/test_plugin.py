import inspect
import os
import runpy
import subprocess
import sys

import pytest

from chesslangc.testing import plugin
from chesslangc.testing.plugin import _has_tests

GAME = 'test "opens" { play: [e4] }\ntest "leaps" {\n  play: [e5]\n}\n'


def run_pytest(folder, *words):
    """With no configuration, as a user would."""
    command = [sys.executable, "-m", "pytest", "-q", *words]
    names = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    return subprocess.run(command, cwd=folder, env=names, capture_output=True, text=True).stdout


def test_games_are_collected_and_failures_shown(tmp_path):
    (tmp_path / "game.cl").write_text(GAME)
    (tmp_path / "broken.cl").write_text("trigger t { do: remove Nobody }")
    out = run_pytest(tmp_path, "game.cl", "broken.cl", "--continue-on-collection-errors")
    assert "game.cl:3: 'e5' is not legal" in out and "1 R N B Q K B N R" in out
    assert "FAILED game.cl::leaps" in out and "broken.cl:1:24: error:" in out
    assert "1 failed, 1 passed, 1 error" in out and ".py:" not in out


def test_another_project_pays_for_nothing(tmp_path):
    (tmp_path / "kernel.cl").write_text('__kernel void test(__global int *a) { printf("test"); }')
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_it():\n"
        "    ours = {name for name in sys.modules if name.startswith(('chess', 'textx', 'black'))}\n"
        "    assert ours == {'chesslangc', 'chesslangc.testing', 'chesslangc.testing.plugin'}\n"
    )
    out = run_pytest(tmp_path)
    assert out.splitlines()[-1].startswith("1 passed in"), out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("before", ["", "\t\u00a0", "game: 'a'\r  ", "piece A { } ; ", "/* a */ "])
def test_a_test_block_is_seen_however_the_file_is_saved(tmp_path, encoding, before):
    (tmp_path / "a.cl").write_bytes(f"{before}test 'a' {{ play: [e4] }}".encode(encoding))
    assert _has_tests(tmp_path / "a.cl")


def test_an_older_pytest_gets_a_hook_that_it_knows(tmp_path, monkeypatch):
    monkeypatch.delattr(pytest, "version_tuple")  # new in pytest 7, as `file_path` is
    hook = runpy.run_path(plugin.__file__)["pytest_collect_file"]
    assert set(inspect.signature(hook).parameters) <= {"path", "parent"}
    (tmp_path / "game.cl").write_text(GAME)
    with pytest.warns(UserWarning, match="game.cl need pytest 7"):
        assert hook(tmp_path / "game.cl") is None
