"""Rules that read as one game and play as another, because of when they are judged."""

from collections.abc import Iterator

from chesslang.values import COMPARISONS
from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.footprint import footprints, types_required
from chesslangc.analysis.inheritance.entries import snake_case
from chesslangc.analysis.inheritance.extensions import ANY
from chesslangc.analysis.lint.lines import Finding, braced, lines_under
from chesslangc.analysis.model.game import Condition, GameModel, PieceModel
from chesslangc.analysis.model.operations import Family, Op, StepOp
from chesslangc.analysis.model.terms import (
    FALSE,
    TRUE,
    Kind,
    Term,
    constant,
    sign_of,
    substitute,
    walk,
    walk_steps,
)
from chesslangc.diagnostics import Report
from chesslangc.syntax import nodes


def guarded_royals(game: GameModel, appearing: set[str]) -> list[PieceModel]:
    """The types that must escape check."""
    present = (each for each in game.pieces if each.name in appearing)
    royals = [each for each in present if "royal" in each.traits and "immune" not in each.traits]
    return royals if game.rules.must_escape_check else []


def check_traps(
    layers: list[nodes.Program], game: GameModel, appearing: set[str], report: Report
) -> None:
    royals, obeyed = guarded_royals(game, appearing), game.rules.obeyed_by_check
    for warnings in (
        *(_forbidden_capture(e, royals) for e in game.rules.forbid if e.name not in obeyed),
        *(_reads_too_late(rule, game) for rule in game.rules.forbid),
        *(_restricts_action(rule) for rule in game.rules.restrict),
        *(_asks_attacked(term) for term in _tests_of_captures(game, royals)),
        *(_cannot_promote(piece) for piece in game.pieces),
        *(
            _steps_too_far(piece, game, layers[-1])
            for piece in game.pieces
            if not _names_steps(layers)
        ),
    ):
        for warning in warnings:
            if warning[0].source is game.source:
                report.warning(*warning)


def _forbidden_capture(rule: Condition, royals: list[PieceModel]) -> Iterator[Finding]:
    is_about_captures = any(is_own(term, "captured") for term in walk(rule.term))
    if is_about_captures and (royal := _first_victim(rule.term, royals)):
        message = f"a capture that '{rule.name}' forbids still gives check"
        hint = f"to lift the check too, put it under 'restrict:'; to keep it, add 'and captured.type != {royal}'"
        yield rule.span, message, hint


def _restricts_action(rule: Condition) -> Iterator[Finding]:
    if any(is_own(term, "action") for term in walk(rule.term)):
        message = "'restrict' never stops an action, so 'action' is always null here"
        yield rule.span, message, "put the rule under 'forbid:', or in the action's 'when:'"


def _first_victim(condition: Term, royals: list[PieceModel]) -> str | None:
    """A royal whose capture might meet a condition."""
    return next((each.name for each in royals if _when_taking(condition, each) != FALSE), None)


def _when_taking(condition: Term, victim: PieceModel) -> Term:
    known = {"type": victim.name, "base_type": victim.name, "value": victim.value}

    def value(term: Term) -> object:
        """None if it is known only in play."""
        if term.op is Op.MEMBER and is_own(term.args[0], "captured"):
            return known.get(term.value)
        if term.op is Op.NUMBER:
            return value(term.args[0])
        if term.op is Op.LIST:
            return None if None in (items := [*map(value, term.args)]) else items
        return term.value if term.op is Op.CONSTANT else None

    def settled(term: Term) -> Term | None:
        if term.args and is_own(term.args[0], "captured"):
            has_trait = term.op is Op.HAS_TRAIT and term.value in victim.traits
            truths = {
                Op.IS_CAPTURE: True,
                Op.EXISTS: True,
                Op.IS_NULL: False,
                Op.HAS_TRAIT: has_trait,
            }
            return constant(truths[term.op], Kind.TRUTH) if term.op in truths else None
        if term.op is Op.IS_DROP:
            return FALSE
        if term.op.family is Family.COMPARISON or term.op is Op.IN:
            left, right = map(value, term.args)
            if isinstance(right, list) and term.op is Op.IN and left is not None:
                return constant(left in right, Kind.TRUTH)
            is_alike = isinstance(left, str) == isinstance(right, str) and not isinstance(
                right, list
            )
            if term.op is not Op.IN and None not in (left, right) and is_alike:
                return constant(COMPARISONS[sign_of(term)](left, right), Kind.TRUTH)
        return None

    return substitute(condition, settled)


