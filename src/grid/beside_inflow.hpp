// Reads fields beside a side through which water flows.
//
// That side's mirror puts a kink into every field, which the differences and the filter turn into
// ripples. With the symbol kappa^2(k) of the second difference, a kink of unit slope gives node j
// the ripple
//   (P5)  (2 / pi) integral from 0 to pi of (1 / (4 sin^2(k / 2)) - 1 / kappa^2) cos(j k) dk
// A least-squares fit of powers of x, each with its ripple, and of the filter's shape removes both.
#pragma once

#include "grid/grid.hpp"
#include "kernels/flow/interpolation.hpp"

namespace undula {

/// Within so many cells of such a side, centred weights are spoilt by the kink in its mirror.
inline constexpr double reach_of_kink = 5.5;

/// Weights that give the smooth field of which the nodes hold the grid's version: (P5). They lie
/// inside the axis, which must have twelve nodes or more.
NodeWeights weights_beside_inflow(const Axis& axis, bool is_lower, double position, int order);
/// The nodes that those weights read, with no weights yet.
NodeWeights nodes_beside_inflow(const Axis& axis, bool is_lower, double position);

}  // namespace undula
