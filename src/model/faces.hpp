// The faces that a structure or a side shows to the water.
#pragma once

#include "model/model.hpp"

namespace undula {

/// A piece of a wall, about a cell long.
struct Face {
  Point at;      ///< Its middle, in the water.
  Point facing;  ///< Its length in metres, times its normal out of the water.
};

/// Lists the body's pieces that lie in the domain, and in no other structure or behind a wall. In a
/// flume each is one metre long.
std::vector<Face> faces_of(const LoadedBody& body, const Site& site);

}  // namespace undula
