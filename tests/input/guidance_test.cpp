// Grids that are chosen, and advice on those that are given, for every kind of wave.
#include <fmt/format.h>

#include "sample_cases.hpp"

namespace undula {
namespace {

using Settings = std::vector<std::string>;

const std::string ocean = R"(domain: {x: [0, 3000]}
bathymetry: {depth: 300}
boundaries: {west: generation, east: absorption}
time: {end: 500}
waves: {type: jonswap, hs: 4, tp: 10}
)";
const std::string solitary = "waves={type: solitary, height: 3, position: -100}";
const std::string shelf = "bathymetry.depth=10";

/// Sets `key` to the number that follows `label` in the warnings.
Settings following(Settings settings, const std::string& label, const std::string& key) {
  const std::string message = warnings(ocean, settings);
  EXPECT_TRUE(says(message, {label}));
  settings.push_back(
      fmt::format("{}={}", key, std::stod(message.substr(message.find(label) + label.size()))));
  return settings;
}

TEST(ChosenGrid, DrawsNoWarningAndIsKeptInTheResolvedCase) {
  const Settings cases[] = {
      {},
      {"bathymetry.depth=4000"},
      {"grid.order=4"},
      {"domain.y=[0, 500]", "waves.spread=20", "boundaries.south=periodic"},
      {"bathymetry={profile: [[500, 300], [2500, 30]]}"},
      {"waves={type: stream_function, height: 15, period: 10}"},
      {"waves={type: focused, amplitude: 5, tp: 10, position: 800, time: 300}"},
      {shelf, solitary}};
  for (const Settings& settings : cases) {
    const Model chosen = parse(ocean, settings);
    EXPECT_TRUE(chosen.notes.grid_was_chosen);
    EXPECT_EQ(chosen.warnings, Settings{}) << chosen.resolved_yaml;
    EXPECT_LE(chosen.site->grid.nz, 17) << chosen.resolved_yaml;
    EXPECT_EQ(parse(chosen.resolved_yaml).resolved_yaml, chosen.resolved_yaml);
  }
}

TEST(ChosenGrid, KeepsWhatIsGiven) {
  EXPECT_EQ(parse(ocean, {"bathymetry.depth=50"}).site->grid.nz, 5);
  EXPECT_EQ(parse(ocean, {"grid.nz=21"}).site->grid.nz, 21);
  const Grid unstretched = parse(ocean, {"grid.stretch=0"}).site->grid;
  EXPECT_EQ(unstretched.stretch, 0);
  EXPECT_GT(unstretched.nz, 9);
  EXPECT_FALSE(parse(ocean, {"grid.dx=5"}).notes.grid_was_chosen);
  EXPECT_TRUE(says(refusal(flume, {"grid=null"}), {"grid.nx", "is missing"}));
  EXPECT_TRUE(
      says(refusal(flume, {"grid.nz=9", "grid.stretch=3"}), {"at most 2", "grid.nz to 13"}));
}

TEST(ChosenGrid, HasSixPointsToTheBoundWavesOfANarrowSea) {
  const auto spacing = [](const char* order) {
    return parse(ocean, {"waves.frequencies=[0.0999, 0.1001]", "waves.repeat=1e5", order})
        .site->grid.x.mean_spacing();
  };
  // A wave of 10 s is 156 m long in deep water.
  EXPECT_GT(spacing("waves.order=1"), 156.0 / 9);
  EXPECT_LE(spacing("waves.order=2"), 156.0 / 2 / 6);
}

TEST(ChosenGrid, FollowsARidgeThatIsNarrowBesideTheWavesButNotAStep) {
  const auto spacing = [](const std::string& depth) {
    return parse(ocean,
                 {"waves={type: linear, height: 0.01, period: 60}", "bathymetry.depth=" + depth})
        .site->grid.x.mean_spacing();
  };
  // Between nodes the ridge departs from a line by dx^2 h'' / 8, which is 3% of 5 m at dx = 10.4 m.
  EXPECT_GT(spacing("5"), 19);
  EXPECT_LT(spacing("10 - 5*exp(-((x - 1500)/30)^2)"), 10.5);
  EXPECT_GT(spacing("10 - 5*exp(-((x - 1500)/300)^2)"), 19);
  EXPECT_GT(spacing("if(x < 1500, 10, 5)"), 19);
}

TEST(ChosenGrid, TakesTheDepthOfTheWavesFromTheirPaddle) {
  const Model tank = parse(ocean, {"boundaries.west={type: paddle, motion: piston}", "waves.hs=1",
                                   "bathymetry={profile: [[500, 30], [2500, 15]]}"});
  EXPECT_EQ(tank.sea.seas.at(0).depth, 30);
}

TEST(Guidance, NamesLevelsSpacingsAndStepsThatWillDo) {
  EXPECT_EQ(
      warnings(ocean, following({"grid={dx: 5, nz: 7, stretch: 0}"}, "grid.nz to ", "grid.nz")),
      "");
  EXPECT_EQ(warnings(ocean, following({"grid={dx: 5, nz: 9, stretch: 0}", "bathymetry.depth=450"},
                                      "grid.stretch of ", "grid.stretch")),
            "");
  EXPECT_EQ(warnings(ocean, following({"time.step=0.7"}, "Shorten it to ", "time.step")), "");
  EXPECT_EQ(warnings(ocean, following({shelf, solitary, "grid.dx=20"}, "spacing of ", "grid.dx")),
            "");
  EXPECT_EQ(warnings(ocean,
                     following({"boundaries.east.width=50"}, "width of ", "boundaries.east.width")),
            "");
}

TEST(SolitaryKeys, AreRefusedOrWarnedOfWhenWrong) {
  EXPECT_TRUE(
      says(refusal(ocean, {shelf, solitary, "waves.height=8.4"}), {"cannot exist", "8.332"}));
  EXPECT_TRUE(says(refusal(ocean, {shelf, solitary, "waves.height=8"}), {"to 7.9 m"}));
  EXPECT_TRUE(says(refusal(ocean, {shelf, solitary, "waves.period=8"}), {"does not belong"}));
  EXPECT_TRUE(
      says(refusal(ocean, {shelf, solitary, "boundaries={west: periodic}"}), {"periodic x"}));
  EXPECT_TRUE(says(warnings(ocean, {shelf, solitary, "waves.position=500"}), {"has entered"}));
  EXPECT_EQ(warnings(ocean, {shelf, solitary, "waves.position=10", "initial=waves"}), "");
  EXPECT_TRUE(says(
      warnings(ocean, {shelf, solitary, "waves.position=10", "initial=waves", "boundaries=null"}),
      {"cuts this solitary wave"}));
}

}  // namespace
}  // namespace undula
