"""Named expressions and actions, `extend`, each side's state, and the small expressions."""

import pytest

import chesslangc
from chesslang import RuleError
from tests.language.blocks import holds
from tests.support import build, play, ucis

OPEN = "4k3/1p6/8/3n4/4P3/2B5/8/R3K3 w Q - 0 1"


def value(expression, fen=OPEN, declarations="", **options):
    source = (
        f"{declarations}\ntrigger note {{ on: game_start; do: set game.state.x = {expression} }}"
    )
    return play(source, fen=fen, **options).state["x"]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("if 1 < 2 then 3 else 4", 3),
        ("if false then 1 else if player == White then 2 else 3", 2),
        ("1 + (if false then 1 else 2) * 3", 7),
        ("if true then 1 else 1 / game.state.x", 1),
        ("if player == Black then d1 else d8", "d8"),
        ("if true then d8 else e1", "d8"),
        ("if true then null else e4", None),
        ("if true then King else Queen", "King"),
        ("(if true then piece_at(e4) else null).type", "Pawn"),
        ("count(if false then player.pieces else null)", 0),
        ("squares in reach of Knight from a1", ("c2", "b3")),
        ("squares in reach of piece_at(b7) from f5", ("e4", "f4")),
        ("b6 in reach of Pawn from b5", True),
        ("count(squares in reach of piece_at(a2) from b5)", 0),
        ("e4 + NE", "f5"),
        ("d4 + N", "d5"),
        ("d1 + forward", "d2"),
        ("e4 - forward-left", "f3"),
        ("e4 + 2 * right", "g4"),
        ("e4 + left * 2 + backward", "c3"),
        ("e4 + -N", "e3"),
        ("h4 + E", None),
        ("(h4 + E) + W", None),
        ("e4 + offset(-1, 2)", "d6"),
        ("e4 + direction(a1, h8)", "f5"),
        ("e4 + direction(a1, b3)", None),
        ("direction(e4, e4) == null", True),
        ("direction(e1, e8) == forward", True),
        ("direction(e4, h1) in diagonal", True),
        ("direction(e4, e1) in diagonal", False),
        ("King + forward", "e2"),
        ("squares in between(a1, d4)", ("b2", "c3")),
        ("squares in between(h4, e4)", ("f4", "g4")),
        ("count(squares in between(a1, b3))", 0),
        ("count(pieces in between(a1, h8))", 1),
        ("count(squares)", 64),
        ("count(squares where empty)", 57),
        ("squares adjacent to e4 where enemy", ("d5",)),
        ("squares adjacent to piece_at(d5) where enemy", ("e4",)),
        ("squares where Pawn", ("e4", "b7")),
        ("squares on rank 1 where friend or square.file == 7", ("a1", "e1", "h1")),
        ("squares in line(NE) from a1", ("b2", "c3")),
        ("squares in line(direction(h1, g2)) from h1", ("g2", "f3", "e4")),
        ("count(pieces in line(any) from c3)", 2),
        ("any square adjacent to e1 where not empty", False),
        ("e2 in squares adjacent to King", True),
        ("squares attacking d5", ("e4",)),
        ("squares attacking c3", ("d5",)),
        ("count(player.pieces attacking King)", 2),
        ("squares attacked by piece_at(e4)", ("d5", "f5")),
        ("count(opponent.pieces attacked by player.pieces)", 1),
        ("squares in reach of piece_at(e4)", ("d5", "e5")),
        ("e5 in reach of player.pieces where Pawn", True),
        ("f5 in reach of player.Pawn", False),
        ("b5 not in reach of opponent.pieces", False),
        ("count(pieces where it.value > 1 and it != piece_at(a1))", 2),
        ("squares on rank 1 where it has piece", ("a1", "e1")),
        ("count(pieces where count(pieces adjacent to it where it.type == Pawn) > 0)", 1),
        ("[a1 in dark_squares, h1 in dark_squares, piece_at(e4) in light_squares]", (1, 0, 1)),
        ("[count(dark_squares), count(pieces in light_squares)]", (32, 4)),
        ("1..3", (1, 2, 3)),
        ("count(3..1)", 0),
        ("5 in 2..2 + 3", True),
        ("last_move == null", True),
        ("last_move.piece.type", None),
        ("moves_made", 0),
    ],
)
def test_an_expression(expression, expected):
    assert value(expression) == expected


def test_directions_are_the_players_own():
    black = OPEN.replace(" w ", " b ")
    assert value("[e4 + forward-left, e4 + offset(1, 2), e4 + NE]", black) == ("f3", "d2", "f5")


