// From a file's samples to the grid's nodes: interpolation, averaging, gaps, land and smoothing.
#include <algorithm>
#include <random>

#include "grid/bed.hpp"
#include "survey_cases.hpp"

namespace undula::input {
namespace {

constexpr double two_pi = 2 * std::numbers::pi;
const std::string raster = "file: bed.asc, positive: down";
const std::string soundings = "file: bed.xyz, positive: down";

double dunes(double x, double y) {
  return 10 + std::sin(two_pi * x / 100) * std::cos(two_pi * y / 130);
}

/// A beach whose shore crosses the grid at a slant.
double beach(double x, double y) {
  return 6.01 - x / 20 + y / 50;
}

double largest_bend(const Bed& bed, int j) {
  double largest = 0;
  for (int i = 1; i + 1 < bed.grid.x.n; ++i) {
    largest = std::max(largest, std::abs(bed.at(i - 1, j) - 2 * bed.at(i, j) + bed.at(i + 1, j)));
  }
  return largest / std::pow(bed.grid.x.mean_spacing(), 2);
}

class Resampling : public SurveyTest {
 protected:
  /// At random over a square of 200 m in UTM, where `depth` is not NaN.
  void write_soundings(int count, const Shape& depth) const {
    std::mt19937 random(1);
    std::string text;
    for (int n = 0; n < count; ++n) {
      const double x = random() / 0x1p32 * 200;
      const double y = random() / 0x1p32 * 200;
      if (!std::isnan(depth(x, y)))
        text += fmt::format("{} {} {}\n", east + x, north + y, depth(x, y));
    }
    folder.write("bed.xyz", text);
  }

  static Shape in_utm(const Shape& shape) {
    return [shape](double x, double y) { return shape(x - east, y - north); };
  }

