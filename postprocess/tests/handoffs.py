"""Steep waves with an independent solution, and the programs that read our hand-offs."""

import math
import os
import shutil

import pytest

import undula

raschii = pytest.importorskip("raschii", reason="raschii needs Python 3.11")

DEPTH, LENGTH, HEIGHT = 20.0, 100.0, 8.0  # 70% of the highest
WAVE = raschii.FentonWave(height=HEIGHT, depth=DEPTH, length=LENGTH, N=20)
PERIOD = LENGTH / WAVE.c


def needs_program(name, variable):
    """Where `./dev` has installed the program, and set the variable, its absence is a failure."""
    is_missing = variable not in os.environ and shutil.which(name) is None
    return pytest.mark.skipif(is_missing, reason=f"{name} is not installed")


def steep_wave(path, direction=0.0, periods=2.0, **changes):
    """Runs a wavelength of periodic flume, or with a direction a basin. Samples are 0.2 s apart."""
    angle = math.radians(direction)
    case = {
        "domain": {"x": [-30, LENGTH / math.cos(angle) - 30]},
        "bathymetry": {"depth": DEPTH},
        "waves": {"type": "stream_function", "height": HEIGHT, "length": LENGTH, "position": [0]},
        "boundaries": {"west": "periodic"},
        "initial": "waves",
        "time": {"end": 0.2 * round(periods * PERIOD / 0.2), "step": 0.05},
        "output": {"surface": {"every": 0.2}, "volume": {"region": {"x": [-12, 12]}, "every": 0.2}},
    }
    if direction:
        case["domain"]["y"] = [-20, LENGTH / math.sin(angle) - 20]
        case["grid"] = {"nx": 40, "ny": 36}
        case["waves"] |= {"direction": direction, "position": [0, 0]}
        case["boundaries"]["south"] = "periodic"
        case["output"]["volume"]["region"]["y"] = [-12, 12]
    undula.run(case | changes, output=path).close()
    return path


def exact_velocity(x, z, time):
    """The velocity along the waves and upwards in m/s. raschii's z is above the bed."""
    return WAVE.velocity(x, z + DEPTH, time, all_points_wet=True).reshape(-1, 2)[0]


def exact_eta(x, time):
    return WAVE.surface_elevation(x, time) - DEPTH
