"""The parts that the formats of export share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
import xarray as xr

from undula._errors import UnsuitableError
from undula._post.files import refuse_existing, refuse_inputs, replacing
from undula._post.products import Product
from undula._post.request import Request
from undula._post.run import Run
from undula._series import Floats

Writer = Callable[[Path], list[Path] | None]
"""A function that writes a product, whole or not at all, and returns any further files it makes."""

Products = dict[str, Product[Writer]]
"""A format's products, by the stems of their files. The first is the main one."""


def check_target(request: Request, target: Path) -> None:
    """Refuse a file that is in the way: it may be measurements, a bed or another's results."""
    refuse_inputs(target, request.run.path)
    refuse_existing(target, request.options.overwrite)


@contextmanager
def writing(request: Request, target: Path) -> Iterator[IO[bytes]]:
    check_target(request, target)
    with replacing(target) as path, path.open("r+b") as file:
        yield file


def places(run: Run, grid: xr.Dataset) -> tuple[Floats, Floats]:
    """The map's x and y of each node in metres, by y and x."""
    return run.case.on_map(*np.meshgrid(grid["x"].values, grid["y"].values))


def statistics(request: Request) -> xr.Dataset:
    maps = request.run.statistics()
    if request.options.limits_time:
        raise UnsuitableError(
            f"the run gathered its statistics from t = {maps.attrs['start']:g} to "
            f"{maps.attrs['end']:g} s: leave out --start and --end"
        )
    return maps
