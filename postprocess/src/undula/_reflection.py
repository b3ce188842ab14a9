"""Incident and reflected waves, from a line of gauges."""

import math

import numpy as np
import scipy
import xarray as xr
from numpy.typing import NDArray

from undula._confidence import of_means
from undula._dispersion import wavenumber
from undula._errors import InputError, UnsuitableError
from undula._series import Floats, evenly_sampled, labelled, read_block, times, units_of

Complexes = NDArray[np.complex128]

_SINGULAR, _SOUND = 0.03, 0.09
"""A frequency fades out between these determinants of the fit. For two gauges a phase θ apart the
determinant is sin²θ, so the upper one is Goda and Suzuki's limit of 0.05 to 0.45 wavelengths."""

_ADDED_PERIODS = 30
_CUT_SHARE, _CUT_PERIODS = 0.2, 10
_FEWEST_PERIODS = 5
_MOST_BANDS, _FEWEST_BINS = 12, 10
_FAINT = 0.005
"""A band with less than this share of the variance holds mostly bound waves."""


def reflection(
    eta: xr.DataArray,
    depth: float,
    *,
    direction: float = 0,
    cutoff: float = math.inf,
    gravity: float = 9.81,
    current: float = 0,
) -> xr.Dataset:
    """Separate the waves that head in `direction` (degrees from +x) from those that come back.

    `eta` has time and one more dimension: two or more gauges over a level bed, with coordinates
    `x` and perhaps `y`. At each frequency two free linear waves are fitted by least squares, with
    Zelt and Skjelbreia's weights. Frequencies above `cutoff` (Hz) are dropped first: bound
    harmonics are no free waves, and pass in part for a reflection. `current` is in m/s, and
    positive with the incident waves.

    Returns the series `incident` and `reflected` at the first gauge, without the record's ends: a
    fifth each, or about ten periods if that is less. `coefficient` is the ratio of their standard
    deviations. `unresolved` is the share of the variance that they leave out, at frequencies for
    which the gauges are too near a whole number of half wavelengths apart, or which the current
    blocks in one direction.

    Raises ValueError if that is most of it, or the record has NaN or fewer than five periods.
    """
    eta, interval = evenly_sampled(eta)
    distance = _distances(eta, direction)
    values = read_block(eta, slice(None))
    if np.isnan(values).any():
        raise UnsuitableError("the record has NaN, as where the ground falls dry")
    values -= values.mean(axis=0)
    count = len(values)
    period = _samples_a_period(values)
    extra = round(_ADDED_PERIODS * period)
    longer = np.column_stack([_continued(record, round(period), extra) for record in values.T])
    length = scipy.fft.next_fast_len(len(longer))
    measured = np.fft.rfft(longer, length, axis=0)[1:]
    frequency = np.fft.rfftfreq(length, interval)[1:]
    if not cutoff > frequency[0]:
        raise InputError(f"the cutoff must be above {frequency[0]:.3g} Hz, not {cutoff}")
    measured[frequency > cutoff] = 0
    ahead, back = (
        wavenumber(2 * np.pi * frequency, depth, gravity, u) for u in (current, -current)
    )
    # Less the phase that they share, the two waves are as long as each other.
    k, shared = np.nan_to_num([(ahead + back) / 2, (ahead - back) / 2])
    measured *= np.exp(1j * np.outer(shared, distance))
    amplitudes, kept = _fit(measured, np.outer(k, distance))
    unresolved = _unresolved((abs(measured) ** 2).sum(axis=1), kept, k)
    cut = math.ceil(min(_CUT_SHARE * count, _CUT_PERIODS * period))
    series = np.fft.irfft(np.pad(amplitudes, ((0, 0), (1, 0))), length)
    series = series[:, extra + cut : extra + count - cut]
    units = units_of(eta)
    return xr.Dataset(
        {
            "incident": ("time", series[0], {"long_name": "incident waves", "units": units}),
            "reflected": ("time", series[1], {"long_name": "reflected waves", "units": units}),
            "coefficient": ((), series[1].std() / series[0].std(), {"units": "1"}),
            "unresolved": ((), unresolved, {"units": "1"}),
        },
        coords={"time": ("time", times(eta)[cut : count - cut], {"units": "s"})},
    )


