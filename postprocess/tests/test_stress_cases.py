"""tools/stress-cases: a few of its cases on the program, and its verdicts on made-up results."""

import json
import math
import runpy
import subprocess
import sys

import h5py
import numpy as np
import pytest

from solver import PROGRAM, ROOT
from test_end_to_end import pytestmark as needs_program

SCRIPT = ROOT / "tools/stress-cases"
TOOL = runpy.run_path(str(SCRIPT))


def stress(folder, *options, program=PROGRAM):
    command = [sys.executable, SCRIPT, "--program", program, "--output", folder, "--jobs", "2"]
    return subprocess.run([*command, *options], capture_output=True, text=True)


@needs_program
def test_small_cases_pass(tmp_path):
    run = stress(tmp_path, "--quick", "--cases", "4")
    assert run.stdout == "4 cases: 4 passed, 0 failed, 0 out of time\n", run.stderr
    assert run.returncode == 0
    assert not list(tmp_path.iterdir())


@needs_program
def test_a_case_that_runs_out_of_time_is_reported_as_such(tmp_path):
    run = stress(tmp_path, "--cases", "1", "--time-limit", "0.01")
    assert run.returncode == 1
    assert "0 passed, 0 failed, 1 out of time" in run.stdout


def test_a_breakdown_is_named_by_its_seed_and_its_case_is_kept(tmp_path):
    program = tmp_path / "program"
    program.write_text("#!/bin/sh\necho 'error: it broke down' >&2\nexit 3\n")
    program.chmod(0o755)
    run = stress(tmp_path, "--first", "7", "--cases", "1", program=program)
    line, count = run.stdout.splitlines()
    assert run.returncode == 1
    assert line.startswith("seed 7 ")
    assert line.endswith("failed: exit status 3: error: it broke down")
    assert "0 passed, 1 failed" in count
    assert json.loads((tmp_path / "7.yaml").read_text()) == TOOL["trial_of"](7).keys


def test_the_seeds_cover_every_kind_and_leave_the_numerics_to_the_program():
    cases = [TOOL["trial_of"](seed).keys for seed in range(200)]
    assert len({case["title"] for case in cases}) == len(set(TOOL["KINDS"]))
    for case in cases:
        assert "grid" not in case
        assert "step" not in case["time"]
        assert set(case["boundaries"]) <= {"west", "east"}


def standing_wave(path, level=0.0, incident=1.0, growth=1.0):
    """A wave of Hm0 = 1 m and 10 m length with its full reflection, in two windows of 20 s."""
    result = h5py.File(path, "w")
    x, time = np.arange(0.005, 40, 0.01), np.arange(0.05, 40, 0.1)
    result["statistics/x"] = x
    result["statistics/hm0"] = [2 * np.abs(np.cos(2 * np.pi * x / 10))]
    result["statistics/mean"] = [np.full_like(x, level)]
    result["statistics"].attrs["incident_hm0"] = incident
    result["diagnostics/time"] = time
    result["diagnostics/energy"] = growth ** (time / 20)
    with result:
        return TOOL["measure"](result, TOOL["Trial"](0, {}, length=10, window=20))


def test_full_reflection_is_no_fault(tmp_path):
    figures = standing_wave(tmp_path / "result.h5")
    assert figures == pytest.approx({"level": 0, "height": math.sqrt(2), "gain": 1})
    assert not TOOL["faults_of"](**figures)


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ({"level": -0.2}, "level offshore is -0.20"),
        ({"level": math.nan}, "level offshore"),
        ({"incident": 0.5}, "2.83 times the incident"),
        ({"incident": 4}, "0.35 times the incident"),
        ({"growth": 1.5}, "grows 1.50 times"),
    ],
)
def test_each_flaw_is_found(tmp_path, flaw, words):
    (fault,) = TOOL["faults_of"](**standing_wave(tmp_path / "result.h5", **flaw))
    assert words in fault
