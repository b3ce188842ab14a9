// The water and the bed on the faces between nodes. See docs/shore.md.
#pragma once

#include <array>
#include <cstddef>

#include "kernels/elementary.hpp"
#include "kernels/spacings.hpp"

namespace undula {

template <class Real>
struct FaceGrid : Spacings<Real> {
  int row;     ///< Values from one row to the next, which is 0 in a flume.
  double dry;  ///< Water no deeper than this, in metres, does not flow.
};

/// Each runs from 0 in open water to 1 at a shore, but for the last two.
template <class Real>
struct Switches {
  Real* low_order;    ///< theta: long pairs and the filter fade, and advection goes upwind.
  Real* thin;         ///< Depths are taken upwind and over sills. It is 0 unless theta is 1.
  Real* water;        ///< The depth in metres that the step begins with, times the share of water.
  Real* per_inertia;  ///< 1 / alpha, which is large where the flow is hydrostatic.
};

/// Returns half of van Leer's limited slope between two neighbouring differences.
template <class T, class P>
UNDULA_INLINE P half_slope(P a, P b) {
  const P product = a * b;
  return where(product > T(0), product / (a + b), P{});
}

/// The water and the bed on both sides of a face. Side 0 is the cursor's node. Lengths are metres.
template <class P>
struct FaceWater {
  /// A speed below this, in m/s, is what rounding leaves of grad phi + U in water at rest.
  static constexpr double creep = 1e-8;
  std::array<P, 2> eta;
  std::array<P, 2> d;
  std::array<P, 2> eta_at_face;  ///< The surface, as each side would carry it to the face.
  std::array<P, 2> step;         ///< The sill's height over that side's own bed at the face.
  P sill;                        ///< The height of the higher of those two beds.
  P over_both;                   ///< The depth of the higher surface over the higher node's bed.

  template <int Axis, class At>
  UNDULA_INLINE FaceWater(const Along<Axis, At>& line, const double* depth, const double* level) {
    std::array<P, 2> bed;
    UNDULA_UNROLL
    for (int side = 0; side < 2; ++side) {
      const int away = 3 * side - 1;
      const P h = line(depth, side);
      const P ahead = line(depth, 1 - side) - h;
      const P behind = h - line(depth, away);
      bed[side] = -h - half_slope<double>(ahead, behind);
      eta[side] = line(level, side);
      d[side] = larger(eta[side] + h, P{});
      eta_at_face[side] = eta[side] + half_slope<double>(line(level, 1 - side) - eta[side],
                                                         eta[side] - line(level, away));
    }
    sill = larger(bed[0], bed[1]);
    step = {sill - bed[0], sill - bed[1]};
    over_both = larger(eta[0], eta[1]) + smaller(line(depth, 0), line(depth, 1));
  }

  /// Returns the depth over the sill (H2) of water that flows with a `velocity` towards side 1.
  /// Water at rest is taken from the higher surface.
  [[nodiscard]] UNDULA_INLINE P upwind_depth(P velocity) const {
    const auto from = [&](int side) {
      return smaller(larger(eta_at_face[side] - sill, P{}), 2.0 * d[side]);
    };
    const P at_rest = where(eta[0] > eta[1], from(0), from(1));
    return where(velocity > creep, from(0), where(velocity < -creep, from(1), at_rest));
  }

  /// Returns a depth that is over `FaceGrid::dry` if the face is open.
  [[nodiscard]] UNDULA_INLINE P wetness(P velocity) const {
    return larger(over_both, upwind_depth(velocity));
  }
};

}  // namespace undula
