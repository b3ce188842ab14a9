"""The area that a map shows, and how the grid lies on it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import xarray as xr
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, Bbox, Transform

from undula._errors import InputError, UnsuitableError
from undula._post.case import SIDES
from undula._post.run import Run, Zone
from undula._post.style import WIDTH, finite
from undula._series import Floats

_MOST_ELONGATED = 8.0
"""A longer domain would be a thread at true aspect, so its short side is stretched."""

_LEAST_FILLED = 0.2
"""A turned domain that would fill less of its map is drawn along its grid."""

_TALLEST = 6.4  # inches
_SPARE_NODES = 3  # beyond the extent, so that nothing is seen to end at its edge


class Plan:
    """The domain, closed along periodic axes, perhaps mirrored in a wall, and cut to an extent.

    `position` and `domain` are along the grid. `frame` takes them to the axes of the picture,
    which are the map's unless it is drawn `along_grid`. `window` is what those axes show.
    """

    def __init__(
        self,
        run: Run,
        mirror: str | None,
        extent: Sequence[float] | None = None,
        along_grid: bool = False,
    ) -> None:
        if run.is_flume:
            raise UnsuitableError("a flume has no map")
        self.run, self.mirror, self.zones = run, mirror, list(run.zones)
        self.position = {axis: run.positions(axis) for axis in "xy"}
        self._nodes = {a: np.arange(self.position[a].size) % run.depth.sizes[a] for a in "xy"}
        self.placings = [Affine2D()]  # of the domain itself, and of any mirror image
        self._own = _bounds(self.position)
        if mirror:
            self._add_image(mirror)
        self.domain, self.frame, self.turn = _bounds(self.position), to_map(run), run.case.rotation
        self.window = _box_round(self.domain, self.frame)
        if extent is not None:
            self._cut_to(extent)
        is_thread = size_of(self.domain).prod() < _LEAST_FILLED * size_of(self.window).prod()
        if along_grid or (is_thread and extent is None):
            self.window, self.frame, self.turn = self._on_grid(self.window), Affine2D(), 0
        self._fit_page()

    def _add_image(self, side: str) -> None:
        if (kind := self.run.case.boundaries[side].type) != "wall":
            raise InputError(f"--mirror needs a wall, but the {side} side is of type {kind}")
        axis, end = SIDES[side]
        own, twice = self.position[axis], 2 * self.position[axis][end]
        image = np.delete(self._nodes[axis], end)
        both = np.concatenate([own, twice - own[image]])
        self._nodes[axis] = np.concatenate([self._nodes[axis], image])[np.argsort(both)]
        self.position[axis] = np.sort(both)
        across = [zone for zone in self.zones if zone.axis == axis]
        self.zones += [Zone(z.type, axis, twice - z.high, twice - z.low) for z in across]
        flip = (-1, 0, 0, 1, twice, 0) if axis == "x" else (1, 0, 0, -1, 0, twice)
        self.placings.append(Affine2D.from_values(*flip))

    def _cut_to(self, extent: Sequence[float]) -> None:
        whole, cut = self.window, Bbox.intersection(self.window, box_of(extent))
        if (
            cut is None
            or not (size_of(cut) > 0).all()
            or not _holds(self.position, self.frame, cut).any()
        ):
            raise _outside(extent, f"the {'turned ' * bool(self.turn)}domain", whole)
        self.window = cut
        for axis, ends in zip("xy", self._on_grid(cut).get_points().T, strict=True):
            first, last = np.searchsorted(self.position[axis], ends)
            kept = slice(max(first - _SPARE_NODES, 0), last + _SPARE_NODES)
            self.position[axis], self._nodes[axis] = (
                self.position[axis][kept],
                self._nodes[axis][kept],
            )

    def _on_grid(self, window: Bbox) -> Bbox:
        """The part of the domain, along the grid, that holds a window on the map."""
        box = _box_round(window, self.frame.inverted())
        return Bbox(box.get_points().clip(self.domain.min, self.domain.max))

    def _fit_page(self) -> None:
        true_aspect = self.window.width / self.window.height
        aspect = float(np.clip(true_aspect, 1 / _MOST_ELONGATED, _MOST_ELONGATED))
        self.stretch = true_aspect / aspect  # of y against x
        self.width = min(WIDTH, _TALLEST * aspect)
        self.height = self.width / aspect

    @cached_property
    def in_view(self) -> np.ndarray:
        return _holds(self.position, self.frame, self.window)

    @cached_property
    def depth(self) -> Floats:
        """The still-water depth, carried on behind walls."""
        return self.spread(self.run.carried_ashore(self.run.depth))

    def spread(self, field: xr.DataArray, image: xr.DataArray | None = None) -> Floats:
        """A map's values over the area. The mirror shows those of `image`, if it has its own."""
        nodes = np.ix_(self._nodes["y"], self._nodes["x"])
        if image is None:
            return finite(field.values[nodes])
        x, y = self.position["x"], self.position["y"][:, None]
        is_own = (x == x.clip(*self._own.intervalx)) & (y == y.clip(*self._own.intervaly))
        return finite(np.where(is_own, field.values[nodes], image.values[nodes]))

    def outline(self, placing: Affine2D | None = None) -> Path:
        """The edge of what shows of the whole area, or of one of its `placings`."""
        box, to_axes = (self._own, placing + self.frame) if placing else (self.domain, self.frame)
        corners = to_axes.transform(box.corners()[[0, 2, 3, 1, 0]])
        edge = Path(corners, closed=True)
        is_seen = edge.intersects_bbox(self.window)
        return edge.clip_to_bbox(self.window) if is_seen else Path(corners[[0, 0, 0]], closed=True)

    def shows(self, places: Floats) -> np.ndarray:
        """Whether each of these places, which are on the picture's axes, lies in the window."""
        slack = 1e-9 * size_of(self.window).max()
        is_between = (places >= self.window.min - slack) & (places <= self.window.max + slack)
        return np.asarray(is_between.all(axis=-1))

    @property
    def labels(self) -> tuple[str, str]:
        """Of the picture's two axes."""
        if self.turn != self.run.case.rotation:
            return "x along the grid (m)", "y along the grid (m)"
        is_on_earth = "crs" in self.run.case.keys["domain"]
        return ("easting (m)", "northing (m)") if is_on_earth else ("x (m)", "y (m)")

    def remarks(self) -> str:
        """Words for the end of a caption, on how the area differs from the true map."""
        remarks = f"; mirrored in the {self.mirror} wall" if self.mirror else ""
        if abs(self.stretch - 1) > 1e-9:
            axis, factor = ("y", self.stretch) if self.stretch > 1 else ("x", 1 / self.stretch)
            remarks += f"; {axis} stretched {factor:.3g} times"
        if rotation := self.run.case.rotation - self.turn:
            remarks += f"; axes turned {rotation:.4g}° from the map's"
        return remarks


