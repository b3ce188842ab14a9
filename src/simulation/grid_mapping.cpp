#include "simulation/grid_mapping.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>
#include <map>
#include <numbers>
#include <optional>

namespace undula {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Methods and parameters are known by their EPSG codes. Attributes of one name make a list.
struct Projection {
  int method = 0;
  const char* name = nullptr;
  std::vector<std::pair<const char*, int>> attributes;
};

std::vector<Projection> projections() {
  constexpr const char* latitude = "latitude_of_projection_origin";
  constexpr const char* longitude = "longitude_of_projection_origin";
  constexpr const char* meridian = "longitude_of_central_meridian";
  constexpr const char* parallel = "standard_parallel";
  constexpr const char* scale = "scale_factor_at_projection_origin";
  constexpr const char* east = "false_easting";
  constexpr const char* north = "false_northing";
  const auto natural = [&](std::vector<std::pair<const char*, int>> own) {
    own.insert(own.end(), {{east, 8806}, {north, 8807}});
    return own;
  };
  const std::vector<std::pair<const char*, int>> conic{{latitude, 8821}, {meridian, 8822},
                                                       {parallel, 8823}, {parallel, 8824},
                                                       {east, 8826},     {north, 8827}};
  return {
      {9807, "transverse_mercator",
       natural({{latitude, 8801}, {meridian, 8802}, {"scale_factor_at_central_meridian", 8805}})},
      {9802, "lambert_conformal_conic", conic},
      {9822, "albers_conical_equal_area", conic},
      {9820, "lambert_azimuthal_equal_area", natural({{latitude, 8801}, {longitude, 8802}})},
      {9804, "mercator", natural({{longitude, 8802}, {scale, 8805}})},
      {9805, "mercator", natural({{longitude, 8802}, {parallel, 8823}})},
      {9810, "polar_stereographic",
       natural({{latitude, 8801}, {"straight_vertical_longitude_from_pole", 8802}, {scale, 8805}})},
  };
}

/// Reads the number that follows the next `mark`, and drops it and all before it from `text`.
double take_number(std::string_view& text, std::string_view mark) {
  double value = NAN;
  const std::size_t at = text.find(mark);
  if (at == none) return value;
  text.remove_prefix(at + mark.size());
  const char* end = std::from_chars(text.begin(), text.end(), value).ptr;
  text.remove_prefix(end - text.begin());
  return value;
}

/// Of `KEYWORD["name",value,UNIT["name",factor]`, with which `text` begins, in metres or degrees.
double measure(std::string_view text) {
  constexpr double degree = std::numbers::pi / 180;
  const double value = take_number(text, "\",");
  const double unit = text.starts_with(",ANGLEUNIT") ? degree : 1;
  const double factor = take_number(text, "\",") / unit;
  return std::abs(factor - 1) < 1e-12 ? value : value * factor;
}

std::size_t find_code(std::string_view wkt, int code) {
  return wkt.find(fmt::format("ID[\"EPSG\",{}]", code));
}

/// Nothing if a parameter is missing.
std::optional<std::map<std::string, std::vector<double>>> parameters(const Projection& projection,
                                                                     std::string_view conversion) {
  std::map<std::string, std::vector<double>> values;
  for (const auto& [name, code] : projection.attributes) {
    const std::size_t at = find_code(conversion, code);
    const std::size_t start = at == none ? none : conversion.rfind("PARAMETER[", at);
    if (start == none) return std::nullopt;
    values[name].push_back(measure(conversion.substr(start)));
  }
  return values;
}

void describe_earth(std::vector<Attribute>& attributes, std::string_view wkt) {
  const std::size_t ellipsoid = wkt.find("ELLIPSOID[");
  const std::size_t meridian = wkt.find("PRIMEM[");
  if (ellipsoid == none || meridian == none) return;
  std::string_view text = wkt.substr(ellipsoid);
  const double radius = take_number(text, "\",");
  attributes.push_back({"inverse_flattening", take_number(text, ",")});
  attributes.push_back({"semi_major_axis", radius * take_number(text, "\",")});
  attributes.push_back({"longitude_of_prime_meridian", measure(wkt.substr(meridian))});
}

}  // namespace

std::vector<Attribute> describe_projection(std::string_view wkt) {
  std::vector<Attribute> attributes;
  const std::size_t start = wkt.find("METHOD[");
  if (start == none) return {};
  const std::string_view conversion = wkt.substr(start);
  const std::string_view method = conversion.substr(0, conversion.find("PARAMETER["));
  for (const Projection& projection : projections()) {
    if (find_code(method, projection.method) == none) continue;
    const auto values = parameters(projection, conversion);
    if (!values) return {};
    attributes.push_back({"grid_mapping_name", projection.name});
    for (const auto& [name, list] : *values) attributes.push_back({name, list});
    describe_earth(attributes, wkt);
  }
  return attributes;
}

}  // namespace undula
