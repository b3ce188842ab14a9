// What a moving bed gives the solve for the potential's rate.
#pragma once

#include "laplace/solver.hpp"
#include "stepping/process.hpp"

namespace undula {

template <class Real>
class BedRate {
 public:
  BedRate(Executor& executor, const Grid& grid, double time_step);

  static std::size_t bytes(const Layout& layout);

  /// Gives the solver its condition on the bed, which is the rate of the flow through it. `rise` is
  /// the bed's velocity, and `uplifts` are those of half a step before the state, at it and after
  /// it.
  void apply(RateSolve<Real>& solve, const Real* psi, double* rise,
             const std::array<const double*, 3>& uplifts);

  /// Its halo is not exchanged.
  [[nodiscard]] Real* through_bed() const { return rounded_.data(rounded_planes - 1); }

 private:
  static constexpr int rounded_planes = 10;

  DerivativeFields<Real> differentiate(double* field, int number, LaplaceSolver<Real>& solver);

  Executor& executor_;
  Region nodes_;
  double time_step_;
  Field<double> scratch_;
  Field<Real> rounded_;
};

}  // namespace undula
