"""The definition of check: the opponent has a capture that would remove the royal."""

from collections.abc import Iterator
from contextlib import contextmanager

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.board.pieces import Fields, Piece
from chesslang.engine.moves import candidates as found
from chesslang.engine.moves.castling import castling_move, open_castles
from chesslang.engine.moves.legal import matching
from chesslang.engine.moves.reach_queries import attacks_of
from chesslang.engine.moves.steps import describe, land, react, takings, threatened, try_move
from chesslang.engine.moves.turn_length import rest_of_turn, turn_too_long
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import Saved, State
from chesslang.events import Event
from chesslang.sides import SIDES, Side


def guarded(state: State, side: int) -> int:
    """The royals that can be in check."""
    rules = state.rules
    royals = state.royals(side) if rules.declared.detects_check else 0
    if royals & royals - 1 and not rules.declared.guards_all_at_once:
        royals = _guarded_singly(state, royals)
    return royals & ~state.union(rules.immune_kinds) if rules.immune_kinds else royals


def _guarded_singly(state: State, royals: int) -> int:
    """Those of a side's several royals that are in check as soon as they are attacked."""
    declared = state.rules.declared
    if (most := declared.most_royals) is None:
        return 0 if declared.guards_last_royal_only else royals
    groups = (state.boards[kind] & royals for kind in state.rules.royal_kinds)
    return sum(group for group in groups if group.bit_count() <= most)


def attackers(state: State, side: int, square: int, among: int = -1) -> list[Piece]:
    """The pieces of `side` whose capture patterns reach a square."""
    pieces = pieces_on(state, state.boards[side] & among)
    return [each for each in pieces if attacks_of(state, each) >> square & 1]


def attacked(state: State, square: int | None, defender: Side) -> bool:
    if square is None or state.testing:
        return False
    state.testing = True
    try:
        return bool(unrestricted_attackers(state, 1 - defender.number, square))
    finally:
        state.testing = False


def unrestricted_attackers(state: State, side: int, square: int) -> list[Piece]:
    """Those whose capture there would exist. On an empty square, a royal stands in as the victim."""
    rules, pieces = state.rules, state.cuts.attackers(state, side, square)
    if not (pieces and rules.declared.restrict):
        return pieces
    victim = state.squares[square]
    with _as_if_to_move(state, side):
        if victim is not None and victim.side != side:
            return [each for each in pieces if _captures_of(state, each, square)]
        kind = next((each for each in rules.piece_types if each.royal), rules.piece_types[0])
        victim = victim or kind(0, 1 - side, square, Fields())
        events = (found.imagined_capture(state, each, square, victim) for each in pieces)
        return [e.piece for e in events if not found.first_match(state, rules.declared.restrict, e)]


def in_check(state: State, side: Side) -> bool:
    return bool(state.cuts.checked(state, side.number))


def checked(state: State, side: int) -> int:
    """The royals of `side` that are in check."""
    if state.testing:
        return 0
    in_danger, royals = 0, guarded(state, side)
    state.testing = True
    try:
        for square in squares_of(royals):
            if _is_in_danger(state, state.squares[square]):
                in_danger |= 1 << square
    finally:
        state.testing = False
    if in_danger and state.rules.declared.guards_all_at_once and in_danger != state.royals(side):
        return in_danger & _guarded_singly(state, state.royals(side))
    return in_danger


def _is_in_danger(state: State, royal: Piece) -> bool:
    rules, side = state.rules, 1 - royal.side
    if rules.turn.check_at_end:
        ahead = 1 if side != state.side else 2
        with _as_if_to_move(state, side):
            state.turns_ahead += ahead
            try:
                return _falls_this_turn(state, royal)
            except RecursionError:
                raise turn_too_long(state) from None
            finally:
                state.turns_ahead -= ahead
    return falls_at_once(state, royal, state.cuts.attackers(state, side, royal.pos))


def falls_at_once(state: State, royal: Piece, captors: list[Piece]) -> bool:
    """Whether one of its attackers could remove a royal with one move."""
    if not captors or (state.cuts.found.captures_are_sure and not state.rules.declared.restrict):
        return bool(captors)
    outer = state.side, state.made, state.result
    state.side, state.made, state.result = 1 - royal.side, 0, None
    try:
        return _falls_to(state, royal, captors)
    finally:
        state.side, state.made, state.result = outer


@contextmanager
def _as_if_to_move(state: State, side: int) -> Iterator[None]:
    outer = state.side, state.made, state.result
    state.side, state.made, state.result = side, 0, None
    try:
        yield
    finally:
        state.side, state.made, state.result = outer


def _captures_of(state: State, captor: Piece, square: int) -> list[Move]:
    """The moves of one piece that capture whatever stands on a square."""
    moves: list[Move] = []
    if not captor.takes_afar or captor.attacks(state) >> square & 1:
        plain = state.rules.move_table.plain[captor.pos][square]
        moves += found.captures_at(state, captor, square) or [plain]
    if captor.takes_afar:
        wanted = threatened(state, captor, state.squares[square])
        for target, victims in takings(state, captor, wanted).items():
            moves += found.captures_at(state, captor, target) if victims >> square & 1 else ()
    return found.unrestricted(state, moves)


def _falls_to(state: State, royal: Piece, captors: list[Piece]) -> bool:
    for captor in captors:
        for move in _captures_of(state, captor, royal.pos):
            if state.cuts.found.captures_are_sure or _removes(state, move, royal):
                return True
    return False


def _removes(state: State, move: Move, royal: Piece) -> bool:
    side = state.side
    # A whole turn is played without regard for the attacker's own royals.
    needs_royal = state.royals(side) and not state.rules.turn.check_at_end

    def is_removed(_: Event) -> bool:
        return not state.is_on_board(royal) and bool(state.royals(side) or not needs_royal)

    if not try_move(state, move, is_removed, _through_step_2):
        return False
    rules = state.rules.obeyed_by_check
    return not (rules and any(matching(state, rule, [move]) for rule in rules))


def _through_step_2(state: State, move: Move, before: Saved, left_out: tuple[object, ...]) -> Event:
    event = describe(state, move)
    event.before, event.left_out = before, left_out
    land(state, move, event)
    react(state, event)
    return event


def _falls_this_turn(state: State, royal: Piece) -> bool:
    """Whether the side to move can take a royal with the moves that are left of its turn."""
    side, turn = state.side, state.rules.turn
    if _falls_to(state, royal, state.cuts.attackers(state, side, royal.pos)):
        return True
    if not turn.again and not (turn.moves and state.made + 1 < turn.moves(state, SIDES[side])):
        return False

    def falls_later(event: Event) -> bool:
        state.made += 1
        is_open = state.is_on_board(royal) and not state.result
        return is_open and bool(rest_of_turn(state, event)) and _falls_this_turn(state, royal)

    movers = found.free_to_move(state)
    moves = found.candidates(state, movers) + found.promotions_in_place(state, movers)
    moves += [castling_move(state, castle) for castle in open_castles(state, movers)]
    return any(try_move(state, move, falls_later) for move in found.unrestricted(state, moves))
