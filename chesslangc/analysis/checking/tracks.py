"""Folds what is fixed in a `where` into the pattern itself, so that tables can hold it."""

from functools import lru_cache, reduce
from itertools import chain, islice
from operator import and_, or_

from chesslang.board.directions import Offset
from chesslang.board.geometry import Area, Geometry, bitboard_of
from chesslang.board.patterns import ANYWHERE, Leg, Shape, Way, shapes_of, trace_shapes
from chesslang.board.space import Space
from chesslang.values import COMPARISONS
from chesslangc.analysis.checking.masks import union
from chesslangc.analysis.checking.movement import Path, Where
from chesslangc.analysis.model.game import Track
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import (
    FALSE,
    PLAYER,
    TRUE,
    Kind,
    Term,
    conjuncts,
    joined,
    sign_of,
    substitute,
    walk,
)

MOST_SHAPES = 50_000


def size_of(paths: list[Path], board: Geometry) -> int:
    """Their shapes and the terms of their conditions, counted only until there are too many."""
    shapes = (s for path in paths for s in trace_shapes(path.legs, 0, board.space))
    terms = (term for path in paths for term in walk(*path.terms))
    return sum(1 for _ in islice(chain(shapes, terms), MOST_SHAPES + 1))


@lru_cache(maxsize=1024)
def _shapes(legs: tuple[Leg, ...], side: int, space: Space) -> list[Shape]:
    return shapes_of(legs, side, space)


def shapes(way: Way, side: int, board: Geometry) -> list[Shape]:
    return _shapes(way.legs, side, board.space)


def ends(way: Way, side: int, board: Geometry) -> set[Offset]:
    return {shape.stops[-1] for shape in shapes(way, side, board)}


def tracks_onto(occupant: str, paths: list[Path], board: Geometry, *, phases: bool) -> list[Track]:
    """The paths that can end on a square that is `empty`, or holds an `enemy` or a `friend`."""
    found = (_track(occupant, path, board, phases) for path in paths)
    return list(dict.fromkeys(track for track in found if track))


def _track(occupant: str, path: Path, board: Geometry, phases: bool) -> Track | None:
    legs = [leg._replace(clear=False) if phases else leg for leg in path.legs]
    areas = {"origin": ANYWHERE, "target": ANYWHERE}
    guards: list[Term] = []
    tests: list[Term] = []
    for where in path.wheres:
        for term in conjuncts(_settled(where, occupant, path)):
            span = range(where.first, where.last + 1)
            if term == FALSE or (term.op is Op.CLEAR and any(legs[i].mode == "hop" for i in span)):
                return None
            if term.op is Op.CLEAR:
                legs = [
                    leg._replace(clear=True) if i in span else leg for i, leg in enumerate(legs)
                ]
            elif not _narrow(areas, term, board):
                (tests if depends_on_route(term) else guards).append(term)
    passing = None
    for index, leg in enumerate(legs):
        if leg.clear and leg.mode != "hop" and (passed := _passable(path, index, index)):
            legs[index] = leg._replace(clear=False)
            if len(legs) == 1:
                (passing,) = passed
            else:
                tests.insert(0, Term(Op.CLEAR, Kind.TRUTH, passed, (index, index)))
    way = Way(tuple(legs), areas["origin"], areas["target"])
    guard, test = (joined(Op.AND, each) if each else None for each in (guards, tests))
    return Track(way, guard, test, passing)


def _passable(path: Path, first: int, last: int) -> tuple[Term, ...]:
    """The one term for the pieces that all these legs may pass, if they may pass any."""
    masks = [each.term for each in path.throughs if each.first <= first and last <= each.last]
    return (union(masks),) if masks else ()


def _settled(where: Where, occupant: str, path: Path) -> Term:
    """Where one leg leads into another, the square is empty, and it is that leg's `target`."""
    is_final, legs = where.last == len(path.legs) - 1, (where.first, where.last)

    def settle(term: Term) -> Term | None:
        if term.op is Op.OCCUPANT:
            return TRUE if term.value == (occupant if is_final else "empty") else FALSE
        if term.op is Op.CLEAR:
            return Term(Op.CLEAR, Kind.TRUTH, _passable(path, *legs), legs)
        if is_own(term, "target") and not is_final:
            return Term(Op.STOP, Kind.SQUARE, value=where.last)
        return None

    return substitute(where.term, settle)


def is_own(term: Term, name: str) -> bool:
    return term.op is Op.EVENT and term.value == name and not term.args


def needs_route(*terms: Term | None) -> bool:
    """Whether it is not enough to know where a move starts and ends."""
    return any(part.op in (Op.CLEAR, Op.STOP) for part in walk(*terms))


def depends_on_route(term: Term) -> bool:
    return any(part.op in (Op.CLEAR, Op.STOP) or is_own(part, "target") for part in walk(term))


def _narrow(areas: dict[str, Area], term: Term, board: Geometry) -> bool:
    for name, (white, black) in areas.items():
        if fixed := fixed_area(term, name, board):
            areas[name] = white & fixed[0], black & fixed[1]
            return True
    return False


def fixed_area(term: Term, name: str, board: Geometry) -> Area | None:
    """Where `term` holds, if it asks only whether the square called `name` is in fixed places."""
    if term.op is Op.WITHIN and is_own(term.args[0], name):
        squares = term.args[1]
        if squares.op is Op.AREA:
            return squares.value[0], squares.value[0]
        if squares.op is Op.OWN_AREA and squares.args[0] == PLAYER:
            return squares.value[0], board.mirrored(squares.value[0])
    if term.op.family is Family.COMPARISON:
        return _compared_area(term, name, board)
    if term.op not in (Op.NOT, Op.AND, Op.OR):
        return None
    parts = [part for arg in term.args if (part := fixed_area(arg, name, board))]
    if len(parts) < len(term.args):
        return None
    if term.op is Op.NOT:
        return board.everywhere ^ parts[0][0], board.everywhere ^ parts[0][1]
    white, black = (
        reduce(and_ if term.op is Op.AND else or_, sides) for sides in zip(*parts, strict=True)
    )
    return white, black


def _compared_area(term: Term, name: str, board: Geometry) -> Area | None:
    """The same, for its `file` or `rank` against a number."""
    coordinate, number = term.args
    is_coordinate = coordinate.op is Op.MEMBER and coordinate.value in ("file", "rank")
    is_fixed = number.op is Op.CONSTANT and number.kind is Kind.NUMBER
    if not (is_coordinate and is_own(coordinate.args[0], name) and is_fixed):
        return None
    holds = COMPARISONS[sign_of(term)]
    read = getattr(board, coordinate.value)
    squares = bitboard_of(s for s in range(board.size) if holds(read(s), number.value))
    return squares, squares
