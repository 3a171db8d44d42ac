"""Says why a move is not legal."""

import re

from chesslang.board.directions import SQUARES
from chesslang.board.geometry import squares_of
from chesslang.board.moves import ACTION, CASTLING, Move
from chesslang.board.pieces import Piece, PieceType
from chesslang.board.reach import Pattern
from chesslang.board.routes import Route
from chesslang.engine.moves import endings
from chesslang.engine.moves.action_moves import offered_actions, with_riders
from chesslang.engine.moves.candidates import (
    candidates,
    free_to_move,
    promotions_in_place,
    restriction,
    types_in_hand,
)
from chesslang.engine.moves.castling import castling_move, open_castles
from chesslang.engine.moves.legal import (
    EXPOSES,
    REMOVES,
    STRANDS,
    allowed_moves,
    crosses_check,
    fault,
    greatest,
    matching,
)
from chesslang.engine.moves.steps import try_move
from chesslang.engine.position.queries import army, piece_at, pieces_on
from chesslang.engine.position.state import State
from chesslang.errors import IllegalMoveError
from chesslang.events import Event
from chesslang.formats import san
from chesslang.formats.action_refusal import called, some, why_not_offered
from chesslang.sides import SIDES


def refusal(state: State, text: str, legal: list[Move]) -> IllegalMoveError:
    shown = text if len(text) <= 40 else f"{text[:37]}..."
    return IllegalMoveError(f"{shown!r} is not legal: {_reason(state, text, legal)}")


def _reason(state: State, text: str, legal: list[Move]) -> str:
    if state.pending:
        return f"the decision '{state.pending.question.name}' is pending; answer {_some(legal)}"
    if not legal and (outcome := endings.outcome(state)):
        return f"the game is over ({outcome.result()}, {outcome.reason})"
    if text in ("yes", "no"):
        return "no decision is pending"
    if text == "pass":
        return "the rules allow no pass here"
    if (name := text.partition(":")[0]) in state.rules.actions:
        return _no_such_action(state, name, text)
    if state.rules.actions and re.fullmatch(r"[^\W\d]{3,}(:.*)?", text):
        return f"there is no action '{name}'; this game has {some([*state.rules.actions])}"
    ours, alone = state.boards[state.side], re.split("[/,]", text)[0]
    imaginable = candidates(state, ours) + [
        castling_move(state, c) for c in open_castles(state, ours)
    ]
    imaginable += promotions_in_place(state, ours)
    uci = san.find_uci(state, alone, imaginable)
    for move in [uci] if uci else san.matching_san(state, alone, imaginable):
        if state.rules.riders and (
            whole := [each for each in legal if (each.base or each) is move]
        ):
            return _wrong_rider(state, move, text, whole)
        if uci or move not in legal:
            return _broken_rule(state, move)
    return _no_such_move(state, alone)


def _some(moves: list[Move]) -> str:
    return some([move.uci() for move in moves])


def _no_such_action(state: State, name: str, text: str) -> str:
    action = state.rules.actions[name]
    if action.timing == "with":
        return f"{called(action)} rides on a move, as in e2e4/{name}"
    if name in state.used_actions:
        return f"{called(action)} has been taken in this turn already"
    offered = [m for m in offered_actions(state, action.timing)[0] if m.action == name]
    if move := san.find_uci(state, text, offered):
        return _broken_rule(state, move)
    return why_not_offered(state, action, text, offered)


def _wrong_rider(state: State, move: Move, text: str, whole: list[Move]) -> str:
    """`whole` holds the legal ways to play a move, with an action and without."""
    offered, _ = with_riders(state, [move], [move])
    meant = san.find_uci(state, text, offered)
    for each in [meant] if meant else san.matching_san(state, text, offered):
        if each not in whole:
            return _broken_rule(state, each)
    if whole == [move]:
        return f"no action can ride on {move}"
    names = dict.fromkeys(each.action for each in whole if each.action)
    riders = " or ".join(called(state.rules.actions[name]) for name in names)
    return f"with {riders}, {move} is played as {_some(whole)}"


def _broken_rule(state: State, move: Move) -> str:
    player, rules = SIDES[state.side], state.rules.declared
    if move.kind is not ACTION and (cause := _hindered_piece(state, move)):
        return cause
    if cause := _royal_fault(state, move):
        return cause
    for rule in rules.forbid:
        if matching(state, rule, [move]):
            return f"the rule '{rule.name}' forbids it ({rule.place})"
    if state.script and (objection := state.script.objection(move)):
        return objection
    moves = allowed_moves(state)
    if state.rules.riders and all(move not in (each, each.base) for each in moves):
        riders = " or ".join(called(each) for each in state.rules.riders if not each.optional)
        return f"{riders or 'an action'} must ride on it, and {player} has no legal choice for that"
    for rule in rules.must:
        moves = matching(state, rule, moves) or moves
        if all(move not in (each, each.base) for each in moves):
            return f"the rule '{rule.name}' ({rule.place}) demands a move such as {moves[0]}"
    for measure in rules.most:
        moves = greatest(state, measure, moves)
        if all(move not in (each, each.base) for each in moves):
            return f"the rule '{measure.name}' ({measure.place}) demands a move such as {moves[0]}"
    return "it is not written in this notation"


