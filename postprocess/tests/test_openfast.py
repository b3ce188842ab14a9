"""OpenFAST's own driver reads the export back, and finds the waves of stream-function theory."""

import math
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from handoffs import DEPTH, PERIOD, exact_eta, exact_velocity, needs_program, steep_wave
from solver import needs_solver

pytestmark = needs_solver
needs_driver = needs_program("seastate_driver", "UNDULA_OPENFAST")

# The keys of SeaState 4.2 in their order, with values that would spoil the result if left.
SEA_STATE = """- - Echo=False - WtrDens=1 WtrDpth=77 MSL2SWL=0 - X_HalfWidth=10 Y_HalfWidth=10
Z_Depth=default NX=3 NY=3 NZ=30 - WaveMod=0 WaveStMod=0 WaveTMax=60 WaveDT=1 WaveHs=1 WaveTp=9
WavePkShp=1 WvLowCOff=0 WvHiCOff=500 WaveDir=40 WaveDirMod=0 WaveDirSpread=1 WaveNDir=1
WaveDirRange=90 WaveSeed(1)=1 WaveSeed(2)=2 WaveNDAmp=False WvKinFile="none" - WvDiffQTF=True
WvSumQTF=True WvLowCOffD=0 WvHiCOffD=3 WvLowCOffS=0.1 WvHiCOffS=3 - ConstWaveMod=0 CrestHmax=1
CrestTime=1 CrestXi=0 CrestYi=0 - CurrMod=0 CurrSSV0=0 CurrSSDir=0 CurrNSRef=20 CurrNSV0=0
CurrNSDir=0 CurrDIV=0 CurrDIDir=0 - MCFD=0 - SeaStSum=False OutSwtch=1 OutFmt="ES15.7e2"
OutSFmt="A15" NWaveElev=1 WaveElevxi=0 WaveElevyi=0 NWaveKin=1 WaveKinxi=0 WaveKinyi=0
WaveKinzi=0 -"""
DRIVER = """- - Echo=False - Gravity=9.81 WtrDens=1025 WtrDpth=77 MSL2SWL=0 -
SeaStateInputFile="sea.dat" OutRootName="./read" WrWvKinMod=0 NSteps=0 TimeInterval=0.05 -
WaveElevSeriesFlag=False"""


def input_file(keys, changes):
    lines = []
    for name, _, value in (word.partition("=") for word in keys.split()):
        lines.append(f"{changes.get(name, value)} {name} - " if value else "-----")
    return "\n".join(lines) + "\n"


