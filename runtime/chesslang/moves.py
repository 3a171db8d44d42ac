"""Moves. Each is made once, so comparing two is comparing identities."""

import re
from typing import Any, NoReturn

from chesslang.errors import IllegalMoveError
from chesslang.geometry import FILE_NAMES
from chesslang.lazy import Lazy

_Key = tuple[str, int | None, int | None, str | None, str | None, int]
_UCI = r"(?:[a-z][1-9][0-9]?){2}(?:\+|[^\W\d_])?|(?:\+?[^\W\d_])?@[a-z][1-9][0-9]?|yes|no|pass"
_interned: dict[_Key, "Move"] = {}


class Move:
    """One choice a player has. Get moves from `legal_moves` or `parse_move`."""

    __slots__ = (
        "_key",
        "crossed",
        "drop",
        "from_square",
        "mask",
        "parts",
        "promotion",
        "to_square",
    )

    from_square: Any  # int, or None for a drop or an answer
    to_square: Any  # int, or None for `yes`, `no` and `pass`
    promotion: str | None
    drop: str | None
    mask: int  # both squares of a move that only shifts a piece, else 0
    crossed: int | None  # the middle of a two-square step
    parts: tuple[Any, Any, int | None, int | None]  # the squares, `mask or None` and `crossed`
    _key: _Key

    def __init__(self, *_: object) -> None:
        raise TypeError("get a Move from game.legal_moves or game.parse_move")

    def uci(self) -> str:
        return self._key[0]

    __str__ = uci

    def __repr__(self) -> str:
        return f"<Move {self.uci()}>"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Move cannot be changed")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[object, _Key]:
        return intern_move, self._key


def intern_move(
    uci: str,
    origin: int | None = None,
    target: int | None = None,
    promotion: str | None = None,
    drop: str | None = None,
    width: int = 0,
) -> Move:
    key = (uci, origin, target, promotion, drop, width)
    if known := _interned.get(key):
        return known
    mask, crossed = 0, None
    if origin is not None and target is not None:
        mask = 0 if promotion else 1 << origin | 1 << target
        if {abs(origin % width - target % width), abs(origin // width - target // width)} <= {0, 2}:
            crossed = (origin + target) // 2
    move, parts = object.__new__(Move), (origin, target, mask or None, crossed)
    for slot, value in zip(
        Move.__slots__, (key, crossed, drop, origin, mask, parts, promotion, target), strict=True
    ):
        object.__setattr__(move, slot, value)
    return _interned.setdefault(key, move)  # another thread may have got there first


YES, NO, PASS = intern_move("yes"), intern_move("no"), intern_move("pass")


class MoveTable:
    """The moves of boards of one width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self.plain: Lazy[int, Lazy[int, Move]] = Lazy(self._plain_from)
        self.promotions: Lazy[tuple[int, int, str, str], Move] = Lazy(self._promotion)
        # From a bitboard of targets to ready moves, so that the work is per piece, not per move.
        self.fans: Lazy[int, Lazy[int, tuple[Move, ...]]] = Lazy(self._fans_from)
        self.shifted: Lazy[int, Lazy[int, tuple[Move, ...]]] = Lazy(self._shifted_by)
        self.drops: Lazy[tuple[str, str], Lazy[int, tuple[Move, ...]]] = Lazy(self._drops_of)

    def choice(self, square: int) -> Move:
        return intern_move(f"@{self._name(square)}", None, square, None, None, self._width)

    def _name(self, square: int) -> str:
        return f"{FILE_NAMES[square % self._width]}{square // self._width + 1}"

    def _plain_from(self, origin: int) -> Lazy[int, Move]:
        start, width = self._name(origin), self._width
        return Lazy(lambda to: intern_move(start + self._name(to), origin, to, None, None, width))

    def _promotion(self, key: tuple[int, int, str, str]) -> Move:
        origin, target, kind, symbol = key
        suffix = "+" if symbol.startswith("+") else symbol.lower()
        uci = self._name(origin) + self._name(target) + suffix
        return intern_move(uci, origin, target, kind, None, self._width)

    def _fans_from(self, origin: int) -> Lazy[int, tuple[Move, ...]]:
        return _by_targets(self.plain[origin], 2**16 // self._width**2)

    def _shifted_by(self, shift: int) -> Lazy[int, tuple[Move, ...]]:
        return _by_targets(Lazy(lambda target: self.plain[target - shift][target]), 2**14)

    def _drops_of(self, key: tuple[str, str]) -> Lazy[int, tuple[Move, ...]]:
        kind, symbol = key

        def drop(target: int) -> Move:
            return intern_move(
                f"{symbol}@{self._name(target)}", None, target, None, kind, self._width
            )

        return _by_targets(Lazy(drop), 2**13)


def _by_targets(move_to: Lazy[int, Move], limit: int) -> Lazy[int, tuple[Move, ...]]:
    def moves_onto(targets: int) -> tuple[Move, ...]:
        found = []
        while targets:
            target = targets.bit_length() - 1
            targets ^= 1 << target
            found.append(move_to[target])
        return tuple(found)

    return Lazy(moves_onto, limit)


MOVE_TABLES: Lazy[int, MoveTable] = Lazy(MoveTable)


class LegalMoves(list[Move]):
    """`in` takes UCI text too: otherwise `"e2e5" not in moves` would be a test that cannot fail."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        if isinstance(move, Move):
            return super().__contains__(move)
        if not re.fullmatch(_UCI, text := str(move)):
            raise IllegalMoveError(
                f"{move!r} is not in UCI, as 'g1f3' is; for SAN, use game.parse_move()"
            )
        return any(legal.uci().lower() == text.lower() for legal in self)
