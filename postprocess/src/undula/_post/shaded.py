"""The sea and the coast as from an aircraft: a picture for the eye, with no scale of colours."""

import math
from typing import NamedTuple

import matplotlib as mpl
import numpy as np
import scipy
import xarray as xr
from PIL import Image, ImageDraw

from undula._post.mapping import scenery
from undula._post.mapping.ground import carried_on, wet_share
from undula._post.mapping.margin import Margin
from undula._post.mapping.plan import Plan, size_of
from undula._post.mapping.scales import rungs
from undula._post.request import Request
from undula._post.style import RIGHT, Page
from undula._series import Floats, times

_ELEVATION = math.radians(38)  # of the eye, which looks along the grid's y
_FOAM_SLOPES = (0.07, 0.21)  # of a front on which foam begins, and on which it is whole
_STEP = 5  # between the levels of a colour: too small to see, but it makes a PNG far smaller
_MOST_SNAPSHOTS = 40  # in the foam's trail


class Lattice(NamedTuple):
    """Even places over a plan's window, a pixel apart or so."""

    plan: Plan
    x: Floats
    y: Floats

    def sample(self, values: Floats, degree: int = 3) -> Floats:
        """A map of the plan at these places, by splines so that its shading has no facets."""
        for axis, (name, places) in enumerate((("y", self.y), ("x", self.x))):
            nodes = self.plan.position[name]
            own = min(degree, nodes.size - 1)
            values = scipy.interpolate.make_interp_spline(nodes, values, own, axis=axis)(places)
        return np.ascontiguousarray(values)

    def is_solid(self) -> np.ndarray:
        """Whether each place is in a structure or behind a wall."""
        outlines, window = self.plan.run.outlines, self.plan.window
        winding = np.zeros((self.y.size, self.x.size), np.int16)
        pixels = (self.x.size - 1, self.y.size - 1) / size_of(window)
        for placing in self.plan.placings:
            for lines in (outlines.solids, outlines.shore, outlines.thin_walls):
                for line in lines:
                    corners = (placing.transform(line) - window.min) * pixels
                    self._add(winding, corners, 0 if lines is outlines.thin_walls else _turn(line))
        return winding > 0

    def _add(self, winding: np.ndarray, corners: Floats, turn: int) -> None:
        """Count a ring that fills (1) or is a hole (-1), or a thin wall (0)."""
        canvas, points = Image.new("1", winding.shape[::-1]), corners.ravel().tolist()
        if turn:
            ImageDraw.Draw(canvas).polygon(points, fill=1)
        else:
            ImageDraw.Draw(canvas).line(points, fill=1, width=3)
        winding[np.asarray(canvas)] += turn or 1


def _turn(ring: Floats) -> int:
    x, y = (ring - ring[0]).T
    return 1 if x[:-1] @ y[1:] > y[:-1] @ x[1:] else -1


def plot_shaded(request: Request) -> Page:
    run, options = request.run, request.options
    plan, eta = Plan(run, options.mirror, options.extent, along_grid=True), request.snapshot()
    dpi = mpl.rcParams["savefig.dpi"]
    columns = round(plan.width * (100 if dpi == "figure" else dpi))
    counts = (columns, max(round(columns * plan.height / plan.width), 8))
    ends = plan.window.get_points().T
    lattice = Lattice(plan, *(np.linspace(a, b, n) for (a, b), n in zip(ends, counts, strict=True)))
    scene = _scene(lattice, eta)
    pixels = _from_aslant(scene, plan.height / plan.width * columns * math.sin(_ELEVATION))
    caption = f"Aerial view at t = {float(eta['time']):.6g} s"
    caption += f", with heights stretched {scene.stretch:g} times" if scene.stretch > 1 else ""
    height = plan.width * len(pixels) / columns
    page = Page(run, caption + plan.remarks(), [height], "", plan.width, left=RIGHT)
    page.panels[0].imshow(pixels, origin="lower", aspect="auto", interpolation="nearest")
    page.panels[0].set(xticks=[], yticks=[], frame_on=False)
    Margin(page, plan, 0.34, math.sin(_ELEVATION)).draw({})
    return page


