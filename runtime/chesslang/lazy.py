"""Tables and imports that wait for their first use, so that a game pays only for what it uses."""

from collections.abc import Callable
from importlib import import_module
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Lazy(dict[Key, Value]):
    """Starts afresh when it holds `limit` entries, which bounds memory over many games."""

    __slots__ = ("_compute", "_limit")

    def __init__(self, compute: Callable[[Key], Value], limit: int = 4096) -> None:
        self._compute = compute
        self._limit = limit

    def __missing__(self, key: Key) -> Value:
        if len(self) >= self._limit:
            self.clear()
        value = self[key] = self._compute(key)
        return value


def imported_on_use(module: str, **homes: str) -> Callable[[str], object]:
    """A module's `__getattr__`, for names that most programs never use and that slow its import."""

    def find(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(homes[name]), name)

    return find
