// Structures from GIS files and tables, judged by the area of water that they leave.
#include <cstdlib>
#include <numbers>

#include "survey_cases.hpp"

namespace undula::input {
namespace {

class StructureFile : public SurveyTest {
 protected:
  /// In a basin of 100 by 50 m.
  [[nodiscard]] std::string with(const std::string& name, const std::string& keys = "") const {
    return fmt::format("{}structures: [{{file: '{}', {}}}]\n", basin, (folder / name).string(),
                       keys);
  }

  /// A frame of 20 by 20 m round a pool of 10 by 10, a triangle of 50 m², and two walls.
  static std::string geojson(const std::function<std::string(double, double)>& at) {
    const auto path = [&](const std::vector<std::array<double, 2>>& points) {
      std::string text;
      for (const auto& [x, y] : points) text.append(text.empty() ? "[" : ",").append(at(x, y));
      return text + "]";
    };
    return fmt::format(
        R"({{"type": "FeatureCollection", "features": [
{{"type": "Feature", "properties": {{}}, "geometry": {{"type": "MultiPolygon", "coordinates": [[{}, {}], [{}]]}}}},
{{"type": "Feature", "properties": {{}}, "geometry": {{"type": "MultiLineString", "coordinates": [{}, {}, {}]}}}}]}})",
        path({{10.3, 10.3}, {30.3, 10.3}, {30.3, 30.3}, {10.3, 30.3}, {10.3, 10.3}}),
        path({{15.3, 15.3}, {25.3, 15.3}, {25.3, 25.3}, {15.3, 25.3}, {15.3, 15.3}}),
        path({{50.3, 10.3}, {60.3, 10.3}, {60.3, 20.3}, {50.3, 10.3}}),
        path({{70.3, 5}, {70.3, 20}}), path({{80.3, 5}, {85, 20}}), path({{500, 5}, {600, 20}}));
  }

  static void expect_shapes(const Model& setup, std::size_t count) {
    EXPECT_NEAR(setup.site->water_area(), 5000 - 300 - 50, 0.1);
    EXPECT_TRUE(setup.site->is_wet(setup.site->grid.index(20, 20)));
    EXPECT_FALSE(setup.site->is_wet(setup.site->grid.index(12, 20)));
    EXPECT_EQ(setup.site->walls->obstacles().structures.size(), count);
  }
};

TEST_F(StructureFile, ATableIsAPolygonOrAWall) {
  folder.write("a.csv", "Y;X\n10,5;10,5\n10,5;30,5\n20,5;30,5\n");
  EXPECT_TRUE(says(refusal(with("a.csv")), {"structures.0.shape", "`shape: wall`"}));
  EXPECT_NEAR(parse(with("a.csv", "shape: polygon")).site->water_area(), 5000 - 100, 1e-3);
  const Model wall = parse(with("a.csv", "shape: wall, reflection: 0.4"));
  EXPECT_TRUE(wall.site->walls->obstacles().structures.at(0).is_thin);
  EXPECT_EQ(wall.site->walls->obstacles().structures.at(0).reflection.of_sea, 0.4);
  EXPECT_EQ(wall.site->walls->obstacles().structures.at(0).outlines.at(0).at(1).x, 30.5);
  folder.write("b.txt", "10.5 10.5\n30.5 10.5\n30.5 20.5\n10.5 10.5\n");
  EXPECT_NEAR(parse(parse(with("b.txt")).resolved_yaml).site->water_area(), 4900, 1e-3);
  EXPECT_TRUE(says(refusal(with("b.txt"), {"domain.origin=[1000, 0]"}), {"nothing in the domain"}));
  folder.write("c.txt", "0 0\n9 9\n9 0\n0 9\n0 0\n");
  EXPECT_TRUE(says(refusal(with("c.txt")), {"crosses itself at x = 4.5"}));
}

