// Waves over uneven beds.
#include <filesystem>
#include <fstream>

#include "tests/physics/basin.hpp"
#include "tests/support/shared_data.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Bathymetry);

constexpr double period = 2;
constexpr double omega = 2 * pi / period;
constexpr double amplitude = 1e-6;

/// From 2 m up to 0.2 m, gently enough to reflect next to nothing.
const std::string slope = R"(
domain: {x: [0, 70]}
grid: {dx: 0.2}
bathymetry: {depth: "0.2 + 1.8*(0.5 + 0.5*cos(pi*max(0, min(1, (x - 13)/47))))^2"}
waves: {type: linear, height: 2e-6, period: 2}
boundaries: {west: {type: generation, width: 12}, east: {type: absorption, width: 8}}
time: {end: 120, step: 0.05}
)";

TEST_P(Bathymetry, ShoalingConservesTheFluxOfEnergy) {
  Basin basin(device(), slope);
  const auto amplitudes = basin.harmonics(period, 4)[0];
  double error = 0;
  for (int i = 60; i <= 310; ++i) {
    const double h = basin.setup.site->depth[i];
    const double theory =
        amplitude * std::sqrt(group_speed_of(omega, 2) / group_speed_of(omega, h));
    error = std::max(error, std::abs(std::abs(amplitudes[i]) / theory - 1));
  }
  EXPECT_LT(measured("error in amplitude", error), 0.01);
}

TEST_P(Bathymetry, RefractionFollowsSnellsLaw) {
  const double ky = k_of(omega, 2) * std::sin(pi / 6);
  Basin basin(device(), slope,
              {fmt::format("domain.y=[0, {}]", 2 * pi / ky), "grid.ny=16", "waves.direction=30",
               "boundaries.south=periodic", "boundaries.north=periodic"});
  const auto amplitudes = basin.harmonics(period, 4)[0];
  const auto flux = [&](double h) {
    return group_speed_of(omega, h) * std::cos(std::asin(ky / k_of(omega, h)));
  };
  double angle_error = 0;
  double amplitude_error = 0;
  for (int i = 65; i <= 305; ++i) {
    const double h = basin.setup.site->depth[i];
    const double along_x = std::arg(amplitudes[i + 1] / amplitudes[i - 1]) / 0.4;
    const double along_y = std::arg(amplitudes[basin.grid().index(i, 1)] / amplitudes[i]) /
                           basin.grid().y.mean_spacing();
    const double snell = std::asin(ky / k_of(omega, h));
    angle_error = std::max(angle_error, std::abs(std::atan2(along_y, along_x) - snell) * 180 / pi);
    const double theory = amplitude * std::sqrt(flux(2) / flux(h));
    amplitude_error = std::max(amplitude_error, std::abs(std::abs(amplitudes[i]) / theory - 1));
  }
  // The direction turns from 30 to 13 degrees.
  EXPECT_LT(measured("error in direction, degrees", angle_error), 0.3);
  EXPECT_LT(measured("error in amplitude", amplitude_error), 0.01);
}

TEST_P(Bathymetry, WavesCrossATrenchWithSidesOfTwoToOneAndKeepTheirEnergy) {
  // tanh rounds the corners; the sides are 2:1 at their steepest.
  Basin basin(device(), R"(
domain: {x: [-15, 15], y: [0, 0.5]}
grid: {dx: 0.1, ny: 4, nz: 13}
bathymetry: {depth: 1 + tanh(2*(x + 2)) - tanh(2*(x - 2))}
initial: {eta: 0.02*exp(-((x + 15)/3)^2), phi: 0}
time: {end: 8, step: 0.04}
)");
  const double energy = basin.simulation.diagnostics().energy;
  basin.run();
  EXPECT_TRUE(basin.simulation.is_accelerated());
  measured("iterations in a step", basin.simulation.diagnostics().iterations);
  EXPECT_LT(std::abs(measured("energy drift", basin.simulation.diagnostics().energy / energy - 1)),
            1e-2);
}

TEST_P(Bathymetry, TheSolverConvergesOverATrenchWithSharpCorners) {
  const std::string trench = R"(
domain: {x: [0, 30]}
grid: {dx: 0.1}
bathymetry: {profile: [[12, 0.5], [13, 2.5], [16, 2.5], [17, 0.5]]}
waves: {type: linear, height: 0.02, period: 1.5}
boundaries: {west: {type: generation}, east: {type: absorption}}
time: {end: 30}
)";
  const auto usual = Basin(device(), trench).run().eta();
  const auto tight = Basin(device(), trench, {"solver.tolerance=1e-8"}).run().eta();
  EXPECT_NEAR(largest_size(tight), 0.01, 0.005);
  EXPECT_LT(measured("difference / H", largest_difference(usual, tight) / 0.02), 2e-3);
}

struct Measurement {
  int harmonic;
  double x;
  double amplitude;
};

std::vector<Measurement> read_measurements(const std::filesystem::path& path) {
  std::vector<Measurement> rows;
  std::ifstream file(path);
  std::string header;
  std::getline(file, header);
  Measurement row{};
  for (char comma = 0; file >> row.harmonic >> comma >> row.x >> comma >> row.amplitude;) {
    rows.push_back(row);
  }
  return rows;
}

TEST_P(Bathymetry, WhalinsShoalGivesTheMeasuredHarmonics) {
  const auto data = shared_data() / "laboratory/whalin_1971_shoal/harmonics_T2s.csv";
  if (!std::filesystem::exists(data)) GTEST_SKIP() << "The measurements are not at " << data;

  Basin basin(device(), read_case(source_folder() / "cases/whalin.yaml"));
  const auto harmonics = basin.harmonics(period, 4, 3);
  const Grid& grid = basin.grid();
  std::array<double, 3> squares{};
  std::array<int, 3> counts{};
  for (const auto& [harmonic, x, measurement] : read_measurements(data)) {
    const double place = (x - grid.x.lower) / grid.x.mean_spacing();
    const auto centre_line = [&, n = harmonic](double node) {
      return std::abs(harmonics.at(n - 1).at(grid.index(static_cast<int>(node), grid.y.n - 1)));
    };
    const double model = std::lerp(centre_line(place), centre_line(place + 1), std::fmod(place, 1));
    squares.at(harmonic - 1) += std::pow(model - measurement, 2);
    ++counts.at(harmonic - 1);
  }
  for (int n = 0; n < 3; ++n) {
    ASSERT_GT(counts.at(n), 20);
    const double rms = std::sqrt(squares.at(n) / counts.at(n));
    EXPECT_LT(measured(fmt::format("rms / a0 of harmonic {}", n + 1), rms / 0.0075), 0.2);
  }
}

}  // namespace
}  // namespace undula::testing
