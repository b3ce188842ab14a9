// The pressure with which a breaker holds back its front. See docs/breaking.md.
//
// With the damping D and the convergence s,
//   (B5)  p = rho alpha D max(s, min(eta_t, 0))    phi_t -= p / rho
//   (B6)  U_t -= (p / rho) grad d / d
// Together they accelerate the water by -grad(p d) / (rho d), so a bore keeps to its jump
// conditions. The surface itself is not smoothed, so a breaker moves no water down a slope.
#pragma once

#include "kernels/surf/fronts.hpp"

namespace undula {

/// Adds the breakers' pressure (B5) to the head of a stage.
template <class Real>
struct PressOnFronts : NodeKernel<Real> {
  static constexpr const char* name = "press on fronts";
  Convergence<Real> convergence;
  const Real* damping;
  const Real* per_inertia;  ///< As for `Pairs`. Hydrostatic water has no breakers.
  FlowRates<Real> rates;
  Real* pressure;  ///< Over the density, in m^2/s^2, with a halo of one. Only U needs it.
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return 4 * sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (lively.is_idle(at)) return;
    auto head = at.load(damping);
    if (At::any(head > Real(0))) {
      // Flow towards a cliff thins a column too, and sucking at that would hold up a jet.
      const auto sinking = smaller(at.load(rates.rise), Pack<At, Real>{});
      head = head * larger(convergence(at), sinking);
      if (per_inertia != nullptr) head = head / at.load(per_inertia);
      at.store(rates.head, at.load(rates.head) + head);
    }
    if (convergence.flux[0] != nullptr) at.store_with_halo(pressure, head);
  }
};

/// Adds to U's rate the part (B6) of the breakers' force that is no gradient. With it the force
/// conserves momentum, which drives set-up and currents.
template <class Real>
struct KeepMomentum : NodeKernel<double> {
  static constexpr const char* name = "breakers' momentum";
  FaceGrid<Real> grid;
  const Real* pressure;
  const Real* d;
  std::array<const Real*, 2> conductance;
  std::array<double*, 2> rates;
  Tiles lively;

  [[nodiscard]] static int bytes_per_node() { return sizeof(Real); }

  template <class At>
  UNDULA_INLINE void operator()(const At& at) const {
    if (lively.is_idle(at)) return;
    add_along(Along<0, At>{at, grid.row});
    if (grid.row != 0) add_along(Along<1, At>{at, grid.row});
  }

  template <int Axis, class At>
  UNDULA_INLINE void add_along(const Along<Axis, At>& line) const {
    using P = Pack<At, Real>;
    const P both = line(pressure, 0) + line(pressure, 1);
    if (!At::any(both * both > Real(0))) return;
    const P force = both * (line(d, 0) - line(d, 1)) / (line(d, 0) + line(d, 1));
    const P on_water = where(line(conductance[Axis], 0) > Real(0), force, P{});
    line.at.store(rates[Axis], line(rates[Axis], 0) + At::template convert<double>(on_water) *
                                                          grid.template per_gap<double>(line));
  }
};

}  // namespace undula
