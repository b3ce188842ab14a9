"""The comparisons of `undula-post validate`, on signals whose errors are known."""

import numpy as np
import pytest
import scipy
import xarray as xr

from solver import needs_solver
from undula._errors import InputError
from undula._post.measurements import Layout, read_records
from undula._post.validation import comparisons, long_waves, measures, readings
from undula._post.validation.catalogue import EXPERIMENTS
from undula._post.validation.experiment import Score
from undula._post.validation.page import Outcome, format_figures, format_page
from undula._post.validation.runs import load_case
from undula._post.validation.tables import LaboratoryTable

pytestmark = needs_solver


@pytest.fixture
def compare(monkeypatch, tmp_path):
    """An experiment's figures, for snapshots or gauge series in place of a result."""

    def figures(name, result):
        monkeypatch.setattr(comparisons, "snapshots", lambda given: given)
        monkeypatch.setattr(comparisons, "gauge_series", lambda given: given)
        comparison = EXPERIMENTS[name].compare(
            result, load_case(name, tmp_path), tmp_path, Layout()
        )
        return [score.value for score in comparison.scores]

    return figures


def field(function, time, y, x):
    values = function(*np.meshgrid(time, y, x, indexing="ij"))
    return xr.DataArray(values, {"time": time, "y": y, "x": x})


def write_table(path, **columns):
    table = np.column_stack(list(columns.values()))
    np.savetxt(path, table, delimiter=",", header=",".join(columns), comments="")


def write_records(folder, time, records):
    columns = {f"eta_x{x:g}_m": eta for x, eta in records.items()}
    write_table(folder / "gauges.csv", t_s=time, **columns)


def test_whalin_compares_each_harmonic_on_the_centre_line(compare, tmp_path):
    def eta(t, y, x):
        return y / 3.048 * (0.001 * x * np.cos(x - np.pi * t) + 0.003 * np.sin(2 * np.pi * t))

    write_table(
        tmp_path / "harmonics_T2s.csv",
        harmonic=[1, 1, 2],
        x_m=[6.3, 20.1, 9],
        amplitude_m=[0.0063 + 0.00075, 0.0201 - 0.00075, 0.003 + 0.00225],
    )
    surface = field(eta, np.arange(48, 56.01, 0.1), [0, 3.048], np.arange(1.0, 30))
    assert compare("whalin-2s", surface) == pytest.approx([0.1, 0.3])


def test_one_shift_from_the_first_gauge_serves_every_gauge(compare, tmp_path):
    def wave(t):
        return 0.02 * np.cos(2 * np.pi * t / (2.02 * 2**0.5))

    time, clock = np.arange(10, 70, 0.05), np.arange(0, 74, 0.03)
    write_records(tmp_path, time, dict.fromkeys((1, 2, 3), wave(time)))
    late, later = wave(clock - 1.234), wave(clock - 1.234 - 2.02 * 2**0.5 / 6)
    figures = compare("dingemans", {1: (clock, late), 2: (clock, 0.7 * late), 3: (clock, later)})
    assert figures == pytest.approx([0, 0.3, 1, 1.3 / 3, 1.234], abs=3e-3)


def test_berkhoff_pools_the_points_of_all_sections(compare, tmp_path):
    def ratio(x, y):
        return 1 + 0.05 * x - 0.1 * y

    section = np.repeat(np.arange(1, 9), 2)
    x, y = section + 0.3, np.tile([-2.2, 3.1], 8)
    measured = ratio(x, y) + 0.4 * (section == 8)
    write_table(tmp_path / "sections.csv", section=section, x_m=x, y_m=y, H_over_H0=measured)
    surface = field(
        lambda t, y, x: 0.0232 * ratio(x, y) * np.cos(x - 2 * np.pi * t),
        np.arange(36, 40.01, 1 / 12),
        np.arange(-7.0, 8),
        np.arange(-2.0, 14),
    )
    assert compare("berkhoff", surface) == pytest.approx([0.4 / 8**0.5, *[0] * 7, 0.4], abs=3e-3)


def test_the_focal_crest_is_found_between_samples(compare, tmp_path):
    def group(t):
        return 0.05 * np.exp(-((t - 109.305) ** 2)) * np.cos(5 * (t - 109.305))

    time = np.arange(100, 120, 0.02)
    write_records(tmp_path, time, {50: group(time)})
    figures = compare("focused-group", {50: (time, 0.92 * group(time - 0.047))})
    assert figures[:3] == pytest.approx([-8, 0.047, 46], rel=2e-3)


