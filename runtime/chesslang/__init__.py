"""The runtime of games compiled from ChessLang."""

from chesslang.errors import (
    ChessLangError,
    DiceError,
    IllegalMoveError,
    InvalidPositionError,
    RuleError,
    SavedGameError,
)
from chesslang.events import Outcome
from chesslang.game import Decision, Game
from chesslang.moves import Move
from chesslang.pieces import Effect, Piece
from chesslang.sides import BLACK, WHITE, Side

__all__ = [
    "BLACK",
    "WHITE",
    "ChessLangError",
    "Decision",
    "DiceError",
    "Effect",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "Move",
    "Outcome",
    "Piece",
    "RuleError",
    "SavedGameError",
    "Side",
]
