"""Everything about a game that can change, and the few ways in which the board does."""

from collections.abc import Iterable
from operator import setitem
from typing import TYPE_CHECKING, Any

from chesslang.board.geometry import Area
from chesslang.board.moves import Move
from chesslang.board.pieces import Effect, Fields, Piece
from chesslang.chance import Chance
from chesslang.engine.position.hooks import ScriptHooks, Tracer
from chesslang.engine.position.journal import Journal, unshift
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.engine.rules.short_cuts import ShortCuts
from chesslang.errors import OverBudgetError
from chesslang.events import Event, Outcome

if TYPE_CHECKING:
    from chesslang.engine.history.repetition import Counts
    from chesslang.engine.moves.castling import Castles
    from chesslang.engine.moves.turn import Pending

Saved = tuple[Any, ...]

# Offsets into `tallies`, to which a side's number is added.
CHECKS, CAPTURES, MOVES = 0, 2, 4
# These belong to no side. They hold turn numbers, so that a plain move need not touch them: the
# turn after the last pass, and the one in which that run of passes began.
AFTER_PASSES, BEFORE_PASSES = 6, 7
COUNT_START, COUNT_LIMIT = 8, 9  # The turn at which the game's count stood at 0, and its limit.

MOST_STEPS = 5_000_000  # What the rules may do in one call of `Game`.
MOST_CHANGES = 2_000_000  # How long their loops may make the journal.


class SideState:
    """The holder of one side's fields, as a piece or the game is of its own."""

    __slots__ = ("fields",)

    def __init__(self, fields: Fields) -> None:
        self.fields = fields


