import json

import numpy as np
import pytest

from synthetic import GAUGES, LENGTH, WAVES, write_result


def stats(post, *arguments):
    outcome = post("stats", "a.h5", "--json", *arguments)
    assert outcome.status == 0, outcome.err
    return json.loads(outcome.out, parse_constant=pytest.fail)


def test_gauge_figures_match_the_signal(post):
    write_result("a.h5")
    near, far = stats(post)["gauges"]
    assert (near["name"], far["name"], far["x"]) == ("near", "far", 12.5)
    expected = {
        "mean": 0,
        "max": 0.024,
        "min": -0.016,
        "hm0": 4 * np.sqrt((0.02**2 + 0.004**2) / 2),
        "mean_height": 0.04,
        "mean_period": 2,
    }
    assert {key: near[key] for key in expected} == pytest.approx(expected, abs=1e-7)
    assert near["peak_period"] == pytest.approx(2, rel=5e-3)
    assert far["amplitudes"] == pytest.approx([0.02, 0.004, 0], abs=1e-12)
    assert abs(far["phases"][0]) == pytest.approx(180)


def test_default_window_is_whole_periods_after_the_start_up(post):
    write_result("a.h5")
    # A ramp of 4 s, and 1.5 crossings of 12 m at the group speed of 1.87 m/s: 13.6 s.
    window = stats(post)["window"]
    assert (window["start"], window["end"]) == pytest.approx((14, 30))


def test_the_start_of_the_statistics_ends_the_start_up(post):
    write_result("a.h5", keys={"output": {"statistics": {"start": 8}}})
    assert stats(post)["window"]["start"] == pytest.approx(8)


def test_a_run_that_ends_in_its_start_up_says_so(post):
    write_result("a.h5", time=np.arange(81) * 0.125)
    assert "warning: analysing t = 6 to 10 s" in post("stats", "a.h5").err


def test_window_gauge_and_period_can_be_chosen(post):
    write_result("a.h5")
    options = "--start 5 --end 9.3 --gauge far --period 1 --harmonics 1"
    figures = stats(post, *options.split())
    assert (figures["window"]["start"], figures["window"]["end"]) == pytest.approx((5, 9.3))
    assert [gauge["amplitudes"] for gauge in figures["gauges"]] == [pytest.approx([0.004])]


def test_period_is_measured_when_the_case_gives_a_length(post):
    write_result("a.h5", waves=[{"type": "stream_function", "length": LENGTH, "ramp": 4}])
    figures = stats(post)
    assert figures["harmonics"]["period"] == pytest.approx(2, rel=1e-6)
    assert figures["harmonics"]["period_source"] == "measured"


def test_two_periods_give_no_harmonics(post):
    write_result("a.h5", waves=[*WAVES, WAVES[0] | {"period": 1.5}])
    assert stats(post)["harmonics"] is None


@pytest.mark.parametrize(("flume", "area"), [(False, 80), (True, 20)])
def test_drift_in_a_closed_basin(post, flume, area):
    write_result("a.h5", flume=flume, surface=lambda *_: 0.01, waves=[], boundaries={})
    figures = stats(post)
    run = figures["run"]
    assert run["energy"]["drift"] == pytest.approx(30 * 1e-3 / 100)
    assert run["volume"]["drift"] == pytest.approx(30 * 1e-4 / (0.01 * area))
    assert (run["steps"], run["iterations"]) == (1200, {"mean": 10, "max": 12})
    assert figures["gauges"][0]["peak_period"] is None


def test_no_drift_is_claimed_with_zones(post):
    write_result("a.h5", gauges=None)
    figures = stats(post)
    assert figures["run"]["energy"]["drift"] is None
    assert figures["gauges"] == []


def test_nan_is_null(post):
    write_result("a.h5", surface=lambda t, *_: np.where(t < 29.99, np.sin(np.pi * t), np.nan))
    assert stats(post)["gauges"][0]["hm0"] is None


def test_table_shows_the_run_the_window_and_each_gauge(post):
    write_result("a.h5", status="failed", failure="too steep", gauges=GAUGES | {"Ø$1": (6, 0)})
    outcome = post("stats", "a.h5")
    assert "failed: too steep" in outcome.out
    assert "t = 14 to 30 s" in outcome.out
    row = next(line.split() for line in outcome.out.splitlines() if "Ø$1" in line)
    assert row[6:9] == ["0.05769", "0.04000", "2.000"]
    assert "warning" in outcome.err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--start 40", "runs from 0 to 30 s"),
        ("--start 9 --end 3", "before"),
        ("--start nan", "invalid number"),
        ("--gauge nowhere", "the gauges are near, far"),
        ("--period 0.1 --harmonics 3", "too coarse"),
        ("--period 100", "shorter than the period"),
    ],
)
def test_bad_requests(post, options, message):
    write_result("a.h5")
    outcome = post("stats", "a.h5", *options.split())
    assert (outcome.status, outcome.out) == (2, "")
    assert message in outcome.err


def test_a_gauge_keeps_the_digits_of_its_map_coordinates(post):
    write_result("a.h5", gauges={"buoy": (500000.125, 6000009.95)})
    assert {"500000.125", "6000009.95"} <= set(post("stats", "a.h5").out.split())
