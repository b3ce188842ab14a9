// Which waves break, where, and what is left of them.
#include "kernels/executor.hpp"
#include "stepping/registry.hpp"
#include "tests/physics/stored_run.hpp"
#include "waves/steady_wave.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Breaking);

/// Runs to the end.
bool breaks(Basin& basin) {
  bool broke = false;
  while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
    basin.simulation.step();
    broke = broke || basin.simulation.diagnostics().breaking;
  }
  return broke;
}

std::string steep_wave(double kh) {
  const double length = 2 * pi / kh;
  return fmt::format(R"(
domain: {{x: [0, {0}]}}
bathymetry: {{depth: 1}}
waves: {{type: stream_function, height: {1}, length: {0}}}
boundaries: {{west: periodic, east: periodic}}
initial: waves
time: {{end: {2}}}
)",
                     length, 0.85 * highest_height(length, 1), 4 * pi / omega_of(kh, 1));
}

TEST_P(Breaking, SparesSteadyWavesAt85PercentOfTheHighest) {
  for (const double kh : {0.3, 0.6, 1.0, 2.0, 2 * pi}) {
    for (const char* grid : {"grid={}", "grid={nx: 32}", "grid={nx: 64}"}) {
      Basin basin(device(), steep_wave(kh), {grid});
      EXPECT_FALSE(breaks(basin)) << "kh = " << kh << ", " << grid;
    }
  }
}

TEST_P(Breaking, SparesThemAtAnAngleToTheGrid) {
  for (const double kh : {0.6, 4.0}) {
    const double side = std::numbers::sqrt2 * 2 * pi / kh;
    Basin basin(device(), steep_wave(kh),
                {fmt::format("domain={{x: [0, {0}], y: [0, {0}]}}", side), "grid={nx: 64, ny: 56}",
                 "waves.direction=45", "boundaries.south=periodic", "boundaries.north=periodic",
                 fmt::format("time.end={}", 2 * pi / omega_of(kh, 1))});
    EXPECT_FALSE(breaks(basin)) << "kh = " << kh;
  }
}

TEST_P(Breaking, SparesThemOnAGridThatIsCoarseAlongTheirCrests) {
  Basin basin(device(), steep_wave(0.6), {"domain.y=[0, 40]", "grid={nx: 64, ny: 5}"});
  EXPECT_FALSE(breaks(basin));
}

TEST_P(Breaking, SparesASolitaryWaveAt85PercentOfTheHighest) {
  for (const char* grid : {"grid={}", "grid={dx: 0.4}"}) {
    Basin basin(device(), R"(
domain: {x: [0, 50]}
bathymetry: {depth: 1}
waves: {type: solitary, height: 0.85*0.833, position: 15}
initial: waves
time: {end: 4}
)",
                {grid});
    EXPECT_FALSE(breaks(basin)) << grid;
  }
}

TEST_P(Breaking, SparesThemWhereAZoneMeetsItsWall) {
  Basin basin(
      device(), steep_wave(1),
      {"domain.x=[0, 12*pi]", "grid.dx=0.1", "boundaries={west: generation, east: absorption}"});
  EXPECT_FALSE(breaks(basin));
}

TEST_P(Breaking, SparesStandingWavesOfHalfTheLimitingHeight) {
  for (const double kh : {0.3, 0.6, 1.0, 3.0}) {
    // The limit is H / L = 0.218 tanh kh, and a wall doubles what comes in.
    const double length = 2 * pi / kh;
    Basin basin(
        device(), steep_wave(kh),
        {fmt::format("domain.x=[0, {}]", 4 * length), "grid.nx=193", "initial=still",
         fmt::format("waves.height={}", 0.218 * std::tanh(kh) * length / 4),
         fmt::format("time.end={}", 32 * pi / omega_of(kh, 1)), "boundaries={west: generation}"});
    EXPECT_FALSE(breaks(basin)) << "kh = " << kh;
  }
}

