"""One result file, with its groups and its case."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import xarray as xr
import yaml
from scipy import ndimage

from undula._errors import InputError, ResultError, UnsuitableError
from undula._post.case import SIDES, Train, linear_period, parse_case
from undula._post.messages import note
from undula._post.outlines import read_outlines
from undula._post.target import median_period, split_seas
from undula._result import open_groups
from undula._series import read_block, time_blocks, times

MAPS = {
    "hm0": ("Hm0 (m)", "Significant wave height"),
    "tm02": ("Tm02 (s)", "Mean period"),
    "mean": ("mean level (m)", "Mean level"),
    "max": ("highest (m)", "Highest elevation"),
    "min": ("lowest (m)", "Lowest elevation"),
    "skewness": ("skewness (–)", "Skewness of the elevation"),
    "breaking": ("breaking (–)", "Share of the time in a breaker"),
}
"""Those of `output.statistics`, each with the label of its scale and its title."""


@dataclass(frozen=True)
class Zone:
    type: str
    axis: str
    low: float
    high: float


@dataclass(frozen=True)
class Line:
    """A grid line."""

    along: str
    index: int
    position: float

    @property
    def across(self) -> str:
        return other_axis(self.along)

    def of(self, field: xr.DataArray) -> xr.DataArray:
        return field.isel({self.across: self.index})


def other_axis(axis: str) -> str:
    return "y" if axis == "x" else "x"


class Run:
    """Places are along the result's x and y, also where its grid is turned."""

    def __init__(self, path: Path, source: Path | None = None) -> None:
        """`source` is the case file that `path` stands for, if that is what the user named."""
        self.path = source or path
        self._groups = open_groups(path)
        self.surface = self._groups.pop("")
        self.diagnostics = self._groups.get("diagnostics")
        self.eta = self.surface["eta"]
        self.depth = self.surface["depth"].load()
        self.uplift = self.surface.get("uplift")
        self._depth_ranges: dict[tuple[float | None, ...], tuple[xr.DataArray, ...]] = {}
        self.status = str(self.surface.attrs["status"])
        self.title = str(self.surface.attrs.get("title") or self.path.name)
        self.is_flume = self.surface.sizes["y"] == 1
        try:
            self.case = parse_case(self.surface.attrs["case"])
        except (yaml.YAMLError, AttributeError, KeyError, TypeError, ValueError) as error:
            raise ResultError(f"the case stored in {path} cannot be read: {error}") from error
        if self.case.frame.rotation:
            self._turn_groups()
        self.seas = {int(sea["train"]): sea for sea in split_seas(self._groups.get("seas"))}
        self._learn_periods()
        self.gauges = self._groups.get("gauges")
        self.outlines = read_outlines(self._groups.get("shore"), self._groups.get("structures"))

    def _turn_groups(self) -> None:
        frame = self.case.frame
        for name, group in self._groups.items():
            if name in ("gauges", "kinematics", "columns", "structures", "shore"):
                x, y = frame.on_axes(group["x"].values, group["y"].values)
                group["x"], group["y"] = group["x"].copy(data=x), group["y"].copy(data=y)

    def _learn_periods(self) -> None:
        """The case does not state those of spectra from files, or of records."""
        trains = list(self.case.trains)
        for index, sea in self.seas.items():
            if trains[index].period is None:
                trains[index] = replace(trains[index], period=median_period(sea))
        self.case = replace(self.case, trains=tuple(trains))

    def close(self) -> None:
        for dataset in (self.surface, *self._groups.values()):
            dataset.close()

    def depth_at(self, time: float) -> xr.DataArray:
        """Under still water at the nearest snapshot, with what the bed has been lifted by."""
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
            uplift = self.uplift.isel(time=slice(first, max(first, last) + 1))
            low = high = uplift[0].values
            for block in time_blocks(uplift):
                values = uplift.isel(time=block).values
                low, high = np.minimum(low, values.min(0)), np.maximum(high, values.max(0))
            self._depth_ranges[start, end] = self.depth - high, self.depth - low
        return self._depth_ranges[start, end]

    def holds(self, part: str) -> bool:
        """A group, or a field that not every result has."""
        return part in self._groups or part in self.surface.data_vars

    def group(self, name: str, key: str) -> xr.Dataset:
        """A group that the case's `output.<key>` asks for."""
        if not self.holds(name):
            raise UnsuitableError(f"the result has no group '{name}': ask for output.{key}")
        return self._groups[name].copy()

    def statistics(self) -> xr.Dataset:
        maps = self.group("statistics", "statistics")
        if np.isnan(maps.attrs["start"]):
            raise UnsuitableError("the run ended before output.statistics.start")
        return maps

    def along_grid(self, flow: xr.Dataset) -> xr.Dataset:
        """Loads a few points or columns, and turns their vectors."""
        flow = flow.compute()
        for u, v in (("u", "v"), ("dudt", "dvdt"), ("ax", "ay")):
            along, across = self.case.frame.turned(flow[u].values, flow[v].values)
            flow[u], flow[v] = flow[u].copy(data=along), flow[v].copy(data=across)
        return flow

    @property
    def wkt(self) -> str | None:
        """The map's coordinate system."""
        if "crs" not in self.surface:
            return None
        # h5netcdf leaves the bytes of a text that is not marked as UTF-8 undecoded.
        text = str(self.surface["crs"].attrs["crs_wkt"])
        return text.encode(errors="surrogateescape").decode(errors="replace")

    @property
    def is_closed(self) -> bool:
        """Whether no zone or wall takes energy and water away."""
        return not self.zones and not self.case.has_absorbing_walls

    @cached_property
    def _nearest_wet(self) -> tuple[np.ndarray, ...] | None:
        dry = self.depth.transpose("y", "x").isnull().values
        if not dry.any():
            return None
        indices = ndimage.distance_transform_edt(dry, return_distances=False, return_indices=True)
        return tuple(np.asarray(indices))

    def carried_ashore(self, field: xr.DataArray) -> xr.DataArray:
        """A map whose dry nodes take the nearest wet one's value, so that it reaches the walls."""
        field = field.transpose("y", "x")
        if self._nearest_wet is None:
            return field
        return field.copy(data=field.values[self._nearest_wet])

    @property
    def zones(self) -> list[Zone]:
        zones = []
        for side, (axis, end) in SIDES.items():
            boundary = self.case.boundaries[side]
            if boundary.width > 0:
                edge = float(self.surface[axis][end])
                low = edge if end == 0 else edge - boundary.width
                zones.append(Zone(boundary.type, axis, low, low + boundary.width))
        return zones

    def outside_zones(self, axis: str) -> xr.DataArray:
        position = self.surface[axis]
        outside = xr.ones_like(position, dtype=bool)
        for zone in self.zones:
            if zone.axis == axis:
                outside &= (position < zone.low) | (position > zone.high)
        return outside

    def is_periodic(self, axis: str) -> bool:
        sides = (side for side, (across, _) in SIDES.items() if across == axis)
        return any(self.case.boundaries[side].type == "periodic" for side in sides)

    def nominal_period(self, train: Train) -> float | None:
        """The train's period, by linear theory if the case gives its length instead."""
        if train.period or not train.length:
            return train.period
        depth = train.depth or float(self.depth.mean())
        current = self.case.current_towards(train.direction)
        period = linear_period(train.length, depth, self.case.gravity, current)
        return period if np.isfinite(period) else None

    @property
    def nominal_periods(self) -> list[float]:
        """The distinct periods of the waves, shortest first."""
        return sorted({p for train in self.case.trains if (p := self.nominal_period(train))})

    @property
    def has_one_period(self) -> bool:
        regular = all(train.is_regular for train in self.case.trains)
        return regular and len(self.nominal_periods) == 1

    def snapshot_index(self, time: float | None) -> int:
        """The snapshot nearest a time; by default the last that holds any numbers."""
        stored = times(self.eta)
        if stored.size == 0:
            raise UnsuitableError("the result holds no snapshots")
        if time is not None:
            return nearest(stored, time, "--time", "s")
        usable = (i for i in reversed(range(stored.size)) if np.isfinite(self.eta[i].values).any())
        return next(usable, 0)

    def line_at(self, across: str, position: float) -> Line:
        if self.is_flume:
            raise InputError(f"--{across} chooses a line in a basin; a flume has only one")
        nodes = self.surface[across].values
        index = nearest(nodes, position, f"--{across}", "m")
        line = Line(other_axis(across), index, float(nodes[index]))
        if line.of(self.depth).isnull().all():
            raise InputError(f"--{across} {position:g} lies wholly on land or in a structure")
        return line

    def telling_line(self, strength: xr.DataArray) -> Line:
        """The line along the waves' travel where `strength` peaks, outside the zones."""
        along = self._travel_axis()
        across = other_axis(along)
        inside = strength.where(self.outside_zones("x") & self.outside_zones("y"))
        highest = inside.where(np.isfinite(inside), 0).max(along)
        peaks = highest.where(self.depth.notnull().any(along), -1).values
        # Where lines differ by next to nothing, the middle one is the natural choice.
        middle = len(peaks) // 2
        index = middle if peaks[middle] >= 0.995 * peaks.max() else int(peaks.argmax())
        return Line(along, index, float(self.surface[across][index]))

    def _travel_axis(self) -> str:
        if self.is_flume:
            return "x"
        if not self.case.trains:
            return max("xy", key=lambda axis: float(np.ptp(self.surface[axis].values)))
        return max("xy", key=lambda axis: round(abs(self.case.trains[0].heading(axis)), 6))

    def describe_line(self, line: Line) -> str:
        """Words to follow the name of what is drawn on the line."""
        return "" if self.is_flume else f" along {line.across} = {line.position:.10g} m"

    def select_gauges(self, names: list[str] | None) -> xr.DataArray:
        if self.gauges is None:
            raise UnsuitableError("the run has no gauges: add them under output.gauges")
        known = self.gauges["gauge"].values.tolist()
        for name in names or []:
            if name not in known:
                raise InputError(f"there is no gauge '{name}'; the gauges are {', '.join(known)}")
        return self.gauges["eta"].sel(gauge=list(dict.fromkeys(names or known)))


def in_water(eta: xr.DataArray, dim: str) -> xr.DataArray:
    """Without the gauges or columns on land or in a structure, which never have a value."""
    if eta.sizes["time"] == 0:
        raise UnsuitableError("the result holds no samples")
    dry = np.ones(eta.sizes[dim], bool)
    for block in time_blocks(eta):
        dry &= np.isnan(read_block(eta, block)).all(axis=0)
        if not dry.any():
            break
    if dry.all():
        raise UnsuitableError(f"the {dim}s hold only NaN, as on land or in a structure")
    if dry.any():
        names = ", ".join(f"'{name}'" for name in eta[dim].values[dry])
        note(f"left out, as on land or in a structure: {dim} {names}")
    return eta.isel({dim: ~dry})


def nearest(values: np.ndarray, wanted: float, option: str, units: str) -> int:
    slack = np.diff(values).min() / 2 if values.size > 1 else 1e-9
    if not values[0] - slack <= wanted <= values[-1] + slack:
        raise InputError(
            f"{option} {wanted:g} is outside the result, which runs from {values[0]:g} to "
            f"{values[-1]:g} {units}"
        )
    return int(np.abs(values - wanted).argmin())
