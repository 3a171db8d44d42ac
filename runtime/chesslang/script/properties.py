"""Reading and writing properties, and calling methods."""

from functools import partial

from chesslang.errors import RuleError
from chesslang.script import arrays, maths, strings
from chesslang.script.calls import Calls
from chesslang.script.natives import Natives
from chesslang.script.numeric import NUMBER_TYPES
from chesslang.script.values import (
    CHARACTERS_PER_STEP,
    UNDEFINED,
    Array,
    Function,
    Object,
    Thing,
    Value,
    index_in,
)

_COMMON = Natives()
_COMMON("toString")(lambda js, value: js.text(value))
_COMMON("hasOwnProperty")(lambda js, value, key: js.has(key, value))

_METHODS: dict[type, dict[str, Function]] = {
    Array: _COMMON | arrays.METHODS,
    str: _COMMON | strings.METHODS,
    **dict.fromkeys(NUMBER_TYPES, _COMMON | maths.METHODS),
}


class Properties(Calls):
    def present(self, value: Value) -> Value:
        if value is None or value is UNDEFINED:
            raise self.expected("an object", value)
        return value

    def get(self, holder: Value, key: Value) -> Value:
        if type(holder) is Object and type(key) is str and key in holder.fields:
            return holder.fields[key]
        if type(key) is not str:
            if type(key) is int and type(holder) is Array:
                return holder.items[key] if 0 <= key < len(holder.items) else UNDEFINED
            key = self.text(key)
        value = holder.get(key) if isinstance(holder, Thing) else self._of_primitive(holder, key)
        if value is UNDEFINED and (method := _METHODS.get(type(holder), _COMMON).get(key)):
            return partial(self._apply, method, holder)
        return value

    def _apply(self, method: Function, holder: Value, *arguments: Value) -> Value:
        if type(holder) is str:
            self.step(len(holder) // CHARACTERS_PER_STEP)
        return method(self, holder, *arguments)

    def _of_primitive(self, holder: Value, key: str) -> Value:
        if isinstance(holder, str):
            if key == "length":
                return len(holder)
            if (index := index_in(key)) is not None:
                return holder[index] if index < len(holder) else UNDEFINED
            return self.type_member(holder, key)
        if self.nullish(holder):
            raise RuleError(f"cannot read {self.describe(key)} of {self.text(holder)}")
        return UNDEFINED

    def put(self, holder: Value, key: Value, value: Value) -> Value:
        if type(key) is int and type(holder) is Array and key >= 0:
            holder.put_item(key, value)
        elif isinstance(holder, Thing):
            holder.put(key if type(key) is str else self.text(key), value)
        elif not self.set_type_member(holder, self.text(key), value):
            raise RuleError(f"cannot set {self.describe(key)} of {self.describe(holder)}")
        return value

    def delete(self, holder: Value, key: Value) -> Value:
        self._thing(holder).delete(self.text(key))
        return True

    def has(self, key: Value, holder: Value) -> bool:
        return self._thing(holder).has(self.text(key))

    def _thing(self, value: Value) -> Thing:
        if not isinstance(value, Thing):
            raise self.expected("an object", value)
        return value

    def method(self, holder: Value, key: Value, *arguments: Value) -> Value:
        if type(holder) is Array and type(key) is str and key in arrays.METHODS:
            return self.call(arrays.METHODS[key], self, holder, *arguments)
        function = self.get(holder, key)
        if not callable(function):
            raise RuleError(f"{self.describe(holder)} has no method {self.describe(key)}")
        return self.call(function, *arguments)

    # A piece type is its name, so a game gives some strings further members.

    def type_member(self, name: str, key: str) -> Value:
        return UNDEFINED

    def set_type_member(self, name: Value, key: str, value: Value) -> bool:
        return False
