"""Finds the safe moves without trying most of them.

A move that sets off no rule can only expose a royal by opening a route to it. So the routes to the
royal are examined once, and only the moves that this leaves in doubt are tried.
"""

from chesslang.board.geometry import bitboard_of
from chesslang.board.moves import Move
from chesslang.board.pieces import PieceType
from chesslang.board.routes import Route
from chesslang.engine import legal
from chesslang.engine.candidates import (
    candidates,
    drops_of,
    free_to_move,
    steps_en_passant,
    types_in_hand,
)
from chesslang.engine.castling import Castle, castling_move, open_castles
from chesslang.engine.check import guarded
from chesslang.engine.fast.attacks import attack_map, is_reached, routes_at
from chesslang.engine.fast.possible import reach_after, split_by_check
from chesslang.engine.fast.restrictions import unrestricted
from chesslang.engine.fast.tables import AttackersNear
from chesslang.engine.state import State

# Bitboards: all the targets wanted; those that answer every check; those safe for the royal; and
# the pinned pieces.
Safety = tuple[int, int, int, int]


def safe_moves(state: State, targets: int = 0, pieces: int = 0) -> list[Move]:
    """With `targets` or `pieces`, moves onto other squares or by other pieces may be left out."""
    side, boards, rules, plan = state.side, state.boards, state.rules, state.cuts.fast
    movers = boards[side]
    if kind := plan.sole_royal_kind:
        royal = boards[kind] & movers
    elif _nothing_is_unsafe(state):
        return _all_moves(state, targets)
    else:
        royal = guarded(state, side) if rules.declared.must_escape_check else 0
        # The tables tell one royal from the other pieces by type, so a second needs trials.
        if not plan.knows_the_threats or (royal and royal != state.royals(side)):
            return legal.safe_moves(state)
    if royal.bit_count() > 1:
        return legal.safe_moves(state)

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
        for route in routes:
            if route.screens:
                is_screened = True
            elif not (shields := route.empty & occupied):
                answers &= route.line
            elif shields.bit_count() == 1 and shields & movers:
                pinned |= shields

    moves: list[Move] = []
    doubtful: list[Move] = []
    sure = pieces or movers
    if (
        needs_care := is_screened
        or state.cooldowns
        or state.in_move_query
        or not plan.needs_no_trials
    ):
        movers = free_to_move(state)
        castles = castles and open_castles(state, movers)
        safety = everywhere, answers, escapes, pinned
        sure, targets = _add_doubtful(state, doubtful, movers, royal, routes, safety)
        if targets != everywhere:
            answers, escapes = answers & targets, escapes & targets
    if pinned:
        _add_pinned(state, moves, pinned & sure, routes, answers)
        sure &= ~pinned
    generate = rules.generate
    generate(state, moves, sure, answers, escapes if royal else answers)
    if plan.has_more_to_weigh:
        moves = _weigh_the_rest(
            state, moves, doubtful, movers, royal, (everywhere, answers, 0, pinned)
        )
    if state.double_step is not None:
        _doubt_en_passant(state, moves, doubtful, movers)
    if (needs_care or plan.has_more_to_weigh) and rules.declared.restrict:
        moves, doubtful = unrestricted(state, moves), unrestricted(state, doubtful)
    if doubtful:
        moves += [move for move in doubtful if legal.is_safe(state, move)]
    if castles:
        _add_castles(state, moves, castles, royal, attacked)
    return moves


def _nothing_is_unsafe(state: State) -> bool:
    found, rules = state.cuts.found, state.rules
    if rules.turn.check_at_end:
        return False  # A move may still leave the turn with no way to finish.
    if state.cuts.fast.ignores_check and found.moves_spare_own_royals:
        return True
    return not (found.royals_may_appear or state.union(rules.royal_kinds))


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


