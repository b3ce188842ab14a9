"""The waves between a record's up-crossings: their heights, periods and crests."""

from collections.abc import Iterator

import numpy as np
import scipy
import xarray as xr

from undula._dispersion import wavenumber
from undula._errors import InputError, UnsuitableError
from undula._series import (
    Floats,
    evenly_sampled,
    extremes,
    labelled,
    over_points,
    read_block,
    time_blocks,
    times,
    units_of,
)
from undula._spectra import spectrum

SAMPLES_PER_WAVE = 6
"""With fewer samples to a wave, crests and troughs fall too far between them to give a height."""


def wave_heights(eta: xr.DataArray) -> xr.Dataset:
    """Wave heights at every point.

    Returns `hm0`, four standard deviations; and `mean_height` (crest to trough) and `mean_period`
    of the whole waves between up-crossings of the mean level. For a sine wave hm0 is √2 times its
    height. Crests, troughs and crossings are interpolated between samples.

    Points with NaN give NaN. So do `mean_height` and `mean_period` where there is no whole wave, or
    where the waves average fewer than six samples.
    """
    eta, interval = evenly_sampled(eta)
    mean, variance = moments(eta)
    first, last = np.full((2, mean.size), np.nan)  # crossings, in samples
    total, count = np.zeros((2, mean.size))
    for point, index, above, rise, crest, trough in _up_crossings(eta, mean):
        np.fmin.at(first, point, index - above / rise)
        np.fmax.at(last, point, index - above / rise)
        whole = ~np.isnan(crest)
        total += np.bincount(point[whole], (crest - trough)[whole], mean.size)
        count += np.bincount(point[whole], minlength=mean.size)
    count[count == 0] = np.nan
    height, samples = total / count, (last - first) / count
    height[samples < SAMPLES_PER_WAVE - 0.01] = np.nan
    period = np.where(np.isnan(height), np.nan, samples * interval)
    units = units_of(eta)
    return xr.Dataset(
        {
            "hm0": over_points(eta, 4 * np.sqrt(variance), "significant wave height", units),
            "mean_height": over_points(eta, height, "mean crest-to-trough height", units),
            "mean_period": over_points(eta, period, "mean up-crossing period", "s"),
        }
    )


def moments(eta: xr.DataArray) -> tuple[Floats, Floats]:
    """Mean and variance at each point of an evenly sampled series."""
    # The trapezoidal rule is exact over whole periods, whose first and last samples are one.
    weights = np.ones(eta.sizes["time"])
    weights[[0, -1]] = 0.5
    weights /= weights.sum()
    # Summing about the first value keeps small waves on a high level from cancelling away.
    origin = read_block(eta, slice(0, 1))[0]
    first, second = np.zeros((2, origin.size))
    for block in time_blocks(eta):
        values = read_block(eta, block) - origin
        first += weights[block] @ values
        second += weights[block] @ values**2
    return origin + first, np.maximum(second - first**2, 0)


def envelope(eta: xr.DataArray) -> list[xr.DataArray]:
    """The lowest trough and highest crest at every point."""
    eta, _ = evenly_sampled(eta)
    return extremes(eta, (_with_true_peaks(values) for _, values in _blocks_with_neighbours(eta)))


def _blocks_with_neighbours(eta: xr.DataArray) -> Iterator[tuple[int, Floats]]:
    """Each block's first index, and its values with one more time either side (NaN at the ends)."""
    for block in time_blocks(eta):
        values = read_block(eta, slice(max(block.start - 1, 0), block.stop + 1))
        missing = (int(block.start == 0), int(block.stop == eta.sizes["time"]))
        yield block.start, np.pad(values, (missing, (0, 0)), constant_values=np.nan)


def _with_true_peaks(values: Floats) -> Floats:
    """The inner rows, with each local extreme moved to the top of the parabola through it."""
    rise, fall = values[1:-1] - values[:-2], values[1:-1] - values[2:]
    extreme = (rise * fall >= 0) & (rise + fall != 0)
    peaks = values[1:-1].copy()
    peaks[extreme] += (rise - fall)[extreme] ** 2 / (8 * (rise + fall)[extreme])
    return peaks


