"""What a player can choose for an action or a decision, and how a choice is spelled."""

import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from chesslang import values
from chesslang.board.geometry import Geometry
from chesslang.board.moves import Chosen
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action, Choice, Question
from chesslang.errors import OverBudgetError
from chesslang.events import Event
from chesslang.lazy import Lazy
from chesslang.locate import function_place

MOST_CHOICES = 100_000  # For one action or decision in one position.

# A square; or a spelling, the value that it spells, and the square that this names if any.
_Option = int | tuple[str, Chosen, int | None]


class Selection:
    """What has been chosen, as a `Move` holds it and as it is spelled.

    Each is made once, so that a table can lead from it to its move.
    """

    __slots__ = ("held", "lone_square", "squares", "words")

    def __init__(self) -> None:
        self.held: tuple[Chosen, ...] = ()
        self.words: tuple[str, ...] = ()
        self.squares = 0  # A bitboard of the squares and pieces in it.
        self.lone_square: int | None = None  # The square that is all of it. A text may name one.

    def then(self, names: list[str], option: _Option) -> "Selection":
        longer = Selection()
        if isinstance(option, int):
            word, value, square = names[option], option, option
            longer.squares = 1 << option
        else:
            word, value, square = option  # type: ignore[assignment]
        longer.held, longer.words = (*self.held, value), (*self.words, word)
        longer.squares |= self.squares
        longer.lone_square = None if self.held else square
        return longer

    def needs_trial(self, risky: int) -> bool:
        """`risky` is as `ShortCuts.risky_choices` gives it."""
        return risky == -1 or bool(risky & self.squares)


_NOTHING = Selection()
# By a board and a selection, and then by an option: the selection with that option added.
_LONGER: Lazy[tuple[Geometry, Selection], Lazy[_Option, Selection]] = Lazy(
    lambda key: Lazy(partial(key[1].then, key[0].names))
)


def selections(
    state: State, rule: Action | Question, event: Event, already: int = 0
) -> list[Selection]:
    """`already` counts those that the same rule has offered in this position."""
    found, board = [_NOTHING], state.rules.board
    for choice in rule.choices:
        earlier, found = found, []
        for each in earlier:
            about = event.having(choices=bound(state, rule, each.held)) if each.held else event
            options = choice.options(state, about)
            if choice.kind != "square":
                options = _distinct(state, choice, options)
            found += map(_LONGER[board, each].__getitem__, options)
            if len(found) + already > MOST_CHOICES:
                message = f"'{rule.name}' offers more than {MOST_CHOICES:,} choices at once"
                raise OverBudgetError(message, *function_place(rule.run) or ())
    state.spend(len(found))
    return found


def _distinct(state: State, choice: Choice, options: Any) -> Iterable[_Option]:
    """An option that is listed twice is one choice."""
    if choice.kind == "piece":
        return dict.fromkeys([p.pos for p in options if p and state.is_on_board(p)])
    names = state.rules.board.names if choice.kind == "value" else []
    given = [values.storable(each) for each in options if each is not None]
    if all(each in names for each in given):
        given.sort(key=names.index)
    by_word = {_word(each): each for each in given}
    return [(word, e, names.index(e) if e in names else None) for word, e in by_word.items()]


def _word(value: object) -> str:
    if isinstance(value, str):
        # A colon parts choices, and PGN has its own uses for spaces and most signs.
        return re.sub(r"[^\w-]", lambda sign: f"%{ord(sign[0]):02X}", value) or "%"
    if isinstance(value, int | float):
        return values.describe(value)
    raise values.wrong(value, "a square, a type, a number or text to choose")


def bound(state: State, rule: Action | Question, held: tuple[Any, ...]) -> tuple[Any, ...]:
    """Choices as rules see them."""
    pairs = zip(rule.choices, held, strict=False)
    return tuple([state.squares[value] if each.kind == "piece" else value for each, value in pairs])
