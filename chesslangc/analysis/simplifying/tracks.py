"""Moves as much of a pattern's `where` as it can out of the loop over its targets."""

from dataclasses import replace

from chesslangc.analysis.checking.conversions import member
from chesslangc.analysis.checking.scope import route_names
from chesslangc.analysis.checking.tracks import depends_on_route, needs_route
from chesslangc.analysis.model.failure import may_fail
from chesslangc.analysis.model.game import Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import (
    IN_REACH,
    MOVERS,
    PLAYER,
    Kind,
    Term,
    conjuncts,
    is_random,
    joined,
    substitute,
    variable,
)
from chesslangc.analysis.simplifying.selectors import Selectors
from chesslangc.analysis.simplifying.tables import inputs_of, table_of, with_inputs, with_tables

_PIECE, _ORIGIN, _TARGET = (route_names()[name] for name in ("piece", "origin", "target"))
_MOVER = variable("mover", Kind.PIECE)
# What a route of the tables knows, by the other ways to say it.
_KNOWN = {
    **{each: each for each in (_ORIGIN, _TARGET, PLAYER)},
    member(_PIECE, "pos", Kind.SQUARE): _ORIGIN,
    member(_PIECE, "owner", Kind.SIDE): PLAYER,
}


def simplified_track(selectors: Selectors, track: Track, *, by_route: bool = False) -> Track:
    """With `by_route`, each route is needed, and not only its target."""
    if track.is_fixed:
        return track
    guards, tests = (
        [selectors.simplified(part) for part in conjuncts(each)]
        for each in (track.guard, track.test)
    )
    way, targets = track.way, None
    if fixed := [part for part in guards + tests if _is_fixed(selectors, part)]:
        test = with_inputs(joined(Op.AND, fixed), _KNOWN)
        way = way._replace(test=table_of(test, [_ORIGIN, _TARGET, PLAYER]))
        guards, tests = ([part for part in each if part not in fixed] for each in (guards, tests))
    for part in tests:
        if (needed := _steady_part(part)) and not may_fail(needed, selectors.numeric):
            guards.append(Term(Op.TRUTHY, Kind.TRUTH, (needed,)))
    if tests and not (by_route or needs_route(*tests)):
        targets, tests = selectors.narrowed(_TARGET, IN_REACH, joined(Op.AND, tests))
    return replace(
        track,
        way=way,
        guard=with_tables(joined(Op.AND, guards)) if guards else None,
        test=with_tables(joined(Op.AND, tests)) if tests else None,
        targets=targets and with_tables(targets),
        passing=track.passing and with_tables(selectors.simplified(track.passing)),
    )


def unhindered(selectors: Selectors, tracks: list[Track]) -> Term | None:
    guards = {track.guard for track in tracks}
    if len(guards) != 1 or not all(replace(track, guard=None).is_fixed for track in tracks):
        return None
    if (guard := guards.pop()) is None or is_random(guard):
        return None
    names = {_PIECE: _MOVER, _ORIGIN: member(_MOVER, "pos", Kind.SQUARE)}
    test = substitute(guard, lambda term: PLAYER if _KNOWN.get(term) == PLAYER else names.get(term))
    listed = Term(
        Op.FILTER, Kind.PIECES, (_MOVER, Term(Op.PIECES_ON, Kind.PIECES, (MOVERS,)), test)
    )
    return with_tables(selectors.simplified(Term(Op.SQUARES_IN, Kind.GROUP, (listed,))))


def _is_fixed(selectors: Selectors, test: Term) -> bool:
    inputs = inputs_of(test)
    is_known = inputs is not None and all(each in _KNOWN for each in inputs)
    return is_known and not may_fail(test, selectors.numeric)


def _steady_part(test: Term) -> Term | None:
    """A group that must have a piece in it for the test to hold of any target."""
    if test.op is Op.ANY and test.args[0].args[1].op is Op.PIECES_ON:
        group = test.args[0].args[1].args[0]
    elif test.op is Op.TRUTHY and test.args[0].kind is Kind.GROUP:
        group = test.args[0]
    else:
        return None
    while depends_on_route(group):
        if group.op not in (Op.SIFTED, Op.INTERSECT):
            return None
        group = group.args[0]
    return None if group.op is Op.EVERYONE else group
