// One algorithm: every device, thread count and vector width gives the same waves.
#include "stepping/registry.hpp"
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON(Agreement, Backend::cuda);
UNDULA_SUITE_ON_BOTH(Repeat);

constexpr double height = 0.12;

/// Every feature at once, on prime sizes.
const std::string everything = R"(
domain: {x: [0, 12], y: [0, 5]}
grid: {nx: 97, ny: 43}
bathymetry: {depth: 0.8 - 0.4*exp(-(x - 7)^2 - (y - 2)^2)}
waves:
  - {type: stream_function, height: 0.08, period: 1.3, direction: 15}
  - {type: linear, height: 0.04, period: 1.9, direction: 5}
boundaries:
  west: {type: generation, width: 3}
  east: {type: absorption, width: 3}
  north: {type: absorption, width: 1.5}
initial: waves
time: {end: 1.5, step: 0.03}
output: {gauges: {points: [[5.1, 2.2], [0, 5]]}}
)";

void expect_agreement(const Device& one, const Device& other,
                      const std::vector<std::string>& settings) {
  Basin a(one, everything, settings);
  Basin b(other, everything, settings);
  while (a.simulation.steps_done() < a.setup.numerics.steps) {
    a.simulation.step();
    b.simulation.step();
    ASSERT_NEAR(a.simulation.diagnostics().iterations, b.simulation.diagnostics().iterations, 4);
  }
  const double tolerance = a.setup.numerics.solver.tolerance;
  EXPECT_LT(measured("difference / H", largest_difference(a.eta(), b.eta()) / height), tolerance);
  EXPECT_NEAR(a.simulation.gauges()[0], b.simulation.gauges()[0], tolerance * height);
  EXPECT_NEAR(a.simulation.diagnostics().energy / b.simulation.diagnostics().energy, 1, tolerance);
}

TEST_P(Agreement, TheGpuGivesTheCpusSurfaceInAsManyIterations) {
  for (const auto& settings : std::vector<std::vector<std::string>>{
           {},
           {"solver.tolerance=1e-8"},
           {"grid.order=2", "grid.nz=5"},
           {"grid.order=4", "grid.nz=13"},
           {"grid.order=8", "grid.nz=17"},
           {"grid.ny=11"},
           {"bathymetry.depth=0.8 + 1.2*exp(-((x - 7)/0.6)^2)"}}) {
    expect_agreement(device(), cpu_device(), settings);
  }
}

TEST(Cpu, EveryVectorWidthGivesTheSameSurface) {
  Device narrow = cpu_device();
  if (narrow.vector_bytes == 16) GTEST_SKIP() << "This processor has one width.";
  while ((narrow.vector_bytes /= 2) >= 16) expect_agreement(cpu_device(), narrow, {});
}

TEST(Cpu, AnyNumberOfThreadsGivesTheSameBits) {
  const std::vector<std::string> brief{"time.end=0.3"};
  Basin one(cpu_device(1), everything, brief);
  Basin three(cpu_device(3), everything, brief);
  EXPECT_EQ(one.run().eta(), three.run().eta());
  EXPECT_EQ(one.simulation.diagnostics().energy, three.simulation.diagnostics().energy);
}

TEST_P(Repeat, GivesTheSameBitsWithOrWithoutGauges) {
  EXPECT_EQ(Basin(device(), everything).run().eta(),
            Basin(device(), everything, {"output={}"}).run().eta());
}

TEST_P(Repeat, TakesNoMoreMemoryThanWasForetold) {
  for (const char* waves :
       {"title=trains", "waves={type: jonswap, hs: 0.05, tp: 1.5, spread: 20}"}) {
    const Basin basin(device(), everything,
                      {"grid.nx=401", "grid.ny=167", "time.step=0.01", waves});
    const auto need = static_cast<double>(declare(basin.setup)->cost().on_device);
    EXPECT_NEAR(static_cast<double>(basin.simulation.memory_used()) / need, 0.95, 0.05) << waves;
  }
}

}  // namespace
}  // namespace undula::testing
