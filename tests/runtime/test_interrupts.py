"""Ctrl-C can strike between any two lines, so these tests strike at each line in turn."""

import gc
import sys
from itertools import count

import pytest

from tests.support import play, snapshot

EVENTFUL = """
    piece Knight { move: leap(2, 1); state: { tally: 0 } }
    trigger count { when: piece.type == Knight; do: set piece.state.tally += 1d6 }
"""
OPENING = "e4 d5 Nf3 Nc6 Bb5 Nf6"


def interrupted(call, line):
    """Whether the call ran for so many lines, and was interrupted there."""
    lines = count(1)

    def strike(frame, event, _):
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return strike

    gc.disable()  # Python would swallow an interrupt that struck in one of its callbacks.
    sys.settrace(strike)
    try:
        call()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
        gc.enable()
    return False


def states_after_interrupts(call, stride):
    for line in count(1, stride):
        game = play(EVENTFUL, OPENING, seed=1)
        moves = {game.san(move): move for move in game.legal_moves}
        if not interrupted(lambda: call(game, moves), line):  # noqa: B023
            return
        yield snapshot(game)


@pytest.mark.parametrize("san", ["a3", "exd5", "O-O", "Ne5"])
def test_an_interrupted_move_is_made_whole_or_not_at_all(san):
    whole = [snapshot(play(EVENTFUL, moves, seed=1)) for moves in (OPENING, f"{OPENING} {san}")]
    seen = list(states_after_interrupts(lambda game, moves: game.push(moves[san]), stride=5))
    assert len(seen) > 4 and all(each in whole for each in seen)


@pytest.mark.parametrize(
    ("call", "stride"),
    [
        (lambda game, _: game.perft(2), 397),
        (lambda game, _: game.san("Ne5"), 37),
        (lambda game, _: game.trace(), 41),
    ],
    ids=["perft", "san", "trace"],
)
def test_an_interrupted_question_leaves_the_game_as_it_was(call, stride):
    before, seen = snapshot(play(EVENTFUL, OPENING, seed=1)), list(
        states_after_interrupts(call, stride)
    )
    assert len(seen) > 10 and all(each == before for each in seen)
