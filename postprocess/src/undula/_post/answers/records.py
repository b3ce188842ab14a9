"""The elevations at a run's berths or gauges, and those of the sea that was sent in."""

from dataclasses import dataclass

import numpy as np
import xarray as xr

from undula._dispersion import wavenumber
from undula._errors import UnsuitableError
from undula._post.case import SIDES
from undula._post.request import Request
from undula._post.run import OTHER_AXIS, Run
from undula._post.target import elevation
from undula._series import Floats, read_block
from undula._tide import without_tide

_PLACES_ACROSS = 4
"""A spread sea differs along the side where it is made, and is sampled at so many places."""


@dataclass(frozen=True)
class Places:
    """A series by time and point, and the points that belong to each berth or gauge."""

    noun: str
    eta: xr.DataArray
    points: dict[str, np.ndarray]
    middle: dict[str, float]  # their mean x and y
    cautions: list[str]

    def values(self, run: Run, series: xr.DataArray) -> Floats:
        """The elevations of a part of `eta`, less the change that a tide makes."""
        return read_block(
            series if run.tide is None else without_tide(series, run.tide), slice(None)
        )


def places_of(request: Request) -> Places:
    """The run's berths. Gauges stand in for them if there are none, or if --gauge names some."""
    run = request.run
    if run.holds("berths") and not request.options.gauge:
        berths = run.group("berths")
        ends = np.cumsum(berths["points"].values)
        points = np.split(np.arange(ends[-1]), ends[:-1])
        named = dict(zip(berths["name"].values.tolist(), points, strict=True))
        return Places("berth", berths["eta"], named, _middle(berths), [])
    if run.gauges is None:
        raise UnsuitableError(
            f"{run.path} has no berths or gauges. Add them to the case, as in "
            "`output: {berths: {NAME: [[x, y], [x, y], [x, y], ...]}}`, and run it again"
        )
    names = request.gauges["gauge"].values.tolist()
    named = {name: np.array([n]) for n, name in enumerate(names)}
    return Places(
        "gauge", request.gauges, named, _middle(request.gauges), zone_cautions(run, request.gauges)
    )


def zone_cautions(run: Run, gauges: xr.DataArray) -> list[str]:
    """A sentence on each gauge that lies in a zone."""
    return [
        f"'{name}' lies in the {zone.type} zone, whose waves are not the sea's own."
        for zone in run.zones
        for name, place in zip(np.ravel(gauges["gauge"]), np.ravel(gauges[zone.axis]), strict=True)
        if zone.low < place < zone.high
    ]


def _middle(places: xr.Dataset | xr.DataArray) -> dict[str, float]:
    return {axis: float(places[axis].mean()) for axis in "xy"}


def is_long_crested(run: Run) -> bool:
    """Whether one record tells the whole incident sea."""
    headings = (sea["direction"].values for sea in run.seas.values())
    return bool(np.ptp(np.concatenate(list(headings))) < 1e-6)


def incident_records(run: Run, time: Floats, at: dict[str, float] | None = None) -> Floats:
    """The linear seas in metres, by time and place, where they leave the side that makes them.

    A long-crested sea may instead be asked for `at` an x and y, as if the bed were level.
    """
    places = _where_made(run)
    if is_long_crested(run):
        places = [at or places[0]]
    records = np.zeros((time.size, len(places)))
    for index, sea in run.seas.items():
        depth = float(run.case.trains[index].keys["depth"])
        k = wavenumber(2 * np.pi * abs(sea["frequency"].values), depth, run.case.gravity)
        heading = np.radians(sea["direction"].values - run.case.rotation)
        for column, place in enumerate(places):
            x, y = (place[axis] - float(sea[axis]) for axis in "xy")
            phase = sea["phase"] + np.degrees(k * (x * np.cos(heading) + y * np.sin(heading)))
            records[:, column] += elevation(sea.assign(phase=phase), time)
    return records


def _where_made(run: Run) -> list[dict[str, float]]:
    side = next(iter(run.case.generating_sides), "west")
    (axis, end), width = SIDES[side], run.case.boundaries[side].width
    edge, along = run.positions(axis)[end] + (width if end == 0 else -width), OTHER_AXIS[axis]
    ends = run.positions(along)[[0, -1]]
    across = np.linspace(ends[0], ends[1], 2 * _PLACES_ACROSS + 1)[1::2]
    return [{axis: edge, along: place} for place in across]
