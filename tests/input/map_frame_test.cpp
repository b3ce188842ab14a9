// A grid that is moved and turned on the map, and the level bed under its generation zones.
#include <cmath>
#include <numbers>

#include "model/geometry.hpp"
#include "sample_cases.hpp"

namespace undula {
namespace {

/// The grid's x axis is (0.8, 0.6) on the map, and its y axis (-0.6, 0.8).
const std::vector<std::string> turned = {"domain.origin=[500000, 6200000]",
                                         "domain.rotation=atan2(3, 4)*180/pi"};

std::vector<std::string> turned_and(const std::string& more) {
  return {turned[0], turned[1], more};
}

TEST(TurnedGrid, TakesExpressionsAndProfilesOnTheMap) {
  const Model sloping =
      parse(basin, turned_and("bathymetry.depth=2 + (x-500000)/100 + (y-6200000)/1000"));
  EXPECT_NEAR(sloping.site->depth[sloping.site->grid.index(50, 10)], 2 + 0.34 + 0.038, 1e-11);
  const Model ramp = parse(basin, turned_and("bathymetry={profile: [[499900, 1], [500100, 3]]}"));
  EXPECT_NEAR(ramp.site->depth[ramp.site->grid.index(50, 10)], 2.34, 1e-11);
}

TEST(TurnedGrid, TakesPlacesAndDirectionsOnTheMap) {
  const Model setup = parse(basin + R"(initial: waves
waves: {type: linear, height: 0.02, length: 20, from: 180, position: [500008, 6200006]}
output:
  gauges: {points: [[500034, 6200038]]}
  kinematics: {points: [[500034, 6200038, -1]]}
)",
                            turned);
  for (const Gauge& place : {setup.output.gauges[0], setup.output.points[0]}) {
    EXPECT_NEAR(place.x, 50, 1e-9);
    EXPECT_NEAR(place.y, 10, 1e-9);
  }
  // The waves go north, so their phase follows the map's y alone.
  const double eta = setup.sea.initial_trains({50, 10}).eta;
  EXPECT_NEAR(eta, 0.01 * std::cos(2 * std::numbers::pi * (38 - 6) / 20), 1e-11);
  EXPECT_EQ(parse(setup.resolved_yaml).sea.initial_trains({50, 10}).eta, eta);
}

TEST(TurnedGrid, SendsWavesAlongItsAxisFromItsOriginByDefault) {
  const Model setup = parse(basin + low_wave + "initial: waves\n", turned);
  const Model plain = parse(basin + low_wave + "initial: waves\n");
  for_each_node(plain.site->grid, [&](int i, int j) {
    ASSERT_NEAR(setup.sea.initial_trains(node_at(setup.site->grid, i, j)).eta,
                plain.sea.initial_trains(node_at(plain.site->grid, i, j)).eta, 1e-14);
  });
}

TEST(TurnedGrid, RefusesPlacesThatAreNotOnIt) {
  EXPECT_TRUE(says(refusal(basin, turned_and("output.gauges.points=[[50, 10]]")),
                   {"outside the domain", "on the map"}));
  EXPECT_TRUE(says(refusal(flume, turned_and("output.gauges.points=[50]")), {"both x and y"}));
  EXPECT_TRUE(says(refusal(flume, turned_and("output.gauges.points=[[500034, 6200038]]")),
                   {"10 m beside the flume", "[500040, 6200030]"}));
}

TEST(Flatten, LevelsTheOuterHalfOfAZoneAndLeavesTheRestOfTheDomain) {
  const Model setup = parse(flume + low_wave + R"(boundaries:
  east: {type: generation, width: 40, flatten: true}
)",
                            {"bathymetry.depth=1 + x/50", "waves.direction=180"});
  const std::vector<double>& depth = setup.site->depth;
  EXPECT_EQ(setup.warnings, std::vector<std::string>{});
  for (int i = 0; i <= 120; ++i) EXPECT_NEAR(depth[i], 1 + i / 100.0, 1e-14);
  EXPECT_NEAR(depth[140], (2.4 + 3) / 2, 1e-14);
  for (int i = 160; i <= 200; ++i) EXPECT_EQ(depth[i], 3);
  EXPECT_EQ(parse(setup.resolved_yaml).site->depth, depth);
  EXPECT_TRUE(says(refusal(flume + "boundaries: {east: {type: wall, flatten: true}}\n"),
                   {"east.flatten", "generation zone"}));
}

}  // namespace
}  // namespace undula
