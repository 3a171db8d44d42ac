"""What a legal move would lead to. What hangs on a roll is not given away."""

from collections.abc import Callable
from typing import TypeVar

from chesslang.board.moves import ANSWER, PASS, Move
from chesslang.engine.history import play
from chesslang.engine.history.calls import Playable
from chesslang.engine.moves import endings
from chesslang.engine.moves.steps import try_move
from chesslang.engine.position.state import State
from chesslang.locate import RULE_FAILURES

_Answer = TypeVar("_Answer")


def gives_check(game: Playable, move: Move) -> bool:
    enemy = 1 - game._state.side
    checked = after(game, move, lambda state: state.cuts.checked(state, enemy))
    return _checks_in_trial(game._state, move) if checked is None else bool(checked)


def sign_of(game: Playable, move: Move) -> str:
    """`#` for a move that decides the game, and `+` for one that gives check."""
    enemy = 1 - game._state.side

    def sign(state: State) -> str:
        outcome = endings.outcome(state)
        return (
            "#" if outcome and outcome.winner else "+" if state.cuts.checked(state, enemy) else ""
        )

    found = after(game, move, sign)
    return "+" * _checks_in_trial(game._state, move) if found is None else found


def after(game: Playable, move: Move, question: Callable[[State], _Answer]) -> _Answer | None:
    """None if the move rolls dice or makes a rule fail."""
    state = game._state
    was_quiet, state.quiet, state.chance.frozen = state.quiet, True, True
    try:
        play.push(game, move)
        try:
            return question(state)
        finally:
            play.pop(game)
    except RULE_FAILURES:
        return None
    finally:
        game._state.quiet, state.chance.frozen = was_quiet, False


def _checks_in_trial(state: State, move: Move) -> bool:
    if move.kind is ANSWER or move is PASS:
        return False
    enemy = 1 - state.side
    return try_move(state, move, lambda _: bool(state.cuts.checked(state, enemy)))
