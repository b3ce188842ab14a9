#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "model/resolution.hpp"
#include "sample_cases.hpp"

namespace undula {
namespace {

using std::numbers::pi;

const std::string generation = "boundaries: {west: generation}\n";

auto members(const Axis& a) {
  return std::tuple(a.lower, a.upper, a.n, a.periodic);
}
auto members(const Schedule& s) {
  return std::tuple(s.first, s.last, s.every);
}
auto members(const Zone& z) {
  return std::tuple(z.type, z.width);
}
auto members(const Gauge& g) {
  return std::tuple(g.name, g.x, g.y);
}
auto members(const WaveTrain& t) {
  const SteadyWave& w = t.wave;
  return std::tuple(t.direction, t.phase, t.x0, t.y0, t.ramp, w.height, w.depth, w.wavenumber,
                    w.omega, w.current, w.phi_rate, w.eta_harmonics, w.phi_harmonics);
}

template <class Items>
bool same_items(const Items& a, const Items& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const auto& p, const auto& q) { return members(p) == members(q); });
}

auto members(const Model& c) {
  return std::tuple(c.title, c.numerics.steps, members(c.site->grid.x), members(c.site->grid.y),
                    c.site->grid.nz, c.site->grid.order, c.site->gravity, c.site->density,
                    c.site->depth, c.sea.initial_eta, c.sea.initial_phi, c.numerics.time_step,
                    c.numerics.solver.tolerance, c.numerics.solver.max_iterations,
                    c.numerics.filter_strength, c.output.double_precision,
                    members(c.output.surface), members(c.output.gauge_times), c.resolved_yaml);
}

std::string only_warning(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  const Model read = parse(yaml, overrides);
  return read.warnings.size() == 1 ? read.warnings[0]
                                   : std::to_string(read.warnings.size()) + " warnings";
}

TEST(Model, HasTheDocumentedDefaults) {
  const Model read = parse(flume);
  const Model& model = read;
  EXPECT_EQ(members(model.site->grid.x), std::tuple(0, 100, 201, false));
  EXPECT_TRUE(model.site->grid.is_flume());
  EXPECT_EQ(std::tuple(model.site->grid.nz, model.site->grid.order), std::tuple(9, 6));
  EXPECT_EQ(std::tuple(model.site->gravity, model.site->density, model.numerics.filter_strength),
            std::tuple(9.81, 1025, 1));
  EXPECT_EQ(model.numerics.solver.tolerance, SolverOptions{}.tolerance);
  EXPECT_EQ(model.site->depth, std::vector<double>(201, 2));
  EXPECT_TRUE(model.sea.initial_eta.empty());
  EXPECT_EQ(read.numerics.steps, 200);
  EXPECT_FALSE(read.notes.step_was_chosen);
  EXPECT_FALSE(read.output.double_precision);
  EXPECT_TRUE(read.warnings.empty());
}

TEST(Model, CountsNodesFromSpacingsByTheKindOfAxis) {
  const Grid grid = parse(basin, {"grid={dx: 2, dy: 2}", "boundaries.north=periodic"}).site->grid;
  EXPECT_EQ(members(grid.x), std::tuple(0, 100, 51, false));
  EXPECT_EQ(members(grid.y), std::tuple(0, 50, 25, true));
  EXPECT_EQ(parse(flume, {"grid={dx: 0.3}"}).site->grid.x.n, 334);
  EXPECT_TRUE(says(only_warning(flume, {"grid={dx: 30}"}), {"grid.dx", "33.3333"}));
}

TEST(Model, SamplesTheBedRowByRow) {
  const Model model = parse(basin, {"bathymetry={depth: 1 + x + 1000*y, water_level: 0.5}"});
  EXPECT_EQ(model.site->depth[2 * 101 + 7], 2008.5);
}

TEST(Model, HoldsAProfileLevelBeyondItsEnds) {
  const std::vector<double> depth =
      parse(flume, {"grid.nx=6", "bathymetry={profile: [[10, 4], [50, 2], [70, 3]]}"}).site->depth;
  EXPECT_EQ(depth, (std::vector<double>{4, 3.5, 2.5, 2.5, 3, 3}));
}

