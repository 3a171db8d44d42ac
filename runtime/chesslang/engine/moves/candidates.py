"""The moves that exist, before the rules about royals judge them."""

from itertools import compress

from chesslang.board.geometry import bitboard_of, squares_of
from chesslang.board.moves import IN_PLACE, Move, changed
from chesslang.board.pieces import Piece, PieceType
from chesslang.board.promotions import with_promotions
from chesslang.engine.moves.steps import crossed_by, describe, takings
from chesslang.engine.position.queries import pieces_on
from chesslang.engine.position.state import State
from chesslang.engine.rules.declarations import MoveRule
from chesslang.errors import RuleError
from chesslang.events import Event
from chesslang.sides import SIDES


def candidates(state: State, movers: int) -> list[Move]:
    """What the patterns allow, castling aside."""
    moves: list[Move] = []
    everywhere = state.rules.board.everywhere
    state.cuts.add_moves(state, moves, movers, everywhere, everywhere)
    for piece_type in types_in_hand(state):
        moves += drops_of(state, piece_type, -1)
    if state.double_step and (steps := steps_en_passant(state, movers)):
        moves = [move for move in moves if move not in steps]
        moves += map(state.rules.move_table.en_passant.__getitem__, steps)
    return moves


def free_to_move(state: State) -> int:
    """The pieces of the side to move that no cooldown or gaze holds."""
    rules, movers = state.rules, state.boards[state.side]
    if state.cooldowns:
        for piece in filter(None, state.squares):
            if (cooldown := piece.fields["cooldown"]) and _cools(cooldown):
                movers &= ~(1 << piece.pos)
    if rules.gaze_kinds:
        spared = state.union(rules.royal_kinds) | state.blocked[1 - state.side]
        for gazer in pieces_on(state, state.union(rules.gaze_kinds) & state.boards[1 - state.side]):
            movers &= ~gazer.attacks(state) | spared
    return movers


def _cools(cooldown: object) -> bool:
    return isinstance(cooldown, (int, float)) and cooldown > 0


def add_piece_moves(state: State, moves: list[Move], pieces: int, targets: int) -> None:
    """Asks each piece in turn."""
    side, boards, rules = state.side, state.boards, state.rules
    if rules.immune_kinds or state.blocked[side]:
        targets &= ~(state.blocked[side] | state.union(rules.immune_kinds))
    friends = targets & boards[side]
    free = targets ^ friends
    enemies = free & boards[1 - side]
    empty, squares, by_targets = free ^ enemies, state.squares, rules.move_table.by_targets
    for origin in squares_of(pieces):
        piece = squares[origin]
        may_move, may_capture, may_take = piece.ranges[side][origin]
        if piece.is_simple:
            reached = free & may_move and piece.moves(state, free) & free
        else:
            reached = empty & may_move and piece.moves(state, empty) & empty
            if enemies & may_capture:
                reached |= piece.attacks(state, enemies) & enemies
            if piece.takes_friends:
                reached |= piece.friendly_captures(state) & friends
            if empty & may_take and not piece.takes_only_on_its_moves:
                reached |= bitboard_of(takings(state, piece, targets))
            if (
                piece.shoots
                and (shots := reached & ~empty)
                and (shots := shots & piece.shots(state))
            ):
                moves += by_targets[origin][shots]
                reached ^= shots
        if reached:
            moves += (
                _arrivals(state, piece, reached) if piece.promotes else by_targets[origin][reached]
            )


def _arrivals(state: State, piece: Piece, targets: int) -> tuple[Move, ...]:
    rules = state.rules
    if not piece.promotes:
        return rules.move_table.by_targets[piece.pos][targets]
    if piece.promotes_by_square:
        return piece.arrivals[piece.side][piece.pos][targets]
    return with_promotions(piece, state, rules.types, rules.move_table, targets)


def promotions_in_place(state: State, movers: int) -> list[Move]:
    pieces = pieces_on(state, movers & state.union(state.rules.in_place_kinds))
    steps = (step for piece in pieces for step in _arrivals(state, piece, 1 << piece.pos))
    return [changed(step, kind=IN_PLACE) for step in steps if step.promotion]


