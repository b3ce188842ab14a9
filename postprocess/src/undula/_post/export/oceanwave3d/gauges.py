"""waveGauges.dat, as the version of OceanWave3D that comes with waves2Foam writes it."""

from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr
from scipy import ndimage

from undula._post.export.oceanwave3d.fortran import ten_wide
from undula._post.export.oceanwave3d.tank import Tank
from undula._post.export.product import Writer
from undula._post.request import Request
from undula._post.window import between
from undula._series import Floats, read_block, time_blocks, times


def _line(start: str, values: Floats) -> bytes:
    return f"{start}{''.join(map(ten_wide, values.tolist()))}\n".encode()


def _write(tank: Tank, eta: xr.DataArray, folder: Path) -> list[Path]:
    target, time = folder / "waveGauges.dat", tank.run.case.t0 + times(eta)
    column, row = (tank.index(axis, eta[axis].values) for axis in "xy")
    bed = tank.run.carried_ashore(tank.first_depth()).values.astype(np.float64)
    depth = ndimage.map_coordinates(bed, [row, column], order=1, mode="grid-wrap")
    depth[np.isnan(eta[0].values)] = np.nan
    with tank.writing(target) as file:
        file.write(f"Time{' WG' * depth.size}\n".encode())
        for number, values in enumerate((tank.place("x", column), tank.place("y", row), depth), 1):
            file.write(_line(f"-{number} ", values))
        for block in time_blocks(eta):
            rows = zip(time[block], read_block(eta, block), strict=True)
            file.writelines(_line(f"{moment:14.6f}", values) for moment, values in rows)
    return [target]


def prepare(request: Request) -> Writer:
    options = request.options
    eta = between(request.run.select_gauges(options.gauge), options.start, options.end)
    return partial(_write, Tank(request), eta)
