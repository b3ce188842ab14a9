"""Results with a moving shore: written from formulas, and from the real program."""

import json
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import pytest
import rasterio
import xarray as xr
from matplotlib.colors import to_rgb
from matplotlib.quiver import Quiver
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

import undula
from potential_flow import add_group
from synthetic import PERIOD, write_result
from test_end_to_end import pytestmark as needs_program
from test_map import result_of
from test_plot import page_of
from test_report import SECTIONS, Report
from test_xdmf import points, read, sizes
from undula._post.report import pictures
from undula._post.style import LAND, SAND, WATER, WET_SAND
from undula._post.style import SWASH as SWASH_COLOUR

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SHORE, SLOPE, SWASH = 15.25, 0.1, 0.2
GAUGES = {"a": (5.0, 0.0), "b": (5.5, 0.0), "swash": (SHORE, 0.0), "land": (19.0, 0.0)}
LINES = {"crest": [[16, 0], [16, 3], [20, 3]]}
TIME = np.arange(2401) * 0.05


def level(t):
    return -SWASH * np.cos(2 * np.pi * t / PERIOD + 1e-3)


def surface(t, x, y):
    """A level surface that rises and falls over a plane beach."""
    return np.where(level(t) > SLOPE * (x - SHORE), level(t), np.nan) + 0 * y


def statistics(depth):
    wet = np.arccos((-depth / SWASH).clip(-1, 1)) / np.pi
    one = (1 + 0 * wet).where(wet > 0)
    maps = dict.fromkeys(("mean", "skewness", "breaking"), 0 * one)
    maps |= {"hm0": 8**0.5 * SWASH * one, "tm02": PERIOD * one}
    maps |= {"max": SWASH * one, "min": -SWASH * one, "u_mean": 0.3 * one, "v_mean": 0.4 * one}
    return xr.Dataset(maps | {"wet": wet}, attrs={"start": 0.0, "end": 30.0})


def series(dim, name, **variables):
    data = {k: (("time", dim), v[:, None], {"units": unit}) for k, (v, unit) in variables.items()}
    return xr.Dataset(data | {"name": (dim, [name])}, {"time": TIME})


def write_beach(path, flume=False, edge=level, crest=np.inf, gauges=GAUGES, **keys):
    """Its edge goes down behind any `crest`, and 0.014 m³ cross its line in each period."""
    lines = {"crest": [[16]]} if flume else LINES
    keys |= {"output": {"discharge": {"lines": lines}}}
    contents = {"surface": surface, "gauges": gauges, "boundaries": {}, "format_version": 2}
    write_result(path, flume=flume, keys=keys, **contents)
    with h5py.File(path, "r+") as file:
        file["depth"][...] = SLOPE * (SHORE - file["x"][:])
    with undula.open(path) as result:
        maps = statistics(result.depth.load())
    add_group(path, "statistics", maps)
    z = edge(TIME)
    places = {"x": (SHORE + z / SLOPE, "m"), "y": (0 * z, "m")}
    add_group(
        path,
        "runup",
        series("transect", "=mid", level=(np.minimum(z, 2 * crest - z), "m"), **places),
    )
    volume, units = (
        0.014 * (TIME // PERIOD + np.minimum(TIME % PERIOD / 0.5, 1)),
        "m2" if flume else "m3",
    )
    crossed = {"rate": (np.gradient(volume, TIME), f"{units} s-1"), "volume": (volume, units)}
    add_group(path, "discharge", series("line", "crest", **crossed))
    return path


@pytest.fixture(scope="module")
def beach(tmp_path_factory):
    return write_beach(tmp_path_factory.mktemp("beach") / "a.h5")


@pytest.fixture(scope="module")
def flume(tmp_path_factory):
    return write_beach(tmp_path_factory.mktemp("flume") / "a.h5", flume=True)


def figures_of(post, *arguments):
    outcome = post("stats", *arguments, "--json")
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out)


def colours_at(page, places, pixels=None, panel=0):
    page.canvas.draw()
    pixels = np.asarray(page.canvas.buffer_rgba() if pixels is None else pixels)
    x, y = page.panels[panel].transData.transform(places).astype(int).T
    return pixels[::-1, :, :3][y, x] / 255


