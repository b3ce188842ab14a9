// The kinetic energy's derivatives by the surface's potential and by its elevation, which are the
// surface's rates.
//
//   (L3)  eta_t = (dE/dphi - sum <f_m> dE/da_m) / A + r X(0)    X = 1 - sum <f_m> f_m(sigma)
//   (L4)  B = (dE/deta) / A
// Where (L2) holds, (L3) is (dE/dphi) / A + r + <q>, which only moves water or lets it in. (L4) is
// the exact derivative of the sum (L1). With the B of (S2) in its place, steep waves blow up after
// some hundreds of periods.
#pragma once

#include "kernels/laplace/defect.hpp"

namespace undula {

/// The integrals over a column that its neighbours' rates need. With w = psi_sigma / d:
template <class Real>
struct ColumnIntegrals {
  static constexpr int planes = 5;
  Real* tested;  ///< of (1 - sigma) X_sigma psi, in m^2/s, with the function X of (L3);
  Real* on_bed;  ///< of -psi_sigma, which is psi on the bed;
  Real* by_d;    ///< of sigma (1 - sigma) d w^2 / 2, in m^3/s^2;
  Real* by_eta;  ///< of sigma d w^2 / 2;
  /// of psi^2 / 4 + sigma psi psi_sigma / 2, in m^4/s^2. It vanishes but for the Gauss rule's
  /// error.
  Real* aliased;
  Real* potential;  ///< of d psi, in m^3/s. Only fluxes need it, so it may be null.
};

/// The rates that the flow gives the surface.
template <class Real>
struct FlowRates {
  static constexpr int planes = 3;
  Real* rise;  ///< The elevation's rate (L3) in m/s, before the balance (L5).
  Real* head;  ///< B of (L4) in m^2/s^2. The potential's rate is -g eta - B.
  Real* w;     ///< The vertical velocity at the surface in m/s.
};

/// Stores the `ColumnIntegrals`, halo and all.
template <class Real, class ColumnModes>
struct IntegrateColumn : NodeKernel<Real> {
  static constexpr const char* name = "column integrals";
  static constexpr int gpu_lanes = 8 / sizeof(Real);
  ColumnModes modes;
  const Real* psi;
  const Real* d;
  ColumnIntegrals<Real> integrals;
  Tiles water;
  GaussTables<Real, ColumnModes> gauss;

  [[nodiscard]] int bytes_per_node() const {
    return (modes.number + 1 + integrals.planes) * sizeof(Real);
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, Real>;
    if (water.is_idle(at)) return;
    const auto column = modes.load(at, psi);
    const P height = at.load(d);
    const P half_per_d = Real(0.5) / height;
    P by_d{};
    P by_eta{};
    P aliased{};
    P tested{};
    modes.each([&](int k) {
      const P value = modes.dot(gauss.value, k, column);
      const P slope = modes.dot(gauss.slope, k, column);
      const P raised = (1 - gauss.tau[k]) * slope;
      by_d += gauss.tau[k] * (raised * slope);
      by_eta += raised * slope;
      tested += gauss.test_slope[k] * gauss.tau[k] * value;
      aliased += value * (Real(0.25) * value + Real(0.5) * raised);
    });
    at.store(integrals.tested, tested);
    at.store(integrals.on_bed, modes.dot(gauss.on_bed, 0, column));
    at.store(integrals.by_d, half_per_d * by_d);
    at.store(integrals.by_eta, half_per_d * by_eta);
    at.store(integrals.aliased, aliased);
    if (integrals.potential != nullptr)
      at.store(integrals.potential, height * modes.dot(gauss.mean, 0, column));
  }
};

/// Stores the `FlowRates`.
template <class Real, class ColumnModes>
struct FindRates : NodeKernel<Real> {
  static constexpr const char* name = "surface rates";
  static constexpr int gpu_lanes = 8 / sizeof(Real);
  template <class P>
  using Column = typename ColumnModes::template Column<P>;

  ColumnModes modes;
  Pairs<Real> pairs;
  SolvedSurface<Real> surface;
  const Real* psi;
  ColumnIntegrals<Real> integrals;
  const Real* bed_rise;  ///< The bed's upward velocity in m/s, or null.
  FlowRates<Real> rates;
  Tiles water;
  GaussTables<Real, ColumnModes> gauss;
  typename ColumnModes::template Triangle<Real> turn;  ///< The sum of those of `Defect`.

