"""Splits a script into tokens, and makes of them the outline that the grammar reads."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from chesslang import DiceError
from chesslang.dice import notation
from chesslangc.source import Source, Span
from chesslangc.syntax.tokens import COMMENT, STRING

MAX_BRACKETS = 30

KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        """await break case catch class const continue debugger default delete do else export
        extends finally for function if import in instanceof let new return super switch this
        throw try typeof var void while with yield""",
    )
)
CONSTANTS = {"true": True, "false": False, "null": None}
DIE = r"[dD](?:\d+|%|[fF])(?i:(?:kh|kl|k|dl|dh|d|ro|r)\d*|adv|dis|!(?!=)\d*|!(?===[^=]))*"

_GAP = re.compile(rf"(?:\s+|{COMMENT})*")
_WORD = re.compile(r"(?:[^\W\d]|\$)[\w$]*")
_DICE = re.compile(rf"[0-9]+{DIE}|[dD]%(?=\s*(?:[-+*/<>=!?:;,)\]}}\n]))")
_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_NUMBER = re.compile(
    rf"0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+"
    rf"|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?"
)
_STRING = re.compile(STRING, re.DOTALL)  # a backslash may carry it over the end of a line
_TEMPLATE_TEXT = re.compile(r"[`}](?:[^`\\$]|\\.|\$(?!\{))*(?:`|\$\{)", re.DOTALL)
_SYMBOL = re.compile(
    r"\.\.\.|=>|\+\+|--|\?\.(?![0-9])|[=!]==?|(?:\*\*|<<|>>>?|&&|\|\||\?\?|[-+*/%&|^<>])=?"
    r"|[=!~?:;,.()\[\]{}]"
)
_BARE_NOTATION = re.compile(r"(?:[^()\n]|\([^()\n]*\))+(?=\))")
_CLOSERS = {"(": ")", "[": "]", "{": "}", "${": "}"}


class ScriptSyntaxError(Exception):
    def __init__(self, span: Span, message: str, hint: str = "") -> None:
        super().__init__(message)
        self.span = span
        self.message = message
        self.hint = hint


class Kind(Enum):
    NAME = auto()
    KEYWORD = auto()
    SYMBOL = auto()
    CONSTANT = auto()
    NUMBER = auto()
    STRING = auto()
    DICE = auto()
    NOTATION = auto()  # the unquoted text in roll(5d10>7)
    TEMPLATE = auto()  # the text before, between or after a template's `${…}` parts


@dataclass(slots=True)
class Token:
    kind: Kind
    span: Span
    text: str
    starts_line: bool

    @property
    def ends_operand(self) -> bool:
        if self.kind is Kind.SYMBOL:
            return self.text in (")", "]", "}", "++", "--")
        return self.kind is not Kind.KEYWORD and not self.text.endswith("${")

    @property
    def mark(self) -> str:
        """What stands for the token in the outline."""
        if self.kind in (Kind.KEYWORD, Kind.SYMBOL):
            return self.text
        if self.kind is Kind.TEMPLATE:
            return "$" if self.text[0] == "}" and self.text[-1] == "{" else "`"
        return "@" if self.kind is Kind.NAME else "#"


def tokenize(span: Span) -> list[Token]:
    tokens = _Scanner(span).scan()
    for index in range(2, len(tokens) - 1):
        _settle_word(*tokens[index - 2 : index + 2])
    return tokens


def end_of_script(source: Source, start: int) -> int | None:
    """The offset after the closing brace, if it can be told."""
    try:
        return _Scanner(Span(source, start, len(source.text))).scan()[-1].span.end
    except ScriptSyntaxError:
        return None


def outline(span: Span, tokens: list[Token]) -> str:
    """A line as long as the script, with each token's mark at the token's own offset."""
    line = [" "] * (span.end - span.start)
    for token in tokens[1:]:
        start = token.span.start - span.start
        line[start : start + len(token.mark)] = token.mark
        if token.starts_line:
            line[start - 1] = "\t"
    return "".join(line).rstrip()


def _settle_word(earlier: Token, before: Token, token: Token, after: Token) -> None:
    """Any word can name a property, and `of` is a keyword only in a loop's heading."""
    if token.kind in (Kind.KEYWORD, Kind.CONSTANT):
        opens_switch = earlier.text == ")" and before.text == "{"
        if after.text == ":" and before.text in ("{", ",") and not opens_switch:
            token.kind = Kind.NAME
    elif token.text == "of" and before.ends_operand and before.text != ")":
        token.kind = Kind.NAME if token.starts_line else Kind.KEYWORD