TEST(Model, TakesATrainsDepthAndAZonesWidthFromTheirEdges) {
  const Model model = parse(basin +
                                "waves: [{type: linear, height: 0.01, period: 2}, {type: "
                                "linear, height: 0.01, period: 3, mean_flow: eulerian}]\n"
                                "boundaries: {west: generation, east: absorption}",
                            {"bathymetry.depth=if(x < 50, 1 + y/25, 0.5)"});
  EXPECT_NEAR(model.sea.waves[1].wave.depth, 2, 1e-14);
  EXPECT_DOUBLE_EQ(model.sea.waves[1].ramp, 9);
  for (const auto& [side, depth] : {std::pair(west, 2.0), std::pair(east, 0.5)}) {
    const double k = 2 * pi / (model.site->zone(side).width / 2);
    EXPECT_NEAR(std::sqrt(9.81 * k * std::tanh(k * depth)), 2 * pi / 3, 1e-12);
  }
}

TEST(Model, StartsFromTheSumOfItsWaves) {
  const Model model = parse(basin + R"(initial: waves
waves:
  - {type: linear, height: 0.02, length: 20, from: 180, phase: 90, position: [0, 3]}
  - {type: linear, height: 0.04, length: 25, direction: 180, position: 1})");
  const double expected =
      0.01 * std::cos(2 * pi * (7 - 3) / 20 + pi / 2) + 0.02 * std::cos(2 * pi * (1 - 5) / 25);
  EXPECT_NEAR(model.sea.initial_trains({5, 7}).eta, expected, 1e-15);
  EXPECT_EQ(model.sea.waves[0].ramp, 0);
}

TEST(Model, StartsFromExpressions) {
  const Model model = parse(flume + "initial: {phi: x/4}");
  EXPECT_EQ(model.sea.initial_phi[8], 1);
  EXPECT_EQ(model.sea.initial_eta[8], 0);
}

TEST(Model, CountsStepsWithoutBeingFooledByRounding) {
  EXPECT_EQ(parse(flume, {"time={end: 0.07, step: 0.01}"}).numerics.steps, 7);
  EXPECT_EQ(parse(flume, {"time={end: 0.071, step: 0.01}"}).numerics.steps, 8);
}

TEST(Model, ChoosesARoundStableStep) {
  // At order 2, k_max = 2 / dx = 4, and omega_max = sqrt(g k_max tanh(8)) = 6.26.
  const auto step = [](const std::string& more) {
    const Model read = parse(flume + more, {"time.step=null", "grid.order=2"});
    EXPECT_TRUE(read.notes.step_was_chosen);
    return read.numerics.time_step;
  };
  EXPECT_EQ(step(""), 0.1);                                                  // 1 / 6.26
  EXPECT_EQ(step("initial: {phi: 4*x}"), 0.04);                              // 1 / (6.26 + 4 * 4)
  EXPECT_EQ(step("waves: {type: linear, height: 0.01, period: 2}"), 0.05);   // 2 / 40
  EXPECT_EQ(step("waves: {type: linear, height: 0.01, period: 30}"), 0.25);  // 2 / 6.3
  EXPECT_EQ(step("waves: {type: linear, height: 0.6, period: 30}"), 0.2);  // 2 / (6.26 + 0.66 * 4)
}

TEST(Model, TurnsOutputTimesIntoSteps) {
  const auto surface = [](const std::string& output) {
    return parse(flume + output).output.surface;
  };
  EXPECT_EQ(members(surface("")), std::tuple(0, 200, 2));
  EXPECT_EQ(surface("output: {precision: double}").count(), 0);
  EXPECT_EQ(members(surface("output:\n  surface:")), std::tuple(0, 200, 2));
  EXPECT_EQ(members(surface("output: {surface: {start: 0.15, end: 0.35}}")), std::tuple(3, 7, 1));
  EXPECT_EQ(members(surface("output: {surface: {start: 0.11, end: 99, every: 0.26}}")),
            std::tuple(3, 200, 5));
  EXPECT_EQ(surface("output: {surface: {every: 1e-9}}").every, 1);
  EXPECT_EQ(surface("output: {surface: {every: 1e300}}").count(), 1);
}