def _hindered_piece(state: State, move: Move) -> str:
    for square in (move.from_square, move.partner):
        if square is not None and not free_to_move(state) >> square & 1:
            piece = state.squares[square]
            cause = "its cooldown" if piece.fields["cooldown"] else "an enemy's gaze"
            return f"{_called(state, piece)} is held by {cause}"
    if rule := restriction(state, move):
        return f"the rule '{rule.name}' restricts it ({rule.place})"
    if move.kind is CASTLING and crosses_check(state, state.castles.by_move[move]):
        return f"{SIDES[state.side]} may not castle out of or through check"
    return ""


def _royal_fault(state: State, move: Move) -> str:
    side, player = state.side, SIDES[state.side]
    last_royal = next((piece.type for piece in pieces_on(state, state.royals(side))), "")
    found = ""

    def look(event: Event) -> bool:
        nonlocal found
        wrong = fault(state, event)
        if wrong == REMOVES:
            found = f"it would remove {player}'s last {last_royal}"
        elif wrong == EXPOSES:
            royal = pieces_on(state, state.cuts.checked(state, side))[0]
            found = f"it would leave {_called(state, royal)} in check"
        elif wrong == STRANDS:
            found = f"it would leave {player} no legal way to finish the turn"
        elif wrong:
            found = "it would give check, which this game forbids"
        return True

    try_move(state, move, look)
    return found


def _no_such_move(state: State, text: str) -> str:
    plain = text.rstrip("+#!?")
    if (uci := san.UCI.fullmatch(text.lower())) and not san.names_a_piece(state, text):
        return _no_such_shift(state, uci[1], uci[2], uci[3])
    if castling := san.CASTLING.fullmatch(plain):
        return _no_castling(state, not castling[1])
    if drop := san.DROP.fullmatch(plain):
        return _no_such_drop(state, drop[1], drop[2])
    if parts := san.SAN.fullmatch(plain):
        return _no_such_san(state, parts)
    return "it is neither UCI (such as e2e4) nor SAN (such as Nf3)"


def _no_castling(state: State, is_short: bool) -> str:
    if state.rules.declared.castling is None:
        return "this game has no castling"
    for castle in state.castles.kept[state.side][state.castling]:
        if castle.is_short == is_short:
            for other in pieces_on(state, castle.path):
                return f"{_called(state, other)} is in the way"
            crossed = castle.path | castle.landings
            return _first_obstacle(state, crossed) or "castling is written O-O or O-O-O"
    return f"{SIDES[state.side]} has no right to castle that way"


def _no_such_drop(state: State, letter: str | None, name: str) -> str:
    if not state.rules.declared.has_hands:
        return "this game has no pieces in hand" if letter else "no decision is pending"
    piece_type = _type_of(state, letter)
    if piece_type is None:
        return f"no piece has the letter {letter or san.UNLETTERED}"
    if piece_type not in types_in_hand(state):
        return f"{SIDES[state.side]} has no {piece_type.type} in hand"
    if occupant := piece_at(state, state.rules.board.find(name)):
        return f"{_called(state, occupant)} is in the way"
    return _obstacle(state, name) or f"the {piece_type.type}'s 'drop' rule does not allow {name}"


def _no_such_san(state: State, parts: re.Match[str]) -> str:
    board, player, end = state.rules.board, SIDES[state.side], parts["target"]
    piece_type, target = _type_of(state, parts["symbol"]), board.find(end)
    if piece_type is None:
        return f"no piece has the letter {parts['symbol'] or san.UNLETTERED}"
    if target is None:
        return f"the board has no square {end}"
    pieces = pieces_on(state, army(state, player, piece_type))
    if not pieces:
        return f"{player} has no {piece_type.type}"
    takes = parts["takes"] in ("x", ":")
    may_take = bool(takes or parts["symbol"] or parts["file"])
    for piece in pieces:
        if san.starts_on(state, piece.pos, parts["file"], parts["rank"]):
            if cause := _hindrance(state, piece, target, parts["promotion"], may_take):
                return cause
    if takes and not state.squares[target]:
        return f"there is nothing to capture on {end}"
    failure = f"no {player} {piece_type.type} can {'capture on' if takes else 'move to'} {end}"
    if parts["file"] and _type_of(state, parts["file"]) and not takes:
        failure += "; a piece's letter is a capital"
    return _obstacle(state, end) or failure


def _type_of(state: State, letter: str | None) -> PieceType | None:
    return san.type_with_symbol(state, (letter or san.UNLETTERED).upper())


