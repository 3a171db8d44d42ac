"""What follows from the rules as a whole: needs, risks, and the moves that set off nothing."""

from chesslangc.analysis.deductions.footprint import Footprint
from chesslangc.analysis.deductions.move_rules import move_rule
from chesslangc.analysis.deductions.progress import known_value
from chesslangc.analysis.deductions.risks import Risks
from chesslangc.analysis.model.game import Condition, GameModel
from chesslangc.analysis.model.operations import Op
from chesslangc.analysis.model.terms import conjuncts


class Facts(Risks):
    """Most attributes set the engine's class variable of the same name, which explains it."""

    def __init__(self, game: GameModel) -> None:
        super().__init__(game)
        self._note_plain_moves()
        self.must = [move_rule(each, self) for each in game.rules.must]
        self.forbid = [move_rule(each, self) for each in game.rules.forbid]

    def _note_plain_moves(self) -> None:
        game = self._game
        events = {trigger.event for trigger in game.all_triggers}
        always_busy = (
            events - {"move", "capture", "promotion", "game_start"}
            or self.has_long_turns
            # Otherwise the test for check runs rules, which may fail or read the turn.
            or (self.counts_checks and not (self.attacks_are_fixed and self.captures_are_sure))
            or (self.pieces_have_state and self.counts_positions)
        )
        plain = {
            event: {
                piece.name
                for piece in game.pieces
                if not any(_may_fire(each, event, piece.name) for each in self.footprints)
            }
            for event in ("move", "capture")
        }
        self.drops_are_progress = False
        if rule := game.rules.progress:
            # The short cuts know only the usual clock, and a clock that every drop resets.
            drops = {known_value(rule.term, piece.name, Op.IS_DROP) for piece in game.pieces}
            self.drops_are_progress = self.has_hands and drops == {True}
            always_busy = always_busy or (self.has_hands and drops not in ({True}, {False}))
            for piece in game.pieces:
                if known_value(rule.term, piece.name, None) is not ("promote" in piece.traits):
                    plain["move"].discard(piece.name)
                if not known_value(rule.term, piece.name, Op.IS_CAPTURE):
                    plain["capture"].discard(piece.name)
        explodes = any("explosive" in piece.traits for piece in game.pieces)
        self.plain_movers = [] if always_busy else self.in_order(plain["move"])
        self.plain_captors = (
            [] if explodes else [n for n in self.plain_movers if n in plain["capture"]]
        )

    def needs_no_moves(self, ending: Condition) -> bool:
        impossible = (Op.CHECKMATED, Op.STALEMATED, *([Op.LOST_ROYALS] * self.royals_are_certain))
        return any(term.op in impossible for term in conjuncts(ending.term))


def _may_fire(footprint: Footprint, event: str, mover: str) -> bool:
    return footprint.trigger.event == event and (
        footprint.movers is None or mover in footprint.movers
    )