def _add_doubtful(
    state: State, doubtful: list[Move], movers: int, royal: int, routes: list[Route], safety: Safety
) -> tuple[int, int]:
    """Adds the moves that need a trial. Returns the pieces and targets that need none."""
    everywhere, answers, escapes, pinned = safety
    plan, found, generate = state.cuts.fast, state.cuts.found, state.rules.generate
    enemies, has_hands = state.boards[1 - state.side], state.rules.declared.has_hands
    risky = state.union(plan.mover_kinds) if plan.mover_kinds else 0
    targets = state.union(plan.victim_kinds) & enemies if plan.victim_kinds else 0
    if found.risky_marks:
        targets |= bitboard_of(state.marks)
    for route in routes:
        if route.screens:
            risky |= route.span
            targets |= everywhere if route.is_open(state.occupied, 0) else route.span

    excused, excuse = state.union(plan.excused_kinds) & movers, found.excuse
    # A side that is only asked about need not be on move, so it may be giving check.
    if (found.royals_may_hang or state.in_move_query) and royal and _enemy_hangs(state):
        excused, excuse = movers, "anywhere"
    if not (risky or targets or excused) and not (has_hands and plan.excused_kinds):
        return movers, everywhere
    risky = (risky | excused & pinned) & movers
    sure, targets = movers ^ risky, targets & everywhere
    if risky:
        generate(state, doubtful, risky, everywhere, everywhere)
    if targets:
        generate(state, doubtful, sure, targets, targets)
    rest = everywhere ^ targets
    unanswered, unsafe = rest & ~answers, rest & ~escapes
    if excuse == "capture":
        unanswered, unsafe = unanswered & enemies, unsafe & enemies
    elif excuse == "origin":
        # A mark on the origin can block a check only if the mover is the checked royal.
        unanswered, unsafe = 0, unsafe if answers != everywhere else 0
    if excused := excused & sure & (-1 if unanswered else royal if unsafe else 0):
        generate(state, doubtful, excused, unanswered, unsafe if royal else unanswered)
    if has_hands:
        for piece_type in types_in_hand(state):
            untried = targets | (unanswered if piece_type.kind in plan.excused_kinds else 0)
            if untried and not _is_risky_drop(state, piece_type):
                doubtful += drops_of(state, piece_type, untried)
    return sure, rest


def _enemy_hangs(state: State) -> bool:
    royals = state.royals(1 - state.side)
    if royals & royals - 1 or not royals:
        return False  # Only taking the last one excuses a move.
    return is_reached(state, state.side, royals.bit_length() - 1)


def _is_risky_drop(state: State, piece_type: PieceType) -> bool:
    return piece_type.royal or piece_type.kind in state.cuts.fast.mover_kinds


def _weigh_the_rest(
    state: State, moves: list[Move], doubtful: list[Move], movers: int, royal: int, safety: Safety
) -> list[Move]:
    """Adds drops, and doubts the moves that leave a piece behind or might give a forbidden check."""
    everywhere, answers, _, pinned = safety
    rules, found = state.rules.declared, state.cuts.found
    if rules.has_hands:
        for piece_type in types_in_hand(state):
            if _is_risky_drop(state, piece_type):
                doubtful += drops_of(state, piece_type, -1)
            else:
                moves += drops_of(state, piece_type, answers)
    if found.left_behind and royal:
        for move in _leaving_behind(state, movers, royal, pinned, everywhere):
            if move in moves:
                moves.remove(move)
            if move not in doubtful:
                doubtful.append(move)
    if not rules.may_give_check:
        moves, others = split_by_check(state, moves)
        royals = guarded(state, 1 - state.side) & ~state.blocked[state.side]
        if found.excused_movers or state.double_step:
            royals = 0
        doubtful += [m for m in others if not (m.mask and reach_after(state, m) & royals)]
    return moves


def _leaving_behind(state: State, movers: int, royal: int, pinned: int, targets: int) -> list[Move]:
    """The moves after which a piece that appears on their origin could bear on the royal."""
    moves: list[Move] = []
    plan = state.cuts.fast
    origins = plan.tables.origins(1 - state.side, plan.left_kinds, royal.bit_length() - 1)
    if state.cuts.found.only_captors_leave:
        targets &= state.occupied
    state.rules.generate(state, moves, movers & (royal | pinned | origins), targets, targets)
    return moves


def near_double_step(state: State) -> int:
    """The pieces that stand where they might take en passant."""
    step, side = state.double_step, state.side
    if step is None or step.crossed is None:
        return 0
    near: int = state.cuts.fast.tables.en_passant_origins[side][step.crossed] & state.boards[side]
    return near and near & state.union(state.rules.en_passant_kinds)


def _doubt_en_passant(state: State, moves: list[Move], doubtful: list[Move], movers: int) -> None:
    for step in steps_en_passant(state, near_double_step(state) & movers):
        for listed in (moves, doubtful):
            if step in listed:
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
            if not is_legal and state.cuts.found.excused_movers:
                is_legal = legal.may_castle(state, castle)
        if is_legal:
            moves.append(castling_move(state, castle))


def _ends_safe(state: State, castle: Castle) -> bool:
    occupied = state.occupied ^ castle.rights | 1 << castle.partner_to
    return all(
        route.empty & occupied for route in routes_at(state, 1 - state.side, castle.royal_to)
    )
