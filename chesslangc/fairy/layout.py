"""Sets out an imported game as a person would."""

import re
from collections.abc import Iterator
from itertools import pairwise

from chesslangc.fairy.difference import Difference
from chesslangc.fairy.draft import is_definition
from chesslangc.fairy.phrases import quoted
from chesslangc.loading import DEFAULT_BASE, library_path

_WIDTH = 100
_OPERATORS = ("or", "and", "where", "|", "+")  # The loosest first.
_BEFORE, _AFTER = ("board",), ("setup", "turn", "rules", "victory", "draw")


def game_text(title: str, comment: list[str], reference: str, stated: Difference) -> str:
    head = [*(f"# {line}".rstrip() for line in comment), f"game: {quoted(title)}"]
    if library_path(reference) != library_path(DEFAULT_BASE):
        head.append(f"extends: {quoted(reference)}")
    blocks = [
        head,
        [f"{key}: {value}" for key, value in stated.entries.items() if "." not in key],
        *(_section(name, stated.entries) for name in _BEFORE),
        *(_braced(name, lines) for name, lines in stated.declarations.items()),
        *(_section(name, stated.entries) for name in _AFTER),
    ]
    return "\n\n".join("\n".join(block) for block in blocks if block) + "\n"


def _braced(head: str, lines: list[str]) -> list[str]:
    if is_definition(head):
        return _wrapped("", f"{head} =", *lines)
    short = f"{head} {{ {'; '.join(lines)} }}"
    if "piece " in head and len(lines) <= 3 and len(short) <= _WIDTH:
        return [short]
    return [f"{head} {{", *(row for line in lines for row in _rows(f"  {line}", "    ")), "}"]


def _section(name: str, entries: dict[str, str]) -> list[str]:
    inner = _under(name, entries)
    return [f"{name}:", *_nested(inner, "  ")] if inner else []


def _under(key: str, entries: dict[str, str]) -> dict[str, str]:
    start = f"{key}."
    return {path.removeprefix(start): v for path, v in entries.items() if path.startswith(start)}


def _nested(entries: dict[str, str], indent: str) -> Iterator[str]:
    for key in sorted(
        dict.fromkeys(path.partition(".")[0] for path in entries), key=lambda k: k != "remove"
    ):
        if key in entries:
            yield from _wrapped(indent, f"{key}:", entries[key])
        else:
            yield f"{indent}{key}:"
            yield from _nested(_under(key, entries), indent + "  ")


def _wrapped(indent: str, start: str, *lines: str) -> list[str]:
    """A long value goes in brackets."""
    whole, deeper = f"{indent}{start} {' '.join(lines)}", f"{indent}  "
    if len(whole) <= _WIDTH or lines[0].startswith(('"', "[")):
        return [whole]
    rows = (row for line in lines for row in _rows(deeper + line, deeper))
    return [f"{indent}{start} (", *rows, f"{indent})"]


def _rows(line: str, indent: str) -> list[str]:
    """Breaks a long line before its loosest operators. The rows after the first get `indent`."""
    found = re.finditer(rf"(?<=[^\s:]) ({'|'.join(map(re.escape, _OPERATORS))}) ", line)
    binding = {
        at: (line.count("(", 0, at) - line.count(")", 0, at), _OPERATORS.index(each[1]))
        for each in found
        for at in [each.start()]
    }
    if len(line) <= _WIDTH or not binding:
        return [line]
    loosest = min(binding.values())
    cuts = [at for at in binding if binding[at] == loosest]
    first, *parts = (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))
    rows = [first]
    for part in parts:
        if len(rows[-1] + part) <= _WIDTH:
            rows[-1] += part
        else:
            rows.append(indent + part.lstrip())
    return [each for row in rows for each in _rows(row, f"{indent}  ")]
