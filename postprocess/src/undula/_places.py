"""Where the grid's nodes lie among the samples of a DataArray."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import xarray as xr

from undula._coordinates import Coordinate, find_mapping, from_map, identify, read_crs
from undula._errors import InputError
from undula._interpolation import Axis, Floats, Indices, invert
from undula._values import units_of

if TYPE_CHECKING:
    from _undula import core

# A share of the spacing within which a node counts as lying on a sample.
_SLACK = 1e-3

Located = dict[str, tuple[Indices, Axis]]
"""For each dimension, the samples that are needed, in rising order, and the nodes among them."""


@dataclass(frozen=True)
class Nodes:
    x: Floats
    y: Floats
    placement: "core.Placement"

    @property
    def shape(self) -> tuple[int, int]:
        return self.y.size, self.x.size

    def along_grid(self) -> list[Floats]:
        return [self.x[None, :], self.y[:, None]]

    def on_map(self) -> list[Floats]:
        (x, y), (east, north) = self.along_grid(), self.placement.origin
        if self.placement.rotation == 0:
            return [east + x, north + y]
        cos, sin = np.cos(self.placement.rotation), np.sin(self.placement.rotation)
        return [east + cos * x - sin * y, north + sin * x + cos * y]

    def period(self, axis: int) -> float:
        """0 unless the axis is periodic."""
        line = (self.x, self.y)[axis]
        return float(line.size * (line[1] - line[0])) if self.placement.periodic[axis] else 0


def locate(name: str, array: xr.DataArray, nodes: Nodes) -> Located:
    """Refuses an array that does not say where its values are, or does not cover the domain."""
    found = [one for one in map(identify, array.coords.values()) if one and one.array.ndim]
    for in_degrees in (False, True):
        pair = {c.axis: c for c in found if c.array.ndim == 2 and in_degrees == _in_degrees(c)}
        if len(pair) == array.ndim == 2 and (not in_degrees or not _has_axes(array, nodes)):
            return _on_curved_lattice(name, array, [pair[0], pair[1]], nodes)
    lines = _lines(name, array, found, nodes)
    own = {c.axis: c.places(name) for c in lines}
    spans = all(c.kind == "plain" and _spans(c, own[c.axis], nodes) for c in lines)
    if not (spans and all(c.array.name in array.dims for c in lines)):
        _refuse_points(name, found)
    if all(c.kind == "grid" for c in lines) or (spans and not _crs_differs(name, array, nodes)):
        places, is_along = nodes.along_grid(), True
    else:
        places, is_maps = _in_own_system(name, array, lines, nodes)
        is_along = is_maps and nodes.placement.rotation == 0
    located = {}
    for line in lines:
        period = 360 * (line.axis == 0) if _in_degrees(line) else nodes.period(line.axis) * is_along
        samples = own[line.axis]
        located[str(line.array.dims[0])] = _along(name, line, samples, places[line.axis], period)
    return located


def _in_degrees(coordinate: Coordinate) -> bool:
    return coordinate.kind == "degrees"


def _has_axes(array: xr.DataArray, nodes: Nodes) -> bool:
    """Whether its own x and y serve better than the longitudes and latitudes beside them."""
    if not all(dim in array.coords and identify(array[dim]) for dim in array.dims):
        return set(array.dims) == {"x", "y"} and not nodes.placement.crs
    is_on_nodes = dict(array.sizes) == {"x": nodes.x.size, "y": nodes.y.size}
    return is_on_nodes or not nodes.placement.crs or bool(find_mapping(array))


def _lines(
    name: str, array: xr.DataArray, found: list[Coordinate], nodes: Nodes
) -> list[Coordinate]:
    """The coordinate of each dimension."""
    lines = []
    for dim in array.dims:
        own = [one for one in found if one.array.dims == (dim,)]
        if not own and dim in ("x", "y"):
            own = [_nodes_as_coordinate(name, array, str(dim), nodes)]
        lines += sorted(own, key=lambda one: one.array.name != dim)[:1]
    if len({line.axis for line in lines}) < array.ndim:
        raise InputError(
            f"{name}: has the dimensions {array.dims}, but may have only x and y, easting and "
            "northing, or lon and lat, with their coordinates. Rename them, or select along the "
            "others."
        )
    return lines


def _nodes_as_coordinate(name: str, array: xr.DataArray, dim: str, nodes: Nodes) -> Coordinate:
    line = nodes.x if dim == "x" else nodes.y
    if nodes.placement.is_provisional:
        raise InputError(f"{name}: has no coordinate {dim}. Give it one, or the grid's sizes.")
    if array.sizes[dim] != line.size:
        raise InputError(
            f"{name}: has {array.sizes[dim]} values along {dim} and no coordinate, but the grid "
            f"has {line.size} nodes. Give their places with .assign_coords({dim}=...)."
        )
    return Coordinate("xy".index(dim), "plain", xr.DataArray(line, dims=dim, name=dim))


def _spans(line: Coordinate, samples: Floats, nodes: Nodes) -> bool:
    """Whether it begins and ends where the grid's axis does."""
    own = (nodes.x, nodes.y)[line.axis]
    if own.size == 1:
        return bool(samples.min() <= own[0] <= samples.max())
    slack = _SLACK * (own[1] - own[0]) + line.rounding(samples)
    length, period = np.ptp(samples), nodes.period(line.axis)
    lengths = [length, length * samples.size / max(samples.size - 1, 1)] if period else [length]
    ends_right = any(abs(one - (period or np.ptp(own))) <= 2 * slack for one in lengths)
    return bool(abs(samples.min() - own[0]) <= slack and ends_right)


