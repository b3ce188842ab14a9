"""The mounds of a case, which its result holds only as a part of the bed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from undula._post.case import Keys
from undula._post.mapping.plan import to_map
from undula._post.outlines import closed_ring
from undula._post.run import Run
from undula._series import Floats


class Mound(NamedTuple):
    crest: Floats  # corners along the result's axes; a ring ends where it begins
    freeboard: float  # metres above still water
    slope: float  # run over rise


def mounds(run: Run) -> Iterator[Mound]:
    """Those whose outlines the case spells out. One from a file shows only in the bed's relief."""
    level = 0.0
    with suppress(ValueError):  # A tide is an expression.
        level = float(run.case.keys["bathymetry"].get("water_level", 0))
    for keys in run.case.keys.get("structures", []):
        if "crest" in keys and (corners := _corners(keys)) is not None:
            crest = corners if "x" in keys else to_map(run).inverted().transform(corners)
            yield Mound(crest, float(keys["crest"]) - level, float(keys.get("slope", 0)))


def _corners(keys: Keys) -> Floats | None:
    if "wall" in keys:
        return np.array(keys["wall"], float)
    if "polygon" in keys:
        return closed_ring(np.array(keys["polygon"], float))
    if "circle" in keys:
        centre, radius = np.array(keys["circle"]["center"], float), float(keys["circle"]["radius"])
        angle = np.linspace(0, 2 * np.pi, 65)[:-1]
        return closed_ring(centre + radius * np.column_stack([np.cos(angle), np.sin(angle)]))
    return np.array([(float(x), 0) for x in keys["x"]]) if "x" in keys else None
