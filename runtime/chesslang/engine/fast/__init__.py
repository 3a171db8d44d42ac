"""The fast path: the same answers as the reference path, with few trials."""

from collections.abc import Iterable

from chesslang.engine.fast import attacks, bounds, choices, moves, narrowing, trials
from chesslang.engine.fast.plan import Plan
from chesslang.engine.fast.tables import AttackTables
from chesslang.engine.rules.declarations import Ending
from chesslang.engine.rules.findings import Findings
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.engine.rules.short_cuts import (
    CASTLER,
    NEVER_PLAIN,
    PASSER,
    SHIFTER,
    EndingCases,
    PlainMoveInfo,
    ShortCuts,
)
from chesslang.sides import SIDES, WHITE


def short_cuts(rules: Ruleset, found: Findings) -> ShortCuts:
    declared = rules.declared
    stoppers = [e for e in declared.victories + declared.draws if not (e.claim or e.when_stuck)]
    if_royal_lost = [
        each for each in stoppers if each.when_royal_lost and not found.royals_are_certain
    ]
    return ShortCuts(
        safe_moves=moves.safe_moves,
        permitted_moves=narrowing.permitted_moves,
        matching=narrowing.matching,
        attackers=attacks.attackers,
        checked=attacks.checked,
        risky_choices=choices.risky_choices,
        try_each=trials.try_each,
        may_carry=bounds.may_carry,
        might_take_en_passant=moves.near_double_step,
        add_moves=rules.generate,
        stoppers=_cases(each for each in stoppers if not each.when_royal_lost),
        stoppers_if_royal_lost=_cases(if_royal_lost),
        claims=_cases(each for each in declared.victories + declared.draws if each.claim),
        plain_move_info=_plain_move_info(rules, found),
        found=found,
        screens_moves=bool(
            declared.must
            or declared.most
            or declared.forbid
            or rules.turn.may_pass
            or rules.actions
            or rules.in_place_kinds
        ),
        fast=Plan(rules, found, AttackTables(rules)),
    )


def _cases(endings: Iterable[Ending]) -> EndingCases:
    return [
        (each.holds, side, each.name)
        for each in endings
        for side in ([WHITE] if each.impartial else SIDES)
    ]


def _plain_move_info(rules: Ruleset, found: Findings) -> list[PlainMoveInfo]:
    info, is_counted = [NEVER_PLAIN, NEVER_PLAIN], rules.counts_moves or rules.counts_checks
    is_counted |= rules.counts_positions and bool(rules.declared.piece_fields)
    for each in rules.piece_types:
        passes, castles = each.en_passant and rules.declared.has_en_passant, "castle" in each.traits
        way: str | None = PASSER if passes else CASTLER if castles else SHIFTER
        if each.type not in found.plain_movers or (
            passes and (castles or rules.declared.longest_step > 2)
        ):
            way = None
        may_take = each.type in found.plain_captors
        info.append((each.kind, way, may_take, each.resets_clock, is_counted))
    return info
