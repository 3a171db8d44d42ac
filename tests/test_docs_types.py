"""The Python that the manual shows passes `mypy --strict`, as it would with compiled modules."""

import doctest
import re
import subprocess
import sys
import textwrap

from tests.support import ROOT
from tests.test_docs import FENCE, PAGES

# Every game has this shape. To mypy the result of `load` could be anything, which checks nothing.
GAME_MODULE = """\
from typing import Any
from chesslang import Game as Game
def __getattr__(name: str) -> Any: ...
"""
LOAD = re.compile(r"chesslangc\.load\([^()]*\)")
OWN_MODULES = re.compile(r"(\w+)\.(?:cl|py)\b")

# What the manual's tables promise, where no example shows it.
TABLES = """
import random

import chess
import numpy

import any_game

game = any_game.Game(state={"game": {"clock": 1}, "e4": {"hp": 2}})
move = random.choice(game.legal_moves)
assert game.turn == "White" and game.turn == chess.WHITE
game.push(chess.Move.from_uci("e2e4"))
game.piece_at(chess.G1), game.pieces(owner="White", type="Pawn"), game.hand("White")["Pawn"]
"""


def python_of(page):
    for _, language, _, block in FENCE.findall(page):
        code = textwrap.dedent(block)
        if language == "python":
            yield code
        elif language == "pycon":
            yield from (each.source for each in doctest.DocTestParser().get_examples(code))


def test_the_manual_is_strictly_typed(tmp_path):
    programs = {"tables.py": TABLES}
    games = {"any_game"}
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        code = LOAD.sub("any_game", "".join(python_of(text)))
        programs[f"page_{page.stem.replace('-', '_')}.py"] = f"import any_game\n{code}"
        games |= {name for name in OWN_MODULES.findall(text) if f"import {name}\n" in code}
    stubs = {f"{name}.pyi": GAME_MODULE for name in games - {"chess", "chesslang"}}
    for name, code in (programs | stubs).items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", *tmp_path.iterdir()]
    checked = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