def test_a_hole_is_off_the_board():
    assert value("[e4 + N, e4 + 2 * N, count(squares)]", OPEN, "board:\n  holes: [e5]") == (
        None,
        "e6",
        63,
    )


def test_the_en_passant_square_supplies_the_last_move():
    fen = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1"
    assert value("[last_move.origin, last_move.target, last_move.player]", fen) == (
        "d7",
        "d5",
        "Black",
    )


@pytest.mark.parametrize(
    ("dice", "rolls", "total"),
    [
        ("(1 + 1)d6", [2, 5], 7),
        ("(0)d6", [], 0),
        ("(-1)d6", [], 0),
        ("(3)d6kh1", [2, 5, 1], 5),
        ("roll((3)d10>7)", [7, 1, 9], 2),
    ],
)
def test_dice_with_a_computed_count(dice, rolls, total):
    assert value(dice, rolls=rolls) == total


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("(1.5)d6", "whole number of dice"),
        ("(2000)d6", "1,000 dice, not 2,000"),
        ("1..100000000", "steps"),
        ("e4 + 0.5 * N", "whole number"),
        ("e4 + game.state.y", "expected a direction"),
    ],
)
def test_what_fails_only_in_play(expression, message):
    with pytest.raises(RuleError, match=message) as caught:
        value(expression, declarations="state: { y: 3 }")
    assert caught.value.line == 2


def test_loops_over_lists_are_charged_to_the_budget():
    source = """
        state: { big: 1..2000 }
        trigger t {
          do: for a in game.state.big { for b in game.state.big { for c in game.state.big {} } }
        }
    """
    with pytest.raises(RuleError, match="steps"):
        play(source, "e2e4")


def test_a_def_works_out_its_argument_once():
    assert value("twice(1d6)", declarations="def twice(n) = n + n", rolls=[4]) == 8


def test_defs():
    holds("""
        def home(p) = if p.owner == White then d1 else d8
        def double(n) = 2 * n
        def mine(T) = count(T) + double(count(any_of(T))) - 2 * count(any_of(T))
        def any_of(T) = pieces where type == T
        def heal(p, n) { set p.state.hp = min(p.state.hp + n, 10) }
        def rest() {
          for p in player.pieces where Knight { heal(p, double(3)) }
        }
        trigger nap { on: move; do: rest() }
        test "expressions" {
          expect: home(piece_at(a7)) == d8 and home(piece_at(a2)) == d1 and mine(Pawn) == 8
        }
        test "actions see the caller's player" {
          play: [e4]
          expect: piece_at(b1).state.hp == 6 and piece_at(b8).state.hp == 0
          play: [e5, d4]
          expect: piece_at(b1).state.hp == 10
        }
    """)


def test_a_def_can_decide_and_cancel():
    holds("""
        def triumph() { win player }
        def undo() { cancel }
        trigger first { when: target == a3; do: triumph() }
        trigger second { when: target == b3; do: triumph() }
        trigger never { when: target == c3; do: undo() }
        test "the reason is the caller's name" { play: [b3]; outcome: White by second }
        test "cancel" { play: [c3]; expect: c2 has piece }
    """)


def test_a_child_replaces_a_def_and_extends_what_its_base_extended(tmp_path):
    (tmp_path / "base.cl").write_text(
        "def reward() = 1\ntrigger t { do: set game.state.x = reward() }\n"
        "extend piece any { state: { hp: 3 } }\nextend piece Knight { move: step(any) }\n"
        "extend piece Bishop { value: 9 }\nside_state: { gold: 1, mana: 1 }\n"
    )
    (tmp_path / "child.cl").write_text(
        'extends: "base.cl"\ndef reward() = 2\nside_state: { mana: 5 }\n'
        'piece Knight { move: leap(3, 1); symbol: "N" }\nextend piece Bishop { state: { mp: 1 } }\n'
    )
    game = chesslangc.load(tmp_path / "child.cl").Game()
    assert [move for move in ucis(game) if move.startswith("b1")] == ["b1a4", "b1c4"]
    assert dict(game.piece_at("b1").state) == {"hp": 3}
    assert (dict(game.piece_at("c1").state), game.piece_at("c1").value) == ({"hp": 3, "mp": 1}, 9)
    game.push("e2e4")
    assert game.state["x"] == 2