def _tests_of_captures(game: GameModel, royals: list[PieceModel]) -> Iterator[Term]:
    """The conditions that a test for check looks at."""
    for piece in game.pieces if royals else ():
        for track in (*piece.captures, *(each.track for each in piece.takings)):
            yield from filter(None, (track.guard, track.test))
        yield from (each.victims for each in piece.takings)
    obeyed = (each for each in game.rules.forbid if each.name in game.rules.obeyed_by_check)
    yield from (e.term for e in (*game.rules.restrict, *obeyed) if _first_victim(e.term, royals))


def _asks_attacked(condition: Term) -> Iterator[Finding]:
    for term in walk(condition):
        if term.op is Op.ATTACKED and term.span:
            square = term.span.text.partition("(")[2][:-1] if "attacked" in term.span.text else "…"
            message = "'attacked' is false in a test for check, so checks ignore this condition"
            yield term.span, message, f"write 'count(opponent.pieces attacking {square}) > 0'"


def _reads_too_late(rule: Condition, game: GameModel) -> Iterator[Finding]:
    """A field that is `scratch`, or that is asked whether it fell below 0, is meant to be read so."""
    overdrafts = [
        term.args[0]
        for term in walk(rule.term)
        if term.op is Op.ORDERED and term.value == "<" and term.args[1] == constant(0, Kind.NUMBER)
    ]
    movers = types_required(rule.term, "piece")
    setters = {
        _identity(step.args[0]): each.trigger
        for each in footprints(game)
        if each.is_tried and each.trigger.event != "action"
        if not (movers and each.movers and movers.isdisjoint(each.movers))
        for step in walk_steps(each.trigger.steps)
        if step.op is StepOp.SET
    }
    for term in walk(rule.term):
        if term.op is Op.FIELD and term.span and term not in overdrafts:
            trigger = setters.get(_identity(term))
            if trigger and term.value not in game.scratch:
                message = (
                    f"trigger '{trigger.name}' has already set '{term.value}' for this very move"
                )
                hint = "to see it as it was before the move, put the rule under 'restrict:'"
                yield term.span, message, hint


def _identity(field: Term) -> tuple[object, ...]:
    """What two terms share if they are one field of one holder."""
    return field.value, *((each.op, each.value) for each in walk(*field.args))


def _cannot_promote(piece: PieceModel) -> Iterator[Finding]:
    forced = piece.must_promote
    if forced and forced == TRUE and piece.promotions and forced.span:
        if all(line.condition != TRUE for line in piece.promotions):
            message = f"a {piece.name} can now make no move but one on which it promotes"
            hint = "give 'must_promote:' the condition of the 'promote:' line, in place of 'true'"
            yield forced.span, message, hint


def _steps_too_far(piece: PieceModel, game: GameModel, own: nodes.Program) -> Iterator[Finding]:
    if not (game.rules.en_passant and "en_passant" in piece.traits):
        return
    legs = (track.way.legs[0] for track in piece.moves if len(track.way.legs) == 1)
    longest = max(
        (leg.length or 0 for leg in legs if not leg.leap and leg.mode != "hop"), default=0
    )
    if longest > 2:
        message = f"a {piece.name} that steps {longest} squares cannot be taken en passant"
        hint = f"add 'en_passant_steps: {longest}' under 'rules:', or 'en_passant_steps: 2' if that is meant"
        declared = braced(own, "extend") | braced(own, "piece")
        node = declared.get(piece.name) or declared.get(ANY)
        yield node.name.span if node else piece.span, message, hint


def _names_steps(layers: list[nodes.Program]) -> bool:
    rules = (e for layer in layers for e in lines_under(layer, "rules"))
    return any(snake_case(each.name) == "en_passant_steps" for each in rules)
