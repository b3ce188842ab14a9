"""`output.berths`, and the agitation that is found at them."""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from matplotlib.path import Path as Polygon
from numpy.testing import assert_array_equal

import undula
from studies import flume, program, run
from test_end_to_end import pytestmark  # noqa: F401
from undula._post.answers.agitation import _band_variances

BERTHS = {
    "=Kaj Ø": [[100, 5], [150, 25], [146, 35], [96, 15]],
    "crs": [[170, 0], [220, 0], [220, 40], [170, 40]],
}
BASIN = {
    "domain": {"x": [0, 200], "y": [0, 40]},
    "grid": {"dx": 4, "dy": 4},
    "bathymetry": {"depth": 10},
    "waves": {"type": "linear", "height": 0.05, "period": 8},
    "boundaries": {"west": "open"},
    "structures": [{"polygon": [[180, 20], [210, 20], [210, 50], [180, 50]]}],
    "time": {"end": 160},
}


def basin(berths):
    return BASIN | {"output": {"berths": berths}}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    return run(basin(BERTHS), tmp_path_factory.mktemp("berths") / "basin.h5")


def test_a_berth_has_the_mean_of_the_map_over_its_water(result):
    found, hm0 = undula.agitation(result), undula.open(result, "statistics")["hm0"]
    fine = hm0.interp(x=np.arange(0.25, 200, 0.5), y=np.arange(0.25, 40, 0.5))
    places = np.column_stack([part.ravel() for part in np.meshgrid(fine["x"], fine["y"])])
    for name, ring in BERTHS.items():
        mean = np.nanmean(fine.values.ravel()[Polygon(ring).contains_points(places)])
        assert float(found["hm0"].sel(berth=name)) == pytest.approx(mean, rel=0.05)
    assert found["incident_hm0"].values == pytest.approx(math.sqrt(2) * 0.05, rel=0.01)


def test_the_table_and_the_pictures_are_written(result, post):
    outcome = post("agitation", result, "-o", "out", "--limits", 0, 3)
    assert "=Kaj Ø" in outcome.out
    assert sorted(path.name for path in Path("out").iterdir()) == [
        "agitation.csv",
        "berths.png",
        "disturbance.png",
    ]
    table = pd.read_csv("out/agitation.csv")
    assert table["berth"].tolist() == ["'=Kaj Ø", "crs"]
    rows = json.loads(post("agitation", result, "--json", "-o", "map.pdf").out)["rows"]
    assert table["hm0 (m)"].tolist() == pytest.approx([row["hm0"] for row in rows])
    assert "--overwrite" in post("agitation", result, "-o", "out/agitation.csv").err


def test_files_give_the_same_berths_with_their_names(result, tmp_path):
    features = [
        {
            "type": "Feature",
            "properties": {"depth": 9, "Name": name},
            "geometry": {"type": "Polygon", "coordinates": [[*ring, ring[0]]]},
        }
        for name, ring in BERTHS.items()
    ]
    shapes = {"type": "FeatureCollection", "features": features}
    (tmp_path / "b.geojson").write_text(json.dumps(shapes).replace("[220, ", "[420, "))
    rows = [f"{name};{x};{y}" for name, ring in BERTHS.items() for x, y in ring]
    (tmp_path / "b.csv").write_text("\r\n".join(["berth;x;y", *rows]), encoding="utf-8-sig")
    for name in ("b.geojson", "b.csv"):
        case = basin({"file": name}) | {"time": {"end": 1}}
        own = undula.open(run(case, tmp_path / f"{name}.h5"), "berths")
        assert own["berth"].values.tolist() == list(BERTHS)
        assert_array_equal(own["point_x"][:64], undula.open(result, "berths")["point_x"][:64])


def test_a_resumed_run_and_its_stored_case_give_the_same_bits(result, tmp_path):
    whole = undula.open(result, "berths")
    stored = yaml.safe_load(whole.attrs["case"])
    again = run(stored, tmp_path / "again.h5", "--set=time.end=150")
    run(stored, again, "--resume")
    assert_array_equal(undula.open(again, "berths")["eta"], whole["eta"])


@pytest.mark.parametrize(
    ("berths", "words"),
    [
        ({"a": [[185, 25], [195, 25], [195, 35]]}, "covers no water"),
        ({"a": [[500, 5], [520, 5], [520, 9]]}, "covers no water"),
        ({"a": [[10, 5], [20, 15], [20, 5], [10, 15]]}, "crosses itself"),
        ({"a": [[10, 5], [20, 15]]}, "three corners"),
        ({"a": {"polygon": [[10, 5], [20, 15], [20, 5]]}}, "list of points"),
        ({"fiel": "b.csv"}, "Did you mean 'file'"),
        ({}, "names no berth"),
    ],
)
def test_a_wrong_berth_is_refused_at_its_line(tmp_path, berths, words):
    (tmp_path / "case.yaml").write_text(yaml.safe_dump(basin(berths)))
    told = program("check", tmp_path / "case.yaml", status=2).stderr
    assert words in told
    assert "case.yaml:" in told


@pytest.mark.parametrize("reflection", [0, 1])
def test_the_disturbance_before_a_wall_is_that_of_two_unrelated_seas(tmp_path, reflection):
    east = "wall" if reflection else "absorption"
    case = flume(boundaries={"west": "generation", "east": east}, study={"seeds": 2})
    found = undula.agitation(run(case, tmp_path / "study")).sel(berth="quay")
    exact = math.hypot(1, reflection)
    assert found["disturbance"] == pytest.approx(exact, rel=0.03)
    assert found["disturbance_low"] < exact < found["disturbance_high"]
    assert found["disturbance_high"] - found["disturbance_low"] < 0.3


def test_a_sine_has_no_long_waves():
    """Abrupt ends of its 30 periods would leak 4% of its height into them."""
    sines = np.sin(2 * np.pi * np.arange(0, 238, 0.8)[:, None] / 8 + np.arange(9))
    long, short = _band_variances(sines, 0.8, 16, 2).mean(axis=0)
    assert np.sqrt(long / short).max() < 0.003
    assert short == pytest.approx(0.5, rel=0.01)


def test_zones_and_the_start_up_are_not_taken_for_shelter(tmp_path):
    case = flume(output={"berths": {"quay": [300, 600]}})
    assert undula.agitation(run(case, tmp_path / "a.h5"))["disturbance"].item() == pytest.approx(
        1, abs=0.03
    )
    short = undula.agitation(run(case, tmp_path / "b.h5", "--set=time.end=70"))
    assert "may be low" in short.attrs["cautions"][0]
    told = program("check", tmp_path / "a.yaml", "--set=output.berths.quay=[560, 600]", status=2)
    assert "outside the zones" in told.stderr


def test_long_waves_are_parted_from_the_sea(tmp_path):
    swell = {"type": "linear", "height": 0.02, "period": 25}
    waves = [{"type": "jonswap", "hs": 0.1, "tp": 8, "repeat": 800}, swell]
    case = flume(waves=waves, boundaries={"west": "open", "east": "open"}, time={"end": 1000})
    found = undula.agitation(run(case, tmp_path / "two.h5"), split=18, start=200).sel(berth="quay")
    assert found["hm0_long"] == pytest.approx(math.sqrt(2) * 0.02, rel=0.04)
    assert found["hm0_short"] == pytest.approx(0.1, rel=0.03)
    assert found["incident_hm0"] == pytest.approx(math.hypot(0.1, math.sqrt(2) * 0.02), rel=0.02)
