"""How far from a move, or from what was chosen, a rule can change the board."""

from collections.abc import Iterable

from chesslangc.analysis.model.access import OFF_THE_BOARD, Write
from chesslangc.analysis.model.game import TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import Kind, Step, Term, walk_steps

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
    sources, moves_pieces = sources_of(trigger), Write.MOVES in trigger.writes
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


def sources_of(trigger: TriggerModel) -> dict[Term, Term]:
    """For each variable that can only be on the squares of some term, that term."""
    bound = {s.args[0]: s.args[1] for s in walk_steps(trigger.steps) if _binds(s)}
    # A question's subjects are listed early, and other answers may change them before it is asked.
    return bound if trigger.is_question else dict(trigger.loops) | bound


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
