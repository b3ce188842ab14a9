// The nodes on which the flow is computed.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <numbers>
#include <vector>

#include "grid/axis.hpp"
#include "grid/map_frame.hpp"

namespace undula {

/// The nodes at which the ranks' parts begin along x and along y, and then the axis's end.
using Split = std::array<std::vector<int>, 2>;

/// Two axes and the levels. Values are stored row by row: column (i, j) has the index j * x.n + i.
struct Grid {
  /// A column's values are held on the stack of a GPU thread, which bounds their number.
  static constexpr int max_levels = 129;

  Axis x;
  Axis y;
  int nz = 9;          ///< Number of levels from bed to surface.
  int order = 6;       ///< Order of the finite differences: 2, 4, 6 or 8.
  double stretch = 0;  ///< Crowds the levels further towards the surface: see `sigma_levels`.
  MapFrame frame;      ///< The place of the axes on the map.
  int ranks = 1;       ///< Number of processes among which `layout_of` deals out the columns.
  int rank = 0;        ///< This process's number among them.
  std::shared_ptr<const Split> split;  ///< Null for parts of one size.

  /// Whether a wave of (kx, ky) rad/m has at least `nodes` nodes to a length along each axis.
  [[nodiscard]] bool carries(double kx, double ky, int nodes) const {
    const double limit = 2 * std::numbers::pi / nodes;
    return std::abs(kx) * x.greatest_spacing() <= limit &&
           std::abs(ky) * y.greatest_spacing() <= limit;
  }
  [[nodiscard]] bool is_flume() const { return y.n == 1; }
  [[nodiscard]] bool is_even() const { return x.is_even() && y.is_even(); }
  /// The smaller of a node's spacings, in metres.
  [[nodiscard]] double least_spacing(int i, int j) const {
    return is_flume() ? x.spacing(i) : std::fmin(x.spacing(i), y.spacing(j));
  }
  /// The area of a node's whole cell, over the mean of all.
  [[nodiscard]] double relative_area(int i, int j) const {
    return x.spacing(i) / x.mean_spacing() * (y.spacing(j) / y.mean_spacing());
  }
  [[nodiscard]] double least_spacing() const {
    return is_flume() ? x.least_spacing() : std::fmin(x.least_spacing(), y.least_spacing());
  }
  /// The domain's area in m^2. A flume counts as a metre wide.
  [[nodiscard]] double area() const { return x.length() * (is_flume() ? 1 : y.length()); }
  [[nodiscard]] std::size_t columns() const { return static_cast<std::size_t>(x.n) * y.n; }
  [[nodiscard]] std::size_t points() const { return columns() * nz; }
  [[nodiscard]] MapFrame::Point on_map(int i, int j) const {
    return frame.to_map({x.node(i), y.node(j)});
  }
  [[nodiscard]] std::size_t index(int i, int j) const {
    return static_cast<std::size_t>(j) * x.n + i;
  }
};

}  // namespace undula
