"""The tracer, which notes what rules do. Ordinary play never comes here."""

import sys
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Literal

from chesslang.board.pieces import Piece
from chesslang.dice import Roll
from chesslang.engine.position.state import State
from chesslang.locate import Place, function_place, source_place
from chesslang.trace.narration import COMMANDS, a_setting

Kind = Literal["move", "trigger", "action", "roll", "decision", "outcome"]
_NOWHERE: Place = None, None


@dataclass(frozen=True)
class Entry:
    """One thing that happened. `path` and `line` are None where no `.cl` line says it."""

    kind: Kind
    text: str
    path: str | None = None
    line: int | None = None
    depth: int = field(default=0, repr=False)  # So many rules were running, one inside another.
    roll: Roll | None = field(default=None, repr=False, compare=False)
    piece_id: int | None = field(default=None, repr=False, compare=False)  # What a command changed.

    @classmethod
    def at(cls, function: object, kind: Kind, text: str) -> "Entry":
        """An entry that is placed where a rule's function is declared."""
        return cls(kind, text, *(function_place(function) or _NOWHERE))

    @property
    def is_nested(self) -> bool:
        return self.depth > 0

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.text}" if self.line else self.text


class Notebook:
    def __init__(self, known_pieces: Iterable[Piece] = ()) -> None:
        self.entries: list[Entry] = []
        self._known = {piece.id: piece for piece in known_pieces}
        self._depth = 0
        self._last_rule: object = None

    def watch(self, state: State) -> None:
        self._state = state
        state.tracer, state.chance.log = self, _RollLog(self)

    @property
    def acting(self) -> Any:
        return _Acting(self, self._state)

    def same_piece(self, piece: Piece) -> Piece:
        known = None if self._state.trying else self._known.pop(piece.id, None)
        if known is None:
            return piece
        known.__class__ = type(piece)
        Piece.__init__(known, piece.id, piece.side, piece.pos, piece.fields)
        return known

    @property
    def _is_for_real(self) -> bool:
        state = self._state
        return not (state.trying or state.testing or state.in_move_query)

    def note(self, kind: Kind, text: str, roll: Roll | None = None, subject: object = None) -> None:
        """Places the entry at the line of the rule that is running."""
        if self._is_for_real:
            depth = self._depth or int(kind == "action")
            self.entries.append(Entry(kind, text, *_running(), depth, roll, _id_of(subject)))

    def run(
        self, title: str, rule: Any, work: Callable[[Any], object], *, always: bool = False
    ) -> None:
        start, outer = len(self.entries), self._depth
        self._depth += 1
        self._last_rule = rule
        try:
            work(self.acting)
        except BaseException:
            always = True
            raise
        finally:
            self._depth, done = outer, self.entries[start:]
            if self._is_for_real and (always or any(entry.kind == "action" for entry in done)):
                self.entries.insert(start, replace(Entry.at(rule, "trigger", title), depth=outer))
            else:
                self.entries[start:] = [
                    replace(entry, text=f"{entry.text} ({title} does nothing)", depth=outer)
                    for entry in done
                ]

    def act(self, name: str, *arguments: Any) -> Any:
        state, start = self._state, len(self.entries)
        arguments = tuple(state if isinstance(each, _Acting) else each for each in arguments)
        text, before = COMMANDS[name](state, *arguments), self._stamp()
        result = getattr(state, name)(*arguments)
        caused = self.entries[start:]
        # Dice come before the command that they decide, and triggers after the one that fired them.
        if any(entry.kind != "roll" for entry in caused):
            del self.entries[start:]
        else:
            caused = []
        has_effect = name == "cancel" or self._stamp() != before
        subject = next((each for each in arguments if isinstance(each, Piece)), None)
        self.note("action", text if has_effect else f"{text}: no effect", subject=subject)
        self.entries += caused
        return result

    def _stamp(self) -> object:
        state = self._state
        return len(state.journal), state.hands, state.marks, state.result

    def note_write(self, fields: dict[str, Any], name: str, old: object) -> None:
        state, new = self._state, fields.get(name)
        if new == old or not self._is_for_real:
            return
        holders: list[Any] = [state, *state.sides, *filter(None, state.squares)]
        holder = next((each for each in holders if each.fields is fields), "a piece off the board")
        text = a_setting(state, holder, name, new, old)
        if self._depth and any(_running()):
            self.note("action", text, subject=holder)
        else:  # An array or object that is changed in place reaches state when the handler ends.
            entry = Entry.at(self._last_rule, "action", text)
            self.entries.append(replace(entry, depth=max(1, self._depth), piece_id=_id_of(holder)))


class _Acting:
    """Stands in for the game in a rule, and notes each command."""

    def __init__(self, notebook: Notebook, state: State) -> None:
        self._notebook, self._state = notebook, state

    def __getattr__(self, name: str) -> Any:
        return partial(self._notebook.act, name) if name in COMMANDS else getattr(self._state, name)

    def remove_all(self, pieces: Iterable[Piece | None]) -> None:
        found = list(pieces)
        if not found:
            self._notebook.note("action", "remove no pieces")
        for piece in found:
            self.remove(piece)


class _RollLog(list[Roll]):
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook

    def append(self, roll: Roll) -> None:
        self._notebook.note("roll", f"roll {roll}", roll)


def _id_of(subject: object) -> int | None:
    return subject.id if isinstance(subject, Piece) else None


def _running() -> Place:
    places = (source_place(*entry) for entry in traceback.walk_stack(sys._getframe()))
    return next(filter(None, places), _NOWHERE)
