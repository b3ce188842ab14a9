"""Maps as GeoTIFF, with a cell about each node."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import xarray as xr

from undula._errors import ResourceError, UnsuitableError
from undula._grading import even_nodes, evened
from undula._post.case import turned
from undula._post.files import replacing
from undula._post.products import Product, Products, Writer
from undula._post.request import Request
from undula._post.run import Run
from undula._post.shore import flooded
from undula._post.words import printable, units

_STORAGE = {"compress": "deflate", "bigtiff": "if_safer", "tiled": True}
_MOST_CELLS = 10_000
"""A graded axis is evened out to its finest spacing, but to no more cells than this."""


def _transform(run: Run) -> tuple[float, ...]:
    """GDAL's six numbers of a raster's place, for rows that run from the greatest y down."""
    x, y = (even_nodes(run.depth[axis].values, _MOST_CELLS) for axis in "xy")
    dx, dy = (float(np.ptp(nodes) / (nodes.size - 1)) for nodes in (x, y))
    east, north = run.case.on_map(float(x[0]) - dx / 2, float(y[-1]) + dy / 2)
    column, row = turned(dx, 0, -run.case.rotation), turned(0, -dy, -run.case.rotation)
    return east, column[0], row[0], north, column[1], row[1]


def _write(run: Run, field: xr.DataArray, target: Path) -> None:
    import rasterio  # It takes long to load, and no other command needs it.

    y, x = run.depth.y.values, run.depth.x.values
    values = evened(field.compute().values, y, x, _MOST_CELLS)[::-1]
    place = {"crs": run.wkt, "transform": rasterio.Affine.from_gdal(*_transform(run))}
    cells = {"count": 1, "dtype": values.dtype, "nodata": np.nan}
    with replacing(target) as path, rasterio.MemoryFile() as memory:
        # GDAL takes some paths for addresses, and does not always report a full disk.
        with memory.open("GTiff", *values.shape[::-1], **place, **cells, **_STORAGE) as raster:
            raster.write(values, 1)
            raster.set_band_unit(1, units(field))
            raster.set_band_description(1, field.attrs.get("long_name", field.name))
            span = {key: field.attrs[key] for key in ("time", "start", "end") if key in field.attrs}
            raster.update_tags(title=printable(run.title), status=run.status, **span)
        with memory.open() as written:
            if run.wkt and not written.crs:
                raise ResourceError(f"cannot write {target}: GeoTIFF cannot hold the map's system")
        path.write_bytes(memory.getbuffer())


def _gathered(name: str, request: Request) -> xr.DataArray:
    try:
        maps = request.run.statistics(request.options.limits_time)
    except UnsuitableError:
        if name != "hm0":
            raise
        return _from_snapshots(name, request)
    return maps[name].assign_attrs(start=maps.attrs["start"], end=maps.attrs["end"])


def _from_snapshots(name: str, request: Request) -> xr.DataArray:
    field, window = request.heights[name], request.surface_window
    if field.isnull().all():
        raise UnsuitableError(f"the snapshots give no {name}, {window}")
    # The run's own Hm0 is another quantity, which may be exported under the same file name.
    title = f"{field.attrs['long_name']} from snapshots"
    return field.assign_attrs(long_name=title, start=window.start, end=window.end)


def _flood(name: str, request: Request) -> xr.DataArray:
    flood = flooded(request.run, request.options.limits_time)
    return flood[name].assign_attrs(flood.attrs)


def _field(name: str, request: Request) -> xr.DataArray:
    field = request.snapshot(name)
    if name == "depth" and request.run.uplift is not None:
        return field.assign_attrs(long_name="still-water depth without the uplift")
    return field.assign_attrs(time=float(field["time"])) if "time" in field.coords else field


def _prepare(read: Callable[[str, Request], xr.DataArray], name: str, request: Request) -> Writer:
    if request.run.is_flume:
        raise UnsuitableError("a flume has no map; --format csv gives its statistics")
    return partial(_write, request.run, read(name, request))


def products(run: Run) -> Products:
    """A file for each map of the statistics, and for each field at the root of the result."""
    maps = dict.fromkeys(("hm0", *run.maps), _gathered) | {"mean_height": _from_snapshots}
    files = {name: Product(partial(_prepare, read, name)) for name, read in maps.items()}
    files["flood_depth"] = Product(partial(_prepare, _flood, "flood_depth"), needs="land")
    for name in dict.fromkeys(("eta", "uplift", *run.fields)):
        stem = f"surface_{name}" if name in maps else name
        options = () if name == "depth" else ("time",)
        files[stem] = Product(partial(_prepare, _field, name), options, name, name != "phi")
    return files
