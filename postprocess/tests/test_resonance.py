"""A rectangular harbour's modes, on the grid that the program chooses, against linear theory."""

from pathlib import Path

import numpy as np
import pytest
import yaml

import harbour_theory
import undula
from studies import flume, program, run
from test_end_to_end import pytestmark  # noqa: F401

LENGTH, WIDTH, DEPTH, SEA = 200, 40, 10, 400
COAST = [[0, -300], [300, -300], [300, 300], [0, 300], [0, 20], [200, 20], [200, -20], [0, -20]]
HARBOUR = {
    "domain": {"x": [-300, 220], "y": [-SEA / 2, SEA / 2]},
    "bathymetry": {"depth": DEPTH},
    "waves": {"type": "pierson_moskowitz", "hs": 0.005, "tp": 70},
    "boundaries": {"west": "open"},
    "structures": [{"polygon": COAST}],
    "time": {"end": 3000},
    "output": {
        "surface": {"start": 0, "every": 4},
        "gauges": {"points": {"back": [200, 0], "sea": [-150, 0]}},
    },
}


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    return run(HARBOUR, tmp_path_factory.mktemp("resonance") / "harbour.h5")


def test_the_first_two_modes_are_those_of_theory(harbour):
    found = undula.resonance(harbour)
    assert found["place"].values.tolist() == ["back", "back"]
    for number in (1, 2):
        period, height = harbour_theory.mode(number, LENGTH, WIDTH, DEPTH, SEA)
        own = found.sel(mode=number)
        assert own["period"] == pytest.approx(period, rel=0.01)
        assert own["amplification"] == pytest.approx(height, rel=0.1)
        assert own["period_low"] < own["period"] < own["period_high"] < 1.03 * period
        # Away from the mouth, the mode is a plane standing wave.
        k = 2 * np.pi / (period * np.sqrt(9.81 * DEPTH))
        along = own["shape"].sel(y=0, method="nearest").sel(x=slice(WIDTH, LENGTH - 1))
        assert along.values == pytest.approx(np.cos(k * (LENGTH - along["x"].values)), abs=0.05)


def test_each_mode_is_drawn(harbour, post):
    assert post("resonance", harbour, "-o", "out").status == 0
    drawn = sorted(path.name for path in Path("out").iterdir())
    assert drawn == ["mode1.png", "mode2.png", "resonance.csv", "resonance.png"]


def test_an_open_flume_has_no_mode_and_passes_each_period_as_it_is(tmp_path, post):
    result = run(flume(), tmp_path / "flume.h5")
    response = undula.resonance(result)["response"]
    assert response.sel(frequency=slice(0.1, 0.18)).values == pytest.approx(1, abs=0.06)
    assert "No mode stands out" in post("resonance", result).out


def test_a_sea_that_makes_its_own_harmonics_is_cautioned_against(harbour, tmp_path):
    high = run(flume(waves={"type": "jonswap", "hs": 1, "tp": 14}), tmp_path / "high.h5")
    for result, is_high in ((harbour, False), (high, True)):
        assert ("Harmonics" in " ".join(undula.resonance(result).attrs["cautions"])) == is_high


def test_regular_waves_are_refused_with_the_sea_to_use(tmp_path, post):
    case = flume(waves={"type": "linear", "height": 0.1, "period": 8}, time={"end": 20})
    assert "pierson_moskowitz" in post("resonance", run(case, tmp_path / "flume.h5")).err


def chosen_grid(tmp_path, structures):
    (tmp_path / "case.yaml").write_text(yaml.safe_dump(HARBOUR | {"structures": structures}))
    program("check", tmp_path / "case.yaml", "-o", tmp_path / "case.h5", "--overwrite")
    with pytest.warns(undula.IncompleteResultWarning), undula.open(tmp_path / "case.h5") as result:
        return min(np.diff(result[axis]).min() for axis in "xy")


def test_only_water_that_can_ring_refines_the_grid(tmp_path):
    dock = [[0, 20], [200, 20], [200, -20], [0, -20]]
    wedge = [*COAST[:4], [0, 40], [200, 0], [0, -40]]
    assert chosen_grid(tmp_path, [{"wall": dock}]) < WIDTH / 5
    assert chosen_grid(tmp_path, [{"polygon": wedge}]) > WIDTH / 2
    assert (
        chosen_grid(
            tmp_path, [{"wall": [[-100, 20], [50, 20]]}, {"wall": [[-100, -20], [50, -20]]}]
        )
        > WIDTH / 2
    )
