"""Promotion, hands and drops."""

import pytest

from tests.support import assert_paths_agree, build, occupant, play, ucis

FOOTMAN = """
    board:
      zones:
        camp: [a7-h8]
    piece Footman {
      move: step(forward) | step(backward)
      promote: [Captain] where origin in own zone.camp or target in own zone.camp
      must_promote: target on own rank 8
      drop: where count(Footman, target.file) == 0
      symbol: "F"
    }
    piece Captain { move: step(any); symbol: "+F" }
    trigger pocket { on: capture; do: create captured.base_type at hand }
"""


def moves_from(game, square):
    return " ".join(uci[2:] for uci in ucis(game) if uci.startswith(square))


@pytest.mark.parametrize(
    ("rule", "rank_7", "rank_6"),
    [
        ("promotion: false", "a8", "b7"),
        ("promotion:\n    pieces: [Rook, Knight]", "a8n a8r", "b7"),
        ("promotion:\n    pieces: [Rook]\n    rank: 7", "a8r", "b7r"),
    ],
)
def test_the_promotion_rule(rule, rank_7, rank_6):
    game = play(f"rules:\n  {rule}", fen="8/P7/1P5k/8/8/8/8/7K w")
    assert (moves_from(game, "a7"), moves_from(game, "b6")) == (rank_7, rank_6)


def test_the_promotion_rank_is_counted_from_the_owners_side():
    game = play("rules:\n  promotion:\n    rank: 6", fen="7k/8/8/8/p7/8/8/7K b")
    assert moves_from(game, "a4") == "a3b a3n a3q a3r"


@pytest.mark.parametrize(
    ("fen", "square", "moves"),
    [
        ("7k/8/8/F7/8/8/8/7K w", "a5", "a4 a6"),
        ("7k/8/F7/8/8/8/8/7K w", "a6", "a5 a7 a7+"),
        ("7k/F7/8/8/8/8/8/7K w", "a7", "a6 a6+ a8+"),
        ("7k/8/8/8/8/8/f7/7K b", "a2", "a1+ a3 a3+"),
    ],
)
def test_promote_is_optional_until_must_promote(fen, square, moves):
    assert moves_from(play(FOOTMAN, fen=fen), square) == moves


def test_promote_lines_add_up_and_into_is_the_candidate():
    source = """
        piece Imp {
          move: step(forward)
          promote: [Rook, Queen] where count(pieces where type == into) == 0
          promote: [Knight]
          symbol: "I"
        }
    """
    assert moves_from(play(source, fen="6k1/8/8/8/8/I7/8/Q5K1 w"), "a3") == "a4 a4n a4r"


def test_a_promoted_piece_goes_to_hand_as_what_it_was():
    game = play(FOOTMAN, "a7a8+", "1k6/F7/8/8/8/8/8/7K w")
    assert game.board_fen() == "+Fk6/8/8/8/8/8/8/7K"
    game.push("b8a8")
    assert (game.hand("Black"), game.hand("White")) == ({"Footman": 1}, {})


def test_a_fen_remembers_promotions():
    game = play(FOOTMAN, "a7a8q", "8/Pk6/8/8/8/8/8/6K1 w")
    assert game.fen() == "Q~7/1k6/8/8/8/8/8/6K1[] b - - 0 1"
    assert play(FOOTMAN, "b7a8", game.fen()).hand("Black") == {"Pawn": 1}


def test_a_drop_condition():
    game = play(FOOTMAN, fen="7k/f7/8/8/8/8/1FFFFFFF/7K[F] w")
    assert [uci for uci in ucis(game) if "@" in uci] == [f"F@a{rank}" for rank in "1234568"]


def test_a_hand_in_the_setup_drops_on_any_empty_square():
    source = "setup:\n  hand:\n    White: [Knight, Knight]"
    assert len(play(source).legal_moves) == 20 + 32
    game = play(source, "N@e4")
    assert (occupant(game, "e4"), game.hand("White")) == ("White Knight", {"Knight": 1})
    assert len(game.legal_moves) == 20
    move = game.pop()
    assert (move.from_square, move.to_square, move.drop) == (None, 28, "Knight")
    assert game.hand("White") == {"Knight": 2}


def test_in_check_a_drop_must_block():
    game = play(FOOTMAN, fen="7k/8/8/8/8/8/6PP/4r2K[N] w")
    assert ucis(game) == ["N@f1", "N@g1"]


def test_a_dropped_rook_never_castles():
    assert "e1g1" not in ucis(play(FOOTMAN, "R@h1 a8b8", "k7/8/8/8/8/8/8/4K3[R] w - - 0 1"))


def test_a_drop_is_a_move_with_no_origin():
    source = FOOTMAN + "    trigger t { do: set game.state.seen = [piece.type, origin, target] }"
    assert play(source, "N@e4", "k7/8/8/8/8/8/8/4K3[N] w").state["seen"] == ("Knight", None, "e4")


def test_forbidding_mate_by_a_drop():
    source = f"""{FOOTMAN}
    rules:
      forbid:
        drop_mate: drop and piece.type == Pawn and opponent.checkmated
    """
    moves = ucis(play(source, fen="kb6/p7/2K5/8/8/8/8/8[PB] w"))
    assert ("P@b7" in moves, "B@b7" in moves, "P@b6" in moves) == (False, True, True)


def test_both_paths_agree():
    fen = "r3k2r/2f2ppp/8/1F6/6f1/8/PPP2F2/R3K2R[FNfb] w KQkq - 0 1"
    assert_paths_agree(build(FOOTMAN), seed=4, plies=60, fen=fen)


def test_a_guarded_pawn_with_several_ways_to_move_promotes_by_each():
    rules = """
        extend piece Pawn { move: offset(1, 2) }
        extend piece Pawn { all: where last_move.piece.type != piece.type }
    """
    game = play(rules, fen="7k/P7/2P5/8/8/8/8/K7 w - - 0 1")
    assert {uci for uci in ucis(game) if uci.endswith("q")} == {"a7a8q", "c6d8q"}
