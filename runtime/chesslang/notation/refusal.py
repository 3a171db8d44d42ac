"""Says why a move is not legal."""

import re

from chesslang.engine import Engine
from chesslang.errors import IllegalMoveError
from chesslang.geometry import squares_of
from chesslang.moves import Move
from chesslang.notation import san
from chesslang.pieces import Piece, PieceType
from chesslang.reach import Pattern
from chesslang.routes import Route
from chesslang.sides import SIDES


def refusal(game: Engine, text: str, legal: list[Move]) -> IllegalMoveError:
    shown = text if len(text) <= 40 else f"{text[:37]}..."
    return IllegalMoveError(f"{shown!r} is not legal: {_reason(game, text, legal)}")


def _reason(game: Engine, text: str, legal: list[Move]) -> str:
    if game.pending:
        spelled = [move.uci() for move in legal]  # the last may be `no`, so it is always shown
        answers = ", ".join(spelled if len(legal) <= 9 else [*spelled[:7], "...", spelled[-1]])
        return f"the decision '{game.pending.question.name}' is pending; answer {answers}"
    if not legal and (outcome := game.outcome()):
        return f"the game is over ({outcome.result()}, {outcome.reason})"
    if text in ("yes", "no"):
        return "no decision is pending"
    if text == "pass":
        return "the rules allow no pass here"
    ours = game.boards[game.side]
    imaginable = game.candidates(ours) + [game.spelling(c) for c in game.open_castles(ours)]
    if move := san.find_uci(game, text, imaginable):
        return _broken_rule(game, move)
    for move in san.matching_san(game, text, imaginable):
        if move not in legal:
            return _broken_rule(game, move)
    return _no_such_move(game, text)


def _broken_rule(game: Engine, move: Move) -> str:
    player = SIDES[game.side]
    castle = game.castle_for(move)
    for square in (castle.royal, castle.partner) if castle else (move.from_square,):
        if square is not None and not game.movers() >> square & 1:
            piece = game.squares[square]
            cause = "its cooldown" if piece.fields["cooldown"] else "an enemy's gaze"
            return f"{_called(game, piece)} is held by {cause}"
    if castle and game.crosses_check(castle):
        return f"{player} may not castle out of or through check"
    if fault := _royal_fault(game, move):
        return fault
    for rule in game.forbid:
        if game.matches(rule, move):
            return f"the rule '{rule.name}' forbids it ({rule.place})"
    if objection := game.objection(move):
        return objection
    moves = game.without_forbidden(game.safe_moves())
    for rule in game.must:
        moves = [each for each in moves if game.matches(rule, each)] or moves
        if move not in moves:
            return f"the rule '{rule.name}' ({rule.place}) demands a move such as {moves[0]}"
    return "it is not written in this notation"


def _royal_fault(game: Engine, move: Move) -> str:
    side, player = game.side, SIDES[game.side]
    ours, theirs = game.royals(side), game.royals(1 - side)
    last_royal = next((piece.type for piece in game.pieces_on(ours)), "")
    found = ""

    def look(_: object) -> bool:
        nonlocal found
        fault = game.royal_fault(ours, theirs)
        if fault == "removes":
            found = f"it would remove {player}'s last {last_royal}"
        elif fault == "exposes":
            found = (
                f"it would leave {_called(game, game.pieces_on(game.checked(side))[0])} in check"
            )
        elif fault:
            found = "it would give check, which this game forbids"
        return True

    game.try_move(move, look)
    return found


def _no_such_move(game: Engine, text: str) -> str:
    plain = text.rstrip("+#!?")
    if (uci := san.UCI.fullmatch(text.lower())) and not san.names_a_piece(game, text):
        return _no_such_shift(game, uci[1], uci[2], uci[3])
    if castling := san.CASTLING.fullmatch(plain):
        return _no_castling(game, -1 if castling[1] else 1)
    if drop := san.DROP.fullmatch(plain):
        return _no_such_drop(game, drop[1], drop[2])
    if parts := san.SAN.fullmatch(plain):
        return _no_such_san(game, parts)
    return "it is neither UCI (such as e2e4) nor SAN (such as Nf3)"


def _no_castling(game: Engine, way: int) -> str:
    if game.castling_rule is None:
        return "this game has no castling"
    for castle in game.castles[game.side]:
        has_right = game.castling & castle.rights == castle.rights
        if has_right and (castle.partner - castle.royal) * way > 0:
            for other in game.pieces_on(castle.path):
                return f"{_called(game, other)} is in the way"
            crossed = castle.path | 1 << castle.royal_to | 1 << castle.partner_to
            return _first_obstacle(game, crossed) or "castling is written O-O or O-O-O"
    return f"{SIDES[game.side]} has no right to castle that way"


def _no_such_drop(game: Engine, letter: str | None, name: str) -> str:
    if not game.has_hands:
        return "this game has no pieces in hand" if letter else "no decision is pending"
    piece_type = _type_of(game, letter)
    if piece_type is None:
        return f"no piece has the letter {letter or san.UNLETTERED}"
    if not game.hands[2 * piece_type.kind + game.side]:
        return f"{SIDES[game.side]} has no {piece_type.type} in hand"
    if occupant := game.piece_at(game.board.find(name)):
        return f"{_called(game, occupant)} is in the way"
    return _obstacle(game, name) or f"the {piece_type.type}'s 'drop' rule does not allow {name}"