TEST_P(Breaking, ChangesNothingUntilAWaveBreaks) {
  Basin on(device(), steep_wave(1), {"grid.nx=64"});
  Basin off(device(), steep_wave(1), {"grid.nx=64", "breaking=false"});
  EXPECT_EQ(on.run().eta(), off.run().eta());
}

TEST_P(Breaking, TakesNoMemoryForGentleWaves) {
  Basin on(device(), steep_wave(1), {"waves.height=0.2"});
  Basin off(device(), steep_wave(1), {"waves.height=0.2", "breaking=false"});
  const std::size_t before = on.simulation.memory_used();
  EXPECT_EQ(on.run().simulation.memory_used(), before);
  // Only a table along each axis tells where a breaker may start.
  EXPECT_LT(before - off.simulation.memory_used(), on.grid().columns() * 4 + 256);
}

TEST_P(Breaking, SparesAStandingWaveUnderItsLimit) {
  // Its height is 0.18 of its length, where the limit is 0.218.
  for (const char* grid : {"grid.nx=33", "grid.nx=97"}) {
    const std::string yaml = R"(
domain: {x: [0, pi]}
bathymetry: {depth: 4}
initial: {eta: 0.5144*cos(x) + 0.1323*cos(2*x) + 0.0511*cos(3*x)}
time: {end: 20}
)";
    Basin basin(device(), yaml, {grid});
    const double energy = basin.simulation.diagnostics().energy;
    EXPECT_NEAR(basin.run().simulation.diagnostics().energy / energy, 1, 0.01) << grid;
  }
}

/// Rapp and Melville's group: equal amplitudes over 0.73 of the central frequency, 0.88 Hz, which
/// add up to `steepness` over the central wavenumber.
std::string focusing_group(double steepness) {
  std::vector<double> wavenumbers;
  double weights = 0;
  for (int n = 1; n < 60; ++n) {
    const double k = 2 * pi * n / 24;
    if (std::abs(omega_of(k, 0.6) / (2 * pi * 0.88) - 1) > 0.365) continue;
    wavenumbers.push_back(k);
    weights += group_speed_of(omega_of(k, 0.6), 0.6);
  }
  std::string eta = "0";
  std::string phi = "0";
  for (const double k : wavenumbers) {
    const double omega = omega_of(k, 0.6);
    const double a = steepness / k_of(2 * pi * 0.88, 0.6) * group_speed_of(omega, 0.6) / weights;
    eta += fmt::format("+{}*cos({}*(x-12)+{})", a, k, 10 * omega);
    phi += fmt::format("+{}*sin({}*(x-12)+{})", a * g / omega, k, 10 * omega);
  }
  return fmt::format(R"(
domain: {{x: [0, 24]}}
grid: {{dx: 0.06}}
bathymetry: {{depth: 0.6}}
boundaries: {{west: periodic, east: periodic}}
initial: {{eta: {}, phi: {}}}
time: {{end: 16, step: 0.02}}
)",
                     eta, phi);
}

double loss_of(Basin basin) {
  const double energy = basin.simulation.diagnostics().energy;
  return 1 - basin.run().simulation.diagnostics().energy / energy;
}

TEST_P(Breaking, AGroupInDeepWaterBreaksFromTheMeasuredSteepness) {
  // Breaking was incipient at 0.25. A spilling breaker at 0.278 took a tenth of the energy, and a
  // plunging one at 0.352 a quarter.
  Basin incipient(device(), focusing_group(0.24));
  EXPECT_FALSE(breaks(incipient));
  EXPECT_NEAR(measured("loss at 0.278", loss_of({device(), focusing_group(0.278)})), 0.1, 0.1 / 3);
  EXPECT_NEAR(measured("loss at 0.352", loss_of({device(), focusing_group(0.352)})), 0.25,
              0.25 / 3);
}

