// Walls that absorb: water flows out through them as in a wave that went on. See docs/walls.md.
//
// A node with the area A and a length l of wall has the outflow -q of (L2). With the elevation e at
// the wall, the level b behind it, the profile v and the direct impedance Z, which for the
// reflection R is about (1 + R) / (1 - R),
//   (W4)  -q = (l / A) h v(sigma) J    J = 2 (d / h) (e - b) / (Z (sqrt(d / h) + sqrt(1 + b / h)))
//   (W5)  b = z_0 + 2 Re sum residue_j z_j    z_0' = filling J    z_j' = pole_j z_j + (e - b) / Z
// z_0 rises with what has flowed through, so the wall holds water as a basin does and drains none.
#pragma once

#include <cmath>

#include "kernels/laplace/inlet.hpp"
#include "kernels/surface/advance_field.hpp"
#include "kernels/surface/free_surface.hpp"
#include "kernels/walls/cursor.hpp"

namespace undula {

/// The nodes beside walls that absorb.
struct Outlets {
  NodeList list;
  TermLists<Weight<double>> at_wall;  ///< Weights of nodes in the elevation at the wall.
  /// The wall's length over the node's area, over its direct impedance, in 1/m.
  const double* gain;
  const double* level;  ///< The level behind the wall, in m.
};

/// Stores the sink (W4) over its profile, or with no `eta` its rate of
/// change in `flow`.
template <class Real>
struct FindOutflow {
  static constexpr const char* name = "outflow";
  static constexpr bool starts_early = true;
  Outlets outlets;
  const double* depth;
  const double* eta;
  const double* expected;  ///< The part of it that a paddle means to make, unless it is null.
  SurfaceFlow<Real> flow;
  Real* outflow;
  const double* lag;  ///< With no `eta`, the values of `FindLag`.
  double* heights;  ///< Gets the elevation at the wall over the level behind it, unless it is null.

  /// Returns the elevation at the wall over the level behind it, or its rate.
  [[nodiscard]] UNDULA_INLINE double height_at(int index) const {
    const NodeCursor at(outlets.list.layout, outlets.list.nodes[index]);
    double height = eta != nullptr ? -outlets.level[index] : flow.forced_rates(at).eta - lag[index];
    outlets.at_wall.for_each(index, [&](Weight<double> term) {
      height += term.value * (eta != nullptr ? eta[term.offset] : flow.found.rise[term.offset]);
    });
    return height;
  }

  UNDULA_INLINE void operator()(int index) const {
    if (eta == nullptr) follow_previous_kernel();
    const NodeCursor at(outlets.list.layout, outlets.list.nodes[index]);
    double height = height_at(index);
    // In shallow water this holds the incoming Riemann invariant, so bores leave too.
    const double h = fmax(at.load(depth), 1e-9);
    const double behind = fmax(1 + outlets.level[index] / h, 0.1);
    follow_previous_kernel();
    const double d = at.load(flow.surface.d);
    if (expected != nullptr) height -= expected[index];
    if (heights != nullptr) heights[index] = height;
    outflow[index] =
        static_cast<Real>(outlets.gain[index] * d * height * 2 / (sqrt(d / h) + sqrt(behind)));
  }
};

/// Adds the sinks (W4) to an inlet. An index is one of its parts at one node.
template <class Real>
struct AddOutflow {
  static constexpr const char* name = "absorbing walls";
  NodeList list;
  const Real* outflow;
  const Real* profile;  ///< Each part of the speed's profile over the depth, by node.
  Inlet<Real> inlet;

