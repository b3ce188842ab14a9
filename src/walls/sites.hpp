// Tells how a place lies among the walls, and finds values there from the nodes on its own side of
// them. A pointer `walls` may be null.
#pragma once

#include <span>

#include "walls/stencils.hpp"

namespace undula {

enum class Footing {
  open,    ///< The usual stencils serve.
  fitted,  ///< The usual stencils would cross a wall, or mirror a side that absorbs.
  dry,
};

Footing footing_of(const Walls* walls, Point point);

/// Whether the usual differences at a wet node, along its row and column, would meet a wall.
bool needs_fit(const Walls& walls, int i, int j);

/// The weights of nodes in the value at a point in the water, and in its derivatives along x, y,
/// xx, xy and yy, and last in a smoother value. They are those of a polynomial fitted by least
/// squares, cubic where there is room.
Stencil<7> fit_beside_walls(const Walls& walls, Point point);

/// Interpolates a field that has a value for every column. Returns NaN out of the water.
double value_at(const Grid& grid, const Walls* walls, std::span<const double> field, Point point);

}  // namespace undula
