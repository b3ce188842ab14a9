"""The waves that the case asks for, from the components that the result holds."""

import math
from collections.abc import Iterator

import numpy as np
import xarray as xr

from undula._series import Floats, pieces

_COMPONENTS_AT_ONCE = 2048


def split_seas(group: xr.Dataset | None) -> Iterator[xr.Dataset]:
    """Each sea, group or record of a result's `/seas`, with its own components."""
    if group is None:
        return
    ends = np.cumsum([0, *group["components"].values])
    for index in range(group.sizes["sea"]):
        yield group.isel(sea=index, component=slice(ends[index], ends[index + 1]))


def median_period(sea: xr.Dataset) -> float:
    """The period in seconds that halves the variance, as single components have no clear peak."""
    frequency = sea["frequency"].values
    order = np.argsort(frequency)
    below = np.cumsum(sea["amplitude"].values[order] ** 2)
    return float(1 / frequency[order][np.searchsorted(below, below[-1] / 2)])


def density(sea: xr.Dataset, frequency: Floats) -> Floats:
    """A lasting sea's variance density in m²/Hz, in bands about evenly spaced frequencies."""
    width = frequency[1] - frequency[0]
    own, which = np.unique(sea["frequency"].values, return_inverse=True)
    variance = np.bincount(which, sea["amplitude"].values ** 2 / 2)
    # Each component stands for the frequencies nearest to it; whole ones would make bands uneven.
    gaps = np.diff(own) if own.size > 1 else np.array([width])
    bounds = np.append(own[0] - gaps[0] / 2, own + np.append(gaps, gaps[-1])[: own.size] / 2)
    edges = np.append(frequency - width / 2, frequency[-1] + width / 2)
    below: Floats = np.interp(edges, bounds, np.cumsum([0, *variance]))
    return np.diff(below) / float(width)


def elevation(sea: xr.Dataset, time: Floats) -> Floats:
    """The linear elevation in metres at the sea's own position, at evenly spaced times."""
    # With time = coarse + fine, the sum over the components is a product of two small matrices.
    step = math.ceil(math.sqrt(time.size))
    coarse, fine = time[::step], time[:step] - time[0]
    omega = 2 * np.pi * sea["frequency"].values
    wave = sea["amplitude"].values * np.exp(1j * np.radians(sea["phase"].values))
    total = np.zeros((coarse.size, step))
    for some in pieces(omega.size, _COMPONENTS_AT_ONCE):
        starts = wave[some] * np.exp(-1j * np.outer(coarse, omega[some]))
        total += (starts @ np.exp(-1j * np.outer(omega[some], fine))).real
    return np.where(time < float(sea["end"]), total.ravel()[: time.size], 0)
