"""Distributions over seeds, their confidence limits, and the commands that replay events."""

import math
import shlex

import numpy as np
import pytest
import scipy
import xarray as xr

import undula
from solver import PROGRAM
from studies import flume, run
from test_end_to_end import pytestmark  # noqa: F401
from undula._confidence import of_means
from undula._dispersion import wavenumber
from undula._post.answers.distribution import Distribution
from undula._post.answers.extremes import extremes
from undula._post.answers.seas import seas_of
from undula._post.request import Options


def test_the_limits_of_a_mean_are_students():
    batches = np.random.default_rng(1).normal(size=(9, 1))
    exact = scipy.stats.t.interval(0.95, 8, batches.mean(), scipy.stats.sem(batches[:, 0]))
    assert of_means(lambda mean: mean, batches)[1:, 0] == pytest.approx(exact)


@pytest.mark.parametrize("group", [1, 4])
def test_the_limits_of_a_level_hold_it_nineteen_times_in_twenty(group):
    """Each wave comes `group` times, as high waves do. 300 trials scatter by 1.3%."""
    random, exact, held = np.random.default_rng(2), math.sqrt(-2 * math.log(0.02)), []
    for _ in range(300):
        batches = list(random.rayleigh(size=(10, 200)).repeat(group, axis=1))
        _, low, high = Distribution(None, "", "", "", batches, {}).levels(np.array([0.02]))[:, 0]
        held.append(low < exact < high)
    assert 0.89 < np.mean(held) < 0.99


def test_no_level_is_given_beyond_the_events():
    distribution = Distribution(None, "", "", "", [np.arange(60.0)], {})
    assert np.isnan(distribution.levels(np.array([0.01]))).all()
    level, *limits = distribution.levels(np.array([0.02]))[:, 0]
    assert 58 < level < 59
    assert np.isnan(limits).all()


@pytest.fixture(scope="module")
def storms(tmp_path_factory):
    output = {
        "gauges": {"points": {"a": [250]}},
        "loads": {"piles": {"leg": {"at": [250], "diameter": 2}}},
    }
    folder = tmp_path_factory.mktemp("extremes") / "my storms"
    return run(flume(output=output, study={"seeds": 6}), folder)


def test_a_low_sea_has_rayleighs_crests(storms):
    crests = undula.extremes(storms).sel(quantity="crest", place="a")
    exact = 0.1 * math.sqrt(-math.log(0.02) / 8)
    assert crests["two_percent_low"] < exact < crests["two_percent_high"]
    assert crests["two_percent"] == pytest.approx(exact, rel=0.1)
    assert np.isnan(crests["tenth_percent"])


def test_the_worst_moment_is_the_greatest_of_all_members_and_can_be_replayed(storms, post):
    moment = undula.extremes(storms, start=200).sel(quantity="moment", place="leg")
    sizes = abs(undula.open(storms, "loads")["my"]).sel(time=slice(200, None), body="leg")
    assert moment["greatest"] == pytest.approx(float(sizes.max()))
    assert moment["mean_maximum"] == pytest.approx(float(sizes.max("time").mean()))
    assert moment["member"] == sizes.max("time").values.argmax() + 1
    assert moment["replay"].item() in post("extremes", storms, "--start", 200, "-o", "a.png").out
    assert post(*shlex.split(moment["replay"].item())[1:], "--program", PROGRAM).status == 0
    again = undula.open(next(storms.cwd().glob("*_at_*.h5")), "loads")["my"]
    at_event = again.sel(time=float(moment["time"]), method="nearest")
    assert abs(at_event.item()) == pytest.approx(float(moment["greatest"]), rel=0.03)


def test_an_event_under_a_tide_is_replayed_from_the_start(tmp_path, post):
    bed = {"depth": 10, "water_level": "0.2*sin(t/2000)"}
    result = run(flume(bathymetry=bed, time={"end": 400}), tmp_path / "tide.h5")
    command = shlex.split(undula.extremes(result, start=250)["replay"].item())
    outcome = post(*command[1:], "--program", PROGRAM)
    assert outcome.status == 0, outcome.err
    assert outcome.out.splitlines()[2].split()[-1] == "0.0"


def test_reference_curves_are_drawn_only_where_they_hold(tmp_path, post):
    points = {"sea": [200], "surf": [530], "wall": [595]}
    case = flume(
        bathymetry={"profile": [[350, 15], [520, 2.5]]},
        waves={"type": "jonswap", "hs": 1.5, "tp": 7},
        boundaries={"west": "generation"},
        grid={"dx": 1},
        time={"end": 500},
        output={"gauges": {"points": points}},
    )

    def drawn(result):
        page = extremes(seas_of(result, Options())).pictures["extremes"]()
        return [[text.get_text() for text in axes.get_legend().texts[1:]] for axes in page.panels]

    both = ["Rayleigh", "Forristall, long-crested"]
    assert drawn(run(case, tmp_path / "surf.h5")) == [both, [], []]
    level = case | {"bathymetry": {"depth": 15}, "grid": {"dx": 2}}
    assert drawn(run(level, tmp_path / "level.h5")) == [both, both[:1], both[:1]]


def test_reflection_is_found_in_each_band():
    """The wall sends back 0.9 at 0.1 Hz, and 0.3 at 0.2 Hz."""
    random, time, x = np.random.default_rng(3), np.arange(0, 3000, 0.4), np.array([0, 9, 23.0])
    frequency = np.sort(random.uniform(0.1, 0.2, 600))
    k = wavenumber(2 * np.pi * frequency, 10, 9.81)[:, None]
    shapes = np.exp(1j * k * x) + (1.5 - 6 * frequency[:, None]) * np.exp(1j * k * (80 - x))
    waves = np.exp(2j * np.pi * (random.uniform(size=600) - np.outer(time, frequency))) @ shapes
    eta = xr.DataArray(waves.real, {"time": time, "x": ("gauge", x)}, ("time", "gauge"))
    bands = undula.reflection_by_frequency(undula.reflection(eta, 10))
    exact = 1.5 - 6 * bands["frequency"].values
    assert bands.sizes["frequency"] == 12
    # The coefficient changes by 0.05 across a band.
    assert bands["coefficient"].values == pytest.approx(exact, abs=0.025)
    assert ((bands["coefficient_low"] < exact) & (exact < bands["coefficient_high"])).sum() >= 10
