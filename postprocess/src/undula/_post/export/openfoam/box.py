"""The cells of a box round the volume, and the water and air in them."""

import math
from collections.abc import Iterator

import numpy as np

from undula._errors import InputError, UnsuitableError
from undula._post.case import SIDES
from undula._post.export.volume_flow import VolumeFlow
from undula._series import Floats

_CELLS_IN_HEIGHT = 12
_WIDTH_OVER_HEIGHT = 2
_GROWTH = 1.1
"""The factor from one cell's height to the next, away from the surface."""
_MOST_CELLS = 50e6
_SIGMA = np.sin(np.linspace(0, np.pi / 2, 65))


def _growing(span: float, first: float) -> Floats:
    """The heights of cells that fill `span` metres, and grow from about `first`."""
    count = max(1, round(math.log1p(span * (_GROWTH - 1) / first) / math.log(_GROWTH)))
    heights = _GROWTH ** np.arange(count, dtype=float)
    return heights * span / float(heights.sum())


class Box:
    """Cells are `cell` metres high where the surface passes, and grow towards bed and lid."""

    def __init__(self, flow: VolumeFlow, is_flume: bool, cell: float | None) -> None:
        self.is_flume = is_flume
        self.depths = flow.depth(flow.nodes["x"], flow.nodes["y"])
        trough, crest = flow.extremes()
        if cell is None and crest == trough:
            raise UnsuitableError("the water in the volume is still. Give a --cell")
        cell = cell or (crest - trough) / _CELLS_IN_HEIGHT
        width, bed = _WIDTH_OVER_HEIGHT * cell, -float(self.depths.max())
        spans = {axis: np.ptp(nodes) or width for axis, nodes in flow.nodes.items()}
        low, high = max(trough - 2 * cell, (bed + trough) / 2), crest + 2 * cell
        count = math.ceil((high - low) / cell)
        under, over = _growing(low - bed, cell)[::-1], _growing(high - low, cell)
        cells = math.prod(spans.values()) / width**2 * (count + under.size + over.size)
        if cells > _MOST_CELLS:
            raise InputError(
                f"cells of {cell:.3g} m make a box of {cells:.2g}; the limit is {_MOST_CELLS:g}. "
                "Give a larger --cell, or run the case with a smaller output.volume.region"
            )
        self.sections = [under, np.full(count, (high - low) / count), over]
        self.faces = {"z": bed + np.cumsum([0, *np.concatenate(self.sections)])}
        for axis, span in spans.items():
            steps = max(1, round(span / width))
            self.faces[axis] = flow.nodes[axis][0] + np.linspace(0, span, steps + 1)
        self.centres = {axis: (ends[1:] + ends[:-1]) / 2 for axis, ends in self.faces.items()}

    def face_centres(self, side: str) -> tuple[Floats, Floats]:
        """The x and y of a side's points. They must span a plane, so a flume has two columns."""
        axis, end = SIDES[side]
        lattice = self.centres | {axis: self.faces[axis][[end]]}
        return lattice["x"], (self.faces if self.is_flume else lattice)["y"]

    def fields(
        self, flow: VolumeFlow, x: Floats, y: Floats, rows: slice = slice(None)
    ) -> Iterator[tuple[Floats, Floats]]:
        """The velocity and the share of water at each time, with x fastest and z slowest."""
        bottoms, tops = (self.faces["z"][part, None, None] for part in (slice(-1), slice(1, None)))
        for block in flow.columns(x, y, _SIGMA, rows):
            for n, eta in enumerate(block.eta):
                alpha = np.clip((eta - bottoms) / (tops - bottoms), 0, 1)
                middle = (bottoms + np.minimum(tops, eta)) / 2
                sigma = (middle + block.depth) / (eta + block.depth)
                level = np.interp(sigma, _SIGMA, np.arange(_SIGMA.size))
                lower = np.minimum(level.astype(int), _SIGMA.size - 2)
                parts = []
                for part in block.velocity:
                    below, above = (np.take_along_axis(part[n], lower + up, 0) for up in (0, 1))
                    parts.append(below + (level - lower) * (above - below))
                # The air next to the surface goes with it, since OpenFOAM blends times and points.
                moves = (bottoms - eta < tops - bottoms) & (sigma > 0)
                yield (np.stack(parts, -1) * moves[..., None]).reshape(-1, 3), alpha.ravel()
