"""Standard chess against published perft counts, and in lockstep with python-chess."""

import random

import chess
import pytest

from tests.support import assert_paths_agree, eventful_move, load, ucis

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
PERFT = {
    chess.STARTING_FEN: [20, 400, 8902, 197281],
    KIWIPETE: [48, 2039, 97862],
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1": [14, 191, 2812, 43238, 674624],
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1": [6, 264, 9467, 422333],
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8": [44, 1486, 62379],
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10": [46, 2079, 89890],
}
ENDGAMES = [
    "7k/5K2/8/8/8/8/8/6Q1 w - - 0 1",
    "k7/2K5/8/2b5/3B4/8/1n6/8 w - - 0 1",
    "4k3/8/8/8/8/8/r7/4K2R w K - 90 80",
    "k7/p7/P7/8/8/7p/7P/7K w - - 0 1",
]


@pytest.mark.parametrize("fen", PERFT)
def test_perft(fen):
    game = load("chess").Game(fen)
    assert [game.perft(depth + 1) for depth in range(len(PERFT[fen]))] == PERFT[fen]
    assert game.fen() == fen


def expected_ending(board):
    if board.is_checkmate():
        return "checkmate", board.result()
    draws = {
        "insufficient": board.is_insufficient_material(),
        "stalemate": board.is_stalemate(),
        "fifty_moves": board.halfmove_clock >= 100,
        "repetition": board.is_repetition(3),
    }
    return next(((name, "1/2-1/2") for name, holds in draws.items() if holds), None)


def play_in_lockstep(fen, seed):
    rng, game, board = random.Random(seed), load("chess").Game(fen), chess.Board(fen)
    while True:
        assert ucis(game) == sorted(move.uci() for move in board.legal_moves), board.fen()
        assert (game.fen(), game.is_check()) == (board.fen(), board.is_check())
        outcome = game.outcome()
        assert (outcome and (outcome.reason, outcome.result())) == expected_ending(board)
        if outcome:
            return outcome.reason
        move = eventful_move(game, rng)
        san = board.san(chess.Move.from_uci(move.uci()))
        assert game.san(move) == san
        assert game.push_san(san) is move
        board.push_san(san)


def test_lockstep_with_python_chess_reaches_every_ending():
    reasons = {play_in_lockstep(fen, seed) for fen in PERFT for seed in range(4)}
    reasons |= {play_in_lockstep(fen, seed) for fen in ENDGAMES for seed in range(15)}
    assert reasons == {"checkmate", "stalemate", "insufficient", "fifty_moves", "repetition"}


@pytest.mark.parametrize("fen", PERFT)
def test_fast_path_agrees_with_the_general_one(fen):
    assert_paths_agree(load("chess"), seed=1, plies=80, fen=fen)


def test_repetition_is_counted_over_moves_that_nobody_asked_about():
    game = load("chess").Game()
    for move in ["Nf3", "Nf6", "Ng1", "Ng8"] * 2:
        game.push(move)
    assert game.outcome().reason == "repetition"
    game.pop()
    assert game.outcome() is None
    game.push("e5")
    assert game.outcome() is None


def test_an_en_passant_that_nobody_can_take_does_not_set_a_position_apart():
    game = load("chess").Game()
    for move in ["e4", *["Nf6", "Nf3", "Ng8", "Ng1"] * 2]:
        game.push(move)
    assert game.outcome().reason == "repetition"
