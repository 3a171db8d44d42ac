"""Writes the functions of triggers and conditions."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import assert_never

from chesslangc.analysis.checking.scope import MOVE_EVENTS
from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.deductions.footprint import Footprint
from chesslangc.analysis.model.access import Write, words
from chesslangc.analysis.model.game import GameModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import TRUE, Step, Steps, Term, terms_of, walk
from chesslangc.emit.constants import Constants
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.writer import Writer
from chesslangc.source import Span

_EVENT_NAMES = ("player", "piece", "mover", "origin", "target", "captured", "king", "first_move")
_STOPS_LOOPS = {Write.RESULT: "game.result", Write.CANCELS: "event.cancelled"}


@dataclass
class Module:
    """What every part of the emitter works with."""

    game: GameModel
    facts: Facts
    constants: Constants
    out: Writer

    def expressions(self, *, is_mid_move: bool = False, **aliases: str) -> Expressions:
        return Expressions(
            self.game, self.facts, self.constants, is_mid_move=is_mid_move, **aliases
        )

    def claim(self, wanted: str) -> str:
        return self.constants.names.claim(wanted)


def call(function: str, *arguments: str, **options: object) -> str:
    """Options that are None are left out; the others are code already."""
    named = [f"{name}={value}" for name, value in options.items() if value is not None]
    return f"{function}({', '.join([*arguments, *named])})"


def tuple_of(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def unpack_event(out: Writer, terms: Iterable[Term]) -> None:
    used = {
        "player" if t.op is Op.PLAYER else t.value
        for t in terms
        if t.op in (Op.PLAYER, Op.EVENT) and not t.args
    }
    if names := [name for name in _EVENT_NAMES if name in used]:
        out.line(f"{', '.join(names)} = {', '.join(f'event.{name}' for name in names)}")


def write_event_test(module: Module, name: str, term: Term, span: Span) -> str:
    name = module.claim(name)
    with module.out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> bool"):
        unpack_event(module.out, walk(term))
        module.out.line(f"return {module.expressions(is_mid_move=True).boolean(term)}", span)
    return name


def write_trigger(module: Module, footprint: Footprint, name: str) -> str:
    """Writes a trigger's functions, and returns the code that registers them."""
    trigger = footprint.trigger
    module.out.blank()
    module.out.quote(trigger.span)
    head = (repr(trigger.name), repr(trigger.event), name)
    random, facts = footprint.is_random or None, _facts(footprint)
    if not trigger.is_question:
        _write_automatic(module, trigger, name)
        return call("kit.Trigger", *head, random=random, facts=facts)
    description = repr(trigger.description) if trigger.description else None
    helpers = _Question(module, trigger).write(name)
    optional = None if trigger.optional else False
    return call(
        "kit.Question",
        *head,
        description=description,
        random=random,
        optional=optional,
        **helpers,
        facts=facts,
    )


def _facts(footprint: Footprint) -> str:
    def listed(names: frozenset[str] | None) -> tuple[str, ...] | None:
        return None if names is None else tuple(sorted(names))

    return call(
        "kit.Facts",
        writes=repr(words(footprint.trigger.writes)),
        movers=listed(footprint.movers),
        victims=listed(footprint.victims),
        creates=listed(footprint.creates or None),
        marks=listed(footprint.marks or None),
        only_on_origin=footprint.only_on_origin or None,
    )


def _expressions(module: Module, trigger: TriggerModel) -> Expressions:
    code = module.expressions(is_mid_move=trigger.event in (*MOVE_EVENTS, "enter", "turn_end"))
    if trigger.event not in (*MOVE_EVENTS, "enter"):
        for variable in [each for each, _ in trigger.loops if each.value.name == "piece"][:1]:
            code.name(variable, "piece")
    return code


def _write_automatic(module: Module, trigger: TriggerModel, name: str) -> None:
    out, code, place = module.out, _expressions(module, trigger), trigger.when_span
    with ExitStack() as blocks:
        blocks.enter_context(
            out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> None", trigger.span)
        )
        sources = (pieces for _, pieces in trigger.loops)
        unpack_event(out, [*walk(trigger.when, *sources), *terms_of(trigger.steps)])
        tests = [] if trigger.when == TRUE else [f"({code.test(trigger.when)})"]
        if trigger.each:
            piece, pieces = map(code.value, trigger.each)
            blocks.enter_context(out.block(f"for {piece} in {pieces}", place))
            tests.insert(0, f"game.is_on_board({piece})")
        if tests:
            blocks.enter_context(out.block(f"if {' and '.join(tests)}", place))
        for match, found in trigger.matches:
            blocks.enter_context(
                out.block(f"for {code.value(match)} in {code.value(found)}", place)
            )
        write_steps(out, code, trigger.steps)
        endings = [test for write, test in _STOPS_LOOPS.items() if write in trigger.writes]
        if endings and trigger.loops:
            with out.block(f"if {' or '.join(endings)}"):
                out.line("return")


