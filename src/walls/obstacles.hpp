// The outlines of what stands in the water, in the grid's coordinates.
#pragma once

#include <array>
#include <vector>

#include "grid/point.hpp"

namespace undula {

using Outline = std::vector<Point>;

/// A structure with vertical sides, from the bed through the surface.
struct Structure {
  /// Closed rings, of which one inside another is a hole; or the open lines of thin walls.
  std::vector<Outline> outlines;
  bool is_thin = false;
  double reflection = 1;
};

struct Obstacles {
  std::vector<Outline> shore;  ///< Closed rings with the land on their left.
  double shore_reflection = 0;
  /// Rings within which the shore has another reflection. A later one overrides an earlier.
  std::vector<Structure> shore_regions;
  std::vector<Structure> structures;
  std::array<double, 4> side_reflections{1, 1, 1, 1};  ///< West, east, south and north sides.
};

}  // namespace undula
