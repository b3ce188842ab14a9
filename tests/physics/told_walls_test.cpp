// Walls reflect as they are told to, and what is narrower than a cell still acts.
#include "tests/physics/basin.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(ToldWalls);

/// The heights of a wave and of its reflection in the first row, from `from` to `to` metres.
std::pair<double, double> split(const Grid& grid, const std::vector<Complex>& wave, double from,
                                double to) {
  double least = HUGE_VAL;
  double most = 0;
  for (int i = 0; i < grid.x.n; ++i) {
    if (grid.x.node(i) < from || grid.x.node(i) > to) continue;
    least = std::min(least, std::abs(wave[i]));
    most = std::max(most, std::abs(wave[i]));
  }
  return {most + least, most - least};
}

double reflection(const Grid& grid, const std::vector<Complex>& wave, double from, double to) {
  const auto [incident, reflected] = split(grid, wave, from, to);
  return measured("reflection", reflected / incident);
}

TEST_P(ToldWalls, WindWavesAndSwellAreBothReflectedAsAsked) {
  Basin basin(device(), R"(
domain: {x: [0, 600]}
bathymetry: {depth: 15}
waves: [{type: linear, height: 0.1, period: 5}, {type: linear, height: 0.08, period: 15}]
boundaries: {west: generation, east: {type: wall, reflection: 0.4}}
time: {end: 450, step: 0.125}
)");
  const auto waves = basin.harmonics(15, 2, 3);
  EXPECT_NEAR(reflection(basin.grid(), waves[0], 360, 560), 0.4, 0.05);
  EXPECT_NEAR(reflection(basin.grid(), waves[2], 360, 560), 0.4, 0.05);
}

TEST_P(ToldWalls, EveryPeriodOfASeaIsReflectedAsAsked) {
  Basin basin(device(), R"(
domain: {x: [0, 340]}
bathymetry: {depth: 15}
waves: {type: jonswap, hs: 0.01, tp: 7, repeat: 70, order: 1}
boundaries: {west: generation, east: {type: wall, reflection: 0.4}}
time: {end: 490, step: 0.1}
)");
  const auto waves = basin.harmonics(70, 1, 20);
  // These run from 0.7 to 2 times the peak's frequency.
  for (const int n : {7, 10, 13, 16, 18, 20})
    EXPECT_NEAR(reflection(basin.grid(), waves[n - 1], 150, 310), 0.4, 0.05) << n;
}

TEST_P(ToldWalls, LongWavesComeBackWholeUnlessTheWallIsToldOtherwise) {
  // A hump 400 m wide stands beside waves of 5 s that are too low to count.
  const std::string flume = R"yaml(
domain: {x: [0, 2400]}
grid: {dx: 3}
bathymetry: {depth: 10}
waves: {type: linear, height: 0.0001, period: 5}
initial: {eta: "0.02*exp(-((x - 1700)/200)^2)"}
boundaries: {west: generation, east: {type: wall, reflection: 0.2}}
time: {end: 140}
)yaml";
  const auto returned = [&](const std::vector<std::string>& changes) {
    const std::vector<double> eta = Basin(device(), flume, changes).run().eta();
    return measured("long wave", *std::max_element(eta.begin() + 400, eta.end()) / 0.01);
  };
  EXPECT_NEAR(returned({}), 1, 0.05);
  EXPECT_NEAR(returned({"boundaries.east.long_wave_reflection=0.5"}), 0.5, 0.05);
}

TEST_P(ToldWalls, AQuayThatTheSurveyShowsAsABankReflectsAsAsked) {
  Basin basin(device(), R"(
domain: {x: [0, 436]}
bathymetry: {profile: [[400, 10], [436, -2]]}
waves: {type: linear, height: 0.8, period: 10}
boundaries: {west: generation}
coast: {regions: [{x: [390, 440], reflection: 0.6}]}
time: {end: 300, step: 0.125}
)");
  EXPECT_NEAR(reflection(basin.grid(), basin.harmonics(10, 3)[0], 220, 380), 0.6, 0.05);
}

TEST_P(ToldWalls, HighWavesLeaveThroughAWallOnAFineGrid) {
  Basin basin(device(), R"(
domain: {x: [0, 60], y: [0, 8]}
grid: {dx: 0.65, dy: 0.65}
bathymetry: {depth: 3 + y/10}
waves: {type: stream_function, height: 0.6, period: 4}
boundaries: {west: generation, east: {type: wall, reflection: 0}}
time: {end: 60}
)");
  EXPECT_LT(largest_size(basin.run().eta()), 0.6);
}

