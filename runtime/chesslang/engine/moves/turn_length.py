"""Whether a turn has another move in it."""

from chesslang.engine.position.state import State
from chesslang.errors import OverBudgetError
from chesslang.events import Event
from chesslang.locate import function_place
from chesslang.sides import SIDES

LONGEST_JUDGED_TURN = 100  # With `check: at_end`, whole turns are searched.

OWED, AGAIN, OVER = "owed", "again", ""


def rest_of_turn(state: State, event: Event | None) -> str:
    """What follows `event`, which `made` has counted: a move of `moves`, one of `again`, or none."""
    turn, player = state.rules.turn, SIDES[state.side]
    if turn.moves and state.made < turn.moves(state, player):
        rest = OWED
    elif turn.again and event and turn.again(state, as_it_counts(event)):
        rest = AGAIN
    else:
        return OVER
    if turn.ends_when and turn.ends_when(state, player):
        return OVER
    if turn.check_at_end and state.made >= LONGEST_JUDGED_TURN:
        raise turn_too_long(state)
    return rest


def turn_too_long(state: State) -> OverBudgetError:
    turn = state.rules.turn
    message = f"with 'check: at_end', a turn may not have over {LONGEST_JUDGED_TURN} moves"
    return OverBudgetError(message, *function_place(turn.again or turn.moves) or ())


def as_it_counts(event: Event) -> Event:
    """A cancelled move is spent as a quiet one."""
    return event.having(captured=None, victims=(), promotion=None) if event.cancelled else event
