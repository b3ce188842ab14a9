"""Harmonics of a periodic signal."""

import math

import numpy as np
import xarray as xr

from undula._errors import InputError, UnsuitableError
from undula._series import evenly_sampled, over_points, read_block, time_blocks, times, units_of


def harmonics(eta: xr.DataArray, period: float, *, count: int = 3) -> xr.Dataset:
    """Fit the first `count` harmonics of a `period`, in seconds, to the record at every point.

    At time t, harmonic n is amplitude cos(2π n t / period − phase). The fit is by least squares,
    over as many whole periods as fit before the record's end. Select the times first, to leave out
    the start-up: `harmonics(eta.sel(time=slice(30, None)), 2.0)`.

    Returns `amplitude` and `phase` (degrees) along a new dimension `harmonic`, and `mean`. The
    attributes `start`, `end` and `periods` say what was fitted. Points with NaN give NaN.

    Raises ValueError if the record is shorter than a period or has fewer than 2 count + 1 samples
    a period, since one harmonic would then pass for another.
    """
    if not (math.isfinite(period) and period > 0):
        raise InputError(f"the period must be a positive number of seconds, not {period}")
    if count < 1:
        raise InputError(f"the number of harmonics must be at least 1, not {count}")
    eta, interval = evenly_sampled(eta)
    if count > resolved_harmonics(period, interval):
        raise UnsuitableError(
            f"samples {interval:g} s apart are too coarse for harmonic {count} of a period of "
            f"{period:g} s: store one every {period / (2 * count + 1):.3g} s or less"
        )
    eta, periods = _last_whole_periods(eta, period, interval)
    time, order, units = times(eta), np.arange(1, count + 1), units_of(eta)
    angle = np.outer(2 * np.pi * time / period, order)
    weights = np.linalg.pinv(np.column_stack([np.ones_like(time), np.cos(angle), np.sin(angle)]))
    fit = np.asarray(sum(weights[:, block] @ read_block(eta, block) for block in time_blocks(eta)))
    waves = fit[1 : 1 + count] + 1j * fit[1 + count :]
    return xr.Dataset(
        {
            "amplitude": over_points(eta, abs(waves), "amplitude", units, harmonic=order),
            "phase": over_points(eta, np.angle(waves, deg=True), "phase", "degree", harmonic=order),
            "mean": over_points(eta, fit[0], "mean level", units),
        },
        attrs={"period": period, "periods": periods, "start": time[0], "end": time[-1]},
    )


def resolved_harmonics(period: float, interval: float) -> int:
    """The number of harmonics that samples `interval` seconds apart can tell from each other."""
    return math.floor((period / interval - 1) / 2 + 1e-6)


def _last_whole_periods(
    eta: xr.DataArray, period: float, interval: float
) -> tuple[xr.DataArray, int]:
    duration = eta.sizes["time"] * interval
    periods = math.floor(duration / period + 1e-9)
    if periods < 1:
        raise UnsuitableError(
            f"a record of {duration - interval:g} s is shorter than the period, {period:g} s"
        )
    samples = round(periods * period / interval)
    return eta.isel(time=slice(eta.sizes["time"] - samples, None)), periods
