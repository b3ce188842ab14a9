"""Panels that run along a line: the surface, the bed and the zones."""

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Polygon

from undula._post.run import Line, Run
from undula._post.style import EARTH, GREY, HALO, SAND, SEA, WATER


def curve_along(run: Run, line: Line, field: xr.DataArray) -> tuple[np.ndarray, np.ndarray]:
    """Positions and values on the line, with the end that a periodic axis leaves out."""
    position = run.surface[line.along].values
    values = finite((line.of(field) if line.across in field.dims else field).values)
    if run.is_periodic(line.along):
        return np.append(position, 2 * position[-1] - position[-2]), np.append(values, values[0])
    return position, values


class SurfaceSection:
    """The surface along a line, with the water beneath it."""

    def __init__(self, axes: Axes, run: Run, line: Line, low: float, high: float) -> None:
        self._run, self._line = run, line
        margin = 0.14 * (high - low) or 1e-3
        self._floor = low - margin
        self._water = Polygon([(0, 0)], color=WATER, linewidth=0, zorder=1)
        axes.add_artist(self._water)
        (self.curve,) = axes.plot([], [], color=SEA)
        self.moving: tuple[Artist, ...] = (self._water, self.curve)
        axes.set(ylim=(self._floor, high + margin), ylabel="elevation (m)")
        axes.axhline(0, color=GREY, linewidth=0.5, zorder=1.5)
        span_line(axes, run, line)

    def show(self, eta: xr.DataArray) -> None:
        position, values = curve_along(self._run, self._line, eta)
        self.curve.set_data(position, values)
        wet = np.nan_to_num(values, nan=self._floor)
        self._water.set_xy(_closed_at(self._floor, position, wet))


def finite(values: np.ndarray) -> np.ndarray:
    """With NaN, which is left undrawn, for the infinities of a failed run."""
    return np.where(np.isfinite(values), values, np.nan).astype(np.float64)


def value_range(*fields: xr.DataArray) -> tuple[float, float]:
    """The least and greatest of the fields' numbers and zero."""
    values = np.concatenate([[0], *(finite(field.values).ravel() for field in fields)])
    return float(np.nanmin(values)), float(np.nanmax(values))


def draw_envelope(axes: Axes, run: Run, line: Line, envelope: tuple[xr.DataArray, ...]) -> Artist:
    for bound in envelope:
        (curve,) = axes.plot(
            *curve_along(run, line, bound), color=GREY, linewidth=0.9, dashes=(4, 2)
        )
    return curve


class BedSection:
    """The bed along a line. One that moves is drawn over its dashed place without the uplift."""

    def __init__(self, axes: Axes, run: Run, line: Line, deepest: xr.DataArray) -> None:
        self._run, self._line = run, line
        position, unlifted = curve_along(run, line, -run.depth.fillna(0))
        self._floor = 1.2 * min(unlifted.min(), -float(line.of(deepest).fillna(0).max())) or -1.0
        self._water, self._sand = (
            axes.fill_between(position, 0, color=colour, linewidth=0) for colour in (WATER, SAND)
        )
        (self._curve,) = axes.plot([], [], color=EARTH, linewidth=1.1)
        self._draw(run.depth)
        self.moving: tuple[Artist, ...] = ()
        if run.uplift is not None:
            self.moving = (self._water, self._sand, self._curve)
            axes.plot(position, unlifted, color=EARTH, linewidth=0.7, dashes=(4, 2))
        axes.set(ylim=(self._floor, 0), ylabel="bed (m)")
        axes.locator_params(axis="y", nbins=3)
        axes.grid(False)
        span_line(axes, run, line)
        axes.set_xlabel(f"{line.along} (m)")

    def show(self, eta: xr.DataArray) -> None:
        """As it lies under that surface."""
        self._draw(self._run.depth_at(float(eta["time"])))

    def _draw(self, depth: xr.DataArray) -> None:
        position, bed = curve_along(self._run, self._line, -depth.fillna(0))
        self._curve.set_data(position, bed)
        for area, edge in ((self._water, 0), (self._sand, self._floor)):
            area.set_verts([_closed_at(edge, position, bed)])


def draw_bed(axes: Axes, run: Run, line: Line, time: float = 0) -> None:
    """Under a picture of many times, so a bed that moves says which it shows."""
    bed = BedSection(axes, run, line, run.depth_at(time))
    if run.uplift is not None:
        label = "without the uplift"
        if run.eta.sizes["time"]:
            eta = run.eta.sel(time=time, method="nearest")
            bed.show(eta)
            label = f"at t = {float(eta['time']):.6g} s; dashed, {label}"
        axes.text(0.008, 0.03, label, size=8, transform=axes.transAxes, path_effects=HALO)


def _closed_at(edge: float, position: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The outline of the area between a curve and a level."""
    corners = [(position[-1], edge), (position[0], edge)]
    return np.vstack([np.column_stack([position, values]), corners])


def span_line(axes: Axes, run: Run, line: Line) -> None:
    """Fit the axes to the line, and shade the zones that it crosses."""
    position, _ = curve_along(run, line, run.depth)
    axes.set_xlim(position[0], position[-1])
    for zone in run.zones:
        if zone.axis == line.along:
            axes.axvspan(zone.low, zone.high, color=GREY, alpha=0.1, linewidth=0, zorder=1.2)


def name_zones(axes: Axes, run: Run, line: Line) -> None:
    for zone in run.zones:
        if zone.axis == line.along:
            axes.annotate(
                zone.type,
                ((zone.low + zone.high) / 2, 1),
                (0, -4),
                xycoords=("data", "axes fraction"),
                textcoords="offset points",
                ha="center",
                va="top",
                size=9,
                color=GREY,
            )
