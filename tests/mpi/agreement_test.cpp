// However a grid is split, the result is that of one process.
#include <fmt/format.h>

#include "tests/mpi/launch.hpp"
#include "tests/physics/scenes.hpp"

namespace undula::testing {
namespace {

using ::testing::HasSubstr;

class Agreement : public Launch {
 protected:
  void expect_agreement(const std::string& yaml, const std::vector<int>& counts) {
    folder.write("case.yaml", yaml);
    const Variables wanted = result_on(0);
    for (const int ranks : counts) {
      SCOPED_TRACE(fmt::format("{} ranks", ranks));
      expect_same_result(result_on(ranks), wanted);
    }
  }
};
INSTANTIATE_TEST_SUITE_P(, Agreement, ::testing::Values(Backend::cpu, Backend::cuda), backend_name);

/// Every output, with gauges and columns at `points`.
std::string outputs_at(const std::string& points) {
  return fmt::format(
      "output:\n  precision: double\n  surface: {{every: 0.4}}\n  gauges: {{points: {0}}}\n"
      "  kinematics: {{columns: {0}, every: 0.8}}\n  volume: {{every: 1.6}}\n  statistics: {{}}\n",
      points);
}

/// In the water of every scene, some beside walls and seams.
std::string scene(Scene which, const View& view = {}) {
  return case_of(which, 3, view) +
         outputs_at(view.swap ? "[[0, 0], [3, 6], [2.9, 5.1], [5.9, 3], [3.1, 9.2], [6, 7]]"
                              : "[[0, 0], [6, 3], [5.1, 2.9], [3, 5.9], [9.2, 3.1], [7, 6]]") +
         "  berths: {all: [[0, 0], [12, 0], [12, 12], [0, 12]]}\n";
}

TEST_P(Agreement, ARandomSeaThatBreaksPastACylinder) {
  expect_agreement(surf_case, {1, 2, 3, 4});
}

TEST_P(Agreement, PeriodicSides) {
  expect_agreement(scene(Scene::periodic), {2, 3, 4});
  EXPECT_THAT(last.err, HasSubstr("2 x 2"));
}

TEST_P(Agreement, ZonesThatSeamsCrossAndFollow) {
  expect_agreement(scene(Scene::zones), {4, 7});
  expect_agreement(scene(Scene::zones, {.mirror_x = true, .swap = true}), {7});
}

TEST_P(Agreement, APaddleAndASideThatAbsorbs) {
  expect_agreement(scene(Scene::paddle) + "  paddles: {}\n", {4});
  expect_agreement(scene(Scene::paddle, {.swap = true}) + "  paddles: {}\n", {3});
}

TEST_P(Agreement, ARecordThatAFlumeCorrects) {
  std::string table = "time (s),eta (m)\n";
  for (int n = 0; n < 90; ++n)
    table += fmt::format("{},{}\n", 0.1 * n, 0.2 / std::pow(std::cosh(1.3 * (0.1 * n - 6)), 2));
  folder.write("gauge.csv", table);
  expect_agreement(R"(
domain: {x: [0, 30]}
grid: {nx: 121}
bathymetry: {depth: 1}
waves: {type: record, file: gauge.csv, position: 16}
boundaries: {west: {type: generation, width: 12}, east: {type: absorption, width: 10}}
time: {end: 6.4, step: 0.04}
)" + outputs_at("[[16]]"),
                   {3});
  EXPECT_THAT(last.err, HasSubstr("corrections"));
}

TEST_P(Agreement, Structures) {
  expect_agreement(scene(Scene::structures), {3, 4});
  expect_agreement(scene(Scene::structures, {.swap = true}), {6});
}

TEST_P(Agreement, Surf) {
  expect_agreement(scene(Scene::surf), {4});
  EXPECT_THAT(last.err, HasSubstr("break"));
}

TEST_P(Agreement, SwashWithFrictionAndATide) {
  expect_agreement(swash_case, {3, 4});
}

TEST_P(Agreement, MoundsAndLoads) {
  expect_agreement(breakwater_case, {2, 4});
}

TEST_P(Agreement, AGradedGridWithIdleTiles) {
  expect_agreement(wide_case, {2, 4});
  expect_agreement(scene(Scene::structures, {.is_graded = true}), {4});
}

TEST_P(Agreement, AFlumeWithSecondOrderWaves) {
  expect_agreement(R"(
domain: {x: [0, 30]}
grid: {nx: 151, order: 8}
bathymetry: {profile: [[14, 1], [30, 0.5]]}
waves: {type: jonswap, hs: 0.08, tp: 2, order: 2, repeat: 60, ramp: 1}
boundaries: {west: {type: generation, width: 17}, east: {type: absorption, width: 9}}
time: {end: 3.2, step: 0.04}
)" + outputs_at("[[0], [7.5], [15.1], [30]]"),
                   {2, 4});
}

