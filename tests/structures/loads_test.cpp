// Forces and moments, against linear theory. postprocess/tests/test_loads.py has steep waves.
#include "tests/structures/series.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Loads);

constexpr double sea_density = 1025;

/// The height over the bed at which a linear wave's load acts.
double arm_of(double k, double h) {
  return h - (std::cosh(k * h) - 1) / (k * std::sinh(k * h));
}

TEST_P(Loads, ACylinderHasMacCamyAndFuchsForce) {
  const double k = 2 * pi / 50;
  const double period = 2 * pi / omega_of(k, 10);
  for (const double ka : {0.2, 1.0, 2.0}) {
    const StoredRun run(device(), fmt::format(R"(
domain: {{x: [-125, 125], y: [0, 75]}}
bathymetry: {{depth: 10}}
waves: {{type: linear, height: 0.1, length: 50}}
boundaries: {{west: generation, east: absorption, north: open}}
structures: [{{name: half, circle: {{center: [0, 0], radius: {}}}}}]
time: {{end: {}, step: {}}}
output: {{loads: {{bodies: [half]}}}})",
                                              ka / k, 14 * period, period / 50));
    const double slope = std::hypot(std::cyl_bessel_j(0, ka) - std::cyl_bessel_j(2, ka),
                                    std::cyl_neumann(0, ka) - std::cyl_neumann(2, ka)) /
                         2;
    const double half = 2 * sea_density * g * 0.05 * std::tanh(10 * k) / (k * k * slope);
    const auto amplitude = [&](const char* name) {
      return std::abs(last_amplitude(series_of(run, "loads", name), 50));
    };
    EXPECT_NEAR(measured("force over theory's", amplitude("fx") / half), 1, 0.03);
    EXPECT_NEAR(measured("moment over theory's", amplitude("my") / half / arm_of(k, 10)), 1, 0.03);
  }
}

/// A low standing wave of one half length between x = 0 and 20, in 8 m of water.
void expect_standing_load(const StoredRun& run, const char* force, const char* moment,
                          Point factors, std::size_t body, double slack) {
  const double k = pi / 20;
  const double most = sea_density * g * 1e-3 * std::tanh(8 * k) / k;
  const Series time = run["/loads/time"];
  ASSERT_EQ(time, run["/diagnostics/time"]);
  const Series forces = series_of(run, "loads", force, body);
  const Series moments = series_of(run, "loads", moment, body);
  for (std::size_t n = 0; n < time.size(); ++n) {
    const double wanted = most * std::cos(omega_of(k, 8) * time[n]);
    ASSERT_NEAR(forces[n] / factors.x, wanted, slack * most) << time[n];
    ASSERT_NEAR(moments[n] / factors.y / arm_of(k, 8), wanted, slack * most) << time[n];
  }
}

const std::string standing_flume = R"(
domain: {x: [0, 20]}
grid: {dx: 0.5}
bathymetry: {depth: 8}
initial: {eta: 1e-3*cos(pi*x/20)}
time: {end: 6, step: 0.1}
output: {loads: {bodies: [west, east]}}
)";

TEST_P(Loads, AreRightOnAWallFromTheFirstStepToTheLast) {
  const StoredRun run(device(), standing_flume);
  expect_standing_load(run, "fx", "my", {-1, -1}, 0, 0.003);
  expect_standing_load(run, "fx", "my", {-1, -1}, 1, 0.003);
  // A structure has water on both sides, and that behind it is still.
  for (const char* ends : {"[20, 22.2]", "[20, 20]"}) {
    const StoredRun behind(
        device(), standing_flume,
        {"domain.x=[0, 30]", "grid.dx=0.48", "initial.eta=1e-3*cos(pi*x/20)*(x < 20.1)",
         fmt::format("structures={{name: quay, x: {}}}", ends), "output.loads.bodies=[quay]"});
    expect_standing_load(behind, "fx", "my", {-1, -1}, 0, 0.01);
  }
}

