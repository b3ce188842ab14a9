"""What is drawn over a map's field: the coast, structures, berths, zones, gauges and contours."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib import patheffects
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from undula._post.mapping.labels import Labels
from undula._post.mapping.mounds import Mound, mounds
from undula._post.mapping.plan import Plan, size_of
from undula._post.mapping.scales import levels_between, rungs
from undula._post.mapping.walls import WallClass
from undula._post.outlines import closed_ring
from undula._post.run import Zone
from undula._post.style import BERTH, INK, LAND, SHORELINE, STONE, STRUCTURE
from undula._post.words import shorten
from undula._series import Floats

MOST_NAMED_GAUGES = 12
_MOST_NAMED_BERTHS = 40

# In Matplotlib's order of drawing, where the field is at 0 and contours are at 2.
_ON_THE_LAND, _UNDER_OUTLINES, _OUTLINES, _BERTHS = -0.8, 2.3, 2.4, 3

_LAND: dict[str, Any] = {"facecolor": LAND, "edgecolor": SHORELINE, "linewidth": 0.9}
_SOLID: dict[str, Any] = {"facecolor": STRUCTURE, "edgecolor": STRUCTURE, "linewidth": 0.7}
_THIN_WALL: dict[str, Any] = {"fill": False, "edgecolor": STRUCTURE, "linewidth": 2.2}
_WALL_BAND = {"fill": False, "capstyle": "butt", "zorder": _UNDER_OUTLINES}
_CASING = [patheffects.withStroke(linewidth=3, foreground="white")]
_GLOW = [patheffects.withStroke(linewidth=1.3, foreground=(1, 1, 1, 0.22))]  # on dark water


class Marks:
    """Draws on a map's axes, and gathers the key to what is in view."""

    def __init__(self, plan: Plan, axes: Axes) -> None:
        self._plan, self._run, self._axes = plan, plan.run, axes
        self._labels = Labels(axes)
        self.key: dict[str, Artist] = {}

    def draw(self, walls: Sequence[WallClass]) -> None:
        self._draw_coast()
        self._draw_structures()
        for mound in mounds(self._run):
            self._draw_mound(mound)
        if walls:
            self._draw_walls(walls)
        # Names are placed in the order of their worth, once all that they name is there.
        berths, gauges = self._draw_berths(), self._draw_gauges()
        for name, box in berths[:_MOST_NAMED_BERTHS]:
            self._labels.beside(shorten(name, 24), box, False, size=9, weight="bold", color=BERTH)
        for name, box in gauges if len(gauges) <= MOST_NAMED_GAUGES else []:
            self._labels.beside(shorten(name, 20), box, True, size=9)
        for zone in self._plan.zones:
            self._draw_zone(zone)
        self._draw_contours()

    def _is_seen(self, lines: Sequence[Floats]) -> bool:
        frames = [placing + self._plan.frame for placing in self._plan.placings]
        paths = (Path(frame.transform(line)) for line in lines for frame in frames)
        return any(path.intersects_bbox(self._plan.window) for path in paths)

    def _draw_path(self, path: Path, **style: Any) -> None:
        plan, data = self._plan, self._axes.transData
        for placing in plan.placings:
            patch = PathPatch(
                path, transform=placing + plan.frame + data, joinstyle="round", **style
            )
            # Outlines run on beyond the sides, where they would cover the mirror image.
            self._axes.add_artist(patch).set_clip_path(plan.outline(placing), data)

    def _contour(
        self, depth: Floats, levels: Sequence[float], effects: list[Any], **style: Any
    ) -> list[Path]:
        plan, data = self._plan, self._axes.transData
        x, y = plan.position.values()
        lines = self._axes.contour(x, y, depth, levels, transform=plan.frame + data, **style)
        lines.set_path_effects(effects)
        return [Path(plan.frame.transform(path.vertices)) for path in lines.get_paths()]

    def _draw_coast(self) -> None:
        if self._is_seen(shore := self._run.outlines.shore):
            self._draw_path(_joined(shore, True), zorder=_OUTLINES, **_LAND)
            self.key["land"] = Patch(**_LAND)
        seen = self._plan.depth[self._plan.in_view]
        if self._run.has_land and seen.min() <= 0:
            self.key["land"] = Patch(**_LAND)
            if seen.max() > 0:
                self._contour(self._plan.depth, [0], [], colors=SHORELINE, linewidths=1.0)
                self.key["shore at rest"] = Line2D([], [], color=SHORELINE, linewidth=1.0)

    def _draw_structures(self) -> None:
        outlines = self._run.outlines
        for lines, style in ((outlines.solids, _SOLID), (outlines.thin_walls, _THIN_WALL)):
            if self._is_seen(lines):
                self._draw_path(_joined(lines, style is _SOLID), zorder=_OUTLINES, **style)
                self.key["structure"] = Line2D([], [], color=STRUCTURE, linewidth=4)

    def _draw_mound(self, mound: Mound) -> None:
        """Its crest, and its stones where the field leaves them bare."""
        if not self._is_seen([mound.crest]):
            return
        path, is_ring = Path(mound.crest), bool((mound.crest[0] == mound.crest[-1]).all())
        line: dict[str, Any] = {"fill": False, "edgecolor": STRUCTURE, "zorder": _OUTLINES}
        if mound.freeboard <= 0:
            self._draw_path(
                path, linewidth=1.1, linestyle=(0, (2, 1.5)), path_effects=_CASING, **line
            )
            self.key["sunken mound"] = Line2D([], [], color=STRUCTURE, lw=1.1, dashes=(2, 1.5))
            return
        cell = max(self._run.spacings(axis)[0] for axis in "xy")
        metres = 2 * mound.slope * mound.freeboard + 1.5 * cell
        points = 72 * metres * self._plan.width / self._plan.window.width
        stones = {"color": STONE, "linewidth": points, "capstyle": "round", "fill": is_ring}
        self._draw_path(path, zorder=_ON_THE_LAND, **stones)
        self._draw_path(path, linewidth=1.4, **line)
        body = [patheffects.withStroke(linewidth=6, foreground=STONE)]
        self.key["mound"] = Line2D([], [], color=STRUCTURE, linewidth=1.4, path_effects=body)

    def _draw_walls(self, walls: Sequence[WallClass]) -> None:
        """Bands lie under all that is solid, so they show only where water can meet them."""
        # A white rim sets the dark colours off from deep water.
        every_line = _joined([line for wall in walls for line in wall.lines], False)
        self._draw_path(every_line, edgecolor="white", linewidth=8.5, **_WALL_BAND)
        for wall in walls:
            band = _joined(wall.lines, False)
            self._draw_path(band, edgecolor=wall.colour, linewidth=7, **_WALL_BAND)

    def _draw_berths(self) -> list[tuple[str, Bbox]]:
        """Returns the name and the box of each one in view."""
        window, named = self._plan.window, []
        for name, ring in self._run.outlines.berths.items():
            corners = self._plan.frame.transform(closed_ring(ring))
            if Path(corners).intersects_bbox(window):
                style: dict[str, Any] = {"color": BERTH, "path_effects": _CASING, "zorder": _BERTHS}
                self._axes.plot(*corners.T, linewidth=1.5, **style)
                self.key["berth"] = Patch(fill=False, edgecolor=BERTH, linewidth=1.5)
                named.append((name, self._labels.reserve(corners.clip(window.min, window.max), 1)))
        return named

    def _draw_gauges(self) -> list[tuple[str, Bbox]]:
        """Returns the name and the box of each one in view."""
        if (gauges := self._run.gauges) is None:
            return []
        places = self._plan.frame.transform(np.column_stack([gauges["x"], gauges["y"]]))
        if not (is_seen := self._plan.shows(places)).any():
            return []
        style: dict[str, Any] = {"ms": 5, "color": INK, "mec": "white", "clip_on": False}
        (self.key["gauge"],) = self._axes.plot(*places[is_seen].T, "o", zorder=4, **style)
        pairs = zip(gauges["gauge"].values[is_seen].tolist(), places[is_seen], strict=True)
        return [(name, self._labels.reserve(place[None], 4)) for name, place in pairs]

    def _draw_zone(self, zone: Zone) -> None:
        plan, across = self._plan, "xy".index(zone.axis)
        ends = plan.domain.get_points().copy()
        at_low_end = np.isclose(zone.low, ends[0, across], rtol=0, atol=1e-6)
        ends[:, across] = zone.high if at_low_end else zone.low
        rule: dict[str, Any] = {"color": INK, "lw": 0.7, "dashes": (5, 3), "path_effects": _GLOW}
        self._axes.plot(*plan.frame.transform(ends).T, **rule)
        ends[:, across] = (zone.low + zone.high) / 2
        middle = plan.frame.transform(np.linspace(ends[0], ends[1], 81))
        if (middle := middle[plan.shows(middle)]).size:
            inches = (zone.high - zone.low) / plan.window.width * plan.width
            is_upright = zone.axis == "x" and (inches < 0.8 or plan.turn != 0)
            angle = 90 - (90 - plan.turn - 90 * is_upright) % 180  # never upside down
            order = np.argsort(np.abs(np.arange(len(middle)) - (len(middle) - 1) / 2))
            self._labels.at_first_free(zone.type, middle[order], rotation=angle, size=9)

    def _draw_contours(self) -> None:
        depth = self._plan.spread(self._run.depth)
        seen = depth[self._plan.in_view & (depth > 0)]
        if seen.size == 0 or not np.ptp(seen) > 1e-6 * seen.max():
            return
        if not (levels := _depth_levels(seen.min(), seen.max())):
            return
        lines = self._contour(depth, levels, _GLOW, colors=[(INK, 0.6)], linewidths=0.45)
        for level, line in zip(levels, lines, strict=True):
            self._labels.at_first_free(f"{level:g}", self._label_places(line), size=7.5)
        label = "depth (m)" if self._run.uplift is None else "depth without uplift (m)"
        self.key[label] = Line2D([], [], color=INK, linewidth=0.5)

    def _label_places(self, contour: Path) -> Floats:
        """Some of a contour's corners that are clear of land and structures, the best first."""
        plan, outlines = self._plan, self._run.outlines
        places = np.asarray(contour.vertices)
        places = places[plan.shows(places)]
        places = places[:: max(1, len(places) // 150)]
        # Aim below the middle, where gauges and the names of zones are seldom.
        places = places[np.argsort(np.abs(places[:, 1] - plan.window.y0 - plan.window.height / 4))]
        reach = 0.14 * size_of(plan.window) / (plan.width, plan.height)
        for corner in ((1, 1), (1, -1), (-1, 1), (-1, -1)) if places.size else ():
            on_grid = plan.frame.inverted().transform(places + reach * corner)
            rings = (Path(ring).contains_points(on_grid) for ring in outlines.solids)
            is_off = (on_grid != on_grid.clip(plan.domain.min, plan.domain.max)).any(axis=1)
            i, j = (
                np.searchsorted(plan.position[a][:-1], on_grid[:, n]) for n, a in enumerate("xy")
            )
            places = places[~np.any([is_off, plan.depth[j, i] <= 0, *rings], axis=0)]
        return np.asarray(places)


def _depth_levels(low: float, high: float) -> list[float]:
    """A bed that runs up to a shore has them closer in the shallows, as a chart does."""
    # A level that equals a flat part of the bed would trace rounding errors.
    if low > high / 10:
        return levels_between(low, high, 7, 1e-3)
    return [level for level in rungs(high / 12, high) if high / 12 < level < 0.999 * high]


def _joined(lines: Sequence[Floats], closed: bool) -> Path:
    paths = (Path(closed_ring(line) if closed else line, closed=closed) for line in lines)
    return Path.make_compound_path(*paths)
