"""Plays a game on another board against its referee, comparing every position."""

import random
from collections import Counter

from tests.library.referees.boards import Cylinder, Glinski
from tests.support import load, ucis

BOARD_REFEREES = {"cylinder": Cylinder, "glinski": Glinski}


def _lively_move(game, rng):
    """It leans to castling, en passant and pawns, which chance alone seldom brings."""
    moves = sorted(game.legal_moves, key=str)
    rare = [move for move in moves if game.is_castling(move) or game.is_en_passant(move)]
    pawns = [move for move in moves if game.piece_at(move.from_square).type == "Pawn"]
    return rng.choice(rng.choice([rare or moves, rare or pawns or moves, moves]))


def play_other_board(name, seed, plies):
    """Gives the number of positions, of each rare kind of move, and of each ending."""
    game, referee, rng = load(name).Game(), BOARD_REFEREES[name](), random.Random(seed)
    seen = Counter()
    for _ in range(plies):
        where = f"{name}: {game.fen()}"
        men = {game.spec.board.names[p.pos]: p.letters[p.side] for p in game.pieces()}
        assert men == {referee.name(cell): letter for cell, letter in referee.men.items()}, where
        assert ucis(game) == sorted(referee.moves) == ucis(type(game)(game.fen())), where
        assert (game.is_check(), game.result()) == (referee.is_check(), referee.result()), where
        seen["positions"] += 1
        if outcome := game.outcome():
            seen[outcome.reason] += 1
            break
        move = _lively_move(game, rng)
        assert game.parse_move(game.san(move)) == move, where
        seen += Counter(castling=game.is_castling(move), promotion=bool(move.promotion))
        seen["en passant"] += game.is_en_passant(move)
        game.push(move)
        referee.push(move.uci())
    return seen
