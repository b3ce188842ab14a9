// Walls that absorb: water flows out through them as it would in a wave that went on.
#pragma once

#include <cmath>

#include "kernels/laplace/multigrid.hpp"
#include "kernels/surface/free_surface.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// The nodes beside such walls.
struct Outlets {
  NodeList list;
  TermLists<Weight<double>> at_wall;  ///< Weights of the elevation there.
  /// The speed at the surface for each metre of elevation, times wall length over area.
  const double* gain;
  /// The water behind the wall. It follows the mean level, so that set-up does not drain away.
  double* level;
};

/// The outflow at the surface or, with no `eta`, its rate of change in `flow`.
template <class Real>
struct FindOutflow {
  static constexpr const char* name = "outflow";
  static constexpr bool starts_early = true;
  Outlets outlets;
  const double* depth;
  const double* eta;
  SurfaceFlow<Real> flow;
  Real* outflow;

  UNDULA_INLINE void operator()(int index) const {
    const Layout& layout = outlets.list.layout;
    if (eta == nullptr) follow_previous_kernel();
    double height = eta != nullptr ? -outlets.level[index] : 0;
    outlets.at_wall.for_each(index, [&](Weight<double> term) {
      height +=
          term.value * (eta != nullptr ? eta[term.offset]
                                       : flow.local_rates(NodeCursor(layout, {term.offset})).eta);
    });
    // In shallow water this holds the incoming Riemann invariant, so bores leave too.
    const NodeCursor at(layout, outlets.list.nodes[index]);
    const double h = at.load(depth);
    const double behind = fmax(1 + outlets.level[index] / h, 0.1);
    follow_previous_kernel();
    const double column = 1 / (h * at.load(flow.geometry.inverse_d));
    outflow[index] =
        static_cast<Real>(outlets.gain[index] * height * 2 / (sqrt(column) + sqrt(behind)));
  }
};

/// Adds the sinks to what the defect left on the finest level. An index is one mode of one node.
template <class Real>
struct AddOutflow {
  static constexpr const char* name = "absorbing walls";
  static constexpr bool starts_early = true;
  NodeList list;
  const Real* outflow;
  const Real* profile;  ///< For each mode and node, its part in the speed over the depth.
  const Real* stiffness;
  Level<Real> level;
  Real couplings;

  UNDULA_INLINE void operator()(int index) const {
    const int mode = index / list.count;
    const int node = index - mode * list.count;
    const NodeCursor at(list.layout, list.nodes[node], 2);
    const Real inverse_d = at.load(level.inverse_d);
    const Real diagonal =
        stiffness[mode] * inverse_d * inverse_d + level.sweeps(mode).before * couplings;
    Real* u = level.u + mode * level.layout.plane;
    const Real change = outflow[node] * profile[index] / diagonal;
    follow_previous_kernel();
    at.store_with_halo(u, at.load(u) + change);
  }
};

struct FollowMeanLevel {
  static constexpr const char* name = "level behind walls";
  Outlets outlets;
  const double* eta;
  double share;  ///< Of the difference that a step makes up.

  UNDULA_INLINE void operator()(int index) const {
    double& level = outlets.level[index];
    level += share * (NodeTerms<double, 8>(outlets.at_wall, index).sum(eta) - level);
  }
};

}  // namespace undula
