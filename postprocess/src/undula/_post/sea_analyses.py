"""Crests and reflection at a run's gauges, with what they need taken from its case."""

from typing import Any

import numpy as np
import xarray as xr

from undula._dispersion import wavenumber
from undula._errors import UnsuitableError
from undula._heights import crest_distributions, crest_exceedance
from undula._post.case import SIDES
from undula._post.request import Request
from undula._post.run import OTHER_AXIS, Run
from undula._post.words import warn
from undula._reflection import reflection

_FEWEST_CRESTS = 20
CREST_THEORIES = ("rayleigh", "forristall_long", "forristall_short")
_SURF = 0.35
"""At this Hm0 over the depth the highest of a thousand waves is 0.65 depths high, and breaks."""

_BREAKING = 0.005
"""Breakers for this share of the time have cut the highest crests off."""

_STOKES_LIMIT = 2 / 3
"""At this Hm0 / (k² h³) the second harmonic is a quarter of the first."""

_STANDING_LENGTHS = 2
"""Within so many wavelengths of a wall, a random sea is in step with its reflection."""

_LEVEL = 0.02
"""The share by which the depth may vary among the gauges of a reflection analysis."""

_WAIT_FOR_THE_BED = "give a --start after the first snapshot that shows it at rest"


def crests_at(run: Run, gauge: xr.DataArray) -> xr.Dataset:
    if run.case.trains and all(train.is_regular for train in run.case.trains):
        raise UnsuitableError("the waves are regular, and distributions of crests are for seas")
    place = {axis: float(gauge[axis]) for axis in run.axes}
    low, high = (
        run.carried_ashore(depth).interp(place, kwargs={"fill_value": "extrapolate"}).item()
        for depth in _depth_range(run, gauge)
    )
    if not low > 0:
        raise UnsuitableError("the gauge stands on land, where no theory of crests holds")
    if high - low > _LEVEL * high:
        raise UnsuitableError(f"the bed moves under the gauge: {_WAIT_FOR_THE_BED}")
    currents = {round(train.current, 9) for train in run.case.trains}
    if any(run.case.current) and len(currents) != 1:
        raise UnsuitableError("on a current, distributions of crests need a sea of one direction")
    water = {"gravity": run.case.gravity, "current": max(currents, default=0)}
    table = crest_exceedance(gauge.compute(), (low + high) / 2, **water)
    if table.sizes["rank"] < _FEWEST_CRESTS:
        raise UnsuitableError(f"a distribution of crests needs {_FEWEST_CRESTS} waves or more")
    for name, reason in _unsuited_theories(run, place, table.attrs, low).items():
        table[name] = (np.nan * table[name]).assign_attrs(reason=reason)
    return table


def _unsuited_theories(
    run: Run, place: dict[str, float], sea: dict[Any, float], depth: float
) -> dict[str, str]:
    """The theories of crests that do not hold at a gauge, each with the reason."""
    near = {"y": 0.0} | place
    breaking = run.groups.get("statistics", xr.Dataset()).get("breaking")
    share = 0 if breaking is None else float(breaking.sel(near, method="nearest"))
    if any(train.is_transient or train.is_regular for train in run.case.trains):
        return dict.fromkeys(CREST_THEORIES, "the waves are no steady random sea")
    if sea["hm0"] > _SURF * depth or share > _BREAKING:
        return dict.fromkeys(CREST_THEORIES, "the waves break there")
    if sea["ursell"] > _STOKES_LIMIT:
        return dict.fromkeys(CREST_THEORIES, "the water is too shallow for Stokes's theory")
    length = 2 * np.pi / float(wavenumber(2 * np.pi / sea["tm01"], depth, run.case.gravity))
    if _distance_to_walls(run, near) < _STANDING_LENGTHS * length:
        return dict.fromkeys(CREST_THEORIES[1:], "the waves stand before a wall")
    return {}


def _distance_to_walls(run: Run, place: dict[str, float]) -> float:
    """The metres to the nearest structure or coast's wall, or side that sends the waves back."""
    x, y = np.meshgrid(run.depth["x"].values - place["x"], run.depth["y"].values - place["y"])
    distances = [np.hypot(x, y)[np.isnan(run.depth.values)].min(initial=np.inf)]
    for wall in (line - (place["x"], place["y"]) for line in run.outlines.thin_walls):
        points = np.linspace(wall[:-1], wall[1:], 50).reshape(-1, 2)
        distances.append(np.hypot(*points.T).min())
    for side, edge in run.case.boundaries.items():
        axis, end = SIDES[side]
        is_met = any(train.heading(axis) * (1 if end else -1) > 0.1 for train in run.case.trains)
        if is_met and edge.type == "wall" and edge.reflection > 0:
            distances.append(abs(float(run.depth[axis][end]) - place[axis]))
    return float(min(distances))


