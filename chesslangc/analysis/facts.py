"""What follows from the rules as a whole, so that a game pays only for the features it uses."""

from dataclasses import dataclass

from chesslang.patterns import ANYWHERE, Way
from chesslangc.analysis.footprint import (
    Footprint,
    assignments,
    footprints,
    game_terms,
    numeric_fields,
    types_required,
)
from chesslangc.analysis.model import Condition, GameModel, PieceModel
from chesslangc.analysis.terms import (
    OPPONENT,
    PLAYER,
    Term,
    conjuncts,
    is_number,
    joined,
    walk,
    walk_steps,
)
from chesslangc.analysis.tracks import crosses_its_end, ends, is_own

# Terms that read nothing which a move changes.
_ABOUT_THE_MOVE = {
    *("constant", "player", "opponent", "is_capture", "is_drop", "exists", "is_null", "truthy"),
    *("and", "or", "not", "==", "!=", "ordered", "in", "list", "within", "area", "own_area"),
    *("distance", "square_name", "game", "turn_number"),
}
_PLACING = {"create", "transform", "move", "set_owner"}


@dataclass(frozen=True)
class MoveRule:
    """A `must` or `forbid`, split into what can be told before the move and what only after."""

    condition: Condition
    before: Term | None
    after: Term | None
    only: str
    movers: list[str]  # the only types whose moves can match, if it says
    needs_check: bool  # only a move that gives check can match
    facing: Term | None  # a `facing` that must hold for it to match


