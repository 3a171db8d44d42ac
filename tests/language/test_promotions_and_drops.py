"""Demotion, promotion in place, dropping either side up, an endless hand, gates and walls."""

import pytest

from chesslang import IllegalMoveError
from tests.language.blocks import holds
from tests.support import diagnostics, play, ucis

TURNING = """
    piece Sleeper { move: step(forward); promote: [Waker]; drop_as: [Waker]; symbol: "S" }
    piece Waker {
      move: slide(orthogonal)
      demote: where target.file == origin.file
      must_promote: target.file == origin.file
      drop: where not (target on own rank 8)
      symbol: "+S"
    }
    trigger pocket { on: capture; do: create captured.base_type at hand }
    setup:
      fen: "4k3/8/8/8/8/8/+S7/4K3[Ss] w"
    test "a piece turns back" {
      legal: ["a2a7-", a2b2]
      illegal: [a2a7]
      play: ["a2a8-"]
      expect: piece_at(a8).type == Sleeper
    }
    test "either side up, each by its own rule" {
      legal: ["S@a8", "+S@a7"]
      illegal: ["+S@a8"]
      play: ["+S@e7"]
      expect: count(White.hand) == 0 and Black.in_check
      play: [Kxe7]
      expect: count(Sleeper in Black.hand) == 2
    }
"""


def test_demotion_and_dropping_either_side_up():
    holds(TURNING)


def test_a_demoted_piece_is_written_plainly():
    game = play(TURNING)
    assert game.san("a2a3-") == "+Sa3=S"
    game.push("+Sa3=S")
    assert game.fen() == "4k3/8/8/8/8/S7/8/4K3[Ss] b - - 1 1"


IN_PLACE = """
    extend piece Pawn {
      promote: [Knight] where target == origin and origin on own rank 5
      promote_in_place: true
    }
    test "only where a line allows it" {
      given: "4k3/8/8/P7/1P6/8/8/4K3 w - - 0 1"
      legal: [a5a5n, a5a6]
      illegal: [b4b4n, a5a5]
      play: [a5a5n]
      expect: piece_at(a5).type == Knight and Black.to_move
    }
    test "it answers no check" { given: "4r1k1/8/8/P7/8/8/8/4K3 w - - 0 1"; illegal: [a5a5n] }
"""


def test_promotion_in_place():
    holds(IN_PLACE)
    game = play(IN_PLACE, fen="8/1k6/8/P7/8/8/8/4K3 w - - 0 1")
    assert (game.san("a5a5n"), game.is_capture("a5a5n")) == ("a5=N+", False)
    assert game.parse_move("a5=N").uci() == "a5a5n"


ENDLESS = """
    piece Stone { move: none; supply: endless; drop: where target on rank 4; symbol: "S" }
    test "it never runs out" { play: ["S@a4", "S@b4", "S@c4", "S@d4"]; legal: ["S@e4"] }
"""


def test_an_endless_supply():
    holds(ENDLESS)
    fen = play(ENDLESS, "S@a4").fen()
    assert fen == "rnbqkbnr/pppppppp/8/8/S7/8/PPPPPPPP/RNBQKBNR b KQkq - 1 1"
    assert play(ENDLESS, fen=fen.replace(" b", "[SS] b")).fen() == fen


GATES = """
    setup:
      fen: "4k3/8/8/8/8/8/8/1N2K2R[Q] w"
    extend piece Queen { drop: false }
    action gate {
      timing: with
      optional: true
      choose: recruit in hand
      choose: spot in squares where empty and (square == origin or square == partner.startPos)
      do: { remove recruit from hand; create recruit at spot }
    }
"""


@pytest.mark.parametrize(
    ("uci", "san", "rank"),
    [("b1c3q", "Nc3/Q", "1Q2K2R"), ("e1g1q", "O-O/Q+", "1N2QRK1"), ("h1e1q", "O-O/Qh1", "1N3RKQ")],
)
def test_a_gate_is_spelled_by_its_letter(uci, san, rank):
    game = play(GATES)
    assert uci in ucis(game) and game.san(uci) == san
    assert game.parse_move(san).uci() == uci
    game.push(uci)
    assert game.board_fen().endswith(rank)


def test_a_gate_may_name_the_royals_square():
    assert play(GATES).parse_move("O-O/Qe1").uci() == "e1g1q"


def test_a_pass_and_a_lone_wall_are_read_as_a_piece_that_stands_still():
    source = """
        turn:
          pass: turn_number == 1
        effect wall { blocks: all; symbol: "*" }
        action build { choose: spot in squares where empty; do: mark spot with wall }
    """
    game = play(source)
    assert [game.parse_move(each).uci() for each in ("e1e1", "a1a1,a1h3")] == ["pass", "build:h3"]
    assert game.parse_move("e2e4,e4a1").uci() == "e2e4"
    for text in ("e8e8", "e4e4", "a1a1,a1h2", "e2e4,e4a3"):
        with pytest.raises(IllegalMoveError):
            game.parse_move(text)
    with pytest.raises(IllegalMoveError):
        play(source, "e1e1 e8e8")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("demote: true", "a Rook has nothing to turn back into"),
        ("promote_in_place: true", "'promote_in_place' needs a 'promote:' line to say into what"),
        ("drop_as: [Queen]", "nothing ever comes into a hand in this game"),
        ("supply: endles", "unknown supply 'endles'"),
    ],
)
def test_mistakes(line, message):
    assert [each.message for each in diagnostics(f"extend piece Rook {{ {line} }}")] == [message]