def test_transects_and_lines_are_selected_by_name(beach):
    with undula.open(beach, "runup") as edge, undula.open(beach, "discharge") as lines:
        assert_allclose(edge.x.sel(transect="=mid"), SHORE + level(TIME) / SLOPE)
        assert_allclose(lines.volume.sel(line="crest", time=10), 0.07)


def test_the_figures_of_the_shore(beach, post):
    figures = figures_of(post, beach)
    (edge,), (line,) = figures["runup"]["transects"], figures["discharge"]["lines"]
    levels = [edge[key] for key in ("highest", "r2", "r2_waves", "mean", "lowest")]
    assert_allclose(levels, [SWASH, SWASH, SWASH, 0, -SWASH], atol=1e-6)
    assert (edge["runups"], edge["waves"], edge["cautions"]) == (60, 60, [])
    keys = ("length", "rate", "rate_per_metre", "litres_per_metre", "events", "largest_per_metre")
    assert_allclose([line[key] for key in keys], [7, 0.007, 0.001, 1, 60, 0.002])
    # The swash covers 2 m of a beach that is 4 m wide, and 1/π of that on average.
    assert_allclose(figures["flooding"]["area"], 8)
    assert_allclose(figures["flooding"]["mean_area"], 8 / np.pi, rtol=0.02)


def test_the_tables_say_when_the_record_is_too_short(flume, post):
    text = post("stats", flume, "--end", 20).out
    assert "R2% needs 50 run-ups or more, and the record has 10." in text
    assert text.split("largest (m3/m)")[1].split()[:5] == [
        "crest",
        "0.007000",
        "7.000",
        "0.1400",
        "10",
    ]
    assert "2 m of land at some time" in text


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"crest": 0.1}, "passes a crest"),
        ({"edge": lambda t: np.where(level(t) > -0.1, level(t), np.nan)}, "leaves the transect"),
        ({"edge": lambda t: 0.1 - t / 1e4}, "greater output.runup.depth"),
    ],
)
def test_a_doubtful_run_up_says_so(post, changes, words):
    outcome = post("stats", write_beach("a.h5", flume=True, gauges=None, **changes), "--start", 2)
    assert outcome.status == 0
    assert words in outcome.out + outcome.err


def test_a_gauge_that_falls_dry_has_no_height_spectrum_or_reflection(beach, post):
    figures = figures_of(post, beach)
    wet, _, swash, land = figures["gauges"]
    assert_allclose([wet["wet"], swash["wet"], land["wet"]], [1, 0.5, 0], atol=0.01)
    assert_allclose([wet["hm0"], swash["max"]], [8**0.5 * SWASH, SWASH], rtol=1e-5)
    assert {swash[key] for key in ("hm0", "mean", "min", "peak_period", "h_max")} == {None}
    assert "Gauge 'swash' is dry for 50% of the time" in post("stats", beach).out
    legend = page_of(beach, "spectra").panels[0].get_legend()
    assert [text.get_text() for text in legend.get_texts()][1:] == ["a", "b"]
    assert "no gauge stays" in post("plot", beach, "--kind", "spectra", "--gauge", "swash").err
    assert "gauge 'swash' falls dry" in post("stats", beach, "--reflection").err


def test_a_map_shows_the_swash_over_the_land(beach):
    places, land = [(14, 2.2), (15.7, 2.2), (16.8, 2.2), (18.7, 2.2)], to_rgb(LAND)
    high, low = (colours_at(page_of(beach, "surface", time=t), places) for t in (1, 2))
    sea = to_rgb("#67001f")  # the top of the scale, which deep water on the land has too
    assert_allclose(high, [sea, sea, to_rgb(SWASH_COLOUR), land], atol=0.03)
    assert_allclose(low, [to_rgb(WET_SAND), land, land, land], atol=0.03)


@pytest.mark.parametrize("name", ["hm0", "max", "min", "tm02"])
def test_no_statistic_of_the_waves_is_drawn_on_the_land(beach, name):
    found = colours_at(page_of(beach, "statistics", map=name), [(16.2, 2.2), (18.7, 2.2)])
    assert_allclose(found, [to_rgb(WET_SAND), to_rgb(LAND)], atol=0.03)


def test_a_flumes_curves_end_at_the_swash_and_the_land(flume):
    axes = page_of(flume, "statistics").panels[0]
    places = {text.get_text(): text.xy[0] for text in axes.texts}
    assert places == {"swash": SHORE, "land": (17.25 + 20) / 2}


