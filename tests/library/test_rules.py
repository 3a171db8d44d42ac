"""The games that have no oracle, tested from their rules, and the shuffle of Chess960."""

import random

import chess
import pyffish
import pytest

from chesslang import IllegalMoveError
from tests.library.lockstep import steered_move
from tests.support import load, ucis


def played(name, moves="", fen=None, **options):
    game = load(name).Game(fen, **options)
    for move in moves.split():
        game.push(move)
    return game


def turns(name, moves):
    """The initial of the side that makes each move, and of the side to move after them."""
    game, sides = played(name), "W"
    for move in moves.split():
        game.push(move)
        sides += game.turn[0]
    return sides


def ending(game):
    return game.outcome().winner, game.outcome().reason


def test_the_duck_goes_to_any_other_empty_square():
    game = played("duck", "e2e4")
    assert (game.turn, game.pending.trigger, len(ucis(game))) == ("White", "waddle", 32)
    game = played("duck", "e2e4 @e6 d7d5")
    assert len(ucis(game)) == 31 and "@e6" not in ucis(game)
    game.push("@a3")
    assert not game.effects_at("e6") and game.effects_at("a3")


def test_the_duck_stops_sliders_and_castling_but_not_a_leap():
    fen = "4k3/8/8/8/8/8/8/1N2K2R b K - 0 1"
    assert {"h1f1", "h1g1", "e1g1"}.isdisjoint(ucis(played("duck", "e8d8 @g1", fen)))
    assert "b1c3" in ucis(played("duck", "e8d8 @b2", fen))
    assert "b1c3" not in ucis(played("duck", "e8d8 @c3", fen))


def test_duck_chess_has_no_check_and_ends_when_a_king_is_taken():
    game = played("duck", "e1g1 @a4", "4k1r1/8/8/8/8/8/8/4K2R w K - 0 1")
    game.push("g8g1")
    assert ending(game) == ("Black", "royal_captured") and not game.pending


def test_the_side_that_the_duck_leaves_no_move_wins():
    fen = "BBBBBBBK/PPPPPPP1/8/8/8/8/8/k7 b - - 0 1"
    assert played("duck", "a1a2 @h6", fen).outcome() is None
    assert ending(played("duck", "a1a2 @h7", fen)) == ("White", "stalemate")


def test_duck_chess_has_the_moves_of_fairy_stockfish():
    """There a move and the duck's square are one move, as in `e2e4,e4e6`."""
    game, rng, fen = played("duck"), random.Random(1), pyffish.start_fen("duck")
    for _ in range(40):
        whole = [move.split(",") for move in pyffish.legal_moves("duck", fen, [])]
        assert ucis(game) == sorted({first for first, _ in whole})
        move = steered_move(game, rng).uci()
        game.push(move)
        if game.outcome():
            break
        ducks = {f"@{second[-2:]}": second for first, second in whole if first == move}
        assert ucis(game) == sorted(ducks)
        duck = rng.choice(ucis(game))
        game.push(duck)
        fen = pyffish.get_fen("duck", fen, [f"{move},{ducks[duck]}"])


def test_each_progressive_turn_is_a_move_longer():
    assert turns("progressive", "a3 a6 b6 b3 c3 d3 c6 d6 e6 f6") == "WBBWWWBBBBW"


def test_a_progressive_check_ends_the_turn_and_the_next_is_as_long_as_ever():
    assert turns("progressive", "e4 f6 a6 Qh5 g6 a5 a4 a3") == "WBBWBBBBW"
    assert ucis(played("progressive", "e4 f6 a6 Qh5")) == ["g7g6"]


def test_a_progressive_turn_ends_when_no_move_is_left():
    game = played("progressive", "h6h5", "k7/2Q5/7p/8/7P/8/8/K7 b - - 0 2")
    assert (game.turn, game.outcome()) == ("White", None)


def test_marseillais_has_two_moves_a_turn_but_for_the_first():
    assert turns("marseillais", "a3 a6 b6 b3 c3 c6 d6") == "WBBWWBBW"


