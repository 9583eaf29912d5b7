"""Confidence intervals over document sets."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

RESAMPLES = 2000


class Interval(NamedTuple):
    """A mean and the bounds of its 95% percentile bootstrap interval."""

    mean: float
    low: float
    high: float


def mean_interval(values: ArrayLike) -> Interval:
    """The mean of one value per set. The resampling is seeded, so a rerun gives the same bounds."""
    values = np.asarray(values, dtype=float)
    random = np.random.default_rng(0)
    means = [values[random.integers(len(values), size=len(values))].mean() for _ in range(RESAMPLES)]
    low, high = np.percentile(means, [2.5, 97.5])
    return Interval(float(values.mean()), float(low), float(high))


def paired_difference(system: ArrayLike, baseline: ArrayLike) -> Interval:
    """How far a system is ahead of a baseline on the same sets."""
    return mean_interval(np.subtract(system, baseline))
