"""The parts of a game that a rule can read, and the changes that it can make."""

from collections.abc import Iterable
from enum import Flag, auto
from functools import reduce
from operator import or_


class Read(Flag):
    """`ATTACKS` and `LEGAL_MOVES` run other rules, and so stand for all that those rules read."""

    NOTHING = 0
    BOARD = auto()
    STATE = auto()
    MARKS = auto()
    HANDS = auto()
    MOVED = auto()  # This is whether a piece has moved, and where it started.
    BASE_TYPE = auto()
    TURN = auto()
    CLOCK = auto()
    MOVE_COUNTS = auto()
    CHECK_COUNTS = auto()
    POSITIONS = auto()
    ATTACKS = auto()
    LEGAL_MOVES = auto()
    DICE = auto()
    LAST_MOVE = auto()
    DOUBLE_STEP = auto()  # Even one that no legal move can take.


class Write(Flag):
    NOTHING = 0
    STATE = auto()
    REMOVES = auto()
    MOVES = auto()
    RECASTS = auto()  # A piece changes its type or its owner.
    CREATES = auto()
    MARKS = auto()
    UNMARKS = auto()
    HANDS = auto()
    RESULT = auto()
    CANCELS = auto()
    CAPTURES = auto()
    MOVED = auto()  # Whether a piece counts as having moved changes.


TAKES_AWAY = Write.REMOVES | Write.CAPTURES
OFF_THE_BOARD = Write.STATE | Write.HANDS | Write.RESULT | Write.MOVED  # No piece or mark changes.
PLACES = Write.CREATES | Write.MOVES | Write.RECASTS


def all_reads(reads: Iterable[Read]) -> Read:
    return reduce(or_, set(reads), Read.NOTHING)


def all_writes(writes: Iterable[Write]) -> Write:
    return reduce(or_, set(writes), Write.NOTHING)


def words(flags: Read | Write) -> str:
    """Spells them as a generated module declares them to the runtime, as in "board state"."""
    return " ".join(str(each.name).lower() for each in flags)
