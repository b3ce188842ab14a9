"""Results on a graded grid, from the real program."""

import json

import numpy as np
import pytest
import rasterio
from numpy.testing import assert_allclose

import undula
from test_end_to_end import pytestmark as needs_program
from test_end_to_end import simulate
from test_plot import panels

pytestmark = needs_program

CASE = {
    "domain": {"x": [0, 60], "y": [0, 30]},
    "grid": {"dx": 1, "dy": 1, "refine": [{"x": [45, 50], "dx": 0.3, "y": [3, 5], "dy": 0.5}]},
    "bathymetry": {"depth": "3 - x/40 + 0.5*cos(2*pi*y/30)"},
    "waves": {"type": "stream_function", "height": 0.1, "period": 3},
    "boundaries": {"west": {"type": "generation", "width": 12}, "south": "periodic"},
    "initial": "waves",
    "time": {"end": 6, "step": 0.05},
    "output": {
        "surface": {"every": 3},
        "volume": {"every": 3},
        "statistics": {"start": 0},
        "gauges": {"points": [[40, 9]]},
    },
}


def depth_at(x, y):
    return 3 - x / 40 + 0.5 * np.cos(2 * np.pi * y / 30)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = tmp_path_factory.mktemp("graded")
    (folder / "case.yaml").write_text(json.dumps(CASE))
    simulate(folder / "case.yaml", folder / "result.h5")
    return folder / "result.h5"


def test_a_map_shows_each_value_in_its_place(result):
    image = panels(result, "bed")[0].images[0]
    left, right, bottom, top = image.get_extent()
    shown = image.get_array()
    x, y = (
        low + (np.arange(size) + 0.5) * (high - low) / size
        for low, high, size in ((left, right, shown.shape[1]), (bottom, top, shown.shape[0]))
    )
    assert y[-1] == pytest.approx(30)
    assert_allclose(np.abs(shown), depth_at(x, y[:, None]), atol=0.004)


def test_a_geotiff_has_each_value_in_its_place(result, post):
    assert post("export", result, "--format", "geotiff", "--only", "depth", "-o", "out").status == 0
    with rasterio.open("out/depth.tif") as raster:
        assert raster.res == pytest.approx((0.3, 0.5), rel=0.03)
        x, y = raster.transform @ np.meshgrid(*(np.arange(n) + 0.5 for n in raster.shape[::-1]))
        assert_allclose(raster.read(1), depth_at(x, y), atol=0.004)


def test_oceanwave3d_gets_the_true_nodes(result, post):
    outcome = post("export", result, "--format", "oceanwave3d", "-o", "out")
    assert outcome.status == 0
    assert "graded" in outcome.out + outcome.err
    with undula.open(result) as run:
        nodes = run["x"].values
    assert_allclose(np.unique(np.loadtxt("out/fort.100")[:, 0])[1:-1], nodes, atol=1e-4)


@pytest.mark.parametrize(
    "command",
    [("plot",), ("stats",), ("report",), ("export", "-o", "a.csv"), ("export", "--format", "xdmf")],
    ids=" ".join,
)
def test_every_command_takes_it(result, post, command):
    assert post(command[0], result, *command[1:]).status == 0
