"""Builds a tree from a flat row of operators and operands."""

from dataclasses import dataclass, replace
from typing import Literal

from chesslangc.source import Span
from chesslangc.syntax.nodes import Expression, Member, Name, Operation, Selection

WHERE, OR, AND, NOT, TEST, RANGE, SUM, PRODUCT, SIGN = range(9)

_SYNONYMS = {"&&": "and", "||": "or", "!": "not", "===": "==", "!==": "!="}
_LEVELS = {"where": WHERE, "or": OR, "and": AND, "..": RANGE, "+": SUM, "-": SUM}
_LEVELS |= dict.fromkeys("*/%", PRODUCT)
_SELECTORS = ("pieces", "squares", "enemies", "friends", "allies", "random_empty_square")
REGIONS = (
    *("in", "in own", "adjacent to", "on rank", "on own rank", "on file"),
    *("attacking", "attacked by", "in reach of"),
)


@dataclass(frozen=True)
class Operator:
    span: Span
    text: str
    position: Literal["prefix", "infix", "postfix"]

    @property
    def name(self) -> str:
        return _SYNONYMS.get(self.text) or " ".join(self.text.split())


def arrange(row: list[Operator | Expression]) -> Expression:
    """The grammar has seen to it that operands and operators alternate properly."""
    return _Row(row[::-1]).expression(WHERE)


@dataclass
class _Row:
    rest: list[Operator | Expression]  # last first
    is_in_place: bool = False  # then a `where` belongs to the selector that the place narrows

    def expression(self, level: int) -> Expression:
        left = self._operand()
        while (operator := self._next()) and (binds := _LEVELS.get(operator.name, TEST)) >= level:
            self.rest.pop()
            operands = [left]
            if operator.position == "infix":
                operands.append(self.expression(binds + 1))
            while binds in (OR, AND) and self._take(operator.name):
                operands.append(self.expression(binds + 1))
            last = operands[-1] if operator.position == "infix" else operator
            left = _operation(left.span.through(last.span), operator.name, operands)
        return left

    def _operand(self) -> Expression:
        first = self.rest.pop()
        if not isinstance(first, Operator):
            return self._narrowed(first, Selection(first.span, first)) if _selects(first) else first
        if first.name == "any":
            subject = self.rest.pop()
            if isinstance(subject, Operator):
                self.rest.append(subject)
                subject = self._operand()
            found = Selection(first.span.through(subject.span), subject, is_any=True)
            return self._narrowed(found, found)
        operand = self.expression(NOT if first.name == "not" else SIGN)
        name = "negate" if first.name == "-" else first.name
        return Operation(first.span.through(operand.span), name, (operand,))

    def _narrowed(self, bare: Expression, found: Selection) -> Expression:
        if operator := self._take(*REGIONS):
            place = _Row(self.rest, is_in_place=True)
            region = place.expression(SUM)
            anchor = place.expression(SUM) if self._take("from") else None
            span = found.span.through((anchor or region).span)
            bare = found = replace(
                found, span=span, operator=operator, region=region, anchor=anchor
            )
        if not self.is_in_place and self._take("where"):
            where = self.expression(OR)
            return replace(found, span=found.span.through(where.span), where=where)
        return bare

    def _next(self) -> Operator | None:
        return self.rest[-1] if self.rest and isinstance(self.rest[-1], Operator) else None

    def _take(self, *names: str) -> str:
        operator = self._next()
        if operator is None or operator.name not in names:
            return ""
        self.rest.pop()
        return operator.name


def _selects(node: Expression) -> bool:
    if isinstance(node, Member):
        holder = node.holder.member if isinstance(node.holder, Member) else node.holder
        is_field = isinstance(holder, Name) and holder.name == "state"
        return node.member.name in ("pieces", "castling_rights") and not is_field
    return isinstance(node, Name) and node.name in _SELECTORS


def _operation(span: Span, name: str, operands: list[Expression]) -> Operation:
    if name.startswith("not "):
        return Operation(span, "not", (Operation(span, name[4:], tuple(operands)),))
    return Operation(span, name, tuple(operands))
