"""Reading and writing properties, and calling methods."""

from functools import partial

from chesslang.errors import RuleError
from chesslang.script import arrays, maths, strings
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Namespace, Natives
from chesslang.script.numeric import NUMBER_TYPES
from chesslang.script.values import (
    CHARACTERS_PER_STEP,
    UNDEFINED,
    Array,
    Function,
    Object,
    Thing,
    Value,
    View,
    index_in,
)

_COMMON = Natives()
_COMMON("toString")(lambda js, value: js.text(value))
_COMMON("hasOwnProperty")(lambda js, value, key: has(js, key, value))

_METHODS: dict[type, dict[str, Function]] = {
    Array: _COMMON | arrays.METHODS,
    str: _COMMON | strings.METHODS,
    **dict.fromkeys(NUMBER_TYPES, _COMMON | maths.METHODS),
}


def present(js: Interpreter, value: Value) -> Value:
    if value is None or value is UNDEFINED:
        raise js.expected("an object", value)
    return value


def get(js: Interpreter, holder: Value, key: Value) -> Value:
    if type(key) is not str:
        if type(key) is int and type(holder) is Array:
            return holder.items[key] if 0 <= key < len(holder.items) else UNDEFINED
        key = js.text(key)
    elif type(holder) is Object:
        if key in holder.fields:
            return holder.fields[key]
    elif isinstance(holder, View) and key in holder.members:
        return holder.members[key](holder)
    value = holder.get(key) if isinstance(holder, Thing) else _of_primitive(js, holder, key)
    if value is UNDEFINED and (method := _METHODS.get(type(holder), _COMMON).get(key)):
        return partial(_apply, js, method, holder)
    return value


def _apply(js: Interpreter, method: Function, holder: Value, *arguments: Value) -> Value:
    if type(holder) is str:
        js.step(len(holder) // CHARACTERS_PER_STEP)
    return method(js, holder, *arguments)


def _of_primitive(js: Interpreter, holder: Value, key: str) -> Value:
    if isinstance(holder, str):
        if key == "length":
            return len(holder)
        if (index := index_in(key)) is not None:
            return holder[index] if index < len(holder) else UNDEFINED
        return js.type_member(holder, key)
    if js.nullish(holder):
        raise RuleError(f"cannot read {js.describe(key)} of {js.text(holder)}")
    return UNDEFINED


def put(js: Interpreter, holder: Value, key: Value, value: Value) -> Value:
    if type(key) is int and type(holder) is Array and key >= 0:
        holder.put_item(key, value)
    elif isinstance(holder, Thing):
        holder.put(key if type(key) is str else js.text(key), value)
    elif not js.set_type_member(holder, js.text(key), value):
        raise RuleError(f"cannot set {js.describe(key)} of {js.describe(holder)}")
    return value


def delete(js: Interpreter, holder: Value, key: Value) -> Value:
    _thing(js, holder).delete(js.text(key))
    return True


def has(js: Interpreter, key: Value, holder: Value) -> bool:
    return _thing(js, holder).has(js.text(key))


def _thing(js: Interpreter, value: Value) -> Thing:
    if not isinstance(value, Thing):
        raise js.expected("an object", value)
    return value


def method(js: Interpreter, holder: Value, key: Value, *arguments: Value) -> Value:
    if type(holder) is Array and type(key) is str and key in arrays.METHODS:
        return js.call(arrays.METHODS[key], js, holder, *arguments)
    if isinstance(holder, Namespace) and type(key) is str and key in holder.natives:
        js.steps -= 1  # None of these calls back, so the budgets can be checked later.
        return holder.natives[key](js, *arguments)
    function = get(js, holder, key)
    if not callable(function):
        if isinstance(holder, Namespace) and (answer := holder.answer(key)) is not UNDEFINED:
            return answer
        raise RuleError(f"{js.describe(holder)} has no method {js.describe(key)}")
    return js.call(function, *arguments)
