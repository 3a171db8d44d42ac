"""How slow a game's rules are. A clock would tell too, but never the same on two runs."""

import random
from contextlib import suppress

from chesslang import Game, Move, RuleError, glance, tooling

_PLIES = 40
_STEPS_PER_NODE = 64  # So many of the engine's steps take about as long as a node of chess.


def cost_of_a_node(variant: type[Game]) -> int:
    """How many nodes of a quick game take as long as one of this, going by some random moves."""
    rng, steps, plies = random.Random(0), 0, 0
    with suppress(RuleError):
        game = tooling.quiet_game(variant, 0)
        while plies < _PLIES and not game.outcome():
            steps += glance.steps_to_play(game, rng.choice(sorted(game.legal_moves, key=Move.uci)))
            plies += 1
    return 1 + round(steps / (plies or 1) / _STEPS_PER_NODE)
