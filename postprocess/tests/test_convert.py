"""`undula-post convert`, and wavespectra's datasets in a case.

Every file holds one sea, written here by its format's own conventions.
"""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
import wavespectra
import xarray as xr
import yaml
from numpy.testing import assert_allclose, assert_array_equal
from scipy.integrate import trapezoid

import undula
from solver import PROGRAM, needs_solver

pytestmark = pytest.mark.filterwarnings("ignore::undula.SimulationWarning")

HM0, FROM = 1.5, 250
DATE = np.datetime64("2024-09-09T01:15", "ns")
FREQUENCIES = np.arange(5, 26) / 100
DEGREES = np.arange(0, 360, 15.0)
SPREAD = np.degrees(np.sqrt(2 / 11))  # of cos^20(angle / 2)


def density(frequencies):
    """In m²/Hz."""
    shape = frequencies**-5 * np.exp(-1.25 * (0.11 / frequencies) ** 4)
    return shape * (HM0 / 4) ** 2 / trapezoid(shape, frequencies)


def per_radian(frequencies, coming_from):
    shares = np.cos(np.radians(coming_from - FROM) / 2) ** 20 + 1e-12
    return np.outer(density(frequencies), shares / shares.sum() / np.radians(15))


def rows(table, separator=" "):
    return "".join(separator.join(f"{value:.6E}" for value in row) + "\n" for row in table)


def dataset():
    efth = np.radians(per_radian(FREQUENCIES, DEGREES))
    return xr.Dataset({"efth": (("freq", "dir"), efth)}, {"freq": FREQUENCIES, "dir": DEGREES})


def era5(path, directions=slice(None)):
    """Logarithms, by the numbers of bands that go towards 7.5° and on, at one site of four."""
    values = np.full((1, 24, 30, 2, 2), np.nan)
    towards = DEGREES + 7.5
    values[0, :, :, 1, 0] = np.log10(
        per_radian(0.03453 * 1.1 ** np.arange(30), towards + 180).T + 1e-30
    )
    coords = {"valid_time": [DATE], "directionNumber": np.arange(1, 25)}
    coords |= {"frequencyNumber": np.arange(1, 31), "latitude": [51, 50.5], "longitude": [1, 1.5]}
    file = xr.Dataset({"d2fd": (list(coords), values)}, coords)
    file.isel(directionNumber=directions).to_netcdf(path)


def wwm(path):
    """Action by angular frequency, towards radians anticlockwise from east."""
    omega = 2 * np.pi * FREQUENCIES
    action = per_radian(FREQUENCIES, 270 - DEGREES) / (2 * np.pi * omega[:, None])
    variables = {"AC": (("ocean_time", "nbstation", "nfreq", "ndir"), action[None, None])}
    variables |= {"SPSIG": ("nfreq", omega), "SPDIR": ("ndir", np.radians(DEGREES))}
    variables |= dict.fromkeys(("lon", "lat"), ("nbstation", [1.0]))
    variables["DEP"] = (("ocean_time", "nbstation"), [[20.0]])
    xr.Dataset(variables, {"ocean_time": [DATE]}).to_netcdf(path)


def ww3_netcdf(path, sense="to"):
    attrs = {"standard_name": f"sea_surface_wave_{sense}_direction", "globwave_name": "direction"}
    coords = {"time": [DATE], "station": [1], "frequency": FREQUENCIES}
    coords["direction"] = ("direction", DEGREES, attrs | {"units": "degree"})
    efth = per_radian(FREQUENCIES, DEGREES + 180)[None, None]
    xr.Dataset({"efth": (list(coords), efth, {"units": "m2 s rad-1"})}, coords).to_netcdf(path)


def ww3_text(path):
    head = "'WAVEWATCH III SPECTRA'     21    24     1 'a test'\n"
    point = "20240909 011500\n'P1        '  50.00   1.00  20.0  5.00 270.0  0.00 270.0\n"
    axes = rows([FREQUENCIES, np.radians(DEGREES)])
    path.write_text(head + axes + point + rows(per_radian(FREQUENCIES, DEGREES + 180).T))


