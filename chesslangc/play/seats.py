"""Who plays each side."""

from chesslang import Game, Move, Side
from chesslangc.players import PLAYER_NAMES, make_player

HUMAN = "human"
SEAT_NAMES = (HUMAN, *PLAYER_NAMES)

Seats = dict[Side, str]


def humans(seats: Seats) -> set[Side]:
    return {side for side, name in seats.items() if name == HUMAN}


def computer_move(game: Game, name: str) -> Move:
    """It depends on the seed and the moves alone, so undoing and reloading do not disturb it."""
    return make_player(name, f"{game.seed!r}/{len(game.move_stack)}").choose(game)
