"""Loads under steep waves against independent solutions, and their tables, pictures and replays."""

import json
import math
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import scipy

import undula
from handoffs import DEPTH, PERIOD, exact_eta, exact_velocity, steep_wave
from solver import needs_solver

pytestmark = needs_solver
RHO, G = 1025, 9.81


def gauss(low, high, count=24):
    points, weights = np.polynomial.legendre.leggauss(count)
    return low + (high - low) * (points + 1) / 2, (high - low) / 2 * weights


@pytest.mark.parametrize("direction", [0, 35])
def test_a_pile_has_the_morison_load_of_stream_function_theory(tmp_path, direction):
    pile = {"at": [0, 0] if direction else [0], "diameter": 2, "cm": 2, "cd": 1}
    output = {"loads": {"piles": {"leg": pile}}}
    loads = undula.open(steep_wave(tmp_path / "a.h5", direction, 1, output=output), group="loads")
    wanted = []
    for time in loads["time"].values:
        z, weights = gauss(-DEPTH, exact_eta(0, time).item(), 12)
        force = []
        for height in z:
            (u, w), step = exact_velocity(0, height, time), 1e-4
            ahead, behind = (exact_velocity(s * u, height + s * w, time + s) for s in (step, -step))
            force.append(RHO * (2 * math.pi * (ahead - behind)[0] / (2 * step) + u * abs(u)))
        wanted.append([weights @ force, (weights * (z + DEPTH)) @ force])
    force, moment = np.transpose(wanted)
    cos, sin = math.cos(math.radians(direction)), math.sin(math.radians(direction))
    for name, exact, part in (
        ("fx", force, cos),
        ("fy", force, sin),
        ("my", moment, cos),
        ("mx", moment, -sin),
    ):
        assert loads[name].sel(body="leg").values == pytest.approx(
            part * exact, abs=0.01 * exact.max()
        )


def standing_wave(amplitude, depth, times, modes=20):
    """The force and the moment on the wall x = 0 of a tank pi metres long, by a Fourier method.

    The potential is a sum of cos(n x) cosh(n (z + depth)), fitted to its value on the surface.
    """
    n, x = np.arange(modes), np.linspace(0, math.pi, 3 * modes)
    cos, sin = np.cos(np.outer(x, n)), np.sin(np.outer(x, n))
    to_modes = np.linalg.pinv(cos)

    def shapes(z):
        return (f(np.outer(z + depth, n)) / np.cosh(n * depth) for f in (np.cosh, np.sinh))

    def flow(state):
        eta, phi = cos @ state[:modes], cos @ state[modes:]
        even, odd = shapes(eta)
        fit = np.linalg.pinv(even * cos)
        a = fit @ phi
        u, w = -(even * sin) @ (n * a), (odd * cos) @ (n * a)
        rise, rate = w + u * (sin @ (n * state[:modes])), -G * eta - (u * u + w * w) / 2
        return np.r_[to_modes @ rise, to_modes @ (rate + w * rise)], a, fit @ rate, eta[0]

    start = amplitude * (np.arange(2 * modes) == 1)
    solution = scipy.integrate.solve_ivp(
        lambda _, state: flow(state)[0], times[[0, -1]], start, t_eval=times, rtol=1e-8, atol=1e-10
    )
    loads = []
    for state in solution.y.T:
        _, a, rates, eta = flow(state)
        z, weights = gauss(-depth, eta)
        even, odd = shapes(z)
        pressure = -RHO * (even @ rates + (odd @ (n * a)) ** 2 / 2 + G * z)
        still = RHO * G * np.array([depth**2 / 2, depth**3 / 6])
        loads.append([weights @ pressure, (weights * (z + depth)) @ pressure] - still)
    return np.transpose(loads)


def test_a_wall_under_a_steep_standing_wave_has_its_double_peak(tmp_path):
    case = {
        "domain": {"x": [0, math.pi]},
        "grid": {"nx": 25},
        "bathymetry": {"depth": 2},
        "initial": {"eta": "0.3*cos(x)"},
        "time": {"end": 3},
        "output": {"loads": {"bodies": ["west"]}},
    }
    undula.run(case, output=tmp_path / "a.h5").close()
    loads = undula.open(tmp_path / "a.h5", group="loads").sel(body="west")
    time = loads["time"].values
    for name, wanted in zip(("fx", "my"), standing_wave(0.3, 2, time), strict=True):
        assert -loads[name].values == pytest.approx(wanted, abs=0.02 * np.abs(wanted).max())
    peaks, _ = scipy.signal.find_peaks(-loads["fx"].values, height=0)
    assert ((time[peaks] > 1.3) & (time[peaks] < 2.8)).sum() == 2


def test_the_table_has_the_extremes_and_the_pictures_are_drawn(post, tmp_path):
    output = {"loads": {"piles": {"=leg": {"at": [0, 0], "diameter": 2}}}}
    result = steep_wave(tmp_path / "wave.h5", 35, 3, output=output)
    loads = undula.open(result, group="loads").isel(body=0)
    body = json.loads(post("stats", result, "--json").out)["loads"]["bodies"][0]
    for kind, parts in (("force", ("fx", "fy")), ("moment", ("mx", "my"))):
        assert body[kind]["greatest"] == pytest.approx(
            np.hypot(*(loads[p].values for p in parts)).max(), rel=0.01
        )
        assert body[kind]["direction"] == pytest.approx(35, abs=0.5)
        assert body[kind]["peaks"] == 2
    assert "moment (N m)" in post("stats", result).out
    assert (
        post("plot", result, "--kind", "loads", "--kind", "exceedance", "-o", "plots").status == 0
    )
    assert post("report", result, "-o", "page.html").status == 0
    assert "towards (deg)" in Path("page.html").read_text()
    assert post("export", result, "--only", "loads", "-o", "loads.csv").status == 0
    assert pd.read_csv("loads.csv")["time (s)"].max() == pytest.approx(3 * PERIOD, abs=0.2)


def test_a_replay_finds_the_worst_wave_again(post):
    case = {
        "domain": {"x": [-200, 200]},
        "bathymetry": {"depth": 15},
        "waves": {"type": "jonswap", "hs": 2, "tp": 7},
        "boundaries": {"west": "generation", "east": "absorption"},
        "time": {"end": 900},
        "output": {
            "gauges": {"points": [0]},
            "loads": {"piles": {"leg": {"at": 0, "diameter": 4}}},
        },
    }
    undula.run(case, output="storm.h5").close()
    outcome = post(
        "replay", "storm.h5", "--set", "output.volume={region: {x: [-20, 20]}, every: 0.2}"
    )
    assert outcome.status == 0, outcome.err
    whole, again = (
        abs(undula.open(f"storm{end}.h5", group="loads")["my"][:, 0]) for end in ("", "_replay")
    )
    assert np.ptp(again["time"].values) < 300
    assert float(again.idxmax()) == pytest.approx(float(whole.idxmax()), abs=0.2)
    row = next(line.split() for line in outcome.out.splitlines() if "my on leg" in line)
    assert float(row[-2]) == pytest.approx(100 * float(again.max() / whole.max() - 1), abs=0.1)
    assert abs(float(row[-2])) < 2
    assert post("compare", "storm_replay.h5", "storm.h5").out in outcome.out
    assert post("replay", "storm.h5").status == 2
    assert post("export", "storm_replay.h5", "--format", "openfast", "--at", 0).status == 0
