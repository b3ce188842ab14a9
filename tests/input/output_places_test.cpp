#include "sample_cases.hpp"

namespace undula {
namespace {

const std::string deepening = "bathymetry.depth=1 + x/50";

TEST(FlowPoints, MayLieOnTheBedButNotUnderIt) {
  const Model setup = parse(flume, {deepening, "output.kinematics.points={foot: [25.2, -1.504]}"});
  EXPECT_EQ(setup.output.points.at(0).name, "foot");
  EXPECT_EQ(setup.output.points.at(0).z, -1.504);
  EXPECT_EQ(setup.output.kinematics_times.count(), 201);
  EXPECT_TRUE(says(refusal(flume, {deepening, "output.kinematics.points=[[25.2, -1.51]]"}),
                   {"output.kinematics.points.0", "under the bed", "-1.504"}));
}

TEST(FlowPoints, NeedEveryCoordinateInsideTheDomain) {
  EXPECT_TRUE(says(refusal(basin, {"output.kinematics.points=[[5, -1]]"}), {"[x, y, z]"}));
  EXPECT_TRUE(says(refusal(flume, {"output.kinematics.points=[[5, 1, -1]]"}), {"[x, z]"}));
  EXPECT_TRUE(says(refusal(basin, {"output.kinematics.points=[[5, 51, -1]]"}), {"y = 51"}));
  EXPECT_TRUE(says(refusal(basin, {"output.kinematics.columns=[[-1, 5]]"}), {"Move the column"}));
  EXPECT_TRUE(says(refusal(basin, {"output.kinematics.every=1"}), {"points, columns or both"}));
}

TEST(NamedPlaces, AreRemovedByNull) {
  const std::string gauges = "output: {gauges: {points: {a: [1], b: [2]}}}";
  EXPECT_EQ(parse(flume + gauges, {"output.gauges.points.a=null"}).resolved_yaml,
            parse(flume + "output: {gauges: {points: {b: [2]}}}").resolved_yaml);
  EXPECT_TRUE(says(refusal(flume + "output: {gauges: {points: {a: }}}"), {"has no value"}));
}

TEST(PaddleStrokes, AreRefusedUnlessAPaddleMakesTheWaves) {
  const std::string yaml = flume + low_wave + "output: {paddles: {}}\n";
  EXPECT_GT(parse(yaml, {"boundaries.west=paddle"}).output.paddle_times.count(), 0);
  EXPECT_TRUE(says(refusal(yaml, {"boundaries.west=generation"}), {"output.paddles", "no paddle"}));
}

TEST(VolumeRegion, TakesTheNodesWithinIt) {
  const Patch patch = parse(basin, {"output.volume.region={x: [2.5, 7]}"}).output.volume;
  EXPECT_EQ((std::vector{patch.i0, patch.nx, patch.j0, patch.ny}), (std::vector{3, 5, 0, 51}));
  EXPECT_TRUE(says(refusal(basin, {"output.volume.region.x=[2.2, 2.8]"}), {"holds no node"}));
  EXPECT_TRUE(says(refusal(flume, {"output.volume.region.y=[0, 1]"}), {"a flume has no y"}));
}

TEST(FlowOutput, SurvivesInTheResolvedCase) {
  const Model setup = parse(basin + R"(output:
  kinematics: {points: [[1, 2, -1]], columns: {leg: [3, 4]}}
  volume:
  statistics: {start: 5}
)");
  const Model again = parse(setup.resolved_yaml);
  EXPECT_EQ(again.resolved_yaml, setup.resolved_yaml);
  EXPECT_EQ(again.output.volume_times.count(), 11);
  EXPECT_EQ(again.output.statistics.count(), 101);
}

}  // namespace
}  // namespace undula