def _no_such_shift(state: State, start: str, end: str, promotion: str | None) -> str:
    origin, target = state.rules.board.find(start), state.rules.board.find(end)
    if origin is None or target is None:
        return f"the board has no square {start if origin is None else end}"
    piece: Piece | None = state.squares[origin]
    if piece is None:
        return f"there is no piece on {start}"
    if piece.side != state.side:
        return f"it is {SIDES[state.side]}'s turn, and {_called(state, piece)} is {piece.owner}'s"
    if cause := _hindrance(state, piece, target, promotion):
        return cause
    files, ranks = state.rules.board.offset(origin, target)
    is_along_rank = abs(files) > 1 and not ranks and state.rules.board.lattice is SQUARES
    castles = "castle" in piece.traits and state.rules.leads_castling(type(piece))
    if is_along_rank and castles and not promotion:
        return _no_castling(state, target > origin)
    return _obstacle(state, end) or f"{_called(state, piece)} cannot move to {end}"


def _hindrance(
    state: State, piece: Piece, target: int, promotion: str | None, may_take: bool = True
) -> str:
    """What keeps a piece from a square that one of its patterns leads to."""
    end, victim = state.rules.board.names[target], state.squares[target]
    found = candidates(state, 1 << piece.pos)
    if moves := [move for move in found if move.to_square == target and not move.drop]:
        return _wrong_promotion(state, piece, moves, promotion) if may_take or not victim else ""
    if not victim and (cause := _idle_taking(state, piece, target)):
        return cause
    quiet, taking = (
        [
            route
            for p in patterns
            for route in p[piece.side].routes_from[piece.pos]
            if route.target == target
        ]
        for patterns in (piece.move_patterns, piece.capture_patterns)
    )
    routes = taking * may_take if victim else quiet
    if victim and quiet and not routes:
        return f"{_called(state, victim)} is in the way"
    by_condition = f"a condition in the {piece.type}'s rules keeps it from {end}"
    if not routes:
        if taking and may_take:
            return f"there is nothing to capture on {end}"
        patterns = piece.capture_patterns * may_take if victim else piece.move_patterns
        return by_condition if _has_the_shape(state, piece, patterns, target) else ""
    blocked = state.blocked[piece.side]
    if blocked >> target & 1 or not any(r.is_open(state.occupied, blocked) for r in routes):
        return _closure(state, routes[0])
    if victim and victim.side == piece.side:
        return f"{_called(state, victim)} is {victim.owner}'s own"
    if victim and "immune" in victim.traits:
        return f"{_called(state, victim)} is immune"
    return by_condition


def _idle_taking(state: State, piece: Piece, target: int) -> str:
    """What keeps a piece from an empty square that one of its `takes` lines leads to."""
    end, blocked = state.rules.board.names[target], state.blocked[piece.side]
    tables = (each[piece.side].routes_from[piece.pos] for each in piece.taking_patterns)
    if not (routes := [route for table in tables for route in table if route.target == target]):
        return ""
    if any(each[0] == target for each in piece.takings(state)) and not blocked >> target & 1:
        return f"{_called(state, piece)} goes to {end} only to capture, and would take nothing"
    if blocked >> target & 1 or not any(each.is_open(state.occupied, blocked) for each in routes):
        return _closure(state, routes[0])
    return f"a condition in the {piece.type}'s rules keeps it from {end}"


def _has_the_shape(state: State, piece: Piece, patterns: tuple[Pattern, ...], target: int) -> bool:
    """Routes leave out what a condition about fixed squares rules out; shapes do not."""
    offset = state.rules.board.offset(piece.pos, target)
    return any(s.shape.stops[-1] == offset for each in patterns for s in each[piece.side].stencils)


def _wrong_promotion(state: State, piece: Piece, moves: list[Move], promotion: str | None) -> str:
    options = ", ".join(move.uci() for move in moves)
    if promotion:
        return f"{_called(state, piece)} cannot promote to '{promotion}' there; play {options}"
    is_forced = all(move.promotion for move in moves)
    return f"it must say what to promote to: {options}" if is_forced else ""


def _closure(state: State, route: Route) -> str:
    if cause := _first_obstacle(state, route.span | route.bit):
        return cause
    for other in pieces_on(state, route.empty):
        return f"{_called(state, other)} is in the way"
    return "a hop needs exactly one piece to jump over"


def _first_obstacle(state: State, squares: int) -> str:
    for square in squares_of(squares & state.blocked[state.side]):
        return _obstacle(state, state.rules.board.names[square])
    return ""


def _obstacle(state: State, name: str) -> str:
    square = state.rules.board.find(name)
    if square is None:
        return f"the board has no square {name}"
    if state.rules.holes >> square & 1:
        return f"{name} is a hole"
    for mark in state.marks.get(square, ()):
        if mark.stops(SIDES[state.side]):
            return f"{name} is blocked by {mark.owner}'s {mark.name}"
    return ""


def _called(state: State, piece: Piece) -> str:
    return f"the {piece.type} on {state.rules.board.names[piece.pos]}"
