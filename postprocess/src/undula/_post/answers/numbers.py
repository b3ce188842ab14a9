"""Every number that a run outputs, by name, so that runs on different grids can be compared."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._post.answers.agitation import agitation
from undula._post.answers.seas import Sea
from undula._post.request import Request
from undula._post.run import variables_along
from undula._post.stats import gauge_figures, shore_figures
from undula._post.tables import Figures
from undula._post.window import choose_window
from undula._post.words import units

_GAUGE = {
    "hm0": ("Hm0", "m"),
    "h_third": ("H1/3", "m"),
    "h_max": ("Hmax", "m"),
    "max": ("highest level", "m"),
    "min": ("lowest level", "m"),
    "mean": ("mean level", "m"),
    "mean_period": ("mean period", "s"),
}
_RUNUP = {"highest": ("highest run-up", "m"), "r2": ("R2%", "m"), "mean": ("set-up", "m")}
_DISCHARGE = {
    "litres_per_metre": ("mean discharge", "l/s/m"),
    "largest_per_metre": ("largest volume", "m3/m"),
}
_BERTH = {"hm0": "Hm0", "hm0_long": "Hm0 of long waves"}
_LOAD = {"greatest": "greatest", "opposite": "opposite", "rms": "rms", "two_percent": "2%"}
_NEGLIGIBLE = 0.02
"""A number under this share of its kind's size, as a mean level is, is judged by that share."""


class Number(NamedTuple):
    """Its error is a share of its value, or of `floor` if that is larger."""

    value: float | xr.DataArray
    units: str
    floor: float = 0


Named = Iterator[tuple[str, Number]]


def numbers_of(sea: Sea) -> dict[str, Number]:
    numbers: dict[str, Number] = {}
    with sea.first() as request:
        for find in (_berths, _gauges, _shore, _flow, _maps):
            with suppress(UnsuitableError):
                numbers |= find(request, sea)
    return numbers


def _listed(row: Figures, names: dict[str, tuple[str, str]], size: str) -> Named:
    for key, (words, unit) in names.items():
        if row[key] is not None:
            floor = _NEGLIGIBLE * abs(row[size] or 0) * (unit == names[size][1])
            yield f"{words} at {row['name']}", Number(row[key], unit, floor)


def _berths(request: Request, sea: Sea) -> Named:
    for row in agitation([sea]).rows if request.run.holds("berths") else []:
        for key, words in _BERTH.items():
            yield (
                f"{words} in {row['berth']}",
                Number(row[key][0], "m", _NEGLIGIBLE * row["hm0"][0]),
            )


def _gauges(request: Request, _: Sea) -> Named:
    for row in gauge_figures(request)["gauges"]:
        yield from _listed(row, _GAUGE, "hm0")
        for n, amplitude in enumerate(row["amplitudes"], 1):
            if amplitude is not None:
                floor = _NEGLIGIBLE * row["hm0"]
                yield f"harmonic {n} at {row['name']}", Number(amplitude, "m", floor)


def _shore(request: Request, _: Sea) -> Named:
    figures = {key: own or {} for key, own in shore_figures(request).items()}
    for row in figures["runup"].get("transects", []):
        yield from _listed(row, _RUNUP, "highest")
    for row in figures["discharge"].get("lines", []):
        yield from _listed(row, _DISCHARGE, "litres_per_metre")
    for body in figures["loads"].get("bodies", []):
        for kind in ("force", "moment"):
            names = {key: (f"{words} {kind}", body[kind]["units"]) for key, words in _LOAD.items()}
            yield from _listed(body[kind] | {"name": body["name"]}, names, "greatest")
    if flood := figures["flooding"]:
        yield "flooded ground", Number(flood["area"], flood["units"])


def _flow(request: Request, _: Sea) -> Named:
    """The largest size that each quantity has at each point, and over each column."""
    run = request.run
    for group, dim in (("kinematics", "point"), ("columns", "column")):
        if not run.holds(group):
            continue
        flow = run.group(group)
        window = choose_window(run, flow["u"], skips_start_up=True)
        flow = flow.sel(time=window.series["time"])
        names = [name for name in variables_along(flow, "time", dim) if name != "z"]
        for place in flow[dim].values.tolist():
            sizes = {name: float(abs(flow[name].sel({dim: place})).max()) for name in names}
            for name, size in sizes.items():
                unit = units(flow[name])
                floor = _NEGLIGIBLE * max(sizes[n] for n in names if units(flow[n]) == unit)
                yield f"largest {name} at {dim} {place}", Number(size, unit, floor)


def _maps(request: Request, _: Sea) -> Named:
    """The maps outside the zones. The last snapshot stands for the snapshots and the volume."""
    run = request.run
    outside = run.outside_zones()
    if run.eta.sizes["time"] > 2:
        yield "map of the last eta", Number(run.eta[-1].where(outside).drop_vars("time"), "m")
    maps = run.statistics()
    floors = {"m": _NEGLIGIBLE * float(maps["hm0"].mean()), "1": _NEGLIGIBLE, "m s-1": 0.0}
    floors["m s-1"] = floors["m"] * np.sqrt(run.case.gravity / float(run.depth.max()))
    for name in run.maps:
        unit = units(maps[name])
        yield f"map of {name}", Number(maps[name].where(outside), unit, floors.get(unit, 0))
