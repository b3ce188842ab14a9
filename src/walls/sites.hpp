// Tells how a place at which output is wanted lies among the walls. `walls` may be null.
#pragma once

#include <span>

#include "walls/interpolation.hpp"

namespace undula {

enum class Footing {
  open,    ///< The usual stencils serve.
  fitted,  ///< The usual stencils would cross a wall, or mirror a side that absorbs.
  dry,
};

Footing footing_of(const Walls* walls, Point point);

/// Whether the usual differences at a wet node, along its row and column, would meet a wall.
bool needs_fit(const Walls& walls, int i, int j);

/// Interpolates a field that has a value for every column. Returns NaN out of the water.
double value_at(const Grid& grid, const Walls* walls, std::span<const double> field, Point point);

}  // namespace undula
