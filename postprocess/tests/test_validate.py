"""`undula-post validate` with the real program."""

import math
import os
import subprocess
from pathlib import Path

import pandas as pd
import pytest
import yaml
from PIL import Image

import undula
from solver import ROOT, needs_solver
from test_end_to_end import PROGRAM, pytestmark  # noqa: F401
from undula._post.measurements import Layout
from undula._post.program import find_program
from undula._post.validation.catalogue import EXPERIMENTS
from undula._post.validation.readings import series, stored_case
from undula._post.validation.runs import Runner, load_case, refined

OPTIONS = ("--program", PROGRAM, "--device", "cpu", "--threads", "1")
PISTON = "t_s,position_m,velocity_m_per_s\n" + "".join(
    f"{n / 10},0,{0.001 * (n % 20 - 10)}\n" for n in range(1201)
)
TOE = "t_s,eta_h470mm_m\n" + "".join(
    f"{n / 20},{0.01 * math.sin(math.pi * n / 10) * math.sin(math.pi * n / 400) ** 2}\n"
    for n in range(401)
)
RUN_UPS = "H_over_d,R_over_d,d_cm\n0.005,0.02,33\n0.63,0.85,8\n"
DIKES = """depth_toe_m,slope_cot,freeboard_m,hm0_toe_m,tp_s,q_m2_per_s
0.72,4,0.15,0.1,1.4,2e-4
0.72,2.5,0.2,0.12,2.8,3e-4
"""
BREAKWATERS = """breakwater,depth_m,freeboard_m,hm0_m,tp_s,kt
1,0.7,0.05,0.15,1.5,0.3
4,0.6,0.1,0.12,2,0.2
"""
LABORATORY = Path(os.environ.get("UNDULA_DATA", ROOT / "../shared/data")) / "laboratory"


def checked(case, result):
    """The result with no steps that the program writes for a case that it has no warning about."""
    source = result.with_suffix(".yaml")
    source.write_text(yaml.safe_dump(case))
    command = [PROGRAM, "check", source, "-o", result]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    assert "warning" not in (done.stdout + done.stderr).lower()
    return result


@needs_solver
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_case_passes_the_check_on_both_grids(tmp_path, name):
    tests = BREAKWATERS if name == "seelig" else DIKES
    tables = {"piston": PISTON, "gauges": TOE, "runup": RUN_UPS, "tests": tests}
    for stem, text in tables.items():
        (tmp_path / f"{stem}.csv").write_text(text)
    for n, case in enumerate(
        EXPERIMENTS[name].cases(load_case(name, tmp_path), tmp_path, Layout())
    ):
        coarse = checked(case, tmp_path / f"coarse{n}.h5")
        checked(refined(case, coarse), tmp_path / f"fine{n}.h5")


@needs_solver
@pytest.mark.skipif(not LABORATORY.is_dir(), reason=f"no data in {LABORATORY}")
def test_waves_that_plunge_on_a_dike_overtop_it_as_measured(tmp_path):
    """The damping of jets up walls must spare them. The factor of 2.5 is the validation's goal."""
    folder = LABORATORY / EXPERIMENTS["clash"].folder
    measured = sorted(q for q in pd.read_csv(folder / "tests.csv")["q_m2_per_s"] if q > 1e-4)[2]
    case = EXPERIMENTS["clash"].cases(load_case("clash", folder), folder, Layout())[2]
    undula.run(case, output=tmp_path / "dike.h5").close()
    time, volume = series(tmp_path / "dike.h5", "discharge", "volume")
    assert 1 / 2.5 < (volume[-1] - volume[0]) / (time[-1] - time[0]) / measured < 2.5


def test_the_fine_grid_divides_the_spacings_that_the_program_chose(tmp_path):
    case = {
        "domain": {"x": [0, 40], "y": [0, 6]},
        "bathymetry": {"depth": 1},
        "waves": {"type": "stream_function", "height": 0.05, "period": 2},
        "boundaries": {"west": "generation", "east": "absorption", "south": "periodic"},
        "time": {"end": 10},
    }
    coarse = checked(case, tmp_path / "coarse.h5")
    old, new = map(stored_case, (coarse, checked(refined(case, coarse), tmp_path / "fine.h5")))
    for count, end in (("nx", 1), ("ny", 0), ("nz", 1)):
        assert new["grid"][count] - end == pytest.approx(1.5 * (old["grid"][count] - end), abs=0.5)
    assert new["time"] == pytest.approx({"end": 10, "step": old["time"]["step"] / 1.5})


