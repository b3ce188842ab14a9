// Tells whether the grid can follow the bed. Where it cannot, waves gain or lose energy.
#pragma once

#include <functional>
#include <span>

#include "grid/sampling.hpp"

namespace undula {

/// The node at which the bed bends most sharply for the grid.
struct BedRoughness {
  int i = 0;
  int j = 0;
  bool along_x = true;      ///< The axis along which it bends.
  double slope_change = 0;  ///< The change in slope from one side of the node to the other.
  double share = 0;         ///< Roughness over its limit, where the energy flux errs by about 3%.

  [[nodiscard]] bool too_rough() const { return share > 1; }
};

BedRoughness roughness_at(const Grid& grid, std::span<const double> depth, int i, int j,
                          bool along_x);

using NodeFilter = std::function<bool(int i, int j)>;

/// Finds the worst of the nodes that `counts` accepts, or of all. A wall mirrors the bed, so a
/// slope that ends at one is a corner.
BedRoughness bed_roughness(const Grid& grid, std::span<const double> depth,
                           const NodeFilter& counts = {});

/// The steepest slope, at most 2, that may safely meet a level bed. Lengths are in metres.
double steepest_safe_slope(double depth, double spacing);

/// The widest spacing, in metres, at which the slope may safely change by this much at this depth.
double widest_safe_spacing(double depth, double slope_change);

}  // namespace undula