def test_the_growth_of_sidebands_is_measured(compare):
    def eta(t, _, x):
        sidebands = np.cos(1.6 * np.pi * x - 7 * t) + 0.8 * np.cos(2.4 * np.pi * x - 8.6 * t)
        return 0.016 * np.cos(2 * np.pi * x - 7.9 * t) + 1e-5 * np.exp(0.03 * t) * sidebands

    _, rate = compare("benjamin-feir", field(eta, np.arange(100.0), [0], np.arange(50) / 10))
    assert rate == pytest.approx(0.03 / np.sqrt(2 * np.pi * 9.81), rel=1e-4)


def test_run_up_is_set_against_third_order_theory(compare):
    time = np.arange(0, 10, 0.02)
    figures = compare("solitary-collision", {0: (time, 0.4 / np.cosh(time - 5.013) ** 2)})
    assert figures == pytest.approx([100 * (0.4 / 0.426 - 1), 0.4], rel=1e-5)


@pytest.mark.parametrize(("ka", "kh", "offset"), [(0.1, 2 * np.pi, 0.2), (0.15, 50, 0.25)])
def test_the_growth_rate_is_an_eigenvalue_of_dysthes_equation(ka, kh, offset):
    wavenumbers = offset * np.fft.fftfreq(9, 1 / 9)
    # The mean flow solves Laplace's equation, with φ_z = (|A|²)_x / 2 on top and 0 on the bed.
    flow = np.array([-k / np.tanh(k * kh) / 2 if k else 0 for k in wavenumbers])

    def apply(symbol, values):
        return np.fft.ifft(symbol * np.fft.fft(values))

    def tendency(parts):
        """With k = ω = 1, in the frame that turns with the uniform wave."""
        a = ka + parts[:9] + 1j * parts[9:]
        a_x, a_xx, a_xxx = (apply((1j * wavenumbers) ** n, a) for n in (1, 2, 3))
        power = abs(a) ** 2
        linear = a_x / 2 + 1j * a_xx / 8 - a_xxx / 16
        cubic = 0.5j * (power - ka**2) * a + 1.5 * power * a_x + a**2 * a_x.conj() / 4
        total = -(linear + cubic + 1j * a * apply(flow, power))
        return np.concatenate([total.real, total.imag])

    jacobian = [(tendency(step) - tendency(-step)) / 2e-6 for step in 1e-6 * np.eye(18)]
    fastest = np.linalg.eigvals(jacobian).real.max()
    assert measures.dysthe_growth_rate(ka, kh, offset) == pytest.approx(fastest, rel=1e-6)


@pytest.mark.parametrize(
    ("coarse", "fine", "met"),
    [(0.1, -0.2, True), (0.21, 0.1, False), (0.1, -0.21, False), (0.1, np.nan, False)],
)
def test_a_goal_is_met_only_on_both_grids(coarse, fine, met):
    scores = [(Score("error", coarse, 0.2), Score("error", fine, 0.2))]
    outcomes = [Outcome(EXPERIMENTS["dingemans"], "Bar", scores=scores, grids="ab")]
    page = format_page(outcomes)
    assert (page.count("| met |"), page.count("**missed")) == ((1, 0) if met else (0, 2))
    assert format_figures(outcomes).splitlines()[1].endswith(",met" if met else ",missed")


def test_the_page_shows_every_miss_and_the_table_every_figure():
    errors = {"small": 0.1, "large": 0.3, "larger": -0.4}
    scores = [(Score(label, error, 0.2),) * 2 for label, error in errors.items()]
    outcomes = [Outcome(EXPERIMENTS["dingemans"], "Bar", scores=scores, grids="ab")]
    assert [f"| {label} |" in format_page(outcomes) for label in errors] == [False, True, True]
    assert format_figures(outcomes).splitlines()[1:] == [
        "dingemans,small,0.2,0.100,0.100,met",
        "dingemans,large,0.2,0.300,0.300,missed",
        "dingemans,larger,0.2,-0.400,-0.400,missed",
        "dingemans,runs,,a,b,",
    ]


