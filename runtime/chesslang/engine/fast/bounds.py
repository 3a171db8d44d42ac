"""Judges moves by a rule a piece at a time, where its facts allow."""

from chesslang.board.moves import Move
from chesslang.engine.declarations import MoveRule
from chesslang.engine.state import State
from chesslang.engine.steps import describe
from chesslang.events import Event
from chesslang.sides import SIDES


def sorted_by_bounds(
    state: State, rule: MoveRule, moves: list[Move]
) -> tuple[list[Move], list[Move]]:
    """Those that are sure to match, and those that have to be asked about."""
    player, bounds = SIDES[state.side], rule.bounds
    if rule.applies and not rule.applies(state, player):
        return [], []
    if bounds is None:
        return [], moves
    sure: list[Move] = []
    unsure: list[Move] = []
    known: dict[int | str, tuple[int, int]] = {}  # By an origin, or by a type that is dropped.
    event, squares = Event(player), state.squares
    event.previous = state.last_move
    last, may_match, matches = None, 0, 0
    for move in moves:
        group = move.from_square if move.mask else None if move.action else move.drop
        if group is None:
            unsure.append(move)
            continue
        if group is not last:
            last = group
            if group in known:
                pass
            elif move.drop:
                event.piece, event.origin, event.mover, event.first_move = None, None, group, False
                known[group] = bounds(state, event)
            else:
                event.piece = piece = squares[move.from_square]
                event.origin, event.mover, event.first_move = group, piece.type, not piece.moved
                known[group] = (
                    (-1, 0) if piece.takes_afar and rule.reads_captured else bounds(state, event)
                )
            may_match, matches = known[group]
        if may_match and may_match >> move.to_square & 1:
            (sure if matches >> move.to_square & 1 else unsure).append(move)
    return sure, unsure


def unrestricted(state: State, moves: list[Move]) -> list[Move]:
    for rule in state.rules.declared.restrict:
        sure, unsure = sorted_by_bounds(state, rule, moves)
        sure += [m for m in unsure if rule.before is None or rule.before(state, describe(state, m))]
        if barred := set(sure):
            moves = [move for move in moves if move not in barred]
    return moves
