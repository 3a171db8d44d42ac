"""Picks out the choices of an action or a decision that need a trial."""

from collections.abc import Callable
from functools import partial

from chesslang.board.geometry import squares_of
from chesslang.engine.fast.fragile import all_routes, fragile_squares, is_sheltered, places_near
from chesslang.engine.position.queries import bit
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action, Question
from chesslang.events import Event


def risky_choices(state: State, rule: Action | Question) -> Callable[[Event], int] | None:
    plan, side = state.cuts.fast, state.side
    if state.rules.turn.check_at_end or (rule.facts.from_hand and holds_a_royal(state)):
        return _every_choice
    if not (state.cuts.found.royals_may_appear or state.union(state.rules.royal_kinds)):
        return None
    risk, royals = plan.risk_of_choosing[rule.run], state.royals(side)
    hazard, fragile = risk.hazard, [royals]
    if plan.ignores_check:
        if not hazard.removes or hazard.only_removes_enemies:
            return None
    elif not (plan.knows_the_threats and state.rules.declared.may_give_check):
        return _every_choice
    elif hazard.removes and not royals:
        return _every_choice  # The side may gain a royal that is attacked.
    else:
        fragile, occupied, blocked = [], state.occupied, state.blocked[1 - side]
        for square in squares_of(royals):
            routes = all_routes(state, square)
            for route in routes:
                if route.is_open(occupied, blocked):
                    return _every_choice
            if hazard.exposes and not is_sheltered(state, hazard, routes):
                fragile += fragile_squares(state, risk, square, routes, after_the_move=True)
        if not (fragile or (hazard.exposes and not royals)):
            return partial(_choices_near, side, None)
    return partial(_choices_near, side, places_near(state, hazard, fragile))


def holds_a_royal(state: State) -> bool:
    """Whether the side to move has one in hand."""
    return any(state.hands[2 * kind + state.side] for kind in state.rules.royal_kinds)


def _every_choice(_: Event) -> int:
    return -1


def _choices_near(side: int, near: tuple[int, int, int] | None, event: Event) -> int:
    piece, captured = event.piece, event.captured
    if piece and piece.side != side:
        return -1  # The facts take `piece` to be the player's.
    if near is None:
        return 0
    origins, targets, chosen = near
    if captured and (captured.royal or targets >> captured.pos & 1):
        return -1
    is_near = origins & bit(event.origin) or targets & bit(event.target)
    return -1 if is_near or (piece and targets >> piece.pos & 1) else chosen
