"""Moves. Each is made once, so comparing two is comparing identities."""

import re
from enum import StrEnum
from typing import Any, NamedTuple, NoReturn

from chesslang.errors import IllegalMoveError


class MoveKind(StrEnum):
    STEP = "step"  # A piece goes to a square, or captures there.
    CASTLING = "castling"
    EN_PASSANT = "en_passant"
    DROP = "drop"
    ACTION = "action"
    ANSWER = "answer"
    PASS = "pass"
    IN_PLACE = "in_place"  # A piece promotes where it stands.


# Reading a member of an enum is slow, so the engine uses these.
STEP, CASTLING, EN_PASSANT, DROP, ACTION, ANSWER, PASSING, IN_PLACE = MoveKind

Chosen = int | float | str | None  # A square is its index, and a type is its name.


class MoveParts(NamedTuple):
    kind: MoveKind
    uci: str
    from_square: int | None = None
    to_square: int | None = None
    promotion: str | None = None
    drop: str | None = None
    crossed: int | None = None
    partner: int | None = None
    action: str | None = None
    choices: tuple[Chosen, ...] = ()
    base: "Move | None" = None
    sequence: "tuple[Move, ...]" = ()


class Move:
    """One choice a player has. Get moves from `legal_moves` or `parse_move`."""

    __slots__ = (
        *("_key", "action", "base", "choices", "crossed", "drop", "from_square", "kind", "mask"),
        *("group", "partner", "parts", "promotion", "sequence", "to_square"),
    )

    kind: MoveKind
    from_square: Any  # An int, or None if no piece sets out or acts.
    to_square: Any  # An int, or None if the move names no square to go to.
    promotion: str | None
    drop: str | None
    partner: int | None  # The square of the piece that a royal castles with.
    action: str | None  # The action that this move is, or that rides on it.
    choices: tuple[Chosen, ...]  # What was chosen for the action, or as the answer.
    base: "Move | None"  # The move alone, if an action rides on it.
    sequence: "tuple[Move, ...]"  # A move and its answer, if this one stands for both.
    crossed: int | None  # The middle of a two-square step.
    mask: int  # Both squares of a step with no promotion or action, and otherwise 0.
    group: int | str | None  # The origin of such a step, or the type of a drop with no action.
    parts: tuple[Any, Any, int | None, int | None]  # The squares, `mask or None` and `crossed`.
    _key: MoveParts

    def __init__(self, *_: object) -> None:
        raise TypeError("get a Move from game.legal_moves or game.parse_move")

    def uci(self) -> str:
        return self._key[1]

    __str__ = uci

    def __repr__(self) -> str:
        return f"<Move {self.uci()}>"

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Move cannot be changed")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[object, tuple[MoveParts]]:
        return move_of, (self._key,)


class _Unfinished(Move):
    """A move that can still be filled in by plain assignment, which is several times quicker."""

    __slots__ = ()
    __setattr__ = object.__setattr__  # type: ignore[assignment]
    __delattr__ = object.__delattr__  # type: ignore[assignment]


_made: dict[MoveParts, Move] = {}


def move_of(parts: MoveParts) -> Move:
    if known := _made.get(parts):
        return known
    kind, _, origin, target, promotion, drop, crossed, partner, action, choices, base, both = parts
    mask = 0
    if kind is STEP and not (promotion or action or both or origin is None or target is None):
        mask = 1 << origin | 1 << target
    move: Any = object.__new__(_Unfinished)
    move.kind, move.from_square, move.to_square = kind, origin, target
    move.promotion, move.drop, move.crossed = promotion, drop, crossed
    move.action, move.choices, move.base = action, choices, base
    move._key, move.partner, move.sequence = parts, partner, both
    move.mask, move.parts = mask, (origin, target, mask or None, crossed)
    move.group = origin if mask else None if action or both else drop
    move.__class__ = Move
    return _made.setdefault(parts, move)  # Another thread may have got there first.


def changed(move: Move, **parts: Any) -> Move:
    return move_of(move._key._replace(**parts))


YES, NO = move_of(MoveParts(ANSWER, "yes")), move_of(MoveParts(ANSWER, "no"))
PASS = move_of(MoveParts(PASSING, "pass"))

_SQUARE, _LETTER = "[a-z][1-9][0-9]?", r"[^\W\d_]"
_UCI = (
    rf"(?:{_SQUARE}{_SQUARE}[+-]?{_LETTER}?|(?:\+?{_LETTER})?@{_SQUARE})(?:/\S+)?"
    r"|yes|no|pass|@\S+|\w+:\S+"
)


class LegalMoves(list[Move]):
    """`in` takes UCI text too: otherwise `"e2e5" not in moves` would be a test that cannot fail."""

    __slots__ = ()

    bare_actions: frozenset[str] = frozenset()

    def __contains__(self, move: object) -> bool:
        if isinstance(move, Move):
            return super().__contains__(move)
        text = str(move)
        if not re.fullmatch(_UCI, text) and text not in self.bare_actions:
            raise IllegalMoveError(
                f"{move!r} is not in UCI, as 'g1f3' is; for SAN, use game.parse_move()"
            )
        return any(legal.uci().lower() == text.lower() for legal in self)


def legal_moves_class(bare_actions: frozenset[str]) -> type[LegalMoves]:
    """An action that has no choices is spelled by its name alone, which counts as UCI."""
    if not bare_actions:
        return LegalMoves
    return type("LegalMoves", (LegalMoves,), {"__slots__": (), "bare_actions": bare_actions})
