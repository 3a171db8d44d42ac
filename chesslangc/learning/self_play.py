"""Quick, careless games, whose positions are what there is to learn from."""

import random
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from chesslang import BLACK, WHITE, Game, Move, RuleError, Side, tooling
from chesslangc.learning.dice import Dice
from chesslangc.learning.evaluation import evaluation_of
from chesslangc.learning.features import Reading, features_of
from chesslangc.learning.handicap import thinned
from chesslangc.learning.hunches import hunches_of
from chesslangc.learning.model import Weights
from chesslangc.learning.priors import Array
from chesslangc.learning.search import Search

_RANDOM_OPENING = 2, 11  # The least and the most plies.
_THINNED = 0.7  # The share of games that start with some pieces missing.
_EXPLORATION = 0.02  # The share of later moves that are random.
_WHIM = 0.03  # The most that chance adds to the value of a move.
_WILD_CARDS = 1  # Random moves that are weighed too, since a move may do more than change squares.
_STRIDE = 3  # One position in so many is kept. It is odd, so that both sides have the move.
_MOST_PLIES = 200

# A game stops once one side has had such a lead for so many plies. One in a few plays on, which
# shows whether such leads really win.
_CRUSHING_LEAD, _CRUSHING_PLIES, _PLAYED_OUT = 0.85, 6, 5
_AHEAD = 0.2


@dataclass(frozen=True)
class Lesson:
    """How to play the games of one round."""

    seed: str
    weights: Weights
    most_nodes: int  # In one game.


class Episode(NamedTuple):
    """What one game has to teach."""

    positions: Array  # The features of a quiet position after every few moves.
    explored: list[bool]  # For each position, whether a random move came before the next.
    result: float | None  # White's points, if the game ended.
    nodes: int


def practise_all(variant: type[Game], lesson: Lesson, numbers: range) -> list[Episode]:
    return [practise(variant, lesson, number) for number in numbers]


def practise(variant: type[Game], lesson: Lesson, number: int) -> Episode:
    """The game depends on the lesson and its own number, and on nothing else."""
    pupil, result = _Pupil(variant, lesson, number), None
    # A failing rule only cuts the game short. To report it is the job of a simulation.
    with suppress(RuleError):
        result = pupil.play()
    return Episode(features_of(variant).matrix(pupil.readings), pupil.explored, result, pupil.nodes)


class _Pupil:
    """Plays both sides of one game, and keeps its positions."""

    def __init__(self, variant: type[Game], lesson: Lesson, number: int) -> None:
        self.readings: list[Reading] = []
        self.explored: list[bool] = []
        self.nodes = 1
        self._variant = variant
        self._lesson = lesson
        self._evaluation = evaluation_of(variant, lesson.weights)
        self._rng = random.Random(f"{lesson.seed}:{number}")
        self._dice = Dice(self._rng)
        self._may_resign = number % _PLAYED_OUT != 0
        self._crushing_plies = 0
        self._values = {WHITE: 0.0, BLACK: 0.0}  # What each side made of its last move.

    def play(self) -> float | None:
        """White's points, if the game ends."""
        rng = self._rng
        game = tooling.quiet_game(self._variant, rng.getrandbits(48))
        if rng.random() < _THINNED:
            game = thinned(game, self._evaluation.worths, rng)
        game = game.lookahead(self._dice)
        opening = rng.randint(*_RANDOM_OPENING)
        for ply in range(1, _MOST_PLIES + 1):
            if game.outcome() or self._has_seen_enough():
                break
            explores = ply <= opening or rng.random() < _EXPLORATION
            if explores and self.explored:
                self.explored[-1] = True
            move = rng.choice(_moves(game)) if explores else self._choice(game)
            mover = game.turn
            self._dice.forget()
            game.push(move)
            self.nodes += 1
            if (ply - opening) % _STRIDE == 0:
                self._keep_position(game, move, mover)
        if outcome := game.outcome():
            return 0.5 if outcome.winner is None else float(outcome.winner is WHITE)
        return None

    def _has_seen_enough(self) -> bool:
        resigns = self._may_resign and self._crushing_plies >= _CRUSHING_PLIES
        return resigns or self.nodes >= self._lesson.most_nodes

    def _choice(self, game: Game) -> Move:
        moves, rng = _moves(game), self._rng
        if len(moves) == 1:
            return moves[0]
        search = Search(game, self._evaluation, self._dice)
        hunches = hunches_of(game, moves, self._evaluation)
        # Near an even game, a search's value is half the logarithm of the odds.
        bonuses = {move: _WHIM * rng.random() + hunches[move].activity / 2 for move in moves}
        likely = sorted(moves, key=lambda move: -hunches[move].gain / 2 - bonuses[move])
        others = rng.choices(moves, k=_WILD_CARDS)
        if self._values[game.turn] > _AHEAD:  # Without these, it would seldom come upon the mate.
            others += [move for move in moves if hunches[move].attacks_a_royal]
        value, move = search.hasty(bonuses, likely, others)
        self.nodes += search.nodes
        self._values[game.turn] = value
        self._crushing_plies = self._crushing_plies + 1 if abs(value) > _CRUSHING_LEAD else 0
        return move

    def _keep_position(self, game: Game, last: Move, mover: Side) -> None:
        search = Search(game, self._evaluation, self._dice)
        if reading := search.quiet_reading(last, mover):
            self.readings.append(reading)
            self.explored.append(False)
        self.nodes += search.nodes


def _moves(game: Game) -> list[Move]:
    return sorted(game.legal_moves, key=Move.uci)
