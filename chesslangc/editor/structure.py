"""Finds what encloses each token. Unlike the parser, it takes a file that is half typed."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from chesslangc.editor.words import BODY_KEYS, INNER_DECLARATION, INNER_WORDS
from chesslangc.syntax.scanning import CLOSERS, CONTINUES
from chesslangc.syntax.tokens import WORD, Kind, Token, tokens
from chesslangc.syntax.vocabulary import DECLARATIONS, SECTIONS

_HEAD = re.compile(
    rf"""(?:{'|'.join(DECLARATIONS)})\b(?:[ \t]+{WORD}){{0,2}}[ \t]*(?:[{{("']|=(?!=))"""
    rf"|(?:{'|'.join(SECTIONS)})[ \t]*:"
)
_JOINS = ("and", "or", "where", "through", "takes", "|", "+")
_NOTHING: tuple[str, ...] = ("",) * 4
_PLACEHOLDER = re.compile(r"\$\{([^{}]*)\}")


@dataclass(eq=False)
class Block:
    """A declaration, a key with its value, or a pair of brackets, by the token that opens it."""

    opener: Token
    indent: int  # of the line on which it opens
    end: int
    is_declaration: bool = False
    name: Token | None = None
    holds_lines: bool = False  # the deeper lines below belong to it
    is_closed: bool = False  # its closing bracket is there
    children: list["Block"] = field(default_factory=list)

    @property
    def word(self) -> str:
        return self.opener.text

    @property
    def is_bracket(self) -> bool:
        return self.opener.kind is Kind.BRACKET


@dataclass(eq=False)
class Item:
    """A token that is no space or comment, in its place."""

    token: Token
    blocks: tuple[Block, ...]  # around it, from the outside in
    opens_statement: bool
    is_key: bool
    before: tuple[str, ...]  # the four tokens before it in its statement, the nearest last
    after: str

    @property
    def path(self) -> tuple[str, ...]:
        """The declarations and keys around it, such as ("piece", "state").

        A type that is listed under `pieces:` counts as a `piece` declaration.
        """
        path = tuple(block.word for block in self.blocks if not block.is_bracket)
        return ("piece", *path[2:]) if path[:1] == ("pieces",) and path[1:] else path

    @property
    def head(self) -> Block | None:
        """The declaration whose keyword or name it is."""
        inner = self.blocks[-1] if self.blocks else None
        if inner and inner.is_declaration:
            return inner if self.token.start <= (inner.name or inner.opener).start else None
        return None

    @property
    def is_among_commands(self) -> bool:
        if self.path == ("def",):
            return any(block.word == "{" for block in self.blocks[1:2])
        return bool(self.path) and self.path[-1] in BODY_KEYS

    @property
    def opens_command(self) -> bool:
        follows_opening = self.opens_statement or self.before[-1] in (":", "else")
        return follows_opening and self.is_among_commands and not self.is_key


@dataclass
class Structure:
    items: list[Item]
    blocks: list[Block]  # those at the top level


def structure_of(text: str) -> Structure:
    reader = _Reader(text)
    for index, token in enumerate(reader.tokens):
        if token.kind is not Kind.NEWLINE:
            reader.add(index, token)
    return reader.found


def _significant(text: str) -> Iterator[Token]:
    """The code in a script's template string follows the string itself."""
    for token in tokens(text):
        if token.kind not in (Kind.SPACE, Kind.COMMENT):
            yield token
        if token.kind is Kind.STRING and token.text[0] == "`":
            for code in _PLACEHOLDER.finditer(token.text):
                start = token.start + code.start(1)
                for inner in tokens(code[1]):
                    if inner.kind not in (Kind.SPACE, Kind.COMMENT, Kind.NEWLINE):
                        yield inner._replace(start=start + inner.start, within=token.within)


class _Reader:
    def __init__(self, text: str) -> None:
        self.tokens = list(_significant(text))
        self.found = Structure([], [])
        self._text = text
        self._open: list[Block] = []
        self._indent = 0
        self._before = _NOTHING
        self._key_ends = -1  # the index of the colon after the latest key

    def add(self, index: int, token: Token) -> None:
        if index == 0 or self.tokens[index - 1].kind is Kind.NEWLINE:
            self._start_line(token)
        opens = not any(self._before) and token.text not in ("-", *CLOSERS.values())
        if token.text in CLOSERS.values():
            self._close(token)
        if opens and (colon := self._colon_of_key(index)):
            self._key_ends = colon
        elif opens and self._opens_declaration(token):
            self._push(Block(token, self._indent, token.end, True, self._name_after(index)))
        is_key = index < self._key_ends
        item = Item(token, tuple(self._open), opens, is_key, self._before, self._at(index + 1).text)
        self.found.items.append(item)
        if token.text in CLOSERS or (opens and is_key):
            self._push(Block(token, self._indent, token.end))
        for block in self._open:
            block.end = max(block.end, token.end)
        self._move_past(token)

    def _at(self, index: int) -> Token:
        is_there = index < len(self.tokens)
        return self.tokens[index] if is_there else Token(Kind.NEWLINE, len(self._text), "\n", "")

    def _push(self, block: Block) -> None:
        (self._open[-1].children if self._open else self.found.blocks).append(block)
        self._open.append(block)

    def _bracket(self) -> str:
        return next((block.word for block in reversed(self._open) if block.is_bracket), "")

    def _start_line(self, token: Token) -> None:
        line_start = self._text.rfind("\n", 0, token.start) + 1
        margin = self._text[line_start : token.start]
        indent = len(margin[: len(margin) - len(margin.lstrip())].expandtabs(4))
        if self._leaves_declaration(token, indent):
            self._open.clear()
        elif self._open and self._goes_on(token, indent):
            return
        if self._open and self._before[-1] in (":", "="):
            self._open[-1].holds_lines = True
        if token.text != "{":
            self._drop_lines(indent + (token.text == "-"))
        if self._bracket() in ("", "{"):
            self._before = _NOTHING
        self._indent = indent

    def _goes_on(self, token: Token, indent: int) -> bool:
        """A line that ends in a joining word may be half typed, so only a deeper one continues it."""
        is_awaited = self._before[-1] in _JOINS and indent > self._open[-1].indent
        return is_awaited or CONTINUES.match(self._text, token.start) is not None

    def _leaves_declaration(self, token: Token, indent: int) -> bool:
        """A new declaration ends the one before, even if that has brackets open."""
        if not self._open or indent > self._open[0].indent:
            return False
        is_surely_new = indent < self._indent or token.text not in INNER_WORDS
        return is_surely_new and _HEAD.match(self._text, token.start) is not None

    def _drop_lines(self, indent: int) -> None:
        while self._open and not (inner := self._open[-1]).is_bracket:
            if inner.holds_lines and indent > inner.indent:
                break
            self._open.pop()

    def _close(self, closer: Token) -> None:
        if any(CLOSERS.get(block.word) == closer.text for block in self._open):
            while CLOSERS.get((block := self._open.pop()).word) != closer.text:
                pass
            block.end, block.is_closed = closer.end, True

    def _move_past(self, token: Token) -> None:
        in_braces = self._bracket() in ("", "{")
        if token.text == "{" or (token.text in (";", ",") and in_braces):
            self._drop_lines(self._indent)
            self._before = _NOTHING
        elif token.text != "-" or any(self._before):
            self._before = (*self._before[1:], token.text)

    def _colon_of_key(self, index: int) -> int | None:
        """A key is one word, or two in the setup, as in `White Rook:`."""
        token = self.tokens[index]
        if token.kind not in (Kind.WORD, Kind.STRING) or token.text == "else":
            return None
        if self._open and self._open[0].word == "script":
            return None
        longest = 2 if self._open and self._open[0].word == "setup" else 1
        colons = (at for at in range(index + 1, index + longest + 1) if self._at(at).text == ":")
        return next(colons, None)

    def _opens_declaration(self, token: Token) -> bool:
        if not self._open:
            return token.text in DECLARATIONS
        is_in_declaration = len(self._open) == 2 and self._open[0].is_declaration
        is_in_list = self._open[0].word == "pieces"
        may_hold = (is_in_declaration or is_in_list) and not token.within
        return token.text == INNER_DECLARATION and may_hold

    def _name_after(self, index: int) -> Token | None:
        name = self._at(index + (2 if self.tokens[index].text == "extend" else 1))
        return name if name.kind in (Kind.WORD, Kind.STRING) else None
