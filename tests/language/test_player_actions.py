"""Actions with their three timings, and what can be chosen."""

import pickle

import pytest

from chesslang import RuleError
from tests.language.blocks import holds
from tests.support import build, play, ucis

BLINK = """
    side_state: { mana: 2 }
    action blink {
      by: Knight
      when: player.state.mana >= 2
      choose: spot in squares in radius(3) from piece where empty
      description: "Blink"
      do: { move piece to spot; set player.state.mana -= 2 }
    }
"""
SPELL = """
    effect frost { blocks: enemy; duration: 1 }
    action freeze { timing: free; choose: s in [e6, f6]; do: mark s with frost }
"""
ARROW = """
    effect arrow { blocks: all }
    action shoot {
      timing: with
      by: Queen
      choose: s in squares in line(forward) from target where empty
      do: mark s with arrow
    }
"""
GATE = """
    extend piece any { drop: false }
    setup:
      hand:
        White: [Queen, Rook]
    action gate {
      timing: with
      optional: true
      when: first_move and origin on own rank 1
      choose: T in hand
      do: { remove T from hand; create T at origin }
    }
"""
KINGS = "7k/8/8/8/8/8/8/K7 w - - 0 1"


def test_an_action_instead_of_a_move():
    holds(BLINK + """
    trigger moved { do: set game.state.moves += 1 }
    test "it is the move, and raises no event" {
      play: [blink:b1:b4]
      expect: player == Black and White.state.mana == 0 and game.state.moves == 0
      play: [e5]
      illegal: [blink:b4:b5]
    }
    test "it may answer a check, so mate must consider it" {
      given: "7k/8/8/8/8/8/5PPP/r5KN w - - 0 1"
      only: [blink:h1:e1, blink:h1:f1]
    }
    test "without it, that is mate" {
      given: "7k/8/8/8/8/8/5PPP/r5KN w - - 0 1"
      state: { White: { mana: 1 } }
      outcome: Black by checkmate
    }
    """)


def test_a_move_holds_its_action_and_choices():
    move = play(BLINK).parse_move("blink:b1:b4")
    assert (move.action, move.from_square, move.choices) == ("blink", 1, (25,))


def test_choices_see_those_before_them():
    holds("""
        side_state: { gold: 5 }
        def price(T) = if T == Knight then 3 else if T == Rook then 5 else 9
        action summon {
          choose: T in [Knight, Rook, Queen] where price(T) <= player.state.gold
          choose: s in squares adjacent to King where T == Rook or s on rank 1
          do: { create T at s; set player.state.gold -= price(T) }
        }
        action smite { choose: p in opponent.pieces where p.value > 0; do: capture p }
        action bid {
          when: player.state.gold == 2
          choose: n in 1..player.state.gold
          choose: word in ["up", "a b"]
          do: set game.state.bid = [n, word]
        }
        test "types, squares, pieces, numbers and texts" {
          given: "7k/7p/8/8/8/8/8/K7 w - - 0 1"
          only: [
            Ka2, Kb1, Kb2, smite:h7,
            summon:Knight:b1, summon:Rook:a2, summon:Rook:b1, summon:Rook:b2,
          ]
          play: [summon:Knight:b1, smite:b1, bid:2:a%20b]
          expect: game.state.bid == [2, "a b"] and Black.captures == 1
        }
    """)


def test_a_free_action():
    holds(SPELL + """
    action vanish { timing: free; by: Pawn; when: piece on file a; do: remove piece }
    test "once a turn, and the move is still to come" {
      play: [freeze:e6]
      expect: player == White and moves_made == 0
      illegal: [freeze:f6]
      play: [vanish:a2, e4]
      illegal: [e6, e5]
      legal: [freeze:f6]
    }
    test "only if the turn can be finished" {
      given: "8/8/8/8/P7/8/2k5/K1b5 w - - 0 1"
      legal: [vanish:a4]
    }
    test "not if it would leave no move" {
      given: "8/8/8/8/P7/1q6/2k5/K7 w - - 0 1"
      illegal: [vanish:a4]
      legal: [freeze:e6]
    }
    """)


def test_an_action_that_rides_on_a_move():
    holds(ARROW + """
    test "the two are one move, and it is not optional" {
      given: "7k/8/p7/8/8/8/1p6/K2Q4 w - - 0 1"
      play: [Kxb2, a5]
      illegal: [d1d4, d1a4, d1d8]
      play: [d1d4/d6]
      expect: d6 has arrow and player == Black
    }
    test "the move must be legal alone too" {
      given: "k7/8/8/8/8/r6K/8/3Q4 w - - 0 1"
      illegal: [d1d2/d3]
    }
    """)


def test_a_lone_type_rides_as_a_letter():
    holds(GATE + """
    test "gating" {
      legal: [b1c3, b1c3q, Nc3/R]
      play: [b1c3r]
      expect: piece_at(b1).type == Rook and White.hand == [Queen]
    }
    """)


def test_two_riders_are_named():
    source = (
        ARROW + "action cheer { timing: with; when: piece.type == King; do: set game.state.x = 1 }"
    )
    moves = ucis(play(source, fen="7k/8/8/8/8/8/8/KQ6 w - - 0 1"))
    assert {"a1a2/cheer", "b1b2/shoot:b3"} <= set(moves)


