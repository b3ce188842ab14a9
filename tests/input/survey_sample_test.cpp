// Other people's bathymetry files, against the values that GDAL, netCDF4 and NumPy read from them.
#include "survey_cases.hpp"

namespace undula::input {
namespace {

struct Sample {
  std::string file;
  std::string keys;
  int zone = 0;  ///< Of UTM, if the places are longitudes and latitudes.
  std::vector<std::array<double, 3>> depths;
  double tolerance = 1e-5;  ///< Places are known to a few digits, and the bed slopes.
  std::string domain;
};

void PrintTo(const Sample& sample, std::ostream* out) {
  *out << sample.file;
}

std::filesystem::path samples() {
  return std::filesystem::absolute(testing::shared_data() / "user-files/bathymetry");
}

const std::vector<Sample> all_samples = {
    {"monai_anuga.asc",
     "positive: up",
     0,
     {{4.949, 2.737, -0.1203125}, {1.379, 0.847, 0.09195}, {5.159, 1.883, -0.0817025}}},
    {"gebco_normandy_center.asc",
     "positive: up, crs: EPSG:4326",
     30,
     {{-0.381250, 49.647917, 28}, {-0.922917, 49.097917, -175}, {-0.081250, 49.447917, 13}},
     5e-3},
    {"kahului_sample_1s.tt2",
     "crs: EPSG:4326",
     4,
     {{203.519043, 20.902703, -3.339},
      {203.531098, 20.900180, 1.603206},
      {203.523529, 20.893171, -1.339}},
     5e-3},
    {"etopo1_10min_topotype3.asc",
     "crs: EPSG:4326",
     10,
     {{-125, 48.5, 89}, {-124, 48, -636}, {-124.333333, 48.166667, -462}},
     5e-3},
    {"gebco_2020_oresund.nc",
     "",
     33,
     {{12.802083, 55.418750, 7}, {12.427083, 56.027083, -22}, {13.010417, 55.639583, 12}},
     5e-3},
    {"gebco_1deg_netcdf4.nc", "", 50, {{114, -32, 3861.712}}, 1e-3, "crs: EPSG:32750, "},
    {"gebco_1deg_netcdf4.nc", "", 45, {{87, 28, -3895.418}}, 1e-3, "crs: EPSG:32645, "},
    {"gebco_1deg_netcdf4.nc", "", 26, {{330, 40, 1704.811}}, 1e-3, "crs: EPSG:32626, "},
    {"mandurah_south_up.tif",
     "positive: up",
     50,
     {{115.616505, -32.640615, -1.113333},
      {115.600919, -32.619478, 13.857},
      {115.625258, -32.632929, -8.985}},
     5e-3},
    {"massachusetts_lzw_tiled.tif",
     "positive: up",
     0,
     {{287420.928, 831823.151, -39.72491}, {290340.928, 833183.151, -2.831131}},
     1e-4},
    {"massachusetts_lzw_tiled.tif", "positive: up, gaps: land", 0, {{289292.928, 833959.151, NAN}}},
    {"civil3d_topo_existing.tif",
     "positive: up",
     0,
     {{133.75, 359.75, 0.4197168},
      {50.25, 112.25, 1.006845},
      {180.25, 269.75, -0.7108361},
      {0.25, 449.75, NAN}}},
    {"funwave_depth_a15.txt",
     "positive: down, spacing: [1, 2]",
     0,
     {{208, 40, 6.5554494}, {78, 150, 1.9700675}, {0, 0, -0.37751937}}},
    {"f31hari.bot",
     "positive: down, shape: [88, 117], spacing: 250, nodata: -99",
     0,
     {{10000, 5750, 8.1}, {5500, 21750, 20.7}, {15000, 11500, 3.9}}},
    {"xbeach_1d_bed.dep",
     "positive: down, spacing: 1",
     0,
     {{0, 0, 1.8014951}, {150, 0, 1.7481661}, {520, 0, 1.862707}}},
    {"xbeach_2d_bathy.dep",
     "positive: up, spacing: [5, 20]",
     0,
     {{410, 280, 1.7781714}, {155, 1080, 4.1754439}, {555, 560, -0.57812554}}},
    {"xbeach_barter_bed.dep",
     "positive: up, x_file: '" + (samples() / "xbeach_barter_x.grd").string() + "'",
     0,
     {{507.505446, 0, 5.524946}, {1320.214286, 0, 0.765}, {1470.214286, 0, -13.25}}},
    {"stpete.xyz",
     "positive: up, crs: EPSG:4326",
     17,
     {{-82.794164, 28.023890, 1.645686},
      {-82.783887, 28.016668, -6.312073},
      {-82.769442, 28.010834, -6.657485}},
     1e-3},
    {"sf_bay_scattered.xyz",
     "positive: down",
     0,
     {{554364.3, 4180006, 11.366485},
      {553777.45, 4187200.5, 16.585404},
      {545137.4, 4185554.5, 109.115675},
      // The middle of San Francisco, and of Angel Island.
      {549500, 4180000, NAN},
      {550100, 4190700, NAN}}},
    {"reef3d_geo.dat",
     "positive: up, water_level: 0.75",
     0,
     {{0.1, 0, 0.75 - 0.012}, {10.4, 0, 0.75 - 0.359}, {25.1, 0, 0.75 - 0.64}}},
    {"celeris_Topo1D.txt",
     "positive: down",
     0,
     {{166.5, 0, 9.9933671}, {400, 0, 7.5097232}, {499.5, 0, -4.9997396}}},
};

class UsersFile : public SurveyTest {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(samples())) GTEST_SKIP() << samples() << " is missing";
  }

