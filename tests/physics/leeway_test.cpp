// What `solver.tolerance: auto` costs in accuracy, against the same grid solved tightly.
#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(AutomaticTolerance);

double mean_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// The case has one gauge.
void expect_same_sea(const Device& device, const std::string& yaml, double hm0) {
  const StoredRun quick(device, yaml);
  const StoredRun tight(device, yaml, {"solver.tolerance=1e-6"});
  const std::vector<double> found = quick["gauges/eta"];
  const std::vector<double> right = tight["gauges/eta"];
  double squares = 0;
  double size = 0;
  for (std::size_t n = 0; n < right.size(); ++n) {
    squares += std::pow(found[n] - right[n], 2);
    size += std::pow(right[n], 2);
  }
  EXPECT_LT(measured("rms miss of the gauge", std::sqrt(squares / size)), 0.01);
  const double of_height = largest_difference(quick["statistics/hm0"], tight["statistics/hm0"]);
  EXPECT_LT(measured("miss in Hm0 over the incident", of_height / hm0), 0.003);
  EXPECT_LT(mean_of(quick["diagnostics/iterations"]), mean_of(tight["diagnostics/iterations"]) / 2);
}

TEST_P(AutomaticTolerance, SteepGroupsThatGoFarComeOutTheSame) {
  expect_same_sea(device(), R"(
domain: {x: [0, 2000]}
bathymetry: {depth: 100}
waves: {type: jonswap, hs: 4, tp: 9, order: 1}
boundaries: {west: generation, east: absorption}
time: {end: 450}
output: {gauges: {points: [[1700]]}, statistics: {start: 250}}
)",
                  4);
}

TEST_P(AutomaticTolerance, ASeaOverAStepComesOutTheSame) {
  expect_same_sea(device(), R"(
domain: {x: [0, 80]}
grid: {dx: 0.25}
bathymetry: {profile: [[35, 3], [35.3, 1], [45, 1], [46, 3]]}
waves: {type: jonswap, hs: 0.12, tp: 3, order: 1}
boundaries: {west: generation, east: absorption}
time: {end: 60}
output: {gauges: {points: [[50]]}, statistics: {start: 25}}
)",
                  0.12);
}

}  // namespace
}  // namespace undula::testing
