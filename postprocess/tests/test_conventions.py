"""Results before IOOS's CF checker, netCDF4-python and ncdump."""

import re
import shutil
import subprocess
from functools import cache

import netCDF4
import numpy as np
import pyproj
import pytest
from compliance_checker.cf import util
from compliance_checker.cf.cf_1_8 import CF1_8Check
from compliance_checker.suite import CheckSuite
from numpy.testing import assert_allclose, assert_array_equal

import undula
from test_end_to_end import pytestmark  # noqa: F401
from test_export import on_the_map
from test_map import BASIN, result_of
from test_xdmf import FLUME

# CF keeps that name for times since a date, but the checker asks it of every dimension so called.
TIME = "Coordinate variable 'time' should have standard_name='time', found: 'None'"
LAND = BASIN.replace("depth: 5", "depth: 'min(5, (18 - y)*2)'").replace(", 10", ", 4")
BOX = """
domain: {x: [0, 9], y: [0, 9]}
grid: {dx: 1, dy: 1}
bathymetry: {depth: 1}
time: {end: 0.1}
"""
RESULTS = {
    "flume": lambda folder: result_of(folder, "a", FLUME, "--set=title=A flume"),
    "land": lambda folder: result_of(folder, "a", LAND, "--set=title=A coast"),
    "utm": lambda folder: on_the_map(folder, 0),
    "turned": lambda folder: on_the_map(folder, 0.6),
}


@pytest.fixture(autouse=True, scope="module")
def _one_table_of_standard_names():
    """The checker would parse that large table anew for each group."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(util, "StandardNameTable", cache(util.StandardNameTable))
        yield


def alone(group, path):
    """The checker looks into no group, and takes no file that is not called .nc."""
    with netCDF4.Dataset(path, "w") as copy:
        copy.setncatts(vars(group.parent or group) | vars(group))
        for dim in group.dimensions.values():
            copy.createDimension(dim.name, None if dim.isunlimited() else len(dim))
        for name, old in group.variables.items():
            attrs = dict(vars(old))
            fill = attrs.pop("_FillValue", None)
            new = copy.createVariable(name, old.dtype, old.dimensions, fill_value=fill)
            new.setncatts(attrs)
            new[...] = old[...]
    return netCDF4.Dataset(path)


def findings(group, path):
    suite = CheckSuite()
    suite.checkers = {"cf": CF1_8Check}
    with alone(group, path) as dataset:
        results, errors = suite.run_all(dataset, ["cf"])["cf"]
    assert results
    assert not errors
    return {message for result in results if len(set(result.value)) > 1 for message in result.msgs}


@pytest.mark.parametrize("kind", RESULTS)
def test_every_group_passes_the_checker_and_reads_alike(tmp_path, kind):
    path = RESULTS[kind](tmp_path)
    with netCDF4.Dataset(path) as root:
        for group in (root, *root.groups.values()):
            assert findings(group, tmp_path / "group.nc") <= {TIME}, group.path
            group.set_auto_mask(False)
            with undula.open(path, group.path) as ours:
                for name, variable in group.variables.items():
                    assert_array_equal(variable[...], ours[name])
                    assert variable.dimensions == ours[name].dims
                    assert getattr(variable, "crs_wkt", 0) == ours[name].attrs.get("crs_wkt", 0)
        groups = list(root.groups)
    if shutil.which("ncdump"):
        dump = subprocess.check_output(["ncdump", path], text=True)
        assert re.findall(r"^group: (\w+)", dump, re.MULTILINE) == groups
        assert "phony" not in dump


@pytest.mark.parametrize(
    ("crs", "longitude", "latitude"),
    [
        ("EPSG:32733", 13, -12),
        ("EPSG:27700", -4, 50),
        ("EPSG:2154", -2, 47),
        ("EPSG:3005", -125, 49),
        ("EPSG:3035", 8, 55),
        ("EPSG:3002", 112, -4),
        ("EPSG:3994", 175, -41),
        ("EPSG:5041", 20, 85),
        ("+proj=tmerc +lon_0=3 +pm=paris +R=6371000 +x_0=1000", 6, 43),
    ],
)
def test_cfs_own_attributes_give_the_same_projection(tmp_path, crs, longitude, latitude):
    def projected(system):
        lonlat, prime = system.geodetic_crs, system.prime_meridian
        return pyproj.Transformer.from_crs(lonlat, system, always_xy=True).transform(
            longitude - np.degrees(prime.longitude * prime.unit_conversion_factor), latitude
        )

    place = projected(pyproj.CRS(crs))
    settings = (f"--set=domain.crs={crs}", f"--set=domain.origin={np.round(place).tolist()}")
    with undula.open(result_of(tmp_path, "a", BOX, *settings)) as result:
        attrs = {k: v for k, v in result.crs.attrs.items() if k not in ("crs_wkt", "spatial_ref")}
    assert_allclose(projected(pyproj.CRS.from_cf(attrs)), place, rtol=0, atol=1e-3)
