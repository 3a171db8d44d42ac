"""Tables for the parts of rules that follow from squares and sides alone. They fill on first use."""

from collections.abc import Callable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, cast

from chesslang.board.geometry import Geometry, squares_of
from chesslang.engine.rule_api import RuleApi
from chesslang.engine.rules.ruleset import Ruleset

_MOST_ENTRIES = 2**14


class BareBoard(RuleApi):
    """Stands for the game in a table, where only the shape of the board is asked about."""

    __slots__ = ()

    def __init__(self, board: Geometry, holes: int = 0) -> None:
        self.rules = cast(Ruleset, SimpleNamespace(board=board, holes=holes))


def table(function: Callable[..., Any]) -> Callable[..., Any]:
    return lru_cache(_MOST_ENTRIES)(function)


def sieve(test: Callable[..., object]) -> Callable[..., int]:
    """Turns a test of one square into a function that keeps those of a bitboard that pass it."""
    known: dict[tuple[object, ...], tuple[int, int]] = {}

    def sift(among: int, *others: object) -> int:
        asked, passed = known.get(others, (0, 0))
        if new := among & ~asked:
            for square in squares_of(new):
                passed |= bool(test(square, *others)) << square
            if len(known) >= _MOST_ENTRIES:
                known.clear()
            known[others] = asked | new, passed
        return among & passed

    return sift