def reflection_by_frequency(waves: xr.Dataset) -> xr.Dataset:
    """The reflection `coefficient` in up to twelve bands, from the result of `reflection`.

    `coefficient_low` and `coefficient_high` are its 95% confidence limits. A band's `frequency` is
    the mean of its incident waves, and `share` is their share of the incident variance. Bands with
    next to none are left out, as are those that the gauges cannot separate.
    """
    incident, interval = evenly_sampled(waves["incident"])
    values = np.column_stack([incident.values, waves["reflected"].values])
    frequency, power = scipy.signal.periodogram(values, 1 / interval, ("tukey", 0.3), axis=0)
    total = power[:, 0].sum()
    low, high = np.searchsorted(np.cumsum(power[:, 0]) / total, [_FAINT, 1 - _FAINT])
    bins = np.arange(max(low - 1, 1), min(high + 2, frequency.size))
    bands = np.array_split(bins, np.clip(bins.size // _FEWEST_BINS, 1, _MOST_BANDS))
    bands = [band for band in bands if power[band, 0].sum() > _FAINT * total]
    # Parts of the record would not do as batches, since the reflection of each comes in the next.
    batches = (np.array_split(power[band], np.clip(band.size // 2, 1, 10)) for band in bands)
    sums = (np.array([part.sum(axis=0) for part in parts]) for parts in batches)
    figures = np.array([of_means(lambda mean: np.sqrt(mean[1] / mean[0]), own) for own in sums])
    shares = np.array([power[band, 0].sum() / total for band in bands])
    middles = [np.average(frequency[band], weights=power[band, 0]) for band in bands]
    return labelled(
        "frequency",
        coefficient=(figures[:, 0], "reflection coefficient", "1"),
        coefficient_low=(figures[:, 1].clip(0), "its lower confidence limit", "1"),
        coefficient_high=(figures[:, 2], "its upper confidence limit", "1"),
        share=(shares, "share of the incident variance", "1"),
    ).assign_coords(frequency=("frequency", middles, {"units": "Hz"}))


def _unresolved(power: Floats, kept: Floats, k: Floats) -> float:
    """The share of the variance that the fit leaves out. Blocked waves have the wavenumber 0."""
    if np.average(k == 0, weights=power) > 0.5:
        raise UnsuitableError("the current blocks these waves one way, so no two can be separated")
    share = 1 - float(np.average(kept**2, weights=power))
    if share > 0.5:
        raise UnsuitableError(
            "the gauges are too near a whole number of half wavelengths apart: add one a tenth to "
            "a quarter of a wavelength from another"
        )
    return share


def _distances(eta: xr.DataArray, direction: float) -> Floats:
    """Each gauge's distance from the first along the incident waves, in metres."""
    if eta.ndim != 2 or "x" not in eta.coords or eta.size < 2 * eta.sizes["time"]:
        raise UnsuitableError("separating waves needs two or more gauges, with a coordinate x")
    if not math.isfinite(direction):
        raise InputError(f"the direction must be a number of degrees, not {direction}")
    angle = math.radians(direction)
    along = eta["x"] * math.cos(angle) + eta.coords.get("y", 0) * math.sin(angle)
    distance = np.asarray(along.broadcast_like(eta.isel(time=0)).values, dtype=np.float64)
    return np.asarray(distance - distance[0])


def _samples_a_period(values: Floats) -> float:
    power = (abs(np.fft.rfft(values, axis=0)) ** 2).sum(axis=1)
    periods = np.average(np.arange(power.size), weights=power) if power.any() else 0
    if periods < _FEWEST_PERIODS - 0.1:
        raise UnsuitableError(f"separating waves needs {_FEWEST_PERIODS} periods or more")
    return len(values) / float(periods)


def _continued(record: Floats, order: int, extra: int) -> Floats:
    """The record, foretold for `extra` samples beyond each end, where it fades away.

    A jump at an end, or a taper within a short record, would pass for a reflection.
    """
    # Burg's method, whose predictor is stable and serves in both directions.
    predictor, ahead, behind = np.ones(1), record[1:], record[:-1]
    for _ in range(order):
        error = ahead @ ahead + behind @ behind
        if error <= 1e-20 * (record @ record):
            break
        gain = -2 * (ahead @ behind) / error
        predictor = np.append(predictor, 0) + gain * np.append(0, predictor[::-1])
        ahead, behind = (ahead + gain * behind)[1:], (behind + gain * ahead)[:-1]

    def beyond(latest_first: Floats) -> Floats:
        state = scipy.signal.lfiltic([1.0], predictor, latest_first[: predictor.size - 1])
        foretold = scipy.signal.lfilter([1.0], predictor, np.zeros(extra), zi=state)[0]
        return np.asarray(foretold * np.cos(np.linspace(0, np.pi / 2, extra)) ** 2)

    return np.concatenate([beyond(record)[::-1], record, beyond(record[::-1])])


def _fit(measured: Complexes, phase: Floats) -> tuple[Complexes, Floats]:
    """Both waves' amplitudes by frequency, and the factor by which they have been faded out."""
    weights = np.zeros_like(phase)
    for other in phase.T:
        gap = phase - other[:, None]
        weights += np.sin(gap) ** 2 / (1 + (gap / np.pi) ** 2)
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-300)
    turn = np.exp(1j * phase)
    overlap = (weights * turn**2).sum(axis=1)
    determinant = np.where(weights.any(axis=1), 1 - abs(overlap) ** 2, 0)
    ahead, back = (weights * measured * turn).sum(axis=1), (weights * measured / turn).sum(axis=1)
    kept = np.sin(np.pi / 2 * np.clip((determinant - _SINGULAR) / (_SOUND - _SINGULAR), 0, 1)) ** 2
    amplitudes = np.array([ahead - overlap * back, back - overlap.conj() * ahead])
    return amplitudes * kept / np.maximum(determinant, _SINGULAR), kept