TEST_F(StructureFile, ATablesPartsAreNeverJoined) {
  const auto corners = [&](const std::string& text, const std::string& keys = "") {
    folder.write("a.txt", text);
    std::string counts;
    const Model setup = parse(parse(with("a.txt", "shape: wall, " + keys)).resolved_yaml);
    for (const Structure& wall : setup.site->walls->obstacles().structures) {
      counts += fmt::format("{} from {};", wall.outlines.at(0).size(), wall.outlines[0][0].y);
    }
    return counts;
  };
  const std::string two = "2 from 5;2 from 30;";
  for (const char* text : {
           ("name,x,y\nsouth mole,50.5,5\nsouth mole,50.5,20\n"
            "north mole,50.5,30\nnorth mole,50.5,45\n"),
           "id,x,y\n7,50.5,5\n7,50.5,20\n8,50.5,30\n8,50.5,45\n",
           "x,y,vertex_index\n50.5,5,0\n50.5,20,1\n50.5,30,0\n50.5,45,1\n",
           "50.5 5\n50.5 20\n999.999 999.999\n50.5 30\n50.5 45\n999.999 999.999\n",
           "50.5,5\n50.5,20\nNaN,NaN\n50.5,30\n50.5,45\n",
           "* Two moles\nsouth mole\n2 2\n50.5 5\n50.5 20\nDam 2\n2 2\n50.5 30\n50.5 45\n",
           "2\n50.5 5\n50.5 20\n2\n50.5 30\n50.5 45\n",
       }) {
    EXPECT_EQ(corners(text), two) << text;
  }
  for (const char* text :
       {"50.5 5\n50.5 20\n\n50.5 30\n50.5 45\n", "50.5 5\n50.5 20\n# north\n50.5 30\n50.5 45\n",
        "x,y,armour\n50.5,5,rock\n50.5,20,rock\n50.5,30,cubes\n50.5,45,cubes\n",
        "x,y,connectivity\n50.5,5,1\n50.5,20,0\n50.5,30,1\n50.5,45,0\n",
        "x,y,along\n50.5,5,0\n50.5,20,15\n50.5,30,0\n50.5,45,15\n",
        "50.5 5\n50.5 20\n>\n50.5 30\n50.5 45\n"}) {
    EXPECT_EQ(corners(text, "parts: several"), two) << text;
    EXPECT_EQ(corners(text, "parts: one"), "4 from 5;") << text;
    EXPECT_TRUE(says(refusal(with("a.txt", "shape: wall")), {"structures.0.parts", "a.txt:4"}))
        << text;
  }
  for (const char* text :
       {"50.5 5\n\n50.5 20\n\n55 30\n", "id,x,y,z\n1,50.5,5,3\n2,50.5,20,3\n3,55,30,4\n",
        "x,y,crest_level\n50.5,5,3\n50.5,20,4\n55,30,3\n",
        "weir\n3 3\n50.5 5 1\n50.5 20 2\n55.0 30 1\n",
        "north mole\n3 2\n50.5 5\n50.5 20\n55.0 30\n"}) {
    EXPECT_EQ(corners(text), "3 from 5;") << text;
  }
}

TEST_F(StructureFile, WhatMayBeNoCornerIsRefused) {
  for (const auto& [text, key] :
       {std::pair("mole\n4 2\n50.5 5\n50.5 20\n55.0 30\n", "skip_rows"),
        {"2 3\n500050 6000005\n500050 6000020\n500055 6000030\n", "skip_rows"},
        {"50.5 5\n50.5 20\n-99 -99\n50.5 30\n50.5 45\n", "parts"},
        {"5 5\n9 5\n9 9\n5 5\n50.5 30\n50.5 45\n50.5 48\n", "parts"},
        {"start x,start y,end x,end y\n5,5,9,9\n20,5,20,9\n", "file"}}) {
    folder.write("a.txt", text);
    EXPECT_TRUE(says(refusal(with("a.txt", "shape: wall")), {std::string("structures.0.") + key}))
        << text;
  }
  folder.write("a.txt", "id,x,y\n1,10.5,10.5\n2,30.5,10.5\n3,30.5,20.5\n1,10.5,10.5\n");
  EXPECT_NEAR(parse(with("a.txt")).site->water_area(), 4900, 1e-3);
}

TEST_F(StructureFile, ATablesRingsArePolygonsAndTheirHoles) {
  folder.write(
      "a.txt",
      "10.3 10.3\n30.3 10.3\n30.3 30.3\n10.3 30.3\n10.3 10.3\n15.3 15.3\n25.3 15.3\n25.3 25.3\n"
      "15.3 25.3\n15.3 15.3\n50.3 10.3\n60.3 10.3\n60.3 20.3\n50.3 10.3\n");
  expect_shapes(parse(with("a.txt")), 2);
}

