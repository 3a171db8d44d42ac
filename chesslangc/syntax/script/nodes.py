"""The syntax tree of a script. Nodes compare by identity, so that tables can be keyed on them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from chesslangc.source import Span


@dataclass(eq=False)
class Node:
    span: Span

    def children(self) -> Iterator[Node]:
        for value in vars(self).values():
            for item in value if isinstance(value, list) else [value]:
                if isinstance(item, Node):
                    yield item


class Expression(Node):
    pass


class Statement(Node):
    pass


@dataclass(eq=False)
class Literal(Expression):
    value: float | str | bool | None


@dataclass(eq=False)
class Dice(Expression):
    notation: str


@dataclass(eq=False)
class Name(Expression):
    name: str


@dataclass(eq=False)
class Template(Expression):
    parts: list[Expression]


@dataclass(eq=False)
class Spread(Expression):
    value: Expression


class Hole(Expression):
    """The gap in `[a, , b]`."""


@dataclass(eq=False)
class ArrayLiteral(Expression):
    items: list[Expression]


@dataclass(eq=False)
class Property(Node):
    key: Expression
    value: Expression


@dataclass(eq=False)
class ObjectLiteral(Expression):
    entries: list[Property | Spread]


@dataclass(eq=False)
class Function(Expression):
    name: Name | None
    parameters: list[Expression]
    rest: Expression | None
    body: list[Statement]


@dataclass(eq=False)
class Member(Expression):
    """`holder.key` or `holder[key]`; `optional` after `?.`."""

    holder: Expression
    key: Expression
    optional: bool = False


@dataclass(eq=False)
class Call(Expression):
    callee: Expression
    arguments: list[Expression]
    optional: bool = False


@dataclass(eq=False)
class OptionalChain(Expression):
    """How far a `?.` inside it skips."""

    chain: Expression


@dataclass(eq=False)
class Unary(Expression):
    operator: str
    operand: Expression


@dataclass(eq=False)
class Update(Expression):
    operator: str
    target: Expression
    prefix: bool


@dataclass(eq=False)
class Operation(Expression):
    """Two operands, or any number for `+`, `&&`, `||` and the comma."""

    operator: str
    operands: list[Expression]


@dataclass(eq=False)
class Conditional(Expression):
    test: Expression
    then: Expression
    otherwise: Expression


@dataclass(eq=False)
class Assignment(Expression):
    """`operator` is what stands before the `=`, if anything."""

    operator: str
    target: Expression
    value: Expression


@dataclass(eq=False)
class Defaulted(Expression):
    """`target = default` in a pattern or among parameters."""

    target: Expression
    default: Expression


@dataclass(eq=False)
class ArrayPattern(Expression):
    items: list[Expression]
    rest: Expression | None


@dataclass(eq=False)
class ObjectPattern(Expression):
    entries: list[Property]
    rest: Expression | None


@dataclass(eq=False)
class Evaluation(Statement):
    value: Expression


@dataclass(eq=False)
class Binding(Node):
    target: Expression
    value: Expression | None


@dataclass(eq=False)
class Declaration(Statement):
    kind: str
    bindings: list[Binding]


@dataclass(eq=False)
class FunctionDeclaration(Statement):
    name: Name
    function: Function


@dataclass(eq=False)
class Block(Statement):
    body: list[Statement]


@dataclass(eq=False)
class Branch(Node):
    test: Expression
    body: Statement


@dataclass(eq=False)
class If(Statement):
    branches: list[Branch]
    otherwise: Statement | None


@dataclass(eq=False)
class Loop(Statement):
    """`for (start; test; update)`, `while`, and `do … while` when `tests_last`."""

    start: Statement | None
    test: Expression | None
    update: Expression | None
    body: Statement
    tests_last: bool = False


@dataclass(eq=False)
class ForEach(Statement):
    """`for (kind target of source)`, or `in` when `over_keys`. `kind` may be empty."""

    kind: str
    target: Expression
    source: Expression
    body: Statement
    over_keys: bool


@dataclass(eq=False)
class Case(Node):
    test: Expression | None
    body: list[Statement]


@dataclass(eq=False)
class Switch(Statement):
    subject: Expression
    cases: list[Case]


class Break(Statement):
    pass


class Continue(Statement):
    pass


@dataclass(eq=False)
class Return(Statement):
    value: Expression | None


@dataclass(eq=False)
class Script(Node):
    body: list[Statement]
    is_damaged: bool = False  # it has a syntax error, and so no body


def walk(root: Node) -> Iterator[Node]:
    """`root` and everything under it, in source order."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        waiting.extend(reversed(list(node.children())))


def text_of(node: Node) -> str | None:
    """The value of a string literal, which is also how the name in `holder.name` is held."""
    return node.value if isinstance(node, Literal) and isinstance(node.value, str) else None
