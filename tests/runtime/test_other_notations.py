"""Positions and moves as other programs write them."""

import pickle
import random

import chess
import pyffish
import pytest

from chesslang import IllegalMoveError, InvalidPositionError
from tests.support import build, diagnostics, load, play, snapshot

KINGS = "4k4/9/9/9/9/9/9/9/4K4"
ENDING = "4k3/8/8/8/8/8/8/R3K3"


def fairy_game(name, seed, plies):
    """Each position with a move, leaning towards promotions."""
    rng, fen = random.Random(seed), pyffish.start_fen(name)
    for _ in range(plies):
        if not (moves := pyffish.legal_moves(name, fen, [])):
            return
        move = rng.choice([each for each in moves if each.endswith("+")] or moves)
        yield fen, move
        fen = pyffish.get_fen(name, fen, [move])


@pytest.mark.parametrize(("name", "plies"), [("minishogi", 60), ("xiangqi", 20), ("duck", 12)])
def test_the_fens_and_moves_of_fairy_stockfish(name, plies):
    for fen, move in fairy_game(name, 1, plies):
        game = load(name).Game(fen)
        for style in (pyffish.NOTATION_SAN, pyffish.NOTATION_LAN):
            assert game.parse_move(pyffish.get_san(name, fen, move, False, style)).uci() == move


def test_the_sfens_of_fairy_stockfish():
    rules = load("minishogi").Game
    for fen, _ in fairy_game("minishogi", 2, 40):
        ours, expected = rules(pyffish.get_fen("minishogi", fen, [], False, True)), rules(fen)
        assert (ours.key(), ours.ply()) == (expected.key(), expected.ply())


@pytest.mark.parametrize(
    ("text", "fen"),
    [
        (f"{KINGS} b - 1", "[] w - - 0 1"),
        (f"sfen {KINGS} w S2P10p 24", "[PPSpppppppppp] b - - 0 12"),
        (f"{KINGS} b Bb", "[Bb] w - - 0 1"),
        (f"{KINGS} b -", "[] w - - 0 1"),
        (f"{KINGS} b", "[] b - - 0 1"),
        (f"{KINGS}[-] b 0 1", "[] b - - 0 1"),
        (f"{KINGS} b KQkq - 3 7", "[] b - - 3 7"),
    ],
)
def test_an_sfen_is_told_from_a_fen(text, fen):
    game = load("shogi").Game(text)
    assert game.fen() == KINGS + fen and f'[FEN "{KINGS}' in game.to_pgn()


def test_a_setup_may_be_an_sfen():
    game = play(f'extends: "shogi"\nsetup: {{ fen: "{KINGS} b 2P 1" }}')
    assert (game.turn, game.hand("White")) == ("White", {"ShogiPawn": 2})


def test_a_setup_with_castling_rights_is_no_sfen():
    fen = "r3k2r/8/8/8/8/8/8/R2+BK2R w KQkq"
    source = 'extends: "crazyhouse"\npiece Horse { move: step(any); symbol: "+B" }\n'
    game = play(f'{source}setup: {{ fen: "{fen}" }}')
    assert (game.turn, game.hand("White")) == ("White", {})
    assert game.is_castling("O-O")


@pytest.mark.parametrize(
    "operations",
    ['bm Ra8+; id "a; hmvc 9;";', "hmvc 7; fmvn 30;", "fmvn 4; noop;", "bm Ra8+", "c0 \"–\"; hmvc 2"],
)  # fmt: skip
def test_epd_as_python_chess_reads_it(operations):
    line = f"{ENDING} w Q - {operations}"
    assert load("chess").Game(line).fen() == chess.Board.from_epd(line)[0].fen()


@pytest.mark.parametrize(
    ("name", "text", "tail"),
    [
        ("chess", "w Q - 3 9 ;D1 16 ;D2 71", "w Q - 3 9"),
        ("chess", "w Q -;D1 16", "w Q - 0 1"),
        ("chess", "w\u00a0–  – 0 1\ufeff\r\n", "w - - 0 1"),
        ("chess", "w KQkq - 0 1", "w Q - 0 1"),
        ("chess", "w HAha - 0 1", "w Q - 0 1"),
        ("nocastle", "w KQkq - 0 1", "w - - 0 1"),
        ("3check", "w - - 2+3 hmvc 4;", "w - - 2+3 4 1"),
        ("3check", "w - - 4 5 +1+0 id 'x';", "w - - 2+3 4 5"),
    ],
)
def test_what_follows_the_board(name, text, tail):
    assert load(name).Game(f"{ENDING} {text}").fen() == f"{ENDING} {tail}"


