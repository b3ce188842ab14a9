"""Colour scales, chosen from the water that a map shows so that all of it can be read."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import matplotlib as mpl
import numpy as np
import scipy
import xarray as xr
from matplotlib.colors import AsinhNorm, BoundaryNorm, Colormap, LinearSegmentedColormap, Normalize
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from undula._post.mapping.plan import Plan
from undula._post.request import Request
from undula._series import Floats

DIVERGING = "RdBu_r"
# Calm water is pale, so that what is drawn over a harbour stands out. None has a land's colour.
_RAMPS = {
    "waves": "#f1fbf9 #c4eddf #8adad4 #5abde0 #559be0 #6c78d2 #8a4fb0 #7d1c68",
    "currents": "#f4fbf8 #cdeee4 #9adcd8 #6cc0dc #55a0d8",  # pale enough for dark arrows
    "floods": "#b9a8e6 #9579d1 #7a4bb0 #62207f #3f0a4d",
    "depths": "#eef8fc #cde8f6 #a6d2ee #7db8e3 #5599d2",
}
_MOST_CLASSES = 13
_LADDERS = (
    (1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8),
    (1, 1.25, 1.5, 2, 2.5, 3, 4, 5, 6, 8),
    (1, 1.5, 2, 3, 4, 5, 7.5),
    (1, 1.5, 2, 3, 5, 7),
    (1, 2, 3, 5),
    (1, 2, 5),
)
"""Round numbers in each power of ten, from the finest steps to the coarsest."""

_LEAST = 1e-3  # the range of a scale for water at rest

Extend = Literal["neither", "min", "max", "both"]


class ColourScale(NamedTuple):
    label: str
    colours: str
    low: float
    high: float
    levels: tuple[float, ...] = ()  # the bounds of its classes, if it has any, with both ends
    extend: Extend = "neither"  # the ends beyond which the map has values
    knee: float = 0  # if not 0, colours change fastest for values under this size

    def ticks(self, most: int) -> list[float]:
        """The numbers for its bar, or none where even steps will do."""
        if self.knee:
            sizes = [size for size in rungs(self.knee / 2, self.high) if size <= self.high]
            sizes = sizes[::-1][:: math.ceil(2 * len(sizes) / most)]
            return sorted([0, *sizes, *(-size for size in sizes)])
        return list(self.levels[:: math.ceil(len(self.levels) / most) or 1])

    def colouring(self) -> tuple[Colormap, Normalize]:
        if self.colours in _RAMPS:
            ramp: Colormap = LinearSegmentedColormap.from_list("", _RAMPS[self.colours].split())
        else:
            ramp = mpl.colormaps[self.colours]
        if self.levels:
            return ramp, BoundaryNorm(self.levels, ramp.N, extend=self.extend)
        if self.knee:
            return ramp, AsinhNorm(self.knee, self.low, self.high)
        high = self.high if self.high > self.low else self.low + _LEAST
        if self.colours == DIVERGING and self.low != -high:  # White stays at zero.
            shares = np.linspace(self.low, high, ramp.N) / max(-self.low, high)
            ramp = LinearSegmentedColormap.from_list("", ramp((1 + shares) / 2))
        return ramp, Normalize(self.low, high)


def about_zero(label: str, low: float, high: float) -> ColourScale:
    """A diverging scale that is white at zero, and reaches both `low` and `high`."""
    reach = max(-low, high) or _LEAST
    return ColourScale(label, DIVERGING, -reach, reach)


def signed_scale(request: Request, label: str, *fields: xr.DataArray) -> ColourScale:
    """A diverging scale for all these maps, which a few nodes cannot stretch."""
    size = np.abs(_sample(request.plan, *fields))
    reach = min(size.max(), 1.25 * _top(size, 0.995))
    return fitted(request, about_zero(label, 0, float(reach)), *fields)


def surface_scale(request: Request, label: str, *fields: xr.DataArray) -> ColourScale:
    """A signed scale, on which the low waves behind a coast or a structure show too."""
    scale, plan, run = signed_scale(request, label, *fields), request.plan, request.run
    has_shelter = run.has_land or run.outlines.shore or run.case.keys.get("structures")
    if request.options.limits or not has_shelter:
        return scale
    size = np.nan_to_num(np.abs(plan.spread(fields[-1])), nan=-1)
    crests = scipy.ndimage.maximum_filter(size, max(max(size.shape) // 25, 3))
    counts = plan.in_view & (size >= 0) & (plan.spread(run.outside_zones()) > 0)
    calm = float(np.quantile(crests[counts], 0.1)) if counts.any() else math.inf
    return scale._replace(knee=max(calm / 2, scale.high / 12)) if calm < scale.high / 3 else scale


def height_scale(
    request: Request, label: str, field: xr.DataArray, colours: str = "waves"
) -> ColourScale:
    """Classes for a field that is not negative. If it has sheltered water, they narrow there."""
    values = _sample(request.plan, field)
    high = _top(values, 0.99) or _LEAST
    low = max(float(np.quantile(values, 0.02)), high / 30)
    low = max(min([low, *_at_berths(request.plan, field)]), high / 1000)
    levels = (0, *_ladder(low, high)) if low < high / 3 else _even(min(low, 0.7 * high), high)
    return fitted(request, ColourScale(label, colours, levels[0], levels[-1], levels), field)


def rising_scale(request: Request, label: str, field: xr.DataArray, colours: str) -> ColourScale:
    """A few even classes from zero, for a field whose greater values are those that matter."""
    levels = _even(0, _top(_sample(request.plan, field), 0.99) or _LEAST, 10)
    return fitted(request, ColourScale(label, colours, 0, levels[-1], levels), field)


def even_scale(request: Request, label: str, field: xr.DataArray) -> ColourScale:
    """Even classes over the bulk of a field, wherever that lies."""
    low, high = np.quantile(_sample(request.plan, field), [0.01, 0.99])
    levels = _even(low - 0.02 * abs(low), high + 0.02 * abs(high) or _LEAST)
    return fitted(request, ColourScale(label, "waves", levels[0], levels[-1], levels), field)


def fitted(request: Request, scale: ColourScale, *fields: xr.DataArray) -> ColourScale:
    """The scale between any --limits, and extended at each end that these maps pass."""
    if request.options.limits:
        low, high = request.options.limits
        levels = (low, *levels_between(low, high, 10, 0.03), high) if scale.levels else ()
        scale = scale._replace(low=low, high=high, levels=levels, knee=0)
    shown = (request.plan.spread(field)[request.plan.in_view] for field in fields)
    return scale._replace(extend=extension(scale.low, scale.high, np.concatenate(list(shown))))


def extension(low: float, high: float, values: Floats) -> Extend:
    """The ends of a colour bar that get an arrow, as values pass them."""
    ends: tuple[Extend, ...] = ("neither", "min", "max", "both")
    slack = 1e-6 * (high - low)
    return ends[(values < low - slack).any() + 2 * (values > high + slack).any()]


def levels_between(low: float, high: float, most: int, margin: float) -> list[float]:
    """Round numbers that keep a share `margin` of the range from its ends."""
    slack = margin * (high - low)
    ticks = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    return [_tidy(level) for level in ticks if low + slack < level < high - slack]


def rungs(low: float, high: float, ladder: Sequence[float] = _LADDERS[-1]) -> list[float]:
    """A ladder's numbers, from the last that is at most `low` to the first that reaches `high`."""
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 2)
    numbers = [_tidy(step * 10.0**power) for power in powers for step in ladder]
    first, last = np.searchsorted(numbers, low, "right") - 1, np.searchsorted(numbers, high)
    return numbers[first : last + 1]


