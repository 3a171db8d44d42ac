"""`Game`, as a program sees it."""

import copy
import importlib
import pickle
import sys

import chess
import pytest

import chesslang
import chesslangc
from chesslang import IllegalMoveError, InvalidPositionError, RuleError
from tests.support import build, load, play, snapshot, ucis

COUNTING = """
    state: { clock: 40 }
    piece Knight { move: leap(2, 1); state: { hp: 3 }; value: 3; symbol: "N"; traits: [swift] }
    trigger tick { do: set game.state.clock -= 1d4 }
"""


@pytest.fixture
def game():
    return load("chess").Game()


def test_a_move_may_be_given_in_any_form(game):
    game.push(game.parse_move("e4"))
    game.push("e7e5")
    game.push("Nf3")
    game.push(chess.Move.from_uci("b8c6"))
    assert game.push_uci("f1b5") == game.move_stack[-1]
    assert game.push_san("a6").uci() == "a7a6"
    assert " ".join(map(str, game.move_stack)) == "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6"


@pytest.mark.parametrize(
    ("method", "move"),
    [
        ("push", "e2e5"),
        ("push", "e7e5"),
        ("push", "e4e5"),
        ("push", "Ke2"),
        ("push", "e2e4q"),
        ("push", "i2i4"),
        ("push", "N@e4"),
        ("push", "pass"),
        ("push", ""),
        ("push", "☃"),
        ("push", None),
        ("push", chess.Move.null()),
        ("push_uci", "e4"),
        ("push_san", "Nd2"),
        ("san", "e2e5"),
        ("parse_move", "O-O"),
    ],
)
def test_an_illegal_move_changes_nothing(game, method, move):
    before = snapshot(game)
    with pytest.raises(IllegalMoveError):
        getattr(game, method)(move)
    assert snapshot(game) == before


def test_a_move_that_was_legal_earlier_is_refused(game):
    move = game.parse_move("e4")
    game.push(move)
    with pytest.raises(IllegalMoveError):
        game.push(move)


def test_no_move_after_the_end():
    game = play("", "f3 e5 g4 Qh4")
    assert (game.is_game_over(), game.is_check(), game.result()) == (True, True, "0-1")
    with pytest.raises(IllegalMoveError):
        game.push("a3")


def test_a_new_game(game):
    assert (game.is_game_over(), game.result(), game.pending) == (False, "*", None)
    assert (game.turn, game.turn.opponent) == (chesslang.WHITE, chesslang.BLACK)
    assert f"{game.turn}" == "White"
    assert str(chess.Board()).split("\n")[0] in str(game)
    with pytest.raises(IndexError):
        game.pop()


def test_errors_share_a_base():
    for error in (IllegalMoveError, InvalidPositionError, chesslang.DiceError):
        assert issubclass(error, chesslang.ChessLangError)
        assert issubclass(error, ValueError)
    assert issubclass(RuleError, chesslang.ChessLangError)


def test_what_the_game_hands_out_does_not_follow_it(game):
    moves, stack = game.legal_moves, game.move_stack
    game.push("e4")
    assert (len(moves), "e2e4" in moves, "e7e5" in moves, stack) == (20, True, False, [])


def test_moves_are_values():
    move = play("", fen="7k/P7/8/8/8/8/8/K7 w").parse_move("a8=N")
    assert (move.from_square, move.to_square) == (chess.A7, chess.A8)
    assert (move.promotion, move.drop, move.uci()) == ("Knight", None, "a7a8n")
    assert {move: 1}[pickle.loads(pickle.dumps(move))] == 1
    with pytest.raises(AttributeError):
        move.promotion = "Queen"


def test_pieces():
    game = play(COUNTING)
    knight = game.piece_at("g1")
    assert isinstance(knight, build(COUNTING).Knight)
    assert knight is game.piece_at(chess.G1)
    assert (knight.type, knight.owner, knight.pos) == ("Knight", "White", chess.G1)
    assert (knight.value, knight.traits, knight.state) == (3, {"swift"}, {"hp": 3})
    assert [each.pos for each in game.pieces(owner="Black", type="Knight")] == [chess.B8, chess.G8]
    assert (len(game.pieces()), len(game.pieces(owner=chesslang.WHITE))) == (32, 16)


@pytest.mark.parametrize("square", ["i1", "a9", "", -1, 64])
def test_a_square_off_the_board(game, square):
    with pytest.raises(ValueError, match="no square"):
        game.piece_at(square)


def test_state_is_read_only():
    game = play(COUNTING)
    for state in (game.state, game.piece_at("g1").state):
        with pytest.raises(TypeError):
            state["hp"] = 0


def test_starting_state_belongs_to_one_game():
    game = play(COUNTING, state={"game": {"clock": 1}, "g1": {"hp": 2}})
    assert game.state == {"clock": 1}
    assert [game.piece_at(square).state["hp"] for square in ("g1", "b1")] == [2, 3]
    assert (play(COUNTING).state, play(COUNTING).piece_at("g1").state) == ({"clock": 40}, {"hp": 3})


@pytest.mark.parametrize(
    "state", [{"e4": {"hp": 1}}, {"z9": {"hp": 1}}, {"game": {"clock": object()}}]
)
def test_impossible_starting_state(state):
    with pytest.raises(InvalidPositionError):
        play(COUNTING, state=state)


