"""A subclass of a module's rules that notes what they do. Ordinary play never comes here."""

import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from functools import wraps
from inspect import unwrap
from typing import Any, Literal

from chesslang.chance import Chance
from chesslang.dice import Roll
from chesslang.engine import Engine
from chesslang.locate import function_place, source_place
from chesslang.notation.narration import ACTIONS, a_setting
from chesslang.pieces import Piece
from chesslang.rulebook import Question, Trigger

Kind = Literal["move", "trigger", "action", "roll", "decision", "outcome"]
_Place = tuple[str | None, int | None]
_NOWHERE: _Place = None, None


@dataclass(frozen=True)
class Entry:
    """One thing that happened. `path` and `line` are None where no `.cl` line says it."""

    kind: Kind
    text: str
    path: str | None = None
    line: int | None = None
    is_nested: bool = field(default=False, repr=False)  # done by the trigger above
    roll: Roll | None = field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.text}" if self.line else self.text


class Notebook:
    def __init__(self, game: Engine) -> None:
        self.entries: list[Entry] = []
        self._game = game
        self._is_open = True
        self._in_rule = self._in_action = False
        self._last_rule: object = None
        game.chance.log = _RollLog(self)

    def open(self) -> None:
        self._is_open = True

    def close(self) -> None:
        self.entries, self._is_open = [], False

    @property
    def _is_for_real(self) -> bool:
        game = self._game
        return self._is_open and not (game.trying or game.testing or game.asking)

    def note(self, kind: Kind, text: str, function: Any = None, roll: Roll | None = None) -> None:
        """Places the entry at `function`, or else at the rule that is running."""
        if self._is_for_real:
            place = _declared(function) if function else _running()
            is_nested = self._in_rule or kind == "action"
            self.entries.append(Entry(kind, text, *place, is_nested=is_nested, roll=roll))

    @contextmanager
    def rule(self, title: str, function: object, *, always: bool = False) -> Iterator[None]:
        """A trigger's function holds its `when:` too, so only an action shows that it fired."""
        if not self._is_for_real:
            yield
            return
        start, outer, self._in_rule = len(self.entries), self._in_rule, True
        self._last_rule = function
        try:
            yield
        except BaseException:
            always = True
            raise
        finally:
            self._in_rule, done = outer, self.entries[start:]
            if always or any(entry.kind == "action" for entry in done):
                self.entries.insert(start, Entry("trigger", title, *_declared(function)))
            else:
                self.entries[start:] = [
                    replace(entry, text=f"{entry.text} ({title} does nothing)", is_nested=False)
                    for entry in done
                ]

    def act(self, name: str, method: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        """The engine also castles, drops and promotes with these methods, outside any rule."""
        game = self._game
        if self._in_action or not self._in_rule or not self._is_for_real:
            return method(game, *arguments)
        text, before = ACTIONS[name](game, *arguments), self._stamp()
        self._in_action = True
        try:
            result = method(game, *arguments)
        finally:
            self._in_action = False
        has_effect = name == "cancel" or self._stamp() != before
        self.note("action", text if has_effect else f"{text}: no effect")
        return result

    def _stamp(self) -> object:
        game = self._game
        return len(game.journal), game.hands, game.marks, game.result

    def remove_all(self, pieces: Iterable[Piece | None]) -> None:
        found = list(pieces)
        if self._in_rule and not found:
            self.note("action", "remove no pieces")
        with nullcontext() if self._in_rule else self.rule("explosion", None):
            for piece in found:
                self._game.remove(piece)

    def watch_script_state(self, write: Callable[..., None]) -> Callable[..., None]:
        def noted(fields: dict[str, Any], name: str, value: object) -> None:
            old = fields.get(name)
            write(fields, name, value)
            if self._is_for_real and fields.get(name) != old:
                game = self._game
                holders = (game, *filter(None, game.squares))
                holder = next((h for h in holders if h.fields is fields), "a piece off the board")
                text = a_setting(game, holder, name, fields.get(name), old)
                # An array or object that is changed in place reaches state when the handler ends.
                self.note("action", text, None if self._in_rule else self._last_rule)

        return noted


class _RollLog(list[Roll]):
    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook

    def append(self, roll: Roll) -> None:
        self._notebook.note("roll", f"roll {roll}", roll=roll)


def _running() -> _Place:
    places = (source_place(*entry) for entry in traceback.walk_stack(sys._getframe()))
    return next(filter(None, places), _NOWHERE)


def _declared(function: Any) -> _Place:
    return function_place(unwrap(function)) or _NOWHERE


def noting_rules(rules: type[Engine]) -> type[Engine]:
    """An engine that plays the same game, and has a `notebook`."""
    base: Any = rules

    class Noting(base):  # type: ignore[misc]
        triggers = tuple(_noted(each, f"trigger {each.name}") for each in rules.triggers)
        on_enter = tuple(_noted(each, f"on_enter of {each.name}") for each in rules.on_enter)

        def __init__(self, chance: Chance) -> None:
            super().__init__(chance)
            self.notebook = Notebook(self)
            if js := getattr(self, "js", None):
                js.state.write = self.notebook.watch_script_state(js.state.write)

        def remove_all(self, pieces: Iterable[Piece | None]) -> None:
            self.notebook.remove_all(pieces)

        def age_marks(self) -> None:
            with self.notebook.rule("marks expire", None):
                super().age_marks()

        def _run_script(self) -> None:
            with self.notebook.rule("script", self.script.run):
                super()._run_script()

        def _call_handlers(self, handlers: tuple[Any, ...], event: object, name: str) -> None:
            noted = (_noted_handler(self.notebook, each, name) for each in handlers)
            super()._call_handlers(tuple(noted), event, name)

    for name in ACTIONS:
        setattr(Noting, name, _noted_action(name, getattr(rules, name)))
    return Noting


def _noted(trigger: Trigger | Question, title: str) -> Trigger | Question:
    @wraps(trigger.run)
    def run(game: Any, event: Any) -> None:
        with game.notebook.rule(title, trigger.run, always=isinstance(trigger, Question)):
            trigger.run(game, event)

    return trigger._replace(run=run)


def _noted_handler(notebook: Notebook, handler: Any, event: str) -> Any:
    title = f'{handler.piece_type or "game"}.on("{event}")'

    def call(*arguments: object) -> Any:
        with notebook.rule(title, handler.function, always=True):
            return handler.function(*arguments)

    return handler._replace(function=call)


def _noted_action(name: str, method: Callable[..., Any]) -> Callable[..., Any]:
    return lambda game, *arguments: game.notebook.act(name, method, arguments)
