import h5py
import numpy as np
import pytest

import undula
from synthetic import elevation, write_result


@pytest.fixture
def path(tmp_path):
    return write_result(tmp_path / "a.h5")


def test_public_names_are_these():
    names = "IncompleteResultWarning InputError NumericalError ResourceError ResultError "
    names += "Simulation SimulationWarning __version__ agitation converge crest_exceedance "
    names += "extremes flooding harmonics open overtopping reflection reflection_by_frequency "
    names += "resonance run runup spectrum wave_heights without_tide zero_crossing"
    assert sorted(undula.__all__) == names.split()


def test_time_is_float_seconds_and_values_are_read_late(path):
    with undula.open(path) as result:
        assert result.time.dtype == np.float64
        assert not result.eta.variable._in_memory
        assert result.eta.sel(time=10, x=12, y=3) == pytest.approx(elevation(10, 12, 3))


def test_gauges_are_selected_by_name_and_carry_the_files_attributes(path):
    with undula.open(str(path), group="/gauges") as gauges:
        far = gauges.eta.sel(gauge="far")
        assert far.x == 12.5
        np.testing.assert_allclose(far, elevation(gauges.time.values, 12.5, 0))
        assert gauges.attrs["title"] == "Test"


def test_closing_releases_the_file(path):
    gauges = undula.open(path, "gauges")
    gauges.close()
    with h5py.File(path, "r+") as file:
        assert file.mode == "r+"


def test_missing_file(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nothing\.h5"):
        undula.open(tmp_path / "nothing.h5")


def test_missing_group_lists_the_others(path):
    with pytest.raises(undula.ResultError, match="no group 'gauge'; it has diagnostics, gauges"):
        undula.open(path, group="gauge")


def test_files_of_other_kinds(tmp_path):
    (tmp_path / "case.yaml").write_text("title: a case")
    h5py.File(tmp_path / "other.h5", "w").close()
    for name in ("case.yaml", "other.h5", "."):
        with pytest.raises(undula.ResultError, match="not an Undula result"):
            undula.open(tmp_path / name)


def test_truncated_file(path):
    path.write_bytes(path.read_bytes()[:5000])
    with pytest.raises(undula.ResultError, match="damaged"):
        undula.open(path)


def test_newer_format(tmp_path):
    with pytest.raises(undula.ResultError, match=r"format version 3.*newer"):
        undula.open(write_result(tmp_path / "a.h5", format_version=3))


@pytest.mark.parametrize("group", [None, "gauges"])
def test_failed_run_warns_with_its_cause(tmp_path, group):
    path = write_result(tmp_path / "a.h5", status="failed", failure="NaN at x = 3")
    with pytest.warns(undula.IncompleteResultWarning, match="'failed'.*NaN at x = 3"):
        undula.open(path, group).close()
