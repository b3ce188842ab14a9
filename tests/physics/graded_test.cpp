// Grids whose spacing varies.
#include "grid/sampling.hpp"
#include "tests/physics/basin.hpp"
#include "tests/physics/scenes.hpp"
#include "tests/physics/stored_run.hpp"
#include "tests/support/whole_results.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Graded);

std::string ring(int cells) {
  return fmt::format(R"(
domain: {{x: [0, 100]}}
grid: {{dx: {}, nz: 13, refine: [{{x: [40, 50], dx: {}}}]}}
bathymetry: {{depth: 10}}
waves: {{type: stream_function, height: 0.5, length: 25}}
boundaries: {{west: periodic}}
initial: waves
filter: {{strength: 0}}
solver: {{tolerance: 1e-11}}
time: {{end: 2, step: 0.01}}
)",
                     100.0 / cells, 25.0 / cells);
}

TEST_P(Graded, TheErrorFallsAtTheOrderOfTheDifferences) {
  const double coarse = Basin(device(), ring(80)).run().error();
  const double fine = Basin(device(), ring(160)).run().error();
  EXPECT_GT(measured("order", std::log2(coarse / fine)), 5.5);
}

TEST_P(Graded, AFourfoldRefinementReflectsLittle) {
  // The waves have ten of the wider cells to a length.
  for (const auto& [from, to] : {std::pair(0, 110), {130, 240}}) {
    Basin basin(device(), fmt::format(R"(
domain: {{x: [0, 240]}}
grid: {{dx: 1.22, refine: [{{x: [{}, {}], dx: 0.305}}]}}
bathymetry: {{depth: 3}}
waves: {{type: linear, height: 0.001, period: 2.92}}
boundaries: {{west: generation, east: absorption}}
time: {{end: 219, step: 0.073}}
)",
                                      from, to));
    const std::vector<Complex> amplitudes = basin.harmonics(2.92, 5).front();
    Extremes envelope;
    for (int i = 0; i < basin.grid().x.n; ++i) {
      if (std::abs(basin.grid().x.node(i) - 65) < 30) envelope.add(std::abs(amplitudes[i]));
    }
    EXPECT_LT(measured("reflection", envelope.width() / (envelope.least + envelope.greatest)),
              5e-3);
  }
}

TEST_P(Graded, ABasinTakesFewMoreIterationsAndKeepsItsVolume) {
  const std::string square = R"(
domain: {x: [0, 160], y: [0, 160]}
grid: {dx: 2.5, dy: 2.5}
bathymetry: {depth: 20}
waves: {type: stream_function, height: 2, length: 32, direction: atan(4/3)*180/pi}
boundaries: {west: periodic, south: periodic}
initial: waves
solver: {tolerance: 1e-6}
time: {end: 2, step: 0.08}
)";
  const auto iterations = [&](const std::vector<std::string>& changes) {
    Basin basin(device(), square, changes);
    const double volume = basin.simulation.diagnostics().volume;
    double sum = 0;
    while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
      basin.simulation.step();
      sum += basin.simulation.diagnostics().iterations;
    }
    EXPECT_NEAR(basin.simulation.diagnostics().volume, volume, 1e-9);
    EXPECT_LT(measured("error / H", basin.error()), 1e-3);
    return sum;
  };
  const double graded =
      iterations({"grid.refine=[{x: [60, 90], dx: 0.625}, {y: [70, 100], dy: 0.625}]"});
  EXPECT_LT(measured("iterations over an even grid's", graded / iterations({})), 1.2);
}

/// The rms difference from a finer run at its wet nodes, over that run's own rms.
double miss_of(Basin& basin, const Basin& finer) {
  const Grid& grid = basin.grid();
  const std::vector<double> eta = basin.run().eta();
  const std::vector<double> right = resampled(finer.grid(), finer.eta(), grid);
  double squares = 0;
  double size = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      const auto& walls = basin.setup.site->walls;
      if (walls && !walls->graph().is_open_around(i, j, 3, Graph::Shape::square)) continue;
      const std::size_t column = grid.index(i, j);
      if (basin.setup.site->depth[column] < 0.3) continue;
      squares += grid.relative_area(i, j) * std::pow(eta[column] - right[column], 2);
      size += grid.relative_area(i, j) * std::pow(right[column], 2);
    }
  }
  return std::sqrt(squares / size);
}

