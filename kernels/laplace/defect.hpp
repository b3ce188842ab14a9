// The defect of the equations that make the kinetic energy least.
//
// The unknown is psi = Phi - phi, the potential less its value at the surface. It is as small as
// the vertical motion, in shallow water too, so rounding it costs the velocity few digits.
//
// With the bed's upward velocity r, and the inflow q(sigma) through walls for each square metre of
// the cell, mode m has the defect
//   (L2)  R_m = -(dE/da_m) / A - r f_m(0) - <q f_m>
// It includes the bed condition, so a vertical step needs no special treatment.
#pragma once

#include "kernels/laplace/column.hpp"
#include "kernels/laplace/multigrid.hpp"
#include "kernels/laplace/pairs.hpp"
#include "kernels/tiles.hpp"

namespace undula {

/// The modes at the Gauss points, each row times the root of its point's weight.
template <class Real, class ColumnModes>
struct GaussTables {
  typename ColumnModes::template Vector<Real> tau;  ///< 1 - sigma at each point.
  typename ColumnModes::template Matrix<Real> value;
  typename ColumnModes::template Matrix<Real> slope;
  typename ColumnModes::template Vector<Real> mean;  ///< Each mode's mean over the column.
  typename ColumnModes::template Vector<Real> on_bed;
  /// X of (L3) is 1 at the surface and 0 at the points. These are its slopes, and its value on the
  /// bed.
  typename ColumnModes::template Vector<Real> test_slope;
  Real test_on_bed;
};

/// Weighted sums over a node's pairs. Changes in psi and phi are summed plain, and times the
/// changes in d and in eta. The modes are mixed only afterwards, once for all pairs.
template <class P, class ColumnModes>
struct PairSums {
  typename ColumnModes::template Column<P> psi, psi_d, psi_eta;
  P phi{};
  P phi_h{};  ///< This one is times the change in the still depth h.
  P d{};
  P eta{};
  SquaredTilt<P> tilt;
};

/// Evaluates the defect (L2), and stores the first sweep's u (M4) and the screening of (M3).
template <class Real, class ColumnModes>
struct Defect : NodeKernel<Real> {
  static constexpr const char* name = "defect";
  static constexpr int gpu_lanes = ColumnModes::capacity <= 8 ? 8 / sizeof(Real) : 1;
  template <class P>
  using Column = typename ColumnModes::template Column<P>;

  ColumnModes modes;
  Pairs<Real> pairs;
  SolvedSurface<Real> surface;
  const Real* bed_rise;  ///< The bed's upward velocity in m/s, or null.
  const Real* psi;
  Level<Real> level;
  Tiles water;
  FinestCouplings<Real> couplings;
  GaussTables<Real, ColumnModes> gauss;
  typename ColumnModes::template Vector<Real> stiffness;
  /// How the tilt of the levels turns one mode into another, for changes in d and in eta.
  typename ColumnModes::template Triangle<Real> turn_d;
  typename ColumnModes::template Triangle<Real> turn_eta;

  [[nodiscard]] int bytes_per_node() const {
    return (2 * modes.number + surface.planes + 1) * sizeof(Real) + pairs.bytes_per_node();
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, Real>;
    // Land has no defect, but must have stored its screening once.
    if constexpr (requires { at.i; }) {
      if (water.is_idle(at) && !At::any(at.load(level.screening) <= Real(0))) return;
    }
    const Column<P> own = modes.load(at, psi);
    const P d = at.load(surface.d);
    surface.prefetch(at);
    pairs.prefetch(at);
    const P scale = pairs.scale(at);
    const P upright = pairs.upright(at);
    const P coupled =
        pairs.template reads<At>(couplings.graded) ? couplings(at) : P{} + couplings.even;
    const P rise = bed_rise != nullptr ? where(scale > Real(0), at.load(bed_rise), P{}) : P{};
    const PairSums<P, ColumnModes> sums = sum_over_pairs(at, own, d);

    Column<P> defect = horizontal_terms(sums, d);
    const P through_bed = Real(0.5) * scale * sums.phi_h - rise;
    modes.each([&](int m) { defect[m] = scale * defect[m] + gauss.on_bed[m] * through_bed; });
    const P per_d = Real(1) / d;
    modes.each([&](int k) {
      const P slope = modes.dot(gauss.slope, k, own);
      const P lean = slope * scale * (gauss.tau[k] * sums.d - sums.eta);
      const P w = slope * per_d * (upright + Real(0.5) * scale * sums.tilt.at(gauss.tau[k]));
      modes.each([&](int m) {
        defect[m] += gauss.value[k * modes.padded() + m] * lean;
        defect[m] -= gauss.slope[k * modes.padded() + m] * w;
      });
    });

    const P screening = (upright + stiffening(sums.tilt, scale)) * per_d * per_d;
    modes.each([&](int m) {
      const P diagonal = stiffness[m] * screening + level.sweeps(m).before * coupled;
      defect[m] = At::rough_quotient(defect[m], d * diagonal);
    });
    at.store_column_with_halo(level.u, defect, modes.number);
    at.store_with_halo(level.screening, screening);
  }

  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE PairSums<P, ColumnModes> sum_over_pairs(const At& at,
                                                                      const Column<P>& own,
                                                                      P d) const {
    const P eta = at.load(surface.eta);
    PairSums<P, ColumnModes> sums;
    modes.each([&](int m) { sums.psi[m] = sums.psi_d[m] = sums.psi_eta[m] = P{}; });
    pairs.for_each(at, surface, [&](const auto& other) {
      const P of_d = other.load(surface.d) - d;
      const P of_eta = other.load(surface.eta) - eta;
      const P by_d = other.weight * of_d;
      const P by_eta = other.weight * of_eta;
      sums.d += by_d;
      sums.eta += by_eta;
      sums.tilt.add(other.weight, of_d, of_eta);
      sums.phi += other.weight * other.step;
      sums.phi_h += (by_d - by_eta) * other.step;
      modes.each([&](int m) {
        const P change = other.load(psi + modes.plane(m)) - own[m];
        sums.psi[m] += other.weight * change;
        sums.psi_d[m] += by_d * change;
        sums.psi_eta[m] += by_eta * change;
      });
    });
    return sums;
  }

  /// Returns the terms of (L2) that hold a change in the potential along a pair, but for the bed's.
  template <class P>
  [[nodiscard]] UNDULA_INLINE Column<P> horizontal_terms(const PairSums<P, ColumnModes>& sums,
                                                         P d) const {
    Column<P> terms;
    modes.each([&](int m) {
      terms[m] = d * (sums.psi[m] + gauss.mean[m] * sums.phi) + Real(0.5) * sums.psi_d[m];
      UNDULA_UNROLL
      for (int n = 0; n < m; ++n) {
        const int entry = m * (m - 1) / 2 + n;
        terms[m] += turn_d[entry] * sums.psi_d[n];
        terms[m] += turn_eta[entry] * sums.psi_eta[n];
        terms[n] -= turn_d[entry] * sums.psi_d[m];
        terms[n] -= turn_eta[entry] * sums.psi_eta[m];
      }
    });
    return terms;
  }

  /// Tilted levels stiffen the column by their squared slope. The preconditioner has one factor
  /// for all, so it takes most of that of the bed or the surface, whichever is steeper.
  template <class P>
  [[nodiscard]] UNDULA_INLINE static P stiffening(const SquaredTilt<P>& tilt, P scale) {
    return Real(0.35) * scale * larger(larger(tilt.at(Real(1)), tilt.eta_eta), P{});
  }
};

}  // namespace undula
