"""Players from outside: a Python function, and an engine that speaks UCI."""

import shlex
import shutil
import sys
import textwrap

import pytest

from chesslangc.cli import main
from chesslangc.players import EngineSettings, PlayerError, make_player
from chesslangc.simulation import simulate
from tests.support import play, snapshot

FAIRY = shutil.which("fairy-stockfish") or shutil.which("/usr/games/fairy-stockfish")
BOTS = """
    def first(game):
        return min(game.legal_moves, key=str)

    def vandal(game):
        game.push("a3")
        return "e4"

    def peeker(game):
        game.push("e4")
        return "e4" if game.state["die"] == 1000 else "d4"

    def cloner(game):
        import copy
        return peeker(copy.deepcopy(game))

    def lucky(game, rng):
        return rng.choice(sorted(game.legal_moves, key=str))

    def cheat(game):
        return "e2e5"

    def mute(game):
        pass

    def broken(game):
        return 1 / 0

    number = 1
"""
ENGINE = """
    import sys
    for line in sys.stdin:
        if line.startswith("go"):
            {go}
        print({{"uci": "uciok", "isready": "readyok"}}.get(line.strip(), ""), flush=True)
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "my_bots.py").write_text(textwrap.dedent(BOTS))
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield
    sys.modules.pop("my_bots", None)


def test_a_function_gets_a_copy_that_shows_no_roll_to_come(bots):
    game = play("state: { die: 0 }\ntrigger t { do: set game.state.die = 1d1000 }", rolls=[1000])
    before = snapshot(game)
    assert make_player("my_bots:vandal", 0).choose(game).uci() == "e2e4"
    assert make_player("my_bots:peeker", 0).choose(game).uci() == "d2d4"
    assert make_player("my_bots:cloner", 0).choose(game).uci() == "d2d4"
    assert snapshot(game) == before


def test_games_between_fixed_players_still_differ(bots):
    players = {"white": "my_bots:first", "black": "my_bots:first"}
    assert simulate("gardner", **players, games=6, max_plies=8, jobs=1).different_games > 3


def test_a_function_that_takes_rng_repeats_with_the_seed(bots):
    first, second = (
        simulate("gardner", white="my_bots:lucky", games=4, max_plies=8, jobs=n) for n in (1, 2)
    )
    assert first == second


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("my_bots:cheat", "chose an illegal move"),
        ("my_bots:mute", "None is not a move"),
        ("my_bots:broken", 'my_bots.py", line'),
        ("my_bots:number", "is not a function"),
        ("my_bots:absent", "has no attribute 'absent'"),
        ("no_bots:first", "No module named 'no_bots'"),
        ("uci:./no-engine", "cannot start the engine './no-engine'"),
    ],
)
def test_a_bad_player_is_a_clear_error(bots, capsys, name, words):
    assert main(["simulate", "chess", "--white", name, "--games", "1", "--jobs", "1"]) == 1
    out, err = capsys.readouterr()
    assert (out, words in err, "Traceback" in err) == ("", True, False)


@pytest.mark.parametrize(
    ("go", "timeout", "words"),
    [
        ("sys.exit('out of memory')", 60, "stopped before it answered.*out of memory"),
        ("print('bestmove e2e5')", 60, "played e2e5, which is illegal"),
        ("print('bestmove')", 60, "played nothing"),
        ("pass", 0.5, "did not answer .* in 0.5 seconds"),
    ],
)
def test_an_engine_that_fails_is_a_clear_error(tmp_path, go, timeout, words):
    (script := tmp_path / "engine.py").write_text(textwrap.dedent(ENGINE).format(go=go))
    name = f"uci:{shlex.join([sys.executable, '-S', str(script)])}"
    with pytest.raises(PlayerError, match=words):
        make_player(name, 0, engine=EngineSettings(timeout=timeout)).choose(play(""))


@pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
def test_fairy_stockfish_plays_the_variant_of_the_files_name():
    report = simulate("3check", black=f"uci:{FAIRY}", nodes=300, games=1, jobs=1)
    assert report.black_wins.count == 1


@pytest.mark.skipif(not FAIRY, reason="fairy-stockfish is not installed")
def test_an_option_that_the_engine_lacks_is_refused():
    with pytest.raises(PlayerError, match=r"no UCI_Variant '3chek'.*3check"):
        simulate("chess", white=f"uci:{FAIRY}", engine_options={"UCI_Variant": "3chek"}, jobs=1)
