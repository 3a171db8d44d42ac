"""The game's own count of turns, which rules set and a FEN holds."""

from chesslang import values
from chesslang.engine.position.state import COUNT_LIMIT, COUNT_START, State

_MOST = 999_999_999  # A FEN has room for no more.


def counted(state: State, handing_over: bool = False) -> int:
    """In the middle of a move, the turn that is being played counts already."""
    return state.turn_number + handing_over - state.tallies[COUNT_START]


def count_limit(state: State) -> int:
    return state.tallies[COUNT_LIMIT]


def set_counted(state: State, old: int, new: object) -> None:
    state.tally(COUNT_START, old - _count(new))


def set_count_limit(state: State, old: int, new: object) -> None:
    state.tally(COUNT_LIMIT, _count(new) - old)


def _count(value: object) -> int:
    if not 0 <= (number := values.whole(value)) <= _MOST:
        raise values.wrong(value, f"a count from 0 to {_MOST:,}")
    return number
