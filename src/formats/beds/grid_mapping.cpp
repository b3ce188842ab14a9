#include "formats/beds/grid_mapping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "formats/beds/bed_file.hpp"
#include "formats/cells.hpp"
#include "formats/gis.hpp"

namespace undula::formats {
namespace {

/// CF's name, WKT 1's name, and the parameters that it needs. The first that has them all is taken.
constexpr std::string_view projections[][3] = {
    {"transverse_mercator", "Transverse_Mercator",
     "latitude_of_origin central_meridian scale_factor"},
    {"lambert_conformal_conic", "Lambert_Conformal_Conic_1SP",
     "latitude_of_origin central_meridian scale_factor"},
    {"lambert_conformal_conic", "Lambert_Conformal_Conic_2SP",
     "latitude_of_origin central_meridian standard_parallel_1 standard_parallel_2"},
    {"albers_conical_equal_area", "Albers_Conic_Equal_Area",
     "latitude_of_center longitude_of_center standard_parallel_1 standard_parallel_2"},
    {"lambert_azimuthal_equal_area", "Lambert_Azimuthal_Equal_Area",
     "latitude_of_center longitude_of_center"},
    {"azimuthal_equidistant", "Azimuthal_Equidistant", "latitude_of_center longitude_of_center"},
    {"mercator", "Mercator_1SP", "central_meridian scale_factor"},
    {"mercator", "Mercator_2SP", "central_meridian standard_parallel_1"},
    {"stereographic", "Stereographic", "latitude_of_origin central_meridian scale_factor"},
    {"polar_stereographic", "Polar_Stereographic",
     "latitude_of_origin central_meridian scale_factor"},
};

/// An attribute such as "osgb: x y wgs84: lat lon" names a mapping for each set of coordinates.
std::string mapping_for(const std::string& attribute, const std::string& x) {
  if (!holds(attribute, ":")) return std::string(trimmed(attribute));
  std::string_view mapping;
  for (std::string_view word : cells_of(attribute, ' ')) {
    if (const std::size_t colon = word.find(':'); colon != std::string_view::npos) {
      mapping = word.substr(0, colon);
      word.remove_prefix(colon + 1);
    }
    if (word == x) return std::string(mapping);
  }
  return {};
}

class Mapping {
 public:
  Mapping(const NetcdfFile& data, int id) : data_(data), id_(id) {}

  /// The first of the attributes that is there, or NaN.
  [[nodiscard]] double number(std::initializer_list<const char*> attributes) const {
    for (const char* attribute : attributes) {
      if (const auto stated = data_.numbers(id_, attribute); !stated.empty()) return stated[0];
    }
    return NAN;
  }

  [[nodiscard]] double number_or(const char* attribute, double otherwise) const {
    return std::isnan(number({attribute})) ? otherwise : number({attribute});
  }

  /// As WKT. Empty if the figure of the Earth is not given, for which CF has no default.
  [[nodiscard]] std::string earth() const {
    const double radius = number({"semi_major_axis", "earth_radius"});
    if (std::isnan(radius)) return {};
    const double minor = number_or("semi_minor_axis", radius);
    const double flattening =
        number_or("inverse_flattening", minor == radius ? 0 : radius / (radius - minor));
    std::string datum = data_.text(id_, "horizontal_datum_name");
    std::erase(datum, '"');
    const std::vector<double> shift = data_.numbers(id_, "towgs84");
    // A float holds the flattening to 2e-5, so GRS 80 passes too. Its datums differ by a metre.
    const bool is_wgs84 = radius == 6378137 && std::abs(flattening - 298.257223563) < 2e-5 &&
                          datum.empty() && shift.empty();
    const double meridian = number_or("longitude_of_prime_meridian", 0);
    return fmt::format(
        R"(GEOGCS["{}",DATUM["{}",SPHEROID["",{},{}]{}],PRIMEM["{}",{}],UNIT["degree",0.0174532925199433]])",
        unnamed_system,
        is_wgs84        ? "WGS_1984"
        : datum.empty() ? "unknown"
                        : datum,
        radius, is_wgs84 ? 298.257223563 : flattening,
        shift.empty() ? "" : fmt::format(",TOWGS84[{}]", fmt::join(shift, ",")),
        meridian == 0 ? "Greenwich" : "", meridian);
  }

