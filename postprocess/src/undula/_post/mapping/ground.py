"""The colours of the land on a map, and the edge of the water on it."""

import contourpy
import numpy as np
import scipy
import xarray as xr
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from undula._post.mapping.plan import Plan
from undula._post.run import Run
from undula._post.style import LAND, UPLAND
from undula._series import Floats

_LIGHT = (-0.7, 0.7)  # from the upper left, as on any map
_LEAST_HILL = 12.0  # metres; a beach or a laboratory's slope stays sand


def wet_share(run: Run) -> xr.DataArray | None:
    """The share of the time that each node was under water, if the run gathered it."""
    maps = run.groups.get("statistics")
    return maps["wet"] if maps is not None and "wet" in maps and maps["wet"].max() > 0 else None


def off_land(run: Run, field: xr.DataArray) -> xr.DataArray:
    """A map without the land, where a level is mostly the ground's, unless that never fell dry."""
    if not run.has_land:
        return field
    is_sea = run.depth_range(None, None)[1].values > 0
    if (wet := wet_share(run)) is not None:
        is_sea |= wet.values >= 1
    return field.copy(data=np.where(is_sea, field.values, np.nan))


def land_colours(plan: Plan) -> Floats:
    """Red, green and blue at each node: sand that turns green uphill, shaded by its slopes."""
    height = np.maximum(-plan.depth, 0)
    share = np.clip((height / max(height.max(), _LEAST_HILL) - 0.2) / 0.6, 0, 1)
    sand, green = np.array(to_rgb(LAND)), np.array(to_rgb(UPLAND))
    colours = sand + share[..., None] * (green - sand)
    return np.asarray((colours * (1 + _hill_shade(plan, height))[..., None]).clip(0, 1))


def _hill_shade(plan: Plan, height: Floats) -> Floats:
    """The change in brightness, from -0.25 to 0.1, against that of the land's usual slope."""
    if not (is_land := height > 0).any():
        return np.zeros_like(height)
    along_y, along_x = np.gradient(
        scipy.ndimage.gaussian_filter(-plan.depth, 0.7, mode="nearest"),
        plan.position["y"],
        plan.position["x"],
    )
    light = plan.frame.inverted().get_matrix()[:2, :2] @ _LIGHT
    facing = -(light[0] * along_x + light[1] * along_y)
    steep = np.quantile(np.hypot(along_x, along_y)[is_land], 0.9) + 1e-9
    shade = np.tanh((facing - np.median(facing[is_land])) / steep)
    return np.asarray(shade * np.where(shade > 0, 0.1, 0.25))


def region(plan: Plan, inside: np.ndarray, thickness: Floats | None = None) -> Path:
    """The outline of just these nodes along the grid, without the steps of its cells.

    Between two nodes it runs where `thickness`, such as that of the water, passes through zero.
    """
    side = np.where(inside, 1.0, -1.0)
    level = scipy.ndimage.gaussian_filter(side, 1.0, mode="nearest")
    if thickness is not None:
        thickness = np.nan_to_num(thickness)
        usual = scipy.ndimage.uniform_filter(np.abs(thickness), 3, mode="nearest") + 1e-12
        level = np.where(thickness * side > 0, 0.6 * thickness / usual, level)
    level = side * np.maximum(side * level, 0.03)
    x, y = plan.position.values()
    lines = contourpy.contour_generator(x, y, level, fill_type="OuterCode")
    pieces = zip(*lines.filled(0, np.inf), strict=True)
    return Path.make_compound_path(*(Path(corners, codes) for corners, codes in pieces))


def carried_on(values: Floats) -> Floats:
    """The values, and their neighbours' mean one node into their NaNs."""
    known = np.isfinite(values)
    sums, counts = (
        scipy.ndimage.convolve(part, np.ones((3, 3)), mode="nearest")
        for part in (np.where(known, values, 0), known.astype(np.float64))
    )
    return np.where(known, values, sums / np.where(counts > 0, counts, np.nan))