@pytest.mark.parametrize(
    "fen",
    [
        "",
        "4k3/8/8/8/8/8/4K3 w",
        "4k4/8/8/8/8/8/8/4K3 w",
        "4k3/8/8/8/8/8/8/4KZ2 w",
        "4k3/8/8/8/8/8/8/4K3 x",
        "4k3/8/8/8/8/8/8/4K3 w - e9 0 1",
        "4k3/8/8/8/8/8/8/4K3 w - - many 1",
        "4k3/8/8/8/8/8/8/4K3 w - - 0 1 more",
        "4k3/8/8/8/8/8/8/K3R3 w",
        "4k3/8/8/8/8/8/8/8 w",
    ],
)
def test_impossible_fen(fen):
    with pytest.raises(InvalidPositionError):
        load("chess").Game(fen)


def test_san_tells_pieces_apart():
    game = play("", fen="8/7k/8/8/8/Q7/8/Q1Q3K1 w")
    assert [game.san(f"{origin}b2") for origin in ("a1", "a3", "c1")] == ["Qa1b2", "Q3b2", "Qcb2"]
    with pytest.raises(IllegalMoveError, match="ambiguous"):
        game.push("Qb2")


@pytest.mark.parametrize(
    ("name", "fen", "uci", "san"),
    [
        ("chess", "7k/8/8/8/8/3B4/8/1Q1B2K1 w", "d1c2", "B1c2"),
        ("shogi", "4k4/9/9/9/9/9/9/5G3/4KGS2[] w", "f1g2", "G1g2"),
    ],
)
def test_san_that_would_be_uci_in_lower_case_is_read_as_san(name, fen, uci, san):
    game = load(name).Game(fen)
    assert game.san(uci) == san
    assert game.parse_move(san).uci() == uci
    assert game.parse_move(san.lower()).uci() == game.parse_move(san.upper()).uci() == san.lower()


def test_san_for_a_piece_that_cannot_go_there_does_not_move_another():
    with pytest.raises(IllegalMoveError, match="no White Bishop can move to c3"):
        play("", "B1c3")


def test_a_pawn_that_checks_is_not_taken_for_one_that_promotes():
    source = """
        piece Pawn {
          move: step(forward) | leap(0, 2)
          capture: step(forward-diagonal)
          promote: [Pawn, Tokin] where target on rank 7
        }
        piece Tokin { move: step(any); symbol: "+P" }
    """
    game = play(source, fen="3k4/8/4P3/4P3/8/8/8/4K3 w")
    assert {"e6e7", "e6e7+"} <= set(ucis(game))
    assert game.san("e6e7") == "Pe6e7+"
    assert [game.parse_move(game.san(move)) for move in game.legal_moves] == game.legal_moves


def test_san_marks_any_move_that_decides_the_game():
    assert play("victory:\n  ride: Knight on rank 3").san("g1f3") == "Nf3#"


@pytest.mark.parametrize(
    "duplicate",
    [lambda game: game.copy(), copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_a_copy_has_the_same_past_and_its_own_future(duplicate):
    game = play(COUNTING, "Nf3 e5", seed=3, state={"g1": {"hp": 1}})
    twin, before = duplicate(game), snapshot(game)
    assert (type(twin), snapshot(twin), twin.seed) == (type(game), before, 3)
    twin.push("Nxe5")
    assert snapshot(game) == before
    game.push("Nxe5")
    assert snapshot(twin) == snapshot(game)
    assert [twin.pop().uci() for _ in range(3)] == ["f3e5", "e7e5", "g1f3"]
    assert twin.state == {"clock": 40}


def test_a_copy_in_the_middle_of_a_question():
    game = play('trigger t { optional: true; description: "?"; do: draw }', "e4").copy()
    assert (game.pending.trigger, ucis(game)) == ("t", ["no", "yes"])


FAILING = """state: { zero: 0 }

trigger divide {
  when: target == e4
  do: {
    set game.state.long_enough_to_be_wrapped = game.state.zero + game.state.zero * piece.value + piece.value
    set game.state.zero = 1 / game.state.zero
  }
}

victory:
  ratio: turn_number == 3 and 1 / game.state.zero > 0
"""


@pytest.fixture(params=["written", "in memory"])
def failing(request, tmp_path, monkeypatch):
    source = tmp_path / "failing.cl"
    source.write_text(FAILING)
    if request.param == "in memory":
        yield chesslangc.load(source)
        return
    source.with_suffix(".py").write_text(chesslangc.compile_source(FAILING, str(source)))
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("failing")
    del sys.modules["failing"]


def test_a_rule_error_cites_the_source_line(failing):
    game = pickle.loads(pickle.dumps(failing.Game()))
    with pytest.raises(RuleError, match=r"failing\.cl:7: .*zero"):
        game.push("e4")
    assert (game.fen(), game.state, game.move_stack) == (chess.STARTING_FEN, {"zero": 0}, [])
    game.push("d4")
    game.push("d5")
    with pytest.raises(RuleError, match=r"failing\.cl:12: "):
        game.outcome()


def test_a_failure_inside_perft_changes_nothing(failing):
    game = failing.Game()
    before = snapshot(game)
    with pytest.raises(RuleError):
        game.perft(3)
    assert snapshot(game) == before
