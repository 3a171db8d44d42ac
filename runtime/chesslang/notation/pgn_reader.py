"""Splits PGN into games. python-chess's reader knows 8x8 squares only, and skips what it cannot read."""

import re
from dataclasses import dataclass, field

from chesslang.errors import SavedGameError

_TOKEN = re.compile(
    r"""
    (?P<skip> ^%.* | ;.* | \{[^}]*\} | \$\d+ | [!?]+ | \d+(?:[ \t]*[.…])+ | e\.p\. | \s )
    | \[ [ \t]* (?P<name>[\w+\#=:-]+) [ \t]* "
        (?P<value> (?:\\.|[^"\\\n])* (?="[ \t]*\]) | .* (?="[ \t]*\]) )  # some writers escape nothing
      " [ \t]* \]
    | (?P<result> 1-0 | 0-1 | 1/2-1/2 | ½-½ | \* )
    | (?P<bracket> [()] )
    | (?P<move> [^\s(){}\[\];$*]+ )
    | (?P<stray> . )
    """,
    re.VERBOSE | re.MULTILINE,
)


@dataclass
class Record:
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[str, int]] = field(default_factory=list)  # the main line, with line numbers
    result: str | None = None


def read_records(text: str) -> list[Record]:
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    records: list[Record] = []
    line, depth = 1, 0
    for token in _TOKEN.finditer(text):
        if token["bracket"]:
            depth += 1 if token["bracket"] == "(" else -1
        if token["stray"] or depth < 0:
            raise _damage(records, line, _STRAYS.get(token[0], f"{token[0]!r} is out of place"))
        if not depth and not token["skip"] and not token["bracket"]:
            _take(records, token, line)
        line += token[0].count("\n")
    if depth:
        raise _damage(records, line, "a variation is not closed")
    return records


_STRAYS = {"{": "a comment is not closed", "[": 'a tag is not of the form [Name "value"]'}


def _take(records: list[Record], token: re.Match[str], line: int) -> None:
    if not records or records[-1].result or (token["name"] and records[-1].moves):
        records.append(Record())
    record = records[-1]
    if token["name"]:
        record.tags[token["name"]] = re.sub(r'\\(["\\])', r"\1", token["value"])
    elif token["result"]:
        record.result = token["result"].replace("½", "1/2")
    else:
        record.moves.append((token["move"], line))


def _damage(records: list[Record], line: int, fault: str) -> SavedGameError:
    moves = records[-1].moves if records else []
    after = f" after move {len(moves)} ({moves[-1][0]})" if moves else ""
    return SavedGameError(f"the PGN is cut short or damaged{after}, on line {line}: {fault}")
