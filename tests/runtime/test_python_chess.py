"""The queries that have python-chess's names give its answers, in every game that it has."""

import random

import chess
import pytest

from tests.library.oracles import PYTHON_CHESS
from tests.support import load, play


def of_the_position(game, squares):
    return {
        "ended": (game.is_check(), game.is_checkmate(), game.is_stalemate()),
        "result": (game.is_game_over(claim_draw=False), game.result(claim_draw=False)),
        "counts": (game.turn, game.ply(), game.halfmove_clock, game.fullmove_number),
        "occupied": sorted(game.piece_map()),
        "kings": [game.king(side) for side in chess.COLORS],
        "rights": [game.has_castling_rights(side) for side in chess.COLORS],
        "attackers": [game.attackers(side, each) for side in chess.COLORS for each in squares],
    }


def of_a_move(game, move):
    questions = game.is_capture, game.is_castling, game.is_en_passant, game.gives_check, game.san
    return [ask(move) for ask in questions]


@pytest.mark.parametrize("name", PYTHON_CHESS)
@pytest.mark.parametrize("seed", [0, 1])
def test_along_a_random_game(name, seed):
    rng, game = random.Random(seed), load(name).Game(seed=seed)
    board, keys = PYTHON_CHESS[name](game.fen()), set()
    for _ in range(150):
        squares = rng.sample(chess.SQUARES, 2)
        assert of_the_position(game, squares) == of_the_position(board, squares), board.fen()
        keys.add((game.key(), board._transposition_key()))
        if not (moves := list(board.legal_moves)):
            break
        rare = [each for each in moves if board.is_castling(each) or board.is_en_passant(each)]
        move = rng.choice(moves)
        for each in (move, *rare):
            assert of_a_move(game, each) == of_a_move(board, each), (board.fen(), each)
        game.push(move)
        board.push(move)
        assert game.peek().uci() == board.peek().uci()
    ours, theirs = zip(*keys, strict=True)
    assert len(set(ours)) == len(set(theirs)) == len(keys)


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        (chess.STARTING_FEN, "Nf3 Nf6 Ng1 Ng8 " * 4),
        (chess.STARTING_FEN, "e4 a6 e5 d5 exd6"),
        (chess.STARTING_FEN, "f3 e5 g4 Qh4#"),
        ("4k3/8/8/8/8/8/R7/4K3 w - - 98 90", "Ra3 Kd8 Ra4"),
        ("4k3/8/8/8/8/8/R7/4K3 w - - 148 90", "Ra3 Kd8 Ra4"),
        ("k7/8/1K6/8/8/8/8/2R5 w - - 149 90", "Rc8#"),
        ("k7/8/1K6/8/8/8/8/2Q5 w - - 120 90", "Qc7"),
        ("4k3/8/8/8/8/8/4r3/4K3 w - - 0 1", "Kxe2"),
    ],
)
def test_towards_each_ending(fen, moves):
    game, board = load("chess").Game(fen), chess.Board(fen)
    for text in moves.split():
        assert of_a_move(game, board.parse_san(text)) == of_a_move(board, board.parse_san(text))
        game.push(board.push_san(text))
        assert of_the_position(game, []) == of_the_position(board, []), board.fen()


def test_attackers_on_another_board_are_listed_in_board_order():
    game = load("capablanca").Game()
    assert game.attackers("White", "c3") == sorted(map(game.spec.square, ["b1", "b2", "d2"]))


def test_a_key_tells_apart_what_a_fen_does_not():
    source = "trigger t { when: piece.type == Knight; do: set game.state.n = 1 - target.file }"
    first, second = play(source, "Nf3 a6 Nc3"), play(source, "Nc3 a6 Nf3")
    assert first.fen() == second.fen() and first.key() != second.key()
