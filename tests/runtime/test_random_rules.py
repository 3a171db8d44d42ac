"""The fast path against the general one, on rules that nobody chose. `RULE_SETS=n` tries more."""

import os
import random
import re
from types import SimpleNamespace

import pytest

from chesslang import RuleError
from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from tests.runtime.random_rules import random_rules
from tests.support import assert_paths_agree, eventful_move, on_the_reference_path, ucis

RULE_SETS = int(os.environ.get("RULE_SETS", "60"))
BATCH = 20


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


def is_rightly_refused(error, module, seed, source):
    """A few rule sets turn out, only in play, to be too costly or to contradict themselves."""
    if "the rules took more than" in str(error):
        return "at_end" in source
    if "only one of them stays" not in str(error):
        return False
    reference = SimpleNamespace(Game=on_the_reference_path(module.Game))
    with pytest.raises(RuleError, match="only one of them stays"):
        assert_paths_agree(reference, seed, plies_for(source))
    return True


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
            if isinstance(error, RuleError) and is_rightly_refused(error, module, seed, source):
                continue
            error.add_note(f"rule set {seed}:\n{source}")
            raise
        played += 1
    assert played > BATCH // 2
