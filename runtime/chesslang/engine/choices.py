"""What a player can choose for an action or a decision, and how a choice is spelled."""

import re
from typing import Any, NamedTuple

from chesslang import values
from chesslang.board.moves import Chosen, Move
from chesslang.engine.declarations import Action, Choice, Question
from chesslang.engine.state import State
from chesslang.errors import OverBudgetError
from chesslang.events import Event
from chesslang.locate import function_place

MOST_CHOICES = 100_000  # For one action or decision in one position.


class Selection(NamedTuple):
    """One complete choice: as rules see it, as a `Move` holds it, and as it is spelled."""

    bound: tuple[Any, ...] = ()
    held: tuple[Chosen, ...] = ()
    words: tuple[str, ...] = ()


def selections(
    state: State, rule: Action | Question, event: Event, already: int = 0
) -> list[Selection]:
    """`already` counts those that the same rule has offered in this position."""
    found = [Selection()]
    for choice in rule.choices:
        earlier, found = found, []
        for bound, held, words in earlier:
            options = choice.options(state, event.having(choices=bound))
            for word, (option, plain) in _spelled(state, choice, options).items():
                found.append(Selection((*bound, option), (*held, plain), (*words, word)))
            if len(found) + already > MOST_CHOICES:
                message = f"'{rule.name}' offers more than {MOST_CHOICES:,} choices at once"
                raise OverBudgetError(message, *function_place(rule.run) or ())
    state.spend(len(found))
    return found


def _spelled(state: State, choice: Choice, options: Any) -> dict[str, tuple[Any, Chosen]]:
    """By spelling, so that an option that is listed twice is one choice."""
    names = state.rules.board.names
    if choice.kind == "square":
        return {names[each]: (each, each) for each in options if each is not None}
    if choice.kind == "piece":
        return {names[p.pos]: (p, p.pos) for p in options if p and state.is_on_board(p)}
    given = [values.storable(each) for each in options if each is not None]
    if all(each in names for each in given):
        given.sort(key=names.index)
    return {_word(each): (each, each) for each in given}


def lone_square(state: State, rule: Action | Question, selection: Selection) -> int | None:
    """The square that is all of a choice. A text that names a square is one."""
    if len(rule.choices) != 1:
        return None
    kind, (held,), names = rule.choices[0].kind, selection.held, state.rules.board.names
    if kind in ("square", "piece") and isinstance(held, int):
        return held
    return names.index(held) if kind == "value" and held in names else None


def _word(value: object) -> str:
    if isinstance(value, str):
        # A colon parts choices, and PGN has its own uses for spaces and most signs.
        return re.sub(r"[^\w-]", lambda sign: f"%{ord(sign[0]):02X}", value) or "%"
    if isinstance(value, int | float):
        return values.describe(value)
    raise values.wrong(value, "a square, a type, a number or text to choose")


def bound_choices(state: State, choices: tuple[Choice, ...], move: Move) -> tuple[Any, ...]:
    held: tuple[Any, ...] = move.choices
    return tuple(
        state.squares[value] if choice.kind == "piece" else value
        for choice, value in zip(choices, held, strict=True)
    )
