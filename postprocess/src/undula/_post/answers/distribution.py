"""The distribution of a series' events, pooled over the seeds."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import scipy

from undula._confidence import LEVEL
from undula._post.answers.seas import Sea
from undula._series import Floats


@dataclass(frozen=True)
class Distribution:
    """`batches` are the events of independent seeds, or of long parts of a record."""

    sea: Sea
    quantity: str
    place: str
    units: str
    batches: list[Floats]
    theories: dict[str, Floats]

    @cached_property
    def values(self) -> Floats:
        """All events, from the highest down."""
        return np.sort(np.concatenate(self.batches))[::-1]

    @cached_property
    def shares(self) -> Floats:
        """The probability that each of them is exceeded."""
        return np.arange(1.0, self.values.size + 1) / (self.values.size + 1)

    def levels(self, shares: Floats) -> Floats:
        """The levels that these shares of the events exceed, and their lower and upper limits.

        The number of events above a level is binomial, which gives limits for any distribution.
        Nothing is extrapolated: what lies beyond the highest event is NaN.
        """
        if self.values.size == 0:
            return np.full((3, shares.size), np.nan)
        levels = self._level(shares)
        count = self.values.size / np.array(list(map(self._grouping, levels)))
        above, tail = shares * (count + 1), (1 - LEVEL) / 2
        ends = scipy.stats.beta.ppf([[1 - tail], [tail]], above, count + 1 - above)
        bounds = self._level(np.asarray(ends))
        return np.vstack([levels, np.where(np.isnan(bounds).any(axis=0), np.nan, bounds)])

    def _level(self, shares: Floats) -> Floats:
        known = np.log(self.shares)
        return np.asarray(np.interp(np.log(shares) + 1e-9, known, self.values, left=np.nan))

    def _grouping(self, level: float) -> float:
        """The factor by which the count above a level scatters more than a binomial one.

        High waves come in groups, so they are fewer independent events than they seem.
        """
        sizes = np.array([batch.size for batch in self.batches])
        counts = np.array([(batch >= level).sum() for batch in self.batches])
        share = counts.sum() / sizes.sum()
        if len(sizes) < 2 or not 0 < share < 1:
            return 1
        scatter = ((counts - share * sizes) ** 2).sum() * len(sizes) / (len(sizes) - 1)
        return float(max(1, scatter / (counts.sum() * (1 - share))))
