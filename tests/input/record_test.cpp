// Records and paddles, from files beside the case.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "sample_cases.hpp"
#include "setup/files/input_file.hpp"
#include "tests/output/scratch.hpp"
#include "tests/support/shared_data.hpp"

namespace undula {
namespace {

using std::numbers::pi;

double packet(double t) {
  return 0.02 * std::exp(-std::pow((t - 20) / 5, 2)) * std::cos(pi * t + 1);
}

std::string rows(const std::function<std::string(double)>& row) {
  std::string text;
  for (int i = 0; i <= 400; ++i) text += row(i / 10.0);
  return text;
}

const std::string clean = rows([](double t) { return fmt::format("{},{}\n", t, packet(t)); });
const std::string record = R"(waves: {type: record, file: a.csv}
boundaries: {west: generation, east: absorption}
)";
const std::string paddle = "boundaries: {west: {type: paddle, file: a.csv}, east: absorption}\n";

class Files : public ::testing::Test {
 protected:
  Model read(const std::string& table, const std::string& yaml,
             const std::vector<std::string>& overrides = {}) {
    folder.write("a.csv", table);
    folder.write("case.yaml", flume + yaml);
    return read_case(folder / "case.yaml", {.overrides = overrides, .admit = {}});
  }

  std::string refused(const std::string& table, const std::string& yaml,
                      const std::vector<std::string>& overrides = {}) {
    try {
      read(table, yaml, overrides);
    } catch (const InputError& error) {
      return error.what();
    }
    return "(accepted)";
  }