  template <class P>
  struct Sums {
    Column<P> psi;
    P phi{};
    P phi_eta{};
    P rise{};
    P head{};
    SquaredTilt<P> tilt;
  };

  [[nodiscard]] int bytes_per_node() const {
    return (modes.number + surface.planes + integrals.planes + rates.planes) * sizeof(Real) +
           pairs.bytes_per_node();
  }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    using P = Pack<At, Real>;
    if (water.is_idle(at)) return;
    const Column<P> own = modes.load(at, psi);
    const P d = at.load(surface.d);
    surface.prefetch(at);
    pairs.prefetch(at);
    const P scale = pairs.scale(at);
    const P upright = pairs.upright(at);
    const P half_scale = Real(0.5) * scale;
    const P lifted = bed_rise != nullptr ? where(scale > Real(0), at.load(bed_rise), P{}) : P{};
    const Sums<P> sums = sum_over_pairs(at, own, d);

    P rise = half_scale * (sums.rise - sums.phi_eta) + gauss.test_on_bed * lifted;
    P head = scale * (sums.head + carried(own, sums));
    const P per_d = Real(1) / d;
    modes.each([&](int k) {
      const P w = modes.dot(gauss.slope, k, own) * per_d;
      const P stiffened = w * (upright + half_scale * sums.tilt.at(gauss.tau[k]));
      rise += gauss.test_slope[k] * stiffened;
      head -= Real(0.5) * w * stiffened;
    });
    at.store(rates.rise, rise);
    at.store(rates.head, head);
    at.store(rates.w,
             (rise + half_scale * sums.phi_eta) / (Real(1) + half_scale * sums.tilt.eta_eta));
  }

  /// Returns the terms of (L4) that are products of the node's own psi and a change along a pair.
  template <class P>
  [[nodiscard]] UNDULA_INLINE P carried(const Column<P>& own, const Sums<P>& sums) const {
    P sum{};
    modes.each([&](int m) {
      P factor = -gauss.mean[m] * sums.phi - Real(0.5) * sums.psi[m];
      modes.each([&](int n) {
        if (n < m) factor += turn[m * (m - 1) / 2 + n] * sums.psi[n];
        if (n > m) factor -= turn[n * (n - 1) / 2 + m] * sums.psi[n];
      });
      // Padding repeats the last mode, and only this term has no table to cancel it.
      if (m < modes.number) sum += own[m] * factor;
    });
    return sum;
  }

  template <class At, class P>
  [[nodiscard]] UNDULA_INLINE Sums<P> sum_over_pairs(const At& at, const Column<P>& own,
                                                     P d) const {
    const P eta = at.load(surface.eta);
    Sums<P> sums;
    modes.each([&](int m) { sums.psi[m] = P{}; });
    // The node's own values are taken out of the sums afterwards, once for all pairs.
    P weights{};
    P all_d{};
    P all_eta{};
    P phi_d{};
    P on_bed{};
    P squares{};
    pairs.for_each(at, surface, [&](const auto& other) {
      const P of_d = other.load(surface.d) - d;
      const P of_eta = other.load(surface.eta) - eta;
      const P with_d = other.weight * of_d;
      const P with_eta = other.weight * of_eta;
      const P with_phi = other.weight * other.step;
      weights += other.weight;
      all_d += with_d;
      all_eta += with_eta;
      sums.phi += with_phi;
      sums.phi_eta += with_eta * other.step;
      phi_d += with_d * other.step;
      squares += with_phi * other.step;
      sums.tilt.add(other.weight, of_d, of_eta);
      sums.rise += with_d * other.load(integrals.tested);
      on_bed += with_eta * other.load(integrals.on_bed);
      sums.head += with_d * other.load(integrals.by_d);
      sums.head -= with_eta * other.load(integrals.by_eta);
      sums.head += other.weight * other.load(integrals.aliased);
      modes.each([&](int m) { sums.psi[m] += other.weight * other.load(psi + modes.plane(m)); });
    });
    modes.each([&](int m) { sums.psi[m] -= weights * own[m]; });
    on_bed -= all_eta * at.load(integrals.on_bed);
    sums.rise += gauss.test_on_bed * (on_bed + sums.phi_eta - phi_d);
    sums.rise -= all_d * at.load(integrals.tested);
    sums.head += all_d * at.load(integrals.by_d) - all_eta * at.load(integrals.by_eta);
    sums.head += Real(0.25) * squares - weights * at.load(integrals.aliased);
    return sums;
  }
};

}  // namespace undula
