"""Runs compared with theory."""

import math
from pathlib import Path

import numpy as np

from undula._post.validation import measures
from undula._post.validation.experiment import Comparison, Panel, Score
from undula._post.validation.readers import gauge_series, snapshots
from undula._post.validation.runs import Case
from undula._series import times

_GRAVITY = 9.81
_STEEPNESS = 0.1


def benjamin_feir(result: Path, case: Case, *_: object) -> Comparison:
    length, depth = case["waves"][0]["length"], case["bathymetry"]["depth"]
    count = round(np.ptp(case["domain"]["x"]) / length)
    k = 2 * math.pi / length
    omega = math.sqrt(_GRAVITY * k * math.tanh(k * depth))
    eta = snapshots(result).isel(y=0)
    time, modes = times(eta), np.abs(np.fft.rfft(eta.values))
    sidebands = np.sqrt(modes[:, count - 1] * modes[:, count + 1]) / modes[0, count]
    # By the second half, the decaying mode that the start also excites has gone.
    late = measures.between((time, sidebands), time[-1] / 2, time[-1])
    rate = measures.growth_rate(late) / omega
    expected = measures.dysthe_growth_rate(_STEEPNESS, k * depth, 1 / count)
    error = Score("error in the growth rate", 100 * (rate / expected - 1), 10, "%", 1)
    marks = late[0][::12]
    line = marks, late[1][0] * np.exp(expected * omega * (marks - marks[0]))
    return Comparison(
        [error, Score(f"growth rate / ω (Dysthe: {expected:.5f})", rate, decimals=5)],
        [Panel("growth rate", "t (s)", (time, sidebands), line, error)],
        "sidebands / carrier",
        reference_label="Dysthe's slope",
        discrete=True,
        log=True,
    )


def solitary_collision(result: Path, case: Case, *_: object) -> Comparison:
    depth = case["bathymetry"]["depth"]
    time, eta = gauge_series(result)[0.0]
    model = time, eta / depth
    run_up = measures.crest(model)[1]
    expected = measures.collision_run_up(case["waves"][0]["height"] / depth)
    error = Score("error in the run-up", 100 * (run_up / expected - 1), 1, "%", 2)
    level = time[[0, -1]], np.full(2, expected)
    return Comparison(
        [error, Score(f"run-up / h (theory: {expected:.4f})", run_up, decimals=4)],
        [Panel("run-up midway", "t (s)", model, level, error)],
        "η / h",
        reference_label="third-order run-up",
    )
