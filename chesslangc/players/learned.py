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
from chesslangc.players.shadow import Shadow

# Each move gets a random bonus of up to this size, so that games differ, and most at their start.
_OPENING_WHIM, _WHIM = 0.06, 0.002
_OPENING_PLIES = 8
_TRIES = 4


class LearnedPlayer:
    def __init__(self, seed: Seed, nodes: int, knowledge: Model | Course) -> None:
        self.nodes = nodes
        self._rng = random.Random(seed)
        self._dice = Dice(self._rng)
        self._shadow = Shadow(self._dice)
        self._knowledge = knowledge

    def choose(self, game: Game) -> Move:
        moves = choices(game)
        if len(moves) == 1:
            return moves[0]
        self._rng.shuffle(moves)
        whim = _OPENING_WHIM if _plies_of(game) < _OPENING_PLIES else _WHIM
        known = self._knowledge
        model = known if isinstance(known, Model) else model_of(type(game), known)
        evaluation = evaluation_of(type(game), model.weights)
        self._dice.forget()
        search = Search(self._copy_of(game), evaluation, self._dice, _TRIES)
        return search.best({move: whim * self._rng.random() for move in moves}, self.nodes)

    def _copy_of(self, game: Game) -> Game:
        """Only a rule about repetition needs the moves so far."""
        if glance.counts_repeats(game):
            return self._shadow.copy_of(game)
        return game.lookahead(self._dice, stack=False)


def _plies_of(game: Game) -> int:
    """A guess at a fogged position has no moves behind it, but it has their number."""
    return 2 * (game.fullmove_number - 1) if game.spec.has_secrets else len(game.move_stack)
