"""Waves for OpenFAST's SeaState: full kinematics (WaveMod 6), and an elevation (WaveMod 5)."""

import math
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import IO

import numpy as np

from undula import __version__
from undula._errors import InputError, UnsuitableError
from undula._post.case import turned
from undula._post.export.volume_flow import VolumeFlow, advised_interval, require_fine_in_time
from undula._post.products import Product, Products, Writer, check_target, writing
from undula._post.request import Request
from undula._post.run import Run
from undula._post.words import warn
from undula._series import Floats, evenly_sampled, times

Settings = dict[str, object]

_FILES = {
    "Vxi": "velocity along x in m/s",
    "Vyi": "velocity along y in m/s",
    "Vzi": "upward velocity in m/s",
    "Axi": "material acceleration along x in m/s^2",
    "Ayi": "material acceleration along y in m/s^2",
    "Azi": "upward material acceleration in m/s^2",
    "DynP": "pressure less that of still water, in Pa",
    "Elev": "surface elevation in m",
}
_HEADER_LINES = 13
_LEVELS = 25
_TAPER = 6
"""The steps over which the kinematics fade out beyond each end of the record."""
_PLAIN: Settings = {"MSL2SWL": 0, "WvDiffQTF": False, "WvSumQTF": False, "ConstWaveMod": 0}


def _steps(least: int, step: float) -> int:
    """A number of steps that SeaState's FFT takes, and that its division of the times gives."""

    def suits(steps: int) -> bool:
        is_smooth = steps % 2 == 0 and 30**40 % steps == 0
        return is_smooth and float(f"{steps * step:.12g}") / step == steps

    return next(filter(suits, count(least)))


def _padding(first: Floats, last: Floats, rows: int) -> Iterator[Floats]:
    """So many rows from a record's `last` samples to its `first`, to which SeaState's time wraps.

    Each end goes on with its own value and slope, and fades out.
    """
    taper = len(first) - 1

    def beyond(end: Floats, steps: int) -> Floats:
        share = math.cos(math.pi / 2 * min(1, steps / taper) ** 2) ** 2
        return np.asarray(share * (2 * end[0] - end[min(steps, taper)]))

    for row in range(1, rows + 1):
        yield beyond(last[::-1], row) + beyond(first, rows - row)


def _origin(request: Request, flow: VolumeFlow) -> dict[str, float]:
    """The place along the grid that becomes OpenFAST's origin."""
    run, at = request.run, request.options.at
    if at is None:
        return {axis: float(nodes[0] + nodes[-1]) / 2 for axis, nodes in flow.nodes.items()}
    if len(at) != 2 and not (len(at) == 1 and run.is_flume and not run.case.rotation):
        raise InputError("--at takes the map's x and y, or along a flume its x alone")
    if run.case.rotation:
        east, north = np.array(at) - run.case.origin
        at = list(turned(east, north, run.case.rotation))
    for axis, place in zip(run.axes, at, strict=False):
        if not flow.nodes[axis][0] < place < flow.nodes[axis][-1]:
            low, high = flow.nodes[axis][[0, -1]]
            raise InputError(
                f"--at is not inside the volume, whose {axis} is {low:g} to {high:g} m"
            )
    return {"x": at[0], "y": float(flow.nodes["y"][0]) if run.is_flume else at[1]}


def _half_axis(nodes: Floats, origin: float) -> tuple[float, int]:
    """The half width in metres that the volume holds, and SeaState's count of nodes over it."""
    half = float(f"{min(origin - nodes[0], nodes[-1] - origin):.6g}")
    return half, max(2, math.ceil(half / np.diff(nodes).min() - 1e-3) + 1)


def _write_settings(request: Request, path: Path, settings: Settings, remark: str) -> None:
    lines = [f"Put these values in SeaState's input file. {remark}"]
    for name, value in settings.items():
        text = f"{value:.12g}" if isinstance(value, float) else str(value)
        lines.append(f"{text:>16}   {name}")
    with writing(request, path) as file:
        file.write("\n".join([*lines, ""]).encode())


def _put(file: IO[bytes], values: Floats) -> None:
    np.savetxt(file, values.reshape(-1, values.shape[-1]), "%.5e")


def _write_rows(files: list[IO[bytes]], blocks: Iterable[list[Floats]], rows: int) -> None:
    """Write each file's record, and pad it to so many rows."""
    firsts: list[list[Floats]] = [[] for _ in files]
    lasts: list[list[Floats]] = [[] for _ in files]
    for block in blocks:
        rows -= len(block[0])
        for file, first, last, values in zip(files, firsts, lasts, block, strict=True):
            _put(file, values)
            first += list(values[: _TAPER + 1 - len(first)])
            last[:] = [*last, *values[-_TAPER - 1 :]][-_TAPER - 1 :]
    for file, first, last in zip(files, firsts, lasts, strict=True):
        for values in _padding(np.array(first), np.array(last), rows):
            _put(file, values)


