import random

import pytest

from chesslangc.cli import main
from chesslangc.loading import find_source
from chesslangc.play.as_test import as_test
from tests.support import ROOT, eventful_move, load, play

# Dice, random picks, decisions, a script, a shuffled start, drops, and choices of a square.
GAMES = [
    *(ROOT / "examples" / f"{name}.cl" for name in ("skirmish", "gold_rush", "siege", "streak")),
    *("fischerandom", "minishogi", "duck"),
]


def assert_passes(tmp_path, capsys, source, blocks):
    (tmp_path / "pasted.cl").write_text("\n".join([source, *blocks]), encoding="utf-8")
    status = main(["test", str(tmp_path / "pasted.cl")])
    out, err = capsys.readouterr()
    assert (status, err) == (0, ""), out


@pytest.mark.parametrize("name", GAMES, ids=lambda n: getattr(n, "stem", n))
def test_a_random_game_passes_as_a_test(tmp_path, capsys, name):
    game, rng = load(name).Game(seed=11), random.Random(1)
    names = set()
    blocks = [as_test(game, names)]
    for _ in range(2):
        for _ in range(23):
            if game.legal_moves:
                game.push(eventful_move(game, rng))
        blocks.append(as_test(game, names))
    assert_passes(tmp_path, capsys, find_source(name).text, blocks)


def test_it_pins_down_what_the_last_move_did():
    source = """
        piece Pawn { move: step(forward); state: { hp: 0 }; traits: [] }
        trigger t { do: set piece.state.hp += 1d6 }
    """
    fen = "4k3/8/8/8/8/8/P7/4K3 w - - 0 1"
    face = 1 + int(random.Random(7).random() * 6)
    assert as_test(play(source, "a2a3", fen, seed=7), set()).splitlines() == [
        'test "after 1. a3" {',
        f'  given: "{fen}"',
        f"  rolls: [{face}]",
        "  play: [a3]",
        "  expect: piece_at(a2) == null",
        "  expect: piece_at(a3).type == Pawn and piece_at(a3).owner == White",
        f"  expect: piece_at(a3).state.hp == {face}",
        "  outcome: none",
        "}",
    ]


@pytest.mark.parametrize(
    ("source", "moves"),
    [
        ("", "f3 e5 g4 Qh4"),
        (r'trigger t { do: draw with reason "a \"long\" day" }', "e4"),
        ("trigger t { do: set game.state.n -= 2dF + 9 }", "e4 e5"),
        (
            'script { game.on("move", () => { game.state.n = Math.floor(Math.random() * 99) }) }',
            "e4",
        ),
    ],
)
def test_mates_odd_reasons_fudge_dice_and_script_state(tmp_path, capsys, source, moves):
    assert_passes(tmp_path, capsys, source, [as_test(play(source, moves, seed=3), set())])
