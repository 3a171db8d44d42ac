"""Moves. Each is made once, so comparing two is comparing identities."""

from typing import Any, NoReturn

from chesslang.geometry import FILE_NAMES, squares_of
from chesslang.lazy import Lazy

_Key = tuple[str, int | None, int | None, str | None, str | None, int]
_interned: dict[_Key, "Move"] = {}


class Move:
    """One choice a player has. Get moves from `legal_moves` or `parse_move`."""

    __slots__ = ("_key", "crossed", "drop", "from_square", "mask", "promotion", "to_square")

    from_square: Any  # int, or None for a drop or an answer
    to_square: Any  # int, or None for `yes`, `no` and `pass`
    promotion: str | None
    drop: str | None
    mask: int  # both squares of a move that only shifts a piece, else 0
    crossed: int | None  # the middle of a two-square step
    _key: _Key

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
    move = Move()
    for slot, value in zip(
        Move.__slots__, (key, crossed, drop, origin, mask, promotion, target), strict=True
    ):
        object.__setattr__(move, slot, value)
    return _interned.setdefault(key, move)  # another thread may have got there first


YES, NO, PASS = intern_move("yes"), intern_move("no"), intern_move("pass")


class MoveTable:
    """The moves of boards of one width."""

    def __init__(self, width: int) -> None:
        self._width = width
        self.plain: Lazy[int, Lazy[int, Move]] = Lazy(self._plain_from)
        self.fans: Lazy[int, dict[int, tuple[Move, ...]]] = Lazy(lambda _: {})
        self._arriving: Lazy[int, Lazy[int, Move]] = Lazy(self._arriving_by)
        self.drops: Lazy[tuple[str, str], Lazy[int, Move]] = Lazy(self._drops_of)

    def promotion(self, origin: int, target: int, kind: str, symbol: str) -> Move:
        suffix = "+" if symbol.startswith("+") else symbol.lower()
        uci = self._name(origin) + self._name(target) + suffix
        return intern_move(uci, origin, target, kind, None, self._width)

    def choice(self, square: int) -> Move:
        return intern_move(f"@{self._name(square)}", None, square, None, None, self._width)

    def _name(self, square: int) -> str:
        return f"{FILE_NAMES[square % self._width]}{square // self._width + 1}"

    def _plain_from(self, origin: int) -> Lazy[int, Move]:
        start, width = self._name(origin), self._width
        return Lazy(lambda to: intern_move(start + self._name(to), origin, to, None, None, width))

    def fan(self, origin: int, targets: int) -> tuple[Move, ...]:
        """The moves from one square. `fans` keeps them, so the work is per piece, not per move."""
        known = self.fans[origin]
        if targets not in known and len(known) >= 2**17 // self._width**2:
            known.clear()
        found = known.get(targets)
        if found is None:
            found = known[targets] = tuple(map(self.plain[origin].__getitem__, squares_of(targets)))
        return found

    def crowd(
        self, known: dict[int, tuple[Move, ...]], targets: int, shift: int
    ) -> tuple[Move, ...]:
        """The moves onto these squares from `shift` squares before each, which `known` keeps."""
        if len(known) >= 2**15:
            known.clear()
        found = known[targets] = tuple(map(self._arriving[shift].__getitem__, squares_of(targets)))
        return found

    def _arriving_by(self, shift: int) -> Lazy[int, Move]:
        return Lazy(lambda target: self.plain[target - shift][target])

    def _drops_of(self, key: tuple[str, str]) -> Lazy[int, Move]:
        kind, symbol = key
        width = self._width
        return Lazy(
            lambda to: intern_move(f"{symbol}@{self._name(to)}", None, to, None, kind, width)
        )


MOVE_TABLES: Lazy[int, MoveTable] = Lazy(MoveTable)


class LegalMoves(tuple[Move, ...]):
    """`in` takes UCI text too: otherwise `"e2e5" not in moves` would be a test that cannot fail."""

    __slots__ = ()

    def __contains__(self, move: object) -> bool:
        if isinstance(move, Move):
            return super().__contains__(move)
        return any(legal.uci() == str(move) for legal in self)
