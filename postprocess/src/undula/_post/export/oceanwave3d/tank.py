"""A run as OceanWave3D would have it: along its grid, from its first node, by step numbers."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
import xarray as xr
from numpy.typing import ArrayLike, NDArray

from undula._errors import InputError, UnsuitableError
from undula._post.export.product import check_target
from undula._post.files import replacing
from undula._post.messages import warn
from undula._post.request import Request
from undula._series import Floats, times

Indices = NDArray[np.int64]

_WIDEST_FLUME = 1000
"""Metres. A greater y is a place on a map, which the text files would round."""


class Tank:
    def __init__(self, request: Request) -> None:
        self.run = run = request.run
        self._request = request
        if run.case.step is None:
            raise UnsuitableError("the result's case has no time.step")
        self.step = run.case.step
        self.axes = "x" if run.is_flume else "xy"
        nodes = {axis: run.surface[axis].values.astype(np.float64) for axis in "xy"}
        self.corner = {axis: float(nodes[axis][0]) for axis in "xy"}
        self.spacing = {a: float(np.ptp(nodes[a])) / (nodes[a].size - 1) for a in self.axes}
        self._flume_y = self._choose_flume_y()
        self._tell_of_differences()

    def _choose_flume_y(self) -> float:
        given, own = self._request.options.y, self.corner["y"]
        if not self.run.is_flume and given is not None:
            raise InputError("--y gives the y to write for a flume; a basin has its own")
        if given is not None:
            return given
        is_plain = self.corner["x"] == 0 and abs(own) < _WIDEST_FLUME
        return own if self.run.is_flume and is_plain else 0

    def _tell_of_differences(self) -> None:
        run, frame, tell = self.run, self.run.case.frame, self._request.note_once
        across = self.corner["y"] if self._request.options.y is None else self._flume_y
        if frame.rotation or self.corner["x"] or across != self._flume_y:
            east, north = frame.on_map(self.corner["x"], self.corner["y"])
            text = f"x and y are measured from the first node, at ({east:.12g}, {north:.12g})"
            turn = f"; they and the velocities are along the grid, turned {frame.rotation:.10g}°"
            tell(text + turn if frame.rotation else text)
        for axis in filter(run.is_periodic, self.axes):
            tell(f"{axis} is periodic, not between walls: its period is one cell more than L{axis}")
        if run.depth.isnull().any():
            tell("nodes on land or in a structure hold NaN, which OceanWave3D never writes")

    def place(self, axis: str, index: ArrayLike) -> Floats:
        """Of the nodes with these numbers, counted from 0."""
        if axis not in self.axes:
            return np.full(np.shape(index), self._flume_y, np.float64)
        return np.asarray(index, np.float64) * self.spacing[axis]

    def index(self, axis: str, position: ArrayLike) -> Floats:
        """Where places on the result's axis lie among the nodes."""
        along = np.asarray(position, np.float64) - self.corner[axis]
        return np.asarray(along / self.spacing[axis] if axis in self.axes else along * 0)

    def steps(self, series: xr.DataArray) -> Indices:
        return np.rint(times(series) / self.step).astype(np.int64)

    def current_potential(self, x: Floats, y: Floats, time: ArrayLike) -> Floats:
        """With the part in time that leaves Bernoulli's equation without a constant."""
        u, v = self.run.case.current
        return u * x + v * y - (u**2 + v**2) / 2 * np.asarray(time, np.float64)

    def first_depth(self) -> xr.DataArray:
        """The one bed that snapshots and gauges have room for."""
        if self.run.uplift is None:
            return self.run.depth
        time = times(self.run.eta)
        start = time[time >= min(self._request.options.start or 0, time[-1]) - 1e-9][0]
        self._request.note_once(
            f"warning: the bed moves, and the files have it as it was at t = {start:g} s"
        )
        return self.run.depth_at(start)

    @contextmanager
    def writing(self, target: Path) -> Iterator[IO[bytes]]:
        check_target(self._request, target)
        with replacing(target) as path, path.open("wb") as file:
            yield file


def warn_of_leftovers(folder: Path, pattern: str, written: list[Path]) -> None:
    """A script that takes every file of a series would mix two runs."""
    names = {path.name for path in folder.iterdir() if re.fullmatch(pattern, path.name)}
    if others := sorted(names - {path.name for path in written}):
        more = f" and {len(others) - 1} more" if others[1:] else ""
        warn(f"{folder} also holds {others[0]}{more}, which this export did not write")
