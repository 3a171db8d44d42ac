"""Whose pieces a rule's actions can affect, and of which types."""

from collections.abc import Iterator
from functools import reduce
from itertools import product

from chesslangc.analysis.checking.conversions import is_type_name
from chesslangc.analysis.checking.masks import occupant_of
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.extent import sources_of
from chesslangc.analysis.model.access import PLACES, TAKES_AWAY, Write
from chesslangc.analysis.model.game import PieceModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    OPPONENT,
    PLAYER,
    Kind,
    Step,
    Steps,
    Term,
    negation,
    walk,
)

# Each member is an owner, which is `PLAYER` or `OPPONENT`, and the name of a type.
Sorts = frozenset[tuple[Term, str]]
# The sorts of piece that may pass a test or lie in a bitboard, and those that are sure to.
_Bounds = tuple[Sorts, Sorts]

_NONE: Sorts = frozenset()
_SAME_PIECES = (Op.PIECE_AT, Op.PIECES_ON, Op.PLAYABLE, Op.FIRST, Op.SIFTED)
# By an action, how many of its first arguments are pieces that it removes, moves or changes.
_OBJECTS = {
    **dict.fromkeys((StepOp.REMOVE, StepOp.REMOVE_ALL, StepOp.CAPTURE, StepOp.MOVE), 1),
    **dict.fromkeys((StepOp.TRANSFORM, StepOp.SET_OWNER), 1),
    StepOp.SWAP: 2,
}
_DISTURBS = TAKES_AWAY | Write.MOVES | Write.RECASTS


class Affected:
    """Pieces are taken as they were when the rule began, and `piece` as the player's."""

    def __init__(self, trigger: TriggerModel, pieces: list[PieceModel]) -> None:
        self._pieces, self._writes = pieces, trigger.writes
        self._all = frozenset(product((PLAYER, OPPONENT), (each.name for each in pieces)))
        self._sources = sources_of(trigger) | {e.variable: e.options for e in trigger.choices}
        self._steps = list(self._with_objects(trigger.steps, (trigger.when,)))

    @property
    def spares_friends(self) -> bool:
        only_removes = self._writes & TAKES_AWAY and not self._writes & PLACES
        return bool(only_removes) and not self._objects(TAKES_AWAY) & self._of(PLAYER)

    @property
    def spares_royals(self) -> bool:
        disturbed = self._objects(_DISTURBS)
        return bool(self._writes & _DISTURBS) and not disturbed & self._with_trait("royal")

    @property
    def places_only_friends(self) -> bool:
        creations = (step for step, _ in self._steps if Write.CREATES in step.op.writes)
        return (
            bool(self._writes & (Write.CREATES | Write.MOVES))
            and all(step.op is StepOp.CREATE and step.args[2] == PLAYER for step in creations)
            and not self._objects(Write.MOVES) & self._of(OPPONENT)
        )

    @property
    def recasts_for_player(self) -> bool:
        return Write.RECASTS in self._writes and all(
            step.args[1] == PLAYER if step.op is StepOp.SET_OWNER else objects <= self._of(PLAYER)
            for step, objects in self._steps
            if Write.RECASTS in step.op.writes
        )

    def types_passing(self, test: Term, name: str) -> frozenset[str] | None:
        """The types that the event's `name` may have if a test holds, unless that is any."""
        piece = next((term for term in walk(test) if is_own(term, name)), None)
        types = frozenset(each for _, each in self._bounds(test, piece)[0]) if piece else None
        return types if types and len(types) < len(self._pieces) else None

    def _objects(self, writes: Write) -> Sorts:
        return _NONE.union(*(objects for step, objects in self._steps if step.op.writes & writes))

    def _with_objects(self, steps: Steps, known: tuple[Term, ...]) -> Iterator[tuple[Step, Sorts]]:
        """`known` are the conditions under which these steps run."""
        for step in steps:
            objects = (self._sorts(arg, known) for arg in step.args[: _OBJECTS.get(step.op, 0)])
            yield step, _NONE.union(*objects) if step.op in _OBJECTS else self._all
            tests = step.args if step.op is StepOp.IF else ()
            for index, body in enumerate(step.bodies):
                more = *map(negation, tests[:index]), *tests[index : index + 1]
                yield from self._with_objects(body, known + more)

    def _sorts(self, term: Term, known: tuple[Term, ...]) -> Sorts:
        """What a piece may be, or what may be in a list, in a bitboard or on a square."""
        if term.op in _SAME_PIECES and term.args:
            return self._sorts(term.args[0], known)
        if term.op in (Op.FILTER, Op.SQUARES_WHERE):
            candidate, listed, test = term.args
            return self._sorts(listed, known) & self._bounds(test, _piece_of(candidate))[0]
        if term.op not in (Op.VARIABLE, Op.EVENT):
            return self._bounds(term, None)[0]
        found = self._of(PLAYER) if is_own(term, "piece") else self._all
        if term in self._sources:
            found = self._sorts(self._sources[term], known)
        return found.intersection(*(self._bounds(test, _piece_of(term))[0] for test in known))

    def _bounds(self, term: Term, piece: Term | None) -> _Bounds:
        """For a test of `piece`, or for a bitboard if there is none."""
        op, args = term.op, term.args
        meet, join = (Op.AND, Op.OR) if piece else (Op.INTERSECT, Op.UNION)
        if op is (Op.NOT if piece else Op.COMPLEMENT):
            may, sure = self._bounds(args[0], piece)
            return self._all - sure, self._all - may
        if op in (meet, join):
            combine = Sorts.intersection if op is meet else Sorts.union
            mays, sures = zip(*(self._bounds(arg, piece) for arg in args), strict=True)
            return reduce(combine, mays), reduce(combine, sures)
        if op is Op.SIFTED and not piece:
            return self._bounds(args[0], None)[0], _NONE
        exact = self._passing(term, piece) if piece else self._lying_in(term)
        return (self._all, _NONE) if exact is None else (exact, exact)

    def _lying_in(self, mask: Term) -> Sorts | None:
        if mask.op not in (Op.ARMY, Op.EVERY):
            return None
        parts = [self._named(arg) for arg in mask.args]
        return None if None in parts else self._all.intersection(*(e or _NONE for e in parts))

    def _passing(self, test: Term, piece: Term) -> Sorts | None:
        if test.op is Op.HAS_TRAIT and test.args[0] == piece:
            return self._with_trait(test.value)
        if test.op not in (Op.EQUAL, Op.UNEQUAL, Op.IN):
            return None
        subject, other = test.args
        if subject.op is not Op.MEMBER or subject.value not in ("type", "owner"):
            return None
        if subject.args[0] != piece or (test.op is Op.IN) != (other.op is Op.LIST):
            return None
        parts = [self._named(each) for each in (other.args if test.op is Op.IN else [other])]
        if None in parts:
            return None
        found = _NONE.union(*filter(None, parts))
        return self._all - found if test.op is Op.UNEQUAL else found

    def _named(self, term: Term) -> Sorts | None:
        if term.op is Op.CLASS or is_type_name(term):
            return frozenset(each for each in self._all if each[1] == term.value)
        return self._of(term) if term in (PLAYER, OPPONENT) else None

    def _of(self, owner: Term) -> Sorts:
        return frozenset(each for each in self._all if each[0] == owner)

    def _with_trait(self, trait: str) -> Sorts:
        names = {each.name for each in self._pieces if trait in each.traits}
        return frozenset(each for each in self._all if each[1] in names)


def _piece_of(name: Term) -> Term:
    return occupant_of(name) if name.kind is Kind.SQUARE else name
