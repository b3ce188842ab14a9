"""`undula.Simulation`, arrays in cases, and the worked example."""

import copy
import runpy
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import xarray as xr
import yaml
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from scipy.integrate import solve_ivp

import undula
from solver import ROOT, basin, needs_solver

pytestmark = needs_solver

GRAVITY = 9.81
X, Y = np.linspace(0, 8, 33), np.linspace(0, 4, 17)
# The depth of `basin`, which is exact in binary.
DEPTH = xr.DataArray(1 + X / 32 + Y[:, None] / 8, coords={"y": Y, "x": X})
PILE = [{"circle": {"center": [5, 2], "radius": 0.7}}]


def with_depth(depth, **changes):
    return basin(bathymetry={"depth": depth}, **changes)


def stepped(case, count=5):
    sim = undula.Simulation(case)
    sim.step(count)
    return sim


@pytest.mark.parametrize(
    "depth",
    [
        DEPTH.values,
        np.asfortranarray(DEPTH.values),
        DEPTH.values.astype(">f4"),
        DEPTH.values.tolist(),
        np.ma.masked_invalid(DEPTH.values),
        DEPTH.assign_attrs(units="metres", positive="down"),
        DEPTH.rename("elevation").assign_attrs(positive="down", _FillValue=-9999),
        DEPTH.T,
        DEPTH[::-1, ::-1].T,
        DEPTH.isel(x=np.random.default_rng(1).permutation(33)),
        DEPTH.T.drop_vars(["x", "y"]),
        DEPTH.expand_dims(time=[3.0]),
        DEPTH.rename(x="Easting", y="Northing").T,
        DEPTH.rename(x="i", y="j").assign_coords(i=("i", X, {"axis": "X"}), y=("j", Y)),
        (-DEPTH).assign_attrs(positive="up"),
        (-DEPTH).rename("elevation"),
    ],
)
def test_a_depth_in_any_form_gives_the_bits_of_its_expression(depth):
    sim = stepped(with_depth(depth))
    assert_array_equal(sim.depth, DEPTH)
    assert_array_equal(sim.eta, stepped(basin()).eta)


def test_an_array_along_one_axis_is_repeated_and_takes_the_water_level():
    case = basin(bathymetry={"depth": DEPTH.isel(x=0), "water_level": 0.5})
    assert_array_equal(undula.Simulation(case).depth, np.tile(1.5 + Y[:, None] / 8, 33))


@pytest.mark.parametrize(
    ("depth", "message"),
    [
        (DEPTH.values.T, r"shape \(33, 17\).*\(17, 33\). Transpose"),
        (DEPTH.values.ravel(), "shape"),
        (DEPTH.values[0], "shape"),
        ([[1, 2], [3]], "no array"),
        (DEPTH.values + 0j, "real numbers"),
        (DEPTH.to_pandas(), "DataFrame"),
        (DEPTH.to_dataset(name="h"), "one of its variables"),
        (DEPTH.rename(x="lon", y="lat"), "Give domain.crs"),
        (DEPTH.rename(x="i", y="j"), "only x and y"),
        (DEPTH.expand_dims(time=2), "only x and y"),
        (DEPTH[:, 1:], "does not cover .* x runs from 0.25 to 8, and the nodes need 0 to 8"),
        (DEPTH[:1], "does not cover"),
        (DEPTH[:0], "is empty"),
        (DEPTH[:, 1:].drop_vars("x"), "32 values along x and no coordinate"),
        (DEPTH.assign_coords(x=X + 0.125), "does not cover"),
        (DEPTH.assign_coords(y=np.where(Y == 1, np.nan, Y)), "missing values"),
        (DEPTH.assign_coords(y=np.where(Y == 1, 2, Y)), "y = 2 twice"),
        (DEPTH.assign_coords(x=("x", X, {"units": "miles"})), "units 'miles'"),
        (DEPTH.stack(point=["y", "x"]).reset_index("point"), "no lattice"),
        (DEPTH.assign_attrs(units="dbar"), "units 'dbar'"),
        (DEPTH.assign_attrs(positive="up"), "may have been negated"),
        (DEPTH.rename("elevation"), "named as an elevation"),
        (DEPTH.assign_attrs(scale_factor=0.01), "packed"),
        (DEPTH.where(DEPTH.x < 8, -9999).assign_attrs(_FillValue=-9999), "marks of gaps"),
        (DEPTH.where((DEPTH.x != 2) | (DEPTH.y != 1)), "NaN or masked at x = 2, y = 1"),
        (np.ma.masked_greater(DEPTH.values, 1.749), "NaN or masked at x = 8, y = 4"),
        (DEPTH.where(DEPTH.x < 8, 9.97e36), "fill value"),
        (-DEPTH, "no water"),
        ("array", "no case file holds"),
    ],
)
def test_a_depth_that_could_be_misread_is_refused(depth, message):
    with pytest.raises(undula.InputError, match=rf"bathymetry\.depth('s .)?: .*{message}"):
        undula.Simulation(with_depth(depth))


