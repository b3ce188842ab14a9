"""Fields seen from above, on the land and under the marks that a chart has."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import xarray as xr
from matplotlib.artist import Artist
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import Patch, PathPatch
from matplotlib.path import Path

from undula._grading import even_nodes, evened
from undula._post.mapping.ground import carried_on, land_colours, off_land, region, wet_share
from undula._post.mapping.margin import Margin, footer_height
from undula._post.mapping.marks import Marks
from undula._post.mapping.plan import Plan, size_of
from undula._post.mapping.scales import ColourScale, about_zero, fitted, height_scale, signed_scale
from undula._post.mapping.walls import WallClass
from undula._post.request import Request
from undula._post.style import FAINT, INK, LEFT, SWASH, WATER, WET_SAND, Page
from undula._series import Floats

__all__ = [
    "ColourScale",
    "Map",
    "Plan",
    "SurfaceMap",
    "about_zero",
    "height_scale",
    "map_page",
    "signed_scale",
]

_COLOUR_BAR_ROOM, _WALL_KEY_ROOM = 1.3, 1.4  # inches
_ARROW_PITCH, _TICK_PITCH = 0.24, 0.2  # inches
_MOST_PIXELS = 1500  # along a graded axis, which an image needs evened out
# In Matplotlib's order of drawing, where the field is at 0.
_LAND, _WETTED, _WATER = -1, -0.6, -0.4


def map_page(
    request: Request, caption: str, field: xr.DataArray, scale: ColourScale, ashore: bool = False
) -> Page:
    """A map with any --mirror, --extent and --limits. Only a field `ashore` covers the land."""
    field = field if ashore else off_land(request.run, field)
    view = Map(request.plan, fitted(request, scale, field), caption)
    view.show(field)
    return view.page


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
        room, footer = _COLOUR_BAR_ROOM + (_WALL_KEY_ROOM if walls else 0), footer_height(plan)
        self.page = Page(plan.run, caption, heights, plan.labels[0], plan.width, room, footer)
        self._plan, self._run, self._axes = plan, plan.run, self.page.panels[0]
        self._grid = plan.frame + self._axes.transData
        self._set_axes()
        self._draw_field(scale)
        self.moving: tuple[Artist, ...] = (self._image,)
        marks = Marks(plan, self._axes)
        marks.draw(walls)
        if plan.run.has_land:
            self._add_image(land_colours(plan), zorder=_LAND)
            self._wetted, self._water = self._patch(WET_SAND, _WETTED), self._patch(FAINT, _WATER)
        self._key = marks.key
        self._margin = Margin(self.page, plan)
        self._margin.draw(self._key)
        if walls:
            self._name_walls(walls)

    def show(self, field: xr.DataArray, image: xr.DataArray | None = None) -> None:
        """Show a field, and in any mirror its `image`, if that differs as a vector's part does."""
        ashore = self._run.carried_ashore
        values = self._plan.spread(ashore(field), None if image is None else ashore(image))
        if self._run.has_land:
            self._show_swash_zone(np.isfinite(values))
        self._show_values(
            values, np.isfinite(values), self._plan.depth if self._run.has_land else None
        )

    def _show_values(self, values: Floats, shown: np.ndarray, thickness: Floats | None) -> None:
        if self._run.has_land:
            self._image.set_clip_path(region(self._plan, shown, thickness), self._grid)
            values = carried_on(np.where(shown, values, np.nan))
        self._image.set_data(self._evened(values))

    def _show_swash_zone(self, is_covered: np.ndarray) -> None:
        """Ground that is under water for a part of the time shows where the field has no value."""
        plan, is_wetted = self._plan, self._plan.depth > 0
        is_sea = np.zeros_like(is_wetted)
        if (wet := wet_share(self._run)) is not None:
            share = plan.spread(self._run.carried_ashore(wet))
            is_wetted, is_sea = is_wetted | (share > 0), share >= 1
            self._water.set_path(region(plan, is_sea & ~is_covered))
        self._wetted.set_path(region(plan, is_wetted, plan.depth))
        if (is_wetted & ~is_sea & ~is_covered & plan.in_view).any():
            self._add_to_key({"swash zone": WET_SAND})

    def show_still_water(self, field: xr.DataArray) -> None:
        """Show a field up to the shore at rest, with no sign of any waves."""
        values = self._plan.spread(self._run.carried_ashore(field))
        self._show_values(values, self._plan.depth > 0, self._plan.depth)

    def show_on_land(self, field: xr.DataArray) -> None:
        """Show a field that only flooded land has, beside a plain sea."""
        plan, values = self._plan, self._plan.spread(self._run.carried_ashore(field))
        self._water.set(path=region(plan, plan.depth > 0, plan.depth), facecolor=WATER)
        self._add_to_key({"sea": WATER})
        self._show_values(
            values, np.isfinite(values), np.where(plan.depth > 0, -plan.depth, values)
        )

    def _add_to_key(self, colours: dict[str, str]) -> None:
        self._key |= {name: Patch(color=colour, linewidth=0) for name, colour in colours.items()}
        self._margin.draw_key(self._key)

    def draw_arrows(self, u: xr.DataArray, v: xr.DataArray, top: float) -> None:
        """Draw a vector, given along the grid, at even steps. Arrows stop growing at `top`."""
        plan, some = self._plan, {}
        pitch = _ARROW_PITCH * size_of(plan.window) / (plan.width, plan.height)
        for axis, metres in zip("xy", pitch, strict=True):
            nodes = u[axis].values
            even = np.arange(nodes[0] + min(metres, np.ptp(nodes)) / 2, nodes[-1], metres)
            places = np.interp(even, nodes, np.arange(nodes.size))
            some[axis] = np.unique(np.rint(places).astype(np.intp))
        u, v = u.isel(some), v.isel(some)
        places = np.column_stack([along.ravel() for along in np.meshgrid(u["x"], u["y"])])
        parts = np.array([u.values.ravel(), v.values.ravel()])
        parts = parts * top / np.maximum(np.hypot(*parts), top)
        size: dict[str, Any] = {"units": "inches", "scale": top / (1.7 * _ARROW_PITCH)}
        size |= {"width": 0.011, "pivot": "middle", "minlength": 0}
        for to_axes in (placing + plan.frame for placing in plan.placings):
            is_seen = plan.shows(seats := to_axes.transform(places))
            arrows = (*seats[is_seen].T, *(to_axes.get_matrix()[:2, :2] @ parts[:, is_seen]))
            if is_seen.any():
                self._axes.quiver(*arrows, angles="xy", color=INK, zorder=2.2, **size)

    def mark_line(self, y: float) -> None:
        """Mark a line along x by arrowheads at its ends, which hide less than a rule would."""
        edges = self._axes.get_yaxis_transform()
        for end, marker in ((0, ">"), (1, "<")):
            self._axes.plot(end, y, marker, markersize=6, color=INK, clip_on=False, transform=edges)

    def _set_axes(self) -> None:
        plan, axes = self._plan, self._axes
        axes.set(xlim=plan.window.intervalx, ylim=plan.window.intervaly, ylabel=plan.labels[1])
        axes.grid(False)
        axes.ticklabel_format(useOffset=False, style="plain")
        if np.abs(plan.window.intervalx).max() >= 1e5:
            axes.locator_params(axis="x", nbins=max(2, int(plan.width)))
        axes.spines[:].set_visible(True)
        if plan.turn:
            edge = PathPatch(plan.outline(), fill=False, edgecolor=INK, linewidth=0.6, zorder=2.45)
            axes.add_artist(edge)

    def _evened(self, values: Floats) -> Floats:
        return evened(values, self._plan.position["y"], self._plan.position["x"], _MOST_PIXELS)

    def _add_image(self, values: Floats, **style: Any) -> AxesImage:
        x, y = (even_nodes(nodes, _MOST_PIXELS) for nodes in self._plan.position.values())
        dx, dy = (x[1] - x[0]) / 2, (y[1] - y[0]) / 2
        if values.ndim == 3:
            values = np.dstack([self._evened(part) for part in np.moveaxis(values, 2, 0)])
        image = self._axes.imshow(
            values,
            origin="lower",
            extent=(x[0] - dx, x[-1] + dx, y[0] - dy, y[-1] + dy),
            transform=self._grid,
            aspect="auto",
            interpolation="bilinear",
            interpolation_stage="data",
            **style,
        )
        if self._plan.turn:
            image.set_clip_path(self._plan.outline(), self._axes.transData)
        return image

    def _patch(self, colour: str, zorder: float) -> PathPatch:
        """An area along the grid, which is empty until it is given a path."""
        patch = PathPatch(Path(np.zeros((1, 2))), transform=self._grid, zorder=zorder)
        patch.set(facecolor=colour, linewidth=0)
        self._axes.add_artist(patch)
        return patch

    def _draw_field(self, scale: ColourScale) -> None:
        colours, norm = scale.colouring()
        colours = colours.with_extremes(bad="none" if self._run.has_land else FAINT)
        self._image = self._add_image(np.zeros((2, 2)), cmap=colours, norm=norm)
        axes = self.page.add_beside(LEFT + self._plan.width + 0.18, 0.16)
        tip = min(0.16 / self._plan.height, 0.1)
        bar = self.page.figure.colorbar(self._image, axes, extend=scale.extend, extendfrac=tip)
        bar.set_label(scale.label)
        if ticks := scale.ticks(max(int(self._plan.height / _TICK_PITCH), 3)):
            bar.set_ticks(ticks, labels=[f"{level:g}".replace("-", "−") for level in ticks])
            bar.minorticks_off()
        # The power of ten of a small scale would reach leftwards, into the time above the map.
        axes.yaxis.set_offset_position("left")

    def _name_walls(self, walls: Sequence[WallClass]) -> None:
        self.page.figure.legend(
            [Line2D([], [], color=wall.colour, linewidth=3.5) for wall in walls],
            [wall.label for wall in walls],
            title="reflection",
            loc="upper left",
            bbox_to_anchor=(1 + _COLOUR_BAR_ROOM / self._plan.width, 1),
            bbox_transform=self._axes.transAxes,
            borderaxespad=0,
        )


