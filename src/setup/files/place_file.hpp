// The gauges or outlines in a table or a GIS file, put on the map.
#pragma once

#include "formats/vector_file.hpp"
#include "grid/grid.hpp"
#include "setup/files/input_file.hpp"
#include "walls/obstacles.hpp"

namespace undula::input {

struct Places {
  Shapes shapes;  ///< The places, in the map's metres. A table gives no polygons.
  bool is_table = false;
  bool is_drawing = false;
  bool has_y = true;       ///< A table of a flume's gauges may have no y.
  std::vector<int> lines;  ///< The file's line for each of a table's points.
};

/// Reads the file's outlines if there is a key `parts`, and else its points. `shapes.source` says
/// how it was read.
Places read_places(PlaceFile& key, const Grid& grid, Word* parts = nullptr);

/// Puts a path on the grid, without the points that repeat the one before.
Outline on_grid(const Shapes::Path& path, const Grid& grid);

/// Whether the box around the outlines overlaps the domain.
bool reaches_domain(std::span<const Outline> outlines, const Grid& grid);

}  // namespace undula::input
