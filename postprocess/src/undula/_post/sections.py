"""Panels that run along a line: the surface, the bed and the zones."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path
from matplotlib.transforms import ScaledTranslation

from undula._post.mapping.ground import wet_share
from undula._post.mapping.mounds import mounds
from undula._post.request import Line
from undula._post.style import (
    EARTH,
    GREY,
    SAND,
    SEA,
    STONE,
    STRUCTURE,
    WATER,
    WET_SAND,
    Page,
    finite,
    widened,
    write_in_corner,
)


def curve_along(line: Line, field: xr.DataArray) -> tuple[np.ndarray, np.ndarray]:
    """Positions and values on the line. A periodic one ends with its first value again."""
    position = line.run.positions(line.along)
    shown = line.nodes(position)
    return position[shown], np.resize(finite(line.of(field).values), position.size)[shown]


def draw_along(axes: Axes, line: Line, field: xr.DataArray, **style: Any) -> Artist:
    return axes.plot(*curve_along(line, field), **style)[0]


def _water_on(bed: np.ndarray, eta: np.ndarray) -> np.ndarray:
    """The surface, carried on to the first dry node, where it meets the bed or runs into it."""
    return np.where(np.isnan(eta), np.minimum(bed, widened(eta)), eta)


class SurfaceSection:
    """The surface along a line, between elevations `low` and `high`, with the water beneath it."""

    def __init__(self, axes: Axes, line: Line, low: float, high: float) -> None:
        margin = 0.14 * (high - low) or 1e-3
        self._line, (self._floor, ceiling) = line, line.limits or (low - margin, high + margin)
        self._water = Polygon([(0, 0)], color=WATER, linewidth=0, zorder=1)
        axes.add_artist(self._water)
        (self.curve,) = axes.plot([], [], color=SEA)
        self.moving: tuple[Artist, ...] = (self._water, self.curve)
        self._ground = Polygon([(0, 0)], facecolor=SAND, edgecolor=EARTH, linewidth=0.8, zorder=2.1)
        if line.run.has_land:
            self.moving += (axes.add_artist(self._ground),)
        axes.set(ylim=(self._floor, ceiling), ylabel="elevation (m)")
        axes.axhline(0, color=GREY, linewidth=0.5, zorder=1.5)
        _span_line(axes, line)
        _mark_mounds(axes, line)
        self.key = _mark_swash(axes, line)

    def show(self, eta: xr.DataArray) -> None:
        position, values = curve_along(self._line, eta)
        if self._line.run.has_land:
            _, bed = curve_along(self._line, -self._line.run.depth_at(float(eta["time"])))
            values, under = _water_on(bed, values), 2 * np.nanmin(bed, initial=self._floor)
            self._ground.set_xy(_closed_at(under, position, np.fmax(bed, under)))
        self.curve.set_data(position, values)
        wet = np.nan_to_num(values, nan=self._floor)
        self._water.set_xy(_closed_at(self._floor, position, wet))


class BedSection:
    """The bed along a line. One that moves is drawn over its dashed place without the uplift."""

    def __init__(self, axes: Axes, line: Line, deepest: xr.DataArray) -> None:
        self._line = line
        position, unlifted = curve_along(line, -line.run.depth.fillna(0))
        self._floor = 1.2 * min(unlifted.min(), -float(line.shown(deepest).fillna(0).max())) or -1.0
        self._water = axes.fill_between(position, 0, color=WATER, linewidth=0)
        self._sand = axes.fill_between(position, 0, color=SAND, linewidth=0)
        (self._curve,) = axes.plot([], [], color=EARTH, linewidth=1.1)
        self.draw(line.run.depth)
        self.moving: tuple[Artist, ...] = ()
        if line.run.uplift is not None or line.run.has_land:
            self.moving = (self._water, self._sand, self._curve)
        if line.run.uplift is not None:
            axes.plot(position, unlifted, color=EARTH, linewidth=0.7, dashes=(4, 2))
        axes.set(ylim=(self._floor, self._ceiling()), ylabel="bed (m)", xlabel=f"{line.along} (m)")
        axes.locator_params(axis="y", nbins=3)
        axes.grid(False)
        _span_line(axes, line)
        _mark_mounds(axes, line)
        _mark_swash(axes, line)

    def _ceiling(self) -> float:
        """The top of the panel: still water, or above any land, of which hills are cut off."""
        if not self._line.run.has_land:
            return 0
        land = -float(self._line.shown(self._line.run.depth_range(None, None)[0]).fillna(0).min())
        return min(max(land, 0), -self._floor) - 0.15 * self._floor

    def show(self, eta: xr.DataArray) -> None:
        """Move the bed to where it lies under a snapshot, and flood a shore as far as that does."""
        self.draw(self._line.run.depth_at(float(eta["time"])), eta)

    def draw(self, depth: xr.DataArray, eta: xr.DataArray | None = None) -> None:
        position, bed = curve_along(self._line, -depth.fillna(0))
        self._curve.set_data(position, bed)
        self._sand.set_verts([_closed_at(self._floor, position, bed)])
        # The sand hides the water that lies under it.
        level = np.zeros_like(bed)
        if eta is not None and self._line.run.has_land:
            level = np.nan_to_num(_water_on(bed, curve_along(self._line, eta)[1]), nan=self._floor)
        self._water.set_verts([_closed_at(self._floor, position, level)])


def draw_bed(axes: Axes, line: Line, time: float = 0) -> None:
    """Draw the bed at the snapshot nearest a time. A bed that moves says which time that is."""
    run = line.run
    depth = run.depth_at(time)
    BedSection(axes, line, depth).draw(depth)
    if run.uplift is not None:
        label = "without the uplift"
        if run.eta.sizes["time"]:
            shown = float(run.eta["time"].sel(time=time, method="nearest"))
            label = f"at t = {shown:.6g} s; dashed, {label}"
        write_in_corner(axes, 0.008, 0.03, label, size=8)


def page_over_bed(
    line: Line, caption: str, labels: list[str], heights: Sequence[float], time: float, **size: Any
) -> Page:
    """A page of empty panels with these y labels, over a last panel with the bed at `time`."""
    page = Page(line.run, caption, heights, **size)
    for axes, label in zip(page.panels[:-1], labels, strict=True):
        axes.set_ylabel(label)
        _span_line(axes, line)
        _shade_shore(axes, line, is_named=axes is page.panels[0])
    if line.limits:
        page.panels[0].set_ylim(*line.limits)
    draw_bed(page.panels[-1], line, time)
    return page


def _closed_at(edge: float, position: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The outline of the area between a curve and a level."""
    corners = [(position[-1], edge), (position[0], edge)]
    return np.vstack([np.column_stack([position, values]), corners])