TEST_P(Breaking, TheLossDoesNotDependOnTheStep) {
  const double loss = loss_of({device(), focusing_group(0.39), {"time.step=0.005"}});
  const double with_long_step = loss_of({device(), focusing_group(0.39), {"time.step=0.025"}});
  EXPECT_NEAR(measured("loss with 5 times the step, relative", with_long_step / loss), 1, 0.05);
}

/// Regular waves run from `depth` up a slope, onto a shelf with an absorption zone at its end.
struct Beach {
  double height;
  double period;
  double depth;
  double slope;
  double dx;
  double shelf_depth = height / 5;
  double shelf_length = 0;

  [[nodiscard]] std::string yaml() const {
    const double length = 2 * pi / k_of(2 * pi / period, depth);
    const double speed = std::sqrt(g * shelf_depth);
    const double edge = (depth - shelf_depth) / slope;
    const double zone = std::max(2 * period * speed, 8 * dx);
    const double start = 8 * period + 2 * edge / std::sqrt(g * depth) + shelf_length / speed;
    return fmt::format(R"(
domain: {{x: [{}, {}]}}
grid: {{dx: {}, nz: 7}}
bathymetry: {{profile: [[0, {}], [{}, {}]]}}
waves: {{type: stream_function, height: {}, period: {}, mean_flow: mass}}
boundaries: {{west: {{type: generation, width: {}}}, east: {{type: absorption, width: {}}}}}
time: {{end: {}}}
output: {{statistics: {{start: {}}}}}
)",
                       -1.5 * length, edge + shelf_length + zone, dx, depth, edge, shelf_depth,
                       height, period, 1.3 * length, zone, start + 3 * period, start);
  }

  /// Goda's (2010) height over depth at breaking.
  [[nodiscard]] double breaker_index(double h) const {
    const double share = h / (g * period * period / (2 * pi));
    return 0.17 / share * (1 - std::exp(-1.5 * pi * share * (1 + 11 * std::pow(slope, 4.0 / 3))));
  }
};

struct Section {
  explicit Section(const StoredRun& run)
      : x(run["/x"]), depth(run["/depth"]), breaking(run["/statistics/breaking"]) {
    const std::vector<double> lowest = run["/statistics/min"];
    height = run["/statistics/max"];
    for (std::size_t i = 0; i < x.size(); ++i) height[i] -= lowest[i];
  }

  [[nodiscard]] std::size_t node_at_depth(double h) const {
    return std::ranges::find_if(depth, [h](double d) { return d <= h; }) - depth.begin();
  }
  [[nodiscard]] std::size_t break_point() const {
    return std::ranges::find_if(breaking, [](double b) { return b > 0; }) - breaking.begin();
  }
  [[nodiscard]] double ratio(std::size_t node) const { return height.at(node) / depth.at(node); }

  std::vector<double> x;
  std::vector<double> depth;
  std::vector<double> breaking;
  std::vector<double> height;
};

TEST_P(Breaking, RegularWavesBreakNearGodasHeightAndStaySaturated) {
  // Ting and Kirby's two, one of Hansen and Svendsen's, and swell on the grid of a real coast.
  for (const Beach& beach :
       {Beach{0.125, 2, 0.4, 1 / 35.0, 0.04}, Beach{0.128, 5, 0.4, 1 / 35.0, 0.04},
        Beach{0.043, 3.33, 0.36, 1 / 34.26, 0.025}, Beach{2, 10, 8, 1 / 30.0, 2},
        Beach{2, 10, 8, 1 / 30.0, 5}, Beach{2, 10, 8, 0.01, 2}, Beach{2, 10, 8, 0.01, 5}}) {
    const std::string name =
        fmt::format("T = {} s, 1:{:.0f}, dx = {} m", beach.period, 1 / beach.slope, beach.dx);
    const Section profile(StoredRun(device(), beach.yaml()));
    const std::size_t first = profile.break_point();
    const double depth = profile.depth.at(first);
    EXPECT_NEAR(measured(name + ": H / h at breaking", profile.ratio(first)) /
                    measured("by Goda", beach.breaker_index(depth)),
                1, 0.2);
    const std::size_t inner = profile.node_at_depth(depth / 2);
    EXPECT_GT(measured("at half that depth", profile.ratio(inner)), 0.3);
    EXPECT_LT(profile.ratio(inner), 1.1);
  }
}