TEST_P(Loads, EndAtTheCrestOfACaisson) {
  const std::string yaml = "structures: {name: caisson, x: [20.1, 25], crest: 2}" + standing_flume;
  const std::vector<std::string> changes{"domain.x=[0, 30]", "grid.dx=0.25",
                                         "output.loads.bodies=[caisson]"};
  const auto with = [&](const char* surface) {
    std::vector<std::string> all = changes;
    all.insert(all.end(), {surface, "time.step=0.02", "solver.tolerance=1e-6"});
    return all;
  };
  expect_standing_load(StoredRun(device(), yaml, with("initial.eta=1e-3*cos(pi*x/20)*(x < 21)")),
                       "fx", "my", {-1, -1}, 0, 0.04);
  // Water that stands 1 m over the crest on one side, at the moment when it is let go.
  std::vector<std::string> flooded = with("initial.eta=3*(x < 23)");
  flooded.insert(flooded.end(), {"structures.x=[10.1, 28]", "time.end=0.1"});
  const double force = sea_density * g * (11 * 11 - 1 - 8 * 8) / 2;
  EXPECT_NEAR(StoredRun(device(), yaml, flooded)["/loads/fx"].front(), force, 0.01 * force);
}

TEST_P(Loads, GoAlongTheMapsAxes) {
  const StoredRun run(device(), standing_flume,
                      {"domain={x: [0, 20], y: [0, 3], rotation: 90}", "grid.dy=0.5",
                       "initial.eta=1e-3*cos(pi*y/20)"});
  expect_standing_load(run, "fy", "mx", {-3, 3}, 1, 0.003);
}

TEST_P(Loads, APileOnACurrentHasMorisonsForce) {
  const StoredRun run(device(), R"(
domain: {x: [0, 40]}
bathymetry: {depth: 8}
current: [0.5]
waves: {type: linear, height: 0.004, length: 40}
initial: waves
boundaries: {west: periodic}
time: {end: 6}
output: {loads: {piles: {a: {at: [3], diameter: 2, cm: 1.8, cd: 0, acceleration: local},
                         b: {at: [3], diameter: 2, cm: 1.8, cd: 0}, c: {at: [3], diameter: 2, cm: 0, cd: 1.2}}}})");
  const double k = 2 * pi / 40;
  const double omega = omega_of(k, 8);
  const double flux = 0.002 * omega / k;
  const double mass = sea_density * 1.8 * pi * flux;
  const Series time = run["/loads/time"];
  const Series force = run["/loads/fx"];
  for (std::size_t n = 0; n < time.size(); ++n) {
    const double phase = 3 * k - (omega + 0.5 * k) * time[n];
    ASSERT_NEAR(force[3 * n] / mass, (omega + 0.5 * k) * std::sin(phase), 0.003 * omega);
    ASSERT_NEAR(force[3 * n + 1] / mass, omega * std::sin(phase), 0.003 * omega);
    const double squares = 0.25 * (8 + 0.002 * std::cos(phase)) + flux * std::cos(phase);
    ASSERT_NEAR(force[3 * n + 2] / (sea_density * 1.2), squares, 0.01 * flux);
  }
}

TEST_P(Loads, ABreakerSlamsAPileOnceAWaveAsGodaHasIt) {
  const StoredRun run(device(), R"(
domain: {x: [0, 330]}
bathymetry: {profile: [[130, 8], [330, -2]]}
waves: {type: stream_function, height: 2.5, period: 7}
boundaries: {west: generation}
time: {end: 105}
output:
  gauges: {points: [250], start: 77}
  loads: {start: 77, piles: {deep: {at: [150], diameter: 1}, surf: {at: [250], diameter: 1}}})");
  EXPECT_EQ(largest_size(series_of(run, "loads", "slam", 0)), 0);
  const Series slam = series_of(run, "loads", "slam", 1);
  const Series eta = series_of(run, "gauges", "eta");
  int slams = 0;
  for (std::size_t n = 1; n < slam.size(); ++n) {
    if (slam[n] == 0 || slam[n - 1] > 0) continue;
    ++slams;
    // A breaker travels at about the speed of a solitary wave, in these 2 m of water.
    const double goda = pi * sea_density * 0.5 * 0.4 * eta[n] * g * (2 + eta[n]);
    EXPECT_NEAR(measured("slam over Goda's", slam[n] / goda), 1, 0.3);
    EXPECT_GT(series_of(run, "loads", "fx", 1)[n], slam[n]);
  }
  EXPECT_EQ(slams, 4);
}

}  // namespace
}  // namespace undula::testing
