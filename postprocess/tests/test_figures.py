"""Maps for a client: their limits, extent, colours, north, scale, marks and titles."""

import re
from contextlib import closing, suppress
from itertools import combinations
from pathlib import Path

import h5py
import numpy as np
import pytest
import rasterio
import xarray as xr
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose
from PIL import Image

from potential_flow import Waves, add_group, write_flow
from synthetic import WAVES, elevation, first_amplitude, write_result
from test_plot import page_of, panels
from test_shore import colours_at, level, write_beach
from undula._errors import UnsuitableError
from undula._post.mapping.maps import height_scale
from undula._post.plot import KINDS
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._post.style import BERTH, LAND, STONE, STRUCTURE, house_style

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

X, Y = np.linspace(0, 20, 41), np.arange(5.0)[:, None]
TURNED = {"domain": {"origin": [1000, 5000], "rotation": 90, "north": 10, "crs": "EPSG:32633"}}
TURNED["domain"]["y"] = [0, 4]
BERTHS = {
    "Quay 1": [(13, 0.5), (15, 0.5), (15, 1.5), (13, 1.5)],
    "$2$": [(13, 1.8), (15, 1.8), (15, 2.8), (13, 2.8)],
}


@pytest.fixture(scope="module")
def beach(tmp_path_factory):
    return write_beach(tmp_path_factory.mktemp("beach") / "a.h5")


def add_berths(path, berths=BERTHS):
    x, y = np.vstack(list(berths.values())).T
    counts = [len(ring) for ring in berths.values()]
    group = {"x": ("corner", x), "y": ("corner", y), "corners": ("berth", counts)}
    add_group(path, "berths", xr.Dataset(group | {"name": ("berth", list(berths))}))
    return path


def scale_for(path, values, **options):
    with closing(Run(path)) as run:
        field = run.depth.copy(data=values + np.zeros(run.depth.shape))
        return height_scale(Request(run, Options(**options)), "Kd (–)", field)


def marks(page, name):
    return [artist for artist in page.figure.artists if artist.get_gid() == name]


def key_of(page):
    return [text.get_text() for text in marks(page, "key")[0].get_texts()]


def bearing(tail, tip):
    """In degrees clockwise from the top of the page."""
    return np.degrees(np.arctan2(*np.subtract(tip, tail))) % 360


@pytest.mark.parametrize(
    "kind", ["surface", "heights", "statistics", "currents", "flooding", "bed"]
)
def test_every_map_takes_limits_and_an_extent(beach, kind):
    axes = panels(beach, kind, limits=[0.01, 0.09], extent=[12.2, 17, 0.5, 3])[0]
    assert (axes.get_xlim(), axes.get_ylim()) == ((12.2, 17), (0.5, 3))
    assert axes.bbox.width / axes.bbox.height == pytest.approx(4.8 / 2.5)
    (image,) = (image for image in axes.images if image.colorbar)
    assert (image.norm.vmin, image.norm.vmax) == (0.01, 0.09)
    # The last snapshot has a trough.
    assert image.colorbar.extend == ("min" if kind == "surface" else "max")


def test_zero_stays_white_between_uneven_limits(tmp_path):
    image = panels(write_result(tmp_path / "a.h5"), "surface", limits=[-0.01, 0.05])[0].images[0]
    assert_allclose(image.to_rgba(0.0)[:3], to_rgb("#f7f7f7"), atol=0.01)


def test_colours_contours_and_names_follow_the_extent(tmp_path):
    path = write_result(tmp_path / "a.h5")
    (whole,), (part,) = (panels(path, "heights", extent=e) for e in (None, [4.5, 9, 0, 2]))
    assert part.images[0].norm.vmax < 0.055 < 0.075 < whole.images[0].norm.vmax
    words = {text.get_text() for text in part.texts}
    depths = [float(word) for word in words if word[0].isdigit()]
    assert {word for word in words if not word[0].isdigit()} == {"near"}
    assert min(depths) > 1 - 0.2 * np.exp(-10 / 9)


