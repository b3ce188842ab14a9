// A solitary wave keeps its height and speed, and sheds no tail.
#include "basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Solitary);

const std::string flume = R"(domain: {x: [0, 110]}
bathymetry: {depth: 1}
waves: {type: solitary, height: 0.5, position: 12}
initial: waves
time: {end: 20}
)";

/// c / sqrt(g h) at H / h = 0.5, by Tanaka's method.
constexpr double froude = 1.21578;

void expect_unchanged(Basin& basin, double start) {
  EXPECT_EQ(basin.setup.warnings, std::vector<std::string>{});
  const std::vector<double> eta = basin.run().eta();
  const Axis& x = basin.grid().x;
  // The top of the parabola through the three highest nodes.
  const auto top = static_cast<int>(std::ranges::max_element(eta) - eta.begin());
  const double slope = (eta.at(top + 1) - eta.at(top - 1)) / 2;
  const double shift = slope / (2 * eta[top] - eta[top + 1] - eta[top - 1]);
  const double crest = x.node(top) + shift * x.mean_spacing();
  EXPECT_NEAR(measured("height / H", (eta[top] + slope * shift / 2) / 0.5), 1, 2e-3);
  const double speed = (crest - start) / basin.simulation.time();
  EXPECT_NEAR(measured("speed / theory", speed / (froude * std::sqrt(g))), 1, 5e-4);
  double tail = 0;
  for (int i = 0; x.node(i) < crest - 15; ++i) tail = std::max(tail, std::abs(eta[i]));
  EXPECT_LT(measured("tail / H", tail / 0.5), 1e-3);
}

TEST_P(Solitary, TravelsUnchangedFromTheInitialState) {
  Basin basin(device(), flume);
  expect_unchanged(basin, 12);
}

TEST_P(Solitary, TravelsUnchangedFromAGenerationZone) {
  Basin basin(device(), flume,
              {"initial=still", "boundaries.west=generation", "waves.position=-7", "time.end=25"});
  expect_unchanged(basin, -7);
}

}  // namespace
}  // namespace undula::testing