class SurfaceMap(Map):
    """A map of snapshots. Thin water on the land is swash: its elevation is mostly the ground's."""

    def __init__(self, plan: Plan, scale: ColourScale, caption: str, *below: float) -> None:
        super().__init__(plan, scale, caption, *below)
        self._thin = max(-scale.low, scale.high) / 2
        if self._run.has_land:
            self._water.set_facecolor(SWASH)
            self.moving = (self._water, *self.moving)
            self._wetted.set_path(region(plan, plan.depth > 0, plan.depth))
            self._add_to_key({"swash": SWASH, "bared bed": WET_SAND})

    def show(self, field: xr.DataArray, image: xr.DataArray | None = None) -> None:
        run, plan = self._run, self._plan
        if not run.has_land:
            return super().show(field)
        time = float(field["time"])
        eta, depth = (plan.spread(run.carried_ashore(one)) for one in (field, run.depth_at(time)))
        is_wet = eta + depth >= 0  # A porous mound has a level in its stones.
        thickness = carried_on(np.where(is_wet, eta, np.nan)) + depth
        self._water.set_path(region(plan, is_wet, thickness))
        tide = 0 if run.tide is None else float(run.tide.sel(time=time, method="nearest"))
        # Each of these is positive where the water is more than swash.
        beyond = np.maximum(depth + tide, thickness - self._thin)
        return self._show_values(eta, is_wet & (beyond > 0), np.minimum(beyond, thickness))
