// The bed condition for Phi_t over a bed that rises at the speed r.
//
// With P the potential on the bed, and u and w the velocity there, r in (L2) gives way to
//   (F3)  r_t + div(r u)    u = grad P + w grad h    w = (r - grad h . grad P) / (1 + |grad h|^2)
#pragma once

#include "kernels/laplace/pairs.hpp"

namespace undula {

template <class Real>
struct FlowOnBed {
  Pairs<Real> pairs;
  SolvedSurface<Real> surface;
  const double* depth;
  const Real* psi;   ///< Its value on the bed.
  const Real* rise;  ///< r in m/s.

  /// Calls `visit` with each neighbour, and the changes in h and in P towards it.
  template <class At, class Visit>
  UNDULA_INLINE void for_each_pair(const At& at, Visit visit) const {
    pairs.for_each(at, surface, [&](const auto& other) {
      visit(other, At::template convert<Real>(other.load(depth) - at.load(depth)),
            other.step + (other.load(psi) - at.load(psi)));
    });
  }
};

/// Stores the product r w of (F3), in m^2/s^2.
template <class Real>
struct LiftOnBed : NodeKernel<double> {
  static constexpr const char* name = "lift on the bed";
  FlowOnBed<Real> bed;
  Real* lift;

  [[nodiscard]] static int bytes_per_node() { return sizeof(double) + 5 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    Pack<At, Real> down_slope{};
    Pack<At, Real> slope2{};
    bed.for_each_pair(at, [&](const auto& other, auto of_depth, auto of_potential) {
      down_slope += other.weight * of_depth * of_potential;
      slope2 += other.weight * of_depth * of_depth;
    });
    const auto half = Real(0.5) * bed.pairs.scale(at);
    const auto r = at.load(bed.rise);
    at.store_with_halo(lift, r * (r - half * down_slope) / (Real(1) + half * slope2));
  }
};

/// Stores r_t + div(r u) of (F3), in m/s^2.
template <class Real>
struct RateThroughBed : NodeKernel<double> {
  static constexpr const char* name = "rate through the bed";
  FlowOnBed<Real> bed;
  const Real* lift;
  std::array<const double*, 3> uplifts;  ///< Uplift half a step before, now, and half a step after.
  double per_half_step2;                 ///< 1 / (half the time step)^2, in 1/s^2.
  Real* rate;

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(double) + 6 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    Pack<At, Real> outflow{};
    bed.for_each_pair(at, [&](const auto& other, auto of_depth, auto of_potential) {
      outflow += other.weight * ((other.load(bed.rise) + at.load(bed.rise)) * of_potential +
                                 (other.load(lift) + at.load(lift)) * of_depth);
    });
    const auto now = at.load(uplifts[1]);
    const auto change = (at.load(uplifts[2]) - now) - (now - at.load(uplifts[0]));
    at.store(rate, At::template convert<Real>(per_half_step2 * change) +
                       Real(0.5) * bed.pairs.scale(at) * outflow);
  }
};

}  // namespace undula
