// Waves that meet a zone at a slant or run along it, and sides that let them pass.
#include "tests/physics/stored_run.hpp"

namespace undula::testing {
namespace {

UNDULA_SUITE_ON_BOTH(OpenSides);

constexpr double depth = 12;

/// The largest departure of Hm0 from that of a wave `height` metres high, from `from` to `to`
/// metres in x.
double unevenness(const StoredRun& run, double from, double to, double to_y = HUGE_VAL,
                  double height = 0.1) {
  const std::vector<double> x = run["/x"];
  const std::vector<double> y = run["/y"];
  const std::vector<double> hm0 = run["/statistics/hm0"];
  double worst = 0;
  for (std::size_t n = 0; n < hm0.size(); ++n) {
    if (x[n % x.size()] < from || x[n % x.size()] > to || y[n / x.size()] > to_y) continue;
    worst = std::max(worst, std::abs(hm0[n] / (height * std::numbers::sqrt2) - 1));
  }
  return measured("departure of the height", worst);
}

TEST_P(OpenSides, AZoneTakesUpAWaveAt75Degrees) {
  const double length = 2 * pi / k_of(2 * pi / 8, depth);
  const StoredRun run(device(), fmt::format(R"(
domain: {{x: [0, 480], y: [0, {}]}}
grid: {{dx: 6, ny: 10}}
bathymetry: {{depth: 12}}
waves: {{type: linear, height: 0.1, period: 8, direction: 75}}
boundaries: {{west: generation, east: absorption, south: periodic}}
time: {{end: 800}}
output: {{statistics: {{start: 752}}}}
)",
                                            length / std::sin(75 * pi / 180)));
  EXPECT_LT(unevenness(run, 2 * length, 480 - 2 * length), 0.02);
}

// A plain zone sends back 10% of this wave.
TEST_P(OpenSides, AZoneTakesUpASteepWaveAt60Degrees) {
  const StoredRun run(device(), R"yaml(
domain: {x: [0, 450], y: [0, 76/sin(pi/3)]}
grid: {dx: 3.8, ny: 20}
bathymetry: {depth: 12}
waves: {type: stream_function, height: 2, length: 76, direction: 60, ramp: 200}
boundaries: {west: generation, east: absorption, south: periodic}
time: {end: 800}
output: {statistics: {start: 720}}
)yaml");
  EXPECT_LT(unevenness(run, 152, 298, HUGE_VAL, 2), 0.02);
}

const std::string square_basin = R"(
domain: {x: [0, 456], y: [0, 152]}
grid: {dx: 7.6, dy: 7.6}
bathymetry: {depth: 12}
waves: {type: linear, height: 0.1, period: 8}
boundaries: {west: generation, east: absorption}
time: {end: 240}
output: {statistics: {start: 208}}
)";

TEST_P(OpenSides, AZoneLeavesAWaveThatRunsAlongIt) {
  const StoredRun run(device(), square_basin, {"boundaries.north={type: absorption, width: 76}"});
  EXPECT_LT(unevenness(run, 152, 304, 76), 0.02);
}

TEST_P(OpenSides, AnObliqueWavePassesSidesThatAreLeftOutAndTheResultKeepsItsNodes) {
  const StoredRun run(device(), square_basin, {"waves.direction=30"});
  EXPECT_EQ(run["/y"].size(), 21);
  EXPECT_EQ(run["/y"].back(), 152);
  EXPECT_LT(unevenness(run, 152, 304), 0.02);
}

TEST_P(OpenSides, WavesShoalAndTurnOverStraightContoursUpToTheSides) {
  const StoredRun run(device(), square_basin,
                      {"waves.direction=30", "domain.x=[0, 608]", "grid.dx=4.75",
                       "bathymetry={profile: [[170, 12], [450, 5]]}", "time.end=280",
                       "output.statistics.start=248"});
  const std::vector<double> x = run["/x"];
  const std::vector<double> hm0 = run["/statistics/hm0"];
  const std::vector<double> bed = run["/depth"];
  constexpr double omega = 2 * pi / 8;
  // Snell's law, and the flux of energy towards the shore.
  const auto flux = [&](double h) {
    const double sine = 0.5 * k_of(omega, depth) / k_of(omega, h);
    return group_speed_of(omega, h) * std::sqrt(1 - sine * sine);
  };
  for (std::size_t n = 0; n < hm0.size(); ++n) {
    if (x[n % x.size()] < 160 || x[n % x.size()] > 450) continue;
    ASSERT_NEAR(hm0[n] / (0.1 * std::sqrt(2 * flux(depth) / flux(bed[n]))), 1, 0.03) << n;
  }
}

TEST_P(OpenSides, NothingGrowsInZonesThatAreNarrowForTheDepthOrInTheirCorners) {
  const std::string zone = "{type: absorption, width: 2}";
  const std::string box = fmt::format(R"yaml(
domain: {{x: [0, 5], y: [0, 5]}}
grid: {{nx: 41, ny: 41, nz: 6}}
bathymetry: {{depth: 4}}
boundaries: {{west: {0}, east: {0}, south: {0}, north: {0}}}
initial: {{eta: "0.001*exp(-3*((x - 2.6)^2 + (y - 2.5)^2))"}}
time: {{end: 100, step: 0.1}}
)yaml",
                                      zone);
  EXPECT_LT(largest_size(Basin(device(), box).run().eta()), 1e-5);
  EXPECT_LT(
      largest_size(
          Basin(device(), box, {"boundaries.south=wall", "boundaries.north=wall"}).run().eta()),
      1e-4);
}

TEST(SidesLeftOut, AreWallsForWavesThatRunAlongThemAndStayAsNamed) {
  const auto is_open = [](const std::vector<std::string>& changes, Side side) {
    const Model model = parse_case(square_basin, "test.yaml", {.overrides = changes});
    return model.site->zone(side).type == Zone::Type::open;
  };
  EXPECT_FALSE(is_open({}, south));
  EXPECT_TRUE(is_open({"waves={type: jonswap, hs: 0.1, tp: 8, spread: 20, order: 1}"}, south));
  EXPECT_FALSE(is_open({"waves.direction=30", "boundaries.south=wall"}, south));
  EXPECT_TRUE(is_open({"waves.direction=30", "boundaries.south=wall"}, north));
}

}  // namespace
}  // namespace undula::testing