  static std::string named(const std::string& file, const std::string& keys) {
    return "file: '" + (samples() / file).string() + "', " + keys;
  }
};

class EachUsersFile : public UsersFile, public ::testing::WithParamInterface<Sample> {};

TEST_P(EachUsersFile, HasItsKnownDepths) {
  const Sample& sample = GetParam();
  if (sample.zone != 0 || sample.file.ends_with(".tif")) {
    NEEDS_GDAL();
  }
  for (const auto& [x, y, depth] : sample.depths) {
    const auto [east, north] = sample.zone != 0 ? utm(x, y, sample.zone) : std::array{x, y};
    const std::string keys = named(sample.file, sample.keys);
    const std::string domain =
        fmt::format("{}origin: [{}, {}], x: [0, 0.002], y: [0, 0.002]", sample.domain, east, north);
    if (std::isnan(depth)) {
      EXPECT_TRUE(says(refused(keys, "nx: 3, ny: 3", domain), {"no value in the domain"})) << x;
    } else {
      EXPECT_NEAR(read(keys, "nx: 3, ny: 3", domain).at(0), depth, sample.tolerance) << x;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, EachUsersFile, ::testing::ValuesIn(all_samples));

TEST_F(UsersFile, GivesTheDomainItsExtent) {
  const Bed monai =
      read(named("monai_anuga.asc", "positive: up, smoothing: none"), "dx: 0.014, dy: 0.014");
  EXPECT_EQ(monai.grid.x.n, 393);
  EXPECT_EQ(monai.grid.y.n, 244);
  EXPECT_NEAR(monai.grid.x.lower, 0.007, 1e-12);
  EXPECT_NEAR(monai.grid.y.upper, 3.409, 1e-12);
  EXPECT_NEAR(monai.at(98, 60), 0.09195, 1e-9);
  const Bed swan =
      read(named("f31hari.bot",
                 "positive: down, shape: [88, 117], spacing: 250, nodata: -99, gaps: land"),
           "dx: 250, dy: 250");
  EXPECT_TRUE(says(swan.note, {"3049 nodes"}));
  EXPECT_TRUE(read(named("reef3d_geo.dat", "positive: up"), "nx: 314").grid.is_flume());
}

TEST_F(UsersFile, IsAskedForWhatItDoesNotSay) {
  EXPECT_TRUE(says(refused(named("celeris_Topo1D.txt", "")), {"bathymetry.positive"}));
  EXPECT_TRUE(says(refused(named("stpete.xyz", "positive: up")), {"bathymetry.crs", "EPSG:4326"}));
  EXPECT_TRUE(says(refused(named("kahului_sample_1s.tt2", "")), {"bathymetry.crs"}));
  EXPECT_TRUE(says(refused(named("funwave_depth_a15.txt", "positive: down")), {"`spacing`"}));
  EXPECT_TRUE(says(refused(named("f31hari.bot", "spacing: 250")), {"bathymetry.shape"}));
  EXPECT_TRUE(
      says(refused(named("f31hari.bot", "shape: [88, 117], spacing: 250")), {"`nodata: -99`"}));
}

}  // namespace
}  // namespace undula::input
