"""Every expression, read just after White's knight has taken on d5."""

import pytest

from tests.support import play

POSITION = "4k3/8/2b1p3/3p3r/2P5/4N3/8/R3K3 w Q - 7 9"
DECLARATIONS = """
state: { n: 7, text: "a", items: [4, 5], side: Black, kind: Rook, nothing: null }
board:
  zones:
    middle: [d4-e5]
    home: [a1-h2]
effect fog { visual: "gray" }
effect ash { visual: "black" }
trigger prepare { on: game_start; do: mark d5 with fog }
trigger never { on: game_end; do: { set game.state.unset = 1; set Black.King.state.unset = 1 } }
"""
VALUES = {
    # arithmetic and logic
    "1 + 2 * 3": 7,
    "(1 + 2) * 3": 9,
    "10 - 3 - 2": 5,
    "10 - (3 - 2)": 9,
    "game.state.n / 2": 3.5,
    "(game.state.n + 1) / 2": 4,
    "24 / 4 / 2": 3,
    "24 / (4 * 2)": 3,
    "-game.state.n % 3": 2,
    "game.state.n % -3": -2,
    "2 - -game.state.n": 9,
    "0.5 + 0.25": 0.75,
    "min(3, game.state.n)": 3,
    "max(3, game.state.n, 5)": 7,
    "abs(3 - game.state.n)": 4,
    "floor(-game.state.n / 2)": -4,
    "game.state.n >= 7 and game.state.n <= 7": True,
    "game.state.n > 7 or game.state.n < 7": False,
    "true or false and false": True,
    "not game.state.n == 3": True,
    "!(game.state.n === 7) || game.state.n !== 7 && true": False,
    # texts and lists
    "game.state.text + 'b'": "ab",
    r'"say \"hi\"\n" + ' + r"'it\'s \\'": 'say "hi"\nit\'s \\',
    '"# no // comment /* here */"': "# no // comment /* here */",
    "game.state.items[1]": 5,
    "game.state.items + [6]": (4, 5, 6),
    "game.state.items == [4, 5]": True,
    "5 in game.state.items": True,
    "piece.type in [Bishop, Knight]": True,
    "piece.type not in [Bishop, Knight]": False,
    "target in [a1, d5]": True,
    # squares, types and sides
    "origin": "e3",
    "from == origin and to == target and destination == target": True,
    "target == D5 and target == [d5] and target == {file: 3, rank: 4}": True,
    "[target.file, target.rank]": (3, 4),
    'piece.type == "Knight" and player == "White"': True,
    "game.state.side == opponent": True,
    "game.state.kind == piece_at(a1).type": True,
    "player.opponent": "Black",
    "distance": 2,
    "distance(a1, piece)": 4,
    "distance(piece, captured)": 0,
    # tests
    "target in zone.middle": True,
    "piece in middle": True,
    "origin not in zone.middle": True,
    "target on rank 5 and target on file d": True,
    "origin on rank 2 or origin on file d": False,
    "piece on own rank 5 and captured on own rank 4": True,
    "Black.King in own zone.home": True,
    "e8 in own zone.home": False,
    "piece adjacent to c4": True,
    "piece adjacent to target": False,
    "a2 adjacent to h1": False,
    "captured has promote": True,
    "piece has royal": False,
    "target has fog": True,
    "target has ash or origin has fog": False,
    "target has piece and not (origin has piece)": True,
    # members
    "[piece.type, piece.owner, piece.pos, piece.value]": ("Knight", "White", "d5", 3),
    "[piece.startPos, piece.hasMoved]": ("e3", True),
    "piece_at(a1).hasMoved": False,
    "[captured.type, captured.owner, captured.pos]": ("Pawn", "Black", "d5"),
    "piece.base_type": "Knight",
    "opponent.King.pos": "e8",
    "opponent.pieces + 0": 4,
    "[player.captures, opponent.captures, player.checks]": (1, 0, 0),
    "player.in_check or opponent.in_check or opponent.checkmated or opponent.stalemated": False,
    "opponent.lost_royals": False,
    # null, and fields never set
    "game.state.unset": 0,
    "piece.state.unset + 1": 1,
    "not piece.state.unset": True,
    "game.state.nothing == null": True,
    "piece_at(a4) == null": True,
    "piece_at(a4).type": None,
    "piece_at(a4).pos.file": None,
    "piece_at(a4).state.unset": None,
    "piece_at(a4).value < 1 or piece_at(a4).value >= 1": False,
    "piece_at(a4) in zone.middle or piece_at(a4) has royal": False,
    "opponent.Queen == null": True,
    "[piece_at(a4).owner.in_check, distance(piece_at(a4), e4)]": (None, None),
    "count(pieces adjacent to piece_at(a4))": 0,
    "{file: target.file + 5, rank: 0}": None,
    # queries
    "[count(Pawn), count(Black.Pawn), count(opponent.Bishop), count(Bishop)]": (1, 1, 1, 0),
    "[count(Pawn, 2), count(Pawn, target.file), count(Black.Pawn, origin.file)]": (1, 0, 1),
    "count(pieces)": 8,
    "count(player.pieces in radius(4) from target)": 4,
    "count(pieces in line(any) from target where enemy)": 3,
    "any Bishop": True,
    "any Queen": False,
    "any White.Bishop": False,
    "any Pawn adjacent to target where owner == opponent": True,
    "any Pawn adjacent to origin": False,
    "any Rook where Rook.owner == Black and Rook on rank 5": True,
    "any Bishop adjacent to captured where friend": True,
    "any Bishop adjacent to piece where friend": False,
    "any piece in zone.middle": True,
    "any Rook on file b": False,
    "[attacked(d5), attacked(g5), attacked(a5)]": (True, True, False),
    "facing(King, opponent.King)": False,
    "facing(King, e6)": True,
    "facing(piece, h5)": False,
    "opponent.can_move(capture and target == d5)": True,
    "opponent.can_move(piece.type == King and distance == 2)": False,
    "opponent.can_move(drop)": False,
}


