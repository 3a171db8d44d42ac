"""Checked expressions and actions: every name resolved, every conversion spelled out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from chesslangc.source import Span


class Kind(Enum):
    """The type of a term. The value is how messages speak of it."""

    NUMBER = "a number"
    TRUTH = "true or false"
    TEXT = "text"
    SIDE = "a side"
    TYPE = "a piece type"
    SQUARE = "a square"
    PIECE = "a piece"
    LIST = "a list"
    AREA = "a zone"
    GROUP = "a group of pieces"  # as a bitboard
    PIECES = "a selection of pieces"  # as a list
    GAME = "the game"
    STATE = "a state"
    NULL = "null"
    ANY = "a value"  # known only in play
    ERROR = "an error"  # already reported


@dataclass(frozen=True, slots=True)
class Term:
    """`op` says what is computed from `args` and the constant `value`; see `emit/expressions.py`."""

    op: str
    kind: Kind
    args: tuple["Term", ...] = ()
    value: Any = None
    nullable: bool = False
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Step:
    """An action. `if` has a body for each condition and one for `else`; `for` has one."""

    op: str
    args: tuple[Term, ...]
    span: Span
    bodies: tuple[tuple["Step", ...], ...] = ()


Steps = tuple[Step, ...]


class Variable:
    """A name from `let`, `for` or `any`. Two of one spelling are still two."""

    def __init__(self, name: str) -> None:
        self.name = name


def constant(value: object, kind: Kind) -> Term:
    return Term("constant", kind, value=value, nullable=value is None)


def variable(name: str, kind: Kind, nullable: bool = False) -> Term:
    return Term("variable", kind, value=Variable(name), nullable=nullable)


ERROR = Term("error", Kind.ERROR)
TRUE, FALSE = constant(True, Kind.TRUTH), constant(False, Kind.TRUTH)
NULL = constant(None, Kind.NULL)
GAME = Term("game", Kind.GAME)
PLAYER = Term("player", Kind.SIDE)
OPPONENT = Term("opponent", Kind.SIDE, (PLAYER,))


def negation(term: Term) -> Term:
    if term in (TRUE, FALSE):
        return constant(not term.value, Kind.TRUTH)
    return Term("not", Kind.TRUTH, (term,))


def joined(op: str, terms: Iterable[Term]) -> Term:
    """`and` or `or`, flattened, with constants folded where that drops no roll."""
    neutral = TRUE if op == "and" else FALSE
    parts = [part for term in terms for part in (term.args if term.op == op else (term,))]
    parts = [part for part in parts if part != neutral]
    if negation(neutral) in parts and not any(map(is_random, parts)):
        return negation(neutral)
    return Term(op, Kind.TRUTH, tuple(parts)) if len(parts) > 1 else (*parts, neutral)[0]


def conjuncts(term: Term | None) -> tuple[Term, ...]:
    if term is None or term == TRUE:
        return ()
    return term.args if term.op == "and" else (term,)


def walk(*terms: Term | None) -> Iterator[Term]:
    for term in terms:
        if term is not None:
            yield term
            yield from walk(*term.args)


def walk_steps(steps: Steps) -> Iterator[Step]:
    for step in steps:
        yield step
        for body in step.bodies:
            yield from walk_steps(body)


def terms_of(steps: Steps) -> Iterator[Term]:
    return (term for step in walk_steps(steps) for term in walk(*step.args))


def substitute(term: Term, replacement: Callable[[Term], Term | None]) -> Term:
    if new := replacement(term):
        return new
    args = tuple(substitute(arg, replacement) for arg in term.args)
    if term.op in ("and", "or"):
        return joined(term.op, args)
    return negation(args[0]) if term.op == "not" else replace(term, args=args)


_BINDS = {"filter": 0, "unless_null": 1, "can_move": 1}  # which argument is the new variable


def _bound_in(term: Term) -> set[Term]:
    return {part.args[_BINDS[part.op]] for part in walk(term) if part.op in _BINDS}


def steady_questions(selector: Term) -> list[Term]:
    """Each `can_move` in a `filter`'s condition whose answer is the same for every candidate."""
    bound = _bound_in(selector)
    return [
        part
        for part in walk(selector.args[2])
        if part.op == "can_move" and (bound - _bound_in(part)).isdisjoint(walk(part))
    ]


RANDOM = ("roll", "random_square")


def is_random(term: Term | None) -> bool:
    return any(part.op in RANDOM for part in walk(term))


def field_key(term: Term) -> tuple[str, str]:
    """Whose state a `field` term reads, and which field."""
    return "game" if term.args[0].kind is Kind.GAME else "piece", term.value


def is_number(term: Term, numeric_fields: frozenset[tuple[str, str]]) -> bool:
    """Whether a term can only be a number or a truth value."""
    if term.op == "field":
        return not term.nullable and field_key(term) in numeric_fields
    if term.op == "add":
        return all(is_number(arg, numeric_fields) for arg in term.args)
    return term.kind in (Kind.NUMBER, Kind.TRUTH) and not term.nullable
