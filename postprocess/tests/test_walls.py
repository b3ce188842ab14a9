"""The reflection of each wall in the picture of the set-up."""

import subprocess
from contextlib import closing

import h5py
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from numpy.testing import assert_allclose

from solver import PROGRAM
from test_end_to_end import pytestmark  # noqa: F401
from undula._post.field_plots import plot_bed
from undula._post.request import Options, Request
from undula._post.run import Run
from undula._post.style import LAND

BASIN = """
domain: {x: [0, 120], y: [0, 60]}
grid: {dx: 2, dy: 2}
bathymetry: {depth: 4}
time: {end: 1}
"""
# The coast is a wall at x = 100, with a quay along its northern half.
COAST = """
coast:
  min_depth: 1
  reflection: 0.2
  regions: [{polygon: [[90, 30], [130, 30], [130, 70], [90, 70]], reflection: 0.9}]
structures:
  - {polygon: [[60, 10], [110, 10], [110, 16], [60, 16]], reflection: 0.4}
  - {wall: [[31, 20], [31, 40]], reflection: 0.9}
"""
HARBOUR = BASIN.replace("depth: 4", 'depth: "min(4, (110 - x)/10)"') + COAST
ABSORBING_WEST = "boundaries: {west: {type: wall, reflection: 0}}\n"


def set_up(folder, text):
    case, result = folder / "case.yaml", folder / "result.h5"
    case.write_text(text)
    command = [PROGRAM, "check", case, "-o", result, "--device", "cpu", "--threads", "1"]
    subprocess.run(command, capture_output=True, check=True)
    return result


def picture(path, **options):
    """The page, and the colour of each label in its key to the reflection."""
    with closing(Run(path)) as run:
        page = plot_bed(Request(run, Options(**options)))
    page.canvas.draw()
    key = {}
    for legend in page.figure.legends:
        assert legend.get_title().get_text() == "reflection"
        assert page.figure.bbox.contains(*legend.get_window_extent().max)
        for text, line in zip(legend.get_texts(), legend.get_lines(), strict=True):
            key[text.get_text()] = to_rgb(line.get_color())
    return page, key


def colour_beside(page, place, way):
    """The colour 2.3 points from a place, which is within a wall's band."""
    pixels = np.asarray(page.canvas.buffer_rgba())[::-1, :, :3] / 255
    x, y = page.panels[0].transData.transform(place) + 2.3 * page.figure.dpi / 72 * np.array(way)
    return pixels[int(y), int(x)]


def test_each_stretch_has_the_colour_of_its_reflection(tmp_path):
    page, key = picture(set_up(tmp_path, HARBOUR + ABSORBING_WEST), mirror="south")
    assert list(key) == ["0", "0.2", "0.4", "0.9", "1"]
    assert len(set(key.values())) == 5
    faces = [
        ((0, 30), (1, 0), key["0"]),
        ((100, 24), (-1, 0), key["0.2"]),
        ((100, 45), (-1, 0), key["0.9"]),
        ((100, -45), (-1, 0), key["0.9"]),
        ((31, 30), (1, 0), key["0.9"]),
        ((60, 13), (-1, 0), key["0.4"]),
        ((85, 16), (0, 1), key["0.4"]),
        ((50, 60), (0, -1), key["1"]),
        ((106, 16), (0, 1), to_rgb(LAND)),  # No water meets the mound's root.
    ]
    for place, way, colour in faces:
        assert_allclose(colour_beside(page, place, way), colour, atol=0.1, err_msg=str(place))


def test_many_values_share_colours(tmp_path):
    values = [0.1, 0.15, 0.3, 0.5, 0.7, 0.9]
    walls = [{"wall": [[11 + 100 * r, 9], [11 + 100 * r, 21]], "reflection": r} for r in values]
    _, key = picture(set_up(tmp_path, f"{BASIN}structures: {walls}"))
    assert list(key) == ["0.1 to 0.15", "0.3", "0.5", "0.7", "0.9 to 1"]


@pytest.mark.parametrize(("sides", "labels"), [("", []), (ABSORBING_WEST, ["0", "1"])])
def test_a_bare_basin_has_a_key_only_if_a_side_absorbs(tmp_path, sides, labels):
    assert list(picture(set_up(tmp_path, BASIN + sides))[1]) == labels


def test_an_older_result_is_drawn_without_reflections(tmp_path):
    path = set_up(tmp_path, HARBOUR)
    with h5py.File(path, "r+") as file:
        del file["shore/reflection"], file["structures/reflection"]
    page, key = picture(path)
    assert not key
    assert_allclose(colour_beside(page, (105, 45), (0, 0)), to_rgb(LAND), atol=0.03)


def test_a_flume_names_the_reflection_of_each_wall(tmp_path):
    flume = """
domain: {x: [0, 120]}
grid: {dx: 2}
bathymetry: {profile: [[60, 4], [110, -1]]}
boundaries: {west: {type: wall, reflection: 0.2}}
coast: {regions: [{x: [70, 120], reflection: 0.7, min_depth: 2}]}
time: {end: 1}
"""
    page, _ = picture(set_up(tmp_path, flume))
    places = {text.get_text(): text.xy[0] for text in page.panels[0].texts}
    assert places == {"reflection 0.2": 0, "reflection 0.7": pytest.approx(80, abs=2)}
