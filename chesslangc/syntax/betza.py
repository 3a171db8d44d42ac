"""Betza's notation for moves, such as `fmWfcF`, and the patterns that say the same."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeVar

from chesslang.board.directions import SQUARES, Offset

Mode = Literal["leap", "lame", "slide", "hop", "grasshop"]
_Choice = TypeVar("_Choice")

_WAZIR, _FERZ = (1, 0), (1, 1)
_ATOMS: dict[str, tuple[Offset, ...]] = {
    **{"W": (_WAZIR,), "F": (_FERZ,), "K": (_WAZIR, _FERZ)},
    **{"R": (_WAZIR,), "B": (_FERZ,), "Q": (_WAZIR, _FERZ)},
    **{"D": ((2, 0),), "N": ((2, 1),), "A": ((2, 2),), "H": ((3, 0),), "G": ((3, 3),)},
    **{"C": ((3, 1),), "L": ((3, 1),), "Z": ((3, 2),), "J": ((3, 2),)},
}
_TERM = re.compile(
    rf"(?P<modifiers>[mcpgniefbvlrsh ]*)(?P<atom>[{''.join(_ATOMS)}])(?P<range>\d|(?P=atom))?"
)
_GROUP = re.compile(r"([fbvlrsh])\1|[fbvh][lrsh]|[lrsh][fbvh]|[fbvlrsh]")

# The eight reflections of a leap: is it steep, its signs, and the groups of letters that name it.
_REFLECTIONS = (
    (True, 1, 1, "ff vv rf rv fh rh hr"),
    (True, -1, 1, "ff vv lf lv fh lh hl"),
    (True, 1, -1, "bb vv rb rv bh rh hl"),
    (True, -1, -1, "bb vv lb lv bh lh hr"),
    (False, 1, 1, "rr ss fr fs fh rh hl"),
    (False, -1, 1, "ll ss fl fs fh lh hr"),
    (False, 1, -1, "rr ss br bs bh rh hr"),
    (False, -1, -1, "ll ss bl bs bh lh hl"),
)
_CORNERS = ("forward-left", "forward-right", "backward-left", "backward-right")
_STRAIGHT = ("sideways", "forward", "backward", "left", "right")
_DIRECTIONS = ("any", "orthogonal", "diagonal", "forward-diagonal", "backward-diagonal")


class BetzaError(ValueError):
    """`start` and `end` count characters of the notation."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start, self.end = start, end


class Ray(NamedTuple):
    """Moves in one direction, as White sees it. `limit` bounds the number of leaps."""

    offset: Offset
    mode: Mode
    limit: int | None
    captures: bool  # Otherwise it goes to an empty square.
    is_initial: bool


class Motion(NamedTuple):
    """One call of the language, such as `slide(forward, 3)`."""

    name: str
    arguments: tuple["str | int | Motion", ...]

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})"


class Stride(NamedTuple):
    """One alternative of a pattern: motions in a row, and what its `where` must say."""

    motions: tuple[Motion, ...]
    is_clear: bool = False
    longest: int | None = None  # The greatest distance, where the motion cannot bound it.
    is_initial: bool = False


def read_betza(text: str) -> list[Ray]:
    return [ray for _, rays in read_terms(text) for ray in rays]


def read_terms(text: str) -> Iterator[tuple[re.Match[str], list[Ray]]]:
    """Each term, and its moves."""
    at, end = 0, len(text.rstrip())
    while at < end:
        term = _TERM.match(text, at)
        if term is None:
            raise _unreadable(text, at)
        yield term, _rays(term)
        at = term.end()


def _unreadable(text: str, at: int) -> BetzaError:
    rest = text[at:].lstrip("mcpgniefbvlrsh ")
    if not rest:
        return BetzaError(f"'{text[at:].strip()}' needs a capital letter after it", at, len(text))
    at = len(text) - len(rest)
    return BetzaError(f"'{rest[0]}' means nothing here in Betza notation", at, at + 1)


def _rays(term: re.Match[str]) -> list[Ray]:
    modifiers, atom, given = term["modifiers"], term["atom"], term["range"] or ""
    mode = _mode(modifiers, repeats=atom in "RBQ" or bool(given))
    limit = (int(given) or None) if given.isdigit() else None
    if mode in ("hop", "grasshop") and limit:
        mode, limit = ("grasshop", None) if limit == 1 else ("hop", limit)
    purposes = [letter == "c" for letter in "mc" if letter in modifiers] or [False, True]
    is_initial = "i" in modifiers
    return [
        Ray(offset, mode, limit, captures, is_initial)
        for leap in _ATOMS[atom]
        for offset in _chosen(leap, _groups(modifiers, _ATOMS[atom]))
        for captures in purposes
        if not (captures and is_initial)
    ]


