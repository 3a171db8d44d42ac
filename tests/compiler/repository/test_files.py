"""Folders, links, files that are not ours, and the pre-commit hooks."""

from pathlib import Path

import pytest
import yaml

import chesslangc
from chesslang import RuleError
from tests.support import ROOT

PLAIN = 'test "opens" { play: [e4] }\n'
BROKEN = "trigger t {\n  do: create Quean at e4\n}\n"
DIVIDES = "state: { n: 0 }\ntrigger toll { do: set game.state.n = 1 / game.state.n }\n"


@pytest.fixture(autouse=True)
def without_black(monkeypatch):
    monkeypatch.setattr("chesslangc.compiler.formatted", str)  # slow, and nothing here needs it


def modules():
    return sorted(path.as_posix() for path in Path().rglob("*.py"))


@pytest.mark.parametrize(
    "text",
    [
        "MINE = 1\n",
        "\0\1",
        'A = 1\n"""x, compiled by chesslangc from x.cl. Edit that, not this."""',
    ],
)
def test_a_file_that_we_did_not_write_is_kept_unless_forced(text, write, run):
    write({"rules.cl": PLAIN, "rules.py": text})
    for command in ("rules.cl", ".", "atomic -o rules.py", "rules.cl --check"):
        status, _, err = run(command)
        assert (status, Path("rules.py").read_text()) == (1, text)
        assert "rules.py:1:1: error: was not written by chesslangc" in err
    assert run("rules.cl --force")[0] == run("rules.cl --check")[0] == 0
    assert run("rules.cl --force -o rules.cl")[0] == 1


@pytest.mark.parametrize("before", ["", "\ufeff", "# A licence.\r\n\r\n", "<<<<<<< HEAD\n"])
def test_our_own_file_is_replaced(before, write, run):
    released = (ROOT / "tests/runtime/samples/modules-v1/duck.py.txt").read_text("utf-8")
    for text in (released, chesslangc.compile_source('game: "a \'\\"b"')):
        write({"rules.cl": PLAIN, "rules.py": before + text})
        assert run("rules.cl") == run("rules.cl --check") == (0, "", "")


def test_an_empty_file_is_replaced(write, run):
    write({"rules.cl": PLAIN, "rules.py": ""})
    assert run("rules.cl") == run("rules.cl --check") == (0, "", "")


def test_every_command_takes_a_folder_and_skips_environments(write, run):
    write({"a/rules.cl": PLAIN, "a/b/rules.cl": PLAIN, "env/pyvenv.cfg": "", "c/conda-meta/x": ""})
    others = ["env/lib/x.cl", "c/x.cl", ".tox/x.cl", "lib/site-packages/x.cl", "a/._rules.cl"]
    write(dict.fromkeys(others, BROKEN))
    assert run("check .") == (0, "", "")
    assert run("test . a")[1].endswith("in all: 2 passed\n")
    assert run(". --check")[0] == 1
    assert run(".") == run(". --check") == run("a -o out") == (0, "", "")
    assert modules() == ["a/b/rules.py", "a/rules.py", "out/b/rules.py", "out/rules.py"]
    assert run("a -o one.py")[0] == run("a a/b -o -")[0] == 2


@pytest.mark.parametrize("command", ["", "check", "test"])
def test_a_folder_with_no_game_is_an_error(command, write, run):
    write({"games/notes.txt": ""})
    status, _, err = run(f"{command} games")
    assert status == 1 and "no .cl file in it" in err


@pytest.mark.parametrize("command", ["", "check", "test"])
def test_a_fault_in_a_shared_base_is_shown_once(command, write, run):
    write({"base.cl": BROKEN, "a.cl": 'extends: "base.cl"', "b.cl": 'extends: "base.cl"'})
    assert run(f"{command} .")[2].count("base.cl:2:14: error") == 1


