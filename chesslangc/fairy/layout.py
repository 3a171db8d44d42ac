"""Sets out an imported game as a person would."""

import re
from collections.abc import Iterator
from itertools import pairwise

from chesslangc.fairy.difference import Difference
from chesslangc.fairy.phrases import quoted
from chesslangc.loading import DEFAULT_BASE, library_path

_WIDTH = 100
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
    is_definition = head.startswith("def ")
    short = f"{head} = {lines[0]}" if is_definition else f"{head} {{ {'; '.join(lines)} }}"
    most = 1 if is_definition else 3 if "piece " in head else 0
    if len(lines) <= most and len(short) <= _WIDTH:
        return [short]
    first, last = (f"{head} = (", ")") if is_definition else (f"{head} {{", "}")
    rest = "  " if is_definition else "    "
    return [first, *(row for line in lines for row in _rows(f"  {line}", rest)), last]


def _section(name: str, entries: dict[str, str]) -> list[str]:
    inner = {
        path.partition(".")[2]: value
        for path, value in entries.items()
        if path.startswith(f"{name}.")
    }
    return [f"{name}:", *_nested(inner, "  ")] if inner else []


def _nested(entries: dict[str, str], indent: str) -> Iterator[str]:
    for key in sorted(
        dict.fromkeys(path.partition(".")[0] for path in entries), key=lambda k: k != "remove"
    ):
        if key in entries:
            yield from _wrapped(indent, key, entries[key])
        else:
            yield f"{indent}{key}:"
            inner = {
                p.partition(".")[2]: value
                for p, value in entries.items()
                if p.startswith(f"{key}.")
            }
            yield from _nested(inner, indent + "  ")


def _wrapped(indent: str, key: str, value: str) -> list[str]:
    """A long condition goes in brackets."""
    line = f"{indent}{key}: {value}"
    if len(line) <= _WIDTH or value.startswith(('"', "[")):
        return [line]
    return [f"{indent}{key}: (", *_rows(f"{indent}  {value}", f"{indent}  "), f"{indent})"]


def _rows(line: str, indent: str, operators: tuple[str, ...] = ("or", "and")) -> list[str]:
    """Breaks a long line before its loosest operators. The rows after the first get `indent`."""
    if len(line) <= _WIDTH or not operators:
        return [line]
    cuts = [
        found.start()
        for found in re.finditer(rf"(?<=\S) {operators[0]} ", line)
        if line.count("(", 0, found.start()) == line.count(")", 0, found.start())
    ]
    first, *parts = (line[start:end] for start, end in pairwise([0, *cuts, len(line)]))
    rows = [first]
    for part in parts:
        if len(rows[-1] + part) <= _WIDTH:
            rows[-1] += part
        else:
            rows.append(indent + part.lstrip())
    deeper = indent + "  " * bool(cuts)
    return [each for row in rows for each in _rows(row, deeper, operators[1:])]
