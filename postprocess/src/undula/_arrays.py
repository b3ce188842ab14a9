"""Users' fields, laid on the grid's nodes or refused."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import xarray as xr

from undula._errors import InputError
from undula._interpolation import Axis, interpolate
from undula._places import Nodes, identify, locate
from undula._series import Floats, Indices
from undula._values import as_floats, require_upward


def on_nodes(name: str, values: Any, nodes: Nodes) -> Floats:
    """A field with the grid's shape (y, x). A number, or a lacking axis, is repeated."""
    if not isinstance(values, xr.DataArray):
        array = _by_shape(name, as_floats(name, values), nodes)
    elif name.endswith("depth"):
        array = _depth(name, values, nodes)
    else:
        array = _surface(name, values, nodes)
    return np.array(np.broadcast_to(array, nodes.shape), order="C")


class FinerDepth:
    """The depth between the nodes, from an array that has more samples than they."""

    def __init__(self, name: str, array: xr.DataArray, nodes: Nodes) -> None:
        self._nodes = nodes
        values, self._axes = _read(name, array, nodes, "m")
        self._values = -values if _elevation_sign(name, array) else values
        crossed = (np.interp(a.wanted, a.samples, np.arange(a.samples.size)) for a in self._axes)
        places = [np.atleast_2d(place) for place in crossed]  # in samples
        steps = [np.abs(np.diff(one, axis=n)) for one in places for n in (0, 1)]
        self._step = max((float(np.median(step)) for step in steps if step.size), default=0)

    def __call__(self, x: Floats, y: Floats) -> Floats:
        """The depths on a small lattice in the grid, or none if the nodes show all there is."""
        if self._step < 1.5:
            return np.empty(0)
        lattice = [Axis(self._nodes.y, y[:, None]), Axis(self._nodes.x, x[None, :])]
        places = [
            Axis(
                axis.samples, interpolate(np.broadcast_to(axis.wanted, self._nodes.shape), lattice)
            )
            for axis in self._axes
        ]
        # Nodes on either side of the seam of the longitudes have no straight way between them.
        spans = (np.ptp(np.searchsorted(place.samples, place.wanted)) for place in places)
        if max(spans) > 100 * self._step:
            at_nodes = np.broadcast_to(interpolate(self._values, self._axes), self._nodes.shape)
            return interpolate(at_nodes, lattice)
        return interpolate(self._values, places)


def _by_shape(name: str, array: Floats, nodes: Nodes) -> Floats:
    shape = nodes.shape
    if array.ndim and nodes.placement.is_provisional:
        raise InputError(
            f"{name}: has no coordinates, so it needs the grid's sizes. Give grid.nx or grid.dx, "
            "or make it a DataArray."
        )
    if array.shape not in ((), shape, shape[1:] if shape[0] == 1 else shape):
        remedy = "Transpose it" if array.shape == shape[::-1] else "Change it or the grid"
        raise InputError(
            f"{name}: has the shape {array.shape}, but the grid's (y, x) is {shape}. {remedy}, or "
            "make it a DataArray with coordinates."
        )
    return array


def _read(name: str, array: xr.DataArray, nodes: Nodes, units: str) -> tuple[Floats, list[Axis]]:
    """The values around the nodes, and the nodes' places among them."""
    if array.size == 0:
        raise InputError(f"{name}: is empty. Check the order of the ends in any slice of it.")
    # A lone x or y is a line of places, which is all that a flume needs across it.
    lone = [dim for dim, size in array.sizes.items() if size == 1]
    array = array.squeeze([d for d in lone if nodes.shape[0] == 1 or not identify(array[d])])
    located = locate(name, array, nodes)
    near = array.isel({dim: indices for dim, (indices, _) in located.items()})
    return as_floats(name, near, units), [located[str(dim)][1] for dim in array.dims]


