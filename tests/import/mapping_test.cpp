// Each record becomes what it meant. Expected values are worked out from the old definitions.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "model/resolution.hpp"
#include "tests/import/old_input.hpp"

namespace undula::testing {
namespace {

using std::numbers::pi;
using Type = Zone::Type;

double at(const std::vector<double>& field, const Model& model, int i, int j = 0) {
  return field.at(model.site->grid.index(i, j));
}

TEST_F(Import, KeepsTheGridTheStepAndTheWave) {
  const Model model = import_with({{4, "2 2 2 1 1 1"}, {6, "9.82 1025"}});
  EXPECT_EQ(std::tuple(model.site->grid.x.n, model.site->grid.nz, model.site->grid.order),
            std::tuple(101, 9, 4));
  EXPECT_EQ(std::tuple(model.numerics.steps, model.numerics.time_step), std::tuple(100, 0.05));
  EXPECT_EQ(std::tuple(model.site->gravity, model.site->density), std::tuple(9.82, 1025));
  EXPECT_NEAR(model.sea.waves.at(0).wave.period(), 2, 1e-12);
  EXPECT_EQ(model.sea.waves[0].ramp, 4);
  EXPECT_EQ(model.sea.waves[0].wave.current, 0);
  EXPECT_FALSE(model.numerics.breaking);
  const Model closed = import_with({{2, "0 1 0.6"}, {8, "0.02 0.5 3 2 0 0 1 4 16"}});
  EXPECT_NEAR(closed.sea.waves.at(0).wave.length(), 3, 1e-12);
  EXPECT_LT(closed.sea.waves[0].wave.current, 0);
  EXPECT_TRUE(closed.numerics.breaking);
  EXPECT_TRUE(import_with({{12, "1 0.2 20 10 1 1 1"}}).numerics.breaking);
}

TEST_F(Import, TakesTheStepFromTheCourantNumber) {
  const auto step = [&](OldRecords records) {
    records[5] = "101 9 1 0.25 1";
    return import_with(records).numerics.time_step;
  };
  EXPECT_NEAR(step({{13, no_zones}}), 0.25 * 0.2, 1e-14);
  EXPECT_NEAR(step({}), 0.25 * 0.2 / (3.0 / 2), 1e-14);
  EXPECT_NEAR(step({{2, "0 2"}, {17, "-1 3 0.01 0.5 9 1 1 0 0"}}), 0.05 / (9.81 * 3 / (2 * pi)),
              1e-14);
}

TEST_F(Import, DividesAnUnstableStepAndKeepsTheStoredTimes) {
  const Model model = import_with({{5, "11 0.5 1 0 1"}, {9, "2 20 1 1\n1 101 1 1 1 1 3 11 2"}});
  EXPECT_LT(resolution_of(model).stability_share, 1);
  const int parts = static_cast<int>(model.numerics.steps / 10);
  EXPECT_NEAR(parts * model.numerics.time_step, 0.5, 1e-14);
  EXPECT_EQ(model.output.surface.every, 2 * parts);
  EXPECT_THAT(
      folder.read("case.yaml"),
      ::testing::HasSubstr(fmt::format("{}, {}, {}]", 2 * parts + 1, 10 * parts + 1, 2 * parts)));
  expect_note(5, "not stable");
}

TEST_F(Import, ShiftsWavesAndRampToALaterStart) {
  for (const char* given : {"0", "1"}) {
    const std::string wave = fmt::format("0.02 0.5 3 2 {} 0 0 4 16", given);
    const WaveTrain early = import_with({{8, wave}}).sea.waves.at(0);
    const WaveTrain late = import_with({{5, "101 0.05 1 0 1 1.3"}, {8, wave}}).sea.waves.at(0);
    EXPECT_NEAR(late.surface(2, 0, 0.4).eta, early.surface(2, 0, 1.7).eta, 1e-12);
    EXPECT_NEAR(late.ramp, 2.7, 1e-12);
  }
}

TEST_F(Import, JoinsZonesAndTurnsDampingIntoAbsorption) {
  const Model model = import_with(
      {{13, "1 4 2 X 0\n3 7 0 1 10 3 X 1 X 0\n0 3 0 1 9 3 X 1 X 0"}, {14, "1 1\n12 20 0 0 1 1 0"}});
  const std::array zones{model.site->zone(west), model.site->zone(east)};
  EXPECT_EQ(std::pair(zones[west].type, zones[west].width), std::pair(Type::generation, 7.0));
  EXPECT_EQ(std::pair(zones[east].type, zones[east].width), std::pair(Type::absorption, 8.0));
  expect_note(14, "lines 14 and 13");
  EXPECT_EQ(import_with({{2, "0"}}).site->zone(west).type, Type::absorption);
  expect_warning(13, "only absorbs");
}

TEST_F(Import, ExtendsAZoneThatCoversMostOfItsSide) {
  const Model model = import_with(
      {{3, basin},
       {13, "1 4 3 X 0\n0 4 0 10 10 3 X 1 X 0\n16 20 0 10 9 3 X 0 X 0\n4 13 0 3 10 3 Y 1 X 0"}});
  EXPECT_EQ(model.site->zone(south).type, Type::generation);
  expect_warning(15, "only from 4 to 13 m");
}

TEST_F(Import, SendsObliqueWavesThroughAllFourSides) {
  const Model model =
      import_with({{2, "7 1"},
                   {3, basin},
                   {13,
                    "1 0 4 Y 20\n0 4 0 10 10 3 X 1 Y 20\n16 20 0 10 -10 3 X 1 Y 20\n"
                    "4 16 0 3 -9 3 Y 1 Y 20\n0 20 7 10 9 3 Y 1 X -20"}});
  for (const Side side : all_sides) EXPECT_EQ(model.site->zone(side).type, Type::generation);
  EXPECT_NEAR(model.sea.waves.at(0).direction, -pi / 9, 1e-14);
  EXPECT_NEAR(model.sea.initial_trains({0, 0}).eta, 0.01, 0.001);
}

TEST_F(Import, LaysAFlumeAlongYAlongX) {
  const std::string along_x = import_with({{2, "6 1"},
                                           {8, "0.002 1.5 3 2 0 0 0 4 16"},
                                           {3, "20 0 1 101 1 9 0 0 1 1 1 1"},
                                           {9, "0 20 1 1\n7 9 2 1 1 1 1 50 1"}})
                                  .resolved_yaml;
  const Model model = import_with({{2, "6 1"},
                                   {8, "0.002 1.5 3 2 0 0 0 4 16"},
                                   {3, "1 20 1 1 101 9 0 0 1 1 1 1"},
                                   {9, "0 20 1 1\n1 1 1 7 9 2 1 50 1"},
                                   {13, "1 4 2 Y 0\n0 1 0 5 10 3 Y 1 Y 0\n0 1 14 20 9 3 Y 0 Y 0"}});
  const Model same = parse_case(along_x, "along x");
  EXPECT_EQ(model.site->depth, same.site->depth);
  EXPECT_EQ(model.sea.waves.at(0).direction, 0);
  EXPECT_EQ(model.site->zone(east).width, 6);
  EXPECT_NEAR(model.output.gauges.at(1).x, 1.6, 1e-12);
  EXPECT_THAT(folder.read("case.yaml"), ::testing::HasSubstr("[7, 9, 2, 1, 1, 1, 1, 50, 1]"));
}

double smooth_step(double s) {
  return 0.5 + 0.5 * std::tanh(std::sin(pi * (s - 0.5)) / (1 - std::pow(2 * s - 1, 2)));
}

TEST_F(Import, BuildsTheBeds) {
  const auto depth = [&](const char* start, const char* grid, int i, int j) {
    const Model model = import_with({{2, start}, {3, grid}, {5, "9 0.01 1 0 0"}, {13, no_zones}});
    return at(model.site->depth, model, i, j);
  };
  const double whalin = 0.4572 + 0.04 * (10.67 - std::sqrt(2 * 4.096) - 12);
  EXPECT_NEAR(depth("3", "30 3 1 31 4 9 0 0 1 1 1 1", 12, 2), whalin, 1e-12);
  EXPECT_NEAR(depth("3", "3 30 1 4 31 9 0 0 1 1 1 1", 2, 12), whalin, 1e-12);
  // The shoal's middle, where the slope alone leaves 0.3336 m, and a point of the slope beside it.
  EXPECT_NEAR(depth("9", "21 35 1 22 36 9 0 0 1 1 1 1", 11, 11), 0.1336, 1e-12);
  EXPECT_NEAR(depth("9", "21 35 1 22 36 9 0 0 1 1 1 1", 17, 11), 0.3336 - 0.12 * std::sin(pi / 9),
              1e-12);
  EXPECT_NEAR(depth("17", "21.22 27.44 1 21 15 9 0 0 1 1 1 1", 10, 6), 0.1524, 1e-12);
  const double k = 2 * pi * std::sqrt(2);
  EXPECT_NEAR(depth("2", "1 1 1 11 11 9 0 0 1 1 1 1", 3, 2),
              (pi - (pi - 0.5) * smooth_step(std::sqrt(0.13))) / k, 1e-12);
  const Model beach = import_with({{2, "6 1"}, {8, "0.002 1.5 3 2 0 0 0 4 16"}});
  EXPECT_NEAR(at(beach.site->depth, beach, 40), 1.5 - 1.425 * smooth_step(1.0 / 3), 1e-12);
  const Model bar = import_with({{2, "15 1"}, {13, "1 4 1 X 0\n0 3.9 0 1 10 3 X 1 X 0"}});
  EXPECT_NEAR(at(bar.site->depth, bar, 65), 0.25, 1e-12);
}

TEST_F(Import, TakesDepthsNodeByNodeAndLeavesNoLand) {
  std::vector<double> depths;
  std::array<std::string, 3> forms = {"title\n1 <- flag\n", "title\n0\n", "title\n"};
  for (int n = 0; n < 41 * 21; ++n) {
    depths.push_back(n == 430 ? 0.0009765625 : 0.5 + (n * n % 7) / 128.0);
    forms[0] += fmt::format("{}\n", depths.back());
    forms[1] += fmt::format("{} 0 0\n0 0\n", depths.back());
    forms[2] += fmt::format("{} 0 0 0 0\n", depths.back());
  }
  std::filesystem::create_directory(folder / "beds");
  for (const std::string& form : forms) {
    folder.write("beds/a", form);
    const Model model =
        import_with({{3, "20 10 0 41 21 9 0 0 1 1 1 1 'beds/a'"}, {13, basin_zones}});
    EXPECT_THAT(model.site->depth, ::testing::Pointwise(::testing::DoubleNear(1e-7), depths));
    EXPECT_FALSE(model.site->has_land());
  }
}

TEST_F(Import, NotesOnlyNumbersAfterTheDepthsAsFurtherRows) {
  const auto notes_with = [&](const std::string& ending) {
    folder.write("bed", "title\n1\n1\n1.1\n1.2\n1.3\n" + ending);
    import_with({{3, "20 1 0 4 1 9 0 0 1 1 1 1 bed"}, {13, no_zones}});
    return imported.approximations;
  };
  EXPECT_EQ(notes_with("// the end\n"), notes_with(""));
  notes_with("1.4\n");
  expect_note(3, "more rows");
}

TEST_F(Import, BuildsTheInitialSurfaces) {
  const auto start = [&](const char* setting, const char* grid) {
    return import_with({{2, setting}, {3, grid}, {5, "9 0.01 1 0 0"}, {13, no_zones}});
  };
  const char* flume = "20 1 0.5 101 1 9 0 0 1 1 1 1";
  EXPECT_NEAR(start("4", flume).sea.initial_eta.at(50), -1, 1e-12);
  EXPECT_EQ(start("4", flume).site->depth.at(50), 20);
  EXPECT_NEAR(start("5", flume).sea.initial_eta.at(0), 0.375 * 20 / (4 * pi), 1e-12);
  for (const char* setting : {"8", "13"}) {
    EXPECT_NEAR(start(setting, basin).sea.initial_eta.at(41 + 2), -0.01 / 4, 1e-12);
  }
  // The group's middle, and a crest 8 m from it.
  const Model group = import_with({{2, "16"},
                                   {3, "400 1 0.5 2001 1 9 0 0 1 1 1 1"},
                                   {8, "1e-5 0.5 4 2 0 0 0 4 16"},
                                   {13, no_zones}});
  EXPECT_NEAR(group.sea.initial_eta.at(1000), 5e-6, 1e-9);
  EXPECT_NEAR(group.sea.initial_eta.at(1040), 5e-6 / std::cosh(pi), 1e-9);
}

TEST_F(Import, RestartsFromTheOldSurfaceAtItsTime) {
  std::string state = "title\n20 0 101 1 10.5\n";
  for (int i = 0; i <= 100; ++i) state += fmt::format("{} {}\n", 1e-4 * i, -2e-4 * i);
  folder.write("OceanWave3D.init", state);
  const Model model = import_with({{2, "-1 1"}});
  EXPECT_NEAR(model.sea.initial_eta.at(30), 0.003, 1e-12);
  EXPECT_NEAR(model.sea.initial_phi.at(30), -0.006, 1e-12);
  EXPECT_NEAR(model.sea.waves.at(0).phase, -pi / 2, 1e-12);
  EXPECT_EQ(model.sea.waves[0].ramp, 0);
  const Model on_current = import_with({{2, "-1 4"}, {17, "0.01"}});
  EXPECT_NEAR(on_current.sea.initial_phi.at(30), -0.006 - 0.02 * 6, 1e-12);
  EXPECT_THAT(folder.read("case.yaml"), ::testing::HasSubstr("t0: 10.5"));

  state = "title\n20 0 101 1 0\n";
  for (int i = 0; i <= 100; ++i) state += fmt::format("0 {:.7e}\n", 0.2 * i / 7);
  folder.write("OceanWave3D.init", state);
  EXPECT_THAT(import_with({{2, "-1 4"}, {17, "0.07142857"}}).sea.initial_phi, ::testing::Each(0));
}

TEST_F(Import, PressesOnTheSurface) {
  const auto head = [&](int kind, const char* grid, double x, double y, double t) {
    const Model model = import_with({{2, "0"},
                                     {3, grid},
                                     {5, "9 0.01 1 0 0 1"},
                                     {10, fmt::format("1 {}", kind)},
                                     {13, no_zones}});
    return model.sea.pressure({x, y}, t - 1) / (1000 * 9.81);
  };
  EXPECT_NEAR(head(1, basin, 12.5, 0, 1), 0.01 * std::exp(-0.5), 1e-14);
  EXPECT_NEAR(head(2, basin, 11.5, 0.5, 3), 0.01 * std::exp(-2.0 / 3), 1e-14);
  EXPECT_NEAR(head(3, basin, 4.5 + 0.9 * std::sqrt(4.905), 0, 1), 0.04 * std::pow(std::tanh(2), 2),
              1e-14);
  const char* harbour = "2000 200 30 201 41 9 0 0 1 1 1 1";
  EXPECT_NEAR(head(4, harbour, 1175 + 135 + 99.75, 5, 25 * pi + 10), 3.4, 1e-9);
  const Model model = import_with({{2, "0"}, {10, "1 1"}, {13, no_zones}});
  EXPECT_NEAR(model.sea.initial_eta.at(50), -0.01, 1e-14);
}

TEST_F(Import, PutsWavesOnTheCurrent) {
  for (const OldRecords& records :
       {OldRecords{{8, "1e-4 0.5 3 2 1 0.2 0 4 16"}},
        OldRecords{{2, "0 4"}, {8, "1e-4 0.5 3 2 1 0 0 4 16"}, {17, "0.1"}}}) {
    const double k = import_with(records).sea.waves.at(0).wave.wavenumber;
    EXPECT_NEAR(std::sqrt(9.81 * k * std::tanh(0.5 * k)) + 0.2 * k, pi, 1e-5);
  }
  expect_note(8, "rides on Q/h");
}

TEST_F(Import, DrivesAPistonWithTheRampedFlux) {
  std::string flux = "title\n0.05 200 2\n0.25\n0.75\n";
  for (int n = 0; n < 200; ++n) flux += fmt::format("99 2*{}\n", 0.01 * std::cos(pi * n / 20));
  folder.write("flux", flux);
  const Model model =
      import_with({{2, "0 3"}, {5, "101 0.05 1 0 1 1"}, {13, no_zones}, {17, "4 2 flux"}});
  const Paddle paddle = std::get<Paddle>(model.site->sides[west]);
  EXPECT_NEAR(paddle.measured_velocity(1), 0.005, 1e-12);
  EXPECT_NEAR(paddle.measured_velocity(4), -0.01, 1e-12);
}

TEST_F(Import, AcceptsALinearRunOfLowWaves) {
  import_with({{8, "1e-5 0.5 3 2 1 0 0 4 16"}, {10, "0 0"}});
  expect_note(10, "fully nonlinear");
  import_with({{10, "0 0"}});
  expect_warning(10, "second harmonic");
}

TEST_F(Import, CoversEverySelectionWithOneVolume) {
  const OutputPlan plan =
      import_with({{3, basin},
                   {13, basin_zones},
                   {9, "-7 20 1 2\n10 11 1 2 2 1 12 60 4\n20 30 1 5 9 2 20 500 6"}})
          .output;
  EXPECT_EQ(plan.surface.every, 7);
  const auto [i0, j0, nx, ny] = plan.volume;
  EXPECT_EQ(std::tuple(i0, j0, nx, ny), std::tuple(6, 0, 27, 12));
  const auto [first, last, every] = plan.volume_times;
  EXPECT_EQ(std::tuple(first, last, every), std::tuple(12, 96, 2));
  ASSERT_EQ(plan.columns.size(), 2);
  EXPECT_EQ(std::pair(plan.gauges.at(1).x, plan.gauges[1].y), std::pair(5.0, 0.5));
  expect_note(11, "end with the run");
}

TEST_F(Import, TurnsProfilesIntoColumnsAndTheForksGaugesIntoGauges) {
  const OutputPlan profiles = import_with({{9, "0 22 1 1\n7.03 1 1 101 5"}}).output;
  EXPECT_EQ(profiles.columns.at(0).x, 7.03);
  EXPECT_EQ(profiles.kinematics_times.count(), 21);
  const OutputPlan gauges = import_with({{9, "0 30 1 1\n41 41 1 1 1 1 0 9999 0"}}).output;
  EXPECT_EQ(gauges.gauges.at(0).x, 8);
  EXPECT_EQ(gauges.gauge_times.count(), 101);
}

}  // namespace
}  // namespace undula::testing
