"""Says why a move is not legal."""

from chesslang.engine import Engine
from chesslang.errors import IllegalMoveError
from chesslang.moves import Move
from chesslang.notation import san
from chesslang.pieces import Piece
from chesslang.sides import SIDES


def refusal(game: Engine, text: str, legal: list[Move]) -> IllegalMoveError:
    return IllegalMoveError(f"{text!r} is not legal: {_reason(game, text, legal)}")


def _reason(game: Engine, text: str, legal: list[Move]) -> str:
    if game.pending:
        answers = ", ".join(move.uci() for move in legal[:8]) + (", ..." if len(legal) > 8 else "")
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
    if options := [move.uci() for move in imaginable if move.promotion and move.uci()[:-1] == text]:
        return f"it must say what to promote to: {', '.join(options)}"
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
    player, plain = SIDES[game.side], text.rstrip("+#!?")
    if uci := san.UCI.fullmatch(text.lower()):
        return _no_such_shift(game, uci[1], uci[2], uci[3])
    if san.CASTLING.fullmatch(plain):
        return f"{player} has no right to castle that way, or the way is not clear"
    if drop := san.DROP.fullmatch(plain):
        if not drop[1] and not game.has_hands:
            return "no decision is pending"
        return _obstacle(game, drop[2]) or f"{player} has no such piece in hand that may go there"
    if parts := san.SAN.fullmatch(plain):
        symbol = parts["symbol"] or "P"
        named = next((each.type for each in game.piece_types if each.symbol == symbol), None)
        if named is None:
            return f"no piece has the letter {symbol}"
        how = "capture on" if parts["takes"] in ("x", ":") else "move to"
        return (
            _obstacle(game, parts["target"]) or f"no {player} {named} can {how} {parts['target']}"
        )
    return "it is neither UCI (such as e2e4) nor SAN (such as Nf3)"


def _no_such_shift(game: Engine, start: str, end: str, promotion: str | None) -> str:
    origin, target = game.board.find(start), game.board.find(end)
    if origin is None or target is None:
        return f"the board has no square {start if origin is None else end}"
    piece: Piece | None = game.squares[origin]
    if piece is None:
        return f"there is no piece on {start}"
    if piece.side != game.side:
        return f"it is {SIDES[game.side]}'s turn, and {_called(game, piece)} is {piece.owner}'s"
    if promotion and any(m.to_square == target for m in game.candidates(1 << origin) if not m.drop):
        return f"{_called(game, piece)} cannot promote to '{promotion}' on {end}"
    patterns = piece.capture_patterns if game.squares[target] else piece.move_patterns
    routes = [r for p in patterns for r in p[piece.side].routes_from[origin] if r.target == target]
    for route in routes:
        for square in game.playable(route.span | route.bit):
            if game.blocked[piece.side] >> square & 1:
                return _obstacle(game, game.board.names[square])
        if not route.is_open(game.occupied, 0):
            for other in game.pieces_on(route.empty):
                return f"{_called(game, other)} is in the way"
    if (victim := game.squares[target]) and routes:
        if victim.side == piece.side:
            return f"{_called(game, victim)} is {victim.owner}'s own"
        if "immune" in victim.traits:
            return f"{_called(game, victim)} is immune"
    return _obstacle(game, end) or f"{_called(game, piece)} cannot move to {end}"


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
