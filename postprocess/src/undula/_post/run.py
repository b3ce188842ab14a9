"""One result file, with its groups and its case."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import scipy
import xarray as xr
import yaml

from undula._errors import InputError, ResultError, UnsuitableError
from undula._grading import cell_widths, is_even
from undula._post.case import SIDES, Case, turned
from undula._post.outlines import Outlines
from undula._post.target import median_period, split_seas
from undula._post.words import note
from undula._result import open_groups
from undula._series import Floats, extremes, read_block, time_blocks, times

OTHER_AXIS = {"x": "y", "y": "x"}

_OF_WAVES = ("hm0", "tm02", "skewness", "mean", "min")
"""The maps that mean nothing where the ground falls dry, as the run takes it for the surface."""


@dataclass(frozen=True)
class Zone:
    """A zone that spans the domain, and lies from `low` to `high` metres along `axis`."""

    type: str
    axis: str
    low: float
    high: float


class Run:
    """A result whose places are all along its own x and y, also where its grid is turned."""

    def __init__(self, path: Path, source: Path | None = None) -> None:
        """`source` is the case file that `path` stands for, if that is what the user named."""
        self.path = source or path
        self.groups = open_groups(path)
        self.surface = self.groups.pop("")
        self.eta, self.uplift = self.surface["eta"], self.surface.get("uplift")
        self.depth = self.surface["depth"].load()
        self.fields = variables_along(self.surface, "y", "x")
        self.maps = variables_along(self.groups.get("statistics", xr.Dataset()), "y", "x")
        self.status = str(self.surface.attrs["status"])
        self.title = str(self.surface.attrs.get("title") or self.path.name)
        self.is_flume = self.surface.sizes["y"] == 1
        self.axes = "x" if self.is_flume else "xy"
        try:
            self.case = Case(self.surface.attrs["case"])
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ResultError(f"the case stored in {path} cannot be read: {error}") from error
        if self.case.rotation:
            self._turn_places()
        self.seas = {int(sea["train"]): sea for sea in split_seas(self.groups.get("seas"))}
        for index, sea in self.seas.items():
            # The case does not state the period of a spectrum from a file, or of a record.
            train = self.case.trains[index]
            train.period = train.nominal_period = train.period or median_period(sea)
        self.nominal_periods = sorted({p for t in self.case.trains if (p := t.nominal_period)})
        is_regular = all(train.is_regular for train in self.case.trains)
        self.has_one_period = is_regular and len(self.nominal_periods) == 1
        self.zones = [self._zone(side) for side, edge in self.case.boundaries.items() if edge.width]
        # Nothing takes energy and water out of a closed domain.
        self.is_closed = not (self.zones or self.case.open_sides or self.case.has_absorbing_walls)
        self.gauges = self.groups.get("gauges")
        self.tide = self.groups.get("diagnostics", xr.Dataset()).get("tide")
        self.outlines = Outlines(*map(self.groups.get, ("shore", "structures", "berths")))
        self._depth_ranges: dict[tuple[float | None, ...], tuple[xr.DataArray, ...]] = {}

    def _turn_places(self) -> None:
        """Put the groups that list fixed places on the map, such as the gauges, along the grid."""
        east, north = self.case.origin
        for group in self.groups.values():
            if "x" in group and "x" not in group.dims and "time" not in group["x"].dims:
                x, y = turned(group.x.values - east, group.y.values - north, self.case.rotation)
                group["x"], group["y"] = group["x"].copy(data=x), group["y"].copy(data=y)

    def _zone(self, side: str) -> Zone:
        (axis, end), boundary = SIDES[side], self.case.boundaries[side]
        low = float(self.surface[axis][end]) + end * boundary.width
        return Zone(boundary.type, axis, low, low + boundary.width)

    def close(self) -> None:
        for dataset in (self.surface, *self.groups.values()):
            dataset.close()

    def depth_at(self, time: float) -> xr.DataArray:
        """The still-water depth in metres, less the uplift at the snapshot nearest a time."""
        if self.uplift is None or self.uplift.sizes["time"] == 0:
            return self.depth
        return self.depth - self.uplift.sel(time=time, method="nearest", drop=True)

    def depth_range(self, start: float | None, end: float | None) -> tuple[xr.DataArray, ...]:
        """The least and greatest `depth_at` the snapshots that span these times."""
        if self.uplift is None or self.uplift.sizes["time"] == 0:
            return self.depth, self.depth
        if (start, end) not in self._depth_ranges:
            time = times(self.uplift)
            first = 0 if start is None else max(0, int(np.searchsorted(time, start + 1e-9)) - 1)
            last = time.size if end is None else int(np.searchsorted(time, end - 1e-9))
            low, high = extremes(self.uplift.isel(time=slice(first, max(first, last) + 1)))
            self._depth_ranges[start, end] = self.depth - high.values, self.depth - low.values
        return self._depth_ranges[start, end]

    def holds(self, part: str) -> bool:
        """Whether the result has a group, a field or a map of this name, or "land" that floods."""
        return self.has_land if part == "land" else part in (*self.groups, *self.fields, *self.maps)

    @cached_property
    def has_land(self) -> bool:
        """Whether the bed rises out of still water, so that the shore moves."""
        return bool((self.depth_range(None, None)[0].values <= 0).any())

    def group(self, name: str, key: str = "") -> xr.Dataset:
        """A group, which the case asks for by `output.<key>`, or else by `output.<name>`."""
        if name not in self.groups:
            raise UnsuitableError(f"the result has no group '{name}': ask for output.{key or name}")
        return self.groups[name].copy()

    def statistics(self, limits_time: bool = False) -> xr.Dataset:
        """The maps that the run gathered, which cannot serve a request that `limits_time`."""
        maps = self.group("statistics")
        if np.isnan(maps.attrs["start"]):
            raise UnsuitableError("the run ended before output.statistics.start")
        if limits_time:
            raise UnsuitableError(
                f"the run gathered its statistics from t = {maps.attrs['start']:g} to "
                f"{maps.attrs['end']:g} s: leave out --start and --end"
            )
        if "wet" in maps and (falls_dry := maps["wet"].values < 1).any():
            for name in _OF_WAVES:
                maps[name] = maps[name].copy(data=np.where(falls_dry, np.nan, maps[name].values))
        return maps

    def select_gauges(self, names: list[str] | None) -> xr.DataArray:
        """The elevation at the gauges named, or at all."""
        if self.gauges is None:
            raise UnsuitableError("the run has no gauges: add them under output.gauges")
        known = self.gauges["gauge"].values.tolist()
        for name in (name for name in names or [] if name not in known):
            raise InputError(f"there is no gauge '{name}'; the gauges are {', '.join(known)}")
        return self.gauges["eta"].sel(gauge=list(dict.fromkeys(names or known)))

    def along_grid(self, flow: xr.Dataset) -> xr.Dataset:
        """Load the flow at a few points or columns, and turn its vectors along the grid."""
        flow = flow.compute()
        for u, v in (("u", "v"), ("dudt", "dvdt"), ("ax", "ay")):
            along, across = turned(flow[u].values, flow[v].values, self.case.rotation)
            flow[u], flow[v] = flow[u].copy(data=along), flow[v].copy(data=across)
        return flow

    @property
    def wkt(self) -> str | None:
        """The map's coordinate system as well-known text, if it has one."""
        if "crs" not in self.surface:
            return None
        # h5netcdf leaves the bytes of a text that is not marked as UTF-8 undecoded.
        text = str(self.surface["crs"].attrs["crs_wkt"])
        return text.encode(errors="surrogateescape").decode(errors="replace")

    @cached_property
    def _nearest_wet(self) -> tuple[np.ndarray, ...]:
        dry = self.depth.isnull().values
        _, indices = scipy.ndimage.distance_transform_edt(dry, return_indices=True)
        return tuple(indices)

    def carried_ashore(self, field: xr.DataArray) -> xr.DataArray:
        """A map whose nodes behind walls take the nearest value, so that it reaches the walls."""
        has_walls = np.isnan(self.depth.values).any()
        return field.copy(data=field.values[self._nearest_wet]) if has_walls else field

    def outside_zones(self, axes: str = "yx") -> xr.DataArray:
        """Whether each node along these axes lies outside the zones across them."""
        outside = xr.ones_like(xr.broadcast(*(self.surface[axis] for axis in axes))[0], dtype=bool)
        for zone in (zone for zone in self.zones if zone.axis in axes):
            position = self.surface[zone.axis]
            outside = outside & ((position < zone.low) | (position > zone.high))
        return outside

    def is_periodic(self, axis: str) -> bool:
        sides = self.case.boundaries.items()
        return any(SIDES[side][0] == axis and edge.type == "periodic" for side, edge in sides)

    def places(self, grid: xr.Dataset) -> tuple[Floats, Floats]:
        """The map's x and y of each node in metres, by y and x."""
        return self.case.on_map(*np.meshgrid(grid["x"].values, grid["y"].values))

    def spacings(self, axis: str) -> tuple[float, ...]:
        """The distance between nodes in metres, or on a graded axis the least and the greatest."""
        nodes = self.surface[axis].values
        if is_even(nodes):
            return (float(np.ptp(nodes) / (nodes.size - 1)),)
        return float(np.diff(nodes).min()), float(np.diff(nodes).max())

    def cell_widths(self, axis: str) -> xr.DataArray:
        """The metres of an axis that belong to each node."""
        nodes = self.surface[axis]
        return nodes.copy(data=cell_widths(nodes.values, self.is_periodic(axis)))

    def positions(self, axis: str) -> np.ndarray:
        """The nodes in metres, with the upper end that a periodic axis leaves out."""
        nodes = self.surface[axis].values
        if not self.is_periodic(axis):
            return nodes
        if is_even(nodes):
            return np.append(nodes, 2 * nodes[-1] - nodes[-2])
        lower, upper = map(float, self.case.keys["domain"][axis])
        return np.append(nodes, nodes[0] + upper - lower)


def variables_along(group: xr.Dataset, *dims: str) -> list[str]:
    """The names of a group's variables that have these dimensions, in the file's order."""
    return [str(name) for name, one in group.data_vars.items() if set(dims) <= set(one.dims)]


def in_water(eta: xr.DataArray, dim: str) -> list[str]:
    """The names of the gauges or columns that have values. A note tells of the others."""
    if eta.sizes["time"] == 0:
        raise UnsuitableError("the result holds no samples")
    dry = np.ones(eta.sizes[dim], bool)
    # The search starts at the end, since a record may begin with NaN for long.
    for block in reversed(list(time_blocks(eta))):
        dry &= np.isnan(read_block(eta, block)).all(axis=0)
        if not dry.any():
            break
    if dry.all():
        raise UnsuitableError(f"the {dim}s hold only NaN, as on land or in a structure")
    if dry.any():
        names = ", ".join(f"'{name}'" for name in eta[dim].values[dry])
        note(f"left out, as on land or in a structure: {dim} {names}")
    return [str(name) for name in eta[dim].values[~dry]]
