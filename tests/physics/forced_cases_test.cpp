// The shipped cases of a moving bed, a pressure and a current do what their comments say.
#include "tests/physics/basin.hpp"
#include "tests/support/shared_data.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(ForcedCases);

Model shipped(const std::string& name, const std::vector<std::string>& overrides = {}) {
  return read_case(source_folder() / "cases" / (name + ".yaml"), {.overrides = overrides});
}

/// The mean length of the waves along row j, from the up-crossings between two x.
double wavelength(const Basin& basin, int j, double from, double to) {
  const Axis& x = basin.grid().x;
  const std::vector<double> eta = basin.eta();
  std::vector<double> crossings;
  for (int i = 0; i + 1 < x.n; ++i) {
    const double here = eta[basin.grid().index(i, j)];
    const double next = eta[basin.grid().index(i + 1, j)];
    if (x.node(i) < from || x.node(i) > to || here >= 0 || next < 0) continue;
    crossings.push_back(x.node(i) + x.mean_spacing() * here / (here - next));
  }
  return (crossings.back() - crossings.at(0)) / static_cast<double>(crossings.size() - 1);
}

TEST_P(ForcedCases, TheTsunamiHasTheVolumeOfItsEarthquake) {
  Basin basin(device(), shipped("tsunami", {"time.end=60"}));
  const double lifted = 1.2 * 9000 * std::sqrt(pi) * 2 * 25000 * std::tgamma(1.25);
  EXPECT_NEAR(basin.run().simulation.diagnostics().volume / lifted, 1, 1e-4);
}

TEST_P(ForcedCases, TheShipLeavesWavesOfItsOwnSpeed) {
  Basin basin(device(), shipped("ship_wake", {"domain.y=[0, 90]"}));
  EXPECT_NEAR(wavelength(basin.run(), 0, 180, 250) / (2 * pi * 36 / g), 1, 0.01);
}

TEST_P(ForcedCases, TheCurrentShortensTheWaves) {
  Basin basin(device(), shipped("current"));
  const double k = 2 * pi / wavelength(basin.run(), 0, 120, 580);
  EXPECT_NEAR((omega_of(k, 10) - 1.5 * k) / (2 * pi / 8), 1, 0.003);
}

}  // namespace
}  // namespace undula::testing