def test_a_run_shorter_than_the_record_has_no_misfit():
    time = np.arange(10.0)
    assert np.isnan(measures.misfit((time, time), (time + 1, time + 1)))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "table.csv"),
        ("t_s,c_m\n1,2\n", "has no column b_m"),
        ("t_s,b_m\n1\n", "table.csv"),
        ("t_s,b_m\n0.5,2\n1,x\n", "table.csv:3"),
        ("t_s,b_m\n0.5,2\n1,nan\n", "table.csv:3: has no b_m"),
        ("t_s,b (V)\n0.5,2\n1,3\n", "no known unit of length"),
        ("sample,b_m\n1,0.2\n2,0.1\n3,0.2\n", "known to hold times"),
        ("t_s,b_m\n1,0.2\n0.5,0.1\n", "not after"),
    ],
)
def test_a_damaged_or_doubtful_record_is_refused(tmp_path, text, message):
    (tmp_path / "table.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_records(tmp_path / "table.csv", ["b"], Layout())


def test_a_record_has_the_units_of_its_headings(tmp_path):
    (tmp_path / "table.csv").write_text("Run 4\nsample;t (ms);b (cm)\n1;0;1,5\n2;50;-2\n3;100;3\n")
    (record,) = read_records(tmp_path / "table.csv", ["b"], Layout())
    np.testing.assert_allclose(record, [[0, 0.05, 0.1], [0.015, -0.02, 0.03]])


@pytest.fixture
def judge(monkeypatch, tmp_path):
    """An experiment's figures. Each run is a map from the names of groups to their datasets."""
    monkeypatch.setattr(readings, "open_group", lambda run, group="": run[group])

    def figures(name, *runs):
        case = load_case(name, tmp_path)
        comparison = EXPERIMENTS[name].judge(list(runs), case, tmp_path, Layout())
        return [score.value for score in comparison.scores]

    return figures


def recorded(group, name, time, values):
    return {group: xr.Dataset({name: (("time", "line"), np.c_[values])}, {"time": time})}


def gauged(time, x, eta):
    coordinates = {"time": time, "x": ("gauge", x)}
    values = eta(time[:, None], np.array(x))
    return {"gauges": xr.Dataset({"eta": (("time", "gauge"), values)}, coordinates)}


def mapped(x, **maps):
    fields = {name: (("y", "x"), np.atleast_2d(values)) for name, values in maps.items()}
    return {"statistics": xr.Dataset(fields, {"x": x})}


def flooded(eta, depth):
    """Snapshots over a bed, with NaN where the surface would lie under it."""
    depth = depth + xr.zeros_like(eta.isel(time=0, drop=True))
    return {"": xr.Dataset({"eta": eta.where(eta > -depth), "depth": depth})}


def test_the_exact_shoreline_is_pulled_by_the_slope_of_the_surface():
    """In shallow water the edge accelerates by −g η_x, with η from the solution offshore of it."""
    omega, slope, run_up, g = 0.14, 0.02, 0.12, 9.81

    def surface(time, offshore):
        b, u = 2 * omega * np.sqrt(offshore / (g * slope)), 0
        for _ in range(200):
            phase = omega * (time + u / (g * slope))
            u = -run_up * omega / slope * 2 * scipy.special.j1(b) / b * np.sin(phase)
        eta = run_up * scipy.special.j0(b) * np.cos(phase) - u**2 / (2 * g)
        return eta / slope - offshore, eta

    time = np.arange(0, 45, 0.01)
    (near_x, near), (far_x, far) = surface(time, 1e-8), surface(time, 1e-4)
    edge = long_waves.shoreline_level(time, run_up, omega, slope) / slope
    pull = -g * (near - far) / (near_x - far_x)
    np.testing.assert_allclose(np.diff(edge, 2) / 0.01**2, pull[1:-1], atol=1e-4)


def test_a_beach_responds_as_a_wall_when_short_and_by_greens_law_when_long():
    assert long_waves.beach_response(0.1, 1, 1e6) == pytest.approx(2, abs=1e-6)
    toe = 2 * 0.1 * np.sqrt(1 / 9.81) / 1e-4
    response = long_waves.beach_response(0.1, 1, 1e-4)
    assert response == pytest.approx(
        np.sqrt(2 * np.pi * toe) * np.exp(1j * (toe - np.pi / 4)), 1e-3
    )


def test_run_up_is_set_against_carrier_and_greenspan(judge):
    time, omega = np.arange(315, 405, 0.05), 2 * np.pi / 45
    run_up = 0.013 * long_waves.beach_response(omega, 9, 0.02)
    level = 0.96 * long_waves.shoreline_level(time, run_up, omega, 0.02)
    figures = judge("carrier-greenspan", recorded("runup", "level", time, level))
    assert figures[:2] == pytest.approx([-4, -4], abs=0.01)


def test_the_loss_of_a_circling_lake_is_given_for_one_period(judge):
    def eta(t, y, x):
        radius, angle = 8 * 0.98**t, 2 * np.pi * t / 1.01
        return 0.1 * radius * (2 * x * np.cos(angle) + 2 * y * np.sin(angle) - radius) / 24**2

    time, axis = np.linspace(0, 3, 25), np.arange(-35.5, 36, 0.5)
    surface = field(eta, time, axis, axis)
    run = flooded(surface, 0.1 * (1 - (surface.x**2 + surface.y**2) / 24**2))
    figures = judge("thacker", run | recorded("diagnostics", "energy", time, 0.95**time))
    assert figures == pytest.approx([2, 5, 1], abs=0.01)


@pytest.mark.parametrize("ahead", [0.01, 0.3, 0.9])
def test_stokers_bore_conserves_momentum(ahead):
    behind, speed = long_waves.stoker_bore(1, ahead)
    flow = speed * (1 - ahead / behind)  # which conserves mass
    assert flow == pytest.approx(2 * np.sqrt(9.81) * (1 - np.sqrt(behind)))
    assert behind * flow * (speed - flow) == pytest.approx(9.81 * (behind**2 - ahead**2) / 2)


def test_a_bore_is_followed_by_its_front(judge):
    def run(ahead, share):
        behind, speed = long_waves.stoker_bore(1, ahead)

        def eta(t, _, x):
            return (behind - ahead) * (1 - np.tanh(x - 3 - share * speed * t)) / 2

        return flooded(field(eta, np.arange(8.0, 25), [0], np.arange(0, 100, 0.25)), ahead)

    figures = judge("dam-break", run(0.1, 1.02), run(0.3, 0.97), run(0.5, 9))
    assert figures == pytest.approx([2, -3, np.nan], abs=0.01, nan_ok=True)


def test_the_long_waves_reflection_is_found_under_swell(judge):
    def eta(t, x):
        k, phase = 2 * np.pi / 989.8, 2 * np.pi * t / 100
        long = 0.002 * (np.cos(k * x - phase) + 0.58 * np.cos(k * x + phase + 1))
        return 0.01 + long + 0.1 * np.cos(0.068 * x - 10 * phase)

    run = gauged(np.arange(500, 800, 0.1), [-270, -170, -20], eta)
    assert judge("long-wave-beach", run) == pytest.approx([-42, 0.58], rel=1e-3)


def test_solitary_run_up_is_pooled_and_a_profile_finds_its_time(judge, tmp_path):
    def hump(t, x):
        return 0.2 * np.exp(-((x - t) ** 2) / 9)

    write_table(tmp_path / "runup.csv", H_over_d=[0.02, 0.3], R_over_d=[0.1, 0.5], d_cm=[30, 10])
    x = np.array([-8.0, -4, -2, 4])
    level = np.maximum(hump(-5, x), x / 19.85) + 0.012 * np.array([1, 0, 0, -1]) * 2**0.5
    write_table(tmp_path / "profiles.csv", H_over_d=[0.3] * 4, x_over_d=-x, eta_over_d=level)
    nodes = 0.15 * np.arange(-10.0, 6)
    surface = field(lambda t, _, x: 0.15 * hump(t, x / 0.15), np.arange(-9.0, 0), [0], nodes)
    runs = [recorded("runup", "level", [0, 1, 2], [0, top, 0]) for top in (0.0321, 0.0495)]
    figures = judge("synolakis", *runs, None, flooded(surface, -surface.x / 19.85))
    assert figures == pytest.approx([5, 7, -1, 4])


def test_the_highest_breaker_and_the_set_up_are_measured(judge, tmp_path):
    def height(x):
        return 0.04 + 0.05 * np.exp(-((x - 9) ** 2))

    def eta(t, _, x):
        # The periods differ in height, so the extremes of the whole record would be too far apart.
        wave = np.sin(2 * np.pi * t / 3.33) * np.where(t < 3.33, 1.1, 0.9)
        return 0.004 + 0.0012 * x + 1.05 * height(x + 0.2) / 2 * wave

    x = np.array([1.0, 5, 9, 11])
    write_table(tmp_path / "heights.csv", x_m=x, height_mm=1000 * height(x), mean_level_mm=x)
    surface = field(eta, np.arange(0, 6.661, 0.01), [0], np.arange(-1, 14, 0.05))
    spread = 100 * np.sqrt(np.mean((1.05 * height(x + 0.2) / height(x) - 1) ** 2))
    figures = judge("hansen-svendsen", flooded(surface, 0.36 - surface.x / 34.26))
    assert figures == pytest.approx([5, -0.2, spread, 20], rel=2e-3)


def test_hm0_and_the_mean_level_are_compared_at_each_gauge(judge, tmp_path):
    time = np.arange(0, 60, 0.05)
    wave = 0.03 * np.cos(2 * np.pi * time)
    records = {"eta_h470mm_m": wave, "eta_h025mm_m": np.maximum(wave, -0.025)}
    write_table(tmp_path / "gauges.csv", t_s=time, **records)

    def eta(t, x):
        own = 0.03 * np.cos(2 * np.pi * t)
        return np.where(x == 0, 1.04 * own - 0.0007, np.where(own > -0.025, own, np.nan))

    nodes = np.arange(10.0)
    run = gauged(np.arange(0, 66, 0.01), [0, 8.9], eta)
    figures = judge("mase-kirby", run | mapped(nodes, hm0=nodes, mean=nodes, skewness=nodes))
    assert figures == pytest.approx([4, 0, -0.7, 0], abs=1e-6)


def test_the_longshore_current_is_a_mean_along_the_shore(judge, tmp_path):
    text = "offshore_m,current_m_per_s,mean_level_m\n0.01,0,0.016\n2.01,0.2,0.001\n4.01,0.4,\n"
    (tmp_path / "experiment4.csv").write_text(text)
    x = np.linspace(-6, 1, 71)
    wet = np.where(x < 0.35, 1, np.nan)
    current = wet * (0.049 - 0.1 * x + np.c_[[-0.1, 0.1]])
    figures = judge("visser", mapped(x, v_mean=current, mean=[0.012 * wet] * 2))
    assert figures[:2] == pytest.approx([0.05, -25])


@pytest.mark.parametrize(("ratios", "factor"), [((2, 0.5), 2), ((1, 0), np.inf)])
def test_overtopping_is_judged_by_a_factor(judge, tmp_path, ratios, factor):
    sizes = ("depth_toe_m", "slope_cot", "freeboard_m", "hm0_toe_m", "tp_s")
    columns = {name: [1, 1, 1] for name in sizes}
    write_table(tmp_path / "tests.csv", q_m2_per_s=[9e-4, 1e-5, 2e-4], **columns)
    time = np.arange(10.0, 50)
    rates = np.multiply(ratios, [2e-4, 9e-4])
    runs = [recorded("discharge", "volume", time, 3 + rate * time) for rate in rates]
    assert judge("clash", *runs)[:2] == pytest.approx([factor, min(ratios)])


def test_a_breakers_loss_leaves_out_that_of_an_unbroken_group(judge):
    def run(kept):
        return gauged(np.arange(40.0), [1, 16], lambda t, x: np.sin(t) * kept ** (x // 16 / 2))

    figures = judge("rapp-melville", *(run(0.98 * kept) for kept in (1, 0.88, 0.75, 0.8)))
    assert figures == pytest.approx([20, 0, -20, 12, 25, 20], abs=1e-9)


def test_the_trains_of_a_group_crest_together_at_its_steepness(tmp_path):
    case = load_case("rapp-melville", tmp_path)
    trains = EXPERIMENTS["rapp-melville"].cases(case, tmp_path, Layout())[1]["waves"]
    angles = [np.radians(train["phase"]) - 2 * np.pi * 20.5 / train["period"] for train in trains]
    crest = np.cos(angles) @ [train["height"] / 2 for train in trains]
    assert crest * 2 * np.pi / 1.936 == pytest.approx(0.278, rel=1e-3)


def test_a_column_in_another_unit_is_refused(tmp_path):
    (tmp_path / "table.csv").write_text("x_m,current (cm/s)\n1,2\n2,3\n")
    with pytest.raises(InputError, match="must be in the unit of current_m_per_s"):
        LaboratoryTable(tmp_path / "table.csv").headed("current_m_per_s")
