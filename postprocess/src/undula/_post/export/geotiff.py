"""Maps as GeoTIFF, with a cell about each node."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from undula._errors import OutputError, UnsuitableError
from undula._post.export.product import Format, Product, Writer, statistics
from undula._post.files import replacing
from undula._post.messages import printable
from undula._post.request import Request
from undula._post.run import MAPS, Run


def _transform(run: Run) -> tuple[float, ...]:
    """GDAL's six numbers, for rows that run from the greatest y down."""
    x, y, frame = run.surface["x"].values, run.surface["y"].values, run.case.frame
    dx, dy = np.ptp(x) / (x.size - 1), np.ptp(y) / (y.size - 1)
    east, north = frame.on_map(x[0] - dx / 2, y[-1] + dy / 2)
    column, row = frame.turned_back(dx, 0), frame.turned_back(0, -dy)
    return east, column[0], row[0], north, column[1], row[1]


def _write(run: Run, field: xr.DataArray, target: Path) -> None:
    import rasterio  # It takes long to load, and no other command needs it.

    values = field.compute().transpose("y", "x").values[::-1]
    layout = {"height": values.shape[0], "width": values.shape[1], "count": 1, "tiled": True}
    with replacing(target) as path, rasterio.MemoryFile() as memory:
        # GDAL takes some paths for addresses, and does not always report a full disk.
        with memory.open(
            driver="GTiff",
            dtype=values.dtype,
            crs=run.wkt,
            transform=rasterio.Affine.from_gdal(*_transform(run)),
            nodata=np.nan,
            compress="deflate",
            bigtiff="if_safer",
            **layout,
        ) as raster:
            raster.write(values, 1)
            raster.set_band_unit(1, field.attrs.get("units", "m"))
            raster.set_band_description(1, field.attrs.get("long_name", field.name))
            span = {key: field.attrs[key] for key in ("time", "start", "end") if key in field.attrs}
            raster.update_tags(title=printable(run.title), status=run.status, **span)
        with memory.open() as written:
            if run.wkt and not written.crs:
                raise OutputError(f"cannot write {target}: GeoTIFF cannot hold the map's system")
        path.write_bytes(memory.getbuffer())


def _gathered(name: str, request: Request) -> xr.DataArray:
    maps = statistics(request)
    if name not in maps:
        raise UnsuitableError(f"the result has no map of {name}")
    return maps[name].assign_attrs(start=maps.attrs["start"], end=maps.attrs["end"])


def _from_snapshots(name: str, request: Request) -> xr.DataArray:
    field, window = request.heights[name], request.surface_window
    if field.isnull().all():
        raise UnsuitableError(f"the snapshots give no {name}, {window}")
    return field.assign_attrs(start=window.start, end=window.end)


def _hm0(request: Request) -> xr.DataArray:
    try:
        return _gathered("hm0", request)
    except UnsuitableError:
        return _from_snapshots("hm0", request)


def _dated(field: xr.DataArray) -> xr.DataArray:
    return field.assign_attrs(time=float(field["time"]))


def _depth(request: Request) -> xr.DataArray:
    if request.run.uplift is None:
        return request.run.depth
    return request.run.depth.assign_attrs(long_name="still-water depth without the uplift")


def _map(
    field: Callable[[Request], xr.DataArray], *options: str, group: str | None = None
) -> Product:
    def prepare(request: Request) -> Writer:
        if request.run.is_flume:
            raise UnsuitableError("a flume has no map; --format csv gives its statistics")
        return partial(_write, request.run, field(request))

    return Product(prepare, options, group)


FORMAT = Format(
    (".tif", ".tiff"),
    {
        "hm0": _map(_hm0),
        **{n: _map(partial(_gathered, n), group="statistics") for n in MAPS if n != "hm0"},
        "mean_height": _map(partial(_from_snapshots, "mean_height")),
        "eta": _map(lambda request: _dated(request.snapshot()), "time"),
        "uplift": _map(lambda request: _dated(request.uplift()), "time", group="uplift"),
        "depth": _map(_depth),
    },
)