def test_an_animation_shows_it_too(beach, post):
    assert post("animate", beach, "--start", 1, "--end", 2, "-o", "a.gif").status == 0
    page, film = page_of(beach, "surface"), Image.open("a.gif")
    for frame, colour in ((0, SWASH_COLOUR), (film.n_frames - 1, LAND)):
        film.seek(frame)
        found = colours_at(page, [(16.8, 2.2), (18.7, 2.2)], film.convert("RGB"))
        assert_allclose(found, [to_rgb(colour), to_rgb(LAND)], atol=0.06)


def test_a_flume_shows_the_beach_with_water_on_it(flume):
    places = [(16.2, 0.13), (16.2, 0.06), (17.1, 0.23)]
    high, low = (colours_at(page_of(flume, "profile", time=t), places) for t in (1, 2))
    assert_allclose(high, [to_rgb(c) for c in (WATER, SAND, "white")], atol=0.03)
    assert_allclose(low, [to_rgb(c) for c in ("white", SAND, "white")], atol=0.03)
    bed = colours_at(page_of(flume, "bed"), [(19.6, 0.3), (16.2, 0.3), (11, -0.2)])
    assert_allclose(bed, [to_rgb(c) for c in (SAND, "white", WATER)], atol=0.03)


def test_arrows_follow_a_turned_grid_and_its_mirror_image(post):
    write_beach("a.h5", domain={"rotation": 90, "origin": [100, 200]}, gauges=None)
    axes = page_of(Path("a.h5"), "currents", mirror="north").panels[0]
    arrows = [(a.U[0], a.V[0]) for a in axes.collections if isinstance(a, Quiver)]
    assert_allclose(arrows, [(0.3, 0.4), (-0.3, 0.4)])
    assert post("export", "a.h5", "--only", "runup", "-o", "a.csv").status == 0
    assert_allclose(pd.read_csv("a.csv")["'=mid x (m)"], SHORE + level(TIME) / SLOPE)


def test_exported_maps_have_no_wave_height_where_the_ground_falls_dry(beach, post):
    for form in ("csv", "geotiff"):
        assert post("export", beach, "--format", form, "-o", ".").status == 0
    table, x = pd.read_csv("statistics.csv"), np.linspace(0, 20, 41)
    assert table["x (m)"].max() == 17
    assert_array_equal(table["hm0 (m)"].isnull(), table["x (m)"] > 13.25)
    flood = np.where((x > SHORE) & (x < 17.25), SWASH - SLOPE * (x - SHORE), np.nan)
    with rasterio.open("flood_depth.tif") as raster:
        assert_allclose(raster.read(1)[0], flood)


def test_paraview_gets_the_cells_that_are_under_water_at_each_time(beach, post):
    assert post("export", beach, "-o", "a.xdmf", "--end", 2).status == 0
    for time, reach in ((1, 17), (2, 13)):
        _, grid = read("a_surface.xdmf", time)
        assert np.isfinite(points(grid)).all()
        assert_allclose(sizes(grid, "Area").sum(), 4 * reach)
    assert_allclose(points(read("a_bed.xdmf", 0)[1])[2].max(), SLOPE * (20 - SHORE))


def test_oceanwave3d_gets_the_depth_of_a_dry_gauge(flume, post):
    outcome = post("export", flume, "--format", "oceanwave3d", "--only", "gauges", "-o", ".")
    assert "negative on land" in outcome.err
    depths = np.loadtxt("waveGauges.dat", skiprows=1)[2, 1:]
    assert_allclose(depths, [SLOPE * (SHORE - x) for x, _ in GAUGES.values()], atol=1e-6)


