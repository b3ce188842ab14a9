#include "grid/bed_roughness.hpp"

#include <algorithm>
#include <cmath>

namespace undula {
namespace {

// Both limits come from the flux of energy of linear waves over ramps, smooth banks and ridges, at
// order 6. The error depends on where a corner falls between nodes, so neither is sharp.

/// The limit on |second difference| / depth * sqrt(|change of slope|): a corner in shallow water.
constexpr double corner_limit = 0.95;
/// The limit on |third difference| / spacing: a step. A ridge with sides of 2:1 reaches 4.
constexpr double step_limit = 4.1;
constexpr double margin = 0.7;

}  // namespace

BedRoughness roughness_at(const Grid& grid, std::span<const double> depth, int i, int j,
                          bool along_x) {
  const double spacing = (along_x ? grid.x : grid.y).even_spacing();
  const auto h = [&](int offset) {
    return depth[along_x ? grid.index(image_of(i + offset, grid.x), j)
                         : grid.index(i, image_of(j + offset, grid.y))];
  };
  const auto bend = [&](int at) { return (h(at - 1) - 2 * h(at) + h(at + 1)) / spacing; };
  const double change = std::abs(bend(0));
  const double corner = change * spacing / h(0) * std::sqrt(change);
  // The bound leaves the blame with the node that bends, and not with its straight neighbour.
  const double step =
      std::min(2 * change, std::max(std::abs(bend(0) - bend(-1)), std::abs(bend(0) - bend(1))));
  return {.i = i,
          .j = j,
          .along_x = along_x,
          .slope_change = change,
          .share = std::max(corner / corner_limit, step / step_limit)};
}

BedRoughness bed_roughness(const Grid& grid, std::span<const double> depth,
                           const NodeFilter& counts) {
  BedRoughness worst;
  const auto consider = [&](int i, int j, bool along_x) {
    const BedRoughness here = roughness_at(grid, depth, i, j, along_x);
    if (here.share > worst.share) worst = here;
  };
  for (int j = 0; j < grid.y.n; ++j) {
    for (int i = 0; i < grid.x.n; ++i) {
      if (counts && !counts(i, j)) continue;
      consider(i, j, true);
      if (!grid.is_flume()) consider(i, j, false);
    }
  }
  return worst;
}

double steepest_safe_slope(double depth, double spacing) {
  return std::min(2.0, std::pow(margin * corner_limit * depth / spacing, 2.0 / 3));
}

double widest_safe_spacing(double depth, double slope_change) {
  return margin * corner_limit * depth / std::pow(slope_change, 1.5);
}

}  // namespace undula
