"""OceanWave3D's snapshots and gauges, against its own files and a Fortran compiler."""

import shutil
import subprocess
from pathlib import Path

import h5py
import numpy as np
import pytest
import xarray as xr
from numpy.testing import assert_allclose, assert_array_equal

from oceanwave3d_files import SAMPLES, needs_samples, read_ep, read_fort
from potential_flow import STEP, Waves, add_group, write_flow
from test_end_to_end import PROGRAM
from test_end_to_end import pytestmark as needs_program
from test_map import result_of
from undula._post.export.oceanwave3d import fortran

EXPORT = ("export", "a.h5", "--format", "oceanwave3d", "-o", "out")
X, Y = np.arange(13) / 4, np.arange(5) / 2
OBLIQUE = Waves(((1.0, 0.5),))

PRINTER = """
real(8) :: x
do
  read (*, *, end=9) x
  write (*, '(E16.6E3)') x
  write (*, *) x
end do
9 end
"""

# The sample's case: Agnon and Glozman's standing wave.
MODES = (8.867e-2, 5.243e-3, 4.978e-4, 6.542e-5, 1.007e-5, 1.653e-6, 2.753e-7, 4.522e-8)
STANDING = f"""
gravity: 9.82
domain: {{x: [0, 2], origin: [0, 1]}}
grid: {{nx: 35, nz: 9}}
bathymetry: {{depth: 2}}
initial: {{eta: {"+".join(f"{n**0.25 * c / 2}*cos({n}*pi*x)" for n, c in enumerate(MODES, 1))}}}
time: {{end: 5.6704376, step: 0.028352188}}
output: {{surface: {{every: 0.28352188}}}}
"""


def every(steps):
    return {"output": {"surface": {"every": steps * STEP}}}


def names(outcome):
    return [Path(line).name for line in outcome.out.split()]


@pytest.mark.skipif(not shutil.which("gfortran"), reason="gfortran is missing")
def test_numbers_are_those_that_gfortran_prints(tmp_path):
    (tmp_path / "a.f90").write_text(PRINTER)
    subprocess.run(["gfortran", "a.f90", "-o", "a"], cwd=tmp_path, check=True)
    values = (np.random.default_rng(1).normal(size=(20, 41)) * np.logspace(-20, 20, 41)).ravel()
    edges = [0.0, -0.0, 0.1, 0.9999996, 0.09999999, 1e16, 1e17, 1e-100, -9.9999999e99, 1.5e300]
    values = [*values.tolist(), *edges, np.nan, np.inf, -np.inf]
    printed = subprocess.check_output(tmp_path / "a", input="\n".join(map(str, values)), text=True)
    lines = printed.splitlines()
    assert [row.tobytes().decode() for row in fortran.exponential(values)] == lines[::2]
    assert list(map(fortran.listed, values)) == lines[1::2]


@needs_samples
def test_the_samples_come_back_to_the_character(post):
    text, end = ((SAMPLES / n).read_text().split("\n") for n in ("fort.101", "OceanWave3D.end"))
    x = np.linspace(0, 2, 35)
    write_flow("a.h5", Waves(), x, [1], steps=(0, 10, 13), case=every(10))
    with h5py.File("a.h5", "r+") as file:
        file["eta"][1], file["phi"][1] = read_fort(SAMPLES / "fort.101")[2:, :, 1:-1]
        file["eta"][2, 0], file["phi"][2, 0] = np.loadtxt(end[2:]).T
        file["time"][2] = float(end[1].split()[-1])
    post(*EXPORT, "--only", "fort", "--only", "end")
    ours = Path("out/fort.101").read_text().split("\n")
    # Its one-sided differences make a ghost's elevation a little unlike a mirror image.
    for ghost in (0, -3):
        ours[ghost] = ours[ghost][:32] + text[ghost][32:48] + ours[ghost][48:]
    assert ours == text
    assert Path("out/OceanWave3D.end").read_text().split("\n")[1:] == end[1:]


@needs_samples
@needs_program
def test_the_samples_case_gives_their_numbers(post, tmp_path):
    result_of(tmp_path, "a", STANDING)
    assert names(post(*EXPORT))[-2:] == ["fort.120", "OceanWave3D.end"]
    ours, theirs = (read_fort(Path(folder, "fort.101")) for folder in ("out", SAMPLES))
    assert_array_equal(ours[:2], theirs[:2])
    # A thousandth of the amplitudes of the elevation and the potential.
    assert (abs(ours - theirs).max(axis=(1, 2))[2:] < [4.4e-5, 7.8e-5]).all()
    ours, theirs = (np.loadtxt(Path(f, "OceanWave3D.end"), skiprows=2) for f in ("out", SAMPLES))
    assert_allclose(ours[:, 0], theirs[:, 0], atol=4.4e-5)


