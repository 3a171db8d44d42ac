"""An illegal move is refused with its reason, in UCI and in SAN alike."""

import pytest

from chesslang import IllegalMoveError, RuleError
from tests.support import play, snapshot

WALLS = """
effect wall { blocks: all }
trigger build { on: game_start; do: mark [e3, f3, f1] with wall }
"""
RULES = """
rules:
  must:
    take: capture
  forbid:
    rim: piece.type == Knight and target on file a
"""
SHY = "piece Knight { move: leap(2, 1) where target.file > 3 }"
CANNON = "piece Rook { move: hop(orthogonal); traits: [] }"
HOLY = "piece Queen { move: slide(any); traits: [immune] }"
GAZER = "piece Queen { move: slide(any); traits: [gaze] }"
TIRED = "piece Knight { move: leap(2, 1); state: { cooldown: 1 } }"
ASKS = "trigger peace { optional: true; do: draw }"
HANDS = 'extends: "crazyhouse"'
PROMOTING = "6k1/P7/8/8/8/8/8/4K3 w - - 0 1"
CASTLING = "5rk1/8/8/8/8/8/8/R3K2R w K - 0 1"
QUEEN_NEAR = "6k1/8/8/8/8/2q5/8/1N4K1 w - - 0 1"


@pytest.mark.parametrize(
    ("source", "start", "spellings", "reason"),
    [
        ("", "", "e3e4", "there is no piece on e3"),
        ("", "", "e7e5", "it is White's turn, and the Pawn on e7 is Black's"),
        ("", "", "g1g3", "the Knight on g1 cannot move to g3"),
        ("", "", "Nf6", "no White Knight can move to f6"),
        ("", "", "nf3", "no White Pawn can move to f3; a piece's letter is a capital"),
        ("", "", "Zf3", "no piece has the letter Z"),
        ("", "", "i2i4", "the board has no square i2"),
        ("", "", "hello", "it is neither UCI (such as e2e4) nor SAN (such as Nf3)"),
        ("", "", "d1h5 Qh5", "the Pawn on e2 is in the way"),
        ("", "", "b1d2 Nd2", "the Pawn on d2 is White's own"),
        ("", "", "e2d3 exd3", "there is nothing to capture on d3"),
        ("", "", "Nxf3", "there is nothing to capture on f3"),
        ("", "", "e1g1 O-O", "the Bishop on f1 is in the way"),
        ("", "", "N@e4", "this game has no pieces in hand"),
        ("", "", "yes @e4", "no decision is pending"),
        ("", "", "pass", "the rules allow no pass here"),
        ("", "e4 e5", "e4e5 e5", "the Pawn on e5 is in the way"),
        ("", "e4 f5 Qh5", "a7a6 a6", "it would leave the King on e8 in check"),
        ("", "f3 e5 g4 Qh4", "a2a3 a3", "the game is over (0-1, checkmate)"),
        ("", PROMOTING, "Qd4", "White has no Queen"),
        ("", PROMOTING, "a7a8 a8", "it must say what to promote to: a7a8q, a7a8r, a7a8b, a7a8n"),
        ("", PROMOTING, "a8=K", "cannot promote to 'K' there; play a7a8q, a7a8r, a7a8b, a7a8n"),
        ("", CASTLING, "e1g1 O-O", "White may not castle out of or through check"),
        ("", CASTLING, "e1c1 O-O-O", "White has no right to castle that way"),
        ("rules:\n  castling: false", "", "O-O", "this game has no castling"),
        (WALLS, "", "e2e4 e4", "e3 is blocked by White's wall"),
        (WALLS, "", "g1f3 Nf3", "f3 is blocked by White's wall"),
        (WALLS, "6k1/8/8/8/8/8/8/4K2R w K - 0 1", "O-O", "f1 is blocked by White's wall"),
        (RULES, "", "b1a3 Na3", "the rule 'rim' forbids it (variant.cl:6)"),
        (RULES, "e4 d5", "a2a3 a3", "the rule 'take' (variant.cl:4) demands a move such as e4d5"),
        (SHY, "", "b1c3 Nc3", "a condition in the Knight's rules keeps it from c3"),
        (
            CANNON,
            CASTLING.replace("w K", "w -"),
            "a1a4 Ra4",
            "a hop needs exactly one piece to jump over",
        ),
        ("", "e3 a6", "e3e5 e5", "a condition in the Pawn's rules keeps it from e5"),
        (
            "piece Knight { move: leap(2, 1) where count(Queen) > 1 }",
            "",
            "b1c3 Nc3",
            "a condition in the Knight's rules keeps it from c3",
        ),
        (HOLY, QUEEN_NEAR, "b1c3 Nxc3", "the Queen on c3 is immune"),
        (GAZER, QUEEN_NEAR.replace("2q5", "1q6"), "b1d2 Nd2", "is held by an enemy's gaze"),
        (TIRED, "", "g1f3 Nf3", "the Knight on g1 is held by its cooldown"),
        (ASKS, "e4", "e7e5 e5", "the decision 'peace' is pending; answer yes, no"),
        (HANDS, "e4 d5 exd5 Qxd5", "N@e4", "White has no Knight in hand"),
        (HANDS, "e4 d5 exd5 Qxd5", "P@d5", "the Queen on d5 is in the way"),
        (HANDS, "e4 d5 exd5 Qxd5", "P@d8 @d8", "the Pawn's 'drop' rule does not allow d8"),
        ('extends: "atomic"', "4k3/8/8/8/8/8/4p3/4K3 w", "Kxe2", "remove White's last King"),
    ],
)
def test_the_reason_is_given(source, start, spellings, reason):
    game = play(source, fen=start) if "/" in start else play(source, start)
    before = snapshot(game)
    for text in spellings.split():
        with pytest.raises(IllegalMoveError) as caught:
            game.push(text)
        assert str(caught.value).startswith(f"'{text}' is not legal: ")
        assert str(caught.value).endswith(reason)
    assert snapshot(game) == before


def test_an_ambiguous_move_lists_the_choices():
    with pytest.raises(IllegalMoveError, match="could be Nbd2 or Nfd2"):
        play("", "Nd2", "6k1/8/8/8/8/5N2/8/1N2K3 w - - 0 1")


def test_the_refused_text_is_shown_briefly_and_harmlessly():
    with pytest.raises(IllegalMoveError) as caught:
        play("").push("\x1b[2J" * 1000)
    assert str(caught.value).isprintable() and len(str(caught.value)) < 200


def test_a_rule_that_fails_in_play_gives_its_line():
    game = play("trigger share {\n  on: move\n  do: set game.state.x = 1 / game.state.x\n}")
    with pytest.raises(RuleError, match=r"^variant\.cl:3: division by zero$"):
        game.push("e4")
    assert game.move_stack == []
