"""Results with an uplift of the bed, or a pressure on the surface."""

import json
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
import rasterio
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose

import undula
from oceanwave3d_files import read_fort, read_kinematics
from potential_flow import SIGMA, Waves, write_flow
from synthetic import write_result
from test_end_to_end import pytestmark as needs_program
from test_map import result_of
from test_oceanwave3d_kinematics import EXPORT, FIRST, OPEN, X, assert_follows
from test_plot import panels
from test_report import Report
from test_seas import SEA, sea
from test_xdmf import FLUME, field, points, read
from undula._post.animate import render, scene_of
from undula._post.report import pictures
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._post.style import SAND

STEPS = (0, 2, 4, 6)
LINE = {"a": (5.0, 0.0), "b": (5.5, 0.0), "c": (6.3, 0.0)}


def tilt(t, x, y):
    """At rest from t = 0.2 s."""
    return np.minimum(1, t / 0.2) * (0.3 - x / 20)


@pytest.fixture
def _tilted(post):
    case = OPEN | {"output": {"surface": {"every": 0.1}}}
    write_flow("a.h5", Waves(), X, steps=STEPS, uplift=tilt, case=case)


@pytest.mark.usefixtures("_tilted")
@pytest.mark.parametrize(
    ("kind", "panel", "lowest"), [("profile", 1, -1), ("uplift", 1, -1), ("uplift", 0, 0)]
)
def test_sections_show_the_bed_of_their_time(kind, panel, lowest):
    axes = panels("a.h5", kind, time=0.1)[panel]
    assert_allclose(axes.lines[0].get_ydata(), tilt(0.1, X, 0) + lowest)


@pytest.mark.usefixtures("_tilted")
def test_the_volumes_levels_stand_on_the_lifted_bed(post):
    bed = tilt(0.1, X, 0) - 1
    levels = bed + SIGMA[:, None] * (Waves()("eta", 0.1, X, 0) - bed)
    (axes,) = panels("a.h5", "volume", time=0.1)
    assert_allclose(axes.collections[0].get_coordinates()[..., 1], levels, atol=1e-12)
    post("export", "a.h5", "-o", "a.xdmf")
    assert_allclose(points(read("a_volume.xdmf", 0.1)[1])[2], levels.ravel(), atol=1e-12)
    moments, moving = read("a_bed.xdmf", 0.1)
    assert_allclose(moments, [0, 0.1, 0.2, 0.3])
    assert_allclose([points(moving)[2], field(moving, "uplift") - 1], [bed, bed], atol=1e-12)


def test_the_bed_moves_in_an_animation(tmp_path):
    path = write_flow(tmp_path / "a.h5", Waves(), X, steps=STEPS, uplift=lambda t, x, y: -5 * t)
    with closing(Run(path)) as run:
        frames = render(scene_of(Request(run, Options()), run.eta), run.eta)
        colour = np.round(255 * np.array(to_rgb(SAND)))
        sand = np.array([(np.asarray(frame) == colour).all(axis=2).sum() for frame in frames])
    # It sinks from 1 to 2.5 m in a panel that ends at 3 m.
    assert_allclose(sand / sand[0], [1, 0.75, 0.5, 0.25], atol=0.04)


def test_a_picture_of_many_times_says_which_bed_it_shows(tmp_path):
    path = write_result(tmp_path / "a.h5", flume=True, uplift=lambda t, x, y: t / 100)
    axes = panels(path, "heights", start=10, end=20)[1]
    assert axes.lines[0].get_ydata()[0] == pytest.approx(-0.8)
    assert axes.texts[0].get_text().startswith("at t = 20 s")


def test_the_uplift_is_a_map(post):
    write_result("a.h5", time=[0, 0.1, 0.2], uplift=tilt)
    assert "out/uplift.tif" in post("export", "a.h5", "--format", "geotiff", "-o", "out").out
    post("export", "a.h5", "-o", "a.tif", "--only", "uplift", "--time", 0.1)
    with rasterio.open("a.tif") as raster, rasterio.open("out/depth.tif") as depth:
        assert next(raster.sample([(2, 1)])) == pytest.approx(0.1)
        assert "without the uplift" in depth.descriptions[0]
    image = panels("a.h5", "uplift")[0].images[0].get_array()
    assert_allclose(image[0], 0.3 - np.linspace(0, 1, 41), atol=1e-12)


