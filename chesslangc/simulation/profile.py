"""Where the time goes in random play, by `.cl` rule and line.

A second thread looks at what the game is doing, many times a second. To trace every call instead
would slow the short functions most, and so make the rules that call them look dear.
"""

import random
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from types import CodeType

from chesslang import Game, RuleError, tooling
from chesslang.source_lines import table_of
from chesslangc.analysis.model.game import Condition, GameModel, TriggerModel
from chesslangc.compiler import Compiled
from chesslangc.simulation.games import Settings, game_seed
from chesslangc.simulation.text import paragraphs, table

SECONDS = 2.0  # Of processor time.

_INTERVAL = 0.001
_MOST_ROWS = 10
_LONGEST_TEXT = 60
_LISTING, _ENGINE = "(listing the pieces' moves)", "(the engine)"

_Place = tuple[str, int]
_Sample = tuple[tuple[CodeType, int], ...]  # The module's calls that were open, the latest first.


@dataclass(frozen=True)
class Cost:
    name: str  # A rule's name, or a line's text.
    place: str
    share: float


@dataclass(frozen=True)
class Trial:
    rule: str
    place: str
    tried: str


@dataclass(frozen=True)
class Profile:
    plies_a_second: int
    samples: int
    rules: list[Cost]
    lines: list[Cost]
    trials: list[Trial]


def profile(compiled: Compiled, settings: Settings, seconds: float = SECONDS) -> Profile:
    variant = compiled.module().Game
    _play(variant, settings, seconds / 4, first=0)  # Tables fill on first use, and only once.
    with _sampling(variant.__module__) as samples:
        start = time.thread_time()
        plies = _play(variant, settings, seconds, first=1)
        speed = round(plies / max(time.thread_time() - start, _INTERVAL))
    rules, lines = _costs(compiled, samples)
    places = {name: place for place, name in _rule_names(compiled.model).items()}
    trials = [
        Trial(each.rule, _written(each.place or places.get(each.rule)), each.tried)
        for each in tooling.rules_that_force_trials(variant)
    ]
    return Profile(speed, samples.total(), rules, lines, trials)


def _play(variant: type[Game], settings: Settings, seconds: float, first: int) -> int:
    """The plies that were played. A failing rule ends a game, and the report says so."""
    due, plies = time.thread_time() + seconds, 0
    for number in count(first, 2):
        if time.thread_time() > due:
            break
        rng = random.Random(seed := game_seed(settings.seed, number))
        with suppress(RuleError):
            game = variant(settings.fen, seed=seed)
            for ply in range(settings.max_plies):
                # To read the clock at every ply would show up as a cost of the engine's.
                if game.outcome() or (ply % 8 == 7 and time.thread_time() > due):
                    break
                game.push(rng.choice(game.legal_moves))
                plies += 1
    return plies


@contextmanager
def _sampling(module_name: str) -> Iterator[Counter[_Sample]]:
    samples: Counter[_Sample] = Counter()
    player, is_over = threading.get_ident(), threading.Event()

    def watch() -> None:
        while not is_over.wait(_INTERVAL):
            stack = traceback.walk_stack(sys._current_frames()[player])
            ours = (each for each in stack if each[0].f_globals.get("__name__") == module_name)
            samples[tuple((frame.f_code, line) for frame, line in ours)] += 1

    watcher, usual = threading.Thread(target=watch), sys.getswitchinterval()
    sys.setswitchinterval(_INTERVAL / 2)
    watcher.start()
    try:
        yield samples
    finally:
        is_over.set()
        watcher.join()
        sys.setswitchinterval(usual)


def _costs(compiled: Compiled, samples: Counter[_Sample]) -> tuple[list[Cost], list[Cost]]:
    """A rule is charged for all that it asks of the engine, but not for other rules that this runs."""
    places = next((table_of(vars(compiled.module()), s[0][0]) for s in samples if s), None) or {}
    names, sources = _rule_names(compiled.model), {each.name: each for each in compiled.sources}
    by_rule: Counter[tuple[str, str]] = Counter()
    by_line: Counter[tuple[str, str]] = Counter()
    for sample, times in samples.items():
        calls = [(code, places[line]) for code, line in sample if line in places]
        if not calls:
            by_rule[_LISTING if sample else _ENGINE, ""] += times
            continue
        file, line = place = calls[0][1]
        by_line[sources[file].lines[line - 1].strip(), _written(place)] += times
        # A comprehension or a closure belongs to the function that it is written in.
        outer = calls[0][0].co_qualname.split(".<")[0]
        code = next((code for code, _ in calls if code.co_qualname == outer), calls[0][0])
        head = places.get(code.co_firstlineno, place)
        by_rule[names.get(head, outer), _written(head)] += times
    return _shares(by_rule, samples.total()), _shares(by_line, samples.total())


def _rule_names(game: GameModel) -> dict[_Place, str]:
    rules = game.rules
    named: dict[str, Sequence[TriggerModel | Condition]] = {
        "trigger": game.triggers,
        "action": game.actions,
        "on_enter of": [effect.on_enter for effect in game.effects if effect.on_enter],
        "victory": game.victories,
        "draw": game.draws,
        "restrict": rules.restrict,
        "must": rules.must,
        "most": rules.most,
        "forbid": rules.forbid,
    }
    return {
        (each.span.source.name, each.span.line): f"{word} {each.name}"
        for word, listed in named.items()
        for each in listed
    }


def _shares(counts: Counter[tuple[str, str]], total: int) -> list[Cost]:
    return [Cost(*key, round(times / total, 4)) for key, times in counts.most_common()]


def _written(place: tuple[str | None, int | None] | None) -> str:
    return f"{place[0]}:{place[1]}" if place and place[0] else ""


def profile_text(profile: Profile) -> str:
    def rows(costs: list[Cost]) -> Iterator[tuple[str, str, str]]:
        for each in costs[:_MOST_ROWS]:
            name = (
                each.name if len(each.name) <= _LONGEST_TEXT else f"{each.name[:_LONGEST_TEXT]}..."
            )
            yield f"{each.share:.1%}", each.place, name

    trials = [(each.rule, each.place, each.tried) for each in profile.trials]
    return paragraphs(
        [
            [f"Profile of random play: {profile.plies_a_second:,} plies a second on one core"],
            table(("Time", "place", "rule"), "><<", rows(profile.rules)),
            table(("Time", "place", "line"), "><<", rows(profile.lines)),
            table(("Rule", "place", "forces these to be tried one by one"), "<<<", trials),
            [] if trials else ["No rule forces moves to be tried one by one."],
        ]
    )
