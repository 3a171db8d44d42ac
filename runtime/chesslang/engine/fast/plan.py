"""The findings about a game, in the form that the fast path reads on every move."""

from typing import NamedTuple

from chesslang.engine.fast.tables import AttackTables
from chesslang.engine.rules.declarations import Action, Question
from chesslang.engine.rules.findings import Findings, saves_royals
from chesslang.engine.rules.hazards import Hazard, hazard_of
from chesslang.engine.rules.ruleset import Ruleset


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


class Plan:
    def __init__(self, rules: Ruleset, found: Findings, tables: AttackTables) -> None:
        declared = rules.declared
        self._rules = rules
        self.tables = tables
        self.near_royal = tables.near_royal
        self.taker_kinds = tuple(each.kind for each in rules.piece_types if each.takes_afar)
        self.threatening_kinds = self.taker_kinds + rules.royal_kinds
        self.risks = [_risk(rules, each) for each in found.hazards]
        chosen: list[Action | Question] = [*rules.questions, *declared.actions]
        self.risk_of_choosing = {  # By the function of an action or a decision.
            each.run: _risk(rules, hazard_of(rules, each.facts)) for each in chosen
        }

        savers = [each for each in found.hazards if saves_royals(rules, each)]
        self.marks_may_save = any(each.on_marks for each in savers)
        only_on_marks = self.marks_may_save and all(each.on_marks for each in savers)
        # An open route to a royal that stands on no mark may still be no check.
        self.routes_may_mislead = not (
            found.attacks_are_fixed and (found.captures_are_sure or only_on_marks)
        )
        has_doubts = bool(self.risks or self.routes_may_mislead or rules.gaze_kinds)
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

        # In a trial, nothing notices a quiet move or a capture by these kinds but the test for check.
        is_simple = is_usual and declared.may_give_check and declared.longest_step == 2
        self.unheard_movers = frozenset(rules.kinds_of(found.unheard_movers if is_simple else ()))
        self.unheard_captors = frozenset(rules.kinds_of(found.unheard_captors if is_simple else ()))

    def under(self, found: Findings) -> "Plan":
        return Plan(self._rules, found, self.tables)
