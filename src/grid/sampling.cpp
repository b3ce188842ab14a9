#include "grid/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "grid/sigma.hpp"
#include "kernels/flow/interpolation.hpp"
#include "kernels/layout.hpp"

namespace undula {
namespace {

/// Adds the shares of the way from `from` to `to` at which it passes each half cell of an axis.
void add_half_cells(const Axis& axis, double from, double to, std::vector<double>& shares) {
  if (axis.is_even()) return;
  // A structure may wrap across a periodic side.
  const double beyond = axis.periodic ? axis.n : 2;
  const auto halves = [&](double at) {
    return 2 * std::clamp(axis.place_of(at), -beyond, axis.intervals() + beyond);
  };
  const double last = halves(std::max(from, to));
  for (auto half = std::lround(std::ceil(halves(std::min(from, to))));
       static_cast<double>(half) <= last; ++half) {
    const double share = (axis.at(static_cast<double>(half) / 2) - from) / (to - from);
    if (share > 1e-9 && share < 1 - 1e-9) shares.push_back(share);
  }
}

double weighted_sum(const Grid& grid, std::span<const double> field, const NodeWeights& along_x,
                    const NodeWeights& along_y) {
  double sum = 0;
  for (int b = 0; b < along_y.width; ++b) {
    for (int a = 0; a < along_x.width; ++a) {
      const std::size_t node =
          grid.index(image_of(along_x.first + a, grid.x), image_of(along_y.first + b, grid.y));
      sum += along_x.value.at(a) * along_y.value.at(b) * field[node];
    }
  }
  return sum;
}

}  // namespace

std::vector<double> values_on(const Patch& patch, const Grid& grid, std::vector<double> all) {
  if (all.empty() || patch.columns() == all.size()) return all;
  std::vector<double> values(patch.columns());
  auto next = values.begin();
  for (int j = patch.j0; j < patch.j0 + patch.ny; ++j) {
    next = std::copy_n(&all[grid.index(patch.i0, j)], patch.nx, next);
  }
  return values;
}

int image_of(int i, const Axis& axis) {
  return Extent{axis.n, axis.periodic}.source(i);
}

std::array<int, 2> nearest_node(const Grid& grid, Point point) {
  const auto nearest = [](const Axis& axis, double at) {
    return axis.n == 1 ? 0 : image_of(static_cast<int>(std::lround(axis.place_of(at))), axis);
  };
  return {nearest(grid.x, point.x), nearest(grid.y, point.y)};
}

Point in_cells(const Grid& grid, Point point) {
  return {grid.x.place_of(point.x), grid.y.place_of(point.y)};
}

Point in_metres(const Grid& grid, Point point) {
  return {grid.x.at(point.x), grid.y.at(point.y)};
}

std::vector<Point> in_cells(const Grid& grid, std::span<const Point> line, bool is_closed) {
  std::vector<Point> corners;
  for (std::size_t n = 0; n < line.size(); ++n) {
    const Point from = line[n];
    const Point to = line[(n + 1) % line.size()];
    corners.push_back(in_cells(grid, from));
    if (from.x == to.x || from.y == to.y || (!is_closed && n + 1 == line.size())) continue;
    std::vector<double> shares;
    add_half_cells(grid.x, from.x, to.x, shares);
    add_half_cells(grid.y, from.y, to.y, shares);
    std::ranges::sort(shares);
    for (const double share : shares) corners.push_back(in_cells(grid, from + share * (to - from)));
  }
  return corners;
}

std::vector<double> water_levels(const Grid& grid) {
  return sigma_levels(grid.nz, grid.stretch);
}

std::vector<double> stencil_weights(std::span<const double> nodes, double at, int derivative) {
  std::vector<double> weights;
  for (std::size_t j = 0; j < nodes.size(); ++j) {
    // Derivatives at `at` of node j's Lagrange polynomial, built up one factor at a time.
    std::vector<long double> derivatives(derivative + 1, 0);
    derivatives[0] = 1;
    for (std::size_t other = 0; other < nodes.size(); ++other) {
      if (other == j) continue;
      for (int d = derivative; d >= 0; --d) {
        const long double lower = d > 0 ? d * derivatives[d - 1] : 0;
        derivatives[d] = (derivatives[d] * (at - nodes[other]) + lower) / (nodes[j] - nodes[other]);
      }
    }
    weights.push_back(static_cast<double>(derivatives[derivative]));
  }
  return weights;
}

std::vector<double> centred_weights(int order, int derivative) {
  const int radius = order / 2;
  std::vector<double> nodes(order + 1);
  std::iota(nodes.begin(), nodes.end(), -radius);
  const auto weights = stencil_weights(nodes, 0, derivative);
  return {weights.begin() + radius, weights.end()};
}

double highest_wavenumber(const Grid& grid) {
  const auto weights = centred_weights(grid.order, 2);
  double sawtooth = std::abs(weights[0]);
  for (std::size_t s = 1; s < weights.size(); ++s) sawtooth += 2 * std::abs(weights[s]);
  const double across = grid.is_flume() ? 0 : 1 / grid.y.least_spacing();
  return std::sqrt(sawtooth) * std::hypot(1 / grid.x.least_spacing(), across);
}

NodeWeights weights_around(const Axis& axis, double position, int order) {
  if (axis.n == 1) return {};
  const double place = axis.place_of(position);
  const int nearest = std::clamp(static_cast<int>(std::lround(place)), 0, axis.intervals());
  std::vector<double> nodes;
  for (int s = -order / 2; s <= order / 2; ++s) nodes.push_back(axis.way(nearest, nearest + s));
  const double at =
      axis.is_even() ? (place - nearest) * axis.mean_spacing() : position - axis.node(nearest);
  // The upper end of a periodic axis is its first node.
  NodeWeights weights{.first = nearest % axis.n - order / 2, .width = order + 1};
  std::ranges::copy(stencil_weights(nodes, at, 0), weights.value.begin());
  std::ranges::copy(stencil_weights(nodes, at, 1), weights.slope.begin());
  std::ranges::copy(stencil_weights(nodes, at, 2), weights.curvature.begin());
  return weights;
}

double value_at(const Grid& grid, std::span<const double> field, double x, double y) {
  return weighted_sum(grid, field, weights_around(grid.x, x, grid.order),
                      weights_around(grid.y, y, grid.order));
}

std::vector<double> resampled(const Grid& grid, std::span<const double> field, const Grid& onto) {
  std::vector<NodeWeights> along_x(onto.x.n);
  for (int i = 0; i < onto.x.n; ++i)
    along_x[i] = weights_around(grid.x, onto.x.node(i), grid.order);
  std::vector<double> values;
  values.reserve(onto.columns());
  for (int j = 0; j < onto.y.n; ++j) {
    const NodeWeights along_y = weights_around(grid.y, onto.y.node(j), grid.order);
    for (const NodeWeights& in_row : along_x)
      values.push_back(weighted_sum(grid, field, in_row, along_y));
  }
  return values;
}

}  // namespace undula