  testing::Scratch folder;
};

double elevation(const Sea& sea, double x, double t) {
  double eta = 0;
  for (const Component& wave : sea.components) {
    eta += wave.amplitude * std::cos(wave.kx * (x - sea.x0) - wave.omega * t + wave.phase);
  }
  return t < sea.end ? eta : 0;
}

/// As a share of the packet's crest, until long after it.
double error_of(const Sea& sea, double delay = 0) {
  double worst = 0;
  for (int i = 0; i < 3000; ++i) {
    worst = std::max(worst, std::abs(elevation(sea, sea.x0, 0.13 * i) - packet(0.13 * i - delay)));
  }
  return worst / 0.02;
}

TEST_F(Files, ARecordIsItsSamplesAtItsPositionAndThenStillWater) {
  EXPECT_LT(error_of(read(clean, record, {"waves.position=12", "waves.order=1"}).sea.seas.at(0)),
            0.005);
  EXPECT_LT(error_of(read(clean, record, {"waves.start=-70", "waves.order=1"}).sea.seas.at(0), 70),
            0.005);
}

TEST_F(Files, ARecordTakesUnitsOffsetsUnevenTimesAndShortGaps) {
  const std::string table =
      "n;Level (cm);Time [ms]\n" + rows([](double even) {
        const double t = even + 0.02 * std::sin(30 * even);
        return fmt::format("1;{};{}\n", even == 19 ? -9999 : 80 + 100 * packet(t), 5000 + 1000 * t);
      });
  const Model setup =
      read(table, record, {"waves.column=level", "waves.offset=80", "waves.order=1"});
  EXPECT_LT(error_of(setup.sea.seas.at(0)), 0.005);
  EXPECT_TRUE(says(setup.warnings.at(0), {"1 short gap", "line 193"}));
  EXPECT_TRUE(says(refused(table, record, {"waves.column=2"}), {"waves.offset", "mean is 80"}));
  EXPECT_TRUE(says(refused(table, record), {"waves.column", "'Level (cm)'"}));
}

TEST_F(Files, RecordsThatCouldBeMisreadAreRefused) {
  EXPECT_TRUE(says(refused(clean + "39,0\n", record), {"a.csv:402", "not after"}));
  EXPECT_TRUE(says(refused(clean + "45,0\n", record), {"a.csv:402", "gap"}));
  EXPECT_TRUE(says(refused("Data in cm\n" + clean, record), {"waves.units", "line 1"}));
  EXPECT_TRUE(says(refused("t,eta_cm_1\n" + clean, record), {"waves.units", "a heading"}));
  EXPECT_TRUE(says(refused("t,eta (V)\n" + clean, record), {"waves.units", "no known unit"}));
  EXPECT_TRUE(says(refused("sample,eta\n" + clean, record), {"waves.time_column"}));
  EXPECT_TRUE(says(refused(clean, record, {"waves.start=50"}), {"past the record"}));
  EXPECT_TRUE(says(refused(clean, record, {"waves.file=b.csv"}), {"b.csv", "cannot be opened"}));
  EXPECT_TRUE(says(refused(clean, record, {"bathymetry.depth=0.01"}), {"Check the units"}));
}

TEST_F(Files, WarnsOfARecordThatWillNotBeReproduced) {
  const auto warning = [&](const std::vector<std::string>& overrides) {
    return read(clean, record, overrides).warnings.at(0);
  };
  EXPECT_TRUE(says(warning({"bathymetry.depth=0.5", "waves.order=1"}), {"waves.order"}));
  EXPECT_TRUE(says(warning({"bathymetry.depth=0.5", "current=0.1"}), {"No flume", "current"}));
  const std::string bar = "bathymetry={profile: [[13, 2], [15, -1], [17, 2]]}";
  EXPECT_TRUE(says(warning({bar, "waves.position=20"}), {"No flume", "no straight way"}));
  EXPECT_TRUE(says(refused(clean, record, {"current=0.1", "waves.corrections=3"}),
                   {"waves.corrections", "current"}));
  EXPECT_TRUE(says(warning({"grid.nx=111"}), {"cannot carry"}));
  EXPECT_EQ(read(clean, record).warnings, std::vector<std::string>{});
  EXPECT_TRUE(says(read(clean, record, {"waves.position=60", "waves.corrections=0"}).warnings.at(0),
                   {"waves.start"}));
}

TEST_F(Files, ARecordBehindAStructureIsLeftToTheoryOnAChosenGridToo) {
  const Model setup = read(clean, record,
                           {"grid=null", "domain.y=[0, 10]", "waves.position=[30, 5]",
                            "structures=[{circle: {center: [22, 5], radius: 2}}]"});
  EXPECT_EQ(setup.sea.sources.at(0).record, nullptr);
  EXPECT_TRUE(says(setup.warnings.at(0), {"no straight way"}));
}

TEST_F(Files, TheResolvedCaseOfARecordAmongOtherTrainsGivesTheSameWaves) {
  const Model setup = read(clean, R"(boundaries: {west: generation, east: absorption}
waves: [{type: record, file: a.csv, position: 30}, {type: linear, height: 0.001, period: 3}]
)");
  const Model again = parse(setup.resolved_yaml);
  EXPECT_EQ(setup.sea.plane_waves.size(), 1);
  EXPECT_EQ(setup.sea.waves.size(), 1);
  EXPECT_EQ(elevation(again.sea.seas.at(0), 5, 9), elevation(setup.sea.seas.at(0), 5, 9));
}

TEST_F(Files, TheResolvedCaseNamesTheFileInFullAndHoldsItToItsHash) {
  const std::string table = "0,0\n1,0.01\n2,0\n3,-0.01\n4,0\n";
  for (const std::string& yaml : {record, paddle}) {
    const std::string resolved = read(table, yaml, {"boundaries.east=wall"}).resolved_yaml;
    // By sha256sum.
    EXPECT_TRUE(
        says(resolved, {(folder / "a.csv").string(),
                        "3c7b4093c77f0fdab580efa066865e9af6424180af5ecf71101b5f24d6c52aff"}));
    EXPECT_EQ(parse(resolved).resolved_yaml, resolved);
    folder.write("a.csv", clean);
    EXPECT_TRUE(says(refusal(resolved), {"sha256", "has changed"}));
  }
}

TEST_F(Files, APaddleReplaysAPositionOrAVelocityAndRestsOutsideIt) {
  const std::string table = "t_s,position_mm,velocity_m_per_s\n" + rows([](double t) {
                              return fmt::format("{},{},{}\n", t, 5 + 10 * std::sin(pi * t),
                                                 0.01 * pi * std::cos(pi * t));
                            });
  for (const std::string column : {"position", "3"}) {
    const Model setup = read(table, paddle,
                             {"boundaries.west.column=" + column, "boundaries.west.start=-1",
                              "time.step=null", "grid.nx=401"});
    const auto velocity = std::get<Paddle>(setup.site->sides[west]).measured_velocity;
    for (const double t : {1.02, 7.77, 40.93}) {
      EXPECT_NEAR(velocity(t), 0.01 * pi * std::cos(pi * (t - 1)), 1e-4);
    }
    EXPECT_EQ(velocity(0.99), 0);
    EXPECT_EQ(velocity(41.01), 0);
    // A wave of 2 s in 2 m is 6.05 m long.
    EXPECT_NEAR(setup.site->zone(east).width, 12.1, 0.3);
    EXPECT_LE(setup.numerics.time_step, 2.05 / 40);
    EXPECT_EQ(setup.warnings, std::vector<std::string>{});
  }
}

TEST_F(Files, APaddlesPositionIsTheIntegralOfItsVelocity) {
  const std::string table = "t,u (m/s)\n" + rows([](double t) {
                              return fmt::format("{},{}\n", t, 0.01 * pi * std::cos(pi * t));
                            });
  const auto position = std::get<Paddle>(read(table, paddle).site->sides[west]).measured_position;
  for (const double t : {-1.0, 0.03, 7.77, 39.5, 45.0}) {
    EXPECT_NEAR(position(t), 0.01 * std::sin(pi * std::clamp(t, 0.0, 40.0)), 1e-6);
  }
}

TEST_F(Files, AFlapsAngleBecomesItsStrokeAtStillWater) {
  const auto table = [](const std::string& heading, double size) {
    return "t," + heading + "\n" +
           rows([&](double t) { return fmt::format("{},{}\n", t, size * std::sin(pi * t)); });
  };
  const std::vector<std::string> flap = {"boundaries.west.hinge=-1.5"};
  for (const auto& [heading, size] :
       {std::pair("angle_rad", 0.01), {"Winkel [\u00B0]", 1.8 / pi}, {"rate (deg/s)", 1.8 / pi}}) {
    const Paddle read_paddle =
        std::get<Paddle>(read(table(heading, size), paddle, flap).site->sides[west]);
    EXPECT_NEAR(
        heading[0] == 'r' ? read_paddle.measured_velocity(4.5) : read_paddle.measured_position(4.5),
        0.015, 1e-6)
        << heading;
  }
  for (const char* heading : {"angle", "flap", "angular velocity"}) {
    EXPECT_TRUE(
        says(refused(table(heading, 0.01), paddle, flap), {"boundaries.west.units", "deg or rad"}));
  }
  EXPECT_TRUE(says(refused(table("angle_deg", 1), paddle, {flap[0], "boundaries.west.offset=45"}),
                   {"upright"}));
  EXPECT_TRUE(says(read(table("speed", 0.01), paddle).resolved_yaml, {"quantity: velocity"}));
  EXPECT_TRUE(says(refused(table("angle_rad", 2), paddle, flap), {"leans", "Check the units"}));
  EXPECT_TRUE(says(refused(table("angle_deg", 1), paddle), {"`motion: flap`"}));
  // By Biésel's theory these waves are 3.4 m high, and 6.05 m long.
  EXPECT_TRUE(says(read(table("x", 1), paddle).warnings.at(0),
                   {"boundaries.west.file", "highest possible"}));
}

/// Evenly spread from -1 to 1, and the same on every machine.
double noise_at(double t) {
  return std::remainder(43758.5453 * std::sin(12.9898 * 10 * t), 2);
}

TEST_F(Files, ARecordsBandKeepsShortWavesOnLongOnesButNotNoise) {
  const auto level = [](double t) {
    return 4e-4 * std::exp(-std::pow((t - 20) / 6, 2)) + packet(t) / 50;
  };
  const std::vector<std::string> chosen = {"grid=null", "waves.order=1", "domain.x=[0, 900]"};
  const Model setup =
      read(rows([&](double t) { return fmt::format("{},{}\n", t, level(t)); }), record, chosen);
  for (const double t : {15.0, 19.7, 20.7, 24.0}) {
    EXPECT_NEAR(elevation(setup.sea.seas.at(0), setup.sea.seas.at(0).x0, t), level(t), 1e-5);
  }
  EXPECT_LT(setup.site->grid.x.mean_spacing(), 6.05 / 8);  // The group's waves are 6.05 m long.

  const Model noisy =
      read(rows([](double t) {
             return fmt::format("{},{}\n", t, 4e-4 * std::sin(t / 2) + 5e-5 * noise_at(t));
           }),
           record, chosen);
  EXPECT_LT(noisy.sea.sources.at(0).high, 1);
  EXPECT_GT(noisy.site->grid.x.mean_spacing(), 1);
}

TEST_F(Files, WarningsAboutDefaultsAreTheSameOnAGivenAndAChosenGrid) {
  const std::string noisy =
      "t,eta\n" + rows([](double t) {
        return fmt::format("{},{}\n", t, 4e-4 * std::sin(t / 2) + 5e-5 * noise_at(t));
      }) +
      "end,0\n";
  const std::string counted = "0,0\n1,0.001\n2,0.002\n3,0.001\n4,0\n5,-0.001\n6,0\n";
  const std::string buoy =
      "#YY MM DD hh mm 0.2 0.3 0.4\n2021 03 05 00 40 0 0.01 0\n2021 03 05 01 40 0 0.02 0\n";
  for (const auto& [table, type, key] : {std::tuple(noisy, "record", "waves.frequencies"),
                                         {noisy, "record", "waves.file"},
                                         {counted, "record", "waves.time_column"},
                                         {buoy, "spectrum", "waves.record"}}) {
    const auto warnings = [&, &table = table, type = type](const std::string& grid) {
      return fmt::format(
          "{}", fmt::join(read(table, record,
                               {grid, "domain.x=[0, 400]", std::string("waves.type=") + type})
                              .warnings,
                          "\n"));
    };
    EXPECT_TRUE(says(warnings("grid=null"), {key}));
    EXPECT_TRUE(says(warnings("grid.nx=401"), {key}));
  }
}

TEST_F(Files, TheSummarySaysHowAFileWasReadAndTheResolvedCaseReadsItAlike) {
  std::string table = "Run 4\n\nNr;Zeit [ms];Pegel [cm]\n" + rows([](double t) {
                        return fmt::format("{};{};{}\n", std::round(10 * t) + 1,
                                           std::round(1000 * t), 100 * packet(t));
                      });
  std::ranges::replace(table, '.', ',');
  const Model setup = read(table, record);
  EXPECT_TRUE(says(setup.notes.readings.at(0),
                   {"a.csv: 401 rows from line 4", "';'", "decimal commas", "times in 'Zeit [ms]'",
                    "0.1 s apart", "'Pegel [cm]', in cm"}));
  EXPECT_TRUE(says(setup.resolved_yaml, {"separator: \";\"", "decimal: \",\"", "skip_rows: 2"}));
  EXPECT_EQ(parse(setup.resolved_yaml).notes.readings, setup.notes.readings);
}

TEST_F(Files, AResumedRunKeepsWhatWasDerivedFromItsRecord) {
  const Model first = read(clean, record,
                           {"grid.nx=333", "time.step=0.04", "waves.frequencies=[0, 0.9]",
                            "waves.ramp=0.3", "boundaries.east.width=11"});
  // As a release stored it that had no keys for a table's layout.
  std::string stored;
  for (const std::string_view line : split(first.resolved_yaml, '\n')) {
    if (!is_among(trimmed(line.substr(0, line.find(':'))), "separator decimal skip_rows"))
      stored.append(line) += '\n';
  }
  const Model resumed =
      read_case(folder / "case.yaml", {.overrides = {"grid=null", "time.step=null"},
                                       .admit = {},
                                       .resumed = ResumedRun{"a.h5", stored, 10}});
  EXPECT_EQ(resumed.resolved_yaml, first.resolved_yaml);
}

TEST_F(Files, AGridIsJudgedAndChosenByAMeasuredMotionsShortWaves) {
  const std::string table = rows([](double t) {
    return fmt::format("{},{}\n", t, 0.02 * std::sin(pi * t / 2) + 0.002 * std::sin(2 * pi * t));
  });
  // Waves of 1 s are 1.56 m long.
  EXPECT_TRUE(says(read(table, paddle).warnings.at(0), {"boundaries.west", "wavelength of 1.5"}));
  const Model chosen = read(table, paddle, {"grid=null"});
  EXPECT_LT(chosen.site->grid.x.mean_spacing(), 1.6 / 8);
  EXPECT_EQ(chosen.warnings, std::vector<std::string>{});
}

TEST(Paddles, MakeTheWavesAtTheDepthOfTheirSide) {
  const Model setup = parse(flume + low_wave + "boundaries: {west: {type: paddle, motion: flap}}",
                            {"bathymetry.depth=2 - x/1000"});
  EXPECT_EQ(std::get<Paddle>(setup.site->sides[west]).hinge, -2);
  EXPECT_EQ(setup.sea.waves.at(0).wave.depth, 2);
  EXPECT_EQ(setup.warnings, std::vector<std::string>{});
}

TEST(Paddles, RefuseWhatTheyCannotDo) {
  const std::string side = "boundaries: {west: {type: paddle, motion: piston}}\n";
  EXPECT_TRUE(says(refusal(flume + side), {"nothing to make"}));
  EXPECT_TRUE(says(refusal(flume + side + "waves: {type: solitary, height: 0.1, position: -20}"),
                   {"boundaries.west", "solitary"}));
  const std::string yaml = flume + low_wave + side;
  EXPECT_TRUE(says(refusal(yaml, {"boundaries.west.hinge=-1"}), {"no hinge"}));
  EXPECT_TRUE(says(refusal(yaml, {"boundaries.west.motion=flap", "boundaries.west.hinge=0.5"}),
                   {"below still water"}));
  EXPECT_TRUE(says(refusal(yaml, {"boundaries.west.column=2"}), {"measured motion"}));
  EXPECT_TRUE(says(refusal(yaml, {"boundaries.west.type=wall"}), {"is for a paddle"}));
}

TEST(SecondOrder, IsTheDefaultOfLongAndShortCrestedSeas) {
  const std::string yaml = basin + "waves: {type: jonswap, hs: 0.1, tp: 3}";
  EXPECT_TRUE(parse(yaml, {"waves.direction=20"}).sea.seas.at(0).has_bound_waves());
  EXPECT_TRUE(parse(yaml, {"waves.spread=10"}).sea.seas.at(0).has_bound_waves());
  EXPECT_FALSE(parse(yaml, {"waves.order=1"}).sea.seas.at(0).has_bound_waves());
}

input::TimeSeries read_sample(const std::filesystem::path& folder, const std::string& keys) {
  const std::string yaml = "waves: {type: record, " + keys + "}";
  input::Spec spec(input::parse_document(yaml, {.name = "case.yaml"}), folder);
  input::TrainSpec& train = spec.waves.items()[0];
  return input::read_time_series(train.file, train.series, input::Signal::elevation);
}

TEST(SampleRecords, GiveTheirPublishedFigures) {
  const auto folder = testing::shared_data() / "user-files/timeseries";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "The samples are not at " << folder;
  struct Sample {
    std::string keys;
    int count;
    double span, deviation;
  };
  for (const auto& [keys, count, span, deviation] : std::vector<Sample>{
           {"file: monai_output_ch5-7-9.txt, column: ch5", 3992, 199.55, 0.0083510},
           {"file: monai_output_ch5-7-9.txt, column: 4", 3992, 199.55, 0.0060615},
           {"file: monai_input_wave.txt, column: water surface", 451, 22.5, 0.0073088},
           {"file: usace_fdbk3abc.txt, column: Case A, units: cm", 201, 10, 0.0485448},
           {"file: usace_fdbk3abc.txt, column: case c, units: cm", 201, 10, 0.1714064},
           {"file: usace_ts3b.txt, column: G4_M", 600, 29.95, 0.008430},
           {"file: usace_ts3b.txt, column: G10", 600, 29.95, 0.009674}}) {
    SCOPED_TRACE(keys);
    const input::TimeSeries series = read_sample(folder, keys);
    ASSERT_EQ(series.values.size(), count);
    EXPECT_NEAR(series.times.back(), span, 1e-9);
    double mean = 0;
    double square = 0;
    for (const double value : series.values) {
      mean += value / count;
      square += value * value / count;
    }
    EXPECT_NEAR(std::sqrt(square - mean * mean), deviation, 5e-7);
  }
  // Only its title says that it is in centimetres.
  EXPECT_THROW(read_sample(folder, "file: usace_fdbk3abc.txt, column: 2"), InputError);
}

}  // namespace
}  // namespace undula
