"""Fields of state need no declaration, so a misspelt one is simply another field."""

from collections.abc import Iterator
from itertools import chain
from string import digits

from chesslangc.analysis.deductions.footprint import assignments, game_terms
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import Term, field_key, walk, walk_steps
from chesslangc.diagnostics import Report, is_one_slip, nearest
from chesslangc.source import Span

_Key = tuple[str, str]  # "game", "side" or "piece", and the field's name

_HOLDERS = {"game": "game", "piece": "piece", "side": "player"}
_NO_DIGITS = str.maketrans("", "", digits)


def check_fields(game: GameModel, report: Report) -> None:
    _check_reads(game, report)
    _check_writes(game, report)
    _check_scratch(game, report)
    _check_hidden(game, report)


def _check_scratch(game: GameModel, report: Report) -> None:
    given = {name for (_, name), _ in assignments(game)} | (
        game.script.words if game.script else set()
    )
    for name, span in game.scratch.items():
        if name not in given and span.source is game.source:
            close = nearest(name, given)
            hint = f"did you mean '{close}'?" if close else "declare it under 'state:'"
            report.warning(span, f"nothing declares or sets '{name}'", hint)


def _check_hidden(game: GameModel, report: Report) -> None:
    """This one is an error, because a slip would show what was meant to be secret."""
    known = {name for (_, name), _ in assignments(game)} | {each.name for each in game.effects}
    known |= game.script.words if game.script else set()
    for name, span in game.sight.hidden.items():
        if name not in known and span.source is game.source:
            is_type = any(piece.name == name for piece in game.pieces)
            hint = "a piece is hidden only by its square; leave that out of 'squares:'" * is_type
            report.unknown(span, "effect or field", name, sorted(known), hint=hint)


def _check_reads(game: GameModel, report: Report) -> None:
    given = {key for key, _ in assignments(game)}
    in_scripts = game.script.words if game.script else set()
    expected = (line.value for test in game.tests for line in test.lines)
    for term in chain(game_terms(game), walk(*(x for x in expected if isinstance(x, Term)))):
        if term.op is not Op.FIELD or not term.span or not report.takes_warnings:
            continue
        if field_key(term) not in given and term.value not in in_scripts:
            message = f"nothing declares or sets '{term.value}', so it is always 0"
            report.warning(term.span, message, _hint(field_key(term), given))


def _hint(key: _Key, given: set[_Key]) -> str:
    holder, name = key
    for other in _HOLDERS:
        if (other, name) in given:
            return f"it is a field of {_HOLDERS[other]}.state, not of {_HOLDERS[holder]}.state"
    close = nearest(name, [field for owner, field in given if owner == holder])
    return f"did you mean '{close}'?" if close else f"declare it under {_section(holder)}"


def _section(holder: str) -> str:
    return "'side_state:'" if holder == "side" else "'state:'"


def _check_writes(game: GameModel, report: Report) -> None:
    declared = {("game", name) for name in game.state} | {("piece", "cooldown")}
    declared |= {("side", name) for name in game.side_state}
    declared |= {("piece", name) for piece in game.pieces for name in piece.state}
    read = {field_key(term) for term in game_terms(game) if term.op is Op.FIELD and term.span}
    set_too = read & {key for key, _ in _writes(game)}
    by_stub: dict[_Key, list[str]] = {}
    for holder, name in sorted(declared | set_too):
        for stub in _with_one_letter_dropped(name):
            by_stub.setdefault((holder, stub), []).append(name)
    for (holder, name), span in _writes(game):
        if (holder, name) in declared:
            continue
        # Two undeclared fields that are both set and read may well be two.
        alike = (
            each
            for stub in _with_one_letter_dropped(name)
            for each in by_stub.get((holder, stub), ())
            if (holder, name) not in read or (holder, each) in declared
        )
        if close := next((each for each in alike if _is_misspelling(name, each)), None):
            hint = f"did you mean '{close}'? If not, declare '{name}' under {_section(holder)}"
            report.warning(span, f"this sets a new field '{name}', very like '{close}'", hint)


def _with_one_letter_dropped(name: str) -> list[str]:
    """Two names that are one slip apart share one of these, so not every pair is compared."""
    folded = name.casefold()
    return [folded, *(folded[:at] + folded[at + 1 :] for at in range(len(folded)))]


def _is_misspelling(name: str, declared: str) -> bool:
    """`hp` and `mp`, `x` and `dx`, or `score1` and `score2` are meant to differ."""
    a, b = name.casefold(), declared.casefold()
    if a == b:
        return name != declared
    if a.translate(_NO_DIGITS) == b.translate(_NO_DIGITS):
        return False
    return is_one_slip(a, b) and (max(len(a), len(b)) > 2 or a == b[::-1])


def _writes(game: GameModel) -> Iterator[tuple[_Key, Span]]:
    for trigger in game.all_triggers:
        for step in walk_steps(trigger.steps):
            if step.op is StepOp.SET:
                yield field_key(step.args[0]), step.span
