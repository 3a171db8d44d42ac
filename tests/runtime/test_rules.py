"""The `rules` section: check, castling, en passant, `must` and `forbid`."""

import pytest

from chesslang import IllegalMoveError
from tests.support import play, reach, ucis

CORNERS = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PASSING = "e4 a6 e5 d5"
SHUFFLE = "Nf3 Nf6 Ng1 Ng8 " * 2


def rules(*lines):
    return "rules:\n" + "".join(f"  {line}\n" for line in lines)


def castlings(game):
    return sorted(move.uci() for move in game.legal_moves if game.san(move).startswith("O-O"))


def test_castling_off():
    assert castlings(play(rules("castling: false"), fen=CORNERS.replace("KQkq", "-"))) == []


@pytest.mark.parametrize("line", ["en_passant: false", "enPassant: false"])
def test_en_passant_off(line):
    assert reach(play(rules(line), PASSING), "e5") == "e6"


@pytest.mark.parametrize(("rank", "reached"), [(6, "d6 e6"), (5, "e6")])
def test_en_passant_with_a_condition(rank, reached):
    assert reach(play(rules(f"en_passant: target on own rank {rank}"), PASSING), "e5") == reached


def test_en_passant_needs_the_trait_on_both_pieces():
    source = """
        piece Imp { move: step(forward, 2) where clear; capture: step(any); symbol: "I" }
        piece Elf { move: step(any, 2); capture: step(any); traits: [en_passant]; symbol: "E" }
    """
    assert "d4e3" not in ucis(play(source, "e2e4", "7k/8/8/8/3p4/8/4I3/K7 w"))
    assert "d4e3" not in ucis(play(source, "e2e4", "7k/8/8/8/3i4/8/4P3/K7 w"))
    game = play(source, "e2e4 d4e3", "7k/8/8/8/3p4/8/4E3/K7 w")
    assert game.board_fen() == "7k/8/8/8/8/4p3/8/K7"


@pytest.mark.parametrize("line", ["threefold_repetition: false", "threefoldRepetition: false"])
def test_repetition_off(line):
    assert play(rules(line), SHUFFLE).outcome() is None


@pytest.mark.parametrize("line", ["fifty_move_rule: false", "fiftyMoveRule: false"])
def test_fifty_moves_off(line):
    assert play(rules(line), fen=CORNERS.replace("0 1", "100 80")).outcome() is None


@pytest.mark.parametrize(
    "lines",
    [
        ("check:", "  can_ignore: true"),
        ("check:", "  must_escape: false"),
        ("check_detection: false",),
        ("checkDetection: false",),
    ],
)
def test_a_king_left_in_check_can_be_captured(lines):
    game = play(rules(*lines), "e4 f6 Qh5")
    assert game.is_check() == (len(lines) == 2)
    game.push("a6")
    game.push("Qxe8")
    assert game.outcome() == ("White", "royal_captured")


def test_cannot_give_check():
    game = play(rules("check:", "  cannot_give: true"), fen="4k3/8/8/8/8/8/4B3/R3R2K w")
    assert (reach(game, "e2"), "a1a8" in ucis(game), "a1a7" in ucis(game)) == ("", False, True)


def test_with_several_royals_each_must_be_safe():
    fen = "r6k/8/8/8/8/8/8/K3K3 w"
    assert ucis(play("setup:\n  fen: '" + fen + "'")) == ["a1b1", "a1b2"]


def test_only_the_last_royal_must_be_safe():
    source = rules("check:", "  royals: last") + "setup:\n  fen: 'r6k/8/8/8/8/8/8/K3K3 w'"
    game = play(source, "e1d1 a8a1")
    assert (game.outcome(), game.is_check()) == (None, True)
    assert ucis(game) == ["d1c2", "d1d2", "d1e2"]


