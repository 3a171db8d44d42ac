"""The parts that the functions of all rules share."""

from collections.abc import Iterable
from dataclasses import dataclass

from chesslangc.analysis.deductions.facts import Facts
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import Term, walk
from chesslangc.emit.constants import Constants
from chesslangc.emit.expressions import Expressions
from chesslangc.emit.writer import Writer
from chesslangc.source import Span

_EVENT_NAMES = ("player", "piece", "mover", "origin", "target", "captured", "king", "first_move")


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
    for name in filter(used.__contains__, _EVENT_NAMES):
        out.line(f"{name} = event.{name}")


def write_event_test(module: Module, name: str, term: Term, span: Span) -> str:
    name = module.claim(name)
    with module.out.block(f"def {name}(game: kit.RuleApi, event: kit.Event) -> bool"):
        unpack_event(module.out, walk(term))
        module.out.line(f"return {module.expressions(is_mid_move=True).boolean(term)}", span)
    return name
