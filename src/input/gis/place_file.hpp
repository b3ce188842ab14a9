// The gauges or outlines in a table or a GIS file, put on the map.
#pragma once

#include "formats/vector_file.hpp"
#include "grid/grid.hpp"
#include "input/input_file.hpp"

namespace undula::input {

struct PlaceFile {
  Shapes shapes;  ///< In the map's metres. A table gives points or lines, and no polygons.
  bool is_table = false;
  bool is_drawing = false;
  bool has_y = true;       ///< A table of a flume's gauges need not.
  std::vector<int> lines;  ///< That of each of a table's points.
};

/// From `section.file`. `shapes.source` says how it was read.
PlaceFile read_points(const Entry& root, const Entry& section, const Grid& grid);

/// The same, with the key `parts` too.
PlaceFile read_outlines(const Entry& root, const Entry& section, const Grid& grid);

}  // namespace undula::input
