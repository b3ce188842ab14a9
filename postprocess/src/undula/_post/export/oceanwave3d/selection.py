"""Which of the volume's nodes and times go into each kinematics file."""

from dataclasses import dataclass

import numpy as np
import xarray as xr

from undula._errors import InputError, UnsuitableError
from undula._post.export.oceanwave3d.tank import Indices, Tank
from undula._post.messages import warn
from undula._post.request import Request
from undula._post.run import Run
from undula._post.window import between

KEY = "output.oceanwave3d.kinematics"


@dataclass(frozen=True)
class Selection:
    name: str
    header: tuple[int, ...]  # the first, last and stride of i, j and m, counted from 1
    nodes: dict[str, Indices]  # the volume's, along each axis
    rows: Indices  # of the volume's times


def _margin(run: Run) -> str:
    """How far the differences reach."""
    nodes = run.case.order // 2
    return "1 node" if nodes == 1 else f"{nodes} nodes"


def volume_of(run: Run) -> xr.Dataset:
    if run.holds("volume"):
        return run.group("volume", "volume")
    remedy = f"add `volume: {{every: {run.case.step:.12g}}}` under output, and run the case again"
    if run.holds("columns"):
        remedy = (
            f"its columns lack the potential and their neighbours. So {remedy}; a `region` that "
            f"reaches {_margin(run)} beyond the columns keeps it small"
        )
    refusal = InputError if run.case.kinematics_files else UnsuitableError
    raise refusal(f"kinematics files are made from /volume, which the result lacks: {remedy}")


def region_of(tank: Tank, volume: xr.Dataset) -> dict[str, range]:
    """The grid's nodes that the volume holds."""
    firsts = {axis: round(float(tank.index(axis, volume[axis][0]))) for axis in "xy"}
    return {axis: range(first, first + volume.sizes[axis]) for axis, first in firsts.items()}


def select(request: Request, tank: Tank, volume: xr.Dataset) -> list[Selection]:
    options, stored = request.options, tank.steps(volume["eta"])
    if stored.size == 0:
        raise UnsuitableError("the run ended before its first volume")
    asked = tank.steps(between(volume["eta"], options.start, options.end))
    region, chosen = region_of(tank, volume), []
    for number, line in enumerate(tank.run.case.kinematics_files or [_whole(region, stored)], 1):
        name = f"Kinematics{number:02d}.bin"
        nodes = {"x": _nodes(tank, name, "x", line[:3], region["x"])}
        nodes["y"] = _nodes(tank, name, "y", line[3:6], region["y"])
        wanted = _steps(tank, line[6:])
        steps = _stored_steps(tank, name, wanted, stored)
        steps = steps[(steps >= asked[0]) & (steps <= asked[-1])]
        if steps.size == 0:
            warn(f"left out {name}, which has no time level here")
            continue
        # The header must give the levels that follow, also to a script that counts from m1.
        last = line[7] if steps[-1] == wanted[-1] else int(steps[-1]) + 1
        header = (*line[:6], int(steps[0]) + 1, last, line[8])
        chosen.append(Selection(name, header, nodes, np.searchsorted(stored, steps)))
    if not chosen:
        raise UnsuitableError(f"none of the time levels of {KEY} is here")
    return chosen


def _whole(region: dict[str, range], steps: Indices) -> tuple[int, ...]:
    first, stride = int(steps[0]), int(steps[1] - steps[0]) if steps.size > 1 else 1
    if first % stride:
        warn(
            f"the volumes are {stride} steps apart from step {first}, where OceanWave3D takes "
            "multiples of its stride: a script must count their levels from the header's first"
        )
    last = first + (int(steps[-1]) - first) // stride * stride
    x, y = region["x"], region["y"]
    return x.start + 1, x.stop, 1, y.start + 1, y.stop, 1, first + 1, last + 1, stride


def _nodes(tank: Tank, name: str, axis: str, span: tuple[int, ...], held: range) -> Indices:
    first, last, stride = span
    size, wanted = tank.run.surface.sizes[axis], range(first - 1, last, max(1, stride))
    if not (1 <= first <= last <= size and stride >= 1):
        raise InputError(
            f"{name} is to have nodes {first} to {last} by {stride} along {axis}, but the grid has "
            f"1 to {size}: correct {KEY}"
        )
    if wanted[0] not in held or wanted[-1] not in held:
        raise InputError(
            f"{name} is to have nodes {first} to {last} along {axis}, but the volume has only "
            f"{held.start + 1} to {held.stop}: widen output.volume.region.{axis} to reach "
            f"{_margin(tank.run)} beyond them, or remove it, and run the case again"
        )
    return np.array([node - held.start for node in wanted])


def _steps(tank: Tank, levels: tuple[int, ...]) -> range:
    """Level m is step m − 1."""
    first, last, stride = levels
    if stride < 1:
        raise InputError(f"a stride of {stride} time levels is impossible: correct {KEY}")
    skipped = (1 - first) % stride if tank.run.case.kinematics_files else 0
    return range(first - 1 + skipped, last, stride)


def _stored_steps(tank: Tank, name: str, wanted: range, stored: Indices) -> Indices:
    """All that the run came to. The groups of one that was cut short may end at any time."""
    run = tank.run
    reached = int((tank.steps(run.eta) if run.status == "complete" else stored)[-1])
    steps = np.arange(wanted.start, min(wanted.stop, reached + 1), wanted.step)
    if (missing := np.setdiff1d(steps, stored)).size:
        start, end, every = (n * tank.step for n in (wanted[0], wanted[-1], wanted.step))
        raise InputError(
            f"{name} is to have level {missing[0] + 1}, at t = {missing[0] * tank.step:g} s, which "
            f"the volume lacks: give output.volume the start {start:.12g}, end {end:.12g} and "
            f"every {every:.12g}, or more times than those, and run the case again"
        )
    if 0 < steps.size < len(wanted):
        warn(f"{name} and its header end at level {steps[-1] + 1}, not {wanted[-1] + 1}")
    return steps