  UNDULA_INLINE void operator()(int index) const {
    const int node = index % list.count;
    inlet.add(NodeCursor(list.layout, list.nodes[node], 2), inlet.first + index / list.count,
              -outflow[node] * profile[inlet.first * list.count + index]);
  }
};

/// What fills behind a wall: (W5). The first number is the level that the water which has passed
/// gives, and each pair after it a complex state.
struct WallFilter {
  static constexpr int states = 5;
  static constexpr int numbers = 1 + 2 * states;
  double admittance;  ///< The reciprocal of the direct impedance.
  double filling;     ///< In 1/s, as are the poles and the residues.
  std::array<std::array<double, 2>, states> poles;
  std::array<std::array<double, 2>, states> residues;
};

/// Stores what the rate of the elevation over the level behind a wall lacks of the flow's own, in
/// m/s: that level's rate, and what the filter takes from the kink at a paddle.
struct FindLag {
  static constexpr const char* name = "rates behind walls";
  int count;
  TermLists<Weight<double>> filtered;  ///< Weights of nodes in the latter, in 1/s.
  const double* eta;
  const double* heights;
  const WallFilter* filters;
  const int* filter_of;
  const double* state;
  double* lag;

  UNDULA_INLINE void operator()(int index) const {
    const WallFilter& filter = filters[filter_of[index]];
    const double flow = filter.admittance * heights[index];
    double sum = filter.filling * flow;
    for (int s = 0; s < WallFilter::states; ++s) {
      const auto [a, b] = filter.poles[s];
      const double real = state[(1 + 2 * s) * count + index];
      const double imaginary = state[(2 + 2 * s) * count + index];
      sum += 2 * filter.residues[s][0] * (a * real - b * imaginary + flow) -
             2 * filter.residues[s][1] * (a * imaginary + b * real);
    }
    filtered.for_each(index, [&](Weight<double> term) { sum += term.value * eta[term.offset]; });
    lag[index] = sum;
  }
};

/// Takes the false pressure (P2) off a wall's node, and takes a stage of RK4 for what fills behind
/// it, as `Advance` does for the surface. Each array has a plane for each of the filter's numbers,
/// and then one for the level that they give.
template <class Real>
struct SettleOutflow {
  static constexpr const char* name = "behind absorbing walls";
  Outlets outlets;
  const double* depth;
  const Real* outflow;
  const double* heights;
  const Real* lifts;  ///< As the `profile` above, but of the derivative of sigma times it.
  HeldInflow<Real> held;
  const WallFilter* filters;
  const int* filter_of;
  RungeKuttaStage stage;

  UNDULA_INLINE void operator()(int index) const {
    const int count = outlets.list.count;
    const std::ptrdiff_t own = outlets.list.nodes[index].offset;
    const WallFilter filter = filters[filter_of[index]];
    std::array<std::array<double, 3>, WallFilter::numbers> values;
    UNDULA_UNROLL
    for (int n = 0; n < WallFilter::numbers; ++n) {
      values[n] = {stage.now[n * count + index], stage.start[n * count + index],
                   stage.sum_so_far[n * count + index]};
    }
    const auto advance = [&](int n, double rate) {
      if (stage.sum != nullptr) stage.sum[n * count + index] = values[n][2] + stage.to_sum * rate;
      return stage.next[n * count + index] = values[n][1] + stage.to_next * rate;
    };
    // The level follows the water that really passes, so that none is lost.
    const double passage = outlets.gain[index] * depth[own];
    double level =
        advance(0, passage > 0 ? filter.filling * filter.admittance * outflow[index] / passage : 0);
    const double flow = filter.admittance * heights[index];
    UNDULA_UNROLL
    for (int s = 0; s < WallFilter::states; ++s) {
      const auto [a, b] = filter.poles[s];
      const double real = values[1 + 2 * s][0];
      const double imaginary = values[2 + 2 * s][0];
      level += 2 * filter.residues[s][0] * advance(1 + 2 * s, a * real - b * imaginary + flow);
      level -= 2 * filter.residues[s][1] * advance(2 + 2 * s, a * imaginary + b * real);
    }
    stage.next[WallFilter::numbers * count + index] = level;
    held.hold(own, -outflow[index], lifts + index, count);
  }
};

}  // namespace undula