def unmixed(state: State, piece: Piece, shots: int, landings: int) -> int:
    """The squares where a piece captures and stays, unless another line would take it there."""
    prey = state.boards[1 - piece.side] | piece.friendly_captures(state) & state.occupied
    for square in squares_of(shots & landings & prey):
        name = state.rules.board.names[square]
        raise RuleError(f"two lines of {piece.type} capture on {name}, and only one of them stays")
    return shots


def captures_at(state: State, piece: Piece, target: int) -> tuple[Move, ...]:
    """The ways in which a piece captures on one square. One that stays does not promote."""
    if piece.shoots and piece.shots(state) >> target & 1:
        return (state.rules.move_table.plain[piece.pos][target],)
    return _arrivals(state, piece, 1 << target)


def steps_en_passant(state: State, movers: int) -> list[Move]:
    """The captures en passant, each as the step that it would be if there were nothing to take."""
    steps: list[Move] = []
    for origin in squares_of(movers):
        piece = state.squares[origin]
        for target in squares_of(en_passant_targets(state, piece)):
            steps += captures_at(state, piece, target)
    return steps


def seen_en_passant(state: State) -> list[Move]:
    """Those that a rule can see with `in reach of`. They are part of the position even if illegal."""
    return steps_en_passant(state, state.boards[state.side] * state.rules.reads_double_step)


def en_passant_targets(state: State, captor: Piece) -> int:
    step = state.double_step
    if step is None or not captor.en_passant:
        return 0
    victim: Piece | None = state.squares[step.to_square]
    if victim is None or victim.side == captor.side or not victim.en_passant:
        return 0
    blocked = state.blocked[captor.side]
    if "immune" in victim.traits or blocked >> victim.pos & 1:
        return 0
    targets = crossed_by(state, step) & ~(state.occupied | blocked)
    targets = targets and targets & captor.attacks(state)
    if (allows := state.rules.declared.allows_en_passant) is None:
        return targets
    events = (imagined_capture(state, captor, each, victim) for each in squares_of(targets))
    return bitboard_of(event.target for event in events if allows(state, event))


def imagined_capture(state: State, captor: Piece, target: int, victim: Piece) -> Event:
    event = Event(captor.owner)
    event.piece, event.mover, event.captured = captor, captor.type, victim
    event.origin, event.target, event.first_move = captor.pos, target, not captor.moved
    event.previous = state.last_move
    return event


def types_in_hand(state: State) -> list[PieceType]:
    """The types that the side to move has to drop."""
    rules = state.rules
    held = [*compress(rules.piece_types, state.hands[4 + state.side :: 2])]
    if not rules.has_drops_as:
        return held
    return [*dict.fromkeys(held + [rules.types[name] for each in held for name in each.drops_as])]


def drops_of(state: State, piece_type: PieceType, targets: int) -> list[Move]:
    rules, boards = state.rules, state.boards
    free = targets & rules.board.everywhere & ~(boards[0] | boards[1] | state.blocked[state.side])
    if not free:
        return []
    allowed = piece_type.drops(state, SIDES[state.side], free)
    drops = rules.move_table.drops[piece_type.type, piece_type.symbol]
    moves: list[Move] = []
    for part in rules.board.slices:
        if squares := allowed & part:
            moves += drops[squares]
    return moves


def restriction(state: State, move: Move) -> MoveRule | None:
    """The rule under which this move does not exist, if there is one."""
    rules = state.rules.declared.restrict
    return first_match(state, rules, describe(state, move)) if rules else None


def first_match(state: State, rules: tuple[MoveRule, ...], event: Event) -> MoveRule | None:
    for rule in rules:
        if rule.before is None or rule.before(state, event):
            return rule
    return None


def unrestricted(state: State, moves: list[Move]) -> list[Move]:
    if not (rules := state.rules.declared.restrict):
        return moves
    return [move for move in moves if first_match(state, rules, describe(state, move)) is None]
