// What holds the jet that a wave throws up a wall.
//
// With [ ] the change across a face and S the water's own slope there, a step moves through it
//   (B11)  -0.1 max(1 - 2.5 / S, 0) [eta] + 0.03 ramp(S; 1, 1.5) [[[eta]]]
// and phi likewise. Both terms keep the volume.
#pragma once

#include "kernels/shore/faces.hpp"
#include "kernels/surface/free_surface.hpp"

namespace undula {

/// The finer the grid, the thinner such a jet is. Left alone, it digs a slot one node wide as it
/// falls back.
template <class Real>
struct JetLimits {
  static constexpr double steepest = 2.5;  ///< Water that has a greater slope slumps.
  static constexpr double rough = 1;       ///< From this slope on, its shortest waves are smoothed.
  /// The shares of the second and fourth differences that go in a step. Together they take under
  /// twice the height of a basin's shortest wave, and so are stable.
  static constexpr double slumping = 0.1;
  static constexpr double smoothing = 0.03;
  Spacings<Real> spacings;
  std::array<const Real*, 2> steps;
  std::array<const double*, 2> open;
  const double* per_share;
  const double* depth;  ///< Null if nothing is limited.
  const double* eta;

  /// Adds what leaves the node, before the factor `per_share`. The potential goes with the water.
  template <int Axis, class At, class P>
  UNDULA_INLINE void add_along(const Along<Axis, At>& line, SurfaceRates<P>& removed) const {
    P most{};
    UNDULA_UNROLL
    for (int face = -2; face < 2; ++face) {
      const P slope = (line(eta, face + 1) - line(eta, face)) * per_gap(line, face);
      most = larger(most, larger(slope, -slope));
    }
    if (!At::any(most > rough)) return;
    const std::array faces{face_at(line, -2), face_at(line, -1), face_at(line, 0),
                           face_at(line, 1)};
    UNDULA_UNROLL
    for (int n = 1; n <= 2; ++n) {
      const Face<P>& own = faces[n];
      const Face<P>& before = faces[n - 1];
      const Face<P>& after = faces[n + 1];
      const P slumps = slumping * larger(1.0 - steepest / own.slope, P{});
      const P nearby = larger(own.slope, larger(before.slope, after.slope));
      const P is_deep = smaller(own.is_deep, smaller(before.is_deep, after.is_deep));
      const P smooths = smoothing * is_deep * ramp<double>(nearby / rough, 1, 1.5);
      P share = (n == 1 ? 1.0 : -1.0) * own.open;
      if (per_share != nullptr)
        share = share / larger(larger(line(per_share, n - 2), line(per_share, n - 1)), P{} + 1e-9);
      removed.eta +=
          share * (slumps * own.rise + smooths * (2.0 * own.rise - before.rise - after.rise));
      removed.phi +=
          share * (slumps * own.step + smooths * (2.0 * own.step - before.step - after.step));
    }
  }

  /// Across a closed face nothing changes.
  template <class P>
  struct Face {
    P open;
    P rise;     ///< The change in eta, in metres.
    P step;     ///< K times the gap, in m^2/s.
    P slope;    ///< The size of the water's own slope, which is never zero.
    P is_deep;  ///< 0 in thin water, which has the upwind scheme, and else 1.
  };

  template <int Axis, class At, class P = Pack<At, double>>
  [[nodiscard]] UNDULA_INLINE Face<P> face_at(const Along<Axis, At>& line, int face) const {
    const P share = open[Axis] != nullptr ? smaller(line(open[Axis], face), P{} + 1.0) : P{} + 1.0;
    const auto if_open = [&](P value) { return where(share > 0.0, value, P{}); };
    const P lower = line(eta, face) + line(depth, face);
    const P upper = line(eta, face + 1) + line(depth, face + 1);
    const P rise = if_open(line(eta, face + 1) - line(eta, face));
    // A slope of the bed is none of the water's.
    const P own = larger(smaller(rise, upper - lower), -larger(rise, upper - lower));
    const P cells = smaller(lower, upper) * per_gap(line, face);
    return {share, rise, if_open(line.wide(steps[Axis], face)),
            larger(own * per_gap(line, face), P{} + 1e-9),
            1.0 - if_open(ramp<double>(cells, 3, 2))};
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> per_gap(const Along<Axis, At>& line,
                                                       int face) const {
    return At::template convert<double>(spacings.per_gap(line, face));
  }
};

}  // namespace undula
