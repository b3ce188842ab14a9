"""`undula.run`, beside the command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import rasterio
import xarray as xr
import yaml
from numpy.testing import assert_allclose, assert_array_equal

import undula
from solver import PROGRAM, ROOT, basin, needs_solver
from undula._progress import ProgressBar

pytestmark = [needs_solver, pytest.mark.filterwarnings("ignore::undula.SimulationWarning")]
ENDLESS = {"time.end": 5000, "output.surface.every": 100}


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "basin.yaml").write_text(yaml.safe_dump(basin()))


def command(*arguments):
    return subprocess.run([PROGRAM, "run", *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("name", "structures"),
    [
        ("steep_wave", "null"),
        ("random_sea", "null"),
        ("standing_wave", "[{circle: {center: [5, 3], radius: 1}}]"),
    ],
)
def test_run_and_simulation_give_the_commands_bits(name, structures):
    case = ROOT / "cases" / f"{name}.yaml"
    changes = ["time.end=1", "output={precision: double}", f"structures={structures}"]
    assert command(case, "-o", "command.h5", *(f"--set={c}" for c in changes)).returncode == 0
    expected = undula.open("command.h5")
    assert np.nanmax(abs(expected.eta[-1])) > 0
    result = undula.run(case, overrides=changes)
    sim = undula.Simulation(yaml.safe_load(case.read_text()), overrides=changes)
    assert result.equals(expected)
    assert result.attrs["case"] == expected.attrs["case"]
    sim.step(round(float(expected.time[-1]) / sim.time_step))
    assert sim.time == expected.time[-1]
    for field in ("x", "y", "depth"):
        assert_array_equal(getattr(sim, field), expected[field])
    assert_array_equal(sim.eta, expected.eta[-1])
    assert_array_equal(sim.phi, expected.phi[-1])


@pytest.mark.parametrize(
    ("change", "error", "status"),
    [
        ("grid.nx=-3", undula.InputError, 2),
        ("grid.nxx=3", undula.InputError, 2),
        ("initial.phi=1e4*cos(pi*x)", undula.NumericalError, 3),
    ],
)
def test_errors_have_the_commands_messages(change, error, status):
    done = command("basin.yaml", "--set", change, "--quiet")
    with pytest.raises(error) as raised:
        undula.run("basin.yaml", overrides=[change], overwrite=True)
    assert done.returncode == status
    assert f"error: {str(raised.value).splitlines()[0]}\n" in done.stderr


def test_what_the_machine_lacks_is_a_resource_error():
    for start in (undula.run, undula.Simulation):
        with pytest.raises(undula.ResourceError, match=r"Lower grid\.nx"):
            start("basin.yaml", overrides={"grid.nx": 10**6, "grid.ny": 10**6})
    with pytest.raises(undula.ResourceError, match="missing"):
        undula.run("basin.yaml", "missing/a.h5")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"case": basin()}, "needs a name"),
        ({"case": "none.yaml"}, r"none\.yaml"),
        ({"case": "\udcff.yaml"}, r"\.yaml"),
        ({"case": basin(grid={"nx": 0, "ny": 9}), "output": "a.h5"}, r"^<case>: grid\.nx: "),
        ({"case": basin(title={1, 2}), "output": "a.h5"}, "title: cannot be a set"),
        ({"overrides": {"time.end": np.array(10**9, "m8[ns]")}}, "number of seconds"),
        ({"overrides": {"time.end": np.ma.masked}}, "is masked"),
        ({"output": "basin.yaml", "overwrite": True}, "the case file itself"),
        ({"device": "gpu"}, "auto, cpu or cuda"),
        ({"threads": 0}, "threads cannot be 0"),
        ({"threads": 10**6}, "threads cannot be"),
        ({"overwrite": True, "resume": True}, "Choose one"),
    ],
)
def test_wrong_arguments_are_refused_and_write_nothing(arguments, message, tmp_path):
    with pytest.raises(undula.InputError, match=message):
        undula.run(**{"case": "basin.yaml"} | arguments)
    assert [path.name for path in tmp_path.iterdir()] == ["basin.yaml"]


def test_a_dict_may_hold_numpys_numbers():
    points = np.array([[1.0, 2.0], [3.0, 0.5]], dtype=np.float32)
    case = basin(grid={"nx": np.int64(33), "ny": np.array(17)}, breaking=np.False_)
    undula.run(case, "a.h5", overrides={"output.gauges.points": points, "time.end": 1e-5})
    assert_array_equal(undula.open("a.h5", group="gauges").y, [2, 0.5])


def test_warnings_are_pythons_and_point_at_the_caller():
    coarse = {"initial.eta": "0.01*cos(3*pi*x)"}
    for start in (undula.run, undula.Simulation):
        with pytest.warns(undula.SimulationWarning) as heard:
            start("basin.yaml", overrides=coarse)
        assert "initial.eta" in str(heard[0].message)
        assert heard[0].filename == __file__


def test_a_result_that_is_open_can_be_extended_and_replaced():
    first = undula.run("basin.yaml")
    with pytest.raises(undula.InputError, match="exists"):
        undula.run("basin.yaml")
    assert undula.run("basin.yaml", resume=True).equals(first)
    extended = undula.run("basin.yaml", overrides={"time.end": 1}, resume=True).load()
    whole = undula.run("basin.yaml", overrides={"time.end": 1}, overwrite=True)
    assert whole.time[-1] == 1
    assert_array_equal(extended.eta[-1], whole.eta[-1])


def test_wheels_with_their_own_hdf5_and_gdal_share_the_process():
    case = {"grid": {"nx": 9, "ny": 9}, "time": {"end": 1}}
    bed = xr.DataArray(np.full((9, 9), 3.0), coords={"y": np.arange(9.0), "x": np.arange(9.0)})
    bed.rename("depth").to_netcdf("bed.nc", engine="netcdf4")
    assert_allclose(undula.run(case | {"bathymetry": {"file": "bed.nc"}}, "a.h5").depth, 3)

    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(5e-4, 0, 8.99, 0, -5e-4, 55.01)}
    with rasterio.open("bed.tif", "w", "GTiff", 40, 40, 1, dtype="float32", **place) as file:
        file.write(np.full((1, 40, 40), -10, "f4"))
    case["domain"] = {"crs": "EPSG:32632", "x": [499900, 500100], "y": [6094700, 6094900]}
    case["bathymetry"] = {"file": "bed.tif", "positive": "up"}
    assert_allclose(undula.run(case, "b.h5").depth, 10)


def interrupt_when(is_ready):
    """From a thread, which runs only if the solver has released the GIL."""

    def wait_and_interrupt():
        deadline = time.monotonic() + 60
        while not is_ready() and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.3)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=wait_and_interrupt, daemon=True).start()


@pytest.fixture
def _ctrl_c():
    """A shell's background jobs ignore it."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("_ctrl_c")
