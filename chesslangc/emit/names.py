"""The one place where a name from a program becomes a Python identifier."""

import builtins
import keyword
import re
import unicodedata
from collections import ChainMap
from collections.abc import Iterable

# Exceptions are left free: no generated code names one, and a piece may well be a `Warning`.
_PYTHON = frozenset(keyword.kwlist) | {name for name in vars(builtins) if name.islower()} - {
    *("copyright", "credits", "exit", "help", "license", "quit")  # only some interpreters have them
}


class Names:
    """Hands out identifiers that clash with nothing in this scope or those around it."""

    def __init__(self, reserved: Iterable[str] = ()) -> None:
        self._taken: ChainMap[str, int] = ChainMap(dict.fromkeys([*_PYTHON, *reserved], 0))

    def claim(self, wanted: str) -> str:
        base = name = _identifier(wanted)
        while name in self._taken:
            self._taken[base] += 1
            name = f"{base}_" if self._taken[base] == 1 else f"{base}_{self._taken[base]}"
        self._taken[name] = 0
        return name

    def inner(self) -> "Names":
        """A function's scope: its names are free again afterwards."""
        scope = Names.__new__(Names)
        scope._taken = self._taken.new_child()
        return scope


def _identifier(wanted: str) -> str:
    # Python compares identifiers in NFKC, and treats a leading `__` specially.
    text = unicodedata.normalize("NFKC", wanted)
    text = "".join(char if f"a{char}".isidentifier() else "_" for char in text)
    text = re.sub("^__+", "_", text)
    return text if text.isidentifier() and text != "_" else f"n{text}"
