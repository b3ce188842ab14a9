"""DataArrays that are not on the grid's nodes. Each is checked against the formula that made it."""

import numpy as np
import pyproj
import pytest
import xarray as xr
import yaml
from numpy.testing import assert_allclose, assert_array_equal

import undula
from solver import basin, needs_solver

pytestmark = [needs_solver, pytest.mark.filterwarnings("ignore::undula.SimulationWarning")]

EAST, NORTH = 400_000, 6_200_000
UTM = "EPSG:32633"


def axis(name, first, last, count, **attrs):
    places = np.linspace(first, last, count)
    return xr.DataArray(places, coords={name: (name, places, attrs)}).drop_attrs(deep=False)


def slope(east, north):
    return 10 + (east - EAST) / 100 + (north - NORTH) / 40


def site(depth, rotation=30, **domain):
    place = {"origin": [EAST, NORTH], "rotation": rotation, "x": [0, 200], "y": [0, 100]}
    return basin(domain=place | domain, bathymetry={"depth": depth}, initial="still")


def on_map(sim, rotation=30):
    nodes = EAST + 1j * NORTH + np.exp(1j * np.radians(rotation)) * (sim.x + 1j * sim.y[:, None])
    return nodes.real, nodes.imag


def survey(x="x", y="y"):
    return slope(axis(x, EAST - 300, EAST + 300, 41), axis(y, NORTH + 300, NORTH - 300, 28))


def survey_in(crs, names=("x", "y"), reach=500):
    """The bed of `slope` on a lattice in another system."""
    change = pyproj.Transformer.from_crs(UTM, crs, always_xy=True)
    x, y = change.transform([EAST - reach, EAST + reach], [NORTH - reach, NORTH + reach])
    x, y = xr.broadcast(axis(names[0], *x, 31), axis(names[1], *y, 37))
    return x.copy(data=slope(*change.transform(x.values, y.values, direction="INVERSE")))


def with_crs(field, crs, name="spatial_ref"):
    return field.assign_coords({name: ((), 0, pyproj.CRS(crs).to_cf())})


def curved(names, crs=UTM):
    i, j = np.meshgrid(np.linspace(-400, 400, 33), np.linspace(-400, 400, 29))
    east, north = EAST + j + i / 3 + i * j / 2000, NORTH + i - j**2 / 2000
    places = pyproj.Transformer.from_crs(UTM, crs, always_xy=True).transform(east, north)
    coords = {name: (("eta", "xi"), part) for name, part in zip(names, places, strict=True)}
    return xr.DataArray(slope(east, north), coords, ("eta", "xi"))


@pytest.mark.parametrize("rotation", [0, 30])
@pytest.mark.parametrize(
    "field",
    [
        survey(),
        survey("easting", "northing").T,
        (survey() / -0.3048).assign_attrs(units="Feet", positive="up"),
        survey().assign_coords(x=("x", survey().x.values / 1000, {"units": "km"})),
        survey_in("EPSG:4326", ("lon", "lat")),
        survey_in("EPSG:4326", ("longitude", "latitude")).pipe(
            lambda field: field.assign_coords(longitude=field.longitude - 360)
        ),
        with_crs(survey_in("EPSG:4326"), "EPSG:4326"),
        with_crs(survey_in("EPSG:32632"), "EPSG:32632"),
        with_crs(survey_in(FEET := "+proj=utm +zone=33 +datum=WGS84 +units=us-ft"), FEET),
        curved(("easting", "northing")),
        curved(("lon_rho", "lat_rho"), "EPSG:4326").T,
    ],
)
def test_a_bed_is_put_where_its_coordinates_say(field, rotation):
    sim = undula.Simulation(site(field, rotation, crs=UTM))
    assert_allclose(sim.depth, slope(*on_map(sim, rotation)), atol=1e-4, rtol=0)


@pytest.mark.parametrize(
    ("names", "ends"), [(("x", "y"), (200, 100)), (("grid_x", "grid_y"), (250, 170))]
)
def test_a_field_may_run_along_a_turned_grid(names, ends):
    field = 5 + axis(names[0], 0, ends[0], 7) / 100 + axis(names[1], 0, ends[1], 50) / 20
    sim = undula.Simulation(site(field))
    assert_allclose(sim.depth, 5 + sim.x / 100 + sim.y[:, None] / 20, rtol=1e-14)


def test_a_field_that_misses_a_moved_domain_is_not_taken_along_its_grid():
    field = 5 + axis("x", 0, 300, 7) / 100 + axis("y", 0, 300, 5) / 20
    with pytest.raises(undula.InputError, match=r"does not cover .* need 150 to 350"):
        undula.Simulation(site(field, 0, origin=[150, 0]))


