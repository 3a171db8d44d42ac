"""Turns what people paste in place of a FEN into one: an EPD line, or shogi's SFEN."""

import re
from collections.abc import Iterable

from chesslang.errors import InvalidPositionError

_TYPESET = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | dict.fromkeys("\ufeff\u200b", " "))
_SFEN = re.compile(
    r"(?:sfen )?(?P<men>[^ \[]+) (?P<side>[bw]) (?P<hands>-|(?:(?:[1-9][0-9]?)?[A-Za-z])+)"
    r"(?: (?P<ply>[1-9][0-9]{0,8}))?"
)
# A word with no semicolon after it is more likely a slip, unless it is a usual operation.
_EPD = re.compile(
    r"(?P<position>(?:[^ ;]+ ){3}[^ ;]+)(?P<counts>(?: [0-9+]+)*)"
    r"(?P<operations> ?;.*| [A-Za-z].*;.*| (?:am|bm|id|hmvc|fmvn) .*)"
)
_OPERATION = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^;])+')


def is_like_shogi(symbols: Iterable[str], *, has_hands: bool, has_castling: bool) -> bool:
    """Only such a game reads SFEN, which can look like a FEN with the other side to move."""
    return has_hands and not has_castling and any(each.startswith("+") for each in symbols)


def plain_fen(text: str, *, may_be_sfen: bool = False) -> str:
    text = " ".join(text.translate(_TYPESET).split())
    if may_be_sfen and (sfen := _SFEN.fullmatch(text)):
        return _from_sfen(sfen)
    return _from_epd(epd) if (epd := _EPD.fullmatch(text)) else text


def _from_sfen(sfen: re.Match[str]) -> str:
    """Its `b` is the side that moves first, and its number counts the moves of both sides."""
    hands = re.sub("([0-9]+)(.)", lambda held: held[2] * int(held[1]), sfen["hands"])
    side = "w" if sfen["side"] == "b" else "b"
    return f"{sfen['men']}[{hands}] {side} - - 0 {(int(sfen['ply'] or 1) + 1) // 2}"


def _from_epd(epd: re.Match[str]) -> str:
    """Two operations are part of the position. The others, such as `bm`, are remarks on it."""
    counts = epd["counts"].split()
    checks = [count for count in counts if "+" in count]
    numbers = dict(zip(("hmvc", "fmvn"), filter(str.isdigit, counts), strict=False))
    if len(checks) + len(numbers) < len(counts):
        raise InvalidPositionError(f"the FEN has {counts[-1]!r} after its last field")
    for operation in _OPERATION.findall(epd["operations"]):
        name, _, value = operation.strip().partition(" ")
        if name in ("hmvc", "fmvn"):
            if not value.isdigit():
                raise InvalidPositionError(f"the EPD's {name} must be a number, not {value!r}")
            if numbers.setdefault(name, value) != value:
                raise InvalidPositionError(
                    f"the EPD gives {name} as both {numbers[name]} and {value}"
                )
    fields = [numbers.get("hmvc", "0"), numbers.get("fmvn", "1")]
    left = [count for count in checks if not count.startswith("+")]
    return " ".join([epd["position"], *left, *fields, *(c for c in checks if c not in left)])