TEST_P(Breaking, OnAShelfABreakerFadesAtDallysStableHeight) {
  for (const Beach& beach :
       {Beach{0.1, 2, 0.4, 0.05, 0.03, 0.125, 7}, Beach{2, 9, 8, 0.05, 3, 2.5, 140}}) {
    const Section profile(StoredRun(device(), beach.yaml()));
    const std::size_t edge = profile.node_at_depth(1.001 * beach.shelf_depth);
    const auto far = edge + static_cast<std::size_t>(45 * beach.shelf_depth / beach.dx);
    EXPECT_GT(profile.breaking.at(edge), 0.1);
    EXPECT_LT(profile.breaking.at(far), profile.breaking.at(edge) / 2);
    EXPECT_NEAR(measured("stable H / h", profile.ratio(far)), 0.4, 0.06);
  }
}

const std::string storm = R"(
domain: {x: [0, 150], y: [0, 150]}
bathymetry: {depth: 60}
waves: {type: jonswap, hs: 7, tp: 8, spread: 25}
boundaries: {west: periodic, east: periodic, south: periodic, north: periodic}
initial: waves
time: {end: 40}
)";

TEST_P(Breaking, AJetUpAWallFallsBackOnAFineGrid) {
  for (const char* spacing : {"grid.dx=0.25", "grid.dx=0.125"}) {
    Basin basin(device(), R"(
domain: {x: [0, 160]}
bathymetry: {profile: [[80, 7], [160, 1.5]]}
waves: {type: solitary, height: 4, position: 40}
initial: waves
time: {end: 18}
)",
                {spacing});
    const Diagnostics first = basin.simulation.diagnostics();
    const Diagnostics last = basin.run().simulation.diagnostics();
    EXPECT_NEAR(last.volume / first.volume, 1, 1e-4);
    EXPECT_LT(last.energy, first.energy);
    // Five seconds after the impact, the bore has left, and the last 5 m are nearly level. A slot
    // would reach the bed.
    const std::vector<double> eta = basin.eta();
    const auto [low, high] = std::ranges::minmax(std::span(eta).last(eta.size() / 32));
    EXPECT_LT(measured("range over the depth", (high - low) / 1.5), 0.5);
  }
}

TEST_P(Breaking, AStormBreaksInTheMemoryForetold) {
  Basin basin(device(), storm);
  const std::size_t calm = basin.simulation.memory_used();
  EXPECT_TRUE(breaks(basin));
  ASSERT_FALSE(basin.simulation.is_accelerated());
  EXPECT_EQ(basin.simulation.registry().cost().later.at("if waves are steep"),
            basin.simulation.memory_used() - calm);
}

TEST_P(Breaking, AStepThatTheHostWatchesGivesTheSameBits) {
  Basin recorded(device(), storm, {"time.end=8"});
  Basin watched(device(), storm, {"time.end=8"});
  Profile times;
  watched.simulation.executor().set_profile(&times);
  ASSERT_TRUE(breaks(recorded));
  EXPECT_EQ(recorded.eta(), watched.run().eta());
}

TEST(BreakingOnThreads, GivesTheSameBits) {
  Basin one(cpu_device(1), storm, {"time.end=4", "grid={nx: 128, ny: 96}"});
  Basin three(cpu_device(3), storm, {"time.end=4", "grid={nx: 128, ny: 96}"});
  ASSERT_TRUE(breaks(one));
  EXPECT_EQ(one.eta(), three.run().eta());
}

}  // namespace
}  // namespace undula::testing
