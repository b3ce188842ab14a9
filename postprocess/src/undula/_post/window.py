"""Choosing the times to analyse, and the period of their harmonics."""

import math
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import xarray as xr

from undula._dispersion import solve_dispersion
from undula._errors import InputError, UnsuitableError
from undula._heights import SAMPLES_PER_WAVE, wave_heights
from undula._post.case import OPPOSITE, SIDES, Train
from undula._post.run import Run
from undula._series import evenly_sampled, times

Timed = TypeVar("Timed", xr.DataArray, xr.Dataset)

_SETTLING = 1.5
"""The number of crossing times to wait: the front is spread out, and free harmonics trail it."""

_SWASH = 1e-3
"""Linear waves would take for ever to reach a shore. They end at this share of the depth."""


@dataclass(frozen=True)
class Window:
    """The samples to analyse, `interval` seconds apart, and the reason for their times."""

    series: xr.DataArray
    interval: float
    reason: str
    settled: bool = True

    @property
    def start(self) -> float:
        return float(self.series["time"][0])

    @property
    def end(self) -> float:
        return float(self.series["time"][-1])

    def __str__(self) -> str:
        return f"t = {self.start:.6g} to {self.end:.6g} s"


def between(series: Timed, start: float | None, end: float | None) -> Timed:
    """The samples from start to end, in seconds, forgiving the rounding in sums of steps."""
    time = times(series["time"])
    if time.size == 0:
        raise UnsuitableError("the result holds no samples")
    low, high = -math.inf if start is None else start, math.inf if end is None else end
    slack = 1e-9 * max(1, time[-1])
    first, last = np.searchsorted(time, [low - slack, high + slack])
    if first >= last:
        raise InputError(
            f"--start and --end leave no samples: the record runs from {time[0]:g} to "
            f"{time[-1]:g} s"
        )
    return series.isel(time=slice(first, last))


def choose_window(run: Run, series: xr.DataArray, skips_start_up: bool, key: str = "") -> Window:
    """The window on a series. Its samples must resolve the waves if the case's `key` is named."""
    series, interval = evenly_sampled(series)
    if key:
        _require_resolved(run, interval, key)
    if skips_start_up:
        return _after_start_up(run, series, interval)
    return Window(series, interval, "as asked")


def _require_resolved(run: Run, interval: float, key: str) -> None:
    period = min(run.nominal_periods) if run.nominal_periods else _period_at_gauges(run)
    if period / interval < SAMPLES_PER_WAVE - 1e-6:
        raise UnsuitableError(
            f"samples {interval:g} s apart are too coarse for waves of {period:.3g} s: "
            f"set {key} to {period / SAMPLES_PER_WAVE:.2g} or less"
        )


def _after_start_up(run: Run, series: xr.DataArray, interval: float) -> Window:
    """Whole periods from the end of the start-up, or the record's end if too little is left."""
    first, last = times(series)[[0, -1]]
    settled = start_up_time(run)
    lasts = settled - run.case.start
    shortest = max(2 * max(run.nominal_periods, default=0), 8 * interval)
    is_settled = settled == 0 or settled <= last - shortest
    begin = max(first, settled if is_settled else last - max((last - first) / 4, shortest))
    if (period := _stated_period(run)) and last - begin >= period:
        begin = last - period * math.floor((last - begin) / period + 1e-9)
    if settled == 0:
        reason = "no start-up to leave out"
    elif is_settled and _statistics_have_settled(run):
        reason = "after the start-up, which output.statistics.start gives"
    elif is_settled:
        reason = f"after the start-up, which lasts about {lasts:.0f} s"
    else:
        reason = f"the end of the record; the start-up, about {lasts:.0f} s, may not be over"
    return Window(between(series, begin - interval / 2, None), interval, reason, is_settled)


def _period_at_gauges(run: Run) -> float:
    """The mean period in seconds at the liveliest gauge, or NaN if there is none."""
    try:
        heights = wave_heights(run.select_gauges(None))
    except UnsuitableError:
        return math.nan
    return float(heights["mean_period"][int(heights["hm0"].fillna(0).values.argmax())])


