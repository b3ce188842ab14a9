"""Differences along the lines of a grid, which reach neither onto land nor through a wall."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from undula._post.case import SIDES
from undula._post.export.oceanwave3d.tank import Tank
from undula._post.run import OTHER_AXIS
from undula._series import Floats, Indices

_ASIDE, _ROUNDING = 1e-4, 1e-7  # shares of a cell


def weights(offsets: Floats, derivative: int) -> Floats:
    """Weights for the value (0) or the slope (1), at zero, of a polynomial through `offsets`."""
    scale = float(abs(offsets).max())
    powers = np.vander(offsets / scale, increasing=True).T
    return np.asarray(np.linalg.solve(powers, np.eye(offsets.size)[derivative]) / scale**derivative)


@cache
def _table(order: int) -> Floats:
    """Weights of slopes, by the number of nodes and of those behind. One node gives NaN."""
    table = np.zeros((order + 2, order + 1, order + 1))
    table[1] = np.nan
    for count in range(2, order + 2):
        for behind in range(count):
            table[count, behind, :count] = weights(np.arange(float(count)) - behind, 1)
    return table


@dataclass(frozen=True)
class Stencils:
    """Differences along lines, with a row for each node at which a slope is wanted."""

    nodes: Indices  # along the line
    weights: Floats
    signs: Indices  # −1 for an image in a wall, where the velocity across it changes sign
    count: Indices


class Lines:
    """The grid lines along one axis within `region`, which has a range of nodes for each axis."""

    def __init__(self, tank: Tank, axis: str, region: dict[str, range]) -> None:
        run, own = tank.run, region[axis]
        self._order, self._size = run.case.order, len(own)
        self._spacings = tank.spacings(axis)[own.start : own.stop]
        at_side = {0: own.start == 0, -1: own.stop == run.surface.sizes[axis]}
        self._wraps = run.is_periodic(axis) and all(at_side.values())
        self._mirrors = [
            at_side[end] and run.case.boundaries[side].is_mirror
            for side, (across, end) in SIDES.items()
            if across == axis
        ]
        wet = run.depth.notnull().transpose(OTHER_AXIS[axis], axis).values
        joined = wet & np.roll(wet, -1, axis=1) & ~_cut(tank, axis, wet.shape)
        lines = region[OTHER_AXIS[axis]]
        self._joined = joined[lines.start : lines.stop, own.start : own.stop]

    def stencils(self, line: Indices, node: Indices, *, mirrored: bool = True) -> Stencils:
        """Stencils that are centred where there is room, else lean, and shorten only if forced."""
        order = self._order
        (back, back_signs, behind), (on, on_signs, ahead) = (
            self._walk(line, node, way, mirrored) for way in (-1, 1)
        )
        count = np.minimum(order + 1, behind + ahead + 1)
        behind = np.minimum(behind, np.maximum(order // 2, count - 1 - ahead))
        # Places beyond the count have no weight, and repeat the last node.
        picks = (order - behind)[:, None] + np.minimum(np.arange(order + 1), count[:, None] - 1)
        nodes, signs = (
            np.take_along_axis(np.hstack([first[:, :0:-1], second]), picks, axis=1)
            for first, second in ((back, on), (back_signs, on_signs))
        )
        weights = _table(order)[count, behind] / self._spacings[node, None]
        return Stencils(nodes, weights, signs, count)

    def _walk(
        self, line: Indices, node: Indices, way: int, mirrored: bool
    ) -> tuple[Indices, Indices, Indices]:
        """The nodes met in `order` steps, their signs, and how many steps could be taken."""
        nodes, signs = [node], [np.ones_like(node)]
        going, reach = np.ones(node.size, bool), np.zeros_like(node)
        for _ in range(self._order):
            here, heading = nodes[-1], way * signs[-1]
            for is_mirror, beyond in zip(self._mirrors, (-1, self._size), strict=True):
                if is_mirror and mirrored:
                    heading = np.where(here + heading == beyond, -heading, heading)
            there = here + heading
            going &= self._wraps | ((there >= 0) & (there < self._size))
            going &= self._joined[line, np.minimum(here, there) % self._size]
            reach += going
            nodes.append(there % self._size)
            signs.append(way * heading)
        return np.column_stack(nodes), np.column_stack(signs), reach


def _cut(tank: Tank, axis: str, shape: tuple[int, ...]) -> np.ndarray:
    """Whether a structure stands between each node and the next, though both may be wet."""
    cut, outlines, barriers = np.zeros(shape, bool), tank.run.outlines, list[tuple[int, Floats]]()
    for wall in outlines.thin_walls:
        barriers += _crossings(tank, axis, wall, shape[0], (-_ASIDE, _ASIDE))
    for ring in outlines.solids:
        closed = np.vstack([ring, ring[:1]])
        for line, places in _crossings(tank, axis, closed, shape[0], (_ASIDE,)):
            middles = (places[::2] + places[1::2]) / 2
            barriers.append((line, middles[np.diff(places)[::2] < 1]))
    for line, places in barriers:
        # The solver leaves a node on a thin wall to its west or south.
        links = np.floor(places + _ROUNDING).astype(np.int64)
        cut[line, links[(links >= 0) & (links < shape[1])]] = True
    return cut


def _crossings(
    tank: Tank, axis: str, corners: Floats, count: int, shifts: tuple[float, ...]
) -> Iterator[tuple[int, Floats]]:
    """The places where an outline meets each line, which is shifted a little to miss corners."""
    along = tank.index(axis, corners[:, "xy".index(axis)])
    across = corners[:, 1 - "xy".index(axis)]
    is_basin = OTHER_AXIS[axis] in tank.run.axes
    across = tank.index(OTHER_AXIS[axis], across) if is_basin else across - tank.corner["y"]
    for line in range(max(0, int(across.min())), min(count, int(across.max()) + 2)):
        for shift in shifts:
            height = across - line - shift
            met = np.flatnonzero((height[:-1] > 0) != (height[1:] > 0))
            share = height[met] / (height[met] - height[met + 1])
            yield line, np.sort(along[met] + share * (along[met + 1] - along[met]))
