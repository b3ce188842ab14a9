"""Run by `inside_bare`: cases on surveys and outlines, with the GDALs that pip has installed."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyproj
import rasterio
import rasterio.shutil
import xarray as xr
import yaml

import undula

EAST, NORTH, UTM = 500_000, 6_200_000, "EPSG:32632"
TO_DEGREES = pyproj.Transformer.from_crs(UTM, "EPSG:4326", always_xy=True)
X, Y = EAST + np.arange(-50.0, 250, 5), NORTH + np.arange(150.0, -50, -5)


def depth(east, north):
    return 8 - (east - EAST) / 100 + (north - NORTH) / 200


def write_geotiff(name, crs, x, y, elevations):
    dx, dy = x[1] - x[0], y[1] - y[0]
    cells = rasterio.Affine(dx, 0, x[0] - dx / 2, 0, dy, y[0] - dy / 2)
    with rasterio.open(
        name, "w", "GTiff", x.size, y.size, 1, crs, cells, "float32", compress="zstd"
    ) as file:
        file.write(elevations, 1)


def write_beds():
    elevations = -depth(*np.meshgrid(X, Y))
    write_geotiff("utm.tif", UTM, X, Y, elevations)
    lon, lat = TO_DEGREES.transform(X[[0, -1]], Y[[0, -1]])
    lon, lat = np.linspace(*lon, X.size), np.linspace(*lat, Y.size)
    places = TO_DEGREES.transform(*np.meshgrid(lon, lat), direction="INVERSE")
    write_geotiff("degrees.tif", "EPSG:4326", lon, lat, -depth(*places))
    # Three copies of HDF5 meet over these two: h5py's, GDAL's and the solver's.
    rasterio.shutil.copy("utm.tif", "survey.bag", driver="BAG")
    bed = xr.Dataset({"elevation": (("y", "x"), elevations)}, {"x": X, "y": Y})
    bed.to_netcdf("grid.nc", engine="h5netcdf")


def write_outlines():
    place = {"type": "Point", "coordinates": TO_DEGREES.transform(EAST + 60, NORTH + 30)}
    gauge = {"type": "Feature", "properties": {"name": "berth"}, "geometry": place}
    Path("gauges.json").write_text(json.dumps({"type": "FeatureCollection", "features": [gauge]}))
    circle = f"0 CIRCLE 8 Piles 10 {EAST + 140} 20 {NORTH + 50} 40 16"
    Path("pier.dxf").write_text("\n".join(f"0 SECTION 2 ENTITIES {circle} 0 ENDSEC 0 EOF".split()))


def write_case(bed):
    case = {
        "title": "A surveyed bed",
        "domain": {"crs": UTM, "x": [EAST, EAST + 200], "y": [NORTH, NORTH + 100]},
        "grid": {"nx": 51, "ny": 26},
        "bathymetry": {"file": bed, "positive": "up"},
        "structures": [{"file": "pier.dxf"}],
        "initial": {"eta": f"0.1 * cos(pi * (x - {EAST}) / 50)", "phi": 0},
        "time": {"end": 4},
        "output": {"surface": {"every": 1}, "gauges": {"file": "gauges.json"}},
    }
    path = Path(bed).with_suffix(".yaml")
    path.write_text(yaml.safe_dump(case))
    return path


def check(path):
    result, gauges = undula.open(path), undula.open(path, group="gauges")
    is_dry = result.eta[-1].isnull()
    assert abs(result.depth - depth(result.x, result.y)).max() < 0.01
    assert abs(int(is_dry.sum()) * 4**2 / (np.pi * 16**2) - 1) < 0.1
    assert is_dry.sel(x=EAST + 140, y=NORTH + 48)
    assert np.hypot(gauges.x - EAST - 60, gauges.y - NORTH - 30).item() < 0.01
    assert gauges.eta.std() > 0.01


write_beds()
write_outlines()
for bed in ("utm.tif", "degrees.tif", "survey.bag", "grid.nc"):
    case = write_case(bed)
    subprocess.run([Path(sys.prefix, "bin/undula"), "run", case, "--quiet"], check=True)
    check(case.with_suffix(".h5"))
    assert undula.run(case, f"{bed}.h5").eta.equals(undula.open(case.with_suffix(".h5")).eta), bed

# The solver drops most drivers from a GDAL that it is the first to use. The owners get them back.
afterwards = """
import undula
undula.Simulation("utm.yaml")
import pyogrio, rasterio, rasterio.shutil
rasterio.shutil.copy("utm.tif", "utm.asc", driver="AAIGrid")
assert rasterio.open("utm.asc").crs.to_epsg() == 32632
assert {"CSV", "DXF"} <= pyogrio.list_drivers().keys()
assert pyogrio.read_info("gauges.json")["crs"] == "EPSG:4326"
undula.Simulation("degrees.yaml")
"""
subprocess.run([sys.executable, "-W", "error::RuntimeWarning", "-c", afterwards], check=True)
