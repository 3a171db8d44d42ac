"""Puts a parser's failure into a designer's words."""

import re

from chesslangc.diagnostics import Report, nearest, suggest
from chesslangc.source import Span
from chesslangc.syntax import unclear
from chesslangc.syntax.characters import SPOILT
from chesslangc.syntax.habits import HABITS
from chesslangc.syntax.layout import DEDENT, INDENT, Laid
from chesslangc.syntax.tokens import tokens
from chesslangc.syntax.vocabulary import COMMANDS, FIELDS

_STATEMENT = re.compile(rf"(?:^|[;{{{INDENT}])[ \t]*+(?:- +)?(\w++)([^;{{{INDENT}]*+)$")
_OWNER = re.compile(r"\b(piece|effect|trigger|action)\s+[^\s:{]+\s*\{")
_KEYWORDS = ("at", "to", "with", "reason", "in", "if", "move", "then")
_CONTEXT = 300  # characters either side of a failure that can explain it


def explain(laid: Laid, position: int, expected: set[str], report: Report) -> None:
    """`expected` holds the keywords, signs and kinds of token that would have fitted."""
    text = laid.text
    start, end = laid.line_at(position)
    if fault := laid.faults.get(laid.offset(position)):
        report.error(*fault)
    if SPOILT in text[start:end] and report.has_errors:
        return
    start = max(start, position - _CONTEXT)
    before = text[start:position].rstrip(INDENT + DEDENT)
    rest = text[position:end].rstrip(f" \t{INDENT}{DEDENT}")[:_CONTEXT]
    statement = _STATEMENT.search(text[start:position])
    if statement and _blames_first_word(laid, start, statement, expected, report):
        return
    for habit in HABITS:
        if (found := habit.found_in(before, rest, expected)) is not None:
            report.error(_place(laid, position, found), habit.message.format(found), habit.hint)
            return
    found = next((token.text.strip() for token in tokens(rest)), "")
    if "set" in expected and found.isidentifier():
        message, hint = f"unknown command '{found}'", unclear.WORDS.get(found) or suggest(
            found, COMMANDS
        )
    else:
        message, hint = _mismatch(found, expected), _nearest_word(found, expected)
    report.error(_place(laid, position, found), message, hint)


def _place(laid: Laid, position: int, found: str) -> Span:
    if found:
        return laid.span(position, position + len(found))
    end = laid.offset(len(laid.text[:position].rstrip(f" \t\n{INDENT}{DEDENT}")))
    return Span(laid.whole.source, end, end)


def _blames_first_word(
    laid: Laid, line_start: int, statement: re.Match[str], expected: set[str], report: Report
) -> bool:
    word, rest, start = statement[1], statement[2].strip(), line_start + statement.start(1)
    span, owners = laid.span(start, start + len(word)), _OWNER.findall(laid.text, 0, start)
    if word in ("and", "or", "where", "else"):
        return False
    if not rest and ":" in expected:
        is_inside_commands = owners and re.search(r"\b(?:do|on_enter)\s*:", laid.text[:start])
        if (
            word in COMMANDS
            and owners
            and (is_inside_commands or owners[-1] in ("trigger", "action"))
        ):
            hint = "put several commands in braces: do: { … }"
            report.error(span, f"the command '{word}' is outside 'do:'", hint)
        else:
            report.error(span, f"expected ':' after '{word}'")
    elif owners and rest.startswith(":") and not any(word in keys for keys in FIELDS.values()):
        is_field = laid.text.count("{", 0, start) - laid.text.count("}", 0, start) <= len(owners)
        if not is_field or INDENT in laid.text[:start]:
            return False
        report.unknown(span, f"{owners[-1]} field", word, FIELDS[owners[-1]], is_use=False)
    elif not owners and ":" in expected and re.fullmatch(r"[\w ]+", rest):
        key = f"{word} {rest.split()[0]}" if word in ("White", "Black") else word
        report.error(span, f"expected ':' after '{key}'")
    else:
        return False
    return True


def _mismatch(found: str, expected: set[str]) -> str:
    shown, wanted = f"'{found}'" if found else "the end of the line", _wanted(expected)
    if wanted:
        return f"expected {wanted}, but found {shown}"
    return f"{shown} does not belong here" if found else "this line ends too soon"


def _wanted(expected: set[str]) -> str:
    if "set" in expected:
        return "a command"
    if "[" in expected and "(" in expected and "value" in expected:
        return "a value"
    if "=" in expected and "(" in expected and "name" in expected:
        return "a movement pattern"
    signs = [f"'{each}'" for each in (*_KEYWORDS, ":", "=", ",", ")", "]") if each in expected]
    if "assignment" in expected:
        return "'=' or '+='"
    if signs:
        return " or ".join(signs)
    if "end" in expected:
        return ""
    if "{" in expected:
        return "'{'"
    return "a name" if "name" in expected else "a number" if "number" in expected else ""


def _nearest_word(found: str, expected: set[str]) -> str:
    words = [each for each in (*_KEYWORDS, "where") if each in expected]
    words += ["and", "or", "where", "in", "adjacent to", "has"] * ("operator" in expected)
    close = nearest(found, words) if found.isidentifier() else None
    return f"did you mean '{close}'?" if close and close != found else ""
