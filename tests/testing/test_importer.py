import importlib
import os
import pickle
import shutil
import subprocess
import sys

import pytest

import chesslangc
from chesslang import RuleError
from chesslangc import compiler


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "base.cl").write_text("state: { n: 1 }")
    (tmp_path / "hooked.cl").write_text('extends: "base.cl"')
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.setattr(sys, "pycache_prefix", None)
    chesslangc.install_import_hook()
    yield tmp_path
    for name in [name for name in sys.modules if name.startswith("hooked")]:
        del sys.modules[name]


@pytest.fixture
def compilations(monkeypatch):
    seen, real = [], compiler.compile_game
    monkeypatch.setattr(
        compiler, "compile_game", lambda source: seen.append(source) or real(source)
    )
    return seen


def imported_afresh(name="hooked"):
    sys.modules.pop(name, None)
    return importlib.import_module(name)


def test_the_module_is_cached_until_it_or_its_base_changes(folder, compilations):
    assert [imported_afresh().Game().state["n"] for _ in range(2)] == [1, 1]
    assert len(compilations) == 1
    stamp = (folder / "base.cl").stat()
    (folder / "base.cl").write_text("state: { n: 2 }")  # of the same size and date
    os.utime(folder / "base.cl", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    module = imported_afresh()
    assert module.Game().state["n"] == 2
    (folder / "hooked.cl").write_text("state: { n: 3 }")
    assert importlib.reload(module).Game().state["n"] == 3


def test_another_compiler_does_not_use_the_cache(folder, compilations, monkeypatch):
    imported_afresh()
    monkeypatch.setattr("chesslangc.importer._compiler_stamp", lambda: b"next release")
    imported_afresh()
    assert len(compilations) == 2


def test_a_cached_import_needs_no_compiler(folder):
    imported_afresh()
    code = (
        "import sys, chesslangc; chesslangc.install_import_hook(); import hooked; "
        "print(hooked.Game.name, 'textx' in sys.modules)"
    )
    names = {name: value for name, value in os.environ.items() if name != "PYTHONPYCACHEPREFIX"}
    run = subprocess.run([sys.executable, "-c", code], cwd=folder, env=names, capture_output=True)
    assert run.stdout.split() == [b"hooked", b"False"], run.stderr


def test_a_copied_folder_uses_its_own_base(folder, tmp_path_factory, monkeypatch):
    imported_afresh()
    copy = shutil.copytree(folder, tmp_path_factory.mktemp("copy") / "games")
    (copy / "base.cl").write_text("state: { n: 2 }")
    monkeypatch.syspath_prepend(copy)
    assert imported_afresh().Game().state["n"] == 2


def test_a_damaged_or_unwritable_cache_only_costs_time(folder):
    imported_afresh()
    (cached,) = (folder / "__pycache__").iterdir()
    cached.write_bytes(cached.read_bytes()[:-9])
    assert imported_afresh().Game.name == "hooked"
    shutil.rmtree(cached.parent)
    cached.parent.write_text("not a folder")
    assert imported_afresh().Game.name == "hooked"


def test_a_game_in_a_package_pickles_and_locates_its_errors(folder):
    (folder / "hooked_games").mkdir()
    (folder / "hooked_games/odd.cl").write_text(
        "\ntrigger t { do: set game.state.n /= game.state.n }"
    )
    game = pickle.loads(pickle.dumps(imported_afresh("hooked_games.odd").Game()))
    with pytest.raises(RuleError, match=r"odd\.cl:2: division by zero"):
        game.push("e4")


def test_errors_are_raised_and_warnings_given(folder):
    imported_afresh()
    (folder / "base.cl").unlink()
    with pytest.raises(chesslangc.CompileError, match="cannot extend"):
        imported_afresh()
    (folder / "hooked.cl").write_text("victory:\n  rich: game.state.gold > 9")
    with pytest.warns(SyntaxWarning, match="gold"):
        imported_afresh()


def test_python_modules_come_first_and_installing_twice_is_once(folder):
    finders = sys.meta_path[:]
    chesslangc.install_import_hook()
    (folder / "hooked.py").write_text("IS_PYTHON = True")
    assert sys.meta_path == finders and imported_afresh().IS_PYTHON
