"""Which moves might do more than open a route to a royal, and so need a trial."""

from chesslang.patterns import ANYWHERE, Way
from chesslangc.analysis.checking.tracks import crosses_its_end, is_own
from chesslangc.analysis.deductions.footprint import Footprint
from chesslangc.analysis.deductions.needs import Needs
from chesslangc.analysis.model.access import Write
from chesslangc.analysis.model.game import GameModel
from chesslangc.analysis.model.terms import walk_steps


class Risks(Needs):
    def __init__(self, game: GameModel) -> None:
        super().__init__(game)
        rules = game.rules
        everyone = {piece.name for piece in game.pieces}
        royals = {piece.name for piece in game.pieces if "royal" in piece.traits}
        explosive = {piece.name for piece in game.pieces if "explosive" in piece.traits}
        crowned = {
            piece.name
            for piece in game.pieces
            for line in piece.promotions
            if royals & {piece.name, *line.types}
        }
        movers = crowned | {piece.name for piece in game.pieces if piece.friendly_captures}
        victims = explosive | (set() if rules.may_give_check else royals)
        tried = [each for each in self.footprints if each.is_tried]
        self.risky_marks = False
        refilling = [
            each
            for each in tried
            if each.left_behind
            and not each.left_behind & royals
            and each.trigger.event in ("move", "capture")
            and rules.may_give_check
        ]
        self.left_behind = self.in_order({name for each in refilling for name in each.left_behind})
        self.only_captors_leave = {each.trigger.event for each in refilling} == {"capture"}
        for each in tried:
            is_risky = each.disturbs or (each.shields and not rules.may_give_check)
            if not is_risky or any(each is other for other in refilling):
                continue
            if each.trigger.event == "enter":
                self.risky_marks = True
            elif each.trigger.event == "promotion":
                movers |= {piece.name for piece in game.pieces if piece.promotions}
            elif each.trigger.event == "capture" and (
                each.movers is None or each.victims is not None
            ):
                victims |= everyone if each.victims is None else each.victims
            else:
                movers |= everyone if each.movers is None else each.movers
        if self.risky_marks and any(
            each.trigger.event != "enter" and _marks(each) for each in tried
        ):
            movers = everyone  # A move may lay the very mark that it then enters.
        self.risky_movers, self.risky_victims = self.in_order(movers), self.in_order(victims)

        self.attacks_are_fixed = all(
            track.is_fixed and not crosses_its_end(track.way, game.board)
            for piece in game.pieces
            for track in piece.captures
        )
        self.captures_are_sure = not (royals & explosive or any(each.saves for each in tried))
        self._note_excuses([each for each in tried if each.shields])
        self.royals_may_hang = bool(
            not (self.attacks_are_fixed and self.captures_are_sure)
            or any(
                each.disturbs or (each.shields and not each.is_tried) for each in self.footprints
            )
            or (self.excused_movers and any(each.is_random for each in self.footprints))
            or (self.marks_age and self.has_blocks)
            or self.has_long_turns
            or rules.guards_last_royal_only
            or not rules.must_escape_check
        )
        passing_royal = any({"royal", "en_passant"} <= set(piece.traits) for piece in game.pieces)
        # A script's engine gives up the other short cuts once the script acts, but cannot this one.
        self.royals_are_certain = not (
            self.royals_may_hang or explosive or crowned or passing_royal or game.script
        )

    def _note_excuses(self, shields: list[Footprint]) -> None:
        excused = {piece.name for piece in self._game.pieces}
        self.excuse = "anywhere"
        if self.attacks_are_fixed and self.captures_are_sure:
            movers = [
                None if each.trigger.event == "promotion" else each.movers for each in shields
            ]
            if None not in movers:
                excused = set().union(*filter(None, movers))
            captures = (track.way for piece in self._game.pieces for track in piece.captures)
            if (
                shields
                and all(map(_marks_only_origin, shields))
                and all(map(_attacks_what_it_crosses, captures))
            ):
                self.excuse = "origin"
            elif shields and all(each.trigger.event == "capture" for each in shields):
                self.excuse = "capture"
        self.excused_movers = self.in_order(excused)


def _marks(footprint: Footprint) -> bool:
    return Write.MARKS in footprint.trigger.writes


def _marks_only_origin(footprint: Footprint) -> bool:
    steps = walk_steps(footprint.trigger.steps)
    return all(is_own(step.args[0], "origin") for step in steps if Write.MARKS in step.op.writes)


def _attacks_what_it_crosses(way: Way) -> bool:
    first = way.legs[0]
    is_plain_slide = first.mode == "slide" and way.targets == ANYWHERE
    return len(way.legs) == 1 and (is_plain_slide or (first.mode == "step" and not first.clear))
