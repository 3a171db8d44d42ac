"""What holds for every game of the library."""

import json
import random
import re

import pytest

from chesslangc.cli import main
from chesslangc.compiler import compile_game
from chesslangc.loading import LIBRARY, find_source, library_path, library_titles
from tests.library.lockstep import thinned
from tests.library.oracles import WITHOUT_ORACLE
from tests.support import ROOT, assert_paths_agree, load

NAMES = list(library_titles())


@pytest.mark.parametrize("name", NAMES)
def test_it_has_tests_and_no_warning(name):
    compiled = compile_game(find_source(name))
    assert compiled.warnings == []
    assert compiled.model.tests
    assert library_path(compiled.module().Game.name) == LIBRARY / f"{name}.cl"


@pytest.mark.parametrize("name", NAMES)
def test_the_fast_path_agrees_with_the_general_one(name):
    assert_paths_agree(load(name), seed=1, plies=20)
    fen = None if name in WITHOUT_ORACLE else thinned(name, random.Random(name), keep=10)
    assert_paths_agree(load(name), seed=2, plies=30, fen=fen)


def test_list_shows_each_game_once_under_its_group(capsys):
    assert main(["list"]) == 0
    blocks = [block.splitlines() for block in capsys.readouterr().out.split("\n\n")]
    groups = {head: [re.split("  +", line.strip()) for line in lines] for head, *lines in blocks}
    assert sorted(name for rows in groups.values() for name, _, _ in rows) == sorted(NAMES)
    assert ["xiangqi", "Xiangqi", "Chinese chess."] in groups["Xiangqi and Janggi"]


def test_show_prints_the_source(capsys):
    assert main(["show", "Three-check"]) == 0
    assert capsys.readouterr().out == (LIBRARY / "3check.cl").read_text(encoding="utf-8")
    assert main(["show", "shoggi"]) == 1
    assert "did you mean 'shogi'" in capsys.readouterr().err.lower()


def test_list_gives_the_whole_description_as_json(capsys):
    assert main(["list", "--json"]) == 0
    games = {game["name"]: game for game in json.loads(capsys.readouterr().out)}
    assert list(games) == sorted(NAMES)
    assert games["shogi"]["group"] == "Shogi"
    assert games["fischerandom"]["title"] == "Chess960"
    assert "Left out: impasse" in games["shogi"]["description"]


def test_the_docs_list_every_game():
    page = (ROOT / "docs" / "games.md").read_text(encoding="utf-8")
    assert dict(re.findall(r"^\| `([\w-]+)` \| (.*?) \|", page, re.MULTILINE)) == library_titles()
