"""The options of a command, and the choices made where the user left them out."""

from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np
import xarray as xr

from undula._errors import InputError, UnsuitableError
from undula._heights import envelope, wave_heights
from undula._post.mapping.plan import Plan, box_of, check_view, nodes_in, span_in
from undula._post.measurements import Layout
from undula._post.run import OTHER_AXIS, Run, in_water
from undula._post.window import Timed, Window, between, choose_window, fundamental_period
from undula._post.words import dry_for, note
from undula._series import over_points, read_block, time_blocks, times
from undula._spectra import harmonics, resolved_harmonics, spectrum
from undula._tide import without_tide

_DEFAULT_HARMONICS = 3
_SEGMENT_PERIODS = 32
_TIDE = (
    "Heights from snapshots include the tide's change, unlike those of output.statistics and of "
    "gauges. Choose times with little change by --start and --end."
)


@dataclass(frozen=True)
class Options(Layout):
    """The options by their names on the command line. One that was left out is None."""

    time: float | None = None
    start: float | None = None
    end: float | None = None
    x: float | None = None
    y: float | None = None
    mirror: str | None = None
    limits: list[float] | None = None
    extent: list[float] | None = None
    gauge: list[str] | None = None
    period: float | None = None
    harmonics: int | None = None
    measurements: Path | None = None
    map: str | None = None
    reflection: bool | None = None
    split: float | None = None
    records: int | None = None
    at: list[float] | None = None
    cell: float | None = None
    overwrite: bool | None = None

    @property
    def limits_time(self) -> bool:
        return self.start is not None or self.end is not None


@dataclass(frozen=True)
class Line:
    """The grid line that runs `along` one axis, through the node `index` of the other.

    A picture shows its `span`, and has its first panel between any `limits`.
    """

    run: Run
    along: str = "x"
    index: int = 0
    span: tuple[float, float] | None = None
    limits: list[float] | None = None

    @property
    def ends(self) -> tuple[float, float]:
        nodes = self.run.positions(self.along)
        return self.span or (float(nodes[0]), float(nodes[-1]))

    @property
    def position(self) -> float:
        return float(self.run.surface[OTHER_AXIS[self.along]][self.index])

    def of(self, field: xr.DataArray) -> xr.DataArray:
        return field.isel({OTHER_AXIS[self.along]: self.index}, missing_dims="ignore")

    def shown(self, field: xr.DataArray) -> xr.DataArray:
        """A field on the part of the line that a picture shows."""
        return self.of(field).isel({self.along: self.nodes(field[self.along].values)})

    def nodes(self, position: np.ndarray) -> slice:
        """Those of these nodes that it takes to reach both ends."""
        first, last = (
            np.searchsorted(position, self.ends[0], "right"),
            np.searchsorted(position, self.ends[1]),
        )
        return slice(max(int(first) - 1, 0), int(last) + 1)

    def __str__(self) -> str:
        """Words to follow the name of what is drawn on the line."""
        across = OTHER_AXIS[self.along]
        return "" if self.run.is_flume else f" along {across} = {self.position:.10g} m"