def test_extend():
    holds("""
        extend piece any {
          state: { hp: 3, age: 0 }
          trigger older { on: turn_end; do: set piece.state.age += 1 }
        }
        extend piece Knight { move: step(orthogonal); state: { hp: 5 }; traits: [brave]; value: 4 }
        extend piece Bishop { capture: step(forward) }
        extend piece Pawn { move: step(sideways); promote: [Knight] where target on own rank 7 }
        extend piece Rook { symbol: "T"; traits: [brave] }
        test "moves add up, and capture too" {
          given: "4k3/8/8/3p4/3N4/8/8/4K3 w - - 0 1"
          legal: [d4d5, d4c4, d4b5]
        }
        test "a piece without a capture line keeps =move" {
          given: "4k3/8/8/2pp4/3B4/8/8/4K3 w - - 0 1"
          legal: [d4d5, d4c5]
        }
        test "a piece with one keeps it" {
          given: "4k3/8/8/8/2pP4/8/8/4K3 w - - 0 1"
          legal: [d4e4]
          illegal: [d4c4]
        }
        test "promotions add up" {
          given: "8/1P6/P6k/8/8/8/8/4K3 w - - 0 1"
          legal: [a6a7, a6a7n, b7b8q]
          illegal: [b7b8, a6a7q]
        }
        test "state and traits merge, and other fields replace" {
          expect: piece_at(b1).state.hp == 5 and piece_at(a2).state.hp == 3
          expect: piece_at(b1).value == 4 and piece_at(a1) has brave and piece_at(a1) has castle
          play: [e4]
          expect: piece_at(b1).state.age == 1 and piece_at(b8).state.age == 0
        }
        test "a new symbol" { given: "4k3/8/8/8/8/8/8/T3K3 w Q - 0 1"; legal: [O-O-O, Ta2] }
    """)


def test_side_state_and_scratch():
    holds("""
        side_state: { mana: if player == White then 1 else 2, steps: 0 }
        scratch: [steps]
        trigger walk { do: set player.state.steps += 1 }
        trigger drain {
          on: capture
          do: { set captured.owner.state.mana -= 1; for s in [White, Black] { set s.state.mana *= 2 } }
        }
        test "each side has its own" {
          play: [e4, d5, exd5]
          expect: White.state.mana == 2 and Black.state.mana == 2 and opponent.state.steps == 2
        }
        test "scratch does not set positions apart" {
          play: [Nf3, Nf6, Ng1, Ng8, Nf3, Nf6, Ng1, Ng8]
          outcome: draw by repetition
        }
    """)


def test_side_state_sets_positions_apart():
    source = "trigger walk { do: set player.state.steps += 1 }"
    assert play(source, "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").outcome() is None


def test_hands():
    holds("""
        setup:
          hand:
            White: [Knight, Knight, Pawn]
        trigger toll { when: piece.type == Knight; do: { remove Pawn from hand; create Pawn at opponent.hand } }
        trigger tax { when: piece.type == Queen; do: remove Knight from opponent.hand }
        test "counts" {
          expect: count(Knight in hand) == 2 and count(hand) == 3 and Pawn in hand
          expect: count(Knight in Black.hand) == 0 and Pawn not in opponent.hand
          play: [Nf3, e6, Nc3, Qe7]
          expect: White.hand == [Knight] and count(Pawn in Black.hand) == 2
        }
    """)


def test_ranges_and_stored_directions():
    holds("""
        effect trail { visual: "red" }
        trigger note { do: set piece.state.facing = direction(origin, target) }
        trigger lay { do: for i in 1..2 { mark piece + i * piece.state.facing with trail } }
        trigger ring { when: piece.type == Knight; do: for d in diagonal { mark target + d with trail } }
        test "ahead" { play: [e4]; expect: count(squares where square has trail) == 2 and e6 has trail }
        test "around" { play: [Na3]; expect: count(squares where square has trail) == 2 and b4 has trail }
    """)


def test_the_capture_action():
    holds("""
        extend piece Bishop { traits: [immune] }
        trigger trample { when: piece.type == Knight; do: capture opponent.pieces adjacent to target }
        trigger tally { on: capture; do: set game.state.worth += captured.value }
        rules:
          must:
            take: capture
        test "it counts as a capture" {
          given: "4k3/8/8/2rb4/2p5/8/4N3/4K3 w - - 9 1"
          only: [e2d4, e2c3]
          play: [e2d4]
          expect: game.state.worth == 6 and White.captures == 2 and halfmove_clock == 0
          expect: d5 has piece
        }
    """)


def test_a_capture_when_nothing_moves():
    holds("""
        trigger plague { on: turn_end; do: capture opponent.pieces on rank 4 }
        trigger tally { on: capture; do: set game.state.blamed = [piece, origin, distance] }
        test "no piece and no squares" {
          play: [e4, a6]
          expect: not (e4 has piece) and game.state.blamed == [null, null, null]
        }
    """)


