// A bed that rises and sinks as an expression says.
//
// The uplift is taken at every half step. At a whole step the bed's velocity is their central
// difference. In the middle it is the one with which RK4's weights add up to the step's uplift, so
// the volume lifted is exact even if the expression has a kink or a jump.
#pragma once

#include <cstdint>

#include "kernels/surface/moving_bed.hpp"
#include "laplace/solver.hpp"
#include "surface/formula_field.hpp"

namespace undula {

template <class Real>
class MovingBed {
 public:
  MovingBed(Executor& executor, const Model& model, const double* share,
            const std::int64_t* steps_done);

  static std::size_t bytes(const Layout& layout);

  /// Finds the uplift about the start of step n, which the counter says is next.
  void start_at(std::int64_t n);
  /// Finds the rest that step n needs.
  void begin_step(std::int64_t n);
  /// Gives a solver the bed of 0, 1 or 2 half steps into step n.
  void place(LaplaceSolver<Real>& solver, std::int64_t n, int half_steps);

  /// From half a step before the present state to half a step after it. It has no halo.
  [[nodiscard]] const double* uplift(std::int64_t n, int half_steps = 0) const {
    return sample(n, half_steps);
  }
  /// The bed's upward velocity under the present state, and the same as a solver reads it.
  [[nodiscard]] double* rise() const { return fields_.data(rise_plane); }
  [[nodiscard]] Real* rounded_rise() const { return rise_.data(); }

 private:
  static constexpr int samples = 4;
  static constexpr int rise_plane = samples;
  static constexpr int depth_plane = samples + 1;

  [[nodiscard]] double* sample(std::int64_t n, int half_steps) const {
    return fields_.data(static_cast<int>((2 * n + half_steps + samples) % samples));
  }

  Executor& executor_;
  Region nodes_;
  double time_step_;
  FormulaField formula_;
  Field<double> fields_;
  Field<Real> rise_;
};

}  // namespace undula
