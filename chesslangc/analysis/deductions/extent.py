"""How far from a move, or from what was chosen, a rule can change the board."""

from collections.abc import Iterable

from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.model.access import OFF_THE_BOARD, TAKES_AWAY, Write
from chesslangc.analysis.model.game import TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import OPPONENT, PLAYER, Kind, Step, Term, walk_steps

# Distances from the origin, the target and the choices. A distance of -1 takes in no square.
Extent = tuple[int, int, int]

_NOWHERE, _ORIGIN, _TARGET, _CHOSEN = (-1, -1, -1), (0, -1, -1), (-1, 0, -1), (-1, -1, 0)
_OF_THE_MOVE = {"origin": _ORIGIN, "target": _TARGET, "piece": _TARGET, "captured": _TARGET}
_SAME_SQUARES = (Op.BIT, Op.PIECE_AT, Op.PIECES_ON, Op.PLAYABLE, Op.FIRST, Op.SQUARES_IN, Op.SIFTED)
# By an action, the arguments that say where it acts.
_PLACES = {
    StepOp.REMOVE: (0,),
    StepOp.CAPTURE: (0,),
    StepOp.REMOVE_ALL: (0,),
    StepOp.CREATE: (1,),
    StepOp.MARK: (0,),
    StepOp.UNMARK: (0,),
    StepOp.MOVE: (0, 1),
    StepOp.SWAP: (0, 1),
    StepOp.TRANSFORM: (0,),
    StepOp.SET_OWNER: (0,),
}


def extent_of(trigger: TriggerModel) -> Extent | None:
    """None if there is no bound. The piece that has moved is taken to stand on its target."""
    sources, moves_pieces = _sources(trigger), Write.MOVES in trigger.writes
    known = {each.variable: _CHOSEN for each in trigger.choices if each.kind in ("square", "piece")}

    def extent(term: Term) -> Extent | None:
        if term.op is Op.VARIABLE:
            return extent(sources[term]) if term in sources else known.get(term)
        if term.op is Op.EVENT and not term.args:
            is_replaced = term.value == "captured" and Write.CAPTURES in trigger.writes
            return None if is_replaced else _OF_THE_MOVE.get(term.value)
        is_where_it_was = term.op is Op.MEMBER and term.value == "pos" and not moves_pieces
        if term.op in _SAME_SQUARES or is_where_it_was:
            return extent(term.args[0]) if term.args else None
        if term.op in (Op.FILTER, Op.SQUARES_WHERE):
            return extent(term.args[1])
        if term.op is Op.INTERSECT:
            return min(filter(None, map(extent, term.args)), key=max, default=None)
        if term.op in (Op.UNION, Op.LIST):
            return _widest(map(extent, term.args))
        if term.op is Op.AROUND:
            return _widened(extent(term.args[0]), 1)
        if term.op is Op.RADIUS and term.args[0].op is Op.CONSTANT and not term.args[0].nullable:
            return _widened(extent(term.args[1]), max(int(term.args[0].value), 0))
        return None

    changes = [step for step in walk_steps(trigger.steps) if step.op.writes & ~OFF_THE_BOARD]
    if not changes or any(step.op not in _PLACES for step in changes):
        return None
    return _widest(extent(step.args[index]) for step in changes for index in _PLACES[step.op])


def spares_friends(trigger: TriggerModel) -> bool:
    """Whether it removes pieces, and only the opponent's."""
    sources = _sources(trigger) | {each.variable: each.options for each in trigger.choices}

    def is_enemy(term: Term) -> bool:
        if term.op is Op.VARIABLE:
            return term in sources and is_enemy(sources[term])
        if term.op is Op.FILTER:
            return is_enemy(term.args[1])
        if term.op in (Op.INTERSECT, Op.PIECES_ON, Op.FIRST, Op.SIFTED):
            return any(map(is_enemy, term.args))
        if term.op is Op.COMPLEMENT:
            return term.args[0].op is Op.ARMY and term.args[0].args == (PLAYER,)
        return term.op is Op.ARMY and term.args[0] == OPPONENT

    removals = [step for step in walk_steps(trigger.steps) if step.op.writes & TAKES_AWAY]
    return bool(removals) and all(
        step.op in (StepOp.REMOVE, StepOp.REMOVE_ALL, StepOp.CAPTURE) and is_enemy(step.args[0])
        for step in removals
    )


def places_only_friends(trigger: TriggerModel) -> bool:
    """Whether it creates or moves pieces, and only new ones of the player's, or `piece`."""
    steps = [s for s in walk_steps(trigger.steps) if s.op.writes & (Write.CREATES | Write.MOVES)]
    return bool(steps) and all(
        (step.op is StepOp.CREATE and step.args[2] == PLAYER)
        or (step.op is StepOp.MOVE and is_own(step.args[0], "piece"))
        for step in steps
    )


def _sources(trigger: TriggerModel) -> dict[Term, Term]:
    """For each variable that can only be on the squares of some term, that term."""
    return dict(trigger.loops) | {
        s.args[0]: s.args[1] for s in walk_steps(trigger.steps) if _binds(s)
    }


def _binds(step: Step) -> bool:
    return step.op in (StepOp.FOR, StepOp.LET) and step.args[0].kind in (Kind.SQUARE, Kind.PIECE)


def _widest(extents: Iterable[Extent | None]) -> Extent | None:
    origin, target, chosen = _NOWHERE
    for each in extents:
        if each is None:
            return None
        origin, target, chosen = max(origin, each[0]), max(target, each[1]), max(chosen, each[2])
    return origin, target, chosen


def _widened(extent: Extent | None, radius: int) -> Extent | None:
    if extent is None:
        return None
    origin, target, chosen = (each if each < 0 else each + radius for each in extent)
    return origin, target, chosen
