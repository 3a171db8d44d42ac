"""The reference path: the definitions alone, with every short cut switched off."""

from chesslang.board.moves import Move
from chesslang.engine.moves import check, legal, steps
from chesslang.engine.moves.candidates import add_piece_moves
from chesslang.engine.moves.endings import for_both_sides
from chesslang.engine.position.state import State
from chesslang.engine.rules.findings import Findings
from chesslang.engine.rules.ruleset import Ruleset
from chesslang.engine.rules.short_cuts import NEVER_PLAIN, ShortCuts


def no_short_cuts(rules: Ruleset) -> ShortCuts:
    endings = rules.declared.victories + rules.declared.draws
    return ShortCuts(
        safe_moves=legal.safe_moves,
        permitted_moves=legal.permitted_moves,
        matching=legal.matching,
        attackers=check.attackers,
        checked=check.checked,
        risky_choices=lambda state, rule: lambda event: -1,
        try_each=steps.try_each,
        may_carry=lambda state, moves: moves,
        might_take_en_passant=lambda state: True,
        add_moves=_ask_each_piece,
        stoppers=for_both_sides(each for each in endings if not each.claim),
        stoppers_if_royal_lost=[],
        claims=for_both_sides(each for each in endings if each.claim),
        plain_move_info=[NEVER_PLAIN] * (2 + len(rules.piece_types)),
        found=Findings(),
    )


def _ask_each_piece(state: State, moves: list[Move], movers: int, targets: int, _: int) -> None:
    add_piece_moves(state, moves, movers, targets)
