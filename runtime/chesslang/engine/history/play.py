"""Making and taking back moves. Only this file makes a frame of the history, and it names the parts.

`Game` has the public functions here as its methods. A move that only shifts a piece is made and
unmade inline, because one more call in both `push` and `pop` would cost a twentieth of a search.
"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any, Protocol

from chesslang import arguments
from chesslang.board.moves import CASTLING, DROP, Move
from chesslang.board.pieces import Fields, PieceType
from chesslang.chance import Chance, Thrower, scripted_face
from chesslang.engine.moves import endings
from chesslang.engine.moves.castling import Castle
from chesslang.engine.moves.endings import list_moves
from chesslang.engine.moves.turn import play_out
from chesslang.engine.position.digest import after_shift, digest
from chesslang.engine.position.state import CAPTURES, CHECKS, MOST_STEPS, MOVES, Saved, State
from chesslang.engine.rules.short_cuts import CASTLER, SHIFTER
from chesslang.errors import ChessLangError, IllegalMoveError, RuleError
from chesslang.events import Outcome
from chesslang.locate import RULE_FAILURES, located

# A frame is a move and what stood before it. It is a plain tuple, since every move makes one:
#
#     move, boards, side, castling, double_step, tallies, extras, legal, clock, had_moved, captured
#
# If the move did more than shift a piece, `had_moved` is None, and in place of `captured` stand a
# function that takes back the rest, and its two arguments.
MOVE, BOARDS, SIDE, DOUBLE_STEP, TALLIES, LEGAL = 0, 1, 2, 4, 5, 7
POSITION = slice(1, 8)  # These make up a position's key.

_NO_MOVES: frozenset[Move] = frozenset()


class Playable(Protocol):
    _state: Any

    def _resolve(self, move: Any) -> Move:
        """The legal move that this stands for."""

    def _rebuild(self, plies: int) -> None:
        """Makes the state anew from its first moves."""


def failure_of(game: Playable, error: BaseException, plies: int | None = None) -> BaseException:
    """What a call should raise. `plies` is how many moves had been made when it began.

    A rule that fails has been undone by now. Anything else, such as Ctrl-C, can strike between any
    two lines, so the state cannot be trusted and is made anew.
    """
    if isinstance(error, RULE_FAILURES):
        error = located(error)
    if not isinstance(error, ChessLangError):
        game._rebuild(len(game._state.history) if plies is None else plies)
    return error


def legal_moves(game: Playable) -> Sequence[Move]:
    state = game._state
    try:
        if state.legal is None:
            state.steps = MOST_STEPS
            list_moves(state)
        moves: Sequence[Move] = state.rules.listing(state.legal)
        return moves
    except BaseException as error:
        raise failure_of(game, error) from None


def outcome(game: Playable, *, claim_draw: bool = True) -> Outcome | None:
    """How the game has ended. Without `claim_draw`, a draw that needs a claim does not count."""
    state = game._state
    try:
        state.steps = MOST_STEPS
        return endings.outcome(state) if claim_draw else endings.unclaimed_outcome(state)
    except BaseException as error:
        raise failure_of(game, error) from None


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
    if mask is None or rolls is not None or (state.marks and marks_notice(state, target)):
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

    boards, side, clock, had_moved = state.boards, state.side, state.clock, piece.moved
    try:
        # fmt: off
        state.history.append((
            move, boards, side, rights, state.double_step, state.tallies, state.extras, legal,
            clock, had_moved, captured,
        ))
        # fmt: on
        state.boards = boards = boards.copy()
        if captured is not None:
            bit, resets_clock = 1 << target, True
            boards[captured.side] ^= bit
            boards[captured.kind] ^= bit
        boards[side] ^= mask
        boards[kind] ^= mask
        squares[origin], squares[target], piece.pos, piece.moved = None, piece, target, True
        state.side, state.legal, state.double_step = 1 - side, None, double_step
        state.clock = 0 if resets_clock else clock + 1
        if is_counted:
            _count_plain_move(state, side, captured is not None)
            if state.piece_state and state.rules.counts_positions:
                state.extras = after_shift(state.extras, origin, target)
    except BaseException as error:
        is_noted = bool(state.history) and state.history[-1][LEGAL] is legal
        raise failure_of(game, error, len(state.history) - is_noted) from None
    return None


def marks_notice(state: State, target: int) -> bool:
    """Whether the marks on the board keep a move from being plain."""
    return state.rules.marks_age or (target in state.marks and bool(state.rules.on_enter))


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
            squares[target], piece.pos, piece.moved = captured, origin, had_moved
        del state.history[-1]
    except BaseException as error:
        if isinstance(error, IndexError) and not state.history:
            raise IndexError("there is no move to take back") from None
        raise failure_of(game, error) from None
    return move  # type: ignore[no-any-return]


def perft(game: Playable, depth: int) -> int:
    """How many sequences of `depth` moves there are from here."""
    if depth < 0:
        raise ValueError(f"the depth cannot be negative, as {depth} is")
    plies = len(game._state.history)
    try:
        return _count_sequences(game, depth) if depth else 1
    except ChessLangError:
        while len(game._state.history) > plies:
            pop(game)
        raise
    except BaseException as error:
        raise failure_of(game, error, plies) from None


def _count_sequences(game: Playable, depth: int) -> int:
    moves = legal_moves(game)
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        push(game, move)
        total += _count_sequences(game, depth - 1)
        pop(game)
    return total


def _push_in_full(game: Playable, move: Move, rolls: Iterable[int] | None) -> None:
    """If a rule fails, nothing has changed."""
    state, faces = game._state, None if rolls is None else arguments.faces(rolls)
    plies = len(state.history)
    try:
        if move.kind is DROP or move.kind is CASTLING:
            if faces is None and _play_plainly(state, move):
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


def _play_plainly(state: State, move: Move) -> bool:
    """Makes a drop or a castling if it sets off no rule, and says whether it did."""
    if move.action or move.sequence or state.tracer:
        return False
    if state.marks and (state.rules.marks_age or state.rules.on_enter):
        return False
    if move.drop:
        piece_type = state.rules.types[move.drop]
        way = state.plain_move_info[piece_type.kind][1]
        if piece_type.has_state or not way or state.rules.has_drops_as:
            return False
        if way is CASTLER and (rule := state.rules.declared.castling) and rule.dropped:
            return False
        _drop(state, move, piece_type)
        return True
    _, way, _, resets_clock, _ = state.plain_move_info[state.squares[move.from_square].kind]
    if way is not CASTLER or resets_clock:
        return False
    _castle(state, move, state.castles.by_move[move])
    return True


def _drop(state: State, move: Move, piece_type: PieceType) -> None:
    side, target, kind, rules = state.side, move.to_square, piece_type.kind, state.rules
    _note(state, move, state.boards, state.legal, (_undo_drop, target, state.hands))
    state.boards = boards = state.boards.copy()
    boards[side] |= (bit := 1 << target)
    boards[kind] |= bit
    state.created += 1
    state.squares[target] = piece_type(state.created, side, target, Fields())
    state.change_hand(kind, side, -1)
    _hand_over(state)
    if (progress := rules.declared.progress) and progress.drops:
        state.clock = 0
    if rules.counts_positions:
        state.extras = digest(state)


def _undo_drop(state: State, square: int, hands: tuple[int, ...]) -> None:
    state.squares[square], state.hands = None, hands
    state.created -= 1


def _castle(state: State, move: Move, castle: Castle) -> None:
    squares, side = state.squares, state.side
    royal, partner = squares[castle.royal], squares[castle.partner]
    undo = _undo_castling, castle, (royal.moved, partner.moved)
    _note(state, move, state.boards, state.legal, undo)
    state.boards = boards = state.boards.copy()
    boards[side] ^= castle.royal_mask ^ castle.partner_mask
    boards[royal.kind] ^= castle.royal_mask
    boards[partner.kind] ^= castle.partner_mask
    squares[castle.royal] = squares[castle.partner] = None
    squares[castle.royal_to], squares[castle.partner_to] = royal, partner
    royal.pos, partner.pos = castle.royal_to, castle.partner_to
    royal.moved = partner.moved = True
    state.castling &= ~castle.rights
    _hand_over(state)
    if state.piece_state and state.rules.counts_positions:
        state.extras = digest(state)


def _undo_castling(state: State, castle: Castle, had_moved: tuple[bool, bool]) -> None:
    squares = state.squares
    royal, partner = squares[castle.royal_to], squares[castle.partner_to]
    squares[castle.royal_to] = squares[castle.partner_to] = None
    squares[castle.royal], squares[castle.partner] = royal, partner
    royal.pos, partner.pos = castle.royal, castle.partner
    royal.moved, partner.moved = had_moved


def _hand_over(state: State) -> None:
    side = state.side
    state.side, state.double_step, state.legal = 1 - side, None, None
    state.clock += 1
    _count_plain_move(state, side, False)


def _count_plain_move(state: State, side: int, has_captured: bool) -> None:
    rules = state.rules
    if rules.counts_moves:
        state.tally(MOVES + side)
        if has_captured:
            state.tally(CAPTURES + side)
    if rules.counts_checks and state.cuts.checked(state, 1 - side):
        state.tally(CHECKS + side)


def forget_history(state: State) -> None:
    """Makes the position the first of the game."""
    state.turns_ahead += len(state.history)
    state.history, state.counts = [], None