def test_a_basin_on_the_map_with_a_periodic_axis(post):
    case = every(2) | {"boundaries": {"south": "periodic", "north": "periodic"}}
    more = {"corner": (7e5, 6.2e6), "depth": lambda x, y: 1 + x**2 / 20 + y / 9}
    write_flow("a.h5", OBLIQUE, X, Y, steps=(0, 2, 4, 5), case=case, **more)
    outcome = post(*EXPORT, "--only", "fort", "--only", "ep", "--only", "end")
    assert names(outcome)[:4] == ["fort.999", "fort.100", "fort.101", "fort.102"]
    assert names(outcome)[4:9] == [f"EP_{step:05}.bin" for step in (99999, 0, 2, 4, 5)]
    for words in ("at (700000, 6200000)", "y is periodic", "step 5, the last"):
        assert outcome.err.count(words) == 1
    x, y = np.meshgrid(np.r_[X[1], X, X[-2]], np.r_[Y[-1], Y, Y[0]])
    eta = OBLIQUE("eta", 0.2, x, y)
    places = np.meshgrid(np.arange(-1, 14) / 4, np.arange(-1, 6) / 2)
    state = [*places, eta, OBLIQUE("phi", 0.2, x, y, eta)]
    assert_allclose(read_ep("out/EP_00004.bin"), state, atol=1e-12)
    assert_allclose(read_fort("out/fort.102"), state, rtol=5e-6)
    x = places[0].clip(0, 3)
    for bed in (read_ep("out/EP_99999.bin"), read_fort("out/fort.999")):
        assert_allclose(bed, [*places, 1 + x**2 / 20 + y / 9, x / 10], rtol=5e-6, atol=1e-12)
    lines = Path("out/OceanWave3D.end").read_text().splitlines()
    assert_allclose(np.loadtxt(lines[1:2]), [3, 2, 13, 5, 0.25])
    assert_allclose(np.loadtxt(lines[2:])[:, 0], OBLIQUE("eta", 0.25, X, Y[:, None]).ravel())


@needs_program
def test_an_imported_run_gives_its_old_files_on_its_old_clock(post, tmp_path):
    lines = ["A standing wave", "4 0", "2 1 1 17 1 9 0 0 1 1 1 1", "3 3 3 1 1 1"]
    lines += ["11 0.02 1 0 1 3.3", "9.81", "1 1 0 20 1e-7 1e-5 1 V 1 1 3", "0 0 0 0 0 0 0 0 0"]
    lines += ["5 30 1 1", "3 3 1 1 1 1 1 11 1", "1 0", "0 6 10 0 0 0", "0 0 0 X 0"]
    Path("old.inp").write_text("\n".join([*lines, "0 1.0 1 0 0 0 0", "0"]))
    for command in ("import oceanwave3d old.inp -o a.yaml", "run a.yaml --device cpu -q"):
        subprocess.run([PROGRAM, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    snapshots = {f"EP_{step:05d}.bin" for step in (0, 5, 10, 99999)}
    assert set(names(post(*EXPORT))) == {*snapshots, "OceanWave3D.end", "waveGauges.dat"}
    head = Path("out/OceanWave3D.end").read_text().splitlines()[1]
    assert float(head.split()[-1]) == pytest.approx(3.5)
    assert_allclose(np.loadtxt("out/waveGauges.dat", skiprows=4)[[0, -1], 0], [3.3, 3.5])


def test_no_snapshot_takes_the_beds_name(post):
    write_flow("a.h5", Waves(), X, steps=(898, 899, 900, 99999), case=every(1))
    Path("out").mkdir()
    Path("out/fort.500").touch()
    outcome = post(*EXPORT, "--only", "fort", "--only", "ep", "--y", 3)
    assert names(outcome)[:4] == ["fort.999", "fort.998", "fort.999.surface", "fort.1000"]
    assert names(outcome)[-1] == "EP_99999.bin.surface"
    assert "fort.999 is the bed" in outcome.err
    assert "also holds fort.500," in outcome.err
    assert_array_equal(read_fort("out/fort.999")[1:3, 0, 0], [3, 1])
    eta = read_fort("out/fort.999.surface")[2, 0, 1:-1]
    assert_allclose(eta, Waves()("eta", 899 * STEP, X, 0), rtol=5e-6)


def test_gauges_never_touch_and_land_is_nan(post):
    def depth(x, y):
        return np.where(x > 2900, np.nan, 1 + x / 20 + y)

    write_flow("a.h5", OBLIQUE, 1000 * X, Y, depth=depth, case=every(2), corner=(50, 7))
    eta = [[0.25, -0.5, np.nan], [-12.5, 1e-6, np.nan]]
    places = {"x": [62.5, 2550, 3050], "y": [7.25, 9, 7], "name": ["a", "b", "dry"]}
    gauges = xr.Dataset({name: ("gauge", values) for name, values in places.items()})
    add_group("a.h5", "gauges", gauges.assign(eta=(("time", "gauge"), eta), time=[0, 0.05]))
    assert "hold NaN" in post(*EXPORT).err
    assert Path("out/waveGauges.dat").read_text().splitlines() == [
        "Time WG WG WG",
        "-1  12.500000 2500.0000 3000.0000",
        "-2   0.250000  2.000000  0.000000",
        "-3   1.875000 128.00000       NaN",
        "      0.000000  0.250000 -0.500000       NaN",
        "      0.050000 -12.50000  0.000001       NaN",
    ]
    assert_allclose(read_fort("out/fort.999")[3, 0, -3:], [0.05, np.nan, np.nan])


@pytest.mark.parametrize(
    ("case", "arguments", "message"),
    [
        ({}, ["--only", "fort"], "no output.surface.every"),
        (every(2), ["--only", "fort"], "output.surface.start a multiple of 0.1 s"),
        ({}, ["--y", 1], "a basin has its own"),
        ({}, ["-o", "a.csv"], "needs a folder\n"),
        ({}, ["--only", "end", "--records", 9], "--records does not apply"),
    ],
)
def test_refusals_write_nothing(post, tmp_path, case, arguments, message):
    write_flow("a.h5", OBLIQUE, X, Y, steps=(0, 3, 5, 7), case=case)
    outcome = post(*EXPORT, *arguments)
    assert (outcome.status, len(list(tmp_path.iterdir()))) == (2, 1)
    assert message in outcome.err
