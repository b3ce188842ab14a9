// Places on a grid, and the values of fields there.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "grid/grid.hpp"

namespace undula {

struct NodeWeights;

/// A rectangle of nodes.
struct Patch {
  int i0 = 0;
  int j0 = 0;
  int nx = 0;
  int ny = 0;

  [[nodiscard]] std::size_t columns() const { return static_cast<std::size_t>(nx) * ny; }
};

/// Returns the node whose value stands at `i`, which may lie beyond the ends.
int image_of(int i, const Axis& axis);

/// Returns sigma on the nz levels from the bed to the surface.
std::vector<double> water_levels(const Grid& grid);

/// Returns weights of the order + 1 nodes nearest to `position`. Near an end some lie in the halo.
NodeWeights weights_around(const Axis& axis, double position, int order);

/// Interpolates at (x, y) a field that has a value for every column.
double value_at(const Grid& grid, std::span<const double> field, double x, double y);

}  // namespace undula
