"""Calls of a `def`. Its body is checked anew for each, with the kinds of value that it is given."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from chesslangc.analysis.checking.scope import GAME_WORDS, Scope, game_scope
from chesslangc.analysis.inheritance.world import World
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import ERROR, Kind, Term, is_random, variable, walk
from chesslangc.syntax import nodes

if TYPE_CHECKING:
    from chesslangc.analysis.checking.expressions import Checker

DEEPEST_CALLS = 16
MOST_EXPANDED = 100_000  # Nodes, in all the calls of a game together.

_SMALL = 6  # An argument with this many terms or fewer is simply put in place of its parameter.

# Checks a body with its parameters unknown, and reports what is wrong with it in any case.
BodyCheck = Callable[["Checker", nodes.Definition], object]


def value_of(checker: "Checker", call: nodes.Call, wanted: Kind | None) -> Term:
    """The body of a named expression, with the arguments in place."""
    arguments = [checker.infer(each) for each in call.arguments]
    definition = checker.world.definitions[call.function.name]
    if isinstance(definition.body, tuple):
        message = f"'{call.function.name}' runs commands, and gives no value"
        return checker.fail(call, message, "call it on a line of its own")
    if not may_expand(checker, call, arguments, check_value_alone):
        return ERROR
    names, bound = {}, []
    for parameter, node, value in zip(
        definition.parameters, call.arguments, arguments, strict=True
    ):
        names[parameter.name] = value
        if not _is_simple(value):
            value = checker.convert(value, Kind.ANY, node) if value.kind is Kind.STATE else value
            names[parameter.name] = variable(parameter.name, value.kind, value.nullable)
            bound.append((value, names[parameter.name]))
    with expanding(checker.world, call):
        body = checker.within(inside(checker.scope, definition, names)).infer(
            definition.body, wanted
        )
    if bound and body.kind in (Kind.STATE, Kind.GAME):
        body = checker.convert(body, Kind.ANY, call)
    for value, parameter_term in reversed(bound):
        if ERROR in (value, body):
            return ERROR
        body = Term(Op.GIVEN, body.kind, (value, parameter_term, body), nullable=body.nullable)
    return body


def _is_simple(value: Term) -> bool:
    """Whether working it out at each use is the same as working it out once, and no dearer."""
    parts = list(walk(value))
    if all(each.op.family is Family.LITERAL for each in parts):
        return True
    is_costly = any(each.op.can_fail and each.op.reads for each in parts if each.op is not Op.FIELD)
    return len(parts) <= _SMALL and not (is_random(value) or is_costly)


def inside(caller: Scope, definition: nodes.Definition, parameters: dict[str, Term]) -> Scope:
    names = {k: term for k, term in caller.names.items() if k in ("game", "player", "opponent")}
    words = {k: term for k, term in caller.words.items() if k in GAME_WORDS}
    name = definition.name.name
    return Scope(caller.place, names | parameters, caller.may_roll, words=words, definition=name)


def may_expand(
    checker: "Checker", call: nodes.Call, arguments: list[Term], check: BodyCheck
) -> bool:
    """Reports why not, unless that has been reported already."""
    name, so_far = call.function.name, checker.world.expansions
    definition = checker.world.definitions[name]
    so_far.called.add(name)
    if name in so_far.open:
        circle = " -> ".join([*so_far.open[so_far.open.index(name) :], name])
        checker.fail(call, f"a def cannot call itself: {circle}", "repeat with 'for i in 1..n'")
    elif len(so_far.open) >= DEEPEST_CALLS:
        checker.fail(call, f"defs call one another more than {DEEPEST_CALLS} deep")
    elif len(arguments) != (wanted := len(definition.parameters)):
        message = f"'{name}' takes {wanted} argument{'s' * (wanted != 1)}, not {len(arguments)}"
        checker.fail(call, message)
    elif is_sound(checker, definition, check) and ERROR not in arguments:
        return spend(checker, call, sum(1 for _ in nodes.walk(definition.body)))
    return False


def spend(checker: "Checker", call: nodes.Call, size: int) -> bool:
    """A few defs that each call the last twice would otherwise stand for a program without end."""
    so_far = checker.world.expansions
    if so_far.size <= MOST_EXPANDED < so_far.size + size:
        checker.fail(call, f"with this, the calls of defs stand for over {MOST_EXPANDED:,} terms")
    so_far.size += size
    return so_far.size <= MOST_EXPANDED


def is_sound(checker: "Checker", definition: nodes.Definition, check: BodyCheck) -> bool:
    so_far, name, report = checker.world.expansions, definition.name.name, checker.report
    if name not in so_far.is_sound:
        unknown = dict.fromkeys((each.name for each in definition.parameters), ERROR)
        scope = inside(game_scope(f"'def {name}'", may_roll=True), definition, unknown)
        errors = report.errors
        so_far.open.append(name)
        check(checker.within(scope), definition)
        so_far.open.pop()
        so_far.is_sound[name] = report.errors == errors
    return so_far.is_sound[name]


def check_value_alone(checker: "Checker", definition: nodes.Definition) -> None:
    assert not isinstance(definition.body, tuple)
    checker.infer(definition.body, Kind.PIECE)  # With this, `d6` may be a die or a square.


@contextmanager
def expanding(world: World, call: nodes.Call) -> Iterator[None]:
    world.expansions.open.append(call.function.name)
    with world.report.blaming(call.span, call.function.name):
        yield
    world.expansions.open.pop()
