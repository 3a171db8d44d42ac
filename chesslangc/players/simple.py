"""The players that do not search."""

import random

from chesslang import Game, Move
from chesslang.chance import Seed
from chesslangc.players.choices import choices
from chesslangc.players.shadow import Shadow
from chesslangc.players.tree import Tree


class RandomPlayer:
    def __init__(self, seed: Seed) -> None:
        self._rng = random.Random(seed)

    def choose(self, game: Game) -> Move:
        return self._rng.choice(choices(game))


class GreedyPlayer:
    """Takes a win or the most material that one move gives, with no thought for the reply."""

    def __init__(self, seed: Seed) -> None:
        self._rng = random.Random(seed)
        self._shadow = Shadow(self._rng)

    def choose(self, game: Game) -> Move:
        moves = choices(game)
        self._rng.shuffle(moves)
        tree = Tree(self._shadow.of(game), sees_recaptures=False)
        return max(moves, key=lambda move: tree.value_of(move, depth=1))