TEST(Model, StoresTenSnapshotsAPeriodOverTheEndOfALongRun) {
  const std::string tank =
      flume + generation +
      "waves: [{type: linear, height: 0.01, period: 3}, {type: linear, height: 0.01, period: 2}]\n";
  const auto surface = [&](const std::vector<std::string>& settings) {
    return members(parse(tank, settings).output.surface);
  };
  EXPECT_EQ(surface({}), std::tuple(0, 200, 2));
  EXPECT_EQ(surface({"time.end=200"}), std::tuple(3600, 4000, 4));
  EXPECT_EQ(surface({"time.end=200", "output.surface.end=100"}), std::tuple(1600, 2000, 4));
  EXPECT_EQ(surface({"time.end=200", "output.surface.start=100"}), std::tuple(2000, 4000, 4));
  EXPECT_EQ(surface({"time.end=200", "output.surface.every=2"}), std::tuple(0, 4000, 40));
  const Model read = parse(tank, {"time.end=200.03"});
  EXPECT_EQ(members(parse(read.resolved_yaml).output.surface), members(read.output.surface));
}

TEST(Model, NumbersUnnamedGaugesAndSamplesEveryStep) {
  const OutputPlan plan = parse(flume + "output: {gauges: {points: [[3], [100]]}}").output;
  ASSERT_EQ(plan.gauges.size(), 2);
  EXPECT_EQ(members(plan.gauges[1]), std::tuple("2", 100, 0));
  EXPECT_EQ(members(plan.gauge_times), std::tuple(0, 200, 1));
}

TEST(Model, IsTheSameWhenItsResolvedFormIsReadBack) {
  const std::string rich = R"(title: "null: \"Ø\" # 1\n2"
gravity: 3*pi
domain: {x: [0, 200/3], y: [0, 50]}
grid: {dx: 0.7, ny: 40, order: 4}
bathymetry: {profile: [[0, 2], [60, 1/3]], water_level: 1e-5}
waves: {type: Stream_Function, height: 0.1, period: 2.1, from: 270, mean_flow: mass}
boundaries: {west: generation, east: absorption, south: periodic}
initial: {eta: '0.01*max(0, sin(x))'}
time: {end: 7.77}
output: {surface: {start: 1}, gauges: {points: {007: [1/3, 2], null: [4, 5], "a: b": [6, 7]}}})";
  for (const std::string& yaml :
       {rich, flume, flume + low_wave + "initial: waves\noutput: {precision: double}"}) {
    const Model first = parse(yaml);
    const Model second = parse(first.resolved_yaml);
    EXPECT_TRUE(members(first) == members(second)) << first.resolved_yaml << second.resolved_yaml;
    EXPECT_TRUE(same_items(first.sea.waves, second.sea.waves));
    for (const Side side : all_sides) {
      EXPECT_EQ(members(first.site->zone(side)), members(second.site->zone(side)));
    }
    EXPECT_TRUE(same_items(first.output.gauges, second.output.gauges));
  }
  EXPECT_TRUE(says(parse(rich).resolved_yaml, {"nz: 9", "ramp:", "width:", "step:", "every:",
                                               "tolerance:", "water_level: 1.0e-05", "\"007\":"}));
}

TEST(Model, OverridesReachListsAndMakeSections) {
  const Model model =
      parse(flume + low_wave + generation,
            {"waves.0.height=0.03", "waves.1={type: linear, height: 0.01, period: 3}",
             "domain.x.1=90", "solver.tolerance=1e-6", "boundaries.west.width=12"});
  ASSERT_EQ(model.sea.waves.size(), 2);
  EXPECT_EQ(model.sea.waves[0].wave.height, 0.03);
  EXPECT_EQ(model.site->grid.x.upper, 90);
  EXPECT_EQ(model.numerics.solver.tolerance, 1e-6);
  EXPECT_EQ(members(model.site->zone(west)), std::tuple(Zone::Type::generation, 12));
}

