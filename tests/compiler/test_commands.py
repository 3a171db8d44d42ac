"""Compiling, `check` and `perft` on the command line."""

import json
from pathlib import Path

import pytest

import chesslangc
from chesslangc.cli import main

GOOD = "victory:\n  ride: Knight on rank 5\n"
BAD = "trigger t {\n  do: create Quean at e4\n}\n"
DOUBTFUL = "victory:\n  regicide: King captured\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    for name, text in {"good": GOOD, "bad": BAD, "doubtful": DOUBTFUL}.items():
        Path(f"games/{name}.cl").write_text(text)


@pytest.fixture
def run(capsys):
    def run(command):
        try:
            status = main(command.split(",") if "," in command else command.split())
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


def written():
    return sorted(p.as_posix() for p in Path().rglob("*") if p.is_file() and p.suffix != ".cl")


@pytest.mark.parametrize(
    ("command", "files"),
    [
        ("games/good.cl", ["games/good.py"]),
        ("games/good.cl -o out.py", ["out.py"]),
        ("games/good.cl -o new/", ["new/good.py"]),
        ("games/good.cl atomic -o new", ["new/atomic.py", "new/good.py"]),
        ("atomic", ["atomic.py"]),
        ("check games/good.cl atomic", []),
    ],
)
def test_where_the_module_goes(run, command, files):
    assert run(command) == (0, "", "")
    assert written() == files


def test_printing_the_module(run):
    assert run("games/good.cl -o -") == (0, chesslangc.compile_source(GOOD, "good.cl"), "")
    assert written() == []


@pytest.mark.parametrize(
    "command", ["games/bad.cl -o out.py", "check games/bad.cl", "perft games/bad.cl"]
)
def test_an_error_is_located_and_leaves_the_output_alone(run, command):
    Path("out.py").write_text("precious")
    status, out, err = run(command)
    assert (status, out) == (1, "")
    assert err.startswith("games/bad.cl:2:14: error: ")
    assert (written(), Path("out.py").read_text()) == (["out.py"], "precious")


def test_a_bad_source_does_not_stop_the_others(run):
    assert run("games/bad.cl games/good.cl")[0] == 1
    assert written() == ["games/good.py"]


def test_a_warning_is_no_failure(run):
    status, _, err = run("games/doubtful.cl")
    assert (status, written()) == (0, ["games/doubtful.py"])
    assert ": warning: " in err


def test_check_fails_until_the_module_is_current(run):
    assert (run("games/good.cl --check")[0], written()) == (1, [])
    run("games/good.cl")
    assert run("games/good.cl --check") == (0, "", "")
    module = Path("games/good.py").read_text()
    Path("games/good.cl").write_text(GOOD.replace("5", "6"))
    assert run("games/good.cl --check")[0] == 1
    assert Path("games/good.py").read_text() == module


@pytest.mark.parametrize("output", ["games/good.cl", "games/bad.cl", "link.py"])
def test_a_source_is_never_overwritten(run, output):
    Path("link.py").symlink_to("games/good.cl")
    assert run(f"games/good.cl -o {output}")[0] == 1
    assert (Path("games/good.cl").read_text(), Path("games/bad.cl").read_text()) == (GOOD, BAD)


@pytest.mark.parametrize(
    "command",
    ["missing.cl", "games", "games/good.cl -o games/bad.cl/out.py", "perft chess --fen nonsense"],
)
def test_other_failures_are_reported(run, command):
    status, out, err = run(command)
    assert (status, out) == (1, "")
    assert "error: " in err


@pytest.mark.parametrize(
    "command",
    [
        "",
        "games/good.cl --fast",
        "games/good.cl atomic -o -",
        "games/good.cl atomic -o out.py",
        "check",
        "perft chess -1",
        "perft chess 0 --divide",
    ],
)
def test_wrong_usage(run, command):
    assert (run(command)[0], written()) == (2, [])


def test_the_bare_command_lists_the_others(run):
    assert "play in the browser" in run("")[2]


def test_perft(run):
    assert run("perft chess") == (0, "8902\n", "")
    assert run("perft games/good.cl 0") == (0, "1\n", "")


def test_perft_divided_from_a_position(run):
    command = "perft,chess,2,--divide,--fen,7k/8/8/8/8/8/8/K7 w - - 0 1"
    assert run(command) == (0, "a1a2: 3\na1b1: 3\na1b2: 3\n9\n", "")
    report = json.loads(run(f"{command},--json")[1])
    assert (report["nodes"], report["moves"]) == (9, {"a1a2": 3, "a1b1": 3, "a1b2": 3})
