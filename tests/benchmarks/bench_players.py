"""The search player's strength in standard chess. These figures do not depend on the machine."""

import random

import chess

import chesslangc
from chesslangc.players import make_player
from chesslangc.simulation import simulate

GAMES_A_SIDE = 50
PUZZLES = 100


def points_against_random():
    """An unfinished game scores nothing."""
    as_white = simulate("chess", games=GAMES_A_SIDE, white="search")
    as_black = simulate("chess", games=GAMES_A_SIDE, black="search")
    draws = as_white.draws.count + as_black.draws.count
    return as_white.white_wins.count + as_black.black_wins.count + draws / 2


def mates(board, move, more_moves):
    """By python-chess: whether the move mates, or forces mate in so many more moves."""
    board.push(move)
    try:
        if not more_moves or board.is_game_over():
            return board.is_checkmate()
        return all(still_loses(board, reply, more_moves) for reply in list(board.legal_moves))
    finally:
        board.pop()


def still_loses(board, reply, moves):
    board.push(reply)
    is_lost = can_mate(board, moves)
    board.pop()
    return is_lost


def can_mate(board, moves):
    return any(mates(board, move, moves - 1) for move in list(board.legal_moves))


def mates_in_two(rng):
    """Positions from random games."""
    while True:
        board = chess.Board()
        while board.ply() < 120 and not board.is_game_over():
            if board.ply() % 15 == 14 and not can_mate(board, 1) and can_mate(board, 2):
                yield board.copy(stack=False)
            board.push(rng.choice(sorted(board.legal_moves, key=str)))


def mates_found():
    variant, puzzles, found = chesslangc.load("chess"), mates_in_two(random.Random(0)), 0
    for seed in range(PUZZLES):
        board = next(puzzles)
        move = make_player("search", seed).choose(variant.Game(board.fen()))
        found += mates(board, chess.Move.from_uci(move.uci()), 1)
    return found


def row(work, points, out_of, target):
    verdict = "ok" if points / out_of >= target else "MISSED"
    return f"{work:<40}{points:>8g} of {out_of:<21}{f'at least {target:.0%}':<14}{verdict}"


def rows():
    yield row("search against random, points", points_against_random(), 2 * GAMES_A_SIDE, 0.95)
    yield row("search, mates in two found", mates_found(), PUZZLES, 1)
