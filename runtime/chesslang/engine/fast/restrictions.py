"""Applies `restrict` to as few moves as its facts allow."""

from chesslang.board.moves import Move
from chesslang.engine.declarations import MoveRule
from chesslang.engine.state import State
from chesslang.engine.steps import describe


def unrestricted(state: State, moves: list[Move]) -> list[Move]:
    for rule in state.rules.declared.restrict:
        moves = _not_matching(state, rule, moves)
    return moves


def _not_matching(state: State, rule: MoveRule, moves: list[Move]) -> list[Move]:
    by_origin: dict[int, bool] = {}

    def matches(move: Move) -> bool:
        is_of_its_kind = _is_of_kind(state, move, rule.only) if rule.only else True
        if is_of_its_kind is False:
            return False
        is_typical = rule.by_piece and is_of_its_kind and not move.drop
        if is_typical and move.from_square in by_origin:
            return by_origin[move.from_square]
        found = rule.before is None or rule.before(state, describe(state, move))
        if is_typical:
            by_origin[move.from_square] = found
        return found

    return [move for move in moves if not matches(move)]


def _is_of_kind(state: State, move: Move, kind: str) -> bool | None:
    """None if that cannot be told at a glance."""
    if kind == "drop":
        return bool(move.drop)
    if not move.mask or state.squares[move.from_square].takes_afar:
        return None
    return state.squares[move.to_square] is not None
