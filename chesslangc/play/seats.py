"""Who plays each side."""

import random

from chesslang import Game, Move, Side
from chesslangc.learning import cache
from chesslangc.learning.model import DEFAULT_LEARN_NODES, Course
from chesslangc.play.record import Record
from chesslangc.players import LEARNED, PLAYER_NAMES, make_player

HUMAN = "human"
SEAT_NAMES = (HUMAN, *PLAYER_NAMES)

Seats = dict[Side, str]


def humans(seats: Seats) -> set[Side]:
    return {side for side, name in seats.items() if name == HUMAN}


class Computer:
    """Thinks in a copy of the game, which it keeps up to date a move at a time."""

    def __init__(self, record: Record, learn_nodes: int = DEFAULT_LEARN_NODES) -> None:
        self.record = record
        self._learn_nodes = learn_nodes
        self._dice = random.Random()
        self._copy: Game = record.game.root().lookahead(self._dice)
        self._serials = [record.steps[0].serial]
        self._sides: list[Side] = []  # Of each move.

    def catch_up(self) -> None:
        known = self.record.steps_known(self._serials[-1])
        while len(self._serials) > known:
            self._copy.pop()
            self._serials.pop()
            self._sides.pop()
        for step in self.record.steps[known:]:
            self._sides.append(self._copy.turn)
            step.play_in(self._copy)
            self._serials.append(step.serial)

    def must_learn(self, player: str) -> bool:
        """Whether the player has yet to learn these rules, which makes its next move slow."""
        course = Course(nodes=self._learn_nodes)
        return player == LEARNED and not cache.load(cache.entry_for(type(self._copy), course))

    def _moves_known(self) -> int:
        """In a game with secrets, a side does not know how many moves the other's turns had."""
        sides = self._sides
        return sides.count(self._copy.turn) if self._copy.spec.has_secrets else len(sides)

    def choose(self, player: str) -> Move:
        """It depends on the seed and the moves alone, so undoing and reloading do not disturb it."""
        seed = f"{self.record.opening.seed!r}/{self._moves_known()}"
        self._dice.seed(f"{seed}/dice")
        return make_player(player, seed, learn_nodes=self._learn_nodes).choose(self._copy)
