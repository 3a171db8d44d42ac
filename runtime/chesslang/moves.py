"""Pickles from the first release rebuild their moves by this name."""

from chesslang.board.geometry import MAX_SIDE, Geometry
from chesslang.board.moves import ANSWER, DROP, PASS, STEP, Move, MoveParts, move_of


def intern_move(
    uci: str,
    origin: int | None,
    target: int | None,
    promotion: str | None,
    drop: str | None,
    width: int,
) -> Move:
    """Those moves did not state a kind. A game finds a castling among them by its spelling."""
    if drop:
        return move_of(MoveParts(DROP, uci, None, target, drop=drop))
    if origin is not None and target is not None:
        crossed = Geometry(width, MAX_SIDE).midpoint(origin, target)
        return move_of(MoveParts(STEP, uci, origin, target, promotion, None, crossed))
    choices = () if target is None else (target,)
    return PASS if uci == "pass" else move_of(MoveParts(ANSWER, uci, None, target, choices=choices))
