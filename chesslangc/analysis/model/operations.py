"""Every operation of an expression and every command, each with what it reads and writes.

No entry has a default, so a new operation cannot count as harmless by being forgotten.
"""

from dataclasses import dataclass
from enum import Enum, auto

from chesslangc.analysis.model.access import Read, Write


class Family(Enum):
    LITERAL = auto()
    NAME = auto()
    ARITHMETIC = auto()
    LOGIC = auto()
    COMPARISON = auto()
    FUNCTION = auto()


# Entries compare by identity, since an enum would merge two members whose entries are equal.
@dataclass(frozen=True, eq=False)
class Operation:
    """An entry speaks of the operation alone. Its arguments have entries of their own."""

    family: Family
    reads: Read
    can_fail: bool  # It can stop play with a `RuleError`.
    binds: int | None  # The argument at this index is a variable that it brings into being.


@dataclass(frozen=True, eq=False)
class Command:
    """A command that writes `MARKS` takes a square and an effect as its first two arguments."""

    reads: Read
    writes: Write
    type_from: int | None  # A piece type named in the argument at this index may come into play.


class Op(Enum):
    """What a term computes."""

    # These are written out in the source.
    CONSTANT = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    LIST = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    SQUARE_NAME = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    CLASS = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    EFFECT = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    AREA = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    HEADING = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)
    PROCEDURE = Operation(Family.LITERAL, Read.NOTHING, can_fail=False, binds=None)

    # These stand for something that the rule is given.
    GAME = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    PLAYER = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    EVENT = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    VARIABLE = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    INTO = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    STOP = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    STATE = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)
    ERROR = Operation(Family.NAME, Read.NOTHING, can_fail=False, binds=None)

    # These compute with numbers. `ADD` also joins two texts or two lists.
    PLUS = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    MINUS = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    TIMES = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    DIVIDE = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    REMAINDER = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    NEGATE = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    ADD = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    MIN = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    MAX = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    ABS = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)
    FLOOR = Operation(Family.ARITHMETIC, Read.NOTHING, can_fail=True, binds=None)

    # These combine tests.
    AND = Operation(Family.LOGIC, Read.NOTHING, can_fail=False, binds=None)
    OR = Operation(Family.LOGIC, Read.NOTHING, can_fail=False, binds=None)
    NOT = Operation(Family.LOGIC, Read.NOTHING, can_fail=False, binds=None)
    TRUTHY = Operation(Family.LOGIC, Read.NOTHING, can_fail=False, binds=None)

    # These compare two values. The sign of `ORDERED` is its term's value.
    EQUAL = Operation(Family.COMPARISON, Read.NOTHING, can_fail=False, binds=None)
    UNEQUAL = Operation(Family.COMPARISON, Read.NOTHING, can_fail=False, binds=None)
    ORDERED = Operation(Family.COMPARISON, Read.NOTHING, can_fail=True, binds=None)

    # These check a value whose kind is known only in play.
    NUMBER = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    SIDE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    PIECE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    SQUARE = Operation(Family.FUNCTION, Read.BOARD, can_fail=True, binds=None)
    ITEMS = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    CLASS_NAMED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    DIRECTION = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    SQUARES_IN = Operation(Family.FUNCTION, Read.BOARD, can_fail=True, binds=None)
    STORABLE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)

    # These follow from their arguments alone.
    EXISTS = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    IS_NULL = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    IS_CAPTURE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    IS_DROP = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    IN = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    ITEM = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    TUPLE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    COUNT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    OPPONENT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    OR_ELSE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    UNLESS_NULL = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=1)
    CONDITIONAL = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    GIVEN = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=1)
    RANGE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    COPIES = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    OF_MOVE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    SQUARES_WHERE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=0)
    FILTER = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=0)
    ANY = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)

    # These follow from their arguments and the shape of the board.
    WITHIN = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    OVERLAPS = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    INTERSECT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    UNION = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    COMPLEMENT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    TOWARD = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    SCALED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    OFFSET = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    BEARING = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    BETWEEN = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    NONE_LEFT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    BIT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    OWN_AREA = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    AROUND = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    RADIUS = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    RANK = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    FILE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    DISTANCE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    SQUARE_AT = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    SQUARE_NAMES = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    GROUPS = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    IN_A_ROW = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    ALIGNED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    CONNECTED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    PLAYABLE = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)

    # These look at the pieces and the marks.
    EVERYONE = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    EVERY = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    ARMY = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    ARMY_OF_TYPE = Operation(Family.FUNCTION, Read.BOARD, can_fail=True, binds=None)
    COUNT_VALUE = Operation(Family.FUNCTION, Read.BOARD, can_fail=True, binds=None)
    FIRST = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    PIECES_ON = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    PIECE_AT = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    MEMBER = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    HAS_TRAIT = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    SAME = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    LINE = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    SIGHT = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    ENCLOSED = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    CASTLING_RIGHTS = Operation(
        Family.FUNCTION, Read.BOARD | Read.MOVED, can_fail=False, binds=None
    )
    HAND = Operation(Family.FUNCTION, Read.HANDS, can_fail=False, binds=None)
    FACING = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    LOST_ROYALS = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    OCCUPANT = Operation(Family.FUNCTION, Read.BOARD, can_fail=False, binds=None)
    CLEAR = Operation(Family.FUNCTION, Read.BOARD | Read.MARKS, can_fail=False, binds=None)
    HAS_MARK = Operation(Family.FUNCTION, Read.MARKS, can_fail=False, binds=None)
    FIELD = Operation(Family.FUNCTION, Read.STATE, can_fail=True, binds=None)

    # These look at the course of the game.
    TURN_NUMBER = Operation(Family.FUNCTION, Read.TURN, can_fail=False, binds=None)
    MOVES_MADE = Operation(Family.FUNCTION, Read.TURN, can_fail=False, binds=None)
    TO_MOVE = Operation(Family.FUNCTION, Read.TURN, can_fail=False, binds=None)
    PASSES = Operation(Family.FUNCTION, Read.TURN, can_fail=False, binds=None)
    COUNTED = Operation(Family.FUNCTION, Read.TURN | Read.STATE, can_fail=False, binds=None)
    COUNT_LIMIT = Operation(Family.FUNCTION, Read.STATE, can_fail=False, binds=None)
    LAST_MOVE = Operation(Family.FUNCTION, Read.LAST_MOVE, can_fail=False, binds=None)
    HALFMOVE_CLOCK = Operation(Family.FUNCTION, Read.CLOCK, can_fail=False, binds=None)
    MOVES = Operation(Family.FUNCTION, Read.MOVE_COUNTS, can_fail=False, binds=None)
    CAPTURES = Operation(Family.FUNCTION, Read.MOVE_COUNTS, can_fail=False, binds=None)
    CHECKS = Operation(Family.FUNCTION, Read.CHECK_COUNTS, can_fail=False, binds=None)
    RECENT_CHECKS = Operation(
        Family.FUNCTION, Read.CLOCK | Read.CHECK_COUNTS, can_fail=False, binds=None
    )
    PERPETUAL_CHASE = Operation(Family.FUNCTION, Read.POSITIONS, can_fail=False, binds=None)
    POSITION_COUNT = Operation(Family.FUNCTION, Read.POSITIONS, can_fail=False, binds=None)
    PERPETUAL_CHECK = Operation(
        Family.FUNCTION,
        Read.POSITIONS | Read.MOVE_COUNTS | Read.CHECK_COUNTS,
        can_fail=False,
        binds=None,
    )

    # These run other rules, any of which can fail.
    ATTACKED = Operation(Family.FUNCTION, Read.BOARD | Read.ATTACKS, can_fail=True, binds=None)
    ATTACKING = Operation(Family.FUNCTION, Read.BOARD | Read.ATTACKS, can_fail=True, binds=None)
    ATTACKED_BY = Operation(Family.FUNCTION, Read.BOARD | Read.ATTACKS, can_fail=True, binds=None)
    REACH_OF = Operation(
        Family.FUNCTION, Read.BOARD | Read.ATTACKS | Read.DOUBLE_STEP, can_fail=True, binds=None
    )
    REACH_OF_PIECE = Operation(
        Family.FUNCTION, Read.BOARD | Read.ATTACKS | Read.DOUBLE_STEP, can_fail=True, binds=None
    )
    REACH_FROM = Operation(Family.FUNCTION, Read.BOARD | Read.ATTACKS, can_fail=True, binds=None)
    IN_CHECK = Operation(Family.FUNCTION, Read.BOARD | Read.ATTACKS, can_fail=True, binds=None)
    CHECKMATED = Operation(
        Family.FUNCTION, Read.BOARD | Read.ATTACKS | Read.LEGAL_MOVES, can_fail=True, binds=None
    )
    STALEMATED = Operation(
        Family.FUNCTION,
        Read.BOARD | Read.HANDS | Read.ATTACKS | Read.LEGAL_MOVES,
        can_fail=True,
        binds=None,
    )
    CAN_MOVE = Operation(Family.FUNCTION, Read.BOARD | Read.LEGAL_MOVES, can_fail=True, binds=1)

    # Only simplifying makes these. The value of the last two is a `Table`, which says if they fail.
    MARKED = Operation(Family.FUNCTION, Read.MARKS, can_fail=False, binds=None)
    AROUND_ANY = Operation(Family.FUNCTION, Read.NOTHING, can_fail=False, binds=None)
    TABLED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)
    SIFTED = Operation(Family.FUNCTION, Read.NOTHING, can_fail=True, binds=None)

    # These are left to chance.
    ROLL = Operation(Family.FUNCTION, Read.DICE, can_fail=True, binds=None)
    POOL = Operation(Family.FUNCTION, Read.DICE, can_fail=True, binds=None)
    RANDOM_SQUARE = Operation(Family.FUNCTION, Read.BOARD | Read.DICE, can_fail=True, binds=None)

    def __init__(self, entry: Operation) -> None:
        self.family = entry.family
        self.reads = entry.reads
        self.can_fail = entry.can_fail
        self.binds = entry.binds


