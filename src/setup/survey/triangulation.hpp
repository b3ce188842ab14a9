// Delaunay's triangles over points with whole coordinates, for which every test is exact.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace undula::input {

/// A point whose coordinates lie from 0 to 2^30, so that an area fits 64 bits.
using WholePoint = std::array<std::int32_t, 2>;

struct Triangle {
  std::array<int, 3> corners;     ///< They run anticlockwise.
  std::array<int, 3> neighbours;  ///< The one across the side after each corner, or -1.
};

/// No point may be there twice. There are no triangles if all lie on one line.
std::vector<Triangle> triangulate(const std::vector<WholePoint>& points);

/// Twice a triangle's area, which is positive if its corners run anticlockwise.
inline std::int64_t double_area(WholePoint a, WholePoint b, WholePoint c) {
  return std::int64_t{b[0] - a[0]} * (c[1] - a[1]) - std::int64_t{b[1] - a[1]} * (c[0] - a[0]);
}

}  // namespace undula::input
