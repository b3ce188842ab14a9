import json
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PIL import Image

from solver import needs_solver
from synthetic import WAVES, elevation, first_amplitude, write_result
from undula._post.plot import kinds_for
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._post.style import house_style

ALL = {"surface", "profile", "heights", "harmonics", "gauges", "spectra", "diagnostics"}
TWO_WAYS = {"west": "periodic", "east": "periodic", "south": "periodic", "north": "periodic"}


def page_of(path, kind, **options):
    with closing(Run(Path(path))) as run, house_style():
        return kinds_for(run)[kind].make(Request(run, Options(**options)))


def panels(path, kind, **options):
    return page_of(path, kind, **options).panels


def blown_up(t, x, y):
    return np.where(t < 29.99, elevation(t, x, y), np.where(x < 9, np.inf, np.nan))


def with_land(t, x, y):
    return np.where(x > 15, np.nan, elevation(t, x, y))


@pytest.mark.parametrize(
    ("contents", "expected"),
    [
        ({"surface": with_land}, ALL),
        ({"flume": True, "gauges": None}, {"profile", "heights", "harmonics", "diagnostics"}),
        ({"surface": lambda *_: 0, "waves": [], "boundaries": {}}, ALL - {"harmonics", "spectra"}),
        ({"time": [0]}, {"surface", "profile"}),
        ({"time": np.arange(16) * 2.0}, ALL - {"heights", "harmonics"}),
        ({"surface": blown_up, "status": "failed"}, ALL - {"heights", "harmonics"}),
    ],
    ids=["basin", "flume", "still", "one snapshot", "one snapshot a period", "failed"],
)
def test_every_suitable_picture_is_drawn(post, contents, expected):
    write_result("a.h5", **contents)
    outcome = post("plot", "a.h5")
    assert outcome.status == 0
    paths = [Path(line) for line in outcome.out.splitlines()]
    assert {path.stem for path in paths} == expected
    assert sorted(Path("a_plots").iterdir()) == sorted(paths)
    for path in paths:
        assert np.asarray(Image.open(path).convert("L")).std() > 10
    assert outcome.err.count("warning") == ("status" in contents)


def test_map_shows_the_time_asked_for_at_true_aspect(tmp_path):
    top, *_ = panels(write_result(tmp_path / "a.h5"), "surface", time=10.51)
    x, y = np.linspace(0, 20, 41), np.arange(5.0)[:, None]
    assert_allclose(top.images[0].get_array(), elevation(10.5, x, y), atol=1e-8)
    assert top.images[0].origin == "lower"
    assert top.bbox.width / top.bbox.height == pytest.approx(20 / 4)
    assert {"generation", "absorption", "near", "far"} <= {text.get_text() for text in top.texts}


@pytest.mark.parametrize(("side", "low"), [("north", 0), ("south", -4)])
def test_mirror_doubles_the_map(tmp_path, side, low):
    (axes,) = panels(write_result(tmp_path / "a.h5"), "heights", mirror=side)
    y = np.array([0, 1, 2, 3, 4, 3, 2, 1, 0] if side == "north" else [4, 3, 2, 1, 0, 1, 2, 3, 4])
    assert axes.get_ylim() == (low, low + 8)
    expected = 2 * first_amplitude(np.linspace(0, 20, 41), y[:, None])
    assert_allclose(axes.images[0].get_array(), expected, rtol=5e-3)


def test_periodic_map_is_closed(tmp_path):
    top, *_ = panels(write_result(tmp_path / "a.h5", boundaries=TWO_WAYS), "surface")
    assert (top.get_xlim(), top.get_ylim()) == ((0, 20.5), (0, 5))


@pytest.mark.parametrize(("options", "y"), [({}, 3), ({"y": 1.2}, 1)])
def test_harmonics_follow_the_highest_waves_or_the_line_asked_for(tmp_path, options, y):
    top, _ = panels(write_result(tmp_path / "a.h5"), "harmonics", **options)
    first, second, third = top.lines
    assert_allclose(first.get_ydata(), first_amplitude(first.get_xdata(), y), atol=1e-8)
    assert_allclose(second.get_ydata(), 0.004, atol=1e-8)
    assert_allclose(third.get_ydata(), 0, atol=1e-8)


def test_waves_towards_y_give_a_line_along_y(tmp_path):
    path = write_result(tmp_path / "a.h5", waves=[WAVES[0] | {"direction": 90}], boundaries={})
    top, bottom = panels(path, "harmonics", start=10)
    assert bottom.get_xlabel() == "y (m)"
    assert_allclose(top.lines[0].get_ydata(), first_amplitude(12, np.arange(5)), atol=1e-8)


@needs_solver
def test_measurements_are_drawn_in_their_harmonics_colour(tmp_path):
    table = tmp_path / "lab.csv"
    table.write_text("harmonic,x_m,amplitude_m\n2,7,0.09\n")
    top, _ = panels(write_result(tmp_path / "a.h5"), "harmonics", measurements=table)
    assert top.lines[-1].get_xydata().tolist() == [[7, 0.09]]
    assert top.lines[-1].get_color() == top.lines[1].get_color()
    assert top.get_ylim()[1] > 0.09


def test_users_text_stays_text(post):
    names = ["_first", r"$\nonsense$", "Bølge №2"]
    gauges = {name: (6 + index, 1) for index, name in enumerate(names)}
    write_result("å b.h5", gauges=gauges, title=r"$5 or $\oops{")
    (axes,) = panels("å b.h5", "spectra")
    assert [text.get_text() for text in axes.get_legend().get_texts()] == [
        "target frequency",
        *names,
    ]
    outcome = post("plot", "å b.h5", "--kind", "surface", "--kind", "gauges", "--kind", "spectra")
    assert (outcome.status, len(outcome.out.splitlines())) == (0, 3)


