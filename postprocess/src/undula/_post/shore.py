"""Run-up, discharge, mean currents and flooded ground of a run, with what they need of its case."""

import math
from collections.abc import Iterator

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._heights import SAMPLES_PER_WAVE
from undula._post.case import turned
from undula._post.request import Request
from undula._post.run import Run
from undula._post.window import Window
from undula._shore import FEWEST_RUNUPS, flooding, overtopping, runup

_AMPLE_RUNUPS = 500
_MOST_BACKFLOW = 1 / 3
"""Where more of the water comes back, a line lies in the waves and not behind a crest."""


def runups(request: Request) -> dict[str, xr.Dataset]:
    """The result of `undula.runup` on each transect that has water, by its name.

    `r2_waves` is R2% of the `waves` that the case sends in. The attribute `cautions` has sentences
    on what the figures cannot be trusted for.
    """
    run, window, found = request.run, request.runup_window, {}
    edges = run.group("runup").sel(time=window.series["time"])
    waves = (window.end - window.start) / _incident_period(run)
    for name in edges["transect"].values.tolist():
        edge = edges.sel(transect=name).compute()
        if edge["level"].isnull().all():
            request.note_once(f"left out transect '{name}', whose seaward end is dry")
            continue
        level = window.series.sel(transect=name).compute()
        table = runup(level)
        of_waves = runup(level, waves=waves)["r2"] if waves > 0 else math.nan
        cautions = list(_runup_cautions(run, window, edge, table.sizes["rank"]))
        found[name] = table.assign(r2_waves=of_waves, waves=waves).assign_attrs(cautions=cautions)
    if not found:
        raise UnsuitableError("the transects start on dry ground: start them further out at sea")
    return found


def _incident_period(run: Run) -> float:
    """The mean period Tm02 in seconds of the lasting waves that the case sends in, or NaN."""
    trains = run.case.trains
    if run.has_one_period:
        return run.nominal_periods[0]
    if not trains or len(run.seas) < len(trains) or any(train.is_transient for train in trains):
        return math.nan
    seas = run.group("seas")
    variance = seas["amplitude"] ** 2
    return float(np.sqrt(variance.sum() / (variance * seas["frequency"] ** 2).sum()))


def _runup_cautions(run: Run, window: Window, edge: xr.Dataset, count: int) -> Iterator[str]:
    if count < FEWEST_RUNUPS:
        yield f"R2% needs {FEWEST_RUNUPS} run-ups or more, and the record has {count}."
    elif count < _AMPLE_RUNUPS and not run.has_one_period:
        yield (
            f"R2% rests on the few highest of {count} run-ups, and is uncertain. "
            f"A record of {_AMPLE_RUNUPS} or more gives a steadier figure."
        )
    if count == 0 and window.end - window.start > 2 * _incident_period(run):
        yield "The edge may follow a film that drains slowly: try a greater output.runup.depth."
    if run.tide is not None:
        yield "These heights are above the tide of their moment. The result's levels include it."
    if _is_coarse(run, window):
        yield "The samples miss the peaks of the run-up: make output.runup.every smaller."
    if edge["level"].isnull().any():
        yield "The water leaves the transect at times: start it further out at sea."
    if _is_cut_off(run, edge.dropna("time")):
        yield (
            "The water passes a crest, or reaches a wall or the transect's end, so these figures "
            "are not those of a slope that goes on."
        )


def _is_coarse(run: Run, window: Window) -> bool:
    period = min(run.nominal_periods, default=math.inf)
    return period / window.interval < SAMPLES_PER_WAVE - 1e-6


def _is_cut_off(run: Run, edge: xr.Dataset) -> bool:
    """Whether the edge went on beyond its highest place, or rose there without moving."""
    level, along = edge["level"].values, max(edge["x"].values, edge["y"].values, key=np.ptp)
    past = along - along[level.argmax()]
    cell = min(run.spacings(axis)[0] for axis in run.axes)
    has_passed = run.uplift is None and min(past.max(), -past.min()) > cell
    return bool(has_passed or np.ptp(level[past == 0]) > 0.01 * np.ptp(level))


def discharges(request: Request) -> dict[str, xr.Dataset]:
    """The result of `undula.overtopping` on each line, by its name.

    The attribute `length` is in metres, and is None in a flume. `cautions` says why the events
    mean nothing, if they do not.
    """
    run, window, found = request.run, request.discharge_window, {}
    for index, name in enumerate(window.series["line"].values.tolist()):
        table, cautions = overtopping(window.series.sel(line=name)), []
        if table["backflow"] > _MOST_BACKFLOW:
            cautions.append("The water crosses both ways, so no events are counted.")
        elif _is_coarse(run, window):
            cautions.append("No events are counted: make output.discharge.every smaller.")
        length = None if run.is_flume else run.case.line_lengths[index]
        found[name] = table.assign_attrs(length=length, cautions=cautions)
    return found


def statistics_along_grid(run: Run, limits_time: bool = False) -> xr.Dataset:
    """The run's maps, with the mean current turned from the map's axes to the grid's."""
    maps = run.statistics(limits_time)
    if "u_mean" in maps and run.case.rotation:
        u, v = turned(maps["u_mean"].values, maps["v_mean"].values, run.case.rotation)
        maps["u_mean"], maps["v_mean"] = maps["u_mean"].copy(data=u), maps["v_mean"].copy(data=v)
    return maps


def flooded(run: Run, limits_time: bool = False) -> xr.Dataset:
    """The result of `undula.flooding`, with the `start` and `end` of the statistics."""
    if not run.has_land:
        raise UnsuitableError("the case has no moving shore, and so no land that could flood")
    maps = run.statistics(limits_time)
    flood = flooding(run.depth, maps, periodic="".join(filter(run.is_periodic, run.axes)))
    # Land that has sunk lies under more water than its first height says.
    sunk = run.depth_at(maps.attrs["end"]).values - run.depth.values
    flood["flood_depth"] = flood["flood_depth"].copy(data=flood["flood_depth"].values + sunk)
    return flood.assign_attrs(start=maps.attrs["start"], end=maps.attrs["end"])
