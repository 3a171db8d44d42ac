"""`learned` in a simulation, `values`, `compare`, and what a report says of itself."""

import json
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import pytest

from chesslangc.cli import main
from chesslangc.learning.model import Model
from chesslangc.simulation import compare, simulate
from chesslangc.simulation.changes import change_in_mean, change_in_share
from chesslangc.simulation.estimates import proportion, spread
from chesslangc.simulation.games import Settings
from chesslangc.simulation.pricing import prices_of, prices_text
from chesslangc.simulation.profile import profile, profile_text
from tests.compiler.simulation.variants import DUEL, LOTTERY, written
from tests.support import build, compiled

LEARNERS = {"white": "learned", "black": "learned", "nodes": 10, "learn_nodes": 1500, "games": 12}


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def command(source, words):
        written(tmp_path, source)
        return main([*words.split(), "--jobs", "1"]), *capsys.readouterr()

    return command


def test_the_report_is_the_same_on_any_number_of_workers(tmp_path, monkeypatch):
    path, reports = written(tmp_path, DUEL), []
    for jobs in (1, 3):
        monkeypatch.setenv("CHESSLANGC_CACHE", str(tmp_path / str(jobs)))
        reports.append(simulate(path, **LEARNERS, jobs=jobs))
    assert reports[0] == reports[1] == simulate(path, **LEARNERS, jobs=2)
    assert reports[0].different_games > 6
    assert not any("fairness" in caution for caution in reports[0].cautions)


@pytest.mark.parametrize("players", ["", "--white greedy --black greedy", "--white search"])
def test_a_limit_on_advantage_warns_with_weak_players(command, players):
    words = f"simulate variant.cl --games 2 --max-plies 1 --nodes 5 --max-advantage 49% {players}"
    _, out, err = command(LOTTERY, words)
    assert "no evidence of fairness" in out
    assert "warning: --max-advantage proves little" in err


def test_a_report_says_when_its_games_repeat(tmp_path):
    source = "rules:\n  must:\n    e4: target == e4\ntrigger t { do: win player }"
    report = simulate(written(tmp_path, source), games=10, jobs=1)
    assert report.different_games == 1
    assert "Only 1 of the 10 games were different" in report.cautions[-1]


def test_two_strengths_show_a_verdict_that_depends_on_strength(command):
    """White wins by Nc3 and otherwise loses, which shows only after Black's reply."""
    source = """
        trigger t { when: turn_number == 2; do: if piece_at(c3) != null and piece_at(b1) == null {
          win White } else { win Black } }
    """
    words = "simulate variant.cl --games 20 --white search --black search --two-strengths --json"
    report = json.loads(command(source, f"{words} --nodes 16")[1])
    change = report["weaker"]["white_score"]
    assert (report["weaker"]["nodes"], change["more_than_noise"]) == (2, True)
    assert change["before"] < change["after"] == report["white_score"]["share"]


def test_two_strengths_need_players_that_search():
    with pytest.raises(ValueError, match="both players to search"):
        simulate("chess", two_strengths=True)


def test_survival_and_the_heat_map_count_what_happened(tmp_path):
    source = """
        setup:
          fen: "k7/8/8/3p4/4P3/8/8/K7 w - - 0 1"
        rules:
          must:
            take: capture
        trigger t { on: capture; do: win player }
    """
    report = simulate(written(tmp_path, source), games=3, jobs=1)
    pawns = [(each.side, each.started, each.survived) for each in report.survival[:2]]
    assert pawns == [("White", 3, 3), ("Black", 3, 0)]
    assert report.arrivals == {"d5": 3}


@pytest.mark.parametrize("command", ["transform piece to Knight", "set piece.owner = opponent"])
def test_a_piece_that_changes_has_started_as_it_was_and_not_survived(tmp_path, command):
    source = f"""
        setup:
          fen: "k7/8/8/3p4/4P3/8/8/K7 w - - 0 1"
        rules:
          must:
            take: capture
        trigger t {{ on: capture; do: {{ {command}; win player }} }}
    """
    report = simulate(written(tmp_path, source), games=3, jobs=1)
    found = [(e.side, e.type, e.started, e.survived) for e in report.survival if e.type != "King"]
    assert found == [("White", "Pawn", 3, 0), ("Black", "Pawn", 3, 0)]


def test_the_page_stands_alone_and_keeps_text_as_text(command):
    source = DUEL.replace('"Duel"', '"<script>&</title>"')
    assert command(source, "simulate variant.cl --games 5 --html out/report.html")[0] == 0
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.extend([tag, *dict(attributes)])
    parser.handle_data = texts.append
    parser.feed(Path("out/report.html").read_text(encoding="utf-8"))
    assert not {"script", "link", "src", "href"} & set(tags)
    assert {"Results", "Length in plies", "Survival by piece", "Where pieces go"} <= set(texts)
    assert any(text.startswith("<script>&</title>: 5 games") for text in texts)


