"""Where the pieces went in one game, and which of them saw its end."""

import hashlib
from collections import Counter

from chesslang import Game, Piece
from chesslangc.simulation.tally import Tally


def census(game: Game, starters: list[Piece]) -> Tally:
    """`starters` are the pieces that stood on the board before the first move."""
    moves = game.move_stack
    standing = set(game.pieces())
    story = " ".join([*map(str, moves), game.board_fen()])
    return Tally(
        started=_by_type(starters),
        survived=_by_type([piece for piece in starters if piece in standing]),
        arrivals=Counter([move.to_square for move in moves if move.to_square is not None]),
        fingerprints=frozenset([hashlib.sha256(story.encode()).digest()[:8]]),
    )


def _by_type(pieces: list[Piece]) -> Counter[tuple[str, str]]:
    return Counter([(piece.type, piece.owner.value) for piece in pieces])