def triaxys(path):
    head = (
        "TRIAXYS BUOY DATA REPORT\nTYPE = DIRECTIONAL SPECTRUM\nDATE = 2024-09-09 01:15(UTC)\n"
        "NUMBER OF FREQUENCIES = 21\nINITIAL FREQUENCY (Hz) = 0.05\n"
        "FREQUENCY SPACING (Hz) = 0.01\nDIRECTION SPACING (DEG) = 15\nROWS = 0.05 TO 0.25 Hz\n"
    )
    efth = dataset().efth.values
    path.write_text(head + rows(np.c_[efth, efth[:, 0]]))


def datawell(path):
    peak = density(FREQUENCIES).max()
    head = f"10\n150.0\n7.0\n{peak:.6E}\n25.05\n19.65\n7\n-0.1\n0.3\n0.2\n213.8\n68.2\n"
    table = [
        (f, s / peak, FROM, SPREAD, 0, 2)
        for f, s in zip(FREQUENCIES, density(FREQUENCIES), strict=True)
    ]
    path.write_text(head + rows(table, ","))


def spotter(path):
    bands = {"frequency": FREQUENCIES, "varianceDensity": density(FREQUENCIES)}
    bands |= {"direction": FROM, "directionalSpread": SPREAD, "a1": 0, "b1": 0, "a2": 0, "b2": 0}
    bands = {key: (values + 0 * FREQUENCIES).tolist() for key, values in bands.items()}
    waves = [{"timestamp": "2024-09-09T01:15:00.000Z", "latitude": 50, "longitude": 1}]
    path.write_text(json.dumps({"data": {"waves": waves, "frequencyData": [bands]}}))


def swan(path, spectra=None):
    (spectra or dataset()).expand_dims(time=[DATE], site=[1]).assign(
        lon=("site", [1.0]), lat=("site", [50.0])
    ).spec.to_swan(str(path))


def ndbc(path, values):
    head = "#YY  MM DD hh mm " + " ".join(f"{f:.4f}" for f in FREQUENCIES)
    path.write_text(f"{head}\n2024 09 09 01 15 {rows([values + 0 * FREQUENCIES])}")
    return path


def basin(file, **keys):
    return {
        "domain": {"x": [0, 800], "y": [0, 100]},
        "grid": {"nx": 81, "ny": 11, "nz": 6},
        "bathymetry": {"depth": 20},
        "waves": {"type": "spectrum", "file": file, "frequencies": [0.03, 0.56], **keys},
        "boundaries": {"west": {"type": "generation", "width": 200}},
        "time": {"end": 0.4, "step": 0.2},
        "output": {"precision": "double"},
    }


def sea_in(path, site=1):
    """Hm0, and the mean direction that the waves come from."""
    efth = xr.load_dataset(path).efth.isel(site=site - 1, time=0, missing_dims="ignore")
    assert efth.units == "m2 s degree-1"
    energy = efth.integrate("freq") * 360 / efth.sizes["dir"]
    mean = np.angle((energy * np.exp(1j * np.radians(efth.dir))).sum(), deg=True)
    return 4 * np.sqrt(float(energy.sum())), mean % 360


def check_run(case, path):
    """The direction in the stored case is that towards which the waves go, from +x."""
    result = undula.run(case, path)
    (train,) = yaml.safe_load(result.attrs["case"])["waves"]
    assert_allclose(train["direction"], 270 - FROM, atol=0.1)
    return result, train


