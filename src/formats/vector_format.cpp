// What a file of shapes tells of itself without GDAL.
#include <algorithm>

#include "formats/text_file.hpp"
#include "formats/vector_file.hpp"

namespace undula::formats {
namespace {

using namespace std::string_view_literals;

/// Takes the next code and its value from a drawing, which has a line for each.
std::pair<std::string_view, std::string_view> take_group(std::string_view& text) {
  const std::string_view code = trimmed(take_line(text), " \t\r");
  return {code, trimmed(take_line(text), " \t\r")};
}

}  // namespace

std::optional<VectorFormat> vector_format_of(const InputFile& file) {
  if (file.bytes.starts_with("\0\0\x27\x0A"sv)) return VectorFormat::shapefile;
  if (file.bytes.starts_with("SQLite format 3")) return VectorFormat::geopackage;
  for (const auto& [start, kind] : {std::pair("PK\x03\x04"sv, "a zip archive or a workbook"),
                                    {"AC10", "a DWG drawing"},
                                    {"AutoCAD Binary DXF", "a binary DXF drawing"},
                                    {"<?xml", "XML, such as KML or GML"},
                                    {"<kml", "KML"}}) {
    if (!file.bytes.starts_with(start)) continue;
    refuse_file(
        file.name,
        "is {}. Unpack it, or save it as GeoJSON, a shapefile, a GeoPackage, DXF in text or CSV.",
        kind);
  }
  const std::string whole = to_text(file.bytes, file.name);
  std::string_view text = trimmed(whole, " \t\n");
  if (text.starts_with('{')) return VectorFormat::geojson;
  auto group = take_group(text);
  while (group.first == "999") group = take_group(text);  // a comment
  if (group.first == "0" && group.second == "SECTION") return VectorFormat::dxf;
  return {};
}

std::optional<Unit> unit_of_drawing(const InputFile& dxf) {
  std::string_view text = dxf.bytes;
  text.remove_prefix(std::min(text.find("$INSUNITS"), text.size()));
  take_line(text);
  const std::string_view number = take_group(text).second;
  const std::map<std::string_view, const char*> units = {
      {"1", "in"}, {"2", "ft"},  {"4", "mm"},  {"5", "cm"},   {"6", "m"},
      {"7", "km"}, {"10", "yd"}, {"14", "dm"}, {"21", "ftus"}};
  return units.contains(number) ? find_unit(units.at(number)) : std::nullopt;
}

}  // namespace undula::formats
