"""What is kept of the games played.

A sum of tallies is the same in any order and grouping, so a report cannot depend on how the games
were shared out. Its size does not depend on how many there were.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace

MOST_REASONS = 100  # a script can make up a new one for every game
MOST_FINGERPRINTS = 200  # That is enough to tell whether games repeat.

_QUOTED_VALUE = re.compile(r"""'.*'|".*"|\d+""", re.DOTALL)

Ending = tuple[str, str]  # a result ("white", "black" or "draw") and its reason


@dataclass(frozen=True)
class Failure:
    """A `RuleError`, and the shortest game that met it.

    Load `saved_game`, push `move` and ask for the outcome to meet it again. There is no move if the
    game failed at its start; `Game(seed=seed)` then shows it.
    """

    path: str | None
    line: int | None
    message: str
    games: int
    seed: int
    plies: int
    move: str | None
    saved_game: str | None


def fault_of(failure: Failure) -> tuple[str, int, str]:
    """Failures on one line that differ only in the values they quote are one fault."""
    return failure.path or "", failure.line or 0, _QUOTED_VALUE.sub("", failure.message)


@dataclass(frozen=True)
class Tally:
    results: Counter[str] = field(default_factory=Counter)
    endings: Counter[Ending] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    branching: Counter[int] = field(default_factory=Counter)
    firings: Counter[int] = field(default_factory=Counter)
    games_fired_in: Counter[int] = field(default_factory=Counter)
    failures: tuple[Failure, ...] = ()
    started: Counter[tuple[str, str]] = field(default_factory=Counter)  # By type and side.
    survived: Counter[tuple[str, str]] = field(default_factory=Counter)
    arrivals: Counter[int] = field(default_factory=Counter)  # By square.
    fingerprints: frozenset[bytes] = frozenset()  # One for each different game.

    @property
    def games(self) -> int:
        return self.results.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.results + other.results,
            _trimmed(self.endings + other.endings),
            self.lengths + other.lengths,
            self.branching + other.branching,
            self.firings + other.firings,
            self.games_fired_in + other.games_fired_in,
            _one_for_each_fault(self.failures + other.failures),
            self.started + other.started,
            self.survived + other.survived,
            self.arrivals + other.arrivals,
            frozenset(sorted(self.fingerprints | other.fingerprints)[:MOST_FINGERPRINTS]),
        )


def _trimmed(endings: Counter[Ending]) -> Counter[Ending]:
    """Keeps by name, not by count: then one that is kept to the end has never lost a game."""
    kept = sorted(endings, key=lambda ending: (any(map(str.isdigit, ending[1])), ending[::-1]))
    return Counter({ending: endings[ending] for ending in kept[:MOST_REASONS]})


def _one_for_each_fault(failures: tuple[Failure, ...]) -> tuple[Failure, ...]:
    shortest: dict[tuple[str, int, str], Failure] = {}
    for failure in sorted(failures, key=lambda each: (fault_of(each), each.plies, each.seed)):
        fault = fault_of(failure)
        known = shortest.get(fault)
        shortest[fault] = replace(known, games=known.games + failure.games) if known else failure
    return tuple(shortest.values())
