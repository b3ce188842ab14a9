// The sea that is asked for is the one that the model holds.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "base/numbers.hpp"
#include "sample_cases.hpp"
#include "waves/dispersion.hpp"
#include "waves/random_sea.hpp"
#include "waves/sea.hpp"

namespace undula {
namespace {

using std::numbers::pi;
using Settings = std::vector<std::string>;

const std::string bay = R"(domain: {x: [0, 1000], y: [0, 800]}
grid: {nx: 251, ny: 201}
bathymetry: {depth: 20}
boundaries: {west: generation, east: absorption}
time: {end: 200}
waves: {type: jonswap, hs: 2, tp: 8}
)";
const std::string group =
    "waves={type: focused, amplitude: 1, tp: 8, position: [500, 300], time: 150}";
const std::string periodic = "boundaries={west: periodic, south: periodic}";

Sea sea_of(const Settings& settings) {
  return parse(bay, settings).sea.seas.at(0);
}

/// The number that follows `label` in the warnings.
std::string advised(const Settings& settings, const std::string& label) {
  const std::string message = warnings(bay, settings);
  EXPECT_TRUE(says(message, {label}));
  return fmt::format("{}", std::stod(message.substr(message.find(label) + label.size())));
}

double elevation(const Sea& sea, double x, double y, double t) {
  double eta = 0;
  for (const Component& c : sea.components) {
    eta +=
        c.amplitude * std::cos(c.kx * (x - sea.x0) + c.ky * (y - sea.y0) - c.omega * t + c.phase);
  }
  return eta;
}

TEST(RandomNumbers, AreThoseOfSplitMix64) {
  EXPECT_EQ(split_mix(1234567, 0), 6457827717110365317U);
  EXPECT_EQ(split_mix(1234567, 1), 3203168211198807973U);
  EXPECT_EQ(split_mix(1234567, 4), 16408922859458223821U);
}

TEST(RandomSea, HasItsHeightWithinTheBand) {
  for (const char* setting : {"waves.type=tma", "waves.type=pierson_moskowitz",
                              "waves.amplitudes=random", "waves.frequencies=[0.1, 0.15]"}) {
    EXPECT_NEAR(figures_of(sea_of({setting})).hm0, 2, 1e-12) << setting;
  }
  EXPECT_EQ(sea_of({}).components.size(), 5001);
  EXPECT_EQ(warnings(bay, {}), "");
}

TEST(RandomSea, HasTheMeanPeriodOfItsSpectrum) {
  const std::string all = "waves.frequencies=[0, 5]";
  EXPECT_NEAR(figures_of(sea_of({all, "waves.type=pierson_moskowitz"})).mean_period,
              8 / (std::pow(1.25, 0.25) * std::tgamma(0.75)), 1e-3);
  // Tm01 / Tp as DNV's cubic in gamma has it.
  EXPECT_NEAR(figures_of(sea_of({all})).mean_period / 8, 0.8345, 1e-3);
  // In shallow water Kitaigorodskii's factor is omega^2 h / (2 g).
  EXPECT_NEAR(tma_factor(0.01, 1, 9.81) / (std::pow(0.02 * pi, 2) / (2 * 9.81)), 1, 1e-3);
  EXPECT_NEAR(tma_factor(1, 100, 9.81), 1, 1e-12);
}

TEST(RandomSea, HasItsDirectionAndSpreadInEveryNarrowBand) {
  const Sea sea = sea_of({"waves.from=250", "waves.spread=25"});
  EXPECT_NEAR(figures_of(sea).direction / degree, 20, 0.1);
  EXPECT_NEAR(figures_of(sea).spread / degree, 25, 0.1);
  for (auto first = sea.components.begin() + 600; sea.components.end() - first > 200;
       first += 200) {
    const SeaFigures band = figures_of({.components = {first, first + 200}});
    EXPECT_NEAR(band.direction / degree, 20, 1);
    EXPECT_NEAR(band.spread / degree, 25, 1);
  }
}

TEST(RandomSea, FollowsATable) {
  const Spectrum table = tabulated_spectrum({0.1, 0.2, 0.3}, {0, 1, 2}, {{0, 0}, {0, 10}, {0, 0}});
  const SeaFigures state =
      figures_of(random_sea(table, {.low = 0, .high = 1, .repeat = 5000, .depth = 10}));
  EXPECT_NEAR(state.hm0, 4, 1e-6);
  EXPECT_NEAR(state.mean_period, 5, 1e-6);
  EXPECT_NEAR(state.direction, 1.5, 1e-3);
  EXPECT_NEAR(state.spread, std::sqrt(2 * (1 - 2 * std::sin(0.5))), 1e-3);
}

TEST(RandomSea, DependsOnItsOwnKeysAlone) {
  const double eta = elevation(sea_of({}), 100, 0, 50);
  EXPECT_EQ(elevation(sea_of({"grid.nx=401", "time.end=999"}), 100, 0, 50), eta);
  EXPECT_EQ(elevation(parse(parse(bay).resolved_yaml).sea.seas.at(0), 100, 0, 50), eta);
  EXPECT_NE(elevation(sea_of({"waves.seed=2"}), 100, 0, 50), eta);
  EXPECT_NEAR(elevation(sea_of({}), 100, 0, 50 + 16000), eta, 1e-9);
}

TEST(RandomSea, FitsPeriodicAxesWithFreeWavesOfTheSameEnergy) {
  for (const std::string& sides : {periodic, std::string("boundaries.south=periodic")}) {
    const Settings settings = {sides, "initial=waves", "waves.spread=30", "waves.direction=10"};
    const Sea sea = sea_of(settings);
    EXPECT_NEAR(figures_of(sea).hm0, 2, 1e-12);
    EXPECT_NEAR(figures_of(sea).spread / degree, 30, 0.5);
    EXPECT_NEAR(elevation(sea, 3, 800, 7), elevation(sea, 3, 0, 7), 1e-9);
    for (const Component& c : sea.components) {
      ASSERT_NEAR(angular_frequency(std::hypot(c.kx, c.ky), 20, 9.81), c.omega, 1e-12);
    }
    EXPECT_TRUE(parse(bay, settings).sea.starts_with_seas);
  }
  // Only if no two components coincide is the variance over the box that of the spectrum.
  const Sea sea = sea_of({periodic, "initial=waves", "waves.direction=180"});
  double variance = 0;
  for (int i = 0; i < 500; ++i) variance += std::pow(elevation(sea, 2 * i, 0, 0), 2) / 500;
  EXPECT_NEAR(4 * std::sqrt(variance), 2, 1e-9);
}

TEST(FocusedGroup, ComesOnceWhereAndWhenAsked) {
  for (const char* spread : {"waves.spread=0", "waves.spread=20"}) {
    const Sea sea = sea_of({group, spread});
    EXPECT_NEAR(elevation(sea, 500, 300, 150), 1, 1e-12);
    for (int x = 0; x <= 1000; x += 10) ASSERT_NEAR(elevation(sea, x, 300, sea.end), 0, 5e-3);
  }
  EXPECT_NEAR(elevation(sea_of({group, periodic, "initial=waves"}), 500, 300, 150), 1, 1e-12);
}

TEST(SeaAdvice, NamesValuesThatWillDo) {
  EXPECT_EQ(warnings(bay, {"grid={ny: 2, dx: " + advised({"grid.nx=81"}, "grid.dy to ") + "}"})
                .find("cannot carry"),
            std::string::npos);
  EXPECT_EQ(warnings(bay, {"waves.repeat=" + advised({"waves.repeat=100"}, "Raise it to ")}), "");
  EXPECT_EQ(warnings(bay, {"waves.hs=" + advised({"waves.hs=7"}, "Hm0 to under ")}), "");
  EXPECT_EQ(warnings(bay, {group, "waves.time=" + advised({group, "waves.time=30"}, "Focus at ")}),
            "");
}

TEST(SeaAdvice, TellsOfWavesThatWillBeMissing) {
  EXPECT_TRUE(says(warnings(bay, {"waves.direction=90", "waves.spread=20", "boundaries.south=wall",
                                  "boundaries.north=wall"}),
                   {"50% of this sea's"}));
  EXPECT_TRUE(
      says(warnings(bay, {"boundaries.south=periodic", "domain.y=[0, 30]", "waves.spread=20"}),
           {"periodic box is too small"}));
}

TEST(SeaKeys, AreRefusedWhenWrong) {
  const std::pair<const char*, const char*> cases[] = {
      {"waves.height=1", "does not belong to waves of type jonswap"},
      {"waves.type=linear", "waves.hs: does not belong"},
      {"waves.tp=null", "peak period"},
      {"waves.gamma=0.5", "from 1 to 100"},
      {"waves.spread=90", "all directions"},
      {"waves.frequencies=[4, 16]", "leaves out the peak"},
      {"waves.frequencies=[0.3, 0.1]", "[low, high]"},
      {"waves.repeat=1", "components"},
      {"waves.seed=1.5", "whole number"},
      {"waves.order=3", "waves.order"}};
  for (const auto& [setting, part] : cases) EXPECT_TRUE(says(refusal(bay, {setting}), {part}));
  EXPECT_TRUE(says(refusal(flume + "waves: {type: tma, hs: 0.1, tp: 3, spread: 10}"), {"flume"}));
}

}  // namespace
}  // namespace undula
