"""Fields seen from above, with the bed, land, structures, zones and gauges marked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.contour import ContourSet
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from undula._errors import InputError, UnsuitableError
from undula._grading import even_nodes, evened
from undula._post.case import SIDES
from undula._post.outlines import closed_ring
from undula._post.request import Request
from undula._post.run import Run, Zone
from undula._post.style import FAINT, HALO, INK, LEFT, WIDTH, Page, finite, legend_above, widened
from undula._post.walls import WallClass
from undula._post.words import shorten

LAND, SHORELINE, STRUCTURE = "#bdbab2", "#6f6c64", "#3d434a"
MOST_NAMED_GAUGES = 12

_MOST_ELONGATED = 8.0
"""A longer domain would be a thread at true aspect, so its short side is stretched."""

_TALLEST, _COLOUR_BAR_ROOM, _WALL_KEY_ROOM = 6.4, 1.3, 1.4  # inches
_ABOVE_CONTOURS = 2.4  # in Matplotlib's order of drawing
_UNDER_OUTLINES = 2.3
_UNDER_THE_FIELD = -1
_ARROW_PITCH = 0.24  # inches
_MOST_PIXELS = 1500  # along a graded axis, which an image needs evened out
_CENTRED: dict[str, Any] = {"ha": "center", "va": "center", "path_effects": HALO}
_LAND: dict[str, Any] = {"facecolor": LAND, "edgecolor": SHORELINE, "linewidth": 0.7}
_SOLID = {"facecolor": STRUCTURE, "edgecolor": STRUCTURE, "linewidth": 0.7}
_THIN_WALL = {"fill": False, "edgecolor": STRUCTURE, "linewidth": 2.2}
_WALL_BAND = {"fill": False, "capstyle": "butt", "zorder": _UNDER_OUTLINES}


class ColourScale(NamedTuple):
    label: str
    colours: str
    low: float
    high: float


def about_zero(label: str, low: float, high: float) -> ColourScale:
    """A diverging scale that is white at zero, and reaches both `low` and `high`."""
    reach = max(-low, high) or 1e-3
    return ColourScale(label, "RdBu_r", -reach, reach)


def map_page(request: Request, caption: str, field: xr.DataArray, scale: ColourScale) -> Page:
    view = Map(Plan(request.run, request.options.mirror), scale, caption)
    view.show(field)
    return view.page


class Plan:
    """The area drawn: the domain, closed along periodic axes and perhaps mirrored in a wall."""

    def __init__(self, run: Run, mirror: str | None) -> None:
        if run.is_flume:
            raise UnsuitableError("a flume has no map")
        self.run, self.mirror, self.zones = run, mirror, list(run.zones)
        self.position = {axis: run.positions(axis) for axis in "xy"}
        self._nodes = {a: np.arange(self.position[a].size) % run.depth.sizes[a] for a in "xy"}
        self.placings = [Affine2D()]  # of the domain itself, and of any mirror image
        if mirror:
            self._add_image(mirror)
        length, breadth = (float(np.ptp(self.position[axis])) for axis in "xy")
        aspect = float(np.clip(length / breadth, 1 / _MOST_ELONGATED, _MOST_ELONGATED))
        self._stretch = length / breadth / aspect
        self.width = min(WIDTH, _TALLEST * aspect)
        self.height = self.width / aspect

    def _add_image(self, side: str) -> None:
        if (kind := self.run.case.boundaries[side].type) != "wall":
            raise InputError(f"--mirror needs a wall, but the {side} side is of type {kind}")
        axis, end = SIDES[side]
        own, twice = self.position[axis], 2 * self.position[axis][end]
        image = np.delete(self._nodes[axis], end)
        both = np.concatenate([own, twice - own[image]])
        self._nodes[axis] = np.concatenate([self._nodes[axis], image])[np.argsort(both)]
        self.position[axis] = np.sort(both)
        across = [zone for zone in self.zones if zone.axis == axis]
        self.zones += [Zone(z.type, axis, twice - z.high, twice - z.low) for z in across]
        flip = (-1, 0, 0, 1, twice, 0) if axis == "x" else (1, 0, 0, -1, 0, twice)
        self.placings.append(Affine2D.from_values(*flip))

    def spread(self, field: xr.DataArray) -> np.ndarray:
        """A map's values over the whole area."""
        return finite(field.values[np.ix_(self._nodes["y"], self._nodes["x"])])

    def remarks(self) -> str:
        """Words for the end of a caption, on how the area differs from the true map."""
        remarks = f"; mirrored in the {self.mirror} wall" if self.mirror else ""
        if abs(self._stretch - 1) > 1e-9:
            axis, factor = ("y", self._stretch) if self._stretch > 1 else ("x", 1 / self._stretch)
            remarks += f"; {axis} stretched {factor:.3g} times"
        if rotation := self.run.case.rotation:
            remarks += f"; axes turned {rotation:.4g}° from the map's"
        return remarks


