// Sloshing between walls: period, volume and energy.
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(ClosedBasin);

const double wavenumber = std::hypot(pi / 4, pi / 3);
const double period = 2 * pi / omega_of(wavenumber, 1);

std::string standing_wave(double amplitude, int periods, int steps_a_period) {
  return fmt::format(R"(
domain: {{x: [0, 4], y: [0, 3]}}
grid: {{nx: 33, ny: 25}}
bathymetry: {{depth: 1}}
initial: {{eta: {}*cos(pi*x/4)*cos(pi*y/3), phi: 0}}
time: {{end: {}, step: {}}}
output: {{gauges: {{points: [[0, 0]]}}}}
)",
                     amplitude, periods * period, period / steps_a_period);
}

TEST_P(ClosedBasin, AStandingWaveHasThePeriodOfLinearTheory) {
  Basin basin(device(), standing_wave(1e-6, 10, 50));
  Simulation& simulation = basin.simulation;
  std::vector<double> crossings;
  while (simulation.steps_done() < basin.setup.numerics.steps) {
    const double before = simulation.gauges()[0];
    simulation.step();
    const double now = simulation.gauges()[0];
    if (before > 0 && now <= 0)
      crossings.push_back(simulation.time() - period / 50 * now / (now - before));
  }
  ASSERT_EQ(crossings.size(), 10);
  EXPECT_NEAR(measured("period / theory - 1", (crossings[9] - crossings[0]) / 9 / period - 1), 0,
              1e-5);
}

void expect_conservation(Basin& basin, double displaced_volume) {
  const Diagnostics start = basin.simulation.diagnostics();
  double volume_drift = 0;
  double energy_drift = 0;
  while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
    basin.simulation.step();
    const Diagnostics& now = basin.simulation.diagnostics();
    volume_drift = std::max(volume_drift, std::abs(now.volume - start.volume) / displaced_volume);
    energy_drift = std::max(energy_drift, std::abs(now.energy / start.energy - 1));
  }
  EXPECT_LT(measured("volume drift", volume_drift), 1e-4);
  EXPECT_LT(measured("energy drift", energy_drift), 1e-4);
}

// The water above the still level in a wave of unit amplitude: half of 12 m2 times (2 / pi)^2.
constexpr double displaced_per_amplitude = 24 / (pi * pi);

TEST_P(ClosedBasin, VolumeAndEnergyHoldForTwentyPeriods) {
  constexpr double amplitude = 0.08;
  Basin basin(device(), standing_wave(amplitude, 20, 100));
  EXPECT_NEAR(basin.simulation.diagnostics().energy, 1025 * g * amplitude * amplitude * 12 / 8,
              1e-9);
  expect_conservation(basin, amplitude * displaced_per_amplitude);
}

TEST_P(ClosedBasin, VolumeAndEnergyHoldOverAnUnevenBed) {
  Basin basin(device(), standing_wave(0.04, 20, 100),
              {"bathymetry.depth=1 + 0.2*cos(pi*x/2) + 0.1*cos(pi*x/4)*cos(2*pi*y/3)"});
  expect_conservation(basin, 0.04 * displaced_per_amplitude);
}

TEST_P(ClosedBasin, StillWaterStaysStillOverAnyBed) {
  Basin basin(device(), standing_wave(0, 1, 50),
              {"bathymetry.depth=1 + 0.5*sin(3*x*y)", "initial.phi=1234.5"});
  EXPECT_EQ(largest_size(basin.run().eta()), 0);
  EXPECT_EQ(basin.simulation.diagnostics().iterations, 4);
}

}  // namespace
}  // namespace undula::testing
