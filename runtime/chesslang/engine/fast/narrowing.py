"""Applies `must` and `forbid` to as few moves as their facts allow."""

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.engine.fast.bounds import sorted_by_bounds
from chesslang.engine.fast.moves import safe_moves
from chesslang.engine.fast.possible import possible_facings, split_by_check
from chesslang.engine.moves import legal
from chesslang.engine.moves.candidates import drops_of
from chesslang.engine.moves.check import guarded
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import MoveRule
from chesslang.sides import SIDES


def permitted_moves(state: State) -> list[Move]:
    rules, must = state.rules, state.rules.declared.must
    if not must:
        return legal.allowed_moves(state)
    if must[0].only != "capture" or rules.declared.has_hands or rules.has_takers or rules.actions:
        return legal.permitted_moves(state)
    # If a capture is due, no other move need be found.
    captures = legal.without_forbidden(state, safe_moves(state, state.occupied))
    due = matching(state, must[0], captures)
    return legal.as_demanded(state, due or legal.allowed_moves(state), must[1:])


def matching(state: State, rule: MoveRule, moves: list[Move]) -> list[Move]:
    if not moves:
        return []
    plan = state.cuts.fast
    if rule.only == "drop":
        dropped = rule.movers or state.rules.types
        # A FEN may begin with a royal attacked by a side that has none.
        may_be_checking = state.in_move_query or not state.royals(state.side) or state.rules.actions
        if rule.needs_check and plan.only_a_drop_itself_checks and not may_be_checking:
            drops = [m for name in dropped for m in _checking_drops(state, name) if m in moves]
            return drops and legal.matching(state, rule, drops)
        if rule.movers or not rule.bounds:
            moves = [move for move in moves if move.drop in dropped]
    sure, moves = sorted_by_bounds(state, rule, moves)
    if moves and plan.moves_are_simple:
        if rule.facing:
            moves = possible_facings(state, moves, *rule.facing(state, SIDES[state.side]))
        if rule.needs_check:
            moves = split_by_check(state, moves)[1]
    return sure + legal.matching(state, rule, moves) if moves else sure


def _checking_drops(state: State, name: str) -> list[Move]:
    """Those that might give check."""
    piece_type, origins, side = state.rules.types[name], 0, state.side
    if not (state.hands[2 * piece_type.kind + side] or state.rules.has_drops_as):
        return []
    for royal in squares_of(guarded(state, 1 - side)):
        for pattern in piece_type.capture_patterns:
            origins |= pattern[side].origins_of[royal]
    return drops_of(state, piece_type, origins) if origins & ~state.occupied else []
