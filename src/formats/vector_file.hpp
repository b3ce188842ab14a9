// Points, lines and polygons from the files of GIS and CAD programs.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/file.hpp"
#include "formats/units.hpp"

namespace undula::formats {

enum class VectorFormat { geojson, shapefile, geopackage, dxf };

/// By its content. Nothing if it may be a table. Throws InputError for a known format of another
/// kind.
std::optional<VectorFormat> vector_format_of(const InputFile& file);

/// That which a drawing's header gives as $INSUNITS. It is often a template's, and wrong.
std::optional<Unit> unit_of_drawing(const InputFile& dxf);

struct Shapes {
  using Path = std::vector<std::array<double, 2>>;

  std::vector<std::vector<Path>> polygons;  ///< Each is its outline and then its holes.
  std::vector<Path> lines;
  Path points;
  std::vector<std::string> names;  ///< Of the points. Empty if the file gives none.
  std::string crs;
  std::string source;  ///< The format and the layers, in words.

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
  bool wants_points = false;  ///< Or else lines and polygons.
  std::string layers;  ///< With commas between. It may be empty if only one has what is wanted.
  std::map<std::string, std::string> companions;  ///< The bytes of a shapefile's, by extension.
};

/// Throws KeyError for `layer`, and EnvironmentError in a build without GDAL.
Shapes read_vector_file(const InputFile& file, const VectorRequest& request);

}  // namespace undula::formats
