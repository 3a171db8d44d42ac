"""Writes actions as statements, and each `def` of actions as a function."""

from collections.abc import Iterator
from typing import assert_never

from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import Step, Steps, Term, walk
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.functions import Module, call, unpack_event
from chesslangc.emit.writer import Writer


def terms_in_place(steps: Steps) -> Iterator[Term]:
    """Those of the steps themselves, and not of the defs that they call."""
    for step in steps:
        yield from walk(*step.args)
        for body in () if step.op is StepOp.CALL else step.bodies:
            yield from terms_in_place(body)


def write_procedures(module: Module, steps: Steps, *, is_mid_move: bool) -> None:
    """Writes the defs that these steps call, unless they have been written."""
    out, written = module.out, module.constants.procedures
    for called in (term.value for term in terms_in_place(steps) if term.op is Op.PROCEDURE):
        if called in written:
            continue
        write_procedures(module, called.steps, is_mid_move=is_mid_move)
        name = written[called] = module.claim(called.name)
        code = module.expressions(is_mid_move=is_mid_move)
        parameters = "".join(f", {code.test(each)}: Any" for each in called.parameters)
        out.blank()
        out.quote(called.span)
        with out.block(f"def {name}(game: kit.RuleApi, event: kit.Event{parameters}) -> None"):
            unpack_event(out, terms_in_place(called.steps))
            write_steps(out, code, called.steps)


def write_steps(out: Writer, code: Expressions, steps: Steps) -> None:
    for step in steps:
        _write_step(out, code, step)


def _write_step(out: Writer, code: Expressions, step: Step) -> None:
    match step.op:
        case StepOp.IF:
            _write_if(out, code, step)
        case StepOp.FOR:
            values = code.looped(step.args[1])
            with out.block(f"for {code.value(step.args[0])} in {values}", step.span):
                write_steps(out, code, step.bodies[0])
        case StepOp.LET:
            out.line(" = ".join(map(code.value, step.args)), step.span)
        case StepOp.SET:
            field, value = step.args
            holder = code.holder(field.args[0])
            out.line(call("game.set", holder, repr(field.value), code.value(value)), step.span)
        case StepOp.CANCEL:
            out.line("game.cancel(event)", step.span)
        case StepOp.CAPTURE:
            out.line(call("game.capture", "event", code.value(step.args[0])), step.span)
        case StepOp.CALL:
            called, given = step.args
            out.line(
                call(code.test(called), "game", "event", *map(code.value, given.args)), step.span
            )
        case (
            StepOp.SET_OWNER
            | StepOp.SET_MOVED
            | StepOp.SET_COUNTED
            | StepOp.SET_COUNT_LIMIT
            | StepOp.TRANSFORM
            | StepOp.CREATE
            | StepOp.ADD_TO_HAND
            | StepOp.REMOVE_FROM_HAND
            | StepOp.REMOVE
            | StepOp.REMOVE_ALL
            | StepOp.MOVE
            | StepOp.SWAP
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