class State:
    """Sides are 0 and 1 here.

    `boards` holds White's and Black's bitboards, then one for each piece type. Along with the other
    plain values it is undone by `save` and `restore`. The mailbox, the pieces and state fields are
    undone by the journal.
    """

    __slots__ = (
        *("__weakref__", "blocked", "boards", "castles", "castling", "chance", "clock"),
        *("cooldowns", "counts", "created", "cuts", "double_step", "extras", "fields", "hands"),
        *("history", "in_move_query", "in_reach_query", "journal", "known_moves", "last_move"),
        *(
            "legal",
            "made",
            "mapped_marks",
            "mark_boards",
            "marks",
            "offered",
            "offered_set",
            "pending",
            "piece_state",
        ),
        *("plain_move_info", "probes", "quiet", "result", "rules", "script", "side", "sides"),
        *("squares", "steps", "tallies", "testing", "tracer", "trying", "turns_ahead"),
        *("unweighed", "used_actions", "verdict"),
    )

    castles: "Castles"  # Setting up decides these.

    def __init__(self, rules: Ruleset, cuts: ShortCuts, chance: Chance) -> None:
        self.rules = rules
        self.cuts = cuts
        self.chance = chance
        self.journal = Journal()
        self.history: list[Any] = []  # A frame for each move made; see `play.py`.

        self.boards = [0] * (2 + len(rules.piece_types))
        self.squares: list[Any] = [None] * rules.board.size  # Each is a Piece or None.
        self.castling = 0  # The squares of the royals and partners that count as unmoved.
        self.double_step: Move | None = None
        self.hands = (0,) * (2 * len(self.boards))  # A count is at `2 * kind + side`.
        self.marks: dict[int, tuple[Effect, ...]] = {}  # It is replaced, never changed.
        self.blocked: Area = (rules.holes, rules.holes)
        self.fields = Fields()
        self.sides = SideState(Fields()), SideState(Fields())
        self.created = 0  # How many pieces there have been.

        self.side = 0
        self.turns_ahead = 1  # The turn number less the moves made, so a plain move needs no count.
        self.made = 0  # The moves finished in this turn.
        self.used_actions: tuple[str, ...] = ()  # The free actions taken in this turn.
        self.last_move: Event | None = None
        self.clock = 0
        self.tallies: tuple[int, ...] = (0,) * 10
        self.pending: Pending | None = None  # While a decision is open, nothing is judged.
        self.result: Outcome | None = None  # What an action has declared.
        self.verdict: Outcome | None = None  # The outcome before `game_end` changed anything.

        # What is kept so as not to work it out again.
        self.legal: list[Move] | None = None
        self.offered: Any = ()  # The legal moves at the last push.
        self.offered_set: frozenset[Move] = frozenset()  # The same, once a second one is tried.
        self.extras: Any = None  # The last digest; see `digest.py`.
        self.counts: Counts | None = None
        self.mark_boards: dict[type[Effect], int] = {}
        self.mapped_marks: object = None  # The marks that those bitboards show.
        self.plain_move_info = cuts.plain_move_info
        self.piece_state = bool(rules.declared.piece_fields)
        self.cooldowns = "cooldown" in rules.declared.piece_fields

        # What the engine is in the middle of.
        self.trying = 0  # How many trials deep it is.
        self.testing = False  # In a test for check, no rule may start another.
        self.in_move_query = False  # It is inside `checkmated`, `stalemated` or `can_move`.
        self.in_reach_query = False
        self.known_moves: list[Move] | None = None  # The moves, while endings or `pass` are judged.
        self.steps = MOST_STEPS
        self.unweighed = 0  # See `memory.py`.

        self.script: ScriptHooks | None = None
        self.tracer: Tracer | None = None
        self.probes: dict[int, int] = {}  # How often each has run.
        self.quiet = False  # These moves are not for real, so nothing logs or counts them.

    @property
    def turn_number(self) -> int:
        return len(self.history) + self.turns_ahead

    @property
    def occupied(self) -> int:
        return self.boards[0] | self.boards[1]

    def union(self, kinds: Iterable[int]) -> int:
        found, boards = 0, self.boards
        for kind in kinds:
            found |= boards[kind]
        return found

    def royals(self, side: int) -> int:
        found, boards = 0, self.boards
        for kind in self.rules.royal_kinds:
            found |= boards[kind]
        return found & boards[side]

    def is_on_board(self, piece: Piece) -> bool:
        return self.squares[piece.pos] is piece

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OverBudgetError(
                f"the rules took more than {MOST_STEPS:,} steps; look for loops inside loops"
            )
        if len(self.journal) > MOST_CHANGES:
            raise OverBudgetError(
                f"the rules have made more than {MOST_CHANGES:,} changes in this game; "
                "look for loops inside loops"
            )

    def save(self) -> Saved:
        saved = (
            self.boards,
            self.castling,
            self.hands,
            self.marks,
            self.blocked,
            self.tallies,
            len(self.journal),
            self.side,
            self.double_step,
            self.created,
            self.result,
            self.made,
            self.used_actions,
            self.last_move,
            self.legal,
        )
        self.boards = self.boards.copy()
        self.legal = None
        return saved

    def restore(self, saved: Saved) -> None:
        (
            self.boards,
            self.castling,
            self.hands,
            self.marks,
            self.blocked,
            self.tallies,
            length,
            self.side,
            self.double_step,
            self.created,
            self.result,
            self.made,
            self.used_actions,
            self.last_move,
            self.legal,
        ) = saved
        self.journal.rewind(length)

    def restore_board(self, saved: Saved) -> None:
        """Like `restore`, but state fields stay as they are."""
        self.boards = saved[0][:]
        self.castling, self.hands, self.marks, self.blocked, self.tallies, length = saved[1:7]
        self.journal.rewind_board(length)

    def lift(self, piece: Piece) -> None:
        """Takes a piece off the board. It keeps its last `pos`."""
        square, boards = piece.pos, self.boards
        bit = 1 << square
        boards[piece.side] ^= bit
        boards[piece.kind] ^= bit
        if self.castling & bit:
            self.castling ^= bit
        if self.double_step and self.double_step.to_square == square:
            self.double_step = None  # Whatever comes to stand there has not just stepped.
        self.squares[square] = None
        self.journal.append((setitem, self.squares, square, piece))

    def put(self, piece: Piece, square: int) -> None:
        boards, bit = self.boards, 1 << square
        boards[piece.side] |= bit
        boards[piece.kind] |= bit
        self.squares[square] = piece
        self.journal += (setitem, self.squares, square, None), (setattr, piece, "pos", piece.pos)
        piece.pos = square

    def shift(self, piece: Piece, target: int) -> None:
        """Moves a piece, in place of whatever stands on `target`."""
        squares, boards, origin = self.squares, self.boards, piece.pos
        captured, bit = squares[target], 1 << target
        if captured is not None:
            boards[captured.side] ^= bit
            boards[captured.kind] ^= bit
        mask = bit | 1 << origin
        boards[piece.side] ^= mask
        boards[piece.kind] ^= mask
        if self.castling and self.castling & mask:
            self.castling &= ~mask
        self.journal.append((unshift, squares, piece, (origin, captured, piece.moved)))
        squares[origin], squares[target] = None, piece
        piece.pos, piece.moved = target, True

    def alter(self, piece: Piece, name: str, value: object) -> None:
        self.journal.append((setattr, piece, name, getattr(piece, name)))
        setattr(piece, name, value)

    def change_hand(self, kind: int, side: int, count: int) -> None:
        hands = [*self.hands]
        hands[2 * kind + side] += count
        if kind in self.rules.endless_kinds:
            hands[2 * kind + side] = 1
        self.hands = tuple(hands)

    def tally(self, index: int, amount: int = 1) -> None:
        tallies = [*self.tallies]
        tallies[index] += amount
        self.tallies = tuple(tallies)
