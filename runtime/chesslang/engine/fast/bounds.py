"""Judges moves by a rule a piece at a time, where its facts allow."""

from collections.abc import Callable
from itertools import chain, filterfalse, groupby
from operator import attrgetter

from chesslang.board.moves import Move
from chesslang.engine.moves.steps import describe
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import MoveRule
from chesslang.events import Event
from chesslang.sides import SIDES

_GROUP = attrgetter("group")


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
    for group, run in groupby(moves, _GROUP):
        if group is None:
            unsure += run
            continue
        if group in known:
            pass
        elif isinstance(group, str):
            event.piece, event.origin, event.mover, event.first_move = None, None, group, False
            known[group] = bounds(state, event)
        else:
            event.piece = piece = squares[group]
            event.origin, event.mover, event.first_move = group, piece.type, not piece.moved
            if piece.takes_afar and rule.reads_captured:
                known[group] = _bounds_of_taker(state, bounds, event)
            else:
                known[group] = bounds(state, event)
        may_match, matches = known[group]
        if matches == -1:
            sure += run
        elif may_match:
            for move in run:
                if may_match >> move.to_square & 1:
                    (sure if matches >> move.to_square & 1 else unsure).append(move)
    return sure, unsure


def _bounds_of_taker(
    state: State, bounds: Callable[[State, Event], tuple[int, int]], event: Event
) -> tuple[int, int]:
    """Bounds take the victim to be on the target, so they say nothing of a `takes` line's."""
    may_match, matches = bounds(state, event)
    unknown = event.piece.taking_targets()
    return may_match | unknown, matches & ~unknown


def may_carry(state: State, moves: list[Move]) -> list[Move]:
    found: list[Move] = []
    for action in state.rules.riders:
        if action.rides_on is None:
            return moves
        found += chain(*sorted_by_bounds(state, action.rides_on, moves))
    return [*dict.fromkeys(found)]


def unrestricted(state: State, moves: list[Move]) -> list[Move]:
    for rule in state.rules.declared.restrict:
        sure, unsure = sorted_by_bounds(state, rule, moves)
        sure += [m for m in unsure if rule.before is None or rule.before(state, describe(state, m))]
        if barred := set(sure):
            moves = [*filterfalse(barred.__contains__, moves)]
    return moves