class Facts:
    """Most attributes set the engine's class variable of the same name, which explains it."""

    def __init__(self, game: GameModel) -> None:
        self._game = game
        self.footprints = footprints(game)
        self.numeric_fields = numeric_fields(game)
        self._note_what_is_read()
        self._note_risks()
        self._note_plain_moves()
        if game.script:  # its engine gives up the other short cuts once the script acts
            self.royals_are_certain = False
        self.must = [self._split(each) for each in game.rules.must]
        self.forbid = [self._split(each) for each in game.rules.forbid]

    def _note_what_is_read(self) -> None:
        game = self._game
        read = {term.op for term in game_terms(game)}
        fields = {key for key, _ in assignments(game)}
        done = {step.op for trigger in game.all_triggers for step in walk_steps(trigger.steps)}
        self.has_hands = bool(game.setup.hand) or "add_to_hand" in done
        self.has_blocks = bool(game.holes) or any(each.blocks != "none" for each in game.effects)
        self.has_passing = "pass" in game.rules.turn
        self.has_long_turns = "moves" in game.rules.turn
        self.marks_age = any(effect.duration is not None for effect in game.effects)
        self.uses_cooldown = ("piece", "cooldown") in fields
        self.pieces_have_state = any(holder == "piece" for holder, _ in fields)
        self.counts_moves = bool(read & {"moves", "captures", "perpetual_check"})
        self.counts_checks = bool(read & {"checks", "perpetual_check"})
        self.counts_positions = bool(read & {"position_count", "perpetual_check"})
        self.checks_set_positions_apart = "checks" in read
        self.check_limit = next(
            filter(None, (_check_limit(each.term) for each in game.victories)), None
        )
        self.absent_types = [piece.name for piece in game.pieces if piece.is_absent]
        members = {term.value for term in game_terms(game) if term.op == "member"}
        self.reads_base_type = "base_type" in members
        self.only_moves_place_pieces = not (game.script or done & _PLACING)
        self.progress_is_for_good = (
            self.only_moves_place_pieces
            and not (
                self.has_hands
                or self.has_long_turns
                or game.rules.progress
                or "perpetual_check" in read
            )
            and not any(trigger.is_question for trigger in game.triggers)
            and all(map(self._only_advances, game.pieces))
        )
        self.colourbound = [
            p.name for p in game.pieces if game.setup.shuffled and self._keeps_colour(p)
        ]

    def _only_advances(self, piece: PieceModel) -> bool:
        """Whether a move that resets the clock for being this type's can never be undone."""
        game = self._game
        return "promote" not in piece.traits or (
            "castle" not in piece.traits
            and not any(
                piece.name in line.types for each in game.pieces for line in each.promotions
            )
            and all(
                ranks * forward > 0
                for side, forward in enumerate((1, -1))
                for track in piece.moves
                for _, ranks in ends(track.way, side, game.board)
            )
        )

    def _keeps_colour(self, piece: PieceModel) -> bool:
        offsets = {end for track in piece.moves for end in ends(track.way, 0, self._game.board)}
        return bool(offsets) and all((x + y) % 2 == 0 for x, y in offsets)

    def _note_risks(self) -> None:
        game, rules = self._game, self._game.rules
        everyone = {piece.name for piece in game.pieces}
        royals = {piece.name for piece in game.pieces if "royal" in piece.traits}
        explosive = {piece.name for piece in game.pieces if "explosive" in piece.traits}
        crowned = {
            piece.name
            for piece in game.pieces
            for line in piece.promotions
            if royals & {piece.name, *line.types}
        }
        movers = crowned | {piece.name for piece in game.pieces if piece.betrayals}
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
        self.left_behind = self._ordered({name for each in refilling for name in each.left_behind})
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
            movers = everyone  # a move may lay the very mark that it then enters
        self.risky_movers, self.risky_victims = self._ordered(movers), self._ordered(victims)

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
        self.royals_are_certain = not (
            self.royals_may_hang or explosive or crowned or passing_royal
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
        self.excused_movers = self._ordered(excused)

    def _note_plain_moves(self) -> None:
        game = self._game
        events = {trigger.event for trigger in game.all_triggers}
        always_busy = (
            events - {"move", "capture", "promotion", "game_start"}
            or self.has_long_turns
            or self.counts_moves
            or (self.counts_checks and not self.attacks_are_fixed)  # such a test may fail
            or game.rules.progress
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
        explodes = any("explosive" in piece.traits for piece in game.pieces)
        self.plain_movers = [] if always_busy else self._ordered(plain["move"])
        self.plain_captors = (
            [] if explodes else [n for n in self.plain_movers if n in plain["capture"]]
        )

    def _ordered(self, names: set[str]) -> list[str]:
        return [piece.name for piece in self._game.pieces if piece.name in names]

    def _split(self, condition: Condition) -> MoveRule:
        sets_state = any(
            step.op == "set"
            for each in self.footprints
            if each.is_tried
            for step in walk_steps(each.trigger.steps)
        )

        def is_known_before(term: Term) -> bool:
            if term.op == "event":
                return not term.args and term.value != "piece"
            if term.op == "field":
                return term.args[0].op == "game" and not sets_state
            return term.op in _ABOUT_THE_MOVE

        parts = conjuncts(condition.term)
        before: list[Term] = []
        after: list[Term] = []
        for part in parts:
            may_fail = any(
                term.op == "ordered"
                and not all(is_number(arg, self.numeric_fields) for arg in term.args)
                for term in walk(part)
            )
            is_early = all(map(is_known_before, walk(part))) and not (may_fail and after)
            (before if is_early else after).append(part)
        only = next((part.op[3:] for part in before if part.op in ("is_capture", "is_drop")), "")
        return MoveRule(
            condition,
            joined("and", before) if before else None,
            joined("and", after) if after else None,
            only,
            self._ordered(set(types_required(joined("and", before), "piece") or ())),
            needs_check=any(
                part.op in ("in_check", "checkmated") and part.args == (OPPONENT,) for part in after
            ),
            facing=next((part for part in after if _is_of_two_armies(part)), None),
        )

    def needs_no_moves(self, ending: Condition) -> bool:
        impossible = ("checkmated", "stalemated", *(["lost_royals"] * self.royals_are_certain))
        return any(term.op in impossible for term in conjuncts(ending.term))


def _may_fire(footprint: Footprint, event: str, mover: str) -> bool:
    return footprint.trigger.event == event and (
        footprint.movers is None or mover in footprint.movers
    )


def _is_of_two_armies(term: Term) -> bool:
    armies = (arg for arg in term.args if arg.op == "army" and arg.args[0] in (PLAYER, OPPONENT))
    return term.op == "facing" and len(list(armies)) == 2


def _marks(footprint: Footprint) -> bool:
    return any(step.op == "mark" for step in walk_steps(footprint.trigger.steps))


def _marks_only_origin(footprint: Footprint) -> bool:
    steps = walk_steps(footprint.trigger.steps)
    return all(is_own(step.args[0], "origin") for step in steps if step.op == "mark")


def _attacks_what_it_crosses(way: Way) -> bool:
    first = way.legs[0]
    is_plain_slide = first.mode == "slide" and way.targets == ANYWHERE
    return len(way.legs) == 1 and (is_plain_slide or (first.mode == "step" and not first.clear))


def _check_limit(term: Term) -> int | None:
    """The N of a victory `checks >= N`."""
    if term.op != "ordered" or term.value not in (">=", ">"):
        return None
    count, limit = term.args
    if (
        count.op == "checks"
        and count.args == (PLAYER,)
        and type(limit.value) is int
        and not limit.args
    ):
        return int(limit.value + (term.value == ">"))
    return None
