"""The fast path against the general one, on rules that nobody chose. `RULE_SETS=n` tries more."""

import os
import random
import re

import pytest

from chesslang import RuleError
from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from tests.runtime.random_rules import random_rules
from tests.support import assert_paths_agree, eventful_move, ucis

RULE_SETS = int(os.environ.get("RULE_SETS", "60"))
BATCH = 20
# A few rule sets turn out, only in play, to contradict themselves or to be too costly.
REFUSED_IN_PLAY = re.compile("only one of them stays|the rules took more than")


def plies_for(source):
    """Under some rules each move needs many trials, so their games are kept short."""
    if "at_end" in source:
        return 3
    return 16 if re.search("takes|timing: (free|with)", source) else 50


def assert_it_can_be_kept(module, seed):
    game, rng = module.Game(seed=seed), random.Random(seed)
    while len(game.move_stack) < 12 and game.legal_moves:
        move = eventful_move(game, rng)
        assert game.parse_move(game.san(move)) is game.parse_move(move.uci()) is move
        game.push(move)
        assert game.trace()
    for twin in (module.Game.from_pgn(game.to_pgn()), module.Game.from_json(game.to_json())):
        assert (twin.move_stack, twin.key()) == (game.move_stack, game.key())
    assert ucis(game.copy(stack=False)) == ucis(game)


@pytest.mark.parametrize("first", range(0, RULE_SETS, BATCH))
def test_both_paths_agree(first):
    played = 0
    for seed in range(first, first + BATCH):
        source = random_rules(seed)
        try:
            module = compile_game(Source("random.cl", source)).module()
        except CompileError as error:
            assert re.search("is in check|only one of them 'stays'", str(error)), source
            continue
        try:
            assert_paths_agree(module, seed, plies_for(source))
            if seed % 4 == 0 and "at_end" not in source:
                assert_it_can_be_kept(module, seed)
        except Exception as error:
            if isinstance(error, RuleError) and REFUSED_IN_PLAY.search(error.message):
                continue
            error.add_note(f"rule set {seed}:\n{source}")
            raise
        played += 1
    assert played > BATCH // 2