@dataclass
class _Question:
    module: Module
    trigger: TriggerModel

    def write(self, name: str) -> dict[str, str]:
        trigger, out, helpers = self.trigger, self.module.out, {}
        with self._function(name, "None", terms_of(trigger.steps)) as code:
            write_steps(out, code, trigger.steps)
        if trigger.when != TRUE:
            helpers["when"] = self.module.claim(f"{name}_applies")
            with self._function(helpers["when"], "bool", walk(trigger.when)) as code:
                out.line(f"return {code.boolean(trigger.when)}", trigger.when_span)
        if loops := trigger.loops:
            helpers["subjects"] = self.module.claim(f"{name}_subjects")
            with out.block(
                f"def {helpers['subjects']}(game: kit.RuleApi, event: kit.Event) -> list[tuple[kit.Piece, ...]]"
            ):
                unpack_event(out, walk(*(pieces for _, pieces in loops)))
                code = _expressions(self.module, trigger)
                clauses = " ".join(
                    f"for {code.value(each)} in {code.value(of)}" for each, of in loops
                )
                out.line(
                    f"return [{tuple_of(code.value(each) for each, _ in loops)} {clauses}]",
                    trigger.when_span,
                )
        if choice := trigger.choice:
            options = self.module.claim(f"{name}_squares")
            helpers["choices"] = tuple_of([call("kit.Choice", repr("square"), options)])
            terms = (term for term in walk(choice.condition) if term != choice.square)
            with self._function(options, "list[int]", terms) as code:
                square, test = code.value(choice.square), code.test(choice.condition)
                out.line(
                    f"return [{square} for {square} in game.playable() if ({test})]", trigger.span
                )
        return helpers

    @contextmanager
    def _function(self, name: str, returns: str, terms: Iterable[Term]) -> Iterator[Expressions]:
        out, trigger, used = self.module.out, self.trigger, list(terms)
        code = _expressions(self.module, trigger)
        with out.block(
            f"def {name}(game: kit.RuleApi, event: kit.Event) -> {returns}", trigger.span
        ):
            unpack_event(out, used)
            for index, (subject, _) in enumerate(trigger.loops):
                if subject in used:
                    out.line(f"{code.value(subject)} = event.subjects[{index}]")
            if trigger.choice and trigger.choice.square in used:
                out.line(f"{code.value(trigger.choice.square)} = event.chosen")
            yield code


def write_steps(out: Writer, code: Expressions, steps: Steps) -> None:
    for step in steps:
        _write_step(out, code, step)


def _write_step(out: Writer, code: Expressions, step: Step) -> None:
    match step.op:
        case StepOp.IF:
            _write_if(out, code, step)
        case StepOp.FOR:
            values = code.value(step.args[1])
            with out.block(f"for {code.value(step.args[0])} in {values}", step.span):
                write_steps(out, code, step.bodies[0])
        case StepOp.LET:
            out.line(" = ".join(map(code.value, step.args)), step.span)
        case StepOp.SET:
            field, value = step.args
            holder = code.value(field.args[0])
            out.line(call("game.set", holder, repr(field.value), code.value(value)), step.span)
        case StepOp.CANCEL:
            out.line("game.cancel(event)", step.span)
        case (
            StepOp.SET_OWNER
            | StepOp.TRANSFORM
            | StepOp.CREATE
            | StepOp.ADD_TO_HAND
            | StepOp.REMOVE
            | StepOp.REMOVE_ALL
            | StepOp.MOVE
            | StepOp.MARK
            | StepOp.UNMARK
            | StepOp.UNMARK_EVERYWHERE
            | StepOp.WIN
            | StepOp.LOSE
            | StepOp.DRAW
            | StepOp.PROBE
        ):
            # The engine has a method of the same name for each of these.
            out.line(call(f"game.{step.op.name.lower()}", *map(code.value, step.args)), step.span)
        case _:
            assert_never(step.op)


def _write_if(out: Writer, code: Expressions, step: Step) -> None:
    for index, (test, body) in enumerate(zip(step.args, step.bodies, strict=False)):
        with out.block(f"{'elif' if index else 'if'} ({code.test(test)})", test.span or step.span):
            write_steps(out, code, body)
    if step.bodies[-1]:
        with out.block("else"):
            write_steps(out, code, step.bodies[-1])