def _mode(modifiers: str, *, repeats: bool) -> Mode:
    if "g" in modifiers:
        return "grasshop"
    if "p" in modifiers:
        return "hop"
    if repeats:
        return "slide"
    return "lame" if "n" in modifiers else "leap"


def _groups(modifiers: str, atom: tuple[Offset, ...]) -> set[str]:
    """A lone letter counts as doubled. Along ranks and files, `fs` is `f` and `s`."""
    groups = [match[0] for match in _GROUP.finditer(modifiers)]
    if len(atom) == 1 and atom[0][1] == 0:
        groups = list("".join(groups))
    return {group if len(group) == 2 else group * 2 for group in groups}


def _chosen(leap: Offset, groups: set[str]) -> list[Offset]:
    long, short = leap
    found = (
        (x * short, y * long) if is_steep else (x * long, y * short)
        for is_steep, x, y, names in _REFLECTIONS
        if not groups or groups & set(names.split())
    )
    return list(dict.fromkeys(found))


def leap_of(offset: Offset) -> Offset:
    """The long side, then the short one."""
    x, y = abs(offset[0]), abs(offset[1])
    return max(x, y), min(x, y)


def strides(rays: Iterable[Ray]) -> list[Stride]:
    """The fewest patterns that make these moves, whatever each is for."""
    families: dict[tuple[Mode, int | None, bool, Offset], set[Offset]] = {}
    for ray in rays:
        long, short = leap_of(ray.offset)
        leap = (long, 0 if short == long else short)  # So that W and F can merge into `any`.
        families.setdefault((ray.mode, ray.limit, ray.is_initial, leap), set()).add(ray.offset)
    return [
        stride._replace(is_initial=is_initial)
        for (mode, limit, is_initial, leap), wanted in families.items()
        for stride in _family(mode, limit, leap, wanted)
    ]


def _family(mode: Mode, limit: int | None, leap: Offset, wanted: set[Offset]) -> list[Stride]:
    long, short = leap
    if mode == "lame" and short:
        return _lame_leaps(leap, wanted)
    if mode in ("leap", "lame") and not short:
        length = (long,) if long > 1 else ()
        words = _words({(x // long, y // long) for x, y in wanted})
        is_clear = mode == "lame" and long > 1
        return [Stride((Motion("step", (word, *length)),), is_clear) for word in words]
    if mode == "leap":
        return [Stride((each,)) for each in _leaps(wanted)]
    headings: Iterable[str | Motion] = _words(wanted) if long == 1 else _leaps(wanted)
    if mode == "slide":
        return [Stride((Motion("slide", (h, limit) if limit else (h,)),)) for h in headings]
    if mode == "grasshop":
        return [Stride((Motion("hop", (h, 1)),)) for h in headings]
    return [Stride((Motion("hop", (h,)),), longest=limit and limit * long) for h in headings]


def _words(wanted: set[Offset]) -> list[str]:
    """Directions that make up these unit steps."""
    words = (*_DIRECTIONS, *_STRAIGHT, *_CORNERS)
    return _cover(wanted, {word: set(SQUARES.offsets(word, 0)) for word in words})


def _leaps(wanted: set[Offset]) -> list[Motion]:
    choices: dict[Motion, set[Offset]] = {}
    for leap in sorted({leap_of(offset) for offset in wanted}):
        choices[Motion("leap", leap)] = set(SQUARES.leaps(leap, "", 0))
        for word in (*_STRAIGHT, *_CORNERS):
            choices[Motion("leap", (*leap, word))] = set(SQUARES.leaps(leap, word, 0))
    return _cover(wanted, choices | {Motion("offset", each): {each} for each in sorted(wanted)})


def _lame_leaps(leap: Offset, wanted: set[Offset]) -> list[Stride]:
    """Straight first, and then diagonally outward."""
    long, short = leap

    def stride(first: str, second: str) -> Stride:
        legs = zip((first, second), (long - short, short), strict=True)
        motions = (Motion("step", (way, size) if size > 1 else (way,)) for way, size in legs)
        return Stride(tuple(motions), is_clear=long > 2)

    choices = {
        stride(word, "outward-diagonal"): set(SQUARES.leaps(leap, word, 0))
        for word in ("orthogonal", *_STRAIGHT)
    }
    for first in _STRAIGHT[1:]:
        for second in _CORNERS:
            if first in second:
                ((a, b),), ((c, d),) = SQUARES.offsets(first, 0), SQUARES.offsets(second, 0)
                end = a * (long - short) + c * short, b * (long - short) + d * short
                choices[stride(first, second)] = {end}
    return _cover(wanted, choices)


def _cover(wanted: set[Offset], choices: dict[_Choice, set[Offset]]) -> list[_Choice]:
    """Takes, in order, each choice that lies within what is still wanted."""
    left, taken = set(wanted), []
    for choice, covered in choices.items():
        if covered <= left:
            taken.append(choice)
            left -= covered
    return taken