def to_map(run: Run) -> Affine2D:
    """From the result's axes to the map's, as `Case.on_map`."""
    case = run.case
    if not case.rotation:
        return Affine2D()
    return Affine2D().rotate_deg(case.rotation).translate(*case.origin)


def size_of(box: Bbox) -> Floats:
    return np.array(box.size)


def box_of(extent: Sequence[float]) -> Bbox:
    return Bbox(np.reshape(extent, (2, 2)).T)


def check_view(limits: list[float] | None, extent: list[float] | None, is_flume: bool) -> None:
    if limits and not limits[0] < limits[1]:
        raise InputError(f"--limits {_listed(limits)}: LOW must be less than HIGH")
    if not extent:
        return
    if len(extent) != 4 and not (is_flume and len(extent) == 2):
        raise InputError("--extent takes X0 X1 Y0 Y1" + (", or in a flume X0 X1" * is_flume))
    sizes = np.diff(extent)[::2]
    # A flume has no breadth, so a window on it needs none.
    if not ((sizes > 0).all() or (is_flume and sizes.min() == 0 < sizes.max())):
        raise InputError(f"--extent {_listed(extent)}: X0 must be less than X1, and Y0 than Y1")


def nodes_in(run: Run, window: Bbox, grid: xr.Dataset) -> np.ndarray:
    """Whether each node of a part of the result lies in a window on the map."""
    return _holds({axis: grid[axis].values for axis in "xy"}, to_map(run), window)


def span_in(run: Run, extent: Sequence[float], along: str, across: float) -> tuple[float, float]:
    """The part of a grid line that lies in an extent. Two numbers count along a flume."""
    nodes, frame = run.positions(along), to_map(run) if len(extent) == 4 else Affine2D()
    ends = np.column_stack([nodes[[0, -1]], [across, across]])[:, :: 1 if along == "x" else -1]
    ends, low, high = frame.transform(ends), float(nodes[0]), float(nodes[-1])
    for (start, end), bounds in zip(ends.T, np.reshape(extent, (-1, 2)), strict=False):
        if abs(end - start) > 1e-9 * np.ptp(nodes):
            entry, leaving = sorted(nodes[0] + (bounds - start) / (end - start) * np.ptp(nodes))
            low, high = max(low, entry), min(high, leaving)
        elif not bounds[0] - 1e-6 <= start <= bounds[1] + 1e-6:
            high = low
    if not (low < high and ((nodes >= low) & (nodes <= high)).any()):
        name = "the flume" if run.is_flume else f"the line along {along} at {across:.10g} m"
        raise _outside(extent, name, Bbox([ends.min(axis=0), ends.max(axis=0)]))
    return low, high


def _outside(extent: Sequence[float], name: str, box: Bbox) -> InputError:
    x, y = (" to ".join(dict.fromkeys(f"{end:.8g}" for end in ends)) for ends in box.get_points().T)
    return InputError(
        f"--extent {_listed(extent)} holds no node of {name}, which spans x = {x} m and y = {y} m"
    )


def _listed(numbers: Sequence[float]) -> str:
    return " ".join(f"{number:.10g}" for number in numbers)


def _holds(position: dict[str, Floats], frame: Affine2D, window: Bbox) -> np.ndarray:
    x, y = position["x"], position["y"][:, None]
    slack, inside = 1e-9 * size_of(window).max(), np.ones((y.size, x.size), bool)
    for (a, b, c), (low, high) in zip(frame.get_matrix(), window.get_points().T, strict=False):
        place = a * x + b * y + c
        inside &= (place >= low - slack) & (place <= high + slack)
    return inside


def _bounds(position: dict[str, Floats]) -> Bbox:
    return Bbox(np.column_stack([nodes[[0, -1]] for nodes in position.values()]))


def _box_round(box: Bbox, transform: Transform) -> Bbox:
    corners = transform.transform(box.corners())
    return Bbox([corners.min(axis=0), corners.max(axis=0)])
