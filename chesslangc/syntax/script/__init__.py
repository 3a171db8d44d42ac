"""Reads one `script { … }` block."""

from chesslangc.diagnostics import Report
from chesslangc.source import Span
from chesslangc.syntax.metamodel import NoParseError, parse_text
from chesslangc.syntax.script import nodes
from chesslangc.syntax.script.builder import Builder
from chesslangc.syntax.script.refusals import refuse_unsupported
from chesslangc.syntax.script.tokens import (
    Kind,
    ScriptSyntaxError,
    Token,
    end_of_script,
    outline,
    tokenize,
)

__all__ = ["MAX_DEPTH", "end_of_script", "parse_script"]

MAX_DEPTH = 60  # of the tree; Python's own parser and black set the ceiling

_TOO_DEEP = ("this is nested too deeply", "move a part into a variable or a function")


def parse_script(span: Span, report: Report) -> nodes.Script:
    """`span` starts at `script {`."""
    try:
        tokens = tokenize(span)
        if not refuse_unsupported(tokens, report):
            script = _build(span, tokens)
            _check_shape(script)
            return script
    except ScriptSyntaxError as error:
        report.error(error.span, error.message, error.hint)
    return nodes.Script(span, [], is_damaged=True)


def _build(span: Span, tokens: list[Token]) -> nodes.Script:
    builder = Builder(span, tokens)
    try:
        return builder.script(parse_text(outline(span, tokens), "script/script.tx"))
    except NoParseError as failure:
        index = builder.token_at(failure.position)
        raise _unexpected(tokens[index - 1], tokens[index]) from None
    except RecursionError:
        raise ScriptSyntaxError(tokens[0].span, "this script is nested too deeply") from None


def _unexpected(before: Token, token: Token) -> ScriptSyntaxError:
    found, previous = _quoted(token), _quoted(before)
    if before.kind is Kind.SYMBOL and not before.ends_operand and before.text not in "{;":
        return ScriptSyntaxError(token.span, f"something is missing between {previous} and {found}")
    hint = ""
    if before.ends_operand and token.kind is not Kind.SYMBOL:
        hint = "an operator, a ',' or a ';' may be missing before it"
    return ScriptSyntaxError(token.span, f"unexpected {found} after {previous}", hint)


def _quoted(token: Token) -> str:
    return "a string" if token.kind in (Kind.STRING, Kind.TEMPLATE) else f"'{token.text}'"


def _check_shape(script: nodes.Script) -> None:
    """Refuses what the grammar lets through so that it need not read anything twice."""
    waiting: list[tuple[nodes.Node, int]] = [(script, 0)]
    while waiting:
        node, depth = waiting.pop()
        if depth > MAX_DEPTH:
            raise ScriptSyntaxError(node.span, *_TOO_DEEP)
        if isinstance(node, nodes.ObjectLiteral):
            for entry in node.entries:
                if isinstance(entry.value, nodes.Defaulted):
                    raise ScriptSyntaxError(entry.span, "a property takes its value after ':'")
        for child in node.children():
            if isinstance(child, nodes.Spread) and not _may_spread(node, child):
                raise ScriptSyntaxError(child.span, "'...' belongs in an array, object or call")
            waiting.append((child, depth + 1))


def _may_spread(parent: nodes.Node, child: nodes.Spread) -> bool:
    if isinstance(parent, nodes.Call):
        return child is not parent.callee
    return isinstance(parent, nodes.ArrayLiteral | nodes.ObjectLiteral)