def test_an_array_of_depths_needs_a_grid():
    with pytest.raises(undula.InputError, match="needs the grid's sizes"):
        undula.Simulation(with_depth(DEPTH.values, grid={}))


def test_negative_depths_are_land():
    depth = DEPTH.clip(max=(7.1 - DEPTH.x) / 2)
    sim = stepped(with_depth(depth, coast={"min_depth": 0.2}))
    assert np.isnan(sim.eta[:, X > 7]).all()
    assert np.isfinite(sim.eta[:, X < 6.6]).all()


@pytest.mark.parametrize("form", [np.asarray, lambda field: field])
def test_negative_depths_give_a_moving_shore(form):
    depth = DEPTH.clip(max=(7.1 - DEPTH.x) / 4)
    sim = stepped(with_depth(form(depth), initial="still", time={"end": 1}))
    assert_array_equal(sim.depth, depth)
    assert_array_equal(sim.eta, np.where(depth > 0, 0, np.nan))


@pytest.mark.parametrize("steps", [0, 3])
def test_a_lake_that_is_set_to_a_higher_level_stays_at_rest(steps):
    depth = DEPTH.clip(max=(7.1 - DEPTH.x) / 4)
    sim = stepped(with_depth(depth, initial="still", time={"end": 1}), steps)
    sim.set_surface(0.12, 0)
    sim.step(3)
    assert_allclose(sim.eta, np.where(depth > -0.12, 0.12, np.nan), atol=1e-9)


def test_a_state_with_dry_land_starts_another_run(tmp_path):
    case = with_depth(DEPTH.clip(max=(7.1 - DEPTH.x) / 4), initial="still", time={"end": 0.1})
    last = undula.run(case, tmp_path / "a.h5").isel(time=-1)
    assert_array_equal(last.eta.isnull(), last.depth < 0)
    sim = stepped(case | {"initial": {"eta": last.eta, "phi": last.phi}})
    assert_array_equal(sim.eta, last.eta)


def test_a_results_last_state_starts_another_run(tmp_path):
    case = basin(structures=PILE, solver={"tolerance": 1e-9})
    last = undula.run(case, tmp_path / "a.h5").isel(time=-1)
    assert last.eta.isnull().any()
    sim = stepped(case | {"initial": {"eta": last.eta.T, "phi": last.phi}}, 10)
    assert_allclose(sim.eta, stepped(case, 20).eta, atol=1e-9, rtol=0)
    with pytest.raises(undula.InputError, match=r"initial\.eta: is NaN .* in the water"):
        undula.Simulation(basin(initial={"eta": last.eta}))


