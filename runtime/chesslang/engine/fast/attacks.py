"""Finds what attacks a square from tables, without asking every piece."""

from chesslang.board.geometry import squares_of
from chesslang.board.pieces import Piece
from chesslang.board.routes import Route
from chesslang.engine.fast.tables import Attacker, AttackersNear
from chesslang.engine.moves import check
from chesslang.engine.moves.reach_queries import attacks_of
from chesslang.engine.moves.steps import threatened
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.locate import RULE_FAILURES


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
    if state.cuts.fast.taker_kinds:
        found += taking_routes(state, side, square)
    if blocked and found and not even_if_blocked:
        return [route for route in found if not route.is_blocked(blocked)]
    return found


def taking_routes(state: State, side: int, square: int) -> list[Route]:
    """The routes by which the `takes` lines of `side` might take the piece on a square."""
    plan, victim, boards = state.cuts.fast, state.squares[square], state.boards
    if victim is None or victim.side == side:
        return []
    found: list[Route] = []
    known, royals, squares = plan.tables.threats, state.royals(side), state.squares
    occupied = boards[0] | boards[1]
    of_takers = known[
        side, square, victim.kind, *[royals & boards[k] for k in state.rules.royal_kinds]
    ]
    for kind in plan.taker_kinds:
        pieces, by_origin = boards[kind] & boards[side], of_takers[kind]
        while pieces:
            pieces ^= 1 << (origin := pieces.bit_length() - 1)
            if (routes := by_origin.get(origin)) is None:
                targets = threatened(state, squares[origin], victim)
                routes = by_origin[origin] = plan.tables.taking_routes[kind, side, origin, targets]
            for route in routes:
                # It is not worth asking about a route that no one move can open.
                is_shut = (route.empty & occupied).bit_count() > 1
                if is_shut or _has_support(state, squares[origin], victim, route):
                    found.append(route)
    return found


def _has_support(state: State, piece: Piece, victim: Piece, route: Route) -> bool:
    try:
        return piece.has_support(state, victim, route.target)
    except RULE_FAILURES:
        return True  # Asking about the taking itself reports the failure, if it comes to it.


def reaching(state: State, side: int, square: int, among: int = -1) -> int:
    """The pieces of `side` that have an open route to a square."""
    found, boards, plan = 0, state.boards, state.cuts.fast
    army, occupied, blocked = boards[side] & among, boards[0] | boards[1], state.blocked[side]
    for kind, origins, routes in plan.tables.routes_to[side][square]:
        pieces = (pieces := army & origins) and pieces & boards[kind]
        while pieces:
            pieces ^= (bit := 1 << (origin := pieces.bit_length() - 1))
            for route in routes[origin]:
                if not route.empty & occupied and (
                    not (route.screens or blocked) or route.is_open(occupied, blocked)
                ):
                    found |= bit
    for route in taking_routes(state, side, square) if plan.taker_kinds else ():
        found |= route.is_open(occupied, blocked) << route.origin & among
    return 0 if blocked and blocked >> square & 1 else found


def attackers(state: State, side: int, square: int, among: int = -1) -> list[Piece]:
    if not (squares := reaching(state, side, square, among)):
        return []
    if state.cuts.found.routes_are_attacks:
        return pieces_on(state, squares)
    wanted, unsure = 1 << square, state.cuts.fast.unsure_kinds
    pieces = pieces_on(state, squares)
    return [e for e in pieces if e.kind not in unsure or attacks_of(state, e, wanted) & wanted]


def checked(state: State, side: int) -> int:
    cuts = state.cuts
    if kind := cuts.fast.sole_royal_kind:
        royal: int = state.boards[kind] & state.boards[side]
    else:
        royal = check.guarded(state, side)
        if state.rules.declared.guards_all_at_once:
            return check.checked(state, side)
    if not royal or state.testing:
        return 0
    plan = cuts.fast
    if royal.bit_count() > 1 or not plan.knows_the_threats:
        return check.checked(state, side)
    square = royal.bit_length() - 1
    if not (captors := reaching(state, 1 - side, square)):
        return 0
    if not (plan.routes_may_mislead or (plan.has_havens and plan.havens(state, side) & royal)):
        return royal
    state.testing = True
    try:
        squares = state.squares
        while captors:
            captor = squares[captors.bit_length() - 1]
            if captor.kind not in plan.unsure_kinds or attacks_of(state, captor, royal) & royal:
                if check.falls_at_once(state, squares[square], [captor]):
                    return royal
            captors ^= 1 << captor.pos
        return 0
    finally:
        state.testing = False