def test_control_characters_reach_neither_pictures_nor_the_terminal(post):
    name, title = "a\x02\nb", "<b>&\x1b[31m\t\ufffe --> c"
    write_result("a.h5", gauges={name: (6, 1)}, title=title)
    for kind in ("surface", "gauges", "spectra"):
        assert "warning" not in post("plot", "a.h5", "--kind", kind, "-o", "a.svg").err
        assert ElementTree.parse("a.svg").getroot().tag.endswith("svg")
    table = post("stats", "a.h5").out
    assert table.startswith("<b>& [31m   --> c\n")
    assert "\n  a  b " in table
    figures = json.loads(post("stats", "a.h5", "--json").out)
    assert (figures["run"]["title"], figures["gauges"][0]["name"]) == (title, name)


def test_a_file_name_gives_one_picture_in_that_format(post):
    write_result("a.h5", flume=True)
    assert post("plot", "a.h5", "-o", "new/side.pdf").out == "new/side.pdf\n"
    assert Path("new/side.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("missing.h5", "missing.h5"),
        ("a.h5 --kind waves", "invalid choice"),
        ("a.h5 --time 31", "runs from 0 to 30 s"),
        ("a.h5 --y 9", "runs from 0 to 4 m"),
        ("a.h5 --mirror west", "needs a wall"),
        ("a.h5 --kind gauges", "no gauges"),
        ("a.h5 --gauge near", "no gauges"),
        ("a.h5 --harmonics 8", "too coarse"),
        pytest.param("a.h5 --measurements missing.csv", "missing.csv", marks=needs_solver),
        ("a.h5 --kind surface --period 2", "only to --kind harmonics"),
        ("a.h5 --kind surface --kind profile -o a.png", "one picture"),
        ("a.h5 -o a.gif", ".png"),
    ],
)
def test_bad_input_writes_nothing(post, arguments, message):
    write_result("a.h5", gauges=None)
    outcome = post("plot", *arguments.split())
    assert outcome.status == 2
    assert message in outcome.err
    assert list(Path().iterdir()) == [Path("a.h5")]


@pytest.mark.parametrize(
    "arguments",
    ["plot surface.png -o surface.png", "plot surface.png --kind surface -o .", "animate link.gif"],
)
def test_the_input_is_never_overwritten(post, arguments):
    result = Path(write_result("surface.png"))
    Path("link.gif").symlink_to(result)
    before = result.read_bytes()
    outcome = post(*arguments.split())
    assert (outcome.status, result.read_bytes()) == (2, before)
    assert "is an input" in outcome.err


@pytest.mark.parametrize(("command", "name"), [("plot", "b.png"), ("animate", "b.gif")])
def test_cannot_write(post, command, name):
    write_result("a.h5")
    Path("file").touch()
    outcome = post(command, "a.h5", "-o", f"file/{name}")
    assert outcome.status == 4
    assert "cannot write" in outcome.err


def test_profile_is_the_last_up_to_the_end_and_lies_in_its_envelope(tmp_path):
    top, bottom = panels(write_result(tmp_path / "a.h5", flume=True), "profile", end=20.55)
    surface, _, troughs, crests = top.lines
    x = surface.get_xdata()
    assert_allclose(surface.get_ydata(), elevation(20.5, x, 0), atol=1e-8)
    assert_allclose(troughs.get_ydata(), -0.016, rtol=5e-3)
    assert_allclose(crests.get_ydata(), 0.024, rtol=5e-3)
    assert bottom.lines[0].get_ydata()[0] == pytest.approx(-1)


def test_gauges_reveal_coarse_snapshots_when_the_case_has_no_waves(post):
    write_result("a.h5", time=np.arange(16) * 2.0, waves=[], boundaries={})
    outcome = post("plot", "a.h5", "--kind", "heights")
    assert outcome.status == 2
    assert "too coarse for waves of 2 s" in outcome.err


def test_the_power_of_ten_of_a_colour_bar_is_clear_of_the_time(tmp_path):
    path = write_result(tmp_path / "a.h5", surface=lambda *at: 1e-3 * elevation(*at))
    view = panels(path, "surface")[0]
    view.figure.canvas.draw()
    power = view.figure.axes[-1].yaxis.get_offset_text()
    (clock,) = (text for text in view.texts if text.get_text().startswith("t = "))
    assert power.get_text()
    assert power.get_window_extent().x0 > clock.get_window_extent().x1 + 5


@pytest.mark.parametrize(
    "arguments",
    [
        *(f"plot a.h5 --kind diagnostics -o b.{ending}" for ending in ("png", "pdf", "svg", "jpg")),
        *(f"animate a.h5 --frames 2 -o b.{ending}" for ending in ("gif", "mp4")),
        "report a.h5 -o b.html",
    ],
)
def test_only_a_picture_gives_way_to_a_picture(post, arguments):
    write_result("a.h5", flume=True, status="checked" if "report" in arguments else "complete")
    target = Path(arguments.split()[-1])
    target.write_text("%PDF-1.4 The survey's report")
    outcome = post(*arguments.split())
    assert (outcome.status, "--overwrite" in outcome.err) == (2, True)
    assert "survey" in target.read_text()
    assert post(*arguments.split(), "--overwrite").status == 0
    assert post(*arguments.split()).status == 0