class _Scanner:
    def __init__(self, span: Span) -> None:
        self._source = span.source
        self._text = span.source.text
        self._position = span.start
        self._end = span.end
        self._tokens: list[Token] = []
        self._open: list[Token] = []

    def scan(self) -> list[Token]:
        while True:
            gap = self._match(_GAP)
            self._position += len(gap)
            if self._position >= self._end:
                break
            kind, text = self._next()
            token = Token(kind, self._span(len(text)), text, "\n" in gap)
            self._balance(token)
            self._tokens.append(token)
            self._position += len(text)
            if text == "}" and not self._open:
                return self._tokens
        last = self._open[-1]
        raise ScriptSyntaxError(last.span, f"this '{_opener(last)}' is never closed")

    def _next(self) -> tuple[Kind, str]:
        char = self._text[self._position]
        before = [token.text for token in self._tokens[-3:]]
        if before[-2:] == ["roll", "("] and before[0] != "." and (text := self._notation()):
            return Kind.NOTATION, text
        if char == "`" or (char == "}" and self._open and _opener(self._open[-1]) == "${"):
            text = self._require(_TEMPLATE_TEXT, "this template string is never closed")
            return (Kind.STRING if text[0] == text[-1] == "`" else Kind.TEMPLATE), text
        if char in "\"'":
            return Kind.STRING, self._require(_STRING, "this string is not closed on its line")
        if text := self._match(_DICE):
            return Kind.DICE, self._whole(text)
        if text := self._match(_NUMBER):
            return Kind.NUMBER, self._whole(text)
        if text := self._match(_WORD):
            if before[-1:] in (["."], ["?."]):
                return Kind.NAME, text
            if text in CONSTANTS:
                return Kind.CONSTANT, text
            return (Kind.KEYWORD if text in KEYWORDS else Kind.NAME), text
        if char == "/":
            self._check_division()
        return Kind.SYMBOL, self._require(_SYMBOL, f"unexpected character {char!r} in a script")

    def _notation(self) -> str:
        text = self._match(_BARE_NOTATION).rstrip()
        if _WORD.fullmatch(text) or not re.search("[dD]", text):
            return ""
        try:
            notation.parse(text)
        except DiceError:
            return ""
        return text

    def _whole(self, number: str) -> str:
        """Refuses a number that runs on into letters."""
        tail = _WORD.match(self._text, self._position + len(number), self._end)
        if not tail:
            return number
        span = self._span(len(number) + len(tail[0]))
        if tail[0] == "n":
            raise ScriptSyntaxError(span, "BigInt numbers are not supported")
        raise ScriptSyntaxError(span, f"'{span.text}' is neither a number nor dice")

    def _check_division(self) -> None:
        if self._text.startswith("/*", self._position):
            raise ScriptSyntaxError(self._span(2), "this comment is never closed")
        if not self._tokens[-1].ends_operand:
            hint = "strings have includes, startsWith, split and replaceAll"
            raise ScriptSyntaxError(self._span(1), "regular expressions are not supported", hint)

    def _balance(self, token: Token) -> None:
        if token.kind not in (Kind.SYMBOL, Kind.TEMPLATE):
            return
        if token.text[0] in ")]}":
            last = self._open.pop()
            if (wanted := _CLOSERS[_opener(last)]) != token.text[0]:
                message = f"expected '{wanted}', found '{token.text[0]}'"
                hint = f"the '{_opener(last)}' on line {last.span.line} is still open"
                raise ScriptSyntaxError(token.span, message, hint)
        if token.text[-1] in "([{":
            self._open.append(token)
            if len(self._open) > MAX_BRACKETS:
                message = f"brackets are nested more than {MAX_BRACKETS} deep"
                raise ScriptSyntaxError(token.span, message, "move a part into a function")

    def _match(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self._text, self._position, self._end)
        return match[0] if match else ""

    def _require(self, pattern: re.Pattern[str], complaint: str) -> str:
        if text := self._match(pattern):
            return text
        raise ScriptSyntaxError(self._span(1), complaint)

    def _span(self, length: int) -> Span:
        return Span(self._source, self._position, self._position + length)


def _opener(token: Token) -> str:
    return "${" if token.kind is Kind.TEMPLATE else token.text
