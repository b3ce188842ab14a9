// Places on a grid, and the weights that give the values and derivatives of fields there.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <vector>

#include "grid/grid.hpp"
#include "grid/point.hpp"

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

/// Picks a patch's values from those of all columns. If there are none, it returns none.
std::vector<double> values_on(const Patch& patch, const Grid& grid, std::vector<double> all);

/// Returns the node whose value stands at `i`, which may lie beyond the ends.
int image_of(int i, const Axis& axis);

/// Returns the i and j of the node that is nearest to a place, or to its image.
std::array<int, 2> nearest_node(const Grid& grid, Point point);

/// A place in cells from the first node, and back.
Point in_cells(const Grid& grid, Point point);
Point in_metres(const Grid& grid, Point point);

/// Returns the corners of a line in cells. Grading bends a slanting side, so that gets more.
std::vector<Point> in_cells(const Grid& grid, std::span<const Point> line, bool is_closed);

/// Returns sigma on the nz levels from the bed to the surface.
std::vector<double> water_levels(const Grid& grid);

/// Weights of the values at `nodes` in the `derivative`-th derivative at `at` of the polynomial
/// through them. Derivative 0 interpolates.
std::vector<double> stencil_weights(std::span<const double> nodes, double at, int derivative);

/// Weights of nodes 0, 1, ..., order / 2 in a centred difference of unit spacing.
std::vector<double> centred_weights(int order, int derivative);

/// The wavenumber that the grid's Laplacian gives its shortest wave, in rad/m.
double highest_wavenumber(const Grid& grid);

/// Returns weights of the order + 1 nodes nearest to `position`. Near an end some lie in the halo.
NodeWeights weights_around(const Axis& axis, double position, int order);

/// Interpolates at (x, y) a field that has a value for every column.
double value_at(const Grid& grid, std::span<const double> field, double x, double y);

/// Interpolates such a field at every node of another grid.
std::vector<double> resampled(const Grid& grid, std::span<const double> field, const Grid& onto);

}  // namespace undula