def _surface(name: str, array: xr.DataArray, nodes: Nodes) -> Floats:
    """A surface by cubics, which keep its crests, and by straight lines next to a gap."""
    require_upward(name, array)
    values, axes = _read(name, array, nodes, "m2 s-1" if name.endswith("phi") else "m")
    cubic = interpolate(values, axes, degree=3)
    return np.where(np.isnan(cubic), interpolate(values, axes), cubic)


def _depth(name: str, array: xr.DataArray, nodes: Nodes) -> Floats:
    """Depths by straight lines, which neither overshoot at a cliff nor bend a profile."""
    values, axes = _read(name, array, nodes, "m")
    sign = _elevation_sign(name, array)
    values = -values if sign else values
    depth = np.array(np.broadcast_to(interpolate(values, axes), nodes.shape), order="C")
    level = nodes.placement.water_level
    # xarray keeps the name and the attributes of an array that has been negated.
    if sign and np.count_nonzero(depth + level <= 0) > depth.size / 2:
        raise InputError(
            f"{name}: {sign}, but most of the domain would then be land, so it may have been "
            'negated already. Make it a depth, and mark it with .assign_attrs(positive="down").'
        )
    _keep_narrow_land(depth, values, axes, level)
    return depth


def _elevation_sign(name: str, array: xr.DataArray) -> str:
    """Words for what shows the array to be positive up; empty if it holds depths."""
    if "positive" in array.attrs:
        sense = str(array.attrs["positive"]).strip().lower()
        if sense not in ("up", "down"):
            raise InputError(f"{name}: is marked positive '{sense}'. Make that up or down.")
        return "is marked positive up" if sense == "up" else ""
    names = f"{array.name} {array.attrs.get('standard_name')} {array.attrs.get('long_name')}"
    is_named = "depth" not in names.lower() and re.search("(?i)elev|height|altitude|topo", names)
    return "is named as an elevation" if is_named else ""


def _keep_narrow_land(depth: Floats, values: Floats, axes: Sequence[Axis], level: float) -> None:
    """Where land or a gap lies between two nodes in the water, the nearer takes its value.

    So a mole that is narrower than a cell stays closed, and keeps the height of its crest.
    """
    if not axes or (values + level > 0).all():
        return
    is_wet = depth + level > 0
    numbers = np.arange(depth.size).reshape(depth.shape)
    wanted = np.array([np.broadcast_to(axis.wanted, depth.shape).ravel() for axis in axes])
    for behind, ahead in ((np.s_[:, :-1], np.s_[:, 1:]), (np.s_[:-1], np.s_[1:])):
        is_open = is_wet[behind] & is_wet[ahead]
        first, second = numbers[behind][is_open], numbers[ahead][is_open]
        for ways, shares, places in _crossings(axes, wanted[:, first], wanted[:, second]):
            between = interpolate(values, places)
            is_land = ~(between + level > 0)
            nearer = np.where(shares <= 0.5, first[ways], second[ways])
            np.minimum.at(depth.reshape(-1), nearer[is_land], between[is_land])


def _crossings(
    axes: Sequence[Axis], starts: Floats, ends: Floats
) -> Iterator[tuple[Indices, Floats, list[Axis]]]:
    """The straight ways that cross lines of samples, with the share and place of each crossing."""
    steps = ends - starts
    lengths = np.abs(steps).max(axis=0)
    if not lengths.size:
        return
    # A way that is far longer than the others only leaps over the seam of the longitudes.
    is_real = lengths <= 100 * np.median(lengths)
    for n, axis in enumerate(axes):
        lines = np.searchsorted(axis.samples, np.minimum(starts[n], ends[n]), side="right")
        beyond = np.searchsorted(axis.samples, np.maximum(starts[n], ends[n]))
        while (ways := np.flatnonzero(is_real & (lines < beyond))).size:
            shares = (axis.samples[lines[ways]] - starts[n, ways]) / steps[n, ways]
            places = starts[:, ways] + shares * steps[:, ways]
            places[n] = axis.samples[lines[ways]]
            yield ways, shares, [Axis(a.samples, at) for a, at in zip(axes, places, strict=True)]
            lines += 1