@pytest.mark.parametrize(
    ("upset", "afterwards"),
    [
        ("remove piece_at(e4)", "not e4 has piece"),
        ("transform piece_at(e4) to Knight", "piece_at(e4).type == Knight"),
        ("set game.state.jabs = -1", "e4 has piece"),
        ("remove piece", "e4 has piece"),
    ],
)
def test_a_rider_is_left_out_if_a_roll_takes_its_choice_away(upset, afterwards):
    holds(f"""
        trigger upset {{ when: piece.type == Rook and 1d6 == 6; do: {upset} }}
        action jab {{
          timing: with
          by: Rook
          optional: true
          when: game.state.jabs == 0
          choose: victim in enemies adjacent to target where Pawn and piece_at(target).value / 5 > 0
          do: {{ remove victim; set game.state.jabs += 1 }}
        }}
        setup: {{ fen: "7k/8/8/8/4p3/8/8/K2R4 w" }}
        test "made" {{ rolls: [1]; play: [d1d4/e4]; expect: game.state.jabs == 1 }}
        test "left out" {{
          rolls: [6]
          play: [d1d4/e4]
          expect: game.state.jabs < 1 and not d1 has piece and {afterwards}
        }}
    """)


def test_a_rider_is_left_out_if_a_script_takes_its_choice_away():
    holds(ARROW + """
        script { game.on("capture", () => { board.createPiece(Pawn, "Black", "b3"); }); }
        test "left out" {
          given: "7k/8/8/8/8/8/1n6/K1Q5 w - - 0 1"
          play: [c1b2/b3]
          expect: b3 has piece and not b3 has arrow
        }
    """)


def test_dice_are_rolled_only_when_the_action_is_played():
    holds("""
        action gamble { do: if 1d6 == 6: remove opponent.pieces where not King }
        test "judged as if it did nothing" {
          given: "7k/8/8/8/8/8/8/K6r w - - 0 1"
          illegal: [gamble]
        }
        test "played" { rolls: [6]; play: [gamble]; expect: Black.pieces == 1 }
    """)


def test_which_rules_see_an_action():
    holds("""
        extend piece Knight { state: { cooldown: 1 } }
        action rest { by: any; when: piece.type == Knight; do: set piece.state.cooldown = 0 }
        action wait { do: set game.state.waited = true }
        rules:
          restrict:
            none: piece.type == Knight and moves < 0
          forbid:
            left: action == rest and piece on file b
            sideways: action == null and target.file == 0 or drop
          must:
            first: turn_number == 1 and action != null
          progress: action == "wait"
        test "must, forbid and progress" {
          only: [wait, rest:g1]
          play: [rest:g1]
          expect: halfmove_clock == 1 and last_move.action == rest and last_move.target == null
          illegal: [a6]
          play: [wait]
          expect: halfmove_clock == 0
        }
    """)


def test_a_trigger_takes_the_same_choices():
    holds("""
        state: { spots: [h3, a3] }
        trigger change {
          on: capture
          choose: T in [Queen, Knight]
          choose: n in [1, 2]
          do: { transform piece to T; set piece.state.n = n }
        }
        trigger plant {
          when: piece.type == Knight and any square in game.state.spots where empty
          choose: s in game.state.spots where empty
          do: create Pawn at s
        }
        test "types and numbers" {
          play: [e4, d5, exd5]
          only: [@Queen:1, @Queen:2, @Knight:1, @Knight:2]
          play: [@Queen:2]
          expect: piece_at(d5).type == Queen and piece_at(d5).state.n == 2
        }
        test "a list in state" { play: [Nf3]; only: [@a3, @h3]; play: [@h3]; expect: h3 has piece }
    """)


def test_squares_from_a_list_in_state_are_squares():
    source = """
        state: { spots: [h3, null, a3] }
        trigger plant { choose: s in game.state.spots; do: create Pawn at s }
    """
    assert [move.to_square for move in play(source, "e4").legal_moves] == [16, 23]


def test_too_many_choices_are_refused_with_their_line():
    source = "\naction a {\n" + "choose: x in 1..400\nchoose: y in 1..400\n" + "do: win player }"
    with pytest.raises(RuleError, match="more than 100,000 choices") as caught:
        ucis(play(source))
    assert caught.value.line == 2


@pytest.mark.parametrize(
    ("source", "moves"),
    [(BLINK, "blink:b1:b4 e5"), (SPELL, "freeze:e6 e4"), (ARROW, "e4 e5 d1f3/f5"), (GATE, "b1c3q")],
)
def test_actions_survive_every_way_of_keeping_a_game(source, moves):
    game, kind = play(source, moves), build(source).Game
    copies = game.copy(), pickle.loads(pickle.dumps(game))
    for copy in (*copies, kind.from_json(game.to_json()), kind.from_pgn(game.to_pgn())):
        assert (copy.move_stack, copy.fen()) == (game.move_stack, game.fen())
    assert all(game.parse_move(game.san(move)) is move for move in game.legal_moves)


def test_a_trace_shows_an_action_and_what_it_does():
    lines = [entry.text for entry in play(GATE, "b1c3q").trace()]
    assert lines[1:] == ["action gate", "remove White Queen from hand", "create White Queen at b1"]
