"""What the compiler writes: its text, its types, and what it needs to run."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import black
import pytest

import chesslangc
from chesslang.abi import names_v2
from chesslangc.cli import main
from chesslangc.emit.heading import HANDS_OFF
from chesslangc.loading import LIBRARY
from tests.runtime.interface_names import listed, names_used
from tests.support import EXAMPLES, ROOT, assert_paths_agree, load, occupant

HERE = Path(__file__).parent
AWKWARD = HERE / "awkward.cl"
SNAPSHOTS = sorted((HERE / "snapshots").glob("*.cl"))


def python(*arguments, cwd=ROOT, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=cwd, env={**os.environ, **environment}, capture_output=True, encoding="utf-8"
    )


def module_text(path):
    return chesslangc.compile_source(path.read_text(encoding="utf-8"), str(path))


def imported_by(text):
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.split(".")[0]


@pytest.mark.parametrize("source", SNAPSHOTS, ids=lambda path: path.stem)
def test_snapshot(source):
    text, snapshot = module_text(source), source.with_suffix(".py.txt")
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(text, encoding="utf-8")
    assert text == snapshot.read_text(
        encoding="utf-8"
    ), "if the change is meant, run `make snapshots`"


def test_every_module_passes_mypy_and_imports_only_the_runtime(tmp_path, monkeypatch):
    monkeypatch.setattr("chesslangc.compiler.formatted", str)  # slow, and changes no type
    sources = [AWKWARD, *EXAMPLES, *sorted(LIBRARY.glob("*.cl"))]
    for source in sources:
        text = module_text(source)
        assert set(imported_by(text)) <= {"chesslang", "chess", *sys.stdlib_module_names}
        assert names_used(text) - listed(names_v2.NAMES) == set(), source
        # A prefix, since `chess` and `3check` would not do as the names of modules.
        (tmp_path / f"{source.parent.name}_{source.stem}.py").write_text(text, encoding="utf-8")
    checked = python("-m", "mypy", "--strict", *tmp_path.iterdir())
    assert f"no issues found in {len(sources)} source files" in checked.stdout, checked.stdout


@pytest.fixture(scope="module")
def awkward_text():
    return module_text(AWKWARD)


def test_black_with_its_defaults_changes_nothing(awkward_text):
    for text in (awkward_text, module_text(ROOT / "examples/streak.cl")):
        code = text.removeprefix(HANDS_OFF)
        assert black.format_str(code, mode=black.Mode()) == code


def test_the_same_bytes_under_another_hash_seed_and_in_another_folder(awkward_text):
    seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    elsewhere = python("-m", "chesslangc", "awkward.cl", "-o", "-", cwd=HERE, PYTHONHASHSEED=seed)
    assert elsewhere.stdout == awkward_text


def test_playing_loads_nothing_of_the_compiler(tmp_path):
    assert main([str(SNAPSHOTS[0]), "-o", str(tmp_path / "duel.py")]) == 0
    program = "import duel, sys; duel.Game().perft(3); print(*sys.modules)"
    loaded = set(python("-c", program, cwd=tmp_path).stdout.split())
    assert loaded & {"chesslang", "chesslangc", "textx", "black"} == {"chesslang"}


def test_compiling_a_game_with_no_script_loads_nothing_for_scripts():
    program = "import chesslangc, sys; chesslangc.load('atomic'); print(*sys.modules)"
    loaded = set(python("-c", program).stdout.split())
    assert {name for name in loaded if ".script" in name} == {"chesslangc.emit.script"}


def test_a_runtime_too_old_says_so():
    text = module_text(SNAPSHOTS[0]).replace("kit.require(", "kit.require(1000 + ")
    with pytest.raises(ImportError, match="runtime"):
        exec(text, {"__name__": "future"})


def test_awkward_names_and_texts_arrive_unchanged():
    game = load(AWKWARD).Game(seed=0)
    assert game.name == 'An "awkward" \'\'\' """ {game} \\'
    assert [occupant(game, f"{file}3")[6:] for file in "abcfgh"] == [
        *("Game", "None", "Rules", "int", "chesslang", "Éclair")
    ]
    assert (game.state["class"], game.state["self"]) == (0, "Game")


def test_awkward_rules_play():
    assert_paths_agree(load(AWKWARD), seed=1, plies=25)
