// Where structures stand so near to something else that the grid cannot follow the flow between.
#pragma once

#include <vector>

#include "walls/walls.hpp"

namespace undula::input {

/// Gaps and structures narrower than so many cells get a warning.
inline constexpr double fewest_cells = 2;

struct Gap {
  std::size_t structure;  ///< The structure's place among the obstacles' structures.
  Point middle;
  double width;  ///< The width in metres.
};

/// The gaps between a structure and another, itself, the shore or a side, from the narrowest up.
std::vector<Gap> narrow_gaps(const Walls& walls);

/// Points along a structure's outlines, at most a cell apart, that lie in the domain.
std::vector<Point> points_along(const Structure& structure, const Grid& grid);

/// Whether a point lies so near a thin wall that it could be on either side.
bool is_on_thin_wall(const Walls& walls, Point point);

}  // namespace undula::input
