"""Finds the safe moves without trying most of them.

A move that sets off no rule can only expose a royal by opening a route to it. So the routes to the
royal are examined once, and only the moves that this leaves in doubt are tried.
"""

from chesslang.board.moves import Move
from chesslang.board.routes import Route
from chesslang.engine.fast import several_royals
from chesslang.engine.fast.attacks import attack_map, routes_at, taking_routes
from chesslang.engine.fast.bounds import unrestricted
from chesslang.engine.fast.choices import holds_a_royal
from chesslang.engine.fast.doubts import doubtful_moves, may_be_opened
from chesslang.engine.fast.possible import reach_after, split_by_check
from chesslang.engine.fast.tables import AttackersNear
from chesslang.engine.fast.trials import settled
from chesslang.engine.moves import legal
from chesslang.engine.moves.candidates import (
    candidates,
    drops_of,
    free_to_move,
    steps_en_passant,
    types_in_hand,
)
from chesslang.engine.moves.castling import Castle, castling_move, open_castles
from chesslang.engine.moves.check import guarded
from chesslang.engine.position.state import State


def safe_moves(state: State, targets: int = 0, pieces: int = 0) -> list[Move]:
    """With `targets` or `pieces`, moves onto other squares or by other pieces may be left out."""
    side, boards = state.side, state.boards
    rules, plan = state.rules, state.cuts.fast
    movers = boards[side]
    if kind := plan.sole_royal_kind:
        royal = boards[kind] & movers
        if not royal and _nothing_is_unsafe(state):
            return _all_moves(state, targets)
    elif _nothing_is_unsafe(state):
        return _all_moves(state, targets)
    else:
        royal = guarded(state, side) if rules.declared.must_escape_check else 0
        if not plan.knows_the_threats:
            return legal.safe_moves(state)
        # The tables tell a royal from the other pieces by type, so even an unguarded second counts.
        if royal and royal != state.royals(side):
            return several_royals.safe_moves(state)
    if royal.bit_count() > 1:
        return several_royals.safe_moves(state)

    everywhere = answers = escapes = targets or rules.board.everywhere
    castles = None
    if state.castling and state.castles.kept[side][state.castling]:
        castles = open_castles(state, movers)
    attacked = pinned = 0
    routes: list[Route] = []
    is_screened = False
    if royal:
        enemy, square = 1 - side, royal.bit_length() - 1
        occupied = (movers | boards[enemy]) ^ royal
        near = _near_castles(state, castles, square) if castles else plan.near_royal[enemy][square]
        if attacked := attack_map(state, enemy, near, occupied, routes):
            escapes ^= escapes & attacked
        if plan.taker_kinds:
            routes += taking_routes(state, enemy, square)
        for route in routes:
            if route.screens:
                is_screened = is_screened or may_be_opened(route, occupied)
            elif not (shields := route.empty & occupied):
                answers &= route.line
            elif shields.bit_count() == 1 and shields & movers:
                pinned |= shields

    moves: list[Move] = []
    doubtful: list[Move] = []
    needs_care = is_screened or state.cooldowns or state.in_move_query or plan.needs_care
    if needs_care and (state.cooldowns or rules.gaze_kinds):
        movers = free_to_move(state)
        castles = castles and open_castles(state, movers)
    sure = movers & pieces if pieces else movers
    if pinned:
        _add_pinned(state, moves, pinned & sure, routes, answers)
        sure &= ~pinned
    generate = rules.generate
    generate(state, moves, sure, answers, escapes if royal else answers)
    if needs_care:
        safety = everywhere, answers, escapes, pinned
        doubtful = doubtful_moves(state, (moves, movers, royal, routes, safety))
    if plan.has_more_to_weigh:
        moves = _weigh_the_rest(state, moves, doubtful, answers)
    if state.double_step is not None:
        _doubt_en_passant(state, moves, doubtful, movers)
    if doubtful:
        moves = settled(state, moves, doubtful)
    elif needs_care and rules.declared.restrict:
        moves = unrestricted(state, moves)
    if castles:
        _add_castles(state, moves, castles, royal, attacked)
    return moves