def read_back(settings, points, seconds):
    """The driver's channels, by name, with the values of the export's own list of settings."""
    folder = settings.parent
    changes = {line.split()[1]: line.split()[0] for line in settings.read_text().splitlines()[2:]}
    assert all(f" {name}=" in " ".join(SEA_STATE.split()) for name in changes)
    x, y, z = (" ".join(map(str, along)) for along in zip(*points, strict=True))
    changes |= {"NWaveKin": len(points), "WaveKinxi": x, "WaveKinyi": y, "WaveKinzi": z}
    kinds = ("Vxi", "Vyi", "Vzi", "Axi", "Azi", "DynP")
    channels = [
        f"F{kind[0]}{'el' if kind[0] == 'V' else 'cc'}{n}{kind[1:]}"
        for kind in kinds[:5]
        for n in range(1, len(points) + 1)
    ]
    channels += ["Wave1Elev", "FDynP1"]
    outputs = "".join(f'"{name}"\n' for name in channels)
    (folder / "sea.dat").write_text(input_file(SEA_STATE, changes) + outputs + "END\n")
    (folder / "driver.dat").write_text(input_file(DRIVER, {"NSteps": int(seconds / 0.05)}))
    driver = Path(os.environ.get("UNDULA_OPENFAST", "")) / "seastate_driver"
    done = subprocess.run([driver, "driver.dat"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    lines = next(folder.glob("read*.out")).read_text().splitlines()
    first = next(n for n, line in enumerate(lines) if line.split()[:1] == ["Time"])
    return dict(zip(lines[first].split(), np.loadtxt(lines[first + 2 :]).T, strict=True))


@pytest.fixture(scope="module")
def flume(tmp_path_factory):
    return steep_wave(tmp_path_factory.mktemp("flume") / "wave.h5")


def material_acceleration(x, z, time, step=1e-3):
    u, w = exact_velocity(x, z, time)
    ahead, behind = (exact_velocity(x + s * u, z + s * w, time + s) for s in (step, -step))
    return (ahead - behind) / (2 * step)


@needs_driver
@pytest.mark.parametrize("direction", [0, 35])
def test_the_flow_up_to_the_crest_survives(post, flume, tmp_path, direction):
    result = steep_wave(tmp_path / "basin.h5", direction) if direction else flume
    origin = ["--at", 1.5, -1] if direction else ["--at", 1.5]
    outcome = post(
        "export", result, "--format", "openfast", "-o", "out", "--only", "kinematics", *origin
    )
    assert outcome.status == 0, outcome.err
    crest = exact_eta(0, 0).item()
    points = [(0, 0, 0.97 * crest), (3.3, 2, 0), (-5, -4, -6), (0, 0, 0.5 - DEPTH)]
    found = read_back(Path("out/kinematics.txt"), points, 2 * PERIOD - 0.2)
    way = np.array([math.cos(math.radians(direction)), math.sin(math.radians(direction))])
    shift = way @ (1.5, -1)
    assert found["Wave1Elev"] == pytest.approx(
        exact_eta(shift, found["Time"]).ravel(), abs=0.01 * crest
    )
    for n, (x, y, z) in enumerate(points, 1):
        place = shift + way @ (x, y)
        is_wet = exact_eta(place, found["Time"]).ravel() > z + 0.05
        assert is_wet.sum() >= 8
        for kind, exact in (("Vel", exact_velocity), ("Acc", material_acceleration)):
            wanted = np.array([exact(place, z, time) for time in found["Time"][is_wet]])
            slack = 0.02 * np.hypot(*wanted.T).max()
            assert found[f"F{kind}{n}xi"][is_wet] == pytest.approx(way[0] * wanted[:, 0], abs=slack)
            assert found[f"F{kind}{n}zi"][is_wet] == pytest.approx(wanted[:, 1], abs=slack)
            if kind == "Vel":
                assert found[f"FVel{n}yi"][is_wet] == pytest.approx(
                    way[1] * wanted[:, 0], abs=slack
                )
    # The pressure on the surface is zero, so its dynamic part is that of the height.
    assert found["FDynP1"].max() == pytest.approx(1025 * 9.81 * crest, rel=0.02)


@needs_driver
def test_a_record_comes_back_but_for_its_mean(post, flume):
    outcome = post(
        "export",
        flume,
        "--format",
        "openfast",
        "-o",
        "out",
        "--only",
        "elevation",
        "--at",
        2,
        "--start",
        1,
    )
    assert outcome.status == 0, outcome.err
    found = read_back(Path("out/elevation.txt"), [(0, 0, -1)], 14)
    wanted = exact_eta(2, found["Time"] + 1).ravel()
    assert np.ptp(found["Wave1Elev"] - wanted) < 0.01 * np.ptp(wanted)
    assert np.corrcoef(found["FVel1xi"], wanted)[0, 1] > 0.9


def test_a_record_may_be_a_gauges(post, tmp_path):
    output = {"gauges": {"points": {"a": 0, "b": 25}, "every": 0.1}}
    result = steep_wave(tmp_path / "wave.h5", periods=1, output=output)
    outcome = post("export", result, "--format", "openfast", "--gauge", "b", "-o", "out")
    assert outcome.status == 0
    assert "skipped kinematics" in outcome.err
    time, eta = np.loadtxt("out/elevation.Elev", skiprows=1).T
    assert eta[time < PERIOD] == pytest.approx(exact_eta(25, time[time < PERIOD]).ravel(), abs=0.02)
    assert eta[-1] == eta[0]
    assert "--gauge" in post("export", result, "--format", "openfast", "--only", "elevation").err


@pytest.mark.parametrize("name", ["openfast", "openfoam"])
def test_the_lines_that_a_refusal_gives_are_enough(post, tmp_path, name):
    outcome = post(
        "export", steep_wave(tmp_path / "bare.h5", periods=1, output={}), "--format", name
    )
    assert outcome.status == 2
    lines = yaml.safe_load(outcome.err[outcome.err.index("output:\n") :])
    assert (
        post(
            "export", steep_wave(tmp_path / "full.h5", periods=1, **lines), "--format", name
        ).status
        == 0
    )


def test_samples_too_far_apart_are_refused(post, tmp_path):
    result = steep_wave(tmp_path / "wave.h5", periods=1, output={"volume": {"every": 1}})
    advice = re.search(r"`every: (.*?)`", post("export", result, "--format", "openfast").err)
    assert PERIOD / 60 < float(advice[1]) < PERIOD / 20


@pytest.mark.filterwarnings("ignore::undula.SimulationWarning")
def test_a_volume_with_a_structure_is_refused(post, tmp_path):
    pile = {"structures": [{"circle": {"center": [0, 0], "radius": 6}}], "initial": "still"}
    outcome = post(
        "export", steep_wave(tmp_path / "wave.h5", 35, 0.1, **pile), "--format", "openfast"
    )
    assert outcome.status == 2
    assert "holds a structure" in outcome.err
    assert not list(Path().glob("wave_export/*"))


def test_nothing_is_replaced_unasked(post, flume):
    Path("out").mkdir()
    Path("out/kinematics.txt").write_text("mine")
    assert post("export", flume, "--format", "openfast", "-o", "out").status == 2
    assert [path.name for path in Path("out").iterdir()] == ["kinematics.txt"]
    assert "not inside" in post("export", flume, "--format", "openfast", "--at", 40).err


def test_columns_go_to_a_table_with_their_heights(post, tmp_path):
    output = {"kinematics": {"columns": {"leg": 3, "=1+1": 20}, "every": 1}}
    result = steep_wave(tmp_path / "wave.h5", periods=0.5, output=output)
    assert post("export", result, "--only", "columns", "-o", "columns.csv").status == 0
    table = pd.read_csv("columns.csv")
    assert list(table["column"].unique()) == ["leg", "'=1+1"]
    for row in table[table["column"] == "leg"].to_dict("records"):
        wanted = exact_velocity(3, row["z (m)"], row["time (s)"])
        assert [row["u (m s-1)"], row["w (m s-1)"]] == pytest.approx(wanted, abs=0.02)