def test_the_fine_grid_divides_a_graded_one_too(tmp_path):
    case = {
        "domain": {"x": [0, 40]},
        "grid": {"dx": 0.6, "refine": [{"x": [10, 12], "dx": 0.15}]},
        "bathymetry": {"depth": 1},
        "time": {"end": 1},
    }
    fine = refined(case, checked(case, tmp_path / "coarse.h5"))["grid"]
    assert [fine["dx"], fine["refine"][0]["dx"]] == pytest.approx([0.4, 0.1])


@needs_solver
def test_a_family_has_a_run_for_each_row_of_its_table(post):
    folder = Path("synolakis_1987_runup")
    folder.mkdir()
    # No wave of this height runs up as far as ten depths.
    (folder / "runup.csv").write_text("H_over_d,R_over_d,d_cm\n0.04,10,30\n")
    (folder / "profiles.csv").write_text("H_over_d,x_over_d,eta_over_d\n0.3,1,0\n0.3,5,0\n")
    done = post("validate", ".", "--only", "synolakis", *OPTIONS)
    assert done.status == 0, done.err
    assert done.err.count(": running") == 6
    assert "synolakis: missed 1 of 2" in done.err
    runs = pd.read_csv("docs/validation/figures.csv", index_col="figure").loc["runs"]
    assert runs["fine"].startswith("3 runs, the first with")


def test_an_experiment_is_run_drawn_and_then_reused(post):
    command = ("validate", ".", "--only", "solitary-collision", "--only", "berkhoff", *OPTIONS)
    first = post(*command)
    assert first.status == 0, first.err
    assert first.err.count(": running") == 2
    assert "solitary-collision: met" in first.err
    picture, figures, page = map(Path, first.out.splitlines())
    with Image.open(picture) as image:
        assert image.width == 1000
    text = page.read_text(encoding="utf-8")
    for linked in (picture, figures):
        assert f"({linked.relative_to('docs')})" in text
    assert "**Skipped:** the data folder lacks berkhoff_1982_shoal/sections.csv" in text
    assert "**Skipped:** not chosen" in text

    second = post(*command)
    assert (second.err.count(": running"), second.err.count(": reusing")) == (0, 2)
    assert page.read_text(encoding="utf-8") == text


def test_a_changed_case_or_a_damaged_result_is_run_again(tmp_path):
    runner = Runner(str(PROGRAM), ["--device", "cpu", "--threads", "1"], tmp_path)
    case = load_case("dingemans", tmp_path) | {"time": {"end": 0.1}}
    first = runner.result("bar", case)
    assert runner.result("bar", case | {"time": {"end": 0.2}}) != first
    first.write_text("damaged")
    assert runner.result("bar", case).read_bytes().startswith(b"\x89HDF")


def test_another_program_or_device_does_not_reuse_a_result(tmp_path):
    program = tmp_path / "wrapper"
    program.write_text(f'#!/bin/sh\nexec "{PROGRAM}" "$@"\n')
    program.chmod(0o755)
    case = load_case("dingemans", tmp_path) | {"time": {"end": 0.1}}
    runner = Runner(str(program), ["--device", "cpu"], tmp_path)
    first = runner.result("bar", case)
    assert Runner(str(program), ["--device", "auto"], tmp_path).result("bar", case) != first
    program.write_text(program.read_text() + "# rebuilt\n")
    assert runner.result("bar", case) != first


def test_the_program_is_sought_in_order(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ("a/named", "b/variable", "d/packaged", "c/undula", "build/release/undula")
    programs = [Path(name) for name in names]
    monkeypatch.setattr("undula._post.program._packaged", lambda: ["d/packaged"])
    for program in programs:
        program.parent.mkdir(parents=True)
        program.touch(0o755)
    monkeypatch.setenv("UNDULA", "b/variable")
    monkeypatch.setenv("PATH", "c")
    found = [find_program("a/named"), find_program(None)]
    monkeypatch.delenv("UNDULA")
    found.append(find_program(None))
    programs[2].unlink()
    found.append(find_program(None))
    monkeypatch.setenv("PATH", "a")
    assert [*found, find_program(None)] == list(map(str, programs))


def test_failures_write_no_page(post):
    Path("failing").write_text("#!/bin/sh\nexit 3\n")
    Path("failing").chmod(0o755)
    assert post("validate", ".", "--program", "./failing").status == 3
    assert post("validate", ".", "--program", "./absent").status == 2
    assert post("validate", "absent", *OPTIONS).status == 2
    assert not Path("docs").exists()
