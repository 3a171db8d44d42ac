import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

import chesslangc
from chesslang import RuleError
from chesslangc.cli import main
from chesslangc.simulation import simulate
from tests.compiler.simulation.variants import DIVIDES_ON_CAPTURE, LOTTERY, written

WHITE_WINS = 'game: "Rigged\\u001b[2J"\ntrigger rigged { do: win White }'


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(source, words):
        written(tmp_path, source)
        status = main(["simulate", "variant.cl", "--jobs", "1", *words.split()])
        return status, *capsys.readouterr()

    return command


def test_the_text_report(command):
    status, out, err = command(WHITE_WINS, "--games 10")
    assert (status, err) == (0, "")
    assert out.split("\n") == [
        "Rigged [2J: 10 games, random against random, seed 0",
        "",
        "Result         games   share     95% interval",
        "White wins        10  100.0%  72.2% to 100.0%",
        "Black wins         0    0.0%   0.0% to  27.8%",
        "Draws              0    0.0%   0.0% to  27.8%",
        "Unfinished         0    0.0%   0.0% to  27.8%",
        "White's score         100.0%  67.9% to 100.0%",
        "",
        "This score is no evidence of fairness: random play cannot use an advantage. For that,",
        "use --white learned --black learned.",
        "",
        "Reason  result      games",
        "rigged  White wins     10",
        "",
        "Length in plies: mean 1.0, median 1, from 1 to 1",
        "  1  100.0%  " + "#" * 30,
        "",
        "Legal moves: mean 20.0, median 20, from 20 to 20",
        "  20  100.0%  " + "#" * 30,
        "",
        "Trigger  place         fired  in games",
        "rigged   variant.cl:2     10        10",
        "",
    ]


def test_json_is_the_report_of_the_python_function(command):
    words = "--games 9 --seed 4 --max-plies 3 --white greedy --black search --nodes 2 --json"
    status, out, _ = command(LOTTERY, words)
    options = {"games": 9, "seed": 4, "max_plies": 3, "white": "greedy", "black": "search"}
    assert (status, out) == (0, simulate("variant.cl", **options, nodes=2).to_json() + "\n")
    assert json.loads(out)["settings"] == options | {"nodes": 2, "fen": None}


def test_every_broken_threshold_is_named(command):
    words = "--games 40 --max-plies 1 --max-draws 5% --max-unfinished 0.1 --require-triggers --json"
    status, out, err = command(LOTTERY, words)
    draws, unfinished = (json.loads(out)[key]["count"] for key in ("draws", "unfinished"))
    assert status == 1
    assert err.splitlines() == [
        f"chesslangc: failed: {draws} of 40 games were drawn ({draws / 40:.1%}); the limit is 5%",
        f"chesslangc: failed: {unfinished} of 40 games were unfinished ({unfinished / 40:.1%}); "
        "the limit is 10%",
        "chesslangc: failed: never fired: unused",
    ]
    at_the_limit = f"--max-draws {draws * 2.5}% --max-unfinished {unfinished / 40}"
    assert command(LOTTERY, f"--games 40 --max-plies 1 {at_the_limit}")[0] == 0


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("win White", "White scores 100.0%; the limit is 60%"),
        ("win Black", "Black scores 100.0%; the limit is 60%"),
        ("remove piece", "no game ended"),
        ("draw", ""),
    ],
)
def test_the_threshold_on_advantage(command, action, message):
    words = "--games 3 --max-plies 1 --max-advantage 10% --require-triggers"
    status, _, err = command(f"trigger t {{ do: {action} }}", words)
    assert status == bool(message)
    assert message in err


def test_a_rule_error_fails_the_run_and_is_saved(command, tmp_path):
    status, out, err = command(DIVIDES_ON_CAPTURE, "--games 3")
    assert status == 1
    assert re.search(r"Rule errors +3 ", out)
    place, recipe = err.splitlines()
    assert place == "variant.cl:2:1: error: division by zero"
    path, move = re.fullmatch(
        r"  met in 3 games; to see it, load (.*) and play (.*)", recipe
    ).groups()
    game = chesslangc.load("variant.cl").Game.from_json((tmp_path / path).read_text())
    with pytest.raises(RuleError, match="division by zero"):
        game.push(move)


def test_a_folder_that_cannot_be_written_loses_no_report(command):
    status, out, err = command(DIVIDES_ON_CAPTURE, "--games 1 --json --error-folder variant.cl")
    assert status == 1
    assert "cannot write" in err
    assert json.loads(out)["errors"][0]["saved_game"]


@pytest.mark.parametrize(
    "words",
    [
        "--games 0",
        "--jobs -1",
        "--max-plies many",
        "--white best",
        "--max-draws 5",
        "--max-draws nan",
        "--max-advantage 55%",
    ],
)
def test_wrong_usage(command, capsys, words):
    with pytest.raises(SystemExit, match="2"):
        command("", words)
    assert words.split()[0] in capsys.readouterr().err.splitlines()[-1]


def test_a_game_that_does_not_compile(command):
    status, out, err = command("trigger t { do: remove Nobody }", "")
    assert (status, out) == (1, "")
    assert err.startswith("variant.cl:1:")


def test_without_dask_the_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    status, _, err = command("", "--scheduler inproc://unused")
    assert status == 1
    assert "chesslangc[dask]" in err


@contextmanager
def running_on_a_terminal(path):
    """An endless run, once its progress bar shows that some games are complete."""
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    words = ["simulate", path, "--games", "999999999", "--max-plies", "1", "--jobs", "2", "--json"]
    process = subprocess.Popen(
        [sys.executable, "-m", "chesslangc", *words],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's `&` ignores it
    )
    try:
        shown = b""
        while not (progress := re.search(rb" ([1-9]\d*)/999999999", shown)):
            assert select.select([screen], [], [], 60)[0], shown
            shown += os.read(screen, 4096)
        yield process, int(progress[1]), screen
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()
        os.close(screen)
        os.close(terminal)


def test_ctrl_c_reports_what_has_finished(tmp_path):
    with running_on_a_terminal(written(tmp_path, LOTTERY)) as (process, played, screen):
        os.killpg(process.pid, signal.SIGINT)
        report = json.loads(process.communicate(timeout=60)[0])
        assert b"Traceback" not in os.read(screen, 65536)
    assert process.returncode == 130
    assert played <= report["games"] == report["triggers"][0]["fired"] < 999999999


def test_workers_do_not_outlive_a_killed_run(tmp_path):
    with running_on_a_terminal(written(tmp_path, LOTTERY)) as (process, _, _):
        process.kill()
        assert process.communicate(timeout=60)[0] == b""  # the workers hold this pipe open too


def test_a_closed_pipe_does_not_hide_a_failed_threshold(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    words = ["simulate", written(tmp_path, WHITE_WINS), "--games", "2", "--max-advantage", "5%"]
    done = subprocess.run(
        [sys.executable, "-m", "chesslangc", *words], stdout=writer, stderr=writer
    )
    os.close(writer)
    assert done.returncode == 1


def test_file_names_reach_the_terminal_as_text(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = written(tmp_path, DIVIDES_ON_CAPTURE).rename("a\x1b[2J\n.cl")
    assert main(["simulate", str(path), "--games", "1", "--jobs", "1"]) == 1
    out, err = capsys.readouterr()
    assert "\x1b" not in out + err
    place, recipe = err.splitlines()
    assert place.startswith(r"a\x1b[2J\n.cl:2:1: ")
    assert r"a\x1b[2J\n-1.json" in recipe
