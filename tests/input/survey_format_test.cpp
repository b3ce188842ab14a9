// One plane, written in every format of bathymetry.
#include <netcdf.h>

#include "survey_cases.hpp"

namespace undula::input {
namespace {

using Format = SurveyTest;

/// Its samples are at x = 100, 110, 120 and y = 200, 210. It is so steep that a wall's mirror would
/// have it smoothed.
double plane(double x, double y) {
  return 1 + (x - 100) / 10 + (y - 200);
}

const std::string esri =
    "ncols 3\nnrows 2\nxllcorner 95\nyllcorner 195\ncellsize 10\n-11 -12 -13\n-1 -2 -3\n";
const std::string nodes = "nx: 5, ny: 3";

void expect_plane(const Bed& bed, double tolerance = 1e-9) {
  EXPECT_NEAR(bed.grid.x.lower, 100, tolerance);
  EXPECT_NEAR(bed.grid.y.upper, 210, tolerance);
  EXPECT_LT(bed.error(plane), tolerance);
}

TEST_F(Format, TextOfEveryKindGivesThePlaneAndACaseThatGivesItAgain) {
  folder.write("x.grd", "100 110 120\n100 110 120\n");
  folder.write("y.grd", "200\n210\n");
  const std::string matrix = "positive: down, origin: [100, 200], spacing: 10";
  for (const auto& [text, keys] : std::vector<std::pair<std::string, std::string>>{
           {esri, "positive: up"},
           {"NCOLS 3\r\nNROWS 2\r\nXLLCENTER 100,0\r\nYLLCENTER 200\r\nDX 10\r\nDY 10\r\n11,0 12 "
            "13 1 2 3",
            "positive: down"},
           {"3 mx\n2 my\n100 xlower\n200 ylower\n10 10 cellsize\n9 "
            "nodata_value\n-11\n-12\n-13\n-1\n-2\n-3\n",
            ""},
           {"1 2 3\n11 12 13\n", matrix},
           {"y,x,depth\n-,-,-\n200,100,1\n200,120,3\n210,100,11\n210,120,13\n", ""},
           {"11;12;13,0\n1;2;3\n", matrix + ", rows: north_first"},
           {"1 2\n3\n11 12\n13\n", matrix + ", shape: [3, 2]"},
           {"1 2 3\n11 12 13\n", "positive: down, x_file: x.grd, y_file: y.grd"},
           {"120 210 13\n120 200 3\n110 210 12\n110 200 2\n100 210 11\n100 200 1\n",
            "positive: down"},
           {"id,Northing,Easting,Depth "
            "(cm)\nA,200,100,100\nB,200,120,300\nC,210,100,1100\nD,210,120,1300\n",
            "xy_units: m"},
           {"1 100 200 0\n2 120 200 -2\n3 100 210 -10\n4 120 210 -12\n",
            "columns: [2, 3, 4], positive: up, water_level: 1"}}) {
    SCOPED_TRACE(text);
    folder.write("bed", text);
    const Bed bed = read("file: bed, smoothing: 0, " + keys, nodes);
    expect_plane(bed);
    EXPECT_EQ(bed.warnings, std::vector<std::string>{});
    EXPECT_EQ(read_yaml(bed.yaml).depth, bed.depth);
  }
}

TEST_F(Format, AProfileIsStraightBetweenItsPointsAndInItsHeadingsUnits) {
  folder.write("bed", "Distance (ft);Elevation (ft)\n0;-10\n100;-10\n200;-5\n");
  const Bed bed = read("file: bed", "nx: 9");
  EXPECT_TRUE(bed.grid.is_flume());
  EXPECT_NEAR(bed.grid.x.upper, 60.96, 1e-12);
  EXPECT_NEAR(bed.at(5), 8.75 * 0.3048, 1e-12);
}

TEST_F(Format, AUnitMayComeWithItsDatum) {
  for (const auto& [unit, metres] : {std::pair{"fathoms below MLLW", 1.8288},
                                     {"dm+NAP", 0.1},
                                     {"ft NAVD 88", 0.3048},
                                     {"US survey feet", 0.3048},
                                     {"m, CD", 1}}) {
    folder.write("bed", fmt::format("x (m);depth ({})\n0;10\n50;10\n", unit));
    EXPECT_NEAR(read("file: bed", "nx: 3").at(1), 10 * metres, 1e-4) << unit;
  }
}

TEST_F(Format, OneLineSaysHowATableWasRead) {
  folder.write("bed", "Depth (cm),north,x (km)\n100,0,0\n200,0,1\n");
  EXPECT_TRUE(says(refused("file: bed, columns: [3, 2, 1], crs: local, xy_units: nm"), {"'nm'"}));
  const Bed bed = read("file: bed, columns: [3, 1]", "nx: 3");
  EXPECT_TRUE(
      says(bed.reading, {"x from 'x (km)'", "'Depth (cm)'", "in cm, positive down", "x in km"}));
}

TEST_F(Format, WhatIsAmbiguousOrDamagedIsRefusedWithItsRemedy) {
  const std::string down = "positive: down";
  for (const auto& [text, keys, parts] :
       std::vector<std::tuple<std::string, std::string, std::vector<std::string>>>{
           {esri, "", {"bathymetry.positive", "-13 to -1"}},
           {esri, "positive: up, spacing: 1", {"bathymetry.spacing", "no use"}},
           {esri, "positive: up, units: cubits", {"bathymetry.units", "ft"}},
           {esri + "4", down, {"holds 7 values", "takes 6"}},
           {esri + "end", down, {"bed:8:", "'end'"}},
           {"ncols 3\nnrows 1\ncellsize 1\nyllcorner 0\n1 2 3\n", down, {"bed:4:", "xllcorner"}},
           {"x,depth\n0,-1\n5,-2\n", "", {"bathymetry.positive", "no water"}},
           {"Depths in feet\n0 1\n5 2\n", down, {"bathymetry.units", "line 1"}},
           {"0 1\n5 2\n5 3\n9 3\n", down, {"bed:3:", "rise or fall"}},
           {"0 1\n5 -9999\n9 3\n", down, {"`nodata: -9999`"}},
           {"0 0 1\n1 1 2\n2 2 3\n", "positive: down, crs: local", {"one line"}},
           {"0,0,1\n1,,2\n2,5,3\n", down, {"bed:2:", "no coordinate"}},
           {"10.1 55.1 9\n10.2 55.1 9\n10.1 55.2 9\n", down, {"bathymetry.crs", "longitudes"}},
           {"100,5;20,5\n1.030,5;20,5\n", down, {"bed:2:", "'1.030,5'"}},
           {"point,depth\n1,5\n2,6\n3,8\n4,9\n", "", {"bathymetry.columns", "count the rows"}},
           {"1 0 5\n2 10 6\n3 15 8\n4 40 9\n", down, {"bathymetry.columns", "column 1"}},
           {"nr,x,y\n1,0,0\n2,90,0\n3,0,90\n4,80,70\n", down, {"column 1", "count the rows"}},
           {"1 7 7\n2 8 7\n3 8 6\n4 9 6\n5 9 9\n", "spacing: 1", {"numbers of its rows"}},
           {",10,20,30\n50,5,6,8\n60,5,6,9\n", "spacing: 1", {"first row", "their places"}},
           {"x,depth (0.1 m)\n0,5\n5,6\n", "", {"bathymetry.units", "'0.1 m'"}},
           {"x,depth (tenths of feet)\n0,5\n5,6\n", "", {"bathymetry.units", "no known unit"}},
           {"x,depth (m x 100)\n0,5\n5,6\n", "", {"bathymetry.units", "no known unit"}},
           {"1 2 3 4\n5 6 7 8\n", down, {"bathymetry.columns", "`spacing`"}},
           {"1 2 3\n4 5 6\n", "spacing: 1, shape: [2, 3]", {"bathymetry.shape", "[3, 2]"}},
           {"1 2 3\n4 5 6\n", "spacing: 1, shape: [2, 1]", {"holds 6 values", "meshes"}},
           {"1 2 3\n4 5 6\n", "spacing: 1, depth: 3", {"conflicts"}},
           {"1 2 3\n4 5 6\n", "spacing: 1, sha256: 0", {"has changed"}}}) {
    folder.write("bed", text);
    EXPECT_TRUE(says(refused("file: bed, " + keys), parts)) << text;
  }
  EXPECT_TRUE(says(refusal(flume, {"bathymetry.gaps=land"}), {"bathymetry.gaps", "`file`"}));
}

TEST_F(Format, NetcdfIsUnpackedAndTurnedRightWayUp) {
  for (const int kind : {0, NC_NETCDF4}) {
    int file = 0;
    std::array<int, 2> dimensions{};
    std::array<int, 3> variables{};
    ASSERT_EQ(nc_create((folder / "bed.nc").c_str(), kind, &file), NC_NOERR);
    nc_def_dim(file, "x", 3, dimensions.data());
    nc_def_dim(file, "y", 3, &dimensions[1]);
    nc_def_var(file, "x", NC_INT, 1, dimensions.data(), variables.data());
    nc_def_var(file, "y", NC_FLOAT, 1, &dimensions[1], &variables[1]);
    nc_def_var(file, "elevation", NC_SHORT, 2, dimensions.data(), &variables[2]);
    const double scale = 0.5 / 0.3048;
    const short fill = 7;
    nc_put_att_double(file, variables[2], "scale_factor", NC_DOUBLE, 1, &scale);
    nc_put_att_short(file, variables[2], "_FillValue", NC_SHORT, 1, &fill);
    nc_put_att_text(file, variables[2], "units", 4, "feet");
    nc_enddef(file);
    nc_put_var_int(file, variables[0], std::array{100, 110, 120}.data());
    nc_put_var_int(file, variables[1], std::array{210, 200, 190}.data());
    nc_put_var_int(file, variables[2], std::array{-22, -2, 7, -24, -4, 7, -26, -6, 7}.data());
    ASSERT_EQ(nc_close(file), NC_NOERR);
    expect_plane(read("file: bed.nc, smoothing: 0", nodes, "y: [200, 210]"));
    EXPECT_TRUE(says(refused("file: bed.nc"), {"bathymetry.gaps", "3 nodes"}));
    EXPECT_TRUE(says(refused("file: bed.nc, variable: z"), {"bathymetry.variable", "elevation"}));
  }
}

class GeoTiff : public SurveyTest {
 protected:
  void SetUp() override {
    NEEDS_GDAL();
    folder.write("bed.asc", esri);
    if (!translate("")) GTEST_SKIP() << "gdal_translate is missing";
  }

