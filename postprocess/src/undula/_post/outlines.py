"""The shore, the structures and the berths, from a result's groups of those names."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import xarray as xr
from matplotlib.path import Path

from undula._series import Floats


class Stretch(NamedTuple):
    """A line of corners along which a wall sends back the same share of a wave's height."""

    line: Floats
    reflection: float


class Outlines:
    """Lines of corners along the result's axes. Rings have what is solid on their left."""

    def __init__(
        self,
        shore: xr.Dataset | None,
        structures: xr.Dataset | None,
        berths: xr.Dataset | None = None,
    ) -> None:
        self.berths: dict[str, Floats] = {}
        if berths is not None:
            self.berths = dict(zip(berths["name"].values.tolist(), _lines_of(berths), strict=True))
        self.shore = [] if shore is None else _lines_of(shore)
        self.thin_walls: list[Floats] = []
        bodies: dict[int, list[Floats]] = {}
        if structures is not None:
            owners, thinness = structures["structure"].values, structures["thin"].values
            for line, owner, is_thin in zip(_lines_of(structures), owners, thinness, strict=True):
                (self.thin_walls if is_thin else bodies.setdefault(owner, [])).append(line)
        self.solids = [_oriented(ring, rings) for rings in bodies.values() for ring in rings]
        self.stretches = [*_shore_stretches(shore), *_structure_stretches(structures)]

    def has_thin_wall_between(self, first: Floats, second: Floats) -> bool:
        way = Path([first, second])
        return any(way.intersects_path(Path(wall), filled=False) for wall in self.thin_walls)


def _lines_of(group: xr.Dataset) -> list[Floats]:
    corners = np.column_stack([group["x"].values, group["y"].values])
    return np.split(corners, np.cumsum(group["corners"].values)[:-1])


def _shore_stretches(shore: xr.Dataset | None) -> Iterator[Stretch]:
    """Each corner holds the reflection from there to the next. Older results hold none."""
    if shore is None or "reflection" not in shore:
        return
    by_ring = np.split(shore["reflection"].values, np.cumsum(shore["corners"].values)[:-1])
    for ring, values in zip(_lines_of(shore), by_ring, strict=True):
        starts = np.flatnonzero(np.diff(values, prepend=np.nan))
        closed = closed_ring(ring)
        for start, end in zip(starts, [*starts[1:], values.size], strict=False):
            yield Stretch(closed[start : end + 1], float(values[start]))


def _structure_stretches(structures: xr.Dataset | None) -> Iterator[Stretch]:
    if structures is None or "reflection" not in structures:
        return
    thinness, values = structures["thin"].values, structures["reflection"].values
    for line, is_thin, value in zip(_lines_of(structures), thinness, values, strict=True):
        yield Stretch(line if is_thin else closed_ring(line), float(value))


def closed_ring(ring: Floats) -> Floats:
    return np.vstack([ring, ring[:1]])


def _oriented(ring: Floats, rings: list[Floats]) -> Floats:
    """The ring, clockwise if it is a hole: Matplotlib would fill one that ran anticlockwise."""
    around = sum(Path(other).contains_point(tuple(ring[0])) for other in rings if other is not ring)
    x, y = (ring - ring[0]).T
    is_anticlockwise = x[:-1] @ y[1:] > y[:-1] @ x[1:]
    return ring if is_anticlockwise == (around % 2 == 0) else ring[::-1]
