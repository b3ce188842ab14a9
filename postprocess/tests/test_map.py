"""Cases on a map, through the real program: their results in a GIS, and their pictures."""

import shutil
import subprocess

import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose
from PIL import Image

from synthetic import stored_case
from test_end_to_end import PROGRAM, pytestmark, simulate  # noqa: F401
from undula._post.case import Case
from undula._post.run import Run

BASIN = """
domain: {x: [0, 80], y: [-10, 20]}
grid: {dx: 2, dy: 3}
bathymetry: {depth: 5}
waves: {type: jonswap, hs: 0.2, tp: 4, spread: 15, repeat: 200}
boundaries: {west: {type: generation, width: 25}, east: {type: absorption, width: 25}}
initial: waves
time: {end: 1, step: 0.1}
output:
  precision: double
  gauges: {points: [[30, 10]]}
  kinematics: {points: [[30, 10, -1]], columns: [[30, 10]]}
  volume: {region: {x: [20, 40], y: [-4, 11]}}
  statistics: {}
"""
EAST, NORTH = 700000, 6200000
# The grid's x is (0.8, 0.6) on the map, so its (30, 10) lies 18 m east and 26 m north.
TURNED = BASIN.replace("30, 10", f"{EAST + 18}, {NORTH + 26}").replace(
    "domain: {", f"domain: {{origin: [{EAST}, {NORTH}], rotation: 'atan2(3, 4)*180/pi', "
)


def result_of(folder, name, case, *options):
    (folder / f"{name}.yaml").write_text(case, encoding="utf-8")
    simulate(folder / f"{name}.yaml", folder / f"{name}.h5", *options)
    return folder / f"{name}.h5"


def test_a_turned_grid_gives_the_same_flow_in_the_maps_axes(tmp_path):
    plain, turned = result_of(tmp_path, "plain", BASIN), result_of(tmp_path, "turned", TURNED)
    for group in ("kinematics", "columns", "volume"):
        with xr.open_dataset(plain, group=group) as a, xr.open_dataset(turned, group=group) as b:
            assert abs(a.v).max() > 1e-3
            for u, v in (("u", "v"), ("dudt", "dvdt"), ("ax", "ay")):
                if u in a:
                    assert_allclose(b[u], 0.8 * a[u] - 0.6 * a[v], atol=1e-6)
                    assert_allclose(b[v], 0.6 * a[u] + 0.8 * a[v], atol=1e-6)
    with xr.open_dataset(turned) as result, xr.open_dataset(turned, group="gauges") as gauges:
        assert_allclose([gauges.x[0] - EAST, gauges.y[0] - NORTH], [18, 26], atol=1e-8)
        corner = result.eta.sel(x=80, y=20)
        assert_allclose([corner.easting - EAST, corner.northing - NORTH], [52, 64], atol=1e-8)
    a, b = Run(plain), Run(turned)
    assert_allclose([b.gauges.x[0], b.gauges.y[0]], [30, 10], atol=1e-8)
    assert_allclose(b.along_grid(b.group("columns")).u, a.group("columns").u, atol=1e-6)
    assert b.case.trains[0].direction == pytest.approx(0, abs=1e-9)
    a.close()
    b.close()


@pytest.mark.skipif(not shutil.which("gdallocationinfo"), reason="GDAL's programs are missing")
@pytest.mark.parametrize("turn", [0, np.arctan2(3, 4)])
def test_gdal_puts_a_result_in_its_place(tmp_path, turn):
    info = subprocess.run([PROGRAM, "info"], capture_output=True, text=True, check=True).stdout
    if "libgdal-dev" in info:
        pytest.skip("the program has no GDAL")
    bed = f"bathymetry.depth=5 + (x - {EAST})/1000 + (y - {NORTH})/100"
    settings = (bed, "domain.crs=EPSG:32633", f"domain.rotation={np.degrees(turn)}")
    settings += ("output.gauges=null", "output.kinematics=null")
    path = result_of(tmp_path, "a", TURNED, *(f"--set={setting}" for setting in settings))
    for variable in ("depth", "/volume/depth"):
        source = f"NETCDF:{path}:{variable}"
        assert 'ID["EPSG",32633]' in subprocess.check_output(["gdalinfo", source], text=True)
        # Nine tenths of the way from the node at (22, 8) to each corner of its cell.
        for offset in (0.9 + 1.35j, -0.9 - 1.35j):
            node, place = (np.exp(1j * turn) * (22 + 8j + by) for by in (0, offset))
            where = [str(EAST + place.real), str(NORTH + place.imag)]
            found = subprocess.check_output(
                ["gdallocationinfo", "-valonly", "-geoloc", source, *where]
            )
            assert float(found) == pytest.approx(5 + node.real / 1000 + node.imag / 100, abs=1e-9)


def test_a_case_is_drawn_before_it_is_run(post, tmp_path):
    (tmp_path / "mole.csv").write_text("x,y\n40,-5\n55,-5\n55,5\n40,5\n40,-5\n", encoding="utf-8")
    greys = []
    for extra in ("", "structures: [{file: mole.csv}]"):
        (tmp_path / "a.yaml").write_text(BASIN + extra, encoding="utf-8")
        assert post("plot", "a.yaml", "--program", PROGRAM).out == "a_plots/bed.png\n"
        with Image.open(tmp_path / "a_plots/bed.png") as picture:
            pixels = np.asarray(picture.convert("RGB"), dtype=int)
        greys.append(np.mean((np.ptp(pixels, axis=2) < 40) & (pixels.max(axis=2) < 160)))
    assert greys[1] > greys[0] + 0.015  # it covers a sixteenth of the map
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.yaml", "a_plots", "mole.csv"]


def test_a_flume_is_drawn_too_and_a_bad_case_is_refused(post, tmp_path):
    flume = "bathymetry: {file: bed.csv}\ngrid: {dx: 1}\ntime: {end: 1}\n"
    (tmp_path / "a.yml").write_text(flume + "output: {gauges: {points: [5]}}", encoding="utf-8")
    failed = post("plot", "a.yml", "--program", PROGRAM)
    assert failed.status == 2
    assert "a.yml:1: bathymetry.file" in failed.err
    (tmp_path / "bed.csv").write_text("x,depth\n0,3\n50,-1\n", encoding="utf-8")
    assert post("plot", "a.yml", "--program", PROGRAM, "-o", "a.svg").out == "a.svg\n"
    assert "has not been run" in post("plot", "a.yml", "--program", PROGRAM, "--kind", "gauges").err


@pytest.mark.parametrize(("width", "direction"), [({"y": [0, 1]}, 3), ({}, 0)])
def test_waves_come_from_a_direction_that_counts_from_true_north(width, direction):
    """With true north 3° anticlockwise from the map's y, a true west wind blows 3° left of +x."""
    domain = {"x": [0, 9], "north": -3, "rotation": 20, **width}
    case = Case(stored_case({"domain": domain, "waves": [{"period": 2, "from": 250}]}))
    assert case.trains[0].direction == direction
