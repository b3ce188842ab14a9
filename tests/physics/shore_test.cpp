// The moving shore, against exact solutions of the shallow-water equations.
#include <numeric>

#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Shore);
UNDULA_SUITE_ON_BOTH(Swash);

/// The water's thickness in metres at every node, from elevations that are NaN where it is dry.
std::vector<double> thickness_of(std::span<const double> eta, const std::vector<double>& depth) {
  std::vector<double> water(depth.size());
  for (std::size_t n = 0; n < depth.size(); ++n) {
    water[n] = std::isnan(eta[n]) ? 0 : eta[n] + depth[n];
  }
  return water;
}

const std::string island = R"(
domain: {x: [0, 12], y: [0, 8]}
grid: {nx: 49, ny: 33}
bathymetry: {depth: 'if(x > 11, -1, 0.5 - 0.53*exp(-((x-7)^2 + (y-4)^2)/3))'}
time: {end: 2}
)";

TEST_P(Shore, ALakeAtRestStaysExactlyStill) {
  Basin basin(device(), island);
  const std::vector<double> eta = basin.run().eta();
  for (std::size_t n = 0; n < eta.size(); ++n) {
    EXPECT_EQ(eta[n], std::max(-basin.setup.site->depth[n], 0.0)) << n;
  }
}

TEST_P(Swash, AnIslandFloodsAndNoWaterIsLost) {
  const StoredRun run(device(), island,
                      {"initial.eta=0.2*exp(-x^2/4)", "time.end=10", "output.statistics={}"});
  ASSERT_EQ(run["/diagnostics/time"].back(), 10);
  const auto [least, most] = std::ranges::minmax(run["/diagnostics/volume"]);
  EXPECT_LT(most - least, 1e-12 * most);
  const std::vector<double> depth = run["/depth"];
  const std::vector<double> wet = run["/statistics/wet"];
  const std::vector<double> highest = run["/statistics/max"];
  const std::vector<double> lowest = run["/statistics/min"];
  const std::size_t top = run.setup.site->grid.index(28, 16);
  EXPECT_NEAR(depth[top], -0.03, 1e-6);
  EXPECT_TRUE(wet[top] > 0 && wet[top] < 1) << wet[top];
  for (std::size_t n = 0; n < depth.size(); ++n) {
    EXPECT_FALSE(lowest[n] + depth[n] < -1e-6) << n;
    EXPECT_EQ(std::isnan(highest[n]), depth[n] == -1) << n;
  }
}

TEST_P(Swash, WaterCirclesInThackersBowl) {
  // A plane surface turns round a paraboloid of radius 24 m, with its centre 8 m off the axis.
  const double omega = std::sqrt(2 * g * 0.1) / 24;
  Basin basin(device(), fmt::format(R"(
domain: {{x: [-35.5, 35.5], y: [-35.5, 35.5]}}
grid: {{nx: 72, ny: 72, nz: 3}}
friction: false
bathymetry: {{depth: 0.1*(1 - (x*x + y*y)/576)}}
initial: {{eta: 0.8/576*(2*x - 8), phi: {}*y}}
time: {{end: {}}}
)",
                                    8 * omega, 2 * pi / omega));
  const std::vector<double> water = thickness_of(basin.run().eta(), basin.setup.site->depth);
  Complex moment;
  for (std::size_t n = 0; n < water.size(); ++n) {
    moment += water[n] * Complex(basin.grid().x.node(static_cast<int>(n % 72)),
                                 basin.grid().y.node(static_cast<int>(n / 72)));
  }
  const Complex centre = moment / std::reduce(water.begin(), water.end()) / 8.0;
  EXPECT_NEAR(measured("radius after a period", std::abs(centre)), 1, 0.01);
  EXPECT_NEAR(std::arg(centre), 0, 0.02 * 2 * pi);
}

/// Stoker's bore from 1 m of water into `low` metres: the depth behind it, and its speed.
std::pair<double, double> stokers_bore(double low) {
  double lower = low;
  double upper = 1;
  while (upper - lower > 1e-12) {
    const double h = (lower + upper) / 2;
    (2 * (1 - std::sqrt(h)) > (h - low) * std::sqrt((h + low) / (2 * h * low)) ? lower : upper) = h;
  }
  return {lower, std::sqrt(g * lower * (lower + low) / (2 * low))};
}

