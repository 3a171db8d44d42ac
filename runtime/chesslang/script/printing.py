"""`JSON.stringify` and `console`."""

import json
import logging
import math

from chesslang.errors import RuleError
from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Natives
from chesslang.script.values import UNDEFINED, Array, Thing, Value

JSON = Natives()
LOG_LEVELS = {"log": logging.INFO, "warn": logging.WARNING, "error": logging.ERROR}

logger = logging.getLogger("chesslang.script")


@JSON("stringify")
def _stringify(js: Interpreter, value: Value, replacer: Value, space: Value) -> Value:
    if not js.nullish(replacer):
        raise RuleError("JSON.stringify takes no replacer: pass null")
    unit = space[:10] if isinstance(space, str) else " " * min(js.integer(space), 10)
    return _Json(js, unit).write(value, ()) or UNDEFINED


def log_line(js: Interpreter, values: tuple[Value, ...]) -> str:
    writer = _Json(js, "", cycle="[circular]")
    parts = (isinstance(value, Thing) and writer.write(value, ()) for value in values)
    return js.concatenate((p or js.text(v) for p, v in zip(parts, values, strict=True)), " ")


class _Json:
    def __init__(self, js: Interpreter, indent: str, cycle: str = "") -> None:
        self._js = js
        self._indent = indent
        self._cycle = cycle

    def write(self, value: Value, around: tuple[Thing, ...]) -> str:
        """Empty for what JSON leaves out."""
        js = self._js
        js.step()
        if value is UNDEFINED or callable(value):
            return ""
        if isinstance(value, Thing):
            return self._thing(value, around)
        if isinstance(value, str):
            js.step(len(value) // 64)
            return json.dumps(value, ensure_ascii=False)
        return "null" if isinstance(value, float) and not math.isfinite(value) else js.text(value)

    def _thing(self, thing: Thing, around: tuple[Thing, ...]) -> str:
        js, inner = self._js, (*around, thing)
        if thing in around:
            if not self._cycle:
                raise RuleError(f"JSON cannot hold {thing.called} that contains itself")
            return self._cycle
        if callable(converter := thing.get("toJSON")):
            return self.write(js.call(converter), inner)
        if isinstance(thing, Array):
            opener, closer = "[]"
            parts = (self.write(item, inner) or "null" for item in thing.items)
        else:
            opener, closer = "{}"
            colon = ": " if self._indent else ":"
            written = ((key, self.write(value, inner)) for key, value in js.entries(thing))
            parts = (self.write(key, inner) + colon + text for key, text in written if text)
        line = "\n" + self._indent if self._indent else ""
        body = js.concatenate(parts, ",\n" if line else ",").replace("\n", line)
        return js.concatenate([opener, line, body, line[:1], closer]) if body else opener + closer
