"""A committed module among a repository's formatters and linters."""

import runpy
import subprocess
import sys
from pathlib import Path

import black
import pytest

import chesslangc
from chesslang import RuleError
from chesslang.locate import function_place
from chesslangc.emit.heading import HANDS_OFF
from tests.support import ROOT

TOLL = "state: { n: 0 }\n\ntrigger toll {\n  do: set game.state.fee = 12 / game.state.n\n}\n"
SAMPLES = ROOT / "tests/runtime/samples/modules-v1"
FIRST_RELEASE = [SAMPLES / f"{name}.py.txt" for name in ("duck", "scripted", "siege")]


@pytest.fixture(scope="module")
def toll():
    return chesslangc.compile_source(TOLL, "toll.cl")


@pytest.fixture(scope="module")
def modules(toll):
    paths = [ROOT / "tests/compiler/awkward.cl", ROOT / "tests/runtime/samples/saved-v1.cl"]
    texts = [chesslangc.compile_source(path.read_text("utf-8"), str(path)) for path in paths]
    return {f"game_{number}.py": text for number, text in enumerate([toll, *texts])}


@pytest.mark.parametrize(
    "command",
    [
        "black -W1 -l 60",
        "black -W1 -l 140 --preview --skip-magic-trailing-comma",
        "ruff format --line-length 130",
        "ruff format --config format.quote-style='single' --config format.indent-style='tab'",
        "ruff check",
        "ruff check --select ALL --fix --unsafe-fixes",
        "ruff check --select ALL --preview --fix",
    ],
)
def test_tools_leave_a_module_alone(command, modules, write):
    write(modules)
    done = subprocess.run([sys.executable, "-m", *command.split(), *modules], capture_output=True)
    assert done.returncode == 0, done.stdout
    assert {name: Path(name).read_text("utf-8") for name in modules} == modules


def reformatted(text, width):
    return black.format_str(
        text.replace(HANDS_OFF, "#\n" * HANDS_OFF.count("\n")), mode=black.Mode(line_length=width)
    )


def imported(text, tmp_path):
    (tmp_path / "module.py").write_text(text, encoding="utf-8")
    return runpy.run_path(str(tmp_path / "module.py"))


def failure(names):
    with pytest.raises(RuleError, match="division by zero") as raised:
        names["Game"]().push("e4")
    return raised.value.path, raised.value.line


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (lambda text: text, ("toll.cl", 4)),
        (lambda text: text.replace('"', "'").replace("\n", "\r\n"), ("toll.cl", 4)),
        (lambda text: reformatted(text, 79), (None, None)),
        (lambda text: reformatted(text, 120), (None, None)),
        (lambda text: f"# A licence.\n{text}", (None, None)),
    ],
)
def test_a_changed_module_gives_the_right_place_or_none(change, place, toll, tmp_path):
    text, in_memory = change(toll), {"__name__": "toll"}
    exec(text, in_memory)
    assert failure(imported(text, tmp_path)) == failure(in_memory) == place


def test_changes_that_keep_the_length_are_noticed(toll, tmp_path):
    text = toll.replace("\n\n\nclass Game", "\n\nclass Game").replace("BOARD = ", "\nBOARD = ")
    assert failure(imported(text, tmp_path)) == (None, None)


@pytest.mark.parametrize("now", ["", "not Python", "SOURCE_LINES: dict = {'toll.cl': '1:9'}"])
def test_a_module_keeps_its_places_when_its_file_is_replaced(now, toll, tmp_path):
    names = imported(toll, tmp_path)
    (tmp_path / "module.py").write_text(now, encoding="utf-8")
    assert failure(names) == ("toll.cl", 4)


@pytest.mark.parametrize("path", FIRST_RELEASE, ids=lambda path: path.name)
def test_a_module_of_the_first_release_gives_the_right_places_or_none(path, tmp_path):
    def places(text):
        rules = imported(text, tmp_path)["Rules"]
        rows = (*rules.triggers, *rules.victories, *rules.draws)
        return [place for row in rows for part in row if (place := function_place(part))]

    text = path.read_text(encoding="utf-8")
    assert places(text) and all(name and line for name, line in places(text))
    for changed in (reformatted(text, 60), reformatted(text, 120), f"# A licence.\n{text}"):
        assert set(places(changed)) == {(None, None)}
