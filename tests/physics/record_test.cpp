// Records, and the bound waves of second order, in a flume.
#include <fstream>

#include "tests/output/scratch.hpp"
#include "tests/physics/basin.hpp"
#include "tests/support/shared_data.hpp"
#include "waves/record.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(Records);

constexpr double depth = 0.5;

template <class Signal>
std::string flume(const Scratch& folder, const Signal& signal, double end) {
  std::string table = "time (s),eta (m)\n";
  for (int i = 0; i <= 25 * end + 250; ++i) {
    table += fmt::format("{},{}\n", i / 25.0, signal(i / 25.0));
  }
  folder.write("gauge.csv", table);
  return fmt::format(R"(
domain: {{x: [0, 24]}}
grid: {{dx: 0.08}}
bathymetry: {{depth: {}}}
waves: {{type: record, file: '{}', position: 8}}
boundaries: {{west: {{type: generation, width: 6}}, east: {{type: absorption, width: 8}}}}
time: {{end: {}, step: 0.04}}
)",
                     depth, (folder / "gauge.csv").string(), end);
}

/// The rms error at `position` from `start` on, as a share of the record's.
double error_of(Basin& basin, const Spline& record, double start = 0) {
  double misses = 0;
  double squares = 0;
  while (basin.simulation.steps_done() < basin.setup.numerics.steps) {
    basin.simulation.step();
    if (basin.simulation.time() < start) continue;
    const double exact = record(basin.simulation.time());
    misses += std::pow(basin.simulation.gauges()[0] - exact, 2);
    squares += exact * exact;
  }
  return measured("rms error", std::sqrt(misses / squares));
}

/// The first two columns of a table, with its time from zero and its values scaled.
Spline read_record(const std::filesystem::path& file, double scale = 1) {
  std::ifstream table(file);
  std::vector<double> times;
  std::vector<double> values;
  std::string line;
  std::getline(table, line);
  while (std::getline(table, line)) {
    times.push_back(std::stod(line));
    values.push_back(scale * std::stod(line.substr(line.find(',') + 1)));
  }
  const double first = times.front();
  for (double& time : times) time -= first;
  return {times, values};
}

struct Tank {
  double depth;
  double length;  ///< Of the median wave.
  double start;   ///< Of the comparison.
  double end;
};

/// With every default but the zones' widths, so many wavelengths beyond the generation zone.
double replay(const Device& device, const Spline& record, const Tank& tank, double beyond) {
  const Scratch folder;
  std::string table = "time (s),eta (m)\n";
  for (int i = 0; i < 20 * (tank.end + 5); ++i) {
    table += fmt::format("{},{}\n", i / 20.0, record(i / 20.0));
  }
  folder.write("gauge.csv", table);
  Basin basin(device, fmt::format(R"(
domain: {{x: [0, {0} + 3.2*{1}]}}
bathymetry: {{depth: {2}}}
waves: {{type: record, file: '{3}', position: {0}}}
boundaries: {{west: {{type: generation, width: 2*{1}}}, east: {{type: absorption, width: 3*{1}}}}}
time: {{end: {4}}}
output: {{gauges: {{points: [{0}]}}}}
)",
                                  (2 + beyond) * tank.length, tank.length, tank.depth,
                                  (folder / "gauge.csv").string(), tank.end));
  return error_of(basin, record, tank.start);
}

TEST_P(Records, KeepAShortGroupThatRidesOnALongWave) {
  const Scratch folder;
  const auto signal = [](double t) {
    return 1e-4 * std::exp(-std::pow((t - 20) / 6, 2)) +
           7e-5 * std::exp(-std::pow((t - 22) / 3, 2)) * std::cos(pi * t);
  };
  Basin basin(
      device(), flume(folder, signal, 32),
      {"grid=null", "time.step=null", "domain.x=[0, 430]", "waves.position=212", "initial=waves",
       "boundaries={west: {type: generation, width: 210}, east: {type: absorption, width: 210}}",
       "output.gauges.points=[212]"});
  EXPECT_LT(error_of(basin, read_record(folder / "gauge.csv")), 0.05);
}

TEST_P(Records, OfAPulseInShallowWaterAreReproducedAtAnyHeight) {
  const Scratch folder;
  for (const double crest : {1e-5, 1e-4, 3e-4, 1e-3}) {
    const auto signal = [&](double t) { return crest * std::exp(-std::pow((t - 20) / 6, 2)); };
    Basin basin(
        device(), flume(folder, signal, 32),
        {"grid=null", "time.step=null", "domain.x=[0, 430]", "waves.position=212", "initial=waves",
         "boundaries={west: {type: generation, width: 210}, east: {type: absorption, width: 210}}",
         "output.gauges.points=[212]"});
    EXPECT_LT(error_of(basin, read_record(folder / "gauge.csv")), 0.05) << crest;
  }
}

