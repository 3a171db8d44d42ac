"""Sets out an imported game as a person would."""

import re
import textwrap
from collections.abc import Iterator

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
    short = f"{head} {{ {'; '.join(lines)} }}"
    if "piece" in head and len(lines) <= 3 and len(short) <= _WIDTH:
        return [short]
    return [f"{head} {{", *(f"  {line}" for line in lines), "}"]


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
    """A long condition goes in brackets, and breaks before `and` and `or`."""
    line = f"{indent}{key}: {value}"
    if len(line) <= _WIDTH or value.startswith(('"', "[")):
        return [line]
    unbroken = re.sub(r" (?!(and|or|\+) )", "\0", value)
    rows = textwrap.wrap(
        unbroken, _WIDTH - len(indent) - 2, break_long_words=False, break_on_hyphens=False
    )
    return [
        f"{indent}{key}: (",
        *(f"{indent}  {row}".replace("\0", " ") for row in rows),
        f"{indent})",
    ]