TEST(Model, AsksBeforeAllocatingAGrid) {
  const ReadOptions options{.overrides = {"grid={nx: 1e7, ny: 1e7}"},
                            .admit = [](const Grid& grid, const SolverOptions&) {
                              if (grid.columns() == 100'000'000'000'000)
                                throw EnvironmentError("too large");
                            }};
  EXPECT_THROW(parse_case(basin, "case.yaml", options), EnvironmentError);
}

TEST(Model, WarnsOfWhatIsLegalButDoubtful) {
  const std::string tank = flume + low_wave + generation;
  EXPECT_EQ(only_warning(tank), "0 warnings");
  EXPECT_TRUE(says(only_warning(tank, {"bathymetry.depth=2 - x/200"}),
                   {"case.yaml:6: boundaries.west:", "1.8 to 2 m"}));
  EXPECT_TRUE(says(only_warning(tank, {"waves.depth=3"}), {"waves.depth", "depth of 2 m"}));
  EXPECT_TRUE(
      says(warnings(tank, {"waves.depth=3", "boundaries.west={type: generation, flatten: true}"}),
           {"waves.depth", "depth of 2 m"}));
  EXPECT_TRUE(says(only_warning(flume + low_wave), {"nothing uses"}));
  EXPECT_TRUE(says(only_warning(tank, {"waves.direction=180"}), {"do not head into"}));
  EXPECT_TRUE(says(only_warning(tank, {"time.step=0.5"}), {"time.step", "stability limit"}));
  EXPECT_TRUE(says(only_warning(tank, {"grid.nx=26"}), {"only 5 points"}));
  EXPECT_TRUE(says(only_warning(tank, {"bathymetry.depth=160", "grid.nz=5", "grid.stretch=0"}),
                   {"kh = 50.3", "grid.nz"}));
  EXPECT_TRUE(says(only_warning(tank, {"waves.height=0.8"}), {"stream_function"}));
  EXPECT_TRUE(says(only_warning(flume, {"bathymetry.depth=2 + y"}), {"uses y"}));
  EXPECT_TRUE(says(
      only_warning(flume, {"boundaries.west=periodic", "bathymetry.depth=if(x < 50, 2, 1.75)"}),
      {"jumps by 0.25"}));
}

TEST(Resolution, GivesTheFiguresOfLinearTheory) {
  const Model model =
      parse(flume + low_wave + generation,
            {"grid.order=2", "bathymetry.depth=if(x < 90, 2, 0.1)", "waves.mean_flow=eulerian"});
  const Resolution figures = resolution_of(model);
  const double omega = std::sqrt(9.81 * pi / 10 * std::tanh(pi / 5));
  ASSERT_EQ(figures.trains.size(), 1);
  const TrainResolution& train = figures.trains[0];
  const double period = model.sea.sources[0].local_period();
  EXPECT_NEAR(period, 2 * pi / omega, 1e-12);
  EXPECT_NEAR(model.sea.sources[0].wave.kh(), pi / 5, 1e-14);
  EXPECT_NEAR(train.steepness, 0.01 / 0.71, 1e-4);  // the highest wave of ten depths is 0.71 depths
  EXPECT_NEAR(train.points_per_wavelength, 40, 1e-12);
  EXPECT_NEAR(train.least_points_per_wavelength,
              std::sqrt(9.81 * 0.1) * (1 - omega * omega * 0.1 / 9.81 / 6) * period / 0.5, 0.01);
  EXPECT_NEAR(figures.courant, 20 / period * 0.05 / 0.5, 1e-12);
  EXPECT_NEAR(figures.stability_share, 0.05 * std::sqrt(9.81 * 4) / std::sqrt(8), 1e-7);
}

}  // namespace
}  // namespace undula
