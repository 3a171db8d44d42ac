"""JavaScript's standard objects and functions."""

import math
from functools import partial

from chesslang.script import maths, printing
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import CallableNamespace, Namespace, Natives
from chesslang.script.properties import get, has, present, put
from chesslang.script.values import UNDEFINED, Array, Value

_OBJECT, _ARRAY, _STRING = Natives(), Natives(), Natives()
FUNCTIONS = Natives({name: maths.NUMBER[name] for name in ("parseInt", "parseFloat")})

_NAMESPACES: dict[str, tuple[Natives, dict[str, float]]] = {
    "Math": (maths.MATH, maths.MATH_CONSTANTS),
    "Number": (maths.NUMBER, maths.NUMBER_CONSTANTS),
    "Object": (_OBJECT, {}),
    "Array": (_ARRAY, {}),
    "String": (_STRING, {}),
    "JSON": (printing.JSON, {}),
}
MEMBERS = {name: [*natives, *constants] for name, (natives, constants) in _NAMESPACES.items()}


def standard(js: Interpreter, name: str, **extra: Value) -> Value:
    if name not in _NAMESPACES:
        return partial(FUNCTIONS[name], js)
    natives, constants = _NAMESPACES[name]
    members = natives.bound_to(js) | constants | extra
    if name in FUNCTIONS:
        return CallableNamespace(name, members, partial(FUNCTIONS[name], js))
    return Namespace(name, members)


FUNCTIONS("Boolean")(lambda js, value: bool(value))
FUNCTIONS("Number")(lambda js, *value: js.number(value[0]) if value else 0)
FUNCTIONS("String")(lambda js, *value: js.text(value[0]) if value else "")
FUNCTIONS("isNaN")(lambda js, value: math.isnan(js.number(value)))
FUNCTIONS("isFinite")(lambda js, value: math.isfinite(js.number(value)))

_ARRAY("isArray")(lambda js, value: isinstance(value, Array))
_ARRAY("of")(lambda js, *items: js.array(*items))


@FUNCTIONS("Array")
def _array(js: Interpreter, *items: Value) -> Value:
    if len(items) != 1 or js.typeof(items[0]) != "number":
        return js.array(*items)
    array = Array(js, [])
    array.resize(items[0])
    return array


@_ARRAY("from")
def _from(js: Interpreter, source: Value, function: Value) -> Value:
    length = max(0, js.integer(get(js, source, "length")))
    js.fit_items(length, 0)
    items = [get(js, source, index) for index in range(length)]
    if function is not UNDEFINED:
        items = [js.call(function, item, index) for index, item in enumerate(items)]
    return Array(js, items)


@_STRING("fromCharCode")
def _from_char_code(js: Interpreter, *codes: Value) -> Value:
    units = b"".join((js.integer(code) % 2**16).to_bytes(2, "little") for code in codes)
    return js.template(units.decode("utf-16-le", "replace"))


@_OBJECT("keys")
def _keys(js: Interpreter, source: Value) -> Value:
    return Array(js, [key for key, _ in js.entries(present(js, source))])


@_OBJECT("values")
def _values(js: Interpreter, source: Value) -> Value:
    return Array(js, [value for _, value in js.entries(present(js, source))])


@_OBJECT("entries")
def _entries(js: Interpreter, source: Value) -> Value:
    return Array(js, [js.array(*entry) for entry in js.entries(present(js, source))])


@_OBJECT("fromEntries")
def _from_entries(js: Interpreter, pairs: Value) -> Value:
    return js.object(*((get(js, pair, 0), get(js, pair, 1)) for pair in js.each(pairs)))


@_OBJECT("assign")
def _assign(js: Interpreter, target: Value, *sources: Value) -> Value:
    for source in sources:
        for key, value in js.entries(source):
            put(js, target, key, value)
    return target


@_OBJECT("hasOwn")
def _has_own(js: Interpreter, holder: Value, key: Value) -> Value:
    return has(js, key, holder)