TEST_P(Agreement, WallsAcrossPeriodicSidesInDeepWater) {
  expect_agreement(R"(
domain: {x: [0, 9], y: [0, 7]}
grid: {nx: 37, ny: 29, order: 2}
bathymetry: {depth: 5}
boundaries: {west: periodic, south: periodic}
initial: {eta: 0.02*cos(2*pi*x/9)*sin(2*pi*y/7)}
structures:
- wall: [[0, 2.3], [3.1, 3.6], [6.2, 3.3], [9, 2.3]]
- {circle: {center: [4.6, 6.3], radius: 0.6}, reflection: 0.5}
time: {end: 1.6, step: 0.04}
)" + outputs_at("[[0.1, 2.6], [8.9, 2.1], [4.6, 0.1], [4.5, 3.7], [9, 7]]"),
                   {2, 3, 4});
}

TEST_P(Agreement, AMovingBedAndAPressure) {
  expect_agreement(slide_case, {4});
}

TEST_P(Agreement, ASeaOnACurrentAlongAWallThatAbsorbs) {
  expect_agreement(R"(
domain: {x: [0, 12], y: [0, 6]}
grid: {nx: 49, ny: 25}
bathymetry: {depth: 0.8}
current: [0.4, 0]
waves: {type: jonswap, hs: 0.03, tp: 1.5, spread: 20, repeat: 60}
initial: waves
boundaries:
  west: {type: generation, width: 4}
  east: {type: absorption, width: 4}
  north: {type: wall, reflection: 0.4}
time: {end: 1.6, step: 0.04}
)" + outputs_at("[[6, 6], [5.9, 3.1]]"),
                   {4});
}

TEST_P(Agreement, MoreRanksThanTheGridHasWorkFor) {
  expect_agreement(R"(
domain: {x: [0, 2]}
grid: {nx: 9}
bathymetry: {depth: 1}
initial: {eta: 0.01*cos(pi*x/2)}
time: {end: 1.6, step: 0.05}
)" + outputs_at("[[0], [1.1], [2]]"),
                   {5});
}

TEST_P(Agreement, PartsLargeEnoughToWorkWhileHalosTravel) {
  const int side = GetParam() == Backend::cpu ? 300 : 2200;
  expect_agreement(fmt::format(R"(
domain: {{x: [0, {0}], y: [0, {0}]}}
grid: {{nx: {0}, ny: {0}}}
bathymetry: {{depth: 3 + sin(x/20)*cos(y/30)}}
waves: {{type: linear, height: 0.1, period: 4, direction: 20}}
initial: waves
boundaries: {{west: {{type: generation, width: 40}}}}
structures: [{{circle: {{center: [{1}, {1}], radius: 9}}}}]
time: {{end: 0.5, step: 0.1}}
output: {{precision: double, checkpoint: false}}
)",
                               side, side / 2),
                   {4});
}

