"""Rules that play as another game than they read as. Each is warned of, and its remedy is not."""

import pytest

from tests.support import diagnostics, play, ucis


def rule(key, condition):
    return f"rules:\n  {key}:\n    r: {condition}\n"


def validating(body):
    return f"script {{ Rook.validate = (piece, move) => {body} }}"


def choosing(choice, more=""):
    return f"trigger t {{ on: capture; {more}choose: {choice}; do: move piece to s }}"


GUARDED = "capture and count(player.pieces attacking origin) == 0"
NOTING = "state: { last: null }\ntrigger t { do: set game.state.last = piece.type }\n"
TIRING = "trigger t { when: piece.type == Queen; do: set piece.state.n += 1 }\n"
ROOK = "extend piece Rook { %s }"
PROMOTING = "promote: [Queen] where target on own rank 8; must_promote: "
LONG_STEP = "extend piece Pawn { move: step(forward, 3) where clear and first_move }\n"

WARNED = [
    (rule("forbid", GUARDED), "still gives check"),
    (rule("forbid", "captured != null and piece.type == Rook"), "still gives check"),
    (rule("forbid", "captured.value < 3"), "still gives check"),
    (rule("forbid", "captured.type != Pawn and capture"), "still gives check"),
    (validating("!move.captured"), "still gives check"),
    (validating("({ valid: board.isEmpty(move.to) })"), "still gives check"),
    ("script { function f(p, m) { return !board.at(m.to) }; Rook.validate = f }", "still gives"),
    (ROOK % "all: where not attacked(target)", "checks ignore this"),
    (ROOK % "capture: leap(2, 1) where attacked(origin)", "checks ignore this"),
    (rule("restrict", "capture and attacked(origin)"), "checks ignore this"),
    (NOTING + rule("forbid", "game.state.last == Rook"), "this very move"),
    (TIRING + rule("forbid", "piece.state.n >= 3"), "this very move"),
    (choosing("s in squares adjacent to target where empty"), "is skipped"),
    (choosing("s adjacent to target where empty"), "is skipped"),
    (choosing("s in squares in reach of captured"), "is skipped"),
    (choosing("s in line(any) from piece where empty"), "only squares with pieces"),
    (choosing("s in line(any) from piece where empty", "optional: true; "), "only squares with"),
    (ROOK % (PROMOTING + "true"), "no move but one on which it promotes"),
    (LONG_STEP, "cannot be taken en passant"),
    ("extend piece Pawn { move: slide(forward, 3) where first_move }", "cannot be taken en"),
]

QUIET = [
    rule("restrict", GUARDED),
    rule("forbid", GUARDED + " and captured.type != King"),
    rule("forbid", GUARDED + " and not captured has royal"),
    rule("forbid", "captured.type in [Queen, Rook]"),
    rule("forbid", "captured.value > 3"),
    rule("forbid", "not capture and piece.type == Rook"),
    rule("forbid", GUARDED) + "  check: false",
    validating("move.to.file != 0"),
    validating("!move.captured || move.captured.type == King"),
    ROOK % "all: where count(opponent.pieces attacking target) == 0",
    "piece Queen { move: slide(any) where not attacked(target); capture: slide(any) }",
    rule("restrict", "not capture and attacked(target)"),
    NOTING + rule("restrict", "piece.type == game.state.last"),
    NOTING + "scratch: [last]\n" + rule("forbid", "game.state.last == Rook"),
    TIRING + rule("forbid", "piece.type == Rook and piece.state.n >= 3"),
    "side_state: { gold: 9 }\ntrigger t { do: set player.state.gold -= 1 }\n"
    + rule("forbid", "player.state.gold < 0"),
    "trigger t { do: set opponent.state.n = 1 }\n" + rule("forbid", "player.state.n > distance"),
    choosing("s where empty"),
    choosing("s in [a1, h1]"),
    choosing("s in squares in line(any) from piece where empty", "optional: true; "),
    choosing(
        "s adjacent to target where empty", "when: any square adjacent to target where empty; "
    ),
    ROOK % (PROMOTING + "target on own rank 8"),
    ROOK % "promote: [Queen]; must_promote: true",
    LONG_STEP + "rules:\n  en_passant: false",
    LONG_STEP + "rules:\n  en_passant_steps: 3",
    LONG_STEP + "rules:\n  en_passant_steps: 2",
]


@pytest.mark.parametrize(("source", "words"), WARNED)
def test_it_is_warned_of(source, words):
    (found,) = diagnostics(source)
    assert (found.severity, words in found.message, bool(found.hint)) == ("warning", True, True)


@pytest.mark.parametrize("source", QUIET)
def test_there_is_no_warning(source):
    assert diagnostics(source) == []


@pytest.mark.parametrize(
    ("trap", "remedy"),
    [
        (rule("forbid", GUARDED), rule("restrict", GUARDED)),
        (
            ROOK % "all: where not attacked(origin)",
            ROOK % "all: where not count(opponent.pieces attacking origin) > 0",
        ),
    ],
)
def test_the_remedy_lifts_the_check(trap, remedy):
    fen = "4k3/8/8/1b6/8/8/4R3/K7 b - - 0 1"
    assert (play(trap, fen=fen).is_check(), play(remedy, fen=fen).is_check()) == (True, False)


def test_the_remedy_sees_the_state_before_the_move():
    again = "piece.type == game.state.last"
    assert not ucis(play(NOTING + rule("forbid", again)))
    assert ucis(play(NOTING + rule("restrict", again), "e4")) == ["b8a6", "b8c6", "g8f6", "g8h6"]
