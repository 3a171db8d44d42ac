import json
import os
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path
from types import SimpleNamespace

import pytest

import chesslangc
from chesslangc.cli import main
from chesslangc.starter import own_requirement


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_every_step_of_the_workflow_after_installing_passes():
    assert main(["new", "Hill fort"]) == 0
    workflow = Path("Hill fort/.github/workflows/test.yml").read_text()
    install, *steps = re.findall(r"- run: (.*)", workflow)
    assert install == "pip install -r requirements.txt" and len(steps) == 3
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    options = {"cwd": "Hill fort", "env": os.environ | {"PATH": path}, "text": True}
    for step in steps:
        done = subprocess.run(step, shell=True, capture_output=True, **options)
        assert (done.returncode, done.stderr) == (0, ""), done.stdout
    assert "3 passed" in done.stdout


@pytest.mark.parametrize(
    ("name", "file", "title"),
    [
        ("a/b/king-hunt", "king_hunt.cl", "King Hunt"),
        ("Échecs", "échecs.cl", "Échecs"),
        ("chess", "chess.cl", "Chess"),
    ],
)
def test_the_game_is_named_after_its_folder(name, file, title):
    assert main(["new", name]) == 0
    assert f'game: "{title}"' in Path(name, file).read_text(encoding="utf-8")
    assert chesslangc.load(Path(name, file)).Game().perft(1) == 20


def test_nothing_is_overwritten(capsys):
    Path("mine").mkdir()
    Path("mine/README.md").write_text("kept")
    assert main(["new", "mine"]) == 1
    assert "README.md is there already" in capsys.readouterr().err
    assert [path.read_text() for path in Path("mine").iterdir()] == ["kept"]


@pytest.mark.parametrize("name", ["", 'a"b', "a$b", "game.cl"])
def test_a_name_that_would_spoil_the_files_is_refused(name, capsys):
    with pytest.raises(SystemExit):
        main(["new", name])
    assert "cannot name a game" in capsys.readouterr().err and not os.listdir()


@pytest.mark.parametrize(
    ("origin", "line"),
    [
        (None, "chesslangc==1.2"),
        ({"url": "file:///c", "dir_info": {}}, "chesslangc @ file:///c"),
        (
            {"url": "https://example.org/c", "vcs_info": {"vcs": "git", "commit_id": "ab"}},
            "chesslangc @ git+https://example.org/c@ab",
        ),
    ],
)
def test_ci_installs_chesslangc_from_where_it_came(origin, line, monkeypatch):
    installed = SimpleNamespace(version="1.2", read_text=lambda _: origin and json.dumps(origin))
    monkeypatch.setattr(metadata, "distribution", lambda _: installed)
    assert own_requirement() == line


def test_a_copy_that_ci_cannot_reach_is_pointed_out(capsys):
    main(["new", "a", "--requirement", "chesslangc @ file:///c"])
    assert "on this computer" in capsys.readouterr().err
    assert Path("a/requirements.txt").read_text() == "chesslangc @ file:///c\npytest\n"
