"""Turns tests of each square or piece into bitboards, which answer for all of them at once."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import reduce

from chesslangc.analysis.checking.conversions import area, is_type_name, member, without_square_name
from chesslangc.analysis.checking.masks import EVERYONE, both, occupant_of, union
from chesslangc.analysis.model.access import Read
from chesslangc.analysis.model.failure import NumericFields, may_fail
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import (
    Kind,
    Term,
    conjuncts,
    constant,
    factors,
    is_random,
    joined,
    negation,
    reads_of,
    sign_of,
    walk,
)
from chesslangc.analysis.simplifying.tables import fits_a_table, inputs_of, table_of

_RUNS_RULES = Read.ATTACKS | Read.LEGAL_MOVES | Read.DICE
# The comparisons of a count that hold if there are some, and those that hold if there are none.
_SOME, _NONE = ((">", 0), (">=", 1), ("!=", 0)), (("==", 0), ("<", 1), ("<=", 0))


@dataclass(frozen=True)
class Selectors:
    game: GameModel
    numeric: NumericFields

    def simplified(self, term: Term) -> Term:
        if not term.args:
            return term
        term = replace(term, args=tuple(map(self.simplified, term.args)))
        first = term.args[0]
        if term.op in (Op.FILTER, Op.SQUARES_WHERE):
            return self._selector(term)
        if first.op is Op.COUNT and (test := self._whether_any(term)):
            return replace(test, span=term.span)
        if term.op is Op.SQUARES_IN and (mask := listed_squares(first)):
            return replace(mask, kind=term.kind)
        if first.op is Op.PIECES_ON and term.op in (Op.ANY, Op.TRUTHY, Op.COUNT, Op.SQUARES_IN):
            (group,) = first.args
            group = group if group.kind is Kind.GROUP else both(EVERYONE, group)
            if term.op is Op.SQUARES_IN:
                return replace(group, kind=term.kind)
            return replace(term, op=Op.TRUTHY if term.op is Op.ANY else term.op, args=(group,))
        return term

    def _whether_any(self, comparison: Term) -> Term | None:
        """The same test with no count, if it asks only whether there are any."""
        if (
            comparison.op.family is not Family.COMPARISON
            or comparison.args[1].op is not Op.CONSTANT
        ):
            return None
        (counted,), limit = comparison.args[0].args, comparison.args[1].value
        if counted.kind is Kind.GROUP:
            test = Term(Op.TRUTHY, Kind.TRUTH, (counted,))
        elif counted.op is Op.FILTER and not (
            may_fail(counted.args[2], self.numeric) or is_random(counted)
        ):
            test = Term(Op.ANY, Kind.TRUTH, (counted,))
        else:
            return None
        asked = (sign_of(comparison), limit) if type(limit) is int else None
        return test if asked in _SOME else negation(test) if asked in _NONE else None

    def _selector(self, term: Term) -> Term:
        candidate, listed, condition = term.args
        if not is_listing(listed) or (term.op is Op.FILTER and listed.op is Op.PLAYABLE):
            return term
        listed, rest = self.narrowed_listing(candidate, listed, condition)
        if rest:
            return replace(term, args=(candidate, listed, joined(Op.AND, rest)))
        found = listed if term.op is Op.FILTER else listed.args[0]
        return replace(found, kind=term.kind, span=term.span)

    def narrowed_listing(
        self,
        candidate: Term,
        listed: Term,
        condition: Term,
        is_steady: Callable[[Term], bool] = lambda part: True,
    ) -> tuple[Term, list[Term]]:
        (among,) = listed.args
        if listed.op is Op.PIECES_ON and among.kind is not Kind.GROUP:
            among = both(EVERYONE, among)
        elif listed.op is Op.PLAYABLE and self.game.holes:
            among = both(among, self.all_squares)
        among, rest = self.narrowed(candidate, among, condition, is_steady)
        return replace(listed, args=(among,)), rest

    def narrowed(
        self,
        candidate: Term,
        among: Term,
        condition: Term,
        is_steady: Callable[[Term], bool] = lambda part: True,
    ) -> tuple[Term, list[Term]]:
        """Folds into `among` the parts of a condition that a bitboard can say. The rest remain.

        A part that can fail is still asked only of those that have passed the parts before it.
        """
        if is_random(condition):
            return among, [condition]
        rest: list[Term] = []
        fixed: list[Term] = []
        for part in conjuncts(condition):
            is_sure = not may_fail(part, self.numeric)
            if not is_steady(part):
                rest.append(part)
            elif is_sure and (mask := self.mask(candidate, part, may_sift=False)):
                among = among if mask in factors(among) else both(among, mask)
            elif (is_sure or not rest) and _sifted(candidate, among, [*fixed, part]):
                fixed.append(part)
            elif is_sure and (mask := self.mask(candidate, part)):
                among = both(among, mask)
            else:
                rest.append(part)
        return (fixed and _sifted(candidate, among, fixed)) or among, rest

    @property
    def all_squares(self) -> Term:
        return area(self.game.board.everywhere & ~self.game.holes, "all squares")

    def mask(self, candidate: Term, test: Term, *, may_sift: bool = True) -> Term | None:
        """The squares where a test that cannot fail holds. It may take in some off the board."""
        if test.op in (Op.NOT, Op.AND, Op.OR):
            if not (may_sift and _sifted(candidate, self.all_squares, [test])):
                parts = [self.mask(candidate, arg, may_sift=may_sift) for arg in test.args]
                masks = [each for each in parts if each]
                if len(masks) < len(parts):
                    return None
                if test.op is Op.NOT:
                    return complement(masks[0])
                return reduce(both, masks) if test.op is Op.AND else union(masks)
        elif (mask := self._plain_mask(candidate, test)) and candidate not in walk(mask):
            return None if reads_of(mask) & _RUNS_RULES else mask
        return _sifted(candidate, self.all_squares, [test]) if may_sift else None

    def _plain_mask(self, candidate: Term, test: Term) -> Term | None:
        piece = candidate if candidate.kind is Kind.PIECE else occupant_of(candidate)
        op, args, square = test.op, test.args, _square_of(candidate)
        if op in (Op.UNEQUAL, Op.IS_NULL):
            opposite = replace(test, op=Op.EQUAL if op is Op.UNEQUAL else Op.EXISTS)
            return (mask := self._plain_mask(candidate, opposite)) and complement(mask)
        if op is Op.EXISTS and args[0] == piece:
            return EVERYONE
        if op is Op.WITHIN and args[0] == square:
            return args[1]
        if op is Op.TRUTHY and (around := Term(Op.AROUND, Kind.AREA, (square,))) in factors(
            args[0]
        ):
            others = [each for each in factors(args[0]) if each != around]
            return Term(Op.AROUND_ANY, Kind.AREA, (reduce(both, others),)) if others else None
        if op is Op.HAS_MARK and args[0] == square:
            return Term(Op.MARKED, Kind.AREA, args[1:])
        if op is Op.HAS_TRAIT and args[0] == piece:
            return of_types([p.name for p in self.game.pieces if test.value in p.traits])
        if op is Op.IN and args[0] == member(piece, "type", Kind.TYPE) and args[1].op is Op.LIST:
            is_known = all(map(is_type_name, args[1].args))
            return of_types([each.value for each in args[1].args]) if is_known else None
        if op is Op.EQUAL:
            return _equal(piece, square, *args) or _equal(piece, square, *args[::-1])
        if op is Op.ORDERED and test.value in ("<", "<=") and type(args[1].value) is int:
            if args[1].op is Op.CONSTANT and (centre := _centre(square, args[0])):
                radius = args[1].value - (test.value == "<")
                disc = Term(Op.RADIUS, Kind.AREA, (constant(radius, Kind.NUMBER), centre))
                return disc if radius >= 0 else None
        return None


def listed_squares(items: Term) -> Term | None:
    """The bitboard of a list that is written out and holds only squares."""
    squares = [without_square_name(each) for each in items.args]
    if (
        items.op is not Op.LIST
        or not squares
        or any(each.kind is not Kind.SQUARE for each in squares)
    ):
        return None
    return (
        None if is_random(items) else union([Term(Op.BIT, Kind.AREA, (each,)) for each in squares])
    )


def is_listing(term: Term) -> bool:
    """Whether it lists the pieces or the squares of a bitboard."""
    return term.op in (Op.PIECES_ON, Op.PLAYABLE) and len(term.args) == 1


def complement(mask: Term) -> Term:
    return mask.args[0] if mask.op is Op.COMPLEMENT else Term(Op.COMPLEMENT, Kind.AREA, (mask,))


def of_types(names: list[str]) -> Term:
    classes = (Term(Op.CLASS, Kind.TYPE, value=name) for name in names)
    groups = [Term(Op.EVERY, Kind.GROUP, (each,)) for each in classes]
    return union(groups) if groups else constant(0, Kind.AREA)


def _square_of(candidate: Term) -> Term:
    return member(candidate, "pos", Kind.SQUARE) if candidate.kind is Kind.PIECE else candidate


def _equal(piece: Term, square: Term, subject: Term, other: Term) -> Term | None:
    if subject == member(piece, "owner", Kind.SIDE) and other.kind is Kind.SIDE:
        return None if other.nullable and piece.nullable else Term(Op.ARMY, Kind.GROUP, (other,))
    if subject == member(piece, "type", Kind.TYPE) and is_type_name(other):
        return of_types([other.value])
    if subject == member(piece, "type", Kind.TYPE) and _is_type_of_a_piece(other):
        return Term(Op.EVERY, Kind.GROUP, other.args)  # A piece has the `kind` of its class.
    if subject == square and other.kind is Kind.SQUARE:
        return Term(Op.BIT, Kind.AREA, (other,))
    if subject == piece and not piece.nullable and other.kind is Kind.PIECE:
        return Term(Op.SQUARES_IN, Kind.GROUP, (other,))
    if other == constant(1, Kind.NUMBER) and (centre := _centre(square, subject)):
        return Term(Op.AROUND, Kind.AREA, (centre,))
    return None


def _is_type_of_a_piece(term: Term) -> bool:
    return term.op is Op.MEMBER and term.value == "type" and not term.nullable


def _centre(square: Term, distance: Term) -> Term | None:
    """What a `distance` measures this square from."""
    if distance.op is not Op.DISTANCE or square not in distance.args:
        return None
    return distance.args[distance.args[0] == square]


def _sifted(candidate: Term, among: Term, tests: list[Term]) -> Term | None:
    """Those of `among` that pass tests which look only at where the candidate is."""
    square, test = _square_of(candidate), joined(Op.AND, tests)
    inputs = inputs_of(test)
    if inputs is None or square not in inputs or not fits_a_table(inputs):
        return None
    others = [each for each in inputs if each != square]
    if candidate in walk(*others):
        return None
    return Term(Op.SIFTED, among.kind, (among, *others), table_of(test, [square, *others]))
