// Seas from spectra in files.
#include <fmt/format.h>
#include <netcdf.h>

#include <array>
#include <cmath>
#include <numbers>

#include "formats/text_file.hpp"
#include "sample_cases.hpp"
#include "tests/output/scratch.hpp"
#include "tests/support/shared_data.hpp"
#include "waves/sea_state.hpp"

namespace undula {
namespace {

constexpr double degree = std::numbers::pi / 180;

std::string case_with(const std::filesystem::path& file, const std::string& keys = "") {
  return basin + fmt::format("waves: {{type: spectrum, file: '{}', {}}}", file.string(), keys);
}

class Spectra : public ::testing::Test {
 protected:
  std::string with(const std::string& text, const std::string& keys = "") {
    folder.write("spectrum.txt", text);
    return case_with(folder / "spectrum.txt", keys);
  }
  SeaState state(const std::string& text, const std::string& keys = "") {
    return sea_state(parse(with(text, keys)).problem.seas.at(0));
  }

  testing::Scratch folder;
};

TEST_F(Spectra, ATableMayBeInHertzOrRadiansAndInEitherOrder) {
  // A triangle of 0.01 m^2.
  for (const char* table :
       {"0.1 0\n0.2 0.1\n0.3 0\n", "f (Hz);S (cm2/Hz)\n0,3;0\n0,2;1000\n0,1;0\n",
        "omega [rad/s],S [m2 s/rad]\n0.628319,0\n1.256637,0.0159155\n1.884956,0\n"}) {
    EXPECT_NEAR(state(table).hm0, 0.4, 1e-4) << table;
    EXPECT_NEAR(state(table).mean_period, 5, 1e-3) << table;
  }
  EXPECT_TRUE(says(refusal(with("T (s),S\n5,1\n6,2\n")), {"starts with frequencies"}));
  EXPECT_TRUE(says(refusal(with("0.1,1\n0.2,-2\n")), {"spectrum.txt:2"}));
  EXPECT_TRUE(
      says(refusal(with("0.1,1\n0.3,2\n0.2,1\n")), {"spectrum.txt:3", "0.2 is out of order"}));
  EXPECT_TRUE(says(refusal(with("0.1,1\n0.3,2\n", "site: 2")), {"waves.site"}));
}

/// At its second site, 0.01 m^2 of variance in the sector about 90 degrees.
const std::string swan = R"(SWAN   1
$ a remark
LOCATIONS
 2
 0 0 harbour
 1 1
RFREQ
 3
 0.1
 0.2
 0.3
CDIR
 4
 0
 90
 180
 270
QUANT
 1
EnDens
J/m2/Hz/degr
 -99
NODATA
FACTOR
 0.111725
 0 0 0 0
 0 100 0 0
 0 0 0 0
)";

TEST_F(Spectra, SwanMayHoldEnergyCartesianDirectionsAndEmptySites) {
  const SeaState own = state(swan, "site: 2");
  EXPECT_NEAR(own.hm0, 0.4, 1e-4);
  EXPECT_NEAR(own.direction / degree, 90, 0.3);
  // That of an even sector of 90 degrees.
  EXPECT_NEAR(own.spread, std::sqrt(2 - 2 * std::sin(45 * degree) / (45 * degree)), 0.005);
  EXPECT_NEAR(state(swan, "site: 2, from: 250").direction / degree, 20, 0.3);
  EXPECT_EQ(state(swan, "site: 2, spread: 0, order: 2").spread, 0);
  EXPECT_TRUE(says(refusal(with(swan, "site: 1")), {"no energy", "site 1 of 2"}));
  EXPECT_TRUE(says(refusal(with(swan.substr(0, swan.size() - 9), "site: 2")), {"ends too soon"}));
}

TEST_F(Spectra, NdbcRecordsAreChosenByNumberOrDate) {
  const std::string ndbc =
      "YY MM DD hh .10 .20 .30\n96 01 31 22 0 0.1 0\n96 01 31 23 0 0.4 0\n96 02 01 00 0 999.00 0\n";
  EXPECT_NEAR(state(ndbc, "record: 2").hm0, 0.8, 1e-4);
  EXPECT_NEAR(state(ndbc, "record: 1996-01-31T22:00").hm0, 0.4, 1e-4);
  EXPECT_TRUE(says(parse(with(ndbc)).warnings.at(0), {"waves.record", "first of the file's 3"}));
  EXPECT_TRUE(says(refusal(with(ndbc, "record: 3")), {"missing"}));
  EXPECT_TRUE(says(refusal(with(ndbc, "record: 1996-01-31 23:20")), {"1996-01-31 23:00:00"}));
}

/// Packed, with directions before frequencies: 0.01 m^2 in the sector about 180 degrees.
void write_netcdf(const std::filesystem::path& path, int mode, const std::string& meaning) {
  const std::array<double, 4> directions = {0, 90, 180, 270};
  const std::array<double, 3> frequencies = {0.1, 0.2, 0.3};
  const std::array<short, 12> packed = {0, 0, 0, 0, 0, 0, 0, 1000, 0, 0, 0, 0};
  const std::string units = "m2 s rad-1";
  const double scale = 1e-4 / (90 * degree);
  int file = 0;
  std::array<int, 2> axes{};
  std::array<int, 3> ids{};
  ASSERT_EQ(nc_create(path.c_str(), mode, &file), NC_NOERR);
  nc_def_dim(file, "direction", 4, &axes.at(0));
  nc_def_dim(file, "frequency", 3, &axes.at(1));
  nc_def_var(file, "direction", NC_DOUBLE, 1, &axes.at(0), &ids.at(0));
  nc_def_var(file, "frequency", NC_DOUBLE, 1, &axes.at(1), &ids.at(1));
  nc_def_var(file, "efth", NC_SHORT, 2, axes.data(), &ids.at(2));
  nc_put_att_text(file, ids[0], "standard_name", meaning.size(), meaning.data());
  nc_put_att_text(file, ids[2], "units", units.size(), units.data());
  nc_put_att_double(file, ids[2], "scale_factor", NC_DOUBLE, 1, &scale);
  nc_enddef(file);
  nc_put_var_double(file, ids[0], directions.data());
  nc_put_var_double(file, ids[1], frequencies.data());
  nc_put_var_short(file, ids[2], packed.data());
  ASSERT_EQ(nc_close(file), NC_NOERR);
}

TEST_F(Spectra, NetcdfMayBePackedAndTransposedButMustNameItsConvention) {
  const std::filesystem::path path = folder / "a.nc";
  for (const int mode : {NC_CLOBBER, NC_NETCDF4}) {
    write_netcdf(path, mode, "sea_surface_wave_from_direction");
    const SeaState got = sea_state(parse(case_with(path)).problem.seas.at(0));
    EXPECT_NEAR(got.hm0, 0.4, 1e-4);
    EXPECT_NEAR(got.direction / degree, 90, 0.3);
    EXPECT_TRUE(says(refusal(case_with(path, "record: 2")), {"waves.record"}));
    write_netcdf(path, mode, "direction");
    EXPECT_TRUE(says(refusal(case_with(path)), {"come from or go to"}));
  }
}

struct Sample {
  const char* file;
  const char* keys;
  double hm0, tp;
  double from = 270;
};

// By NumPy and the netCDF4 library, with the trapezoid rule.
constexpr Sample samples[] = {
    {"swan_P1.SP2", "site: 1", 1.6016, 10.905, 298.8},
    {"swan_P1.SP2", "site: 2", 1.0552, 5.602, 287.9},
    {"swan_P1.SP2", "site: 4", 0.9797, 4.209, 291.0},
    {"swan_P1.SP1", "site: 1", 1.6016, 10.905, 298.8},
    {"swan_P1.SP1", "site: 3", 0.8060, 4.209, 282.6},
    {"swanfile.spec", "record: 1", 1.7158, 13.569, 250.0},
    {"swanfile.spec", "record: 2016-10-12", 2.7616, 15.337, 264.0},
    {"swanfile.spec", "record: 5", 4.2587, 13.569, 254.1},
    {"wavespectra.nc", "site: 1, record: 2014-12-01", 0.7413, 13.707, 209.3},
    {"wavespectra.nc", "site: 2, record: 9", 0.7617, 15.078, 204.4},
    {"ww3file.nc", "site: 1, record: 1", 0.7413, 13.707, 209.3},
    {"ww3file.nc", "site: 2, record: 2014-12-05", 0.7617, 15.078, 204.4},
    {"ndbc_swden_2018_01.txt", "record: 1", 0.9473, 9.091},
    {"ndbc_swden_2018_01.txt", "record: 2018-01-18 12:40", 10.4388, 16.0},
    {"ndbc_swden_2018_01.txt", "record: 743", 2.9614, 12.121},
    {"ndbc_41010.data_spec", "record: 1", 1.1188, 5.556},
    {"ndbc_41010.data_spec", "record: 2020-06-01T00:50", 0.8176, 8.333},
    {"funwave_wave2d_frf.txt", "", 3.0800, 11.765, 277.35},
};

TEST(SampleSpectra, GiveSeasWithTheirPublishedFigures) {
  const auto folder = testing::shared_data() / "user-files/spectra";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "The samples are not at " << folder;
  for (const Sample& sample : samples) {
    SCOPED_TRACE(fmt::format("{}, {}", sample.file, sample.keys));
    const Case setup = parse(case_with(folder / sample.file, sample.keys));
    const SeaState state = sea_state(setup.problem.seas.at(0));
    EXPECT_NEAR(state.hm0 / sample.hm0, 1, 2e-4);
    EXPECT_NEAR(setup.problem.sources[0].wave.period(), sample.tp, 1e-3);
    EXPECT_NEAR(std::remainder(270 - state.direction / degree - sample.from, 360), 0, 0.5);
    EXPECT_EQ(says(setup.problem.sources[0].note, {"clockwise from north", "converted"}) ? 1 : 0,
              sample.from != 270 && *sample.keys != 0 ? 1 : 0);
    EXPECT_EQ(parse(setup.resolved_yaml).resolved_yaml, setup.resolved_yaml);
  }
}

TEST_F(Spectra, SamplesThatAreCutShortAreRefused) {
  const auto samples_folder = testing::shared_data() / "user-files/spectra";
  if (!std::filesystem::exists(samples_folder)) GTEST_SKIP() << "No samples at " << samples_folder;
  for (const char* name : {"swan_P1.SP2", "swan_P1.SP1", "wavespectra.nc", "ww3file.nc"}) {
    const std::string bytes = formats::read_bytes(samples_folder / name);
    const char* last = name[0] == 'w' ? "site: 2, record: 9" : "site: 4";
    EXPECT_TRUE(says(refusal(with(bytes.substr(0, bytes.size() / 2), last)), {"spectrum.txt"}));
  }
}

}  // namespace
}  // namespace undula
