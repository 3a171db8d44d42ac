"""The definition of a legal move: make it, run the triggers, look, and undo."""

from collections.abc import Iterator
from functools import partial
from itertools import compress, filterfalse

from chesslang.board.geometry import squares_of
from chesslang.board.moves import PASS, Move
from chesslang.engine.moves.action_moves import offered_actions, with_riders
from chesslang.engine.moves.candidates import (
    candidates,
    free_to_move,
    promotions_in_place,
    restriction,
    unrestricted,
)
from chesslang.engine.moves.castling import Castle, castling_move, open_castles
from chesslang.engine.moves.choices import Offered
from chesslang.engine.moves.steps import describe, is_free, try_move
from chesslang.engine.moves.turn_length import OWED, rest_of_turn, turn_too_long
from chesslang.engine.position import changes
from chesslang.engine.position.digest import forget_count
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Measure, MoveRule
from chesslang.events import Event
from chesslang.sides import SIDES

REMOVES, EXPOSES, CHECKS, STRANDS = "removes", "exposes", "checks", "strands"


def options(state: State) -> list[Move]:
    """The legal moves of the side to move, before any ending takes them away."""
    moves = state.cuts.permitted_moves(state)
    for measure in state.rules.declared.most:
        moves = greatest(state, measure, moves)
    if state.rules.turn.may_pass and _may_pass(state, moves):
        moves.append(PASS)
    return moves


def permitted_moves(state: State) -> list[Move]:
    return as_demanded(state, allowed_moves(state), state.rules.declared.must)


def allowed_moves(state: State) -> list[Move]:
    """The moves and actions that are legal unless a `must` demands another."""
    moves = state.cuts.safe_moves(state)
    if state.rules.in_place_kinds:
        in_place = unrestricted(state, promotions_in_place(state, free_to_move(state)))
        moves += [move for move in in_place if is_safe(state, move)]
    moves = without_forbidden(state, moves)
    if not state.rules.actions:
        return moves
    if state.rules.riders:
        moves = _with_legal_riders(state, moves)
    for timing in ("instead", "free"):
        if timing in state.rules.actions_by_timing:
            safe = _all_safe(state, offered_actions(state, timing))
            moves += safe and without_forbidden(state, safe)
    return moves


def _with_legal_riders(state: State, bare: list[Move]) -> list[Move]:
    if not ((carriers := state.cuts.may_carry(state, bare)) or state.rules.completers):
        return bare
    moves = [*filterfalse(set(carriers).__contains__, bare)] if len(carriers) < len(bare) else []
    moves += _all_safe(state, with_riders(state, carriers, bare, len(moves)))
    if state.rules.completers:
        moves += _completed(state, {*bare}, len(moves))
    return without_forbidden(state, moves)


def _completed(state: State, legal_alone: set[Move], already: int) -> list[Move]:
    """The moves that are safe only once an action has completed them."""
    existing = unrestricted(state, candidates(state, free_to_move(state)))
    others = [each for each in existing if each not in legal_alone]
    offered, _ = with_riders(state, others, existing, already)
    return [e for e in offered if e.action in state.rules.completers and is_safe(state, e)]


def _all_safe(state: State, offered: Offered) -> list[Move]:
    moves, doubtful = offered
    unsafe = doubtful and {move for move in doubtful if not is_safe(state, move)}
    return [*filterfalse(unsafe.__contains__, moves)] if unsafe else moves


def as_demanded(state: State, moves: list[Move], rules: tuple[MoveRule, ...]) -> list[Move]:
    for rule in rules:
        moves = state.cuts.matching(state, rule, moves) or moves
    return moves


def greatest(state: State, measure: Measure, moves: list[Move]) -> list[Move]:
    sizes = [measure.of(state, describe(state, move)) for move in moves]
    most = max(sizes, default=0)
    return [move for move, size in zip(moves, sizes, strict=True) if size == most]


def without_forbidden(state: State, moves: list[Move]) -> list[Move]:
    for rule in state.rules.declared.forbid:
        if forbidden := set(state.cuts.matching(state, rule, moves)):
            moves = [*filterfalse(forbidden.__contains__, moves)]
    if state.script and (refused := state.script.refused(moves)):
        return [move for move in moves if move not in refused]
    return moves


