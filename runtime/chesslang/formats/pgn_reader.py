"""Splits PGN into games, a line at a time.

python-chess's reader would not do: it knows 8x8 squares only, and passes over what it cannot read,
so it takes `Ci3` for nothing and `Ac3` for a pawn's move.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
_LOOK_AHEAD = 1000  # lines in which a comment that seems to hold a game may still be closed

_TAG = r"""
    \[ [ \t]* (?P<name>[\w+\#=:-]+) [ \t]* "
    (?P<value> (?:\\.|[^"\\\n])* (?="[ \t]*(?:\]|$)) | .* (?="[ \t]*\]) )  # some escape nothing
    " [ \t]* \]?
"""
_TAG_LINE = re.compile(rf"\ufeff? {_TAG}", re.VERBOSE)
_TOKEN = re.compile(
    rf"""
    (?P<words> [^(){{}}\[\];]+ ) | (?P<tag> {_TAG} ) | (?P<skip> ;.* | \{{[^}}]*\}} )
    | (?P<bracket> [()] ) | (?P<comment> \{{ ) | (?P<stray> \[[^\]]*\]? | . )
    """,
    re.VERBOSE,
)
_RESULT = r"(?:1\ ?-\ ?0 | 0\ ?-\ ?1(?!-) | 1/2\ ?-\ ?1/2 | 1/2 | \*)"
_WORD = re.compile(
    rf"""
    (?P<plain> [A-Z]?[a-z]?x?[a-z]\d[+\#]? ) (?:\ |$)  # most moves, which this finds sooner
    | (?P<result> {_RESULT} )
    | (?P<number> \d{{1,9}}(?=\s*\.) | [1-9]\d{{0,8}} ) \.?\ ?
    | \$\d+ | (?:e\.\ ?p|ep|T?N|D) (?![\w@:])
    | (?P<move>
        (?<![-+])--(?![-+]) | @@@@
        | \+? [\w@] (?: [^\s.!?$*] )*?
          (?=
            (?: \+?[-=][-+=/]* | \+/[-+=]+ | [^\w\s+\#]+ )? (?:\s|$)  # an evaluation may follow
            | [!?$*±∓⩲⩱∞] | (?<=\d) e\.?p\b | (?<![a-z]) {_RESULT}
            # The rest are where the next move, or its number, follows without a space.
            | \. | (?<=[+\#O]) \d+\.
            | (?: (?<=[\dO][+\#]) | (?<==\w[+\#]) ) \w
            | (?: (?<=[a-z]\d) | (?<=[a-z]\d\d) | (?<=-O) | (?<==\w) ) (?:[A-Z][a-z\d]{{0,3}}[a-z]\d|O-O)
            | (?: (?<=-O) | (?<==\w) ) (?:[a-z]|\d+\.)
          )
      )
    """,
    re.VERBOSE,
)
_RESERVED = re.compile(r"</?\w[^<>]*>")
_RUN_ON_NUMBER = re.compile(r"(.*[a-z]\d)(\d+)")
_TYPESET = str.maketrans(
    {"…": "...", "½": "1/2", "×": "x", "\ufeff": " ", "\u200b": " ", "\x1a": " "}
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict(zip("♔♕♖♗♘♚♛♜♝♞", "KQRBN" * 2, strict=True))
)


@dataclass
class Record:
    """One game, as it is written."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)  # the main line
    lines: list[int] = field(default_factory=list)  # where each move stands
    result: str | None = None  # the one that closes the moves
    damage: str | None = None


def read_records(file: Iterable[str]) -> Iterator[Record]:
    reader = _Reader(file)
    while (line := reader.next_line()) is not None:
        reader.read(line)
        yield from reader.finished
        reader.finished.clear()
    reader.finish()
    yield from reader.finished


class _Reader:
    def __init__(self, file: Iterable[str]) -> None:
        self.finished: list[Record] = []
        self._lines = (
            line for text in file for line in text.removesuffix("\n").removesuffix("\r").split("\r")
        )
        self._unread: deque[str] = deque()
        self._line_number = 0
        self._follows_blank = False
        self._record = Record()
        self._depth = 0  # of variations
        self._move_number = 0

    def next_line(self) -> str | None:
        line = self._unread.popleft() if self._unread else next(self._lines, None)
        self._line_number += line is not None
        return line

    def finish(self) -> None:
        if self._depth:
            self._damaged("a variation is not closed")
        if self._record != Record():
            self.finished.append(self._record)
        self._record, self._depth, self._move_number = Record(), 0, 0

    def read(self, line: str) -> None:
        line = line.lstrip("\ufeff")
        if line.startswith("%"):
            return
        if self._follows_blank and self._record.moves and not self._depth:
            if re.match(r"\s*1\.(?!\s*\.)", line):
                self.finish()
        is_blank = not line.strip()
        while line:
            line = self._read_tokens(line)
        self._follows_blank = is_blank

    def _read_tokens(self, line: str) -> str:
        """Returns what is left to read where a comment ends on a later line."""
        for token in _TOKEN.finditer(line):
            match token.lastgroup:
                case "words" if not self._depth:
                    self._read_movetext(token[0])
                case "tag":
                    self._read_tag(token["name"], token["value"])
                case "bracket" if self._depth or token[0] == "(":
                    self._depth += 1 if token[0] == "(" else -1
                case "comment":
                    return self._after_comment()
                case "stray" if token[0].startswith("["):
                    if self._record.moves and not token.start():
                        self.finish()
                    self._damaged('a tag is not of the form [Name "value"]')
                case "stray" | "bracket":
                    self._damaged(f"{token[0]!r} is out of place")
        return ""

    def _read_tag(self, name: str, value: str) -> None:
        record = self._record
        is_repeated = name in record.tags and (self._follows_blank or name == "Event")
        if record.moves or self._depth or is_repeated:
            self.finish()
        self._record.tags[name] = re.sub(r'\\(["\\])', r"\1", value) if "\\" in value else value

    def _read_movetext(self, text: str) -> None:
        """PGN keeps angle brackets for later use, so what they hold may or may not be a move."""
        first, *others = _RESERVED.split(text) if "<" in text else (text,)
        self._read_words(first)
        for rest in others:
            self._damaged("text between < and > means nothing in PGN; a comment goes in { }")
            self._read_words(rest)

    def _read_words(self, text: str) -> None:
        """Whatever has a letter or a digit and is nothing else is a move, for the game to judge."""
        if not (text.isascii() and text.isprintable()):
            text = text.translate(_TYPESET)
        for word in _WORD.finditer(text):
            kind = word.lastgroup
            if kind == "plain":
                self._record.moves.append(word[kind])
                self._record.lines.append(self._line_number)
            elif kind == "move":
                is_run_on = text.startswith(".", word.end()) and text[word.end() + 1 :].strip()
                self._record.moves.append(self._unnumbered(word[0]) if is_run_on else word[0])
                self._record.lines.append(self._line_number)
            elif kind == "number":
                self._move_number = int(word[kind])
            elif kind == "result":
                result = word[0].replace(" ", "")
                self._record.result = result if result in RESULTS else "1/2-1/2"
                self.finish()

    def _unnumbered(self, word: str) -> str:
        """In `e52.Nf3`, only the count of moves tells where the rank ends."""
        if parts := _RUN_ON_NUMBER.fullmatch(word):
            for number in (self._move_number + 1, self._move_number):
                if parts[2].endswith(str(number)):
                    self._move_number = number
                    return word.removesuffix(str(number))
        return word

    def _after_comment(self) -> str:
        """A comment that was left open ends at the next game's tags, so that it spoils no other."""
        opened_on = self._line_number
        next_game: list[str] = []
        while len(next_game) < _LOOK_AHEAD and (line := self.next_line()) is not None:
            inside, brace, rest = line.partition("}")
            if next_game or _TAG_LINE.match(line):
                next_game.append(line)
                if "{" in inside:
                    break
            if brace:
                return rest
        self._unread.extendleft(reversed(next_game))
        self._line_number -= len(next_game)
        self._damaged("a comment is not closed", opened_on)
        self.finish()
        return ""

    def _damaged(self, fault: str, line_number: int | None = None) -> None:
        record = self._record
        after = f" after move {len(record.moves)} ({record.moves[-1]})" if record.moves else ""
        place = f"{after}, on line {line_number or self._line_number}"
        record.damage = record.damage or f"the PGN is cut short or damaged{place}: {fault}"
