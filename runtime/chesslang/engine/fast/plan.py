"""The findings about a game, in the form that the fast path reads on every move."""

from chesslang.engine.fast.tables import AttackTables
from chesslang.engine.findings import Findings
from chesslang.engine.ruleset import Ruleset


class Plan:
    def __init__(self, rules: Ruleset, found: Findings, tables: AttackTables) -> None:
        declared = rules.declared
        self._rules = rules
        self.tables = tables
        self.near_royal = tables.near_royal
        self.mover_kinds = rules.kinds_of(found.risky_movers)
        self.victim_kinds = rules.kinds_of(found.risky_victims)
        self.excused_kinds = rules.kinds_of(found.excused_movers)
        self.left_kinds = rules.kinds_of(found.left_behind)
        self.taker_kinds = tuple(each.kind for each in rules.piece_types if each.takes_afar)

        is_risky = (
            found.risky_movers or found.risky_victims or found.risky_marks or rules.gaze_kinds
        )
        # In a trial, no move changes more than its own two squares.
        self.moves_are_simple = not (
            is_risky or found.excused_movers or found.left_behind or declared.guards_last_royal_only
        )
        self.only_a_drop_itself_checks = self.moves_are_simple and not (
            tables.has_hoppers or found.royals_may_hang
        )
        may_hang = found.royals_may_hang and declared.must_escape_check
        self.needs_no_trials = not (is_risky or may_hang or found.excused_movers)
        # There is more to weigh than moves on the board and the mover's own safety.
        self.has_more_to_weigh = bool(
            declared.has_hands or found.left_behind or not declared.may_give_check
        )
        self.castling_needs_trials = bool(
            found.risky_movers
            or found.risky_marks
            or tables.has_hoppers
            or declared.restrict
            or not declared.may_give_check
            or (found.left_behind and not found.only_captors_leave)
            or any("passes" in vars(each) for each in rules.piece_types)
        )
        # No table says what a `takes` line or a whole turn threatens.
        self.knows_the_threats = not (rules.has_takers or rules.turn.check_at_end)
        self.ignores_check = not declared.detects_check or (
            declared.may_give_check and not declared.must_escape_check
        )
        is_usual = (
            declared.must_escape_check
            and declared.detects_check
            and self.knows_the_threats
            and not (declared.guards_last_royal_only or rules.immune_kinds)
        )
        # The kind of the only royal type, if it is guarded in the usual way, and otherwise 0.
        self.sole_royal_kind = (
            rules.royal_kinds[0] if is_usual and len(rules.royal_kinds) == 1 else 0
        )

    def under(self, found: Findings) -> "Plan":
        return Plan(self._rules, found, self.tables)
