// Generation and absorption.
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Zones);

/// Seven wavelengths of 1 m, with zones of the default two at both ends.
std::string flume(double kh, double period) {
  return fmt::format(R"(
domain: {{x: [0, 7]}}
grid: {{nx: 141}}
bathymetry: {{depth: {}}}
waves: {{type: linear, height: 2e-6, period: {}}}
boundaries: {{west: {{type: generation}}, east: {{type: absorption}}}}
time: {{end: {}, step: {}}}
)",
                     kh / (2 * pi), period, 50 * period, period / 40);
}

TEST_P(Zones, TwoWavelengthsMakeTheWaveAndReflectUnderOnePercent) {
  for (const double kh : {0.1, 0.5, 1.0, 2.0, pi, 2 * pi}) {
    const double period = 2 * pi / omega_of(2 * pi, kh / (2 * pi));
    const auto amplitudes = Basin(device(), flume(kh, period)).harmonics(period, 4)[0];
    Complex incident = 0;
    Complex reflected = 0;
    for (int i = 40; i < 100; ++i) {
      incident += amplitudes[i] * std::polar(1e6 / 60, -2 * pi * i / 20);
      reflected += amplitudes[i] * std::polar(1e6 / 60, 2 * pi * i / 20);
    }
    EXPECT_LT(measured(fmt::format("reflection at kh = {:.2f}", kh), std::abs(reflected)), 0.01);
    EXPECT_LT(measured("error in the incident wave, phase included", std::abs(incident - 1.0)),
              0.01);
  }
}

// A long wave loses its height at the rate of the zone: by exp(-12 strength s^4) on its way to s.
TEST_P(Zones, StrengthScalesTheRate) {
  const double period = 2 * pi / omega_of(2 * pi, 0.1 / (2 * pi));
  std::string strong = flume(0.1, period);
  strong.insert(strong.find("type: absorption"), "strength: 8, ");
  const auto amplitudes = Basin(device(), strong).harmonics(period, 4)[0];
  for (const int node : {108, 112, 116}) {
    const double s = (node - 100) / 40.0;
    EXPECT_NEAR(std::abs(amplitudes[node]) / 1e-6, std::exp(-12 * 8 * std::pow(s, 4)), 0.02);
  }
}

TEST_P(Zones, AWaveMuchLongerThanTheZoneLeavesUnderTwoPercent) {
  // The hump is 100 m wide at a tenth of its height, and each zone 10 m.
  Basin basin(device(), R"(
domain: {x: [-150, 150]}
grid: {dx: 0.5}
bathymetry: {depth: 1}
boundaries: {west: {type: absorption, width: 10}, east: {type: absorption, width: 10}}
initial: {eta: 0.001*exp(-(x/33)^2), phi: 0}
time: {end: 90}
)");
  // It leaves as two waves of half its height.
  EXPECT_LT(measured("share left", largest_size(basin.run().eta()) / 0.0005), 0.02);
}

TEST_P(Zones, ActAlikeOnEverySide) {
  const auto along = [&](bool on_x, bool forward) {
    const char* up = on_x ? "east" : "north";
    const char* down = on_x ? "west" : "south";
    Basin basin(device(), fmt::format(R"(
domain: {{{0}: [-4, 4], {1}: [0, 0.3]}}
grid: {{n{0}: 81, n{1}: 4}}
bathymetry: {{depth: 0.5}}
waves: {{type: stream_function, height: 0.05, period: 1.2, direction: {2}, phase: 40, mean_flow: mass}}
boundaries: {{{3}: {{type: generation, width: 2.5}}, {4}: {{type: absorption, width: 3.05}}}}
time: {{end: 9, step: 0.03}}
solver: {{tolerance: 1e-8}}
)",
                                      on_x ? "x" : "y", on_x ? "y" : "x",
                                      (on_x ? 0 : 90) + (forward ? 0 : 180), forward ? down : up,
                                      forward ? up : down));
    const std::vector<double> eta = basin.run().eta();
    std::vector<double> line;
    line.reserve(81);
    for (int n = 0; n < 81; ++n)
      line.push_back(eta.at((forward ? n : 80 - n) * (on_x ? 1UL : 4UL)));
    return line;
  };
  const std::vector<double> eastward = along(true, true);
  EXPECT_GT(largest_size(eastward), 0.02);
  EXPECT_LT(largest_difference(along(true, false), eastward), 1e-7);
  EXPECT_LT(largest_difference(along(false, true), eastward), 1e-7);
  EXPECT_LT(largest_difference(along(false, false), eastward), 1e-7);
}

TEST_P(Zones, ANonlinearWaveArrivesWithItsBoundHarmonics) {
  Basin basin(device(), R"(
domain: {x: [0, 24]}
grid: {dx: 0.08}
bathymetry: {depth: 0.5}
waves: {type: stream_function, height: 0.12, period: 1.6, mean_flow: mass}
boundaries: {west: {type: generation}, east: {type: absorption}}
time: {end: 64, step: 0.025}
)");
  const auto harmonics = basin.harmonics(1.6, 4, 3);
  const SteadyWave& wave = basin.setup.sea.waves[0].wave;
  for (int n = 0; n < 3; ++n) {
    double error = 0;
    for (int i = 85; i < 215; ++i) {
      error = std::max(error, std::abs(std::abs(harmonics[n][i]) - wave.eta_harmonics[n]));
    }
    EXPECT_LT(measured(fmt::format("error / H in harmonic {}", n + 1), error / wave.height), 0.01);
  }
}

TEST_P(Zones, OnAllFourSidesStayStableWhereTheyOverlap) {
  // Zones this narrow run at their fastest rate.
  Basin basin(device(), R"(
domain: {x: [-5, 5], y: [-5, 5]}
grid: {nx: 41, ny: 41}
bathymetry: {depth: 2}
boundaries:
  west: {type: absorption, width: 2}
  east: {type: absorption, width: 2}
  south: {type: absorption, width: 2}
  north: {type: absorption, width: 2}
initial: {eta: 0.05*exp(-x^2 - y^2), phi: 0}
time: {end: 100, step: 0.1}
)");
  const double energy = basin.simulation.diagnostics().energy;
  EXPECT_LT(measured("energy left", basin.run().simulation.diagnostics().energy / energy), 1e-3);
}

}  // namespace
}  // namespace undula::testing