@pytest.mark.parametrize(
    "write", [era5, wwm, ww3_netcdf, ww3_text, triaxys, datawell, spotter, swan]
)
def test_each_format_gives_its_sea(post, write):
    write(source := Path("buoy [1].dat"))
    outcome = post("convert", source, "-o", "sea.nc")
    assert (outcome.status, outcome.out) == (0, "sea.nc\n"), outcome.err
    assert ("--declination" in outcome.err) == (write in (triaxys, datawell))
    site = 3 if write is era5 else 1
    assert ("site 3: 1, 50.5" in outcome.err) == (write is era5)
    assert_allclose(sea_in("sea.nc", site), [HM0, FROM], rtol=2e-4)
    if PROGRAM.exists():
        record = 1 if write is datawell else "2024-09-09 01:15"
        Path("a.yaml").write_text(json.dumps(basin("sea.nc", site=site, record=record)))
        summary = subprocess.check_output([PROGRAM, "check", "a.yaml"], text=True)
        assert "Hm0 = 1.5 m" in summary
        assert "from 250.0 degrees" in summary


def test_a_declination_turns_the_directions(post):
    datawell(source := Path("buoy}2024-09-09T01h15Z.spt"))
    assert "warning" not in post("convert", source, "--declination", -12).err
    assert_allclose(sea_in(source.with_suffix(".nc")), [HM0, FROM - 12], rtol=2e-4)


def test_ndbcs_directions_do_not_pass_as_densities(post):
    values = {"w": density(FREQUENCIES), "d": FROM, "i": FROM, "j": 50, "k": 10}
    files = [ndbc(Path(f"41010{letter}.txt"), one) for letter, one in values.items()]
    assert post("convert", *files, "-o", "sea.nc").status == 0
    assert_allclose(sea_in("sea.nc"), [HM0, FROM], rtol=2e-4)
    assert xr.load_dataset("sea.nc").efth.min() >= 0  # r1 and r2 are in per cent
    assert "no directions" in post("convert", files[0]).err
    for wrong in (files[1:2], files[3:4], sorted(files), [files[n] for n in (0, 3, 4, 1, 2)]):
        outcome = post("convert", *wrong, "-o", "wrong.nc")
        assert (outcome.status, "then alpha1" in outcome.err) == (2, True)


@pytest.mark.parametrize("values", [[0.45, 0.71, 0.0], [0.0, 0.71, 0.48], [255.2, 296.4, 0.0]])
def test_ndbcs_directions_may_have_fractions(post, values):
    Path("a.txt").write_text(
        f"#YY  MM DD hh mm .0200 .1000 .4850\n2024 09 09 01 15 {rows([values])}"
    )
    outcome = post("convert", "a.txt")
    assert (outcome.status, "like directions" in outcome.err) == (2, True), outcome.err


def test_swans_one_direction_is_a_degree_wide(post):
    one = xr.Dataset({"efth": (("freq", "dir"), density(FREQUENCIES)[:, None])})
    swan(Path("a.spec"), one.assign_coords(freq=FREQUENCIES, dir=[FROM]))
    assert post("convert", "a.spec").status == 0
    efth = xr.load_dataset("a.nc").efth
    assert (efth.units, efth.dir.item()) == ("m2 s degree-1", FROM)
    assert_allclose(4 * np.sqrt(efth.integrate("freq").item()), HM0, rtol=2e-4)


@pytest.mark.parametrize(
    ("write", "message"),
    [
        (lambda path: None, "is not a file"),
        (lambda path: path.write_text("f,S\n0.1,1\n"), "Name it with --format"),
        (lambda path: path.write_text("'WAVEWATCH III SPECTRA' 2 2 1\n"), "cannot be read as ww3"),
        (lambda path: xr.Dataset({"hs": 1}).to_netcdf(path), "has no variable `efth`"),
        (lambda path: era5(path, slice(0, 12)), "all 24 directions"),
        (lambda path: ww3_netcdf(path, "from"), "other units or directions"),
        (lambda path: (0 * dataset()).to_netcdf(path), "no spectrum with any energy"),
    ],
)
def test_what_is_not_known_is_refused(post, write, message):
    write(Path("a.dat"))
    outcome = post("convert", "a.dat")
    assert (outcome.status, message in outcome.err) == (2, True), outcome.err
    assert not Path("a.nc").exists()


