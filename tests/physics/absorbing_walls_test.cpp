// Walls and coasts that reflect only a part of a wave.
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(AbsorbingWalls);

/// Waves 1 m long, at 16 nodes a length.
std::string tank(double depth, const std::string& across, const std::string& rest) {
  const double period = 2 * pi / omega_of(2 * pi, depth);
  return fmt::format(R"(
domain: {{x: [0, 6]{}}}
grid: {{dx: 0.0625{}}}
waves: {{type: linear, height: 1e-4, length: 1, depth: {}}}
time: {{end: {}, step: {}}}
{})",
                     across, across.empty() ? "" : ", dy: 0.0625", depth, 40 * period, period / 20,
                     rest);
}

/// From the two waves' parts over the wavelength that begins at x = 2.5.
double reflection(Basin& basin) {
  const double period = 2 * pi / basin.setup.sea.waves.at(0).wave.omega;
  const std::vector<Complex> found = basin.harmonics(period, 2).front();
  Complex onward;
  Complex back;
  for (int i = 40; i < 56; ++i) {
    onward += found[i] * std::polar(1.0, -2 * pi * basin.grid().x.node(i));
    back += found[i] * std::polar(1.0, 2 * pi * basin.grid().x.node(i));
  }
  return std::abs(back / onward);
}

const std::string generation = "boundaries: {west: {type: generation, width: 2}}\n";

TEST_P(AbsorbingWalls, AStructureReflectsWhatIsAskedInAnyDepth) {
  for (const double depth : {0.03, 0.2, 1.0}) {
    for (const auto& [asked, face] : {std::pair(0.4, 5.0), {0.4, 5.06}, {0.0, 5.04}, {0.8, 5.02}}) {
      Basin basin(device(), tank(depth, ", y: [0, 0.25]",
                                 generation + fmt::format(R"(
bathymetry: {{depth: {0}}}
structures: [{{polygon: [[{1}, -1], [7, -1], [7, 1], [{1}, 1]], reflection: {2}}}])",
                                                          depth, face, asked)));
      EXPECT_NEAR(measured(fmt::format("depth {}, asked {}", depth, asked), reflection(basin)),
                  asked, 0.1);
    }
  }
}

TEST_P(AbsorbingWalls, ASideOfTheDomainDoesToo) {
  for (const double asked : {0.0, 0.4}) {
    Basin basin(device(), tank(0.2, "",
                               fmt::format(R"(
bathymetry: {{depth: 0.2}}
boundaries: {{west: {{type: generation, width: 2}}, east: {{type: wall, reflection: {}}}}})",
                                           asked)));
    EXPECT_NEAR(measured("reflection", reflection(basin)), asked, 0.05);
  }
}

TEST_P(AbsorbingWalls, ABeachAbsorbsUnlessItIsAQuay) {
  for (const double asked : {0.0, 1.0}) {
    Basin basin(device(), tank(0.2, "",
                               generation + fmt::format(R"(
bathymetry: {{profile: [[3.6, 0.2], [6, -0.01]]}}
coast: {{min_depth: 0.04, reflection: {}}})",
                                                        asked)));
    EXPECT_NEAR(measured("reflection", reflection(basin)), asked, 0.1);
  }
}

}  // namespace
}  // namespace undula::testing
