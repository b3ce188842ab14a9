// Coordinate systems, through GDAL. Without it, everything but
// `gdal_version` throws EnvironmentError.
#pragma once

#include <optional>
#include <span>
#include <string>

namespace undula::formats {

/// Or why there is none.
std::string gdal_version();

bool has_gdal();

/// A coordinate reference system. East comes before north, and longitude before latitude.
struct Crs {
  std::string code;  ///< As EPSG:32633, or else the same as `wkt`.
  std::string wkt;
  std::string name;
  bool is_geographic = false;
  bool is_local = false;  ///< A site's own grid, with no place on the Earth.
  double metres_per_unit = 1;
  std::string height_unit = {};  ///< Empty unless it has a vertical part.
  std::string positive = {};     ///< `up` or `down`, if that part is a known one.
};

/// WKT with these words in its name has none of its own, and takes that of an equal system if EPSG
/// has one.
constexpr const char* unnamed_system = "CF grid mapping";

/// From a code, WKT, a PROJ string or ArcInfo's keywords. Nothing if it is none of them.
std::optional<Crs> find_crs(const std::string& text);

/// The same projection with coordinates in metres.
Crs in_metres(const Crs& crs);

/// Longitude and latitude on WGS 84.
Crs longitude_latitude();

/// Points that cannot be converted become NaN.
void project(const Crs& from, const Crs& to, std::span<double> x, std::span<double> y);

}  // namespace undula::formats