def _crs_differs(name: str, array: xr.DataArray, nodes: Nodes) -> bool:
    crs = read_crs(name, find_mapping(array) or {}) if nodes.placement.crs else None
    return crs is not None and not crs.equals(nodes.placement.crs)


def _refuse_points(name: str, found: list[Coordinate]) -> None:
    along = [{one.array.dims for one in found if one.axis == axis} for axis in (0, 1)]
    if any(len(dims) == 1 for dims in along[0] & along[1]):
        raise InputError(
            f"{name}: has an x and a y along one dimension, so it is no lattice. Put it on one. "
            "Soundings can also be saved as a table for bathymetry.file."
        )


def _in_own_system(
    name: str, array: xr.DataArray, own: list[Coordinate], nodes: Nodes
) -> tuple[list[Floats], bool]:
    """The nodes as the array's coordinates count, and whether that is as the map does."""
    mapping, map_crs, places = find_mapping(array), nodes.placement.crs, nodes.on_map()
    crs = read_crs(name, mapping or {})
    in_degrees = any(map(_in_degrees, own))
    if not in_degrees and mapping is None and map_crs:
        raise InputError(
            f"{name}: names a grid_mapping that it does not hold, so its coordinate system is not "
            'known. Open its file with decode_coords="all", or remove that attribute if x and y '
            "are the map's."
        )
    if in_degrees and crs and not (crs.is_geographic and own[0].array.ndim == 1):
        crs = None  # The mapping is that of other coordinates.
    unit = 1 if crs is None or crs.is_geographic else crs.axis_info[0].unit_conversion_factor
    has_units = all(units_of(one.array) for one in own)
    is_geographic = in_degrees or bool(crs and crs.is_geographic)
    if not map_crs and (is_geographic or (unit != 1 and not has_units)):
        raise InputError(
            f"{name}: is in {crs.name if crs else 'longitude and latitude'}, but the map has no "
            "coordinate system. Give domain.crs, such as EPSG:32633 for UTM zone 33 north, and "
            "the domain in its metres."
        )
    if not map_crs or not (is_geographic or _crs_differs(name, array, nodes)):
        return places, True
    return [part * (unit if has_units else 1) for part in from_map(map_crs, crs, places)], False