def _ladder(low: float, high: float) -> list[float]:
    choices = [rungs(low, high, ladder) for ladder in _LADDERS]
    return next((levels for levels in choices if len(levels) <= _MOST_CLASSES), choices[-1])


def _even(low: float, high: float, most: int = _MOST_CLASSES - 1) -> tuple[float, ...]:
    locator = MaxNLocator(most, steps=[1, 2, 2.5, 5, 10])
    return tuple(map(_tidy, locator.tick_values(low, high)))


def _tidy(level: float) -> float:
    return float(f"{level:.12g}")


def _sample(plan: Plan, *fields: xr.DataArray) -> Floats:
    """The numbers in view, less those of the zones unless there are no others."""
    is_free = plan.spread(plan.run.outside_zones()) > 0
    for where in (plan.in_view & is_free, plan.in_view):
        values = np.concatenate([plan.spread(field)[where] for field in fields])
        if np.nan_to_num(values).any():
            return np.asarray(values[np.isfinite(values)])
    return np.zeros(1)


def _top(values: Floats, share: float) -> float:
    """The value that this share of the nodes stay under. Those all but at rest do not count."""
    moving = values[values > 1e-3 * values.max()]
    return float(np.quantile(moving, share, method="lower")) if moving.size else 0.0


def _at_berths(plan: Plan, field: xr.DataArray) -> list[float]:
    """A low value of each berth in view, which may be too small a place to count otherwise."""
    if not plan.run.outlines.berths:
        return []
    values = np.where(plan.in_view, plan.spread(field), np.nan)
    (x, y), found = plan.position.values(), []
    for ring in plan.run.outlines.berths.values():
        i, j = (
            slice(*np.searchsorted(a, [b.min(), b.max()]))
            for a, b in zip((x, y), ring.T, strict=True)
        )
        places = np.stack(np.meshgrid(x[i], y[j]), axis=-1).reshape(-1, 2)
        inside = values[j, i].ravel()[Path(ring).contains_points(places)]
        if (inside > 0).any():
            found.append(float(np.quantile(inside[inside > 0], 0.25)))
    return found