  [[nodiscard]] bool translate(const std::string& options,
                               const std::string& from = "bed.asc") const {
    return ran(fmt::format("gdal_translate -q {} {} bed.tif", options, from));
  }
};

TEST_F(GeoTiff, GivesThePlaneWhetherItsPixelsAreAreasOrPoints) {
  expect_plane(read("file: bed.tif, positive: up, smoothing: 0", nodes));
  ASSERT_TRUE(translate("-mo AREA_OR_POINT=Point -a_srs EPSG:32633 -a_scale 2 -a_offset 1"));
  const Bed bed = read("file: bed.tif, positive: up, smoothing: 0", nodes);
  EXPECT_LT(bed.error([](double x, double y) { return 2 * plane(x, y) - 1; }), 1e-9);
  EXPECT_TRUE(says(bed.yaml, {"EPSG:32633"}));
}

TEST_F(GeoTiff, InFeetIsConvertedOrAskedAbout) {
  constexpr double foot = 1200 / 3937.0;
  const std::string place = " -a_ullr 6000095 2100215 6000125 2100195";
  ASSERT_TRUE(translate("-a_srs EPSG:2227" + place));
  EXPECT_TRUE(says(refused("file: bed.tif, positive: up"), {"bathymetry.units", "ftUS"}));
  ASSERT_TRUE(translate("-a_srs EPSG:2227+6360" + place));
  const Bed bed = read("file: bed.tif, smoothing: 0", nodes);
  EXPECT_NEAR(bed.grid.x.lower, 6000100 * foot, 1e-4);
  EXPECT_LT(
      bed.error([](double x, double y) { return foot * plane(x / foot - 6e6, y / foot - 2.1e6); }),
      1e-4);
  EXPECT_LT(std::abs(read_yaml(bed.yaml).at(1, 1) - bed.at(1, 1)), 1e-9);
}

TEST_F(GeoTiff, MayBeTurned) {
  folder.write("bed.vrt", R"(<VRTDataset rasterXSize="3" rasterYSize="2">
<GeoTransform>0, 8, 6, 0, 6, -8</GeoTransform><VRTRasterBand dataType="Float32" band="1">
<SimpleSource><SourceFilename>bed.asc</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>)");
  ASSERT_TRUE(translate("", "bed.vrt"));
  const Bed bed = read("file: bed.tif, positive: up, smoothing: 0", "nx: 3, ny: 2",
                       "rotation: 'atan2(3, 4)*180/pi', x: [5, 25], y: [-15, -5]");
  EXPECT_NEAR(bed.at(0, 0), 1, 1e-9);
  EXPECT_NEAR(bed.at(2, 1), 13, 1e-9);
  // A file that points to others is never followed.
  EXPECT_NE(refused("file: bed.vrt, positive: up"), "(accepted)");
}

TEST_F(GeoTiff, ThatIsCutShortIsRefused) {
  const std::string whole = folder.read("bed.tif");
  folder.write("bed.tif", whole.substr(0, whole.size() - 8));
  EXPECT_TRUE(says(refused("file: bed.tif, positive: up"), {"bed.tif", "complete"}));
}

TEST_F(GeoTiff, InWebMercatorIsMovedToAMapWithTrueLengths) {
  ASSERT_TRUE(translate("-a_srs EPSG:3857 -a_ullr 1669000 8400000 1672000 8398000"));
  const Bed bed = read("file: bed.tif, positive: up, smoothing: 0", nodes);
  EXPECT_TRUE(says(bed.yaml, {"EPSG:32633"}));
  EXPECT_NEAR(bed.grid.x.length(), 2000 * std::cos(std::numbers::pi / 3), 5);
}

TEST_F(Format, LongitudesAndLatitudesGoToTheirUtmZone) {
  NEEDS_GDAL();
  std::string table = "Latitude,Longitude,Depth\n";
  const auto slope = [](double x, double y) {
    return 20 + (x - 340000) / 1000 + (y - 6160000) / 500;
  };
  for (const double jitter : {0.0, 1e-4}) {
    for (int n = 0; n < 400; ++n) {
      const double longitude = 12.5 + 0.002 * (n % 20) + jitter * std::sin(n);
      const double latitude = 55.6 + 0.001 * std::floor(n / 20.0) + jitter * std::cos(n);
      const auto [x, y] = utm(longitude, latitude, 33);
      table += fmt::format("{},{},{}\n", latitude, longitude, slope(x, y));
    }
    folder.write("bed.csv", table);
    const Bed bed = read("file: bed.csv", "dx: 100, dy: 100");
    EXPECT_TRUE(says(bed.reading, {jitter == 0 ? "20 x 20 values" : "800 soundings"}));
    EXPECT_TRUE(says(bed.yaml, {"EPSG:32633"}));
    EXPECT_LT(bed.error(slope), 1e-4);
  }
  EXPECT_TRUE(says(refused("file: bed.csv", nodes, "crs: EPSG:4326"), {"domain.crs", "metres"}));
  EXPECT_TRUE(says(refused("file: bed.csv, crs: bed.csv"), {"no known coordinate system"}));
}

TEST_F(Format, ADomainMayCrossTheSeamOfAGlobalGrid) {
  NEEDS_GDAL();
  write_grid(360, 60, 1, [](double east, double) { return 100 + std::remainder(east, 360) / 10; });
  const auto [x, y] = utm(-0.5, 50, 30);
  const Bed bed =
      read("file: bed.asc, positive: down, crs: 4326", "nx: 3, ny: 3",
           fmt::format("crs: EPSG:32630, origin: [{}, {}], x: [0, 9e4], y: [0, 9e4]", x, y));
  EXPECT_NEAR(bed.at(0), 99.95, 1e-6);
}

TEST_F(Format, APrjFileBesideAGridGivesItsSystem) {
  folder.write("bed.asc", esri);
  folder.write("bed.prj",
               R"(PROJCS["WGS_1984_UTM_Zone_31N",GEOGCS["GCS_WGS_1984",DATUM["D_WGS_1984",
SPHEROID["WGS_1984",6378137.0,298.257223563]],PRIMEM["Greenwich",0.0],UNIT["Degree",0.0174532925199433]],
PROJECTION["Transverse_Mercator"],PARAMETER["False_Easting",500000.0],PARAMETER["False_Northing",0.0],
PARAMETER["Central_Meridian",3.0],PARAMETER["Scale_Factor",0.9996],PARAMETER["Latitude_Of_Origin",0.0],
UNIT["Meter",1.0]])");
  expect_plane(read("file: bed.asc, smoothing: 0, positive: up, crs: local", nodes));
  if (!has_gdal()) {
    EXPECT_THROW(static_cast<void>(read("file: bed.asc, smoothing: 0, positive: up", nodes)),
                 EnvironmentError);
    return;
  }
  const Bed bed = read("file: bed.asc, smoothing: 0, positive: up", nodes);
  expect_plane(bed);
  EXPECT_TRUE(says(bed.yaml, {"UTM zone 31N"}));
}

