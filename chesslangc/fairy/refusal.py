"""Why a game is not imported."""

from chesslangc.fairy.options import Options
from chesslangc.source import Span


class RefusalError(Exception):
    def __init__(self, span: Span, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.span, self.message, self.hint = span, message, hint


def inexpressible(options: Options, key: str, case: str = "", hint: str = "") -> RefusalError:
    """`case` narrows it down, as in "together with walls"."""
    message = " ".join(filter(None, [f"'{key}'", case, "cannot be imported"]))
    hint = hint or "take it out, and write that rule by hand"
    return RefusalError(options.place_of(key), message, hint)
