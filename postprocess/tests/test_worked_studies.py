"""The manual's worked studies, as a reader would type them."""

import re

import pandas as pd
import pytest

import undula
from test_end_to_end import ROOT, pytestmark  # noqa: F401
from test_tutorial import follow


def worked(name, folder):
    return follow((ROOT / f"docs/worked-{name}.md").read_text(encoding="utf-8"), folder)


def test_the_harbour_is_sheltered_and_rings(tmp_path):
    worked("harbour", tmp_path)
    table = pd.read_csv(tmp_path / "agitation/agitation.csv")
    assert table["berth"].tolist() == ["ferry", "cargo"] * 2
    assert table["disturbance"].between(0.1, 1).all()
    # A mouth lengthens the period of a quarter wave in the basin, and a narrow one more so.
    first = undula.resonance(tmp_path / "seiche.h5").sel(mode=1)
    assert 1 < first["period"] / (4 * 160 / (9.81 * 8) ** 0.5) < 1.6
    for name in ("harbour.html", "seiche_resonance/mode1.png", "seiche_resonance/mode2.png"):
        assert (tmp_path / name).stat().st_size > 10_000


def test_the_monopile_has_morisons_moment_and_reaches_openfast(tmp_path):
    printed = worked("monopile", tmp_path)
    # Linear theory gives 13.6 MN m for each metre of amplitude at the peak period, and the highest
    # of 90 waves has an amplitude of about 4.7 m.
    assert 50 < float(re.search(r"Design moment: ([\d.]+)", printed)[1]) < 110
    assert list((tmp_path / "turbine").glob("**/*.Vxi"))


def test_more_water_comes_over_the_dike_at_the_higher_level(tmp_path):
    printed = worked("dike", tmp_path)
    low, high = undula.extremes(tmp_path / "dike").sel(quantity="overtopping")["discharge"].values
    assert 0 < low < high / 1.5
    assert re.search(r"mean discharge at crest .*(converge|oscillates|steady)", printed)
    assert (tmp_path / "dike.html").stat().st_size > 10_000


def test_the_flumes_gauges_find_the_walls_reflection(tmp_path):
    printed = worked("flume", tmp_path)
    assert float(re.search(r"Reflection: ([\d.]+)", printed)[1]) == pytest.approx(0.4, abs=0.05)
    assert "Reflection by frequency" in printed
    assert {"gauges.csv", "paddles.csv"} <= {path.name for path in (tmp_path / "tables").iterdir()}
