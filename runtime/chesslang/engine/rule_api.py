"""The `game` that generated code is given. `abi/` lists what it may touch."""

from chesslang.engine.history import chasing, repetition
from chesslang.engine.moves import candidates, check, move_queries, reach_queries, steps
from chesslang.engine.position import changes, counting, lines, queries, square_queries
from chesslang.engine.position.state import State


class RuleApi(State):
    """A state with the engine's functions as its methods, so that a rule pays for no extra call."""

    __slots__ = ()

    # Questions about the board.
    army = queries.army
    army_of_type = queries.army_of_type
    every = queries.every
    first = queries.first
    piece_at = queries.piece_at
    pieces_on = queries.pieces_to_visit
    any_piece = queries.any_piece
    pieces_where = queries.pieces_where
    playable = queries.playable
    radius = queries.radius
    around = queries.around
    around_any = queries.around_any
    line = queries.line
    rank = queries.rank
    file = queries.file
    distance = queries.distance
    facing = queries.facing
    has_mark = queries.has_mark
    marked = queries.marked
    random_empty_square = queries.random_empty_square
    offset = square_queries.offset
    scaled = square_queries.scaled
    direction = square_queries.direction
    toward = square_queries.toward
    between = square_queries.between
    sight = square_queries.sight
    groups = lines.groups
    in_a_row = lines.in_a_row
    aligned = lines.aligned
    connected = lines.connected
    enclosed = lines.enclosed
    hand = queries.hand
    attacking = reach_queries.attacking
    attacked_by = reach_queries.attacked_by
    reach_of_piece = reach_queries.reach_of_piece
    reach_of = reach_queries.reach_of
    reach_from = reach_queries.reach_from

    # Questions about the game so far, and about what could happen next.
    checks = queries.checks
    captures = queries.captures
    moves = queries.moves
    moves_made = queries.moves_made
    passes = queries.passes
    to_move = queries.to_move
    castling_rights = queries.castling_rights
    lost_royals = queries.lost_royals
    position_count = repetition.position_count
    perpetual_check = repetition.perpetual_check
    perpetual_chase = chasing.perpetual_chase
    recent_checks = repetition.recent_checks
    counted = counting.counted
    count_limit = counting.count_limit
    attacked = check.attacked
    in_check = check.in_check
    checkmated = move_queries.checkmated
    stalemated = move_queries.stalemated
    can_move = move_queries.can_move

    # Values whose type is known only in play, or that may be null.
    square = queries.square
    as_direction = square_queries.as_direction
    squares_in = square_queries.squares_in
    given = queries.given
    part = queries.part
    square_at = queries.square_at
    square_name = queries.square_name
    piece_type = queries.piece_type
    side_state = queries.side_state
    same = queries.same
    count = queries.count
    member = queries.member
    coordinate = queries.coordinate
    field = queries.field

    # What loops run over.
    numbers = queries.numbers
    charged = queries.charged

    # Actions.
    set = changes.set_field
    set_owner = changes.set_owner
    set_moved = changes.set_moved
    set_counted = counting.set_counted
    set_count_limit = counting.set_count_limit
    create = changes.create
    add_to_hand = changes.add_to_hand
    remove_from_hand = changes.remove_from_hand
    remove = changes.remove
    remove_all = changes.remove_all
    capture = steps.capture
    transform = changes.transform
    move = changes.move
    swap = changes.swap
    mark = changes.mark
    unmark = changes.unmark
    unmark_everywhere = changes.unmark_everywhere
    win = changes.win
    lose = changes.lose
    draw = changes.draw
    cancel = changes.cancel

    add_piece_moves = candidates.add_piece_moves
    unmixed = candidates.unmixed
    probe = changes.probe
