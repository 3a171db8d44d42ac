"""Plays draughts and Dark Chess against OpenSpiel, which `make lockstep` installs."""

import random
import re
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


def play_dark_chess(seed):
    """The same for Dark Chess, with what each side sees. OpenSpiel has its own rules for a draw."""
    rng, seen = random.Random(seed), Counter()
    game, theirs = load("dark").Game(), pyspiel.load_game("dark_chess").new_initial_state()
    while not (theirs.is_terminal() and theirs.returns() == [0, 0]):
        where = f"dark: {game.fen()} after {game.move_stack[-1:]}"
        assert game.board_fen() == str(theirs).split()[0], where
        seen["positions"] += 1
        for player, side in enumerate(("Black", "White")):
            ours = game.view(side).visible
            extra = _visible(theirs.observation_string(player)) ^ ours
            # After a double step, OpenSpiel shows the side that made it the pawns that could take,
            # and the squares behind its own pawn if another of its pawns attacks the crossed one.
            assert not extra or (side != game.turn and _beside_double_step(game) >= extra), where
            assert extra.isdisjoint(ours), where
            seen["views in which OpenSpiel shows more"] += bool(extra)
        if theirs.is_terminal():
            assert game.result() == ("1-0" if theirs.returns()[1] > 0 else "0-1"), where
            seen[game.outcome().reason] += 1
            break
        after = {str(theirs.child(each)).split()[0]: each for each in theirs.legal_actions()}
        moves = {_after(game, move): move for move in game.legal_moves}
        assert sorted(moves) == sorted(after), where
        choice = rng.choice(sorted(moves))
        game.push(moves[choice])
        theirs.apply_action(after[choice])
    return seen


def _after(game, move):
    game.push(move)
    placement = game.board_fen()
    game.pop()
    return placement


def _visible(observation):
    rows = re.sub(r"\d", lambda run: "." * int(run[0]), observation.split()[0]).split("/")
    return {square for square, cell in enumerate("".join(reversed(rows))) if cell != "?"}


def _beside_double_step(game):
    move = game.peek()
    is_double = abs(move.from_square - move.to_square) == 16
    crossed = (move.from_square + move.to_square) // 2
    near = {move.to_square - 1, move.to_square + 1, crossed, move.from_square}
    return near if is_double else set()
