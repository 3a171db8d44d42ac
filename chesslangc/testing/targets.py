"""What tests should reach: the triggers, actions, branches and endings that a file itself declares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from chesslangc.analysis.model.game import GameModel, TriggerModel
from chesslangc.analysis.model.operations import StepOp
from chesslangc.analysis.model.terms import Step, Term, walk, walk_steps
from chesslangc.source import Span
from chesslangc.syntax.script import nodes


class Target(NamedTuple):
    kind: str  # trigger, action, branch, function, victory or draw
    name: str
    span: Span
    body: Span | None = None  # reached when a statement in here runs; an ending has none
    in_script: bool = False

    def holds(self, statement: Span) -> bool:
        body = self.body
        return bool(
            body and statement.source is body.source and body.start <= statement.start < body.end
        )


def targets(game: GameModel) -> list[Target]:
    found = [each for trigger in game.all_triggers for each in _in_trigger(trigger)]
    found += [Target("victory", each.name, each.span) for each in game.victories]
    found += [Target("draw", each.name, each.span) for each in game.draws]
    if game.script:
        parts = (each for node in nodes.walk(game.script.tree) for each in _in_script(node))
        found += [each._replace(in_script=True) for each in parts]
    own = (each for each in dict.fromkeys(found) if each.span.source is game.source)
    return sorted(own, key=lambda each: each.span.start)


def _extent(body: Sequence[Step] | Sequence[nodes.Statement]) -> Span | None:
    return body[0].span.through(body[-1].span) if body else None


def _words(span: Span | None) -> str:
    text = " ".join(span.text.split()) if span else ""
    return text if len(text) <= 60 else f"{text[:57]}..."


def _in_trigger(trigger: TriggerModel) -> Iterator[Target]:
    name = f"on_enter of {trigger.name}" if trigger.event == "enter" else trigger.name
    yield Target(
        "action" if trigger.event == "action" else "trigger",
        name,
        trigger.span,
        _extent(trigger.steps),
    )
    for step in walk_steps(trigger.steps):
        # The compiler wraps an `if` of its own around some commands.
        if step.op is StepOp.IF and not any(
            body and body[0].span == step.span for body in step.bodies
        ):
            tests = [_test_span(test) for test in step.args]
            yield from _branches(step.span, tests, list(map(_extent, step.bodies)))


def _test_span(test: Term) -> Span | None:
    return next((term.span for term in walk(test) if term.span), None)


def _branches(
    span: Span, tests: Sequence[Span | None], bodies: Sequence[Span | None]
) -> Iterator[Target]:
    """The last of `bodies` is the `else`."""
    for index, (test, body) in enumerate(zip(tests, bodies, strict=False)):
        if body:
            yield Target("branch", f"{'else ' * bool(index)}if {_words(test)}", test or span, body)
    if otherwise := bodies[-1]:
        yield Target("branch", f"else of if {_words(tests[0])}", otherwise, otherwise)


def _in_script(node: nodes.Node) -> Iterator[Target]:
    if isinstance(node, nodes.If):
        tests = [branch.test.span for branch in node.branches]
        bodies = [branch.body.span for branch in node.branches]
        otherwise = node.otherwise.span if node.otherwise else None
        yield from _branches(node.span, tests, [*bodies, otherwise])
    elif isinstance(node, nodes.Case) and node.body:
        label = f"case {_words(node.test.span)}" if node.test else "default"
        yield Target("branch", label, node.span, _extent(node.body))
    elif isinstance(node, nodes.Function) and (body := _extent(node.body)):
        yield Target("function", _heading(node.span, body), node.span, body)


def _heading(function: Span, body: Span) -> str:
    """Most functions have no name, but the start of their line says what they are for."""
    text = function.source.text
    start = text.rfind("\n", 0, function.start) + 1
    head = " ".join(text[start : body.start].partition("\n")[0].split()).rstrip(" {")
    return head.removeprefix("function ") if len(head) <= 60 else f"...{head[-57:]}"
