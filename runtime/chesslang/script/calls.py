"""Making, taking apart and calling values: what the standard methods are built on."""

from collections.abc import Iterator

from chesslang.errors import RuleError
from chesslang.script.operators import Operators
from chesslang.script.values import (
    MAX_DEPTH,
    MAX_LENGTH,
    Array,
    Cell,
    Function,
    Object,
    Thing,
    Value,
)


class Calls(Operators):
    def cell(self, name: str, *value: Value) -> Value:
        cell = Cell(self, name)
        if value:
            cell.value = value[0]
        return cell

    def array(self, *items: Value) -> Value:
        return Array(self, list(items))

    def object(self, *entries: tuple[Value, Value]) -> Value:
        fields = {}
        for key, value in entries:
            fields[key if type(key) is str else self.text(key)] = value
        self.steps -= len(entries)
        if len(fields) > MAX_LENGTH or self.steps < 0:
            self.fit_items(len(fields), 0)
        return Object(self, fields)

    def call(self, function: Value, *arguments: Value) -> Value:
        if not callable(function):
            raise self.expected("a function", function)
        if self.depth >= MAX_DEPTH:
            raise RuleError(f"the script's calls are nested more than {MAX_DEPTH} deep")
        self.steps -= 1
        if self.steps < 0:
            self.step()
        self.depth += 1  # an error ends the event, and the next one starts afresh
        result = function(*arguments)
        self.depth -= 1
        return result

    def function(self, value: Value) -> Function:
        if not callable(value):
            raise self.expected("a function", value)
        return value  # type: ignore[no-any-return]

    def each(self, source: Value) -> Iterator[Value]:
        """Like JavaScript's iterators, this sees items that are added on the way."""
        for item in self._sequence(source):
            self.step()
            yield item

    def spread(self, source: Value) -> list[Value]:
        items = list(self._sequence(source))
        self.step(len(items))
        return items

    def unpack(self, source: Value, count: int, *, rest: bool = False) -> list[Value]:
        """At least `count` items, with undefined for those that are missing."""
        items = list(self._sequence(source)[: None if rest else count])
        return items + [self.undefined] * (count - len(items))

    def _sequence(self, source: Value) -> list[Value] | str:
        if isinstance(source, Array):
            return source.items
        if isinstance(source, str):
            return source
        raise self.expected("an array or a string", source)

    def entries(self, source: Value) -> list[tuple[str, Value]]:
        if isinstance(source, Thing):
            names = source.names()
            self.step(len(names))
            return [(key, source.get(key)) for key in names]
        if isinstance(source, str):
            return [(str(index), char) for index, char in enumerate(self.spread(source))]
        return []

    def keys(self, source: Value) -> Iterator[Value]:
        """For `for … in`, which passes over a key that was deleted on the way."""
        for key, _ in self.entries(source):
            self.step()
            if isinstance(source, str) or source.has(key):
                yield key

    def without(self, source: Value, *keys: Value) -> Value:
        taken = set(map(self.text, keys))
        return self.object(*(entry for entry in self.entries(source) if entry[0] not in taken))
