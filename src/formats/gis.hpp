// Coordinate systems, the shapes in the files of GIS and CAD programs, and the files that those
// keep beside their data. A function that needs GDAL throws EnvironmentError without it.
#pragma once

#include <array>
#include <map>
#include <span>

#include "base/records.hpp"
#include "formats/file.hpp"
#include "formats/units.hpp"

namespace undula::formats {

/// Returns GDAL's version, or else why there is none.
std::string gdal_version();

bool has_gdal();

/// Reads the file that has this ending, in either case, in place of the extension of `file`.
std::optional<std::string> read_companion(const std::string& file, const std::string& ending);

/// How GDAL is to open a file.
struct GdalFormat {
  std::string driver;
  std::string extension;  ///< The extension by which the driver knows the file.
  /// The bytes of the files beside it, by the endings that the driver expects after its stem.
  std::map<std::string, std::string> companions;
};

/// A coordinate reference system. East comes before north, and longitude before latitude.
struct Crs {
  std::string code;  ///< A code such as EPSG:32633, or else a copy of `wkt`.
  std::string wkt;
  std::string name;
  bool is_geographic = false;
  bool is_local = false;  ///< A site's own grid, with no place on the Earth.
  double metres_per_unit = 1;
  std::string height_unit;  ///< The unit of its vertical part, if it has one.
  std::string positive;     ///< Heights count `up` or `down`, if that part is a known one.
};

/// Reads a code, WKT, a PROJ string or ArcInfo's keywords. Other text gives nothing.
std::optional<Crs> find_crs(const std::string& text);

/// Returns the same projection with coordinates in metres.
Crs in_metres(const Crs& crs);

/// Converts points in place. Those that cannot be converted become NaN.
void project(const Crs& from, const Crs& to, std::span<double> x, std::span<double> y);

/// Describes a `Crs::wkt` by the attributes of CF's Appendix F, in metres and degrees. A projection
/// that CF has no name for has none.
std::vector<Attribute> cf_mapping_of(const std::string& wkt);

enum class VectorFormat { geojson, shapefile, geopackage, dxf };

/// Tells the format by the content, or gives nothing for what may be a table. Throws InputError for
/// a known format of another kind.
std::optional<VectorFormat> vector_format_of(const InputFile& file);

/// Returns the unit that a drawing's header gives as $INSUNITS, which is often a template's.
std::optional<Unit> unit_of_drawing(const InputFile& dxf);

struct Shapes {
  using Path = std::vector<std::array<double, 2>>;

  std::vector<std::vector<Path>> polygons;  ///< Each is its outline and then its holes.
  std::vector<Path> lines;
  Path points;
  std::vector<std::string> names;  ///< The points' names, or none if the file gives none.
  std::vector<std::string> polygon_names;
  std::vector<std::string> line_names;
  std::string crs;
  std::string source;  ///< The format and the layers, in words.

  [[nodiscard]] bool has_outlines() const { return !lines.empty() || !polygons.empty(); }

  template <class Visit>
  void for_each_path(const Visit& visit) {
    for (std::vector<Path>& rings : polygons) {
      for (Path& ring : rings) visit(ring);
    }
    for (Path& line : lines) visit(line);
    visit(points);
  }
};

struct VectorRequest {
  VectorFormat format = VectorFormat::geojson;
  bool wants_points = false;  ///< Points are read, and else lines and polygons.
  std::string layers;  ///< Names with commas between. None is needed if only one layer would do.
  std::map<std::string, std::string> companions;  ///< A shapefile's other files, by extension.
};

/// Reads the chosen layers. Throws KeyError for `layer`, and EnvironmentError without GDAL.
Shapes read_vector_file(const InputFile& file, const VectorRequest& request);

}  // namespace undula::formats
