// Seas and initial surfaces from tables with headings.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <numbers>

#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"
#include "waves/dispersion.hpp"

namespace undula::input {
namespace {

using std::numbers::pi;

class NamedTable : public ::testing::Test {
 protected:
  std::string with(const std::string& key, const std::string& table) {
    folder_.write("table.csv", table);
    return fmt::format("{}file: '{}'}}\n", key, (folder_ / "table.csv").string());
  }
  std::string sea(const std::string& table) {
    return with("initial: waves\nwaves: {type: components, ", table);
  }
  std::string surface(const std::string& table) { return with("initial: {", table); }

 private:
  undula::testing::Scratch folder_;
};

TEST_F(NamedTable, ComponentsAreKeptAsListed) {
  const Model setup = parse(basin + sea("Frequency (Hz),Amplitude (cm),phase_deg,direction\r\n"
                                        "0.2,3,90,30\r\n0.25,-2,10,-45\r\n0.3,0,0,0\r\n"));
  const std::vector<Component>& waves = setup.sea.seas.at(0).components;
  ASSERT_EQ(waves.size(), 2);
  EXPECT_NEAR(waves[0].amplitude, 0.03, 1e-15);
  EXPECT_NEAR(waves[0].omega, 0.4 * pi, 1e-15);
  EXPECT_NEAR(waves[0].phase, pi / 2, 1e-15);
  EXPECT_NEAR(std::atan2(waves[0].ky, waves[0].kx), pi / 6, 1e-12);
  EXPECT_NEAR(angular_frequency(std::hypot(waves[1].kx, waves[1].ky), 2, 9.81), pi / 2, 1e-12);
  EXPECT_NEAR(std::atan2(waves[1].ky, waves[1].kx), -pi / 4, 1e-12);
  EXPECT_NEAR(waves[1].amplitude * std::cos(waves[1].phase), -0.02 * std::cos(pi / 18), 1e-15);
  EXPECT_EQ(parse(setup.resolved_yaml).sea.seas.at(0).components[1].kx, waves[1].kx);
}

TEST_F(NamedTable, ComponentsWithNoDirectionsFollowTheTrain) {
  const Model setup = parse(flume + sea("f a phase\n0.2 0.01 0\n"), {"waves.direction=180"});
  EXPECT_NEAR(setup.sea.seas.at(0).components.at(0).kx, -wavenumber_of(0.4 * pi, 2, 9.81), 1e-12);
}

TEST_F(NamedTable, OppositeComponentsMakeAStandingWave) {
  const Model setup = parse(flume + sea("f a phase dir\n0.2 0.01 0 180\n0.2 0.01 0 0\n"));
  const std::vector<Component>& waves = setup.sea.seas.at(0).components;
  EXPECT_NEAR(waves.at(0).kx, -wavenumber_of(0.4 * pi, 2, 9.81), 1e-12);
  EXPECT_EQ(waves.at(1).kx, -waves[0].kx);
}

TEST_F(NamedTable, PhasesThatLookLikeRadiansGetAWarning) {
  const std::string rows = "\n0.2,0.01,5.1\n0.25,0.01,1.3\n";
  EXPECT_TRUE(says(parse(flume + sea("f,a,phase" + rows)).warnings.at(0), {"radians"}));
  EXPECT_TRUE(parse(flume + sea("f,a,phase (deg)" + rows)).warnings.empty());
}

TEST_F(NamedTable, ALowComponentIsResolvedOrWarnedOf) {
  const std::string two = flume + sea("f a phase\n0.25 0.05 0\n0.9 0.01 90\n");
  const double length = 2 * pi / wavenumber_of(1.8 * pi, 2, 9.81);
  EXPECT_LE(parse(two, {"grid={}"}).site->grid.x.mean_spacing(), length / 8);
  EXPECT_TRUE(says(fmt::format("{}", fmt::join(parse(two).warnings, "")), {"cannot carry"}));
}

TEST_F(NamedTable, ComponentsThatCouldBeMisreadAreRefused) {
  const auto refused = [&](const std::string& table) { return refusal(flume + sea(table)); };
  EXPECT_TRUE(says(refused("frequency,amplitude,phase (turns)\n0.2,0.01,1\n"), {"degrees"}));
  EXPECT_TRUE(says(refused("frequency (rad/s),amplitude,phase\n1,0.01,1\n"), {"hz"}));
  EXPECT_TRUE(says(refused("frequency,amplitude,phase,directon\n0.2,0.01,1,9\n"), {"'directon'"}));
  EXPECT_TRUE(says(refused("frequency,amplitude\n0.2,0.01\n"), {"no column 'phase'"}));
  EXPECT_TRUE(says(refused("0.2,0.01,0\n0.3,0.01,0\n"), {"headings"}));
  EXPECT_TRUE(says(refused("frequency,amplitude,phase\n0.2,0.01,0\n0.3,,0\n"), {"line 3"}));
  EXPECT_TRUE(says(refused("frequency,amplitude,phase\n0.2,0.01,0\n0,0.01,0\n"), {"line 3"}));
  EXPECT_TRUE(says(refused("f,a,phase,dir\n0.2,0.01,0,20\n0.3,0.01,0,-20\n"), {"crosses"}));
  EXPECT_TRUE(says(refused("Sizes in cm\nf,a,phase\n0.2,1,0\n"), {"'cm'", "names no unit"}));
}

std::string lattice(int nx, int ny, double length = 100) {
  std::string table = "x (m),y (m),eta (mm),phi (m2/s)\n";
  for (int i = nx - 1; i >= 0; --i) {
    for (int j = 0; j < ny; ++j) {
      const double x = length * i / (nx - 1);
      const double y = 50.0 * j / (ny - 1);
      table +=
          fmt::format("{:.3f},{:.3f},{},{}\n", x, y,
                      10 * std::cos(pi * x / 50) * std::cos(pi * y / 50), std::cos(pi * x / 100));
    }
  }
  return table;
}

TEST_F(NamedTable, ASurfaceIsTakenAtItsNodesAndInterpolatedBetween) {
  for (const auto& [nx, ny, error] : {std::tuple(101, 51, 1e-15), {34, 19, 1e-7}}) {
    const Model model = parse(basin + surface(lattice(nx, ny)));
    for (const auto& [i, j] : {std::pair(0, 0), {1, 50}, {37, 12}, {100, 49}}) {
      const std::size_t column = model.site->grid.index(i, j);
      EXPECT_NEAR(model.sea.initial_eta[column],
                  0.01 * std::cos(pi * i / 50) * std::cos(pi * j / 50), error);
      EXPECT_NEAR(model.sea.initial_phi[column], std::cos(pi * i / 100), error);
    }
  }
}

TEST_F(NamedTable, ASurfaceThatSlopesAtItsEndsIsNotMirrored) {
  const Model tilted = parse(flume + surface("x eta\n0 0.1\n100 -0.1\n"));
  EXPECT_NEAR(tilted.sea.initial_eta[50], 0.05, 1e-15);
  for (const int rows : {24, 25}) {  // Without and with the upper end.
    std::string table = "x,eta\n";
    for (int i = 0; i < rows; ++i)
      table += fmt::format("{},{}\n", i / 0.24, 0.1 * std::sin(pi * i / 12));
    const Model model = parse(flume + surface(table), {"boundaries.west=periodic"});
    for (const int i : {1, 3, 100, 200})
      EXPECT_NEAR(model.sea.initial_eta[i], 0.1 * std::sin(2 * pi * i / 201), 1e-6) << rows;
  }
}

TEST_F(NamedTable, ASurfaceMayBeMissingOnLandAlone) {
  const std::string table = flume + surface("x,eta\n0,0.1\n25,0.1\n50,0.1\n75,0.1\n100,NaN\n");
  const std::vector<std::string> coarse = {"grid={nx: 5, order: 2}", "coast.min_depth=0.1"};
  EXPECT_TRUE(says(refusal(table, coarse), {"x = 100, which is in the water"}));
  const Model shore = parse(table, {coarse[0], coarse[1], "bathymetry.depth=min(2, (90 - x)/5)"});
  EXPECT_EQ(shore.sea.initial_eta, (std::vector{0.1, 0.1, 0.1, 0.1, 0.0}));
}

TEST_F(NamedTable, ASurfaceWithNoYOrPhiIsTheSameAcrossAndAtRest) {
  const Model model = parse(basin + surface("x eta\n0 0.1\n50 0\n100 -0.1\n"));
  EXPECT_NEAR(model.sea.initial_eta[model.site->grid.index(100, 31)], -0.1, 1e-15);
  EXPECT_EQ(model.sea.initial_phi, std::vector<double>(model.site->grid.columns()));
}

TEST_F(NamedTable, ASurfaceThatIsNoWholeLatticeIsRefused) {
  const auto refused = [&](const std::string& table) { return refusal(flume + surface(table)); };
  EXPECT_TRUE(says(refusal(basin + surface(lattice(11, 6, 80))), {"covers x from 0 to 80"}));
  EXPECT_TRUE(says(refusal(basin + surface(lattice(11, 6) + "0,0,1,1\n")), {"each place once"}));
  EXPECT_TRUE(says(refused(lattice(11, 6)), {"flume"}));
  EXPECT_TRUE(says(refused("x,eta\n0,0\n30,0\n100,0\n"), {"line 3", "evenly"}));
  EXPECT_TRUE(says(refused("x,eta\n0,0\n"), {"Cover it all"}));
  EXPECT_TRUE(says(refused("x,eta,potential\n0,0,0\n100,0,0\n"), {"'potential'"}));
}

}  // namespace
}  // namespace undula::input
