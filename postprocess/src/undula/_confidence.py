"""Confidence limits, from the scatter among seeds or among the parts of a record."""

import math
from collections.abc import Callable, Sequence

import numpy as np
import scipy

from undula._series import Floats

LEVEL = 0.95
_BATCHES = 10
"""So many batches give limits that are themselves good to about a quarter."""

_PERIODS_IN_A_BATCH = 10
"""Shorter parts of a record would share their wave groups, and not be independent."""


def parts_of_a_record(seeds: int, periods: float) -> int:
    """The number of batches into which each of so many records is cut."""
    return max(1, min(math.ceil(_BATCHES / seeds), int(periods / _PERIODS_IN_A_BATCH)))


def limits(value: Floats, without_each: Sequence[Floats] | Floats) -> Floats:
    """A value and its lower and upper limits, along a new first axis, by the jackknife.

    `without_each` has the value again with each batch left out. One batch gives NaN for limits.
    """
    count = len(without_each)
    reach = np.full_like(value, np.nan, np.float64)
    if count > 1:
        error = math.sqrt(count - 1) * np.std(without_each, axis=0)
        reach = scipy.stats.t.ppf((1 + LEVEL) / 2, count - 1) * error
    return np.array([value, value - reach, value + reach])


def of_means(figure: Callable[[Floats], Floats], batches: Floats) -> Floats:
    """The `limits` of a figure that is a function of the mean over the first axis."""
    count, total = len(batches), batches.sum(axis=0)
    others = [figure((total - batch) / (count - 1)) for batch in batches] if count > 1 else []
    return limits(figure(total / count), others)
