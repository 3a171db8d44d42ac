"""The state of a game, and the few ways in which it changes."""

from collections.abc import Iterable, Mapping
from operator import setitem
from typing import Any, ClassVar

from chesslang.chance import Chance
from chesslang.events import Outcome
from chesslang.geometry import Area, Geometry, squares_of
from chesslang.journal import Journal, unshift
from chesslang.moves import MOVE_TABLES, Move, MoveTable
from chesslang.pieces import Effect, Fields, Piece, PieceType

Saved = tuple[Any, ...]

# Offsets into `tallies`, to which a side's number is added.
CHECKS, CAPTURES, MOVES = 0, 2, 4


class Position:
    """Sides are 0 and 1 here.

    `boards` holds White's and Black's bitboards, then one for each piece type. Along with the other
    plain values it is undone by `save` and `restore`; the mailbox, the pieces and state are undone
    by the journal.
    """

    board: ClassVar[Geometry]
    piece_types: ClassVar[tuple[PieceType, ...]]
    holes: ClassVar[int] = 0
    zones: ClassVar[Mapping[str, int]] = {}  # for pictures; rules use their own constants
    mirrored_zones: ClassVar[tuple[str, ...]] = ()

    move_table: ClassVar[MoveTable]
    types: ClassVar[dict[str, PieceType]]
    royal_kinds: ClassVar[tuple[int, ...]]
    immune_kinds: ClassVar[tuple[int, ...]]

    __slots__ = (
        "blocked",
        "boards",
        "castling",
        "chance",
        "clock",
        "created",
        "double_step",
        "fields",
        "hands",
        "history",
        "journal",
        "legal",
        "marks",
        "result",
        "side",
        "spoils",
        "squares",
        "tallies",
        "turns_ahead",
    )

    def __init_subclass__(cls) -> None:
        if hasattr(cls, "piece_types"):
            cls.prepare()

    @classmethod
    def prepare(cls) -> None:
        """Works out, once for a module, what follows from its declarations."""
        for kind, piece_type in enumerate(cls.piece_types, 2):
            piece_type.kind = kind
        cls.move_table = MOVE_TABLES[cls.board.width]
        cls.types = {piece_type.type: piece_type for piece_type in cls.piece_types}
        cls.royal_kinds = cls.kinds_with("royal")
        cls.immune_kinds = cls.kinds_with("immune")

    @classmethod
    def kinds_with(cls, trait: str) -> tuple[int, ...]:
        return tuple(each.kind for each in cls.piece_types if trait in each.traits)

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.journal = Journal()
        self.boards = [0] * (2 + len(self.piece_types))
        self.squares: list[Any] = [None] * self.board.size  # a Piece or None
        self.side = 0
        self.history: list[Any] = []  # a frame for each move made
        self.turns_ahead = 1  # of the history, so that a plain move need not count its turn
        self.clock = 0
        self.castling = 0  # the squares of the royals and partners that keep the right
        self.spoils: dict[int, int] = {}  # the rights lost when the piece on a square leaves
        self.double_step: Move | None = None
        self.hands = (0,) * (2 * len(self.boards))  # at 2 * kind + side
        self.marks: dict[int, tuple[Effect, ...]] = {}  # replaced, never changed
        self.blocked: Area = (self.holes, self.holes)
        self.tallies: tuple[int, ...] = (0,) * 6
        self.fields = Fields()
        self.created = 0
        self.result: Outcome | None = None  # declared by an action
        self.legal: list[Move] | None = None  # a cache

    @property
    def turn_number(self) -> int:
        return len(self.history) + self.turns_ahead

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
            self.legal,
        ) = saved
        self.journal.rewind(length)

    def restore_board(self, saved: Saved) -> None:
        """Like `restore`, but state stays as it is."""
        self.boards = saved[0][:]
        self.castling, self.hands, self.marks, self.blocked, self.tallies, length = saved[1:7]
        self.journal.rewind_board(length)

    def union(self, kinds: Iterable[int]) -> int:
        found, boards = 0, self.boards
        for kind in kinds:
            found |= boards[kind]
        return found

    @property
    def occupied(self) -> int:
        return self.boards[0] | self.boards[1]

    def pieces_on(self, squares: int) -> list[Piece]:
        return [self.squares[square] for square in squares_of(squares & self.occupied)]

    def is_on_board(self, piece: Piece) -> bool:
        return self.squares[piece.pos] is piece

    def lift(self, piece: Piece) -> None:
        """Takes a piece off the board. It keeps its last `pos`."""
        square, boards = piece.pos, self.boards
        bit = 1 << square
        boards[piece.side] ^= bit
        boards[piece.kind] ^= bit
        if self.castling & bit:
            self.castling &= ~self.spoils[square]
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
            self.castling &= ~(self.spoils.get(origin, 0) | self.spoils.get(target, 0))
        self.journal.append((unshift, squares, piece, (origin, captured, piece.moved)))
        squares[origin], squares[target] = None, piece
        piece.pos, piece.moved = target, True

    def alter(self, piece: Piece, name: str, value: object) -> None:
        self.journal.append((setattr, piece, name, getattr(piece, name)))
        setattr(piece, name, value)

    def change_hand(self, kind: int, side: int, count: int) -> None:
        hands = [*self.hands]
        hands[2 * kind + side] += count
        self.hands = tuple(hands)

    def tally(self, index: int) -> None:
        tallies = [*self.tallies]
        tallies[index] += 1
        self.tallies = tuple(tallies)