def _nothing_is_unsafe(state: State) -> bool:
    found, rules = state.cuts.found, state.rules
    if rules.turn.check_at_end:
        return False  # A move may still leave the turn with no way to finish.
    if state.cuts.fast.ignores_check and found.moves_spare_own_royals:
        return True
    if found.royals_may_appear or state.union(rules.royal_kinds):
        return False
    return not (rules.declared.has_hands and holds_a_royal(state))


def _all_moves(state: State, targets: int) -> list[Move]:
    movers = free_to_move(state)
    if targets and state.double_step is None:
        moves: list[Move] = []
        state.rules.generate(state, moves, movers, targets, targets)
    else:
        moves = candidates(state, movers)
    if state.castling:
        moves += [castling_move(state, each) for each in open_castles(state, movers)]
    return unrestricted(state, moves)


def _add_pinned(
    state: State, moves: list[Move], pinned: int, routes: list[Route], onto: int
) -> None:
    occupied = state.occupied
    lines: dict[int, int] = {}  # For a piece's bit, where it may go.
    for route in routes:
        shield = route.empty & occupied
        if shield & pinned and shield.bit_count() == 1 and not route.screens:
            lines[shield] = lines.get(shield, onto) & route.line
    for piece, line in lines.items():
        state.rules.generate(state, moves, piece, line, line)


def _weigh_the_rest(
    state: State, moves: list[Move], doubtful: list[Move], answers: int
) -> list[Move]:
    """Adds drops, and doubts the moves that might give a forbidden check."""
    rules, plan = state.rules.declared, state.cuts.fast
    if rules.has_hands:
        for piece_type in types_in_hand(state):
            if piece_type.royal:
                doubtful += drops_of(state, piece_type, -1)
            else:
                moves += drops_of(state, piece_type, answers)
    if not rules.may_give_check:
        moves, others = split_by_check(state, moves)
        royals = guarded(state, 1 - state.side) & ~state.blocked[state.side]
        is_unsure = plan.routes_may_mislead or plan.has_havens or rules.guards_all_at_once
        if is_unsure or state.double_step:
            royals = 0
        doubtful += [m for m in others if not (m.mask and reach_after(state, m) & royals)]
    return moves


def near_double_step(state: State) -> int:
    """The pieces that stand where they might take en passant."""
    step, side = state.double_step, state.side
    if step is None:
        return 0
    if step.crossed is None:  # The step was longer than the tables allow for.
        return state.boards[side] & state.union(state.rules.en_passant_kinds)
    near: int = state.cuts.fast.tables.en_passant_origins[side][step.crossed] & state.boards[side]
    return near and near & state.union(state.rules.en_passant_kinds)


def _doubt_en_passant(state: State, moves: list[Move], doubtful: list[Move], movers: int) -> None:
    for step in steps_en_passant(state, near_double_step(state) & movers):
        for listed in (moves, doubtful):
            while step in listed:
                listed.remove(step)
        doubtful.append(state.rules.move_table.en_passant[step])


def _near_castles(state: State, castles: list[Castle], royal: int) -> AttackersNear:
    visited = 0
    for castle in castles:
        visited |= castle.visited
    near: AttackersNear = state.cuts.fast.tables.near_castling[1 - state.side][royal, visited]
    return near


def _add_castles(
    state: State, moves: list[Move], castles: list[Castle], royal: int, attacked: int
) -> None:
    for castle in castles:
        if state.cuts.fast.castling_needs_trials or (royal and not royal & castle.rights):
            is_legal = legal.may_castle(state, castle)
        elif not royal or not (attacked & castle.visited or castle.partner_may_shield):
            is_legal = True
        else:
            is_legal = not attacked & castle.crossed and _ends_safe(state, castle)
            if not is_legal and (state.marks or state.cuts.fast.havens(state, state.side)):
                is_legal = legal.may_castle(state, castle)
        if is_legal:
            moves.append(castling_move(state, castle))


def _ends_safe(state: State, castle: Castle) -> bool:
    occupied = state.occupied ^ castle.rights | 1 << castle.partner_to
    return all(
        route.empty & occupied for route in routes_at(state, 1 - state.side, castle.royal_to)
    )
