"""Bounds what the rules keep in one game.

Whatever they keep hangs from the journal, which must be able to bring back each old value. Weighing
that is slow, so it waits until enough has been made to matter.
"""

import gc
import sys
from types import FunctionType, ModuleType

from chesslang.board.geometry import Geometry
from chesslang.engine.position.state import State
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.errors import OverBudgetError

MOST_BYTES = 200_000_000

_NOT_THE_RULES_DOING = (type, ModuleType, State, Ruleset, Geometry)


def note_made(state: State, size: int) -> None:
    """`size` is a generous guess at the bytes that a rule has just made, and may have kept."""
    state.unweighed += size
    if state.unweighed * 2 > MOST_BYTES:
        if _weighs_more(state.journal, MOST_BYTES):
            raise OverBudgetError(
                f"the rules keep more than {MOST_BYTES // 10**6} MB in this game; "
                "look for a list or text that grows with every move"
            )
        state.unweighed = 0


def _weighs_more(root: object, most: int) -> bool:
    seen, waiting = set(), [root]
    while waiting and most >= 0:
        thing = waiting.pop()
        if id(thing) in seen or issubclass(type(thing), _NOT_THE_RULES_DOING):
            continue
        seen.add(id(thing))
        most -= sys.getsizeof(thing)
        if type(thing) is FunctionType:
            waiting += thing.__closure__, thing.__defaults__
        else:
            waiting += gc.get_referents(thing)
    return most < 0
