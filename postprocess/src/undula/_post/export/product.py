"""What the formats have in common."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._post.files import refuse_existing, refuse_inputs
from undula._post.request import Request
from undula._post.run import Run
from undula._series import Floats

Writer = Callable[[Path], list[Path] | None]
"""Writes one product, whole or not at all. Returns any further files that it puts beside it."""


@dataclass(frozen=True)
class Product:
    prepare: Callable[[Request], Writer]  # raises UnsuitableError, before anything is written
    options: tuple[str, ...] = ()  # besides --start and --end
    group: str | None = None  # of the result: without it the product is passed over in silence
    is_default: Callable[[Run], bool] = lambda _: True  # else it is written only when named


@dataclass(frozen=True)
class Format:
    suffixes: tuple[str, ...]  # with none, writers get the folder and name their own files
    products: Mapping[str, Product]  # by the stems of their files; the first is the main one


def check_target(request: Request, target: Path) -> None:
    """An export's name may be that of measurements, a bed or another program's results."""
    refuse_inputs(target, [request.run.path])
    refuse_existing(target, bool(request.options.overwrite))


def places(run: Run, grid: xr.Dataset | xr.DataArray) -> tuple[Floats, Floats]:
    """The map's x and y of each node, by y and x."""
    x, y = np.meshgrid(grid["x"].values, grid["y"].values)
    return run.case.frame.on_map(x, y)


def statistics(request: Request) -> xr.Dataset:
    maps = request.run.statistics()
    if request.options.start is not None or request.options.end is not None:
        raise UnsuitableError(
            f"the run gathered its statistics from t = {maps.attrs['start']:g} to "
            f"{maps.attrs['end']:g} s: leave out --start and --end"
        )
    return maps
