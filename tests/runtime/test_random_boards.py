"""The random rule sets again, on wrapped and hexagonal boards. `RULE_SETS=n` tries more."""

import os
import re

import pytest

from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from tests.runtime.random_rules import random_rules
from tests.runtime.test_random_rules import plies_for
from tests.support import assert_paths_agree

RULE_SETS = int(os.environ.get("RULE_SETS", "5"))
HEX_PAWN = """piece Pawn {
  move: step(forward) | step(forward, 2) where clear; capture: step(forward-sideways)
  symbol: "P"; traits: [promote, en_passant]
}
"""


def reshaped(source, shape):
    if shape != "hex":
        source = source.replace("board:", f"board:\n  wrap: {shape}", 1)
        # Where the ranks join, the two armies start back to back, so the kings move up.
        return source if shape == "files" else with_fen(source, "ri1o1r/pp1kpr/6/6/6/PPK1PI/R1O2R")
    for square_form, hexagonal in [
        (r"size: \w+", "shape: hex\n  size: 4"),
        ("a6-f7", "b5-d7"),
        ("(forward|backward)-diagonal", r"\1-sideways"),
        (r"(?<=\w\()offset\(.*?\)", "forward-left"),
    ]:
        source = re.sub(square_form, hexagonal, source)
    return with_fen(source, "k/oir/rpppp/7/7/2PPP2/RPOKIPR") + HEX_PAWN * (
        "piece Pawn {" not in source
    )


def with_fen(source, men):
    return re.sub(r'fen: "[^"]*"', f'fen: "{men} w"', source, count=1)


@pytest.mark.parametrize("shape", ["files", "ranks", "both", "hex"])
def test_both_paths_agree(shape):
    first, played = 1000 * len(shape) + ord(shape[0]), 0
    for seed in range(first, first + RULE_SETS):
        source = reshaped(random_rules(seed), shape)
        if "at_end" in source:
            continue  # Trials inside trials can use up the budget of steps, on a flat board too.
        try:
            module = compile_game(Source("random.cl", source)).module()
        except CompileError as error:
            assert re.search("is in check|one of them 'stays'|hexagonal board", str(error)), source
            continue
        try:
            assert_paths_agree(module, seed, plies_for(source))
        except Exception as error:
            error.add_note(f"rule set {seed}:\n{source}")
            raise
        played += 1
    assert played > RULE_SETS // 3