TEST_F(Format, ASurveyMayCrossTheSeamOfItsLongitudes) {
  NEEDS_GDAL();
  const auto slope = [](double x, double y) {
    return 30 + (x - 180000) / 200 + (y - 8140000) / 500;
  };
  for (const auto& [seam, zone] : {std::pair{180.0, 1}, {0.0, 31}}) {
    for (const double jitter : {0.0, 1e-4}) {
      std::string table = "lon,lat,depth\n";
      for (int n = 0; n < 400; ++n) {
        const double east = 0.002 * (n % 20 - 9) + jitter * std::sin(n);
        const double latitude = -16.82 + 0.001 * std::floor(n / 20.0) + jitter * std::cos(n);
        const auto [x, y] = utm(seam + east, latitude, zone);
        table +=
            fmt::format("{},{},{}\n",
                        seam == 0 ? east + (east < 0 ? 360 : 0) : std::remainder(seam + east, 360),
                        latitude, slope(x, y));
      }
      folder.write("bed.csv", table);
      const Bed bed = read("file: bed.csv, smoothing: 0", "nx: 9, ny: 9");
      EXPECT_TRUE(says(bed.yaml, {fmt::format("EPSG:{}", 32700 + zone)}));
      EXPECT_NEAR(bed.grid.x.length(), 4050, 60);  // 0.038 degrees at 16.8 south
      EXPECT_LT(bed.error(slope), 1e-4);
    }
  }
}