class Map:
    """A page whose first panel is a map; `below` gives the heights of any others, in inches."""

    def __init__(
        self,
        plan: Plan,
        scale: ColourScale,
        caption: str,
        *below: float,
        walls: Sequence[WallClass] = (),
    ) -> None:
        caption, heights = caption + plan.remarks(), (plan.height, *below)
        room = _COLOUR_BAR_ROOM + (_WALL_KEY_ROOM if walls else 0)
        self.page = Page(plan.run, caption, heights, "x (m)", plan.width, room)
        self._plan, self._run, self._axes = plan, plan.run, self.page.panels[0]
        self._key: list[tuple[Artist, str]] = []
        self._draw_field(scale)
        self.moving: tuple[Artist, ...] = (self._image,)
        if plan.run.has_land:
            self._draw_land()
        self._draw_contours()
        self._draw_outlines()
        if walls:
            self._draw_walls(walls)
        for zone in plan.zones:
            self._draw_zone(zone)
        if plan.run.gauges is not None:
            self._draw_gauges(plan.run.gauges)
        if self._key:
            legend_above(self._axes, self._key)

    def show(self, field: xr.DataArray) -> None:
        values = self._plan.spread(self._run.carried_ashore(field))
        values = evened(values, self._plan.position["y"], self._plan.position["x"], _MOST_PIXELS)
        if self._run.has_land:
            # The field fades between a wet node and a dry one. Else it would stop at the wet one.
            self._image.set_alpha(np.isfinite(values).astype(np.float64))
            values = widened(values)
        self._image.set_data(values)

    def colour_the_sea(self, colour: str) -> None:
        """Set the colour that shows off a moving shore, where the field has no value."""
        if self._run.has_land:
            self._axes.set_facecolor(colour)

    def draw_arrows(self, u: xr.DataArray, v: xr.DataArray, top: float) -> None:
        """Draw a vector at evenly spaced nodes. One of length `top` reaches past the next."""
        plan = self._plan
        some = {}
        for axis, inches in (("x", plan.width), ("y", plan.height)):
            nodes = u[axis].values
            share = np.ptp(nodes) / np.ptp(plan.position[axis])
            even = even_nodes(nodes, _MOST_PIXELS)
            stride = max(1, round(even.size * _ARROW_PITCH / (share * inches)))
            places = np.interp(even[stride // 2 :: stride], nodes, np.arange(nodes.size))
            some[axis] = np.unique(np.rint(places).astype(np.intp))
        u, v = u.isel(some), v.isel(some)
        places = np.column_stack([along.ravel() for along in np.meshgrid(u["x"], u["y"])])
        size: dict[str, Any] = {"units": "inches", "scale": top / (1.6 * _ARROW_PITCH)}
        for placing in plan.placings:
            (x, y), signs = placing.transform(places).T, np.diag(placing.get_matrix())
            parts = (sign * part.values.ravel() for sign, part in zip(signs, (u, v), strict=False))
            self._axes.quiver(x, y, *parts, angles="xy", color=INK, width=0.011, zorder=2.2, **size)

    def mark_line(self, y: float) -> None:
        """Mark a line along x by arrowheads at its ends, which hide less than a rule would."""
        edges = self._axes.get_yaxis_transform()
        for end, marker in ((0, ">"), (1, "<")):
            self._axes.plot(end, y, marker, markersize=6, color=INK, clip_on=False, transform=edges)

    def _draw_field(self, scale: ColourScale) -> None:
        x, y = (even_nodes(nodes, _MOST_PIXELS) for nodes in self._plan.position.values())
        dx, dy = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
        self._image = self._axes.imshow(
            np.zeros((y.size, x.size)),
            cmap=mpl.colormaps[scale.colours].with_extremes(
                bad="none" if self._run.has_land else FAINT
            ),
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
        bar = self.page.add_beside(LEFT + self._plan.width + 0.18, 0.14)
        self.page.figure.colorbar(self._image, cax=bar, label=scale.label)
        # The power of ten of a small scale would reach leftwards, into the time above the map.
        bar.yaxis.set_offset_position("left")

    def _draw_outlines(self) -> None:
        outlines = self._run.outlines
        styles = (
            (outlines.shore, _LAND),
            (outlines.solids, _SOLID),
            (outlines.thin_walls, _THIN_WALL),
        )
        for lines, style in (pair for pair in styles if pair[0]):
            self._draw_path(
                _joined(lines, style is not _THIN_WALL), zorder=_ABOVE_CONTOURS, **style
            )
        if outlines.shore or self._run.has_land:
            self._key.append((Patch(**_LAND), "land"))
        if outlines.solids or outlines.thin_walls:
            self._key.append((Line2D([], [], color=STRUCTURE, linewidth=3), "structure"))

    def _draw_walls(self, walls: Sequence[WallClass]) -> None:
        """Bands lie under all that is solid, so they show only where water can meet them."""
        # A white rim sets the dark colours off from deep water.
        every_line = _joined([line for wall in walls for line in wall.lines], False)
        self._draw_path(every_line, edgecolor="white", linewidth=8.5, **_WALL_BAND)
        for wall in walls:
            self._draw_path(
                _joined(wall.lines, False), edgecolor=wall.colour, linewidth=7, **_WALL_BAND
            )
        self.page.figure.legend(
            [Line2D([], [], color=wall.colour, linewidth=3.5) for wall in walls],
            [wall.label for wall in walls],
            title="reflection",
            loc="upper left",
            bbox_to_anchor=(1 + _COLOUR_BAR_ROOM / self._plan.width, 1),
            bbox_transform=self._axes.transAxes,
            borderaxespad=0,
        )

    def _draw_path(self, path: Path, **style: Any) -> None:
        x, y = map(self._run.positions, "xy")
        for placing in (placing + self._axes.transData for placing in self._plan.placings):
            # Outlines run on beyond the sides, where they would cover the mirror image.
            domain = Rectangle((x[0], y[0]), np.ptp(x), np.ptp(y), transform=placing)
            patch = PathPatch(path, transform=placing, joinstyle="round", **style)
            self._axes.add_artist(patch).set_clip_path(domain)

    def _draw_land(self) -> None:
        """Land lies under the field, which covers it where it is flooded."""
        depth = self._plan.spread(self._run.carried_ashore(self._run.depth))
        x, y = self._plan.position.values()
        self._axes.set_facecolor(FAINT)
        if (low := depth.min()) <= 0:
            self._axes.contourf(x, y, depth, [low - 1, 0], colors=LAND, zorder=_UNDER_THE_FIELD)
            self._axes.contour(x, y, depth, [0], colors=SHORELINE, linewidths=1.2)
            self._key.append((Line2D([], [], color=SHORELINE, linewidth=1.2), "shore at rest"))

    def _draw_contours(self) -> None:
        depth = self._plan.spread(self._run.depth)
        low, high = np.nanmin(depth), np.nanmax(depth)
        if not high - low > 1e-6 * high:
            return
        # Land has levels of its own, or a cliff would leave none for the sea.
        levels = [*(_levels(low, 0, 3) if low < 0 else []), *_levels(max(low, 0), high, 7)]
        x, y = self._plan.position.values()
        contours = self._axes.contour(x, y, depth, levels, colors=INK, linewidths=0.6, alpha=0.55)
        self._label_contours(contours)
        label = "depth (m)" if self._run.uplift is None else "depth without uplift (m)"
        self._key.append((Line2D([], [], color=INK, linewidth=0.6), label))

    def _label_contours(self, contours: ContourSet) -> None:
        """Label each level away from the map's edge, where Matplotlib's own labels often land."""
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
        x, y = (box | {zone.axis: (zone.low, zone.high)}).values()
        at_low_end = np.isclose(zone.low, box[zone.axis][0], rtol=0, atol=1e-6)
        rule = self._axes.axvline if zone.axis == "x" else self._axes.axhline
        rule(zone.high if at_low_end else zone.low, color=INK, linewidth=0.7, dashes=(5, 3))
        upright = zone.axis == "x" and np.ptp(x) / np.ptp(box["x"]) * self._plan.width < 0.8
        self._axes.text(
            sum(x) / 2, sum(y) / 2, zone.type, rotation=90 * upright, size=9, **_CENTRED
        )

    def _draw_gauges(self, gauges: xr.Dataset) -> None:
        x, y = gauges["x"].values, gauges["y"].values
        (dots,) = self._axes.plot(x, y, "o", ms=5, color=INK, mec="white", clip_on=False, zorder=4)
        self._key.append((dots, "gauge"))
        names = gauges["gauge"].values.tolist() if x.size <= MOST_NAMED_GAUGES else []
        for name, place in zip(names, zip(x, y, strict=True), strict=False):
            across, up = self._axes.transLimits.transform(place)
            dx, ha = (-4, "right") if across > 0.85 else (4, "left")
            dy, va = (-4, "top") if up > 0.8 else (4, "bottom")
            text = self._axes.annotate(shorten(name, 20), place, (dx, dy), "data", "offset points")
            text.set(ha=ha, va=va, size=9, path_effects=HALO, annotation_clip=False)


def _levels(low: float, high: float, most: int) -> list[float]:
    # A level that equals a flat part of the bed would trace rounding errors.
    slack = 1e-3 * (high - low)
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    return [level for level in ticks if low + slack < level < high - slack]


def _joined(lines: list[np.ndarray], closed: bool) -> Path:
    paths = (Path(closed_ring(line) if closed else line, closed=closed) for line in lines)
    return Path.make_compound_path(*paths)
