// The members of a study run together, and each is the run of its own case.
#include <gmock/gmock.h>

#include "base/words.hpp"
#include "simulation/study_job.hpp"
#include "tests/output/scratch.hpp"
#include "tests/support/backends.hpp"
#include "tests/support/whole_results.hpp"

namespace undula::testing {
namespace {

class Studies : public OnBackend {
 protected:
  /// Returns how each member ended. Those that have done `until` of their steps are stopped.
  std::vector<MemberEnd> run(const std::string& yaml, const std::string& name, double until = 2,
                             bool resume = false) {
    StudyJob job({.source = {folder / "case.yaml", yaml},
                  .output = folder / name,
                  .device = GetParam() == Backend::cpu ? "cpu" : "cuda",
                  .threads = 2,
                  .resume = resume},
                 Study::of(yaml, "case.yaml", {}).value(), {});
    EXPECT_EQ(job.crew().kind,
              GetParam() == Backend::cpu ? Crew::Kind::side_by_side : Crew::Kind::batch);
    std::vector<MemberEnd> ends(job.study().size());
    job.claim_folder();
    job.run({[&](std::size_t, double share) { return share < until; },
             [&](std::size_t member, const MemberEnd& end) { ends.at(member) = end; }});
    return ends;
  }

  [[nodiscard]] fs::path result(const std::string& name, std::size_t member) const {
    return folder / name / (MemberList::number_of(member) + ".h5");
  }

  Variables alone(const fs::path& member) {
    const Model model = parse_case(Reader(member).text("/", "case"), "stored.yaml");
    run_case(model, device(), {folder / "alone.h5", true});
    return variables_of(folder / "alone.h5");
  }

  Scratch folder;
};
INSTANTIATE_TEST_SUITE_P(, Studies, ::testing::Values(Backend::cpu, Backend::cuda), backend_name);

TEST_P(Studies, MembersAgreeWithTheirStoredCasesToTheTolerance) {
  // Their steps, zones and kernels differ.
  const std::string yaml = R"(
domain: {x: [0, 30]}
bathymetry: {profile: [[12, 0.6], [20, 0.4]]}
waves: {type: stream_function, height: 0.05, period: 1.5}
boundaries: {west: paddle, east: {type: wall, reflection: 0.4}}
time: {end: 9}
solver: {tolerance: 1e-4}
output:
  {precision: double, gauges: {points: [4]}, kinematics: {points: [[5, -0.2]], every: 3},
   berths: {quay: [9, 12]}, statistics: {start: 0}}
study:
  vary:
    boundaries.west: [paddle, {type: generation, width: 8}]
    waves:
    - {type: stream_function, height: 0.04, period: 1.2}
    - {type: solitary, height: 0.06, position: -10}
    - {type: jonswap, hs: 0.02, tp: 2, repeat: 60, corrections: 0}
)";
  const std::vector<MemberEnd> ends = run(yaml, "all");
  EXPECT_THAT(ends[1].fault.message, ::testing::HasSubstr("a paddle cannot make solitary waves"));
  for (const std::size_t member : {0, 2, 3, 4, 5}) {
    ASSERT_EQ(ends[member].status, Status::complete) << ends[member].fault.message;
    const Variables found = variables_of(result("all", member));
    const Variables wanted = alone(result("all", member));
    EXPECT_EQ(found.at("x"), variables_of(result("all", 0)).at("x"));
    for (const char* path : {"eta", "gauges/eta", "kinematics/u", "berths/eta"})
      EXPECT_LT(relative_difference(found.at(path), wanted.at(path)), 1e-4) << member << path;
  }
}

TEST_P(Studies, MembersThatBreakKeepTheirHeights) {
  const std::string yaml = R"(
domain: {x: [0, 200]}
grid: {dx: 1}
bathymetry: {profile: [[90, 5], [200, -2]]}
waves: {type: jonswap, hs: 1, tp: 6, repeat: 300, corrections: 0}
boundaries: {west: generation}
time: {end: 300}
output: {statistics: {start: 40}, runup: {}}
study: {vary: {waves.hs: [0.01, 1.2]}}
)";
  run(yaml, "all");
  for (const auto& [member, hs] : {std::pair(0, 0.01), {1, 1.2}}) {
    const Variables found = variables_of(result("all", member));
    const Variables wanted = alone(result("all", member));
    // The shore is at 168 m.
    for (int node = 0; node < 165; ++node)
      EXPECT_NEAR(found.at("statistics/hm0")[node], wanted.at("statistics/hm0")[node], 0.01 * hs);
    EXPECT_EQ(found.at("runup/time"), wanted.at("runup/time"));
  }
  EXPECT_GT(variables_of(result("all", 1)).at("statistics/breaking")[150], 0);
}

TEST_P(Studies, AMemberThatBreaksDownLeavesTheOthersAsTheyWere) {
  const std::string yaml = R"(
domain: {x: [0, 2]}
grid: {nx: 65}
bathymetry: {depth: 1}
initial: {eta: 0.01*cos(pi*x/2)}
time: {end: 20}
study: {vary: {time.step: [0.02, STEP, 0.04]}}
)";
  const std::vector<MemberEnd> ends = run(replace_matches(yaml, "STEP", "0.5"), "failing");
  run(replace_matches(yaml, "STEP", "0.05"), "sound");
  EXPECT_EQ(ends[1].fault.status, Fault::numerical_failure);
  EXPECT_EQ(Reader(result("failing", 1)).status(), "failed");
  for (const std::size_t member : {0, 2}) {
    EXPECT_TRUE(have_same_bits(variables_of(result("failing", member)),
                               variables_of(result("sound", member))));
  }
}

TEST_P(Studies, ResumeToTheSameBits) {
  const std::string yaml = replace_matches(swash_case, "end: 12", "end: 6") + "study: {seeds: 2}\n";
  run(yaml, "whole");
  for (const MemberEnd& end : run(yaml, "parts", 0.6)) EXPECT_EQ(end.status, Status::interrupted);
  run(yaml, "parts", 2, true);
  for (const std::size_t member : {0, 1}) {
    EXPECT_TRUE(have_same_bits(variables_of(result("parts", member)),
                               variables_of(result("whole", member))));
  }
}

}  // namespace
}  // namespace undula::testing
