"""Learning, in rounds: play some games, fit the weights, and play the next games with those."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

import numpy as np

from chesslang import Game
from chesslangc.learning.cost import cost_of_a_node
from chesslangc.learning.features import Features, features_of
from chesslangc.learning.fitting import fit, on_one_thread, positions_of, regression, targets_of
from chesslangc.learning.model import Course, Model
from chesslangc.learning.priors import COUNT, IN_HAND, ON_BOARD, Array, Prior, ridge_of
from chesslangc.learning.self_play import Episode, Lesson, practise_all

# Plays the games with these numbers, anywhere, and gives them in order.
Practice = Callable[[Lesson, range], Iterable[Episode]]

_ROUNDS = 24
_FEWEST_GAMES = 4  # In a round.
_LONGEST_GAME = 1 / 16  # As a share of all the nodes.
_FORESIGHT = 0.8
_TELLING_GAMES = 200


def train(variant: type[Game], course: Course, practice: Practice | None = None) -> Iterator[Model]:
    """The model after each round. The last has had about as much play as the course asks for.

    A node of a slow game counts as several, so that one budget takes a like time in every game.
    """
    practice = practice or partial(practise_all, variant)
    features = features_of(variant)
    weights = ridge_of(features.priors).means
    cost = cost_of_a_node(variant)
    budget = course.nodes / cost
    rounds: list[list[Episode]] = []
    for number in range(1, _ROUNDS + 1):
        played = list(chain(*rounds))
        allowance = budget * number / _ROUNDS - _nodes(played)
        if allowance <= 0:
            continue
        seed, most_nodes = f"{course.seed}:{course.run}", int(budget * _LONGEST_GAME) + 2
        lesson = Lesson(seed, tuple(weights.tolist()), most_nodes)
        games = _games_for(allowance, list(chain(*rounds[-3:])))
        rounds.append(list(practice(lesson, range(len(played), len(played) + games))))
        recent = [each for each in chain(*rounds[len(rounds) // 4 :]) if len(each.positions)]
        worths: dict[str, float] = {}
        if recent:
            with on_one_thread():
                weights = _refitted(features, recent, weights, number)
                worths = _worths(features, recent, weights)
        played += rounds[-1]
        yield Model(
            tuple(weights.tolist()),
            worths,
            games=len(played),
            decided=sum(episode.result in (0, 1) for episode in played),
            nodes=cost * _nodes(played),
        )


def _refitted(features: Features, episodes: list[Episode], weights: Array, rounds: int) -> Array:
    # At first only results can teach anything, so a position is judged by its game's end.
    foresight = max(_FORESIGHT, 1 - 0.03 * rounds)
    # The positions of one game are much alike, so a few games say less than they seem to.
    ridge = ridge_of(features.priors, len(episodes) / (len(episodes) + _TELLING_GAMES))
    # Sums of such fractions are exact, so every machine gets the same ones.
    return np.round(fit(episodes, weights, ridge, foresight) * 4096) / 4096


def _nodes(episodes: list[Episode]) -> int:
    return sum(episode.nodes for episode in episodes)


def _games_for(nodes: float, latest: list[Episode]) -> int:
    """A few short games may be luck, so the number grows by steps."""
    by_cost = int(nodes * len(latest) / _nodes(latest)) if latest else 0
    return max(_FEWEST_GAMES, min(by_cost, 2 * len(latest), 500))


def _worths(features: Features, episodes: list[Episode], weights: Array) -> dict[str, float]:
    """Other features take a share of a piece's worth, so the counts are fitted again alone."""
    positions = positions_of(episodes)
    counts = [
        column
        for column, prior in enumerate(features.priors)
        if prior.family in (ON_BOARD, IN_HAND) and np.ptp(positions[:, column])
    ]
    columns = np.column_stack([positions[:, counts], np.ones(len(positions))])
    targets = targets_of(episodes, weights, _FORESIGHT)
    fitted = regression(columns, targets, ridge_of([Prior(COUNT)] * (len(counts) + 1)))
    return {
        name: round(float(fitted[counts.index(column)]), 6)
        for name in features.types
        if (column := features.count_column(name)) in counts
    }
