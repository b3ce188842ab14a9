// The processes, and what they show to probes. All but the filter and breaking declare nothing
// unless the model uses them.
#pragma once

#include "grid/split.hpp"
#include "kernels/shore/pair_flows.hpp"
#include "model/geometry.hpp"
#include "stepping/registry.hpp"

namespace undula {

void add_zones(Registry& registry);
void add_pressure(Registry& registry);
void add_moving_bed(Registry& registry);
void add_paddles(Registry& registry);
/// Declares an output, and so comes among the probes.
void add_paddle_strokes(Registry& registry);
void add_absorbing_walls(Registry& registry);
void add_rubble(Registry& registry);
void add_filter(Registry& registry);
void add_friction(Registry& registry);
void add_shore(Registry& registry);
void add_breaking(Registry& registry);

// These are found through `Context::shared`.

/// The bed under the state that is being measured. Both fields are null if it stands.
struct BedState {
  const double* uplift = nullptr;  ///< In metres.
  const double* rise = nullptr;    ///< Its upward velocity in m/s.
};

/// Each pair of fields is for the faces along x and along y. All are null without shallows.
template <class Real>
struct ShoreState {
  std::array<Real*, 2> flux{};         ///< The volume flux in m^2/s.
  std::array<Real*, 2> conductance{};  ///< It is zero where no water can pass.
  Real* vorticity = nullptr;           ///< In 1/s, at the corners.
  Real* thin = nullptr;                ///< It is over zero where water runs thin or dry.
};

/// The water in porous mounds. The maps are null if there are none.
struct WaterTable {
  double* level =
      nullptr;  ///< The surface in metres or, where that is dry, the water in the stones.
  const double* depth = nullptr;  ///< The depth in metres of the bed under the stones.
  double volume = 0;              ///< What the stones hold above still water, in m³.
};

struct SurfState {
  /// The diagnostics find this in their own pass over the nodes, which saves one.
  bool has_steep_waves = false;
  bool is_breaking = false;  ///< The last step had a breaker.
};

/// The breakers of the last step. All are null if it had none.
template <class Real>
struct Breakers {
  const Real* damping = nullptr;  ///< Times the square of the next, it is the power that they take.
  const Real* convergence = nullptr;
};

/// The solver must `keep_potential`.
template <class Real>
FaceFluxes<Real> face_fluxes(Context& context) {
  const LaplaceSolver<Real>& solver = context.solver.as<Real>();
  const auto [along_x, along_y] = context.shared<ShoreState<Real>>().flux;
  return {{solver.weights().pairs(), solver.surface(), solver.integrals()},
          {along_x, along_y},
          context.forcing.current};
}

/// A table that is 0 at the nodes that end an axis at a wall, and else 1.
template <class T>
Buffer<T> inner_nodes(Executor& executor, const Axis& axis) {
  std::vector<T> is_inner(axis.n, 1);
  if (!axis.periodic) is_inner.front() = is_inner.back() = 0;
  return axis_table(executor, is_inner);
}

/// The length of a node's cell that lies in the domain, along the axis that starts at a side.
inline double cell_inside(const Site& site, Side lower, int node) {
  const Axis& axis = axis_across(site.domain().grid, lower);
  const int own = node - site.layers.at(lower);
  return own >= 0 && own < axis.n ? axis.cell_width(own) : 0;
}

inline Buffer<double> cells_inside(Executor& executor, const Site& site, Side lower) {
  std::vector<double> widths(axis_across(site.grid, lower).n);
  for (int node = 0; node < std::ssize(widths); ++node)
    widths[node] = cell_inside(site, lower, node);
  return axis_table(executor, widths);
}

template <class Real>
FaceGrid<Real> face_grid(const Context& context) {
  return {context.solver.as<Real>().weights().pairs().spacings, context.layout.row,
          context.model.site->dry_depth};
}

}  // namespace undula