def test_an_extent_may_lie_in_the_mirror_image_and_is_cut_to_the_domain(tmp_path):
    page = page_of(
        write_result(tmp_path / "a.h5"), "heights", mirror="north", extent=[10, 99, 5, 7]
    )
    (axes,) = page.panels
    assert (axes.get_xlim(), axes.get_ylim()) == ((10, 20), (5, 7))
    expected = axes.images[0].to_rgba(2 * first_amplitude(13.3, 8 - 5.3))[:3]
    assert_allclose(colours_at(page, [(13.3, 5.3)]), [expected], atol=0.01)


def test_a_turned_grid_is_drawn_and_cut_on_the_maps_axes(tmp_path):
    path = write_result(tmp_path / "a.h5", keys=TURNED, gauges={"a": (999, 5012)})
    page = page_of(path, "surface", extent=[996.5, 1000, 5008, 5014], time=10)
    (axes,) = page.panels
    assert (axes.get_xlim(), axes.get_ylim()) == ((996.5, 1000), (5008, 5014))
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("easting (m)", "northing (m)")
    assert_allclose(axes.lines[0].get_xydata(), [(999, 5012)])
    expected = axes.images[0].to_rgba(elevation(10, np.array([10, 12.5]), 2))[:, :3]
    assert_allclose(colours_at(page, [(998, 5010), (998, 5012.5)]), expected, atol=0.04)


def test_a_thin_turned_domain_is_drawn_along_its_grid(tmp_path):
    path = write_result(tmp_path / "a.h5", keys={"domain": {"rotation": 45}}, gauges=None)
    with h5py.File(path, "r+") as file:
        file["y"][...] = file["y"][:] / 4
    page = page_of(path, "bed")
    assert (page.panels[0].get_xlim(), page.panels[0].get_ylim()) == ((0, 20), (0, 1))
    assert page.caption.endswith("y stretched 2.5 times; axes turned 45° from the map's")
    tip, notch = marks(page, "north")[0].get_xy()[:2]
    assert bearing(notch, tip) == pytest.approx(np.degrees(np.arctan(1 / 2.5)))


@pytest.mark.parametrize("extent", [[6, 11], [6, 11, 0, 0], [6, 11, -1, 1]])
@pytest.mark.parametrize("kind", ["profile", "heights", "harmonics", "bed"])
def test_they_bound_a_flumes_axes(tmp_path, kind, extent):
    path = write_result(tmp_path / "a.h5", flume=True)
    page = page_of(path, kind, limits=[-0.5, 0.25], extent=extent)
    assert {axes.get_xlim() for axes in page.panels} == {(6, 11)}
    assert page.panels[0].get_ylim() == (-0.5, 0.25)


def test_a_profile_is_the_highest_line_in_the_extent(tmp_path):
    page = page_of(write_result(tmp_path / "a.h5"), "profile", extent=[8, 14, 0, 1.5])
    assert page.caption.endswith("along y = 1 m")
    assert page.panels[0].get_xlim() == (8, 14)


@pytest.mark.parametrize("command", ["plot", "animate", "report"])
@pytest.mark.parametrize(
    ("flume", "options", "message"),
    [
        (False, "--limits 1 0", "LOW must be less than HIGH"),
        (False, "--extent 9 3 0 4", "X0 must be less than X1"),
        (False, "--extent 3 9 2 2", "Y0 than Y1"),
        (False, "--extent 30 40 0 4", "spans x = 0 to 20 m and y = 0 to 4 m"),
        (False, "--extent 3.1 3.4 0 4", "holds no node"),
        (True, "--extent 3 9 1 2", "the flume, which spans x = 0 to 20 m and y = 0 m"),
    ],
)
def test_a_bad_view_is_refused(post, command, flume, options, message):
    outcome = post(command, write_result("a.h5", flume=flume), *options.split())
    assert (outcome.status, list(Path().iterdir())) == (2, [Path("a.h5")])
    assert message in outcome.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--kind gauges --limits 0 1", "does not apply to gauges"),
        ("--kind shaded --limits 0 1", "does not apply to shaded"),
        ("--kind profile --y 3 --extent 0 9 0 1", "holds no node of the line"),
        ("--limits 0 1 --start 30", "cannot draw heights"),
    ],
)
def test_a_view_is_never_ignored(post, options, message):
    outcome = post("plot", write_result("a.h5"), *options.split())
    assert (outcome.status, message in outcome.err) == (2, True)


