"""Results with land and structures, from the real program."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose, assert_array_equal

import undula
from undula._post.mapping.maps import ColourScale, Map, Plan
from undula._post.plot import KINDS
from undula._post.run import Run
from undula._post.style import LAND, STRUCTURE

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("UNDULA", ROOT / "build/release/undula")).absolute()

pytestmark = [
    pytest.mark.skipif(
        "UNDULA" not in os.environ and not PROGRAM.exists(),
        reason=f"no program at {PROGRAM}: build it, or set UNDULA",
    ),
    pytest.mark.filterwarnings("error::RuntimeWarning"),
]

HARBOUR = """
domain: {x: [0, 120], y: [0, 48]}
grid: {dx: 1.5, dy: 1.5, nz: 6, order: 4}
bathymetry: {depth: "if(y > 43, -1, min(4, (110 - x)/10))"}
coast: {min_depth: 0.5}
waves: {type: jonswap, hs: 0.2, tp: 4, frequencies: [0.2, 0.3], repeat: 200}
boundaries: {west: {type: generation, width: 22}}
structures:
  - wall: [[60.2, -5], [60.2, 15.1]]
  - circle: {center: [75, 30], radius: 6.2}
time: {end: 110, step: 0.25}
output:
  surface: {start: 90, every: 0.5}
  gauges: {points: {pile: [75, 30], face: [68.8, 30], a: [50, 9], b: [53, 9], lee: [63, 9]}}
  kinematics: {start: 100, points: [[75, 30, -1], [50, 9, -1]], columns: [[115, 9], [50, 9]]}
  volume: {start: 110}
  statistics: {start: 60}
"""


def simulate(folder, text):
    case, result = folder / "case.yaml", folder / "result.h5"
    case.write_text(text)
    command = [PROGRAM, "run", case, "-o", result, "--device", "cpu", "--threads", "1"]
    done = subprocess.run(command, capture_output=True, text=True, check=False, timeout=300)
    assert done.returncode == 0, done.stderr
    return result


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    return simulate(tmp_path_factory.mktemp("harbour"), HARBOUR)


def colours_at(path, places, mirror=None):
    run = Run(path)
    view = Map(Plan(run, mirror), ColourScale("", "Reds", -1e3, 1), "")
    view.show(run.eta[0])
    view.page.canvas.draw()
    pixels = np.asarray(view.page.canvas.buffer_rgba())[::-1, :, :3] / 255
    x, y = view.page.panels[0].transData.transform(places).astype(int).T
    run.close()
    return pixels[y, x]


def test_analyses_are_nan_just_where_there_is_no_water(harbour):
    with undula.open(harbour) as result:
        x, y = np.meshgrid(result.x, result.y)
        dry = (y > 43) | (x > 105) | (np.hypot(x - 75, y - 30) < 6.2)
        eta = result.eta.sel(time=slice(90, None))
        assert_array_equal(result.depth.isnull(), dry)
        assert_array_equal(undula.wave_heights(eta).hm0.isnull(), dry)
        assert_array_equal(undula.harmonics(eta, 4.0)["mean"].isnull(), dry)
        assert_array_equal(undula.spectrum(eta).isnull().any("frequency"), dry)


def test_maps_show_land_and_structures_up_to_their_outlines(harbour):
    water = to_rgb("#67000d")  # the top of the scale
    places = [(105.5, 20), (104.5, 20), (77.4, 24.9), (77.9, 23.7), (60.2, 4), (61, 4)]
    expected = [to_rgb(LAND), water, to_rgb(STRUCTURE), water, to_rgb(STRUCTURE), water]
    assert_allclose(colours_at(harbour, places), expected, atol=0.03)
    images = [(x, -y) for x, y in places[:4]]
    assert_allclose(colours_at(harbour, images, "south"), expected[:4], atol=0.03)


def test_a_structure_is_drawn_in_its_place_on_a_turned_grid(tmp_path):
    result = simulate(
        tmp_path,
        """
domain: {x: [0, 40], y: [0, 20], origin: [500000, 6000000], rotation: 90}
grid: {dx: 1, dy: 1}
bathymetry: {depth: 2}
structures: [{wall: [[499995, 6000030.5], [499985, 6000030.5]]}]
time: {end: 0.1}
""",
    )
    assert_allclose(colours_at(result, [(499990, 6000030.5)]), [to_rgb(STRUCTURE)], atol=0.03)


def test_every_picture_is_drawn(harbour, post):
    lacking = ("reflection", "uplift", "runup", "discharge", "flooding", "loads", "exceedance")
    lacking += ("reflection_by_frequency",)
    suited = [kind for kind in KINDS if kind not in lacking]
    kinds = [word for kind in suited for word in ("--kind", kind)]
    outcome = post("plot", harbour, *kinds, "--start", 20, "--y", 30, "--period", 4, "-o", "all")
    assert outcome.status == 0, outcome.err
    assert len(list(Path("all").iterdir())) == len(suited)
    assert "gauge 'pile'" in outcome.err
    assert "column '1'" in outcome.err
    assert post("animate", harbour, "--frames", 3, "-o", "harbour.gif").status == 0
    assert "wholly on land" in post("plot", harbour, "--kind", "profile", "--y", 46).err


def test_statistics_have_no_values_for_a_dry_gauge(harbour, post):
    figures = json.loads(post("stats", harbour, "--json", "--start", 20).out)
    pile, face, *_ = figures["gauges"]
    assert (pile["hm0"], pile["waves"]) == (None, 0)
    assert face["hm0"] > 0
    assert face["rayleigh"] > 0
    assert figures["statistics"]["hm0"]["min"] > 0
    assert post("stats", harbour).status == 0


def test_waves_are_not_separated_across_a_wall(harbour, post):
    line = ("stats", harbour, "--reflection", "--start", 20, "--gauge", "a", "--gauge", "b")
    assert post(*line).status == 0
    assert "a structure lies between" in post(*line, "--gauge", "lee").err
