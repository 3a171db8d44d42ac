"""Reading and writing FEN: the dialects that load, and the positions that are refused."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chesslang import InvalidPositionError
from tests.support import load, play, ucis

KINGS = "4k3/8/8/8/8/8/8/4K3"
ROOKS = "r3k2r/8/8/8/8/8/8/R3K2R"
SHOGI = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL"


@pytest.mark.parametrize(
    ("name", "fen", "written"),
    [
        ("chess", KINGS, f"{KINGS} w - - 0 1"),
        ("chess", f"  {KINGS}\tb  - -\n", f"{KINGS} b - - 0 1"),
        ("chess", f"{KINGS} w - - 7 0", f"{KINGS} w - - 7 1"),
        ("chess", f"{ROOKS} w qkQK - 0 1", f"{ROOKS} w KQkq - 0 1"),
        ("chess", f"{ROOKS} w HAh - 0 1", f"{ROOKS} w KQk - 0 1"),
        ("chess", "4k3/8/8/8/4P3/8/8/4K3 b - e3 0 1", "4k3/8/8/8/4P3/8/8/4K3 b - - 0 1"),
        ("nocastle", f"{ROOKS} w KQkq - 0 1", f"{ROOKS} w - - 0 1"),
        ("3check", f"{KINGS} w - - 0 1 +2+0", f"{KINGS} w - - 1+3 0 1"),
        ("3check", f"{KINGS} w - - 0 1", f"{KINGS} w - - 3+3 0 1"),
        ("crazyhouse", f"{KINGS}/pPNq w - - 0 1", f"{KINGS}[NPqp] w - - 0 1"),
        ("crazyhouse", f"{KINGS} w - - 0 1", f"{KINGS}[] w - - 0 1"),
        ("loop", "4k3/8/8/8/8/8/8/Q~3K3[] w", "4k3/8/8/8/8/8/8/Q3K3[] w - - 0 1"),
        ("shogi", f"{SHOGI}[-] b 0 9", f"{SHOGI}[] b - - 0 9"),
    ],
)
def test_a_dialect_is_read(name, fen, written):
    assert load(name).Game(fen).fen() == written


@pytest.mark.parametrize(
    ("name", "fen"),
    [
        ("chess", "4k3/8/8/8/3pP3/8/8/4K3 b - e3 0 1"),
        ("fischerandom", "4k3/8/8/8/8/8/8/RR2K1RR w GB - 0 1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3[QRPPbn] w - - 3 20"),
        ("5check", f"{KINGS} w - - 4+1 2 30"),
        ("horde", "4k3/8/8/8/8/8/8/P7 w - - 0 1"),
        ("chessgi", "4k3/8/8/8/8/8/8/P3K3[] w - - 0 1"),
        ("extinction", "4k3/8/8/8/8/8/8/K3K3 w - - 0 1"),
        ("shogi", "4k4/9/9/+P7+r/9/9/9/9/P3K4[GNLPSRB] w - - 0 1"),
        ("grand", "k9/10/10/10/3pP5/10/10/10/10/9K w - d7 0 1"),
    ],
)
def test_a_fen_is_written_as_it_was_read(name, fen):
    assert load(name).Game(fen).fen() == fen


@pytest.mark.parametrize(("field", "left"), [("d3e4", "c4"), ("d3c4", "e4")])
def test_the_en_passant_field_says_which_of_two_pawns_stepped(field, left):
    fen = f"4k3/8/8/8/2PpP3/8/8/4K3 b - {field} 0 1"
    game = load("berolina").Game(fen)
    assert game.fen() == fen
    game.push("d4d3")
    assert game.pieces(owner="White", type="Pawn") == [game.piece_at(left)]


def test_shredder_castling_names_the_inner_rook():
    moves = ucis(load("fischerandom").Game("4k3/8/8/8/8/8/8/4K1RR w G - 0 1"))
    assert "e1g1" in moves and "e1h1" not in moves


MALFORMED = [
    ("chess", "", "is empty"),
    ("chess", 42, "is text, not int"),
    ("chess", "4k3/8/8/8/8/8/4K3 w", "has 7 ranks, but the board has 8"),
    ("chess", f"8/{KINGS} w", "has 9 ranks"),
    ("chess", "4k3/8/8/8/8/8/7/4K3 w", "rank 2 of the FEN has 7 squares"),
    ("chess", "4k4/8/8/8/8/8/8/4K3 w", "rank 8 of the FEN has 9 squares"),
    ("capablanca", KINGS, "has 8 squares, but the board has 10 files"),
    ("chess", "4k3/8/8/8/8/8/8/?3K3 w", "has '?', which is not a piece"),
    ("chess", "4k3/8/8/8/8/8/08/4K3 w", "has '0', which is not a piece"),
    ("chess", "4k3/8/8/8/8/8/8/X3K3 w", "no piece has the letter 'X'"),
    ("chess", "4k3/8/8/8/8/8/+P7/4K3 w", "no piece has the letter '+P'"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/Q3K4 w", "no piece has the letter 'Q'"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/Q3K4 w", "no piece has the letter 'Q'"),
    ("chess", f"{KINGS} white", "must be 'w' or 'b', not 'white'"),
    ("chess", f"{KINGS} w K? - 0 1", "'K?' where the castling field should be"),
    ("chess", f"{ROOKS} w KK - 0 1", "repeats a letter"),
    ("chess", f"{KINGS} w - e 0 1", "'e' where the en passant field should be"),
    ("chess", f"{KINGS} w - j6 0 1", "j6 is off the board"),
    ("chess", f"{KINGS} w - - -1 1", "'-1' where the halfmove clock field should be"),
    ("chess", f"{KINGS} w - - 0 x", "'x' where the move number field should be"),
    ("chess", f"{KINGS} w - - 0 {'9' * 5000}", "where the move number field should be"),
    ("chess", f"{KINGS} w - - 0 1 1", "after its last field"),
    ("3check", f"{KINGS} w - - 3+3 0 1 +1+0", "counts checks twice"),
    ("crazyhouse", f"{KINGS}[P w", "has '[', which is not a piece"),
    ("crazyhouse", f"{KINGS}[2P] w", "the hand of the FEN has '2'"),
]

IMPOSSIBLE = [
    ("chess", "8/8/8/8/8/8/8/4K3 w", "Black has no King"),
    ("xiangqi", "3k5/9/9/9/9/9/9/9/9/9 w", "White has no General"),
    ("chess", "4k3/8/8/8/8/8/8/K3K3 w", "White has 2 of King, but starts with 1"),
    ("chess", "4k3/8/8/8/8/8/8/K3R3 w", "Black is in check, but it is White's turn"),
    ("chess", "8/8/8/8/8/8/4k3/4K3 b", "White is in check"),
    ("racingkings", "8/8/8/8/8/8/8/k3R2K b", "Black is in check, but no move may give check"),
    ("chess", "P3k3/8/8/8/8/8/8/4K3 w", "White's Pawn on a8 must have promoted"),
    ("chess", "4k3/8/8/8/8/8/8/p3K3 w", "Black's Pawn on a1 must have promoted"),
    ("chess", "4k3/8/8/8/8/8/8/P3K3 w", "White's Pawn on a1 cannot have gone back"),
    ("horde", "p3k3/8/8/8/8/8/8/P7 w", "Black's Pawn on a8 cannot have gone back"),
    ("crazyhouse", "4k3/8/8/8/8/8/8/P3K3[] w", "White's Pawn on a1 cannot have gone back"),
    ("shogi", "L3k4/9/9/9/9/9/9/9/4K4 w", "White's Lance on a9 must have promoted"),
    ("chess", f"{ROOKS} w X", "has 'X', which is neither a wing nor a file"),
    ("horde", f"{KINGS} w", "White has 1 of King, but starts with 0"),
    ("3check", f"{KINGS} w - - 0 1 +4+0", "4 checks given, out of 3"),
    ("chess", f"{KINGS} w - e6", "no Black piece has just stepped over it"),
    ("chess", "4k3/8/8/8/4P3/8/8/4K3 w - e3", "no Black piece has just stepped over it"),
    ("chess", "4k3/8/8/4P3/8/8/8/4K3 b - e4", "no White piece has just stepped over it"),
    ("chess", "4k3/8/8/8/4P3/8/4N3/4K3 b - e3", "no White piece has just stepped over it"),
    ("chess", "4k3/8/8/8/*7/8/8/4K3 w", "a4 is not a hole"),
    ("chess", f"{KINGS}[P] w", "this game has no hands"),
    ("crazyhouse", f"{KINGS}[K] w", "a King cannot be in hand"),
    ("crazyhouse", f"{KINGS}[Q~] w", "a Queen in hand cannot be marked"),
    ("crazyhouse", "4k3/8/8/8/8/8/P~7/4K3[] w", "nothing promotes to it"),
    ("chess", f"{KINGS} w - - 3+3 0 1", "counts checks, but this game does not"),
    ("chess", f"{KINGS} w - - 0 1 +1+0", "counts checks, but this game does not"),
    ("3check", f"{KINGS} w - - 5+5 0 1", "5 checks left, out of 3"),
    ("3check", f"{KINGS} w - - 0+0 0 1", "both sides have given their last check"),
]


@pytest.mark.parametrize(
    ("name", "fen", "cause"), MALFORMED + IMPOSSIBLE, ids=lambda x: str(x)[:50]
)
def test_a_bad_fen_is_refused_with_its_cause(name, fen, cause):
    with pytest.raises(InvalidPositionError) as refusal:
        load(name).Game(fen)
    assert cause in str(refusal.value)


def test_a_piece_on_a_hole_is_refused():
    with pytest.raises(InvalidPositionError, match="d4 is a hole"):
        play("board:\n  holes: [d4]", fen="4k3/8/8/8/3N4/8/8/4K3 w")


@pytest.mark.parametrize("action", ["create Pawn at origin", "create King at origin"])
def test_what_a_rule_can_bring_about_loads_again(action):
    source = f"trigger trail {{ on: move; do: {action} }}"
    fen = play(source, "g1f3").fen()
    assert play(source, fen=fen).fen() == fen


def test_a_second_king_loads_where_pawns_promote_to_one():
    source = "rules:\n  promotion:\n    pieces: [King]"
    fen = play(source, "a7a8k", "4k3/P7/8/8/8/8/8/4K3 w").fen()
    assert len(play(source, fen=fen).pieces(type="King")) == 3


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(["chess", "fischerandom", "3check", "crazyhouse", "shogi"]),
    st.lists(
        st.tuples(
            st.integers(0, 80), st.integers(0, 2), st.text("KkPpeH1389/[]+~*- é", max_size=2)
        ),
        max_size=3,
    ),
)
def test_a_damaged_fen_is_refused_or_loads_a_position_that_can_be_written(name, edits):
    variant = load(name).Game
    fen = variant(seed=0).fen()
    for at, length, text in edits:
        fen = fen[:at] + text + fen[at + length :]
    written = None
    with contextlib.suppress(InvalidPositionError):
        written = variant(fen).fen()
    assert written is None or variant(written).fen() == written


def test_a_pawn_that_captures_friends_may_have_gone_back():
    game = play("extend piece Pawn { capture: step(any) where friend }", "b2a1")
    assert type(game)(game.fen()).fen() == game.fen()


CRAB = 'piece Crab { move: step(sideways); traits: [en_passant]; symbol: "C" }\n'
LONG_STEP = "extend piece Pawn { move: slide(forward, 3) }\nrules: { en_passant_steps: 3 }\n"


@pytest.mark.parametrize(
    ("source", "step"),
    [
        ("trigger t { do: create Knight at origin }", "e3e5"),
        ("trigger t { do: create Knight at e3 }", "e2e5"),
        (CRAB + "trigger t { do: transform piece to Crab }", "e2e5"),
        (CRAB + "extend piece Pawn { promote: [Crab] where target on own rank 5 }", "e2e5c"),
    ],
)
def test_en_passant_is_read_back_whatever_followed_the_step(source, step):
    rows = "4P3/8" if step == "e3e5" else "8/4P3"
    game = play(LONG_STEP + source, step, fen=f"k7/8/8/3p4/8/{rows}/7K w - - 0 1")
    twin = type(game)(game.fen())
    assert "d5e4" in ucis(game)
    assert (twin.fen(), ucis(twin)) == (game.fen(), ucis(game))


@pytest.mark.parametrize(
    ("rule", "rows", "step"),
    [
        ("", "2E1p3/8/3P4", "d2d4"),
        ("trigger t { do: transform piece to Pawn }", "2pP4/8/2E5", "c2e4"),
    ],
)
def test_en_passant_is_read_back_with_the_right_victim(rule, rows, step):
    slanter = 'piece Elf { move: slide(forward-diagonal, 2); traits: [en_passant]; symbol: "E" }\n'
    game = play(slanter + rule, step, fen=f"k7/8/8/8/{rows}/7K w - - 0 1")
    twin = type(game)(game.fen())
    (capture,) = (move for move in game.legal_moves if game.is_en_passant(move))
    game.push(capture)
    twin.push(capture)
    assert twin.fen() == game.fen()
