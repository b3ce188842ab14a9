// What is asked of GDAL: coordinate systems and rasters. Without it, everything but
// `gdal_version` throws EnvironmentError.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "formats/file.hpp"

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

/// From a code, WKT or a PROJ string. Nothing if it is none of them.
std::optional<Crs> find_crs(const std::string& text);

/// The same projection with coordinates in metres.
Crs in_metres(const Crs& crs);

/// Longitude and latitude on WGS 84.
Crs longitude_latitude();

/// Points that cannot be converted become NaN.
void project(const Crs& from, const Crs& to, std::span<double> x, std::span<double> y);

struct Raster {
  std::string format;
  int columns = 0;
  int rows = 0;
  /// GDAL's six numbers, from the column and row of a cell's corner to x and y.
  std::optional<std::array<double, 6>> transform;
  std::vector<double> values;  ///< Row by row, scaled, and NaN where there are none.
  std::string unit;
  std::string crs;
};

/// `band` gives a number from 1, and may be left out if there is one band.
Raster read_raster(const InputFile& file, std::optional<int> band);

}  // namespace undula::formats
