// The keys of mounds, loads and a late start.
#include "tests/input/sample_cases.hpp"

namespace undula::input {
namespace {

TEST(MoundKeys, RaiseTheBedAndLayTheirStones) {
  const Model model = parse(flume + R"(structures:
  - {x: [48, 52], crest: 1, slope: 2, porosity: 0.4, stone: 0.9}
  - {x: [49, 51], crest: -2, slope: 2})");
  const Site& site = *model.site;
  const double bed = site.depth.front();
  for (int i = 0; i < site.grid.x.n; ++i) {
    const double away = std::abs(site.grid.x.node(i) - 50);
    const double top = std::min(bed, std::max(away - 2, 0.0) / 2 - 1);
    const double core = std::min(bed, std::max(away - 1, 0.0) / 2 + 2);
    ASSERT_NEAR(site.depth[i], top, 1e-6) << i;
    ASSERT_NEAR(site.rubble[i].thickness, core - top, 1e-6) << i;
  }
  EXPECT_EQ(parse(model.resolved_yaml).site->depth, site.depth);
}

TEST(MoundKeys, ThatDoNotGoTogetherAreRefused) {
  const auto fault = [](const std::string& keys) {
    return refusal(flume + "structures: [{x: [48, 52], " + keys + "}]");
  };
  EXPECT_TRUE(says(fault("porosity: 0.4"), {"case.yaml:5", "porosity", "`crest`"}));
  EXPECT_TRUE(says(fault("crest: 1, porosity: 0.4"), {"stone", "missing"}));
  EXPECT_TRUE(says(fault("crest: 1, porosity: 40, stone: 1"), {"porosity", "0.9"}));
  EXPECT_TRUE(says(fault("crest: 1, reflection: 0.4"), {"reflection", "no `crest`"}));
  EXPECT_TRUE(says(fault("transmission: 0.3"), {"reflection", "missing"}));
  EXPECT_TRUE(says(fault("transmission: 0.5, reflection: 0.6"), {"add up to 1.1"}));
  EXPECT_TRUE(says(refusal(basin + "structures: {circle: {center: [50, 25], radius: 9}, "
                                   "transmission: 0.3, reflection: 0.3}"),
                   {"transmission", "`wall`"}));
  EXPECT_TRUE(says(parse(flume + "structures: {x: [48, 52], crest: -99}").warnings.at(0),
                   {"under the bed"}));
}

TEST(LoadKeys, NameWhatIsWrong) {
  const auto fault = [](const std::string& loads) {
    return refusal(flume + "structures: [{name: quay, x: [90, 110]}, {name: far, x: [120, 130]}, " +
                   "{name: reef, x: [40, 42], crest: -1, slope: 2}]\noutput: {loads: " + loads +
                   "}");
  };
  EXPECT_TRUE(says(fault("{}"), {"case.yaml:6", "`bodies` or `piles`"}));
  EXPECT_TRUE(says(fault("{bodies: [key]}"), {"'key'", "quay"}));
  EXPECT_TRUE(says(fault("{bodies: [far]}"), {"no water", "'far'"}));
  EXPECT_TRUE(says(fault("{bodies: [reef]}"), {"mound"}));
  EXPECT_TRUE(says(fault("{bodies: [north]}"), {"no wall"}));
  EXPECT_TRUE(says(fault("{bodies: [quay, quay]}"), {"taken"}));
  EXPECT_TRUE(says(fault("{piles: {a: {at: [10]}}}"), {"diameter", "missing"}));
  EXPECT_TRUE(says(fault("{piles: {a: {at: [95], diameter: 1}}}"), {"in a structure"}));
  EXPECT_TRUE(says(fault("{piles: {a: {at: [-5], diameter: 1}}}"), {"outside the domain"}));
}

TEST(LoadKeys, ComeBackFromTheResolvedCase) {
  const Model model =
      parse(flume + "output: {loads: {bodies: [east], piles: {'007': {at: 10, diameter: 1}}}}");
  const Model again = parse(model.resolved_yaml);
  EXPECT_EQ(again.resolved_yaml, model.resolved_yaml);
  EXPECT_EQ(again.output.piles.at(0).name, "007");
}

TEST(StartKey, IsRefusedWhereTheBeginningMatters) {
  const std::vector<std::string> late{"time.start=1"};
  EXPECT_TRUE(
      says(refusal(flume + "pressure: 10*sin(t)*exp(-x^2)", late), {"time.start", "pressure"}));
  EXPECT_TRUE(says(refusal(flume, {"time.start=1e6"}), {"time.end", "time.start"}));
  EXPECT_TRUE(
      says(refusal(flume + "output: {surface: {end: 0.5}}", late), {"no step", "from 1 to"}));
}

}  // namespace
}  // namespace undula::input
