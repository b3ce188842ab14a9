"""The case that is exported for interFoam holds the waves, and interFoam carries them on."""

import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

import undula
from handoffs import DEPTH, exact_eta, exact_velocity, needs_program, steep_wave
from solver import needs_solver

pytestmark = needs_solver


def numbers(path):
    """The one long list in a file, with a row for each item."""
    count, body = re.search(r"(\d+)\n\(\n(.*?)\n\)\n", Path(path).read_text(), re.DOTALL).groups()
    return np.array(re.sub(r"[()]", " ", body).split(), float).reshape(int(count), -1)


def test_a_side_has_the_water_and_the_velocity_of_theory(post, tmp_path):
    result = steep_wave(tmp_path / "wave.h5", periods=1)
    assert post("export", result, "--format", "openfoam", "-o", "foam", "--start", 1).status == 0
    side = Path("foam/constant/boundaryData/east")
    points = numbers(side / "points")
    assert np.unique(points[:, 1]).size == 2
    x, z = points[0, 0], points[::2, 2]
    faces = [-DEPTH]
    for centre in z:
        faces.append(2 * centre - faces[-1])
    for time in (0, 0.4, 3):
        alpha, velocity = (numbers(side / f"{time:g}" / name)[::2] for name in ("alpha.water", "U"))
        eta = exact_eta(x, 1 + time).item()
        assert alpha[:, 0] @ np.diff(faces) - DEPTH == pytest.approx(eta, abs=0.02)
        wanted = np.array([exact_velocity(x, height, 1 + time) for height in z[alpha[:, 0] == 1]])
        assert velocity[: len(wanted), ::2] == pytest.approx(
            wanted, abs=0.01 * np.abs(wanted).max()
        )
        assert not velocity[-1].any()


def test_an_earlier_export_leaves_no_times_behind(post, tmp_path):
    arguments = ("export", steep_wave(tmp_path / "wave.h5", periods=0.5), "--format", "openfoam")
    assert post(*arguments).status == 0
    assert post(*arguments, "--end", 1).status == 2
    assert post(*arguments, "--end", 1, "--overwrite").status == 0
    kept = {path.name for path in Path("wave_export/constant/boundaryData/west").iterdir()}
    assert kept == {"points", "0", "0.2", "0.4", "0.6", "0.8", "1"}


def foam(*command):
    done = subprocess.run(command, cwd="foam", capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr


def surfaces(time):
    """The x of each column of cells, and the elevation that their water makes."""
    x, z = numbers("foam/0/C")[:, ::2].T
    alpha, volume = (numbers(path)[:, 0] for path in (f"foam/{time}/alpha.water", "foam/0/V"))
    places, column = np.unique(x.round(6), return_inverse=True)
    height = volume / (np.diff(places)[0] * np.ptp(numbers("foam/constant/polyMesh/points")[:, 1]))
    return places, np.bincount(column, alpha * height) + (z - height / 2).min()


@needs_program("interFoam", "UNDULA_OPENFOAM")
def test_interfoam_makes_the_wave_a_wavelength_inside(post):
    height, length = 0.2, 3.0
    case = {
        "domain": {"x": [0, 21]},
        "bathymetry": {"depth": 0.6},
        "waves": {"type": "stream_function", "height": height, "length": length},
        "boundaries": {"west": "generation", "east": "absorption"},
        "time": {"end": 32},
        "output": {"volume": {"region": {"x": [7, 11.5]}, "start": 24, "every": 0.04}},
    }
    undula.run(case, output="wave.h5").close()
    assert post("export", "wave.h5", "--format", "openfoam", "-o", "foam").status == 0
    foam("blockMesh")
    foam("postProcess", "-funcs", "(writeCellCentres writeCellVolumes)")
    foam("interFoam")
    # By the last two periods, the water that was there at the start has no say any more.
    names = [path.name for path in Path("foam").glob("[0-9]*") if float(path.name) > 5]
    eta = [np.interp(7 + length, *surfaces(name)) for name in names]
    assert np.ptp(eta) == pytest.approx(height, rel=0.05)