def _statistics_have_settled(run: Run) -> bool:
    """A run that is too short for its sea starts them all the same, and warns of it."""
    is_early = "the waves fill the domain only after" in str(run.surface.attrs.get("warnings"))
    return bool(run.case.statistics_start) and not is_early


def start_up_time(run: Run, by_statistics: bool = True) -> float:
    """The time in seconds by which the generated waves fill the domain; 0 if there are none."""
    if by_statistics and _statistics_have_settled(run):
        return run.case.statistics_start or 0
    sides = run.case.generating_sides
    # A group or a record may be over by the time that a sea would have settled.
    lasting = (train for train in run.case.trains if sides and not train.is_transient)
    ends = (run.case.start + t.ramp + _SETTLING * _crossing_time(run, t, sides) for t in lasting)
    return max(ends, default=0.0)


def _crossing_time(run: Run, train: Train, sides: list[str]) -> float:
    """The seconds that a train takes to cross the domain, and to come back from a wall."""
    if train.nominal_period is None:
        return 0.0
    least = _SWASH * float(run.depth.max()) if run.has_land else 0
    wet, omega = run.depth.where(run.depth > least), 2 * math.pi / train.nominal_period
    crossings = []
    for side in sides:
        axis, end = SIDES[side]
        inward = train.heading(axis) * (1 if end == 0 else -1)
        if inward > 1e-6:
            # Each trip has a current along the waves, and one along the axis.
            flow = run.case.current["xy".index(axis)] * (1 if end == 0 else -1)
            trips = [(train.current, flow)]
            if _sends_waves_back(run, OPPOSITE[side]):
                trips.append((train.current - 2 * flow * inward, -flow))
            speeds = (
                (solve_dispersion(omega, wet, run.case.gravity, ahead)[1] - ahead) * inward + drift
                for ahead, drift in trips
            )
            crossings.append(sum(_travel_time(run, axis, wet.copy(data=s)) for s in speeds))
    # Oblique waves that enter by two sides have filled the domain once they have crossed either.
    return min(crossings, default=0.0)


def _travel_time(run: Run, axis: str, speed: xr.DataArray) -> float:
    """The seconds along the slowest line, without the places that the waves cannot pass."""
    slowness = 1 / speed.where(speed > 0).where(run.outside_zones(axis))
    return float((slowness * run.cell_widths(axis)).sum(axis).max())


def _sends_waves_back(run: Run, side: str) -> bool:
    """Whether a side reflects, or else the coast that stands before it."""
    axis, end = SIDES[side]
    boundary, edge = run.case.boundaries[side], run.depth.isel({axis: end})
    if edge.isnull().all():
        return max(run.case.solid_reflections, default=1) > 0
    if not (edge > 0).any():
        return True  # A beach sends back long waves, and its set-up takes as long to settle.
    return boundary.type == "wall" and boundary.reflection > 0


def _stated_period(run: Run) -> float | None:
    periods = {train.period if train.is_regular else None for train in run.case.trains}
    return periods.pop() if len(periods) == 1 else None


def fundamental_period(run: Run, series: xr.DataArray, given: float | None) -> tuple[float, str]:
    """The period for harmonics in seconds, and words for where it comes from."""
    if given is not None:
        return given, "as asked"
    if stated := _stated_period(run):
        return stated, "from the case"
    if not run.has_one_period:
        raise UnsuitableError("the case has no single wave period: give one with --period")
    # A steep wave of given length outruns linear theory, whose period would blur the harmonics.
    periods = wave_heights(series)["mean_period"]
    measured = float(periods.median()) if periods.notnull().any() else math.nan
    if not abs(measured / run.nominal_periods[0] - 1) < 0.2:
        raise UnsuitableError("the record does not show the waves' period: give it with --period")
    return measured, "measured"
