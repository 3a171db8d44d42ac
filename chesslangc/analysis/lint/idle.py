"""Lines that compile, and then do nothing or not what they say."""

import re
from collections.abc import Iterator

from chesslangc.analysis.checking.tracks import is_own
from chesslangc.analysis.deductions.footprint import game_terms
from chesslangc.analysis.lint.lines import Finding, braced, line_of
from chesslangc.analysis.model.access import TAKES_AWAY, Write
from chesslangc.analysis.model.game import EffectModel, GameModel, PieceModel, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import FALSE, Step, walk_steps
from chesslangc.diagnostics import Report, is_one_slip
from chesslangc.source import Span
from chesslangc.syntax import nodes

_PLACEHOLDER = re.compile(r"\$?\{\s*(?:game|piece|captured)\.[\w.]+\s*\}")
_COMMON_COLOURS = (
    *("red", "green", "blue", "yellow", "orange", "purple", "violet"),
    *("black", "white", "gray", "grey", "brown", "pink", "cyan"),
)


def check_idle(layers: list[nodes.Program], game: GameModel, report: Report) -> None:
    judge, own = _Judge(layers, game), game.source
    for warnings in (
        *(judge.piece(each) for each in game.pieces if each.span.source is own),
        *(judge.effect(each) for each in game.effects if each.span.source is own),
        *(judge.trigger(each) for each in game.triggers if each.span.source is own),
    ):
        for warning in warnings:
            report.warning(*warning)


class _Judge:
    def __init__(self, layers: list[nodes.Program], game: GameModel) -> None:
        self._game = game
        self._pieces = braced(layers[-1], "piece")
        self._effects = braced(layers[-1], "effect")
        self._triggers = braced(layers[-1], "trigger")
        self._inherited = {k: v for layer in layers[:-1] for k, v in braced(layer, "piece").items()}
        self._writes = game.writes
        self._reads_value = any(t.op is Op.MEMBER and t.value == "value" for t in game_terms(game))

    def _takes_from_hand(self) -> bool:
        steps = (step for rule in self._game.all_triggers for step in walk_steps(rule.steps))
        return any(step.op is StepOp.REMOVE_FROM_HAND for step in steps)

    def piece(self, piece: PieceModel) -> Iterator[Finding]:
        node, name = self._pieces[piece.name], piece.name
        legs = [leg for track in piece.moves + piece.captures for leg in track.way.legs]
        only_slides = legs and all(leg.mode == "slide" and not leg.leap for leg in legs)
        if only_slides and "jump" in piece.traits and "phase" not in piece.traits:
            hint = "the trait that slides through pieces is 'phase'"
            yield _line(node, "traits"), f"'jump' does nothing: {name} only slides", hint
        is_held = any(held == name for _, held in self._game.setup.hand)
        if piece.drop == FALSE and is_held and not self._takes_from_hand():
            yield _line(node, "drop"), f"a {name} starts in hand, and can never leave it", ""
        old = line_of(self._inherited[name], "value") if name in self._inherited else None
        if self._reads_value and old and not line_of(node, "value"):
            message = f"this {name} replaces the inherited one, so its value is now 0"
            yield node.name.span, message, f"add '{old.text}' to keep it"

    def effect(self, effect: EffectModel) -> Iterator[Finding]:
        node, colour = self._effects[effect.name], (effect.visual or "").lower()
        if effect.blocks == "all" and effect.on_enter and not self._may_be_laid_underfoot(effect):
            message = f"'on_enter' can never run: '{effect.name}' blocks every piece"
            yield effect.on_enter.span, message, "take out 'blocks: all'"
        meant = [each for each in _COMMON_COLOURS if is_one_slip(colour, each)]
        if meant and colour not in _COMMON_COLOURS:
            message = f"'{effect.visual}' is not a colour"
            yield _line(node, "visual"), message, f"did you mean '{meant[0]}'?"

    def _may_be_laid_underfoot(self, effect: EffectModel) -> bool:
        """`on_enter` looks for marks after the move's own triggers have run."""
        during = (t for t in self._game.all_triggers if t.event in ("move", "capture", "enter"))
        marks = (
            step
            for each in during
            for step in walk_steps(each.steps)
            if Write.MARKS in step.op.writes
        )
        places = (step.args[0] for step in marks if step.args[1].value == effect.name)
        elsewhere = all(is_own(each, "origin") or each.op is Op.RANDOM_SQUARE for each in places)
        return bool(self._game.script) or Write.MOVES in self._writes or not elsewhere

    def trigger(self, trigger: TriggerModel) -> Iterator[Finding]:
        if found := _PLACEHOLDER.search(trigger.description):
            node = self._triggers.get(trigger.name)
            span = _line(node, "description") if node else trigger.span
            yield span, f"'{found[0]}' is shown as it is written", "a description is plain text"
        if self._game.script or self._writes & (Write.MOVES | Write.CANCELS):
            return
        if len(trigger.steps) == 1 and not trigger.is_question:
            yield from self._lone_step(trigger.steps[0])

    def _lone_step(self, step: Step) -> Iterator[Finding]:
        """Among other commands, `remove captured` may be there just to be explicit."""
        if step.op in (StepOp.REMOVE, StepOp.TRANSFORM) and is_own(step.args[0], "captured"):
            if step.op is StepOp.REMOVE or not self._writes & (Write.CREATES | Write.HANDS):
                hint = "to bring it back, write 'move captured to origin'"
                yield step.span, "this does nothing: 'captured' has left the board already", hint
        if step.op is StepOp.CREATE and is_own(step.args[1], "target"):
            explodes = any("explosive" in piece.traits for piece in self._game.pieces)
            if not (explodes or self._writes & TAKES_AWAY):
                hint = "'origin' is the square that it left"
                yield step.span, "this does nothing: the piece that moved stands on 'target'", hint


def _line(node: nodes.Braced, key: str) -> Span:
    return line_of(node, key) or node.name.span
