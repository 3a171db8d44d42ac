"""Finds what attacks a square from tables, without asking every piece."""

from chesslang.board.geometry import squares_of
from chesslang.board.pieces import Piece
from chesslang.board.routes import Route
from chesslang.engine import check
from chesslang.engine.fast.tables import Attacker, AttackersNear
from chesslang.engine.queries import pieces_on
from chesslang.engine.reach_queries import attacks_of
from chesslang.engine.state import State


def attack_map(
    state: State, side: int, near_royal: AttackersNear, occupied: int, to_royal: list[Route]
) -> int:
    """Squares that `side` attacks. Of those round the royal, none is missing.

    `to_royal` gains the routes to the royal, open or not.
    """
    boards, attacked = state.boards, 0
    army, (near, leapers, others) = boards[side], near_royal
    if state.blocked[side]:
        return _attack_map_with_marks(state, side, leapers + others, occupied, to_royal)
    if near := near & army:
        for kind, origins, reach, routes in leapers:
            if (pieces := boards[kind]) and (pieces := pieces & near):
                pieces &= origins
                while pieces:
                    lookup = reach.lookups[length := pieces.bit_length()] or reach.fill(pieces)
                    attacked |= lookup[3][0]
                    if length in routes:
                        to_royal += routes[length]
                    if pieces == lookup[0]:
                        break
                    pieces ^= lookup[0]
    for kind, origins, reach, routes in others:
        if (pieces := boards[kind]) and (pieces := pieces & origins):
            pieces &= army
            while pieces:
                lookup = reach.lookups[length := pieces.bit_length()] or reach.fill(pieces)
                bit, mask, modulus, table, _, mask_2, modulus_2, table_2, _ = lookup
                attacked |= table[(occupied & mask) % modulus]
                attacked |= table_2[(occupied & mask_2) % modulus_2]
                if length in routes:
                    to_royal += routes[length]
                if pieces == bit:
                    break
                pieces ^= bit
    return attacked


def _attack_map_with_marks(
    state: State, side: int, candidates: list[Attacker], occupied: int, to_royal: list[Route]
) -> int:
    boards, blocked, attacked = state.boards, state.blocked[side], 0
    for kind, origins, reach, routes in candidates:
        if pieces := origins & boards[side] & boards[kind]:
            for origin in squares_of(pieces):
                attacked |= reach.squares(origin, occupied, blocked)
                if origin + 1 in routes:
                    to_royal += [r for r in routes[origin + 1] if not r.is_blocked(blocked)]
    return attacked & ~blocked


def routes_at(state: State, side: int, square: int, even_if_blocked: bool = False) -> list[Route]:
    """The routes, open or not, by which pieces of `side` bear on a square."""
    found: list[Route] = []
    boards = state.boards
    army, blocked = boards[side], state.blocked[side]
    for kind, origins, routes in state.cuts.fast.tables.routes_to[side][square]:
        if (pieces := boards[kind]) and (pieces := pieces & origins):
            pieces &= army
            while pieces:
                origin = pieces.bit_length() - 1
                pieces ^= 1 << origin
                found += routes[origin]
    if blocked and found and not even_if_blocked:
        return [route for route in found if not route.is_blocked(blocked)]
    return found


def reaching(state: State, side: int, square: int) -> int:
    """The pieces of `side` that have an open route to a square."""
    found = 0
    if routes := routes_at(state, side, square):
        occupied = state.boards[0] | state.boards[1]
        for route in routes:
            if not route.empty & occupied and (not route.screens or route.is_open(occupied, 0)):
                found |= 1 << route.origin
    return found


def attackers(state: State, side: int, square: int) -> list[Piece]:
    squares = reaching(state, side, square)
    if state.cuts.found.attacks_are_fixed:
        return pieces_on(state, squares)
    squares |= state.union(state.cuts.fast.taker_kinds) & state.boards[side]
    wanted = 1 << square
    return [e for e in pieces_on(state, squares) if attacks_of(state, e, wanted) & wanted]


def checked(state: State, side: int) -> int:
    cuts = state.cuts
    if kind := cuts.fast.sole_royal_kind:
        royal: int = state.boards[kind] & state.boards[side]
    else:
        royal = check.guarded(state, side)
    if not royal or state.testing:
        return 0
    plan = cuts.fast
    if royal.bit_count() > 1 or not plan.knows_the_threats:
        return check.checked(state, side)
    square = royal.bit_length() - 1
    if not (captors := reaching(state, 1 - side, square)):
        return 0
    if not (plan.routes_may_mislead or (plan.marks_may_save and square in state.marks)):
        return royal
    if not cuts.found.captures_are_sure or state.rules.declared.restrict:
        return check.checked(state, side)
    state.testing = True
    try:
        for captor in pieces_on(state, captors):
            if captor.attacks(state, royal) & royal:
                return royal
        return 0
    finally:
        state.testing = False
