"""Waves on a uniform current, whose periods are those at a fixed point."""

import json
from contextlib import closing

import numpy as np
import pytest
from numpy.testing import assert_allclose

import undula
from oceanwave3d_files import read_ep, read_kinematics
from potential_flow import write_flow
from synthetic import write_result
from test_end_to_end import pytestmark as needs_program
from test_map import result_of
from test_moving_bed import LINE
from test_oceanwave3d_kinematics import EXPORT, FIRST, OBLIQUE, OPEN, X, Y, assert_follows
from test_seas import SEA, G, gauges, record
from undula._dispersion import wavenumber
from undula._post.run import Run
from undula._post.window import start_up_time

CURRENT = {"current": [0.5]}
STEEP = """
domain: {x: [0, 4]}
grid: {nx: 32}
bathymetry: {depth: 1}
boundaries: {west: periodic}
current: [0.5]
waves: {type: stream_function, height: 0.2, length: 4}
initial: waves
time: {end: 0.1, step: 0.01}
output: {precision: double, volume: {every: 0.01}}
"""


def frequency(k, current):
    """In 1 m of water. Starting from k spares the tests a root."""
    return np.sqrt(G * k * np.tanh(k)) + k * current


def sea(t, x, current, count=40):
    """Towards +x, with the same frequencies on any current."""
    random, table = np.random.default_rng(3), np.linspace(0.01, 6, 20000)
    omegas, phases = random.uniform(2.2, 4, count), random.uniform(0, 7, count)
    k = np.interp(omegas, frequency(table, current), table)
    return 0.005 * sum(np.cos(a * x - b * t + c) for a, b, c in zip(k, omegas, phases, strict=True))


def test_the_wavenumber_is_that_of_waves_that_make_headway():
    k = np.array([1e-3, 0.5, 3, 9])
    for current in (-0.5, 0.4, 5):
        assert_allclose(wavenumber(frequency(k, current), 1, G, current), k, rtol=1e-9)
    # In deep water a current blocks all above g / 4U.
    blocked = np.isnan(wavenumber(G / 2 * np.array([0.999, 1.001]), 50, G, -0.5))
    assert blocked.tolist() == [False, True]


@pytest.mark.parametrize(("current", "direction"), [(0.3, 0), (-0.3, 0), (0.3, 180)])
def test_incident_and_reflected_waves_have_their_own_lengths(post, current, direction):
    way = np.cos(np.radians(direction))

    def surface(t, x, y):
        return sea(t, way * x, way * current) + 0.2 * sea(t, -way * x, -way * current)

    contents = {"flume": True, "gauges": LINE, "surface": surface, "keys": {"current": [current]}}
    write_result("a.h5", time=[0, 200], waves=[SEA[0] | {"direction": direction}], **contents)
    waves = json.loads(post("stats", "a.h5", "--json", "--reflection").out)["reflection"]
    time = np.arange(waves["start"], waves["end"], 0.025)
    assert waves["hm0_incident"] == pytest.approx(4 * sea(time, way * 5, way * current).std(), 0.01)
    back = 0.8 * sea(time, -way * 5, -way * current).std()
    assert waves["hm0_reflected"] == pytest.approx(back, 0.01)


def test_waves_that_cannot_come_back_are_refused():
    time, x = np.arange(0, 60, 0.05), np.array([0, 0.5, 1.3])
    with pytest.raises(ValueError, match="the current blocks"):
        undula.reflection(gauges(time, x, sea(time[:, None], x, 1.5)), 1, current=1.5)


def test_crests_go_by_the_period_in_the_moving_water(post):
    def surface(t, x, y):
        return 0.04 * np.cos(frequency(2, 0.5) * t)

    write_result("a.h5", flume=True, time=[0, 90], waves=SEA, surface=surface, keys=CURRENT)
    gauge = json.loads(post("stats", "a.h5", "--json", "--start", 0).out)["gauges"][0]
    time = np.arange(0, 90 * frequency(2, 0.5) / frequency(2, 0), 0.025)
    still = undula.crest_exceedance(record(time, 0.04 * np.cos(frequency(2, 0) * time)), 1)
    assert gauge["forristall_long"] == pytest.approx(still.forristall_long.values[0], rel=1e-3)


def test_the_period_and_the_start_up_follow_the_current(tmp_path):
    waves = [{"type": "linear", "length": np.pi, "depth": 1, "ramp": 0}]
    path = write_result(tmp_path / "a.h5", flume=True, waves=waves, keys=CURRENT)
    with closing(Run(path)) as run:
        assert run.nominal_periods == [pytest.approx(2 * np.pi / frequency(2, 0.5))]
        speed = (frequency(2.001, 0.5) - frequency(1.999, 0.5)) / 0.002
        # 23 nodes half a metre apart lie between the zones, over a bed that is level to 8%.
        assert start_up_time(run) == pytest.approx(1.5 * 11.5 / speed, rel=0.01)


def test_oceanwave3ds_potential_includes_the_current(post):
    case = OPEN | {"current": [-0.3, 0.4], "domain": {"rotation": 90}}
    write_flow("a.h5", OBLIQUE, X, Y, case=case)
    post(*EXPORT, "--only", "ep", "--only", "end")
    data = read_kinematics(FIRST)
    data.phi -= 0.4 * data.x + 0.3 * data.y - 0.125 * data.t
    data.u -= 0.4
    data.v -= 0.3
    assert_follows(data, OBLIQUE)
    x, y, eta, phi = read_ep("out/EP_00004.bin")[:, 1:-1, 1:-1]
    assert_allclose(phi, OBLIQUE("phi", 0.2, x, y, eta) + 0.4 * x + 0.3 * y - 0.025, atol=1e-12)
    assert_allclose(np.loadtxt("out/OceanWave3D.end", skiprows=2)[:, 1], phi.ravel())


@needs_program
def test_a_script_finds_no_pressure_on_the_surface(post, tmp_path):
    result_of(tmp_path, "a", STEEP)
    post(*EXPORT)
    data = read_kinematics(FIRST)
    rate, rise = (np.gradient(values, 0.01, axis=0) for values in (data.phi, data.z))
    pressure = data.w * rise - rate - (data.u**2 + data.w**2) / 2 - G * data.z
    # The bound is 2% of the potential's part in time, which is 0.125.
    assert abs(pressure[1:-1, ..., -1]).max() < 0.02 * 0.125
