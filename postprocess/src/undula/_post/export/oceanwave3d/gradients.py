"""The flow on some of a volume's columns, with its gradients at fixed z and a ghost level."""

import numpy as np
import xarray as xr
from scipy import sparse

from undula._post.case import turned
from undula._post.export.oceanwave3d.stencils import Lines, Stencils, weights
from undula._post.export.oceanwave3d.tank import Tank
from undula._series import Floats, Indices, times

_ACROSS = {"x": "u", "y": "v"}

_GHOST_LEVELS = 4
"""A gradient is extrapolated from this many levels. More would swing widely in deep water."""


def with_ghost(sigma: Floats) -> Floats:
    return np.concatenate([[-sigma[1]], sigma])


def _vertical(sigma: Floats, order: int) -> Floats:
    """The matrix that differentiates along the levels `sigma`, which run from bed to surface."""
    count, matrix = min(order + 1, sigma.size), np.zeros((sigma.size, sigma.size))
    for level, row in enumerate(matrix):
        first = min(max(0, level - order // 2), sigma.size - count)
        row[first : first + count] = weights(sigma[first : first + count] - sigma[level], 1)
    return matrix


def _as_key(indices: Indices) -> slice | Indices:
    """The indices as a slice if they are evenly spaced, since that is read much faster."""
    if indices.size == 1 or np.ptp(gaps := np.diff(indices)) == 0:
        return slice(indices[0], indices[-1] + 1, 1 if indices.size == 1 else gaps[0])
    return indices


class Patch:
    """Columns of the volume, and the box of nodes that their differences reach.

    Arrays are by node, time and level.
    """

    def __init__(
        self, tank: Tank, volume: xr.Dataset, lines: dict[str, Lines], nodes: dict[str, Indices]
    ) -> None:
        self._tank, self._lines = tank, lines
        columns, rows = (along.ravel() for along in np.meshgrid(nodes["x"], nodes["y"]))
        self._nodes = {"x": columns, "y": rows}
        near = {axis: self._stencils(axis, mirrored=True) for axis in lines}
        leaning = {axis: self._stencils(axis, mirrored=False) for axis in lines}
        self._box = nodes | {a: np.union1d(near[a].nodes, leaning[a].nodes) for a in lines}
        self._source = volume.isel({axis: _as_key(self._box[axis]) for axis in "xy"})
        self._own = self._in_box(columns, rows)
        self._even = {a: self._matrix(a, s, s.weights) for a, s in near.items()}
        self._odd = {a: self._matrix(a, s, s.weights * s.signs) for a, s in near.items()}
        self._leaning = {a: self._matrix(a, s, s.weights) for a, s in leaning.items()}
        self.values_a_time = self._source["phi"].size // volume.sizes["time"]
        self._depth = self._source["depth"].values.astype(np.float64).reshape(-1, 1, 1)
        self.places = [
            tank.place(a, np.rint(tank.index(a, volume[a].values))[self._nodes[a]]) for a in "xy"
        ]
        is_short = np.any([s.count <= tank.run.case.order for s in near.values()], axis=0)
        self.short_stencils = int((is_short & np.isfinite(self._depth[self._own, 0, 0])).sum())

    def _stencils(self, axis: str, *, mirrored: bool) -> Stencils:
        line = self._nodes["y" if axis == "x" else "x"]
        return self._lines[axis].stencils(line, self._nodes[axis], mirrored=mirrored)

    def _in_box(self, columns: Indices, rows: Indices) -> Indices:
        x, y = self._box["x"], self._box["y"]
        return np.searchsorted(y, rows) * x.size + np.searchsorted(x, columns)

    def _matrix(self, axis: str, near: Stencils, values: Floats) -> sparse.csr_array:
        at = (near.nodes if a == axis else self._nodes[a][:, None] for a in "xy")
        starts = np.arange(0, values.size + 1, values.shape[1])
        shape = (len(values), self._box["x"].size * self._box["y"].size)
        return sparse.csr_array((values.ravel(), self._in_box(*at).ravel(), starts), shape)

    def _slope(self, matrices: dict[str, sparse.csr_array], axis: str, field: Floats) -> Floats:
        """The derivative of a field along an axis, on each level."""
        if axis not in matrices:
            return 0 * field[self._own] + 0.0
        flat = matrices[axis] @ field.reshape(len(field), -1)
        return np.asarray(flat, np.float64).reshape(-1, *field.shape[1:])

    def _read(self, name: str, rows: Indices) -> Floats:
        values = self._source[name].isel(time=_as_key(rows)).values
        by_node = values.reshape(rows.size, -1, len(self._depth)).transpose(2, 0, 1)
        return np.ascontiguousarray(by_node, np.float64)

    def _depth_at(self, rows: Indices) -> Floats:
        return self._depth - self._read("uplift", rows) if "uplift" in self._source else self._depth

    def bed(self, row: int) -> Floats:
        """Each node's x, y, depth and its slopes, which lean since a mirror would add a kink."""
        depth = self._depth_at(np.array([row]))
        slopes = (self._slope(self._leaning, axis, depth).ravel() for axis in "xy")
        return np.column_stack([*self.places, depth[self._own].ravel(), *slopes])

    def records(self, rows: Indices) -> dict[str, Floats]:
        """The records at some of the volume's times, by names such as `eta_x` and `u_z`."""
        case, sigma = self._tank.run.case, self._source["sigma"].values
        depth, eta = self._depth_at(rows), self._read("eta", rows)
        flow = {name: self._read(name, rows) for name in ("u", "v", "w")}
        u, v = turned(flow["u"], flow["v"], case.rotation)
        # A wall mirrors the waves' flow, and not the current.
        flow |= {"u": u - case.current[0], "v": v - case.current[1]}
        found = {name: values[self._own] for name, values in flow.items()}
        found |= {"eta": eta[self._own], "phi": self._read("phi", rows)[self._own]}
        height, rise = (depth + eta)[self._own], {}
        for axis in "xy":
            found[f"eta_{axis}"] = slope = self._slope(self._even, axis, eta)
            rise[axis] = sigma * slope + (sigma - 1) * self._slope(self._even, axis, depth)
        along = {
            (name, axis): self._slope(self._odd if name == _ACROSS[axis] else self._even, axis, f)
            for name, f in flow.items()
            for axis in "xy"
        }
        found |= _through_the_depth(found, along, rise, height, sigma, case.order)
        x, y = (place[:, None, None] for place in self.places)
        found["phi"] += self._tank.current_potential(x, y, times(self._source["eta"])[rows, None])
        found["u"] += case.current[0]
        found["v"] += case.current[1]
        return found


def _through_the_depth(
    flow: dict[str, Floats],
    along: dict[tuple[str, str], Floats],
    rise: dict[str, Floats],
    height: Floats,
    sigma: Floats,
    order: int,
) -> dict[str, Floats]:
    """The fields and their gradients, from their slopes `along` levels that `rise` so steeply."""
    plain, ghosted = _vertical(sigma, order)[0], _vertical(with_ghost(sigma), order)[1:]

    def on_bed(name: str, axis: str) -> Floats:
        upward = (flow[name] @ plain)[..., None] / height
        return np.asarray(along[name, axis][..., :1] - rise[axis][..., :1] * upward)

    # The flow has neither curl nor divergence, which gives each field's z-gradient on the bed.
    known = {"phi": flow["w"][..., :1], "u": on_bed("w", "x"), "v": on_bed("w", "y")}
    known["w"] = -on_bed("u", "x") - on_bed("v", "y")
    found = {}
    for name, gradient in known.items():
        ghost = (height * gradient - (flow[name] @ ghosted[0, 1:])[..., None]) / ghosted[0, 0]
        found[name] = np.concatenate([ghost, flow[name]], axis=-1)
    below = weights(sigma[:_GHOST_LEVELS] + sigma[1], 0)
    for name in "uvw":
        upward = found[name] @ ghosted.T / height
        gradients = {"z": upward} | {a: along[name, a] - rise[a] * upward for a in "xy"}
        for axis, values in gradients.items():
            ghost = (values[..., : below.size] @ below)[..., None]
            found[f"{name}_{axis}"] = np.concatenate([ghost, values], axis=-1)
    return found
