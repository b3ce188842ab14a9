// How ranks share a grid: a rectangle of columns each, in rows and columns of ranks.
#pragma once

#include <array>
#include <functional>

#include "grid/grid.hpp"
#include "kernels/layout.hpp"

namespace undula {

/// The most cells that a link between two nodes spans beside a wall.
inline constexpr int longest_link = 3;

/// Returns the split whose busiest rank has the least to do. `work(i, j)` is a node's, at most 1.
Split split_by_work(const Grid& grid, const std::function<double(int, int)>& work);

/// Returns the numbers of ranks along x and along y.
std::array<int, 2> ranks_along_axes(const Grid& grid);

/// Returns the most nodes that a rank has along x and along y.
std::array<int, 2> largest_part(const Grid& grid);

/// Returns the layout of this rank's part, which is empty if the grid is too small for all ranks.
Layout layout_of(const Grid& grid);

/// Returns all ranks' nodes within `nodes` of a side. Sides count west, east, south, north.
Region strip_along(const Grid& grid, int side, int nodes);

int owner_of(const Grid& grid, int i, int j);

/// The halo, in nodes, that pairs, links beside walls and the switches at a shore need.
inline int halo_of(const Grid& grid) {
  return std::max(grid.order / 2, longest_link);
}

}  // namespace undula