def test_ctrl_c_leaves_a_run_that_resumes_with_the_same_bits(tmp_path):
    interrupt_when((tmp_path / "basin.h5").exists)
    with pytest.warns(undula.SimulationWarning) as heard, pytest.raises(KeyboardInterrupt):
        undula.run("basin.yaml", overrides=ENDLESS)
    assert "basin.h5.checkpoint holds the state" in str(heard[-1].message)
    with pytest.warns(undula.IncompleteResultWarning, match="interrupted"):
        reached = float(undula.open("basin.h5").time[-1])
    later = ENDLESS | {"time.end": reached + 1}
    resumed = undula.run("basin.yaml", overrides=later, resume=True)
    assert resumed.equals(undula.run("basin.yaml", "whole.h5", overrides=later))


def test_a_hangup_leaves_a_checkpoint_and_then_ends_the_process(tmp_path):
    script = (
        "import signal, undula; signal.signal(signal.SIGHUP, signal.SIG_DFL);"
        f"undula.run('basin.yaml', overrides={ENDLESS})"
    )
    with subprocess.Popen([sys.executable, "-c", script], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not (tmp_path / "basin.h5").exists():
            time.sleep(0.01)
        process.send_signal(signal.SIGHUP)
    assert process.returncode == -signal.SIGHUP
    assert (tmp_path / "basin.h5.checkpoint").exists()
    with pytest.warns(undula.IncompleteResultWarning, match="interrupted"):
        undula.open("basin.h5")


@pytest.mark.usefixtures("_ctrl_c")
def test_ctrl_c_leaves_a_simulation_that_goes_on():
    sim, other = undula.Simulation(basin()), undula.Simulation(basin())
    interrupt_when(lambda: sim.steps_done > 0)
    with pytest.raises(KeyboardInterrupt):
        sim.step(10**9)
    sim.step(2)
    other.step(sim.steps_done)
    assert_array_equal(sim.eta, other.eta)


def test_runs_in_several_threads_agree():
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda n: undula.run(basin(), f"{n}.h5"), range(6)))
    assert all(result.equals(results[0]) for result in results[1:])


def crest_on_two_threads():
    sim = undula.Simulation(basin(grid={"nx": 81, "ny": 41}), device="cpu", threads=2)
    sim.step()
    return sim.eta.max()


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_run_after_its_parent_has():
    expected = crest_on_two_threads()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(crest_on_two_threads).get(timeout=60) == expected


def test_the_bar_shows_only_where_it_is_watched_or_wanted(capsys, monkeypatch):
    undula.run(basin(), "a.h5")
    assert capsys.readouterr() == ("", "")
    undula.run(basin(), "b.h5", progress=True)
    assert "0/10" in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    undula.run(basin(), "c.h5")
    assert "0/10" in capsys.readouterr().err
    undula.run(basin(), "d.h5", progress=False)
    assert capsys.readouterr() == ("", "")


def test_the_bar_shows_in_a_notebook(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", object())
    bar = ProgressBar(None)
    bar.report(3, 10)
    bar.close()
    assert "3/10" in capsys.readouterr().err


def test_results_open_without_the_solver():
    undula.run("basin.yaml")
    script = (
        "import sys; sys.modules['_undula'] = None; import undula;"
        "print(undula.open('basin.h5').attrs['status']); undula.run('basin.yaml')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=False
    )
    assert done.stdout == "complete\n"
    assert "ImportError: this copy of the package has no solver" in done.stderr
