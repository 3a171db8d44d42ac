"""Plans move generation: which table serves which piece types."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from chesslang.board.geometry import Area, Geometry, bitboard_of, squares_of
from chesslang.board.patterns import Way
from chesslang.board.reach import Pattern, Reach, pattern
from chesslang.board.subsets import MOST_SQUARES
from chesslangc.analysis.checking.tracks import ends, fixed_area
from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.model.game import GameModel, PieceModel, Track
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import FALSE, Term

Ways = tuple[Way, ...]

_FEWEST_TO_SHIFT = (
    4  # From this many pieces a side, shifting them together beats taking each in turn.
)
_FEW_STEPS = 3


@dataclass
class Batch:
    """Moves of one type that come straight from one table."""

    piece: str
    ways: Ways
    reaches: Pattern
    onto: str  # "empty", "enemies" or "free", which is both
    is_shifted: bool


class Shift(NamedTuple):
    by: int
    clear: tuple[int, ...]  # How far before the target each square lies that must be empty.
    origins: int


@dataclass
class Plan:
    batches: list[Batch]
    one_by_one: list[str]  # Tables do not serve these types.
    promoting_from: dict[str, Area]  # From here, each other type may be about to promote.


def tables(tracks: list[Track], board: Geometry) -> list[Ways]:
    """The fixed tracks, grouped so that no two groups reach the same square."""
    groups: list[tuple[Ways, set[tuple[int, int, int]]]] = []
    for way in (track.way for track in tracks if track.is_fixed):
        ways: Ways = (way,)
        reached = {(side, *end) for side in (0, 1) for end in ends(way, side, board)}
        for group in groups[:]:
            # The sets hold the squares of both sides.
            few = len(group[1] | reached) <= 2 * MOST_SQUARES
            if group[1] & reached or (few and all(map(_is_one_leap, group[0] + ways))):
                groups.remove(group)
                ways, reached = group[0] + ways, group[1] | reached
        groups.append((ways, reached))
    return [ways for ways, reached in groups if reached]


def _untested(way: Way) -> Way:
    """It reaches at least as much. A test can be run only once it has been written."""
    return way._replace(test=None)


def _is_one_leap(way: Way) -> bool:
    return len(way.legs) == 1 and way.legs[0].mode == "step" and not way.legs[0].clear


def plan_generation(game: GameModel, facts: Facts) -> Plan:
    plan = Plan([], [], {})
    piece_counts = Counter(name for _, name in game.setup.men.values())
    for piece in map(_without_its_guard, game.pieces):
        if _needs_own_generator(piece, facts):
            plan.one_by_one.append(piece.name)
            continue
        quiet, taking = tables(piece.moves, game.board), tables(piece.captures, game.board)
        for ways in dict.fromkeys(quiet + taking):
            onto = "enemies" if ways not in quiet else "free" if ways in taking else "empty"
            reaches = pattern(game.board, *map(_untested, ways))
            is_shifted = piece_counts[piece.name] >= 2 * _FEWEST_TO_SHIFT and all(
                _suits_shifting(reach, game.board) for reach in reaches
            )
            is_shifted &= not any(way.test for way in ways)
            plan.batches.append(Batch(piece.name, ways, reaches, onto, is_shifted))
        if piece.promotions:
            plan.promoting_from[piece.name] = _promoting_from(piece, game.board)
    return plan


def _without_its_guard(piece: PieceModel) -> PieceModel:
    """`generate` leaves out the pieces that the guard stops."""
    if not piece.unhindered or piece.takings:
        return piece
    moves, captures = (
        [replace(e, guard=None) for e in each] for each in (piece.moves, piece.captures)
    )
    return replace(piece, moves=moves, captures=captures)


def promotes_by_square(piece: PieceModel, board: Geometry) -> bool:
    """Whether what it may promote to follows from where it starts and lands."""

    def is_fixed(term: Term) -> bool:
        if term.op in (Op.NOT, Op.AND, Op.OR):
            return all(map(is_fixed, term.args))
        areas = (fixed_area(term, name, board) for name in ("origin", "target"))
        return term.op is Op.CONSTANT or any(areas)

    conditions = [line.condition for line in piece.promotions]
    return bool(conditions) and all(map(is_fixed, [*conditions, piece.must_promote or FALSE]))


def _needs_own_generator(piece: PieceModel, facts: Facts) -> bool:
    tracks = piece.moves + piece.captures
    passes_pieces = any(leg.mode != "step" and not leg.clear for t in tracks for leg in t.way.legs)
    is_fixed = all(track.is_fixed for track in tracks)
    is_tricky = (
        bool(piece.friendly_captures or piece.shots)
        or (bool(piece.takings) and not piece.takes_only_on_its_moves)
        or not is_fixed
        or (passes_pieces and facts.has_blocks)
    )
    return is_tricky or piece.is_absent  # A type that is left out is not worth a table.


def shifts_of(reach: Reach, board: Geometry) -> list[Shift]:
    """Its routes, grouped by what they add to an index. A step across a seam adds something else."""
    origins: dict[tuple[int, tuple[int, ...]], int] = {}
    for stencil in reach.stencils:
        for origin in squares_of(stencil.origins):
            target, empty, _, _ = stencil.laid(origin)
            key = target - origin, tuple(target - square for square in squares_of(empty))
            origins[key] = origins.get(key, 0) | 1 << origin
    return [Shift(by, clear, squares) for (by, clear), squares in origins.items()]


def _suits_shifting(reach: Reach, board: Geometry) -> bool:
    ends = [stencil.shape.stops[-1] for stencil in reach.stencils]
    if reach.hops or not len(set(ends)) == len(ends) <= _FEW_STEPS:
        return False
    return len(shifts_of(reach, board)) <= _FEW_STEPS + board.space.wraps_files


def _promoting_from(piece: PieceModel, board: Geometry) -> Area:
    found = [0, 0]
    for condition in (*(line.condition for line in piece.promotions), piece.must_promote or FALSE):
        origins, targets = _bounds(condition, board)
        for side in (0, 1):
            reach = Reach(
                board, tuple(_untested(t.way) for t in piece.moves + piece.captures), side
            )
            routes = (route for to in squares_of(targets[side]) for route in reach.routes_to[to])
            found[side] |= origins[side] | bitboard_of(route.origin for route in routes)
    return found[0], found[1]


def _bounds(condition: Term, board: Geometry) -> tuple[Area, Area]:
    """The condition can hold only for a move from the first area or into the second."""
    nowhere, everywhere = (0, 0), (board.everywhere, board.everywhere)
    if condition == FALSE:
        return nowhere, nowhere
    if origins := fixed_area(condition, "origin", board):
        return origins, nowhere
    if targets := fixed_area(condition, "target", board):
        return nowhere, targets
    parts = [_bounds(each, board) for each in condition.args if condition.op in (Op.AND, Op.OR)]
    if condition.op is Op.OR:
        return _union([part[0] for part in parts]), _union([part[1] for part in parts])
    return next((part for part in parts if part[0] != everywhere), (everywhere, nowhere))


def _union(areas: list[Area]) -> Area:
    white = black = 0
    for area in areas:
        white, black = white | area[0], black | area[1]
    return white, black
