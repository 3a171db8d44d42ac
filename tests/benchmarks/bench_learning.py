"""How well the learned player plays, and what it finds out about games whose truth is known.

All of it takes about forty minutes of one core. `ROWS="chess fair"` chooses rows by name, `GAMES` gives
the games in each, and `NODES` gives the nodes of `search`, whose time a move `learned` then gets.
"""

import os
import time
from functools import cache, partial
from pathlib import Path
from statistics import fmean

import chesslangc
from chesslangc.learning.model import Course
from chesslangc.learning.training import train
from chesslangc.players import make_player
from chesslangc.simulation.estimates import score
from chesslangc.simulation.pricing import DEFAULT_RUNS, prices_of
from tests.benchmarks.matches import Paced, Timed, in_words, match, self_play
from tests.compiler.learning.pupils import by_value
from tests.support import ROOT

GAMES = int(os.environ.get("GAMES", 100))
NODES = int(os.environ.get("NODES", 40))
SELF_PLAY_NODES = 3 * NODES
MOST_SECONDS = 60  # Of learning.
PRICING_SECONDS = 180
MOST_TIME = 1.05  # A match does not count if `learned` took more than this times its rival's time.

PATHS = {
    "skirmish": ROOT / "examples/skirmish.cl",
    "mana": ROOT / "examples/mana.cl",
    "maharajah": Path(__file__).parent / "games/maharajah.cl",
}
AGAINST_SEARCH = {
    **dict.fromkeys(["chess", "kingofthehill", "3check", "antichess", "racingkings"], 0.85),
    "breakthrough": 0.85,
    **dict.fromkeys(["crazyhouse", "skirmish", "draughts", "mana"], 0.7),
}
NO_QUEEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq - 0 1"
KNOWN_VALUES = {"Knight": 3, "Bishop": 3.3, "Rook": 5, "Queen": 9.5}


@cache
def variant_of(name):
    return chesslangc.load(PATHS.get(name, name)).Game


@cache
def rounds(name, seed, run):
    """The model after each round of the default course, and the time so far."""
    variant, found = variant_of(name), []
    start = time.process_time()
    for model in train(variant, Course(seed, run=run)):
        found.append((model, time.process_time() - start))
        if found[-1][1] > MOST_SECONDS:
            break
    return found


def learned(name, seed=0, run=0, seconds=MOST_SECONDS):
    """The last round that ends within the time."""
    found = rounds(name, seed, run)
    return [(model, spent) for model, spent in found if spent <= seconds][-1]


def player_of(model):
    return lambda seed, nodes: make_player("learned", seed, nodes, model=model)


def row(work, figures, target, is_met):
    return f"{work:<34}{figures}; {target}: {'ok' if is_met else 'MISSED'}"


def learning_in_words(name):
    model, seconds = learned(name)
    return f"after {seconds:.0f} s ({model.nodes:,} nodes)"


def duel(name, rival_name, rival, target):
    pupil = Paced(player_of(learned(name)[0]), rival.clock)
    results = match(variant_of(name), pupil, rival, GAMES)
    paces = f"{pupil.clock.pace * 1000:.1f} and {rival.clock.pace * 1000:.1f} ms a move"
    figures = f"{in_words(results)}, {paces}, {learning_in_words(name)}"
    is_met = score(*results).share >= target and pupil.clock.pace <= MOST_TIME * rival.clock.pace
    return row(f"{name} against {rival_name}", figures, f"at least {target:.0%}", is_met)


def against_search(name):
    return duel(name, "search", Timed(partial(make_player, "search"), NODES), AGAINST_SEARCH[name])


def against_value():
    rival = Timed(player_of(by_value(variant_of("chess"))), SELF_PLAY_NODES)
    return duel("chess", "value: alone", rival, 0.6)


def balance(work, name, fen, target, is_met):
    player = partial(player_of(learned(name)[0]), nodes=SELF_PLAY_NODES)
    results = self_play(variant_of(name), fen, player, GAMES)
    figures = f"White {in_words(results)}, {SELF_PLAY_NODES} nodes, {learning_in_words(name)}"
    return row(work, figures, target, is_met(score(*results).share, results[1] / GAMES))


def values(name, seed):
    """As `chesslangc values` finds them. A value that it cannot tell is not a number."""
    runs = [learned(name, seed, run, PRICING_SECONDS / DEFAULT_RUNS) for run in range(DEFAULT_RUNS)]
    prices = prices_of(variant_of(name), seed, [model for model, _ in runs])
    found = {kind: price.value or float("nan") for kind, price in prices.values.items()}
    return found, f"{listed(found)}, after {sum(seconds for _, seconds in runs):.0f} s"


def listed(found):
    return ", ".join(f"{kind} {value:.1f}" for kind, value in found.items())


def chess_values(seed):
    found, figures = values("chess", seed)
    minors = found["Knight"], found["Bishop"]
    in_order = all(found["Pawn"] < minor < found["Rook"] < found["Queen"] for minor in minors)
    return row(f"chess values, seed {seed}", figures, "in order", in_order)


def mean_chess_values():
    means = {kind: fmean(values("chess", s)[0][kind] for s in range(3)) for kind in KNOWN_VALUES}
    is_met = all(abs(means[kind] / known - 1) <= 0.3 for kind, known in KNOWN_VALUES.items())
    return row("chess values, mean", listed(means), "within 30% of 3, 3.3, 5, 9.5", is_met)


def capablanca_values():
    found, figures = values("capablanca", 0)
    level = 1.1 * found["Queen"]
    is_met = all(found["Rook"] < found[kind] <= level for kind in ("Archbishop", "Chancellor"))
    return row("capablanca values", figures, "over a rook, at most 1.1 queens", is_met)


ROWS = {
    **{name: partial(against_search, name) for name in AGAINST_SEARCH},
    "value": against_value,
    "no_queen": lambda: balance(
        "chess without White's queen", "chess", NO_QUEEN, "at most 15%", lambda s, _: s <= 0.15
    ),
    "fair": lambda: balance(
        *("chess", "chess", None, "40 to 60%, under 30% draws"),
        lambda share, draws: 0.4 <= share <= 0.6 and draws < 0.3,
    ),
    "maharajah": lambda: balance("maharajah", "maharajah", None, "under 50%", lambda s, _: s < 0.5),
    **{f"values{seed}": partial(chess_values, seed) for seed in range(3)},
    "values": mean_chess_values,
    "capablanca": capablanca_values,
}


def rows():
    names = os.environ.get("ROWS", "").split() or ROWS
    if unknown := [name for name in names if name not in ROWS]:
        raise SystemExit(f"there is no row {unknown[0]!r}; the rows are {', '.join(ROWS)}")
    for name in names:
        yield ROWS[name]()