  /// By the names that WKT 1 gives them. NaN for those that are missing.
  [[nodiscard]] std::map<std::string_view, double> parameters(std::string_view kind) const {
    std::vector<double> parallels = data_.numbers(id_, "standard_parallel");
    if (parallels.empty()) parallels = {NAN};
    double latitude = number({"latitude_of_projection_origin", "standard_parallel"});
    double scale =
        number({"scale_factor_at_central_meridian", "scale_factor_at_projection_origin"});
    if (kind == "polar_stereographic" && std::isnan(scale)) {
      latitude = parallels[0];
      scale = 1;
    }
    const double longitude =
        number({"longitude_of_central_meridian", "longitude_of_projection_origin",
                "straight_vertical_longitude_from_pole"});
    return {{"latitude_of_origin", latitude},
            {"latitude_of_center", latitude},
            {"central_meridian", longitude},
            {"longitude_of_center", longitude},
            {"standard_parallel_1", parallels[0]},
            {"standard_parallel_2", parallels.back()},
            {"scale_factor", scale}};
  }

  /// As WKT in metres, or empty. `metres` is the length of the coordinates' unit.
  [[nodiscard]] std::string projection(std::string_view kind, double metres) const {
    const double east = number_or("false_easting", 0);
    const double north = number_or("false_northing", 0);
    // CF gives these in the coordinates' unit, but a false origin far beyond the Earth is in
    // metres.
    if (std::max(std::abs(east), std::abs(north)) * metres > 7e7) metres = 1;
    const std::map<std::string_view, double> values = parameters(kind);
    for (const auto& [cf_name, wkt_name, needed] : projections) {
      std::string listed;
      bool has_all = cf_name == kind && !earth().empty();
      for (const std::string_view name : split(needed, ' ')) {
        has_all &= !std::isnan(values.at(name));
        listed += fmt::format(R"(PARAMETER["{}",{}],)", name, values.at(name));
      }
      if (!has_all) continue;
      return fmt::format(
          R"(PROJCS["{} from a {}",{},PROJECTION["{}"],{}PARAMETER["false_easting",{}],PARAMETER["false_northing",{}],UNIT["metre",1]])",
          kind, unnamed_system, earth(), wkt_name, listed, east * metres, north * metres);
    }
    return {};
  }

 private:
  const NetcdfFile& data_;
  int id_;
};

}  // namespace

std::string read_grid_mapping(const NetcdfFile& data, int variable, const std::string& x) {
  const std::string name = mapping_for(data.text(variable, "grid_mapping"), x);
  if (data.rank(name) < 0) return {};
  const int id = data.variable(name);
  for (const char* attribute : {"crs_wkt", "spatial_ref", "epsg_code", "esri_pe_string"}) {
    std::string text = data.text(id, attribute);
    if (!text.empty()) return text;
  }
  const Mapping mapping(data, id);
  std::string kind = data.text(id, "grid_mapping_name");
  if (kind == "latitude_longitude") {
    const bool has_datum = !data.text(id, "horizontal_datum_name").empty() ||
                           !data.numbers(id, "towgs84").empty() ||
                           mapping.number_or("longitude_of_prime_meridian", 0) != 0;
    return has_datum ? mapping.earth() : "";
  }
  if (const double code = mapping.number({"epsg_code", "EPSG_code", "epsg"}); code > 0) {
    return fmt::format("EPSG:{}", code);
  }
  const std::optional<Unit> unit = find_length(data.text(data.variable(x), "units"));
  std::string wkt = mapping.projection(kind, unit ? unit->in_si : 1);
  for (const char* attribute : {"EPSG_code", "proj4", "proj4text", "proj4string", "proj4_params"}) {
    if (wkt.empty()) wkt = data.text(id, attribute);
  }
  return wkt.empty() ? kind : wkt;
}

}  // namespace undula::formats
