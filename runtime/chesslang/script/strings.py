"""The methods of strings."""

import re
import unicodedata

from chesslang.script.interpreter import Interpreter
from chesslang.script.natives import Natives
from chesslang.script.numeric import NAN, SPACES
from chesslang.script.values import UNDEFINED, Array, Value

METHODS = Natives()

METHODS("toUpperCase")(lambda js, text: js.template(text.upper()))
METHODS("toLowerCase")(lambda js, text: js.template(text.lower()))
METHODS("trim")(lambda js, text: text.strip(SPACES))
METHODS("trimStart")(lambda js, text: text.lstrip(SPACES))
METHODS("trimEnd")(lambda js, text: text.rstrip(SPACES))


@METHODS("at")
def _at(js: Interpreter, text: str, index: Value) -> Value:
    place = js.integer(index)
    return text[place] if -len(text) <= place < len(text) else UNDEFINED


@METHODS("charAt")
def _char_at(js: Interpreter, text: str, index: Value) -> Value:
    place = js.integer(index)
    return text[place] if 0 <= place < len(text) else ""


@METHODS("charCodeAt")
def _char_code_at(js: Interpreter, text: str, index: Value) -> Value:
    char = _char_at(js, text, index)
    return ord(char) if char else NAN


@METHODS("indexOf")
def _index_of(js: Interpreter, text: str, part: Value, start: Value) -> Value:
    return text.find(js.text(part), _within(js, text, start))


@METHODS("lastIndexOf")
def _last_index_of(js: Interpreter, text: str, part: Value, start: Value) -> Value:
    wanted = js.text(part)
    stop = _within(js, text, start, len(text)) + len(wanted)
    found = text[:stop][::-1].find(wanted[::-1])  # `rfind` can take quadratic time
    return found if found < 0 else len(text[:stop]) - found - len(wanted)


@METHODS("includes")
def _includes(js: Interpreter, text: str, part: Value, start: Value) -> Value:
    return _index_of(js, text, part, start) >= 0


@METHODS("startsWith")
def _starts_with(js: Interpreter, text: str, part: Value, start: Value) -> Value:
    return text.startswith(js.text(part), _within(js, text, start))


@METHODS("endsWith")
def _ends_with(js: Interpreter, text: str, part: Value, end: Value) -> Value:
    return text.endswith(js.text(part), 0, _within(js, text, end, len(text)))


@METHODS("slice")
def _slice(js: Interpreter, text: str, start: Value, end: Value) -> Value:
    return text[js.position(start, len(text)) : js.position(end, len(text), len(text))]


@METHODS("substring")
def _substring(js: Interpreter, text: str, start: Value, end: Value) -> Value:
    first, stop = sorted((_within(js, text, start), _within(js, text, end, len(text))))
    return text[first:stop]


def _within(js: Interpreter, text: str, index: Value, default: int = 0) -> int:
    return max(0, min(js.integer(index, default), len(text)))


@METHODS("split")
def _split(js: Interpreter, text: str, separator: Value, limit: Value) -> Value:
    parts = [text]
    if separator is not UNDEFINED:
        cut = js.text(separator)
        parts = text.split(cut) if cut else list(text)
    js.step(len(parts))
    return Array(js, parts[: js.integer(limit, -1) % 2**32])


@METHODS("concat")
def _concat(js: Interpreter, text: str, *others: Value) -> Value:
    return js.template(text, *others)


@METHODS("repeat")
def _repeat(js: Interpreter, text: str, count: Value) -> Value:
    times = js.integer(count)
    if times < 0:
        raise js.expected("a count from 0", count)
    js.fit_text(len(text) * times)
    return text * times


@METHODS("padStart")
def _pad_start(js: Interpreter, text: str, length: Value, filler: Value) -> Value:
    return _padding(js, text, length, filler) + text


@METHODS("padEnd")
def _pad_end(js: Interpreter, text: str, length: Value, filler: Value) -> Value:
    return text + _padding(js, text, length, filler)


def _padding(js: Interpreter, text: str, length: Value, filler: Value) -> str:
    unit = " " if filler is UNDEFINED else js.text(filler)
    missing = js.integer(length) - len(text)
    if missing <= 0 or not unit:
        return ""
    js.fit_text(len(text) + missing)
    return (unit * (missing // len(unit) + 1))[:missing]


@METHODS("replace")
def _replace(js: Interpreter, text: str, old: Value, new: Value) -> Value:
    return _substituted(js, text, js.text(old), new, only_first=True)


@METHODS("replaceAll")
def _replace_all(js: Interpreter, text: str, old: Value, new: Value) -> Value:
    return _substituted(js, text, js.text(old), new, only_first=False)


def _substituted(js: Interpreter, text: str, old: str, new: Value, *, only_first: bool) -> str:
    parts: list[str] = []
    done, place = 0, text.find(old)
    while place >= 0:
        parts += text[done:place], _replacement(js, text, old, new, place)
        done = place + len(old)
        place = -1 if only_first else text.find(old, done + (not old))
    return js.concatenate([*parts, text[done:]])


def _replacement(js: Interpreter, text: str, old: str, new: Value, place: int) -> str:
    if callable(new):
        return js.text(js.call(new, old, place, text))
    stretches = {
        "$&": slice(place, place + len(old)),
        "$`": slice(place),
        "$'": slice(place + len(old), None),
    }
    parts = re.split(r"(\$[$&`'])", js.text(new))
    js.step(len(parts))
    return js.concatenate(
        text[stretches[part]] if part in stretches else "$" if part == "$$" else part
        for part in parts
    )


@METHODS("localeCompare")
def _locale_compare(js: Interpreter, text: str, other: Value) -> Value:
    """By letter, then by accent, then small before capital; the same on every machine."""
    left, right = _collation_key(js, text), _collation_key(js, js.text(other))
    return (left > right) - (left < right)


def _collation_key(js: Interpreter, text: str) -> tuple[str, str, str]:
    js.step(len(text) // 4)
    accented = unicodedata.normalize("NFD", text.casefold())
    letters = "".join(char for char in accented if not unicodedata.combining(char))
    return letters, accented, text.swapcase()
