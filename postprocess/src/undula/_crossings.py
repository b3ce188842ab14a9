"""The single waves of a record, and how their crests are distributed."""

from dataclasses import dataclass

import numpy as np
import xarray as xr

from undula._dispersion import wavenumber
from undula._errors import InputError, UnsuitableError
from undula._heights import SAMPLES_PER_WAVE, moments, with_true_peaks
from undula._series import Floats, evenly_sampled, read_block, times, units_of
from undula._spectra import spectrum


def zero_crossing(eta: xr.DataArray) -> xr.Dataset:
    """The whole waves between up-crossings of the mean level, at one point.

    Returns each wave's `start`, `period`, `height`, `crest` and `trough` along a dimension `wave`,
    the last two from the mean level; `h_third`, the mean height of the highest third (NaN with
    fewer than three waves); `h_max`; and `tz`, the mean period. Crests, troughs and crossings are
    interpolated between samples.

    Raises ValueError if the record has NaN, no whole wave, or fewer than six samples to a wave.
    """
    eta, interval = _one_record(eta)
    values = read_block(eta, slice(None))[:, 0] - moments(eta)[0]
    first = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0)) + 1
    if first.size < 2:
        raise UnsuitableError("the record holds no whole wave")
    crossing = times(eta)[first] - interval * values[first] / (values[first] - values[first - 1])
    period = np.diff(crossing)
    if period.mean() < (SAMPLES_PER_WAVE - 0.01) * interval:
        raise UnsuitableError(f"the waves average fewer than {SAMPLES_PER_WAVE} samples")
    peaks = with_true_peaks(np.pad(values, 1, constant_values=np.nan))
    crest, trough = np.maximum.reduceat(peaks, first)[:-1], np.minimum.reduceat(peaks, first)[:-1]
    height = crest - trough
    third = np.sort(height)[::-1][: height.size // 3]
    units = units_of(eta)
    return _labelled(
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
    theories = {
        name: (hm0 * weibull.exceeded(probability), f"crest by {name.replace('_', ', ')}", "m")
        for name, weibull in _distributions(steepness, ursell).items()
    }
    table = _labelled(
        "rank",
        crest=(crest, "crest above the mean level", "m"),
        probability=(probability, "probability of exceedance", "1"),
        **theories,
    )
    return table.assign_coords(rank=rank).assign_attrs(
        hm0=hm0, tm01=tm01, steepness=steepness, ursell=ursell
    )


def _mean_period(density: xr.DataArray, depth: float, gravity: float, current: float) -> float:
    omega = 2 * np.pi * density["frequency"].values
    omega[1:] -= current * wavenumber(omega[1:], depth, gravity, current)
    free = np.isfinite(omega)
    if density.values[~free].sum() > 0.5 * density.values.sum():
        raise UnsuitableError("the current blocks most of these waves: is its sign right?")
    return float(2 * np.pi / np.average(omega[free], weights=density.values[free]))


@dataclass(frozen=True)
class _Weibull:
    """A crest exceeds c Hm0 with probability exp(−(c / scale)^shape)."""

    scale: float
    shape: float

    def exceeded(self, probability: Floats) -> Floats:
        if self.shape <= 0:  # The sea lies far outside those that were fitted.
            return np.full_like(probability, np.nan)
        crest: Floats = self.scale * (-np.log(probability)) ** (1 / self.shape)
        return crest


def _distributions(s: float, ur: float) -> dict[str, _Weibull]:
    return {
        "rayleigh": _Weibull(8**-0.5, 2),
        "forristall_long": _Weibull(
            0.3536 + 0.2892 * s + 0.1060 * ur, 2 - 2.1597 * s + 0.0968 * ur**2
        ),
        "forristall_short": _Weibull(
            0.3536 + 0.2568 * s + 0.0800 * ur, 2 - 1.7912 * s - 0.5302 * ur + 0.284 * ur**2
        ),
    }


def _one_record(eta: xr.DataArray) -> tuple[xr.DataArray, float]:
    eta, interval = evenly_sampled(eta)
    eta = eta.squeeze()
    if eta.ndim > 1:
        raise InputError("expected the record of one point: select it, as in eta.sel(gauge='1')")
    if not np.isfinite(eta.values).all():
        raise UnsuitableError("the record has NaN")
    return eta, interval


def _labelled(dim: str, **variables: tuple[Floats | float, str, str]) -> xr.Dataset:
    return xr.Dataset(
        {
            name: ((dim,) * np.ndim(values), values, {"long_name": long_name, "units": units})
            for name, (values, long_name, units) in variables.items()
        }
    )
