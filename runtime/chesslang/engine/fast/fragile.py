"""Finds the squares where a hazard could touch the safety of a royal."""

from functools import reduce
from operator import or_

from chesslang.board.routes import Route
from chesslang.engine.fast.attacks import routes_at
from chesslang.engine.fast.plan import Risk
from chesslang.engine.position.state import State
from chesslang.engine.rules.hazards import Hazard


def all_routes(state: State, square: int) -> list[Route]:
    """Those that marks block are among them, since a hazard may lift a mark."""
    return routes_at(state, 1 - state.side, square, even_if_blocked=True)


def is_sheltered(state: State, hazard: Hazard, routes: list[Route]) -> bool:
    enemies = state.boards[1 - state.side]
    is_told_by_routes = hazard.only_removes_enemies and not state.cuts.fast.taker_kinds
    return is_told_by_routes and not any(route.span & enemies for route in routes)


def fragile_squares(
    state: State, risk: Risk, square: int, routes: list[Route], *, after_the_move: bool = False
) -> list[int]:
    """Sets of squares where a hazard could touch the safety of a royal on this one."""
    if risk.hazard.only_unmarks:
        blocked = state.blocked[1 - state.side]
        return [(route.span | route.bit) & blocked for route in routes]
    occupied = state.boards[0] | state.boards[1]
    staying = occupied if after_the_move else state.boards[1 - state.side]
    fragile = [weak_points(route, occupied, staying) for route in routes]
    fragile.append(1 << square)
    if risk.hazard.removes:
        fragile.append(state.royals(1 - state.side))
    if risk.creates and state.cuts.fast.taker_kinds:
        fragile.append(state.rules.board.everywhere)
    elif risk.creates:
        fragile.append(state.cuts.fast.tables.origins[1 - state.side, risk.creates, square])
    return fragile


def weak_points(route: Route, occupied: int, staying: int) -> int:
    """A route is shut while any piece is left on it. The mover may be one that is not `staying`."""
    shields = 0 if route.screens else route.empty & occupied
    if firm := shields & staying:
        return firm & -firm
    if others := shields & shields - 1:
        return shields ^ others | others & -others
    return route.span | route.line


def places_near(state: State, hazard: Hazard, fragile: list[int]) -> tuple[int, int, int]:
    """The origins, the targets and the choices from which a hazard can reach these squares."""
    if hazard.within is None:
        return -1, -1, -1
    whole = reduce(or_, fragile, 0)
    near, spread = [0, 0, 0], state.rules.board.spread
    for index, radius in enumerate(hazard.within):
        if radius == 0:
            near[index] = whole
        for squares in fragile if radius > 0 else ():  # Each of them is a key that comes again.
            near[index] |= spread[radius, squares]
    return near[0], near[1], near[2]