TEST_F(StructureFile, UnitsHoldBesideACoordinateSystem) {
  NEEDS_GDAL();
  const auto gauge = [&](const std::string& text, const std::string& crs,
                         const std::string& origin) {
    folder.write("a.csv", text);
    return parse(basin,
                 {"output.gauges={file: '" + (folder / "a.csv").string() + "', crs: " + crs + "}",
                  "domain.crs=" + std::string(crs == "2263" ? "32118" : crs),
                  "domain.origin=" + origin})
        .output.gauges.at(0);
  };
  EXPECT_NEAR(gauge("x (km),y (km)\n500.02,6000.01\n", "32633", "[500000, 6000000]").x, 20, 1e-6);
  EXPECT_NEAR(gauge("x (UTM),y (UTM)\n500020,6000010\n", "32633", "[500000, 6000000]").x, 20, 1e-6);
  // Long Island's state plane in US survey feet of 1200/3937 m, and in metres.
  EXPECT_NEAR(gauge("x (ft),y (ft)\n984300,196900\n", "2263", "[300000, 60000]").x,
              50 * 1200.0 / 3937, 1e-4);
  EXPECT_NEAR(gauge("x (m),y (m)\n300020,60010\n", "2263", "[300000, 60000]").x, 20, 1e-4);
}

TEST_F(StructureFile, GaugesStructuresAndRegionsComeFromEveryGisFormat) {
  NEEDS_GDAL();
  const auto at = [](double x, double y) {
    return fmt::format("[{}, {}]", 500000 + x, 6000000 + y);
  };
  folder.write("moles.json", geojson(at));
  folder.write("gauges.json", fmt::format(R"({{"type": "FeatureCollection", "features": [
{{"type": "Feature", "properties": {{"depth": 3, "Name": "Køge 1"}}, "geometry": {{"type": "Point", "coordinates": {}}}}},
{{"type": "Feature", "properties": {{"depth": 4, "Name": "Berth 4"}}, "geometry": {{"type": "Point", "coordinates": {}}}}}]}})",
                                          at(40, 5), at(90.5, 40)));
  const std::string convert = fmt::format(
      "cd '{}' && for to in site.gpkg gauges.shp gauges.dxf; do ogr2ogr -a_srs EPSG:32633 -nln "
      "gauges $to gauges.json; done 2>/dev/null && "
      "ogr2ogr -update -a_srs EPSG:32633 -nln moles site.gpkg moles.json && ogr2ogr moles.dxf "
      "moles.json",
      folder.path().string());
  if (std::system(convert.c_str()) != 0) GTEST_SKIP() << "ogr2ogr is missing";
  const auto on_map = [&](const std::string& key, const std::string& name) {
    return std::vector<std::string>{"domain.crs=EPSG:32633", "domain.origin=[500000, 6000000]",
                                    key + (folder / name).string()};
  };
  for (const std::string name : {"gauges.json", "gauges.shp", "site.gpkg", "gauges.dxf"}) {
    const Gauge gauge = parse(basin, on_map("output.gauges.file=", name)).output.gauges.at(0);
    EXPECT_EQ(gauge.name, name.ends_with("dxf") ? "1" : "Køge 1");
    EXPECT_NEAR(gauge.x, 40, 1e-6) << name;
    EXPECT_NEAR(gauge.y, 5, 1e-6) << name;
  }
  for (const char* name : {"site.gpkg", "moles.dxf"})
    expect_shapes(parse(basin, on_map("structures.file=", name)), 4);
  EXPECT_TRUE(
      says(refusal(basin, on_map("output.gauges.file=", "moles.json")), {"holds no points"}));

  folder.write("beach.json",
               fmt::format(R"({{"type": "Polygon", "coordinates": [[{0}, {1}, {2}, {0}]]}})",
                           at(50, -50), at(150, -50), at(90, 150)));
  std::vector<std::string> beach = on_map("coast.regions.file=", "beach.json");
  beach.insert(beach.end(), {"coast.regions.reflection=0.3", "coast.min_depth=0.2",
                             "bathymetry.depth=2 - (x - 500000)/45"});
  const Structure region = parse(basin, beach).site->walls->obstacles().shore_regions.at(0);
  EXPECT_EQ(region.reflection.of_sea, 0.3);
  EXPECT_EQ(region.outlines.at(0).at(2).x, 90);
}

