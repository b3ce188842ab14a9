// Which cases may continue a stored run.
#include "reading/read_case.hpp"

#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"

namespace undula {
namespace {

using Settings = std::vector<std::string>;

const std::string gauged = flume + low_wave + R"(initial: {eta: 0.01*cos(x)}
output: {surface: {}, volume: {}, gauges: {points: {a: 10, b: 20}}}
)";

/// Of a run that has taken 100 steps, to t = 5 s.
Model resume(const Model& stored, const std::string& yaml, const Settings& overrides = {},
             const std::string& name = "case.yaml") {
  return parse_case(yaml, name,
                    {.overrides = overrides, .resumed = {{"a.h5", stored.resolved_yaml, 100}}});
}

template <class... Arguments>
std::string refusal_to_resume(const Arguments&... arguments) {
  try {
    resume(arguments...);
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

TEST(ResumedCase, StaysOnItsStoredBed) {
  const Model stored = parse(flume, {"bathymetry.depth=2 - x/300"});
  std::vector<double> depth = stored.site->depth;
  for (double& value : depth) value = static_cast<float>(value);
  depth.at(7) = 1.5;
  std::vector<double> wanted = stored.site->depth;
  wanted.at(7) = 1.5;
  const ReadOptions options{.overrides = {"bathymetry.depth=2 - x/300"},
                            .resumed = {{"a.h5", stored.resolved_yaml, 100, depth}}};
  EXPECT_EQ(parse_case(flume, "case.yaml", options).site->depth, wanted);
}

TEST(Checkpoints, ComeEveryTenMinutesUnlessTheCaseSaysOtherwise) {
  const CheckpointPlan usual = parse(flume).output.checkpoints;
  EXPECT_TRUE(usual.enabled);
  EXPECT_EQ(usual.wall_seconds, 600);
  EXPECT_EQ(usual.steps.count(), 0);
  EXPECT_FALSE(parse(flume, {"output.checkpoint=false"}).output.checkpoints.enabled);
  const OutputPlan often = parse(flume, {"output.checkpoint.every=2"}).output;
  EXPECT_EQ(often.checkpoints.steps.first, 40);
  EXPECT_EQ(often.checkpoints.steps.count(), 5);
  EXPECT_EQ(often.surface.count(), parse(flume).output.surface.count());
}

TEST(ResumedCase, MayBeWrittenAnotherWay) {
  const Model stored = parse(gauged);
  const std::string again = R"(# The same.
output:
  gauges: {points: {a: [10.0], b: [2e1]}}
  volume:
  surface:
time: {step: 5e-2, end: 10}
initial: {eta: 0.01 * cos(x)}
waves: [{length: 20, height: 0.02, type: Linear}]
gravity: 9.81
bathymetry: {depth: 2.0}
grid: {nx: 201, nz: 9}
domain: {x: [0, 100]}
)";
  EXPECT_EQ(refusal_to_resume(stored, again), "(accepted)");
  EXPECT_EQ(refusal_to_resume(stored, stored.resolved_yaml), "(accepted)");
}

TEST(ResumedCase, IsRefusedWithTheKeyAndBothValues) {
  const Model stored = parse(gauged);
  const auto with = [&](const std::string& change) {
    return refusal_to_resume(stored, gauged, Settings{change});
  };
  EXPECT_TRUE(says(with("waves.height=0.03"), {"a.h5", "waves.0.height", "'0.02'", "'0.03'"}));
  EXPECT_TRUE(says(with("time.step=0.025"), {"time.step", "'0.05'", "'0.025'", "--overwrite"}));
  EXPECT_TRUE(says(with("output.statistics={}"), {"output.statistics", "was not given"}));
  EXPECT_TRUE(says(with("output.volume=null"), {"output.volume", "is now not given"}));
  EXPECT_TRUE(says(with("output.gauges.points={b: 20, a: 10}"), {"'a, b'", "'b, a'"}));
  EXPECT_TRUE(says(with("output.gauges.end=4"), {"output.gauges.end", "'10'", "'4'"}));
  EXPECT_TRUE(says(with("time.end=4"), {"time.end", "already reached t = 5 s"}));
  EXPECT_TRUE(says(refusal_to_resume(stored, gauged + "gravity: 9.8\n"), {"case.yaml:8: gravity"}));
}

TEST(ResumedCase, KeepsItsSnapshotsSpacingWhenExtended) {
  const Model stored = parse(gauged);
  const Model longer = resume(stored, gauged, {"time.end=100"});
  ASSERT_NE(parse(gauged, {"time.end=100"}).output.surface.every, stored.output.surface.every);
  EXPECT_EQ(longer.output.surface.first, stored.output.surface.first);
  EXPECT_EQ(longer.output.surface.every, stored.output.surface.every);
  EXPECT_EQ(longer.output.volume_times.every, stored.output.volume_times.every);
  EXPECT_EQ(longer.output.surface.last, 2000);
  EXPECT_EQ(longer.output.gauge_times.last, 2000);
  EXPECT_EQ(input::steps_of_stored_case({"a.h5", longer.resolved_yaml}), 2000);
}

TEST(ResumedCase, CannotReopenAWindowThatHasClosed) {
  const Model stored = parse(gauged, {"output.gauges.end=3"});
  EXPECT_TRUE(says(refusal_to_resume(stored, gauged), {"output.gauges.end", "'3'", "'10'"}));
  EXPECT_EQ(refusal_to_resume(parse(gauged, {"output.gauges.end=6"}), gauged), "(accepted)");
}

TEST(ResumedCase, MayMoveAWindowThatHasYetToOpen) {
  const Model stored = parse(gauged, {"output.gauges.start=8"});
  EXPECT_EQ(resume(stored, gauged, {"output.gauges.start=5.05"}).output.gauge_times.first, 101);
  EXPECT_TRUE(says(refusal_to_resume(stored, gauged, Settings{"output.gauges.start=5"}),
                   {"output.gauges.start", "'8'", "'5'"}));
}

TEST(ResumedCase, KeepsANoteOfEachChangeOfSolver) {
  const Model tighter = resume(parse(gauged), gauged, {"solver.tolerance=0.00002"});
  EXPECT_TRUE(says(tighter.warnings.back(), {"solver.tolerance", "was auto until t = 5 s"}));
  const Model again =
      resume(tighter, gauged, {"solver.tolerance=0.00002", "solver.low_memory=true"});
  EXPECT_TRUE(says(again.resolved_yaml, {"# solver.tolerance was auto until t = 5 s.\n",
                                         "# solver.low_memory was false"}));
}

TEST(ResumedCase, KnowsAFileByItsContents) {
  const testing::Scratch here;
  const testing::Scratch there;
  const std::string yaml = flume + "output: {gauges: {file: gauges.csv}}\n";
  here.write("gauges.csv", "name,x\na,10\n");
  there.write("gauges.csv", "name,x\na,10\n");
  const Model stored = parse_case(yaml, here / "case.yaml");
  const std::string moved = there / "case.yaml";
  EXPECT_EQ(refusal_to_resume(stored, yaml, Settings{}, moved), "(accepted)");
  there.write("gauges.csv", "name,x\na,11\n");
  EXPECT_TRUE(says(refusal_to_resume(stored, yaml, Settings{}, moved),
                   {"case.yaml:5: output.gauges.file", "gauges.csv has changed", "SHA-256 was"}));
}

}  // namespace
}  // namespace undula