TEST_P(Swash, ABoreHasTheSpeedOfTheJumpConditions) {
  for (const double low : {0.1, 0.3}) {
    const auto [behind, speed] = stokers_bore(low);
    Basin basin(device(), fmt::format(R"(
domain: {{x: [-50, 50]}}
grid: {{nx: 400}}
friction: false
bathymetry: {{depth: {}}}
initial: {{eta: 'if(x < 0, {}, 0)'}}
time: {{end: 9}}
)",
                                      low, 1 - low));
    const auto front = [&, half = (behind - low) / 2] {
      const std::vector<double> eta = basin.eta();
      int i = 399;
      while (eta[i] < half) --i;
      return basin.grid().x.node(i) + 100.0 / 399 * (eta[i] - half) / (eta[i] - eta[i + 1]);
    };
    const double start =
        basin.run(static_cast<int>(basin.setup.numerics.steps * 2 / 3)).simulation.time();
    const double from = front();
    const double end = basin.run().simulation.time();
    EXPECT_NEAR(measured("bore's speed over Stoker's", (front() - from) / (end - start) / speed), 1,
                0.01);
  }
}

TEST_P(Swash, ASolitaryWaveRunsUpAsSynolakisLawSays) {
  const StoredRun run(device(), R"(
domain: {x: [-100, 2]}
friction: false
bathymetry: {depth: 'min(1, -x/19.85)'}
waves: {type: solitary, height: 0.01, position: -58, depth: 1}
initial: waves
time: {end: 30}
output: {runup: {}}
)");
  const double law = 2.831 * std::sqrt(19.85) * std::pow(0.01, 1.25);
  EXPECT_NEAR(measured("run-up over the law's", std::ranges::max(run["/runup/level"]) / law), 1,
              0.1);
}

TEST_P(Swash, WhatCrossesADikeIsWhatFillsTheBasinBehindIt) {
  const StoredRun run(device(), R"(
domain: {x: [0, 20]}
grid: {dx: 0.05}
bathymetry: {profile: [[14, 0.5], [16.2, -0.05], [16.6, -0.05], [17, 0.2]]}
waves: {type: solitary, height: 0.1, position: 7}
initial: waves
time: {end: 12}
output: {discharge: {lines: {crest: [17.025]}}, surface: {every: 12}}
)");
  const std::vector<double> depth = run["/depth"];
  const std::vector<double> eta = run["/eta"];
  const auto behind = [&](std::span<const double> surface) {
    const std::vector<double> water = thickness_of(surface, depth);
    return 0.05 * (std::reduce(water.begin() + 341, water.end()) - water.back() / 2);
  };
  const double filled = behind(std::span(eta).last(depth.size())) - behind(eta);
  EXPECT_GT(filled, 0.01);
  EXPECT_NEAR(run["/discharge/volume"].back(), filled, 1e-4 * filled);
}

TEST_P(Swash, APaddleOfALongStrokeKeepsASmoothSurfaceBeforeACliff) {
  for (const char* motion : {"boundaries.west.motion=piston", "boundaries.west.motion=flap"}) {
    Basin basin(device(), R"(
domain: {x: [0, 24]}
grid: {dx: 0.1}
bathymetry: {profile: [[20, 1], [20.5, -2]]}
waves: {type: stream_function, height: 0.3, period: 5}
boundaries: {west: {type: paddle, absorb: false, order: 1}}
time: {end: 40}
)",
                {motion});
    while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
      basin.simulation.step();
      const std::vector<double> eta = basin.eta();
      ASSERT_LT(std::abs(eta[0] - 2 * eta[1] + eta[2]), 0.1) << motion << basin.simulation.time();
    }
  }
}

TEST_P(Swash, ATideFillsABayThroughItsZone) {
  Basin basin(device(), R"(
domain: {x: [0, 400]}
grid: {dx: 4}
bathymetry: {profile: [[200, 4], [400, -2]], water_level: 0.5*sin(pi*t/4000)^2}
boundaries: {west: {type: absorption, width: 100}}
time: {end: 2000}
)");
  const std::vector<double> eta = basin.run().eta();
  for (std::size_t n = 0; n < eta.size(); ++n) {
    const double depth = basin.setup.site->depth[n] + 0.5;
    EXPECT_NEAR(eta[n], 0.5 - std::min(depth, 0.0), 0.01) << n;
  }
}

}  // namespace
}  // namespace undula::testing