def _scene(lattice: Lattice, eta: xr.DataArray) -> scenery.Scene:
    plan, run = lattice.plan, lattice.plan.run
    bed = -plan.spread(run.carried_ashore(run.depth_at(float(eta["time"]))))
    surface = _water(plan, eta, bed)
    is_wet = np.isfinite(surface)
    at_sea = surface[is_wet & (bed < 0)]
    waves = float(4 * at_sea.std() if at_sea.size else 0) or 1e-3 * float(np.abs(bed).max())
    # The surface runs on into the ground, so the water's edge is where the two cross.
    level = np.where(is_wet, surface, np.fmin(_nearest(surface), bed - 0.01 * waves))
    wetted = wet_share(run)
    reach = is_wet if wetted is None else is_wet | (plan.spread(run.carried_ashore(wetted)) > 0)
    return scenery.Scene(
        bed=lattice.sample(bed),
        surface=lattice.sample(level),
        is_near_water=lattice.sample(is_wet * 1.0, 1) > 0.02,
        is_solid=lattice.is_solid(),
        wetted=lattice.sample(scipy.ndimage.gaussian_filter(reach * 1.0, 1), 1),
        foam=lattice.sample(_foam(plan, eta, bed)).clip(0, 1),
        spacing=(float(np.diff(lattice.y)[0]), float(np.diff(lattice.x)[0])),
        waves=waves,
        stretch=_stretch(plan, bed, _slope(plan, surface)[is_wet & (bed < 0)]),
    )


def _water(plan: Plan, eta: xr.DataArray, bed: Floats) -> Floats:
    """The surface, with NaN on dry ground and on the dry stones of a mound."""
    surface = plan.spread(plan.run.carried_ashore(eta))
    return np.where(surface >= bed, surface, np.nan)


def _nearest(values: Floats) -> Floats:
    if np.isnan(values).all():
        return values
    _, nodes = scipy.ndimage.distance_transform_edt(np.isnan(values), return_indices=True)
    return np.asarray(values[tuple(nodes)])


def _slope(plan: Plan, surface: Floats) -> Floats:
    parts = np.gradient(carried_on(surface), plan.position["y"], plan.position["x"])
    return np.asarray(np.nan_to_num(np.hypot(parts[0], parts[1])))


def _stretch(plan: Plan, bed: Floats, slopes: Floats) -> float:
    """As much as makes the relief a quarter of the width, but no wave a spike."""
    steep = float(np.quantile(slopes, 0.99)) if slopes.size else 0
    relief = float(max(bed.max(), 0) - bed.min())
    most = max(min(0.25 * plan.window.width / relief, 0.6 / max(steep, 1e-9)), 1)
    return rungs(most, most, (1, 2, 3, 5))[0]


def _foam(plan: Plan, eta: xr.DataArray, bed: Floats) -> Floats:
    """From 0 to 1: on steep fronts where the statistics have breakers, and fading behind them."""
    run, foam = plan.run, np.zeros_like(bed)
    if "breaking" not in run.maps:
        return foam
    breakers = np.nan_to_num(plan.spread(run.group("statistics")["breaking"]))
    surf = scenery.ramp(scipy.ndimage.gaussian_filter(breakers, 2.5), 0, 0.006)
    life = 0.7 * max(run.nominal_periods, default=0) or 1e-9
    ages = float(eta["time"]) - times(run.eta)
    for index in np.flatnonzero((ages >= 0) & (ages <= 4 * life))[-_MOST_SNAPSHOTS:]:
        front = scenery.ramp(_slope(plan, _water(plan, run.eta[index], bed)), *_FOAM_SLOPES)
        fading = 0.4 * math.exp(-8 * ages[index] / life) + 0.6 * math.exp(-ages[index] / life)
        foam = np.maximum(foam, surf * front * fading)
    return foam


def _from_aslant(scene: scenery.Scene, rows: float) -> np.ndarray:
    """The pixels, from the foot up, of a block whose top takes `rows` of them where it is level."""
    top, colours = scene.top(), scene.colours()
    per_metre = scene.stretch * math.cos(_ELEVATION) / scene.spacing[1]
    floor = min(scene.bed[0].min(), top.min()) - 8 / per_metre
    rise = (top - floor) * per_metre + np.linspace(0, rows, len(top))[:, None]
    # A place shows if it stands above all that is nearer.
    skyline, levels = np.maximum.accumulate(rise), np.arange(math.ceil(rise.max()) + 1.0)
    seen = np.column_stack([np.searchsorted(column, levels) for column in skyline.T])
    columns, last = np.arange(top.shape[1]), len(top) - 1
    pixels = colours[np.minimum(seen, last), columns]
    face = scene.face(floor + levels[: math.ceil(rise[0].max()) + 1, None] / per_metre)
    pixels[: len(face)] += _cover(rise[0], levels[: len(face)]) * (face - pixels[: len(face)])
    pixels = 1 + _cover(skyline[-1], levels) * (pixels - 1)
    return np.asarray(_STEP * np.rint(255 / _STEP * pixels.clip(0, 1)), np.uint8)


def _cover(edge: Floats, levels: Floats) -> Floats:
    """The share of each pixel that lies under an edge."""
    return np.asarray((edge - levels[:, None]).clip(0, 1)[..., None])