def _span_line(axes: Axes, line: Line) -> None:
    """Fit the axes to the line, and shade the zones that it crosses."""
    axes.set_xlim(*line.ends)
    for zone in (zone for zone in line.run.zones if zone.axis == line.along):
        axes.axvspan(zone.low, zone.high, color=GREY, alpha=0.1, linewidth=0, zorder=1.2)
    position, depth = curve_along(line, line.run.depth)
    for low, high in _stretches(position, np.isnan(depth)):
        colour = STRUCTURE if _is_built(line, (low + high) / 2) else SAND
        axes.axvspan(low, high, color=colour, linewidth=0, zorder=2.3)


def _stretches(position: np.ndarray, marked: np.ndarray) -> np.ndarray:
    """Both ends of each run of marked nodes, which lie halfway to the next ones."""
    faces = np.concatenate([position[:1], (position[1:] + position[:-1]) / 2, position[-1:]])
    return np.asarray(faces[np.flatnonzero(np.diff(marked, prepend=0, append=0))].reshape(-1, 2))


def _is_built(line: Line, place: float) -> bool:
    """Whether a structure stands at a place on the line, and not land behind a wall."""
    if line.run.is_flume:
        ends = (keys["x"] for keys in line.run.case.keys.get("structures", []) if "x" in keys)
        return any(float(low) <= place <= float(high) for low, high in ends)
    point = (place, line.position) if line.along == "x" else (line.position, place)
    return any(Path(ring).contains_point(point) for ring in line.run.outlines.solids)


