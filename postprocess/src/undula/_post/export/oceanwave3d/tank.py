"""A run as OceanWave3D would have it: along its grid, from its first node, by step numbers."""

import re
from pathlib import Path

import numpy as np
import scipy
import xarray as xr
from numpy.typing import ArrayLike

from undula._errors import InputError
from undula._post.request import Request
from undula._post.words import warn
from undula._series import Floats, Indices, times

_WIDEST_FLUME = 1000
"""A flume's y beyond this many metres is a place on a map, which the text files would round."""


def _on_line(knots: ArrayLike, values: ArrayLike, at: ArrayLike) -> Floats:
    """Interpolate by straight lines, which go on beyond the ends."""
    x, y, places = (np.asarray(part, np.float64) for part in (knots, values, at))
    return np.asarray(scipy.interpolate.make_interp_spline(x, y, 1)(places), np.float64)


class Tank:
    def __init__(self, request: Request) -> None:
        self.request, self.run, self.step = request, request.run, request.run.case.step
        keys = self.run.case.oceanwave3d
        self.t0 = float(keys.get("t0", 0))  # OceanWave3D's time at the start, in seconds
        self.kinematics_files = [tuple(map(int, line)) for line in keys.get("kinematics") or []]
        self.corner = {axis: float(self.run.surface[axis][0]) for axis in "xy"}
        given, own = request.options.y, self.corner["y"]
        if not self.run.is_flume and given is not None:
            raise InputError("--y gives the y to write for a flume; a basin has its own")
        is_plain = self.run.is_flume and self.corner["x"] == 0 and abs(own) < _WIDEST_FLUME
        self._flume_y = given if given is not None else own if is_plain else 0
        self._tell_of_differences()

    def _tell_of_differences(self) -> None:
        run, case, tell = self.run, self.run.case, self.request.note_once
        across = self.corner["y"] if self.request.options.y is None else self._flume_y
        if case.rotation or self.corner["x"] or across != self._flume_y:
            east, north = case.on_map(self.corner["x"], self.corner["y"])
            text = f"x and y are measured from the first node, at ({east:.12g}, {north:.12g})"
            turn = f"; they and the velocities are along the grid, turned {case.rotation:.10g}°"
            tell(text + turn if case.rotation else text)
        for axis in filter(run.is_periodic, self.run.axes):
            tell(f"{axis} is periodic, not between walls: its period is one cell more than L{axis}")
        if any(len(run.spacings(axis)) > 1 for axis in run.axes):
            tell("the grid is graded: files give its nodes, but OceanWave3D cannot start from one")
        if run.has_land:
            tell("the depth is negative on land, and the surface and flow are NaN while it is dry")
        if run.depth.isnull().any():
            tell("nodes on land or in a structure hold NaN, which OceanWave3D never writes")

    def place(self, axis: str, index: ArrayLike) -> Floats:
        """The distances in metres from the first node to those with these numbers, from 0."""
        if axis not in self.run.axes:
            return np.full(np.shape(index), self._flume_y, np.float64)
        if len(spacings := self.run.spacings(axis)) == 1:
            return np.asarray(index, np.float64) * spacings[0]
        along = self.run.surface[axis].values - self.corner[axis]
        return _on_line(np.arange(along.size), along, index)

    def index(self, axis: str, position: ArrayLike) -> Floats:
        """The fractional numbers of nodes at places on the result's axis."""
        along = np.asarray(position, np.float64) - self.corner[axis]
        if axis not in self.run.axes:
            return np.asarray(along * 0)
        if len(spacings := self.run.spacings(axis)) == 1:
            return np.asarray(along / spacings[0])
        nodes = self.run.surface[axis].values
        return _on_line(nodes, np.arange(nodes.size), position)

    def spacings(self, axis: str) -> Floats:
        """The spacing in metres at each node: the derivative of its place by its number."""
        numbers = np.arange(self.run.surface.sizes[axis])
        if len(spacings := self.run.spacings(axis)) == 1:
            return np.full(numbers.size, spacings[0])
        spline = scipy.interpolate.CubicSpline(numbers, self.place(axis, numbers))
        return np.asarray(spline(numbers, 1))

    def steps(self, series: xr.DataArray) -> Indices:
        return np.rint(times(series) / self.step).astype(np.int64)

    def current_potential(self, x: Floats, y: Floats, time: ArrayLike) -> Floats:
        """The current's potential in m²/s, with which Bernoulli's equation needs no constant."""
        u, v = self.run.case.current
        return u * x + v * y - (u**2 + v**2) / 2 * np.asarray(time, np.float64)

    def first_depth(self) -> xr.DataArray:
        """The one bed that snapshots and gauges have room for."""
        if self.run.uplift is None:
            return self.run.depth
        time = times(self.run.eta)
        start = time[time >= min(self.request.options.start or 0, time[-1]) - 1e-9][0]
        self.request.note_once(
            f"warning: the bed moves, and the files have it as it was at t = {start:g} s"
        )
        return self.run.depth_at(start)


def warn_of_leftovers(folder: Path, pattern: str, written: list[Path]) -> None:
    """Warn of other files of a series, with which a script would mix two runs."""
    names = {path.name for path in folder.iterdir() if re.fullmatch(pattern, path.name)}
    if others := sorted(names - {path.name for path in written}):
        more = f" and {len(others) - 1} more" if others[1:] else ""
        warn(f"{folder} also holds {others[0]}{more}, which this export did not write")
