"""A harbour's natural periods, their amplification and their shapes, from a broad-banded sea."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
import scipy
import xarray as xr

from undula._confidence import limits
from undula._dispersion import wavenumber
from undula._errors import UnsuitableError
from undula._post.answers import resonance_plots, response
from undula._post.answers.answer import Answer, Cautions, Row, key_columns, rows_of
from undula._post.answers.mode_shapes import mode_shape
from undula._post.answers.records import incident_records, is_long_crested, places_of
from undula._post.answers.seas import Sea
from undula._post.request import Request
from undula._post.run import Run
from undula._post.shore_figures import Summary
from undula._post.tables import LIMITS, with_limits
from undula._post.target import density
from undula._post.window import choose_window
from undula._series import Floats, times

_MEANINGS = {
    "period": ("period of the mode", "s"),
    "amplification": ("greatest amplitude over that of the incident waves", "1"),
    "place": ("berth or gauge at which it is greatest", ""),
    "quality": ("frequency of the peak over its width at half power", "1"),
}
_GROUPS = 7
"""The jackknife leaves out every seventh frequency in turn."""

_FAINTEST = 2e-3
"""Where the incident spectrum is under this share of its peak, bound waves hide the response."""

_PROMINENCE = 0.25
"""A mode stands out from the response on both its sides by this share of its own height."""

_STANDING = 2.2
"""The standing wave before any wall has peaks of 2, which are no resonance."""

_LINEAR = 0.15
"""At this Hm0 / (k² h³) the second harmonic is 6% of the first."""

_MOST_MODES = 8


@dataclass(frozen=True)
class Curves:
    """The amplification by frequency in Hz and place, and again with each group left out."""

    names: list[str]
    frequency: Floats
    whole: Floats
    without_each: Floats
    floor: float
    cautions: list[str]


def resonance(seas: list[Sea]) -> Answer:
    rows, cautions, curves = list[Row](), Cautions(seas), []
    for sea in seas:
        curves.append(_averaged([_curves(request) for request in sea.requests()]))
        modes = list(_modes(curves[-1]))
        rows += [sea.keys | {"mode": n} | mode for n, mode in enumerate(modes[:_MOST_MODES], 1)]
        cautions.add(sea, _cautions(curves[-1], modes))
    shapes = _shapes(seas, rows, cautions)
    columns = key_columns(seas, rows) | {"mode": [str(row["mode"]) for row in rows]}
    columns["period (s)"] = [with_limits(row["period"]) for row in rows]
    columns["amplification"] = [with_limits(row["amplification"]) for row in rows]
    columns["greatest at"] = [row["place"] for row in rows]
    columns["quality"] = [f"{row['quality']:.1f}" for row in rows]
    title = (
        f"Resonant modes, amplified over the incident waves (2 at a straight wall), with {LIMITS}"
    )
    answer = Answer("resonance", rows, _MEANINGS, [Summary(title, columns, cautions.sentences())])
    answer.pictures["resonance"] = partial(resonance_plots.plot_response, seas, curves, rows)
    for index, (sea, shape) in shapes.items():
        name = f"sea{seas.index(sea) + 1}_" * bool(sea.keys) + f"mode{rows[index]['mode']}"
        answer.pictures[name] = partial(resonance_plots.plot_mode, sea, rows[index], shape)
    answer.extras = _extras(curves, rows, {index: shape for index, (_, shape) in shapes.items()})
    return answer


def _curves(request: Request) -> Curves:
    run, places = request.run, places_of(request)
    if not run.seas or len(run.seas) < len(run.case.trains):
        raise UnsuitableError(
            "resonance is found from a broad-banded sea, such as `waves: {type: pierson_moskowitz, "
            "hs: 0.01, tp: T}` with T near the longest period of interest"
        )
    is_coherent = is_long_crested(run)
    # The fit needs no steady sea, so it also takes the start-up, once the ramp is over.
    begin = run.case.start + max(train.ramp for train in run.case.trains)
    is_asked = request.options.start is not None
    series = (
        request.within(places.eta)
        if is_asked
        else request.within(places.eta).sel(time=slice(begin, None))
    )
    window = choose_window(
        run, series, not (is_asked or is_coherent), f"output.{places.noun}s.every"
    )
    values = places.values(run, window.series)
    points = {n: own[np.isfinite(values[:, own]).all(axis=0)] for n, own in places.points.items()}
    if not (points := {name: own for name, own in points.items() if own.size}):
        raise UnsuitableError(f"every {places.noun} falls dry, or lies in a structure")
    # The fit is best with little delay, so the incident sea is carried on to the harbour.
    local = np.fft.rfft(np.nan_to_num(values), axis=0)
    incident = np.fft.rfft(incident_records(run, times(window.series), places.middle), axis=0)
    width = 1 / (len(values) * window.interval)
    bins = _excited(run, np.arange(len(local), dtype=np.float64) * width)
    estimate = response.coherent if is_coherent else response.smoothed

    def greatest(weights: Floats) -> Floats:
        each = estimate(local, incident, bins, weights)
        return np.column_stack([each[:, own].max(axis=1) for own in points.values()])

    group = np.arange(len(local)) % _GROUPS
    blur = f"A spread sea blurs peaks over {response.REACH * width:.2g} Hz, and lowers sharp ones."
    return Curves(
        list(points),
        response.fine_bins(bins) * width,
        greatest(np.ones(len(local))),
        np.array([greatest(1.0 * (group != n)) for n in range(_GROUPS)]),
        _STANDING if places.noun == "gauge" and not request.options.gauge else 0,
        places.cautions + _too_high(run) + ([] if is_coherent else [blur]),
    )


def _too_high(run: Run) -> list[str]:
    """A caution on a sea whose own harmonics would pass for modes."""
    for index, sea in run.seas.items():
        train, hm0 = run.case.trains[index], float(np.sqrt(8 * (sea["amplitude"] ** 2).sum()))
        depth = float(train.keys["depth"])
        k = float(wavenumber(2 * np.pi / (train.period or 1), depth, run.case.gravity))
        if hm0 > (highest := _LINEAR * k**2 * depth**3):
            return [f"Harmonics of this sea may pass for modes. Lower it to {highest:.1g} m."]
    return []


def _excited(run: Run, frequency: Floats) -> np.ndarray:
    """The range of bins in which the incident sea is strong enough, and which the fit can reach."""
    power = np.sum([density(sea, frequency) for sea in run.seas.values()], axis=0)
    strong = np.flatnonzero(power >= _FAINTEST * power.max())
    bins = np.arange(max(strong[0], 5), min(strong[-1] + 1, frequency.size - response.REACH))
    if bins.size < response.REACH:
        raise UnsuitableError(
            "the record is too short for its sea's band: run for 30 peak periods or more, or "
            "give the sea a broader spectrum"
        )
    return bins


def _averaged(seeds: list[Curves]) -> Curves:
    """The mean over the seeds, at the frequencies that all of them excite."""
    first = seeds[0]
    low, high = max(one.frequency[0] for one in seeds), min(one.frequency[-1] for one in seeds)
    frequency = first.frequency[(first.frequency >= low) & (first.frequency <= high)]
    names = [name for name in first.names if all(name in one.names for one in seeds)]
    total = np.zeros((1 + _GROUPS, frequency.size, len(names)))
    for one in seeds:
        both = np.concatenate([one.whole[None], one.without_each])
        both = both[..., [one.names.index(name) for name in names]]
        total += scipy.interpolate.make_interp_spline(one.frequency, both, 1, axis=1)(frequency)
    total /= len(seeds)
    return Curves(names, frequency, total[0], total[1:], first.floor, first.cautions)


def _modes(curves: Curves) -> Iterator[Row]:
    """The peaks of the greatest response that stand out from its scatter, longest period first."""
    envelope, others = curves.whole.max(axis=1), curves.without_each.max(axis=2)
    peaks, found = scipy.signal.find_peaks(
        envelope, curves.floor, distance=2 * response.STEPS, prominence=_PROMINENCE * envelope
    )
    halves = scipy.signal.peak_widths(envelope**2, peaks)[0]
    for peak, rise, width in zip(peaks, found["prominences"], halves, strict=True):
        near = slice(max(0, peak - int(width / 2) - 2), peak + int(width / 2) + 3)
        tops = [_top(curves.frequency[near], curve[near]) for curve in (envelope, *others)]
        period, height = limits(tops[0], tops[1:]).T
        if height[2] - height[0] < rise:
            yield {
                "period": period,
                "amplification": height,
                "place": curves.names[curves.whole[peak].argmax()],
                "quality": curves.frequency[peak] / (width * np.diff(curves.frequency[:2])[0]),
            }


def _top(frequency: Floats, curve: Floats) -> Floats:
    """The period in seconds and the height of a peak, about which 1 / height² is a parabola."""
    offsets, share = frequency - frequency.mean(), (curve / curve.max()) ** 2
    parabola = np.polyfit(offsets / offsets[-1], 1 / share, 2, w=share**4)
    at = -parabola[1] / (2 * parabola[0])
    if not (parabola[0] > 0 and abs(at) < 1 and np.polyval(parabola, at) > 0.8):
        return np.array([1 / frequency[curve.argmax()], curve.max()])
    height = curve.max() / np.sqrt(np.polyval(parabola, at))
    return np.array([1 / (frequency.mean() + at * offsets[-1]), height])


def _cautions(curves: Curves, modes: list[Row]) -> list[str]:
    longest, shortest = 1 / curves.frequency[[0, -1]]
    found = "No mode stands out in them." if not modes else "Modes beyond them are not seen."
    cautions = [f"The sea excites periods from {shortest:.3g} to {longest:.3g} s. {found}"]
    if len(modes) > _MOST_MODES:
        cautions.append(f"Only the longest {_MOST_MODES} of {len(modes)} modes are listed.")
    if any(mode["amplification"][0] < _STANDING for mode in modes):
        cautions.append(
            f"A peak under {_STANDING} may be only a standing wave before a wall, and no resonance."
        )
    return cautions + curves.cautions


def _shapes(
    seas: list[Sea], rows: list[Row], cautions: Cautions
) -> dict[int, tuple[Sea, xr.DataArray]]:
    """The shape of each row's mode that the snapshots show. A caution tells of the others."""
    shapes = {}
    for sea in seas:
        own = [n for n, row in enumerate(rows) if rows_of(sea, [row])]
        periods = [rows[n]["period"][0] for n in own]
        with sea.first() as request:
            for index, period in zip(own, periods, strict=True):
                try:
                    shapes[index] = sea, mode_shape(request, period, rows[index]["place"], periods)
                except UnsuitableError as error:
                    cautions.add(sea, [str(error)])
    return shapes


def _extras(
    curves: list[Curves], rows: list[Row], shapes: dict[int, xr.DataArray]
) -> dict[str, xr.DataArray]:
    """The response of the first sea's frequencies, and the shapes if they share a grid."""
    responses = [
        xr.DataArray(own.whole, {"frequency": own.frequency, "site": own.names}) for own in curves
    ]
    every = [
        responses[0],
        *(one.interp(frequency=responses[0]["frequency"]) for one in responses[1:]),
    ]
    extras = {"response": xr.concat(every, "sea", join="outer") if every[1:] else every[0]}
    extras["response"].attrs = {"long_name": "amplification", "units": "1"}
    extras["response"]["frequency"].attrs = {"units": "Hz"}
    if shapes:
        blank = np.nan * next(iter(shapes.values()))
        extras["shape"] = xr.concat(
            [shapes.get(n, blank) for n in range(len(rows))], "row", join="outer"
        )
    return extras
