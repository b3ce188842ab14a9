// Docks and inlets: narrow water with one mouth, which may resonate.
#pragma once

#include "grid/grid.hpp"
#include "walls/obstacles.hpp"

namespace undula {

/// In metres. The width and the length are those of a rectangle of the same area and perimeter.
struct Inlet {
  Point lower;  ///< This and the next are the corners of the box around it.
  Point upper;
  double width;
  double length;
};

/// Finds those that are under `widest` metres wide. A wedge, which is widest at its mouth and does
/// not ring, is none. The grid must be even.
std::vector<Inlet> narrow_inlets(const Grid& grid, const Obstacles& obstacles, double widest);

}  // namespace undula
