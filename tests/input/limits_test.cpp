// The limits of docs/limits.md, and values that are out of all proportion.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

#include "model/geometry.hpp"
#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"
#include "walls/solids.hpp"

namespace undula {
namespace {

std::string repeated(std::string_view text, int count) {
  std::string whole;
  for (int i = 0; i < count; ++i) whole += text;
  return whole;
}

class Limits : public ::testing::Test {
 protected:
  /// The grid is refused as too large, so a message about anything else came before it was made.
  [[nodiscard]] std::string early_refusal(const std::string& yaml) const {
    const auto admit = [](const Grid& grid, const SolverOptions&) {
      throw InputError(fmt::format("no room for {} x {}", grid.x.n, grid.y.n));
    };
    try {
      folder.write("case.yaml", yaml);
      read_case(folder / "case.yaml", {.overrides = {}, .admit = admit});
    } catch (const InputError& error) {
      return error.what();
    }
    return "(accepted)";
  }

  /// `yaml` has a {} for the path of the file.
  [[nodiscard]] std::string with_file(const std::string& text, std::string yaml) const {
    folder.write("a.txt", text);
    return refusal(yaml.replace(yaml.find("{}"), 2, (folder / "a.txt").string()));
  }

  testing::Scratch folder;
};

const std::string bed_file =
    "grid: {nx: 9}\ntime: {end: 1}\nbathymetry:\n  positive: down\n  file: {}\n";

TEST_F(Limits, OnTheSizeOfFiles) {
  const std::string padded = flume + "#" + std::string((4 << 20) - flume.size() - 1, ' ');
  EXPECT_TRUE(says(early_refusal(padded), {"no room"}));
  EXPECT_TRUE(says(early_refusal(padded + " "), {"case.yaml", "limit of 4 MB"}));
  folder.write("big", "");
  std::filesystem::resize_file(folder / "big", (512 << 20) + 1);
  EXPECT_TRUE(says(refusal(flume, {"bathymetry={file: " + (folder / "big").string() + "}"}),
                   {"bathymetry.file", "limit of 512 MB"}));
}

TEST_F(Limits, OnNestingAndAliases) {
  for (const int depth : {33, 1'000'000}) {
    EXPECT_TRUE(says(refusal(flume + "waves: " + repeated("[", depth) + repeated("]", depth)),
                     {"case.yaml:5", "32 levels"}));
  }
  std::string bomb = "a0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n";
  for (int n = 1; n < 20; ++n) {
    bomb += fmt::format("a{0}: &a{0} [{1}]\n", n, repeated(fmt::format("*a{}, ", n - 1), 9));
  }
  // 9^6 is the first power over the limit.
  EXPECT_TRUE(says(refusal(bomb), {"case.yaml:6", "over 100000 values"}));
}

TEST_F(Limits, OnExpressions) {
  const std::string longest = "10" + repeated("+1", 4999);
  EXPECT_EQ(parse(flume, {"bathymetry.depth=" + longest}).site->depth.at(0), 5009);
  EXPECT_TRUE(says(refusal(flume, {"bathymetry.depth=1" + longest}), {"10000 characters"}));
  const std::string deepest = repeated("(1+", 200) + "1" + repeated(")", 200);
  EXPECT_EQ(parse(flume, {"bathymetry.depth=" + deepest}).site->depth.at(0), 201);
  EXPECT_TRUE(says(refusal(flume, {"bathymetry.depth=(" + deepest + ")"}), {"200 deep"}));
}

TEST_F(Limits, OnCountsComeBeforeTheGrid) {
  const auto list = [](int count) { return fmt::format("[{}]", repeated("{},", count)); };
  EXPECT_TRUE(says(early_refusal(flume + "waves: " + list(10'000)), {"no room"}));
  EXPECT_TRUE(says(early_refusal(flume + "waves: " + list(10'001)), {"waves: has 10001"}));
  EXPECT_TRUE(says(early_refusal(basin + "structures: " + list(10'001)), {"limit is 10000"}));
  EXPECT_TRUE(says(early_refusal(flume + "output: {gauges: {points: " + list(100'001) + "}}"),
                   {"output.gauges.points", "limit is 100000"}));
  EXPECT_TRUE(says(early_refusal("time: {end: 2e12, step: 1}"), {"time.end", "2e+12 steps"}));
}

TEST_F(Limits, OnComponentsHoldForAllSeasTogether) {
  // Each second of `repeat` gives one component.
  const auto sea = [](int repeat) {
    return fmt::format("{{type: jonswap, hs: 0.1, tp: 2.5, repeat: {}}}", repeat);
  };
  EXPECT_TRUE(
      says(refusal(flume + "waves: " + sea(1'000'100)), {"waves.repeat", "limit is 1e+06"}));
  EXPECT_TRUE(says(refusal(flume + "waves: [" + sea(1000) + ", " + sea(999'900) + "]"),
                   {"waves.1.repeat", "limit is 1e+06"}));
}

TEST_F(Limits, OnAGridComeBeforeItsSurveyIsRead) {
  const std::string bed = "time: {end: 1}\nbathymetry: {file: absent.xyz}\n";
  EXPECT_TRUE(
      says(early_refusal(bed + "grid: {nx: 70000, ny: 80000}"), {"no room for 70000 x 80000"}));
  EXPECT_TRUE(says(early_refusal(bed + "grid: {dx: 1e-3}\ndomain: {x: [0, 1e5]}"),
                   {"no room for 100000001 x 1"}));
  EXPECT_TRUE(says(early_refusal(bed + "grid: {dx: 1}"), {"absent.xyz"}));
}

TEST_F(Limits, OnAGridHoweverItIsGiven) {
  EXPECT_TRUE(says(refusal(basin, {"grid={nx: 1e9, ny: 1e9}"}), {"fit no machine"}));
  EXPECT_TRUE(says(refusal(basin, {"grid={nx: 50000, ny: 50000}"}), {"limit of 2e+09"}));
  EXPECT_TRUE(says(refusal(flume, {"grid={dx: 1e-300}"}), {"grid.dx", "Change the spacing"}));
  EXPECT_TRUE(
      says(refusal(flume + low_wave, {"grid=null", "domain.x=[0, 1e11]"}), {"grid.nx", "units"}));
  EXPECT_TRUE(
      says(with_file("ncols 65536\nnrows 65536\n1 2\n", bed_file), {"a.txt:2", "250 million"}));
  EXPECT_TRUE(says(with_file("1 2\n", bed_file + "  shape: [65536, 65536]"),
                   {"bathymetry.shape", "250 million"}));
}

TEST_F(Limits, OnTheLinesAndCellsOfTables) {
  EXPECT_TRUE(says(with_file(repeated("1\n", 100'001), flume + "output:\n gauges:\n  file: {}"),
                   {"a.txt:100001", "limit of 100000 lines"}));
  EXPECT_TRUE(says(with_file(repeated("1,", 1'000'001), bed_file), {"a.txt:1", "1000000 cells"}));
}

TEST_F(Limits, OnLengths) {
  EXPECT_TRUE(
      says(refusal(flume + low_wave, {"bathymetry.depth=1e308"}), {"bathymetry.depth", "1e+12"}));
  EXPECT_TRUE(says(refusal(flume, {"domain.x=[0, 1e-300]"}), {"domain.x", "proportion"}));
  EXPECT_TRUE(says(with_file("0 1\n1e300 2\n", bed_file), {"bathymetry.file", "on no map"}));
  EXPECT_TRUE(says(with_file("12 4\n28 1e308\n", basin + "structures:\n  file: {}"),
                   {"structures", "cells from the grid"}));
  EXPECT_TRUE(says(refusal(basin + "structures: {circle: {center: [0, 0], radius: 1e30}}"),
                   {"cells from the grid"}));
}

TEST_F(Limits, AGapIsFoundBetweenWallsOfManyCorners) {
  // Each wall is a V of 20,000 corners, and their tips are 0.5 m apart.
  for (const int way : {-1, 1}) {
    std::string corners;
    for (int n = -10'000; n <= 10'000; ++n) {
      corners += fmt::format("{} {}\n", 50.3 + n / 1e3, 25.4 + way * (0.25 + std::abs(n) / 1e3));
    }
    folder.write(way < 0 ? "south" : "north", corners);
  }
  const std::string yaml =
      basin + "structures: [{file: south, shape: wall}, {file: north, shape: wall}]";
  const Model model = parse_case(yaml, folder / "case.yaml");
  EXPECT_EQ(model.site->walls->obstacles().gaps.size(), 1);
}

TEST(Outline, ThatIsBoxedHoldsTheSamePointsAsClipperFinds) {
  std::mt19937 random(1);
  const auto any_point = [&] { return IntPoint(random() % 40, random() % 40); };
  for (int corners = 3; corners < 200; ++corners) {
    Path ring;
    while (std::ssize(ring) < corners) ring.push_back(any_point());
    std::ranges::sort(ring, {}, [](IntPoint p) { return std::atan2(p.Y - 20.1, p.X - 20.2); });
    const BoxedRing boxed(ring);
    for (int trial = 0; trial < 200; ++trial) {
      const IntPoint point = any_point();
      ASSERT_EQ(encloses({boxed.seen_from(point)}, point), encloses({ring}, point));
    }
  }
}

TEST(Outline, ThatIsLongAndThinIsSearchedForCrossings) {
  // Up a jagged quay and down its back.
  Outline ring;
  for (int n = 0; n <= 100'000; ++n) ring.push_back({0.1 * (n % 2), 1.0 * n});
  ring.insert(ring.end(), {{1, 100'000}, {1, 0}});
  EXPECT_FALSE(self_crossing(ring));
  ring.at(70'000).x = 2;
  const Point at = self_crossing(ring).value_or(Point{});
  EXPECT_NEAR(at.x, 1, 1e-9);
  EXPECT_NEAR(at.y, 70'000, 1);
}

}  // namespace
}  // namespace undula
