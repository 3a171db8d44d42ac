"""Plays draughts against OpenSpiel's `checkers`, which `make lockstep` installs."""

import random
from collections import Counter

import pyspiel

from tests.library.referees.position import Position
from tests.support import load

_LETTERS = {"o": "M", "8": "K", "+": "m", "*": "k"}


def play_open_spiel(seed):
    """Gives the number of positions and the ending. OpenSpiel has its own rule for a draw."""
    rng, seen = random.Random(seed), Counter()
    game, theirs = load("draughts").Game(), pyspiel.load_game("checkers").new_initial_state()
    while not (theirs.is_terminal() and theirs.returns() == [0, 0]):
        actions = {theirs.action_to_string(each): each for each in theirs.legal_actions()}
        moves = {move.uci().removesuffix("k"): move for move in game.legal_moves}
        where = f"draughts: {game.fen()} after {game.move_stack[-1:]}"
        assert (game.board_fen(), sorted(moves)) == (_placement(theirs), sorted(actions)), where
        seen["positions"] += 1
        if theirs.is_terminal():
            assert game.result() == ("1-0" if theirs.returns()[0] > 0 else "0-1"), where
            seen[game.outcome().reason] += 1
            break
        spelling = rng.choice(sorted(moves))
        game.push(moves[spelling])
        theirs.apply_action(actions[spelling])
    return seen


def _placement(state):
    rows = [line[1:] for line in str(state).splitlines()[7::-1]]
    cells = {(f, r): x for r, row in enumerate(rows) for f, x in enumerate(row) if x != "."}
    return Position({square: _LETTERS[x] for square, x in cells.items()}, True).placement()
