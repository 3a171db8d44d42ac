"""Checked expressions and commands: every name resolved, every conversion spelled out."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any

from chesslangc.analysis.model.access import Read, Write, all_reads, all_writes
from chesslangc.analysis.model.operations import READS_BY_NAME, Op, StepOp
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
    DIRECTION = "a direction"
    MOVE = "a move"
    LIST = "a list"
    AREA = "a zone"
    GROUP = "a group of pieces"  # A group is a bitboard.
    PIECES = "a selection of pieces"  # A selection is a list.
    GAME = "the game"
    STATE = "a state"
    NULL = "null"
    ANY = "a value"  # Its kind is known only in play.
    ERROR = "an error"  # The error has been reported already.


@dataclass(frozen=True, slots=True)
class Term:
    """`op` says what is computed from `args` and the constant `value`."""

    op: Op
    kind: Kind
    args: tuple["Term", ...] = ()
    value: Any = None
    nullable: bool = False
    span: Span | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Step:
    """A command. `if` has a body for each condition and one for `else`; `for` and a call have one."""

    op: StepOp
    args: tuple[Term, ...]
    span: Span
    bodies: tuple[tuple["Step", ...], ...] = ()


Steps = tuple[Step, ...]


class Variable:
    """A name from `let`, `for` or `any`. Two of one spelling are still two."""

    def __init__(self, name: str) -> None:
        self.name = name


@dataclass(frozen=True, eq=False)
class Procedure:
    """A `def` of commands, checked for the kinds of value that some calls give it."""

    name: str
    span: Span
    parameters: tuple[Term, ...]
    steps: Steps


@dataclass(frozen=True)
class Table:
    """A function of a few squares and sides that looks at nothing else."""

    parameters: tuple[Term, ...]
    body: Term
    said: str = field(default="", compare=False)  # How the program wrote it, if that is known.


def constant(value: object, kind: Kind) -> Term:
    return Term(Op.CONSTANT, kind, value=value, nullable=value is None)


def variable(name: str, kind: Kind, nullable: bool = False) -> Term:
    return Term(Op.VARIABLE, kind, value=Variable(name), nullable=nullable)


ERROR = Term(Op.ERROR, Kind.ERROR)
TRUE, FALSE = constant(True, Kind.TRUTH), constant(False, Kind.TRUTH)
NULL = constant(None, Kind.NULL)
GAME = Term(Op.GAME, Kind.GAME)
PLAYER = Term(Op.PLAYER, Kind.SIDE)
OPPONENT = Term(Op.OPPONENT, Kind.SIDE, (PLAYER,))
# In a `through`, this stands for the pieces that the pattern might have to pass.
IN_THE_WAY = variable("in_the_way", Kind.GROUP)
# In the `targets` of a track, this stands for the squares that its way leads to.
IN_REACH = variable("in_reach", Kind.AREA)
MOVERS = variable("found", Kind.GROUP)
VICTIM = variable("victim", Kind.PIECE)


def negation(term: Term) -> Term:
    if term in (TRUE, FALSE):
        return constant(not term.value, Kind.TRUTH)
    return Term(Op.NOT, Kind.TRUTH, (term,))


def joined(op: Op, terms: Iterable[Term]) -> Term:
    """`and` or `or`, flattened, with constants folded where that drops no roll."""
    neutral = TRUE if op is Op.AND else FALSE
    parts = [part for term in terms for part in (term.args if term.op is op else (term,))]
    parts = [part for part in parts if part != neutral]
    if negation(neutral) in parts and not any(map(is_random, parts)):
        return negation(neutral)
    return Term(op, Kind.TRUTH, tuple(parts)) if len(parts) > 1 else (*parts, neutral)[0]


def conjuncts(term: Term | None) -> tuple[Term, ...]:
    if term is None or term == TRUE:
        return ()
    return term.args if term.op is Op.AND else (term,)


def factors(mask: Term) -> list[Term]:
    """The bitboards of which this one is the intersection."""
    return [e for arg in mask.args for e in factors(arg)] if mask.op is Op.INTERSECT else [mask]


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
    if term.op in (Op.AND, Op.OR):
        return joined(term.op, args)
    return negation(args[0]) if term.op is Op.NOT else replace(term, args=args)


def _bound_in(term: Term) -> set[Term]:
    return {part.args[part.op.binds] for part in walk(term) if part.op.binds is not None}


def steady_questions(selector: Term) -> list[Term]:
    """Each `can_move` in a `filter`'s condition whose answer is the same for every candidate."""
    bound = _bound_in(selector)
    return [
        part
        for part in walk(selector.args[2])
        if part.op is Op.CAN_MOVE and (bound - _bound_in(part)).isdisjoint(walk(part))
    ]


def is_coordinate(term: Term) -> bool:
    return term.op is Op.MEMBER and term.value in ("file", "rank")


def own_reads(term: Term) -> Read:
    """What a term reads, leaving out its arguments."""
    if term.op in READS_BY_NAME:
        return term.op.reads | READS_BY_NAME[term.op][term.value]
    return term.op.reads


def reads_of(*terms: Term | None) -> Read:
    return all_reads(map(own_reads, walk(*terms)))


def reads_of_steps(steps: Steps) -> Read:
    return all_reads(step.op.reads | reads_of(*step.args) for step in walk_steps(steps))


def writes_of(steps: Steps) -> Write:
    return all_writes(step.op.writes for step in walk_steps(steps))


def is_random(term: Term | None) -> bool:
    return Read.DICE in reads_of(term)


def sign_of(comparison: Term) -> str:
    signs = {Op.EQUAL: "==", Op.UNEQUAL: "!=", Op.ORDERED: str(comparison.value)}
    return signs[comparison.op]


_HOLDERS = {Kind.GAME: "game", Kind.SIDE: "side"}


def field_key(term: Term) -> tuple[str, str]:
    """Whose state a `field` term reads, and which field."""
    return _HOLDERS.get(term.args[0].kind, "piece"), term.value


def is_number(term: Term, numeric_fields: frozenset[tuple[str, str]]) -> bool:
    """Whether a term can only be a number or a truth value."""
    if term.op is Op.FIELD:
        return not term.nullable and field_key(term) in numeric_fields
    if term.op is Op.ADD:
        return all(is_number(arg, numeric_fields) for arg in term.args)
    if term.op is Op.CONDITIONAL:
        return all(is_number(arg, numeric_fields) for arg in term.args[1:])
    return term.kind in (Kind.NUMBER, Kind.TRUTH) and not term.nullable
