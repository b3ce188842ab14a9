// How much of each node, and of each link between two nodes, is water.
#pragma once

namespace undula {

/// Each field is relative to open water, and has its halo filled. Without walls all are null.
struct Openings {
  const double* share;   ///< The area of water that belongs to a node; 0 on land.
  const double* open_x;  ///< The conductance of the link to its east neighbour; 0 across a wall.
  const double* open_y;  ///< The conductance of the link to its north neighbour.
};

}  // namespace undula
