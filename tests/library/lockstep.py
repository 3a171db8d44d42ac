"""Plays a library game against its oracle, comparing every position."""

import random

from chesslang import InvalidPositionError
from chesslang.formats.fen_writer import placement
from chesslangc.loading import library_titles
from tests.library.oracles import WITHOUT_ORACLE, oracle_for, rows_of
from tests.support import load

GAMES = [name for name in library_titles() if name not in WITHOUT_ORACLE]


class Lockstep:
    def __init__(self, name, fen):
        self.name, self.start = name, fen
        self.game, self.oracle = load(name).Game(fen), oracle_for(name, fen)
        self.positions = 0
        self._compare()

    def push(self, move):
        self.game.push(move)
        self.oracle.push(str(move))
        self._compare()

    def _compare(self):
        game, oracle = self.game, self.oracle
        self.positions += 1
        self._agree("FEN", game.fen(), oracle.fen())
        self._agree("result", game.result(), oracle.result())
        ours, theirs = sorted(move.uci() for move in game.legal_moves), sorted(oracle.moves())
        if ours != theirs:
            self._agree(
                "moves that the other lacks",
                [move for move in ours if move not in theirs or ours.count(move) > 1],
                [move for move in theirs if move not in ours],
            )

    def _agree(self, what, ours, theirs):
        if ours != theirs:
            last = " ".join(map(str, self.game.move_stack[-1:])) or "no move"
            raise AssertionError(
                f"{self.name}: {self.game.fen()} (after {last})\n"
                f"{what}: ours {ours}, the oracle's {theirs}"
            )


def play_in_lockstep(name, fen, rng, plies):
    pair = Lockstep(name, fen)
    shuffles = rng.random() < 0.15
    while pair.positions <= plies and not pair.game.outcome():
        pair.push((shuffles and _step_back(pair.game, rng)) or steered_move(pair.game, rng))
    return pair


def steered_move(game, rng):
    """Picks a kind of move first, so that the rare kinds are played often."""
    moves, kinds = sorted(game.legal_moves, key=str), {}
    for move in moves:
        kinds.setdefault(_kind(game, move), []).append(move)
    return rng.choice(kinds[rng.choice(sorted(kinds))] if rng.random() < 0.6 else moves)


def _kind(game, move):
    if move.drop or move.promotion:
        return "drop" if move.drop else "promotion"
    if game.is_castling(move):
        return "castling"
    if game.is_capture(move):
        return "capture" if game.piece_at(move.to_square) else "en passant"
    return "pawn" if "promote" in game.piece_at(move.from_square).traits else "quiet"


def _step_back(game, rng):
    """Mostly undoes the player's last move, which leads to repetitions."""
    if len(game.move_stack) < 2 or rng.random() < 0.05:
        return None
    last = game.move_stack[-2]
    back = (last.to_square, last.from_square)
    return next((m for m in game.legal_moves if (m.from_square, m.to_square) == back), None)


def opening(name, rng):
    return load(name).Game(seed=rng.randrange(10**6)).fen()


def thinned(name, rng, keep):
    """A position from a game, with only about `keep` of the pieces left that are not royal."""
    while True:
        game = load(name).Game(seed=rng.randrange(10**6))
        for _ in range(rng.choice((0, 10, 30, 60))):
            if not game.outcome():
                game.push(rng.choice(sorted(game.legal_moves, key=str)))
        if game := _reloaded(game, _thinned_fields(game, rng, keep)):
            # A move comes between, so that the position keeps the game's `forbid` rules.
            game.push(rng.choice(sorted(game.legal_moves, key=str)))
            return game.fen()
        keep += 1  # some games are over with so few


def _thinned_fields(game, rng, keep):
    fields, board = game.fen().split(), game.spec.board
    _, bracket, hands = fields[0].partition("[")
    cells = [cell for row in rows_of(fields[0]) for cell in row]
    spare = [piece.pos for piece in game.pieces() if piece.symbol != "K"]
    for square in rng.sample(spare, max(0, len(spare) - keep)):
        cells[square] = "."
    fields[0], fields[3] = placement(cells, board) + bracket + hands, "-"
    fields[-2] = str(rng.choice((0, 0, 0, 0, 0, 0, 90, 130)))
    return fields


def _reloaded(game, fields):
    """The game from these FEN fields, with the castling rights that still have their pieces."""

    def attempt(rights):
        try:
            return type(game)(" ".join([*fields[:2], rights or "-", *fields[3:]]))
        except InvalidPositionError:
            return None

    game = attempt("".join(filter(attempt, fields[2])))
    return game if game and game.legal_moves else None


def seeded_game(name, seed, plies):
    """By turns from the start, from an open middle game, and from near the end."""
    rng = random.Random(f"{name} {seed}")
    if seed % 3 == 0:
        return play_in_lockstep(name, opening(name, rng), rng, plies)
    keep = rng.randint(10, 20) if seed % 3 == 1 else rng.randint(2, 7)
    return play_in_lockstep(name, thinned(name, rng, keep), rng, plies)
