// Structures with a crest, and the water in their stones.
#include "tests/structures/series.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Mounds);

TEST_P(Mounds, ALakeStaysAtRestInAndAroundThem) {
  const StoredRun run(device(), R"(
domain: {x: [0, 40], y: [0, 30]}
grid: {dx: 1, dy: 1}
bathymetry: {depth: 3 - x/20, water_level: 0.5}
structures:
  - {wall: [[10, -5], [16.3, 14]], crest: 1.5, slope: 2, porosity: 0.4, stone: 0.5}
  - {circle: {center: [28, 20], radius: 4}, crest: 0, porosity: 0.3, stone: 0.1}
time: {end: 5}
output: {gauges: {points: [[13, 4], [28, 20]]}})");
  EXPECT_LT(largest_size(run["/eta"]), 1e-12);
  EXPECT_LT(largest_size(run["/gauges/eta"]), 1e-12);
  // The crest is a height over the bed's datum.
  EXPECT_NEAR(std::ranges::min(run["/depth"]), -1, 1e-6);
}

TEST_P(Mounds, ACrestBetweenTheNodesHoldsTheWaterBack) {
  const StoredRun run(device(), R"(
domain: {x: [0, 20], y: [0, 10]}
grid: {dx: 0.5, dy: 0.5}
bathymetry: {depth: 0.5}
structures: [{wall: [[8.1, -1], [13.3, 11]], crest: 0.4, slope: 0.3}]
initial: {eta: 0.1*exp(-(x - 3)^2)}
time: {end: 10}
output: {gauges: {points: [[6, 5], [17, 5]]}})");
  EXPECT_GT(largest_size(series_of(run, "gauges", "eta", 0)), 0.02);
  EXPECT_LT(largest_size(series_of(run, "gauges", "eta", 1)), 1e-9);
}

// Between two reservoirs, Dupuit's flux q through a block of the width w has
//   g dh/dx = -(a q/h + b q^2/h^2),  so  g w = integral of h^2 dh / (a q h + b q^2).
TEST_P(Mounds, WaterSeepsThroughAtForchheimersRate) {
  const StoredRun run(device(), R"(
domain: {x: [0, 8]}
grid: {dx: 0.04}
bathymetry: {depth: 0.3}
structures: [{x: [3.5, 4.5], crest: 0.5, porosity: 0.4, stone: 0.005}]
initial:
  eta: 0.2*min(1, max(0, 4.5 - x))
time: {end: 40}
output: {precision: double, surface: {every: 2}})");
  const Series eta = run["/eta"];
  const auto level = [&](std::size_t snapshot, int first) {
    const auto nodes = std::span(eta).subspan(201 * snapshot + first, 88);
    const double on_wall = first == 0 ? nodes.front() : nodes.back();
    return 0.3 + (std::reduce(nodes.begin(), nodes.end()) - on_wall / 2) / 87.5;
  };
  const double flux = 3.5 * (level(5, 0) - level(15, 0)) / 20;
  const double a = 500 * 1e-6 * 0.36 / (0.064 * 0.005 * 0.005);
  const double b = 2 * 0.6 / (0.064 * 0.005);
  double width = 0;
  for (int n = 0; n < 100; ++n) {
    const double fall = level(10, 0) - level(10, 113);
    const double h = level(10, 113) + fall * (n + 0.5) / 100;
    width += g * h * h * fall / 100 / (a * flux * h + b * flux * flux);
  }
  EXPECT_NEAR(measured("width that the flux implies", width), 1, 0.05);
  const Series volume = run["/diagnostics/volume"];
  EXPECT_NEAR(volume.back(), volume.front(), 1e-6 * volume.front());
}

TEST_P(Mounds, OvertoppedStonesKeepAllTheWater) {
  const StoredRun run(device(), R"(
domain: {x: [0, 40], y: [0, 12]}
grid: {dx: 0.5, dy: 0.5, nz: 5}
bathymetry: {depth: 2}
boundaries: {south: periodic}
structures:
  - {polygon: [[20, -3], [23, -2], [24, 5], [21, 4]], crest: 0.2, slope: 1.5, porosity: 0.4, stone: 0.3}
  - {x: [36, 41], crest: 0.3, slope: 2, porosity: 0.35, stone: 0.05}
initial: {eta: 1.2*exp(-(x/4)^2)}
time: {end: 20}
output: {statistics: {}})");
  const Series volume = run["/diagnostics/volume"];
  ASSERT_GT(volume.size(), 200);
  for (const double now : volume) ASSERT_NEAR(now, volume.front(), 1e-5 * volume.front());
  EXPECT_GT(run["/statistics/max"][2 * 81 + 44], 0.2);
  EXPECT_LT(run["/diagnostics/energy"].back(), 0.5 * run["/diagnostics/energy"].front());
}

}  // namespace
}  // namespace undula::testing
