#include "sample_cases.hpp"

namespace undula {
namespace {

const std::string refined = "grid={dx: 2, dy: 2, refine: [{x: [40, 60], dx: 0.5}]}";

TEST(Refinement, GradesOnlyTheAxisThatItNames) {
  const Model model = parse(basin, {refined});
  EXPECT_NEAR(model.site->grid.x.least_spacing(), 0.5, 0.01);
  EXPECT_TRUE(model.site->grid.y.is_even());
  EXPECT_EQ(model.site->grid.y.n, 26);
  EXPECT_TRUE(model.warnings.empty());
}

TEST(Refinement, IsKeptByTheResolvedCase) {
  const std::string both = "grid.refine={x: [40, 60], dx: 0.5, y: [0, 7], dy: 0.3}";
  const Model model = parse(basin, {both});
  const Model again = parse(model.resolved_yaml);
  EXPECT_EQ(again.site->grid.x.grading->offsets, model.site->grid.x.grading->offsets);
  EXPECT_EQ(again.site->grid.y.grading->offsets, model.site->grid.y.grading->offsets);
  EXPECT_TRUE(says(warnings(basin, {both}), {"grid.nx: sets the spacing away from", "dx: 1 "}));
}

TEST(Refinement, ThatIsWrongSaysWhatToDo) {
  const std::pair<std::string, std::string> cases[] = {
      {"{x: [60, 40], dx: 0.1}", "[lower, upper]"},
      {"{x: [400, 600], dx: 0.1}", "outside the domain"},
      {"{x: [40, 60]}", "grid.refine.0.dx"},
      {"{x: [40, 60], dy: 0.1}", "grid.refine.0.d"},
      {"{y: [0, 1], dy: 0.1}", "no use in a flume"},
      {"{dx: 0.1}", "names no stretch"},
      {"{x: [40, 60], dx: 1e-9}", "larger spacings"}};
  for (const auto& [item, remedy] : cases)
    EXPECT_TRUE(says(refusal(flume, {"grid.refine=[" + item + "]"}), {remedy})) << item;
  EXPECT_TRUE(says(warnings(flume, {"grid={dx: 1, refine: [{x: [4, 9], dx: 2}]}"}), {"no finer"}));
}

TEST(Refinement, IsJudgedWhereTheWavesAreShortest) {
  const std::string slope = flume + "waves: {type: linear, height: 0.001, period: 3}\n" +
                            "boundaries: {west: generation}\n";
  const std::string bed = "bathymetry={profile: [[50, 4], [90, 0.3]]}";
  EXPECT_TRUE(says(warnings(slope, {bed, "grid={dx: 1}"}), {"points to the wavelength"}));
  EXPECT_EQ(warnings(slope, {bed, "grid={dx: 1, refine: [{x: [70, 100], dx: 0.4}]}"}), "");
}

const std::string beach = R"(
domain: {x: [0, 1500]}
bathymetry: {profile: [[400, 20], [1500, -2]]}
waves: {type: jonswap, hs: 1.5, tp: 10}
boundaries: {west: generation}
time: {end: 100}
)";

double spacing_at(const Model& model, double x) {
  const Axis& axis = model.site->grid.x;
  return axis.spacing(static_cast<int>(axis.place_of(x)));
}

TEST(ChosenGrading, IsCoarseOnlySeawardOfTheFirstShallows) {
  const Model model = parse(beach);
  EXPECT_TRUE(model.warnings.empty());
  EXPECT_GT(spacing_at(model, 100), 4 * spacing_at(model, 1350));
  const Model mirrored = parse(beach, {"bathymetry.profile=[[0, -2], [1100, 20]]",
                                       "boundaries={east: generation}", "waves.direction=180"});
  EXPECT_NEAR(spacing_at(mirrored, 500) / spacing_at(model, 1000), 1, 0.03);
  const Model bar = parse(
      beach, {"bathymetry.profile=[[400, 20], [700, 2], [900, 20]]", "boundaries.east=absorption"});
  EXPECT_NEAR(spacing_at(bar, 1200) / spacing_at(bar, 700), 1, 0.01);
}

TEST(ChosenGrading, IsFinerOnAReefFlatAndAtAWallInTheSurf) {
  const Model reef =
      parse(beach, {"bathymetry.profile=[[400, 20], [900, 1], [1400, 1], [1500, -2]]"});
  EXPECT_LT(spacing_at(reef, 1150), 0.5 * spacing_at(parse(beach), 1350));
  const Model wall = parse(beach, {"bathymetry.profile=[[400, 20], [1500, 2.5]]"});
  EXPECT_LT(spacing_at(wall, 1499), 0.75 * spacing_at(wall, 1400));
}

TEST(ChosenGrading, JoinsTheUsersStretchesAndStaysWhenARunIsResumed) {
  for (const char* own : {"title=A beach", "grid.refine={x: [600, 610], dx: 0.2}"}) {
    const Model first = parse(beach, {own});
    const ResumedRun run{"a.h5", first.resolved_yaml, first.numerics.steps};
    const Model resumed = parse_case(beach, "case.yaml", {{own, "time.end=200"}, {}, run});
    for (const Model& again : {resumed, parse(first.resolved_yaml)})
      EXPECT_EQ(again.site->grid.x.grading->offsets, first.site->grid.x.grading->offsets);
  }
}

TEST(ChosenGrading, LeavesAResumedRunItsEvenGrid) {
  const Model first = parse(beach, {"grid.nx=1001"});
  const ResumedRun run{"a.h5", first.resolved_yaml, first.numerics.steps};
  const Axis axis = parse_case(beach, "case.yaml", {{}, {}, run}).site->grid.x;
  EXPECT_TRUE(axis.is_even());
  EXPECT_EQ(axis.n, 1001);
}

}  // namespace
}  // namespace undula
