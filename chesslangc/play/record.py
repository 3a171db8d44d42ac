"""The moves of a game as players count them, and taking them back."""

from collections.abc import Container
from typing import NamedTuple

from chesslang import Game, Move, Side
from chesslang.saved import replaying


class Ply(NamedTuple):
    number: int
    side: Side
    move: Move
    san: str

    def __str__(self) -> str:
        return f"{self.number}{'...' if self.side.number else '.'} {self.san}"


def next_ply(game: Game, move: Move) -> Ply:
    return Ply((game._engine.turn_number + 1) // 2, game.turn, move, game.san(move))


def plies(game: Game) -> list[Ply]:
    replay, found = replaying(type(game), game._opening), []
    for move in game.move_stack:
        found.append(next_ply(replay, move))
        replay.push(move)
    return found


def take_back(game: Game, sides: Container[Side]) -> list[Ply]:
    """Undoes the last move of one of these sides, and the replies to it."""
    played = plies(game)
    last = max(
        (index for index, ply in enumerate(played) if ply.side in sides), default=len(played)
    )
    for _ in played[last:]:
        game.pop()
    return played[last:]