def test_newcombes_own_example():
    change = change_in_share(proportion(48, 80), proportion(56, 70))
    assert (change.low, change.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)
    assert change.more_than_noise


def test_a_change_in_length_takes_students_interval():
    before, after = (spread(Counter(range(start, start + 10))) for start in (0, 3))
    change = change_in_mean(before, after)
    assert change.high - change.change == pytest.approx(2.262 * 1.354, rel=0.01)
    assert not change.more_than_noise


def test_compare_tells_a_real_change_from_none(tmp_path):
    fair, rigged = written(tmp_path, LOTTERY), tmp_path / "rigged.cl"
    rigged.write_text("trigger t { do: win White }")
    options = {"white": "random", "black": "random", "games": 60, "max_plies": 1, "jobs": 1}
    changed, same = compare(fair, rigged, **options), compare(fair, fair, **options)
    assert changed.white_score.low > 0 > changed.draws.high
    assert not (changed.length.more_than_noise or same.white_score.more_than_noise)


def test_the_compare_command(command):
    words = "compare variant.cl variant.cl --games 4 --nodes 5 --learn-nodes 300"
    status, out, _ = command(DUEL, words)
    assert (status, out.count("could be noise")) == (0, 3)
    assert json.loads(command(DUEL, f"{words} --json")[1])["white_score"]["change"] == 0


def test_compare_says_that_a_fen_hides_the_setups(command):
    words = "compare chess chess --games 1 --max-plies 1 --white random --black random"
    assert "setups" in command(DUEL, f"{words} --fen k7/p7/8/8/8/8/P7/K7")[1]
    assert "setups" not in command(DUEL, words)[1]


def test_values_are_in_the_cheapest_piece(command):
    status, out, _ = command(DUEL, "values variant.cl --runs 2 --learn-nodes 5000 --json")
    prices = json.loads(out)
    giant = prices["values"]["Giant"]
    assert (status, prices["unit"], prices["values"]["Dwarf"]["value"]) == (0, "Dwarf", 1)
    assert 1 < giant["low"] <= giant["value"] <= giant["high"]


def test_a_hint_that_fails_stops_the_run_at_its_line(command):
    source = 'game: "Hinted"\nevaluate: 1 / count(player.Amazon)\npiece Amazon { move: step(any) }'
    status, _, err = command(source, "values variant.cl --learn-nodes 100")
    assert status == 1
    assert "error: variant.cl:2: division by zero" in err


def runs(*worths, decided=50):
    return [Model((), each, games=100, decided=decided, nodes=0) for each in worths]


def test_values_say_cannot_tell_when_the_runs_disagree():
    models = runs(
        {"Pawn": 0.2, "Knight": 0.6, "Bishop": 0.1, "Rook": -0.2, "Queen": 2},
        {"Pawn": 0.4, "Knight": 1.4, "Bishop": 1.2, "Rook": 0.4},
    )
    prices = prices_of(build("").Game, 0, models)
    assert [each.value for each in prices.values.values()] == [1, 3.33, None, None, None]
    assert (prices.values["Knight"].low, prices.values["Knight"].high) == (3, 3.5)
    assert prices_text(prices).count("cannot tell") == 3


@pytest.mark.parametrize(
    ("second", "unit", "rook"),
    [
        ({"Pawn": 0.8, "Knight": 1.8, "Rook": 3}, "Pawn", 4),
        ({"Pawn": 0.1, "Knight": 1.2, "Rook": 2}, "Knight", 1.67),
    ],
)
def test_the_unit_is_the_pawn_unless_another_prices_more(second, unit, rook):
    prices = prices_of(build("").Game, 0, runs({"Pawn": 0.2, "Knight": 0.6, "Rook": 1}, second))
    assert (prices.unit, prices.values["Rook"].value) == (unit, rook)
    assert ("about the Pawn" in prices_text(prices)) == (unit != "Pawn")


def test_values_cannot_tell_if_few_games_were_won():
    prices = prices_of(build("").Game, 0, runs({"Pawn": 0.25}, {"Pawn": 0.25}, decided=2))
    assert prices.values["Pawn"].doubt == "too few games were won"


def test_a_profile_finds_the_dear_line_and_the_rule_that_forces_trials():
    source = """\
        state: { n: 0 }
        trigger dear {
          on: turn_end
          do: {
            set game.state.n = 0
            for i in 1..3000 { set game.state.n += 1 }
          }
        }
        trigger blast { on: capture; do: remove pieces in radius(1) from target }
    """
    found = profile(compiled(source), Settings(1, 0, "random", "random", 50, 1, None), seconds=0.3)
    assert (found.rules[0].name, found.rules[0].place) == ("trigger dear", "variant.cl:2")
    assert found.lines[0].place == "variant.cl:6"
    assert sum(each.share for each in found.rules) == pytest.approx(1, abs=0.01)
    assert [(each.rule, each.place) for each in found.trials] == [("trigger blast", "variant.cl:9")]
    assert "for i in 1..3000" in profile_text(found)