def test_limits_for_all_pictures_are_those_of_the_heights(post):
    write_result("a.h5", gauges=None)
    post("plot", "a.h5", "-o", "free")
    assert "--limits is for heights" in post("plot", "a.h5", "--limits", 0, 1, "-o", "bound").err
    pictures = Path("free").iterdir()
    changed = [p.stem for p in pictures if p.read_bytes() != Path("bound", p.name).read_bytes()]
    assert changed == ["heights"]


def test_an_animation_shows_what_the_still_does(post):
    view = {"limits": [-0.1, 0.1], "extent": [6, 12, 0, 4]}
    words = [word for name, numbers in view.items() for word in (f"--{name}", *numbers)]
    assert post("animate", write_result("a.h5"), "--start", 29.5, *words).status == 0
    page, film = page_of("a.h5", "surface", time=29.5, **view), Image.open("a.gif")
    places = [(x, 3.7) for x in (6.5, 8.2, 11.2)]
    found = colours_at(page, places, film.convert("RGB"))
    assert_allclose(found, colours_at(page, places), atol=0.06)
    assert np.ptp(found, axis=0).max() > 0.1


def test_neither_hot_nodes_nor_zones_set_the_colours(tmp_path):
    path, sea = write_result(tmp_path / "a.h5"), 0.5 + X / 40 + 0 * Y
    spoilt = np.where(X < 4, 30, sea)
    spoilt[2, 20] = 50
    assert scale_for(path, spoilt).levels == scale_for(path, sea).levels
    assert scale_for(path, spoilt).extend in ("max", "both")
    assert scale_for(path, sea, extent=[5, 15, 0, 4]).extend == "neither"


def test_sheltered_water_has_classes_of_its_own(tmp_path):
    scale = scale_for(write_result(tmp_path / "a.h5"), np.where(X < 13, 3, 0.1 + (X - 13) / 10))
    assert scale.high == 3
    assert sum(0.1 <= level <= 0.4 for level in scale.levels) >= 4


def test_so_has_a_berth_too_small_to_count(tmp_path):
    berth = {"a": [(13.9, 0.9), (14.1, 0.9), (14.1, 1.1), (13.9, 1.1)]}
    path = add_berths(write_result(tmp_path / "a.h5"), berth)
    assert scale_for(path, np.where((X == 14) & (Y == 1), 0.035, 3)).levels[1] < 0.035


@pytest.mark.parametrize("keys", [{}, TURNED])
def test_north_the_waves_and_the_scale_are_true(tmp_path, keys):
    waves = [WAVES[0] | {"from": 200}]
    page = page_of(write_result(tmp_path / "a.h5", keys=keys, waves=waves, gauges=None), "bed")
    page.canvas.draw()
    north, (axes,) = 10 if keys else 0, page.panels
    tip, notch = marks(page, "north")[0].get_xy()[:2]
    assert (bearing(notch, tip) + 1) % 360 == pytest.approx(north + 1)
    arrow = marks(page, "waves")[0].get_xy()
    assert bearing(arrow[3:5].mean(axis=0), arrow[0]) == pytest.approx(north + 20)
    words = [text.get_text() for text in page.figure.texts]
    assert "waves from 200°\nH 0.04 m, T 2 s" in words
    (metres,) = (float(word[:-2]) for word in words if re.fullmatch(r"\d+ m", word))
    pixels = sum(block.get_window_extent().width for block in marks(page, "scale"))
    assert pixels == pytest.approx(metres * axes.bbox.width / np.ptp(axes.get_xlim()))
    for artist in page.figure.artists:
        box = artist.get_window_extent()
        assert box.y1 < axes.xaxis.label.get_window_extent().y0
        assert page.figure.bbox.contains(*box.min)
        assert page.figure.bbox.contains(*box.max)