TEST_P(Agreement, DeepWaterWithManyCoarseLevels) {
  // The levels have 152, 76, 38 and 19 cells along x, and odd numbers along y.
  for (const char* side : {"periodic", "wall"}) {
    expect_agreement(fmt::format(R"(
domain: {{x: [0, 30], y: [0, 34]}}
grid: {{nx: 304, ny: 342, nz: 5}}
bathymetry: {{depth: 6}}
boundaries: {{west: {0}, south: {0}}}
initial: {{eta: 0.1*cos(2*pi*x/30)*cos(4*pi*y/34)}}
time: {{end: 0.2, step: 0.05}}
output: {{precision: double, checkpoint: false}}
)",
                                 side),
                     {2, 6});
  }
}

TEST_P(Agreement, RanksShareOutTheMembersOfAStudy) {
  folder.write("case.yaml",
               case_of(Scene::periodic, 1, {}) + "study: {vary: {gravity: [9, 10, 11, 12]}}\n");
  ASSERT_EQ(undula(command("alone")).status, 0);
  const Outcome outcome = undula(command("shared"), on_ranks(2));
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.err, HasSubstr("4 of 4 members complete"));
  EXPECT_EQ(folder.read("shared/members.csv"), folder.read("alone/members.csv"));
  for (const std::string name : {"/0001.h5", "/0004.h5"})
    expect_same_result(variables_of(folder / ("shared" + name)),
                       variables_of(folder / ("alone" + name)));
}

TEST_P(Agreement, ARankThatFindsNoGpuIsNotLeftToSlowTheOthers) {
  folder.write("case.yaml", surf_case);
  const Outcome outcome =
      undula({"check", "case.yaml"}, on_ranks(2, "[ $RANK = 0 ] || export CUDA_VISIBLE_DEVICES="));
  if (GetParam() == Backend::cpu && outcome.status == 0) {
    EXPECT_THAT(outcome.out, HasSubstr("cpu: "));
    return;
  }
  EXPECT_EQ(outcome.status, 4);
  EXPECT_THAT(outcome.err, ::testing::ContainsRegex("rank 1 on .*No GPU can be used"));
}

// Its inner products are sums over the ranks.
TEST_P(Agreement, TheFallBackIsWithinItsTolerance) {
  folder.write("case.yaml", R"(
domain: {x: [0, 8], y: [0, 2]}
grid: {nx: 81, ny: 21}
bathymetry: {depth: 1 - 0.8*exp(-((x - 4)/0.22)^2)}
initial: {eta: 0.01*cos(pi*x/4)*cos(pi*y/2)}
solver: {tolerance: 1e-7}
time: {end: 0.3, step: 0.02}
output: {precision: double}
)");
  const Variables wanted = result_on(0);
  ASSERT_THAT(last.err, HasSubstr(", with Anderson acceleration"));
  const Variables found = result_on(4);
  EXPECT_LT(relative_difference(found.at("eta"), wanted.at("eta")), 1e-7);
  EXPECT_THAT(found.at("diagnostics/iterations"),
              ::testing::Pointwise(::testing::DoubleNear(4), wanted.at("diagnostics/iterations")));
}

double figure(const std::string& json, const std::string& key) {
  return std::stod(json.substr(json.find('"' + key + "\": ") + key.size() + 4));
}

TEST_P(Agreement, TheBenchmarkHasTheSameIterationsAndLittleMoreMemory) {
  const Words bench{
      "bench", "--json",  "--case", "swell",    "--size",
      "512",   "--steps", "2",      "--device", GetParam() == Backend::cpu ? "cpu" : "cuda"};
  const std::string one = undula(bench).out;
  const std::string four = undula(bench, on_ranks(4)).out;
  ASSERT_EQ(occurrences(four, "benchmarks"), 1);
  EXPECT_EQ(figure(four, "iterations_per_step"), figure(one, "iterations_per_step"));
  EXPECT_EQ(figure(four, "error"), figure(one, "error"));
  // Halos and padding make a part of 256 x 256 into 288 x 280, and the whole into 544 x 524.
  EXPECT_LT(figure(four, "bytes_per_point"), 1.25 * figure(one, "bytes_per_point"));
  // Each of 2 x 2 ranks has the other three for neighbours.
  EXPECT_EQ(figure(four, "messages_per_step"), 3 * figure(four, "exchanges_per_step"));
}

}  // namespace
}  // namespace undula::testing
