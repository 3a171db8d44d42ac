"""The undo journal, which serves `pop`, `cancel`, legality trials and rollback on error."""

from collections.abc import Callable
from operator import setitem
from typing import Any

# Undoing an entry calls its function with the other three.
Entry = tuple[Callable[[Any, Any, Any], object], Any, Any, Any]

ABSENT: Any = object()


class Journal(list[Entry]):
    """Changes to the board are entered with one of `_ON_THE_BOARD`, and `cancel` takes them back.

    Entries with any other function are state, which outlives a cancelled move.
    """

    __slots__ = ()

    def write(self, fields: dict[str, Any], name: str, value: object) -> None:
        self.append((restore_field, fields, name, fields.get(name, ABSENT)))
        fields[name] = value

    def rewind(self, length: int) -> None:
        while len(self) > length:
            undo, holder, key, old = self.pop()
            undo(holder, key, old)

    def rewind_board(self, length: int) -> None:
        kept: list[Entry] = []
        while len(self) > length:
            undo, holder, key, old = entry = self.pop()
            if undo in _ON_THE_BOARD:
                undo(holder, key, old)
            elif undo is forget_field and not any(e[1] is holder and e[2] == key for e in kept):
                forget_field(holder, key, old)
            else:
                kept.append(entry)
        self.extend(reversed(kept))


def restore_field(fields: dict[str, Any], name: str, old: object) -> None:
    if old is ABSENT:
        del fields[name]
    else:
        fields[name] = old


def forget_field(fields: dict[str, Any], name: str, _old: object) -> None:
    """Undoes a field that a piece gained with a new type."""
    del fields[name]


def unshift(squares: list[Any], piece: Any, old: tuple[int, Any, bool]) -> None:
    """Undoes `Position.shift`."""
    origin, squares[piece.pos], piece.moved = old
    squares[origin], piece.pos = piece, origin


_ON_THE_BOARD = (setitem, setattr, unshift)
