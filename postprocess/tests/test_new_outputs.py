"""Outputs that the package has never heard of, with their labels and units from the file."""

import json
import shutil

import h5netcdf
import numpy as np
import pandas as pd
import pytest
import rasterio
import xarray as xr
from numpy.testing import assert_allclose

import undula
from potential_flow import add_group
from test_end_to_end import pytestmark  # noqa: F401
from test_format_1 import RESULT
from test_map import BASIN, result_of
from test_plot import page_of
from test_xdmf import field, read

STRESS = {"long_name": "shear stress on the bed", "units": "N m-2"}


def add_like(path, group, model, name):
    """A variable with the shape of another, and three times its values."""
    with h5netcdf.File(path, "r+") as file:
        parent = file[group] if group else file
        old = parent[model]
        parent.create_variable(name, old.dimensions, data=3 * old[...]).attrs.update(STRESS)


@pytest.fixture(scope="module")
def basin(tmp_path_factory):
    path = result_of(tmp_path_factory.mktemp("basin"), "a", BASIN)
    add_like(path, "", "eta", "tau")
    add_like(path, "statistics", "hm0", "peak_tau")
    add_like(path, "gauges", "eta", "tau")
    add_like(path, "diagnostics", "energy", "tau")
    for group in ("kinematics", "columns", "volume"):
        add_like(path, group, "u", "tau")
    loads = {"fx": (("time", "body"), [[1.5], [2.5]], {"units": "N"}), "name": ("body", ["pile"])}
    places = {"time": [0, 0.5], "x": ("body", [1.0]), "y": ("body", [2.0])}
    add_group(path, "forces", xr.Dataset(loads, places))
    return path


def labels(page):
    return [label for a in page.figure.axes for label in (a.get_xlabel(), a.get_ylabel())]


def test_they_are_opened(basin):
    for group, name in ((None, "tau"), ("statistics", "peak_tau"), ("kinematics", "tau")):
        with undula.open(basin, group) as result:
            assert STRESS.items() <= result[name].attrs.items()


@pytest.mark.parametrize(
    ("kind", "options", "label"),
    [
        ("statistics", {"map": "peak_tau"}, "peak_tau (N m⁻²)"),
        *((kind, {}, "tau (N m⁻²)") for kind in ("tau", "kinematics", "columns", "diagnostics")),
    ],
)
def test_they_are_drawn_with_their_units(basin, kind, options, label):
    page = page_of(basin, kind, **options)
    assert label in labels(page)
    assert page.caption.startswith("Shear stress on the bed") == (kind in ("statistics", "tau"))


def test_the_command_takes_their_names(basin, post):
    drawn = post("plot", basin, "--kind", "tau", "--kind", "statistics", "--map", "peak_tau", "-o.")
    assert drawn.out.split() == ["tau.png", "statistics.png"]
    assert "it has hm0, tm02" in post("plot", basin, "--map", "peak", "-o", "a.png").err
    maps = json.loads(post("stats", basin, "--json").out)["statistics"]
    assert maps["peak_tau"]["max"] == pytest.approx(3 * maps["hm0"]["max"])
    assert "peak_tau (N m-2)" in post("stats", basin).out


def test_a_flume_gets_a_panel_for_each(tmp_path):
    path = shutil.copy(RESULT, tmp_path)
    add_like(path, "", "eta", "tau")
    add_like(path, "statistics", "hm0", "peak_tau")
    assert "peak_tau (N m⁻²)" in labels(page_of(path, "statistics"))
    with undula.open(path) as result:
        assert_allclose(page_of(path, "tau").panels[0].lines[0].get_ydata(), 3 * result.eta[-1, 0])


def test_they_are_columns_of_tables(basin, post):
    assert post("export", basin, "--format", "csv", "-o", ".").status == 0
    for stem, new, model in (
        ("statistics", "peak_tau (N m-2)", "hm0 (m)"),
        ("gauges", "1 tau (N m-2)", "1 (m)"),
        ("kinematics", "1 tau (N m-2)", "1 u (m s-1)"),
        ("diagnostics", "tau (N m-2)", "energy (J)"),
    ):
        table = pd.read_csv(f"{stem}.csv")
        assert_allclose(table[new], 3 * table[model])
    assert pd.read_csv("forces.csv")["pile fx (N)"].tolist() == [1.5, 2.5]


def test_they_are_rasters(basin, post):
    assert post("export", basin, "--format", "geotiff", "-o", ".").status == 0
    for new, model in (("peak_tau", "hm0"), ("tau", "eta")):
        with rasterio.open(f"{new}.tif") as raster, rasterio.open(f"{model}.tif") as old:
            assert (*raster.descriptions, *raster.units) == tuple(STRESS.values())
            assert_allclose(raster.read(), 3 * old.read())


def test_they_are_fields_for_paraview(basin, post):
    assert post("export", basin, "-o", "a.xdmf").status == 0
    _, surface = read("a_surface.xdmf", 1)
    assert_allclose(field(surface, "tau"), 3 * field(surface, "eta"))
    _, volume = read("a_volume.xdmf", 1)
    assert np.abs(field(volume, "tau")).max() > 0
    assert_allclose(field(volume, "tau"), 3 * field(volume, "velocity")[:, 0])
