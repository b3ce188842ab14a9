"""A study's folder as one dataset, and as one page."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image

import undula
from studies import flume, run
from test_end_to_end import pytestmark  # noqa: F401
from undula import _store


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    """Members 5 and 6 have a sea that is far too high, and break down."""
    folder = tmp_path_factory.mktemp("study")
    (folder / "seas.csv").write_text("waves.hs,waves.tp\n0.1,8\n0.2,6.5\n90,8\n")
    case = flume(grid={"dx": 2}, time={"end": 400}, study={"table": "seas.csv", "seeds": 2})
    return run(case, folder / "storms", status=3)


def opened(study, group=None):
    with pytest.warns(undula.IncompleteResultWarning, match=r"2 of 6 .* 5 \(failed\)"):
        return undula.open(study, group)


def test_each_member_is_found_by_its_keys_and_holds_its_own_result(study):
    gauges = opened(study, "gauges")
    assert gauges["waves.hs"].values.tolist() == [0.1, 0.1, 0.2, 0.2, 90, 90]
    assert gauges["status"].values.tolist() == ["complete"] * 4 + ["failed"] * 2
    for number, keys in ((2, (0.1, 8, 2)), (3, (0.2, 6.5, 1))):
        own = gauges.sel(dict(zip(("waves.hs", "waves.tp", "seed"), keys, strict=True)))
        single = undula.open(study / f"000{number}.h5", "gauges")
        assert own["number"] == number
        assert_array_equal(own["eta"].dropna("time"), single["eta"])
        assert_array_equal(own["eta"].dropna("time")["time"], single["time"])
    assert gauges["eta"].sel({"waves.hs": 90}).isnull().all()


def test_members_reduce_over_their_own_times_and_keep_their_own_attributes(study):
    hm0 = 4 * opened(study, "gauges")["eta"].sel(gauge="a").std("time")
    made = opened(study, "statistics")["incident_hm0"]
    # The start-up and 50 periods of a random sea leave about a fifth.
    assert hm0.values[:4] == pytest.approx([0.1, 0.1, 0.2, 0.2], rel=0.25)
    assert made.values[:4] == pytest.approx([0.1, 0.1, 0.2, 0.2], rel=0.25)
    assert np.isnan(made.values[4:]).all()


def test_only_the_values_that_are_used_are_read(study, monkeypatch):
    read, select = [], _store._Array._select
    monkeypatch.setattr(_store._Array, "_select", lambda a, key: read.append(a) or select(a, key))
    surface = opened(study)
    assert surface["eta"].dims == ("member", "time", "y", "x")
    assert surface["x"].dims == ("x",)
    assert not [array for array in read if array._name == "eta"]
    surface["eta"].isel(member=1, time=0).load()
    assert len([array for array in read if array._name == "eta"]) == 1


def test_other_folders_are_refused_with_the_cause(study, post, tmp_path):
    with pytest.raises(undula.ResultError, match=r"has no members\.csv"):
        undula.open(tmp_path)
    (tmp_path / "members.csv").write_text((study / "members.csv").read_text().replace(",", ";"))
    with pytest.raises(undula.ResultError, match="--resume"):
        undula.open(tmp_path)
    assert "0001.h5" in post("stats", study).err


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_report_opens_with_its_answers_in_a_browser(study, post):
    assert [post("report", study).status for _ in range(2)] == [0, 0]
    probe = """<script>addEventListener("load", () => { document.title = [
      [...document.images].every(image => image.naturalWidth > 500), document.images.length,
      document.documentElement.scrollWidth <= innerWidth].join(); });</script>"""
    Path("probe.html").write_text(study.with_suffix(".html").read_text() + probe)
    browser = ["chromium", "--headless", "--no-sandbox", "--user-data-dir=profile"]
    browser += ["--window-size=1200,900", "--screenshot=top.png", "--dump-dom", "probe.html"]
    page = subprocess.run(browser, capture_output=True, text=True, check=True, timeout=300).stdout
    assert "<title>true,4,true</title>" in page
    assert re.findall("<h2>(.*?)</h2>", page)[:4] == [
        "Waves at the berths",
        "Extremes",
        "Warnings",
        "Members",
    ]
    assert "<h1>A &lt;flume&gt; &amp; its sea</h1>" in page
    assert "2 of 6 members" in page
    assert "Member 5: " in page
    assert np.asarray(Image.open("top.png").convert("L")).std() > 10
