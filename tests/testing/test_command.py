import json
from pathlib import Path

import pytest

from chesslangc.cli import main

GAME = """\
trigger loot { on: capture; do: remove piece }
trigger count { do: set game.state.n += 1 }
test "opens" { play: [e4] }
test "miscounts" {
  play: [e4]
  expect: game.state.n == 2
}
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("game.cl").write_text(GAME)
    return lambda *words: (main(["test", *words]), *capsys.readouterr())


def test_a_failure_is_reported_and_fails_the_command(run):
    status, out, _ = run("game.cl")
    assert status == 1
    assert out.startswith("FAILED miscounts\ngame.cl:6: game.state.n == 2 does not hold\n")
    assert out.endswith("game.cl: 1 passed, 1 failed\n")


def test_coverage_fails_only_under_a_threshold(run):
    report = "game.cl:1: not reached: trigger loot\ngame.cl: 1 passed; reached 1 of 2 (50%)\n"
    assert run("game.cl", "-k", "OPEN", "--coverage") == (0, report, "")
    assert run("game.cl", "-k", "open", "--min-coverage", "50") == (0, report, "")
    status, _, error = run("game.cl", "-k", "open", "--min-coverage", "50.1")
    assert (status, error) == (1, "chesslangc: error: the coverage of game.cl is under 50.1%\n")


def test_json(run):
    status, out, _ = run("game.cl", "--json", "--coverage")
    report = json.loads(out)
    (game,) = report["games"]
    failure = game["tests"][1]["failure"]
    assert (status, report["ok"], report["passed"], report["failed"]) == (1, False, 1, 1)
    assert game["tests"][0] == {"name": "opens", "line": 3, "passed": True, "failure": None}
    assert (failure["line"], failure["values"]) == (6, {"game.state.n": "1"})
    assert failure["trace"][1] == {
        "kind": "trigger",
        "text": "trigger count",
        "path": "game.cl",
        "line": 2,
    }
    assert game["coverage"] == {
        "reached": 1,
        "total": 2,
        "missed": [{"kind": "trigger", "name": "loot", "line": 1}],
    }


def test_a_folder_with_a_broken_game_and_a_child(run):
    Path("child.cl").write_text('extends: "game.cl"')
    Path("broken.cl").write_text("piece {")
    Path(".hidden").mkdir()
    Path(".hidden/other.cl").write_text(GAME)
    status, out, error = run(".", "-k", "opens")
    assert (status, error[:12]) == (1, "broken.cl:1:")
    assert out == "child.cl: no tests\ngame.cl: 1 passed\nin all: 1 passed; 1 did not compile\n"


def test_running_nothing_is_not_a_success(run):
    status, _, error = run("game.cl", "-k", "nothing")
    assert (status, error) == (1, "chesslangc: error: no test's name holds 'nothing'\n")


def test_a_library_game_by_name(run):
    assert run("Atomic")[0] == 0