def test_berths_are_outlined_and_no_name_hides_another(tmp_path):
    gauges = {"first": (15.2, 1), "second": (15.3, 1.1), "corner": (20, 4)}
    page = page_of(add_berths(write_result(tmp_path / "a.h5", gauges=gauges)), "heights")
    (axes,) = page.panels
    assert_allclose(colours_at(page, [(14, 0.5), (13, 2.3)]), [to_rgb(BERTH)] * 2, atol=0.1)
    boxes = {text.get_text(): text.get_window_extent() for text in axes.texts}
    assert {*BERTHS, *gauges} <= set(boxes)
    assert not any(a.overlaps(b) for a, b in combinations(boxes.values(), 2))
    assert all(axes.bbox.contains(*c) for box in boxes.values() for c in box.get_points())
    assert "berth" in key_of(page)
    assert "berth" not in key_of(page_of(tmp_path / "a.h5", "heights", extent=[0, 9, 0, 4]))


def test_a_mound_is_drawn_in_stone(tmp_path):
    mound = {"wall": [[18.5, 0], [18.5, 4]], "crest": 0.5, "slope": 1}
    sunken = {"circle": {"center": [8, 2], "radius": 1}, "crest": -0.5}
    page = page_of(write_beach(tmp_path / "a.h5", structures=[mound, sunken], gauges=None), "bed")
    found = colours_at(page, [(18.1, 2), (17.2, 2)])
    assert_allclose(found, [to_rgb(STONE), to_rgb(LAND)], atol=0.03)
    assert {"mound", "sunken mound"} <= set(key_of(page))


def test_land_is_lit_from_the_north_west(tmp_path):
    path = write_beach(tmp_path / "a.h5", gauges=None)
    with h5py.File(path, "r+") as file:
        file["depth"][...] = np.abs(X - 15) / 5 - 0.8 + 0 * Y
    west, east = colours_at(page_of(path, "bed"), [(13.5, 2), (16.5, 2)])
    assert (west > east + 0.1).all()
    assert all(red > blue + 0.08 for red, _, blue in (west, east))


def test_a_mirror_turns_the_current_that_crosses_it(beach):
    images = (
        panels(beach, "statistics", map=n, mirror="north")[0].images[0]
        for n in ("u_mean", "v_mean")
    )
    u, v = (image.get_array()[[0, -1], 0] for image in images)
    assert_allclose([u, v], [(0.3, 0.3), (0.4, -0.4)])


@pytest.mark.parametrize("waves", [WAVES, [{"type": "jonswap", "hs": 0.1, "tp": 2}]])
@pytest.mark.parametrize("flume", [False, True])
def test_no_two_quantities_share_a_title_or_a_colour_bar(tmp_path, waves, flume):
    titles, bars = [], []
    with closing(Run(write_beach(tmp_path / "a.h5", flume, waves=waves))) as run, house_style():
        choices = [(kind, None) for kind in KINDS if flume or kind != "statistics"]
        for kind, name in (*choices, *(("statistics", name) for name in run.maps)):
            with suppress(UnsuitableError):
                page = KINDS[kind].make(Request(run, Options(map=name)))
                titles.append(re.split(r", t =|; | at t =", page.caption)[0])
                images = (image for axes in page.panels for image in axes.images)
                bars += [image.colorbar.ax.get_ylabel() for image in images if image.colorbar]
    assert len(set(titles)) == len(titles) >= 10
    assert len(set(bars)) == len(bars) == (0 if flume else 15)


