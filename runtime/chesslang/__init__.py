"""The runtime of games compiled from ChessLang."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from chesslang.board.moves import Move, MoveKind
from chesslang.board.pieces import Effect, Piece
from chesslang.errors import (
    ChancesError,
    ChessLangError,
    DiceError,
    IllegalMoveError,
    InvalidPositionError,
    RuleError,
    SavedGameError,
)
from chesslang.events import Outcome
from chesslang.game import Decision, Game
from chesslang.lazy import imported_on_use
from chesslang.sides import BLACK, WHITE, Side
from chesslang.spec import Spec

if TYPE_CHECKING:
    from chesslang.formats.pgn import PgnGame
    from chesslang.view import View
else:
    __getattr__ = imported_on_use(__name__, View="chesslang.view")

__all__ = [
    "BLACK",
    "WHITE",
    "ChancesError",
    "ChessLangError",
    "Decision",
    "DiceError",
    "Effect",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "MoveKind",
    "Outcome",
    "Piece",
    "RuleError",
    "SavedGameError",
    "Side",
    "Spec",
    "View",
    "read_pgn",
]


def read_pgn(file: Iterable[str]) -> "Iterator[PgnGame]":
    """Each game of an open PGN file, as it is read. A damaged one fails when it is replayed."""
    from chesslang.formats import pgn  # Most programs never read one.

    return pgn.read_pgn(file)
