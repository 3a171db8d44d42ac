"""Picks out the moves whose safety cannot be read from the routes to the royal."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import chain
from operator import or_

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.moves import Move
from chesslang.board.routes import Route
from chesslang.engine.fast.attacks import reaching, taking_routes
from chesslang.engine.fast.bounds import sorted_by_bounds
from chesslang.engine.fast.fragile import (
    all_routes,
    fragile_squares,
    is_sheltered,
    places_near,
    weak_points,
)
from chesslang.engine.fast.plan import Risk
from chesslang.engine.moves.candidates import drops_of, types_in_hand
from chesslang.engine.moves.steps import takings
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.hazards import Hazard

# Bitboards: all the targets wanted; those that answer every check; those safe for the royal; and
# the pinned pieces.
Safety = tuple[int, int, int, int]

# Some moves, as `generate` takes them: the pieces, their targets, and the targets for a royal. Last
# come the kinds whose drops onto those targets belong too, or None for every kind.
_Moves = tuple[int, int, int, tuple[int, ...] | None]


# What is known of a position whose moves are being listed: the moves that the routes show to be
# safe, the pieces that are free to move, the royal, the routes to it, and what they allow.
Listing = tuple[list[Move], int, int, list[Route], Safety]


def doubtful_moves(state: State, listing: Listing) -> list[Move]:
    """The moves that need a trial, some of them twice."""
    doubts = _of_the_position(state, listing)
    for risk in state.cuts.fast.risks:
        doubts += _of_risk(state, risk, listing)
    found = _picked(state, listing, doubts) if doubts else []
    for rule, risk in state.cuts.fast.bounded_risks:
        if moves := _picked(state, listing, _of_risk(state, risk, listing)):
            found += chain(*sorted_by_bounds(state, rule, moves))
    return found


def _picked(state: State, listing: Listing, doubts: Iterable[_Moves]) -> list[Move]:
    listed, movers, royal, _, safety = listing
    found: list[Move] = []
    wanted, generate = safety[0], state.rules.generate
    by_targets: dict[int, int] = {}  # Hazards overlap, and no move need be listed for each.
    royal_targets = 0
    for pieces, targets, escapes, kinds in doubts:
        if pieces & royal:
            royal_targets |= escapes
        if targets := targets & wanted:
            by_targets[targets] = by_targets.get(targets, 0) | pieces
            if kinds != () and state.rules.declared.has_hands:
                for piece_type in types_in_hand(state):
                    if kinds is None or piece_type.kind in kinds:
                        found += drops_of(state, piece_type, targets)
    if royal & movers and (royal_targets := royal_targets & wanted):
        generate(state, found, royal, 0, royal_targets)
    movers &= ~royal
    has_all = safety[1] == wanted and not safety[3]  # Only a royal's moves are missing.
    for targets, pieces in by_targets.items():
        if not (pieces := pieces & movers):
            continue
        if has_all:
            found += [m for m in listed if targets >> m.to_square & pieces >> m.from_square & 1]
        else:
            generate(state, found, pieces, targets, targets)
        movers ^= pieces if targets == wanted else 0
    return found


def _of_the_position(state: State, listing: Listing) -> list[_Moves]:
    _, _, royal, routes, safety = listing
    plan, occupied = state.cuts.fast, state.boards[0] | state.boards[1]
    spans, is_open = 0, False
    doubts: list[_Moves] = []
    for route in routes:
        if route.screens and may_be_opened(route, occupied):
            spans, is_open = spans | route.span, is_open or route.is_open(occupied, 0)
    if spans:
        targets = -1 if is_open else spans
        doubts += (spans, -1, -1, ()), (-1, targets, targets, None)
    havens = -1 if plan.routes_may_mislead else plan.has_havens and plan.havens(state, state.side)
    if royal & havens or (royal and _may_take_the_last_royal(state, royal, safety)):
        doubts += _unsafe(-1, -1, None, safety)
    elif havens := havens & safety[0] & ~safety[2]:
        doubts.append((royal, 0, havens, ()))
    if plan.taker_kinds:  # What a `takes` line threatens is known only where the royal is.
        doubts.append((royal, 0, -1, ()))
    return doubts


def _of_risk(state: State, risk: Risk, listing: Listing) -> Iterable[_Moves]:
    _, _, royal, routes, safety = listing
    if risk.hazard.takes_afar:
        return _taking_afar(state, risk.hazard, routes)
    pieces = -1 if risk.movers is None else state.union(risk.movers)
    targets, drops = -1, risk.movers
    if risk.hazard.only_cancels and any(route.is_open(state.occupied, 0) for route in routes):
        risk = risk._replace(hazard=Hazard())
    elif not (risk.hazard.exposes or _is_pressed(safety)):
        pieces &= royal  # No other piece has an unsafe move for it to make safe.
    if risk.victims is not None:
        targets, drops = state.union(risk.victims) & state.boards[1 - state.side], ()
    elif risk.hazard.on_marks:
        targets = bitboard_of(state.marks)
    may_drop = drops != () and state.rules.declared.has_hands
    if targets and (pieces & state.boards[state.side] or may_drop):
        return _under_risk(state, risk, (pieces, targets, targets, drops), royal, routes, safety)
    return ()


def _is_pressed(safety: Safety) -> bool:
    """Whether there may be a check or a pin."""
    return safety[1] != safety[0] or safety[3] != 0


def may_be_opened(route: Route, occupied: int) -> bool:
    """Whether a route over screens is open, or one plain move could make it so."""
    needed = route.empty
    for screen in route.screens:
        needed |= screen
    return (needed & occupied).bit_count() <= len(route.screens) + 1


def _taking_afar(state: State, hazard: Hazard, routes: list[Route]) -> Iterator[_Moves]:
    if hazard.only_removes_enemies:
        occupied, enemies = state.occupied, state.boards[1 - state.side]
        shields = reduce(or_, [weak_points(route, occupied, enemies) for route in routes], 0)
        for square in squares_of(shields & enemies | state.royals(1 - state.side)):
            for route in taking_routes(state, state.side, square):
                if route.is_open(occupied, 0):
                    yield 1 << route.origin, route.bit, route.bit, ()
        return
    for piece in pieces_on(
        state, state.union(state.cuts.fast.taker_kinds) & state.boards[state.side]
    ):
        if found := [target for target, victims in takings(state, piece).items() if victims]:
            yield 1 << piece.pos, (targets := bitboard_of(found)), targets, ()


def _may_take_the_last_royal(state: State, royal: int, safety: Safety) -> bool:
    """Whether a move that leaves a route to the royal open may be legal for that reason."""
    side, square = state.side, royal.bit_length() - 1
    if not _is_pressed(safety):
        # Only the royal has unsafe moves, and only its captures could be excused.
        if not state.squares[square].ranges[side][square][1] & state.boards[1 - side]:
            return False
    # A side that is only asked about need not be on move, so it may be giving check.
    if not (state.cuts.found.royals_may_hang or state.in_move_query):
        return False
    theirs = state.royals(1 - side)  # Only taking the last of them excuses a move.
    return theirs.bit_count() == 1 and bool(reaching(state, side, theirs.bit_length() - 1))


def _unsafe(
    pieces: int, targets: int, drops: tuple[int, ...] | None, safety: Safety
) -> Iterator[_Moves]:
    """Of these moves, those that may leave a route to the royal open."""
    _, answers, escapes, pinned = safety
    yield pieces, targets & ~answers, targets & ~escapes, drops
    if pieces & pinned:
        yield pieces & pinned, targets, targets, ()


def _under_risk(
    state: State, risk: Risk, moves: _Moves, royal: int, routes: list[Route], safety: Safety
) -> Iterator[_Moves]:
    pieces, targets, _, drops = moves
    hazard = risk.hazard
    if not royal:
        yield from _with_no_royal_guarded(state, hazard, moves)
        return
    square = royal.bit_length() - 1
    routes = all_routes(state, square) if state.blocked[1 - state.side] else routes
    if hazard.within is None:
        if hazard.exposes and not is_sheltered(state, hazard, routes):
            yield moves
            return
        yield from _unsafe(pieces, targets, drops, safety)
        if hazard.exposes:
            yield pieces & royal, 0, targets, ()
        return

    origins, near, _ = places_near(state, hazard, fragile_squares(state, risk, square, routes))
    others = pieces & ~royal
    for some, onto, kinds in ((others & origins, targets, ()), (others, targets & near, drops)):
        if onto and hazard.exposes:
            yield some, onto, 0, kinds
        elif onto:
            yield from _unsafe(some, onto, kinds, safety)
    if pieces & royal:
        targets &= -1 if hazard.exposes else ~safety[2]
        if targets and hazard.within[1] < 0:
            targets = _royal_targets_near_routes(state, risk, royal, targets)
        if targets:
            yield royal, 0, targets, ()


def _with_no_royal_guarded(state: State, hazard: Hazard, moves: _Moves) -> Iterator[_Moves]:
    if not state.cuts.fast.ignores_check:
        may_have_royal = hazard.removes or state.royals(state.side)
        may_have_royal = may_have_royal or state.cuts.found.royals_may_appear
        if hazard.exposes and (may_have_royal or not state.rules.declared.may_give_check):
            yield moves
    elif hazard.removes and not hazard.only_removes_enemies:
        pieces, targets, _, drops = moves
        royals = state.royals(state.side)
        origins, near, _ = places_near(state, hazard, [royals])
        yield pieces & (origins | royals), targets, targets, ()
        yield pieces, targets & near, targets & near, drops


def _royal_targets_near_routes(state: State, risk: Risk, royal: int, targets: int) -> int:
    piece = state.squares[royal.bit_length() - 1]
    if not piece.is_simple:
        return targets
    if not (reached := piece.moves(state, targets) & targets & ~state.boards[state.side]):
        return 0
    near = (
        s
        for s in squares_of(reached)
        if places_near(state, risk.hazard, fragile_squares(state, risk, s, all_routes(state, s)))[0]
        & royal
    )
    return bitboard_of(near)