def test_a_name_that_looks_like_an_address_is_a_local_file(post):
    Path("file:/spectra").mkdir(parents=True)
    wwm(Path("file:/spectra/a.nc").absolute())
    assert post("convert", "file://spectra/a.nc", "-o", "sea.nc").status == 0


def test_nothing_is_replaced_unless_asked(post):
    wwm(Path("a.nc"))
    Path("b.nc").write_text("kept")
    assert "--overwrite" in post("convert", "a.nc", "-o", "b.nc").err
    assert Path("b.nc").read_text() == "kept"
    assert "is an input" in post("convert", "a.nc", "--overwrite").err
    assert post("convert", "a.nc", "-o", "b.nc", "--overwrite").status == 0
    assert_allclose(sea_in("b.nc"), [HM0, FROM], rtol=2e-4)


@needs_solver
def test_a_dataset_runs_and_resumes_as_its_file_does(tmp_path):
    dataset().efth.assign_attrs(units="m2 s degree-1").to_netcdf(tmp_path / "own.nc")
    whole, _ = check_run(basin(tmp_path / "own.nc"), tmp_path / "whole.h5")
    sim = undula.Simulation(basin(dataset().efth.T))
    sim.step(2)
    assert_array_equal(sim.eta, whole.eta[-1])

    path = tmp_path / "a.h5"
    stationary = dataset().expand_dims(time=[DATE])
    undula.run(basin(stationary), path, overrides={"time.end": 0.2}).close()
    with pytest.raises(undula.InputError, match="of another case"):
        undula.run(basin(2 * dataset()), path, resume=True)
    read_again = stationary.assign_coords(time=[DATE + 10**9]).assign_attrs(history="again")
    result = undula.run(basin(read_again), path, resume=True)
    assert_array_equal(result.eta[-1], whole.eta[-1])
    assert len(list(tmp_path.glob("a.spectrum-*.nc"))) == 1
    repeated = undula.run(yaml.safe_load(result.attrs["case"]), tmp_path / "b.h5")
    assert_array_equal(repeated.eta[-1], whole.eta[-1])


@needs_solver
@pytest.mark.parametrize("read", [wavespectra.read_ww3, xr.open_dataset])
def test_the_attributes_that_a_reader_leaves_do_not_turn_the_sea(tmp_path, read):
    ww3_netcdf(tmp_path / "ww3.nc")
    data = read(str(tmp_path / "ww3.nc"))
    _, train = check_run(basin(data, record="2024-09-09 01:15"), tmp_path / "a.h5")
    assert_allclose(sea_in(train["file"]), [HM0, FROM], rtol=2e-4)
    if read is xr.open_dataset:
        assert_allclose(data.efth[0, 0], per_radian(FREQUENCIES, DEGREES + 180))


@needs_solver
def test_spectra_with_no_directions(tmp_path):
    buoy = wavespectra.read_ndbc_ascii(ndbc(tmp_path / "w.txt", density(FREQUENCIES)))
    for n, data in enumerate([buoy, dataset().efth.spec.oned()]):
        undula.run(basin(data), tmp_path / f"{n}.h5").close()
        seas = undula.open(tmp_path / f"{n}.h5", "seas")
        assert_allclose(4 * np.sqrt((seas.amplitude**2).sum() / 2), HM0, rtol=0.01)


@needs_solver
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (dataset().rename(freq="period"), "has no variable `efth` along `freq`"),
        (dataset().efth.sum("freq"), "holds no spectrum"),
        (dataset().sel(dir=255), "one direction out of a spectrum"),
        (dataset().expand_dims(part=2), "dimension `part`"),
        (dataset().efth.assign_attrs(units="furlongs"), "furlongs"),
    ],
)
def test_a_dataset_that_could_be_misread_is_refused(tmp_path, data, message):
    with pytest.raises(undula.InputError, match=message):
        undula.run(basin(data), tmp_path / "a.h5")
    assert not list(tmp_path.iterdir())
