// The ways between structures that are too narrow for the grid, and the stretches of outline among
// which they are found. See docs/walls.md.
#pragma once

#include "model/geometry.hpp"

namespace undula {

/// Thin walls are moved and lengthened by about this many cells.
inline constexpr double touching = 0.003;

/// The sides of an outline, in cells.
std::vector<Segment> sides_of(const Outline& outline, bool is_closed, const Grid& grid);

/// A piece of an outline within the domain, in cells, and at most one long.
struct Stretch {
  Segment segment;
  std::size_t structure;
  const Outline* outline;
  double along;  ///< The outline's length up to the piece.
};

void add_stretches(const Outline& outline, bool is_closed, std::size_t structure, const Grid& grid,
                   std::vector<Stretch>& stretches);

/// Finds the ways between a structure and another, itself, the shore or a side that are little more
/// than a cell wide or less, and that open out at both ends.
std::vector<Passage> narrow_passages(const Walls& walls);

}  // namespace undula
