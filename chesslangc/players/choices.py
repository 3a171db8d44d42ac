"""The moves on offer, in an order that no change to move generation can disturb."""

from chesslang import Game, Move


def choices(game: Game) -> list[Move]:
    moves = sorted(game.legal_moves, key=Move.uci)
    if not moves:
        raise ValueError("the game is over, so there is no move to choose")
    return moves