def _no_such_san(game: Engine, parts: re.Match[str]) -> str:
    board, player, end = game.board, SIDES[game.side], parts["target"]
    piece_type, target = _type_of(game, parts["symbol"]), board.find(end)
    if piece_type is None:
        return f"no piece has the letter {parts['symbol'] or san.UNLETTERED}"
    if target is None:
        return f"the board has no square {end}"
    pieces = game.pieces_on(game.army(player, piece_type))
    if not pieces:
        return f"{player} has no {piece_type.type}"
    takes = parts["takes"] in ("x", ":")
    may_take = bool(takes or parts["symbol"] or parts["file"])
    for piece in pieces:
        if san.starts_on(game, piece.pos, parts):
            if cause := _hindrance(game, piece, target, parts["promotion"], may_take):
                return cause
    if takes and not game.squares[target]:
        return f"there is nothing to capture on {end}"
    failure = f"no {player} {piece_type.type} can {'capture on' if takes else 'move to'} {end}"
    if parts["file"] and _type_of(game, parts["file"]) and not takes:
        failure += "; a piece's letter is a capital"
    return _obstacle(game, end) or failure


def _type_of(game: Engine, letter: str | None) -> PieceType | None:
    return san.type_with_symbol(game, (letter or san.UNLETTERED).upper())


def _no_such_shift(game: Engine, start: str, end: str, promotion: str | None) -> str:
    origin, target = game.board.find(start), game.board.find(end)
    if origin is None or target is None:
        return f"the board has no square {start if origin is None else end}"
    piece: Piece | None = game.squares[origin]
    if piece is None:
        return f"there is no piece on {start}"
    if piece.side != game.side:
        return f"it is {SIDES[game.side]}'s turn, and {_called(game, piece)} is {piece.owner}'s"
    if cause := _hindrance(game, piece, target, promotion):
        return cause
    is_along_rank = game.board.rank(origin) == game.board.rank(target) and abs(target - origin) > 1
    if is_along_rank and piece.royal and "castle" in piece.traits and not promotion:
        return _no_castling(game, 1 if target > origin else -1)
    return _obstacle(game, end) or f"{_called(game, piece)} cannot move to {end}"


def _hindrance(
    game: Engine, piece: Piece, target: int, promotion: str | None, may_take: bool = True
) -> str:
    """What keeps a piece from a square that one of its patterns leads to."""
    end, victim = game.board.names[target], game.squares[target]
    found = game.candidates(1 << piece.pos)
    if moves := [move for move in found if move.to_square == target and not move.drop]:
        return _wrong_promotion(game, piece, moves, promotion) if may_take or not victim else ""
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
        return f"{_called(game, victim)} is in the way"
    by_condition = f"a condition in the {piece.type}'s rules keeps it from {end}"
    if not routes:
        if taking and may_take:
            return f"there is nothing to capture on {end}"
        patterns = piece.capture_patterns * may_take if victim else piece.move_patterns
        return by_condition if _has_the_shape(game, piece, patterns, target) else ""
    blocked = game.blocked[piece.side]
    if blocked >> target & 1 or not any(r.is_open(game.occupied, blocked) for r in routes):
        return _closure(game, routes[0])
    if victim and victim.side == piece.side:
        return f"{_called(game, victim)} is {victim.owner}'s own"
    if victim and "immune" in victim.traits:
        return f"{_called(game, victim)} is immune"
    return by_condition


def _has_the_shape(game: Engine, piece: Piece, patterns: tuple[Pattern, ...], target: int) -> bool:
    """Routes leave out what a condition about fixed squares rules out; shapes do not."""
    board = game.board
    offset = board.file(target) - board.file(piece.pos), board.rank(target) - board.rank(piece.pos)
    return any(s.shape.stops[-1] == offset for each in patterns for s in each[piece.side].stencils)


def _wrong_promotion(game: Engine, piece: Piece, moves: list[Move], promotion: str | None) -> str:
    options = ", ".join(move.uci() for move in moves)
    if promotion:
        return f"{_called(game, piece)} cannot promote to '{promotion}' there; play {options}"
    is_forced = all(move.promotion for move in moves)
    return f"it must say what to promote to: {options}" if is_forced else ""


def _closure(game: Engine, route: Route) -> str:
    if cause := _first_obstacle(game, route.span | route.bit):
        return cause
    for other in game.pieces_on(route.empty):
        return f"{_called(game, other)} is in the way"
    return "a hop needs exactly one piece to jump over"


def _first_obstacle(game: Engine, squares: int) -> str:
    for square in squares_of(squares & game.blocked[game.side]):
        return _obstacle(game, game.board.names[square])
    return ""


def _obstacle(game: Engine, name: str) -> str:
    square = game.board.find(name)
    if square is None:
        return f"the board has no square {name}"
    if game.holes >> square & 1:
        return f"{name} is a hole"
    for mark in game.marks.get(square, ()):
        if mark.stops(SIDES[game.side]):
            return f"{name} is blocked by {mark.owner}'s {mark.name}"
    return ""


def _called(game: Engine, piece: Piece) -> str:
    return f"the {piece.type} on {game.board.names[piece.pos]}"
