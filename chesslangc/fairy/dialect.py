"""Where Fairy-Stockfish plays Betza notation otherwise than it is written."""

from functools import cache

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax.betza import BetzaError, Ray, leap_of, read_betza, read_terms

_LINES = {(1, 0), (1, 1)}
_PLAYABLE = {
    "slide": _LINES | {(2, 1)},
    "hop": _LINES,
    "grasshop": _LINES,
    "lame": {(2, 0), (2, 1), (2, 2), (3, 2)},
}


@cache
def as_played(betza: str) -> tuple[Ray, ...]:
    """A slide of one square, as in `Q1`, becomes the step that it is."""
    rays = (
        ray._replace(mode="leap", limit=None) if (ray.mode, ray.limit) == ("slide", 1) else ray
        for ray in _mixed(_latest(read_betza(betza)))
    )
    return tuple(dict.fromkeys(rays))


def check_betza(betza: Span, report: Report) -> bool:
    """Whether it can be read."""

    def part(start: int, end: int) -> Span:
        return Span(betza.source, betza.start + start, betza.start + end)

    try:
        terms = list(read_terms(betza.text))
    except BetzaError as error:
        report.error(part(error.start, error.end), str(error))
        return False
    hint = "the imported piece moves as it does there"
    for term, rays in terms:
        if not any(map(_is_playable, rays)):
            report.warning(part(*term.span()), f"Fairy-Stockfish gives '{term[0]}' no move", hint)
    if set(_mixed(written := _latest(read_betza(betza.text)))) != set(written):
        report.warning(betza, "Fairy-Stockfish mixes up the slides and hops of this piece", hint)
    return True


def _is_playable(ray: Ray) -> bool:
    return ray.mode == "leap" or leap_of(ray.offset) in _PLAYABLE[ray.mode]


def _latest(rays: list[Ray]) -> list[Ray]:
    """Of two terms that go the same way in the same manner, only the later one counts."""
    return list({ray._replace(limit=None): ray for ray in rays if _is_playable(ray)}.values())


def _mixed(rays: list[Ray]) -> list[Ray]:
    """Slides and hops along one axis share their directions, and the longest range."""
    lines = [ray for ray in rays if leap_of(ray.offset) in _LINES and ray.mode != "leap"]
    found = [ray for ray in rays if ray not in lines]
    for ray in lines:
        kin = [each for each in lines if _axis(each) == _axis(ray)]
        limits = [each.limit for each in kin if each.offset == ray.offset]
        limit = None if None in limits else max(filter(None, limits))
        found += [ray._replace(mode=each.mode, limit=limit) for each in kin]
    return sorted(dict.fromkeys(found), key=lambda ray: rays.index(ray) if ray in rays else 99)


def _axis(ray: Ray) -> tuple[int, int, bool, bool]:
    return abs(ray.offset[0]), abs(ray.offset[1]), ray.captures, ray.is_initial
