// The velocity K of the shallows at the nodes, where probes can interpolate it.
#pragma once

#include "kernels/flow/kinematics.hpp"
#include "stepping/context.hpp"

namespace undula {

/// Fills the two planes of `velocity`, and their halo, from the last solve.
template <class Real>
void find_node_velocity(Context& context, const Field<double>& velocity) {
  const Layout& layout = context.layout;
  const Region nodes{layout, context.model.site->walls ? layout.margin() : context.grid.order / 2};
  context.executor.for_each_node(
      nodes, VelocityAtNodes<Real>{.flow = context.flow<Real>(),
                                   .velocity = {velocity.data(0), velocity.data(1)}});
  context.executor.exchange<double>(nodes, {velocity.data(), 2});
  const int beside = context.grid.is_flume() ? 0 : nodes.halo;
  for (const int axis : {0, 1}) {
    const Extent& along = axis == 0 ? layout.x : layout.y;
    if (along.periodic || along.n == 1 || nodes.is_empty()) continue;
    const int lines = (axis == 0 ? layout.y : layout.x).count() + 2 * beside;
    const std::ptrdiff_t line_stride = axis == 0 ? layout.row : 1;
    context.executor.for_each_index(
        lines * 2 * nodes.halo,
        ReverseBeyondWalls{along, nodes.halo, axis == 0 ? 1 : layout.row, line_stride,
                           velocity.data(axis) - beside * line_stride});
  }
}

}  // namespace undula
