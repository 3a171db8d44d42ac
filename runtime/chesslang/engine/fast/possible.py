"""Tells which moves might give check or leave pieces facing, so that no other need be tried."""

from chesslang.board.geometry import squares_of
from chesslang.board.moves import Move
from chesslang.board.routes import Route
from chesslang.engine.fast.attacks import routes_at
from chesslang.engine.moves.check import guarded
from chesslang.engine.position.queries import facing
from chesslang.engine.position.state import State


def split_by_check(state: State, moves: list[Move]) -> tuple[list[Move], list[Move]]:
    """Those that cannot give check, and the rest."""
    side, squares, occupied = state.side, state.squares, state.occupied
    lines = 0
    # By a kind, and then by a square: the routes from there to a royal.
    checking: list[dict[int, list[Route]]] = [{}] * len(state.boards)
    for royal in squares_of(guarded(state, 1 - side)):
        for route in routes_at(state, side, royal):
            shields = route.empty & occupied
            if route.is_open(occupied, 0):
                lines = -1
            elif route.screens:
                lines |= route.span
            elif not shields & shields - 1:
                lines |= shields & state.boards[side]
        for kind, _, routes in state.cuts.fast.tables.routes_to[side][royal]:
            checking[kind] = _merged(checking[kind], routes) if checking[kind] else routes
    harmless: list[Move] = []
    others: list[Move] = []
    for move in moves:
        if move.mask and not (lines and move.mask & lines):
            for route in checking[squares[move.from_square].kind].get(move.to_square, ()):
                if route.is_open(occupied ^ 1 << move.from_square, state.blocked[side]):
                    others.append(move)
                    break
            else:
                harmless.append(move)
        elif move.drop and not move.action:
            is_near = move.to_square in checking[state.rules.types[move.drop].kind]
            (others if is_near or lines >> move.to_square & 1 else harmless).append(move)
        else:
            others.append(move)
    return harmless, others


def _merged(one: dict[int, list[Route]], other: dict[int, list[Route]]) -> dict[int, list[Route]]:
    return {square: one.get(square, []) + other.get(square, []) for square in one | other}


def reach_after(state: State, move: Move) -> int:
    side, occupied = state.side, state.occupied ^ 1 << move.from_square
    reached = 0
    for pattern in state.squares[move.from_square].capture_patterns:
        reached |= pattern[side].squares(move.to_square, occupied, state.blocked[side])
    return reached


def possible_facings(state: State, moves: list[Move], ours: int, theirs: int) -> list[Move]:
    """Those after which the two groups might face each other."""
    if facing(state, ours, theirs) or state.rules.board.space.wraps_ranks:
        return moves
    near, occupied = ours | theirs, state.occupied
    for square in squares_of(ours):
        file = state.rules.board.file_through[square]
        for other in squares_of(theirs & file):
            between = file & occupied & (1 << max(square, other)) - (2 << min(square, other))
            near |= 0 if between & between - 1 else between
    found = []
    for move in [move for move in moves if not move.mask or move.mask & near]:
        if move.mask:
            origin, target = 1 << move.from_square, 1 << move.to_square
            if not facing(
                state,
                ours ^ origin | target if ours & origin else ours & ~target,
                theirs ^ origin | target if theirs & origin else theirs & ~target,
                occupied ^ origin | target,
            ):
                continue
        found.append(move)
    return found
