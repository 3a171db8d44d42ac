"""A module's rules, made ready to play."""

from typing import NamedTuple

from chesslang.engine.fast import short_cuts
from chesslang.engine.position.state import State
from chesslang.engine.rules.findings import Findings, findings_of
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.engine.rules.short_cuts import ShortCuts


class Variant(NamedTuple):
    rules: Ruleset
    found: Findings
    cuts: ShortCuts
    starts: dict[str | None, State]  # By FEN: positions that have been set up before.


def variant_of(rules: Ruleset, found: Findings | None = None) -> Variant:
    found = found or findings_of(rules)
    return Variant(rules, found, short_cuts(rules, found), {})
