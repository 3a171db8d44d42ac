"""Leaves a faulty part out of a declaration, so that the errors after it can be found."""

import re

from chesslangc.syntax.layout import DEDENT, INDENT, Laid
from chesslangc.syntax.scanning import indent_at
from chesslangc.syntax.tokens import tokens

_CONDITION = re.compile(rf"[ \t}}]*(?:do:\s*)?(?:else\s+)?if\s([^{{}}:]+)(?::?\s*\{{|:{INDENT})\s*")
_NEXT_WORD = re.compile(r"\s*+(else\b|and\b|or\b|where\b|[{|+&])?")
_UNFINISHED = re.compile(r"(?:\b(?:and|or|where)|[-+*/|&=,])$")


def leave_out(laid: Laid, position: int) -> str | None:
    """Blanks the statement at `position`, and returns its text; None if it cannot be told apart."""
    start, end = laid.line_at(position)
    condition = _CONDITION.fullmatch(laid.text, start, end)
    if condition and condition.start(1) <= position < condition.end(1) and condition[1].strip("1 "):
        return _overwrite(laid, *condition.span(1), "1")  # the block under it can still be read
    end = _end_of_statement(laid, start)
    return (
        _overwrite(laid, start, end, "") if start and position < end + 2 and end > start else None
    )


def _overwrite(laid: Laid, start: int, end: int, instead: str) -> str | None:
    gone = laid.text[start:end]
    laid.text = laid.text[:start] + instead.ljust(len(gone)) + laid.text[end:]
    return gone if gone.strip() else None


def _end_of_statement(laid: Laid, start: int) -> int:
    """It takes in the blocks that it opens, and the lines that continue it."""
    depth, indent = 0, indent_at(laid.whole.source, laid.offset(start))
    for token in tokens(laid.text, start):
        depth += {"{": 1, INDENT: 1, "}": -1, DEDENT: -1}.get(token.text, 0)
        if depth < 0:
            return token.start
        if token.text == "\n" and depth == 0 and not _continues(laid, token.start, indent):
            return token.start
    return len(laid.text)


def _continues(laid: Laid, newline: int, indent: int) -> bool:
    following = _NEXT_WORD.match(laid.text, newline)
    assert following  # the pattern matches the empty text too
    if following[1] or indent_at(laid.whole.source, laid.offset(following.end())) > indent:
        return True
    ending = laid.text[laid.line_at(newline)[0] : newline].rstrip()[-10:]
    return _UNFINISHED.search(ending) is not None
