"""Fields seen from above, with the bed, land, structures, zones and gauges marked."""

from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.contour import ContourSet
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from undula._errors import InputError, UnsuitableError
from undula._post.case import SIDES
from undula._post.run import Line, Run, Zone
from undula._post.sections import finite
from undula._post.style import FAINT, HALO, INK, WIDTH, Page, legend_above, shorten

_MOST_ELONGATED = 8.0
"""A longer domain would be a thread at true aspect, so its short side is stretched."""

_TALLEST = 6.4
_COLOUR_BAR_ROOM = 1.3
_MOST_NAMED_GAUGES = 12
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "path_effects": HALO}


@dataclass(frozen=True)
class ColourScale:
    label: str
    colours: str
    low: float
    high: float


class Plan:
    """The area drawn: the domain, closed along periodic axes and perhaps mirrored in a wall."""

    def __init__(self, run: Run, mirror: str | None) -> None:
        if run.is_flume:
            raise UnsuitableError("a flume has no map")
        if mirror and (kind := run.case.boundaries[mirror].type) != "wall":
            raise InputError(f"--mirror needs a wall, but the {mirror} side is of type {kind}")
        self.run, self.mirror = run, mirror
        self._nodes: dict[str, np.ndarray] = {}
        self.position: dict[str, np.ndarray] = {}
        for axis in "xy":
            self._lay_out(axis)
        length, breadth = (float(np.ptp(self.position[axis])) for axis in "xy")
        aspect = float(np.clip(length / breadth, 1 / _MOST_ELONGATED, _MOST_ELONGATED))
        self.stretch = length / breadth / aspect
        self.width = min(WIDTH, _TALLEST * aspect)
        self.height = self.width / aspect

    def _lay_out(self, axis: str) -> None:
        position = self.run.surface[axis].values
        nodes, shift = np.arange(position.size), 0
        if self.run.is_periodic(axis):
            nodes = np.append(nodes, 0)
        elif self.mirror and SIDES[self.mirror] == (axis, -1):
            nodes = np.concatenate([nodes, nodes[-2::-1]])
        elif self.mirror and SIDES[self.mirror] == (axis, 0):
            nodes, shift = np.concatenate([nodes[:0:-1], nodes]), position.size - 1
        self._nodes[axis] = nodes
        spacing = position[1] - position[0]
        self.position[axis] = position[0] + spacing * (np.arange(nodes.size) - shift)

    def spread(self, field: xr.DataArray) -> np.ndarray:
        return finite(field.transpose("y", "x").values[np.ix_(self._nodes["y"], self._nodes["x"])])

    def zones(self) -> list[Zone]:
        """With their mirror images."""
        zones = self.run.zones
        if self.mirror is None:
            return zones
        axis, end = SIDES[self.mirror]
        twice = 2 * float(self.run.surface[axis][end])
        images = [
            Zone(z.type, axis, twice - z.high, twice - z.low) for z in zones if z.axis == axis
        ]
        return zones + images

    def images(self) -> list[Affine2D]:
        """What takes the domain to its place, and to that of its mirror image."""
        if self.mirror is None:
            return [Affine2D()]
        axis, end = SIDES[self.mirror]
        twice = 2 * float(self.run.surface[axis][end])
        if axis == "x":
            return [Affine2D(), Affine2D().scale(-1, 1).translate(twice, 0)]
        return [Affine2D(), Affine2D().scale(1, -1).translate(0, twice)]

    def extent(self, axis: str) -> tuple[float, float]:
        """The start and length of the domain itself."""
        nodes = self.run.surface[axis].values
        last = self.position[axis][-1] if self.run.is_periodic(axis) else nodes[-1]
        return float(nodes[0]), float(last - nodes[0])

    def remarks(self) -> str:
        """What a caption must admit to."""
        remarks = f"; mirrored in the {self.mirror} wall" if self.mirror else ""
        if abs(self.stretch - 1) > 1e-9:
            axis, factor = ("y", self.stretch) if self.stretch > 1 else ("x", 1 / self.stretch)
            remarks += f"; {axis} stretched {factor:.3g} times"
        if rotation := self.run.case.frame.rotation:
            remarks += f"; axes turned {rotation:.4g}° from the map's"
        return remarks


