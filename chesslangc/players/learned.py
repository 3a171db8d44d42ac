"""The player that learns the game. It is limited by nodes, so that its games repeat."""

import random

from chesslang import Game, Move, glance
from chesslang.chance import Seed
from chesslangc.learning.course import model_of
from chesslangc.learning.dice import Dice
from chesslangc.learning.evaluation import evaluation_of
from chesslangc.learning.model import Course, Model
from chesslangc.learning.search import Search
from chesslangc.players.choices import choices

# Each move gets a random bonus of up to this size, so that games differ, and most at their start.
_OPENING_WHIM, _WHIM = 0.06, 0.002
_OPENING_PLIES = 8
_TRIES = 4


class LearnedPlayer:
    def __init__(self, seed: Seed, nodes: int, model: Model | None) -> None:
        self._rng = random.Random(seed)
        self._nodes = nodes
        self._model = model

    def choose(self, game: Game) -> Move:
        moves = choices(game)
        if len(moves) == 1:
            return moves[0]
        self._rng.shuffle(moves)
        whim = _OPENING_WHIM if len(game.move_stack) < _OPENING_PLIES else _WHIM
        model = self._model or model_of(type(game), Course())
        evaluation = evaluation_of(type(game), model.weights)
        dice = Dice(self._rng)
        position = game.lookahead(dice, stack=glance.counts_repeats(game))
        search = Search(position, evaluation, dice, _TRIES)
        return search.best({move: whim * self._rng.random() for move in moves}, self._nodes)
