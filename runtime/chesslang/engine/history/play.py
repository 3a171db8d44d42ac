"""Making and taking back moves. Only this file makes a frame of the history, and it names the parts.

`Game` has the public functions here as its methods. A move that only shifts a piece is made and
unmade inline, because one more call in both `push` and `pop` would cost a twentieth of a search.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

from chesslang import arguments
from chesslang.board.moves import CASTLING, DROP, Move
from chesslang.chance import Chance, Thrower, scripted_face
from chesslang.engine.history import plain
from chesslang.engine.history.calls import Playable, failure_of
from chesslang.engine.moves.turn import play_out
from chesslang.engine.position.digest import after_shift
from chesslang.engine.position.state import MOST_STEPS, Saved, State
from chesslang.engine.rules.short_cuts import CASTLER, SHIFTER
from chesslang.errors import IllegalMoveError, RuleError
from chesslang.locate import RULE_FAILURES

# A frame is a move and what stood before it. It is a plain tuple, since every move makes one:
#
#     move, boards, side, castling, double_step, tallies, extras, legal, clock, had_moved, captured
#
# If the move did more than shift a piece, `had_moved` is None, and in place of `captured` stand a
# function that takes back the rest, and its two arguments.
MOVE, BOARDS, SIDE, DOUBLE_STEP, TALLIES, LEGAL = 0, 1, 2, 4, 5, 7
POSITION = slice(1, 8)  # These make up a position's key.

_NO_MOVES: frozenset[Move] = frozenset()


def push(game: Playable, move: Any, rolls: Iterable[int] | None = None) -> None:
    """Plays a `Move`, or one written in UCI or SAN. `rolls` gives the faces of its dice."""
    state = game._state
    legal = state.legal
    if legal is not state.offered:
        if legal is None or move not in legal:
            move = game._resolve(move)
            return _push_in_full(game, move, rolls) if move.sequence else push(game, move, rolls)
        state.offered_set = _NO_MOVES
        state.offered = legal
    else:
        try:
            is_known = move in state.offered_set
        except TypeError:
            is_known = False
        if not is_known:
            state.offered_set = frozenset(legal)
            if type(move) is not Move or move not in state.offered_set:
                move = game._resolve(move)

    origin, target, mask, crossed = move.parts
    if mask is None or rolls is not None or (state.marks and plain.marks_notice(state, target)):
        return _push_in_full(game, move, rolls)
    squares = state.squares
    piece, captured = squares[origin], squares[target]
    kind, way, may_take, resets_clock, is_counted = state.plain_move_info[piece.kind]
    double_step, rights = None, state.castling
    if captured is None and way is SHIFTER:
        pass
    elif way is None or (captured is not None and not may_take):
        return _push_in_full(game, move, None)
    elif captured is None and way is not CASTLER:
        if crossed is not None and squares[crossed] is None:
            blocked = state.blocked[state.side]
            double_step = None if blocked and blocked >> crossed & 1 else move
    elif rights and rights & mask:
        state.castling = rights & ~mask

    # Python builds a tuple to assign four things at once, but not three.
    boards, side, had_moved = state.boards, state.side, piece.moved
    try:
        # fmt: off
        state.history.append((
            move, boards, side, rights, state.double_step, state.tallies, state.extras, legal,
            state.clock, had_moved, captured,
        ))
        # fmt: on
        state.boards = boards = boards.copy()
        if captured is not None:
            bit, resets_clock = 1 << target, True
            boards[captured.side] ^= bit
            boards[captured.kind] ^= bit
        boards[side] ^= mask
        boards[kind] ^= mask
        squares[origin] = None
        squares[target] = piece
        piece.pos = target
        if not had_moved:
            piece.moved = True
        state.side = 1 - side
        state.legal = None
        state.double_step = double_step
        state.clock = 0 if resets_clock else state.clock + 1
        if is_counted:
            plain.count_move(state, side, captured is not None)
            if state.piece_state and state.rules.counts_positions:
                state.extras = after_shift(state.extras, origin, target)
    except BaseException as error:
        is_noted = bool(state.history) and state.history[-1][LEGAL] is legal
        raise failure_of(game, error, len(state.history) - is_noted) from None
    return None


def push_unlisted(game: Playable, move: Move, rolls: Iterable[int] | None) -> None:
    """Plays a move that is known to be legal, so that the others need not be listed."""
    state = game._state
    state.offered, state.offered_set = state.legal, frozenset((move,))
    try:
        push(game, move, rolls)
    finally:
        state.offered = ()


def pop(game: Playable) -> Move:
    """Takes back the last move, with all that it caused."""
    state = game._state
    try:
        (
            move,
            state.boards,
            state.side,
            state.castling,
            state.double_step,
            state.tallies,
            state.extras,
            state.legal,
            state.clock,
            had_moved,
            captured,
        ) = state.history[-1]
        if had_moved is None:
            undo, first, second = captured
            undo(state, first, second)
        else:
            squares, origin, target = state.squares, move.from_square, move.to_square
            squares[origin] = piece = squares[target]
            squares[target] = captured
            piece.pos = origin
            if not had_moved:
                piece.moved = False
        del state.history[-1]  # Only now, so that after Ctrl-C the game is rebuilt with the move.
    except BaseException as error:
        if isinstance(error, IndexError) and not state.history:
            raise IndexError("there is no move to take back") from None
        raise failure_of(game, error) from None
    return move  # type: ignore[no-any-return]


def _push_in_full(game: Playable, move: Move, rolls: Iterable[int] | None) -> None:
    """If a rule fails, nothing has changed."""
    state, faces = game._state, None if rolls is None else arguments.faces(rolls)
    plies = len(state.history)
    try:
        may_be_plain = faces is None and (move.kind is DROP or move.kind is CASTLING)
        if may_be_plain and (undo := plain.undo_of(state, move)):
            _note(state, move, state.boards, state.legal, undo)
            plain.make(state, move)
            return
        chance, state.steps = state.chance, MOST_STEPS
        guessed: list[int] | None = [] if chance.guesser and not chance.thrower else None
        # fmt: off
        turn = (
            state.turns_ahead, state.pending, state.verdict, chance.drawn, chance.used,
            chance.thrown, guessed if faces is None else faces,
        )
        # fmt: on
        boards, legal = state.boards, state.legal
        before = state.save()
        _note(state, move, boards, legal, (_undo_in_full, before, turn))
        state.turns_ahead -= 1
        try:
            if faces is not None:
                _play_with_faces(state, move, before, faces)
            elif guessed is not None:
                _play_with(partial(_guess, chance, guessed), state, move, before)
            else:
                play_out(state, move, before)
        except (*RULE_FAILURES, IllegalMoveError):
            pop(game)
            raise
    except BaseException as error:
        raise failure_of(game, error, plies) from None


def _play_with_faces(state: State, move: Move, before: Saved, faces: tuple[int, ...]) -> None:
    chance, first = state.chance, state.chance.thrown

    def next_face(sides: int, lowest: int, _is_die: bool) -> int:
        return scripted_face(faces, chance.thrown - first, sides, lowest)

    _play_with(next_face, state, move, before)
    if (used := chance.thrown - first) < len(faces):
        raise RuleError(f"{move} uses {used} of the {len(faces)} rolls that were given")


def _guess(chance: Chance, guessed: list[int], sides: int, lowest: int, _is_die: bool) -> int:
    assert chance.guesser is not None
    guessed.append(lowest + int(chance.guesser.random() * sides))
    return guessed[-1]


def _play_with(thrower: Thrower, state: State, move: Move, before: Saved) -> None:
    outer, state.chance.thrower = state.chance.thrower, thrower
    try:
        play_out(state, move, before)
    finally:
        state.chance.thrower = outer


def _note(state: State, move: Move, boards: list[int], legal: object, undo: object) -> None:
    # fmt: off
    state.history.append((
        move, boards, state.side, state.castling, state.double_step, state.tallies, state.extras,
        legal, state.clock, None, undo,
    ))
    # fmt: on


def _undo_in_full(state: State, before: Saved, turn: tuple[Any, ...]) -> None:
    chance = state.chance
    state.restore(before)
    state.turns_ahead, state.pending, state.verdict, chance.drawn, chance.used, chance.thrown, _ = (
        turn
    )


def moves_of(frames: Iterable[Any]) -> list[Move]:
    return [frame[MOVE] for frame in frames]


def faces_given(frame: Any) -> tuple[int, ...] | None:
    """The rolls of a move that did not take them from the game's own dice."""
    is_in_full = frame[-2] is None and frame[-1][0] is _undo_in_full
    return tuple(faces) if is_in_full and (faces := frame[-1][2][-1]) else None


def play_again(game: Playable, frames: Iterable[Any]) -> None:
    """Makes the moves of another game's history. Its frames say what was legal, which saves time."""
    state = game._state
    for frame in frames:
        state.legal, state.double_step = frame[LEGAL], frame[DOUBLE_STEP]
        make = push if state.legal else push_unlisted
        make(game, frame[MOVE], faces_given(frame) if frame[-2] is None else None)


def forget_history(state: State) -> None:
    """Makes the position the first of the game."""
    state.turns_ahead += len(state.history)
    state.history, state.counts = [], None