class Request:
    """A run and the options. Each choice is made once, so all the pictures of a command agree."""

    def __init__(self, run: Run, options: Options, *, announce: bool = True) -> None:
        self.run, self.options, self._announce = run, options, announce
        self.note_once = cache(note)
        self.cautions: list[str] = []
        check_view(options.limits, options.extent, run.is_flume)
        if options.extent:  # One that misses the domain is refused before any work is done.
            _ = self.line_through() if run.is_flume else self.plan

    def without_limits(self) -> "Request":
        """For the pictures of other quantities than the one that --limits was meant for."""
        other = copy(self)
        other.options = replace(self.options, limits=None)
        vars(other).pop("line", None)
        return other

    @cached_property
    def plan(self) -> Plan:
        """The area of its maps."""
        return Plan(self.run, self.options.mirror, self.options.extent)

    def line_through(self, along: str = "x", index: int = 0) -> Line:
        """A grid line, by default a flume's, with any --extent and --limits."""
        line, extent = Line(self.run, along, index, None, self.options.limits), self.options.extent
        return (
            replace(line, span=span_in(self.run, extent, along, line.position)) if extent else line
        )

    def within(self, data: Timed) -> Timed:
        """The samples of a variable or a group from --start to --end."""
        return between(data, self.options.start, self.options.end)

    @cached_property
    def gauges(self) -> xr.DataArray:
        """The elevation at the gauges asked for."""
        return self.run.select_gauges(self.options.gauge)

    @cached_property
    def wet_gauges(self) -> list[str]:
        return in_water(self.gauges, "gauge")

    @cached_property
    def surface_window(self) -> Window:
        window = self._window(self.run.eta, "output.surface.every")
        if self.run.tide is not None and _TIDE not in self.cautions:
            self.cautions.append(_TIDE)
            note(f"warning: {_TIDE}")
        return window

    @cached_property
    def gauge_window(self) -> Window:
        """The gauges' waves, without the change that any tide makes."""
        window, tide = self._window(self.gauges, "output.gauges.every"), self.run.tide
        return window if tide is None else replace(window, series=without_tide(window.series, tide))

    @cached_property
    def runup_window(self) -> Window:
        return self._window(self.runup_levels)

    @cached_property
    def runup_levels(self) -> xr.DataArray:
        """The heights of the water's edge above the still water of the moment."""
        level, tide = self.run.group("runup")["level"], self.run.tide
        if tide is None:
            return level
        rise = level["time"].copy(data=np.interp(times(level), times(tide), tide.values))
        return (level - rise).assign_attrs(level.attrs).rename(level.name)

    @cached_property
    def discharge_window(self) -> Window:
        return self._window(self.run.group("discharge")["volume"])

    @cached_property
    def loads_window(self) -> Window:
        return self._window(self.run.group("loads")["fx"])

    @cached_property
    def wet_shares(self) -> xr.DataArray:
        """The share of the times analysed for which each gauge has a value."""
        eta = self.gauge_window.series
        if self.run.status == "failed":  # NaN in its last state is no sign of dry ground.
            eta = eta.isel(time=slice(-1))
        counts = sum(np.isfinite(read_block(eta, block)).sum(axis=0) for block in time_blocks(eta))
        return over_points(eta, np.asarray(counts) / eta.sizes["time"], "share under water", "1")

    @cached_property
    def submerged_gauges(self) -> list[str]:
        """The gauges that never fall dry in the times analysed. A note tells of those that do."""
        shares = {name: float(self.wet_shares.sel(gauge=name)) for name in self.wet_gauges}
        for name, share in shares.items():
            if share < 1:
                note(f"gauge '{name}' {dry_for(share)}, so it has no heights, periods or spectrum")
        return [name for name, share in shares.items() if share == 1]

    def _window(self, series: xr.DataArray, key: str = "") -> Window:
        window = choose_window(self.run, self.within(series), self.options.start is None, key)
        caution = f"Series and snapshots are analysed over {window}: {window.reason}."
        if not window.settled and caution not in self.cautions:
            self.cautions.append(caution)
            note(f"warning: analysing {window} ({window.reason})")
        elif window.settled and self._announce:
            self.note_once(f"analysing {window} ({window.reason})")
        return window

    @cached_property
    def envelope(self) -> list[xr.DataArray]:
        """Maps of the lowest trough and highest crest, or none if the snapshots cannot tell."""
        try:
            return envelope(self.surface_window.series)
        except UnsuitableError:
            return []

    @cached_property
    def heights(self) -> xr.Dataset:
        """Maps of `undula.wave_heights`, over the window."""
        return wave_heights(self.surface_window.series)

    def snapshot(self, name: str = "eta") -> xr.DataArray:
        """A field at the root of the result: at --time, or else as it last was up to --end."""
        run, time = self.run, self.options.time
        if name == "uplift" and run.uplift is None:
            raise UnsuitableError("the case has no bathymetry.uplift")
        if "time" not in run.surface[name].dims:
            return run.surface[name].load()
        if time is None and self.options.end is not None:
            time = float(between(run.eta, None, self.options.end)["time"][-1])
        return run.surface[name][self._snapshot_index(time)].load()

    def _snapshot_index(self, time: float | None) -> int:
        """The snapshot nearest a time; by default the last that holds any numbers."""
        eta = self.run.eta
        if len(eta) == 0:
            raise UnsuitableError("the result holds no snapshots")
        if time is not None:
            return nearest(times(eta), time, "--time", "s")
        return next((i for i in reversed(range(len(eta))) if np.isfinite(eta[i].values).any()), 0)

    def line_asked_for(self, grid: xr.Dataset) -> tuple[str, int] | None:
        """The axis along the line that --x or --y chooses on a grid, and the line's index."""
        across = "x" if self.options.y is None else "y"
        if (position := getattr(self.options, across)) is None:
            return None
        if self.run.is_flume:
            raise InputError(f"--{across} chooses a line in a basin; a flume has only one")
        return OTHER_AXIS[across], nearest(grid[across].values, position, f"--{across}", "m")

    @cached_property
    def line(self) -> Line:
        """The line asked for, or else that on which the waves are highest."""
        if asked := self.line_asked_for(self.run.surface):
            line, across = self.line_through(*asked), OTHER_AXIS[asked[0]]
            if line.of(self.run.depth).isnull().all():
                position = getattr(self.options, across)
                raise InputError(f"--{across} {position:g} lies wholly on land or in a structure")
            return line
        if self.envelope:
            height = self.envelope[1] - self.envelope[0]
        else:
            height = abs(self.run.eta[self._snapshot_index(None)])
        is_sea = self.run.depth > 0
        if (extent := self.options.extent) and not self.run.is_flume:
            inside = nodes_in(self.run, box_of(extent), self.run.surface)
            is_sea = is_sea & inside if (is_sea & inside).any() else is_sea.copy(data=inside)
        return self.line_through(*_highest_line(self.run, height, is_sea))

    def harmonics(self, series: xr.DataArray, interval: float) -> xr.Dataset:
        """The harmonics asked for; by default three, or as many as the sampling resolves."""
        period, source = fundamental_period(self.run, series, self.options.period)
        resolved = max(1, resolved_harmonics(period, interval))
        count = self.options.harmonics or min(_DEFAULT_HARMONICS, resolved)
        return harmonics(series, period, count=count).assign_attrs(period_source=source)

    def spectra(self, series: xr.DataArray) -> xr.DataArray:
        """Variance densities, averaged over segments if the record has resolution to spare."""
        segment = _SEGMENT_PERIODS * max(self.run.nominal_periods, default=0)
        duration = float(series["time"][-1] - series["time"][0])
        # Without its last sample, a window of whole periods has each harmonic on a frequency.
        series = series.isel(time=slice(-1))
        return spectrum(series, segment=segment if 0 < 2 * segment < duration else None)


