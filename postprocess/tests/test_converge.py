"""`undula converge`, against errors that are known."""

import json
import math
import subprocess

import numpy as np
import pytest
import yaml

import undula
from solver import PROGRAM
from studies import flume, program
from test_end_to_end import pytestmark  # noqa: F401
from undula._post.answers.richardson import estimate


@pytest.mark.parametrize("order", [0.5, 1, 2, 6])
def test_the_error_is_found_at_any_order(order):
    """At order 0.5, two grids differ by under a fifth of the error."""
    values = 1 - 0.3 * 1.5 ** (-order * np.arange(3.0))[:, None]
    found = estimate(values, 1.5, 0)
    assert (found.verdict, found.order) == ("converges", pytest.approx(order))
    assert (found.best[0], found.error) == pytest.approx((1, -0.3))


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([1, 1.04, 1.08], "does not converge"),
        ([1, 1, 1.1], "does not converge"),
        ([1, 1.1, 0.95], "does not converge"),
        ([1, 1.1, 1.08], "oscillates"),
        ([1, 1.001, 1.003], "steady"),
    ],
)
def test_values_that_do_not_settle_get_no_error(values, verdict):
    found = estimate(np.array(values, float)[:, None], 1.5, 0)
    assert found.verdict == verdict
    assert math.isnan(found.error) == (verdict == "does not converge")


def test_a_sudden_agreement_beside_walls_is_not_trusted():
    """Forces on a pile of 2.5, 3.7 and 5.5 cells, for which MacCamy and Fuchs give 151.8 kN."""
    found = estimate(np.array([[100.5], [123.9], [126.4]]), 1.5, 0, is_smooth=False)
    assert found.verdict == "may converge"
    assert found.error - found.doubt < 100.5 / 151.8 - 1 < found.error + found.doubt


def test_the_error_of_a_standing_waves_period_is_that_against_theory(tmp_path):
    case = {
        "domain": {"x": [0, 10]},
        "grid": {"nx": 9, "order": 2},
        "bathymetry": {"depth": 1},
        "initial": {"eta": "0.0001*cos(2*pi*x/10)"},
        "time": {"end": 40, "step": 0.05},
        "output": {"gauges": {"points": {"end": [0]}}, "statistics": {}},
    }
    (tmp_path / "case.yaml").write_text(yaml.safe_dump(case))
    words = [PROGRAM, "converge", "case.yaml", "--json", "--threads", "1"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    rows = {row["name"]: row for row in json.loads(done.stdout)["rows"]}
    period, k = rows["mean period at end"], 2 * math.pi / 10
    exact = 2 * math.pi / math.sqrt(9.81 * k * math.tanh(k))
    assert period["order"] == pytest.approx(2, abs=0.2)
    assert period["best"] == pytest.approx(exact, rel=0.002)
    assert period["error_low"] < 100 * (period["own"] / exact - 1) < period["error_high"]
    assert {"Hm0 at end", "map of hm0", "map of tm02"} <= set(rows)
    assert (tmp_path / "case_converge/convergence.png").exists()


def test_every_output_is_judged_and_a_study_needs_its_member(tmp_path, monkeypatch):
    output = flume()["output"] | {
        "loads": {"piles": {"leg": {"at": [250], "diameter": 2}}},
        "kinematics": {"points": {"p": [250, -2]}, "columns": {"c": [260]}},
        "discharge": {"lines": {"l": [250]}},
    }
    waves = {"type": "stream_function", "height": 0.5, "period": 8}
    case = flume(output=output, waves=waves, time={"end": 250})
    source = tmp_path / "case.yaml"
    source.write_text(yaml.safe_dump(case | {"study": {"vary": {"waves.height": [0.5, 1]}}}))
    assert "--member" in program("converge", source, status=2).stderr
    monkeypatch.setenv("UNDULA", str(PROGRAM))
    found = undula.converge(source, tmp_path / "work", member=2)
    for name in ("Hm0 at a", "Hm0 in quay", "greatest moment at leg", "largest u at point p"):
        assert abs(found["error"].sel(name=name)) < 2, name
    assert {"largest w at column c", "mean discharge at l"} <= set(found["name"].values)
    assert found["own"].sel(name="harmonic 1 at a") == pytest.approx(0.5, rel=0.03)