def suited_theories(run: Run, crests: xr.Dataset) -> list[str]:
    """The theories to draw beside `crests_at`: of Forristall's two, that for the sea's spread."""
    is_spread = any(np.ptp(sea["direction"].values) > 1e-6 for sea in run.seas.values())
    names = "rayleigh", "forristall_short" if is_spread else "forristall_long"
    return [name for name in names if crests[name].notnull().any()]


def crest_theories(run: Run, gauge: xr.DataArray) -> dict[str, tuple[float, float]]:
    """The Weibull scale in metres and shape of each theory that suits a gauge's crests."""
    try:
        table = crests_at(run, gauge)
    except UnsuitableError:
        return {}
    each = crest_distributions(table.attrs["steepness"], table.attrs["ursell"])
    return {n: (table.attrs["hm0"] * each[n][0], each[n][1]) for n in suited_theories(run, table)}


def _depth_range(run: Run, series: xr.DataArray) -> tuple[xr.DataArray, ...]:
    return run.depth_range(float(series["time"][0]), float(series["time"][-1]))


def separated(request: Request) -> xr.Dataset:
    """The result of `undula.reflection`, once the gauges are known to suit it."""
    run, eta = request.run, request.gauge_window.series.sel(gauge=request.wet_gauges)
    axis, direction = _incidence(run)
    for zone in run.zones:
        inside = (eta[zone.axis] > zone.low) & (eta[zone.axis] < zone.high)
        if inside.any():
            name = eta["gauge"][inside].values[0]
            raise UnsuitableError(f"gauge '{name}' lies in a zone: choose others with --gauge")
    for name in (name for name in request.wet_gauges if name not in request.submerged_gauges):
        raise UnsuitableError(f"gauge '{name}' falls dry: choose others with --gauge")
    depth = _level_depth(run, eta, axis)
    # Only the first harmonic of a regular wave is free.
    cutoff = 1.5 / run.nominal_periods[0] if run.has_one_period else np.inf
    water = {"gravity": run.case.gravity, "current": run.case.current_towards(direction)}
    waves = reflection(eta, depth, direction=direction, cutoff=cutoff, **water)
    if run.case.pressure:
        warn("the waves are taken as free, which holds only if no pressure acts among the gauges")
    if (share := float(waves["unresolved"])) > 0.05:
        cause = "the gauges' spacing cannot separate it"
        cause += ", or the current blocks it" if water["current"] else ""
        warn(f"{share:.0%} of the variance is left out: {cause}")
    return waves.assign_attrs(direction=direction, gauge=str(eta["gauge"].values[0]))


def _level_depth(run: Run, eta: xr.DataArray, axis: str) -> float:
    """The depth in metres under gauges in a line, with nothing but level water between them."""
    across = OTHER_AXIS[axis]
    if np.ptp(eta[across].values) > 0.01 * np.ptp(eta[axis].values):
        raise UnsuitableError(
            f"the gauges are not in a line along {axis}: choose some with --gauge"
        )
    ends = run.depth[axis].sel({axis: [eta[axis].min(), eta[axis].max()]}, method="nearest")
    bed = run.depth.sel({across: float(eta[across][0])}, method="nearest")
    depth = bed.sel({axis: slice(*ends.values)}).values.astype(np.float64)
    places = np.column_stack([eta["x"], eta["y"]])[np.argsort(eta[axis].values)]
    is_blocked = np.isnan(depth[1:-1]).any() or (depth <= 0).any()
    if is_blocked or run.outlines.has_thin_wall_between(places[0], places[-1]):
        raise UnsuitableError(
            "land or a structure lies between the gauges: choose some on one side with --gauge"
        )
    # The node nearest to a gauge on a wall may be dry.
    between = {across: bed[across], axis: slice(*ends.values)}
    depth = np.array([run.carried_ashore(d).sel(between) for d in _depth_range(run, eta)], float)
    # A bed that moves by a hundredth of the waves' height makes waves that pass for a reflection.
    if np.ptp(depth, axis=0).max() > 0.01 * float(eta.std()):
        raise UnsuitableError(f"the bed moves between the gauges: {_WAIT_FOR_THE_BED}")
    if not np.ptp(depth) <= _LEVEL * depth.mean():
        raise UnsuitableError(
            f"the depth runs from {depth.min():.4g} to {depth.max():.4g} m between the gauges: "
            "choose some over a level bed with --gauge"
        )
    return float(depth.mean())


def _incidence(run: Run) -> tuple[str, float]:
    """The axis along which the waves run, and their direction in degrees."""
    trains = run.case.trains
    inward = dict(zip(SIDES, (0, 180, 90, 270), strict=True))
    directions = {round(train.direction, 3) % 360 for train in trains}
    directions = directions or {inward[side] for side in run.case.generating_sides} or {0}
    direction = directions.pop()
    if directions or direction % 90 or any(train.spread for train in trains):
        raise UnsuitableError("reflection needs long-crested waves that all run along one axis")
    return "y" if direction % 180 else "x", direction
