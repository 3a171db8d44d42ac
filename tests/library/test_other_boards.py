"""The games on other boards, move for move against their referees. `GAMES=n` plays more."""

import os
import random

import pytest

from tests.library.referees.boards import Cylinder, Glinski
from tests.support import load, ucis


def lively_move(game, rng):
    """It leans to castling, en passant and pawns, which chance alone seldom brings."""
    moves = sorted(game.legal_moves, key=str)
    rare = [move for move in moves if game.is_castling(move) or game.is_en_passant(move)]
    pawns = [move for move in moves if game.piece_at(move.from_square).type == "Pawn"]
    return rng.choice(rng.choice([rare or moves, rare or pawns or moves, moves]))


@pytest.mark.parametrize("seed", range(int(os.environ.get("GAMES", "1"))))
@pytest.mark.parametrize(("name", "rules"), [("cylinder", Cylinder), ("glinski", Glinski)])
def test_every_move_agrees(name, rules, seed):
    game, referee, rng = load(name).Game(), rules(), random.Random(seed)
    for _ in range(400 if "GAMES" in os.environ else 100):
        men = {game.spec.board.names[p.pos]: p.letters[p.side] for p in game.pieces()}
        assert men == {referee.name(cell): letter for cell, letter in referee.men.items()}
        assert ucis(game) == sorted(referee.moves), game.fen()
        assert (game.is_check(), game.result()) == (referee.is_check(), referee.result())
        assert ucis(type(game)(game.fen())) == ucis(game)
        if game.outcome():
            break
        move = lively_move(game, rng)
        assert game.parse_move(game.san(move)) == move
        game.push(move)
        referee.push(move.uci())
