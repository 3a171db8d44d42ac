"""The runtime of games compiled from ChessLang."""

from chesslang.errors import (
    ChessLangError,
    DiceError,
    IllegalMoveError,
    InvalidPositionError,
    RuleError,
)

__all__ = ["ChessLangError", "DiceError", "IllegalMoveError", "InvalidPositionError", "RuleError"]
