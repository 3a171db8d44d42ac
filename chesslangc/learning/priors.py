"""What is believed of the weights before any game: that they are small, and that like goes with like."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

# How far a weight may be expected to stray from its mean, as a variance.
COUNT, SMOOTH, DETAIL = 1.0, 0.02, 0.005

# Every piece starts out worth the same, or a long game might never end and so teach nothing.
FIRST_WORTH = 0.25


class Prior(NamedTuple):
    """The weights of one family tend to be alike: if the centre suits knights, it may suit bishops."""

    variance: float
    family: Hashable = None
    mean: float = 0


class Ridge(NamedTuple):
    """The beliefs, as a penalty on weights that stray from the `means`."""

    matrix: Array
    means: Array


def ridge_of(priors: Sequence[Prior]) -> Ridge:
    covariance = np.diag([prior.variance for prior in priors])
    for family in {prior.family for prior in priors} - {None}:
        members = [index for index, prior in enumerate(priors) if prior.family == family]
        covariance[np.ix_(members, members)] += priors[members[0]].variance
    means = np.array([prior.mean for prior in priors], dtype=np.float64)
    return Ridge(np.asarray(np.linalg.inv(covariance), dtype=np.float64), means)
