"""The calls of `Game` that ask about a position, and what any call does when it fails."""

from collections.abc import Sequence
from typing import Any, Protocol

from chesslang.board.moves import Move
from chesslang.engine.moves import endings
from chesslang.engine.moves.endings import list_moves
from chesslang.engine.position.state import MOST_STEPS
from chesslang.errors import ChessLangError, OverBudgetError
from chesslang.events import Outcome
from chesslang.locate import RULE_FAILURES, blame, located


class Playable(Protocol):
    _state: Any

    def _resolve(self, move: Any) -> Move:
        """The legal move that this stands for."""

    def _rebuild(self, plies: int) -> None:
        """Makes the state anew from its first moves."""


def failure_of(game: Playable, error: BaseException, plies: int | None = None) -> BaseException:
    """What a call should raise. `plies` is how many moves had been made when it began.

    A rule that fails has been undone by now. Anything else, such as Ctrl-C, can strike between any
    two lines, so the state cannot be trusted and is made anew.
    """
    if isinstance(error, RULE_FAILURES):
        error = located(error)
    if isinstance(error, OverBudgetError) and (turn := game._state.rules.turn).check_at_end:
        blame(error, turn.again or turn.moves)  # The search of whole turns uses up steps too.
    if not isinstance(error, ChessLangError):
        game._rebuild(len(game._state.history) if plies is None else plies)
    return error


def legal_moves(game: Playable) -> Sequence[Move]:
    state = game._state
    try:
        if state.legal is None:
            state.steps = MOST_STEPS
            list_moves(state)
        moves: Sequence[Move] = state.rules.listing(state.legal)
        return moves
    except BaseException as error:
        raise failure_of(game, error) from None


def outcome(game: Playable, *, claim_draw: bool = True) -> Outcome | None:
    """How the game has ended. Without `claim_draw`, a draw that needs a claim does not count."""
    state = game._state
    try:
        state.steps = MOST_STEPS
        return endings.outcome(state) if claim_draw else endings.unclaimed_outcome(state)
    except BaseException as error:
        raise failure_of(game, error) from None