TEST_P(Records, AreReproducedAtTheirPositionWithinFivePercent) {
  const Scratch folder;
  for (const auto& [crest, setting] : {std::pair(0.02, "title=default"), {0.01, "waves.order=1"}}) {
    // Waves of 1 to 2.5 s that swell and die away.
    const auto signal = [size = 0.156 * crest](double t) {
      double eta = 0;
      for (int n = 0; n < 12; ++n) eta += size * std::cos((2.5 + 0.33 * n) * t + n * n);
      return eta * std::exp(-std::pow((t - 20) / 10, 4));
    };
    Basin basin(device(), flume(folder, signal, 40), {setting, "output.gauges.points=[8]"});
    const Spline record = read_record(folder / "gauge.csv");
    EXPECT_LT(error_of(basin, record), 0.05) << setting;
    if (crest < 0.02) continue;
    for (const double beyond : {0, 2}) {
      EXPECT_LT(replay(device(), record, {depth, 3, 0, 40}, beyond), 0.05) << beyond;
    }
  }
}

TEST_P(Records, OfLaboratoriesAreReproducedUpToTwoWavelengthsBeyondTheZone) {
  const std::filesystem::path data = shared_data() / "laboratory";
  if (!std::filesystem::exists(data)) GTEST_SKIP() << "The measurements are not at " << data;
  const Spline bar = read_record(data / "dingemans_1994_bar/gauges.csv");
  // At its full height the highest waves of this sea break.
  const Spline toe = read_record(data / "mase_kirby_1992_irregular/gauges.csv", 0.5);
  for (const double beyond : {0, 2}) {
    EXPECT_LT(replay(device(), bar, {0.8, 7.7, 15, 55}, beyond), 0.05) << beyond;
    EXPECT_LT(replay(device(), toe, {0.47, 1.3, 15, 35}, beyond), 0.05) << beyond;
  }
}

TEST_P(Records, OfLongWavesAreReproducedThoughTheySteepenOnTheWay) {
  // A trough and a crest of 4% of the depth, about 150 depths long.
  std::vector<double> times;
  std::vector<double> values;
  for (int i = 0; i <= 1000; ++i) {
    times.push_back(0.1 * i);
    values.push_back(0.0093 * (0.1 * i - 70) / 4 * std::exp(-std::pow((0.1 * i - 70) / 4, 2)));
  }
  for (const double beyond : {0, 1}) {
    EXPECT_LT(replay(device(), {times, values}, {0.1, 16, 0, 90}, beyond), 0.05) << beyond;
  }
}

TEST_P(Records, AtSecondOrderShedFreeHarmonicsUnderFifteenPercentOfTheBound) {
  const double period = 1.6;
  const double omega = 2 * pi / period;
  const double k = k_of(omega, depth);
  const double a = 0.02;
  const double kh = k * depth;
  const double stokes =
      k * a * a / 4 * std::cosh(kh) * (2 + std::cosh(2 * kh)) / std::pow(std::sinh(kh), 3);
  const auto signal = [&](double t) {
    const double share = std::pow(std::sin(std::clamp(t / 12, 0.0, 1.0) * pi / 2), 2);
    return share * a * std::cos(omega * t) + share * share * stokes * std::cos(2 * omega * t);
  };
  const Scratch folder;
  const auto free_share = [&](const std::string& order, const std::string& band) {
    const auto second = Basin(device(), flume(folder, signal, 48),
                              {"waves.order=" + order, "waves.frequencies=" + band})
                            .harmonics(period, 4, 2)[1];
    // Least squares for the bound and the free wave, between the zones.
    const double free_k = k_of(2 * omega, depth);
    Complex with_bound = 0;
    Complex with_free = 0;
    Complex overlap = 0;
    for (int i = 80; i < 200; ++i) {
      with_bound += second[i] * std::polar(1.0 / 120, -2 * k * 0.08 * i);
      with_free += second[i] * std::polar(1.0 / 120, -free_k * 0.08 * i);
      overlap += std::polar(1.0 / 120, (free_k - 2 * k) * 0.08 * i);
    }
    const double bound = std::abs(with_bound - overlap * with_free) / (1 - std::norm(overlap));
    const double free =
        std::abs(with_free - std::conj(overlap) * with_bound) / (1 - std::norm(overlap));
    EXPECT_NEAR(bound / stokes, 1, 0.1);
    return measured("free over bound at order " + order, free / bound);
  };
  EXPECT_LT(free_share("2", "[0, 3]"), 0.15);
  // The first harmonic alone fails, which shows that the measure sees a free wave.
  EXPECT_GT(free_share("1", "[0, 0.9]"), 0.15);
}

TEST_P(Records, ThatLastHaveTheSetDownOfASeaAndNotThatOfAGroup) {
  const double omega = 2 * pi / 1.6;
  const double k = k_of(omega, depth);
  const Scratch folder;
  const std::string lasting = flume(
      folder, [&](double t) { return 0.03 * std::sin(omega * t); }, 64);
  Basin basin(device(), lasting, {"waves.frequencies=[0.2, 3]"});
  double level = 0;
  for (int n = 0; n < 1600; ++n) {
    basin.simulation.step();
    if (n >= 1200) level += basin.eta()[150] / 400;
  }
  // A long group would lower the level seven times as much.
  EXPECT_NEAR(level / (-0.03 * 0.03 * k / (2 * std::sinh(2 * k * depth))), 1, 0.5);
}

}  // namespace
}  // namespace undula::testing
