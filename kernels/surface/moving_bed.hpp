// A bed that moves: its place, its speed, and what it does to the water. See docs/method.md.
//
// An uplift z gives the bed, at whole step n and in the middle of a step, the velocities
//   (F2)  r(n) = (z(n + 1/2) - z(n - 1/2)) / dt
//         r(n + 1/2) = 1.5 (z(n + 1) - z(n)) / dt - (r(n) + r(n + 1)) / 4
#pragma once

#include <array>

#include "kernels/kernel.hpp"

namespace undula {

/// The uplift at two times, in m, and the weight of its change in the bed's velocity, in 1/s.
struct UpliftChange {
  const double* earlier;
  const double* later;
  double weight;
};

/// Stores a stage's `depth` in m and the bed's upward velocity `rise` in m/s: (F2).
template <class Real>
struct PlaceBed : NodeKernel<double> {
  static constexpr const char* name = "place the bed";
  const double* still_depth;
  const double* uplift;
  std::array<UpliftChange, 2> changes;
  /// The bed's velocity at the last whole step. It is read in mid-step, and written otherwise.
  double* rise_at_step;
  bool is_mid_step;
  double* depth;
  Real* rise;

  [[nodiscard]] static int bytes_per_node() { return 7 * sizeof(double) + sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    const auto term = [&](const UpliftChange& change) {
      return change.weight * (at.load(change.later) - at.load(change.earlier));
    };
    const auto present = at.load(still_depth) - at.load(uplift);
    auto velocity = term(changes[0]);
    if (is_mid_step) {
      velocity += term(changes[1]) - 0.25 * at.load(rise_at_step);
    } else {
      at.store_with_halo(rise_at_step, velocity);
    }
    at.store_with_halo(depth, present);
    at.store_with_halo(rise, At::template convert<Real>(velocity));
  }
};

enum BedIntegral { of_uplift, of_bed_rise, of_potential_bed_rise, bed_integral_count };

template <class Real>
struct BedMotion {
  const double* uplift;
  const double* rise;
  const Real* psi;  ///< The plane of psi on the bed.
};

/// Returns the integrals over a moving bed that the volume and the energy (S5) need.
template <class Real>
struct BedIntegrals : NodeKernel<double, Reduction::sum, bed_integral_count> {
  static constexpr const char* name = "volume lifted";
  BedMotion<Real> bed;
  const double* phi;  ///< Null to leave the surface's potential out.
  const double* cell_x;
  const double* cell_y;
  const double* share;  ///< The share of each cell that is water, or null for all of it.

  [[nodiscard]] static int bytes_per_node() { return 3 * sizeof(double) + sizeof(Real); }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, bed_integral_count> operator()(const At& at) const {
    auto area = at.along_x(cell_x) * cell_y[at.j];
    if (share != nullptr) area = area * at.load(share);
    const auto flow = area * at.load(bed.rise);
    auto potential = At::template convert<double>(at.load(bed.psi));
    if (phi != nullptr) potential += at.load(phi);
    return {area * at.load(bed.uplift), flow, potential * flow};
  }
};

}  // namespace undula
