"""Where the pieces went in one game, and which of them saw its end."""

import hashlib
from collections import Counter

from chesslang import Game, Piece
from chesslangc.simulation.tally import Tally

Roster = dict[Piece, tuple[str, str]]


def roster_of(game: Game) -> Roster:
    """Each piece on the board, with the type and the owner that it has now."""
    return {piece: (piece.type, piece.owner.value) for piece in game.pieces()}


def census(game: Game, starters: Roster) -> Tally:
    """`starters` are the pieces that stood on the board before the first move."""
    moves, standing = game.move_stack, roster_of(game)
    story = " ".join([*map(str, moves), game.board_fen()])
    return Tally(
        started=Counter(starters.values()),
        survived=Counter([was for piece, was in starters.items() if standing.get(piece) == was]),
        arrivals=Counter([move.to_square for move in moves if move.to_square is not None]),
        fingerprints=frozenset([hashlib.sha256(story.encode()).digest()[:8]]),
    )
