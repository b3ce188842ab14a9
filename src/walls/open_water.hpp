#pragma once

#include "walls/walls.hpp"

namespace undula {

/// Whether no wall cuts a node's cell or a neighbour's. Elsewhere the depth that stands in for land
/// would pass for a cliff. `walls` may be null.
inline bool is_in_open_water(const Walls* walls, int i, int j) {
  return walls == nullptr || walls->graph().is_open_around(i, j, 1, Graph::Shape::cross);
}

}  // namespace undula