class StepOp(Enum):
    """What a step does."""

    IF = Command(Read.NOTHING, Write.NOTHING, type_from=None)
    FOR = Command(Read.NOTHING, Write.NOTHING, type_from=1)
    LET = Command(Read.NOTHING, Write.NOTHING, type_from=1)
    CALL = Command(Read.NOTHING, Write.NOTHING, type_from=1)
    SET = Command(Read.NOTHING, Write.STATE, type_from=1)
    SET_OWNER = Command(Read.BOARD, Write.RECASTS, type_from=None)
    SET_MOVED = Command(Read.BOARD, Write.MOVED, type_from=None)
    SET_COUNTED = Command(Read.NOTHING, Write.STATE, type_from=None)
    SET_COUNT_LIMIT = Command(Read.NOTHING, Write.STATE, type_from=None)
    TRANSFORM = Command(Read.BOARD, Write.RECASTS, type_from=1)
    CREATE = Command(Read.BOARD, Write.CREATES, type_from=0)
    ADD_TO_HAND = Command(Read.NOTHING, Write.HANDS, type_from=0)
    REMOVE_FROM_HAND = Command(Read.HANDS, Write.HANDS, type_from=None)
    CAPTURE = Command(Read.BOARD, Write.CAPTURES, type_from=None)
    REMOVE = Command(Read.BOARD, Write.REMOVES, type_from=None)
    REMOVE_ALL = Command(Read.BOARD, Write.REMOVES, type_from=None)
    MOVE = Command(Read.BOARD, Write.MOVES | Write.MOVED, type_from=None)
    SWAP = Command(Read.BOARD, Write.MOVES | Write.MOVED, type_from=None)
    MARK = Command(Read.MARKS | Read.TURN, Write.MARKS, type_from=None)
    UNMARK = Command(Read.MARKS, Write.UNMARKS, type_from=None)
    UNMARK_EVERYWHERE = Command(Read.MARKS, Write.UNMARKS, type_from=None)
    WIN = Command(Read.NOTHING, Write.RESULT, type_from=None)
    LOSE = Command(Read.NOTHING, Write.RESULT, type_from=None)
    DRAW = Command(Read.NOTHING, Write.RESULT, type_from=None)
    CANCEL = Command(Read.NOTHING, Write.CANCELS, type_from=None)
    # `simulate` adds this step to each trigger. It changes nothing in the game.
    PROBE = Command(Read.NOTHING, Write.NOTHING, type_from=None)

    def __init__(self, entry: Command) -> None:
        self.reads = entry.reads
        self.writes = entry.writes
        self.type_from = entry.type_from


# What these two operations read depends on the name in their term, so each name has an entry.
READS_BY_NAME = {
    Op.MEMBER: {
        **dict.fromkeys(("file", "rank"), Read.NOTHING),
        **dict.fromkeys(("type", "owner", "pos", "value"), Read.BOARD),
        **dict.fromkeys(("hasMoved", "startPos"), Read.MOVED),
        "base_type": Read.BASE_TYPE,
    },
    Op.EVENT: {
        **dict.fromkeys(("piece", "mover", "captured", "king"), Read.NOTHING),
        **dict.fromkeys(("origin", "target", "file"), Read.NOTHING),
        **dict.fromkeys(("promotion", "action", "partner"), Read.NOTHING),
        "first_move": Read.MOVED,
        "previous": Read.LAST_MOVE,
    },
}
