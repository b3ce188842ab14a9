"""SWD files hold the waves of stream-function theory."""

import math
import struct
from pathlib import Path

import numpy as np
import pytest

from handoffs import DEPTH, HEIGHT, PERIOD, WAVE, exact_eta, exact_velocity, steep_wave
from solver import needs_solver

pytestmark = needs_solver
SwdReader = pytest.importorskip("raschii.swd.swd_file").SwdReaderForRaschiiTests


def decoded(path):
    """The times, the wavenumbers, and h, dh/dt, c and dc/dt by time and mode, in SWD's order."""
    data = Path(path).read_bytes()
    shape, at = struct.unpack_from("<i", data, 8)[0], 70 + struct.unpack_from("<i", data, 66)[0]
    steps, dt = struct.unpack_from("<if", data, at + 12)
    if shape == 2:
        (nx, dkx, depth), ny, dky = struct.unpack_from("<iff", data, at + 24), 0, 0
    else:
        nx, ny, dkx, dky, depth = struct.unpack_from("<iifff", data, at + 24)
    assert depth == DEPTH
    jx, jy = np.mgrid[: nx + 1, -ny : ny + 1].reshape(2, -1)
    arrays = np.frombuffer(data, "<c8", offset=at + (36 if shape == 2 else 44))
    return dt * np.arange(steps), jx * dkx, jy * dky, arrays.reshape(steps, 4, jx.size)


def test_raschii_reads_the_elevation_and_the_potential_of_its_own_wave(post, tmp_path):
    assert post("export", steep_wave(tmp_path / "wave.h5"), "-o", "ours.swd").status == 0
    ours = SwdReader("ours.swd")
    WAVE.write_swd("theirs.swd", dt=0.2, tmax=0.2 * (ours.nsteps - 1))
    theirs = SwdReader("theirs.swd")
    assert (ours.shp, ours.amp, ours.order, ours.depth) == (2, 1, -1, DEPTH)
    assert ours.t_vector == pytest.approx(theirs.t_vector)
    for x in (0, 17, 61):
        assert ours.surface_elevation(x) == pytest.approx(
            theirs.surface_elevation(x), abs=0.005 * HEIGHT
        )
        potential = theirs.surface_potential(x)
        assert ours.surface_potential(x) == pytest.approx(potential, abs=0.005 * np.ptp(potential))


@pytest.mark.parametrize("direction", [0, 35])
def test_the_velocity_under_the_crest_and_the_rates_are_right(post, tmp_path, direction):
    result = steep_wave(tmp_path / "wave.h5", direction, periods=0.25)
    outcome = post("export", result, "--format", "swd")
    assert (outcome.status, outcome.err) == (0, "")
    times, kx, ky, arrays = decoded("wave_export/waves.swd")
    way = np.array([math.cos(math.radians(direction)), math.sin(math.radians(direction))])
    k, crest, travelled = np.hypot(kx, ky), exact_eta(0, 0).item(), WAVE.c * times[-1]
    h, rise, c, rate = arrays[-1] * np.exp(-1j * travelled * (kx * way[0] + ky * way[1]))
    assert h.sum().real == pytest.approx(crest, rel=0.01)
    for z in (crest, 0, -DEPTH):
        u = (-1j * kx * c * np.cosh(k * (z + DEPTH)) / np.cosh(k * DEPTH)).sum().real
        assert u == pytest.approx(way[0] * exact_velocity(0, z, 0)[0], rel=0.02)
    # Every mode of a steady wave turns at its own multiple of the frequency.
    turning = 1j * WAVE.c * (kx * way[0] + ky * way[1])
    for value, change in ((h, rise), (c, rate)):
        slack = 0.01 * 2 * np.pi / PERIOD * np.abs(value[k > 0]).max()
        assert change[k > 0] == pytest.approx((turning * value)[k > 0], abs=slack)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"boundaries": {}, "initial": "still"}, "not periodic"),
        ({"bathymetry": {"depth": "20 + cos(2*pi*x/100)"}, "initial": "still"}, "not level"),
        ({"current": [0.5]}, "a current"),
        ({"output": {"surface": {"every": 2}}}, "surface: {every: "),
    ],
)
@pytest.mark.filterwarnings("ignore:.*nothing uses these waves")
def test_other_cases_are_refused_with_the_reason(post, tmp_path, changes, reason):
    outcome = post("export", steep_wave(tmp_path / "wave.h5", periods=1, **changes), "-o", "a.swd")
    assert outcome.status == 2
    assert reason in outcome.err
    assert not Path("a.swd").exists()
