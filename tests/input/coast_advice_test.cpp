// Warnings about land and structures, and their absence from ordinary cases.
#include "sample_cases.hpp"

namespace undula {
namespace {

using Lines = std::vector<std::string>;

const std::string slope = "bathymetry.depth=2 - x/40";
const std::string block = "{polygon: [[40, 10], [60, 10], [60, 30], [40, 30]]}";

std::string with(const std::string& structures) {
  return warnings(basin, {slope, "coast.min_depth=0.11", "structures=[" + structures + "]"});
}

TEST(CoastAdvice, OrdinaryBeachesGetNone) {
  const std::string bay = R"(domain: {x: [0, 700], y: [0, 100]}
bathymetry: {profile: [[200, 10], [600, -1]]}
boundaries: {west: generation}
time: {end: 100}
)";
  for (const char* waves : {"waves={type: jonswap, hs: 2, tp: 9}",
                            "waves={type: stream_function, height: 1.5, period: 8}",
                            "waves={type: linear, height: 0.05, period: 8}"}) {
    EXPECT_EQ(warnings(bay, {waves}), "");
    EXPECT_EQ(warnings(bay, {waves, "grid={dx: 1.5, dy: 1.5}", "initial=waves"}), "");
  }
  EXPECT_EQ(warnings(basin, {slope, "initial.eta=0.1*exp(-((x - 20)^2 + y^2)/64)"}), "");
}

TEST(CoastAdvice, JointsAndSlenderShapesAreNoGaps) {
  EXPECT_EQ(with(block + ", {wall: [[50, 30], [50, 40], [30, 41]]}"), "");
  EXPECT_EQ(with("{wall: [[20, 0], [20, 30]]}, {wall: [[10, 29.6], [20.4, 29.6]]}"), "");
  EXPECT_EQ(with("{wall: [[60, 20], [90, 22]]}, {circle: {center: [30, 8], radius: 8.5}}"), "");
  EXPECT_EQ(with("{wall: [[20, 10], [40, 10], [40, 30], [20, 10]]}"), "");
  EXPECT_EQ(with("{polygon: [[20, 10], [20.5, 10], [20.5, 40], [20, 40]]}"), "");
}

TEST(CoastAdvice, NarrowGapsAreFoundAndNeedNone) {
  for (const std::string& walls :
       {block + ", {wall: [[50, 30.6], [50, 45]]}", std::string("{wall: [[20, 20], [20, 49]]}"),
        std::string("{wall: [[20, 10], [40, 10], [40, 30], [20, 30], [20, 11]]}")}) {
    const Model model = parse(basin, {"structures=[" + walls + "]"});
    EXPECT_EQ(model.site->walls->obstacles().gaps.size(), 1) << walls;
    EXPECT_EQ(model.warnings, Lines{});
  }
}

TEST(CoastAdvice, StructuresThatMissTheWaterOrTheGrid) {
  EXPECT_TRUE(says(with("{wall: [[-9, 1], [1, -9]]}"), {"wholly outside the domain"}));
  EXPECT_TRUE(says(with("{circle: {center: [90, 25], radius: 5}}"), {"wholly on land"}));
  EXPECT_TRUE(says(with("{circle: {center: [30, 25], radius: 0.5}}"), {"m across", "too small"}));
  EXPECT_TRUE(says(warnings(basin, {slope,
                                    "coast.regions={reflection: 1, polygon: [[0, 0], [9, "
                                    "0], [9, 9]]}"}),
                   {"coast.regions.0", "holds none of the line"}));
}

TEST(CoastAdvice, WallsAtAWaveMaker) {
  const std::string pier = "structures=[{wall: [[0, 20], [30, 20]]}]";
  EXPECT_TRUE(says(warnings(basin + low_wave, {pier, "boundaries.west=generation"}),
                   {"boundaries.west", "lies in this generation zone"}));
  EXPECT_TRUE(says(warnings(basin + low_wave, {pier, "boundaries.west=paddle"}),
                   {"boundaries.west", "meets this paddle"}));
}

TEST(CoastAdvice, BanksReefsAndCliffsStayAsTheyAre) {
  for (const char* coast : {"coast=null", "coast.reflection=1"}) {
    const Model bank = parse(flume, {"bathymetry.depth=if(x < 50, 9, if(x < 80, 1, -1))", coast});
    EXPECT_EQ(bank.site->depth.at(100), 1);
    EXPECT_EQ(bank.warnings, Lines{});
  }
}

TEST(CoastAdvice, OnAStepTooLongForTheSwash) {
  const Lines hump{"bathymetry.depth=min(0.5, (90 - x)/20)", "initial.eta=0.4*exp(-(x/20)^2)"};
  EXPECT_EQ(warnings(flume, hump), "");
  EXPECT_TRUE(says(warnings(flume, {hump[0], hump[1], "time.step=0.2"}), {"time.step", "swash"}));
}

TEST(CoastAdvice, LandBetweenTheNodesIsKept) {
  const Model spit = parse(basin, {"bathymetry.depth=if(abs(x - y/9 - 50) < 0.2, -1, 2)"});
  const Grid& grid = spit.site->grid;
  for (int j = 0; j < grid.y.n; ++j) {
    EXPECT_LT(std::ranges::min(std::span(spit.site->depth).subspan(grid.index(0, j), grid.x.n)), 0)
        << j;
  }
  const Model bar =
      parse(flume, {"bathymetry={profile: [[50.05, 2], [50.1, -1], [50.4, -1], [50.45, 2]]}"});
  EXPECT_LT(std::ranges::min(bar.site->depth), 0);
  EXPECT_EQ(warnings(basin, {"bathymetry.depth=if((x - 50.5)^2 + (y - 25)^2 < 100.1, -1, 2)"}), "");
}

TEST(CoastAdvice, PlacesOutOfTheWater) {
  const Lines harbour{slope, "coast.reflection=0",
                      "structures=[" + block + ", {wall: [[10, 10], [20, 40]]}]"};
  const std::string gauges = basin + "output: {gauges: {points: {face: [40, 20], corner: [60, 30]";
  EXPECT_EQ(warnings(gauges + "}}}", harbour), "");
  EXPECT_TRUE(says(warnings(gauges + ", in: [41, 20], dune: [95, 5]}}}", harbour),
                   {"case.yaml:5", "'in' and 'dune' lie on land or in a structure", "NaN"}));
  EXPECT_TRUE(says(warnings(gauges + ", wall: [15, 25]}}}", harbour), {"'wall' lies on a thin"}));
  const std::string points = basin + "output: {kinematics: {points: ";
  EXPECT_TRUE(says(warnings(points + "[[50, 20, -9]]}}", harbour), {"'1' lies on land"}));
  // The bed is at -1.0025 there, whatever lies behind the wall.
  EXPECT_EQ(warnings(points + "[[39.9, 20, -1]]}}", harbour), "");
  EXPECT_TRUE(says(refusal(points + "[[39.9, 20, -1.01]]}}", harbour), {"z = -1.0025"}));
}

TEST(CoastAdvice, FlowBesideAnAbsorbingWall) {
  const std::string outlet = flume + "boundaries: {east: {type: wall, reflection: 0}}\n";
  EXPECT_TRUE(says(warnings(outlet, {"output.kinematics.columns=[50, 99.6]"}),
                   {"'2' lies within two cells of a wall that absorbs"}));
  EXPECT_EQ(warnings(outlet, {"output={gauges: {points: [100]}, kinematics: {columns: [99]}}"}),
            "");
}

}  // namespace
}  // namespace undula