def _kinematics(request: Request) -> Writer:
    run, flow = request.run, VolumeFlow(request)
    origin = _origin(request, flow)
    x_half, nx = _half_axis(flow.nodes["x"], origin["x"])
    y_half, ny = (x_half, 2) if run.is_flume else _half_axis(flow.nodes["y"], origin["y"])
    x = origin["x"] + np.linspace(-x_half, x_half, 2 * nx - 1)
    y = origin["y"] + np.linspace(-y_half, y_half, 2 * ny - 1)
    depths = flow.depth(x, y)
    depth = float(f"{depths[ny - 1, nx - 1]:.6g}")
    if np.ptp(depths) > 0.05 * depth:
        warn(
            f"the depth runs from {depths.min():.3g} to {depths.max():.3g} m in the volume, but "
            f"SeaState's bed is flat. Each column is stretched to the origin's {depth:g} m"
        )
    # Wheeler's stretching then reads each level at the height where it really lies.
    sigma = np.sin(np.linspace(0, np.pi / 2, _LEVELS))
    steps = _steps(flow.times.size + 2 * _TAPER, flow.interval)
    settings = {
        **{"WtrDens": run.case.density, "WtrDpth": depth, "X_HalfWidth": x_half},
        **{"Y_HalfWidth": y_half, "Z_Depth": depth, "NX": nx, "NY": ny, "NZ": _LEVELS},
        **{"WaveMod": 6, "WaveStMod": 3, "WaveTMax": steps * flow.interval},
        **{"WaveDT": flow.interval, "WvKinFile": '"kinematics"', "CurrMod": 0, "MCFD": 0},
    } | _PLAIN
    blocks = (
        [*flow_at.velocity, *flow_at.acceleration, flow_at.pressure, flow_at.eta]
        for flow_at in flow.columns(x, y, sigma)
    )

    def write(folder: Path) -> list[Path]:
        paths = [folder / f"kinematics.{suffix}" for suffix in (*_FILES, "txt")]
        for path in paths:
            check_target(request, path)
        with ExitStack() as stack:
            files = [stack.enter_context(writing(request, path)) for path in paths[:-1]]
            for file, meaning in zip(files, _FILES.values(), strict=True):
                header = [f"Undula {__version__}: {meaning}", "See kinematics.txt"]
                file.write(
                    "".join(f"{line}\n" for line in (header + ["-"] * 11)[:_HEADER_LINES]).encode()
                )
            _write_rows(files, blocks, steps + 1)
        _write_settings(request, paths[-1], settings, _remark(run, flow.times, *origin.values()))
        return paths

    return write


def _remark(run: Run, time: Floats, x: float, y: float) -> str:
    east, north = run.case.on_map(x, y)
    return (
        f"Its origin is at x = {east:.10g}, y = {north:.10g} m, and its t = 0 at {time[0]:.10g} s."
        f"\nThe waves last {time[-1] - time[0]:.10g} s, so keep TMax within that. Padding follows."
    )


def _record(request: Request) -> tuple[Floats, Floats, float, float]:
    """The times and the elevation at the volume's origin or at a gauge, and its x and y."""
    run, options = request.run, request.options
    if options.gauge is None and (options.at is not None or run.gauges is None):
        flow = VolumeFlow(request)
        x, y = _origin(request, flow).values()
        blocks = flow.columns(np.array([x]), np.array([y]), np.ones(1))
        return flow.times, np.concatenate([block.eta.ravel() for block in blocks]), x, y
    if request.gauges.sizes["gauge"] > 1:
        raise UnsuitableError("a record is of one gauge. Name it with --gauge")
    eta, interval = evenly_sampled(request.within(request.gauges.isel(gauge=0)))
    require_fine_in_time(run, interval, "output.gauges")
    if eta.isnull().any():
        raise UnsuitableError("the gauge falls dry")
    return times(eta), eta.values.astype(float), float(eta["x"]), float(eta["y"])


def _elevation(request: Request) -> Writer:
    run = request.run
    if not (run.holds("gauges") or run.holds("volume")):
        raise UnsuitableError(
            "the result has no gauge. Add these lines, with your place, and run the case again:\n"
            f"output:\n  gauges: {{points: {{turbine: [{', '.join(run.axes)}]}}, "
            f"every: {advised_interval(run):.6g}}}"
        )
    time, eta, x, y = _record(request)
    step = float(f"{np.diff(time).mean():.10g}")
    # A sudden end would become short waves, whose velocities spoil the whole record.
    taper = min(eta.size - 1, max(_TAPER, round(max(run.nominal_periods, default=0) / 2 / step)))
    steps = _steps(eta.size + 2 * taper, step)
    padding = _padding(eta[: taper + 1], eta[-taper - 1 :], steps + 1 - eta.size)
    rows = np.column_stack([step * np.arange(steps + 1), [*eta, *padding]])
    depth = run.carried_ashore(run.depth).interp({"x": x} if run.is_flume else {"x": x, "y": y})
    direction = run.case.trains[0].direction if run.case.trains else 0
    settings = {
        **{"WtrDens": run.case.density, "WtrDpth": float(f"{depth.item():.6g}"), "WaveMod": 5},
        **{"WaveTMax": steps * step, "WaveDT": step, "WaveDirMod": 0},
        **{"WaveDir": math.remainder(direction, 360), "WvKinFile": '"elevation"'},
    } | _PLAIN

    def write(folder: Path) -> list[Path]:
        paths = [folder / "elevation.Elev", folder / "elevation.txt"]
        check_target(request, paths[1])
        with writing(request, paths[0]) as file:
            np.savetxt(file, rows, ("%.10g", "%.6e"), header="time (s), elevation (m)", comments="")
        _write_settings(request, paths[1], settings, _remark(run, time, x, y))
        return paths

    return write


def products(_: Run) -> Products:
    return {
        "kinematics": Product(_kinematics, ("at",)),
        "elevation": Product(_elevation, ("at", "gauge")),
    }
