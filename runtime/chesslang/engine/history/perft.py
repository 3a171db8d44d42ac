"""Counts sequences of moves, to compare the rules with another program's."""

from chesslang.engine.history.calls import Playable, failure_of, legal_moves
from chesslang.engine.history.play import pop, push
from chesslang.errors import ChessLangError


def perft(game: Playable, depth: int) -> int:
    """How many sequences of `depth` moves there are from here."""
    if depth < 0:
        raise ValueError(f"the depth cannot be negative, as {depth} is")
    plies = len(game._state.history)
    try:
        return _count_sequences(game, depth) if depth else 1
    except ChessLangError:
        while len(game._state.history) > plies:
            pop(game)
        raise
    except BaseException as error:
        raise failure_of(game, error, plies) from None


def _count_sequences(game: Playable, depth: int) -> int:
    moves = legal_moves(game)
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        push(game, move)
        total += _count_sequences(game, depth - 1)
        pop(game)
    return total
