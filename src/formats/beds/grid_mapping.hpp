// Coordinate systems as the attributes of CF's Appendix F.
#pragma once

#include "formats/netcdf_file.hpp"

namespace undula::formats {

/// A projection by its names in CF and in WKT 1. Lists have spaces between their names.
struct Projection {
  std::string_view cf_name;
  std::string_view wkt_name;
  std::string_view wkt_parameters;  ///< Every projection also has a false easting and northing.
  /// EPSG's name for the method that results describe in CF's words, if there is one. WKT 1 gives
  /// one name to several methods, as to Mercator's and that of web maps.
  std::string_view method;
  std::string_view cf_parameters;  ///< The attributes that results give for `wkt_parameters`.
};

/// A file is read as the first projection of its name for which it has every parameter.
inline constexpr Projection projections[] = {
    {"transverse_mercator", "Transverse_Mercator",
     "latitude_of_origin central_meridian scale_factor", "Transverse Mercator",
     "latitude_of_projection_origin longitude_of_central_meridian "
     "scale_factor_at_central_meridian"},
    {"lambert_conformal_conic", "Lambert_Conformal_Conic_1SP",
     "latitude_of_origin central_meridian scale_factor"},
    {"lambert_conformal_conic", "Lambert_Conformal_Conic_2SP",
     "latitude_of_origin central_meridian standard_parallel_1 standard_parallel_2",
     "Lambert Conic Conformal (2SP)",
     "latitude_of_projection_origin longitude_of_central_meridian standard_parallel "
     "standard_parallel"},
    {"albers_conical_equal_area", "Albers_Conic_Equal_Area",
     "latitude_of_center longitude_of_center standard_parallel_1 standard_parallel_2",
     "Albers Equal Area",
     "latitude_of_projection_origin longitude_of_central_meridian standard_parallel "
     "standard_parallel"},
    {"lambert_azimuthal_equal_area", "Lambert_Azimuthal_Equal_Area",
     "latitude_of_center longitude_of_center", "Lambert Azimuthal Equal Area",
     "latitude_of_projection_origin longitude_of_projection_origin"},
    {"azimuthal_equidistant", "Azimuthal_Equidistant", "latitude_of_center longitude_of_center"},
    {"mercator", "Mercator_1SP", "central_meridian scale_factor", "Mercator (variant A)",
     "longitude_of_projection_origin scale_factor_at_projection_origin"},
    {"mercator", "Mercator_2SP", "central_meridian standard_parallel_1", "Mercator (variant B)",
     "longitude_of_projection_origin standard_parallel"},
    {"stereographic", "Stereographic", "latitude_of_origin central_meridian scale_factor"},
    {"polar_stereographic", "Polar_Stereographic",
     "latitude_of_origin central_meridian scale_factor", "Polar Stereographic (variant A)",
     "latitude_of_projection_origin straight_vertical_longitude_from_pole "
     "scale_factor_at_projection_origin"},
};

/// WKT that is made from a grid mapping has these words in its name. `find_crs` then gives it the
/// name of an equal system, if EPSG has one.
constexpr const char* unnamed_system = "CF grid mapping";

/// Returns text for `find_crs`, from the grid mapping that `variable` names for its coordinate `x`.
/// It is empty if there is none, and just the mapping's name if that does not say enough.
std::string read_grid_mapping(const NetcdfFile& data, const std::string& variable,
                              const std::string& x);

}  // namespace undula::formats
