"""The single events of a run: crests, peaks of loads, run-ups and overtopping waves."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._heights import zero_crossing
from undula._post.answers.records import zone_cautions
from undula._post.loads import loads_of
from undula._post.request import Request
from undula._post.sea_analyses import crest_theories
from undula._post.shore import discharges, runups
from undula._post.window import Window
from undula._series import Floats, times


@dataclass(frozen=True)
class Peaks:
    """The events of one `quantity` at one place, with their times in seconds."""

    quantity: str
    place: str
    units: str
    window: Window
    values: Floats
    time: Floats
    cautions: list[str] = field(default_factory=list)
    theories: dict[str, tuple[float, float]] = field(default_factory=dict)
    """The Weibull scale in metres and shape of each theory that holds for these crests."""
    passed: xr.DataArray | None = None
    """The volume per metre that has crossed a line, by time."""
    periods: float = 0
    """The number of the sea's periods in the window. A single event has none."""


def peaks_of(request: Request) -> Iterator[Peaks]:
    finders: dict[str, Callable[[Request], Iterator[Peaks]]] = {
        "loads": _loads,
        "discharge": _overtopping,
        "runup": _runups,
        "gauges": _crests,
    }
    if not (held := [find for group, find in finders.items() if request.run.holds(group)]):
        raise UnsuitableError(
            f"{request.run.path} has no series. Add gauges, loads, runup or discharge under "
            "`output`, and run it again"
        )
    is_lasting = not any(train.is_transient for train in request.run.case.trains)
    period = max(request.run.nominal_periods if is_lasting else [], default=math.inf)
    for peaks in (one for find in held for one in find(request)):
        yield replace(peaks, periods=(peaks.window.end - peaks.window.start) / period)


def _crests(request: Request) -> Iterator[Peaks]:
    """Crests count from still water, as a deck or a quay does, and so include any set-up."""
    window = request.gauge_window
    for name in request.wet_gauges:
        eta = window.series.sel(gauge=name).compute()
        try:
            waves = zero_crossing(eta)
        except UnsuitableError as error:
            request.note_once(f"no crests at gauge '{name}': {error}")
            continue
        time, level = times(eta), float(eta.mean())
        starts = np.searchsorted(time, waves["start"].values)
        ends = np.searchsorted(time, (waves["start"] + waves["period"]).values)
        tops = [a + eta.values[a : b + 1].argmax() for a, b in zip(starts, ends, strict=True)]
        # A tide has been taken out of the waves, which then stand on their mean level.
        crests = waves["crest"].values + (level if request.run.tide is None else 0)
        cautions = [] if request.run.tide is None else ["These are above the tide of their moment."]
        cautions += zone_cautions(request.run, eta)
        theories = crest_theories(request.run, eta)
        yield Peaks("crest", name, "m", window, crests, time[tops], cautions, theories)


def _loads(request: Request) -> Iterator[Peaks]:
    for load in loads_of(request):
        # Each wave counts with the size of its greatest load, whichever way that acts.
        starts = load.starts
        waves = np.split(load.sizes, starts)
        tops = np.array([0, *starts]) + [wave.argmax() for wave in waves]
        window = request.loads_window
        yield Peaks(load.kind, load.name, load.units, window, load.sizes[tops], load.time[tops])


def _runups(request: Request) -> Iterator[Peaks]:
    for name, table in runups(request).items():
        # The seeds are pooled, so what one record says of its own R2% no longer holds.
        cautions = [text for text in table.attrs["cautions"] if not text.startswith("R2%")]
        values, time = table["peak"].values, table["time"].values
        yield Peaks("run-up", name, "m", request.runup_window, values, time, cautions)


def _overtopping(request: Request) -> Iterator[Peaks]:
    window = request.discharge_window
    for name, table in discharges(request).items():
        length, cautions = table.attrs["length"] or 1, table.attrs["cautions"]
        events = table.isel(event=slice(0 if cautions else None))
        volumes, time = events["volume"].values / length, events["start"].values
        passed = window.series.sel(line=name).compute() / length
        yield Peaks("overtopping", name, "m3/m", window, volumes, time, cautions, passed=passed)
