"""The findings about a game, in the form that the fast path reads on every move."""

from itertools import product
from typing import NamedTuple

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.engine.fast.tables import AttackTables
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Action, Facts, Question
from chesslang.engine.rules.findings import Findings, attacks_by_routes, saves_royals
from chesslang.engine.rules.hazards import Hazard, hazard_of
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.lazy import Lazy


class Risk(NamedTuple):
    """A hazard, with its types as kinds."""

    hazard: Hazard
    movers: tuple[int, ...] | None
    victims: tuple[int, ...] | None
    creates: tuple[int, ...]


def _risk(rules: Ruleset, hazard: Hazard) -> Risk:
    movers = None if hazard.movers is None else rules.kinds_of(hazard.movers)
    victims = None if hazard.victims is None else rules.kinds_of(hazard.victims)
    if victims is not None and len(victims) == len(rules.types):
        victims = 0, 1  # The two armies together hold every piece.
    return Risk(hazard, movers, victims, rules.kinds_of(hazard.creates))


def _barring_royals_in_hand(rules: Ruleset, facts: Facts) -> Facts:
    others = tuple(each.type for each in rules.piece_types if not each.royal)
    return facts._replace(creates=others) if facts.from_hand else facts


def _saving_radius(hazard: Hazard) -> int | None:
    """A hazard saves a royal only by removing the captor's, which must be this near."""
    if hazard.brings_back or hazard.within is None or hazard.within[0] >= 0:
        return None
    return max(hazard.within[1], 0)


class Plan:
    def __init__(self, rules: Ruleset, found: Findings, tables: AttackTables) -> None:
        declared = rules.declared
        self._rules = rules
        self.tables = tables
        self.near_royal = tables.near_royal
        self.taker_kinds = tuple(each.kind for each in rules.piece_types if each.takes_afar)
        # An open route of one of these may be no attack.
        self.unsure_kinds = {each.kind for each in rules.piece_types if not attacks_by_routes(each)}
        self.risks = [_risk(rules, each) for each in found.hazards if not each.set_off_by]
        self.bounded_risks = [
            (e.set_off_by, _risk(rules, e)) for e in found.hazards if e.set_off_by
        ]
        chosen: list[Action | Question] = [*rules.questions, *declared.actions]
        self.risk_of_choosing = {  # By the function of an action or a decision.
            each.run: _risk(rules, hazard_of(rules, _barring_royals_in_hand(rules, each.facts)))
            for each in chosen
        }

        savers = [each for each in found.hazards if saves_royals(rules, each)]
        # A haven is a square on which a capture of a royal might not count.
        self.has_havens = bool(savers)
        self._marks_are_havens = any(each.on_marks for each in savers)
        radii = [_saving_radius(each) for each in savers if not each.on_marks]
        self._saving_radii = {each for each in radii if each is not None}
        self._near_captors = Lazy(self._near_royals)
        # An open route to a royal that stands on no haven may still be no check.
        self.routes_may_mislead = not (
            found.attacks_are_fixed and (found.captures_are_sure or (savers and None not in radii))
        )
        has_doubts = bool(found.hazards or self.routes_may_mislead or rules.gaze_kinds)
        # In a trial, no move changes more than its own two squares.
        self.moves_are_simple = not (has_doubts or declared.royalty_varies)
        self.only_a_drop_itself_checks = self.moves_are_simple and not (
            tables.has_hoppers or found.royals_may_hang
        )
        may_hang = found.royals_may_hang and declared.must_escape_check
        self.needs_care = bool(has_doubts or may_hang or declared.restrict)
        # There is more to weigh than moves on the board and the mover's own safety.
        self.has_more_to_weigh = declared.has_hands or not declared.may_give_check
        royals = rules.names_with("royal")
        self.castling_needs_trials = bool(
            any(
                h.victims is None and (h.movers is None or h.movers & royals) for h in found.hazards
            )
            or tables.has_hoppers
            or rules.has_takers
            or declared.restrict
            or (declared.castling and declared.castling.by)
            or not declared.may_give_check
            or rules.names_defining("passes")
        )
        # No table says what a whole turn threatens, or what a `takes` line would after a move.
        self.knows_the_threats = not (
            rules.turn.check_at_end or (rules.has_takers and not declared.may_give_check)
        )
        self.ignores_check = not declared.detects_check or (
            declared.may_give_check and not declared.must_escape_check
        )
        is_usual = (
            declared.must_escape_check
            and declared.detects_check
            and self.knows_the_threats
            and not (declared.royalty_varies or rules.immune_kinds)
        )
        # The kind of the only royal type, if it is guarded in the usual way, and otherwise 0.
        self.sole_royal_kind = (
            rules.royal_kinds[0] if is_usual and len(rules.royal_kinds) == 1 else 0
        )

        # In a trial, no rule notices a quiet move or a capture by these kinds.
        passers = rules.names_with("en_passant") if declared.longest_step > 2 else frozenset()
        self.unheard_movers = frozenset(rules.kinds_of(found.unheard_movers - passers))
        self.unheard_captors = frozenset(rules.kinds_of(found.unheard_captors))

    def havens(self, state: State, side: int) -> int:
        """The squares on which a royal of `side` may be safe although a route to it is open."""
        if self.routes_may_mislead:
            return -1
        havens = self._near_captors[1 - side, state.royals(1 - side)] if self._saving_radii else 0
        return havens | bitboard_of(state.marks) if self._marks_are_havens else havens

    def _near_royals(self, key: tuple[int, int]) -> int:
        """Where a capture might cost the captor's side one of these royals."""
        (side, royals), rules = key, self._rules
        near = rules.board.spread[max(self._saving_radii), royals]
        patterns = (p for each in rules.piece_types if each.royal for p in each.capture_patterns)
        for pattern, origin in product(patterns, squares_of(royals)):
            near |= pattern[side].targets_of[origin]
        return near

    def under(self, found: Findings) -> "Plan":
        return Plan(self._rules, found, self.tables)
