// What a moving bed gives the solve for the potential's rate.
#pragma once

#include "laplace/solver.hpp"
#include "surface/solved_flow.hpp"

namespace undula {

template <class Real>
class BedRate {
 public:
  BedRate(Executor& executor, const Grid& grid, double time_step);

  static std::size_t bytes(const Layout& layout);

  /// Gives `solver` the present bed, and what passes through it of the rate's gradient.
  void apply(const SolvedFlow<Real>& solved, LaplaceSolver<Real>& solver);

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
