"""Who takes en passant, and who is taken."""

from chesslang.board.directions import Offset
from chesslangc.fairy.army import Kind
from chesslangc.fairy.design import Design
from chesslangc.fairy.movement import quiet_rays
from chesslangc.fairy.phrases import FALSE, TRUE, all_of, any_of, negated, when
from chesslangc.fairy.values import Squares
from chesslangc.syntax.betza import Ray


def takes_part(design: Design, kind: Kind) -> bool:
    """Whether it has the trait. It keeps that where a rule alone switches the capture off."""
    victims = victims_of(design)
    return bool(victims) and (kind in victims or kind in _captors(design))


def en_passant_rule(design: Design) -> str:
    victims, captors = victims_of(design), _captors(design)
    region = design.zones.inside("target", design.options.area("enPassantRegion"), "en_passant")
    if not (victims and captors) or region == FALSE:
        return FALSE
    # Where a piece could also step, it only steps.
    steps = [
        f"piece.type == {kind.name} and target == origin + offset({x}, {y})"
        for kind in captors
        for x, y in sorted(_attacks(kind) & _steps(design, kind, initial=False))
    ]
    return all_of(
        region,
        negated(any_of(*steps)),
        *(_has_rushed(design, kind) for kind in victims),
        when(set(victims) - set(captors), design.army.is_one_of("piece", captors)),
        when(set(captors) - set(victims), design.army.is_one_of("captured", victims)),
    )


def _has_rushed(design: Design, kind: Kind) -> str:
    """Its other long moves are safe. An offset is seen from the captor's side."""
    lengths = map(_length, _steps(design, kind, initial=False))
    rushes = sorted(_rushes(design, kind))
    tests = (f"last_move.target == last_move.origin + offset({-x}, {-y})" for x, y in rushes)
    has_others = any(2 <= each <= longest_step(design) for each in lengths)
    return when(has_others, any_of(f"captured.type != {kind.name}", *tests))


def is_not_en_passant(design: Design, kind: Kind) -> str:
    """For its promotions, which the engine never offers with such a capture."""
    landings = (
        _crossed(design, 1 - side) & design.area("promotionRegion", kind)[side]
        for side in kind.owners
    )
    if kind not in _captors(design) or not any(landings):
        return TRUE
    if kind.type == "pawn":
        return any_of("target has piece", "target.file == origin.file")
    offsets = sorted(_attacks(kind) - _steps(design, kind, initial=False))
    is_aimed = any_of(*(f"target == origin + offset({x}, {y})" for x, y in offsets))
    return any_of("target has piece", negated(is_aimed))


def _crossed(design: Design, side: int) -> Squares:
    """Where that side's pieces can be taken en passant."""
    options, way = design.options, 1 - 2 * side
    starts = options.area("doubleStepRegion")[side] | options.area("tripleStepRegion")[side]
    rushes = {each for kind in victims_of(design) for each in _rushes(design, kind)}
    return options.area("enPassantRegion")[1 - side] & {
        (file + way * x * part // _length((x, y)), rank + way * y * part // _length((x, y)))
        for x, y in rushes
        for part in range(1, _length((x, y)))
        for file, rank in starts
    }


def longest_step(design: Design) -> int:
    lengths = (_length(each) for kind in design.army.kinds for each in _rushes(design, kind))
    return max(lengths, default=2)


def victims_of(design: Design) -> list[Kind]:
    return [kind for kind in design.army.kinds if _rushes(design, kind)]


def _captors(design: Design) -> list[Kind]:
    types = {
        "pawn",
        *(each for side in (0, 1) for each in design.options.types("enPassantTypes", side)),
    }
    return [
        kind
        for kind in design.army.kinds
        if kind.type in types and _attacks(kind) - _steps(design, kind, initial=False)
    ]


def _rushes(design: Design, kind: Kind) -> set[Offset]:
    """The straight moves over a square that it has only from its starting region."""
    found = _steps(design, kind, initial=True) - _steps(design, kind, initial=False)
    if kind.type == "pawn" and any(design.area("tripleStepRegion", kind)):
        found.add((0, 3))
    return {each for each in found if _length(each) > 1}


def _length(offset: Offset) -> int:
    """Of a move along a rank, file or diagonal; otherwise 0."""
    x, y = abs(offset[0]), abs(offset[1])
    return max(x, y) if x == y or not (x and y) else 0


def _steps(design: Design, kind: Kind, *, initial: bool) -> set[Offset]:
    return reach_of([ray for ray in quiet_rays(design, kind) if ray.is_initial == initial])


def _attacks(kind: Kind) -> set[Offset]:
    return reach_of([ray for ray in kind.rays if ray.captures])


def reach_of(rays: list[Ray]) -> set[Offset]:
    """On an empty board of the largest size."""
    return {
        (ray.offset[0] * times, ray.offset[1] * times)
        for ray in rays
        for times in range(1, 1 + (1 if ray.mode in ("leap", "lame") else ray.limit or 11))
    }
