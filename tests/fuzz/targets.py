"""What must hold for any text at all. Each function raises if it does not."""

import contextlib
import random
import warnings
from functools import cache

from chesslang import DiceError, IllegalMoveError, InvalidPositionError, RuleError, dice
from chesslangc import CompileError
from chesslangc.compiler import compile_game
from chesslangc.source import Source
from tests.support import load

GAMES = ("chess", "crazyhouse", "atomic", "3check", "fischerandom", "shogi", "xiangqi", "antichess")


def program(text, path="variant.cl"):
    """It gives a game that can be played, or an error at a place in the text."""
    source = Source(path, text)
    try:
        with warnings.catch_warnings(action="error", category=SyntaxWarning):
            compiled = compile_game(source)
    except CompileError as error:
        assert any(each.severity == "error" for each in error.diagnostics)
        _check_places(source, error.diagnostics)
        return
    _check_places(source, compiled.warnings)
    try:
        _play(compiled.module().Game(seed=0), plies=6)
    except RuleError as error:
        assert error.line, f"no line is given for: {error}"


def _check_places(source, diagnostics):
    for each in diagnostics:
        assert each.message and f"{each.message}{each.hint}".isprintable()
        if each.path == source.path:
            assert each.line >= 1 and 1 <= each.column <= len(source.lines[each.line - 1]) + 1


def _play(game, plies):
    rng, start = random.Random(plies), game.fen()
    while len(game.move_stack) < plies and game.legal_moves:
        move = rng.choice(game.legal_moves)
        assert game.parse_move(move.uci()) == game.parse_move(game.san(move)) == move
        game.push(move)
        game.outcome()
    while game.move_stack:
        game.pop()
    assert game.fen() == start


def roll(text):
    """It is refused at a column, or both ways of rolling it agree."""
    try:
        assert dice.compile(text)(random.Random(0)) == dice.roll(text, random.Random(0)).total
    except DiceError as error:
        assert 1 <= error.column <= len(text) + 1


def fen(text):
    """The first character picks the game. A position that is accepted can be saved and played."""
    variant = _variant(text)
    try:
        game = variant.Game(text[1:], seed=0)
    except InvalidPositionError:
        return
    assert variant.Game(game.fen(), seed=0).fen() == game.fen()
    _play(game, plies=2)


def moves(text):
    """The first character picks the game and the second its position; a move follows."""
    game = _under_way(_variant(text), ord(text[1:2] or "a") % 16)
    before, legal = game.fen(), game.legal_moves
    with contextlib.suppress(IllegalMoveError):
        game.push(text[2:])
        assert game.pop() in legal
    assert game.fen() == before


@cache
def _under_way(variant, seed):
    game, rng = variant.Game(seed=seed), random.Random(seed)
    while len(game.move_stack) < 6 * seed and game.legal_moves:
        game.push(rng.choice(game.legal_moves))
    return game


def _variant(text):
    return load(GAMES[ord(text[:1] or "0") % len(GAMES)])
