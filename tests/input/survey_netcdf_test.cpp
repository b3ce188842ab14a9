// Beds in NetCDF, with each of CF's ways to pack values, mark gaps and name a map.
#include "survey_cases.hpp"

namespace undula::input {
namespace {

/// The parts of a file in CDL, the language of ncgen.
struct Cdl {
  std::string type = "float";
  std::string values = "40, 41, 42, 43, 44, 45, 46, 47, 48";
  std::string attributes;
  std::string x = "500000, 500100, 500200";
  std::string y = "6200000, 6200100, 6200200";
  std::string kind = "classic";
};

const std::string utm33 = R"(crs:grid_mapping_name = "transverse_mercator";
crs:semi_major_axis = 6378137.; crs:inverse_flattening = 298.257223563;
crs:latitude_of_projection_origin = 0.; crs:longitude_of_central_meridian = 15.;
crs:scale_factor_at_central_meridian = 0.9996;)";

class Netcdf : public SurveyTest {
 protected:
  void SetUp() override {
    if (!wrote({})) GTEST_SKIP() << "ncgen is missing";
  }

  [[nodiscard]] bool wrote(const Cdl& cdl) const {
    folder.write(
        "bed.cdl",
        fmt::format("netcdf bed {{ dimensions: x = 3; y = 3; variables: int crs; double x(x); "
                    "double y(y); {} depth(y, x); {} data: x = {}; y = {}; depth = {}; }}",
                    cdl.type, cdl.attributes, cdl.x, cdl.y, cdl.values));
    return ran("ncgen -k " + cdl.kind + " -o bed.nc bed.cdl");
  }

  [[nodiscard]] Bed bed_of(const Cdl& cdl, const std::string& domain = "") const {
    EXPECT_TRUE(wrote(cdl));
    return read("file: bed.nc, smoothing: 0, gaps: land", "nx: 3, ny: 3", domain);
  }
};

TEST_F(Netcdf, EachMarkOfAMissingValueMakesAGap) {
  for (const auto& [type, mark, attributes] : std::vector<std::array<std::string, 3>>{
           {"float", "7", "depth:valid_range = 10.f, 100.f;"},
           {"float", "7", "depth:valid_min = 10.f;"},
           {"short", "170", "depth:valid_max = 100s;"},
           {"short", "170",
            "depth:scale_factor = 1.f; depth:add_offset = 1e-9; depth:valid_range = 0., 99.;"},
           {"float", "77.7", "depth:missing_value = -88., 77.7;"},
           {"float", "77", R"(depth:missing_value = "77";)"},
           {"short", "-1", R"(depth:_Unsigned = "true"; depth:_FillValue = -1s;)"},
           {"ubyte", "_", ""},
           {"ushort", "_", ""},
           {"uint", "_", ""},
           {"int64", "_", ""}}) {
    const Bed bed = bed_of({.type = type,
                            .values = mark + ", 41, 42, 43, 44, 45, 46, 47, 48",
                            .attributes = attributes,
                            .kind = "nc4"});
    EXPECT_EQ(bed.at(0), -1) << type << ' ' << attributes;
    EXPECT_NEAR(bed.at(2, 2), 48, 1e-6) << type << ' ' << attributes;
  }
}

TEST_F(Netcdf, UnsignedValuesKeepTheirHighestBit) {
  const Bed bed =
      bed_of({.type = "short",
              .values = "-25536, -32767, 3, 4, 5, 6, 7, 8, 9",
              .attributes = R"(depth:_Unsigned = "true"; depth:scale_factor = 0.001;)"});
  EXPECT_NEAR(bed.at(0), 40, 1e-9);
  EXPECT_NEAR(bed.at(1), 32.769, 1e-9);
}

TEST_F(Netcdf, ALongHeaderIsReadAndAFileThatIsCutShortIsNot) {
  EXPECT_EQ(bed_of({.attributes = ":history = \"" + std::string(5000, 'x') + "\";"}).at(2, 2), 48);
  const std::string whole = folder.read("bed.nc");
  for (const std::size_t lost : {1, 30, 3000}) {
    folder.write("bed.nc", whole.substr(0, whole.size() - lost));
    EXPECT_TRUE(says(refused("file: bed.nc"), {"bed.nc", "complete"})) << lost;
  }
}

TEST_F(Netcdf, EachAxisIsInItsOwnUnit) {
  const Bed bed = bed_of({.attributes = R"(x:units = "km"; y:units = "m";)", .x = "1, 2, 3"});
  EXPECT_EQ(bed.grid.x.upper, 3000);
  EXPECT_NEAR(bed.grid.y.upper, 6200200, 1e-6);
  ASSERT_TRUE(wrote({.attributes = R"(x:units = "m"; y:units = "100 m";)"}));
  EXPECT_TRUE(says(refused("file: bed.nc"), {"bathymetry.xy_units", "'100 m'"}));
}

TEST_F(Netcdf, CfsParametersGiveTheMap) {
  NEEDS_GDAL();
  const std::string in_km = R"(x:units = "km"; y:units = "km"; depth:grid_mapping = "crs";)";
  const Cdl km{.x = "500, 500.1, 500.2", .y = "6200, 6200.1, 6200.2"};
  for (Cdl cdl : std::vector<Cdl>{
           {.attributes =
                R"(depth:grid_mapping = "other: lat lon crs: x y"; crs:false_easting = 5e5;)"},
           {.attributes = in_km + "crs:false_easting = 500.;", .x = km.x, .y = km.y},
           {.attributes = in_km + "crs:false_easting = 5e5;", .x = km.x, .y = km.y},
           {.attributes = in_km + R"(crs:epsg_code = "EPSG:32633";)", .x = km.x, .y = km.y}}) {
    cdl.attributes += utm33;
    const Bed bed = bed_of(cdl);
    EXPECT_TRUE(says(bed.yaml, {"EPSG:32633"})) << cdl.attributes;
    EXPECT_NEAR(bed.grid.x.upper, 500200, 1e-6);
    EXPECT_EQ(read_yaml(bed.yaml).depth, bed.depth);
  }
  ASSERT_TRUE(
      wrote({.attributes = R"(depth:grid_mapping = "crs"; crs:grid_mapping_name = "mercator";)"}));
  EXPECT_TRUE(says(refused("file: bed.nc"), {"bathymetry.crs", "'mercator'", "lacks parameters"}));
}

TEST_F(Netcdf, LongitudesMayCrossTheirSeamInAnyOrder) {
  NEEDS_GDAL();
  const auto [x, y] = utm(-179.99, -16.81, 1);
  for (const auto& [longitudes, depth] : {std::pair{"179.99, -180, -179.99", 45},
                                          {"-179.99, 180, 179.99", 43},
                                          {"-180, -179.99, 179.99", 44}}) {
    const Bed bed = bed_of({.attributes = R"(x:units = "degrees_east"; y:units = "degrees_north";)",
                            .x = longitudes,
                            .y = "-16.82, -16.81, -16.8"},
                           fmt::format("origin: [{}, {}], x: [-1, 0], y: [-1, 0]", x, y));
    EXPECT_NEAR(bed.at(2, 2), depth, 1e-4) << longitudes;
  }
}

}  // namespace
}  // namespace undula::input
