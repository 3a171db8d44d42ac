"""Lets games that have no `.py` file be unpickled in a fresh process."""

import hashlib
import sys
import zlib
from collections.abc import Callable
from types import ModuleType
from typing import Any


class ModuleName(str):
    """A module's name, which `restore` makes importable when the name is unpickled.

    Pickle finds a class through its `__module__`, so this serves games, their classes and pieces.
    """

    _restore: tuple[Callable[..., str], tuple[Any, ...]]

    @classmethod
    def of(cls, name: str, restore: Callable[..., str], *arguments: object) -> "ModuleName":
        made = cls(name)
        made._restore = restore, arguments
        return made

    def __reduce__(self) -> tuple[Any, ...]:
        return self._restore


def module_in_memory(text: str, filename: str) -> ModuleType:
    """Its name stands for its code, and carries that code into a pickle."""
    data = text.encode()
    module = ModuleType(ModuleName.of(_name(data), _imported, zlib.compress(data), filename))
    exec(compile(text, filename, "exec"), vars(module))
    return module


def _name(data: bytes) -> str:
    return f"chesslang_game_{hashlib.sha256(data).hexdigest()[:16]}"


def _imported(packed: bytes, filename: str) -> str:
    data = zlib.decompress(packed)
    if (name := _name(data)) not in sys.modules:
        sys.modules.setdefault(name, module_in_memory(data.decode(), filename))
    return name