TEST_P(Graded, EveryKindOfCaseComesOutAsOnAnEvenGrid) {
  for (const Scene scene : {Scene::hump, Scene::periodic, Scene::zones, Scene::paddle,
                            Scene::structures, Scene::surf, Scene::swash}) {
    const std::string plain = case_of(scene, 11, {});
    Basin finer(device(), plain, {"grid={nx: 145, ny: 73}", "time.step=0.02"});
    finer.run();
    Basin even(device(), plain);
    Basin graded(device(), case_of(scene, 11, {.is_graded = true}));
    // No spacing is wider than the even grid's, so only chance can make the miss larger.
    const double miss = measured("miss", miss_of(graded, finer));
    EXPECT_LT(miss, 1.5 * measured("even grid's", miss_of(even, finer))) << plain;
  }
}

TEST_P(Graded, TheFlowUnderAWaveIsThatOfLinearTheory) {
  const StoredRun run(device(), R"(
domain: {x: [0, 60], y: [0, 80]}
grid: {dx: 2, dy: 2, refine: [{x: [20, 22], dx: 0.7, y: [50, 55], dy: 0.9}]}
bathymetry: {depth: 6}
waves: {type: linear, height: 2e-4, length: 48, direction: atan(3/4)*180/pi}
boundaries: {west: periodic, south: periodic}
initial: waves
solver: {tolerance: 1e-7}
time: {end: 1, step: 0.05}
output:
  precision: double
  gauges: {points: [[31.3, 38.2]]}
  kinematics: {points: [[31.3, 38.2, -6]]}
  volume: {start: 1}
  discharge: {lines: {slant: [[5, 10], [50, 70]]}}
)");
  const double k = 2 * pi / 48;
  const double omega = omega_of(k, 6);
  const auto phase = [&](double x, double y) { return k * (0.8 * x + 0.6 * y) - omega; };
  const double on_bed = 1e-4 * omega / std::sinh(6 * k);
  EXPECT_NEAR(run["gauges/eta"].back(), 1e-4 * std::cos(phase(31.3, 38.2)), 1e-8);
  EXPECT_NEAR(run["kinematics/v"].back(), 0.6 * on_bed * std::cos(phase(31.3, 38.2)), 1e-8);
  // The line lies at a cosine of 0.96 to the waves, and its right at 0.28.
  const double crossing =
      1e-4 * omega / (k * k) * 0.28 / 0.96 * (std::sin(phase(50, 70)) - std::sin(phase(5, 10)));
  EXPECT_NEAR(run["discharge/rate"].back(), crossing, 0.01 * 1e-4 * omega / (k * k));
  const std::vector<double> x = run["x"];
  const std::vector<double> y = run["y"];
  const std::vector<double> u = run["volume/u"];
  for (std::size_t n = 0; n < x.size() * y.size(); ++n)
    ASSERT_NEAR(u[n], 0.8 * on_bed * std::cos(phase(x[n % x.size()], y[n / x.size()])), 1e-8);
}

TEST_P(Graded, ALakeStaysStillAndAFloodKeepsItsVolume) {
  const std::string island = R"(
domain: {x: [0, 20], y: [0, 12]}
grid: {dx: 0.5, dy: 0.5, refine: [{x: [11, 13], dx: 0.2, y: [7, 8], dy: 0.25}]}
bathymetry: {depth: 1 - 1.2*exp(-((x - 10)^2 + (y - 6)^2)/6)}
structures: [{wall: [[14, 1], [18, 5]]}]
time: {end: 6}
)";
  Basin lake(device(), island);
  const std::vector<double> still = lake.eta();
  EXPECT_EQ(lake.run().eta(), still);
  Basin flood(device(), island + "initial: {eta: 0.4*exp(-x^2/8)}\n");
  const double volume = flood.simulation.diagnostics().volume;
  EXPECT_NEAR(flood.run().simulation.diagnostics().volume / volume, 1, 1e-9);
}

}  // namespace
}  // namespace undula::testing
