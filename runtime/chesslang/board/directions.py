"""Directions and leaps, as offsets on a lattice of squares or of hexagons.

On squares an offset is files and ranks. On hexagons it is steps forward-right and steps forward.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Offset = tuple[int, int]
Offsets = tuple[Offset, ...]

COMPASS = ("N", "E", "S", "W", "NE", "SE", "SW", "NW")
_GROUPS = ("orthogonal", "diagonal", "any")
_RELATIVE = {"forward": "N", "backward": "S", "left": "W", "right": "E", "sideways": "WE"}
OUTWARD = "outward"
EXACTLY = "exactly"  # With this for its direction, a leap has no reflections.
WORDS = [*_RELATIVE, *_GROUPS, *COMPASS, OUTWARD]


@dataclass(eq=False, repr=False)
class Lattice:
    """The directions that the cells of one shape have."""

    orthogonal: Offsets
    diagonal: Offsets
    compass: Offsets  # In the order of `COMPASS`.
    skew: int  # Twice the cosine of the angle between the two axes.
    reflections: Callable[[int, int], Iterable[Offset]]

    def offsets(self, direction: str, side: int, before: Offset = (0, 0)) -> Offsets:
        """The unit steps of a direction such as `forward-diagonal`. `before` is the previous leg."""
        words = direction.split("-")
        if len(words) == 1 and direction != OUTWARD:
            return self._of_word(direction, side)
        # Two steps on hexagons are both forward and left. The words mean the one to a neighbour.
        is_to_neighbour = self.skew and {*words} <= {*_RELATIVE}
        found = self._of_word("orthogonal" if is_to_neighbour else "any", side)
        for word in words:
            if word == OUTWARD:
                found = tuple(step for step in found if self._is_outward(step, before))
            elif word in _GROUPS:
                found = tuple(step for step in found if step in self._of_word(word, side))
            else:
                ways = self._of_word(word, side)
                found = tuple(s for s in found if any(self.dot(s, way) > 0 for way in ways))
        return found

    def leaps(self, leap: Offset, direction: str, side: int, before: Offset = (0, 0)) -> Offsets:
        """A leap's reflections; with a direction, those that point most that way."""
        if direction == EXACTLY:
            return (as_seen_by(side, leap),)
        found = sorted(set(self.reflections(*leap)))
        if not direction:
            return tuple(found)
        if direction == OUTWARD:
            return tuple(offset for offset in found if self._is_outward(offset, before))
        ways = self.offsets(direction, side, before)
        best = {way: max(self.dot(offset, way) for offset in found) for way in ways}
        return tuple(each for each in found if any(self.dot(each, w) == best[w] for w in ways))

    def knows(self, direction: str) -> bool:
        """On hexagons, `forward-diagonal` could be a pawn's capture or a bishop's step."""
        words = {*direction.split("-")}
        is_in_doubt = direction == EXACTLY or ("diagonal" in words and words & {*_RELATIVE})
        return not (self.skew and is_in_doubt)

    def dot(self, a: Offset, b: Offset) -> int:
        """Twice the dot product, so that it is whole."""
        return 2 * (a[0] * b[0] + a[1] * b[1]) + self.skew * (a[0] * b[1] + a[1] * b[0])

    def reflected(self, offset: Offset) -> Offset:
        """Top to bottom."""
        return offset[0], -offset[1] - self.skew * offset[0]

    def _of_word(self, word: str, side: int) -> Offsets:
        if word in _RELATIVE:
            points = (self.compass[COMPASS.index(point)] for point in _RELATIVE[word])
            return tuple(as_seen_by(side, each) for each in points)
        if word in COMPASS:
            return (self.compass[COMPASS.index(word)],)
        return self.orthogonal * (word != "diagonal") + self.diagonal * (word != "orthogonal")

    def _is_outward(self, a: Offset, b: Offset) -> bool:
        """Whether they are within 45 degrees of each other."""
        return self.dot(a, b) > 0 and 2 * self.dot(a, b) ** 2 >= self.dot(a, a) * self.dot(b, b)


def _on_squares(a: int, b: int) -> Iterable[Offset]:
    return ((x * p, y * q) for x, y in ((a, b), (b, a)) for p in (1, -1) for q in (1, -1))


def _on_hexagons(a: int, b: int) -> Iterable[Offset]:
    for x, y in ((a, b), (b, a)):
        for _ in range(6):
            yield x, y
            x, y = x + y, -x


SQUARES = Lattice(
    orthogonal=((0, 1), (1, 0), (0, -1), (-1, 0)),
    diagonal=((1, 1), (1, -1), (-1, -1), (-1, 1)),
    compass=((0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)),
    skew=0,
    reflections=_on_squares,
)
HEXAGONS = Lattice(
    orthogonal=((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1)),
    diagonal=((1, 1), (2, -1), (1, -2), (-1, -1), (-2, 1), (-1, 2)),
    compass=((0, 1), (2, -1), (0, -1), (-2, 1), (1, 0), (1, -1), (-1, 0), (-1, 1)),
    skew=1,
    reflections=_on_hexagons,
)


def as_seen_by(side: int, offset: Offset) -> Offset:
    """Black sits across the board, so its right and forward are White's left and backward."""
    return scaled(offset, -1) if side else offset


def scaled(offset: Offset, times: int) -> Offset:
    return offset[0] * times, offset[1] * times
