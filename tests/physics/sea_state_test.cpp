// The sea or group that a case asks for is the one in the basin.
#include "basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(SeaInTheBasin);

constexpr double degree = pi / 180;
using Series = std::vector<double>;

/// The elevation at some columns, at each step of the run's last `seconds`.
std::vector<Series> record(Basin& basin, double seconds, const std::vector<std::size_t>& columns) {
  const auto steps = static_cast<int>(std::lround(seconds / basin.setup.numerics.time_step));
  basin.run(steps);
  std::vector<Series> series(columns.size());
  for (int step = 0; step < steps; ++step) {
    basin.simulation.step();
    const Series eta = basin.eta();
    for (std::size_t n = 0; n < columns.size(); ++n) series[n].push_back(eta.at(columns[n]));
  }
  return series;
}

std::size_t column_at(const Grid& grid, double x, double y = 0) {
  return grid.index(static_cast<int>(std::lround((x - grid.x.lower) / grid.x.mean_spacing())),
                    static_cast<int>(std::lround((y - grid.y.lower) / grid.y.mean_spacing())));
}

double hm0(const Series& eta) {
  double variance = 0;
  for (const double value : eta) variance += value * value / static_cast<double>(eta.size());
  return 4 * std::sqrt(variance);
}

/// The A in Re(A exp(-i omega t)) of the wave with `cycles` periods in the series.
Complex mode(const Series& eta, int cycles) {
  const auto n = static_cast<double>(eta.size());
  Complex sum;
  for (std::size_t i = 0; i < eta.size(); ++i) {
    sum += eta[i] * std::polar(2 / n, 2 * pi * cycles * static_cast<double>(i) / n);
  }
  return sum;
}

// Over one repeat time, Hm0 has no sampling error.
TEST_P(SeaInTheBasin, HasItsHeightAlongAFlumeOnAChosenGrid) {
  const std::string flume = R"(domain: {x: [0, 1400]}
bathymetry: {depth: 300}
waves: {type: jonswap, hs: 3, tp: 10, repeat: 400}
boundaries: {west: generation, east: absorption}
time: {end: 750}
)";
  for (const char* depth : {"bathymetry.depth=300", "bathymetry.depth=25"}) {
    Basin basin(device(), flume, {depth});
    const Grid& grid = basin.grid();
    for (const Series& eta :
         record(basin, 400, {column_at(grid, 350), column_at(grid, 700), column_at(grid, 1050)})) {
      EXPECT_NEAR(measured("Hm0 / hs", hm0(eta) / 3), 1, 0.03) << depth;
    }
  }
}

TEST_P(SeaInTheBasin, HasItsHeightDirectionAndSpreadBetweenSeveralZones) {
  Basin basin(device(), R"(domain: {x: [0, 240], y: [0, 200]}
grid: {dx: 4, dy: 4}
bathymetry: {depth: 10}
waves: {type: jonswap, hs: 0.3, tp: 6, direction: 20, spread: 25, frequencies: [0.11, 0.26], repeat: 300}
boundaries:
  west: {type: generation, width: 60}
  south: {type: generation, width: 60}
  north: {type: generation, width: 60}
  east: {type: generation, width: 60}
time: {end: 366, step: 0.3}
)");
  const Grid& grid = basin.grid();
  const std::vector<Series> eta =
      record(basin, 300,
             {column_at(grid, 120, 100), column_at(grid, 124, 100), column_at(grid, 120, 104),
              column_at(grid, 64, 64), column_at(grid, 176, 64), column_at(grid, 176, 136)});
  for (const Series& series : eta) EXPECT_NEAR(measured("Hm0 / hs", hm0(series) / 0.3), 1, 0.03);
  Complex heading;
  double energy = 0;
  for (int cycles = 33; cycles <= 78; ++cycles) {
    const Complex here = mode(eta[0], cycles);
    const Complex k(std::arg(mode(eta[1], cycles) / here), std::arg(mode(eta[2], cycles) / here));
    heading += std::norm(here) * k / std::abs(k);
    energy += std::norm(here);
  }
  // So short a repeat leaves only some twenty components in the peak.
  EXPECT_NEAR(measured("direction", std::arg(heading) / degree), 20, 2.5);
  EXPECT_NEAR(measured("spread", std::sqrt(2 - 2 * std::abs(heading) / energy) / degree), 25, 2.5);
}

