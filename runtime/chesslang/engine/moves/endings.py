"""Whether the game is over, and so which moves are left."""

from collections.abc import Iterable

from chesslang.board.moves import EN_PASSANT, Move
from chesslang.engine.moves.candidates import seen_en_passant
from chesslang.engine.moves.legal import options
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import Ending, SideTest
from chesslang.engine.rules.short_cuts import EndingCases
from chesslang.events import Outcome
from chesslang.sides import SIDES

_NEEDS_NO_CLAIM: dict[str, SideTest] = {
    "insufficient": lambda game, player: True,
    "fifty_moves": lambda game, player: game.clock >= 150,
    "repetition": lambda game, player: game.position_count() >= 5,
}


def list_moves(state: State) -> list[Move]:
    """The legal moves when an ordinary move is due. They are kept in `state.legal`."""
    if state.result is not None:
        state.legal = []
        return state.legal
    cuts = state.cuts
    # A double step that cannot be taken is forgotten, so that FEN and repetition do not see it.
    if state.double_step is not None and not cuts.might_take_en_passant(state):
        state.double_step = None
    moves = options(state) if cuts.screens_moves else cuts.safe_moves(state)
    if state.double_step is not None and not (has_en_passant(moves) or seen_en_passant(state)):
        state.double_step = None
    if cuts.stoppers and moves and first_holding(state, cuts.stoppers, moves):
        moves = []
    if cuts.stoppers_if_royal_lost:
        royals, boards = state.union(state.rules.royal_kinds), state.boards
        if not (royals & boards[0] and royals & boards[1]):
            moves = (
                [] if moves and first_holding(state, cuts.stoppers_if_royal_lost, moves) else moves
            )
    state.legal = moves
    return moves


def moves_onto(state: State, square: int, kind: int) -> list[Move]:
    """A type's legal moves to a square, among others. It is empty if all have to be listed."""
    cuts = state.cuts
    if state.legal is not None or state.result or state.rules.reads_last_move:
        return []
    if cuts.screens_moves or cuts.stoppers or cuts.stoppers_if_royal_lost:
        return []
    if state.double_step is not None:
        if cuts.might_take_en_passant(state):
            return []
        state.double_step = None
    return cuts.safe_moves(state, 1 << square, state.boards[kind] & state.boards[state.side])


def has_en_passant(moves: list[Move]) -> bool:
    return any(move.kind is EN_PASSANT for move in reversed(moves))  # Such a move comes late.


def outcome(state: State) -> Outcome | None:
    if state.result or state.verdict or state.pending:
        return None if state.pending else state.result or state.verdict
    moves = list_moves(state) if state.legal is None else state.legal
    if moves:
        is_claimed = first_holding(state, state.cuts.claims, moves)
        return _final_outcome(state, moves) if is_claimed else None
    return _final_outcome(state, options(state))


def unclaimed_outcome(state: State) -> Outcome | None:
    """A draw that leaves play open needs a claim, until it has gone on for long enough."""
    found = outcome(state)
    moves = list_moves(state) if state.legal is None else state.legal
    if found is None or found.winner or not moves:
        return found
    for holds, player, name in state.cuts.claims:
        tests = holds, _NEEDS_NO_CLAIM.get(name)
        if all(test and first_holding(state, [(test, player, name)], moves) for test in tests):
            return Outcome(None, name)
    return None


def has_own_claims(state: State) -> bool:
    """Whether any ending leaves play open, besides the three draws that do in every game."""
    return any(name not in _NEEDS_NO_CLAIM for _, _, name in state.cuts.claims)


def _final_outcome(state: State, moves: list[Move]) -> Outcome:
    rules = state.rules.declared
    last_mover = SIDES[state.side if state.made or state.used_actions else 1 - state.side]
    for player in (last_mover, last_mover.opponent):
        cases = [(each.holds, player, each.name) for each in rules.victories]
        if victory := first_holding(state, cases, moves):
            return Outcome(player, victory)
    if draw := first_holding(state, for_both_sides(rules.draws), moves):
        return Outcome(None, draw)
    return Outcome(SIDES[1 - state.side], "no_moves")


def first_holding(state: State, cases: EndingCases, moves: list[Move]) -> str:
    state.known_moves = moves
    try:
        for holds, player, name in cases:
            if holds(state, player):
                return name
        return ""
    finally:
        state.known_moves = None


def for_both_sides(endings: Iterable[Ending]) -> EndingCases:
    return [(each.holds, side, each.name) for each in endings for side in SIDES]