def _shore_along(line: Line) -> tuple[np.ndarray, ...]:
    """The positions, and whether each is in the swash zone and whether it stayed dry."""
    position, depth = curve_along(line, line.run.depth)
    if (wet := wet_share(line.run)) is None:
        return position, np.zeros(position.size, bool), depth <= 0
    share = curve_along(line, wet)[1]
    return position, (share > 0) & (share < 1), share == 0


def _shade_shore(axes: Axes, line: Line, is_named: bool) -> None:
    """Show why the curves of a panel end where they do."""
    if not line.run.has_land:
        return
    position, *parts = _shore_along(line)
    names = ("swash", "dry" if any(mounds(line.run)) else "land")
    for marked, colour, name in zip(parts, (WET_SAND, SAND), names, strict=True):
        for low, high in _stretches(position, marked):
            axes.axvspan(low, high, color=colour, alpha=0.45, linewidth=0, zorder=1.2)
            if is_named:
                _name_stretch(axes, line, name, low, high)


def _mark_swash(axes: Axes, line: Line) -> list[tuple[Artist, str]]:
    """Darken the ground that swash wets, unless the bed moves. Returns its key."""
    if line.run.uplift is not None or not line.run.has_land:
        return []
    position, bed = curve_along(line, -line.run.depth)
    if not (is_swash := _shore_along(line)[1]).any():
        return []
    under = axes.transData + ScaledTranslation(0, -0.03, axes.figure.dpi_scale_trans)
    band = Line2D(position, np.where(is_swash, bed, np.nan), lw=3.5, color=WET_SAND, zorder=2.15)
    band.set_transform(under)
    return [(axes.add_artist(band), "swash zone")]


def _mark_mounds(axes: Axes, line: Line) -> None:
    """The stones of a flume's mounds, which are otherwise a part of the bed."""
    position, bed = curve_along(line, -line.run.depth)
    for mound in mounds(line.run) if line.run.is_flume and line.run.uplift is None else ():
        (left, right), top = mound.crest[:, 0], mound.freeboard
        face = top - np.abs(position - position.clip(left, right)) / max(mound.slope, 1e-9)
        if (is_mound := np.abs(bed - face) < 0.02 * np.nanmax(np.abs(bed), initial=0)).any():
            foot = np.nanmin(bed[scipy.ndimage.binary_dilation(is_mound)])
            outline = _closed_at(foot, position[is_mound], bed[is_mound])
            axes.add_artist(Polygon(outline, facecolor=STONE, linewidth=0, zorder=2.2))


def name_zones(axes: Axes, line: Line) -> None:
    for zone in (zone for zone in line.run.zones if zone.axis == line.along):
        _name_stretch(axes, line, zone.type, zone.low, zone.high)


def _name_stretch(axes: Axes, line: Line, name: str, low: float, high: float) -> None:
    """Write at the top of what shows of it: upright if that is narrow, and not on a sliver."""
    low, high = np.clip([low, high], *line.ends)
    inches = (high - low) / np.ptp(line.ends) * axes.bbox.width / axes.figure.dpi
    if inches > 0.14:
        style: dict[str, Any] = {"ha": "center", "va": "top", "size": 9, "color": GREY}
        top, style["rotation"] = ((low + high) / 2, 1), 90 * (inches < 0.075 * len(name))
        axes.annotate(name, top, (0, -4), ("data", "axes fraction"), "offset points", **style)