def _up_crossings(eta: xr.DataArray, mean: Floats) -> Iterator[tuple[np.ndarray, ...]]:
    """The up-crossings of the mean level at all points, in one block of times after another.

    Each has its point, the index of the sample after it, that sample's value and its rise from the
    one before; and the crest and trough of the wave that it ends, which are NaN for the first.
    """
    crest, trough = np.full((2, mean.size), np.nan)  # of each point's wave in progress
    for first, block in _blocks_with_neighbours(eta):
        values = block - mean
        before, now, peaks = values[:-2].T, values[1:-1].T, _with_true_peaks(values).T
        point, index = np.nonzero((before < 0) & (now >= 0))
        # Lay the points end to end, each led by its wave in progress, and cut at the crossings.
        width = peaks.shape[1] + 1
        cuts = np.sort(np.concatenate([np.arange(mean.size) * width, point * width + index + 1]))
        crests = np.maximum.reduceat(np.column_stack([crest, peaks]).ravel(), cuts)
        troughs = np.minimum.reduceat(np.column_stack([trough, peaks]).ravel(), cuts)
        is_over = np.append(np.diff(cuts // width) == 0, False)
        crest, trough = crests[~is_over], troughs[~is_over]
        below, above = before[point, index], now[point, index]
        yield point, first + index, above, above - below, crests[is_over], troughs[is_over]


def zero_crossing(eta: xr.DataArray) -> xr.Dataset:
    """The whole waves between up-crossings of the mean level, at one point.

    Returns each wave's `start`, `period`, `height`, `crest` and `trough` along a dimension `wave`,
    the last two from the mean level; `h_third`, the mean height of the highest third (NaN with
    fewer than three waves); `h_max`; and `tz`, the mean period. Crests, troughs and crossings are
    interpolated between samples.

    Raises ValueError if the record has NaN, no whole wave, or fewer than six samples to a wave.
    """
    eta, interval = _one_record(eta)
    blocks = _up_crossings(eta, moments(eta)[0])
    _, index, above, rise, crest, trough = map(np.concatenate, zip(*blocks, strict=True))
    if index.size < 2:
        raise UnsuitableError("the record holds no whole wave")
    crossing = times(eta)[index] - interval * above / rise
    period = np.diff(crossing)
    if period.mean() < (SAMPLES_PER_WAVE - 0.01) * interval:
        raise UnsuitableError(f"the waves average fewer than {SAMPLES_PER_WAVE} samples")
    crest, trough = crest[1:], trough[1:]
    height = crest - trough
    third = np.sort(height)[::-1][: height.size // 3]
    units = units_of(eta)
    return labelled(
        "wave",
        start=(crossing[:-1], "time of the up-crossing", "s"),
        period=(period, "up-crossing period", "s"),
        height=(height, "crest-to-trough height", units),
        crest=(crest, "crest above the mean level", units),
        trough=(trough, "trough above the mean level", units),
        h_third=(third.mean() if third.size else np.nan, "mean of the highest third", units),
        h_max=(height.max(), "greatest height", units),
        tz=(period.mean(), "mean up-crossing period", "s"),
    )


def crest_exceedance(
    eta: xr.DataArray, depth: float, *, gravity: float = 9.81, current: float = 0
) -> xr.Dataset:
    """The crests of `zero_crossing`, highest first, beside those that theory expects.

    Along a dimension `rank`, returns `crest` and the `probability` that a wave exceeds it, which is
    rank / (waves + 1). The crests with that probability in a random sea of the record's Hm0 and
    Tm01 are `rayleigh`, by linear theory, and `forristall_long` and `forristall_short`, by
    Forristall's (2000) fits to long- and short-crested seas of second order. `eta` is in metres.
    With a `current`, in m/s and positive with the waves, Tm01 is that seen from the moving water.
    """
    eta, _ = _one_record(eta)
    crest = np.sort(zero_crossing(eta)["crest"].values)[::-1]
    rank = np.arange(1, crest.size + 1)
    probability = rank / (crest.size + 1)
    hm0 = 4 * float(np.sqrt(moments(eta)[1][0]))
    tm01 = _mean_period(spectrum(eta), depth, gravity, current)
    steepness = 2 * np.pi * hm0 / (gravity * tm01**2)
    ursell = hm0 / float(wavenumber(2 * np.pi / tm01, depth, gravity) ** 2 * depth**3)
    table = labelled(
        "rank",
        crest=(crest, "crest above the mean level", "m"),
        probability=(probability, "probability of exceedance", "1"),
    )
    for name, (scale, shape) in crest_distributions(steepness, ursell).items():
        crests = hm0 * scipy.stats.weibull_min.isf(probability, shape, scale=scale)
        table[name] = (
            "rank",
            crests,
            {"long_name": f"crest by {name.replace('_', ', ')}", "units": "m"},
        )
    return table.assign_coords(rank=rank).assign_attrs(
        hm0=hm0, tm01=tm01, steepness=steepness, ursell=ursell
    )


def _mean_period(density: xr.DataArray, depth: float, gravity: float, current: float) -> float:
    """Tm01 in seconds, as seen from the moving water."""
    omega = 2 * np.pi * density["frequency"].values
    omega[1:] -= current * wavenumber(omega[1:], depth, gravity, current)
    free = np.isfinite(omega)
    if density.values[~free].sum() > 0.5 * density.values.sum():
        raise UnsuitableError("the current blocks most of these waves: is its sign right?")
    return float(2 * np.pi / np.average(omega[free], weights=density.values[free]))


def crest_distributions(s: float, ur: float) -> dict[str, tuple[float, float]]:
    """The Weibull scale and shape of crest / Hm0, by the steepness and the Ursell number.

    Far outside the seas that were fitted, a shape is negative and its crests are NaN.
    """
    return {
        "rayleigh": (8**-0.5, 2),
        "forristall_long": (0.3536 + 0.2892 * s + 0.1060 * ur, 2 - 2.1597 * s + 0.0968 * ur**2),
        "forristall_short": (
            0.3536 + 0.2568 * s + 0.0800 * ur,
            2 - 1.7912 * s - 0.5302 * ur + 0.284 * ur**2,
        ),
    }


def _one_record(eta: xr.DataArray) -> tuple[xr.DataArray, float]:
    eta, interval = evenly_sampled(eta)
    eta = eta.squeeze()
    if eta.ndim > 1:
        raise InputError("expected the record of one point: select it, as in eta.sel(gauge='1')")
    if not np.isfinite(eta.values).all():
        raise UnsuitableError("the record has NaN, as where the ground falls dry")
    return eta, interval