TEST_F(Format, PlacesMayBeInAnotherUnitThanTheirSystem) {
  NEEDS_GDAL();
  const std::string rows = "500,6200,5\n502,6200,5\n500,6201,5\n502,6201,5\n";
  const std::string keys = "file: bed.csv, crs: EPSG:32633";
  folder.write("bed.csv", "x (km),y (km),depth\n" + rows);
  EXPECT_EQ(read(keys, nodes).grid.x.upper, 502000);
  folder.write("bed.csv", "Positions in km\nx,y,depth\n" + rows);
  EXPECT_TRUE(says(refused(keys), {"bathymetry.xy_units", "'km'"}));
  EXPECT_EQ(read(keys + ", xy_units: km", nodes).grid.y.lower, 6200000);
  folder.write("bed.csv", "x (nmi),y (nmi),depth\n" + rows);
  EXPECT_TRUE(says(refused(keys), {"bathymetry.xy_units", "'nmi'"}));
  folder.write("bed.csv", "x (UTM 33N),y (UTM 33N),depth\n" + rows);
  EXPECT_EQ(read(keys, nodes).grid.x.upper, 502);
}

TEST_F(Format, ArcInfosKeywordsGiveTheSystemAndTheUnitOfHeights) {
  NEEDS_GDAL();
  folder.write("bed.asc", esri);
  const std::string keywords =
      "Projection UTM\r\nZone 33\r\nDatum WGS84\r\nUnits METERS\r\nZunits FEET\r\n";
  folder.write("bed.prj", keywords + "Xshift 0.0\r\nParameters\r\n");
  const Bed bed = read("file: bed.asc, smoothing: 0, positive: up", nodes);
  EXPECT_TRUE(says(bed.yaml, {"EPSG:32633"}));
  EXPECT_NEAR(bed.at(0), 0.3048, 1e-9);
  EXPECT_EQ(read_yaml(bed.yaml).depth, bed.depth);
  folder.write("bed.prj", keywords + "Yshift -6000000\r\nParameters\r\n");
  EXPECT_TRUE(says(refused("file: bed.asc, positive: up"), {"bathymetry.crs", ".prj"}));
}

