"""Says which line of an action keeps it from being taken as it was typed."""

from chesslang.board.moves import Move
from chesslang.board.pieces import Piece
from chesslang.engine.moves.action_moves import taken_by
from chesslang.engine.position.queries import piece_at, pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action
from chesslang.locate import function_place
from chesslang.sides import SIDES

_MOST_SHOWN = 9
_ORDINALS = ("first", "second", "third")


def some(spelled: list[str]) -> str:
    """The last is always shown, since it may be `no`."""
    is_short = len(spelled) <= _MOST_SHOWN
    return ", ".join(spelled if is_short else [*spelled[:7], "...", spelled[-1]])


def called(action: Action) -> str:
    place = function_place(action.run)
    return f"the action '{action.name}'" + (f" ({place[0]}:{place[1]})" if place else "")


def why_not_offered(state: State, action: Action, text: str, offered: list[Move]) -> str:
    """`offered` holds every complete choice of the action, legal or not."""
    words, actors = text.split(":")[1:], _actors(state, action)
    if action.by is not None:
        named = piece_at(state, state.rules.board.find(words[0])) if words else None
        if not actors or (words and named not in actors):
            kinds = "piece" if len(action.by) > 3 else " or ".join(action.by)
            lack = f"has none on {words[0]}" if actors else "has none"
            return f"{called(action)} needs a {kinds} to take it, and {SIDES[state.side]} {lack}"
        actors = [named] if words else actors
    when = action.when
    if when and not any(when(state, taken_by(state, action, each)) for each in actors):
        return f"the 'when' of {called(action)} does not hold"
    return _wrong_choice(action, words, [move.uci().split(":")[1:] for move in offered])


def _actors(state: State, action: Action) -> list[Piece | None]:
    if action.by is None:
        return [None]
    return [each for each in pieces_on(state, state.boards[state.side]) if each.type in action.by]


def _wrong_choice(action: Action, words: list[str], spellings: list[list[str]]) -> str:
    parts = ["its piece"] * (action.by is not None)
    parts += [f"its {nth} choice" for nth, _ in zip(_ORDINALS, action.choices, strict=False)]
    for index, part in enumerate(parts):
        options = [*dict.fromkeys(each[index] for each in spellings)]
        typed = words[index] if index < len(words) else None
        spellings = [each for each in spellings if each[index] == typed]
        if not options or (typed and not spellings and index == 0 and action.by is not None):
            return f"{called(action)} has nothing to choose from"
        if not spellings:
            wrong = f", not {typed}" if typed else ""
            return f"{called(action)} needs one of {some(options)} for {part}{wrong}"
    return f"{called(action)} is written {':'.join([action.name, *words[: len(parts)]])}"