const std::string channel = R"(
domain: {x: [0, 594], y: [0, 22]}
grid: {dx: 4.4, dy: 4.4}
bathymetry: {depth: 6}
waves: {type: linear, height: 0.02, period: 12}
boundaries: {west: generation, east: absorption}
time: {end: 156, step: 0.25}
)";

double transmission(const Device& device, const std::vector<std::string>& changes) {
  Basin basin(device, channel, changes);
  return measured("transmission",
                  split(basin.grid(), basin.harmonics(12, 3)[0], 350, 410).first / 0.02);
}

TEST_P(ToldWalls, AGapNarrowerThanACellPassesWavesAsLambFound) {
  for (const double width : {0.44, 2.2}) {
    const double added_length = 22 / pi * std::log(1 / std::sin(pi * width / 44));
    const std::string walls = fmt::format(
        "structures=[{{wall: [[300.3, -9], [300.3, {}]]}}, {{wall: [[300.3, {}], [300.3, 31]]}}]",
        11 - width / 2, 11 + width / 2);
    EXPECT_NEAR(transmission(device(), {walls}),
                1 / std::hypot(1, k_of(2 * pi / 12, 6) * added_length), 0.07);
  }
}

TEST_P(ToldWalls, AChannelNarrowerThanACellPassesWavesAsADuctDoes) {
  const double k = k_of(2 * pi / 12, 6);
  constexpr double share = 2.0 / 22;
  // Each mouth adds the length that Morse and Ingard give for a step in a duct's width.
  const double mouth = k * 22 / pi *
                       ((share + 1 / share) / 2 * std::log((1 + share) / (1 - share)) +
                        std::log((1 / share - share) / 4));
  for (const double length : {1.5, 8.0, 30.0}) {
    const double c = std::cos(k * length);
    const double s = std::sin(k * length);
    const double theory =
        2 / std::hypot(2 * (c - mouth * share * s),
                       2 * mouth * c + s / share + share * s * (1 - mouth * mouth));
    const std::string banks = fmt::format(
        "structures=[{{polygon: [[285, -9], [{0}, -9], [{0}, 10], [285, 10]]}}, "
        "{{polygon: [[285, 31], [{0}, 31], [{0}, 12], [285, 12]]}}]",
        285 + length);
    EXPECT_NEAR(transmission(device(), {banks}), theory, 0.07) << length;
    // The same channel through land, with no node in it or with a row of them.
    for (const auto& [middle, coast] :
         {std::pair(11.0, "coast.reflection=1"), {11.0, "coast=null"}, {9.2, "coast=null"}}) {
      const std::string land = fmt::format(
          "bathymetry.depth=6 - 8*(x > 285)*(x < {})*(abs(y - {}) > 1)", 285 + length, middle);
      EXPECT_NEAR(transmission(device(), {land, coast}), theory, 0.07) << land << coast;
    }
  }
}

TEST(BedChannels, ACreekOrARunnelLeavesTheBeachABeach) {
  for (const char* groove : {"(abs(y - 11) < 1)*(x < 330)", "(abs(x - 305.8) < 1)"}) {
    const Model model = parse_case(
        channel, "test.yaml",
        {.overrides = {fmt::format("bathymetry.depth=min(6, (300 - x)/10) + 2*{}", groove),
                       "boundaries.east=wall"}});
    EXPECT_TRUE(model.site->has_moving_shore);
    EXPECT_FALSE(model.site->has_land()) << groove;
  }
}

TEST(BedChannels, AShallowOneOnAFlatLeavesItToFlood) {
  const Model model = parse_case(
      channel, "test.yaml",
      {.overrides = {"bathymetry.depth=if(abs(x - 300) > 15, 6, if(abs(y - 11) < 1, 0.5, -0.2))"}});
  EXPECT_FALSE(model.site->has_land());
}

TEST_P(ToldWalls, ASpitNarrowerThanACellBlocksWaves) {
  const std::string spit = "bathymetry.depth=if(abs(x - 301.4) < 0.6, -1, 6)";
  EXPECT_LT(transmission(device(), {spit}), 0.01);
  EXPECT_LT(transmission(device(), {spit, "coast.reflection=1"}), 0.01);
}

TEST_P(ToldWalls, AStructureWrapsAcrossAPeriodicSide) {
  const std::vector<std::string> wall{"boundaries.south=periodic",
                                      "structures=[{wall: [[300, 10], [300, 33]]}]"};
  EXPECT_LT(transmission(device(), wall), 0.01);
}

}  // namespace
}  // namespace undula::testing