def test_the_report_has_sections_for_the_shore(flume, post, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_FRAMES", 10)
    assert post("report", flume, "-o", "a.html").status == 0
    page, added = Report("a.html"), ["Run-up", "Discharge", "Mean currents", "Flooded ground"]
    assert page.texts["h2"] == [*SECTIONS[:-2], *added, *SECTIONS[-2:]]
    assert set(added) <= set(page.images)
    assert {"=mid", "0.2000", "7.000"} <= set(page.texts["td"])
    assert "Dry at times, so left out: swash." in page.text


BEACH = """
domain: {x: [0, 12], y: [0, 3]}
grid: {nx: 49, ny: 7, nz: 4}
bathymetry: {depth: (10.1 - x)/10}
initial: {eta: -0.06*cos(pi*x/10)}
time: {end: 8}
output:
  surface: {every: 0.25}
  gauges: {points: {sea: [2, 1], swash: [10.2, 1]}}
  kinematics: {points: [[10.2, 1, 0.02]], columns: [[10.2, 1]]}
  volume: {start: 7, every: 0.25}
  statistics: {}
  runup: {transects: [[[5, 1], [12, 1]]]}
  discharge: {lines: [[[5.125, 0], [5.125, "1 + 2"]]]}
"""


@needs_program
def test_every_command_takes_a_real_beach(tmp_path, post, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_FRAMES", 3)
    path = result_of(tmp_path, "a", BEACH)
    drawn = {Path(line).stem for line in post("plot", path).out.split()}
    assert {"runup", "discharge", "currents", "flooding", "columns", "volume"} <= drawn
    for form in ("csv", "geotiff", "xdmf", "oceanwave3d"):
        assert post("export", path, "--format", form).status == 0
    assert post("report", path).status == 0
    assert np.isfinite(points(read("a_export/waves_volume.xdmf", 8)[1])).all()
    (line,) = figures_of(post, path)["discharge"]["lines"]
    with undula.open(path) as result:
        water = (result.eta + result.depth).fillna(0).sel(x=slice(5.2, None)).isel(y=0)
        gained = 0.25 * float(water[-1].sum() - water[0].sum())
    assert line["length"] == 3
    assert line["volume_per_metre"] == pytest.approx(gained, rel=0.01)


SINKING = """
domain: {x: [0, 30]}
grid: {dx: 0.5}
bathymetry: {depth: (20 - x)/10, uplift: "-0.3*min(t/2, 1)*exp(-((x - 22)/5)^2)"}
time: {end: 10, step: 0.05}
output: {surface: {every: 0.05}, statistics: {}}
"""


@needs_program
def test_the_highest_surface_over_land_that_sinks_is_that_of_the_water(tmp_path):
    path = result_of(tmp_path, "a", SINKING)
    with undula.open(path) as result, undula.open(path, "statistics") as maps:
        assert_allclose(maps["max"], np.fmax.reduce(result.eta.values), atol=1e-6)


TIDAL = """
domain: {x: [0, 330]}
grid: {dx: 2}
bathymetry: {profile: [[200, 4], [330, -1.2]], water_level: 0.3*(1 - cos(t/1200))}
waves: {type: linear, height: 0.02, period: 25}
boundaries: {west: {type: generation, width: 180}}
friction: false
time: {end: 2100}
output: {gauges: {points: [[200]]}, runup: {depth: 0.002}}
"""


@needs_program
def test_a_tide_is_no_part_of_the_heights_or_the_run_up(tmp_path, post):
    level = TIDAL.replace("0.3*(1 - cos(t/1200))", "0.24")
    runs = (result_of(tmp_path, name, case) for name, case in (("a", TIDAL), ("b", level)))
    rising, still = (figures_of(post, path, "--start", "1350") for path in runs)
    # The tide rises by 0.18 m meanwhile, and moves the standing wave's nodes a little.
    assert rising["gauges"][0]["hm0"] == pytest.approx(still["gauges"][0]["hm0"], abs=0.01)
    assert rising["gauges"][0]["max"] > 0.3
    highest = [figures["runup"]["transects"][0]["highest"] for figures in (rising, still)]
    assert highest[0] == pytest.approx(highest[1], abs=0.02)
    assert "above the tide" in str(rising["runup"]["transects"][0]["cautions"])


def test_a_record_loses_only_as_much_of_the_tide_as_it_has():
    tide = xr.DataArray(TIME**2 / 1e4, {"time": TIME})
    waves = xr.DataArray(level(TIME), {"time": TIME})
    eta = xr.concat([waves + share * tide for share in (0, 0.5, 1)], "gauge")
    left = undula.without_tide(eta, tide)
    assert_allclose(left.mean("time"), eta.mean("time"), atol=1e-12)
    assert_allclose(left.std("time"), float(waves.std()), rtol=1e-3)
