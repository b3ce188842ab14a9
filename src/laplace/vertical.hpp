// Vertical differences, and the modes in which the preconditioner falls apart into 2D problems.
#pragma once

#include <vector>

namespace undula {

/// Tables have a row for each of the nz - 1 levels of unknowns, from the bed to the one below the
/// surface. The ghost level under the bed is no unknown: the bed condition gives it.
struct VerticalOperator {
  using Table = std::vector<std::vector<double>>;

  VerticalOperator(int nz, int order, double stretch = 0);

  std::vector<double> sigma;
  /// Weights over the order + 1 nearest levels, the ghost and the surface counted.
  Table first;
  Table second;
  /// For the lowest levels, a first difference that leaves out the ghost. With it, the mixed
  /// derivatives would make the equation on the bed singular for short waves over slopes of 1:1 and
  /// more.
  Table first_without_ghost;
  /// Weights of the first derivative at the surface, with the ghost of a flat bed at rest.
  std::vector<double> at_surface;
  double ghost_at_surface = 0;  ///< The ghost's own weight in it. Zero if nz is over the order.

  /// Over a flat bed the second derivative multiplies mode m by -stiffness[m]. They rise from
  /// about (pi / 2)^2.
  std::vector<double> stiffness;
  /// The modes of a unit value on each level.
  Table to_modes;
  /// Each mode's value on each level.
  Table from_modes;
};

}  // namespace undula
