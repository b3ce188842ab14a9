"""Values between the samples of a lattice."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from undula._series import Floats, Indices


@dataclass(frozen=True)
class Axis:
    """One dimension of a lattice, and the places along it at which values are wanted."""

    samples: Floats  # rising
    wanted: Floats  # broadcast against those of the other axes


def interpolate(values: Floats, axes: Sequence[Axis], degree: int = 1) -> Floats:
    """Interpolate by polynomials through the nearest samples. A place on one gets its bits."""
    total = np.full(np.broadcast_shapes(*(axis.wanted.shape for axis in axes)), -0.0)
    for terms in product(*(_lagrange_terms(axis, degree) for axis in axes)):
        weight = np.ones(total.shape)
        for _, factor in terms:
            weight *= factor
        # A NaN that has no weight must not spread.
        used = np.where(weight != 0, values[tuple(index for index, _ in terms)], 0)
        np.add(total, weight * used, out=total, where=weight != 0)
    return total


def _lagrange_terms(axis: Axis, degree: int) -> list[tuple[Indices, Floats]]:
    """Each sample that a place takes, as its index and its weight."""
    samples, count = axis.samples, min(degree + 1, axis.samples.size)
    first = np.clip(np.searchsorted(samples, axis.wanted) - count // 2, 0, samples.size - count)
    terms = []
    for own in range(count):
        weight = np.ones(axis.wanted.shape)
        for other in (samples[first + n] for n in range(count) if n != own):
            weight *= (axis.wanted - other) / (samples[first + own] - other)
        terms.append((first + own, weight))
    return terms


def invert(maps: Sequence[Floats], places: Sequence[Floats]) -> list[Floats]:
    """The fractional row and column at which two maps of a lattice take the values `places`.

    It is Newton's method, from the plane that fits the maps best. Where that fails it gives NaN.
    """
    counts = [np.arange(size, dtype=np.float64) for size in maps[0].shape]
    indices = np.indices(maps[0].shape).reshape(2, -1).T
    middle = np.array([one.mean() for one in maps])
    known = np.stack([one.ravel() for one in maps], axis=-1) - middle
    target = np.stack(np.broadcast_arrays(*places), axis=-1) - middle
    centre = indices.mean(axis=0)
    guess = target @ np.linalg.lstsq(known, indices - centre, None)[0] + centre

    def miss(at: Floats) -> Floats:
        axes = [Axis(count, at[..., n]) for n, count in enumerate(counts)]
        found = np.stack([interpolate(one, axes) for one in maps], axis=-1)
        return np.asarray(found - middle - target)

    nudge, tolerance = 0.01, 1e-6  # in samples
    for _ in range(20):
        here = miss(guess)
        slopes = np.stack([miss(guess + way) - here for way in nudge * np.eye(2)], axis=-1) / nudge
        slopes[np.linalg.det(slopes) == 0] = np.nan
        step = np.linalg.solve(slopes, here[..., None])[..., 0]
        guess -= step
        if not (np.abs(step) > tolerance).any():
            break
    guess[~(np.abs(step) <= tolerance)] = np.nan
    return [guess[..., 0], guess[..., 1]]
