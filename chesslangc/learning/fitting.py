"""Fits weights to games, by temporal differences and logistic regression with a ridge."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from threadpoolctl import ThreadpoolController

from chesslangc.learning.priors import Array, Ridge
from chesslangc.learning.self_play import Episode

_PASSES = 6
_REGRESSION_STEPS = 8

# The matrices are small, and numpy's threads would only spin while they wait for a busy core.
on_one_thread = partial(ThreadpoolController().limit, limits=1)


def fit(episodes: Sequence[Episode], weights: Array, ridge: Ridge, foresight: float) -> Array:
    """Better weights. The targets depend on the weights, so each pass works them out anew.

    `foresight` is the λ of TD(λ): at 0 a position is judged by the next one, and at 1 by the last.
    """
    positions = positions_of(episodes)
    curvature = _curvature(positions, weights, ridge)  # It costs the most, and changes the least.
    for _ in range(_PASSES):
        slope = _slope(positions, targets_of(episodes, weights, foresight), weights, ridge)
        weights = weights + np.linalg.solve(curvature, slope)
    return weights


def regression(positions: Array, targets: Array, ridge: Ridge) -> Array:
    weights = ridge.means
    for _ in range(_REGRESSION_STEPS):
        slope = _slope(positions, targets, weights, ridge)
        weights = weights + np.linalg.solve(_curvature(positions, weights, ridge), slope)
    return weights


def positions_of(episodes: Sequence[Episode]) -> Array:
    return np.concatenate([episode.positions for episode in episodes])


def targets_of(episodes: Sequence[Episode], weights: Array, foresight: float) -> Array:
    return np.concatenate([_returns(episode, weights, foresight) for episode in episodes])


def _returns(episode: Episode, weights: Array, foresight: float) -> list[float]:
    """What each position turned out to be worth. A random move says nothing of the one before it."""
    estimates = _sigmoid(episode.positions @ weights).tolist()
    ahead = estimates[-1] if episode.result is None else episode.result
    returns = []
    for estimate, explored in zip(estimates[::-1], episode.explored[::-1], strict=True):
        returns.append(estimate if explored else ahead)
        ahead = (1 - foresight) * estimate + foresight * returns[-1]
    return returns[::-1]


def _slope(positions: Array, targets: Array, weights: Array, ridge: Ridge) -> Array:
    errors = targets - _sigmoid(positions @ weights)
    return positions.T @ errors - ridge.matrix @ (weights - ridge.means)


def _curvature(positions: Array, weights: Array, ridge: Ridge) -> Array:
    estimates = _sigmoid(positions @ weights)
    # The floor keeps a step from overshooting where the estimates are sure and wrong.
    variances = np.maximum(estimates * (1 - estimates), 0.05)
    curvature: Array = (positions.T * variances) @ positions + ridge.matrix
    return curvature


def _sigmoid(leads: Array) -> Array:
    return np.asarray((1 + np.tanh(leads / 2)) / 2, dtype=np.float64)
