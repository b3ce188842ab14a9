// Cases that would give wrong numbers are warned of, and the advice, when taken, ends the warning.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "sample_cases.hpp"

namespace undula {
namespace {

using std::numbers::pi;
using Settings = std::vector<std::string>;

/// Waves of 20 m between zones of 40 m.
const std::string tank = flume + low_wave + "boundaries: {west: generation, east: absorption}\n";
const std::string wide_tank =
    basin + low_wave + "boundaries: {west: generation, east: absorption}\n";

/// All of them, a line each.
double number_after(const std::string& message, const std::string& label) {
  const std::size_t at = message.find(label);
  EXPECT_NE(at, std::string::npos) << "no \"" << label << "\" in: " << message;
  return std::stod(message.substr(at + label.size()));
}

std::string bank(double width) {
  return fmt::format("bathymetry={{profile: [[50, 2], [{}, 0.2]]}}", 50 + width);
}

TEST(Advice, SparesStepsAndSteepBanks) {
  for (const double width : {0.0, 0.001, 1.0})
    EXPECT_EQ(warnings(flume, {bank(width)}), "") << width;
}

TEST(Advice, OnTheStepCountsTheHarmonicsOfSteepWaves) {
  const auto for_step = [](double height, double step) {
    return warnings(flume,
                    {fmt::format("waves={{type: stream_function, height: {}, period: 5}}", height),
                     "boundaries.west=generation", fmt::format("time.step={}", step)});
  };
  EXPECT_EQ(for_step(0.05, 0.3), "");
  const std::string message = for_step(0.7, 0.2);
  EXPECT_TRUE(says(message, {"time.step", "25 steps", "need 30"}));
  EXPECT_EQ(for_step(0.7, number_after(message, "Shorten it to ")), "");
}

TEST(Advice, OnWavesThatMustBreakFollowsGreensLaw) {
  // Long waves grow as h^(-1/4), so by sqrt(2) from 2 m to 0.5 m.
  const std::string shelf = R"(domain: {x: [0, 1000]}
grid: {dx: 1}
bathymetry: {profile: [[300, 2], [600, 0.5], [800, 0.5], [1000, 0.2]]}
waves: {type: stream_function, height: 0.35, length: 100}
boundaries: {west: generation, east: {type: absorption, width: 200}}
time: {end: 1}
breaking: false
)";
  EXPECT_EQ(warnings(shelf, {"breaking=true"}), "");
  const std::string message = warnings(shelf);
  EXPECT_TRUE(says(message, {"case.yaml:4: waves.height", "must break", "x = 600"}));
  EXPECT_NEAR(number_after(message, "shoal to "), 0.35 * std::numbers::sqrt2, 0.005);
  const double height = number_after(message, "well under ");
  EXPECT_EQ(warnings(shelf, {fmt::format("waves.height={}", height)}), "");
}

TEST(Advice, TakesAnInitialFieldForATrainOfItsWavenumber) {
  const std::string deep = flume + "initial: {eta: 0.001*cos(2*pi*x/5)}";
  EXPECT_EQ(warnings(deep), "");
  const std::string message = warnings(deep, {"bathymetry.depth=100"});
  EXPECT_TRUE(says(message, {"case.yaml:5: initial.eta", "levels are too few"}));
  EXPECT_NEAR(number_after(message, "kh = "), 2 * pi * 100 / 5, 0.5);
  const std::string levels = fmt::format("grid.nz={}", number_after(message, "grid.nz to "));
  EXPECT_EQ(warnings(deep, {"bathymetry.depth=100", levels}), "");

  EXPECT_TRUE(says(warnings(basin + "initial: {phi: 7 + 0.01*cos(2*pi*y/5)}"),
                   {"initial.phi", "only 5 points", "wavelength of 5 m"}));
  EXPECT_EQ(warnings(flume + "initial: {eta: 0.1, phi: sin(9*x)^2 + cos(9*x)^2}"), "");
}

TEST(Advice, OnANarrowZoneGivesTwoWavelengths) {
  EXPECT_EQ(warnings(tank, {"boundaries.west.width=20", "boundaries.east.width=20"}), "");
  EXPECT_TRUE(says(warnings(tank, {"boundaries.west.width=4"}),
                   {"boundaries.west", "0.2 of a wavelength", "wrong height", "width of 40 m."}));
  EXPECT_TRUE(says(warnings(tank, {"boundaries.east.width=4"}), {"boundaries.east", "reflect"}));
}

TEST(Advice, OnZonesMakesRoomForThem) {
  const std::string message =
      warnings(tank, {"domain.x=[0, 30]", "boundaries.west.width=4", "boundaries.east.width=4"});
  const double length = number_after(message, "lengthen domain.x to ");
  EXPECT_EQ(warnings(tank, {fmt::format("domain.x=[0, {}]", length)}), "");
}

TEST(Advice, OnObliqueWavesOnACurrentGivesAWidthThatWillDo) {
  EXPECT_EQ(warnings(wide_tank, {"waves.direction=-60"}), "");
  const std::string flowing = wide_tank + "current: [0.001, 0]\n";
  EXPECT_EQ(warnings(flowing, {"waves.direction=50"}), "");
  const std::string message = warnings(flowing, {"waves.direction=-60"});
  EXPECT_TRUE(says(message, {"case.yaml:6: boundaries.east", "at 60 degrees"}));
  const std::string width =
      fmt::format("boundaries.east.width={}", number_after(message, "width of "));
  EXPECT_EQ(warnings(flowing, {"waves.direction=-60", "domain.x=[0, 150]", width}), "");
}

TEST(Advice, OnAnAbsorptionZoneAlongWhichOnlySomeWavesRunIsToOpenIt) {
  const std::string two =
      "waves=[{type: linear, height: 0.01, period: 3}, {type: linear, height: 0.01, period: 3, "
      "direction: 30}]";
  EXPECT_TRUE(says(warnings(wide_tank, {two, "boundaries.north=absorption"}),
                   {"boundaries.north", "run along", "`open`"}));
  EXPECT_EQ(warnings(wide_tank, {two, "boundaries.north=open"}), "");
  EXPECT_EQ(warnings(wide_tank, {"boundaries.north=absorption"}), "");
}

TEST(Advice, NeverAsksForMoreLevelsThanThereCanBe) {
  const std::string message = warnings(tank, {"bathymetry.depth=1e8"});
  EXPECT_TRUE(says(message, {"raise the bed", "20 m"}));
  EXPECT_EQ(message.find("grid.nz"), std::string::npos) << message;
  EXPECT_EQ(warnings(tank, {"bathymetry.depth=20"}), "");
}

TEST(Advice, GivesANarrowestZoneThatIsAccepted) {
  const std::string message = refusal(tank, {"grid.nx=151", "boundaries.west.width=1"});
  const std::string width =
      fmt::format("boundaries.west.width={}", number_after(message, "at least "));
  EXPECT_EQ(refusal(tank, {"grid.nx=151", width}), "(accepted)");
}

TEST(Advice, OnATideIsLinearTheoryAndNotBackAgain) {
  const std::string tide = R"(domain: {x: [0, 2.6e6]}
grid: {nx: 401}
bathymetry: {depth: 10}
waves: {type: stream_function, height: 0.01, period: 44712}
boundaries: {west: generation, east: absorption}
time: {end: 1e5}
)";
  EXPECT_TRUE(says(refusal(tide), {"waves.type", "`type: linear`"}));
  EXPECT_EQ(warnings(tide, {"waves.type=linear"}), "");
  EXPECT_TRUE(says(warnings(tide, {"waves.type=linear", "waves.height=0.5"}),
                   {"change shape", "does not converge"}));
}

}  // namespace
}  // namespace undula