TEST_P(SeaInTheBasin, FocusesWhereAndWhenAsked) {
  Basin basin(device(), R"(domain: {x: [0, 24]}
grid: {dx: 0.05}
bathymetry: {depth: 0.7}
waves: {type: focused, amplitude: 0.002, tp: 1.5, position: 12, time: 25}
boundaries: {west: generation, east: absorption}
time: {end: 30}
)");
  EXPECT_EQ(basin.setup.warnings, std::vector<std::string>{});
  double crest = 0;
  double where = 0;
  double when = 0;
  while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
    basin.simulation.step();
    const Series eta = basin.eta();
    const auto top = std::ranges::max_element(eta);
    if (*top <= crest) continue;
    crest = *top;
    where = basin.grid().x.node(static_cast<int>(top - eta.begin()));
    when = basin.simulation.time();
  }
  EXPECT_NEAR(measured("crest / amplitude", crest / 0.002), 1, 0.02);
  EXPECT_NEAR(measured("place", where), 12, 0.06);
  EXPECT_NEAR(measured("time", when), 25, 0.03);
}

TEST_P(SeaInTheBasin, FocusesASpreadGroupWhereAndWhenAskedWithItsShortCrest) {
  Basin basin(device(), R"(domain: {x: [0, 240], y: [0, 200]}
grid: {dx: 4, dy: 4}
bathymetry: {depth: 10}
waves: {type: focused, amplitude: 0.02, tp: 6, direction: 20, spread: 25, frequencies: [0.11, 0.26],
        position: [120, 100], time: 60}
boundaries:
  west: {type: generation, width: 60}
  south: {type: generation, width: 60}
  north: {type: generation, width: 60}
  east: {type: generation, width: 60}
time: {end: 60, step: 0.25}
)");
  EXPECT_EQ(basin.setup.warnings, std::vector<std::string>{});
  const Series eta = basin.run().eta();
  const Grid& grid = basin.grid();
  EXPECT_EQ(std::ranges::max_element(eta) - eta.begin(), column_at(grid, 120, 100));
  // NewWave is the sea's autocorrelation: JONSWAP times cos^2s, summed over the band.
  const auto correlation = [](double x, double y) {
    double sum = 0;
    for (int n = 0; n < 150; ++n) {
      const double f = 6 * (0.1105 + 0.001 * n);
      const double peak = std::exp(-std::pow((f - 1) / (f < 1 ? 0.07 : 0.09), 2) / 2);
      const double density =
          std::pow(f, -5) * std::exp(-1.25 / std::pow(f, 4)) * std::pow(3.3, peak);
      const double k = k_of(2 * pi * f / 6, 10);
      for (int turn = -175; turn < 180; turn += 5) {
        const double share =
            std::pow(std::cos(turn * degree / 2), 4 / std::pow(25 * degree, 2) - 2);
        const double way = (20 + turn) * degree;
        sum += density * share * std::cos(k * (x * std::cos(way) + y * std::sin(way)));
      }
    }
    return sum;
  };
  for (const auto& [x, y] : {std::pair(0, 0), {-8, 24}, {8, -24}, {20, 8}, {-24, 16}, {-12, 36}}) {
    const double error =
        eta[column_at(grid, 120 + x, 100 + y)] / 0.02 - correlation(x, y) / correlation(0, 0);
    EXPECT_NEAR(measured("error / amplitude", error), 0, 0.02) << x << ", " << y;
  }
}

TEST_P(SeaInTheBasin, KeepsItsSpeedInVeryDeepWaterOnStretchedLevels) {
  const std::string ring = R"(domain: {x: [0, 100]}
grid: {nx: 32}
bathymetry: {depth: 700}
waves: {type: stream_function, height: 2, length: 100}
boundaries: {west: periodic}
initial: waves
time: {end: 16}
)";
  // Over two periods, an error of 0.1% in speed is one of 0.006 H.
  for (const char* levels : {"nz: 9, stretch: 2", "nz: 13, stretch: 4", "nz: 33, stretch: 4",
                             "nz: 13, stretch: 2, order: 8"}) {
    Basin basin(device(), ring, {fmt::format("grid={{nx: 32, {}}}", levels)});
    EXPECT_LT(measured(levels, basin.run().error()), 0.006);
  }
  EXPECT_LT(measured("chosen", Basin(device(), ring).run().error()), 0.006);
  const Basin even(device(), ring, {"grid={nx: 32, nz: 5, stretch: 0}"});
  EXPECT_FALSE(even.setup.warnings.empty());
}

}  // namespace
}  // namespace undula::testing
