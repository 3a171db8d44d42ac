"""Directions and leaps, as offsets in files and ranks."""

Offset = tuple[int, int]

_ORTHOGONAL = ((0, 1), (1, 0), (0, -1), (-1, 0))
_DIAGONAL = ((1, 1), (1, -1), (-1, -1), (-1, 1))

COMPASS: dict[str, tuple[Offset, ...]] = {
    name: (offset,)
    for name, offset in zip(
        ["N", "E", "S", "W", "NE", "SE", "SW", "NW"], _ORTHOGONAL + _DIAGONAL, strict=True
    )
}
_GROUPS = {"orthogonal": _ORTHOGONAL, "diagonal": _DIAGONAL, "any": _ORTHOGONAL + _DIAGONAL}
_RELATIVE = {  # as White sees them
    "forward": ((0, 1),),
    "backward": ((0, -1),),
    "left": ((-1, 0),),
    "right": ((1, 0),),
    "sideways": ((-1, 0), (1, 0)),
}
OUTWARD = "outward"
EXACTLY = "exactly"  # With this for its direction, a leap has no reflections.
WORDS = [*_RELATIVE, *_GROUPS, *COMPASS, OUTWARD]


def offsets(direction: str, side: int, before: Offset = (0, 0)) -> tuple[Offset, ...]:
    """The unit steps of a direction such as `forward-diagonal`. `before` is the previous leg."""
    words = direction.split("-")
    if len(words) == 1 and direction != OUTWARD:
        return _of_word(direction, side)
    found = _GROUPS["any"]
    for word in words:
        if word in _GROUPS:
            found = tuple(step for step in found if step in _GROUPS[word])
        elif word == OUTWARD:
            found = tuple(step for step in found if _within_45_degrees(step, before))
        else:
            ways = _of_word(word, side)
            found = tuple(step for step in found if any(_dot(step, way) > 0 for way in ways))
    return found


def leaps(leap: Offset, direction: str, side: int, before: Offset = (0, 0)) -> tuple[Offset, ...]:
    """A leap's reflections; with a direction, those that point most that way."""
    a, b = leap
    if direction == EXACTLY:
        return (as_seen_by(side, leap),)
    found = sorted({(x * p, y * q) for x, y in ((a, b), (b, a)) for p in (1, -1) for q in (1, -1)})
    if not direction:
        return tuple(found)
    if direction == OUTWARD:
        return tuple(offset for offset in found if _within_45_degrees(offset, before))
    ways = offsets(direction, side, before)
    best = {way: max(_dot(offset, way) for offset in found) for way in ways}
    return tuple(offset for offset in found if any(_dot(offset, way) == best[way] for way in ways))


def as_seen_by(side: int, offset: Offset) -> Offset:
    """Black sits across the board, so its right and forward are White's left and backward."""
    return scaled(offset, -1) if side else offset


def scaled(offset: Offset, times: int) -> Offset:
    return offset[0] * times, offset[1] * times


def _of_word(word: str, side: int) -> tuple[Offset, ...]:
    if word in _RELATIVE:
        return tuple(as_seen_by(side, each) for each in _RELATIVE[word])
    return COMPASS.get(word) or _GROUPS[word]


def _dot(a: Offset, b: Offset) -> int:
    return a[0] * b[0] + a[1] * b[1]


def _within_45_degrees(a: Offset, b: Offset) -> bool:
    return _dot(a, b) > 0 and 2 * _dot(a, b) ** 2 >= _dot(a, a) * _dot(b, b)
