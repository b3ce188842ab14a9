// Land and structures, from the case file to the walls.
#include <cmath>
#include <numbers>

#include "sample_cases.hpp"

namespace undula {
namespace {

const std::string beach = R"(domain: {x: [0, 600]}
bathymetry: {profile: [[200, 10], [600, -1]]}
waves: {type: jonswap, hs: 1.5, tp: 8}
boundaries: {west: generation}
time: {end: 100}
)";

double water_area(const Model& model) {
  const Grid& grid = model.site->grid;
  double area = 0;
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      area += model.site->walls->share(i, j) * grid.x.cell_width(i) * grid.y.cell_width(j);
    }
  }
  return area;
}

TEST(Coast, ACaseWithNothingInTheWaterHasNoWalls) {
  EXPECT_EQ(parse(basin).site->walls, nullptr);
  EXPECT_EQ(parse(basin + low_wave, {"bathymetry.depth=2 - x/51"}).site->walls, nullptr);
  EXPECT_EQ(parse(basin, {"bathymetry.depth=2.0001 - x/50"}).site->walls, nullptr);
  EXPECT_EQ(parse(basin, {"boundaries.east={type: wall, reflection: 1}"}).site->walls, nullptr);
  EXPECT_EQ(parse(basin, {"structures=[]", "coast={reflection: 1}"}).site->walls, nullptr);
}

TEST(Coast, TheShoreLiesAtTheLeastDepth) {
  const Model slope = parse(basin, {"bathymetry.depth=2 - x/40", "coast.min_depth=0.19"});
  EXPECT_NEAR(water_area(slope), 72.4 * 50, 0.01);
  const Model step = parse(basin, {"bathymetry.depth=if(x < 60.27, 2, -5)", "coast.reflection=1"});
  EXPECT_NEAR(water_area(step), 60.27 * 50, 0.01);
  EXPECT_EQ(std::ranges::min(step.site->depth), 2);
}

/// The length of the walls that absorb all.
double absorbing_length(const Model& model) {
  double length = 0;
  for (const AbsorbingNode& node : model.site->walls->absorbing()) {
    const double admittance = (1 - node.reflection) / (1 + node.reflection);
    length += admittance * node.exposure * model.site->walls->graph().node(node.id).area;
  }
  return length;
}

TEST(Coast, AStructureAlongASideAbsorbsThereAndTakesNoWater) {
  for (const std::string shape :
       {"wall: [[0, 10], [0, 40]]", "wall: [[100, 10], [100, 40]]", "wall: [[10, 0], [40, 0]]",
        "wall: [[40, 50], [10, 50]]", "wall: [[90, 50], [100, 50], [100, 30]]",
        "wall: [[20, 50], [10, 50], [10, 40]]",
        "polygon: [[10, 0], [40, 0], [40, -5], [10, -5]]"}) {
    const Model lined = parse(basin, {"structures={reflection: 0, " + shape + "}"});
    EXPECT_NEAR(absorbing_length(lined), 30, 0.2) << shape;
    EXPECT_NEAR(water_area(lined), 100 * 50, 0.02) << shape;
    EXPECT_TRUE(lined.warnings.empty()) << shape;
  }
}

TEST(Coast, AWallOnEitherEndOfAPeriodicAxisClosesIt) {
  for (const std::string wall : {"[[0, 0], [0, 50]]", "[[100, 0], [100, 50]]"}) {
    const Model ring =
        parse(basin, {"boundaries.west=periodic", "structures={wall: " + wall + "}"});
    EXPECT_EQ(ring.site->walls->opening(0, 25, 0), 0) << wall;
  }
}

TEST(Coast, StructuresTakeTheirAreaFromTheWater) {
  const Model all = parse(basin + R"(structures:
  - circle: {center: [20.3, 25], radius: 3.7}
  - polygon: [[50, 10], [60, 12], [55, 31], [50, 10]]
  - {wall: [[70, 5], [90, 45]], reflection: 0.4}
)");
  EXPECT_NEAR(water_area(all), 5000 - std::numbers::pi * 3.7 * 3.7 - 100, 0.03);
  const std::vector<Structure>& structures = all.site->walls->obstacles().structures;
  const Outline& circle = structures[0].outlines[0];
  EXPECT_LE((circle[1] - circle[0]).length(), 0.25);
  EXPECT_EQ(structures[1].reflection.of_sea, 1);
  EXPECT_EQ(structures[2].reflection.of_sea, 0.4);
  EXPECT_EQ(all.warnings, std::vector<std::string>{});
  EXPECT_EQ(parse(all.resolved_yaml).resolved_yaml, all.resolved_yaml);
}

TEST(Coast, StructuresLieOnTheMap) {
  const Model turned =
      parse(basin, {"domain.origin=[500000, 6000000]", "domain.rotation=90",
                    "structures={circle: {center: [499990, 6000030], radius: 3}}"});
  EXPECT_FALSE(turned.site->is_wet(turned.site->grid.index(30, 10)));
  EXPECT_TRUE(turned.site->is_wet(turned.site->grid.index(10, 30)));
}

