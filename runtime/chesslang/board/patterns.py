"""Movement patterns, and the shapes they trace wherever they start."""

from collections.abc import Iterator
from math import gcd
from typing import Any, Literal, NamedTuple

from chesslang.board.directions import Offset
from chesslang.board.geometry import Area
from chesslang.board.space import Space

ANYWHERE: Area = (-1, -1)


class Leg(NamedTuple):
    """`length` is exact for a step and a limit otherwise. With `leap`, a direction narrows it."""

    mode: Literal["step", "slide", "hop"]
    direction: str = ""
    leap: Offset | None = None
    length: int | None = None
    clear: bool = False  # whether the squares passed over must be empty


class Way(NamedTuple):
    """One alternative of a pattern: legs in a row, between the squares that it is confined to."""

    legs: tuple[Leg, ...]
    origins: Area = ANYWHERE
    targets: Area = ANYWHERE
    test: Any = None  # Whether it may lead from an origin to a target, for a side.

    def then(self, other: "Way") -> "Way":
        return Way(self.legs + other.legs)

    def where(self, *, origin: Area = ANYWHERE, target: Area = ANYWHERE, test: Any = None) -> "Way":
        return Way(self.legs, origin, target, test)


def step(direction: str, count: int = 1, *, leap: Offset | None = None, clear: bool = False) -> Way:
    return Way((Leg("step", direction, leap, count, clear),))


def leap(a: int, b: int, direction: str = "", *, clear: bool = False) -> Way:
    return step(direction, leap=(a, b), clear=clear)


def slide(
    direction: str = "", count: int | None = None, *, leap: Offset | None = None, clear: bool = True
) -> Way:
    return Way((Leg("slide", direction, leap, count, clear),))


def hop(direction: str = "", count: int | None = None, *, leap: Offset | None = None) -> Way:
    return Way((Leg("hop", direction, leap, count),))


class Shape(NamedTuple):
    """One path, as offsets from its start."""

    stops: tuple[Offset, ...]  # where each leg ends
    passed: tuple[tuple[Offset, ...], ...]  # what each leg passes over
    empty: frozenset[Offset]  # must hold no piece
    screens: tuple[frozenset[Offset], ...]  # must each hold exactly one piece
    unblocked: frozenset[Offset]  # must not be blocked by a mark or a hole
    heading: Offset = (0, 0)

    @property
    def is_leap(self) -> bool:
        """Whether nothing can stand in its way. The piece itself has left its start."""
        return self.unblocked <= {(0, 0)}


_START = Shape((), (), frozenset(), (), frozenset())


def trace_shapes(legs: tuple[Leg, ...], side: int, space: Space) -> Iterator[Shape]:
    """Every shape that some square of the board has room for, partial ones included."""
    shapes = [_START]
    for leg in legs:
        earlier, shapes = shapes, []
        for shape in earlier:
            for longer in _extend(shape, leg, side, space):
                shapes.append(longer)
                yield longer


def shapes_of(legs: tuple[Leg, ...], side: int, space: Space) -> list[Shape]:
    return [
        shape
        for shape in trace_shapes(legs, side, space)
        if len(shape.stops) == len(legs)
        and shape.stops[-1] != (0, 0)
        and not any(shape.stops[-1] in screen for screen in shape.screens)
    ]


def _extend(shape: Shape, leg: Leg, side: int, space: Space) -> Iterator[Shape]:
    x, y = shape.stops[-1] if shape.stops else (0, 0)
    if shape.stops:
        shape = shape._replace(empty=shape.empty | {(x, y)}, unblocked=shape.unblocked | {(x, y)})
    if leg.leap:
        headings = space.lattice.leaps(leg.leap, leg.direction, side, shape.heading)
    else:
        headings = space.lattice.offsets(leg.direction, side, shape.heading)
    for dx, dy in headings:
        line = space.line((x, y), (dx, dy))
        for length in _lengths(leg, len(line)):
            passed = line[: length - 1]
            if leg.mode == "step":
                parts = gcd(dx, dy)
                passed = [
                    space.reduced(x + dx * i // parts, y + dy * i // parts)
                    for i in range(1, length * parts)
                ]
            yield _with_leg(shape, leg, tuple(passed), line[length - 1], (dx, dy))


def _lengths(leg: Leg, room: int) -> range:
    if leg.mode == "hop":
        return range(2, room + 1)
    longest = min(room, leg.length or room)
    return range(leg.length or 1, longest + 1) if leg.mode == "step" else range(1, longest + 1)


def _with_leg(
    shape: Shape, leg: Leg, passed: tuple[Offset, ...], stop: Offset, heading: Offset
) -> Shape:
    empty, screens, unblocked = shape.empty, shape.screens, shape.unblocked
    if leg.mode == "hop":
        near = passed[-leg.length :] if leg.length else passed
        screens += (frozenset(near),)
        empty |= set(passed) - set(near)
    elif leg.clear:
        empty |= set(passed)
    if leg.clear or leg.mode != "step":
        unblocked |= set(passed)
    return Shape((*shape.stops, stop), (*shape.passed, passed), empty, screens, unblocked, heading)