  static constexpr double east = 712000;
  static constexpr double north = 9876000;
};

TEST_F(Resampling, LeavesAResolvedBedAsItIs) {
  write_grid(41, 41, 5, dunes);
  const Bed bed = read(raster, "dx: 5, dy: 5");
  EXPECT_LT(bed.error(dunes), 1e-12);
  EXPECT_TRUE(says(bed.note, {"not smoothed"}));
  write_grid(201, 201, 1, dunes);
  EXPECT_LT(read(raster, "dx: 5, dy: 5", "x: [10, 190], y: [10, 190]").error(dunes), 1e-3);
}

TEST_F(Resampling, PutsNoKinksInACoarseFile) {
  write_grid(21, 21, 10, dunes);
  const Bed bed = read(raster, "dx: 1, dy: 1", "x: [20, 180], y: [20, 180]");
  // Straight lines would be off by 0.05, and bend ten times as much as the bed does.
  EXPECT_LT(bed.error(dunes), 0.01);
  EXPECT_LT(largest_bend(bed, 45), 1.5 * std::pow(two_pi / 100, 2));
}

TEST_F(Resampling, DoesNotAliasAFineFile) {
  // Taken at the nodes, these ripples would be banks 110 m long.
  write_grid(221, 221, 1, [](double x, double y) {
    return 10 + std::sin(two_pi * x / 11) + std::sin(two_pi * y / 11);
  });
  const Bed bed = read(raster, "dx: 10, dy: 10", "x: [20, 200], y: [20, 200]");
  EXPECT_LT(bed.error([](double, double) { return 10; }), 0.03);
  EXPECT_TRUE(says(bed.note, {"averaging over cells changed"}));
}

TEST_F(Resampling, KeepsAPlaneBeachAndItsShore) {
  write_grid(201, 101, 1, beach);
  for (const std::string smoothing : {"auto", "8"}) {
    // A wall mirrors what is smoothed, so the edges are left out.
    const Bed bed = read(fmt::format("{}, smoothing: {}", raster, smoothing), "dx: 5, dy: 5");
    EXPECT_LT(bed.error([](double x, double y) {
      return x < 40 || std::abs(y - 50) > 10 ? NAN : beach(x, y);
    }),
              1e-9);
  }
  EXPECT_LT(read(raster, "nx: 30, ny: 17").error(beach), 1e-9);
}

TEST_F(Resampling, DoesNotLetACliffPullTheBedUp) {
  const auto cliff = [](double x, double y) { return x + y / 3 < 101.9 ? 5 : -80; };
  write_grid(201, 61, 1, cliff);
  for (const std::string smoothing : {"auto", "20"}) {
    EXPECT_LT(
        read(fmt::format("{}, smoothing: {}", raster, smoothing), "dx: 5, dy: 5").error(cliff),
        1e-9);
  }
  const Bed finer = read(raster, "dx: 0.25, dy: 0.25", "x: [80, 110], y: [0, 30]");
  EXPECT_LE(std::ranges::max(finer.depth), 5 + 1e-9);
}

TEST_F(Resampling, SmoothingLeavesTheContourOfTheLeastDepth) {
  // A shelf too shallow to be water, beside a channel that would drown its edge.
  write_grid(61, 11, 1, [](double x, double) { return x < 30 ? 8 : x < 40 ? 0.3 : 0.6; });
  for (const std::string smoothing : {"auto", "5"}) {
    const std::string yaml = fmt::format(
        "bathymetry: {{{}, smoothing: {}}}\ngrid: {{dx: 1, dy: 1}}\ncoast: {{min_depth: 0.5}}\n"
        "time: {{end: 1}}\n",
        raster, smoothing);
    const Model model = parse_case(yaml, (folder.path() / "case.yaml").string(), {});
    for (int i = 0; i <= 60; ++i) {
      EXPECT_EQ(model.site->is_wet(model.site->grid.index(i, 5)), i < 30 || i >= 40) << i;
    }
    EXPECT_NEAR(model.site->depth[model.site->grid.index(29, 5)], 8, 1e-9);
  }
}

TEST_F(Resampling, PutsAQuayWhereAFineFileHasIt) {
  for (const double land : {-1.0, -20.0, std::nan("")}) {
    write_grid(401, 101, 0.1, [&](double x, double) { return x < 30.35 ? 5 : land; });
    const std::string yaml = fmt::format(
        "bathymetry: {{{}, gaps: land}}\ngrid: {{dx: 1, dy: 1}}\ntime: {{end: 1}}\n", raster);
    const std::string name = (folder.path() / "case.yaml").string();
    // Land of unknown height stands as high as the sea is deep, so that no wave floods it.
    EXPECT_NEAR(parse_case(yaml, name).site->depth.back(), std::isnan(land) ? -5 : land, 1e-9);
    const Model model = parse_case(yaml + "coast: {reflection: 1}\n", name);
    // Between the last sample in the water and the first on land.
    EXPECT_NEAR(model.site->walls->water_area() / 10, 30.35, 0.051) << land;
  }
}

TEST_F(Resampling, KeepsAMoleThatFallsBetweenNodesAndItsEntrance) {
  write_grid(101, 101, 1,
             [](double x, double y) { return x == 52 && std::abs(y - 50) > 12 ? -2 : 10; });
  const Bed bed = read(raster, "dx: 5, dy: 5");
  EXPECT_LT(
      bed.error([](double x, double y) { return x == 50 && std::abs(y - 50) > 12 ? NAN : 10; }),
      1e-9);
  for (int j = 0; j <= 20; ++j) EXPECT_EQ(bed.at(10, j) <= 0, std::abs(j - 10) > 2) << j;
}

TEST_F(Resampling, MakesGapsLandOrFillsThem) {
  const auto slope = [](double x, double y) { return 20 - x / 20 + y / 50; };
  const auto is_hole = [](double x, double y) { return std::hypot(x - 100, y - 90) < 42; };
  write_grid(41, 41, 5, [&](double x, double y) { return is_hole(x, y) ? NAN : slope(x, y); });
  EXPECT_TRUE(says(refused(raster, "dx: 5, dy: 5"), {"bathymetry.gaps", "x = 90, y = 50"}));
  EXPECT_LT(read(raster + ", gaps: fill", "dx: 5, dy: 5").error(slope), 1e-6);
  EXPECT_LT(read(raster + ", gaps: land", "dx: 5, dy: 5").error([&](double x, double y) {
    return is_hole(x, y) ? -1 : slope(x, y);
  }),
            1e-12);
  EXPECT_TRUE(says(refused(raster + ", gaps: fill", "dx: 5", "x: [300, 400]"),
                   {"no value in the domain", "x from 0 to 200"}));
}

TEST_F(Resampling, LeavesARoughBedAsItIs) {
  const auto pit = [](double x, double y) {
    return std::abs(x - 30) + std::abs(y - 30) < 9 ? 12 : 1;
  };
  write_grid(61, 61, 1, pit);
  const Bed bed = read(raster, "dx: 1, dy: 1");
  EXPECT_EQ(bed.error(pit), 0);
  EXPECT_TRUE(bed.warnings.empty());
}

TEST_F(Resampling, SmoothsByAGaussianOfTheGivenLength) {
  write_grid(101, 3, 2, [](double x, double) { return 10 + std::cos(two_pi * x / 50); });
  const double kept = std::exp(-std::pow(two_pi / 50 * 6, 2) / 2);
  EXPECT_LT(read(raster + ", smoothing: 6", "dx: 2, dy: 2").error([&](double x, double) {
    return 10 + kept * std::cos(two_pi * x / 50);
  }),
            1e-5);
}

TEST_F(Resampling, FollowsSoundingsToTheEdgesOfTheirSurvey) {
  const auto slope = [](double x, double y) { return 20 - x / 20 + y / 50; };
  write_soundings(5000, slope);
  for (const char* grid : {"nx: 150, ny: 150", "nx: 20, ny: 20"}) {
    EXPECT_LT(read(soundings, grid).error(in_utm(slope)), 1e-6);
  }
  write_soundings(5000, dunes);
  // The error of a chord of 10 m, about the longest there is.
  EXPECT_LT(
      read(soundings, "nx: 101, ny: 101", "origin: [712000, 9876000], x: [10, 190], y: [10, 190]")
          .error(in_utm(dunes)),
      0.05);
}

TEST_F(Resampling, DoesNotFloodAnIslandBetweenSoundings) {
  const auto from_middle = [](double x, double y) { return std::hypot(x - 100, y - 100); };
  write_soundings(10000, [&](double x, double y) { return from_middle(x, y) < 20 ? NAN : 7; });
  const auto island = [&](double x, double y) {
    return from_middle(x, y) < 17 ? -1 : from_middle(x, y) < 27 ? NAN : 7;
  };
  EXPECT_LT(read(soundings + ", gaps: land", "nx: 101, ny: 101").error(in_utm(island)), 1e-9);
  EXPECT_LT(
      read(soundings + ", max_gap: 60", "nx: 101, ny: 101").error([](double, double) { return 7; }),
      1e-9);
}

TEST_F(Resampling, BridgesAShipsTracksAndAveragesRepeatedSoundings) {
  std::string text = "0 0 4\n0 0 6\n";
  for (int track = 0; track <= 10; ++track) {
    for (int ping = 0; ping <= 400; ++ping) {
      const double x = 50 * track + std::sin(ping / 30.0);
      text += fmt::format("{} {} {}\n", x, ping, 5 + x / 100);
    }
  }
  folder.write("bed.xyz", text);
  EXPECT_LT(
      read(soundings, "dx: 10, dy: 10", "x: [0, 500], y: [0, 400]").error([](double x, double) {
        return 5 + x / 100;
      }),
      1e-6);
}

TEST_F(Resampling, IsLinearBetweenDenseStraightContoursAndKeepsAQuayBesideThem) {
  // The last two are the foot and the top of a quay.
  const std::vector<std::array<double, 2>> contours{
      {0, 9}, {40, 4}, {100, 8}, {100.2, 1}, {160, 2}};
  std::string text;
  for (const auto& [x, depth] : contours) {
    const double step = x == 40 ? 0.02 : 0.1;  // Lines need not be equally dense.
    for (int n = 0; n * step <= 200; ++n)
      text += fmt::format("{} {} {}\n", x, step * n + x / 1234, depth);
  }
  folder.write("bed.xyz", text);
  const Bed bed = read(soundings + ", max_gap: 100, smoothing: 0", "nx: 48, ny: 8",
                       "x: [1, 159], y: [70, 130]");
  // Between whole lines Sibson's weights are linear. A sounding's depth is known to a centimetre.
  EXPECT_LT(bed.error([&](double x, double) {
    const auto* next = &*std::ranges::find_if(contours, [&](auto line) { return line[0] > x; });
    const auto* last = next - 1;
    return std::lerp((*last)[1], (*next)[1], (x - (*last)[0]) / ((*next)[0] - (*last)[0]));
  }),
            0.01);
}

}  // namespace
}  // namespace undula::input
