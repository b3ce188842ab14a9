"""A harbour's response by frequency, from the transforms of its records and of the incident sea."""

import numpy as np
from numpy.typing import NDArray

from undula._series import Floats

Complexes = NDArray[np.complex128]

REACH = 10
"""Each frequency is fitted together with so many on either side of it."""

STEPS = 8
"""The response is given at so many frequencies to each of the transform's."""

_OFFSETS = np.arange(-REACH, REACH + 1)
_WITHIN = (np.arange(STEPS) + 0.5) / STEPS - 0.5


def fine_bins(bins: np.ndarray) -> Floats:
    """The frequencies at which the response is given, in the transform's bins."""
    return np.asarray((bins[:, None] + _WITHIN).ravel())


def _windows(transform: Complexes, bins: np.ndarray, weights: Floats) -> Complexes:
    """The transform about each bin, by bin, offset and column, and weighted."""
    near = bins[:, None] + _OFFSETS
    # A window may reach under zero, and the mean level tells nothing of waves.
    return np.asarray(transform[abs(near)] * (weights[abs(near)] * (near > 0))[..., None])


def coherent(local: Complexes, incident: Complexes, bins: np.ndarray, weights: Floats) -> Floats:
    """The amplification by fine bin and point, where one record tells the whole incident sea.

    This is the local rational method. About each bin, at the offset r,
    (1 + d r) Y = B(r) U + T(r), where Y and U are the local and the incident transforms and B and T
    are quadratics. T takes up the ringing at the record's ends, and the pole a peak that is sharper
    than the bins, so neither lowers it as smoothing would. All points share the pole.
    """
    y, u = _windows(local, bins, weights), _windows(incident, bins, weights)
    r = (_OFFSETS / REACH)[:, None]
    powers = r ** np.arange(3)
    scale = np.sqrt((abs(u) ** 2).mean(axis=1, keepdims=True))
    used = _windows(np.ones_like(incident), bins, weights)
    basis = np.concatenate([u / scale * powers, used * powers], axis=2)
    inverse = np.linalg.pinv(basis, 1e-6)
    rest, slope = (one - basis @ (inverse @ one) for one in (y, r * y))
    pole = -(slope.conj() * rest).sum(axis=(1, 2)) / (abs(slope) ** 2).sum(axis=(1, 2)).clip(1e-300)
    numerator = inverse[:, :3] @ ((1 + pole[:, None, None] * r) * y) / scale
    at = (_WITHIN / REACH)[:, None]
    response = (at ** np.arange(3) @ numerator) / (1 + pole[:, None, None] * at)
    return np.asarray(abs(response).reshape(-1, local.shape[1]))


def smoothed(local: Complexes, incident: Complexes, bins: np.ndarray, weights: Floats) -> Floats:
    """The same for a spread sea, as the root of the ratio of two smoothed spectra."""
    kernel = np.cos(np.pi / 2 * (_OFFSETS - _WITHIN[:, None]) / (REACH + 0.5)) ** 2
    power, sent = (kernel @ abs(_windows(one, bins, weights)) ** 2 for one in (local, incident))
    return np.asarray(np.sqrt(power / sent.mean(axis=2, keepdims=True)).reshape(-1, local.shape[1]))
