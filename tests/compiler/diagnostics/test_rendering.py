"""How a diagnostic is shown, and what `check` makes of several."""

import json
import sys

import pytest

from chesslangc.cli import main
from chesslangc.cli.rendering import render
from tests.support import diagnostics

FAULTY = "trigger t { do: create Knigt at e4 }\n"
DOUBTFUL = "pattern horse = leap(2, 1)\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "faulty.cl").write_text(FAULTY)
    (tmp_path / "doubtful.cl").write_text(DOUBTFUL)
    return tmp_path


@pytest.mark.parametrize(
    ("name", "cells"), [("abc", 3), ("飛車", 4), ("\uff21", 2), ("x\u0323\u0304", 1), ("a\t", 5)]
)
def test_the_underline_stands_under_the_fault(name, cells):
    (found,) = diagnostics(f"piece {name} {{ move: 桂馬 }}")
    underline = render(found).split("\n")[2]
    assert underline == "    | " + " " * (len("piece  { move: ") + cells) + "^^^^"


def test_a_stream_that_lacks_a_character_keeps_the_underline_in_place():
    (found,) = diagnostics("piece 飛 { move: oops }")
    _, line, underline, *_ = render(found, encoding="ascii").split("\n")
    assert r"\u98db" in line and line.index("oops") == underline.index("^^^^")


def test_of_a_long_line_only_the_fault_and_its_neighbours_are_shown():
    (found,) = diagnostics("state: { a: [" + "1, " * 300 + "oops" + ", 1" * 300 + "] }")
    _, line, underline, *_ = render(found).split("\n")
    assert len(line) < 120 and line.index("oops") == underline.index("^^^^")
    assert line.startswith("  1 | ...") and line.endswith("...")


def test_no_control_character_reaches_the_terminal(folder, capsys):
    controls = "\x1b]0;title\x07\x9b2J\x08\u202e\x0c\u2028"
    name = "a\x1b[31m.cl" if sys.platform != "win32" else "a.cl"
    (folder / name).write_text(f'extends: "{controls}" # {controls}', encoding="utf-8")
    for options in ([], ["--json"], ["--format", "github"]):
        assert main(["check", name, *options]) == 1
        said = "".join(capsys.readouterr())
        assert "title" in said and said.replace("\n", "").isprintable()


def test_colour_is_for_terminals_only(folder, capsys, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    main(["check", "faulty.cl"])
    assert "\x1b" not in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["check", "faulty.cl"])
    assert "\x1b[1;31m^^^^^\x1b[0m" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("chess --strict", 0),
        ("doubtful.cl", 0),
        ("doubtful.cl --strict", 1),
        ("chess faulty.cl", 1),
    ],
)
def test_exit_status(folder, words, status):
    assert main(["check", *words.split()]) == status


def test_json(folder, capsys):
    assert main(["check", "--json", "faulty.cl", "doubtful.cl"]) == 1
    out, err = capsys.readouterr()
    report = json.loads(out)
    assert (report["errors"], report["warnings"], err) == (1, 1, "")
    assert report["diagnostics"][0] == {
        "path": "faulty.cl",
        "line": 1,
        "column": 24,
        "length": 5,
        "severity": "error",
        "message": "unknown piece 'Knigt'",
        "hint": "did you mean 'Knight'?",
    }


def test_github(folder, capsys):
    (folder / "a,b%.cl").write_text(FAULTY)
    assert main(["check", "--format", "github", "a,b%.cl"]) == 1
    assert capsys.readouterr().out == (
        "::error file=a%2Cb%25.cl,line=1,col=24,endColumn=28"
        "::unknown piece 'Knigt'%0Ahint: did you mean 'Knight'?\n"
    )


def test_an_error_in_a_shared_base_is_given_once_under_its_name(folder, capsys):
    for name in ("a.cl", "b.cl"):
        (folder / name).write_text('extends: "faulty.cl"')
    assert main(["check", "a.cl", "b.cl"]) == 1
    said = capsys.readouterr().err
    assert said.startswith("faulty.cl:1:24: error:") and said.count("error:") == 1


@pytest.mark.parametrize(("name", "warns"), [("chess", True), ("random", True), ("summit", False)])
def test_an_output_that_would_hide_a_module(folder, capsys, name, warns):
    assert main(["chess", "-o", f"{name}.py"]) == 0
    assert (f"warning: this file hides the '{name}' module" in capsys.readouterr().err) == warns
    assert (folder / f"{name}.py").exists()


def test_a_misspelt_command(folder, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["chekc", "doubtful.cl"])
    assert "did you mean 'check'?" in capsys.readouterr().err
    assert not (folder / "doubtful.py").exists()