class Map:
    """A page whose first panel is a map; `below` gives the heights of any others."""

    def __init__(self, plan: Plan, scale: ColourScale, below: tuple[float, ...] = ()) -> None:
        self._plan = plan
        self.page = Page(plan.run, (plan.height, *below), plan.width, _COLOUR_BAR_ROOM)
        self._axes = self.page.panels[0]
        self._key: list[tuple[Artist, str]] = []
        self._draw_field(scale)
        self.moving: tuple[Artist, ...] = (self._image,)
        self._draw_contours()
        self._draw_outlines()
        for zone in plan.zones():
            self._draw_zone(zone)
        self._draw_gauges()
        if self._key:
            legend_above(self._axes, self._key)

    def show(self, field: xr.DataArray) -> None:
        self._image.set_data(self._plan.spread(self._plan.run.carried_ashore(field)))

    def mark_line(self, line: Line) -> None:
        """Arrowheads at its ends, which hide less than a rule would."""
        for end, marker in ((0, ">"), (1, "<")):
            self._axes.plot(
                [end],
                [line.position],
                marker=marker,
                markersize=6,
                color=INK,
                clip_on=False,
                transform=self._axes.get_yaxis_transform(),
            )

    def _draw_field(self, scale: ColourScale) -> None:
        x, y = self._plan.position["x"], self._plan.position["y"]
        dx, dy = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
        self._image = self._axes.imshow(
            np.zeros((y.size, x.size)),
            cmap=mpl.colormaps[scale.colours].with_extremes(bad=FAINT),
            vmin=scale.low,
            vmax=scale.high if scale.high > scale.low else scale.low + 1e-3,
            origin="lower",
            extent=(x[0] - dx, x[-1] + dx, y[0] - dy, y[-1] + dy),
            aspect="auto",
            interpolation="bilinear",
            interpolation_stage="data",
        )
        self._axes.set(xlim=(x[0], x[-1]), ylim=(y[0], y[-1]), ylabel="y (m)")
        self._axes.grid(False)
        self._axes.ticklabel_format(useOffset=False, style="plain")
        if max(abs(x[0]), abs(x[-1])) >= 1e5:
            self._axes.locator_params(axis="x", nbins=max(2, int(self._plan.width)))
        self._axes.spines[:].set_visible(True)
        self.page.panels[-1].set_xlabel("x (m)")
        box = self._axes.get_position().transformed(self.page.figure.transFigure)
        _, bottom, _, height = np.array(box.bounds) / self.page.figure.dpi
        bar = self.page.add_axes(box.x1 / self.page.figure.dpi + 0.18, bottom, 0.14, height)
        self.page.figure.colorbar(self._image, cax=bar, label=scale.label)
        # The power of ten of a small scale would reach leftwards, into the time above the map.
        bar.yaxis.set_offset_position("left")

    def _draw_outlines(self) -> None:
        (x, width), (y, height) = map(self._plan.extent, "xy")
        for image in self._plan.images():
            placing = image + self._axes.transData
            # Outlines run on beyond the sides, where they would cover the mirror image.
            domain = Rectangle((x, y), width, height, transform=placing)
            key = self._plan.run.outlines.draw(self._axes, placing, domain)
        self._key += key

    def _draw_contours(self) -> None:
        depth = self._plan.spread(self._plan.run.depth)
        low, high = np.nanmin(depth), np.nanmax(depth)
        if not high - low > 1e-6 * high:
            return
        # A level that equals a flat part of the bed would trace rounding errors.
        slack = 1e-3 * (high - low)
        ticks = MaxNLocator(7, steps=[1, 2, 5, 10]).tick_values(low, high)
        levels = [level for level in ticks if low + slack < level < high - slack]
        x, y = self._plan.position["x"], self._plan.position["y"]
        contours = self._axes.contour(x, y, depth, levels, colors=INK, linewidths=0.6, alpha=0.55)
        self._label_contours(contours)
        label = "depth (m)" if self._plan.run.uplift is None else "depth without uplift (m)"
        self._key.append((Line2D([], [], color=INK, linewidth=0.6), label))

    def _label_contours(self, contours: ContourSet) -> None:
        """Matplotlib's own labels seek straight stretches, which are often on the map's edge."""
        inches = np.array([self._plan.width, self._plan.height])
        placed: list[np.ndarray] = []
        for level, path in zip(contours.levels, contours.get_paths(), strict=True):
            points = np.asarray(path.vertices)
            share = self._axes.transLimits.transform(points)
            # Aim below the middle, where gauges and the names of zones are seldom.
            cost = np.abs(share[:, 1] - 0.25)
            cost[(np.minimum(share, 1 - share) * inches < (0.2, 0.1)).any(axis=1)] = np.inf
            for other in placed:
                cost[(np.abs(share - other) * inches < (0.4, 0.25)).all(axis=1)] = np.inf
            if np.isfinite(cost).any():
                placed.append(share[cost.argmin()])
                x, y = points[cost.argmin()]
                self._axes.text(x, y, f"{level:g}", size=7.5, **_CENTRED)

    def _draw_zone(self, zone: Zone) -> None:
        box = {axis: (float(p[0]), float(p[-1])) for axis, p in self._plan.position.items()}
        (x0, x1), (y0, y1) = (box | {zone.axis: (zone.low, zone.high)}).values()
        at_low_end = np.isclose(zone.low, box[zone.axis][0], rtol=0, atol=1e-6)
        rule = self._axes.axvline if zone.axis == "x" else self._axes.axhline
        rule(zone.high if at_low_end else zone.low, color=INK, linewidth=0.7, dashes=(5, 3))
        upright = zone.axis == "x" and (x1 - x0) / np.ptp(box["x"]) * self._plan.width < 0.8
        self._axes.text(
            (x0 + x1) / 2, (y0 + y1) / 2, zone.type, rotation=90 * upright, size=9, **_CENTRED
        )

    def _draw_gauges(self) -> None:
        gauges = self._plan.run.gauges
        if gauges is None:
            return
        x, y = gauges["x"].values, gauges["y"].values
        (dots,) = self._axes.plot(
            x, y, "o", markersize=5, color=INK, markeredgecolor="white", clip_on=False, zorder=4
        )
        self._key.append((dots, "gauge"))
        if x.size <= _MOST_NAMED_GAUGES:
            for name, *point in zip(gauges["gauge"].values, x, y, strict=True):
                self._name_gauge(str(name), *point)

    def _name_gauge(self, name: str, x: float, y: float) -> None:
        across, up = self._axes.transLimits.transform((x, y))
        leftwards, downwards = across > 0.85, up > 0.8
        self._axes.annotate(
            shorten(name, 20),
            (x, y),
            (-4 if leftwards else 4, -4 if downwards else 4),
            textcoords="offset points",
            ha="right" if leftwards else "left",
            va="top" if downwards else "bottom",
            size=9,
            path_effects=HALO,
            annotation_clip=False,
        )