def test_a_marseillais_check_forfeits_the_second_move():
    assert turns("marseillais", "e4 f6 a6 Qh5 g6 gxh5") == "WBBWBBW"


@pytest.mark.parametrize("name", ["marseillais", "progressive"])
def test_a_king_may_not_pass_through_check_within_a_turn(name):
    assert "e1d1" not in ucis(played(name, fen="3rk3/8/8/8/8/8/8/4K3 w - - 0 2"))


@pytest.mark.parametrize("name", ["marseillais", "progressive"])
def test_only_the_last_move_of_a_turn_can_be_taken_en_passant(name):
    fen = "4k3/3p4/8/4P3/8/8/8/4K3 b - - 0 1"
    assert "e5d6" in ucis(played(name, "e8f8 d7d5", fen))
    assert "e5d6" not in ucis(played(name, "d7d5 e8f8", fen))
    assert "e5d6" not in ucis(played(name, "e8f8 d7d5 e1e2", fen))


def test_two_moves_can_mate():
    assert ending(played("marseillais", "e4 e5 Nc6 Bc4 Qf3 a6 a5 Qxf7")) == ("White", "checkmate")


@pytest.mark.parametrize(
    ("face", "kind"), list(enumerate(["Pawn", "Knight", "Bishop", "Rook", "Queen", "King"], 1))
)
def test_the_die_names_the_piece(face, kind):
    game = played("dice", fen="4k3/8/8/8/8/8/P7/1NBQK2R w K - 0 1", rolls=[face])
    assert {game.piece_at(move.from_square).type for move in game.legal_moves} == {kind}
    assert ("e1g1" in ucis(game)) == (kind == "King")


def test_a_player_passes_when_the_die_leaves_no_move_and_only_then():
    game = played("dice", rolls=[5, 1])
    assert ucis(game) == ["pass"]
    game.push("pass")
    assert game.turn == "Black" and len(ucis(game)) == 16
    with pytest.raises(IllegalMoveError):
        game.push("pass")


def test_passing_on_and_on_is_no_draw_by_repetition():
    assert played("dice", "pass " * 12, rolls=[5] * 13).outcome() is None


def test_dice_chess_has_no_check_and_ends_when_a_king_is_taken():
    game = played("dice", "pass e2e1", "4k3/8/8/8/8/8/4r3/4K3 w - - 0 1", rolls=[1, 4])
    assert ending(game) == ("Black", "royal_captured")


@pytest.mark.parametrize("name", ["duck", "progressive", "marseillais", "dice"])
def test_a_hundred_quiet_plies_draw(name):
    game = played(name, "e1d1", "4k3/p7/8/8/8/8/P7/4K3 w - - 99 1", rolls=[6, 6])
    if game.pending:
        game.push("@h4")
    assert ending(game) == (None, "fifty_moves")


@pytest.mark.parametrize(
    ("name", "moves"),
    [
        ("duck", "Nf3 @a4 Nf6 @a5 Ng1 @a4 Ng8 @a5 " * 2 + "Nf3 @a4"),
        ("marseillais", "e4 " + "Nf6 Ng8 Nf3 Ng1 " * 2),
    ],
)
def test_a_third_occurrence_draws(name, moves):
    assert ending(played(name, moves)) == (None, "repetition")


@pytest.mark.parametrize("name", ["marseillais", "progressive"])
def test_long_turns_keep_the_draws_of_chess(name):
    assert ending(played(name, "c1b1", "k7/8/K7/8/8/8/8/2R5 w - - 0 1")) == (None, "stalemate")
    assert ending(played(name, "a1b2", "k7/8/8/8/8/8/1r6/K7 w - - 0 1")) == (None, "insufficient")


def test_chess960_draws_only_its_960_positions_and_favours_none():
    variant = load("fischerandom").Game
    boards = [chess.Board(variant(seed=seed).fen(), chess960=True) for seed in range(500)]
    numbers = {board.chess960_pos() for board in boards}
    assert None not in numbers
    assert len(numbers) > 360  # 500 even draws from 960 give 390 different ones, give or take 8