@pytest.mark.parametrize("rotation", [0, 30])
def test_a_results_fields_go_onto_another_grid(tmp_path, rotation):
    case = site(survey(), rotation, crs=UTM) | {"initial": {"eta": survey() / 1000}}
    first = undula.run(case, tmp_path / "a.h5").isel(time=0)
    again = case | {"bathymetry": {"depth": first.depth}, "initial": {"eta": 1 * first.eta}}
    assert_array_equal(undula.Simulation(again).depth, first.depth)
    inner = {"domain.x": [40, 120], "domain.y": [20, 60], "domain.rotation": rotation + 5}
    sim = undula.Simulation(again, overrides=inner)
    expected = slope(*on_map(sim, rotation + 5))
    assert_allclose([sim.depth, 1000 * sim.eta], [expected, expected], rtol=1e-9)


def test_a_coordinate_system_is_never_assumed(tmp_path):
    field = with_crs(survey_in("EPSG:32632"), "EPSG:32632", "crs").assign_attrs(grid_mapping="crs")
    field.to_dataset(name="depth").reset_coords().to_netcdf(tmp_path / "bed.nc")
    with xr.open_dataset(tmp_path / "bed.nc") as file:
        sim = undula.Simulation(site(file.depth, crs=UTM))
    assert_allclose(sim.depth, slope(*on_map(sim)), atol=1e-4)
    with pytest.raises(undula.InputError, match="grid_mapping that it does not hold"):
        undula.Simulation(site(field.drop_vars("crs"), crs=UTM))


def test_longitudes_may_cross_their_seam():
    lon, lat = axis("lon", 0, 359, 360), axis("lat", 40, 60, 21)
    field = 1000 + 500 * ((lon + 180) % 360 - 180).clip(-1, 1) + 0 * lat
    change = pyproj.Transformer.from_crs("EPSG:32631", "EPSG:4326", always_xy=True)
    east, north = change.transform(0, 50, direction="INVERSE")
    domain = {"crs": "EPSG:32631", "x": [east - 900, east + 900], "y": [north, north + 900]}
    sim = undula.Simulation(basin(domain=domain, bathymetry={"depth": field}, initial="still"))
    assert_allclose(sim.depth, 1000 + 500 * change.transform(*np.meshgrid(sim.x, sim.y))[0])


def test_a_wave_of_eight_samples_keeps_its_height_round_a_periodic_axis():
    wave = 0.01 * np.sin(np.pi * axis("x", 0, 7, 8) / 4)
    sides = {"west": "periodic", "east": "periodic"}
    sim = undula.Simulation(basin(bathymetry={"depth": 1}, boundaries=sides, initial={"eta": wave}))
    # A cubic through four samples errs by at most 3/128 (k dx)^4 of the amplitude.
    bound = 0.01 * 3 / 128 * (np.pi / 4) ** 4
    assert_allclose(sim.eta[5], 0.01 * np.sin(np.pi * sim.x / 4), atol=bound, rtol=0)
    sim.set_surface((100 * wave).assign_attrs(units="cm"), wave.assign_attrs(units="m^2/s"))
    assert_allclose([sim.eta[5], sim.phi[5]], [0.01 * np.sin(np.pi * sim.x / 4)] * 2, atol=bound)


def test_a_profile_is_straight_and_leaves_the_grid_to_the_program(tmp_path):
    points = [[0, 1], [12, 1], [20, 0.5], [40, 0.5]]
    x, depth = np.transpose(points)
    case = {
        "domain": {"x": [0, 40]},
        "waves": {"type": "linear", "height": 0.01, "period": 2},
        "boundaries": {"west": "generation", "east": "absorption"},
        "time": {"end": 0.3},
    }
    listed = undula.run(case | {"bathymetry": {"profile": points}}, tmp_path / "a.h5")
    case["bathymetry"] = {"depth": xr.DataArray(depth, {"x": x})}
    undula.run(case, tmp_path / "b.h5", overrides={"time.end": 0.1}).close()
    resumed = undula.run(case, tmp_path / "b.h5", resume=True)
    grids = [yaml.safe_load(result.attrs["case"])["grid"] for result in (listed, resumed)]
    assert grids[0] == grids[1]
    assert_allclose(resumed.depth[0], np.interp(resumed.x, x, depth), rtol=1e-7)


def test_a_flume_cuts_a_transect():
    sim = undula.Simulation(site(survey()), overrides={"domain.y": None, "grid.ny": None})
    assert_allclose(sim.depth, slope(*on_map(sim)), rtol=1e-9)


@pytest.mark.parametrize("x", [np.linspace(0, 8, 321), np.array([0, 4.05, 4.075, 4.1, 8])])
def test_a_mole_between_two_nodes_stays_closed(x):
    depth = xr.DataArray(np.where(abs(x - 4.075) < 0.01, -1, 1), {"x": x}) + 0 * axis("y", 0, 4, 9)
    sim = undula.Simulation(basin(bathymetry={"depth": depth}, initial="still"))
    assert_allclose(sim.depth, np.tile(np.where(sim.x == 4, -1, 1), (17, 1)))
    walled = basin(bathymetry={"depth": depth}, coast={"min_depth": 0.05}, initial="still")
    assert_array_equal(np.isnan(undula.Simulation(walled).depth), sim.depth < 0)


