"""The moves of a game as players count them, and taking them back."""

from collections.abc import Container
from typing import NamedTuple

from chesslang import Game, Move, Side, tooling


class Ply(NamedTuple):
    number: int
    side: Side
    move: Move
    san: str

    def __str__(self) -> str:
        return f"{self.number}{'...' if self.side.number else '.'} {self.san}"


def next_ply(game: Game, move: Move) -> Ply:
    return Ply(game.fullmove_number, game.turn, move, game.san(move))


def plies(game: Game) -> list[Ply]:
    return [next_ply(before, move) for before, move in game.replay()]


def take_back(game: Game, sides: Container[Side]) -> list[Ply]:
    """Undoes the last move of one of these sides, and the replies to it."""
    undone: list[Ply] = []
    for _ in game.move_stack:
        move = game.pop()
        undone.append(next_ply(game, move))
        if game.turn in sides:
            return undone[::-1]
    with tooling.quietly(game):
        for ply in reversed(undone):
            game.push(ply.move)
    return []
