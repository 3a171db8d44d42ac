"""Puts a parser's failure into a designer's words."""

import re

from chesslangc.diagnostics import Report, nearest, suggest
from chesslangc.source import Span
from chesslangc.syntax.layout import DEDENT, INDENT, Laid
from chesslangc.syntax.vocabulary import ACTIONS, DECLARATIONS, FIELDS, SECTIONS

_TOKEN = re.compile(r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\w+|[=!<>&|]+|\S""")
_STATEMENT = re.compile(rf"(?:^|[\n;{{{INDENT}])[ \t]*(\w+)([^\n;{{{INDENT}]*)$")
_KEYWORDS = ("at", "to", "with", "reason", "in", "if", "move")


def explain(laid: Laid, position: int, expected: set[str], report: Report) -> None:
    """`expected` holds the keywords, signs and kinds of token that would have fitted."""
    text = laid.text
    token = _TOKEN.match(text, position)
    found = token[0] if token and token[0] not in (INDENT, DEDENT) else ""
    span = laid.span(position, position + len(found))
    if not found:
        end = laid.offset(len(text[:position].rstrip(f" \t\n{INDENT}{DEDENT}")))
        span = Span(span.source, end, end)

    statement = _STATEMENT.search(text, max(0, text.rfind("\n", 0, position)), position)
    if statement and _blames_first_word(laid, statement, expected, report):
        return
    if "set" in expected and found.isidentifier():
        _unknown_action(span, found, report)
    elif found == "=" and "operator" in expected:
        report.error(span, "'=' does not compare", "use '==' to ask whether two values are equal")
    else:
        shown = f"'{found}'" if found else "the end of the line"
        wanted = _wanted(expected)
        message = (
            f"expected {wanted}, but found {shown}" if wanted else f"{shown} does not belong here"
        )
        report.error(span, message, _hint(found, expected))


def _blames_first_word(
    laid: Laid, statement: re.Match[str], expected: set[str], report: Report
) -> bool:
    word, rest = statement[1], statement[2].strip()
    span = laid.span(*statement.span(1))
    heads = re.findall(r"\b(piece|effect|trigger)\s+[^\s:{]+\s*\{", laid.text[: statement.start(1)])
    is_first = statement.start(1) == 0
    if is_first and word not in (*SECTIONS, *DECLARATIONS):
        report.unknown(span, "section or declaration", word, [*SECTIONS, *DECLARATIONS])
    elif not rest and ":" in expected and word in ACTIONS and "trigger" in heads[-1:] + heads[:1]:
        report.error(
            span,
            f"the action '{word}' is outside 'do:'",
            "put several actions in braces: do: { … }",
        )
    elif not rest and ":" in expected and word not in DECLARATIONS:
        report.error(span, f"expected ':' after '{word}'")
    elif heads and rest.startswith(":") and not any(word in keys for keys in FIELDS.values()):
        if not nearest(word, FIELDS[heads[-1]]) or word in ACTIONS or word == "else":
            return False
        report.unknown(span, f"{heads[-1]} field", word, FIELDS[heads[-1]])
    else:
        return False
    return True


def _unknown_action(span: Span, found: str, report: Report) -> None:
    if found == "else":
        report.error(
            span, "this 'else' follows no 'if'", "put several actions after 'if' in braces"
        )
    elif found in ("game", "piece", "captured"):
        report.error(span, f"unknown action '{found}'", "to change state, begin with 'set'")
    else:
        report.error(span, f"unknown action '{found}'", suggest(found, ACTIONS))


def _wanted(expected: set[str]) -> str:
    if "set" in expected:
        return "an action"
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


def _hint(found: str, expected: set[str]) -> str:
    if found in ACTIONS and "end" in expected:
        return "start each action on its own line, or after a ';'"
    if found == "," and "end" in expected:
        return "write a list in brackets, as in [a1, h1], and put ';' between fields"
    if found in ("|", "&") and "operator" in expected:
        return f"join conditions with '{'or' if found == '|' else 'and'}'"
    if not found and "value" in expected:
        return "to go on over several lines, put the whole in brackets"
    words = [*(each for each in _KEYWORDS if each in expected)]
    words += ["and", "or", "where", "in", "adjacent", "has"] * ("operator" in expected)
    close = nearest(found, words) if found.isidentifier() else None
    return f"did you mean '{close}'?" if close and close != found else ""
