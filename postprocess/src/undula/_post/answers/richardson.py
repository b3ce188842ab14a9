"""The error of a number, from its values on three grids."""

import math
from typing import NamedTuple

import numpy as np

from undula._series import Floats

_SAFETY = 1.25
"""Roache's factor on an error that three grids give."""

_STEADY = 0.005
"""Changes under this share of a number are too small to show a rate, and need none."""

_SLOWEST, _FASTEST = 0.4, 2
"""The orders of convergence that are believed. Walls, shores and breakers allow no more than 2."""


class Estimate(NamedTuple):
    """The errors are shares of the size, and NaN for a number that does not converge."""

    verdict: str
    order: float
    best: Floats
    error: float  # of the first grid, which is positive if the number is too high
    doubt: float  # of the best value
    spread: float


def estimate(values: Floats, ratio: float, floor: float, is_smooth: bool = True) -> Estimate:
    """`values` has a row for each grid, which is finer than the last by `ratio`.

    A row of many values is a map, whose sizes are root mean squares. A case `is_smooth` if it has
    no walls within it, no shore and no breakers.
    """
    first, second = np.diff(values, axis=0)
    size = max(_rms(values[2]), floor) or _rms(values) or 1
    spread = max(map(_rms, (first, second, first + second))) / size

    def verdict(word: str, order: float, best: Floats, doubt: float) -> Estimate:
        scale = max(_rms(best), floor) or size
        error = float((values[0] - best)[0]) if best.size == 1 else _rms(values[0] - best)
        return Estimate(word, order, best, error / scale, doubt / scale, spread)

    if spread < _STEADY:
        return verdict("steady", math.nan, values[2], spread * size)
    shrinking = _rms(second) / _rms(first) if first.any() else math.inf
    if shrinking > ratio**-_SLOWEST:
        return verdict("does not converge", math.nan, np.nan * values[2], math.nan)
    if not is_smooth and shrinking < ratio ** -(_FASTEST + 1):
        # The last two agree by chance, and a finer grid may move as far again as the first did.
        return verdict("may converge", math.nan, values[2], _rms(first))
    if first @ second <= 0:
        return verdict(
            "oscillates", math.nan, values[2], max(_SAFETY * _rms(second), _rms(first) / 2)
        )
    order = -math.log(shrinking) / math.log(ratio)
    rest = second * shrinking / (1 - shrinking)
    # A change may be small by chance, so the doubt is no less than second order would leave.
    least = _rms(first) / (ratio**_FASTEST * (ratio**_FASTEST - 1))
    return verdict("converges", order, values[2] + rest, max(_SAFETY * _rms(rest), least))


def _rms(values: Floats) -> float:
    return float(np.sqrt(np.mean(values**2)))
