"""A slip in a call is named, and never answered wrongly in silence."""

import io
import json
import math
from pathlib import Path

import chess
import numpy
import pytest

from chesslang import IllegalMoveError, InvalidPositionError, RuleError, SavedGameError
from tests.support import build, load, play

MANA = """
    state: { mana: 3 }
    piece Knight { move: leap(2, 1); state: { hp: 1 } }
"""


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"state": {"mana": 1}}, InvalidPositionError, "by holder"),
        ({"state": [1]}, InvalidPositionError, "is a mapping"),
        ({"state": {"game": {1: 1}}}, InvalidPositionError, "is text"),
        ({"state": {"game": {"mnaa": 1}}}, InvalidPositionError, "did you mean 'mana'"),
        ({"state": {"g1": {"mana": 1}}}, InvalidPositionError, "field of game.state"),
        ({"state": {"g1": {"x": 1}}}, InvalidPositionError, "the fields are hp"),
        ({"state": {"game": {"mana": [math.nan]}}}, InvalidPositionError, "finite"),
        ({"state": {"game": {"mana": "ab"}}}, InvalidPositionError, "a number in 'mana'"),
        ({"state": {"g1": {"hp": None}}}, InvalidPositionError, "a number in 'hp'"),
        ({"fen": chess.Board()}, InvalidPositionError, "text, not Board"),
        ({"rolls": 6}, TypeError, "list of faces"),
        ({"rolls": "61"}, TypeError, "list of faces"),
        ({"rolls": [math.inf]}, ValueError, "no die has"),
        ({"seed": [1]}, TypeError, "a seed is"),
        ({"seed": math.nan}, ValueError, "cannot be nan"),
    ],
)
def test_a_wrong_start_is_refused(options, error, message):
    with pytest.raises(error, match=message):
        build(MANA).Game(**options)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.from_json(Path("a.json")), SavedGameError, "read_text"),
        (lambda game: game.from_json("a.json"), SavedGameError, "read_text"),
        (lambda game: game.from_pgn(io.StringIO("1. e4")), SavedGameError, "not StringIO"),
        (lambda game: game.pieces(type=chess.PAWN), ValueError, "no piece type 1; it has Pawn"),
        (lambda game: game.pieces(owner="w"), ValueError, "chess.WHITE"),
        (lambda game: game.hand(0), ValueError, "chess.WHITE"),
        (lambda game: game.piece_at((4, 3)), ValueError, "no square"),
        (lambda game: game.push_uci(game.legal_moves[0]), IllegalMoveError, "not text"),
        (lambda game: "Nf3" in game.legal_moves, IllegalMoveError, "parse_move"),
        (lambda game: "e4" in game.legal_moves, IllegalMoveError, "parse_move"),
    ],
)
def test_a_wrong_argument_is_refused(call, error, message):
    with pytest.raises(error, match=message):
        call(load("chess").Game())


@pytest.mark.parametrize("text", ["e2e5", "a9a10", "e7e8q", "c7c8+", "N@f3", "@e4", "yes", "pass"])
def test_uci_that_is_not_legal_is_not_in_the_moves(text):
    assert text not in load("chess").Game().legal_moves


def test_a_field_that_only_a_script_or_the_engine_reads_can_be_given():
    named = "script { game.getStatus = () => `${game.state.mood}` }"
    assert play(named, state={"game": {"mood": "calm"}}).status == "calm"
    with pytest.raises(InvalidPositionError, match="'mood'"):
        play(named, state={"game": {"mod": "calm"}})
    computed = "script { game.getStatus = () => `${game.state['mo' + 'od']}` }"
    assert play(computed, state={"game": {"mood": "calm"}}).status == "calm"
    assert "g1f3" not in play(MANA, state={"g1": {"cooldown": 1}}).legal_moves


def test_a_piece_names_its_square():
    assert repr(load("chess").Game().piece_at("c1")) == "<White Bishop on c1>"
    assert repr(load("capablanca").Game().piece_at("j8")) == "<Black Rook on j8>"


@pytest.mark.parametrize("change", ["game.state.k += 1", "game.state.k = [0 / 0]"])
def test_a_script_cannot_store_nan(change):
    game = play(f'script {{\n game.on("move", () => {{ {change} }}) }}')
    with pytest.raises(RuleError, match=r"cl:2: state cannot hold NaN"):
        game.push("e4")


def test_infinity_in_state_is_saved_as_valid_json():
    game = play("script { game.state.best = [-Infinity] }", "e4")
    record = json.loads(game.to_json(), parse_constant=pytest.fail)
    assert record["final"]["state"]["game"] == {"best": ["-Infinity"]}
    assert game.from_json(game.to_json()).state["best"] == (-math.inf,)


def test_validate_names_the_keys_that_it_got():
    game = play("script { Knight.validate = () => ({ vaild: true }) }")
    with pytest.raises(RuleError, match=r"vaild.* no 'valid'"):
        game.push("Nf3")


def test_numpy_integers_serve_as_seeds_rolls_and_state():
    rules = "state: { n: 0 }\ntrigger t { do: set game.state.n = game.state.n * 10 + 1d6 }"

    def played(whole):
        game = play(rules, seed=whole(7), rolls=[whole(2)], state={"game": {"n": whole(1)}})
        game.push("e4")
        game.push("e5", rolls=[whole(3)])
        game = game.copy(whole(8))
        game.push("d4")
        return game.state["n"], game.to_json()

    assert played(numpy.int64) == played(int)
    assert played(numpy.int64)[0] // 10 == 123