@pytest.mark.parametrize(
    ("name", "fen", "says"),
    [
        ("shogi", f"{KINGS}[] b Bb 5", "'Bb' names no castling here; pieces in hand follow"),
        ("shogi", f"{KINGS} b Bb - 0 1", "names no castling"),
        ("shogi", f"{KINGS} b 2X 1", "no piece has the letter 'X'"),
        ("shogi", f"{KINGS} b - 1 moves 5i5h", "'5i5h'|'moves'"),
        ("crazyhouse", f"{ENDING} b Bb 5", "names no castling"),
        ("makruk", f"{ENDING} w Pp - 0 1", "names no castling"),
        ("chess", f"{ENDING} w - - moves e1e2", "'moves'"),
        ("chess", f"{ENDING} w - - 0 1 2 bm Ra8;", "'2' after its last field"),
        ("chess", f"{ENDING} w - - hmvc many;", "hmvc must be a number"),
        ("chess", f"{ENDING} w - - 0 1 fmvn 5;", "fmvn as both 1 and 5"),
        ("chess", "4k3/8/8/8/8/8/8/!3K3", "a1 has '!', which is no effect's sign"),
    ],
)
def test_nothing_in_a_field_is_ignored(name, fen, says):
    with pytest.raises(InvalidPositionError, match=says):
        load(name).Game(fen)


def test_an_alias_is_read_but_never_written():
    game = load("shogi").Game("4k4/9/9/9/9/3G1+P3/9/H8/4K4 w")
    assert game.board_fen() == "4k4/9/9/9/9/3G1+P3/9/+B8/4K4"
    spelled = [game.san(text) for text in ("Ge5", "Gfe5", "Gg5", "Hb3")]
    assert spelled == ["Ge5", "+Pe5", "+Pg5", "+Bb3"]


def test_an_alias_of_two_types_names_neither_in_a_fen():
    twins = "".join(f'piece {n} {{ move: step(any); aliases: "Z" }}\n' for n in ("Ox", "Yak"))
    with pytest.raises(InvalidPositionError, match=r"could be Ox \(O\) or Yak \(Y\)"):
        build(twins).Game("4k3/8/8/8/8/8/8/Z3K3")


ICE = """
board: { holes: [h4] }
effect ice { symbol: "*"; blocks: enemy; duration: 1 }
effect moss { symbol: "$" }
trigger freeze { when: piece.type == King; do: mark origin with ice }
"""


def test_an_effect_with_a_symbol_is_written_and_read():
    game = play(ICE, "Kd1", "4k3/8/8/8/7*/8/$7/4K3")
    assert game.board_fen() == "4k3/8/8/8/7*/8/$7/3K*3"
    again = type(game)(game.fen())
    assert [repr(again.effects_at(each)) for each in ("e1", "a2", "h4")] == [
        "[<ice>]",
        "[<moss>]",
        "[]",
    ]
    assert again.fen() == game.fen()


def test_a_setup_may_hold_marks():
    source = ICE + 'setup: { fen: "4k3/8/8/8/7*/8/$3*3/4K3 w" }'
    assert not diagnostics(source) and "e1e2" not in play(source).legal_moves
    (error,) = diagnostics(source.replace("$3", "!3"))
    assert "'!' in the FEN is no effect's 'symbol'" in error.message


def test_the_duck_is_read_but_not_written():
    game = load("duck").Game("4k3/4p3/4*3/8/8/8/8/4K3 b")
    assert "e7e6" not in game.legal_moves and game.board_fen() == "4k3/4p3/8/8/8/8/8/4K3"


@pytest.mark.parametrize("text", ["e1g1,g1d6", "O-O,d6", "O-O,@d6"])
def test_a_whole_turn_is_one_move(text):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    game, in_steps = play('extends: "duck"', "", fen), play('extends: "duck"', "O-O @d6", fen)
    before = snapshot(game)
    assert game.is_castling(text) and game.san(text) == "O-O,d6"
    game.push(text)
    assert (game.key(), game.fen()) == (in_steps.key(), in_steps.fen())
    rules = type(game)
    copies = [game.copy(), rules.from_json(game.to_json()), rules.from_pgn(game.to_pgn())]
    for copy in (*copies, pickle.loads(pickle.dumps(game))):
        assert (copy.key(), copy.move_stack) == (game.key(), game.move_stack)
    assert str(game.trace()).count("waddle") == 1
    assert (game.pop().uci(), snapshot(game)) == ("e1g1,g1d6", before)


def test_a_whole_turn_that_fails_changes_nothing():
    game = play('extends: "duck"', "d4 @d6")
    elsewhere, before = play('extends: "duck"', "d4 @a3").parse_move("e5,d6"), snapshot(game)
    for move, says in (("e5,d6", "d6 is no answer"), ("d5,e4", "'d5'"), (elsewhere, "@d6 is not")):
        with pytest.raises(IllegalMoveError, match=says):
            game.push(move)
    assert snapshot(game) == before


def test_the_square_after_a_last_move_does_not_matter():
    assert play('extends: "duck"', "Rxa8,d4", "k7/8/8/8/8/8/8/R3K3").result() == "1-0"
