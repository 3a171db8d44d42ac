"""A program as it was written. Every node knows its place in the source."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

from chesslangc.source import Source, Span

if TYPE_CHECKING:
    from chesslangc.syntax.script.nodes import Script

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, eq_default=False)
def _node(cls: type[_T]) -> type[_T]:
    """Compared by identity, and frozen only for mypy: every method made here slows start-up."""
    return dataclass(eq=False, repr=False)(cls)


@_node
class Node:
    span: Span

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.span.text!r})"


# Expressions


@_node
class Literal(Node):
    value: int | float | str


@_node
class Name(Node):
    name: str


@_node
class Dice(Node):
    """The span is that of the notation alone."""

    notation: str


@_node
class Pool(Node):
    """`(count)d6`. The notation of `dice` lacks its count."""

    count: "Expression"
    dice: Dice


@_node
class Size(Node):
    files: int
    ranks: int


@_node
class List(Node):
    items: tuple["Expression", ...]


@_node
class Entry(Node):
    """`key: value`, where a key may be several words, or a bare item with none."""

    key: tuple[Name, ...]
    value: "Expression"

    @property
    def name(self) -> str:
        return " ".join(word.name for word in self.key)

    @property
    def key_span(self) -> Span:
        return self.key[0].span.through(self.key[-1].span) if self.key else self.span


@_node
class Record(Node):
    """Entries in braces, or indented under a key."""

    entries: tuple[Entry, ...]


@_node
class Member(Node):
    holder: "Expression"
    member: Name


@_node
class Call(Node):
    function: Name
    arguments: tuple["Expression", ...]
    holder: "Expression | None" = None


@_node
class Operation(Node):
    """A prefix, postfix or infix operator. `and` and `or` take any number of operands."""

    operator: str
    operands: tuple["Expression", ...]


@_node
class Selection(Node):
    """`pieces`, `squares`, `any T` or `random_empty_square`, and what narrows it.

    Its place is `operator region from anchor`.
    """

    subject: "Expression"
    is_any: bool = False
    operator: str = ""
    region: "Expression | None" = None
    anchor: "Expression | None" = None
    where: "Expression | None" = None


@_node
class Conditional(Node):
    """`if a then b else c`, with a branch for each `if`."""

    branches: tuple[tuple["Expression", "Expression"], ...]
    otherwise: "Expression"


Expression = (
    Literal
    | Name
    | Dice
    | Pool
    | Size
    | List
    | Record
    | Member
    | Call
    | Operation
    | Selection
    | Conditional
)


# Movement


@_node
class Motion(Node):
    """`step(…)`, `slide(…)`, `leap(…)`, `hop(…)`, `offset(…)` or `betza(…)`."""

    name: Name
    arguments: tuple["Motion | Name | Literal", ...]


@_node
class Compound(Node):
    """`operator` is `+` or `|`."""

    operator: str
    parts: tuple["Pattern", ...]


@_node
class Repeat(Node):
    pattern: "Pattern"
    times: Literal


@_node
class Modified(Node):
    """`pattern through … where … takes …`, or `stays` for `takes`. Any of them may be missing."""

    pattern: "Pattern"
    through: Expression | None
    condition: Expression | None
    takes: Expression | None
    stays: bool


SAME_AS_MOVE = "=move"  # the name under which `=move` is kept
EVERY_LINE = "=all"  # the name of the pattern that an `all:` line modifies
Pattern = Motion | Compound | Repeat | Modified | Name


# Commands


@_node
class Set(Node):
    target: Expression
    operator: str
    value: Expression


@_node
class Let(Node):
    name: Name
    value: Expression


@_node
class If(Node):
    branches: tuple[tuple[Expression, "Body"], ...]
    otherwise: "Body"


@_node
class For(Node):
    name: Name
    iterable: Expression
    body: "Body"


@_node
class Command(Node):
    """Any other command: `verb subject (at|to|with) object for side`."""

    verb: str
    subject: Expression | None
    object: Expression | None
    side: Expression | None


AnyCommand = Set | Let | If | For | Command | Call
Body = tuple[AnyCommand, ...]


# Declarations


@_node
class PatternField(Node):
    key: Name
    pattern: Pattern


@_node
class BodyField(Node):
    key: Name
    body: Body


@_node
class Braced(Node):
    """A piece, effect, trigger, action or `extend`.

    It is damaged if a line with a syntax error was left out. A piece that is listed under `pieces:`
    keeps what it inherits, but for the fields that it gives.
    """

    keyword: str
    name: Name
    fields: tuple["Entry | PatternField | BodyField | Braced", ...]
    is_damaged: bool = False
    is_listed: bool = False


@_node
class NamedPattern(Node):
    name: Name
    pattern: Pattern


@_node
class Definition(Node):
    """A `def`: a named expression, or named commands."""

    name: Name
    parameters: tuple[Name, ...]
    body: Expression | Body


@_node
class Test(Node):
    """The value of `outcome:` is a list: the result, and perhaps the reason.

    That of `chance:` lists the probability, the move and the condition.
    """

    name: Name
    lines: tuple[Entry, ...]
    is_damaged: bool = False


Declaration = Test | Braced | NamedPattern | Definition | Entry


@dataclass
class Program:
    source: Source
    declarations: list[Declaration] = field(default_factory=list)
    scripts: list["Script"] = field(default_factory=list)
    # Names that text with a syntax error may have declared; using one is no further error.
    excused: set[str] = field(default_factory=set)


def walk(tree: object, skipping: tuple[str, ...] = ()) -> Iterator[tuple[Node, int]]:
    """Every node in a node or a tuple of nodes, with its depth. `skipping` names fields."""
    waiting = [(tree, 0)]
    while waiting:
        part, depth = waiting.pop()
        if isinstance(part, tuple):
            waiting += [(each, depth) for each in reversed(part)]
        elif isinstance(part, Node):
            yield part, depth
            inner = reversed(vars(part).items())
            waiting += [(each, depth + 1) for name, each in inner if name not in skipping]


_NOT_LOOKED_UP = ("span", "member", "key", "function")


def names_in(tree: object) -> Iterator[Name]:
    """The names that a node or a tuple of nodes looks up; members and keys are not among them."""
    found = walk(tree, skipping=_NOT_LOOKED_UP)
    return (node for node, _ in found if isinstance(node, Name))


def parts_of(tree: object) -> tuple[object, ...]:
    """What lies directly under a node or in a tuple, members and keys aside."""
    if isinstance(tree, Node):
        return tuple(part for name, part in vars(tree).items() if name not in _NOT_LOOKED_UP)
    return tree if isinstance(tree, tuple) else ()
