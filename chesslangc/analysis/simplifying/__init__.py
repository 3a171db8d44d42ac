"""The last pass: gives a model that means the same, and is quicker to play."""

from dataclasses import replace

from chesslangc.analysis.checking.tracks import needs_route
from chesslangc.analysis.deductions.footprint import numeric_fields
from chesslangc.analysis.model.game import Condition, GameModel, PieceModel, Track, TriggerModel
from chesslangc.analysis.model.operations import Op, StepOp
from chesslangc.analysis.model.terms import Procedure, Step, Steps, Term
from chesslangc.analysis.simplifying.loops import narrowed_for, narrowed_loop
from chesslangc.analysis.simplifying.selectors import Selectors
from chesslangc.analysis.simplifying.tables import with_tables
from chesslangc.analysis.simplifying.threats import support, threatens
from chesslangc.analysis.simplifying.tracks import simplified_track, unhindered


def simplified(game: GameModel) -> GameModel:
    each, rules = _Simplifier(Selectors(game, numeric_fields(game))), game.rules
    return replace(
        game,
        pieces=[*map(each.piece, game.pieces)],
        effects=[
            replace(e, on_enter=e.on_enter and each.trigger(e.on_enter)) for e in game.effects
        ],
        triggers=[*map(each.trigger, game.triggers)],
        actions=[*map(each.trigger, game.actions)],
        victories=each.conditions(game.victories),
        draws=each.conditions(game.draws),
        rules=replace(
            rules,
            restrict=each.conditions(rules.restrict),
            must=each.conditions(rules.must),
            most=each.conditions(rules.most),
            forbid=each.conditions(rules.forbid),
            turn=dict(zip(rules.turn, each.conditions([*rules.turn.values()]), strict=True)),
        ),
    )


class _Simplifier:
    def __init__(self, selectors: Selectors) -> None:
        self._selectors = selectors
        self._procedures: dict[Procedure, Procedure] = {}

    def _term(self, term: Term) -> Term:
        return with_tables(self._selectors.simplified(term))

    def conditions(self, conditions: list[Condition]) -> list[Condition]:
        return [replace(each, term=self._term(each.term)) for each in conditions]

    def piece(self, piece: PieceModel) -> PieceModel:
        def tracks(given: list[Track]) -> list[Track]:
            return [simplified_track(self._selectors, track) for track in given]

        # Where such a line leads does not depend on what it takes.
        optional = [each.track for each in piece.takings if not each.must_take]
        takings = [
            replace(
                each,
                track=simplified_track(
                    self._selectors, each.track, by_route=needs_route(each.victims)
                ),
                victims=self._term(each.victims),
            )
            for each in piece.takings
        ]
        return replace(
            piece,
            moves=(moves := tracks([*dict.fromkeys(piece.moves + optional)])),
            threatens=threatens(self._selectors, piece) if piece.takings else None,
            support=(needed := support(self._selectors, piece)) and with_tables(needed),
            captures=(captures := tracks(piece.captures)),
            unhindered=unhindered(self._selectors, moves + captures),
            friendly_captures=tracks(piece.friendly_captures),
            takings=takings,
            drop=piece.drop and self._selectors.simplified(piece.drop),
        )

    def trigger(self, trigger: TriggerModel) -> TriggerModel:
        when, each = self._selectors.simplified(trigger.when), trigger.each
        if each and not trigger.is_question:
            pieces, when = narrowed_loop(self._selectors, *each, when, trigger.steps)
            each = each[0], with_tables(pieces)
        return replace(
            trigger,
            when=with_tables(when),
            each=each,
            matches=[(match, self._term(found)) for match, found in trigger.matches],
            choices=[replace(e, options=self._term(e.options)) for e in trigger.choices],
            steps=self._steps(trigger.steps),
        )

    def _steps(self, steps: Steps) -> Steps:
        return tuple(map(self._step, steps))

    def _step(self, step: Step) -> Step:
        if step.op is StepOp.CALL:
            called, given = step.args
            if called.value not in self._procedures:
                steps = self._steps(called.value.steps)
                self._procedures[called.value] = replace(called.value, steps=steps)
            procedure = self._procedures[called.value]
            given = replace(given, args=tuple(map(self._term, given.args)))
            args = Term(Op.PROCEDURE, called.kind, value=procedure), given
            return replace(step, args=args, bodies=(procedure.steps,))
        step = replace(step, args=tuple(map(self._selectors.simplified, step.args)))
        if step.op is StepOp.FOR:
            step = narrowed_for(self._selectors, step)
        bodies = tuple(map(self._steps, step.bodies))
        return replace(step, args=tuple(map(with_tables, step.args)), bodies=bodies)
