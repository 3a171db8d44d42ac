"""Python functions as scripts call them: missing arguments are undefined, extra ones dropped."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from chesslang.script.values import UNDEFINED, Function, Thing, Value

_Function = TypeVar("_Function", bound=Function)


class Natives(dict[str, Function]):
    """Functions by their names in JavaScript. Calling the table with a name gives a decorator."""

    def __call__(self, *names: str) -> Callable[[_Function], _Function]:
        def enter(function: _Function) -> _Function:
            self.update(dict.fromkeys(names, _lenient(function)))
            return function

        return enter

    def bound_to(self, first: object) -> dict[str, Value]:
        return {name: partial(function, first) for name, function in self.items()}


class Namespace(Thing):
    """A built-in object such as `Math`."""

    natives: Mapping[str, Function] = {}  # Members that can be called without being read first.

    def __init__(self, name: str, members: dict[str, Value]) -> None:
        self.called = name
        self._members = members

    def get(self, key: str) -> Value:
        return self._members.get(key, UNDEFINED)

    def names(self) -> list[str]:
        return []

    def has(self, key: str) -> bool:
        return key in self._members

    def answer(self, key: Value) -> Value:
        """What a member that holds no function gives when it is called, if it may be."""
        return UNDEFINED


class CallableNamespace(Namespace):
    """One that is a function too, such as `Number`."""

    def __init__(self, name: str, members: dict[str, Value], function: Function) -> None:
        super().__init__(name, members)
        self._function = function

    def __call__(self, *arguments: Value) -> Value:
        return self._function(*arguments)


def _lenient(function: Function) -> Function:
    code = function.__code__
    count = code.co_argcount
    padding = (UNDEFINED,) * count
    if code.co_flags & inspect.CO_VARARGS:
        return lambda *arguments: function(*arguments, *padding[len(arguments) :])
    if count == 1:
        return lambda js, *_: function(js)
    if count == 2:
        return lambda js, a=UNDEFINED, *_: function(js, a)
    if count == 3:
        return lambda js, a=UNDEFINED, b=UNDEFINED, *_: function(js, a, b)
    return lambda *arguments: function(*(arguments + padding)[:count])
