"""The conditions in a game's tests as Python, apart from the game's own module."""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from chesslangc.analysis.deductions.facts import facts_of
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Family, Op
from chesslangc.analysis.model.terms import Kind, Term, walk
from chesslangc.emit import module_text
from chesslangc.emit.constants import Constants
from chesslangc.emit.functions import Module
from chesslangc.emit.writer import Writer
from chesslangc.source import Span

_UNSHOWN = (Kind.GAME, Kind.STATE, Kind.AREA)


class Reading(NamedTuple):
    """A part of an `expect`, and the function of the game and `player` that works it out."""

    text: str
    kind: Kind
    function: str


class Claim(NamedTuple):
    """One of the `and`-ed parts of an `expect`, with what to show when it is false."""

    test: Reading
    parts: list[Reading]


def emit_expectations(game: GameModel) -> tuple[str, dict[Span, list[Claim]]]:
    """Code to run on top of the module's names, and its functions by the line they serve."""
    module = Module(game, facts_of(game), Constants(game), Writer())
    claims = {
        line.span: [_claim(module, part, line.span) for part in _conjuncts(line.value)]
        for test in game.tests
        for line in test.lines
        if isinstance(line.value, Term)
    }
    out = Writer()
    out.line("from chesslang import BLACK, WHITE")
    module.constants.write(out)
    out.extend(module.out)
    return module_text(out), claims


def _conjuncts(term: Term) -> tuple[Term, ...]:
    return term.args if term.op is Op.AND else (term,)


def _claim(module: Module, term: Term, line: Span) -> Claim:
    parts = dict(reversed(list(_parts(term))))  # of two with one text, the outer is kept
    readings = [_reading(module, text, part, line) for text, part in reversed(parts.items())]
    return Claim(_reading(module, _text(term), term, line), readings)


def _reading(module: Module, text: str, term: Term, line: Span) -> Reading:
    name = module.claim("expectation")
    with module.out.block(f"def {name}(game, player)"):
        module.out.line(f"return {module.expressions().value(term)}", line)
    return Reading(text, term.kind, name)


def _parts(term: Term) -> Iterator[tuple[str, Term]]:
    """What a term is made of, down to where a `where` binds a name."""
    if any(arg.op is Op.VARIABLE for arg in term.args):
        return
    for index, arg in enumerate(term.args):
        text = _text(arg.args[0] if arg.op is Op.COUNT and not arg.span else arg)
        if term.op.family is Family.COMPARISON and not any(each.span for each in walk(arg)):
            text = ("the left side", "the right side")[index]
        if (
            text
            and arg.kind not in _UNSHOWN
            and any(each.op.family is not Family.LITERAL for each in walk(arg))
        ):
            yield text, arg
        yield from _parts(arg)


def _text(term: Term) -> str:
    """A span leaves out the brackets around its first and last operands."""
    text = " ".join(term.span.text.split()) if term.span else ""
    unquoted = re.sub(r"""(["'])(\\.|.)*?\1""", "", text)
    depths = [0, *accumulate((char == "(") - (char == ")") for char in unquoted)]
    return "(" * -min(depths) + text + ")" * (depths[-1] - min(depths))