TEST(Coast, TheLeastDepthFollowsTheWaves) {
  EXPECT_TRUE(parse(beach).site->has_moving_shore);
  const Model shore = parse(beach, {"coast.reflection=0"});
  // Waves of 1.5 m begin to break in 2 to 3 times that depth.
  EXPECT_NEAR(shore.notes.coast.min_depth, 2.5 * 1.5, 0.5 * 1.5);
  EXPECT_EQ(shore.warnings, std::vector<std::string>{});
  EXPECT_TRUE(
      says(shore.resolved_yaml, {fmt::format("min_depth: {}", shore.notes.coast.min_depth)}));
  EXPECT_EQ(parse(shore.resolved_yaml).site->depth, shore.site->depth);
  const Model hump = parse(
      flume, {"bathymetry.depth=2 - x/40", "initial.eta=0.3*exp(-x^2)", "coast.reflection=0"});
  EXPECT_DOUBLE_EQ(hump.notes.coast.min_depth, 0.03);
}

TEST(Coast, LandThatOnlyTheDefaultMakesIsAnnounced) {
  const Model shoal =
      parse(beach, {"bathymetry.profile=[[200, 10], [600, 0.1]]", "coast.reflection=0"});
  ASSERT_EQ(shoal.warnings.size(), 1U);
  EXPECT_TRUE(says(shoal.warnings[0], {"coast.min_depth", "m by default", "0.1 or less"}));
}

TEST(Coast, TheWavesTakeTheDepthOfTheWetPartOfTheirSide) {
  const Model bay = parse(
      basin + low_wave,
      {"bathymetry.depth=if(y < 30.5, 2, if(y < 40, 1e-3, -1))", "boundaries.west=generation"});
  EXPECT_EQ(bay.sea.sources[0].wave.depth, 2);
}

TEST(Coast, TheChosenGridFollowsTheWavesOnlyUntilTheyBreak) {
  const double spacing = parse(beach).site->grid.x.mean_spacing();
  EXPECT_EQ(parse(beach, {"coast.min_depth=0.01"}).site->grid.x.mean_spacing(), spacing);
  const auto on_shelf = [](const std::string& depth) {
    return parse(beach, {"bathymetry.profile=[[200, 10], [500, " + depth + "]]"})
        .site->grid.x.mean_spacing();
  };
  // Waves break in between one and two times their height.
  EXPECT_GE(spacing, on_shelf("1.5"));
  EXPECT_LT(spacing, on_shelf("3"));
}

TEST(Coast, AStartFromWavesOrASurfaceIsAccepted) {
  const std::string slope = "bathymetry.depth=2 - x/40";
  EXPECT_TRUE(parse(flume + low_wave, {slope, "initial=waves"}).sea.starts_with_seas);
  EXPECT_TRUE(parse(flume, {slope, "initial.eta=0.1*cos(pi*x/80)"}).site->has_shore());
}

TEST(Coast, FaultsAreRefusedWithARemedy) {
  const std::pair<std::string, std::string> faults[] = {
      {"structures=[{polygon: [[1, 1], [5, 5], [1, 1]]}]", "at least three corners"},
      {"structures=[{polygon: [[0, 0], [8, 8], [8, 0], [0, 8]]}]", "itself at x = 4, y = 4"},
      {"structures=[{polygon: [[0, 0], [4, 4], [8, 8]]}]", "use `wall`"},
      {"structures=[{polygon: [1, 2, 3]}]", "[x, y]"},
      {"structures=[{wall: [[1, 1], [1, 1]]}]", "two different points"},
      {"structures=[{circle: {center: [1, 1], radius: 0}}]", "above zero"},
      {"structures=[{circle: {centre: [1, 1], radius: 1}}]", "Did you mean 'center'"},
      {"structures=[{circle: {center: [50, 25], radius: 99}}]", "no node of the grid"},
      {"structures=[{reflection: 1}]", "has no shape"},
      {"structures=[{wall: [[1, 1], [9, 9]], polygon: [[1, 1]]}]", "a dash of its own"},
      {"structures=[{wall: [[1, 1], [9, 9]], reflection: 40}]", "from 0 to 1"},
      {"coast.reflection=-0.1", "from 0 to 1"},
      {"coast.min_depth=0", "above zero"},
      {"coast.min_depth=3", "leaves no water"},
      {"coast.regions=[{polygon: [[0, 0], [9, 0], [9, 9]]}]", "reflection: is missing"},
      {"boundaries.east={type: absorption, width: 9, reflection: 0}", "belongs to a wall"},
      {"bathymetry.depth=-x", "there is no water"},
  };
  for (const auto& [change, message] : faults)
    EXPECT_TRUE(says(refusal(basin, {change}), {message}));
  EXPECT_TRUE(says(refusal(flume + "structures: [{wall: [[1, 1], [2, 2]]}]\n"),
                   {"case.yaml:5", "`x: [lower, upper]`, or domain.y"}));
  EXPECT_TRUE(says(refusal(beach, {"boundaries={east: generation}"}), {"wholly on land"}));
}

}  // namespace
}  // namespace undula
