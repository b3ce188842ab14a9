// Polygons and lines, read by GDAL. A build without it throws EnvironmentError.
#pragma once

#include <array>
#include <map>
#include <string>
#include <vector>

#include "formats/file.hpp"

namespace undula::formats {

struct Shapes {
  using Path = std::vector<std::array<double, 2>>;

  /// Each is its outline and then its holes. A ring does not repeat its first point.
  std::vector<std::vector<Path>> polygons;
  std::vector<Path> lines;
  std::string crs;
};

/// GeoJSON, or a shapefile with the bytes of its `companions` by their extensions.
Shapes read_vector_file(const InputFile& file,
                        const std::map<std::string, std::string>& companions);

}  // namespace undula::formats