@pytest.fixture(scope="module")
def state():
    actions = "\n".join(f"set game.state.v{i} = {text}" for i, text in enumerate(VALUES))
    source = f"{DECLARATIONS}\ntrigger read {{ on: capture; do: {{\n{actions}\n}} }}"
    return play(source, "e3d5", POSITION).state


@pytest.mark.parametrize(("number", "text"), list(enumerate(VALUES)), ids=list(VALUES))
def test_value(state, number, text):
    value, expected = state[f"v{number}"], VALUES[text]
    assert value == expected
    assert isinstance(value, type(expected))


def test_comparisons_in_parentheses_can_be_compared():
    game = play("trigger t { do: set game.state.same = (distance > 1) == (turn_number > 1) }", "e3")
    assert game.state["same"] is True


def test_squares_in_starting_state_are_squares():
    source = """
        state: { spot: [e4], path: [a1, b2] }
        piece Knight { move: leap(2, 1); state: { goal: f3 }; symbol: "N" }
        trigger t { do: set game.state.seen = [
          game.state.spot == e4, game.state.spot.rank, piece_at(game.state.path[1]).type,
          piece.state.goal == target,
        ] }
    """
    assert play(source, "Nf3").state["seen"] == (True, 3, "Pawn", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [("count(game.state.kind)", 8), ("[piece == e4, piece == game.state.spot]", (True, True))],
)
def test_a_name_in_state_serves_as_what_it_names(text, expected):
    source = f"state: {{ kind: Pawn, spot: e4 }}\ntrigger t {{ do: set game.state.n = {text} }}"
    assert play(source, "e4").state["n"] == expected


def test_turn_number_counts_each_sides_turn():
    source = "state: { seen: [] }\ntrigger t { on: turn_start; do: set game.state.seen += [turn_number] }"
    assert play(source, "e4 e5").state["seen"] == (1, 2, 3)


def test_checks_and_moves_are_counted_for_each_side():
    source = """trigger t {
        on: turn_start
        do: set game.state.n = [White.checks, Black.checks, White.moves, Black.moves]
    }"""
    assert play(source, "e4 f6 Qh5 g6 Qxg6").state["n"] == (2, 0, 3, 2)


def test_start_position_outlasts_several_moves():
    game = play("trigger t { do: set game.state.home = piece.startPos }", "Nf3 e6 Ne5")
    assert game.state["home"] == "g1"


def test_and_or_stop_early():
    source = """
        state: { zero: 0 }
        trigger t { when: game.state.zero == 0 or 1 / game.state.zero > 0; do: draw }
        trigger u { on: game_start; when: game.state.zero and 1 / game.state.zero > 0; do: draw }
    """
    assert play(source, "e4").outcome().reason == "t"


def test_a_trigger_supposes_that_the_side_asked_about_moves_next():
    source = "trigger t { do: set game.state.mate = [opponent.checkmated, player.checkmated] }"
    assert play(source, "f3 e5 g4 Qh4").state["mate"] == (True, False)
