"""Checks an expression and gives its term."""

from collections.abc import Callable
from dataclasses import replace

from chesslangc.analysis.checking import (
    advice,
    calls,
    conditionals,
    members,
    names,
    operators,
    selections,
)
from chesslangc.analysis.checking.conversions import Converter, area
from chesslangc.analysis.checking.scope import Scope
from chesslangc.analysis.inheritance.board import is_lines, is_range
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import ERROR, Kind, Term, constant
from chesslangc.syntax import nodes


class Checker:
    def __init__(self, world: World, scope: Scope) -> None:
        self.world = world
        self.scope = scope
        self.report = world.report

    def within(self, scope: Scope) -> "Checker":
        return Checker(self.world, scope)

    def check(self, node: nodes.Expression, wanted: Kind) -> Term:
        return self.convert(self.infer(node, wanted), wanted, node)

    def convert(self, term: Term, wanted: Kind, node: nodes.Node) -> Term:
        return Converter(self.world, self.scope, node.span).to(term, wanted)

    def attempt(self, term: Term, wanted: Kind, node: nodes.Node) -> Term | None:
        return Converter(self.world, self.scope, node.span).attempt(term, wanted)

    def fail(self, node: nodes.Node, message: str, hint: str = "") -> Term:
        self.report.error(node.span, message, hint)
        return ERROR

    def infer(self, node: nodes.Expression, wanted: Kind | None = None) -> Term:
        """`wanted` settles only what a name such as `d6` means; the result may be of any kind."""
        rules: dict[type, Callable[..., Term]] = {
            nodes.Literal: Checker._literal,
            nodes.Name: names.resolve,
            nodes.Dice: names.dice,
            nodes.Pool: names.pool,
            nodes.Conditional: conditionals.conditional,
            nodes.List: Checker._list,
            nodes.Record: Checker._record,
            nodes.Member: members.access,
            nodes.Call: calls.call,
            nodes.Operation: operators.operate,
            nodes.Selection: selections.select,
        }
        if type(node) not in rules:
            return self.fail(node, f"'{node.span.text}' is a board size", "multiply with '*'")
        term = rules[type(node)](self, node, wanted)
        if any(each.kind is Kind.ERROR for each in (term, *term.args)):
            return ERROR
        return replace(term, span=node.span)

    def _literal(self, node: nodes.Literal, wanted: Kind | None) -> Term:
        return constant(node.value, Kind.TEXT if isinstance(node.value, str) else Kind.NUMBER)

    def _list(self, node: nodes.List, wanted: Kind | None) -> Term:
        for item in node.items:
            if isinstance(item, nodes.Operation) and item.operator == "..":
                hint = "squares take '-', as in [d4-e5]; numbers take no brackets, as in 1..3"
                return self.fail(item, "a list cannot hold a range written with '..'", hint)
        if any(is_range(item) or self._names_lines(item) for item in node.items):
            return area(self.world.board.area(node))
        items = (
            self.convert(self.infer(item, names.hint_in_list(self, item)), Kind.ANY, item)
            for item in node.items
        )
        return Term(Op.LIST, Kind.LIST, tuple(items))

    def _names_lines(self, node: nodes.Expression) -> bool:
        return is_lines(node) and node.function.name not in self.world.definitions

    def _record(self, node: nodes.Record, wanted: Kind | None) -> Term:
        given = {entry.name: entry.value for entry in node.entries}
        if sorted(entry.name for entry in node.entries) != ["file", "rank"]:
            hint = advice.SIDE_STATE if "White" in given else "as {file: 4, rank: 3}"
            return self.fail(node, "only a square can be written in braces here", hint)
        if all(isinstance(value, nodes.Literal) for value in given.values()):
            square = self.world.board.square(node)
            return ERROR if square is None else constant(square, Kind.SQUARE)
        parts = {name: self.check(value, Kind.NUMBER) for name, value in given.items()}
        return Term(Op.SQUARE_AT, Kind.SQUARE, (parts["file"], parts["rank"]), nullable=True)
