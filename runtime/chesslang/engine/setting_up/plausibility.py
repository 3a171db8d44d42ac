"""Refuses a position that play from the game's setup cannot reach.

Each test applies only where the rules make it certain, so that a game reads every FEN that it writes.
"""

from collections import Counter

from chesslang.board.fen_reader import Man
from chesslang.board.geometry import squares_of
from chesslang.board.pieces import Piece, PieceType
from chesslang.board.reach import Reach
from chesslang.engine.moves.check import in_check
from chesslang.engine.position import queries
from chesslang.engine.position.state import State
from chesslang.engine.rules.findings import Findings
from chesslang.errors import InvalidPositionError
from chesslang.sides import SIDES


def refuse_impossible(state: State, found: Findings, *, from_fen: bool) -> None:
    if found.royals_are_certain:
        _refuse_misplaced_royals(state)
    if found.fen_shows_checks or not from_fen:
        _refuse_waiting_in_check(state)
    if from_fen and found.only_moves_place_pieces:
        if found.royals_are_certain:
            _refuse_extra_royals(state)
        _refuse_impossible_ranks(state)
        if found.fen_shows_checks:
            _refuse_forbidden_check(state)


def _refuse_misplaced_royals(state: State) -> None:
    rules = state.rules
    royals = [each for each in rules.by_symbol.values() if each.royal]
    for side in SIDES:
        for royal in royals:
            is_held = state.hands[2 * royal.kind + side.number]
            if is_held and not _is_given_to_hands(state, royal):
                if Man(royal.symbol, side.number) not in rules.setup.hand:
                    raise InvalidPositionError(f"a {royal.type} cannot be in hand")
        if queries.lost_royals(state, side):
            raise InvalidPositionError(f"{side} has no {royals[0].type}")


def _is_given_to_hands(state: State, piece_type: PieceType) -> bool:
    declared = state.rules.declared
    given = declared.given_to_hands
    return declared.has_hands and (given is None or piece_type.type in given)


def _refuse_waiting_in_check(state: State) -> None:
    waiting = SIDES[1 - state.side]
    is_guarded = state.rules.declared.must_escape_check and state.royals(state.side)
    if is_guarded and in_check(state, waiting):
        raise InvalidPositionError(f"{waiting} is in check, but it is {waiting.opponent}'s turn")


def _refuse_forbidden_check(state: State) -> None:
    declared, player = state.rules.declared, SIDES[state.side]
    if not (declared.may_give_check or declared.triggers) and in_check(state, player):
        raise InvalidPositionError(f"{player} is in check, but no move may give check")


def _refuse_extra_royals(state: State) -> None:
    setup = state.rules.setup
    supply = Counter((man.symbol, man.side) for man in (*setup.men.values(), *setup.hand))
    for symbol in dict.fromkeys(symbol for symbol, _ in supply):
        royal = state.rules.by_symbol[symbol]
        if not royal.royal or royal.demotes_to or _is_given_to_hands(state, royal):
            continue
        for side in SIDES:
            count, most = queries.army(state, side, royal).bit_count(), supply[symbol, side.number]
            if count > most:
                raise InvalidPositionError(
                    f"{side} has {count} of {royal.type}, but starts with {most} "
                    "and can never gain one"
                )


def _refuse_impossible_ranks(state: State) -> None:
    """Pawns and their like on a back rank, unless the setup or a drop can put them there."""
    rules, board, setup = state.rules, state.rules.board, state.rules.setup.men
    for piece in queries.pieces_on(state, board.own_rank(0, 0) | board.own_rank(0, 1)):
        man, first = Man(piece.symbol, piece.side), board.own_rank(0, piece.side)
        row = first if first >> piece.pos & 1 else board.own_rank(0, 1 - piece.side)
        if man not in setup.values() or any(setup.get(s) == man for s in squares_of(row)):
            continue
        if any(each.demotes and each.demotes_to == piece.type for each in rules.piece_types):
            continue
        if piece.type in rules.names_defining("friendly_captures"):
            continue  # No table says where it captures its friends.
        fault = _retreat(piece, row) if row == first else _missed_promotion(state, piece)
        if fault and not (rules.declared.has_hands and piece.drops(state, piece.owner, row)):
            square = board.names[piece.pos]
            raise InvalidPositionError(f"{piece.owner}'s {piece.type} on {square} {fault}")


def _retreat(piece: Piece, row: int) -> str:
    if "promote" not in piece.traits or piece.demotes_to:
        return ""
    origins = (each.origins_of[s] for each in _reaches(piece) for s in squares_of(row))
    return "" if any(each & ~row for each in origins) else "cannot have gone back there"


def _missed_promotion(state: State, piece: Piece) -> str:
    is_stuck = not any(each.routes_from[piece.pos] for each in _reaches(piece))
    if (is_stuck or "promote" in piece.traits) and not piece.demotes_to:
        if None not in piece.promotions(state, piece.pos):
            return "must have promoted"
    return ""


def _reaches(piece: Piece) -> list[Reach]:
    patterns = (*piece.move_patterns, *piece.capture_patterns, *piece.taking_patterns)
    return [each[piece.side] for each in patterns]