@pytest.mark.parametrize(
    ("fen", "allowed"),
    [
        (CORNERS, "e1c1 e1g1"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q - 0 1", "e1c1"),
        ("4k3/8/8/8/8/8/8/RN2K2R w KQ - 0 1", "e1g1"),
        ("1r2k3/8/8/8/8/8/8/R3K2R w KQ - 0 1", "e1c1 e1g1"),
        ("2r1kr2/8/8/8/8/8/8/R3K2R w KQ - 0 1", ""),
        ("4r1k1/8/8/8/8/8/8/R3K2R w KQ - 0 1", ""),
    ],
)
@pytest.mark.parametrize("source", ["", "trigger t { when: distance > 8; do: remove piece }"])
def test_castling(source, fen, allowed):
    assert castlings(play(source, fen=fen)) == allowed.split()


def test_castling_with_any_partner_three_files_away():
    source = """
        piece Tower { move: step(any); traits: [castle]; symbol: "T" }
        setup:
          White: { d1: King, b1: Tower, h1: Tower }
          Black: { d8: King }
    """
    assert castlings(play(source)) == ["d1f1"]
    assert play(source, "d1f1").board_fen() == "3k4/8/8/8/8/8/8/1T2TK2"


def test_a_created_rook_never_castles():
    source = "trigger t { when: turn_number == 1; do: { remove piece_at(h1); create Rook at h1 } }"
    assert "e1g1" not in ucis(play(source, "Ra2 Ra7", CORNERS))


def test_a_partner_that_changes_sides_does_not_castle():
    source = "trigger t { when: turn_number == 1; do: set piece_at(h8).owner = White }"
    assert play(source, "Ra2", CORNERS).fen().split()[2] == "Kq"


def test_castling_to_given_squares():
    source = """
        board:
          size: 10x8
        setup:
          fen: "r4k3r/10/10/10/10/10/10/R4K3R w KQkq"
        rules:
          castling:
            to: [c1, i1]
            with: [a1, j1]
    """
    assert castlings(play(source)) == ["f1c1", "f1i1"]
    assert play(source, "f1i1 f8c8").board_fen() == "2kr5r/10/10/10/10/10/10/R6RK1"


def test_a_shuffle_is_drawn_from_the_seed():
    source = "setup:\n  shuffle: chess960"
    ranks = [play(source, seed=seed).board_fen().split("/") for seed in [*range(12), 0]]
    assert ranks[0] == ranks[-1]
    assert len({rank[0] for rank in ranks}) > 8
    for black, *_, white in ranks:
        assert (white.lower(), sorted(white)) == (black, sorted("RNBQKBNR"))
        assert white.index("R") < white.index("K") < white.rindex("R")
        assert (white.index("B") + white.rindex("B")) % 2 == 1


def test_a_shuffled_game_castles_by_taking_the_partner():
    game = play("setup:\n  shuffle: chess960", fen="4k3/8/8/8/8/8/8/RK5R w KQ - 0 1")
    assert castlings(game) == ["b1a1", "b1h1"]
    game.push("b1a1")
    assert game.board_fen() == "4k3/8/8/8/8/8/8/2KR3R"


@pytest.mark.parametrize(
    ("first_ranks", "claimed", "kept"),
    [("8/4K3", "K", "-"), ("8/3K3R", "K", "-"), ("8/1R2K2R", "KQ", "K"), ("4K2R/8", "K", "-")],
)
def test_a_castling_right_is_dropped_unless_its_pieces_are_at_home(first_ranks, claimed, kept):
    game = play("", fen=f"4k3/8/8/8/8/8/{first_ranks} w {claimed} - 0 1")
    assert game.fen().split()[2] == kept
    assert sum(map(game.is_castling, game.legal_moves)) == len(kept.strip("-"))


def test_must_applies_only_if_a_legal_move_matches():
    source = rules("must:", "  take: capture")
    assert len(play(source).legal_moves) == 20
    assert ucis(play(source, "e4 d5")) == ["e4d5"]
    assert "e1d1" in ucis(play(source, fen="4r2k/8/8/8/8/3p4/4B3/4K3 w"))


def test_en_passant_counts_as_a_capture():
    assert ucis(play(rules("must:", "  take: capture"), "e2e4", "7k/8/8/8/3p4/8/4P3/K7 w")) == [
        "d4e3"
    ]


def test_several_musts_narrow_in_order():
    source = rules("must:", "  ride: piece.type == Knight", "  east: target.file >= 4")
    assert ucis(play(source)) == ["g1f3", "g1h3"]


def test_forbid_sees_the_position_after_the_move():
    source = rules("forbid:", "  generals: facing(King, opponent.King)")
    game = play(source, fen="4k3/8/8/8/8/8/4N3/4K3 w")
    assert reach(game, "e2") == ""
    with pytest.raises(IllegalMoveError, match="generals"):
        game.push("Nc3")


def test_forbid_may_ask_about_mate():
    game = play(rules("forbid:", "  mercy: opponent.checkmated"), "f3 e5 g4")
    assert reach(game, "d8") == "e7 f6 g5"


def test_a_forbidden_capture_still_gives_check():
    source = rules("forbid:", "  peace: capture")
    assert play(source, "e4 f6 Qh5").is_check()


def test_forbid_can_leave_a_side_stalemated():
    assert play(rules("forbid:", "  rest: player == Black"), "e4").outcome().reason == "stalemate"


def test_progress_says_which_moves_reset_the_clock():
    source = rules("progress: piece.type == Knight")
    clocks = [play(source, moves).fen().split()[4] for moves in ("e4 d5 exd5", "e4 d5 Nf3")]
    assert clocks == ["3", "0"]


def test_must_sees_the_type_that_set_out():
    game = play(rules("must:", "  march: piece.type == Pawn"), fen="8/P7/7k/8/8/8/8/K7 w")
    assert reach(game, "a1") == ""
    assert len(game.legal_moves) == 4


def test_where_check_can_be_ignored_castling_ignores_it():
    game = play(rules("check:", "  canIgnore: true"), fen="4rrk1/8/8/8/8/8/8/R3K2R w KQ - 0 1")
    assert castlings(game) == ["e1c1", "e1g1"]


def test_castling_that_a_plain_move_would_spell_takes_the_partner():
    source = 'piece King { move: slide(any, 2); traits: [royal, castle]; symbol: "K" }'
    assert castlings(play(source, fen=CORNERS)) == ["e1a1", "e1h1"]
    assert play(source, "e1g1", CORNERS).board_fen().endswith("R5KR")