TEST_F(StructureFile, ADrawingGoesByItsLayersAndByTheUnitThatFits) {
  NEEDS_GDAL();
  const auto draw = [&](int unit_code, double scale) {
    const auto at = [&](double x, double y) {
      return fmt::format("10\n{}\n20\n{}\n", scale * x, scale * y);
    };
    folder.write(
        "a.dxf",
        fmt::format(
            "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n{}\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n"
            "0\nLWPOLYLINE\n8\nQuay\n90\n3\n70\n1\n{}{}{}0\nCIRCLE\n8\nPiles\n{}40\n{}\n"
            "0\nTEXT\n8\nQuay\n{}40\n1\n1\nBerth 4\n0\nPOINT\n8\nQuay\n{}0\nENDSEC\n0\nEOF\n",
            unit_code, at(50.3, 10.3), at(60.3, 10.3), at(60.3, 20.3), at(20, 20), 5 * scale,
            at(70, 5), at(70, 5)));
  };
  // Millimetres, metres, and metres under a template's millimetres or inches.
  for (const auto& [code, scale] : {std::pair(4, 1000), {6, 1}, {4, 1}, {1, 1}}) {
    draw(code, scale);
    EXPECT_NEAR(parse(with("a.dxf", "layer: quay")).site->water_area(), 4950, 0.01) << code;
  }
  EXPECT_NEAR(parse(with("a.dxf", "layer: 'Quay, Piles'")).site->water_area(),
              4950 - 25 * std::numbers::pi, 0.1);
  EXPECT_EQ(
      parse(basin, {"output.gauges.file=" + (folder / "a.dxf").string()}).output.gauges.at(0).name,
      "Berth 4");
  EXPECT_TRUE(says(refusal(with("a.dxf")), {"structures.0.layer", "Piles and Quay"}));
  EXPECT_TRUE(
      says(refusal(with("a.dxf", "layer: mole")), {"structures.0.layer", "Piles and Quay"}));
  draw(2, 1);
  EXPECT_TRUE(says(refusal(with("a.dxf", "layer: quay")), {"`xy_units: ft`", "`xy_units: m`"}));
  EXPECT_NEAR(parse(with("a.dxf", "layer: quay, xy_units: ft")).site->water_area(),
              5000 - 50 * 0.3048 * 0.3048, 0.01);
  folder.write("a.kml", "<?xml version=\"1.0\"?>\n<kml>1,2</kml>\n");
  EXPECT_TRUE(says(refusal(with("a.kml")), {"KML", "GeoPackage"}));
}

TEST_F(StructureFile, GeoJsonInDegreesIsProjectedAndAShapefileToo) {
  NEEDS_GDAL();
  // Over a hundred metres the projection is as good as linear.
  const auto origin = utm(12.5, 55.6, 33);
  const auto east = utm(12.501, 55.6, 33);
  const auto north = utm(12.5, 55.6005, 33);
  const Point a{east[0] - origin[0], east[1] - origin[1]};
  const Point b{north[0] - origin[0], north[1] - origin[1]};
  folder.write("a.json", geojson([&](double x, double y) {
                 return fmt::format("[{}, {}]", 12.5 + 0.001 * Point{x, y}.cross(b) / a.cross(b),
                                    55.6 + 0.0005 * a.cross({x, y}) / a.cross(b));
               }));
  const std::vector<std::string> map = {
      "domain.crs=EPSG:32633", fmt::format("domain.origin=[{}, {}]", origin[0], origin[1])};
  expect_shapes(parse(with("a.json"), map), 4);
  EXPECT_TRUE(says(refusal(with("a.json")), {"domain.crs", "`crs: local`"}));

  const std::string convert = fmt::format(
      "cd '{}' && ogr2ogr -t_srs EPSG:25832 -where \"OGR_GEOMETRY='MULTIPOLYGON'\" a.shp a.json",
      folder.path().string());
  if (std::system(convert.c_str()) != 0) GTEST_SKIP() << "ogr2ogr is missing";
  const Model setup = parse(with("a.shp"), map);
  expect_shapes(setup, 2);
  std::filesystem::remove(folder / "a.prj");
  expect_shapes(parse(setup.resolved_yaml), 2);
  std::filesystem::remove(folder / "a.shx");
  EXPECT_TRUE(says(refusal(with("a.shp"), map), {".shx"}));
}

TEST_F(StructureFile, GeoJsonMayBeInTheMapsMetres) {
  NEEDS_GDAL();
  folder.write("a.json", std::string("\xEF\xBB\xBF") + geojson([](double x, double y) {
                           return fmt::format("[{}, {}, 3]", x, y);
                         }));
  expect_shapes(parse(with("a.json")), 4);
  folder.write("b.json", R"({"type": "Point", "coordinates": [1, 2]})");
  EXPECT_TRUE(says(refusal(with("b.json")), {"feature 1", "`circle`"}));
  folder.write("c.json", R"({"type": "Polygon", "coordinates": [[[1, 2], )");
  EXPECT_TRUE(says(refusal(with("c.json")), {"c.json"}));
}

}  // namespace
}  // namespace undula::input
