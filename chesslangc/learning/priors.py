"""What is believed of the weights before any game: that they are small, and that like goes with like."""

import random
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chesslang.board.geometry import bitboard_of
from chesslang.board.pieces import PieceType
from chesslang.spec import Spec

Array = NDArray[np.float64]

# How far a weight may be expected to stray from its mean, as a variance.
COUNT, SMOOTH, DETAIL = 1.0, 0.02, 0.005

# The families of the weights that are pieces' worths.
ON_BOARD, IN_HAND, LATE = "on board", "in hand", "late"
_LEAST_DOUBT = 0.04
_SCALE = 0.5  # The variance of a factor on all the worths. In some games it is below zero.

FIRST_WORTH = 0.25  # About that of a pawn. Other first guesses are counted in it.
_LEAST_WORTH, _WORTH_OF_A_SQUARE = 0.125, 0.09
_CROWDING = 0.3


class Prior(NamedTuple):
    """The weights of one family tend to be alike: if the centre suits knights, it may suit bishops."""

    variance: float
    family: Hashable = None
    mean: float = 0


def prior_of_worth(worth: float, family: str) -> Prior:
    """`worth` is a first guess, which may well be out by a half."""
    return Prior(_LEAST_DOUBT + (worth / 2) ** 2, family, worth)


class Ridge(NamedTuple):
    """The beliefs, as a penalty on weights that stray from the `means`."""

    matrix: Array
    means: Array


def ridge_of(priors: Sequence[Prior], freedom: float = 1) -> Ridge:
    """With less `freedom`, each weight is held closer to its family."""
    covariance = np.diag([freedom * prior.variance for prior in priors])
    for family in {prior.family for prior in priors} - {None}:
        members = [index for index, prior in enumerate(priors) if prior.family == family]
        covariance[np.ix_(members, members)] += priors[members[0]].variance
    means = np.array([prior.mean for prior in priors], dtype=np.float64)
    worths = means * [prior.family in (ON_BOARD, IN_HAND, LATE) for prior in priors]
    covariance += _SCALE * np.outer(worths, worths)
    return Ridge(np.asarray(np.linalg.inv(covariance), dtype=np.float64), means)


def first_worth(kind: PieceType, spec: Spec) -> float:
    """A guess from the squares that a type reaches on a board with some pieces in the way.

    Without one, a long game might never end, and so teach nothing.
    """
    rng, squares = random.Random(0), range(spec.board.size)
    crowd = bitboard_of(square for square in squares if rng.random() < _CROWDING)
    reached = 0
    for patterns in (kind.move_patterns, kind.capture_patterns + kind.taking_patterns):
        for square in squares:
            targets = 0
            for pattern in patterns:
                targets |= pattern[0].squares(square, crowd, spec.holes)
            reached += targets.bit_count()
    return _LEAST_WORTH + round(_WORTH_OF_A_SQUARE * reached / 2 / len(squares) * 64) / 64
