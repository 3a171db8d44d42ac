"""Groups a flat run of operands and operators as JavaScript does."""

from collections import deque
from dataclasses import dataclass

from chesslangc.syntax.script import nodes, patterns
from chesslangc.syntax.script.tokens import ScriptSyntaxError

_LOOSEST_FIRST = (
    "?? ||, &&, |, ^, &, == != === !==, < > <= >= in, << >> >>>, + -, * / %, **"  # after `=`, `?`
)
_LEVELS = {
    operator: level
    for level, group in enumerate(_LOOSEST_FIRST.split(", "), 1)
    for operator in group.split()
}


@dataclass
class Infix:
    """An operator and its right operand. For `?`, `middle` stands before the colon."""

    operator: str
    middle: nodes.Expression | None
    operand: nodes.Expression


def group(left: nodes.Expression, rest: deque[Infix], loosest: int = 0) -> nodes.Expression:
    while rest and (level := _LEVELS.get(rest[0].operator, 0)) >= loosest:
        infix = rest.popleft()
        binds_right = level == 0 or infix.operator == "**"
        right = group(infix.operand, rest, level if binds_right else level + 1)
        left = _combine(left, infix, right)
    return left


def _combine(left: nodes.Expression, infix: Infix, right: nodes.Expression) -> nodes.Expression:
    span, operator = left.span.through(right.span), infix.operator
    if infix.middle:
        return nodes.Conditional(span, left, infix.middle, right)
    if operator == "=":
        return nodes.Assignment(span, "", patterns.target(left), right)
    if operator not in _LEVELS:
        return nodes.Assignment(span, operator[:-1], patterns.simple_target(left), right)
    if operator == "**" and isinstance(left, nodes.Unary) and left.span.text[0] != "(":
        raise ScriptSyntaxError(span, f"'{left.operator}' before '**' needs brackets")
    if isinstance(left, nodes.Operation) and left.operator == operator in ("+", "&&", "||"):
        left.operands.append(right)
        left.span = span
        return left
    return nodes.Operation(span, operator, [left, right])