def test_only_the_same_array_resumes_a_run(tmp_path):
    path = tmp_path / "a.h5"
    stored = yaml.safe_load(undula.run(with_depth(DEPTH), path).attrs["case"])
    assert stored["bathymetry"]["depth"].startswith("array with sha256 ")
    other = DEPTH.copy()
    other[3, 4] += 1e-9
    with pytest.raises(undula.InputError, match=r"bathymetry\.depth"):
        undula.run(with_depth(other), path, overrides={"time.end": 1}, resume=True)
    with pytest.raises(undula.InputError, match="no case file holds"):
        undula.Simulation(stored)
    again = {"bathymetry.depth": DEPTH.T, "time.end": 1}
    result = undula.run(stored, path, overrides=again, resume=True)
    assert_array_equal(result.eta[-1], stepped(basin(), 20).eta)


def test_an_override_replaces_an_array():
    sim = undula.Simulation(with_depth(DEPTH), overrides=["bathymetry.depth=2"])
    assert (sim.depth == 2).all()


def test_writing_into_a_field_is_an_error():
    sim = stepped(basin())
    with pytest.raises(ValueError, match="read-only"):
        sim.eta[0, 0] = 1
    with pytest.raises(ValueError, match="read-only"):
        sim.phi += 1
    with pytest.raises(AttributeError):
        sim.depth = 2
    with pytest.raises(AttributeError):
        sim.elevation = 0
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(sim)


def test_a_surface_that_is_set_sloshes_as_in_theory():
    kx, ky, amplitude = np.pi / 4, np.pi / 4, 1e-4
    k = np.hypot(kx, ky)
    omega = np.sqrt(GRAVITY * k * np.tanh(k))
    mode = amplitude * np.cos(kx * DEPTH.x) * np.cos(ky * DEPTH.y)
    sim = stepped(with_depth(1))
    start = sim.time
    sim.eta = mode
    sim.phi = 0
    sim.step(7)
    phase = omega * (sim.time - start)
    assert_allclose(sim.eta, mode.T * np.cos(phase), atol=1e-3 * amplitude)

    x = xr.DataArray([0.3, 2.9, 7.1], dims="pile", coords={"pile": list("abc")})
    z = xr.DataArray([-1, -0.45, -0.01], dims="level")
    flow = sim.flow(x=x, y=1.3, z=z)
    assert flow.u.dims == ("pile", "level")
    assert flow.x.sel(pile="b")[0] == 2.9
    shape = amplitude * GRAVITY * np.cosh(k * (z + 1)) / np.cosh(k)
    along, across = np.cos(kx * x), np.cos(ky * 1.3)
    expected = {
        "u": kx * np.sin(kx * x) * across * shape * np.sin(phase) / omega,
        "v": ky * along * np.sin(ky * 1.3) * shape * np.sin(phase) / omega,
        "w": -k * along * across * shape * np.tanh(k * (z + 1)) * np.sin(phase) / omega,
        "dudt": kx * np.sin(kx * x) * across * shape * np.cos(phase),
        "pressure": 1025 * along * across * shape * np.cos(phase),
    }
    flow["pressure"] += 1025 * GRAVITY * z
    for name, values in expected.items():
        assert_allclose(flow[name], values, atol=5e-3 * float(abs(values).max()), err_msg=name)


def test_a_surface_that_is_refused_changes_nothing():
    sim = stepped(basin(structures=PILE))
    eta, phi = sim.eta, sim.phi
    for wrong in (eta.T, eta - 2, np.roll(eta, 8), np.ma.masked_all(eta.shape), None, []):
        with pytest.raises(undula.InputError, match="eta"):
            sim.set_surface(wrong, 2 * phi)
    assert_array_equal([sim.eta, sim.phi], [eta, phi])
    sim.set_surface(2 * eta, 2 * phi)
    assert_array_equal([sim.eta, sim.phi], [2 * eta, 2 * phi])