def _highest_line(run: Run, height: xr.DataArray, is_sea: xr.DataArray) -> tuple[str, int]:
    """The line along the waves' travel on which `height` peaks, at sea and outside the zones."""
    along = max(run.axes, key=lambda axis: float(np.ptp(run.surface[axis].values)))
    if run.case.trains:
        along = max(run.axes, key=lambda axis: round(abs(run.case.trains[0].heading(axis)), 6))
    highest = height.where(run.outside_zones() & is_sea & np.isfinite(height), 0).max(along)
    peaks = highest.where(is_sea.any(along), -1).values
    # Where lines differ by next to nothing, the middle one is the natural choice.
    middle = len(peaks) // 2
    return along, middle if peaks[middle] >= 0.995 * peaks.max() else int(peaks.argmax())


def nearest(values: np.ndarray, wanted: float, option: str, units: str) -> int:
    """The index of the value nearest to that of an option, which must lie among them."""
    slack = np.diff(values).min() / 2 if values.size > 1 else 1e-9
    if not values[0] - slack <= wanted <= values[-1] + slack:
        raise InputError(
            f"{option} {wanted:g} is outside the result, which runs from {values[0]:g} to "
            f"{values[-1]:g} {units}"
        )
    return int(np.abs(values - wanted).argmin())
