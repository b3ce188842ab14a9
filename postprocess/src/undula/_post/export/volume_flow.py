"""The flow of a result's /volume, between its nodes and levels."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from undula._errors import UnsuitableError
from undula._post.case import turned
from undula._post.request import Request
from undula._post.run import Run
from undula._post.words import warn
from undula._series import BLOCK_VALUES, Floats, evenly_sampled, extremes, pieces, times

LEAST_NODES = 5
"""A pressure's gradient needs so many along each axis."""
SAMPLES_A_PERIOD = 20
"""Other programs interpolate in time, and with fewer they miss the harmonics of a steep wave."""

_STENCIL = 7


def stencil_weights(samples: Floats, wanted: Floats, derivative: int = 0) -> Floats:
    """The matrix that gives values, or first derivatives, at `wanted` from those at `samples`."""
    count = min(_STENCIL, samples.size)
    firsts = np.clip(np.searchsorted(samples, wanted) - count // 2, 0, samples.size - count)
    weights = np.zeros((wanted.size, samples.size))
    for row, (place, first) in enumerate(zip(wanted, firsts, strict=True)):
        offsets = samples[first : first + count] - place
        scale = np.ptp(offsets) or 1
        powers = np.vander(offsets / scale, increasing=True).T
        exact = np.arange(count) == derivative
        weights[row, first : first + count] = np.linalg.solve(powers, exact) / scale**derivative
    return weights


def coarsest_interval(run: Run) -> float:
    """The most seconds between samples that a hand-off takes."""
    return min(run.nominal_periods, default=np.inf) / SAMPLES_A_PERIOD


def advised_interval(run: Run) -> float:
    """A whole number of steps that gives about forty samples a period, in seconds."""
    steps = min(coarsest_interval(run) / 2, run.case.step * 100) / run.case.step
    return run.case.step * (max(1, int(steps + 1e-9)) if run.nominal_periods else 1)


def require_fine_in_time(run: Run, interval: float, key: str) -> None:
    if interval > max(coarsest_interval(run), run.case.step) * (1 + 1e-6):
        raise UnsuitableError(
            f"its samples are {interval:g} s apart, which is too coarse for these waves. Give "
            f"`every: {advised_interval(run):.6g}` under {key}, and run the case again"
        )


def _lines_to_add(run: Run) -> str:
    """An example of the output, in the middle of the domain."""
    ranges = []
    for axis in run.axes:
        nodes = run.surface[axis].values
        first = max(0, nodes.size // 2 - 10)
        ranges.append(f"{axis}: [{nodes[first]:.6g}, {nodes[first : first + 21][-1]:.6g}]")
    return (
        "Add these lines, with a region round the place that you need, and run the case again:\n"
        f"output:\n  volume: {{region: {{{', '.join(ranges)}}}, "
        f"every: {advised_interval(run):.6g}}}"
    )


@dataclass(frozen=True)
class Columns:
    """The flow at some times, along the grid's axes. Arrays are by time, level, y and x."""

    depth: Floats  # in metres, by y and x
    eta: Floats  # in metres, with one level
    velocity: list[Floats]  # in m/s
    pressure: Floats  # in Pa, less that of still water
    acceleration: list[Floats]  # that of the water itself, in m/s²


class VolumeFlow:
    """The evenly spaced times of the volume from --start to --end."""

    def __init__(self, request: Request) -> None:
        run = self._run = request.run
        if not run.holds("volume"):
            raise UnsuitableError(f"the result has no volume. {_lines_to_add(run)}")
        volume = request.within(run.group("volume"))
        if "uplift" in volume:
            raise UnsuitableError("its bed moves, and the format has a fixed one")
        if min(volume.sizes[axis] for axis in run.axes) < LEAST_NODES:
            raise UnsuitableError(
                f"its volume has fewer than {LEAST_NODES} nodes along an axis. {_lines_to_add(run)}"
            )
        eta, interval = evenly_sampled(volume["eta"])
        require_fine_in_time(run, interval, "output.volume")
        self._volume = volume.sel(time=eta["time"])
        self.interval = float(f"{interval:.10g}")
        self.times = times(eta)
        self.nodes = {axis: volume[axis].values for axis in "xy"}
        for zone in run.zones:
            low, high = self.nodes[zone.axis][[0, -1]]
            if low < zone.high and zone.low < high:
                warn(f"the volume reaches into a {zone.type} zone, where the waves are not free")

    def extremes(self) -> tuple[float, float]:
        """The lowest and the highest elevation in metres."""
        low, high = (self._wet(end.values) for end in extremes(self._volume["eta"]))
        return float(low.min()), float(high.max())

    def depth(self, x: Floats, y: Floats) -> Floats:
        """The still-water depth in metres on a lattice, by y and x."""
        window, along_x, along_y = self._weights(x, y)
        return self._wet(along_y[0] @ self._volume["depth"][window].values @ along_x[0].T)

    def columns(
        self, x: Floats, y: Floats, sigma: Floats, rows: slice = slice(None)
    ) -> Iterator[Columns]:
        """The flow on a lattice and its levels, a block of times after another."""
        window, along_x, along_y = self._weights(x, y)
        levels = self._volume["sigma"].values
        up = [stencil_weights(levels, sigma, n) for n in (0, 1)]
        volume, case = self._volume.isel(window | {"time": rows}), self._run.case
        depth = volume["depth"].values.astype(float)

        def read(values: Floats, dx: int = 0, dy: int = 0, dsigma: int = 0) -> Floats:
            flat = along_y[dy] @ values @ along_x[dx].T
            return self._wet(np.moveaxis(np.tensordot(up[dsigma], flat, (1, 1)), 0, 1))

        size = max(sigma.size * x.size * y.size, depth.size * levels.size)
        for block in pieces(volume.sizes["time"], BLOCK_VALUES // size):
            eta, u, v, w, pressure = (
                volume[name][block].values.astype(float)
                for name in ("eta", "u", "v", "w", "pressure")
            )
            z = levels[:, None, None] * (depth + eta[:, None]) - depth
            pressure += case.density * case.gravity * z
            # By Euler's equation, with derivatives at a fixed z from those along the levels.
            upward = read(pressure, dsigma=1) / read(z, dsigma=1)
            across = (read(pressure, *way) - read(z, *way) * upward for way in ((1, 0), (0, 1)))
            yield Columns(
                self.depth(x, y),
                self._wet(along_y[0] @ eta @ along_x[0].T)[:, None],
                [*map(read, turned(u, v, case.rotation)), read(w)],
                read(pressure),
                [-gradient / case.density for gradient in (*across, upward)],
            )

    def _weights(self, x: Floats, y: Floats) -> tuple[dict[str, slice], list[Floats], list[Floats]]:
        """The nodes that a lattice needs, and their weights in values and slopes along x and y."""
        window, weights = {}, []
        for axis, wanted in (("x", x), ("y", y)):
            both = [stencil_weights(self.nodes[axis], wanted, n) for n in (0, 1)]
            used = np.flatnonzero(np.any(both, axis=(0, 1)))
            window[axis] = slice(used[0], used[-1] + 1)
            weights.append([one[:, window[axis]] for one in both])
        return window, weights[0], weights[1]

    @staticmethod
    def _wet(values: Floats) -> Floats:
        if np.isfinite(values).all():
            return values
        raise UnsuitableError(
            "the volume holds a structure, or ground that falls dry. Export a run of the waves "
            "alone, with output.volume.region in open water"
        )
