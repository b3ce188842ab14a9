"""The spectrum that a case asks for, against its formula or its file."""

from contextlib import closing

import numpy as np
import pytest
from numpy.testing import assert_allclose

import undula
from test_end_to_end import pytestmark  # noqa: F401
from test_map import TURNED, result_of
from undula._post import target
from undula._post.run import Run
from undula._post.series_plots import spectra_of_sea

FLUME = """
domain: {x: [0, 200]}
grid: {dx: 2, nz: 6}
bathymetry: {depth: 10}
boundaries: {west: {type: generation, width: 60}, east: {type: absorption, width: 60}}
time: {end: 0.2, step: 0.2}
output: {gauges: {points: [80]}}
waves: """
BANDS = np.arange(0.09, 0.4, 0.005)


def test_jonswap_after_a_regular_train(tmp_path):
    waves = "[{type: linear, height: 0.1, period: 5}, {type: jonswap, hs: 0.5, tp: 7, gamma: 2}]"
    f = np.linspace(0.5, 3, 20001) / 7
    width = np.where(7 * f < 1, 0.07, 0.09)
    shape = f**-5 * np.exp(-1.25 * (7 * f) ** -4) * 2 ** np.exp(-((7 * f - 1) ** 2) / 2 / width**2)
    density = shape * (0.5 / 4) ** 2 / (shape.sum() * (f[1] - f[0]))
    expected = [density[abs(f - band) < 0.0025].mean() for band in BANDS]
    with closing(Run(result_of(tmp_path, "a", FLUME + waves))) as run:
        assert list(run.seas) == [1]
        assert_allclose(target.density(run.seas[1], BANDS), expected, rtol=0.005)


def test_a_spectrum_from_a_file_that_is_gone(tmp_path):
    table = tmp_path / "s.csv"
    table.write_text("frequency,density\n0.05,0\n0.2,0.3\n0.35,0\n", encoding="utf-8")
    path = result_of(tmp_path, "a", FLUME + "{type: spectrum, file: s.csv}")
    table.unlink()
    with closing(Run(path)) as run:
        expected = np.interp(BANDS, [0.05, 0.2, 0.35], [0, 0.3, 0])
        assert_allclose(target.density(run.seas[0], BANDS), expected, atol=0.003)
        assert run.nominal_periods == [pytest.approx(5, rel=0.002)]


def test_a_record_and_the_gauge_at_its_place(tmp_path):
    time = np.arange(401) / 5
    record = 0.02 * np.exp(-(((time - 40) / 9) ** 2)) * np.cos(2 * np.pi * time / 6 + 1)
    np.savetxt(tmp_path / "r.csv", np.column_stack([time, record]), delimiter=",")
    waves = "{type: record, file: r.csv, column: 2, position: 80, order: 1}"
    with closing(Run(result_of(tmp_path, "a", FLUME + waves, "--set=time.end=80"))) as run:
        assert_allclose(target.elevation(run.seas[0], time), record, atol=2e-4)
        frequency, density, wanted = spectra_of_sea(run, run.select_gauges(None), 0.2)
    # The taper raises what comes in the middle by 2.5%.
    assert wanted.sum() * np.diff(frequency)[0] == pytest.approx(1.025 * record.var(), rel=0.01)
    assert_allclose(density[:, 0], wanted, atol=0.05 * wanted.max())


def test_the_components_sum_to_the_first_surface_on_a_turned_grid(tmp_path):
    # Shorter waves, which the grid cannot carry, would be left out of the surface.
    settings = ("--set=waves.position=[700010, 6200020]", "--set=waves.frequencies=[0.15, 0.3]")
    path = result_of(tmp_path, "a", TURNED, *settings, "--set=waves.order=1")
    with undula.open(path) as result, undula.open(path, "seas") as sea:
        k = (2 * np.pi * sea.frequency) ** 2 / 9.81
        for _ in range(200):
            k = np.sqrt(k * (2 * np.pi * sea.frequency) ** 2 / 9.81 / np.tanh(5 * k))
        angle = np.radians(sea.direction)
        way = np.cos(angle) * (result.easting - sea.x[0])
        way += np.sin(angle) * (result.northing - sea.y[0])
        eta = (sea.amplitude * np.cos(k * way + np.radians(sea.phase))).sum("component")
        assert_allclose(result.eta[0], eta, atol=1e-4)
