"""Repeats short cycles of Xiangqi moves, and compares the verdicts with Fairy-Stockfish's."""

import random
from collections import Counter

import pyffish

from tests.library.lockstep import thinned
from tests.support import load


def compare_cycles(seed, tries):
    """Tries cycles from one position, and returns how often each ending came."""
    rng, reasons = random.Random(seed), Counter()
    fen = " ".join([*thinned("xiangqi", rng, rng.randint(6, 24)).split()[:4], "0 1"])
    game = load("xiangqi").Game(fen)
    for _ in range(tries):
        if _repeat_a_cycle(game, rng) and game.legal_moves and (outcome := game.outcome()):
            moves = [move.uci() for move in game.move_stack]
            is_over, value = pyffish.is_optional_game_end("xiangqi", fen, moves)
            score = 0 if outcome.winner is None else 1 if outcome.winner == game.turn else -1
            assert is_over and score == (value > 0) - (value < 0), (fen, " ".join(moves), outcome)
            reasons[outcome.reason] += 1
        while game.move_stack:
            game.pop()
    return reasons


def _repeat_a_cycle(game, rng):
    """Perhaps a move leads into it. It counts only if one piece stays attacked, as in any chase."""
    if rng.random() < 0.5 and game.legal_moves:
        game.push(rng.choice(sorted(game.legal_moves, key=str)))
    out, prey = [], None
    for _ in range(2):
        quiet = [m for m in sorted(game.legal_moves, key=str) if not game.piece_at(m.to_square)]
        flights = [move for move in quiet if game.piece_at(move.from_square) in (prey or ())]
        if not quiet or prey == set():
            return False
        move = rng.choice(flights if flights and rng.random() < 0.8 else quiet)
        out.append((move.from_square, move.to_square))
        before = _attacked(game, 1 - game._state.side) if rng.random() < 0.85 else set()
        game.push(move)
        prey = prey or _attacked(game, game._state.side) - before
    back = [step[::-1] for step in out]
    for index, step in enumerate(back + out + back):
        move = next((m for m in game.legal_moves if (m.from_square, m.to_square) == step), None)
        if game.outcome() or not move:
            break
        game.push(move)
        if index == 0 and not prey & _attacked(game, game._state.side):
            return False
    return True


def _attacked(game, side):
    state = game._state
    squares = state.attacked_by(state.boards[1 - side]) & state.boards[side]
    return set(state.pieces_on(squares))
