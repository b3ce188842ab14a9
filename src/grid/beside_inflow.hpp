// Reads fields beside a side through which water flows.
#pragma once

#include "grid/grid.hpp"
#include "kernels/flow/interpolation.hpp"

namespace undula {

/// Within so many cells of such a side, centred weights are spoilt by the kink in its mirror.
inline constexpr double reach_of_kink = 5.5;

/// Weights that give the smooth field of which the nodes hold the grid's version: (P5) in
/// docs/method.md. They lie inside the axis, which must have twelve nodes or more.
NodeWeights weights_beside_inflow(const Axis& axis, bool is_lower, double position, int order);
/// The nodes that those weights read, with no weights yet.
NodeWeights nodes_beside_inflow(const Axis& axis, bool is_lower, double position);

}  // namespace undula
