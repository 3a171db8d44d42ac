"""Reads a move and the square that answers its decision as one, as in `e2e4,e4e6` or `e4,e6`."""

import re
from collections.abc import Callable

from chesslang.board.moves import Move, changed
from chesslang.engine.history import foresight
from chesslang.engine.history.calls import Playable
from chesslang.engine.moves import endings
from chesslang.engine.position.state import State
from chesslang.errors import IllegalMoveError
from chesslang.formats.san import SQUARE

_TURN = re.compile(rf"([^,]+),(?:{SQUARE})?@?({SQUARE})[+#!?]*")


def find_whole_turn(game: Playable, text: str, find: Callable[[str], Move]) -> Move | None:
    parts = _TURN.fullmatch(text)
    if not (parts and game._state.rules.questions):
        return None
    first, square = find(parts[1]), parts[2]

    def joined(state: State) -> Move | str:
        if not state.pending:
            # Fairy-Stockfish names a square even after a move that ends the game.
            return first if endings.outcome(state) else f"no decision follows {first}"
        answer = next((each for each in state.pending.answers if each.uci() == f"@{square}"), None)
        if answer is None:
            return f"{square} is no answer to the decision '{state.pending.question.name}'"
        target = "" if first.to_square is None else state.rules.board.names[first.to_square]
        uci = f"{first},{target}{square}"
        return changed(first, uci=uci, base=first.base or first, sequence=(first, answer))

    found = foresight.after(game, first, joined)
    if isinstance(found, Move):
        return found
    reason = found or f"what follows {first} cannot be foreseen, so play it alone first"
    raise IllegalMoveError(f"{text!r} is not legal: {reason}")
