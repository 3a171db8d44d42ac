"""What a player can choose for an action or a decision, and how a choice is spelled."""

import re
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any

from chesslang import values
from chesslang.board.geometry import Geometry
from chesslang.board.moves import Chosen, Move
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action, Choice, Question
from chesslang.errors import OverBudgetError, RuleError
from chesslang.events import Event
from chesslang.lazy import Lazy
from chesslang.locate import RULE_FAILURES, function_place

MOST_CHOICES = 100_000  # For one action or decision in one position.

# A square; or a spelling, the value that it spells, and the square that this names if any.
# A rule with nothing to choose has the one option None.
_Option = int | tuple[str, Chosen, int | None] | None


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
        if option is None:
            return self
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


_NOTHING = Selection()
# By a board and a selection, and then by an option: the selection with that option added.
_LONGER: Lazy[tuple[Geometry, Selection], Lazy[_Option, Selection]] = Lazy(
    lambda key: Lazy(partial(key[1].then, key[0].names))
)

# By all the choices but the last, and then by the last: the move that makes them.
MovesByChoice = Lazy[Selection, Lazy[_Option, Move]]
Offered = tuple[list[Move], list[Move]]  # Some moves, and those of them that need a trial.


def moves_by_choice(board: Geometry, move_for: Callable[[Selection], Move]) -> MovesByChoice:
    def by_option(stem: Selection) -> Lazy[_Option, Move]:
        longer = _LONGER[board, stem]
        return Lazy(lambda option: move_for(longer[option]))

    return Lazy(by_option)


def offer(
    state: State,
    rule: Action | Question,
    event: Event,
    table: MovesByChoice,
    risky_squares: Callable[[Event], int] | None,
    already: int = 0,
) -> Offered:
    """A move for each complete choice. `already` counts those that the rule has offered here."""
    moves: list[Move] = []
    doubtful: list[Move] = []
    risky = None if risky_squares else 0
    for stem in _stems(state, rule, event, already) if len(rule.choices) > 1 else (_NOTHING,):
        if not (options := _options(state, rule, event, stem)):
            continue
        if len(moves) + len(options) + already > MOST_CHOICES:
            raise _too_many(rule)
        row = table[stem]
        found = itemgetter(*options)(row) if len(options) > 1 else (row[options[0]],)
        moves += found
        if risky is None and risky_squares:
            risky = risky_squares(event)
        if not risky:
            continue
        if risky == -1 or risky & stem.squares:
            doubtful += found
        else:
            doubtful += [row[each] for each in options if type(each) is int and risky >> each & 1]
    state.spend(len(moves))
    return moves, doubtful


def is_offered(state: State, action: Action, event: Event, held: tuple[Chosen, ...]) -> bool:
    """A `when` or a `choose` that fails, as for want of the mover, offers nothing."""
    chosen, board = _NOTHING, state.rules.board
    try:
        if action.when and not action.when(state, event):
            return False
        for value in held:
            longer, options = _LONGER[board, chosen], _options(state, action, event, chosen)
            if not (same := [longer[each] for each in options if longer[each].held[-1] == value]):
                return False
            chosen = same[0]
    except OverBudgetError:
        raise
    except RULE_FAILURES:
        return False
    return True


def _stems(state: State, rule: Action | Question, event: Event, already: int) -> list[Selection]:
    """Each way to make all the choices but the last."""
    found, board = [_NOTHING], state.rules.board
    for _ in rule.choices[1:]:
        earlier, found = found, []
        for stem in earlier:
            found += map(_LONGER[board, stem].__getitem__, _options(state, rule, event, stem))
            if len(found) + already > MOST_CHOICES:
                raise _too_many(rule)
    return found


def _options(state: State, rule: Action | Question, event: Event, stem: Selection) -> list[_Option]:
    if not rule.choices:
        return [None]
    choice = rule.choices[len(stem.held)]
    about = event.having(choices=bound(state, rule, stem.held)) if stem.held else event
    options: Any = choice.options(state, about)
    return options if choice.kind == "square" else _distinct(state, choice, options)


def _too_many(rule: Action | Question) -> OverBudgetError:
    message = f"'{rule.name}' offers more than {MOST_CHOICES:,} choices at once"
    return OverBudgetError(message, *function_place(rule.run) or ())


def _distinct(state: State, choice: Choice, options: Any) -> list[_Option]:
    """An option that is listed twice is one choice."""
    if choice.kind == "piece":
        return [*dict.fromkeys([p.pos for p in options if p and state.squares[p.pos] is p])]
    if choice.kind == "type":
        return [*map(_TYPE_OPTIONS.__getitem__, dict.fromkeys(filter(None, options)))]
    names = state.rules.board.names
    given = [values.storable(each) for each in options if each is not None]
    if all(each in names for each in given):
        given.sort(key=names.index)
    by_word = {_word(each): each for each in given}
    return [(word, e, names.index(e) if e in names else None) for word, e in by_word.items()]


_TYPE_OPTIONS: Lazy[str, _Option] = Lazy(lambda name: (_word(name), name, None))


def _word(value: object) -> str:
    if isinstance(value, str):
        # A colon parts choices, and PGN has its own uses for spaces and most signs.
        return re.sub(r"[^\w-]", lambda sign: f"%{ord(sign[0]):02X}", value) or "%"
    if isinstance(value, int | float):
        return values.describe(value)
    raise values.wrong(value, "a square, a type, a number or text to choose")


def bound(state: State, rule: Action | Question, held: tuple[Any, ...]) -> tuple[Any, ...]:
    """Choices as rules see them."""
    if len(held) == 1 and rule.choices[0].kind != "piece":
        return held
    pairs = zip(rule.choices, held, strict=False)
    return tuple([_piece(state, value) if each.kind == "piece" else value for each, value in pairs])


def _piece(state: State, square: int) -> Any:
    """It can be missing only in a guess at a fogged position, whose moves are the real game's."""
    if (piece := state.squares[square]) is None:
        raise RuleError(f"there is no piece on {state.rules.board.names[square]} to choose")
    return piece
