// What is measured on the device after every step. See docs/method.md.
//
// With P the potential on the bed, r the bed's velocity and phi0 the mean of phi,
//   (S5)  volume = integral of eta
//         energy = rho / 2 integral of ((phi - phi0) eta_t - (P - phi0) r + g eta^2)
// With shallows the kinetic part is rho / 2 times the integral of Q . K - (P - phi) r.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/laplace/convergence.hpp"
#include "kernels/surf/fronts.hpp"
#include "kernels/surface/free_surface.hpp"
#include "kernels/surface/moving_bed.hpp"

namespace undula {

enum Integral { of_eta, of_eta_squared, of_phi, of_rise, of_phi_rise, of_steep, integral_count };

/// Returns the integrals over the surface for the volume and the energy (S5). `rise` is eta's rate
/// by (S1) alone, and `of_steep` counts the nodes at which waves may start to break.
template <class Real>
struct SurfaceIntegrals : NodeKernel<double, Reduction::sum, integral_count> {
  static constexpr const char* name = "energy and volume";
  SurfaceFlow<Real> flow;
  SurfaceFields state;
  const double* cell_x;
  const double* cell_y;
  const double* share;  ///< The share of each cell that is water, or null for all of it.

  [[nodiscard]] int bytes_per_node() const { return 6 * sizeof(Real) + 2 * sizeof(double); }

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, integral_count> operator()(const At& at) const {
    const auto eta = at.load(state.eta);
    const auto phi = at.load(state.phi);
    const auto rise = flow.rates(at).eta;
    auto area = at.along_x(cell_x) * cell_y[at.j];
    if (share != nullptr) area = area * at.load(share);
    return {area * eta, area * eta * eta, area * phi, area * rise, area * phi * rise, breaks(at)};
  }

  template <class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> breaks(const At& at) const {
    using P = Pack<At, double>;
    return where(SteepWaves::excess(at, flow) > 0.0, share != nullptr ? at.load(share) : P{} + 1.0,
                 P{});
  }
};

/// Takes the place of `SurfaceIntegrals` where there are shallows. Land adds nothing until it is
/// flooded. The flow is no gradient, so `of_phi_rise` holds the faces' fluxes times their
/// velocities, and the potential's other integrals are zero.
template <class Real>
struct ShallowIntegrals : SurfaceIntegrals<Real> {
  const double* depth;
  const double* uplift;  ///< Null if the bed stands.
  std::array<const Real*, 2> flux;

  template <class At>
  UNDULA_INLINE std::array<Pack<At, double>, integral_count> operator()(const At& at) const {
    using P = Pack<At, double>;
    const P cell = at.along_x(this->cell_x) * this->cell_y[at.j];
    const P area = this->share != nullptr ? cell * at.load(this->share) : cell;
    const P eta = at.load(this->state.eta);
    const P land = larger(-at.load(depth) - (uplift != nullptr ? at.load(uplift) : P{}), P{});
    const int row = this->flow.pairs.row;
    P work = work_along(Along<0, At>{at, row});
    if (row != 0) work += work_along(Along<1, At>{at, row});
    return {area * (eta - land), area * (eta - land) * (eta + land), P{}, P{}, cell * work,
            this->breaks(at)};
  }

  template <int Axis, class At>
  [[nodiscard]] UNDULA_INLINE Pack<At, double> work_along(const Along<Axis, At>& line) const {
    const Real* steps = this->flow.surface.steps[Axis];
    return (line.wide(flux[Axis], 0) * line.wide(steps, 0) +
            line.wide(flux[Axis], -1) * line.wide(steps, -1)) *
           (0.5 * this->flow.pairs.spacings.template per_width<double>(line));
  }
};

/// Reports and resets the solver's totals, and adds `steps` to the counter. It only moves data.
struct FinishStep {
  static constexpr const char* name = "report";
  SolverStatus* solver;
  std::int64_t* steps_done;
  int steps;
  SolverStatus* report;

  UNDULA_INLINE void operator()(int /*index*/) const {
    *report = *solver;
    solver->iterations = 0;
    solver->residual = 0;
    *steps_done += steps;
  }
};

}  // namespace undula