@pytest.mark.usefixtures("_tilted")
def test_oceanwave3ds_kinematics_need_a_bed_at_rest(post):
    refused = post(*EXPORT)
    assert (refused.status, Path("out").exists()) == (2, False)
    assert "moves until t = 0.2 s" in refused.err
    assert "as it was at t = 0.2 s" in post(*EXPORT[:-2], "--start", 0.2).err
    assert_allclose(read_fort("out/fort.999")[2], 0.7 + X[np.r_[0, :30, 29]][None] / 20, rtol=5e-6)
    data = read_kinematics(FIRST)
    assert_allclose(data.h, 0.7 + data.x / 20)
    assert_allclose(data.h_x, 0.05)
    assert_follows(data, Waves())


@pytest.mark.parametrize(
    ("contents", "cause", "volume_is_forced"),
    [
        ({"uplift": tilt}, "the moving bed", True),
        ({"keys": {"pressure": "90*x*t"}}, "the surface pressure", False),
        ({"boundaries": {"west": "paddle"}}, "a paddle", True),
    ],
)
def test_what_is_forced_is_no_drift(post, contents, cause, volume_is_forced):
    closed = {"boundaries": {}, "waves": [], "surface": lambda *_: 0.01, "gauges": None}
    write_result("a.h5", time=[0, 1], **closed | contents)
    run = json.loads(post("stats", "a.h5", "--json").out)["run"]
    assert (run["energy"]["drift"], run["energy"]["forced_by"]) == (None, [cause])
    assert (run["volume"]["drift"] is None) == volume_is_forced
    assert f"J; forced by {cause}" in post("stats", "a.h5").out


def test_the_report_names_what_moves_the_water(post, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_FRAMES", 2)
    case = {"pressure": "90*x*t", "current": [0.3, 0.3], "domain": {"rotation": 30}}
    contents = {"waves": [], "boundaries": {}, "gauges": None, "uplift": tilt}
    write_result("a.h5", flume=True, time=[0, 1], keys=case, **contents)
    post("report", "a.h5")
    page = Report("a.html")
    for words in ("by a formula", "90*x*t, in Pa", "0.4243 m/s towards 45°", "From the moving bed"):
        assert words in page.text
    assert "drift" not in page.text
    assert "Conservation" not in page.text
    assert "Uplift of the bed at t = 1 s" in page.text


def test_analyses_of_a_sea_take_the_depth_that_the_bed_has_left(post):
    def surface(t, x, y):
        return sea(t, x, depth=0.5, count=40) + 0.3 * sea(t, -x, depth=0.5, count=40)

    contents = {"flume": True, "waves": SEA, "gauges": LINE, "surface": surface}
    write_result("a.h5", time=[0, 1, 200], uplift=lambda t, x, y: 0.5 * (t > 0), **contents)
    figures = json.loads(post("stats", "a.h5", "--json", "--reflection", "--start", 1).out)
    assert figures["reflection"]["coefficient"] == pytest.approx(0.3, abs=0.01)
    with undula.open("a.h5", "gauges") as gauges:
        crests = undula.crest_exceedance(gauges.eta.sel(gauge="a", time=slice(1, None)), 0.5)
    assert figures["gauges"][0]["forristall_long"] == pytest.approx(
        crests.forristall_long.values[0], 1e-3
    )
    for kind in ("reflection", "crests"):
        assert "the bed moves" in post("plot", "a.h5", "--kind", kind, "--start", 0.5).err


@needs_program
def test_a_run_has_its_bed_where_the_case_puts_it(post, tmp_path):
    result_of(tmp_path, "a", FLUME, "--set=bathymetry.uplift=t^2*(1 + cos(pi*x/10))")
    post("export", "a.h5", "-o", "a.xdmf")
    for part in ("bed", "volume"):
        x, _, z = points(read(f"a_{part}.xdmf", 0.2)[1])[:, :21]
        assert_allclose(z, x / 10 - 2 + 0.04 * (1 + np.cos(np.pi * x / 10)), atol=1e-6)
    assert post("stats", "a.h5").out.count("forced by the moving bed") == 2
