"""Plays a library game against its plain referee, comparing every position."""

import random
from collections import Counter

from tests.library.referees import REFEREES
from tests.library.referees.position import RIGHTS, at, name, read
from tests.support import load

# These show in `outcome()` but leave the moves alone, and the referees do not know them.
_UNCLAIMED = ("repetition", "fifty_moves", "insufficient")


def scattered(game_name, rng):
    """Some of the game's pieces, strewn about. Kings and rooks are often left at home."""
    kind = load(game_name).Game
    start = read(kind().fen())
    squares = [(file, rank) for file in range(start.size) for rank in range(start.size)]
    has_pawns = bool(kind().bitboard(type="Pawn"))
    while True:
        board, share = _about_to_pass(rng) if has_pawns else {}, rng.uniform(0.15, 0.7)
        for square, letter in start.board.items():
            if square in start.unmoved and rng.random() < 0.6:
                board[square] = letter
            elif letter in "Kk" or rng.random() < share:
                letter = _crowned(letter, rng)
                free = [s for s in squares if s not in board and _fits(game_name, letter, s)]
                is_home = square in free and rng.random() < 0.25
                board[square if is_home else rng.choice(free)] = letter
        rights = "".join(
            right
            for right, homes in RIGHTS.items()
            if all(s in start.unmoved and board.get(s) == start.board[s] for s in map(at, homes))
        )
        fen = f"{start._replace(board=board).placement()} {rng.choice('wb')} {rights or '-'} - 0 1"
        if _is_playable(game_name, fen, start):
            return fen


def _about_to_pass(rng):
    """For each side, a pawn whose double step could be taken en passant."""
    white, black = rng.randrange(7), rng.randrange(7)
    return {(white, 1): "P", (white + 1, 3): "p", (black + 1, 6): "p", (black, 4): "P"}


def _crowned(letter, rng):
    return {"M": "K", "m": "k"}[letter] if letter in "Mm" and rng.random() < 0.3 else letter


def _fits(game_name, letter, square):
    if game_name == "draughts":
        return sum(square) % 2 == 0 and (letter, square[1]) not in (("M", 7), ("m", 0))
    if game_name == "brandubh":
        return name(square) not in ("a1", "a7", "g1", "g7") + ("d4",) * (letter != "k")
    return game_name == "ultima" or letter not in "Pp" or 0 < square[1] < 7


def _is_playable(game_name, fen, start):
    position, referee = read(fen), REFEREES[game_name]
    for white in (True, False):
        if not position.army(white) or (start.king(white) and not position.king(white)):
            return False
    return not (hasattr(referee, "in_check") and referee.in_check(position, not position.white))


def play_refereed(game_name, seed, plies):
    """Gives the number of positions, of each kind of move, and of each ending."""
    rng, referee = random.Random(f"{game_name} {seed}"), REFEREES[game_name]
    game = load(game_name).Game(scattered(game_name, rng) if seed % 5 else None)
    start = game.fen()
    position, seen = read(start), Counter()
    for _ in range(plies):
        moves = referee.moves(position)
        ours, theirs = _our_view(game), _their_view(referee, position, moves)
        differences = {key: (ours[key], theirs[key]) for key in theirs if ours[key] != theirs[key]}
        if "moves" in differences:
            differences["moves"] = sorted(set(ours["moves"]) ^ set(moves))
        played = " ".join(map(str, game.move_stack))
        assert not differences, f"{game_name}: {differences} after {played} from {start}"
        seen["positions"] += 1
        if not moves:
            seen[game.outcome().reason] += 1
            break
        kinds = {}
        for move in sorted(game.legal_moves, key=str):
            kinds.setdefault(_kind(game, move), []).append(move)
        rare = [each for each in ("en passant", "double step", "castling") if each in kinds]
        kind = rng.choice(rare if rare and rng.random() < 0.4 else sorted(kinds))
        move = rng.choice(kinds[kind])
        seen[kind] += 1
        game.push(move)
        position = moves[move.uci()]
    return seen


def _our_view(game):
    outcome = game.outcome()
    return {
        "board": game.board_fen(),
        "white": str(game.turn) == "White",
        "moves": sorted(move.uci() for move in game.legal_moves),
        "result": "*" if outcome and outcome.reason in _UNCLAIMED else game.result(),
        "check": game.is_check(),
    }


def _their_view(referee, position, moves):
    view = {"board": position.placement(), "white": position.white, "moves": sorted(moves)}
    if hasattr(referee, "in_check"):
        view["check"] = referee.in_check(position, position.white)
    return view | {"result": "*" if moves else referee.result(position)}


def _kind(game, move):
    """Each kind is as likely as any other, so that the rare ones are played often."""
    if move.action or move.promotion:
        return move.action or "promotion"
    if game.is_castling(move):
        return "castling"
    if game.is_capture(move):
        return "en passant" if game.is_en_passant(move) else "capture"
    piece, target = game.piece_at(move.from_square), move.to_square
    if piece.type != "Pawn" or abs(move.from_square - target) != 16:
        return "quiet"
    rivals = (p for p in game.pieces() if p.type == "Pawn" and p.owner != piece.owner)
    return "double step" if any(abs(p.pos - target) == 1 for p in rivals) else "quiet"