def test_sources_with_one_file_name_are_told_apart(write, run):
    child = 'extends: "../base/rules.cl"\ntrigger other { on: promotion; do: draw }\n'
    write({"new/rules.cl": child, "base/rules.cl": DIVIDES})
    with pytest.raises(RuleError) as raised:
        chesslangc.load(Path("new/rules.cl").absolute()).Game().push("e4")
    assert (raised.value.path, raised.value.line) == ("../base/rules.cl", 2)
    assert run("simulate new/rules.cl --games 1 --jobs 1")[2].startswith("base/rules.cl:2:1: ")


def test_a_game_may_have_the_file_name_of_its_library_base(write):
    write({"chess.cl": "trigger mine { do: set game.state.n = 1 }"})
    game = chesslangc.load("chess.cl").Game("7k/8/6K1/8/8/8/8/R7 w - - 0 1")
    game.push("Ra8")
    paths = {entry.kind: entry.path for entry in game.trace()}
    assert (paths["trigger"], paths["outcome"]) == ("chess.cl", "<library>/chess.cl")


def test_extends_works_through_links(write):
    write({"shared/base.cl": DIVIDES, "shared/games/a.cl": 'extends: "../base.cl"'})
    Path("own").mkdir()
    Path("own/games").symlink_to("../shared/games")
    Path("own/a.cl").symlink_to("../shared/games/a.cl")
    expected = chesslangc.load("shared/games/a.cl")
    assert chesslangc.load("own/a.cl") is chesslangc.load("own/games/a.cl") is expected
    write({"own/base.cl": BROKEN})
    assert chesslangc.load("own/games/a.cl") is expected


def test_a_base_beside_a_linked_folder_is_found_if_there_is_no_other(write):
    write({"own/base.cl": DIVIDES, "shared/games/a.cl": 'extends: "../base.cl"'})
    Path("own/games").symlink_to("../shared/games")
    assert chesslangc.load("own/games/a.cl").Game().state["n"] == 0


def test_annotations_name_files_from_the_workspace(write, run, monkeypatch, tmp_path):
    failing = 'trigger t { on: promotion; do: draw }\ntest "100%" {\n  play: [e5]\n}\n'
    write({"games/a,b.cl": BROKEN, "games/c.cl": failing})
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.chdir("games")
    for folder in (".", tmp_path / "games"):
        assert run(f"check {folder} --format github")[1].startswith("::error file=games/a%2Cb.cl,")
    status, out, err = run("test . --format github --coverage")
    broken, failed, missed, total = out.splitlines()
    assert (status, err, total) == (1, "", "in all: 0 passed, 1 failed; 1 did not compile")
    assert broken.startswith("::error file=games/a%2Cb.cl,line=2,col=14,")
    assert failed.startswith("::error file=games/c.cl,line=3::FAILED 100%25%0Ac.cl:3: 'e5' is not")
    assert missed == "::warning file=games/c.cl,line=1::not reached: trigger t"


def test_the_hooks_reach_the_children_of_a_changed_base(write, run):
    def hook(name):
        hooks = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
        (found,) = (each for each in hooks if each["id"] == name)
        assert not found["pass_filenames"]
        return run(" ".join([*found["entry"].split()[1:], *found["args"]]))[0]

    write({"base.cl": "", "games/child.cl": f'extends: "../base.cl"\n{PLAIN}'})
    assert hook("chesslangc") == hook("chesslangc-check") == hook("chesslangc-test") == 0
    write({"base.cl": DIVIDES})
    assert run("games --check")[0] == hook("chesslangc-test") == 1
    assert hook("chesslangc") == run("games --check")[0] == 0
    write({"base.cl": BROKEN})
    assert hook("chesslangc-check") == 1


@pytest.mark.parametrize("command", ["", "--check", "check", "test --coverage"])
def test_file_names_reach_the_terminal_as_text(command, write, run):
    write({"a\x1b[2J.cl": DIVIDES + PLAIN, "b\x1b[2J.cl": BROKEN})
    _, out, err = run(f"{command} .")
    assert "\x1b" not in out + err and r"\x1b[2J" in err