def test_has_moved_promotion_and_settled():
    holds("""
        trigger fresh { on: settled; when: piece.type == Rook; do: set piece.hasMoved = false }
        trigger tired { when: piece.type == Pawn; do: set King.hasMoved = true }
        trigger turncoat { on: settled; when: promotion == Queen; do: set piece.owner = opponent }
        test "rights come back" {
          given: "4k3/8/8/8/8/8/P7/4K2R w K - 0 1"
          play: [Rh2, Kd8, Rh1, Ke8]
          legal: [O-O]
          play: [a3, Kd8]
          illegal: [O-O]
        }
        test "it counts when legality is judged" {
          given: "8/P7/7k/8/8/8/8/K7 w - - 0 1"
          illegal: [a7a8q]
          legal: [a7a8r]
        }
    """)


def test_a_trigger_can_ask_the_kind_of_move():
    holds("""
        trigger pocket { when: capture; do: create captured.type at hand }
        trigger tally { on: settled; do: if drop: set game.state.drops += 1 }
        test "capture and drop" {
          play: [e4, d5, exd5, a6, P@a3]
          expect: game.state.drops == 1 and count(Black.hand) == 0
        }
    """)


def test_last_move():
    holds("""
        rules:
          restrict:
            echo: piece.type == last_move.piece.type and piece.type != King
        trigger note { do: set game.state.before = last_move.target }
        scratch: [before]
        test "the move before" {
          play: [e4]
          illegal: [e5]
          play: [Nf6]
          expect: game.state.before == e4 and last_move.origin == g8 and last_move.captured == null
        }
        test "a check can hang on it" {
          given: "4r2k/8/8/8/8/8/R7/3K4 w - - 0 1"
          illegal: [Ke1]
        }
    """)


def test_offset_as_a_pattern():
    holds("""
        piece Knight { move: offset(1, 2) | slide(offset(-2, 1), 2); symbol: "N" }
        test "White" { given: "7k/8/8/8/8/8/8/K4N2 w - - 0 1"; only: [f1g3, f1d2, f1b3, Ka2, Kb1, Kb2] }
        test "Black" { given: "2n4k/8/8/8/8/8/8/K7 b - - 0 1"; only: [c8b6, c8e7, c8g6, Kh7, Kg8, Kg7] }
    """)


def test_a_programs_own_names_win():
    holds("""
        board:
          zones: { promotion: [a3], squares: [b3], hand: [c3], forward: [d3], N: [e3], last_move: [f3] }
        def direction(n) = n + 1
        trigger t {
          do: {
            let left = 5; let right = 2; let moves_made = direction(left-right)
            for s in promotion { set game.state.a = s }
            set game.state.b = [target in squares, target in hand, target in forward, moves_made]
            set game.state.c = count(pieces in N) + count(pieces in last_move)
          }
        }
        trigger u { do: { let squares = 2; set game.state.d = squares in [1, 2] } }
        test "zones and lets" {
          play: [b3]
          expect: game.state.a == a3 and game.state.b == [true, false, false, 4] and game.state.d
        }
    """)


def test_a_test_can_begin_with_state_and_marks():
    holds("""
        state: { clock: 0, spot: null }
        side_state: { mana: 0 }
        extend piece any { state: { loot: [] } }
        effect wall { blocks: enemy }
        trigger build { when: piece.type == Knight; do: mark origin with wall }
        test "state" {
          state: { clock: -3, spot: d4, Black: { mana: 2 }, e2: { loot: [1, Queen] } }
          expect: game.state.clock == -3 and game.state.spot == d4 and Black.state.mana == 2
          expect: piece_at(e2).state.loot[1] == Queen
        }
        test "marks" {
          marks: { wall: [d3], Black wall: [e3, f3] }
          legal: [d4]
          illegal: [e3, e4, Nf3]
        }
    """)


@pytest.mark.parametrize(
    ("declaration", "inherits"),
    [
        ("extend piece King { value: 1 }", False),
        ("action wait { do: set game.state.x = 1 }", False),
        ("turn:\n  again: capture", False),
        ("turn:\n  moves: 2\n  ends_when: opponent.in_check\n  check: at_end", False),
        ("def far(n) = n > 5\nrules:\n  restrict:\n    far: far(distance)", True),
    ],
)
def test_who_inherits_insufficient(declaration, inherits):
    outcome = build(declaration).Game("4k3/8/8/8/8/8/8/4K3 w - - 0 1").outcome()
    assert (outcome is not None) == inherits