@pytest.mark.parametrize("coast", [{}, {"reflection": 1}])
def test_a_channel_between_two_nodes_passes_what_that_of_an_expression_does(coast):
    """The channel is 0.4 cells wide, and leads through a mole to water that starts at rest."""
    x, y = axis("x", 0, 8, 641), axis("y", 0, 4, 321)
    array = xr.where((abs(x - 4) < 0.6) & (abs(y - 2.125) > 0.051), -1.0, 1.0)
    expression = "1 - 2 * (abs(x - 4) < 0.6) * (abs(y - 2.125) > 0.051)"
    levels = []
    for depth in (array, expression):
        hump = {"eta": "0.01 * exp(-x^2)"}
        sim = undula.Simulation(basin(bathymetry={"depth": depth}, coast=coast, initial=hump))
        while sim.time < 9:
            sim.step()
        levels.append(sim.eta[:, sim.x > 5].mean())
    # The two basins ring with a period of about 20 s, so by now nearly all the hump has passed.
    assert levels[0] == pytest.approx(0.01 * np.sqrt(np.pi) / 2 / 3.4, rel=0.15)
    assert levels[0] == pytest.approx(levels[1], rel=0.05)


def test_a_dike_between_two_nodes_keeps_its_crest():
    x = [0, 4.01, 4.03, 4.05, 4.07, 4.09, 8]
    depth = xr.DataArray([1, 1, -0.1, -0.6, -0.2, 1, 1], {"x": x})
    sim = undula.Simulation(basin(bathymetry={"depth": depth}, initial="still"))
    assert_allclose(sim.depth[:, sim.x == 4], -0.6)


def test_a_shore_is_where_the_interpolated_depth_is_zero():
    depth = 2.1 - axis("y", 0, 4, 4) + 0 * axis("x", 0, 8, 500)
    case = basin(bathymetry={"depth": depth}, coast={"min_depth": 0.05}, initial="still")
    sim = undula.Simulation(case)
    assert_array_equal(np.isnan(sim.depth.T), np.tile(sim.y > 2.05, (33, 1)))


def test_a_single_number_keeps_its_units():
    sim = undula.Simulation(site(xr.DataArray(10, attrs={"units": "ft"})))
    assert_allclose(sim.depth, 3.048)
    flow = sim.flow(x=EAST + 10, y=NORTH + 20, z=xr.DataArray(-50, attrs={"units": "cm"}))
    assert_allclose(flow.pressure, 1025 * 9.81 * 0.5)


def test_gaps_matter_only_in_the_domain():
    field = survey()
    sim = undula.Simulation(site(field.where(field.x > EAST - 100)))
    assert_allclose(sim.depth, slope(*on_map(sim)), rtol=1e-9)
    with pytest.raises(undula.InputError, match="NaN or masked at x = 4"):
        undula.Simulation(site(field.where(field.x != EAST + 60)))


@pytest.mark.parametrize(
    ("kind", "gap", "attrs"),
    [
        ("f4", -1, {"valid_range": [0.0, 100.0]}),
        ("i2", 999, {"valid_max": np.int16(500), "scale_factor": 0.1}),
        ("i2", -32767, {"scale_factor": -0.1}),
    ],
)
def test_gaps_that_xarray_does_not_mask(kind, gap, attrs):
    field = xr.full_like(survey(), 20 / attrs.get("scale_factor", 1))
    for x, is_refused in ((EAST - 300, False), (EAST + 60, True)):
        stored = field.where(field.x != x, gap).astype(kind).assign_attrs(attrs)
        case = site(xr.decode_cf(stored.to_dataset(name="depth")).depth)
        if is_refused:
            with pytest.raises(undula.InputError, match="NaN or masked"):
                undula.Simulation(case)
        else:
            assert_allclose(undula.Simulation(case).depth, 20)


def test_a_field_may_stand_for_a_beds_file(tmp_path):
    field = -survey_in("EPSG:4326", ("lon", "lat"), reach=100).rename("elevation")
    case = {"bathymetry": {"file": field}, "grid": {"nx": 9, "ny": 9}, "time": {"end": 0.1}}
    result = undula.run(case, tmp_path / "a.h5")
    assert "UTM zone 33N" in result.crs.attrs["crs_wkt"]
    assert_allclose(result.depth, slope(result.x, result.y).T, atol=1e-3)
    zoned = site(None, crs=UTM) | {
        "bathymetry": {"file": with_crs(survey_in("EPSG:32632"), "EPSG:32632").rename("depth")}
    }
    sim = undula.Simulation(zoned)
    assert_allclose(sim.depth, slope(*on_map(sim)), atol=1e-3)