def _along(
    name: str, line: Coordinate, samples: Floats, wanted: Floats, period: float
) -> tuple[Indices, Axis]:
    if _in_degrees(line) and line.axis == 0:
        samples = np.unwrap(samples, period=period)
    order = np.argsort(samples)
    samples = samples[order]
    steps = np.diff(samples)
    if (steps == 0).any():
        twice = samples[np.argmin(steps)]
        raise InputError(f"{name}: has {line.array.name} = {twice:.9g} twice. Drop one of them.")
    slack = _slack(steps, wanted) + line.rounding(samples)
    if _in_degrees(line) and line.axis == 0:
        wanted = wanted - period * np.floor((wanted - samples[0] + slack) / period)
    if period and steps.size and slack < period - np.ptp(samples) <= 1.01 * steps.max():
        order = np.r_[order[-2:], order, order[:2]]
        samples = np.r_[samples[-2:] - period, samples, samples[:2] + period]
    if not ((wanted >= samples[0] - slack) & (wanted <= samples[-1] + slack)).all():
        raise InputError(
            f"{name}: does not cover the domain. Its {line.array.name} runs from {samples[0]:.9g} "
            f"to {samples[-1]:.9g}, and the nodes need {wanted.min():.9g} to {wanted.max():.9g}. "
            "Shrink the domain, or extend the array. Its places are the map's, in metres unless "
            "they have `units`; name them grid_x and grid_y if they run along a moved or turned "
            "grid."
        )
    return _needed(order, samples, wanted, slack)


def _slack(steps: Floats, wanted: Floats) -> float:
    between_nodes = max(np.abs(np.diff(wanted, axis=n)).max(initial=0) for n in (0, 1))
    return _SLACK * float(min(steps.min(initial=np.inf), between_nodes or np.inf, 1e3))


def _needed(order: Indices, samples: Floats, wanted: Floats, slack: float) -> tuple[Indices, Axis]:
    """Only the samples near the nodes are read, as the array may be a view of a large file."""
    nearest = np.rint(np.interp(wanted, samples, np.arange(samples.size))).astype(np.intp)
    misses = np.abs(wanted - samples[nearest])
    # Samples that were meant for the nodes are taken as they are, though their places are rounded.
    is_on_sample = (misses <= slack).all() | (misses <= 1e-5 * slack)
    wanted = np.where(is_on_sample, samples[nearest], wanted).clip(samples[0], samples[-1])
    window = slice(max(nearest.min() - 3, 0), nearest.max() + 4)
    return order[window], Axis(samples[window], wanted)


def _on_curved_lattice(
    name: str, array: xr.DataArray, pair: list[Coordinate], nodes: Nodes
) -> Located:
    """For an array with a place for each value, as on a turned or curved grid."""
    maps = [Coordinate(c.axis, c.kind, c.array.transpose(*array.dims)).places(name) for c in pair]
    places, _ = _in_own_system(name, array, pair, nodes)
    if _in_degrees(pair[0]):
        first = maps[0][0, 0]
        maps[0], places[0] = (x - 360 * np.rint((x - first) / 360) for x in (maps[0], places[0]))
    located = {}
    for dim, wanted in zip(array.dims, invert(maps, places), strict=True):
        order = np.arange(array.sizes[dim])
        if not (is_inside := (wanted >= -_SLACK) & (wanted <= order[-1] + _SLACK)).all():
            x, y = (np.broadcast_to(part, nodes.shape)[~is_inside][0] for part in nodes.on_map())
            raise InputError(
                f"{name}: does not cover the domain at x = {x:.9g}, y = {y:.9g}, by its "
                f"{pair[0].array.name} and {pair[1].array.name}. Shrink the domain, or extend the "
                "array."
            )
        located[str(dim)] = _needed(order, order.astype(np.float64), wanted, _SLACK)
    return located
