import json
import logging
import random
import subprocess
import sys
from pathlib import Path

import pytest

import chesslangc
from chesslang import RuleError, SavedGameError
from tests.support import EXAMPLES, ROOT, build, eventful_move, load, play, snapshot

SAMPLES = Path(__file__).parent / "samples"
SAMPLE = (SAMPLES / "saved-v1.json").read_text(encoding="utf-8")
DICE = "state: { sum: 0 }\ntrigger pay { do: set game.state.sum += 1d1000 }"


def sample_game():
    return load(SAMPLES / "saved-v1.cl").Game


def refusal(game_class, text):
    with pytest.raises(SavedGameError) as caught:
        game_class.from_json(text)
    return str(caught.value)


def test_the_sample_of_version_1_opens():
    game = sample_game().from_json(SAMPLE)
    # The scripted faces, then one die from each new seed, each followed by a random pick.
    first, second = random.Random("rematch"), random.Random(b"\x00\xff")
    values = [first.random(), *[second.random() for _ in range(3)][::2]]
    assert game.state["gold"] == 100 + 6 + 1 + 10 + sum(1 + int(u * 6) for u in values)
    assert game.fen() == "4k3/8/8/8/3nN3/8/3K4/8 w - - 0 3"
    assert (game.piece_at("e4").state["hp"], game.piece_at("d4").state["hp"]) == (9, 5)
    assert game.state["purse"] == ("tin", 1.5)
    assert (game.pending.trigger, game.seed) == ("ransom", b"\x00\xff")


def test_games_saved_from_the_released_examples_open_with_the_present_ones():
    for line in (SAMPLES / "saved-examples-v1.jsonl").read_text(encoding="utf-8").splitlines():
        example, saved = json.loads(line).values()
        game = load(ROOT / "examples" / example).Game.from_json(json.dumps(saved))
        assert game.fen() == saved["final"]["fen"], example


def test_version_1_is_still_what_is_written():
    assert sample_game().from_json(SAMPLE).to_json() == SAMPLE


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_a_restored_game_has_the_same_past_and_future(path):
    rng, game = random.Random(1), load(path).Game(seed=5)
    while game.legal_moves and len(game.move_stack) < 30:
        game.push(eventful_move(game, rng))
    last = game.pop()
    twin = type(game).from_json(game.to_json())
    game.push(last)
    twin.push(last)
    while game.move_stack:
        assert snapshot(twin) == snapshot(game)
        assert twin.pop() == game.pop()


@pytest.mark.parametrize("seed", [0, -3, 2**80, 0.1, "7", 'é"\n', b"", b"7", None])
def test_every_kind_of_seed_is_kept(seed):
    game = play(DICE, "e4", seed=seed)
    twin = type(game).from_json(game.to_json().encode("utf-16"))
    game.push("e5")
    twin.push("e5")
    assert (twin.seed, twin.state["sum"]) == (game.seed, game.state["sum"])


def test_a_copy_taken_back_past_its_new_seed_keeps_it():
    game = play(DICE, "e4 e5", seed=1).copy(seed=2)
    game.pop()
    twin = type(game).from_json(game.to_json())
    for each in (game, twin):
        each.push("d5")
        each.push("d4")
    assert twin.state["sum"] == game.state["sum"] != play(DICE, "e4 d5 d4", seed=1).state["sum"]


def test_a_file_cut_anywhere_is_refused_with_its_last_whole_move():
    moves = json.loads(SAMPLE)["moves"]
    listed = SAMPLE.index('"moves"')
    for length in range(len(SAMPLE.rstrip())):
        kept = [move for move in moves if f'"{move}"' in SAMPLE[listed:length]]
        extent = f"after move {len(kept)} ({kept[-1]})" if kept else "before its first move"
        assert f"cut short or damaged {extent}" in refusal(sample_game(), SAMPLE[:length])


def test_a_move_that_is_no_longer_legal_is_named():
    saved = play("", "e4 e5 Nf3 Nc6").to_json()
    message = refusal(build('piece Knight { move: leap(3, 1); symbol: "N" }').Game, saved)
    assert message.startswith("move 3 (g1f3) does not replay: 'g1f3' is not legal")


def test_a_change_that_shows_late_is_traced_to_its_move():
    rule = "trigger pay { on: capture; do: set game.state.gold += %d }"
    saved = play(rule % 1, "e4 d5 exd5 a6 a3").to_json()
    assert refusal(build(rule % 2).Game, saved) == (
        "the position after move 5 (a2a3) is not the saved one: state.game.gold is 2 but was 1; "
        "the game first differs after move 3 (e4d5)"
    )


def test_a_changed_ending_is_noticed():
    saved = play("", "e4").to_json()
    message = refusal(build("victory:\n  bold: Pawn on rank 4").Game, saved)
    assert "after move 1 (e2e4)" in message and '"reason": "bold"' in message


def test_another_games_file_says_whose_it_is():
    saved = load("atomic").Game()
    for move in ("e4", "d5", "exd5"):
        saved.push(move)
    assert "saved from 'Atomic', not 'variant'" in refusal(build("").Game, saved.to_json())


@pytest.mark.parametrize(
    "key",
    [
        "format",
        "version",
        "fen",
        "seed",
        "rolls",
        "state",
        "reseeds",
        "moves",
        "checksums",
        "final",
    ],
)
@pytest.mark.parametrize("junk", [[[None]], {"hex": "x"}])
def test_a_field_of_the_wrong_shape_is_refused(key, junk):
    message = refusal(sample_game(), json.dumps(json.loads(SAMPLE) | {key: junk}))
    assert f'"{key}"' in message or (key == "final" and "is not the saved one" in message)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[]", "not a saved game"),
        pytest.param("[" * 100_000, "not a saved game", id="deep"),
        (b"\x80abc", "not a saved game"),
        (SAMPLE.replace('"version": 1', '"version": 9'), "version 9 of the format"),
        (SAMPLE.replace("4k3/8/2n5", "4k3/9/2n5"), "does not start"),
        (SAMPLE.replace('"rematch"', '"\\ud800"'), '"seed" must be'),
        (SAMPLE.replace('"seed": 2024,', ""), '"seed" is missing'),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_what_is_no_saved_game_is_refused(text, complaint):
    assert complaint in refusal(sample_game(), text)


def test_a_game_in_which_a_rule_fails_can_be_saved_and_fails_again():
    game = play(
        "state: { n: 1 }\ntrigger t { do: set game.state.n = 0 }\ndraw:\n  odd: 1 / game.state.n > 5",
        "e4",
    )
    with pytest.raises(RuleError, match="division by zero"):
        type(game).from_json(game.to_json()).outcome()


def test_scripts_log_nothing_in_a_replay_and_log_again_after_it(caplog):
    game = play('script { game.on("move", e => console.log(toSquare(e.to))) }', "e4")
    with caplog.at_level(logging.DEBUG, "chesslang.script"):
        game.trace()
        type(game).from_json(game.to_json()).push("e5")
        type(game).from_pgn(game.to_pgn()).push("d5")
    assert caplog.messages == ["e5", "d5"]


def test_playing_imports_none_of_these_tools(tmp_path):
    (tmp_path / "variant.py").write_text(chesslangc.compile_source(DICE), encoding="utf-8")
    code = "import sys, variant; variant.Game().push('e4'); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    loaded = set(run.stdout.split())
    assert "chesslang.game" in loaded
    assert not loaded & {f"chesslang.{name}" for name in ("saved", "pgn", "trace", "notebook")}
