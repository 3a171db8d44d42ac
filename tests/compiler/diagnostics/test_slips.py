"""One slip in a real game gives a game that plays, or a diagnostic in the right place."""

import random

import pytest

from tests.fuzz import rules, targets
from tests.fuzz.slips import slip
from tests.support import EXAMPLES, play


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_one_slip_at_a_time(path):
    text, rng = path.read_text(encoding="utf-8"), random.Random(path.stem)
    for _ in range(150 // len(EXAMPLES) + 1):
        targets.program(slip(text, rng), str(path))


def test_random_rules():
    rng = random.Random(0)
    for _ in range(50):
        targets.program(rules.PRELUDE + rules.rule(rng))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("value", ["2", "-0.5", '"text"', "[1, 2]", "[null, 1]", "1 + 2", "Pawn"])
def test_a_literal_is_not_null_and_python_has_nothing_to_say_of_it(value):
    game = play(f"state: {{ a: {value} == null, b: null != {value}, c: null == null }}")
    assert dict(game.state) == {"a": False, "b": True, "c": True}


def test_the_other_fuzz_targets_still_run():
    targets.roll("2d6+")
    targets.fen("0rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
    targets.moves("0ae4 O-O Zz9")