def matching(state: State, rule: MoveRule, moves: list[Move]) -> list[Move]:
    if before := rule.before:
        moves = [move for move in moves if before(state, describe(state, move))]
    if rule.after and moves:
        return [*compress(moves, state.cuts.try_each(state, moves, partial(rule.after, state)))]
    return moves


def safe_moves(state: State) -> list[Move]:
    """The moves of pieces that exist, and that the rules about royals allow."""
    movers = free_to_move(state)
    moves = [m for m in unrestricted(state, candidates(state, movers)) if is_safe(state, m)]
    return moves + safe_castlings(state, movers)


def safe_castlings(state: State, movers: int) -> list[Move]:
    castles = open_castles(state, movers)
    return [castling_move(state, each) for each in castles if may_castle(state, each)]


def is_safe(state: State, move: Move) -> bool:
    return not try_move(state, move, partial(fault, state))


def fault(state: State, event: Event) -> str:
    """What is wrong with the position after step 3 of a trial, if anything."""
    side, rules = state.side, state.rules.declared
    move, before = event.move, event.before[0]
    royals = had = 0
    for kind in state.rules.royal_kinds:
        royals, had = royals | state.boards[kind], had | before[kind]
    had_ours, had_theirs = had & before[side], had & before[1 - side]
    if had_ours and not royals & state.boards[side]:
        return REMOVES
    if had_theirs and not royals & state.boards[1 - side]:
        return ""
    is_finished = True
    if move.action and is_free(state, move):
        if not (state.result or _can_finish_turn(state)):
            return STRANDS
        is_finished = bool(state.result)
    elif rules.turn.check_at_end and not state.result:
        state.made += 1
        rest = rest_of_turn(state, event)
        is_finished = not (rest and _can_finish_turn(state))
        if is_finished and rest is OWED:
            return STRANDS
    if is_finished and rules.must_escape_check and state.cuts.checked(state, side):
        return EXPOSES
    return CHECKS if not rules.may_give_check and state.cuts.checked(state, 1 - side) else ""


def _can_finish_turn(state: State) -> bool:
    try:
        return has_options(state)
    except RecursionError:
        raise turn_too_long(state) from None


def has_options(state: State) -> bool:
    """Whether the side to move has any legal move. The first that is found will do."""
    if not state.rules.riders:
        judge = partial(fault, state)
        for move in _likely_moves(state):
            if not (restriction(state, move) or any(state.cuts.try_each(state, [move], judge))):
                if without_forbidden(state, [move]):
                    return True
    return bool(options(state))


def _likely_moves(state: State) -> Iterator[Move]:
    """Those of the foremost piece are often enough, and cost much less than all."""
    movers = free_to_move(state)
    first = 1 << movers.bit_length() >> 1 if state.side == 0 else movers & -movers
    yield from candidates(state, first)
    if state.trying or state.rules.turn.check_at_end:  # A full listing would nest more trials.
        yield from candidates(state, movers ^ first)


def may_castle(state: State, castle: Castle) -> bool:
    move = castling_move(state, castle)
    return not (restriction(state, move) or crosses_check(state, castle)) and is_safe(state, move)


def crosses_check(state: State, castle: Castle) -> bool:
    return state.rules.declared.must_escape_check and any(
        _is_checked_on(state, castle, square) for square in squares_of(castle.crossed)
    )


def _is_checked_on(state: State, castle: Castle, square: int) -> bool:
    saved = state.save()
    try:
        royal = state.squares[castle.royal]
        state.lift(royal)
        changes.remove(state, state.squares[square])
        state.put(royal, square)
        return bool(state.cuts.checked(state, state.side) >> square & 1)
    finally:
        state.restore(saved)


def _may_pass(state: State, moves: list[Move]) -> bool:
    outer, rules = (state.known_moves, state.in_move_query), state.rules
    state.known_moves, state.in_move_query = moves, False
    turn, player = rules.turn, SIDES[state.side]
    try:
        if not (turn.may_pass and turn.may_pass(state, player)):
            return False
        if turn.may_pass_in_check and turn.may_pass_in_check(state, player):
            return True
    finally:
        state.known_moves, state.in_move_query = outer
        forget_count(state)
    return not (rules.declared.must_escape_check and state.cuts.checked(state, state.side))
