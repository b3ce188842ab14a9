// Compass directions on a map whose y axis is not true north.
#include <cmath>
#include <numbers>
#include <regex>

#include "formats/gis.hpp"
#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"

namespace undula {
namespace {

const std::string from_west =
    "waves: {type: linear, height: 0.02, length: 20, from: 270}\ninitial: waves\n";
/// Off Bergen, 10 degrees west of the zone's meridian.
const std::vector<std::string> bergen = {"domain.crs=EPSG:25833",
                                         "domain.origin=[-49338, 6737944]"};

double towards(const Model& setup) {
  const Model& model = setup;
  return model.site->grid.frame.direction_to_map(model.sea.sources.at(0).direction) * 180 /
         std::numbers::pi;
}

TEST(TrueNorth, IsFoundInTheMiddleOfTheDomain) {
  if (!formats::has_gdal()) GTEST_SKIP() << "This build has no GDAL";
  // By pyproj's geodesic azimuths.
  const Model setup = parse(basin + from_west, bergen);
  EXPECT_NEAR(towards(setup), -8.71, 0.01);
  EXPECT_TRUE(says(setup.notes.north, {"true north", "8.71 degrees clockwise"}));
  EXPECT_EQ(towards(parse(setup.resolved_yaml)), towards(setup));
  // On these polar maps the meridians are straight lines through the origin.
  EXPECT_NEAR(towards(parse(basin + from_west,
                            {"domain.crs=EPSG:3413", "domain.origin=[999950, -1000025]"})),
              45, 0.002);
  EXPECT_NEAR(
      towards(parse(basin + from_west, {"domain.crs=EPSG:3031", "domain.origin=[1999950, -25]"})),
      -90, 0.002);
}

TEST(TrueNorth, MayBeGivenAndTurnsOnlyCompassDirections) {
  EXPECT_TRUE(parse(basin + from_west).notes.north.empty());
  EXPECT_NEAR(towards(parse(basin + from_west, {"domain.north=-12", "domain.rotation=40"})), 12,
              1e-9);
  EXPECT_EQ(towards(parse(basin + low_wave, {"domain.north=-12"})), 0);
  const testing::Scratch folder;
  const std::string sea =
      basin + "waves: {type: spectrum, file: '" + (folder / "a").string() + "'}";
  for (const auto& [directions, expected] :
       {std::pair("NDIR\n2\n260\n280", 12), {"CDIR\n2\n-10\n10", 0}}) {
    folder.write("a", std::string("SWAN 1\nLONLAT\n1\n0 0\nAFREQ\n2\n0.1\n0.2\n") + directions +
                          "\nQUANT\n1\nVaDens\nm2/Hz/degr\n-99\nFACTOR\n1e-4\n1 1\n1 1\n");
    const Model setup = parse(sea, {"domain.north=-12"});
    EXPECT_NEAR(towards(setup), expected, 0.1);
    EXPECT_FALSE(says(setup.sea.sources[0].note, {"turned"}));
    EXPECT_NEAR(towards(parse(sea, {"domain.north=-12", "waves.from=250"})), 32, 0.1);
  }
}

TEST(TrueNorth, LeavesTheWavesOfAFlumeAlongIt) {
  const Model by_compass = parse(flume + from_west, {"domain.north=8.71", "waves.from=81"});
  EXPECT_NEAR(towards(by_compass), 180, 1e-9);
  EXPECT_TRUE(by_compass.warnings.empty());
  const Model by_grid = parse(flume + from_west, {"domain.north=8.71"});
  EXPECT_EQ(towards(by_grid), 0);
  EXPECT_TRUE(says(by_grid.warnings.at(0), {"waves.from", "8.7 degrees off", "261.29"}));
  EXPECT_TRUE(says(refusal(flume + from_west, {"domain.north=8.71", "waves.from=280"}),
                   {"261.29 or 81.29"}));
}

TEST(TrueNorth, StaysAsItWasInARunThatIsResumed) {
  if (!formats::has_gdal()) GTEST_SKIP() << "This build has no GDAL";
  const auto resume = [](const std::string& stored, const std::string& more = "time.end=10") {
    return parse_case(basin + from_west, "case.yaml",
                      {.overrides = {bergen[0], bergen[1], more},
                       .admit = {},
                       .resumed = {{"a.h5", stored, 100}}});
  };
  const std::string stored = parse(basin + from_west, bergen).resolved_yaml;
  EXPECT_NEAR(towards(resume(stored)), -8.71, 0.01);
  const std::string without = std::regex_replace(stored, std::regex("  north: 8.*\n"), "");
  EXPECT_EQ(towards(resume(without)), 0);
  EXPECT_EQ(towards(resume(without, "domain.north=0")), 0);
  EXPECT_EQ(towards(resume(resume(without).resolved_yaml)), 0);
  EXPECT_THROW(resume(without, "domain.north=5"), InputError);
}

}  // namespace
}  // namespace undula
