"""Ratios to the incident sea, and the open sides that it may come in by."""

import math
import shutil
from contextlib import closing

import h5py
import pytest

from synthetic import write_result
from test_end_to_end import pytestmark as needs_program
from test_map import result_of
from test_stats import stats
from undula._post.report.facts import gauge_table, set_up
from undula._post.request import Options, Request
from undula._post.run import Run

# The sea repeats after 40 s, so its variance over any 40 s is that which was asked for.
FLUME = """
domain: {x: [0, 120]}
grid: {dx: 1.5}
bathymetry: {depth: 5}
waves: {type: jonswap, hs: 0.1, tp: 4, frequencies: [0.2, 0.33], repeat: 40}
boundaries: {west: generation, east: absorption}
time: {end: 120}
output: {gauges: {points: [60]}, statistics: {start: 40}}
"""


@pytest.fixture(scope="module")
def sea(tmp_path_factory):
    return result_of(tmp_path_factory.mktemp("sea"), "a", FLUME)


def with_incident(sea, folder, hm0):
    """A copy that claims this incident Hm0, or none as in an older result."""
    path = shutil.copy(sea, folder / "b.h5")
    with h5py.File(path, "r+") as file:
        del file["statistics"].attrs["incident_hm0"]
        if hm0:
            file["statistics"].attrs["incident_hm0"] = hm0
    return path


def target_and_ratio(path, **options):
    with closing(Run(path)) as run:
        table = gauge_table(Request(run, Options(**options)), ["1"])
    return float(table.caption.split("Hm0 is ")[1].split()[0]), float(table.rows[0][-1])


@needs_program
def test_whole_repeats_make_the_sea_that_was_asked_for(sea, post):
    shutil.copy(sea, "a.h5")
    assert stats(post)["statistics"]["incident_hm0"] == pytest.approx(0.1, rel=0.005)
    assert "in which the incident Hm0 was" in post("stats", sea).out


@needs_program
@pytest.mark.parametrize(("stored", "target"), [(0.2, 0.2), (None, 0.1)])
def test_the_ratio_is_to_the_stored_sea_or_else_to_that_asked_for(sea, tmp_path, stored, target):
    found, ratio = target_and_ratio(with_incident(sea, tmp_path, stored))
    assert found == target
    assert ratio == pytest.approx(0.1 / target, rel=0.03)


@needs_program
def test_another_window_has_an_incident_sea_of_its_own(sea, tmp_path):
    path = with_incident(sea, tmp_path, 0.2)
    with h5py.File(path, "r+") as file:
        # Two equal waves beat once in 40 s, with a crest of the group at t = 80 s.
        file["seas/amplitude"][:] = file["seas/phase"][:] = 0
        file["seas/amplitude"][:2], file["seas/frequency"][:2] = 0.025, [0.2375, 0.2625]
    # Their Hm0 is 0.1 m, and the middle half of a group has 1 + 2/π of the mean variance.
    expected = 0.1 * math.sqrt(1 + 2 / math.pi)
    assert target_and_ratio(path, start=70, end=90)[0] == pytest.approx(expected, rel=0.01)


@needs_program
def test_the_statistics_of_an_older_result_name_no_incident_sea(sea, tmp_path, post):
    outcome = post("stats", with_incident(sea, tmp_path, None))
    assert outcome.status == 0
    assert "incident" not in outcome.out


def test_open_sides_have_no_zone_within_the_domain_and_do_not_close_it(tmp_path):
    sides = {side: {"type": "open", "width": 5} for side in ("west", "south")}
    with closing(Run(write_result(tmp_path / "a.h5", boundaries=sides))) as run:
        assert not run.zones
        assert not run.is_closed
        assert not run.case.boundaries["south"].is_mirror
        assert run.case.generating_sides == ["west", "south"]
        assert "south: open;" in set_up(run)["Sides"]