TEST_F(Format, AnAuxXmlBesideAnAsciiGridMarksAndScalesItsValues) {
  folder.write("bed.asc", esri);
  folder.write("bed.asc.aux.xml",
               R"(<PAMDataset><PAMRasterBand band="1"><NoDataValue>-1.3E+01</NoDataValue>
<UnitType>ft</UnitType><Scale>2</Scale></PAMRasterBand></PAMDataset>)");
  const Bed bed = read("file: bed.asc, smoothing: 0, positive: up, gaps: land", "nx: 3, ny: 2");
  EXPECT_NEAR(bed.at(0), 2 * 0.3048, 1e-9);
  EXPECT_EQ(bed.at(2, 1), -1);
}

class GaugeFile : public SurveyTest {
 protected:
  [[nodiscard]] Model with(const std::string& table,
                           std::vector<std::string> overrides = {}) const {
    folder.write("gauges.csv", table);
    overrides.push_back("output.gauges.file=" + (folder / "gauges.csv").string());
    return parse(basin, overrides);
  }
};

TEST_F(GaugeFile, GivesNamesAndPlacesOnTheMap) {
  const Model setup =
      with("Name;Y (cm);X\n007;2050;1010,5\n\"Bøje; øst\";100;1100\n", {"domain.origin=[1000, 0]"});
  ASSERT_EQ(setup.output.gauges.size(), 2);
  EXPECT_EQ(setup.output.gauges[0].name, "007");
  EXPECT_EQ(setup.output.gauges[1].name, "Bøje; øst");
  EXPECT_DOUBLE_EQ(setup.output.gauges[0].x, 10.5);
  EXPECT_DOUBLE_EQ(setup.output.gauges[0].y, 20.5);
  EXPECT_EQ(parse(setup.resolved_yaml).output.gauges[1].x, 100);
  EXPECT_EQ(with("1 2\n3 4\n").output.gauges[1].name, "2");
  EXPECT_EQ(with("1 2 pier\n3 4 quay\n").output.gauges[1].name, "quay");
  const std::string file = "output.gauges.file=" + (folder / "gauges.csv").string();
  folder.write("gauges.csv", "a 1 2\nb 300 4\n");
  EXPECT_TRUE(says(refusal(basin, {file}), {"gauges.csv:2:", "outside the domain"}));
  folder.write("gauges.csv", "name,x,y\n\"two\nlines\",1,2\nb,3,4\n");
  EXPECT_TRUE(says(refusal(basin, {file}), {"gauges.csv:", "quotation mark"}));
  folder.write("gauges.csv", "1 1 2\n2 3 4\n");
  EXPECT_TRUE(says(refusal(basin, {file}), {"3 columns", "x and y"}));
}

TEST_F(GaugeFile, MayHoldLongitudesAndLatitudes) {
  NEEDS_GDAL();
  const auto [x, y] = utm(12.5, 55.6, 33);
  const Model setup =
      with("station,lat,lon\nbuoy,55.6,12.5\n",
           {"domain.crs=EPSG:32633", fmt::format("domain.origin=[{}, {}]", x - 30, y - 20)});
  EXPECT_NEAR(setup.output.gauges[0].x, 30, 2e-3);
  EXPECT_NEAR(setup.output.gauges[0].y, 20, 2e-3);
}

}  // namespace
}  // namespace undula::input
