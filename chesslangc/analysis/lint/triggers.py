"""Triggers that can never fire."""

from collections.abc import Iterator
from functools import cached_property

from chesslangc.analysis.deductions.footprint import types_required
from chesslangc.analysis.lint.lines import braced
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.game import GameModel, PieceModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import (
    FALSE,
    Term,
    conjuncts,
    is_random,
    negation,
    walk,
    walk_steps,
)
from chesslangc.diagnostics import Report
from chesslangc.syntax import nodes

_Cause = tuple[str, str]  # It holds a reason and a hint.

_HARMLESS = Write.STATE | Write.HANDS | Write.RESULT


def check_triggers(
    layers: list[nodes.Program], game: GameModel, appearing: set[str], report: Report
) -> None:
    inherited = {name for layer in layers[:-1] for name in braced(layer, "trigger")}
    judge = _Judge(game, appearing)
    for trigger in game.triggers:
        is_switched_off = trigger.name in inherited and trigger.when == FALSE
        if trigger.span.source is game.source and not is_switched_off:
            if cause := next(judge.causes(trigger), None):
                message = f"trigger '{trigger.name}' can never fire: {cause[0]}"
                report.warning(trigger.when_span, message, cause[1])


class _Judge:
    def __init__(self, game: GameModel, appearing: set[str]) -> None:
        self._game = game
        pieces = [piece for piece in game.pieces if piece.name in appearing]
        # One of the file's own that never appears has had a warning of its own.
        self._present = appearing | {p.name for p in game.pieces if p.span.source is game.source}
        self._royals = {piece.name for piece in pieces if "royal" in piece.traits}
        self._immune = {piece.name for piece in pieces if "immune" in piece.traits}
        self._promoted = {t for piece in pieces for line in piece.promotions for t in line.types}

    def causes(self, trigger: TriggerModel) -> Iterator[_Cause]:
        if trigger.when == FALSE:
            yield "its condition is always false", ""
        if _contradicts_itself(trigger.when):
            yield "its conditions contradict each other", "for either of two, write 'or', not 'and'"
        if trigger.event == "promotion" and not self._promoted:
            yield "nothing promotes in this game", ""
        if trigger.event == "check" and not (self._royals and self._game.rules.detects_check):
            yield "there is no check in this game", ""
        movers, victims = (types_required(trigger.when, name) for name in ("piece", "captured"))
        for types in (movers, victims):
            if types and not types & self._present:
                yield f"no {_either(types)} ever appears", ""
        if victims and victims <= self._immune:
            yield f"no {_either(victims)} can be captured, being immune", ""
        if victims and victims <= self._royals and self._royals_are_safe:
            hint = "add 'can_ignore: true' under 'rules:' and 'check:' if it should be captured"
            yield f"a {_either(victims)} must escape check, so no move captures it", hint
        if movers and trigger.event == "promotion" and not movers & self._promoted:
            if not self._transforms and not _is_inside_a_piece(trigger):
                hint = "'piece' has its new type by now; 'piece.base_type' is the old one"
                yield f"nothing promotes to a {_either(movers)}", hint

    @cached_property
    def _royals_are_safe(self) -> bool:
        """Whether nothing at all could leave a royal open to capture."""
        game, rules = self._game, self._game.rules
        is_guarded = rules.guards_every_royal
        is_plain = not (game.script or rules.turn or game.writes & ~_HARMLESS)
        return is_guarded and is_plain and all(map(self._spares_royals, game.pieces))

    def _spares_royals(self, piece: PieceModel) -> bool:
        becomes = {name for line in piece.promotions for name in line.types}
        is_crowned = bool(becomes) and not self._royals.isdisjoint({piece.name, *becomes})
        is_passer = piece.name in self._royals and "en_passant" in piece.traits
        is_fixed = all(track.is_fixed for track in piece.captures)
        return is_fixed and not (is_crowned or is_passer or "explosive" in piece.traits)

    @cached_property
    def _transforms(self) -> bool:
        steps = (step for each in self._game.all_triggers for step in walk_steps(each.steps))
        return bool(self._game.script) or any(step.op is StepOp.TRANSFORM for step in steps)


def _either(types: frozenset[str]) -> str:
    return " or ".join(sorted(types))


def _is_inside_a_piece(trigger: TriggerModel) -> bool:
    """Then a promotion trigger asks first about `mover`, the type that set out."""
    return any(term.value == "mover" for term in walk(trigger.when) if term.op is Op.EVENT)


def _contradicts_itself(condition: Term) -> bool:
    """As `x == 1 and x == 2` does, or `x and not x`."""
    parts = {part for part in conjuncts(condition) if not is_random(part)}
    values: dict[Term, object] = {}
    for part in parts:
        if negation(part) in parts:
            return True
        if part.op is Op.EQUAL:
            subject, fixed = sorted(part.args, key=lambda each: each.op is Op.CONSTANT)
            if fixed.op is Op.CONSTANT and values.setdefault(subject, fixed.value) != fixed.value:
                return True
    return False