def test_points_keep_their_shape_and_are_checked():
    sim = undula.Simulation(basin(initial="still"))
    z = np.array([[-0.5, 0.1], [-1, -3]])
    head = sim.flow(x=[1, 2], y=1, z=z).pressure / (1025 * GRAVITY)
    assert_allclose(head, [[0.5, np.nan], [1, np.nan]], rtol=1e-7)
    assert sim.flow(x=[], y=[], z=[]).sizes == {"point": 0}
    for points, message in [
        ({"x": 1, "z": -0.5}, "has no y"),
        ({"x": [1, 9], "y": 1, "z": -0.5}, "point 1.*outside the domain"),
        ({"x": 1, "y": 1, "z": np.nan}, "not finite"),
        ({"x": [1, 2], "y": [1, 2, 3], "z": 0}, "do not fit"),
        ({"x": DEPTH.x, "y": 1, "z": -X / 8}, "do not fit"),
    ]:
        with pytest.raises(undula.InputError, match=message):
            sim.flow(**points)


def test_a_flume_takes_rows_and_needs_no_y():
    sim = undula.Simulation(
        with_depth(1 + X / 32, domain={"x": [0, 8]}, grid={"nx": 33}, initial="still")
    )
    sim.eta = np.full(33, 0.1)
    assert sim.eta.shape == (1, 33)
    assert_allclose(sim.flow(x=3, z=-0.5).pressure, 1025 * GRAVITY * 0.6, rtol=1e-6)


@pytest.mark.filterwarnings("ignore::undula.SimulationWarning")
def test_a_simulation_that_broke_down_can_be_given_a_new_surface():
    # It fails within a period, before any node can run dry and so become NaN.
    case = basin(breaking=False, initial={"eta": "0.6*cos(2*pi*x)"})
    sim = undula.Simulation(case)
    with pytest.raises(undula.NumericalError):
        sim.step(1000)
    assert np.isfinite(sim.eta).all()
    fresh = undula.Simulation(basin(breaking=False))
    sim.set_surface(fresh.eta, fresh.phi)
    sim.step(5)
    fresh.step(5)
    assert_allclose(sim.eta, fresh.eta, atol=1e-6)


def test_threads_that_share_a_simulation_take_turns():
    sim = undula.Simulation(basin())

    def work(_):
        for _ in range(10):
            sim.step(2)
            assert np.isfinite(sim.eta).all()
            assert sim.flow(x=1, y=1, z=-0.5).pressure > 0

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert_array_equal(sim.eta, stepped(basin(), 80).eta)


def long_wave_scattering(period, depth_at):
    """Integrates (g h eta')' + omega² eta = 0 back from a wave that leaves the bar."""
    omega, depth = 2 * np.pi / period, depth_at(8)
    k = omega / np.sqrt(GRAVITY * depth)

    def slopes(x, state):
        return [state[1] / depth_at(x), -(omega**2) / GRAVITY * state[0]]

    eta, flux = solve_ivp(slopes, (8, -8), [1, 1j * k * depth], rtol=1e-8, atol=1e-10).y[:, -1]
    incident, reflected = (abs(eta + sign * flux / (1j * k * depth)) / 2 for sign in (1, -1))
    return 1 / incident, reflected / incident


@pytest.mark.filterwarnings("error::undula.SimulationWarning")
def test_the_worked_example_conserves_energy_and_meets_long_wave_theory(tmp_path):
    example = runpy.run_path(str(ROOT / "examples/bar_transmission.py"))
    found = example["sweep"]([3, 12])
    assert_allclose(found.transmission**2 + found.reflection**2, 1, atol=0.01)
    # The theory leaves out terms of the order of (kh)², which is 0.03 at this period.
    long = found.sel(period=12)
    expected = long_wave_scattering(12, example["bar_depth"])
    assert expected[1] > 0.4
    assert_allclose([long.transmission, long.reflection], expected, rtol=0.03)
    example["plot"](found, tmp_path / "bar.png")
    assert Image.open(tmp_path / "bar.png").convert("L").getextrema() == (0, 255)
