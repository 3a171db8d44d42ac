"""Checks how a declaration opens. If that is wrong, nothing can be said about the rest."""

import re

from chesslangc.diagnostics import Report, nearest
from chesslangc.source import Span
from chesslangc.syntax.characters import SPOILT
from chesslangc.syntax.tokens import STRING, WORD
from chesslangc.syntax.vocabulary import COMMANDS, DECLARATIONS, FIELDS, SECTIONS

_NAME = re.compile(WORD)
_OPENING = re.compile(rf"[ \t;]*({_NAME.pattern})[ \t]*([^\n]*)")
_TITLE = re.compile(STRING)
_KEYWORDS = (*SECTIONS, *DECLARATIONS)
_EXAMPLES = {
    "piece": "piece Warden { … }",
    "effect": "effect snare { … }",
    "trigger": "trigger ambush { … }",
    "pattern": "pattern horse = leap(2, 1)",
    "action": "action blink { … }",
    "extend": "extend piece Knight { … }",
    "def": "def double(n) = 2 * n",
    "script": "script { … }",
    "test": 'test "a pawn steps twice" { … }',
}
_HOMES = {key: f"inside {_EXAMPLES[owner]}" for owner in reversed(FIELDS) for key in FIELDS[owner]}
_HOMES |= dict.fromkeys(("again", "ends_when"), "indented under 'turn:'")
_HOMES |= dict.fromkeys(("size", "zones", "holes"), "indented under 'board:'")
_HOMES |= dict.fromkeys(("fen", "White", "Black", "hand", "shuffle"), "indented under 'setup:'")
_HOMES |= dict.fromkeys(
    ("castling", "en_passant", "promotion", "check", "must", "most", "forbid", "restrict"),
    "indented under 'rules:'",
)


def faulty_head(whole: Span, text: str, report: Report) -> str | None:
    """Reports a fault, if there is one, and returns the keyword that was probably meant."""
    opening = _OPENING.match(text)
    if opening is None or SPOILT in opening[2].partition("{")[0]:
        return None
    word, rest = opening[1], opening[2].rstrip()

    def span(start: int, end: int) -> Span:
        return Span(whole.source, whole.start + start, whole.start + end)

    if word not in _KEYWORDS or (word == "extend" and rest.startswith(":")):
        return _unknown(span(*opening.span(1)), word, rest, report)
    if word in SECTIONS:
        if rest.startswith(":"):
            return None
        hint = "a section takes no braces: indent its lines instead" * rest.startswith("{")
        report.error(span(*opening.span(1)), f"expected ':' after '{word}'", hint)
        return word
    start = opening.start(2)
    if word == "extend":
        if not (kind := re.match(r"piece\b[ \t]*", rest)):
            hint = f"as in {_EXAMPLES[word]}"
            report.error(span(*opening.span(1)), "expected 'piece' after 'extend'", hint)
            return word
        start, rest = start + kind.end(), rest[kind.end() :]
    title = _TITLE.match(rest)
    name = title[0] if title else re.split("[{=:(]" if word == "def" else "[{=:]", rest)[0].rstrip()
    after = text[start + len(name) :].lstrip()
    if message := _fault(word, name, after):
        at = span(start, start + len(name)) if name else span(*opening.span(1))
        hint = f"as in {_EXAMPLES[word]}"
        if word == "piece" and " extends " in name:
            message, hint = "a piece cannot extend another", "share moves with a named 'pattern'"
        report.error(at, message, hint)
        return word
    return None


def _unknown(span: Span, word: str, rest: str, report: Report) -> str:
    is_key = rest.startswith(":")
    if word in COMMANDS and not is_key:
        report.error(span, f"the command '{word}' is outside any trigger", "put it after a 'do:'")
    elif word in _HOMES and is_key:
        report.error(span, f"'{word}' does not belong at the top level", f"put it {_HOMES[word]}")
        return _HOMES[word].partition("'")[2].rstrip(":'")
    else:
        is_section = is_key and (word == "extend" or not nearest(word, DECLARATIONS, 0.8))
        known = SECTIONS if is_section else _KEYWORDS
        report.unknown(span, "section" if is_key else "declaration", word, known, is_use=False)
        return nearest(word, known) or ""
    return ""


def _fault(keyword: str, name: str, after: str) -> str:
    if keyword == "test" and not _TITLE.fullmatch(name):
        return "a test needs a title, in quotes"
    if not name:
        return f"this {keyword} needs a name"
    if keyword != "test" and not _NAME.fullmatch(name):
        return f"{name} is not a name: write one word of letters, digits and '_', with no quotes"
    if keyword == "def" and re.match(r"\([\w\s,]*\)\s*+(?![={])", after):
        return f"expected '=' or '{{' after 'def {name}(…)'"
    sign = {"pattern": "=", "def": "("}.get(keyword, "{")
    return "" if after.startswith(sign) else f"expected '{sign}' after '{keyword} {name}'"
