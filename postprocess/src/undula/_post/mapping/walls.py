"""The walls and their reflection, for the picture of the set-up."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from undula._post.case import SIDES
from undula._post.outlines import Stretch
from undula._post.run import Run
from undula._series import Floats

# From absorbing to reflecting. They darken, and stand out from the sea's blues and the greys.
_COLOURS = ("#ffd92f", "#f98e09", "#e0362c", "#c020a0", "#5b1aa8")


class WallClass(NamedTuple):
    label: str
    colour: str
    lines: list[Floats]


def wall_classes(run: Run) -> list[WallClass]:
    """The walls by rising reflection. A basin with only plain sides has nothing to tell apart."""
    # The rings of the shore close outside the domain.
    domain = Bbox(np.column_stack([run.positions(axis)[[0, -1]] for axis in "xy"]))
    inner = [s for s in run.outlines.stretches if Path(s.line).intersects_bbox(domain, False)]
    stretches = [*_side_stretches(run), *inner]
    values = sorted({stretch.reflection for stretch in stretches})
    if not inner and min(values, default=1) == 1:
        return []
    return [
        WallClass(_label(shared), colour, [s.line for s in stretches if s.reflection in shared])
        for colour, shared in _colouring(values).items()
    ]


def flume_walls(run: Run) -> list[tuple[float, float]]:
    """The x in metres and the reflection of each wall of a flume, but for plain ends."""
    x, depth = run.positions("x"), run.depth.values[0]
    ends = (stretch for stretch in _side_stretches(run) if stretch.reflection < 1)
    walls = [(float(stretch.line[0, 0]), stretch.reflection) for stretch in ends]
    coast = run.case.keys.get("coast") or {}
    for node in np.flatnonzero(np.diff(np.isnan(depth))):
        place, reflection = float(x[node] + x[node + 1]) / 2, coast.get("reflection", 1)
        for region in coast.get("regions", []):
            low, high = map(float, region["x"])
            if low <= x[node + 1] and x[node] <= high:
                reflection = region["reflection"]
        walls.append((place, float(reflection)))
    return walls


def _colouring(values: list[float]) -> dict[str, list[float]]:
    """Each colour's values. Close values get a colour each, unless there are too few colours."""
    count = len(_COLOURS)
    places = [min(int(value * count), count - 1) for value in values]
    if len(values) <= count:
        for n, place in enumerate(places):
            first_free = places[n - 1] + 1 if n else 0
            places[n] = min(max(place, first_free), count - len(values) + n)
    colouring: dict[str, list[float]] = {}
    for place, value in zip(places, values, strict=True):
        colouring.setdefault(_COLOURS[place], []).append(value)
    return colouring


def _label(values: list[float]) -> str:
    return f"{values[0]:.3g}" + (f" to {values[-1]:.3g}" if len(values) > 1 else "")


def _side_stretches(run: Run) -> Iterator[Stretch]:
    """The parts of the sides that are walls, and stand in still water."""
    for side, boundary in run.case.boundaries.items():
        if boundary.type != "wall":
            continue
        axis, end = SIDES[side]
        along = run.positions("y" if axis == "x" else "x")
        is_wet = np.resize(run.depth.isel({axis: end}).values > 0, along.size)
        for first, past in np.flatnonzero(np.diff(is_wet, prepend=0, append=0)).reshape(-1, 2):
            # The water ends somewhere before the next node.
            ends = along[[max(first - 1, 0), min(past, along.size - 1)]]
            line = np.column_stack([np.full(2, run.positions(axis)[end]), ends])
            yield Stretch(line if axis == "x" else line[:, ::-1], boundary.reflection)
