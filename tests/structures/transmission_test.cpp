// Thin walls that send back one part of a wave, and let another through.
#include "tests/structures/series.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Transmission);

/// Waves 1 m long meet a wall near x = 0. The gauges before it are a quarter of a length apart.
void expect_shares(const Device& device, double depth, Point asked,
                   const std::vector<std::string>& changes) {
  const double period = 2 * pi / omega_of(2 * pi, depth);
  const StoredRun run(device,
                      fmt::format(R"(
domain: {{x: [-4, 4]}}
bathymetry: {{depth: {}}}
waves: {{type: linear, height: 1e-4, length: 1}}
boundaries: {{west: generation, east: absorption}}
structures: [{{reflection: {}, transmission: {}}}]
time: {{end: {}, step: {}}}
output: {{gauges: {{points: [[-1.5, 0], [-1.25, 0], [1, 0]]}}}})",
                                  depth, asked.x, asked.y, 35 * period, period / 80),
                      changes);
  const auto at = [&](int gauge) {
    return last_amplitude(series_of(run, "gauges", "eta", gauge), 80);
  };
  const std::complex<double> turned = std::complex<double>(0, 1) * at(1);
  const double incident = std::abs(at(0) - turned) / 2;
  EXPECT_NEAR(measured("reflection", std::abs(at(0) + turned) / 2 / incident), asked.x, 0.05);
  EXPECT_NEAR(measured("transmission", std::abs(at(2)) / incident), asked.y, 0.05);
}

TEST_P(Transmission, AWallGivesBothSharesInAnyDepthAndPlace) {
  for (const double depth : {0.05, 0.16, 0.5}) {
    for (const Point asked : {Point{0.4, 0.3}, {0.5, 0.5}, {0.1, 0.4}, {0.8, 0.2}}) {
      for (const char* place : {"structures.x=[0, 0]", "structures.x=[0, 0.04]"})
        expect_shares(device(), depth, asked, {place});
    }
  }
}

TEST_P(Transmission, SoItDoesAcrossABasin) {
  expect_shares(device(), 0.16, {0.4, 0.4},
                {"domain.y=[0, 0.3]", "structures.wall=[[-0.02, -0.1], [0.06, 0.4]]"});
}

}  // namespace
}  // namespace undula::testing
