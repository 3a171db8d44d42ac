"""Everything the runtime raises."""


class ChessLangError(Exception):
    """The base of every ChessLang error."""


class IllegalMoveError(ChessLangError, ValueError):
    """A move that cannot be read, or that the rules do not allow here."""


class InvalidPositionError(ChessLangError, ValueError):
    """A FEN or starting state that is malformed or impossible."""


class SavedGameError(ChessLangError, ValueError):
    """A saved game or PGN that cannot be read, or that these rules do not replay."""


class DiceError(ChessLangError, ValueError):
    """Dice notation that cannot be rolled. `column` counts from 1 in `text`."""

    def __init__(self, message: str, text: str = "", column: int = 1) -> None:
        super().__init__(message, text, column)
        self.message = message
        self.text = text
        self.column = column

    def __str__(self) -> str:
        return f"column {self.column}: {self.message}"


class RuleError(ChessLangError):
    """A rule failed in play. `path` and `line` locate it in the `.cl` source, once known."""

    def __init__(self, message: str, path: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.line = line

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.message}" if self.line else self.message


class OverBudgetError(RuleError):
    """The rules did too much work. Unlike other failures, a trial does not pass over this one."""


class ChancesError(RuleError):
    """A move's dice are past the limits within which its exact chances are worked out."""