def test_an_exported_height_says_if_it_is_from_snapshots(post):
    write_result("a.h5")
    assert post("export", "a.h5", "--only", "hm0", "-o", "a.tif").status == 0
    with rasterio.open("a.tif") as raster:
        assert raster.descriptions == ("significant wave height from snapshots",)


def test_a_long_caption_stays_on_the_page(beach):
    page = page_of(beach, "flooding", extent=[15, 16, 0, 4], mirror="north")
    page.canvas.draw()
    assert all(page.figure.bbox.contains(*t.get_window_extent().max) for t in page.figure.texts)


def aerial(path, **options):
    """The colours along the middle of the shaded picture, by x."""
    pixels = panels(path, "shaded", **options)[0].images[0].get_array() / 255
    row = pixels[int(0.7 * len(pixels))]
    return lambda low, high: row[round(low / 20 * len(row)) : round(high / 20 * len(row))]


def test_the_shaded_picture_has_a_blue_sea_and_swash_on_sand(beach):
    assert level(1) > 0.19
    high, low = aerial(beach, time=1), aerial(beach, time=2)
    for colours, is_water in ((high(2, 9), True), (low(14.5, 15), False), (high(19, 20), False)):
        red, _, blue = colours.mean(axis=0)
        assert (blue > red + 0.1) if is_water else (red > blue + 0.1)
    assert (high(14.5, 15)[:, 0] < low(14.5, 15)[:, 0]).all()


def test_foam_lies_only_where_the_statistics_have_breakers(tmp_path):
    path = write_result(tmp_path / "a.h5", surface=lambda *at: 9 * elevation(*at))
    assert aerial(path)(0, 20).min(axis=1).max() < 0.8
    breaking = (("y", "x"), np.where(X > 13, 0.1, 0) + 0 * Y)
    add_group(path, "statistics", xr.Dataset({"breaking": breaking}, {"x": X, "y": Y[:, 0]}))
    colours = aerial(path)
    assert colours(0, 8).min(axis=1).max() < 0.8 < colours(13, 20).min(axis=1).max()


def test_an_extent_inside_a_structure_shows_the_structure(tmp_path):
    path = write_beach(tmp_path / "a.h5", flume=True, structures=[{"x": [1, 4]}])
    with h5py.File(path, "r+") as file:
        file["depth"][:, 2:9] = file["eta"][:, :, 2:9] = np.nan
    page = page_of(path, "profile", extent=[2, 3], limits=[-1, 1])
    assert_allclose(colours_at(page, [(2.5, 0.5)]), [to_rgb(STRUCTURE)], atol=0.01)


def test_the_section_of_a_volume_takes_them_too(tmp_path):
    path = write_flow(tmp_path / "a.h5", Waves(), X, steps=np.arange(2) * 0.1)
    mesh = panels(path, "volume", extent=[4, 9], limits=[0, 1e-3])[0].collections[0]
    assert_allclose(mesh.get_coordinates()[0, [0, -1], 0], [4, 9])
    assert (mesh.get_clim(), mesh.colorbar.extend) == ((0, 1e-3), "max")


def test_low_waves_in_the_lee_of_a_structure_have_colour(tmp_path):
    def sheltered(t, x, y):
        return np.where(x < 12, 1, 0.1) * np.cos(2 * np.pi * (x / 2 - t / 2)) + 0 * y

    keys = {"structures": [{"wall": [[12, 0], [12, 3]]}]}
    path = write_result(tmp_path / "a.h5", surface=sheltered, keys=keys)
    chosen, given = (panels(path, "surface", limits=own)[0].images[0] for own in (None, [-1, 1]))
    assert chosen.norm(0.1) > 0.65
    assert (chosen.norm(0), given.norm(0.1)) == pytest.approx((0.5, 0.55))
    assert {-0.2, 0, 0.2, 1} <= set(chosen.colorbar.get_ticks())
