"""Sets a position up, from the game's own setup or from a FEN."""

from chesslang.board.fen_reader import Fen, Man
from chesslang.board.geometry import squares_of
from chesslang.board.pieces import Fields
from chesslang.engine.moves.castling_rights import grant_rights
from chesslang.engine.position import changes, counting
from chesslang.engine.position.queries import piece_at
from chesslang.engine.position.state import State
from chesslang.engine.rules.findings import Findings
from chesslang.engine.rules.short_cuts import NEVER_PLAIN
from chesslang.engine.setting_up.double_step import note_double_step
from chesslang.engine.setting_up.given_fen import read_position
from chesslang.engine.setting_up.plausibility import refuse_impossible
from chesslang.engine.setting_up.shuffle import shuffled
from chesslang.errors import InvalidPositionError
from chesslang.opening import StartingState
from chesslang.sides import SIDES

_MOST_SHUFFLES = 1000  # Some armies are in check in every order.


def set_up(state: State, found: Findings, fen: str | None, given: StartingState) -> None:
    rules = state.rules
    position = rules.setup if fen is None else read_position(rules, fen)
    state.side, state.clock = position.side, position.halfmove_clock
    if fen is None and rules.declared.shuffled:
        _place_shuffled(state, position)
    else:
        _place(state, position, from_fen=fen is not None)
    _fill_hands(state, position.hand)
    state.turns_ahead = 2 * position.fullmove_number - 1 + position.side
    _note_count(state, position)
    grant_rights(state, position.castling or (None if fen is None else "-"))
    if fen is not None:
        _refuse_hands_for_rights(state, position.castling)
    _lay_marks(state, position.signs)
    note_double_step(state, position.en_passant, found)
    _note_checks(state, position)
    for holder, fields in given.items():
        _fields_of(state, holder).update({name: _plain(value) for name, value in fields.items()})
    refuse_impossible(state, found, from_fen=fen is not None)


def _place_shuffled(state: State, setup: Fen) -> None:
    for shuffles_left in reversed(range(_MOST_SHUFFLES)):
        saved = state.save()
        _place(state, setup._replace(men=shuffled(state.rules, state.chance)), from_fen=False)
        grant_rights(state, None)
        if not (shuffles_left and any(state.cuts.checked(state, side) for side in (0, 1))):
            return
        state.restore(saved)


def give_starting_state(state: State) -> None:
    if starting_state := state.rules.declared.starting_state:
        state.fields.update(starting_state(state))
    if side_state := state.rules.declared.side_state:
        for side, holder in zip(SIDES, state.sides, strict=True):
            holder.fields.update(side_state(state, side))


def _place(state: State, position: Fen, *, from_fen: bool) -> None:
    rules, names = state.rules, state.rules.board.names
    give_starting_state(state)
    for square, man in sorted(position.men.items()):
        piece = changes.create(state, rules.type_of(man), square, SIDES[man.side])
        if piece is None:
            raise InvalidPositionError(f"{names[square]} is a hole, so no piece can stand there")
        piece.moved = from_fen and not _starts_on(state, man, square)
        if man.promoted and piece.demotes_to is None:
            raise InvalidPositionError(
                f"the {piece.type} on {names[square]} is marked '~', but nothing promotes to it"
            )
        if man.promoted or man.symbol.startswith("+"):
            piece.promoted_from = piece.demotes_to


def _starts_on(state: State, man: Man, square: int) -> bool:
    rules = state.rules
    squares = squares_of(rules.board.rank_through(square)) if rules.declared.shuffled else [square]
    return any(rules.setup.men.get(each) == man for each in squares)


def _fill_hands(state: State, hand: list[Man]) -> None:
    if hand and not state.rules.declared.has_hands:
        raise InvalidPositionError("the FEN has pieces in hand, but this game has no hands")
    for man in hand:
        piece_type = state.rules.type_of(man)
        if man.promoted:
            raise InvalidPositionError(f"a {piece_type.type} in hand cannot be marked '~'")
        state.change_hand(piece_type.kind, man.side, 1)
    for kind in state.rules.endless_kinds:
        for side in (0, 1):
            state.change_hand(kind, side, 1)


def _refuse_hands_for_rights(state: State, field: str) -> None:
    """Stale rights are dropped, but an SFEN has its hands in this field."""
    declared = state.rules.declared
    if (
        field.strip("KQkq-")
        and not (state.castling or declared.unmoved)
        and (declared.has_hands or not declared.castling)
    ):
        hint = "; pieces in hand follow the board, as in '[Bb]'" * declared.has_hands
        raise InvalidPositionError(f"the castling field {field!r} names no castling here{hint}")


def _lay_marks(state: State, signs: dict[int, str]) -> None:
    rules = state.rules
    effects = {sign: e for e in rules.declared.effects for sign in (e.symbol, *e.aliases)}
    for square, sign in signs.items():
        name, is_hole = rules.board.names[square], rules.holes >> square & 1
        if is_hole and sign != "*":
            raise InvalidPositionError(f"{name} is a hole, so no mark can lie there")
        if not is_hole and sign not in effects:
            fault = "is not a hole" if sign == "*" else f"has {sign!r}, which is no effect's sign"
            raise InvalidPositionError(f"{name} {fault} in this game")
        if not is_hole:
            changes.mark(state, square, effects[sign], None)


def _note_count(state: State, position: Fen) -> None:
    so_far = 0
    if position.count_limit:
        if not state.rules.declared.has_count:
            raise InvalidPositionError(
                f"the FEN has a count's limit, {position.count_limit}, in place of its en passant "
                "field, but this game keeps no count"
            )
        so_far, state.clock = state.clock, 0
    counting.set_counted(state, counting.counted(state), so_far)
    counting.set_count_limit(state, 0, position.count_limit)


def _note_checks(state: State, position: Fen) -> None:
    given, left = position.checks_given, position.checks_left
    limit = state.rules.declared.check_limit
    if (left and limit is None) or (given and not state.rules.counts_checks):
        raise InvalidPositionError("the FEN counts checks, but this game does not")
    if limit is not None:
        if left and max(left) > limit:
            raise InvalidPositionError(f"the FEN has {max(left)} checks left, out of {limit}")
        if given and max(given) > limit:
            raise InvalidPositionError(f"the FEN has {max(given)} checks given, out of {limit}")
        given = given or tuple(limit - each for each in left)
        if given and min(given) >= limit:
            raise InvalidPositionError("the FEN says that both sides have given their last check")
    if given:
        state.tallies = given + state.tallies[2:]


def _fields_of(state: State, holder: str) -> Fields:
    if holder == "game":
        return state.fields
    if holder in SIDES:
        return state.sides[SIDES.index(holder)].fields
    piece = piece_at(state, state.rules.board.find(str(holder)))
    if piece is None:
        raise InvalidPositionError(
            f"state is given for {holder!r}, which is neither 'game', a side nor a piece's square"
        )
    # The short cuts allowed only for the state that the rules mention.
    state.piece_state = state.cooldowns = True
    state.plain_move_info = [NEVER_PLAIN] * len(state.boards)
    return piece.fields


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return tuple(map(_plain, value))
    if value is None or isinstance(value, int | float | str):
        return value
    raise InvalidPositionError(f"state holds numbers, text, truth values and lists, not {value!r}")
