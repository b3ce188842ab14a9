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

}  // namespace
}  // namespace undula
